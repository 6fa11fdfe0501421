import type { Page } from 'playwright-core';
import { boardOf, type ShownLevel } from '#engines/collapse/level-forms';
import { MINES } from '#engines/mineseeker/board';
import { getLevel, getPar, getThreshold, publishRules } from '#protocol/index';
import { DESIGNER_TOKEN } from '../support/api';
import { startDuel } from '../support/duel';
import { eventually } from '../support/eventually';
import { spawnServer, type SpawnedServer } from '../support/process';
import { button, lineOfLength, publish, rowOf, simulate } from '../support/tuning';
import { solveBoard } from '../support/wordplay-api';
import { expectUsable, screenshots, useBrowser } from './harness';

const { open } = useBrowser();
let server: SpawnedServer;

beforeAll(async () => {
  server = await spawnServer();
});
afterAll(() => server?.stop());

const asDesigner = (path: string) => open(server.url + path, { token: DESIGNER_TOKEN });
const percent = (share: number) => new RegExp(`^${Math.round(share * 100)}%`);

/** Opens a replay from the sample that a number leads to, comes back, and gives the match's id. */
async function watchOne(page: Page) {
  await page.getByRole('list', { name: 'Replays' }).getByRole('link').first().click();
  await page.getByRole('slider', { name: 'Move' }).waitFor();
  const id = new URL(page.url()).searchParams.get('id');
  await page.goBack();
  return id;
}

it('finds a bad par, watches it, publishes the recommendation, and scores only new attempts by it', async () => {
  const { designer } = server;
  const [game, level] = ['collapse', 'w1_07'] as const;
  const shown = (await designer.call(getLevel, { params: { game, id: level } })) as ShownLevel;
  const loose = shown.optimum + 6;
  await designer.call(publishRules, {
    params: { game },
    body: { baseVersion: 1, changes: { par: { [level]: loose } } },
  });
  await simulate(designer, { game, level, players: 60 });
  const advice = await designer.call(getPar, { query: { level, population: 'simulated' } });
  const oneOver = lineOfLength(boardOf(shown), advice.par + 1);
  const play = async () => {
    const match = await designer.start(game, { level });
    for (const move of oneOver) await designer.send(match, { type: 'push', ...move });
    return designer.match<'collapse'>(match.id);
  };
  const old = await play();

  const page = await asDesigner('/');
  await page.getByRole('link', { name: 'See what needs attention' }).click();
  const concern = page.getByRole('link', { name: `Par is off: ${level}` });
  await concern.waitFor();
  await expectUsable(page);
  await concern.click();
  await page.getByText('This is simulated play').waitFor();

  const chart = page.getByRole('figure', { name: 'Moves on the first attempt' });
  await chart.getByRole('button', { name: new RegExp(`^${shown.optimum}: `) }).click();
  const watched = await designer.match<'collapse'>(await watchOne(page));
  expect(watched).toMatchObject({ level, outcome: 'solved', view: { moves: shown.optimum } });
  await page.getByRole('list', { name: 'Common openings' }).getByRole('img').first().waitFor();

  await button(page, `Preview par ${advice.par}`).click();
  const [, before, after] = await rowOf(page, 'Before and after');
  expect([before, after]).toEqual([
    expect.stringMatching(percent(advice.current)),
    expect.stringMatching(percent(advice.achieved)),
  ]);
  await rowOf(page, 'Before and after', 'World 2');
  await expectUsable(page);
  await screenshots(page, 'level');

  const entry = await publish(page, 3, 'Nearly everyone <b>made</b> par');
  expect(await entry.innerText()).toMatch(/Nearly everyone <b>made<\/b> par[^]*No play yet/);
  expect(await play()).toMatchObject({ rulesVersion: 3, view: { par: advice.par, stars: 2 } });
  expect(old).toMatchObject({ rulesVersion: 2, view: { par: loose, stars: 3 } });
  expect(await designer.match(old.id)).toEqual(old);

  await button(page, 'Run simulated players').click();
  await page.getByLabel('Players', { exact: true }).fill('3');
  await button(page, 'Start').click();
  await entry.getByText('Too few players').first().waitFor();
  await expectUsable(page);
});

