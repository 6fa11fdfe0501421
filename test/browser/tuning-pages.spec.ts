import { getLevel, getRules, listPars, publishLevels, publishRules } from '#protocol/index';
import { DESIGNER_TOKEN } from '../support/api';
import { SHIPPED } from '../support/collapse';
import { drawnLevel, PAIRS } from '../support/collapse-play';
import { eventually } from '../support/eventually';
import { spawnServer, type SpawnedServer } from '../support/process';
import { startTestServer } from '../support/server';
import { button, publish, rowOf, saved, simulate, upload } from '../support/tuning';
import { expectFitsNarrow, expectPlainWords, expectUsable, screenshots, useBrowser } from './harness';

const { open } = useBrowser();
let server: SpawnedServer;

beforeAll(async () => {
  server = await spawnServer();
  await simulate(server.designer, { game: 'wordplay', players: 8, days: 1 });
  for (const level of ['w1_05', 'w1_07']) await simulate(server.designer, { game: 'collapse', level, players: 35 });
});
afterAll(() => server?.stop());

const asDesigner = (path: string, phone = false) => open(server.url + path, { token: DESIGNER_TOKEN, phone });
const rulesOf = (game: string) => server.designer.call(getRules, { params: { game } });
const change = async (game: string, changes: Record<string, unknown>) =>
  server.designer.call(publishRules, {
    params: { game },
    body: { baseVersion: (await rulesOf(game)).version, changes },
  });

it('applies several recommended pars at once', async () => {
  const { version } = await change('collapse', { par: { w1_05: 15, w1_07: 15 } });
  const { items } = await server.designer.call(listPars, { query: { population: 'simulated', target: 0.4 } });
  const pars = Object.fromEntries(
    items.filter(({ verdict }) => verdict === 'change').map(({ level, par }) => [level, par]),
  );
  expect(Object.keys(pars)).toEqual(['w1_05', 'w1_07']);

  const page = await asDesigner('/tuning/collapse/pars/?target=0.4', true);
  await button(page, 'Preview all 2').click();
  await rowOf(page, 'Before and after', 'w1_07');
  await expectUsable(page);
  const preview = await saved(page, page.locator('#proposal').getByRole('button', { name: 'Export CSV' }));
  expect(preview).toMatch(/^\uFEFFsection,label,[^]*\(w1_07\),share,first attempts,true,/);
  await publish(page, version + 1, 'Tighter');
  expect((await rulesOf('collapse')).rules).toMatchObject({ par: pars });

  await page.getByText(`w1_07: ${SHIPPED.find(({ id }) => id === 'w1_07').par} to 15`).waitFor();
  expect(await saved(page, button(page, 'Export CSV'))).toMatch(
    new RegExp(`^\uFEFFversion,.*\r\n${version + 1},.*,Tighter,`),
  );
  await screenshots(page, 'history');
});

it('refuses an invalid rule, a par under the optimum and a stale version, each with its reason', async () => {
  const page = await asDesigner(`/tuning/collapse/rules/?changes=${encodeURIComponent('{"par":{"w1_07":1}}')}`);
  const refusal = (hasText: RegExp) => page.getByRole('alert').filter({ hasText }).waitFor();
  await button(page, 'Publish').click();
  await refusal(/Not published.*below the optimum/);

  await button(page, 'Discard changes').click();
  await page.getByLabel('Two star slack').fill('11');
  await refusal(/Two star slack.*10/);

  await page.getByLabel('Two star slack').fill('3');
  const { version } = await change('collapse', { unlockStars: { 2: 12 } });
  await button(page, 'Publish').click();
  await refusal(new RegExp(`Not published.*${version}`));
  await button(page, 'Preview on the newest version').click();
  await page.getByRole('heading', { name: `Rules, version ${version}` }).waitFor();
  await button(page, 'Preview on the newest version').waitFor({ state: 'detached' });
  await publish(page, version + 1);
  expect((await rulesOf('collapse')).rules).toMatchObject({ twoStarSlack: 3, unlockStars: { 2: 12 } });
});

it('exports a version, rolls it back, and imports it again', async () => {
  const first = await rulesOf('mineseeker');
  const second = await change('mineseeker', { edgeMinePoints: 2.5 });
  const page = await asDesigner('/tuning/mineseeker/history/');
  const file = await saved(page, button(page, 'Export').first());

  await page.getByRole('link', { name: 'Roll back to this' }).first().click();
  await publish(page, second.version + 1);
  expect(await rulesOf('mineseeker')).toMatchObject({
    rules: first.rules,
    note: `Roll back to version ${first.version}`,
  });

  await upload(page, 'other.json', file.replace('mineseeker', 'collapse'));
  await page.getByText('other.json holds the rules of collapse').waitFor();
  await upload(page, 'rules.json', Buffer.from(`\uFEFF${file.replaceAll('\n', '\r\n')}`, 'utf16le'));
  await publish(page, second.version + 2);
  expect((await rulesOf('mineseeker')).rules).toEqual(second.rules);
});

