import type { Page } from 'playwright-core';
import { HOUR, MINUTE } from '#game/time';
import { DESIGNER_TOKEN, type TestPlayer } from '../support/api';
import { ManualClock } from '../support/clock';
import { drawnLevel, PAIRS, quit, solvePairs } from '../support/collapse-play';
import { project } from '../support/config';
import { eventually } from '../support/eventually';
import { designing } from '../support/experiments';
import { startTestServer, type TestServer } from '../support/server';
import { countdown } from '../support/studio-games';
import { button, publish, rowOf, saved, upload } from '../support/tuning';
import { expectFitsNarrow, expectInSight, expectPlainWords, expectUsable, screenshots, useBrowser } from './harness';

const { config, data } = project(
  ['collapse', 'mineseeker', './countdown.ts', { id: 'far', title: 'Far', reported: true }],
  { 'countdown.ts': countdown(), 'levels/a.json': '{"from": 4}', 'levels/b.json': '{"from": 5}' },
);
const clock = new ManualClock(Date.now());
const { open } = useBrowser();
let server: TestServer;
const { get, post, send, version, start, publish: publishByApi } = designing(() => server);

beforeAll(async () => {
  // A demo's analytics are open to visitors.
  server = await startTestServer({ config, data, clock, demo: true });
  await post('/levels/collapse', drawnLevel('w1_01', 6, PAIRS));
});
afterAll(() => server?.stop());

const asDesigner = (path: string, options = {}) => open(server.url + path, { token: DESIGNER_TOKEN, ...options });
const editor = (game: string, changes: object) =>
  `/tuning/${game}/rules/?changes=${encodeURIComponent(JSON.stringify(changes))}`;
const link = (page: Page, name: string) => page.getByRole('link', { name, exact: true });
const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
const verdict = (page: Page, name: string) => region(page, 'Verdict').getByRole('heading', { name }).waitFor();

async function expectPresentable(page: Page, name: string) {
  await expectUsable(page);
  await expectPlainWords(page);
  await expectFitsNarrow(page);
  await screenshots(page, name);
}

/** Exactly so many new players for each arm's version, so that chance cannot fail the sample-ratio check. */
async function playersIn(versions: number[], each: number) {
  const arms = versions.map((): TestPlayer[] => []);
  while (arms.some(({ length }) => length < each)) {
    const player = await server.player();
    const { body } = await server.http('GET', '/levels/collapse/w1_01', { token: player.token });
    arms[versions.indexOf(body.rulesVersion)].push(player);
  }
  return arms.map((players) => players.slice(0, each));
}

