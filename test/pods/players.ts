// Runs in the players' pod. It takes one order a line on standard input, and answers each with a line of JSON.
import assert from 'node:assert/strict';
import { createInterface } from 'node:readline';
import { getAudience, KibitzClient, listMatches } from '#protocol/index';
import { startLoad } from '../cluster/support/load';
import { eventually } from '../support/eventually';

const SERVICE = 'http://kibitz';
const TABLES = 4;

const designer = new KibitzClient({ url: SERVICE, token: process.env.KIBITZ_DESIGNER_TOKEN });
let load: Awaited<ReturnType<typeof startLoad>>;
let played: string[];

async function listedAsFinished() {
  const ids: string[] = [];
  let cursor: string | undefined;
  do {
    const page = await designer.call(listMatches, { query: { status: 'finished', cursor } });
    ids.push(...page.items.map(({ id }) => id));
    cursor = page.next ?? undefined;
  } while (cursor);
  return ids.sort();
}

const orders = {
  async start() {
    // A ready pod takes a moment to join its Service, and creating a player is not retried.
    await designer.call(listMatches);
    load = await startLoad(SERVICE, TABLES, Number(process.env.THINK_MS));
  },
  goOn: () => load.goesOn(),
  async finish() {
    const matches = await load.finish();
    played = matches.map(({ id }) => id).sort();
    return matches.map((match) => ({ ...match, acknowledged: [...match.acknowledged] }));
  },
  readCharts: () =>
    eventually(async () => {
      assert.deepEqual(await listedAsFinished(), played);
      assert.equal((await designer.call(getAudience, { params: { game: 'mineseeker' } })).human, 2 * TABLES);
    }),
};

export type Order = keyof typeof orders;

async function obey() {
  for await (const order of createInterface(process.stdin))
    console.log(JSON.stringify((await orders[order]()) ?? null));
  process.exit();
}

void obey();
