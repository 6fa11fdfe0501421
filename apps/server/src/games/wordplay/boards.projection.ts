import { playedTime } from '#engines/wordplay/analysis';
import { wonGrandPrize } from '#engines/wordplay/stars';
import { boardKey } from '#engines/wordplay/statistics';
import type { WordPlayTypes } from '#engines/wordplay/types';
import { matchColumns } from '../../analytics/filter';
import { pack } from '../../analytics/packed';
import type { MatchStep, Projection, Rows } from '../../projections/projection';
import { bonusBoards, misses, wordTimes } from './tables';

type Step = MatchStep<WordPlayTypes>;

interface Tally {
  readonly board: string;
  /** Time played since the last grid word. */
  sinceFindMs: number;
  readonly times: Record<string, number>;
}

/** What happens on a board: word times, misses and stars. */
export const boardsProjection: Projection<WordPlayTypes, Tally> = {
  name: 'wordplay-boards',
  version: 2,
  serves: ({ id }) => id === 'wordplay',
  tables: [wordTimes, misses, bonusBoards],

  onStep(step: Step, rows: Rows, known: Tally | undefined): Tally {
    const { view, level } = step.after;
    const tally = known ?? { board: boardKey(view.letters, level.placements), sinceFindMs: 0, times: {} };
    tally.sinceFindMs += playedTime(step.before?.playedAt ?? step.at, step.at);
    for (const event of step.events) {
      if (event.type === 'WordFound') {
        if (event.how === 'typed') tally.times[event.word] = tally.sinceFindMs;
        tally.sinceFindMs = 0;
      } else if (event.type === 'WordMissed') {
        rows.put(misses, { word: event.word, tries: 1, ...matchColumns(step) });
      }
    }
    // The first attempt must claim its row before a later one in the same batch can.
    if (step.seq === 0) putBoard(step, rows, tally);
    return tally;
  },

  onLatest: putBoard,
};

function putBoard(step: Step, rows: Rows, { board, times }: Tally): void {
  const { view } = step.after;
  if (view.mode === 'regular') {
    rows.put(wordTimes, { board, times: pack(Object.entries(times)), ...matchColumns(step) });
  } else if (view.mode === 'bonus') {
    rows.put(bonusBoards, {
      open_at: view.outcome ? null : step.at,
      outcome: view.outcome ?? 'open',
      stars: view.stars.filter(({ state }) => state === 'collected').length,
      prize: Number(wonGrandPrize(view)),
      ...matchColumns(step),
    });
  }
}
