import type { Kysely } from 'kysely';
import { calibrate, MIN_PLAYERS, placeScore, spearman, type Estimate, type PlayedLevel } from '#analytics/index';
import type { Forecast } from '#game/levels';
import { isoTime } from '#game/time';
import type { LevelDifficulty } from '#protocol/analytics';
import type { LevelPrediction, PredictionRecord } from '#protocol/predictions';
import type { AttemptTables } from '../analytics/difficulty/attempts';
import { difficulties, tallyCleanSolves } from '../analytics/difficulty/difficulty';
import type { Question } from '../analytics/question';
import { contentKey, type GameCatalog } from '../catalog/game-catalog';
import { contextWithLevels } from '../charts/charts.queries';
import { query } from '../projections/query';

type Db = Kysely<AttemptTables>;

interface Predicted {
  /** By level id. */
  readonly forecasts: ReadonlyMap<string, Forecast>;
  readonly stored: GameCatalog['predictions'];
}

async function observed(db: Db, question: Question): Promise<LevelDifficulty[]> {
  const context = contextWithLevels(db, question);
  return difficulties(context, await tallyCleanSolves(context));
}

/** The levels that a calibration may rest on. */
export const playedQuery = query(async (db: Db, question: Question) => ({
  played: (await observed(db, question)).flatMap(({ level, players, difficulty }) =>
    difficulty !== null && players >= MIN_PLAYERS ? { level, players, difficulty } : [],
  ),
}));

export const predictionsQuery = query(async (db: Db, question: Question & Predicted) => {
  const { forecasts, stored, designer } = question;
  const rows = await observed(db, question);
  const scored = rows.flatMap(({ level, players, difficulty }) => {
    const forecast = forecasts.get(level);
    return forecast ? { ...forecast, players, difficulty: difficulty ?? 0 } : [];
  });
  const calibration = calibrate(scored);
  // A score is made from the optimum, among other things, and a calibration would give it back.
  const shown = (score: number | undefined): number | null => (designer ? (score ?? null) : null);

  const items = rows.map((row, index): LevelPrediction => {
    const { level, title, group, players, difficulty, low, high, confidence, slice } = row;
    const score = forecasts.get(level)?.score;
    const placing = score === undefined ? null : placeScore(calibration, score);
    const then = stored.get(contentKey({ level, board: question.levels[index]?.board ?? '' }));
    return {
      ...{ level, title, group, score: shown(score), rank: placing?.rank ?? null, ...rangeOf(placing?.difficulty) },
      published: then ? { at: isoTime(then.at), score: shown(then.score), ...rangeOf(then.difficulty) } : null,
      ...{ players, difficulty, low, high, confidence, slice },
    };
  });
  return { items, record: recordOn(scored), calibration: designer ? calibration : null };
});

function rangeOf(estimate?: Estimate | null): Pick<LevelPrediction, 'predicted' | 'predictedLow' | 'predictedHigh'> {
  const { value = null, low = null, high = null } = estimate ?? {};
  return { predicted: value, predictedLow: low, predictedHigh: high };
}

/** No score is fitted to this game's play, so each level is a fair test of it. */
function recordOn(levels: readonly (PlayedLevel & Forecast)[]): Omit<PredictionRecord, 'baselineName'> {
  const played = levels.filter(({ players }) => players >= MIN_PLAYERS);
  return {
    predictor: spearman(played.map(({ score, difficulty }) => [score, difficulty])),
    baseline: spearman(played.map(({ baseline, difficulty }) => [baseline ?? Infinity, difficulty])),
  };
}
