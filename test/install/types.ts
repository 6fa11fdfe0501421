// Compiled against the installed package. Each expected error proves that its types are not `any`.
import { wilson } from 'kibitz/analytics';
import {
  getRules,
  KibitzClient,
  type ErrorCode,
  type GameId,
  type KibitzError,
  type Match,
  type MatchRef,
  type TypesByGame,
} from 'kibitz/client';
import { puzzle, turnBased, z } from 'kibitz/game';

export async function neverCalled(client: KibitzClient): Promise<number> {
  const match = await client.start('collapse', { level: 'w1_01' });
  // @ts-expect-error A Mine-Seeker command does not fit a Collapse Logic match.
  await client.send(match, { type: 'reveal', row: 0, col: 0 });
  // @ts-expect-error The route needs its parameter.
  await client.call(getRules, {});
  // @ts-expect-error This view has no such field.
  return match.view.par + match.view.mines;
}

export async function bundledGames(client: KibitzClient): Promise<void> {
  // @ts-expect-error A Collapse Logic attempt needs its level.
  await client.start('collapse');
  // @ts-expect-error And these options lack it.
  await client.start('collapse', { commandId: 'first' });
  await client.start('wordplay');
  await client.sendToCareer('wordplay', { type: 'spin', commandId: 'spin-1' });
  const duel = await client.start('mineseeker', { commandId: 'first' });
  client.watch(duel, {
    onView: ({ view, moves }) => moves[0] && view.turn === 'red' && client.send(duel, moves[0]),
    // @ts-expect-error That is an event of Collapse Logic.
    onStep: ({ events }) => events.some(({ type }) => type === 'BlockSlid'),
  });
  // @ts-expect-error This client was given no game of a studio's.
  await client.start('race');
}

/** Programs that were written before the client knew of other games. */
export async function generic<G extends GameId>(
  client: KibitzClient,
  game: G,
  options: TypesByGame[G]['start'],
  command: TypesByGame[G]['command'],
): Promise<TypesByGame[G]['view']> {
  const match: Match<G> = await client.start(game, options);
  const maybe = Math.random() < 0.5 ? { turnSeconds: 30 } : undefined;
  await client.start('mineseeker', maybe);
  const named: MatchRef<G> = match;
  client.watch<G>(match.id, { onStep: ({ seq }) => seq });
  const byId = await client.match<'collapse'>(match.id);
  return byId.view.par > 0 ? (await client.send(named, command)).view : match.view;
}

export const race = turnBased({
  id: 'race',
  title: 'Race',
  seats: 2,
  setup: () => ({ at: [0, 0], next: 0, secret: 7 }),
  moves: { run: { input: z.object({ steps: z.int() }), play: (state) => state } },
  turn: ({ next }) => next,
  result: () => null,
  view: ({ at }) => ({ at }),
});

export const climb = puzzle({
  id: 'climb',
  title: 'Climb',
  level: z.object({ top: z.int() }),
  levels: [{ top: 1 }],
  setup: ({ top }) => ({ left: top }),
  moves: { up: { play: ({ left }) => ({ left: left - 1 }) } },
  solved: ({ left }) => left === 0,
});

export async function ownGames(url: string): Promise<number> {
  const client = new KibitzClient<typeof race | typeof climb>({ url });
  const table: Match<'race', typeof race> = await client.start('race');
  await client.send(table, { type: 'run', steps: 2 });
  await client.send(table, { type: 'resign' });
  // @ts-expect-error The move needs its input.
  await client.send(table, { type: 'run' });
  // @ts-expect-error That is a move of the other game.
  await client.send(table, { type: 'up' });
  // @ts-expect-error The view leaves this out of the state.
  client.watch(table, { onView: ({ view }) => view.state?.secret });
  client.watch(table, { onView: ({ view }) => view.state?.at[0]?.toFixed() });
  for (const move of await client.moves(table)) await client.send(table, move);
  // @ts-expect-error No move of this game has the name.
  (await client.moves(table)).some(({ type }) => type === 'fly');

  // @ts-expect-error A puzzle needs its level.
  await client.start('climb');
  // @ts-expect-error There is no such game.
  await client.start('chess', {});
  const attempt = await client.start('climb', { level: '1' });
  const { steps } = await client.replay(attempt, { as: 'spectator' });
  const bundled = await client.start('collapse', { level: 'w1_01' });
  return (steps[0]?.view.state.left ?? 0) + (await client.career('climb')).stars + bundled.view.par;
}

export function errorCodes({ code }: KibitzError): boolean {
  const worthAnotherLook: ErrorCode[] = ['not-your-turn', 'stale-seq', 'illegal-move'];
  // @ts-expect-error A misspelt code would never match.
  if (code === 'not-you-turn') return false;
  return worthAnotherLook.includes(code) || (code as string) === 'out-of-fuel';
}

console.log(wilson(81, 263).low.toFixed(4));
