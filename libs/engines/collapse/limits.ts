export const MAX_WORLDS = 6;
export const MAX_LEVELS_PER_WORLD = 20;

/** Moves standing in one attempt, net of undo. It bounds the undo stack, and so any par too. */
export const MAX_MOVES = 200;
/** Undos in one attempt. With `MAX_MOVES` it bounds the length of a replay. */
export const MAX_UNDOS = 400;
