import { isRecord } from '../file-fields';
import type { Game, GameTypes, Published } from '../game';
import { InMemoryGame, playerAt } from '../in-memory';
import { withSetup } from '../kit/definitions';
import type { LevelHeading } from '../kit/puzzle/definition';
import type { TextFile } from '../levels';
import { seededRandom } from '../random';
import { check, unwrap } from '../refusal';
import { Scenario, type KitTypes } from './scenario';

interface Start<T extends KitTypes> {
  /** A puzzle's level: the fields of a level file, or the id of a level that the game lists inline. */
  readonly level?: T extends { levelFields: infer Fields } ? string | (LevelHeading & Fields) : never;
  /** A table's size. The game's fewest unless given. */
  readonly seats?: T extends { levelFields: unknown } ? never : number;
  /** For the game's `random`. 1 unless given. */
  readonly seed?: number;
  /** The rules and scoring rules that differ from their defaults. */
  readonly rules?: Partial<T['rules']>;
  /** Fields that replace those that `setup` gave. */
  readonly state?: Partial<T['state']>;
  /** Earlier moves, each by the first seat whose turn it is. */
  readonly moves?: readonly T['command'][];
}

/**
 * Begins a test of a game made with `puzzle` or `turnBased`, played in memory as the server would play it.
 *
 * @example
 * given(lights, { level: { size: 2, lit: [0, 1, 2] } })
 *   .when({ type: 'press', cell: 0 })
 *   .thenState({ lit: [] })
 *   .thenSolved({ stars: 3 });
 *
 * given(nim, { seats: 2, state: { left: 3 } })
 *   .when({ type: 'take', count: 3 })
 *   .thenPlacings(1, 2);
 */
export function given<T extends KitTypes>(game: Game<T>, start: NoInfer<Start<T>> = {}): Scenario<T> {
  const { level, seats = game.seats.min, seed = 1, state, moves = [] } = start;
  const rules = unwrap(check(game.schemas.rules, { ...game.defaultRules, ...start.rules }, 'invalid-rules'));
  const chosen = game.levels && levelOf(game, level);
  const published: Published<T> = { rules, rulesVersion: 1, library: chosen ? game.levels?.index([chosen]) : null };
  const options = unwrap(check(game.schemas.start, chosen ? { level: chosen.id } : { seats }, 'invalid-start'));

  const begin = (played: Game<T>): Scenario<T> => {
    const server = new InMemoryGame(played, published, seededRandom(seed));
    const { id } = unwrap(server.start(playerAt(0), options));
    for (let seat = 1; seat < seats; seat++) unwrap(server.send(playerAt(seat), id, { type: 'join' }));
    return new Scenario(played, server, id);
  };
  let scenario = begin(game);
  if (state !== undefined) {
    const first = isRecord(scenario.state) ? { ...scenario.state, ...state } : state;
    const remade = withSetup(game, () => first);
    if (!remade) throw new TypeError('given() takes a game that puzzle() or turnBased() made.');
    scenario = begin(remade);
  }
  for (const move of moves) scenario.when(move).thenAccepted();
  return scenario;
}

function levelOf<T extends GameTypes>(game: Game<T>, given: unknown): T['level'] {
  if (given === undefined) throw new TypeError('A puzzle needs a level: given(game, { level: { … } }).');
  const file: TextFile = {
    name: 'level',
    text: JSON.stringify(typeof given === 'string' ? listed(game, given) : given),
  };
  let read = game.levels?.read([file], []);
  // A test may well want a level with no way out.
  if (read?.ok === false && read.code === 'level-unsolvable')
    read = game.levels?.read([file], [], { solves: () => false });
  const [level] = read ? unwrap(read).levels : [];
  if (!level) throw new TypeError('level must be the fields of one level.');
  return level;
}

/** The fields of a level in the game's own list, where an id is by default the level's place. */
function listed({ files, levels }: Pick<Game, 'files' | 'levels'>, id: string): LevelHeading {
  const inline = typeof files?.levels === 'object' ? files.levels : [];
  const all = inline.flatMap(({ text }) => JSON.parse(text) as LevelHeading[]);
  const found = all.find((level, index) => levels?.idOf(String(level.id ?? index + 1)) === levels?.idOf(id));
  if (!found) throw new TypeError(`The game lists no level "${id}". For a level in a file, give the file's fields.`);
  return { ...found, id };
}
