import type { Settings } from '../settings/settings';

/** The path that browsers see before each of the server's own, such as `/kibitz`. Empty at the root. */
export function basePathOf({ publicUrl }: Settings): string {
  return publicUrl ? publicUrl.slice(new URL(publicUrl).origin.length) : '';
}

/** A proxy may keep the base path or strip it, and probes and commands never send it. */
export function withoutBasePath(url: string, basePath: string): string {
  if (!url.startsWith(basePath)) return url;
  const rest = url.slice(basePath.length);
  if (rest === '' || rest.startsWith('?')) return `/${rest}`;
  return rest.startsWith('/') ? rest : url;
}
