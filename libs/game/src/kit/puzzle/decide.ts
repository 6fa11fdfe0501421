import type { Context, Decided, PlayerState, Situation, Started } from '../../game';
import { accept, refuse, type Result } from '../../refusal';
import { starsFor } from '../../stars';
import { KIT_LIMITS } from '../limits';
import { isFull, makeMove, valuesOf } from '../make-move';
import type { AnyMove } from '../shapes';
import type { Attempt, AttemptStarted, PuzzleEvent } from './attempt';
import { byLevel, lockOn } from './career';
import type { AnyPuzzle } from './definition';
import { idOf, optimumOf, parOf } from './level';
import { setUp } from './prove';
import type { PuzzleStart } from './shapes';
import type { PuzzleTypes } from './types';

type Decision = Result<Decided<PuzzleTypes>>;

export function start(
  puzzle: AnyPuzzle,
  { career, open }: PlayerState<PuzzleTypes>,
  options: PuzzleStart,
  { actor, library, rules, rulesVersion, random, offline }: Context<PuzzleTypes>,
): Result<Started<PuzzleTypes>> {
  if (actor.kind === 'system') return refuse('not-a-player', 'Only a player can start an attempt.', 'forbidden');
  const index = library.levels.findIndex(({ id }) => id === idOf(options.level));
  const level = library.levels[index];
  if (!level) return refuse('level-not-found', `${puzzle.title} has no level "${options.level}".`, 'missing');
  const lock = !actor.skipsLocks && lockOn(library, index, byLevel(career));
  if (lock) return refuse('level-locked', `Solve ${lock.title} first.`, 'forbidden');

  const ended = Object.entries(open).map(([matchId, { state }]) => {
    const event: PuzzleEvent = { type: 'AttemptEnded', outcome: state.start.level === level.id ? 'restarted' : 'quit' };
    return { matchId, event };
  });
  const started: AttemptStarted = {
    type: 'AttemptStarted',
    playerId: actor.id,
    population: actor.kind,
    rulesVersion,
    level: level.id,
    title: level.title,
    group: library.groups.indexOf(level.group) + 1,
    fingerprint: level.fingerprint,
    optimum: optimumOf(level),
    par: parOf(level, rules),
    twoStarSlack: rules.twoStarSlack,
    undo: puzzle.undo ?? !puzzle.view,
    scoring: valuesOf(puzzle.scoring ?? {}, rules),
    version: puzzle.version ?? 1,
    state: setUp(puzzle, level, random),
    ...(offline && { offline }),
  };
  return accept({ events: [...ended, started] });
}

export function decide(
  puzzle: AnyPuzzle,
  { match }: Situation<PuzzleTypes>,
  command: AnyMove,
  { actor, random }: Context<PuzzleTypes>,
): Decision {
  const { playerId, level, fingerprint } = match.start;
  if (actor.id !== playerId) {
    return refuse('not-your-match', "This is another player's attempt; you can only watch it.", 'forbidden');
  }
  if (command.type === 'quit') return accept([{ type: 'AttemptEnded', outcome: 'quit' }]);
  if (command.type === 'undo') return undo(match);
  if (isFull(match)) return refuse('too-many-moves', 'This attempt can hold no more moves. Restart the level.');

  const played = makeMove(puzzle, match, { seat: 0, playerId }, command, random);
  if (!played.ok) return played;
  const { made, results, state, drewAtRandom } = played.value;
  const events: PuzzleEvent[] = [drewAtRandom ? { ...made, final: true } : made, ...results];
  const moves = match.moves + 1;
  if (puzzle.solved(state)) {
    events.push({ type: 'LevelSolved', level, fingerprint, moves, stars: starsFor(moves, match.start) });
  } else if (puzzle.failed?.(state)) {
    events.push({ type: 'AttemptEnded', outcome: 'failed' });
  }
  return accept(events);
}

export function canUndo({ takebacks, undos }: Attempt): boolean {
  return takebacks.length > 0 && undos < KIT_LIMITS.undosPerMatch;
}

function undo(attempt: Attempt): Decision {
  if (canUndo(attempt)) return accept([{ type: 'MoveUndone' }]);
  if (attempt.takebacks.length === 0) return refuse('nothing-to-undo', 'There is no move that can be taken back.');
  return refuse('too-many-undos', `An attempt allows ${KIT_LIMITS.undosPerMatch} undos. Restart the level.`);
}
