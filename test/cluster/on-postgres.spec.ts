import { startPostgres, type Postgres } from './support/postgres';

let mockPostgres: Postgres;
beforeAll(async () => (mockPostgres = await startPostgres()));
afterAll(() => mockPostgres.remove());

jest.mock('../support/server', () => ({
  async startTestServer(flags = {}) {
    const url = await mockPostgres.newDatabase();
    const { startTestServer } = jest.requireActual('../support/server');
    // A demo keeps its data in a folder, so those few servers stay on SQLite.
    return startTestServer('demo' in flags ? flags : { storeUrl: url, databaseUrl: url, ...flags });
  },
}));

// The very tests that hold SQLite to its numbers, with everything that their servers store in PostgreSQL.
describe.each(['mineseeker-analytics', 'wordplay-analytics', 'match-list', 'fair-duels'])(
  'on PostgreSQL, %s',
  (name) => void jest.requireActual(`../e2e/${name}.spec.ts`),
);
