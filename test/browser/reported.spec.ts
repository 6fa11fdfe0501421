import type { Page } from 'playwright-core';
import { getParAdvice, getRules, listParAdvice, publishRules } from '#protocol/index';
import { DESIGNER_TOKEN } from '../support/api';
import { project, testGame } from '../support/config';
import { eventually } from '../support/eventually';
import { spawnServer, type SpawnedServer } from '../support/process';
import { csvOf, reportedApi } from '../support/reported';
import { button, rowOf, saved, upload } from '../support/tuning';
import { expectFitsNarrow, expectPlainWords, expectUsable, screenshots, useBrowser } from './harness';
import { exportOf, simulatedAttempts } from './reported-play';

const { open } = useBrowser();
let server: SpawnedServer;

const SPIKE = 'Depot 4 / <b>50%</b> of the way down to the cellar?';
const LEVELS = ['Depot 1', 'Depot 2', 'Depot 3', SPIKE, 'Depot 5', 'Depot 6', 'Depot 10'];
const ATTEMPTS = simulatedAttempts(LEVELS, 80, [LEVELS.indexOf(SPIKE)]);

beforeAll(async () => {
  const reported = ['crates', 'messy', 'bare', 'many', 'counter', 'stay'].map((id) => ({
    id,
    title: `Game of ${id}`,
    reported: true,
  }));
  server = await spawnServer({ config: project([testGame('lights.ts'), ...reported]).config });
});
afterAll(() => server?.stop());

const asDesigner = (path: string, options = {}) => open(server.url + path, { token: DESIGNER_TOKEN, ...options });
const link = (page: Page, name: string | RegExp) => page.getByRole('link', { name });
const parsOf = async (game: string) => ((await server.designer.call(getRules, { params: { game } })).rules as any).pars;

async function expectGood(page: Page, name: string) {
  await expectUsable(page);
  await screenshots(page, `reported-${name}`);
  await expectFitsNarrow(page);
  await expectPlainWords(page);
  expect(await page.locator('main').innerText()).not.toMatch(/★|\bstars?\b|optimum|hint|simulated|playtest|publish/i);
}

async function drop(page: Page, name: string, text: string) {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const dragged = new DataTransfer();
      dragged.items.add(new File([file.text], file.name));
      return dragged;
    },
    { name, text },
  );
  await page.getByText('Drop a file of attempts here').dispatchEvent('drop', { dataTransfer });
}

it('goes from a file to the pars that are wrong', async () => {
  const params = { game: 'crates' };
  const page = await asDesigner('/');
  await link(page, /Game of crates.*No play yet/).click();
  // Its padding makes it large enough to be gzipped.
  const file = exportOf(ATTEMPTS).replaceAll('android', 'android'.repeat(300));
  await drop(page, 'attempts.csv', file);
  expect((await rowOf(page, 'First rows')).slice(0, 2)).toEqual(['u1001', 'Depot 1']);
  await page.getByLabel('Player', { exact: true }).selectOption('');
  await button(page, 'Ingest').click();
  await page.getByText('Choose its column.').waitFor();
  await page.getByLabel('Player', { exact: true }).selectOption('user_id');
  await expectGood(page, 'columns');
  const sent = page.waitForRequest((request) => request.method() === 'POST');
  await button(page, 'Ingest').dblclick();
  expect(Number(await (await (await sent).response()).request().headerValue('content-length'))).toBeLessThan(
    file.length / 10,
  );

  await page.getByText(`Added ${ATTEMPTS.length} attempts from attempts.csv.`).waitFor();
  const firsts = [
    ...new Map(ATTEMPTS.toReversed().flatMap((each) => (each.level === SPIKE ? [[each.player, each]] : []))).values(),
  ];
  const lost = Math.round((100 * firsts.filter(({ won }) => !won).length) / firsts.length);
  await eventually(async () => {
    const [level, difficulty, players] = await rowOf(page, 'Levels', SPIKE);
    expect([level.includes('Spike'), parseInt(difficulty), Number(players)]).toEqual([true, lost, firsts.length]);
  });
  await expectGood(page, 'levels');

  const { items } = await server.designer.call(listParAdvice, { params });
  const [first, second] = items.map(({ par }) => par);
  await link(page, 'See the par advice').click();
  await page.getByRole('heading', { name: 'Enter today’s pars' }).waitFor();
  await upload(page, 'pars.csv', `Level;Par\nDepot 1;${first}\nDepot 99;5\n`);
  await page.getByText('1 name matches no level: “Depot 99”.').waitFor();
  await page.getByLabel('Par of Depot 1', { exact: true }).press('Enter');
  await page.keyboard.type('2');
  // What was typed outlives a look at another page.
  await link(page, 'History').click();
  await page.getByText('No pars had been entered.').waitFor();
  await page.goBack();
  await rowOf(page, 'Before and after', 'Depot 2');
  await page.getByText('It changes nothing in the game itself.').waitFor();
  await expectGood(page, 'pars');
  await button(page, 'Save').dblclick();
  await page.getByRole('heading', { name: '1 of 2 pars are worth changing' }).waitFor();
  expect(await parsOf('crates')).toEqual({ 'Depot 1': first, 'Depot 2': 2 });
  expect((await rowOf(page, 'Pars')).join()).toContain(`From 2 to ${second}`);
  expect((await saved(page, button(page, 'Download recommended'))).split('\r\n').slice(0, 3)).toEqual([
    '\uFEFFlevel,par,was,verdict',
    `Depot 1,${first},${first},keep`,
    `Depot 2,${second},2,change`,
  ]);

  await page.emulateMedia({ colorScheme: 'dark' });
  await link(page, SPIKE).click();
  await page.getByText('No par reaches 50%.').waitFor();
  await expectGood(page, 'level');
  await page
    .getByRole('figure', { name: /^Moves/ })
    .getByRole('button', { name: /^Did not solve/ })
    .click();
  await page.getByRole('dialog').getByText('there are no moves to replay').waitFor();
  await page.getByRole('list', { name: 'Attempts' }).getByRole('link', { name: 'Lost' }).first().click();
  await page.getByRole('heading', { name: `Game of crates · ${SPIKE}` }).waitFor();
  await page.getByText('there are no moves to replay').waitFor();
  await expectGood(page, 'attempt');

  await page.goto('/tuning/crates/history/');
  await page.getByRole('list', { name: 'Changes' }).getByText('Depot 2: none to 2').waitFor();
  await button(page, 'Roll back to this').click();
  await button(page, 'Save').click();
  await page.getByRole('heading', { name: 'Version 3' }).waitFor();
  expect(await parsOf('crates')).toEqual({});
});

