/** The dashboard is built with this in a game's place, and the server gives those pages for every game that it hosts. */
export const ANY_GAME = 'any-game';

/** The dashboard is built with this as its base path, and the server puts its own in its place, or nothing. */
export const BASE_PATH_MARK = '/__kibitz_base_path__';
