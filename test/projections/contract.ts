import fc from 'fast-check';
import { sql } from 'kysely';
import { GAMES } from '#engines/registry';
import type { Append } from '#game/append';
import type { Game } from '#game/game';
import { seededRandom } from '#game/random';
import type { Projection } from '../../apps/server/src/projections/projection';
import type { Fault } from '../../apps/server/src/projections/projector/fold';
import { Projector, Rewound, Superseded } from '../../apps/server/src/projections/projector/projector';
import { prepareStorage, schemaOf } from '../../apps/server/src/projections/storage/prepare';
import type { Storage, Where } from '../../apps/server/src/projections/storage/storage';
import { table } from '../../apps/server/src/projections/table';
import type { EventStore } from '../../apps/server/src/store/event-store';
import { openStore } from '../../apps/server/src/store/open-store';
import { PROJECTIONS } from '../../apps/server/src/upkeep/open-projector';
import { removeFolder, tempFolder } from '../support/api';
import { playedLog, storeAll } from '../support/played-log';

type Rows = Record<string, any[]>;

const steps = table('test_steps', { game: 'text', steps: 'int' }, { key: ['game'], merge: { steps: 'sum' } });

/** Every stream adds to the same few rows, so anything applied twice or not at all shows. */
const counting: Projection = {
  name: 'counting',
  version: 1,
  serves: () => true,
  tables: [steps],
  onStep: ({ game }, rows) => rows.put(steps, { game: game.id, steps: 1 }),
};

const listed = [...PROJECTIONS, counting];

