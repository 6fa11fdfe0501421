import type { Context, PlayerState, Started } from '#game/game';
import { accept, refuse, type Result } from '#game/refusal';
import { bonusLevel, judgeTriggers } from './bonus';
import { claimsOn, frontier, highestOpenLevel } from './career';
import type { Mode, Start } from './commands';
import { dailyLevel, moveDailyCoin } from './daily';
import { Draft } from './draft';
import type { PinnedLevel, WordPlayEvent } from './events';
import { begin, type Board } from './evolve';
import type { Level } from './levels/level';
import { inRanges } from './ranges';
import { boardRulesSchema } from './rules';
import { placeStars } from './stars';
import type { WordPlayTypes } from './types';
import { shuffleWheel } from './wheel';

/** Unfinished regular boards that a career keeps besides the frontier's, so that its state stays small. */
export const MAX_OPEN_BOARDS = 24;

type OpenBoard = Board & { readonly id: string };
type Choice = Result<Level | { readonly resume: string }>;

export function start(
  { career, open }: PlayerState<WordPlayTypes>,
  { mode = 'regular', level }: Start,
  context: Context<WordPlayTypes>,
): Result<Started<WordPlayTypes>> {
  const boards = Object.entries(open)
    .filter(([, { state }]) => state.view.mode === mode)
    .map(([id, { state }]) => ({ ...state, id }));
  const draft = new Draft(career, context);
  draft.welcome();
  judgeTriggers(draft);

  const choice = { regular: chooseRegular, daily: chooseDaily, bonus: chooseBonus }[mode](draft, boards, level);
  if (!choice.ok) return choice;
  if ('resume' in choice.value) return accept({ events: draft.events, resume: choice.value.resume });

  const started = boardStarted(draft, mode, choice.value);
  const coin = mode === 'daily' ? [moveDailyCoin(begin(started, context.now), context.random)] : [];
  return accept({ events: [...draft.events, started, ...coin] });
}

function pin({ number, group, pack, placements, bonusWords }: Level): PinnedLevel {
  return { number, group, pack, placements, bonusWords };
}

function boardStarted(
  { career, context, population, today }: Draft,
  mode: Mode,
  level: Level,
): WordPlayEvent<'BoardStarted'> {
  return {
    type: 'BoardStarted',
    playerId: context.actor.id,
    population,
    mode,
    level: pin(level),
    letters: shuffleWheel(level, context.random),
    rulesVersion: context.rulesVersion,
    rules: boardRulesSchema.parse(context.rules),
    date: today.date,
    replay: mode === 'regular' && inRanges(career.solved, level.number),
    trigger: mode === 'bonus' ? (career.bonus?.trigger ?? null) : null,
    stars: mode === 'bonus' ? placeStars(level.number, level.placements) : [],
  };
}

function chooseRegular(draft: Draft, boards: readonly OpenBoard[], wanted: Start['level']): Choice {
  const { career } = draft;
  const { library, actor } = draft.context;
  const next = frontier(career, library)?.number;
  const number = Number(wanted ?? next);
  const level = library.levels.get(number);
  const board = boards.find(({ view }) => view.level === number);
  if (!level) {
    // A board keeps its level, so it outlasts a withdrawal.
    if (board) return accept({ resume: board.id });
    return Number.isNaN(number)
      ? refuse('no-more-levels', 'There is no new level yet. Name a level to play it again.')
      : refuse('level-not-found', `There is no level ${number}.`, 'missing');
  }

  if (board) {
    // A designer who has just replaced a level means to test the new one.
    const outdated = actor.kind === 'playtest' && JSON.stringify(board.level) !== JSON.stringify(pin(level));
    if (!outdated) return accept({ resume: board.id });
    draft.addElsewhere(board.id, { type: 'BoardClosed', reason: 'abandoned' });
    return accept(level);
  }

  const highest = highestOpenLevel(career, library);
  if (number > highest && !actor.skipsLocks) {
    return refuse('level-locked', `Level ${number} is locked. You have reached level ${highest}.`, 'forbidden');
  }
  const others = boards.filter(({ view }) => view.level !== next);
  if (number === next || others.length < MAX_OPEN_BOARDS) return accept(level);
  const spare = spareBoard(others, actor.skipsLocks);
  if (!spare)
    return refuse('too-many-boards', `You have ${others.length} levels part-played. Finish one of them first.`);
  draft.addElsewhere(spare.id, { type: 'BoardClosed', reason: 'abandoned' });
  return accept(level);
}

/** The board whose loss costs least. A player's is never closed if it would pay again, or holds hints paid for. */
function spareBoard(boards: readonly OpenBoard[], anyWillDo: boolean): OpenBoard | undefined {
  const oldestFirst = boards.toSorted((one, other) => one.playedAt - other.playedAt);
  return (
    oldestFirst.find(({ view }) => view.found.length + view.bonusFound.length + view.hintsUsed === 0) ??
    oldestFirst.find(({ view }) => (view.replay && view.hintsUsed === 0) || anyWillDo)
  );
}

function chooseDaily(draft: Draft, [board]: readonly OpenBoard[]): Choice {
  const today = draft.today.date;
  if (board?.view.date === today) return accept({ resume: board.id });
  if (claimsOn(draft.career, today).daily) {
    return refuse('daily-finished', "You have finished today's puzzle. There is a new one tomorrow.");
  }
  const level = dailyLevel(today, draft.context.library);
  if (!level) return refuse('level-not-found', 'No level is published yet.', 'missing');
  if (board) draft.addElsewhere(board.id, { type: 'BoardClosed', reason: 'expired' });
  return accept(level);
}

function chooseBonus({ career, context: { library, random } }: Draft, [board]: readonly OpenBoard[]): Choice {
  if (board) return accept({ resume: board.id });
  if (career.bonus?.status !== 'offered') {
    return refuse('no-bonus', 'No bonus puzzle is on offer. Finish a pack or the daily puzzle to earn one.');
  }
  const level = bonusLevel(career.bonus.level, career.solved, library, random);
  return level
    ? accept(level)
    : refuse('no-bonus-level', 'Solve another level first: none of yours can hold the stars.');
}
