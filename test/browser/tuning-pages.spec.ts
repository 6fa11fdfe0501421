import { getLevel, getRules, listPars, publishRules } from '#protocol/index';
import { DESIGNER_TOKEN } from '../support/api';
import { SHIPPED } from '../support/collapse';
import { eventually } from '../support/eventually';
import { spawnServer, type SpawnedServer } from '../support/process';
import { startTestServer } from '../support/server';
import { button, publish, rowOf, saved, simulate, upload } from '../support/tuning';
import { expectUsable, screenshots, useBrowser } from './harness';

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
  await refusal(/twoStarSlack.*10/);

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
  await page.getByText(/bombDeficit/).waitFor();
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
    await page.getByRole('dialog', { name: 'Only the designer can do this' }).getByText('kibitz token').waitFor();
    await page.close();
    expect((await demo.visitor.call(getRules, { params: { game: 'wordplay' } })).version).toBe(1);
  } finally {
    await demo.stop();
  }
});
