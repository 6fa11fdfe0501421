import type { Kysely } from 'kysely';
import { recommendPar, type MoveCount, type ParRecommendation } from '#analytics/index';
import type { LevelCard } from '#game/attempts';
import { parsUnder } from '#game/rules';
import type { Concern, ParAdvice } from '#protocol/analytics';
import { query } from '../../projections/query';
import type { AttemptTables } from '../difficulty/attempts';
import type { AttemptContext } from '../difficulty/difficulty';
import { cardOf, contextOf, type Question } from '../question';
import { attemptsWhere, moveCounts, sampleOf, threeStarLimit } from './move-counts';
import { parDeclaredBy } from './scorer';

export type Advice = Omit<ParRecommendation, 'optimum'> & {
  level: string;
  title: string;
  optimum: number | null;
} & Pick<ParAdvice, 'missing'>;

/** Where curves and charts start: at the optimum, or where that is unknown or not to be told, at the fewest moves seen. */
export function fewestMoves(
  { designer }: AttemptContext,
  card: LevelCard,
  par: number,
  counts: readonly MoveCount[],
): number {
  if (designer && card.optimum !== undefined) return card.optimum;
  const seen = [par || null, ...counts.map(({ moves }) => moves)].filter((moves) => moves !== null);
  return seen.length > 0 ? seen.reduce((fewest, moves) => Math.min(fewest, moves)) : 1;
}

export async function advisePars(context: AttemptContext, target: number): Promise<Advice[]> {
  const { game, rules } = context;
  const [movesOf, parOf] = [await moveCounts(context), parsUnder(game, rules)];
  return context.levels.map((card) => {
    const { level, title } = card;
    const [moves, currentPar] = [movesOf(card), parOf(card)];
    const counts = sampleOf(moves);
    // A par of 0 stands for none.
    const optimum = Math.max(1, fewestMoves(context, card, currentPar, counts));
    const advice = recommendPar({ counts, optimum, currentPar: threeStarLimit(currentPar), target });
    const lacksMoves = moves.unknown > 0 && attemptsWhere(counts, () => true) === 0;
    const showsOptimum = context.designer && card.optimum !== undefined;
    return {
      level,
      title,
      ...advice,
      currentPar,
      ...(!showsOptimum && { optimum: null, optimumExceedsTarget: false }),
      ...(game.reported && currentPar === 0 && withoutPar(advice)),
      ...(lacksMoves && { missing: 'moves' }),
    };
  });
}

/** A reported game's level has a par that Kibitz has not been told, so there is none to keep or to measure. */
function withoutPar({ verdict }: ParRecommendation): Partial<Advice> {
  return { verdict: verdict === 'keep' ? 'change' : verdict, current: null, currentLow: 0, currentHigh: 1 };
}

export async function parConcerns(context: AttemptContext, target: number): Promise<Concern[]> {
  return (await advisePars(context, target)).flatMap((advice): Concern[] => {
    const { level, title, players, confidence, currentPar, par, verdict } = advice;
    const about = { level, title, players, confidence, currentPar, par, expected: advice.achieved ?? target };
    if (verdict === 'change' && advice.current !== null) {
      return [{ kind: 'par', ...about, value: advice.current, low: advice.currentLow, high: advice.currentHigh }];
    }
    const ceiling = advice.curve.at(-1);
    if (verdict !== 'unreachable' || !ceiling) return [];
    return [{ kind: 'unreachable', ...about, value: ceiling.share, low: ceiling.low, high: ceiling.high }];
  });
}

/** Of one level when `level` is given. */
export const parsQuery = query(
  async (db: Kysely<AttemptTables>, asked: Question & { target: number; level?: string }) => {
    const context = contextOf(db, asked);
    parDeclaredBy(context.game);
    const levels = asked.level === undefined ? asked.levels : [cardOf(context, asked.level)];
    return { target: asked.target, items: await advisePars({ ...context, levels }, asked.target) };
  },
);
