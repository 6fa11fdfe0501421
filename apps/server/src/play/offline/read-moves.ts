import { z } from 'zod';
import { extraKeys } from '#game/file-fields';
import type { Game, GameTypes } from '#game/game';
import { quote } from '#game/issue-words';
import { accept, check, refuse, type Result } from '#game/refusal';
import { SECOND } from '#game/time';
import { claimedTime } from '#protocol/matches';
import { memoised } from '../../runtime/memoised';
import { checkCommand } from '../player-commands';

export interface TimedMove {
  readonly command: GameTypes['command'];
  readonly claimedAt: number | null;
}

type SentMove = { readonly type: string } & Record<string, unknown>;

const CLAIM = z.object({ at: claimedTime });
/** Later ones have no ISO 8601 form with a year of four digits. */
const LAST_TIME = Date.UTC(9999, 11, 31);

/** Epoch seconds from 1990 to 2286. As milliseconds they would be the first months of 1970. */
const isSeconds = (time: number): boolean => time >= Date.UTC(1990, 0) / SECOND && time < 1e10;

/** Null for a claim that is no time at all. */
export function timeOf(claim: z.output<typeof claimedTime>): number | null {
  const count = typeof claim === 'number' && isSeconds(claim) ? claim * SECOND : claim;
  const time = typeof count === 'string' ? Date.parse(count) : (count ?? NaN);
  return time >= 0 && time <= LAST_TIME ? Math.round(time) : null;
}

/** The types of move whose own input has a field called `at`. They carry no time. */
const typesWithAt = memoised(({ schemas }: Game) => {
  const schema = z.toJSONSchema(schemas.command, { io: 'input', unrepresentable: 'any' });
  const forms = (schema.oneOf ?? schema.anyOf ?? [schema]).filter(({ properties }) => properties?.at !== undefined);
  const types = forms.map(({ properties }) => properties?.type as z.core.JSONSchema.JSONSchema);
  return new Set<unknown>(types.flatMap((type) => type.enum ?? type.const));
});

function readMove(game: Game, sent: SentMove): Result<TimedMove> {
  const { at, ...untimed } = sent;
  const [given, claim] = typesWithAt(game).has(sent.type) ? [sent, null] : [untimed, at];
  const command = checkCommand(game.schemas.command, given);
  if (!command.ok) return command;
  const [unknown] = extraKeys(given, command.value);
  if (unknown !== undefined) return refuse('unknown-field', `${quote(unknown)} is no field of this move.`, 'invalid');
  const time = check(CLAIM, { at: claim }, 'invalid-command');
  return time.ok ? accept({ command: command.value, claimedAt: timeOf(time.value.at) }) : time;
}

/** Up to the first that is malformed, which comes last: an illegal move before it is the one to name. */
export function readMoves(game: Game, sent: readonly SentMove[]): Result<TimedMove>[] {
  const moves: Result<TimedMove>[] = [];
  for (const each of sent) {
    const move = readMove(game, each);
    moves.push(move);
    if (!move.ok) break;
  }
  return moves;
}
