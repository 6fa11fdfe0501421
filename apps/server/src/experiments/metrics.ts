import type { LevelCard } from '#game/attempts';
import type { Game } from '#game/game';
import { quote } from '#game/issue-words';
import { levelIdOf } from '#game/levels';
import type { Experiment, Metric as ShownMetric } from '#protocol/experiments';
import { splitMetric } from '../catalog/experiment';
import { CodedError } from '../errors';

const RETENTION_DAYS = [1, 7];

export type LevelOutcome = 'reached' | 'clean-solve' | 'three-stars';

/** Where a metric's number comes from. */
export type Source =
  | { readonly kind: 'retention'; readonly day: number }
  | { readonly kind: 'levels-cleared' | 'matches' }
  | { readonly kind: 'counter'; readonly index: number; readonly scale: number }
  | { readonly kind: 'level'; readonly outcome: LevelOutcome; readonly level: string };

export interface Metric extends ShownMetric {
  readonly source: Source;
}

const LEVEL_LABELS: Record<LevelOutcome, string> = {
  reached: 'Reached',
  'clean-solve': 'Clean first solve of',
  'three-stars': 'Three stars at the first attempt at',
};

/** Only a career follows a player from match to match. */
export function unitOf({ career }: Game): Experiment['unit'] {
  return career ? 'player' : 'match';
}

/** All but those of one level. */
export function generalMetrics(game: Game): Metric[] {
  const perPlayer = (key: string, label: string, unit: Metric['unit'], source: Source): Metric[] =>
    game.career ? [{ key, label, unit, of: 'players', source }] : [];
  const counters = Object.entries(game.counters ?? {}).map(([name, { label, scale = 1 }], index): Metric => {
    const source = { kind: 'counter', index, scale } as const;
    return { key: `counter:${name}`, label: `${label}, per match`, unit: 'number', of: 'matches', source };
  });
  return [
    ...RETENTION_DAYS.flatMap((day) =>
      perPlayer(`retention-${day}`, `Day-${day} retention`, 'share', { kind: 'retention', day }),
    ),
    ...(game.attempts ? perPlayer('levels-cleared', 'Levels cleared', 'number', { kind: 'levels-cleared' }) : []),
    ...perPlayer('matches', 'Matches played', 'number', { kind: 'matches' }),
    ...counters,
  ];
}

export function levelOutcomes({ career, attempts, par }: Game): LevelOutcome[] {
  return career && attempts ? ['clean-solve', ...(par ? (['three-stars'] as const) : []), 'reached'] : [];
}

export function levelMetric(outcome: LevelOutcome, level: string, title = level): Metric {
  const label = `${LEVEL_LABELS[outcome]} ${title}`;
  return { key: `${outcome}:${level}`, label, unit: 'share', of: 'players', source: { kind: 'level', outcome, level } };
}

/** Undefined for one that the game does not have, or has no longer. */
export function findMetric(game: Game, key: string, cards: readonly LevelCard[]): Metric | undefined {
  const { kind, subject } = splitMetric(key);
  const outcome = levelOutcomes(game).find((each) => each === kind);
  if (!outcome || !subject) return generalMetrics(game).find((metric) => metric.key === key);
  const level = levelIdOf(game, subject);
  return levelMetric(outcome, level, cards.find((card) => card.level === level)?.title);
}

/** The metric of a new experiment. */
export function chosenMetric(game: Game, key: string, cards: readonly LevelCard[]): Metric {
  const metric = findMetric(game, key, cards);
  const source = metric?.source;
  if (source?.kind === 'level' && !cards.some(({ level }) => level === source.level)) {
    throw new CodedError('invalid', 'unknown-level', `metric: there is no level ${quote(source.level)} in play.`);
  }
  if (metric) return metric;
  const keys = [...generalMetrics(game).map((each) => each.key), ...levelOutcomes(game).map((each) => `${each}:LEVEL`)];
  const why = game.career ? '' : ' Its matches are assigned to arms, not its players, so it has no metric of players.';
  const choice = keys.length > 0 ? `Choose ${keys.join(', ')}.` : 'Declare a counter to have one.';
  throw new CodedError(
    'invalid',
    'unknown-metric',
    `metric: ${game.title} has none called ${quote(key)}.${why} ${choice}`,
  );
}

export function showMetric({ key, label, unit, of }: Metric): ShownMetric {
  return { key, label, unit, of };
}
