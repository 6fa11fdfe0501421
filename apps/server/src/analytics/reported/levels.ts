import type { Kysely } from 'kysely';
import type { LevelCard } from '#game/attempts';
import { REPORTED_FIELDS, type MissingField } from '#protocol/figures';
import { query } from '../../projections/query';
import { gameNamed } from '../../runtime/games';
import { NO_MOVES, type ReportedTables } from './tables';

const NATURAL = new Intl.Collator('en', { numeric: true });

/** A reported game's levels in the order of play, and the fields that none of its attempts has. */
export const reportedLevelsQuery = query(
  async (db: Kysely<ReportedTables>, game: string): Promise<{ levels: LevelCard[]; missingFields: MissingField[] }> => {
    const rows = await db.selectFrom('reported_levels').selectAll().where('game', '=', game).orderBy('level').execute();
    const fewest = new Map(rows.map(({ level, fewest_moves }) => [level, fewest_moves]));
    const ordered = new Set([...(gameNamed(game).reported?.levels ?? []), ...[...fewest.keys()].sort(NATURAL.compare)]);
    const levels = [...ordered].map((level) => {
      const moves = fewest.get(level) ?? NO_MOVES;
      return { level, title: level, group: '', board: '', optimum: moves === NO_MOVES ? undefined : moves };
    });
    const missingFields = REPORTED_FIELDS.filter(
      (field) => rows.length > 0 && !rows.some((row) => row[`has_${field}`]),
    );
    return { levels, missingFields };
  },
);
