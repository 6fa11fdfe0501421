import { isSolo } from '#game/game';
import type { GameDescription } from '#protocol/server';
import type { GameCard } from '@/game-ui/contract';
import { plural } from '@/ui/format';
import { Artwork } from './artwork';
import type { Bare, Puzzle, Table } from './types';

/** A clock of more than this is no reason to drop everything: the list of turns serves. */
const URGENT_SECONDS = 3600;

function kindOf({ reported, shapes, seats: { min, max } }: GameDescription): string {
  if (reported) return 'Reported';
  if (max === 1) return shapes === 'puzzle' ? 'Solo puzzle' : 'Solo';
  if (min !== max) return `${min} to ${max} players`;
  return max === 2 ? 'Two players' : `${max} players`;
}

/** What the dashboard makes of a game that has no folder under `games/`. */
export function genericCard(game: GameDescription): GameCard {
  const { id, description, shapes, has } = game;
  const shared = {
    blurb: description ?? (shapes === 'puzzle' ? 'Solve each level in as few moves as you can.' : ''),
    kind: kindOf(game),
    scoreUnit: 'points',
    loadEditor: () => import('./puzzle/editor/editor').then(({ loadEditor }) => loadEditor(game)),
    Artwork: () => <Artwork id={id} solo={isSolo(game)} />,
  };
  const puzzle: GameCard<Puzzle> = {
    ...shared,
    id: id as Puzzle,
    scoreUnit: 'stars',
    levelTitle: ({ title }) => title,
    caption: ({ moves }) => plural(moves, 'move'),
    load: () => import('./puzzle/ui').then(({ ui }) => ui),
    loadPanels: () => import('./puzzle/panels').then(({ panels }) => panels),
  };
  const table: GameCard<Table> = {
    ...shared,
    id: id as Table,
    quickStart: has.moves ? { options: { opponent: 'bot' }, note: 'Start against bots.' } : undefined,
    clockRuns: ({ turnSeconds, outcome, seat, seats }) =>
      outcome === null && (turnSeconds ?? Infinity) <= URGENT_SECONDS && !seats[seat ?? -1]?.gone,
    keepsScore: ({ seats }) => seats.some(({ score }) => score !== null),
    began: ({ state }) => state !== null,
    load: () => import('./table/ui').then(({ ui }) => ui),
  };
  const bare: GameCard<Bare> = { ...shared, id: id as Bare, load: () => import('./bare/ui').then(({ ui }) => ui) };
  return { puzzle, table, bare }[shapes ?? 'bare'] as unknown as GameCard;
}
