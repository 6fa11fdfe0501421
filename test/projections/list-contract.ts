import Sqlite from 'better-sqlite3';
import { CompiledQuery, sql } from 'kysely';
import { GAMES } from '#engines/registry';
import type { Viewer } from '#game/game';
import { seededRandom } from '#game/random';
import { onSqlite, sqliteFile } from '../../apps/server/src/database/database';
import { newest } from '../../apps/server/src/match-list/newest';
import { scopeOf } from '../../apps/server/src/match-list/scope';
import { selected } from '../../apps/server/src/match-list/selection';
import { matchesProjection } from '../../apps/server/src/projections/matches/matches.projection';
import { RowBuffer } from '../../apps/server/src/projections/projector/row-buffer';
import { prepareStorage, schemaOf } from '../../apps/server/src/projections/storage/prepare';
import { removeFolder, tempFolder } from '../support/api';

const MATCHES = 12_000;
const DESIGNER = { designer: true, staff: true, playerId: null };
const VISITOR = { designer: false, playerId: null };
const PLAYER = { designer: false, playerId: 'p7' };

/** Some values are common, and some are found only among the oldest. Many matches start at one time. */
function history() {
  const random = seededRandom(1);
  return Array.from({ length: MATCHES }, (_, number) => {
    const rare = (common: any, other: any) => (number < 600 && random.chance(0.3) ? other : common);
    const game = random.pick(['mineseeker', 'wordplay']);
    const status = rare(random.pick(['playing', 'finished']), 'waiting');
    const first = random.below(200);
    return {
      id: `${random.below(1000)}-${number}`,
      startedAt: Math.floor(number / 3),
      game,
      status,
      mode: rare('regular', 'daily'),
      outcome: status === 'finished' ? rare('won', 'resigned') : null,
      population: rare('simulated', 'human'),
      rulesVersion: 1 + Math.floor(number / 5000),
      level: game === 'wordplay' ? rare(String(1 + random.below(3)), '9') : null,
      players: game === 'wordplay' ? [`p${first}`] : [`p${first}`, rare('bot', `p${(first + 1) % 200}`)],
      private: rare(false, true),
    };
  });
}

const iso = (ms: number) => new Date(ms).toISOString();
const FILTERS = [
  {},
  { population: 'human' },
  { population: 'playtest' },
  { game: 'wordplay', status: 'finished' },
  { mode: 'daily' },
  { outcome: 'resigned' },
  { rulesVersion: 1 },
  { status: 'waiting', population: 'simulated' },
  { level: '9' },
  { level: '2', population: 'human' },
  { level: '1', game: 'mineseeker' },
  { player: 'p7' },
  { player: 'p8', game: 'mineseeker' },
  { player: 'bot' },
  { from: iso(100), to: iso(3500) },
  { to: iso(150), population: 'simulated' },
];

