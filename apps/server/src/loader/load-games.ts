import { z } from 'zod';
import { GAMES as BUNDLED } from '#engines/registry';
import { isRecord } from '#game/file-fields';
import type { Game } from '#game/game';
import { quote } from '#game/issue-words';
import { reported } from '#game/reported';
import { evaluate, type GameSource } from '../runtime/game-source';
import type { LoadedGame } from '../runtime/games';
import type { Config, Entry } from './config';
import { LoadError, thrownBy } from './load-error';

/** A career's match id holds the game's, and must fit a route's parameter. */
const GAME_ID = /^[a-z][a-z0-9]{0,39}$/;
/** The log's own streams, `/analytics/achievements`, and what every object has, since ids are used as keys. */
const RESERVED_IDS = ['catalog', 'reported', 'achievements', 'constructor'];

const code = z.custom((value) => typeof value === 'function');
const schema = z.object({ safeParse: code });

/** What the server relies on in every game. The compiler checks the rest, for those who run it. */
const contract = z.object({
  id: z.string(),
  title: z.string().min(1),
  version: z.int(),
  seats: z.object({ min: z.int().min(1), max: z.int().min(1) }),
  schemas: z.object({ rules: schema, start: schema, command: schema, view: schema }),
  ...Object.fromEntries(['defaultRules', 'affects', 'eventVersions'].map((name) => [name, z.object({})])),
  ...Object.fromEntries(
    ['start', 'decide', 'begin', 'evolve', 'status', 'summary', 'view', 'show'].map((name) => [name, code]),
  ),
});

/** Compiles and checks the games as their files are now, and changes nothing: `hostGames` puts them to use. */
export async function loadGames(config: Config | null, { readableBoards = false } = {}): Promise<LoadedGame[]> {
  if (!config) return BUNDLED.map((game) => ({ game, source: null }));
  const loaded: LoadedGame[] = [];
  for (const entry of config.entries) {
    const { game, source } = await loadGame(entry, readableBoards);
    const earlier = config.entries[loaded.findIndex((other) => other.game.id === game.id)];
    if (earlier?.name === entry.name) throw new LoadError(entry, `${quote(entry.name)} is listed twice.`);
    if (earlier) {
      const both = `${quote(earlier.name)} and ${quote(entry.name)}`;
      throw new LoadError(entry, `${both} both have the id ${quote(game.id)}. Give one of them another.`);
    }
    loaded.push({ game, source });
  }
  return loaded;
}

async function loadGame(entry: Entry, readable: boolean): Promise<LoadedGame> {
  if (entry.reported) {
    const fault = idFault(entry.name);
    if (fault) throw new LoadError(entry, `This game has the id ${quote(entry.name)}, ${fault}.`);
    return { game: reported(entry.reported), source: null };
  }
  const bundled = BUNDLED.find(({ id }) => id === entry.name);
  return bundled ? { game: bundled, source: null } : loadStudioGame(entry, readable);
}

async function loadStudioGame(entry: Entry, readable: boolean): Promise<LoadedGame> {
  const { bundleBoard, bundleGame } = await import('./bundle');
  const compiled = await bundleGame(entry);
  const game = gameIn(compiled);
  const fault = idFault(game.id);
  if (fault) throw new LoadError(entry, `${quote(entry.name)} has the id ${quote(game.id)}, ${fault}.`);
  const board = game.files?.board === undefined ? null : await bundleBoard(compiled.file, game.files.board, readable);
  return { game, source: { ...compiled, board } };
}

function gameIn({ file, code, inputs }: Omit<GameSource, 'board'>): Game {
  let exported: unknown;
  try {
    exported = evaluate(code);
  } catch (error) {
    throw thrownBy({ file, inputs }, error);
  }
  // Only its own fields count: the methods of a class would not be guarded.
  const wrong = contract.safeParse({ ...(exported as object) }).error?.issues.map(({ path }) => path.join('.'));
  if (!wrong) return exported as Game;
  const advice = 'Write `export default puzzle({ … })` or `export default turnBased({ … })`';
  if (!isRecord(exported) || !('id' in exported)) throw new LoadError({ file }, `It exports no game. ${advice}.`);
  throw new LoadError({ file }, `Its game lacks a valid ${wrong.join(', ')}. ${advice}, or complete the \`Game\`.`);
}

function idFault(id: string): string | null {
  if (!GAME_ID.test(id)) return 'but an id is 1 to 40 lower-case letters and digits, starting with a letter';
  if (RESERVED_IDS.includes(id)) return 'which Kibitz uses for itself. Choose another';
  return BUNDLED.some((game) => game.id === id) ? "which is a bundled game's. Choose another" : null;
}
