import { analyticsContract } from '../projections/analytics-contract';
import { DESIGNER_TOKEN } from '../support/api';

describe('analytics and tuning on SQLite', () => {
  const { server } = analyticsContract(async () => undefined);

  it.each([
    ['GET /analytics/chess/bonuses', undefined, 404, 'unknown-game'],
    ['GET /analytics/mineseeker/difficulty', undefined, 404, 'no-levels'],
    ['GET /analytics/collapse/levels/__proto__', undefined, 404, 'level-not-found'],
    ['GET /analytics/collapse/par?level=w9_99', undefined, 404, 'level-not-found'],
    ['GET /analytics/collapse/par?level=w1_01&target=50', undefined, 400, 'invalid-query'],
    ['GET /analytics/collapse/bonuses?population=all', undefined, 400, 'invalid-query'],
    ['GET /analytics/collapse/bonuses?from=2026-02-01&to=2026-01-01', undefined, 400, 'invalid-query'],
    ['GET /analytics/mineseeker/threshold?rule=constructor', undefined, 400, 'unknown-threshold'],
    ['GET /analytics/mineseeker/threshold?rule=endgameThreshold&target=40', undefined, 400, 'invalid-query'],
    ['GET /matches?game=collapse&slice=nothing:', undefined, 400, 'invalid-slice'],
    ['GET /matches?game=collapse&slice=stars:stars%3Dmany', undefined, 400, 'invalid-slice'],
    ['POST /rules/collapse/preview', { par: { w1_05: 1 } }, 400, 'par-below-optimum'],
    ['POST /rules/collapse/preview', { parr: 1 }, 400, 'invalid-rules'],
    ['POST /rules/mineseeker/preview', { bombDeficit: 5 }, 422, 'needs-simulation'],
  ])('refuses %s %j', async (request, changes, status, code) => {
    const [method, path] = request.split(' ') as [string, string];
    const { body } = await server().http(method, path, { token: DESIGNER_TOKEN, body: changes && { changes } });
    expect(body).toMatchObject({ status, code });
  });
});