/** What the match list must do on any database. `newDatabase` gives an empty one; undefined means SQLite. */
export function listContract(newDatabase: () => Promise<string | undefined>) {
  const all = history().sort((a, b) => b.startedAt - a.startedAt || (a.id < b.id ? 1 : -1));
  const data = tempFolder();
  let storage;
  let reader;
  let rowsRead = 0;

  /** Views that count each row which SQLite visits, and leave its plans as they are. */
  function countingSqlite() {
    const database = new Sqlite(sqliteFile({ data }, 'read-models'));
    database.function('visit', { varargs: true }, () => ++rowsRead);
    for (const name of ['matches', 'match_players'])
      database.exec(`create temp view ${name} as select * from main.${name} where visit(started_at)`);
    return onSqlite(database).db;
  }

  /** Runs each statement again under `explain analyze`, and adds up what its scans read. */
  function countingPostgres() {
    const asked = new Map();
    const scanned = (plan) =>
      (['matches', 'match_players'].includes(plan['Relation Name'])
        ? (plan['Actual Rows'] + (plan['Rows Removed by Filter'] ?? 0)) * plan['Actual Loops']
        : 0) + (plan.Plans ?? []).reduce((sum, part) => sum + scanned(part), 0);
    return storage.db.withPlugin({
      transformQuery: ({ node, queryId }) => asked.set(queryId, node) && node,
      async transformResult({ result, queryId }) {
        const { sql: text, parameters } = storage.db.getExecutor().compileQuery(asked.get(queryId), queryId);
        const explain = CompiledQuery.raw(`explain (analyze, format json) ${text}`, parameters);
        rowsRead += scanned((await storage.db.executeQuery(explain)).rows[0]['QUERY PLAN'][0].Plan);
        return result;
      },
    });
  }

  beforeAll(async () => {
    const where = { data, databaseUrl: await newDatabase() };
    ({ storage } = await prepareStorage(where, schemaOf([matchesProjection], GAMES), 'log'));
    const rows = new RowBuffer(matchesProjection.tables);
    for (const match of all) {
      const game = { id: match.game, seats: { max: 1 }, summary: () => match };
      const step = { ...match, game, matchId: match.id, seq: 0, at: 0, before: null, after: {} };
      matchesProjection.onStep!(step as any, rows, undefined);
    }
    await storage.db.transaction().execute(async (transaction) => {
      for (const [table, values] of rows.drain()) await storage.write(transaction, table, values);
    });
    // PostgreSQL does this by itself within a minute; SQLite never does.
    if (where.databaseUrl) await sql`vacuum analyze`.execute(storage.db);
    reader = where.databaseUrl ? countingPostgres() : countingSqlite();
  });

  afterAll(async () => {
    if (storage.dialect === 'sqlite') await reader.destroy();
    await storage.db.destroy();
    removeFolder(data);
  });

  function expected({ player, from, to, ...same }: any, { designer, playerId }: Viewer) {
    return all.filter(
      (match) =>
        Object.entries(same).every(([name, value]) => match[name] === value) &&
        (!player || match.players.includes(player)) &&
        (!from || match.startedAt >= Date.parse(from)) &&
        (!to || match.startedAt <= Date.parse(to)) &&
        (designer ||
          match.players.includes(playerId!) ||
          (match.players.length > 1 && match.status !== 'waiting' && !match.private)),
    );
  }

  it.each([
    ['the designer', DESIGNER],
    ['a visitor', VISITOR],
    ['a player', PLAYER],
  ])('gives %s any page of any filter, and reads under a twentieth of the matches for it', async (_, viewer) => {
    for (const filter of FILTERS) {
      const wanted = expected(filter, viewer).map(({ id, startedAt }) => ({ id, rank: startedAt }));
      const scope = await scopeOf(reader, filter as any, viewer, false);
      for (const depth of [0, 0.5, 0.98].map((share) => Math.floor(share * wanted.length))) {
        rowsRead = 0;
        const page = await newest(reader, scope, wanted[depth - 1] ?? null, 11);
        expect({ filter, depth, page }).toEqual({ filter, depth, page: wanted.slice(depth, depth + 11) });
        expect({ filter, depth, tooMany: rowsRead > MATCHES / 20 && rowsRead }).toEqual({
          filter,
          depth,
          tooMany: false,
        });
      }
    }
  });

  it('draws a sample from just the matches that a filter lists, by reading them all', async () => {
    for (const filter of FILTERS.slice(1, 3).concat(FILTERS.slice(8, 14))) {
      for (const viewer of [DESIGNER, VISITOR, PLAYER]) {
        const scope = await scopeOf(reader, filter as any, viewer, false);
        const drawn = await selected(reader, scope, { sample: 3 }, null, MATCHES);
        expect(new Set(drawn.map(({ id }) => id))).toEqual(new Set(expected(filter, viewer).map(({ id }) => id)));
      }
    }
    rowsRead = 0;
    await selected(reader, await scopeOf(reader, {} as any, DESIGNER, false), { sample: 3 }, null, 11);
    expect(rowsRead).toBeGreaterThanOrEqual(MATCHES);
  });
}
