import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { readConfig } from '../../apps/server/src/loader/config';
import { loadGames } from '../../apps/server/src/loader/load-games';
import { project } from '../support/config';
import { kibitz } from '../support/process';
import { lineOfParts, race } from '../support/studio-games';

const load = async ({ config }: { config: string }) => loadGames(readConfig(config));
const ids = async (studio: { config: string }) => (await load(studio)).map(({ game }) => game.id);

describe('a configuration', () => {
  it('lists files, folders, packages and bundled games, in its own order', async () => {
    const studio = project(['./a.ts', 'wordplay', 'b.js', './games/c', '@studio/d'], {
      'a.ts': race('', 'a'),
      'b.js': race('', 'b2'),
      'games/c/index.ts': race('', 'c'),
      'node_modules/@studio/d/package.json': '{"exports": "./lib/game.js", "type": "module"}',
      'node_modules/@studio/d/lib/game.js': race('', 'd'),
    });
    expect(await ids(studio)).toEqual(['a', 'wordplay', 'b2', 'c', 'd']);
  });

  it('takes a game that requires the kit, or imports its types without saying so', async () => {
    const studio = project(['./a.cjs', './b.ts'], {
      'a.cjs': race('', 'a')
        .replace(/import (.*) from (.*);/, 'const $1 = require($2);')
        .replace('export default', 'module.exports ='),
      'b.ts': `import { Random } from 'kibitz/game';\nlet random: Random;\n${race('', 'b')}`,
    });
    expect(await ids(studio)).toEqual(['a', 'b']);
  });

  it('names the right file when it is reached through a link', async () => {
    const { folder } = project([], {
      'a/b/kibitz.config.json': '{"games": ["../game.ts"]}',
      'a/game.ts': '\nthrow Error("No.")',
    });
    symlinkSync(join(folder, 'a/b'), join(folder, 'link'));
    const { stderr } = await kibitz(['verify', '--config', 'link/kibitz.config.json'], { cwd: folder });
    expect(stderr).toBe('kibitz: a/game.ts:2: No.\n');
  });

  it('reads the same with a byte order mark and CRLF', async () => {
    const studio = project([], { 'kibitz.config.json': '\uFEFF{\r\n"games": [\r\n"collapse",\r\n7]}' });
    await expect(load(studio)).rejects.toThrow('kibitz.config.json:4: A game is listed as text');
    studio.write('kibitz.config.json', '\uFEFF{\r\n"games": [\r\n"collapse"]}');
    expect(await ids(studio)).toEqual(['collapse']);
  });

  it.each([
    ['{"games": ["collapse",\n]}', 'is not valid JSON: at line 2'],
    ['["collapse"]', 'json:1: The configuration must be an object'],
    ['{"games": ["collapse"],\n"port": 1}', 'json:2: "port" is no field'],
    ['{\n"games": []}', 'json:2: "games" must list at least one game'],
    ['{"games": [\n{"id": "a", "tilte": "A", "reported": true}]}', 'json:2: This reported game is at fault'],
    ['{"games": [\n{"id": "My-Game", "reported": true}]}', 'json:2: This game has the id "My-Game", but an id is'],
    ['{"games": [{"id": "collapse", "reported": true}]}', "which is a bundled game's"],
    ['{"games": [{"id": "reported", "reported": true}]}', 'which Kibitz uses for itself'],
    ['{"games": [{"id": "a", "title": "A"}]}', '"reported": true'],
    ['{"games": ["collapse",\n"collapse"]}', 'json:2: "collapse" is listed twice'],
    ['{"games": ["fs"]}', 'json:1: "fs" is no file'],
    ['{"games": [\n"minesweeper"]}', 'json:2: "minesweeper" is no file, no installed package, and none of the bundled'],
  ])('is refused when it is %j', async (text, words) => {
    await expect(load(project([], { 'kibitz.config.json': text }))).rejects.toThrow(words);
  });

  it('is found by the flag, then the variable, then in the working folder', async () => {
    const { folder: cwd } = project(['collapse'], { 'other.json': '{"games": ["wordplay"]}' });
    const offersSaves = async (args: string[], env = {}) =>
      (await kibitz([...args, '--help'], { cwd, env })).stdout.includes('saves');
    expect(await offersSaves([])).toBe(false);
    expect(await offersSaves([], { KIBITZ_CONFIG: 'other.json' })).toBe(true);
    expect(await offersSaves(['--config=kibitz.config.json'], { KIBITZ_CONFIG: 'other.json' })).toBe(false);
    expect(await kibitz(['token', '--config', 'none.json'], { cwd })).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('There is no configuration at'),
    });
  });
});

