import { BASE_PATH_MARK } from '#protocol/pages';

/**
 * The server's sub-path, such as `/kibitz`, or nothing. The router adds it to links; anything else must be given it.
 * The server fills it in after the build, so only ever join it to other text: a test of it would be compiled away.
 */
export const BASE_PATH: string = BASE_PATH_MARK;

/** The whole address of a path on this server. */
export function urlOf(path = ''): string {
  return location.origin + BASE_PATH + path;
}
