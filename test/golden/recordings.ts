import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import {
  getMe,
  getPredictions,
  getSupportFile,
  ingestFile,
  listMatches,
  signIn,
  signInExternally,
} from '#protocol/routes';
import { DESIGNER_TOKEN, removeFolder, tempFolder } from '../support/api';
import { ManualClock } from '../support/clock';
import { firstCovered } from '../support/duel';
import { eventually } from '../support/eventually';
import { startKeyServer } from '../support/key-server';
import { kibitz } from '../support/process';
import { startTestServer } from '../support/server';

export const RECORDINGS = readdirSync(__dirname).filter((name) => /^v\d+$/.test(name));

const KIT_GAMES = ['crates', 'auction'];

const SOURCES = {
  'data folder': async (recording: string, data: string) => cpSync(join(recording, 'data'), data, { recursive: true }),
  async export(recording: string, data: string) {
    expect(await kibitz(['import', join(recording, 'export.jsonl.gz'), '--data', data])).toMatchObject({ code: 0 });
  },
};

async function playKitsOn(person: any, { replays, ownReplays }: any) {
  expect(ownReplays).not.toHaveLength(0);
  for (const replay of ownReplays) expect(await person.replay(replay.id)).toMatchObject(replay);
  const [attempt, table] = KIT_GAMES.map((id) =>
    replays.find(({ game, status, population }) => game === id && status === 'playing' && population === 'human'),
  );
  expect((await person.send(attempt, { type: 'undo' })).view.state).toEqual(attempt.steps.at(-2).view.state);
  expect((await person.send(table, { type: 'bid', coins: 3 })).events).toContainEqual(
    expect.objectContaining({ type: 'LotSold', price: 3 }),
  );
}

async function expectTeam(server: any, sign: (subject: string) => Promise<string>, team: any) {
  const params = { id: team.file.player.id };
  expect(await server.client(team.supportToken).call(getSupportFile, { params })).toMatchObject(team.file);
  await expect(server.client(team.revokedToken).call(getMe)).rejects.toMatchObject({ status: 401 });
  for (const [subject, reason] of Object.entries({ '007': 'Spam', evader: null })) {
    const body = { token: await sign(subject) };
    await expect(server.visitor.call(signInExternally, { body })).rejects.toMatchObject({ ban: { reason } });
  }
}

export function testRecording(name: string) {
  const recording = join(__dirname, name);
  const expected = JSON.parse(gunzipSync(readFileSync(join(recording, 'expected.json.gz'))).toString());
  const config = [join(recording, 'kibitz.config.json')].find(existsSync);
  const games = ['mineseeker', 'collapse', 'wordplay', ...(config ? KIT_GAMES : [])];

  it.each(Object.entries(SOURCES))(
    'opens whole from its %s, replays to the same views, and plays on',
    async (_, restore) => {
      const data = tempFolder();
      await restore(recording, data);
      const clock = new ManualClock(expected.recordedAt);
      const keys = await startKeyServer(() => clock.now());
      const server = await startTestServer({ data, config, clock, ...keys.flags });
      try {
        // Later versions may add fields, and may not change or drop one.
        for (const replay of expected.replays) expect(await server.designer.replay(replay.id)).toMatchObject(replay);
        expect(new Set(expected.replays.map(({ game }) => game))).toEqual(new Set(games));
        await eventually(async () => {
          const { items } = await server.designer.call(listMatches, { query: { limit: 200 } });
          expect(items.map(({ id }) => id)).toEqual(expected.replays.map(({ id }) => id));
        });
        for (const [path, answer] of expected.reads ?? []) {
          const { body } = await server.http('GET', path, { token: DESIGNER_TOKEN });
          expect({ ...body, asOf: answer.asOf }).toMatchObject(answer);
        }

        const person = server.client(expected.token);
        const { player } = await server.visitor.call(signIn, { body: expected.account });
        expect((await person.call(getMe)).player).toEqual(player);
        expect(await person.career('wordplay')).toMatchObject(expected.wallet);
        const running = expected.replays.find(({ game, status }) => game === 'mineseeker' && status === 'playing');
        const { turn, board } = running.steps.at(-1).view;
        const command =
          turn === 'red' ? { type: 'reveal' as const, ...firstCovered(board) } : { type: 'resign' as const };
        expect((await person.send(running, command)).seq).toBe(running.seq + 1);
        if (config) await playKitsOn(person, expected);
        if (expected.team) await expectTeam(server, keys.sign, expected.team);
        if (expected.predicted) {
          const { items } = await server.designer.call(getPredictions, { params: { game: 'collapse' } });
          expect(items).toContainEqual(expect.objectContaining(expected.predicted));
        }
        if (expected.armVersion) {
          expect((await person.start('collapse', { level: 'w1_01' })).rulesVersion).toBe(expected.armVersion);
        }
        if (expected.ingested) {
          const again = { params: { game: 'tiles' }, body: Buffer.from(expected.ingested) };
          expect(await server.designer.call(ingestFile, again)).toMatchObject({ added: 0, duplicates: 4, erased: 1 });
        }
      } finally {
        await server.stop();
        keys.stop();
        removeFolder(data);
      }
    },
  );

  if (!config) return;
  it.each(KIT_GAMES)('has the fingerprints that %s still gives', async (game) => {
    const data = tempFolder();
    await SOURCES.export(recording, data);
    const checked = await kibitz(['check', '--config', config, '--game', game, '--games', '1', '--data', data]);
    removeFolder(data);
    expect(checked).toMatchObject({ code: 0, stdout: expect.stringMatching(/compared ([1-9][\d,]+) of \1 steps/) });
  });
}
