import type { MatchStatus } from '#game/append';
import { changed } from '#game/changed';
import type { MatchSummary, Population } from '#game/game';
import { advance } from './advance';
import type { PinnedLevel, WordPlayEvent } from './events';
import { firstView, show, type View } from './view';

/** One board: its secrets, and beside them a view that only public events ever change. */
export interface Board {
  readonly playerId: string;
  readonly population: Population;
  readonly rulesVersion: number;
  readonly level: PinnedLevel;
  /** The word under the daily coin. */
  readonly coinedWord: string | null;
  readonly playedAt: number;
  readonly view: View;
}

export function begin(event: WordPlayEvent, at: number): Board {
  if (event.type !== 'BoardStarted') throw new Error(`A board cannot begin with ${event.type}.`);
  const { playerId, population, rulesVersion, level } = event;
  return { playerId, population, rulesVersion, level, coinedWord: null, playedAt: at, view: firstView(event) };
}

export function evolve(board: Board, event: WordPlayEvent, at: number): Board {
  const shown = show(event);
  return changed(board, {
    coinedWord: event.type === 'DailyCoinMoved' ? event.word : board.coinedWord,
    playedAt: at,
    view: shown ? advance(board.view, shown) : board.view,
  });
}

export function status({ view }: Board): MatchStatus {
  return view.outcome ? 'finished' : 'playing';
}

export function summary({ playerId, population, rulesVersion, view }: Board): MatchSummary {
  const { level, mode, outcome, found } = view;
  const scores = [found.length];
  return { players: [playerId], population, rulesVersion, level: String(level), mode, outcome, winnerId: null, scores };
}
