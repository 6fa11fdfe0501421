import { blockAt, RECIPES, type Block, type Board, type Move } from '#engines/collapse/board';
import type { PublicEvent } from '#engines/collapse/events';
import { undoneSteps } from '#engines/collapse/history';
import type { Replay, ReplayStep } from '#protocol/matches';
import type { StepDescription } from '@/game-ui/contract';
import { plural, sentenceCase } from '@/ui/format';

type Steps = readonly ReplayStep<'collapse'>[];

export function describeBlock({ color, x, y }: Omit<Block, 'id'>): string {
  return `${color} at (${x}, ${y})`;
}

export function describeMove(board: Board, move: Move): string {
  const block = blockAt(board, move);
  return block ? `${describeBlock(block)} ${move.direction}` : move.direction;
}

export function describeEvent(event: PublicEvent): string {
  switch (event.type) {
    case 'AttemptStarted':
      return `Started, par ${event.par}`;
    case 'BlockSlid':
      return sentenceCase(`${describeBlock({ color: event.color, ...event.from })} ${event.direction}`);
    case 'BlocksCancelled':
      return `Two ${event.color}s vanished`;
    case 'BlocksMerged':
      return sentenceCase(`${RECIPES[event.color].join(' and ')} merged into ${event.color}`);
    case 'MoveUndone':
      return event.removedIds.length > 0 ? 'Undid a merge' : 'Undid a move';
    case 'HintRevealed':
      return 'Read a hint';
    case 'LevelSolved':
      return `Solved in ${plural(event.moves, 'move')}: ${plural(event.stars, 'star')}`;
    case 'AttemptAbandoned':
      return event.reason === 'quit' ? 'Gave up' : 'Restarted';
  }
}

const undoneByReplay = new WeakMap<Steps, ReadonlySet<number>>();

export function wasUndone(steps: Steps, seq: number): boolean {
  const undone = undoneByReplay.get(steps) ?? undoneSteps(steps);
  undoneByReplay.set(steps, undone);
  return undone.has(seq);
}

export function describeStep({ seq, events }: ReplayStep<'collapse'>, { steps }: Replay<'collapse'>): StepDescription {
  const [title = '', ...details] = events.filter(({ type }) => type !== 'LevelSolved').map(describeEvent);
  if (events[0]?.type === 'HintRevealed') details.push(events[0].text);
  if (wasUndone(steps, seq)) details.push('Later undone');
  return { title, details, bonuses: events.filter(({ type }) => type === 'LevelSolved').map(describeEvent) };
}
