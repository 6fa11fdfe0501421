/** The dashboard is built with this in a game's place, and the server gives those pages for every game that it hosts. */
export const ANY_GAME = 'any-game';