describe("a studio's game", () => {
  const withId = (id: string) => ({
    'race.ts': race(),
    'game.ts': `import race from './race';\nexport default { ...race, id: '${id}' };`,
  });

  it.each<[string, Record<string, string>, string]>([
    ['does not compile', { 'game.ts': "import './b';", 'b.ts': '\nconst = 1;' }, 'b.ts:2: Expected identifier'],
    ['imports what is not there', { 'game.ts': "\n\nimport 'absent';" }, 'game.ts:3: Could not resolve "absent"'],
    [
      'imports what the kit lacks',
      { 'game.ts': "\nimport { move } from 'kibitz/game';\nmove();" },
      'game.ts:2: No matching export',
    ],
    ["imports the package's root", { 'game.ts': "import 'kibitz';" }, 'game.ts:1: Import from "kibitz/game"'],
    ['reads files beside it', { 'game.ts': 'console.log(import.meta.url);' }, 'game.ts:1: "import.meta" is not'],
    ['has no default export', { 'game.ts': race().replace('default', 'const a =') }, 'game.ts: It exports no game'],
    ['exports null', { 'game.ts': 'export default null;' }, 'game.ts: It exports no game'],
    ['throws no Error', { 'game.ts': "throw 'Not today.';" }, 'game.ts: Not today.'],
    ['lacks a part', { ...withId('a'), 'game.ts': "export default { id: 'a', title: 'A' };" }, 'lacks a valid version'],
    ['is sloppy', { 'game.ts': 'Object.freeze({ a: 1 }).a = 2;' }, 'read only property'],
    ['has a dash in its id', withId('my-game'), 'json:3: "./game.ts" has the id "my-game", but an id is'],
    ["takes a stream's name", withId('catalog'), 'which Kibitz uses for itself'],
    ["takes a route's name", withId('achievements'), 'which Kibitz uses for itself'],
    ["takes an absent bundled game's id", withId('wordplay'), "which is a bundled game's"],
    ['names a board that is not there', { 'game.ts': race("board: './b.ts'") }, 'Its board, "./b.ts", is not there'],
  ])('is refused when it %s', async (_, files, words) => {
    await expect(load(project(['./game.ts'], files))).rejects.toThrow(words);
  });

  it('may not share its id with another', async () => {
    await expect(load(project(['./a.ts', './b.ts'], { 'a.ts': race(), 'b.ts': race() }))).rejects.toThrow(
      'json:4: "./a.ts" and "./b.ts" both have the id "race"',
    );
  });

  it('stops start-up in one line when its definition is wrong, and still lets a backup be made', async () => {
    const game = race('seats: 9');
    const { folder: cwd, data } = project(['./game.ts'], { 'game.ts': game });
    expect(await kibitz(['serve', '--port', '0'], { cwd })).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(new RegExp(`^kibitz: game\\.ts:${lineOfParts(game)}: .*seats.*\n$`)),
    });
    expect(existsSync(data)).toBe(false);
    expect((await kibitz(['export'], { cwd })).stderr).toContain('There is no log');
  });

  it('is loaded afresh each time, and says which files it was built from', async () => {
    const studio = project(['./game.ts'], {
      'game.ts': `import { title } from './shared';\n${race("title, board: './board.ts'")}`,
      'shared.ts': "export const title = 'First';",
      'board.ts': "import './board.css'; export default () => ({ update() {} });",
      'board.css': 'p { color: red }',
    });
    const [{ game, source }] = await load(studio);
    const inFolder = (...names: string[]) => names.map((name) => join(studio.folder, name));
    expect(source!.inputs.toSorted()).toEqual(inFolder('game.ts', 'shared.ts'));
    expect(source!.board!.inputs.toSorted()).toEqual(inFolder('board.css', 'board.ts'));
    studio.write('shared.ts', "export const title = 'Second';");
    expect([game.title, (await load(studio))[0].game.title]).toEqual(['First', 'Second']);
  });
});

describe('a board', () => {
  const withBoard = (board: string, more = {}) =>
    project(['./game.ts'], { 'game.ts': race("board: './board.tsx'"), 'board.tsx': board, ...more });

  it.each([
    ["import game from './game';\nexport default game;", 'board.tsx:1: A board may import only types from'],
    ["\nexport { z as default } from 'kibitz/game';", 'board.tsx:2: A board may import only types from kibitz/game'],
    ["export { default } from './helper';", 'helper.ts:1: A board may import only types from'],
    ["export default () => import('./game.js');", 'board.tsx:1: A board may import only types from'],
    ['\nexport default () => {', 'board.tsx:2: Unexpected end of file'],
  ])('is refused when it is %j', async (board, words) => {
    await expect(load(withBoard(board, { 'helper.ts': "export { default } from './game';" }))).rejects.toThrow(words);
  });

  it("holds the project's packages and images, and nothing of the rules", async () => {
    const board = `import type { Board } from 'kibitz/game';
      import game from './game';
      import piece from './piece.svg';
      export default (() => <img src={piece} />) as Board<typeof game>;`;
    const [{ source }] = await load(
      withBoard(board, {
        'piece.svg': '<svg xmlns="http://www.w3.org/2000/svg"/>',
        'node_modules/react/jsx-runtime.js': "exports.jsx = () => 'drawn in ' + process.env.NODE_ENV;",
      }),
    );
    expect(source!.board).toMatchObject({ script: expect.stringContaining('data:image/svg+xml'), style: null });
    expect(source!.board!.script).toContain('drawn in production');
    expect(source!.board!.script).not.toMatch(/legalMoves|winners|import[ {"]/);
  });
});
