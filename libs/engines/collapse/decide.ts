import type { Context, Decided, PlayerState, Situation, Started } from '#game/game';
import { accept, refuse, type Result } from '#game/refusal';
import { starsFor } from '#game/stars';
import { blockAt, type Move } from './board';
import { Standing } from './career';
import type { Command, Start } from './commands';
import type { CollapseEvent } from './events';
import type { Attempt } from './evolve';
import { findLevel } from './level';
import { MAX_MOVES, MAX_UNDOS } from './limits';
import { boardAfter, legalPushes, push } from './push';
import { scoringOf } from './rules';
import type { CollapseTypes } from './types';

type Decision = Result<Decided<CollapseTypes>>;

export function start(
  { career, open }: PlayerState<CollapseTypes>,
  options: Start,
  { actor, library, rules, rulesVersion, offline }: Context<CollapseTypes>,
): Result<Started<CollapseTypes>> {
  if (actor.kind === 'system') return refuse('not-a-player', 'Only a player can start an attempt.', 'forbidden');
  const level = findLevel(library, options.level);
  if (!level) return refuse('level-not-found', `Collapse Logic has no level "${options.level}".`, 'missing');
  const lock = actor.skipsLocks ? null : new Standing(career, library, rules).levelLock(level);
  if (lock) return refuse('level-locked', lock, 'forbidden');

  const ended = Object.entries(open).map(([matchId, { state }]) => ({
    matchId,
    event: abandon(state, state.start.level === level.id ? 'restarted' : 'quit'),
  }));
  const started: CollapseEvent<'AttemptStarted'> = {
    type: 'AttemptStarted',
    playerId: actor.id,
    population: actor.kind,
    rulesVersion,
    level: level.id,
    world: level.world.id,
    worldSize: library.levels.filter(({ world }) => world.id === level.world.id).length,
    title: level.title,
    board: level.board,
    boardHash: level.boardHash,
    ...scoringOf(level, rules),
    optimum: level.optimum,
    hints: level.hints,
    ...(offline && { offline }),
  };
  return accept({ events: [...ended, started] });
}

export function decide(
  { match }: Situation<CollapseTypes>,
  command: Command,
  { actor }: Context<CollapseTypes>,
): Decision {
  if (actor.id !== match.start.playerId) {
    return refuse('not-your-match', "This is another player's attempt; you can only watch it.", 'forbidden');
  }
  switch (command.type) {
    case 'push':
      return decidePush(match, command);
    case 'undo':
      return decideUndo(match);
    case 'hint':
      return decideHint(match);
    case 'quit':
      return accept([abandon(match, 'quit')]);
  }
}

export function legalMoves({ start, view }: Attempt, playerId: string): Command[] {
  if (playerId !== start.playerId || view.outcome || view.moves >= MAX_MOVES) return [];
  return legalPushes(view).map(({ move }) => ({ type: 'push', ...move }));
}

function decidePush(attempt: Attempt, move: Move): Decision {
  const { view } = attempt;
  const block = blockAt(view, move);
  if (!block) return refuse('no-block', `There is no block at (${move.x}, ${move.y}).`);
  const events = push(view, move);
  if (!events) return refuse('blocked', `The ${block.color} block cannot move ${move.direction}.`);
  if (view.moves >= MAX_MOVES) {
    return refuse('too-many-moves', `An attempt holds at most ${MAX_MOVES} moves. Undo some, or restart the level.`);
  }
  if (boardAfter(view, events).blocks.length > 0) return accept(events);
  const moves = view.moves + 1;
  return accept([...events, { type: 'LevelSolved', ...tally(attempt), moves, stars: starsFor(moves, view) }]);
}

function decideUndo({ view, takebacks }: Attempt): Decision {
  const last = takebacks.at(-1);
  if (!last) return refuse('nothing-to-undo', 'The board is as it started; there is no move to undo.');
  if (view.undos >= MAX_UNDOS) {
    return refuse('too-many-undos', `An attempt allows ${MAX_UNDOS} undos. Restart the level to begin afresh.`);
  }
  return accept([{ type: 'MoveUndone', ...last }]);
}

function decideHint({ start: { hints }, view }: Attempt): Decision {
  const text = hints[view.hints.length];
  if (text !== undefined) return accept([{ type: 'HintRevealed', text }]);
  return refuse('no-hints-left', hints.length > 0 ? 'You have seen every hint.' : 'This level has no hints.');
}

function abandon(
  attempt: Attempt,
  reason: CollapseEvent<'AttemptAbandoned'>['reason'],
): CollapseEvent<'AttemptAbandoned'> {
  return { type: 'AttemptAbandoned', ...tally(attempt), reason };
}

function tally({ start: { level, boardHash }, view }: Attempt): Omit<CollapseEvent<'LevelSolved'>, 'type' | 'stars'> {
  return { level, boardHash, moves: view.moves, undos: view.undos, hintsUsed: view.hints.length };
}
