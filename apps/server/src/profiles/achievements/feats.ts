import type { Achievement, Occasion } from '#game/achievements';
import type { Game, GameTypes } from '#game/game';
import { CodedError } from '../../errors';
import { isBot, populationOf } from '../../players/built-in';
import type { Projection, Rows } from '../../projections/projection';
import { table } from '../../projections/table';
import { gameNamed, hostedGames } from '../../runtime/games';
import { memoised } from '../../runtime/memoised';

/**
 * Each time that a player did what an achievement asks. Which time was the first, or the tenth, is read off in key
 * order, so it does not depend on the order in which streams were projected. `match_id` is empty outside a match.
 */
export const feats = table(
  'feats',
  { player_id: 'text', game: 'text', achievement: 'text', done_at: 'int', match_id: 'text', population: 'text' },
  { key: ['player_id', 'game', 'achievement', 'done_at', 'match_id'], indexes: [['done_at']] },
);

/** The nearest that a player has come to a goal. */
export const nearestMisses = table(
  'nearest_misses',
  { player_id: 'text', game: 'text', achievement: 'text', best: 'int' },
  { key: ['player_id', 'game', 'achievement'], merge: { best: 'max' } },
);

export const achievementsProjection: Projection = {
  name: 'achievements',
  version: 1,
  serves: (game) => game.achievements !== undefined,
  tables: [feats, nearestMisses],
  onStep({ game, events, after, at, matchId }, rows, known) {
    if (game.career) return null;
    const memory = known ?? game.achievements?.newMemory?.();
    const credit = creditIn(rows, game, at, matchId, () => game.summary(after).players[0]);
    for (const event of events) game.achievements?.onEvent(event, { match: after, credit }, memory);
    return memory;
  },
  onCareer({ game, playerId, events, steps, at }, rows, memory = game.achievements?.newMemory?.()) {
    for (const { event, matchId } of events) {
      const match = steps.find((step) => step.matchId === matchId)?.after ?? null;
      game.achievements?.onEvent(event, { match, credit: creditIn(rows, game, at, matchId, () => playerId) }, memory);
    }
    return memory;
  },
};

function creditIn(
  rows: Rows,
  game: Game,
  at: number,
  matchId: string | null,
  firstPlayer: () => string | undefined,
): Occasion<GameTypes>['credit'] {
  return (achievement, { value = Infinity, playerId = firstPlayer() } = {}) => {
    if (!playerId || isBot(playerId)) return;
    const key = { player_id: playerId, game: game.id, achievement };
    if (value < declared(game.id, achievement).goal) rows.put(nearestMisses, { best: value, ...key });
    else rows.put(feats, { done_at: at, match_id: matchId ?? '', population: populationOf(playerId), ...key });
  };
}

export interface Declared extends Omit<Achievement, 'repeated'> {
  readonly id: string;
  readonly game: string;
  /** How many feats earn it. */
  readonly needed: number;
}

export const achievementsIn = memoised(({ id: game, achievements }: Game): readonly Declared[] =>
  Object.entries(achievements?.list ?? {}).map(([id, { repeated, ...rest }]) => {
    return { id, game, ...rest, needed: repeated ? rest.goal : 1 };
  }),
);

export function allAchievements(): Declared[] {
  return hostedGames().flatMap(achievementsIn);
}

export function declared(game: string, id: string): Declared {
  const found = achievementsIn(gameNamed(game)).find((each) => each.id === id);
  if (!found) throw new CodedError('invalid', 'invalid-slice', `${game} has no achievement with this id.`);
  return found;
}
