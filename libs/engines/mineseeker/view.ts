import { z } from 'zod';
import { MINES, opponentOf, SIDES, SIZE, type Side } from './board';
import { MODES, OUTCOMES } from './events';
import { rulesSchema } from './rules';

const side = z.enum(SIDES);

const seatSchema = z.object({
  playerId: z.string().nullable().describe('Null while the seat is empty.'),
  mines: z.int(),
  bombs: z.int().describe('Bombs left.'),
  bonusPoints: z.number(),
  blindHits: z.int(),
  edgeMines: z.int(),
  endgameMines: z.int(),
  safeCellBonus: z.number().describe('The points that safe clicks have earned.'),
  chainCurrent: z.int(),
  chainBest: z.int(),
  biggestReveal: z.int(),
});

export const viewSchema = z.object({
  board: z
    .array(z.string().length(SIZE))
    .length(SIZE)
    .readonly()
    .describe('"." covered, "0" to "8" open, "R" or "B" claimed, "*" an unclaimed mine once finished.'),
  turn: side.nullable(),
  winner: side.nullable(),
  seats: z.object({ red: seatSchema, blue: seatSchema }),
  first: side.nullable().describe('Who began; null until play has.'),
  outcome: z.enum(OUTCOMES).nullable(),
  lastMove: z.object({ side, row: z.int(), col: z.int(), bomb: z.boolean() }).nullable(),
  mode: z.enum(MODES),
  turnSeconds: z.int().nullable(),
  turnEndsAt: z.iso.datetime().nullable(),
  rematch: z.object({ askedBy: z.array(side), matchId: z.string().nullable() }),
  rematchOf: z.string().nullable(),
  rules: rulesSchema.describe('The rules that the match pinned when it was created.'),
});

export type View = z.infer<typeof viewSchema>;
export type SeatView = z.infer<typeof seatSchema>;

export function minesLeft({ seats }: View): number {
  return MINES - seats.red.mines - seats.blue.mines;
}

export function sideOf({ seats }: View, playerId: string | null): Side | null {
  if (playerId === null) return null;
  if (seats.red.playerId === playerId) return 'red';
  return seats.blue.playerId === playerId ? 'blue' : null;
}

/** Negative for the player who leads. */
export function deficitOf({ seats }: View, player: Side): number {
  return seats[opponentOf(player)].mines - seats[player].mines;
}

export function mayBomb(view: View, player: Side): boolean {
  return view.seats[player].bombs > 0 && deficitOf(view, player) >= view.rules.bombDeficit;
}

/** Who waits for an answer to an offer of a rematch. */
export function offerer({ rematch: { askedBy } }: View): Side | null {
  return askedBy.length === 1 ? (askedBy[0] ?? null) : null;
}

/** Every move finds a mine, opens a cell or uses the bomb. */
export function bothHaveMoved({ seats }: View): boolean {
  return [seats.red, seats.blue].every(({ mines, biggestReveal, bombs }) => mines + biggestReveal > 0 || bombs === 0);
}
