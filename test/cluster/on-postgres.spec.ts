import { startPostgres, type Postgres } from './support/postgres';

let mockPostgres: Postgres;
/** By data folder, so that a server which is restarted finds what it stored. */
const mockDatabases = new Map<string | undefined, string>();
beforeAll(async () => (mockPostgres = await startPostgres()));
afterAll(() => mockPostgres.remove());

jest.mock('../support/server', () => ({
  async startTestServer(flags: { data?: string } = {}) {
    const url = mockDatabases.get(flags.data) ?? (await mockPostgres.newDatabase());
    if (flags.data) mockDatabases.set(flags.data, url);
    const { startTestServer } = jest.requireActual('../support/server');
    // A demo keeps its data in a folder, so those few servers stay on SQLite.
    return startTestServer('demo' in flags ? flags : { storeUrl: url, databaseUrl: url, ...flags });
  },
}));

// The very tests that hold SQLite to its numbers, with everything that their servers store in PostgreSQL.
describe.each([
  'e2e/mineseeker-analytics',
  'e2e/wordplay-analytics',
  'e2e/match-list',
  'e2e/fair-duels',
  'studio/tables',
  'studio/team',
])('on PostgreSQL, %s', (name) => void jest.requireActual(`../${name}.spec.ts`));