describe('a planted effect', () => {
  const results = '/tuning/collapse/experiment/?id=1&population=human';
  let base: number;

  it('is put to the test from its preview, once, though the first answer is lost', async () => {
    base = await version('collapse');
    const page = await asDesigner(editor('collapse', { par: { w1_01: 7 } }));
    await button(page, 'Test it first').dblclick();
    const dialog = page.getByRole('dialog', { name: 'Test it first' });
    expect(await dialog.getByLabel('Metric').inputValue()).toBe('three-stars');
    expect(await dialog.getByLabel('Level', { exact: true }).inputValue()).toBe('w1_01');
    await dialog.getByLabel('Name').fill('A <b>kinder</b> par');
    await dialog.getByLabel('Arm 2').fill('Par 7');
    await dialog.getByLabel('Smallest effect (pts)').fill('25');
    const plan = await get('/experiments/collapse/plan?metric=three-stars:w1_01&effect=0.25');
    await dialog.getByText(`It needs about ${plan.plannedPlayers} players.`).waitFor();
    expect(await dialog.innerText()).toMatch(
      new RegExp(`too little play by people[^]*No new players came[^]*would need only ${plan.fixedPlayers},`),
    );
    await expectPresentable(page, 'design');

    await page.route('**/experiments/collapse', (route) => route.fetch().then(() => route.fulfill({ status: 500 })), {
      times: 1,
    });
    await button(page, 'Start the experiment').dblclick();
    await dialog.getByText('may or may not have gone through').waitFor();
    await button(page, 'Start the experiment').click();
    await verdict(page, 'Too few players so far');
    await page.getByRole('heading', { name: 'A <b>kinder</b> par Running' }).waitFor();
    expect((await get('/experiments/collapse')).items).toMatchObject([
      {
        metric: 'three-stars:w1_01',
        plannedPlayers: plan.plannedPlayers,
        arms: [
          { name: 'Control', changes: {} },
          { name: 'Par 7', changes: { par: { w1_01: 7 } } },
        ],
      },
    ]);
    await screenshots(page, 'results-empty');

    await page.goBack();
    await page.getByText('is running. Until it stops').waitFor();
    await page.getByText('To publish or test this, first stop').waitFor();
    expect(await button(page, 'Publish').isDisabled()).toBe(true);
    await screenshots(page, 'held-up');
  });

  it('is found, and has replays from each arm', async () => {
    const arms = await playersIn([base + 1, base + 2], 32);
    clock.advance(MINUTE);
    // Three in each arm make the optimum. The rest take one move more, which only the kinder par forgives.
    await Promise.all(arms.flatMap((arm) => arm.map((player, at) => solvePairs(player, 'w1_01', at < 3 ? 6 : 7))));
    const page = await asDesigner('/tuning/collapse/experiments/?population=human');
    await page.getByText('“Par 7” is better').waitFor();
    await screenshots(page, 'list');
    await link(page, 'Results').click();
    await verdict(page, '“Par 7” is better');
    expect(await region(page, 'Verdict').innerText()).toMatch(
      /90\.6 pts higher in “Par 7” than in “Control”[^]*whether or not they reached[^]*Sample ratio: passed/,
    );
    expect(await region(page, 'Par 7').innerText()).toMatch(/w1_01:\s+6\s+to\s+7[^]*100%[^]*32 players[^]*\+90\.6 pts/);
    await page
      .getByRole('figure', { name: /over time/ })
      .locator('.recharts-errorBar')
      .waitFor();
    expect((await rowOf(page, 'Other metrics', 'Levels cleared'))[1]).toContain('32 players');
    expect(await saved(page, button(page, 'Export CSV'))).toMatch(/\nResult,Three stars .*,Par 7,.*,better,/);
    await expectPresentable(page, 'results-better');

    for (const [arm, group, expected] of [
      ['Control', 'Tried, and did not 29', { rulesVersion: base + 1, view: { stars: 2 } }],
      ['Par 7', 'Got three stars 32', { rulesVersion: base + 2, view: { stars: 3 } }],
    ] as const) {
      await region(page, arm).getByRole('radio', { name: group }).check();
      await region(page, arm).locator('[aria-busy=true]').waitFor({ state: 'detached' });
      await region(page, arm).getByRole('list', { name: 'Replays' }).getByRole('link').first().click();
      await page.getByRole('slider', { name: 'Move' }).waitFor();
      expect(await server.designer.match(new URL(page.url()).searchParams.get('id'))).toMatchObject(expected);
      await page.goBack();
    }
  });

  it('stays out of the charts until all arms, or one by name, are asked for', async () => {
    const page = await asDesigner('/analytics/collapse/difficulty/?population=human');
    const counted = (players: number) =>
      eventually(async () => expect((await rowOf(page, 'Levels', 'w1_01'))[2]).toMatch(new RegExp(`^${players}\\b`)));
    await page.getByText('only the controls are counted').waitFor();
    await counted(32);
    await page.getByRole('switch', { name: 'Include all arms' }).click();
    await counted(64);
    await screenshots(page, 'all-arms');
    expect(await saved(page, button(page, 'Export CSV'))).toMatch(/\nw1_01,.*,64,/);
    expect(await link(page, 'Pars').getAttribute('href')).toContain('arms=all');

    await button(page, 'Filter by date or rules version').click();
    await page.getByLabel('Rules version').selectOption({ label: 'Arm “Par 7” of “A <b>kinder</b> par”' });
    await page.waitForURL(new RegExp(`rulesVersion=${base + 2}`));
    await counted(32);

    await page.goto('/analytics/collapse/bonuses/?population=human&versions=all');
    await page.getByText('32 matches by 32 players').waitFor();
  });

  it('can be read by a visitor, who is told how to sign in', async () => {
    const page = await open(server.url + results);
    await verdict(page, '“Par 7” is better');
    await button(page, 'Ship “Par 7”').click();
    await page.getByRole('dialog', { name: 'Only designers and admins can do this' }).waitFor();
  });

  it('is shipped by a double click, once, into History, from where it rolls back', async () => {
    const page = await asDesigner(results);
    const sent: string[] = [];
    page.on('request', (request) => request.url().includes('/stop') && sent.push(request.postData()));
    await button(page, 'Ship “Par 7”').dblclick();
    await link(page, 'See it in History').click();
    const versions = page.getByRole('list', { name: 'Versions' }).locator('> li');
    await versions
      .first()
      .getByText(`Version ${base + 3} Live`)
      .waitFor();
    await versions.first().getByText('Shipped “Par 7” from the experiment A <b>kinder</b> par').waitFor();
    await versions
      .nth(1)
      .getByText(`“Par 7” shipped as version ${base + 3}`)
      .waitFor();
    expect(sent).toEqual(['{"ship":"Par 7"}']);
    await expectPresentable(page, 'history-shipped');

    await versions.nth(1).getByRole('link', { name: 'Roll back to this' }).click();
    expect(await (await publish(page, base + 4)).innerText()).toContain(`Roll back to version ${base}`);
  });
});

