import { constants, gzipSync } from 'node:zlib';
import type { Game } from '#game/game';
import type { MatchState } from '#game/stream';
import { readMatch, type MatchHistory } from '../play/read-match';
import { threadStore } from '../store/open-store';
import type { Task } from '../workers/task';

export interface Analysed extends Pick<MatchHistory, 'match' | 'revision'> {
  /** JSON, which is half a megabyte for a duel before it is compressed. Null for a match that is not over. */
  readonly gzipped: Uint8Array | null;
}

/** A solo attempt that was last played by `idleSince` counts as over. */
export function isOver(game: Game, { state, updatedAt }: MatchState, idleSince: number): boolean {
  return game.status(state) === 'finished' || (game.career !== undefined && updatedAt <= idleSince);
}

/** Reads the log and encodes the answer too, which leaves the thread that plays only to send it. */
export const analyseMatch: Task<{ matchId: string; idleSince: number }, Analysed> = {
  lane: 'compute',
  file: __filename,
  name: 'analyseMatch',
  async run({ matchId, idleSince }, settings) {
    const { game, steps, match, revision } = await readMatch(await threadStore(settings), matchId);
    if (!isOver(game, match, idleSince)) return { match, revision, gzipped: null };
    const json = JSON.stringify(game.analyse?.(steps) ?? { steps: [], players: [] });
    // A copy, since zlib's result may be a view of a larger buffer, all of which would cross threads.
    return { match, revision, gzipped: new Uint8Array(gzipSync(json, { level: constants.Z_BEST_SPEED })) };
  },
};
