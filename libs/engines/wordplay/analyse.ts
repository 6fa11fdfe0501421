import { countGrades, type Grade, type PlayedStep } from '#game/analysis';
import { SECOND } from '#game/time';
import { playedTime, type LostStar, type WordPlayAnalysis, type WordPlayStep, type WordTime } from './analysis';
import type { WordPlayEvent } from './events';
import { countHidden, covers } from './grid';
import type { Cell } from './levels/level';
import type { WordPlayTypes } from './types';
import type { View } from './view';

type Step = PlayedStep<WordPlayTypes>;

/** A pause this long is a stall. A hint is fair once no grid word has come for as long. */
const STALL_MS = 45 * SECOND;

function eventsOf<Type extends WordPlayEvent['type']>(
  { events }: Step,
  type: Type,
): Extract<WordPlayEvent, { type: Type }>[] {
  return events.filter((event): event is Extract<WordPlayEvent, { type: Type }> => event.type === type);
}

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

function seconds(ms: number): string {
  return counted(Math.round(ms / SECOND), 'second');
}

/** Reads only what the player had seen by each step, so it names no unfound word. */
export function analyse(played: readonly Step[]): WordPlayAnalysis {
  const [first] = played;
  if (!first) return { steps: [], players: [], lostStars: [], words: [] };
  const { playerId } = first.state;
  const cells = countHidden(first.state.view.grid);
  const steps: WordPlayStep[] = [];
  const words: WordTime[] = [];
  const lostStars: LostStar[] = [];
  const missed = new Set<string>();
  let elapsedMs = 0;
  let sinceFindMs = 0;

  for (const [index, step] of played.entries()) {
    const before = played[index - 1] ?? step;
    const closed = eventsOf(step, 'BoardClosed').length > 0;
    const thinkMs = closed ? 0 : playedTime(before.at, step.at);
    elapsedMs += thinkMs;
    sinceFindMs += thinkMs;

    const move = judgeMove(step, before.state.view, sinceFindMs, missed);
    const lost = eventsOf(step, 'StarLost').map((star) => explainLoss(star, played.slice(0, index + 1)));
    steps.push({
      seq: step.seq,
      playerId: move.grade ? playerId : null,
      ...move,
      ...(lost.length > 0 && judgeLoss(move.note, lost, before.state.view)),
      value: 1 - countHidden(step.state.view.grid) / cells,
      elapsedMs,
      thinkMs,
      stall: thinkMs >= STALL_MS,
      starsCollected: eventsOf(step, 'StarCollected').length,
      starsLost: lost.length,
    });

    const finds = eventsOf(step, 'WordFound');
    words.push(...finds.map(({ word, how }) => ({ word, how, seq: step.seq, ms: sinceFindMs, others: null })));
    lostStars.push(...lost);
    if (finds.length > 0) sinceFindMs = 0;
    for (const { word } of eventsOf(step, 'WordMissed')) missed.add(word);
  }

  const { view } = (played.at(-1) as Step).state;
  const player = {
    playerId,
    grades: countGrades(steps, playerId),
    typed: words.filter(({ how }) => how === 'typed').length,
    bonusWords: view.bonusFound.length,
    misses: view.misses,
    hints: view.hintsUsed,
    stalls: steps.filter(({ stall }) => stall).length,
    playedMs: elapsedMs,
  };
  return { steps, players: [player], lostStars, words };
}

type Verdict = Pick<WordPlayStep, 'kind' | 'word' | 'grade' | 'note'>;

function judgeMove(step: Step, before: View, sinceFindMs: number, missed: ReadonlySet<string>): Verdict {
  const stuck = sinceFindMs >= STALL_MS;
  const completed = eventsOf(step, 'WordFound').filter(({ how }) => how !== 'typed');
  const also = completed.length > 0 ? ` That completed ${completed.map(({ word }) => word).join(' and ')}.` : '';
  const verdict = (kind: Verdict['kind'], grade: Grade | null, note: string, word: string | null = null): Verdict => ({
    kind,
    grade,
    note: note + also,
    word,
  });

  const event = step.events.find(({ type }) => type !== 'BoardBecameReplay');
  switch (event?.type) {
    case 'WordFound':
      return verdict('word', stuck ? 'good' : 'best', `Found ${event.word} in ${seconds(sinceFindMs)}.`, event.word);
    case 'BonusWordFound': {
      const cell = eventsOf(step, 'CellRevealed').length > 0 ? ', which earned a free cell' : '';
      return verdict('bonusWord', 'good', `${event.word} is a bonus word${cell}.`, event.word);
    }
    case 'WordMissed':
      return missed.has(event.word)
        ? verdict('miss', 'mistake', `${event.word} had been tried already.`, event.word)
        : verdict('miss', 'inaccuracy', `${event.word} is not in this level.`, event.word);
    case 'HintUsed': {
      const shown = `A ${event.hint} showed ${counted(eventsOf(step, 'CellRevealed').length, 'cell')}`;
      const wait = `${stuck ? '' : 'only '}${seconds(sinceFindMs)}`;
      return verdict(event.hint, stuck ? 'good' : 'inaccuracy', `${shown} after ${wait} without a grid word.`);
    }
    case 'BonusForfeited': {
      const waiting = counted(before.stars.filter(({ state }) => state === 'waiting').length, 'star');
      return prizeInReach(before)
        ? verdict('forfeit', 'blunder', `Left with ${waiting} waiting and the grand prize still in reach.`)
        : verdict('forfeit', 'mistake', `Left with ${waiting} waiting.`);
    }
    case 'BoardClosed':
      return event.reason === 'expired'
        ? verdict('closed', null, "The puzzle's day was over.")
        : verdict('closed', null, 'The board was closed when another was started.');
    default:
      return verdict('start', null, `${counted(before.entries.length, 'word')} to find.`);
  }
}

function prizeInReach({ stars }: View): boolean {
  return stars.every(({ state }) => state !== 'lost');
}

function judgeLoss(note: string, lost: readonly LostStar[], before: View): Pick<Verdict, 'grade' | 'note'> {
  const words = [...new Set(lost.flatMap((star) => star.words))].join(' or ');
  const prize = prizeInReach(before);
  return {
    grade: prize ? 'blunder' : 'mistake',
    note: `${note} It lost ${counted(lost.length, 'star')}${prize ? ' and the grand prize' : ''}: a star is kept by typing ${words} first.`,
  };
}

/** `played` ends at the step that lost the star, by when every word through it has been found. */
function explainLoss({ row, col }: Cell, played: readonly Step[]): LostStar {
  const { seq, state } = played.at(-1) as Step;
  const through = state.level.placements.filter((placement) => covers(placement, { row, col }));
  const hints = played.flatMap((step) => {
    const touched = eventsOf(step, 'CellRevealed').some((cell) => through.some((word) => covers(word, cell)));
    return touched ? eventsOf(step, 'HintUsed').map(({ hint }) => ({ seq: step.seq, hint })) : [];
  });
  const words = through.map(({ word }) => word).sort();
  const help = hints.map((used) => `the ${used.hint} at step ${used.seq}`).join(' and ');
  const why = `${words.join(' and ')} ${words.length > 1 ? 'were' : 'was'} never typed, but filled in with the help of ${help}.`;
  return { row, col, seq, words, hints, why };
}
