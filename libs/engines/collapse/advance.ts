import { changed } from '#game/changed';
import type { StarLimits, Stars } from '#game/stars';
import type { Board } from './board';
import type { PublicEvent } from './events';
import { blocksAfter } from './push';

export const OUTCOMES = ['solved', 'quit', 'restarted'] as const;

/** All of an attempt that anyone may see. */
export interface View extends Board, StarLimits {
  readonly level: string;
  readonly world: number;
  readonly title: string;
  /** Net of undo. */
  readonly moves: number;
  readonly undos: number;
  /** The texts revealed so far. */
  readonly hints: readonly string[];
  readonly hintsLeft: number;
  readonly stars: Stars | null;
  readonly outcome: (typeof OUTCOMES)[number] | null;
}

/** The view after one more event. The server's fold and a watching browser both use it. */
export function advance(view: View, event: PublicEvent): View {
  switch (event.type) {
    case 'AttemptStarted':
      return view;
    case 'BlockSlid':
      return changed(view, { blocks: blocksAfter(view.blocks, event), moves: view.moves + 1 });
    case 'BlocksCancelled':
    case 'BlocksMerged':
      return changed(view, { blocks: blocksAfter(view.blocks, event) });
    case 'MoveUndone':
      return changed(view, { blocks: blocksAfter(view.blocks, event), moves: view.moves - 1, undos: view.undos + 1 });
    case 'HintRevealed':
      return changed(view, { hints: [...view.hints, event.text], hintsLeft: view.hintsLeft - 1 });
    case 'LevelSolved':
      return changed(view, { stars: event.stars, outcome: 'solved' });
    case 'AttemptAbandoned':
      return changed(view, { outcome: event.reason });
  }
}