/** What the projector must do on any database. `newDatabase` gives an empty one; undefined means SQLite. */
export function projectorContract(newDatabase: () => Promise<string | undefined>) {
  const folders: string[] = [];
  const opened: Storage[] = [];
  let store: EventStore;
  let log: Append[];
  let expected: Rows;

  const folder = () => folders[folders.push(tempFolder()) - 1]!;
  const newPlace = async (): Promise<Where> => ({ data: folder(), databaseUrl: await newDatabase() });

  async function open(
    where: Where,
    { projections = listed, games = GAMES, logId = store.logId, reason = undefined as string | undefined } = {},
  ) {
    const schema = schemaOf(projections, games);
    const { storage, emptied } = await prepareStorage(where, schema, logId, reason);
    opened.push(storage);
    const faults: Fault[] = [];
    const onApplied = (_: number, found: readonly Fault[]) => faults.push(...found);
    const projector = new Projector({ store, storage, schema, games, projections, onApplied });
    async function rows() {
      const all: Rows = {};
      for (const { name, key } of schema.tables) {
        if (name === 'projection_snapshots' || name === 'projection_checkpoint') continue;
        const query = sql`select * from ${sql.table(name)} order by ${sql.join(key.map(sql.ref))}`;
        // As text, which compares far faster than objects do.
        all[name] = (await query.execute(storage.db)).rows.map((row) => JSON.stringify(row));
      }
      return all;
    }
    return { projector, storage, emptied, faults, rows };
  }

  beforeAll(async () => {
    store = await openStore({ data: folder() });
    log = await playedLog(4);
    await storeAll(store, log);
    const reference = await open({ data: folder() });
    await reference.projector.apply(log);
    expect(reference.faults).toEqual([]);
    expected = await reference.rows();
  });

  afterEach(() => Promise.all(opened.splice(0).map(({ db }) => db.destroy())));

  afterAll(async () => {
    await store.close();
    folders.forEach(removeFolder);
  });

  it('counts every step of every game once', () => {
    const stepsOf = (game: string) =>
      log
        .filter(({ stream }) => stream.startsWith(game))
        .flatMap(({ events }) => [...new Set(events.flatMap(({ step }) => step?.matchId ?? []))]).length;
    const games = GAMES.map(({ id }) => id).sort();
    expect(expected.test_steps!.map((row) => JSON.parse(row))).toEqual(
      games.map((game) => ({ game, steps: stepsOf(game) })),
    );
  });

  it('gives the same rows through any batches, duplicates, gaps and restarts', async () => {
    const property = fc.asyncProperty(fc.integer(), async (seed) => {
      const random = seededRandom(seed);
      const where = await newPlace();
      let running = await open(where);
      for (let next = 0; next < log.length;) {
        const [from, to] = [Math.max(0, next - random.below(50)), (next += 1 + random.below(300))];
        if (random.chance(0.2)) running = await open(where);
        await running.projector.apply(log.slice(from, to).filter(() => random.chance(0.9)));
      }
      const lastOfEach = new Map(log.map((append) => [append.stream, append]));
      await running.projector.apply(random.shuffle([...lastOfEach.values()]));
      expect(await running.rows()).toEqual(expected);
      await Promise.all(opened.splice(0).map(({ db }) => db.destroy()));
    });
    await fc.assert(property, { numRuns: 3, endOnFailure: true });
  });

  it('stores nothing of a batch that fails, and all of it once when it comes again', async () => {
    const { projector, storage, rows } = await open(await newPlace());
    await projector.apply(log.slice(0, 500));
    const before = await rows();
    const write = storage.write;
    storage.write = (transaction, written, values) =>
      written === steps ? Promise.reject(new Error('The disk is full.')) : write(transaction, written, values);
    await expect(projector.apply(log.slice(500), { after: null, upTo: '900' })).rejects.toThrow('full');
    expect([await rows(), await projector.position()]).toEqual([before, null]);

    storage.write = write;
    await projector.apply(log.slice(500), { after: null, upTo: '900' });
    expect([await rows(), await projector.position()]).toEqual([expected, '900']);
  });

  it.each(GAMES.map((game) => [game.id, game] as const))(
    'loses one %s match alone to a rule that throws',
    async (id, game) => {
      const poison = log.find(({ stream, events }) => stream.startsWith(id) && events[0]!.step?.seq === 2)!.events[0]!;
      const victim = poison.step!.matchId;
      const evolve: Game['evolve'] = (match, event, at) => {
        if (event === poison.event) throw new Error('Poison.');
        return game.evolve(match, event, at);
      };
      const { projector, faults, rows } = await open(await newPlace(), {
        games: GAMES.map((each) => (each === game ? { ...game, evolve } : each)),
      });
      await projector.apply(log);

      expect(faults[0]).toMatchObject({ matchId: victim, source: 'rules' });
      const states = (await rows()).match_states!;
      const others = (all: string[]) => all.filter((row) => JSON.parse(row).id !== victim);
      expect(others(states)).toEqual(others(expected.match_states!));
      expect(states.map((row) => JSON.parse(row)).find((row) => row.id === victim)).toMatchObject({ seq: 1 });
    },
  );

  it.each([NaN, 0.5, undefined, 'one'])(
    'refuses %p for an integer, and stores the rest of the batch',
    async (value) => {
      const careless: Projection = {
        ...counting,
        name: 'careless',
        onStep: ({ game, seq }, rows) => void (seq === 1 && rows.put(steps, { game: game.id, steps: value as number })),
      };
      const { projector, faults, rows } = await open(await newPlace(), { projections: [...listed, careless] });
      await projector.apply(log);
      expect(String(faults[0]!.error)).toContain('test_steps.steps');
      expect(await rows()).toEqual(expected);
    },
  );

  it('keeps the read models for the same code and log, and empties them for any other', async () => {
    const where = await newPlace();
    const fill = async (options = {}) => {
      const { projector, emptied, rows } = await open(where, options);
      const kept = (await rows()).matches!.length > 0;
      await projector.apply(log.slice(0, 50)).catch(() => undefined);
      return { emptied, kept, projector };
    };
    const first = await fill();
    expect(first).toMatchObject({ emptied: null, kept: false });
    expect(await fill()).toMatchObject({ emptied: null, kept: true });

    const projections = [...listed.slice(0, -1), { ...counting, version: 2 }];
    expect(await fill({ projections })).toMatchObject({ emptied: 'Kibitz or its games have changed', kept: false });
    await expect(first.projector.apply(log.slice(0, 60))).rejects.toThrow(Superseded);

    await sql`drop table audience`.execute(opened.at(-1)!.db);
    expect(await fill({ projections })).toMatchObject({ emptied: 'a table is missing', kept: false });
    expect(await fill({ projections, logId: 'other' })).toMatchObject({
      emptied: expect.stringContaining('log'),
      kept: false,
    });
  });

  it('refuses to move the position over a stretch of the log that it has not seen', async () => {
    const { projector } = await open(await newPlace());
    await projector.apply([], { after: null, upTo: '10' });
    await expect(projector.apply([], { after: '20', upTo: '30' })).rejects.toThrow(Rewound);
    await projector.apply([], { after: '2', upTo: '5' });
    expect(await projector.position()).toBe('10');
  });

  return { open, newPlace, log: () => log, expected: () => expected };
}