it('shows no result when the arms are not the sizes that they should be', async () => {
  const { id, arms } = await start('collapse', 'retention-1', {});
  const [control] = await playersIn([arms[0].rulesVersion, arms[1].rulesVersion], 14);
  await Promise.all(control.map((player) => quit(player, 'w1_01')));
  const page = await asDesigner(`/tuning/collapse/experiment/?id=${id}&population=human`);
  await verdict(page, 'This result cannot be trusted');
  await page.getByText('The arms have 14 and 0 players, where about 7 and 7 were expected').waitFor();
  await page.getByText('a player counts once day 1 after entering is over').waitFor();
  await screenshots(page, 'results-mismatch');
  await post(`/experiments/collapse/${id}/stop`);
});

it("tests a kit game's uploaded boards, stops, and ships one later after asking", async () => {
  const page = await asDesigner('/analytics/countdown/level/?id=a');
  await button(page, 'Check or upload').waitFor();
  await upload(page, 'a.json', '{"from": 2}');
  await button(page, 'Test it first').click();
  const dialog = page.getByRole('dialog', { name: 'Test it first' });
  expect(await dialog.getByLabel('Metric').inputValue()).toBe('clean-solve');
  await button(page, 'Add an arm').click();
  await button(page, 'Start the experiment').click();
  await dialog.getByText('“Change 2” is the same as “Control”').waitFor();
  await dialog
    .locator('input[type=file]')
    .setInputFiles({ name: 'a.json', mimeType: 'application/json', buffer: Buffer.from('{"from": 6}') });
  await button(page, 'Choose another file').waitFor();
  await screenshots(page, 'design-boards');
  await button(page, 'Start the experiment').click();
  await region(page, 'Change 2').getByText('Level a:').waitFor();

  await button(page, 'Stop without shipping').click();
  await button(page, 'Stop').click();
  await verdict(page, 'Too few players to tell');
  await screenshots(page, 'results-stopped');
  await button(page, 'Ship “Change 2”').dblclick();
  await page.getByRole('dialog').getByText('The result does not favour this arm').waitFor();
  await button(page, 'Ship it anyway').click();
  await link(page, 'See it in History').waitFor();
  const match = await (await server.player()).start('countdown', { level: 'a' });
  expect(match.view).toMatchObject({ state: { left: 6 } });
});

it('tests a change to play in a game of two seats, and leads out of each refusal', async () => {
  const page = await asDesigner(editor('mineseeker', { bombDeficit: 9 }));
  await page.getByText('This changes play itself').waitFor();
  await button(page, 'Test it first').click();
  const dialog = page.getByRole('dialog');
  const refused = async () => {
    await button(page, 'Start the experiment').click();
    return dialog.getByRole('alert');
  };
  expect(await dialog.getByLabel('Metric').inputValue()).toBe('counter:bombs');
  await dialog.getByLabel('Matches to plan for').fill('300');
  await button(page, 'Add an arm').click();
  await dialog.getByLabel('Bomb deficit').fill('3');
  await screenshots(page, 'design-matches');

  const other = await start('mineseeker', 'counter:bombs', {});
  await (await refused()).getByRole('link', { name: 'Open the experiment' }).waitFor();
  await post(`/experiments/mineseeker/${other.id}/stop`);
  const { schedule } = await publishByApi('mineseeker', { edgeMinePoints: 3 }, { startsAt: '2100-01-01T00:00:00Z' });
  await (await refused()).getByRole('link', { name: 'See the schedules in History' }).waitFor();
  await send('DELETE', `/schedules/mineseeker/${schedule.id}`);
  const newest = await publishByApi('mineseeker', { edgeMinePoints: 3 });
  await (await refused()).getByRole('button', { name: 'Preview on the newest version' }).click();
  await dialog.waitFor({ state: 'detached' });

  await button(page, 'Test it first').click();
  await button(page, 'Start the experiment').click();
  await verdict(page, 'Too few matches so far');
  const [running] = (await get('/experiments/mineseeker')).items;
  expect(running).toMatchObject({ baseVersion: newest.version, plannedPlayers: 300 });
  expect(running.arms.map(({ changes }) => changes)).toEqual([{}, { bombDeficit: 9 }, { bombDeficit: 3 }]);
  await post(`/experiments/mineseeker/${running.id}/stop`);
});