it('sweeps the endgame threshold, publishes the value for a target, and pays only new matches by it', async () => {
  const { designer } = server;
  const game = 'mineseeker';
  await simulate(designer, { game, players: 32 });
  const play = async () => {
    const duel = await startDuel(server);
    await duel.move(256);
    return designer.replay<'mineseeker'>(duel.id);
  };
  const mostMinesLeftAtAPayout = ({ steps }) => {
    const paid = steps.filter(({ events }) => events.some(({ bonuses }) => bonuses?.endgameMine));
    return Math.max(0, ...paid.map(({ view: { seats } }) => MINES + 1 - seats.red.mines - seats.blue.mines));
  };
  const old = await play();

  const page = await asDesigner('/analytics/mineseeker/bonuses/');
  await page.getByRole('figure', { name: 'Endgame Mine points' }).getByRole('button', { name: /^0: / }).press('Enter');
  const { view } = await designer.match<'mineseeker'>(await watchOne(page));
  expect(view.seats.red.endgameMines + view.seats.blue.endgameMines).toBe(0);

  await page.getByRole('link', { name: 'Tune the thresholds' }).click();
  await page.getByLabel('Target (%)').fill('90');
  const query = { rule: 'endgameThreshold', target: 0.9, population: 'simulated' } as const;
  const { recommended, achieved } = await designer.call(getThreshold, { params: { game }, query });
  expect(recommended).toBeGreaterThan(10);
  await button(page, `Preview ${recommended}`).click();
  expect((await rowOf(page, 'Before and after'))[2]).toMatch(percent(achieved));
  await page.getByRole('list', { name: 'Matches that would differ' }).waitFor();
  await expectUsable(page);

  expect(await (await publish(page, 2)).innerText()).toContain(`Endgame threshold from 10 to ${recommended}`);
  // Now and then a match is won before its endgame begins.
  await eventually(async () => expect(mostMinesLeftAtAPayout(await play())).toBe(recommended));
  expect(mostMinesLeftAtAPayout(old)).toBeLessThanOrEqual(10);
  expect(await designer.replay(old.id)).toEqual(old);
});

it('sweeps the speed trigger, publishes the value for a target, and grants only new play by it', async () => {
  const { designer } = server;
  const game = 'wordplay';
  await simulate(designer, { game, players: 32, days: 2 });
  const sweep = (target?: number) =>
    designer.call(getThreshold, { params: { game }, query: { rule: 'speedLevels', target, population: 'simulated' } });
  const target = Number((await sweep()).curve.find(({ threshold }) => threshold === 3).value.toFixed(3));
  const { recommended } = await sweep(target);
  expect(recommended).toBeLessThan(10);
  const solveEnough = async () => {
    const player = await server.player();
    let last;
    for (let solved = 0; solved < recommended; solved++) last = await solveBoard(designer, player);
    return designer.replay<'wordplay'>(last.id);
  };
  const speedMet = ({ steps }) =>
    steps.flatMap(({ events }) => events).some(({ type, trigger }) => type === 'TriggerMet' && trigger === 'speed');
  const old = await solveEnough();

  const page = await asDesigner('/analytics/wordplay/bonuses/');
  await page
    .getByRole('figure')
    .getByRole('button', { name: /^Speed/ })
    .first()
    .click();
  expect(await designer.match(await watchOne(page))).toMatchObject({ game, population: 'simulated' });

  await page.getByRole('link', { name: 'Tune the thresholds' }).click();
  await page.getByLabel('Target', { exact: true }).fill(String(target));
  await button(page, `Preview ${recommended}`).click();
  const [, before, after] = await rowOf(page, 'Before and after');
  expect(Number.parseFloat(after)).toBeGreaterThan(Number.parseFloat(before));
  await page.getByText('Estimate', { exact: true }).first().waitFor();

  await publish(page, 2);
  expect([speedMet(old), speedMet(await solveEnough())]).toEqual([false, true]);
  expect(await designer.replay(old.id)).toEqual(old);
});
