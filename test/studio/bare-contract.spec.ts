import { InMemoryGame } from '#game/in-memory';
import { seededRandom } from '#game/random';
import { unwrap } from '#game/refusal';
import { publishRules } from '#protocol/routes';
import { configOf, testGame } from '../support/config';
import { eventually } from '../support/eventually';
import guess from '../support/games/guess';
import { startTestServer } from '../support/server';
import { openSocket } from '../support/socket';

it('is lost when the tries run out, on a table in memory', () => {
  const table = new InMemoryGame(
    guess,
    { rules: { highest: 9, tries: 1 }, rulesVersion: 1, library: null },
    seededRandom(1),
  );
  const actor = { id: 'p', kind: 'human', timeZone: 'UTC', skipsLocks: false } as const;
  const { id } = unwrap(table.start(actor, {}));
  expect(unwrap(table.send(actor, id, { type: 'guess', number: 0 }))).toMatchObject({
    status: 'finished',
    view: { hints: ['higher'] },
  });
  expect(table.send(actor, id, { type: 'guess', number: 1 })).toMatchObject({ code: 'match-finished' });
});

it('gets play, spectating, replay, rules and OpenAPI from one line in the configuration', async () => {
  const server = await startTestServer({ config: configOf(testGame('guess.ts')) });
  try {
    await server.designer.call(publishRules, {
      params: { game: 'guess' },
      body: { baseVersion: 1, changes: { highest: 120 } },
    });
    const player: any = await server.player();
    const match = await player.start('guess');
    const spectator = await openSocket(server.url);
    await spectator.ask('watch', { matchId: match.id });

    let answer = match;
    for (let low = 1, high = 120; answer.status === 'playing';) {
      const number = Math.floor((low + high) / 2);
      answer = await player.send(match, { type: 'guess', number });
      if (answer.view.hints.at(-1) === 'higher') low = number + 1;
      else high = number - 1;
    }

    const replay = await server.visitor.replay(match.id);
    expect(replay).toMatchObject({ outcome: 'won', rulesVersion: 2, seq: answer.seq });
    expect(JSON.stringify([replay, await spectator.stepsUpTo(answer.seq)])).not.toContain('secret');
    expect((await server.http('GET', '/openapi.json')).body.components.schemas).toHaveProperty(['guess.command']);
    await eventually(async () =>
      expect((await server.http('GET', '/matches', { token: player.token })).body.items).toMatchObject([
        { id: match.id },
      ]),
    );
    spectator.close();
  } finally {
    await server.stop();
  }
});