it('asks about a messy file, adds it once though the answer is lost, erases a player and withdraws it', async () => {
  const { ingests, attempts } = reportedApi(server, 'messy');
  const file = 'player;level;won;time\nu1;1;yes;03/04/2026\nu2;1;maybe;05/04/2026\nu3;1;no;05/04/2026\n';
  const page = await asDesigner('/analytics/messy/difficulty/', { phone: true, colorScheme: 'dark' });
  await link(page, 'Ingest a file').click();
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Choose a file').press('Enter')]);
  await chooser.setFiles({ name: 'book.xlsx', mimeType: 'application/zip', buffer: Buffer.from('PK\x03\x04\0\0') });
  await page.getByRole('alert').getByText('Save it as CSV').waitFor();

  await upload(page, 'messy.csv', file);
  await button(page, 'Ingest').click();
  await button(page, 'Day first').waitFor();
  expect(await page.locator('main [role=alert]').innerText()).toMatch(/^(?![^]*--)[^]*Line 2, column "time"/);
  await button(page, 'Day first').click();
  expect((await rowOf(page, 'Bad rows')).slice(0, 2)).toEqual(['3', 'won']);
  await expectGood(page, 'bad-rows');
  expect(await ingests()).toEqual([]);

  await page.route('**/ingests?name=*', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await button(page, 'Skip them, and ingest 2').click();
  await page.getByText('may or may not have gone through').waitFor();
  await button(page, 'Ingest').click();
  await page
    .getByText('Nothing in this file was new. Left out: 2 attempts that Kibitz already had and 1 bad')
    .waitFor();

  await page.getByLabel('Their id in your files').fill('u1');
  await page.keyboard.press('Enter');
  await page.getByRole('dialog', { name: 'Erase u1?' }).getByRole('button', { name: 'Erase' }).click();
  await page.getByText('The id is erased').waitFor();
  const won = (await attempts()).find(({ outcome }) => outcome === 'solved');
  expect(won).toMatchObject({
    players: [{ name: expect.not.stringMatching('u1') }],
    view: { time: '2026-04-03T00:00:00.000Z' },
  });

  await button(page, 'Withdraw').click();
  await page.getByRole('dialog', { name: 'Withdraw messy.csv?' }).getByRole('button', { name: 'Withdraw' }).click();
  await page.getByRole('list', { name: 'Ingests' }).getByText('Withdrawn').waitFor();
  await eventually(async () => expect(await attempts()).toEqual([]));
});

it('names the field that a figure lacks', async () => {
  await reportedApi(server, 'bare').post({ player: 'u8', level: 1, won: true });
  const page = await asDesigner('/tuning/bare/pars/?from=2026-01-01&population=simulated');
  await page.getByText('Par advice needs the field moves').waitFor();
  await page.getByText('A filter by date needs the field time').waitFor();
  await page.goto('/analytics/bare/level/?id=1');
  await page.getByText('This chart needs the field seconds').waitFor();
  await page.goto('/matches/?game=bare');
  await link(page, /u8.*Won/).waitFor();
  await expectGood(page, 'attempts');
});

it('warns that a column of ids repeats', async () => {
  const page = await asDesigner('/analytics/counter/ingest/');
  await drop(page, 'counter.csv', 'id,player,level,won\n1,a,1,yes\n1,b,1,no\n');
  await button(page, 'Ingest').click();
  await page.getByText('1 row had the id of a row above').waitFor();
  await screenshots(page, 'reported-warning');
});

it('saves the pars of more levels than an ordinary request holds, and finds one among them', async () => {
  const levels = Array.from({ length: 700 }, (_, index) => `${'Long '.repeat(20)}way ${index + 1}`);
  const file = `player,level,won,moves\n${levels.map((level) => `u9,${level},1,9\n`).join('')}`;
  await reportedApi(server, 'many').upload(file);
  const page = await asDesigner('/tuning/many/pars/');
  await page.getByLabel('Find a level').fill('way 678');
  await upload(page, 'pars.csv', `level,par\n${levels.map((level, index) => `${level},${index + 1}\n`).join('')}`);
  await eventually(async () => expect(await page.getByLabel(/^Par of/).inputValue()).toBe('678'));
  await rowOf(page, 'Before and after');
  await button(page, 'Save').click();
  await page.getByText('Pars saved').waitFor();
  expect(Object.keys(await parsOf('many'))).toHaveLength(700);
});

it('uploads pars for a game that is played here, less the names that match no level', async () => {
  const params = { game: 'lights' };
  const [{ level, currentPar }] = (await server.designer.call(listParAdvice, { params })).items;
  const page = await asDesigner('/tuning/lights/pars/');
  await page.getByText('No play by people to show').waitFor();
  await upload(page, 'pars.csv', `level,par\n${level},${currentPar + 2}\nnowhere,5\n`);
  await page.getByText('“nowhere”. They are left out.').waitFor();
  await button(page, 'Publish').click();
  await page.getByText('Version 2 is live').waitFor();
  expect(await server.designer.call(getParAdvice, { params, query: { level } })).toMatchObject({
    currentPar: currentPar + 2,
  });
});

it('offers a player no reported game', async () => {
  const page = await open(server.url, { token: (await server.player()).token });
  const games = page.getByRole('region', { name: 'Games' }).getByRole('heading');
  await games.first().waitFor();
  expect(await games.allTextContents()).toEqual(['Lights']);
  await page.goto('/play/crates/');
  await page.getByRole('heading', { name: 'Game of crates is not played here' }).waitFor();
});

it('leads from the attention list to where players leave, shows who comes back, and marks changes', async () => {
  // Everyone plays levels 1 to 3 on their first day. Every tenth comes back the next day, and plays the rest.
  const rows = Array.from({ length: 200 }, (_, n) =>
    [1, 2, 3, 4, 5]
      .slice(0, n % 10 === 0 ? 5 : 3)
      .map((level) => [`s${n}`, level, n % 10 < 4 || level < 3, `2026-03-0${(n < 100 ? 2 : 3) + Number(level > 3)}`]),
  ).flat();
  await reportedApi(server, 'stay').upload(csvOf([...rows, ['late', 1, true, '2026-03-12']]));
  const page = await asDesigner('/analytics/');
  await link(page, /Players leave: Level 3.*90%/).click();
  expect((await rowOf(page, 'Leavers by level', 'Level 3')).join()).toMatch(/Many leave,200,90%.*,120,60$/s);
  await button(page, '120').click();
  await page.getByRole('list', { name: 'Attempts' }).getByRole('link').nth(5).waitFor();
  await page.keyboard.press('Escape');
  await page.getByRole('radio', { name: 'By day' }).click();
  expect((await rowOf(page, 'Retention by cohort', 'Mar 3, 2026')).join()).toMatch(/100 players,10%\s+5.5%–17%,0%/);
  const cohorts = page.locator('section', { hasText: 'Cohorts' }).getByRole('button', { name: 'Export CSV' });
  expect(await saved(page, cohorts)).toContain('2026-03-03,100,1,100,10,0.1,');
  await expectGood(page, 'retention');

  const params = { game: 'lights' };
  const { version } = await server.designer.call(getRules, { params });
  for (let n = 1; n <= 5; n++) {
    const body = { baseVersion: version + n - 1, changes: { par: { 4: 20 + n } }, note: `<b>Try ${n}</b>` };
    await server.designer.call(publishRules, { params, body });
  }
  await server.designer.start('lights', { level: '1' });
  await page.goto('/analytics/lights/retention/?population=playtest');
  const changes = page.getByRole('list', { name: 'Changes' });
  await changes.getByText(/^\d+ more$/).press('Enter');
  await changes.getByText('<b>Try 5</b>').waitFor();
  await expectUsable(page);
  await expectFitsNarrow(page);
});