it('offers simulated players for a change that history cannot show, and stores nothing', async () => {
  const page = await asDesigner('/tuning/mineseeker/rules/');
  await page.getByLabel('Bomb deficit').fill('9');
  await page.getByText('This changes play itself').waitFor();
  await expectPlainWords(page);
  await button(page, 'Try on simulated players').click();
  await page.getByLabel('Players', { exact: true }).fill('2');
  await button(page, 'Start').click();
  expect(parseFloat((await rowOf(page, 'Simulated play'))[1])).toBeGreaterThan(0);
  expect((await server.http('GET', '/matches?game=mineseeker', { token: DESIGNER_TOKEN })).body.items).toEqual([]);
});

it('downloads, checks, uploads and playtests a level', async () => {
  const page = await asDesigner('/analytics/collapse/level/?id=w1_05');
  const level = JSON.parse(await saved(page, button(page, 'Download')));
  await upload(page, 'level.json', JSON.stringify({ ...level, par: 1 }));
  await page
    .getByRole('dialog', { name: 'The file was refused' })
    .getByText(/optimum/)
    .waitFor();
  await button(page, 'Back').click();

  await upload(page, 'level.json', JSON.stringify({ ...level, title: 'Renamed' }));
  await button(page, 'Publish 1 level').click();
  await page.getByRole('heading', { name: 'w1_05 Renamed' }).waitFor();

  await button(page, 'Playtest').click();
  await page.waitForURL(/\/match\//);
  const match = await server.designer.match(new URL(page.url()).searchParams.get('id'));
  expect(match).toMatchObject({ level: 'w1_05', population: 'playtest' });
});

it("offers the choice between a tuned par and the file's, and rolls the upload back from History", async () => {
  const parNow = async () =>
    ((await server.designer.call(getLevel, { params: { game: 'collapse', id: 'w1_07' } })) as any).par;
  const { version } = await change('collapse', { par: { w1_07: 8 } });
  const page = await asDesigner('/analytics/collapse/level/?id=w1_07');
  const level = JSON.parse(await saved(page, button(page, 'Download')));
  await upload(page, 'level.json', JSON.stringify({ ...level, par: 9 }));
  expect(await page.getByRole('radio', { name: 'Keep what was tuned Par of w1_07: 8' }).isChecked()).toBe(true);
  await expectFitsNarrow(page);
  await screenshots(page, 'upload-choice');
  await page.getByRole('radio', { name: 'Use the file’s Par of w1_07: 9' }).check();
  await button(page, 'Publish 1 level').dblclick();
  await page.getByText('Par of w1_07 is 9.').waitFor();
  expect(await parNow()).toBe(9);

  await page.getByRole('link', { name: 'History' }).click();
  await page.getByText('w1_07: 8 to 9').waitFor();
  const changes = page.getByRole('list', { name: `Level changes under version ${version + 1}` });
  await changes.getByText("Level w1_07: file's par from 6 to 9").waitFor();
  await changes.getByRole('button', { name: 'Roll back' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Roll back' }).click();
  await changes.getByText('Undone').waitFor();
  expect(await parNow()).toBe(8);
  await expectUsable(page);
  await expectFitsNarrow(page);
  await screenshots(page, 'history-levels');
});

it("sets a level's stored prediction beside its play, with the predictor's record", async () => {
  const body = drawnLevel('w2_13', 6, PAIRS);
  await server.designer.call(publishLevels, { params: { game: 'collapse' }, body });
  for (const level of ['w1_01', 'w2_13']) await simulate(server.designer, { game: 'collapse', level, players: 30 });
  const page = await asDesigner('/analytics/collapse/level/?id=w2_13&population=simulated');
  const panel = page.locator('section', { has: page.getByRole('heading', { name: 'Predicted difficulty' }) });
  await panel.getByText(/against simulated play of 4 levels: the predictor ranks them at −?[01]\.\d\d/).waitFor();
  expect(await panel.innerText()).toMatch(
    /\d+ of 23[^]*when published\s+Score \d[^]*Seen in simulated play[^]*30 first attempts/,
  );
  await expectFitsNarrow(page);
  await screenshots(page, 'prediction');
});

it('withdraws a level from its page', async () => {
  const page = await asDesigner('/analytics/wordplay/level/?id=600', true);
  await button(page, 'Withdraw').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Withdraw' }).click();
  await page.getByText('Level 600: withdrawn').waitFor();
  expect((await server.http('GET', '/levels/wordplay/600')).status).toBe(404);
});

it('does not say "Not published" when the answer is lost, and publishes once', async () => {
  const { version } = await rulesOf('wordplay');
  const page = await asDesigner('/tuning/wordplay/rules/?to=2100-01-01');
  await page.getByLabel('Grand prize').fill('700');
  await rowOf(page, 'Before and after');
  // The page's poll would show the new version, which is not what is tested here.
  await page.route('**/rules/wordplay', async (route) => {
    if (route.request().method() === 'POST') await route.fetch();
    await route.abort();
  });
  await button(page, 'Publish').click();
  await page.getByRole('alert').getByText('may or may not have gone through').waitFor();
  // The later route is asked first. Removing the other would let a poll through in between.
  await page.route('**/rules/wordplay', (route) =>
    route.request().method() === 'POST' ? route.continue() : route.abort(),
  );
  await button(page, 'Publish').click();
  await page.getByText(`Version ${version + 1} is live`).waitFor();
  await page.unroute('**/rules/wordplay');
  await page.getByText('Predicted from simulated play up to Jan 1, 2100').waitFor();
  expect((await rulesOf('wordplay')).version).toBe(version + 1);
});

it('says that a version is live once it is seen, though every answer to publishing is lost', async () => {
  const { version } = await rulesOf('wordplay');
  const page = await asDesigner('/tuning/wordplay/rules/');
  await page.getByLabel('Grand prize').fill('800');
  await page.route('**/rules/wordplay', (route) =>
    route.request().method() === 'POST' ? route.fetch().then(() => route.abort()) : route.continue(),
  );
  await button(page, 'Publish').click();
  await page.getByText(`Version ${version + 1} is live`).waitFor();
  await page.unrouteAll({ behavior: 'ignoreErrors' });
});

it('marks the figures of an earlier filter, and keeps the population in its address and its links', async () => {
  const page = await asDesigner('/analytics/collapse/difficulty/');
  await page.waitForURL(/population=simulated/);
  await rowOf(page, 'Levels');
  expect(await page.getByRole('link', { name: 'Pars' }).getAttribute('href')).toContain('population=simulated');

  const held = [];
  await page.route('**/difficulty?*population=human*', (route) =>
    route.request().url().includes('/api/') ? held.push(route) : route.continue(),
  );
  await page.getByRole('radio', { name: 'People' }).click();
  const updating = page.getByRole('status').getByText('These figures are from your last choice');
  await updating.waitFor();
  if (process.env.SCREENSHOTS)
    await page.screenshot({ path: `${process.env.SCREENSHOTS}/updating.png`, animations: 'disabled' });
  await page.unroute('**/difficulty?*population=human*');
  await Promise.all(held.map((route) => route.continue().catch(() => 'Unrouting let it go.')));
  await updating.waitFor({ state: 'detached' });
  await page.getByText('No play by people to show').waitFor();
});

it('imports a file that names one rule, and keeps the others', async () => {
  const { version, rules } = await rulesOf('collapse');
  const page = await asDesigner('/tuning/collapse/history/');
  await button(page, 'Import a version').waitFor();
  await upload(page, 'slack.json', '{"twoStarSlack": "5", "effectiveAt": "noon"}');
  await page.getByText('"effectiveAt" is no field of the rules').waitFor();
  await publish(page, version + 1);
  expect((await rulesOf('collapse')).rules).toEqual({ ...rules, twoStarSlack: 5 });
});

it('shows a missing word as it is tried, and adds it with one click', async () => {
  const show = () => server.designer.call(getLevel, { params: { game: 'wordplay', id: '2' } }) as Promise<any>;
  const { letters, words, bonusWords } = await show();
  const word = [[...letters].reverse().join(''), [...letters].sort().reverse().join('')].find(
    (tried) => ![...words, ...bonusWords].includes(tried),
  );
  const page = await asDesigner('/analytics/wordplay/level/?id=2&population=playtest', true);
  await page.getByText('Nobody has tried a missing word').waitFor();
  await server.designer.send(await server.designer.start('wordplay', { level: 2 }), { type: 'word', word });

  await button(page, `Add ${word} to level 2`).click();
  await eventually(async () => expect((await show()).bonusWords).toContain(word));
  await expectUsable(page);
});

it('pages through hundreds of levels, keeps its filters in the address, and exports them all', async () => {
  const page = await asDesigner('/analytics/wordplay/difficulty/', true);
  expect((await rowOf(page, 'Levels'))[2]).toMatch(/^[1-8]/);
  await expectUsable(page);
  const csv = await saved(page, button(page, 'Export CSV'));
  expect(csv).toMatch(/^\uFEFFlevel,/);
  expect(csv.split('\n').length).toBeGreaterThan(600);

  await button(page, 'Filter by date or rules version').click();
  await page.getByLabel('To', { exact: true }).fill('2001-01-01');
  await page.getByText('No simulated play to show').waitFor();
  await button(page, 'Later levels').click();
  await rowOf(page, 'Levels', 'Level 31');
  await page.reload();
  await page.getByText('No simulated play to show').waitFor();
  expect((await rowOf(page, 'Levels'))[0]).toContain('31');
});

it('keeps analytics from a visitor, and in a demo tells one how to publish', async () => {
  const locked = await open(`${server.url}/analytics/`);
  await locked.getByRole('alert').getByRole('link', { name: 'Sign in' }).waitFor();

  const demo = await startTestServer({ demo: true });
  try {
    const page = await open(`${demo.url}/tuning/wordplay/rules/`);
    await page.getByLabel('Grand prize').fill('900');
    await button(page, 'Publish').click();
    await page
      .getByRole('dialog', { name: 'Only designers and admins can do this' })
      .getByText('kibitz token')
      .waitFor();
    await page.close();
    expect((await demo.visitor.call(getRules, { params: { game: 'wordplay' } })).version).toBe(1);
  } finally {
    await demo.stop();
  }
});
