import { ManualClock } from '../support/clock';
import { project, testGame } from '../support/config';
import { startKeyServer } from '../support/key-server';
import { reportedGames } from '../support/reported';
import { startTestServer } from '../support/server';
import { testAudit } from './team/audit';
import { testSignIn } from './team/sign-in';
import { testStaff } from './team/staff';
import { testSupport } from './team/support';
import type { World } from './team/world';

const world = { clock: new ManualClock() } as World;
beforeAll(async () => {
  const { config, data } = project([
    'mineseeker',
    'collapse',
    'wordplay',
    testGame('highcard.ts'),
    ...reportedGames('tiles'),
  ]);
  world.keys = await startKeyServer(() => world.clock.now());
  world.server = await startTestServer({ config, data, clock: world.clock, ...world.keys.flags });
  for (const role of ['viewer', 'support', 'designer'] as const) world[role] = await world.server.member(role);
});
afterAll(async () => {
  await world.server.stop();
  world.keys.stop();
});

describe('staff', () => testStaff(world));
describe('the audit trail', () => testAudit(world));
describe("the studio's own sign-in", () => testSignIn(world));
describe('support', () => testSupport(world));