describe('a schedule', () => {
  const entry = (page: Page, list: string, hasText: string) =>
    page.getByRole('list', { name: list }).locator('> li', { hasText });

  it("is made and shown in the designer's time zone, and cancelled", async () => {
    const page = await asDesigner(editor('mineseeker', { edgeMinePoints: 8 }), {
      timezoneId: 'America/New_York',
      phone: true,
    });
    await page.getByLabel('Note').fill('Double points');
    await page.getByRole('switch', { name: 'Set a start or end' }).click();
    await page.getByText('your time zone, America/New York').waitFor();
    await page.getByLabel('Starts').fill('2100-01-02T18:00');
    await page.getByLabel('Ends').fill('2100-01-01T06:00');
    await button(page, 'Schedule').click();
    await page.getByText('The end must be later than the start.').waitFor();
    await page.getByLabel('Ends').fill('2100-01-04T06:00');
    await expectPresentable(page, 'scheduling');
    await button(page, 'Schedule').dblclick();

    const upcoming = entry(page, 'Upcoming and active', 'Double points');
    await expectInSight(upcoming);
    expect(await upcoming.innerText()).toMatch(/From Sat, Jan 2, 2100, 6:00\sPM EST to Mon, Jan 4, 2100, 6:00\sAM EST/);
    expect((await get('/schedules/mineseeker?open=true')).items).toMatchObject([
      { startsAt: '2100-01-02T23:00:00.000Z', endsAt: '2100-01-04T11:00:00.000Z', changes: { edgeMinePoints: 8 } },
    ]);
    await expectPresentable(page, 'history-upcoming');

    await button(page, 'Cancel').click();
    await button(page, 'Cancel the change').click();
    await page.getByText('None is upcoming or active.').waitFor();
    expect((await get('/schedules/mineseeker')).items[0].status).toBe('cancelled');
  });

  it('is ended early, and says why when it was missed or failed', async () => {
    const inHours = (hours: number) => new Date(clock.now() + hours * HOUR).toISOString();
    await publishByApi('collapse', { twoStarSlack: 5 }, { note: 'Brief', startsAt: inHours(1), endsAt: inHours(2) });
    await publishByApi('collapse', { par: { w2_11: 30 } }, { note: 'Too late', startsAt: inHours(3) });
    await send('DELETE', '/levels/collapse/w2_11');
    clock.advance(4 * HOUR);
    await eventually(async () => expect((await get('/schedules/collapse?open=true')).items).toEqual([]));
    const { rules } = await get('/rules/collapse');
    const started = await publishByApi('collapse', { twoStarSlack: 6 }, { note: 'Weekend', endsAt: inHours(48) });

    const page = await asDesigner('/tuning/collapse/history/');
    await page.getByText('Published at the start of a schedule').waitFor();
    await entry(page, 'Earlier schedules', 'Brief').getByText('No server was running').waitFor();
    await entry(page, 'Earlier schedules', 'Too late').getByText('has been replaced or withdrawn').waitFor();
    await screenshots(page, 'history-schedules');
    await button(page, 'End now').click();
    await page.getByRole('dialog').getByRole('button', { name: 'End now' }).click();
    await page.getByText('Put back at the end of a schedule').waitFor();
    expect(await get('/rules/collapse')).toMatchObject({ baseVersion: started.version, rules });
  });

  it('is offered for a reported game, which has no experiments', async () => {
    const page = await asDesigner('/tuning/far/pars/');
    await button(page, 'Upload pars').waitFor();
    await upload(page, 'pars.csv', 'level,par\n1,12\n');
    await page.getByRole('switch', { name: 'Set a start or end' }).click();
    expect([await button(page, 'Test it first').count(), await link(page, 'Experiments').count()]).toEqual([0, 0]);
    await page.getByLabel('Starts').fill('2100-01-02T18:00');
    await button(page, 'Schedule').click();
    await entry(page, 'Upcoming and active', 'Pars from pars.csv').getByText('It has no end.').waitFor();
  });
});
