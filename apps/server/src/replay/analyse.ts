import { constants, gunzipSync, gzipSync } from 'node:zlib';
import type { Kysely } from 'kysely';
import type { Analysis } from '#game/analysis';
import { isSolo, type Game } from '#game/game';
import type { MatchState } from '#game/stream';
import { extensionOf } from '../games/extensions';
import { readMatch, type MatchHistory } from '../play/read-match';
import { query } from '../projections/query';
import { findMatch } from '../runtime/games';
import type { Settings } from '../settings/settings';
import { threadStore } from '../store/open-store';

export interface Analysed extends Pick<MatchHistory, 'match' | 'revision'> {
  /** JSON, which is half a megabyte for a duel before it is compressed. Null for a match that is not over. */
  readonly gzipped: Uint8Array | null;
}

/** A solo attempt that was last played by `idleSince` counts as over. */
export function isOver(game: Game, { state, updatedAt }: MatchState, idleSince: number): boolean {
  return game.status(state) === 'finished' || (isSolo(game) && updatedAt <= idleSince);
}

/** Reads the log and encodes the answer too, which leaves the thread that plays only to send it. */
export async function analyseMatch(
  { matchId, idleSince }: { matchId: string; idleSince: number },
  settings: Settings,
): Promise<Analysed> {
  const { game, steps, match, revision } = await readMatch(await threadStore(settings), matchId);
  if (!isOver(game, match, idleSince)) return { match, revision, gzipped: null };
  return { match, revision, gzipped: gzipped(game.analyse?.(steps) ?? { steps: [], players: [] }) };
}

/** A game's own comparisons with other play, which change while its analysis does not. */
export const compareAnalysis = query(
  async (db: Kysely<unknown>, asked: { match: MatchState; gzipped: Uint8Array; now: number }) => {
    const extension = extensionOf(findMatch(asked.match.id).game);
    const analysis = JSON.parse(String(gunzipSync(asked.gzipped))) as Analysis;
    return gzipped((await extension?.compare?.(db, analysis, asked.match.state, asked.now)) ?? analysis);
  },
);

/** A copy, since zlib's result may be a view of a larger buffer, all of which would cross threads. */
function gzipped(analysis: Analysis): Uint8Array {
  return new Uint8Array(gzipSync(JSON.stringify(analysis), { level: constants.Z_BEST_SPEED }));
}
