import { execFile } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import * as routes from '#protocol/routes';
import { configOf, project, testGame } from '../support/config';
import { spawnServer, type SpawnedServer } from '../support/process';

const ROOT = join(__dirname, '../..');
const MODULES = join(ROOT, 'node_modules');

/** A move whose input refers to itself, and to a named schema. */
const TREES = `
  import { turnBased, z } from 'kibitz/game';
  const tree = z.object({ leaf: z.int().nullable().meta({ id: 'a leaf' }), get branches() { return z.array(tree); } });
  export default turnBased({
    id: 'trees', title: 'Trees', seats: 2, setup: () => ({}), turn: () => 0, result: () => null,
    moves: { plant: { input: z.object({ tree, at: z.tuple([z.int(), z.int()]) }), play: (state) => state } },
  });`;

/** Both validators are ES modules with many more below them, which Jest would have to compile. */
const VALIDATE = `
  import { createConfig, lintFromString } from '@redocly/openapi-core';
  import { Validator } from '@seriousme/openapi-schema-validator';
  const config = await createConfig({ extends: ['recommended'], rules: { 'operation-4xx-response': 'off' } });
  const faults = [];
  for (const url of process.argv.slice(2)) {
    const source = await (await fetch(url)).text();
    faults.push(...[(await new Validator().validate(JSON.parse(source))).errors ?? []].flat());
    const linted = await lintFromString({ source, absoluteRef: '/openapi.json', config });
    faults.push(...linted.filter(({ severity }) => severity === 'error').map((fault) => fault.message + fault.location[0].pointer));
  }
  console.log(JSON.stringify(faults));`;

const studio = project([], {
  'package.json': '{"type":"module"}',
  'validate.js': VALIDATE,
  'play.ts': readFileSync(join(__dirname, 'generated/play.ts'), 'utf8'),
});
symlinkSync(MODULES, join(studio.folder, 'node_modules'), 'junction');

async function node(...args: string[]) {
  const running = promisify(execFile)(process.execPath, args, { cwd: studio.folder });
  return (await running.catch(({ stdout, stderr }) => Promise.reject(new Error(stdout + stderr)))).stdout;
}

let bundled: SpawnedServer;
let kits: SpawnedServer;
const addressOf = ({ url }: SpawnedServer) => `${url}/api/v1/openapi.json`;
const documentOf = async (server: SpawnedServer) => (await server.http('GET', '/openapi.json')).body;

beforeAll(async () => {
  const trees = join(project([], { 'trees.ts': TREES }).folder, 'trees.ts');
  const config = configOf(join(ROOT, 'examples/duel/game.ts'), testGame('lights.ts'), trees);
  [bundled, kits] = await Promise.all([spawnServer(), spawnServer({ config })]);
});
afterAll(() => Promise.all([bundled?.stop(), kits?.stop()]));

it("is valid, with the bundled games and with a studio's", async () => {
  expect(JSON.parse(await node('validate.js', addressOf(bundled), addressOf(kits)))).toEqual([]);
});

it('gives each route under its name, with every parameter and its body', async () => {
  const { paths } = await documentOf(bundled);
  // Two older names are for one game's case of a route that serves every game.
  const declared = Object.entries<any>(routes).filter(
    ([name, { method }]) => method && !/^(getPar|listPars)$/.test(name),
  );
  for (const [name, route] of declared) {
    const operation = paths[`/api/v1${route.path.replace(/:(\w+)/g, '{$1}')}`][route.method.toLowerCase()];
    const parameters = [...(route.path.match(/(?<=:)\w+/g) ?? []), ...Object.keys(route.query?.shape ?? {})];
    expect([operation.operationId, operation.parameters.map(({ name }) => name)]).toEqual([name, parameters]);
    expect([name, 'requestBody' in operation]).toEqual([name, 'body' in route]);
  }
  const { get: list } = paths['/api/v1/players'];
  expect([list.security, Object.keys(list.responses)]).toEqual([
    [{ bearer: [] }],
    ['200', '401', '403', '429', 'default'],
  ]);
  expect(list.parameters).toContainEqual({
    name: 'limit',
    in: 'query',
    required: false,
    schema: { type: 'integer', minimum: 1, maximum: 200, default: 50 },
  });
  expect(paths['/api/v1/analytics/{game}/difficulty'].get.responses[200].content).toHaveProperty(['text/csv']);
  expect(paths['/api/v1/players'].post.requestBody.required).toBe(false);
});

it("leaves out the bundled games' fields where they are not hosted", async () => {
  const fields = async (server: SpawnedServer) =>
    new Set(JSON.stringify(await documentOf(server)).match(/missesPerWord|blindHits/g));
  expect([await fields(bundled), await fields(kits)]).toEqual([new Set(['missesPerWord', 'blindHits']), new Set()]);
});

it('gives a generated client that type-checks, and plays a match', async () => {
  const generate = (server: SpawnedServer, file: string) =>
    node(join(MODULES, 'openapi-typescript/bin/cli.js'), addressOf(server), '-o', file);
  await Promise.all([generate(kits, 'kibitz-api.d.ts'), generate(bundled, 'bundled.ts')]);
  const options = '--noEmit --strict --module preserve --target es2023 --types node'.split(' ');
  await node(join(MODULES, 'typescript/bin/tsc'), ...options, 'play.ts', 'bundled.ts');

  const played = JSON.parse(await node('--import', 'tsx', 'play.ts', kits.url));
  // Both fill the columns from the left, so whoever began has the bottom row after three columns and one disc.
  expect(played).toMatchObject({ steps: 2 + 3 * 6 + 1, late: 'match-finished' });
  expect(played.players.map(({ placing }) => placing).sort()).toEqual([1, 2]);
});
