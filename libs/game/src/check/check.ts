import { isSolo, type Game, type GameTypes, type Published } from '../game';
import { deepFreeze } from '../kit/change';
import type { TextFile } from '../levels';
import { seededRandom } from '../random';
import { drawsFrom } from './draw';
import { type Findings } from './faults';
import { counted } from '../issue-words';
import type { Setting } from './playout';
import { playAtRandom, type Effort } from './random-play';
import { playSimulated } from './simulated-play';

type Levels = readonly GameTypes['level'][];

/** A game's own levels: ready made, or as files to be read. */
export type Content = { readonly shipped: Levels } | { readonly files: readonly TextFile[] };

const START_DRAWS = 100;

/** Tries a game through the `Game` contract alone, under its default rules, and tells `findings` of every fault. */
export async function checkGame(game: Game, content: Content, effort: Effort, findings: Findings): Promise<void> {
  const publish = (levels: Levels): Published<GameTypes> => {
    return { rules: deepFreeze(game.defaultRules), rulesVersion: 1, library: game.levels?.index(levels) ?? null };
  };
  const read = (solve: boolean): Levels | null =>
    'shipped' in content ? content.shipped : readFiles(game, content.files, solve, findings);

  // Play comes before solving, since it finds most faults sooner and by fewer moves.
  const unsolved = read(false);
  if (!unsolved) return;
  if (game.levels && unsolved.length === 0) {
    return findings.say('The game has no levels. List them in `levels`, or put JSON files in its levels folder.');
  }
  const draft = publish(unsolved);
  const settings = settingsOf(game, draft);
  if (settings.length === 0) return findings.say("No match can begin: nothing that was tried fits the start's schema.");
  playAtRandom(game, draft, settings, effort, findings);

  const levels = read(true);
  if (!levels) return;
  const published = publish(levels);
  if (game.levels) {
    const proven = game.attempts?.levels(published.library).filter(({ optimum }) => optimum !== undefined) ?? [];
    findings.listener.tried(
      `Read ${counted(levels.length, 'level')}, ${counted(proven.length)} with a proven optimum.`,
    );
  }
  // They would meet a known fault again, in other words.
  if (game.simulation && !findings.any) await playSimulated(game, published, effort, findings);
}

/** As a new store would read them. Null when they are at fault. */
function readFiles({ levels }: Game, files: readonly TextFile[], solve: boolean, findings: Findings): Levels | null {
  if (!levels || files.length === 0) return [];
  let setting = 'reading the levels';
  findings.listener.begins(setting, true);
  try {
    const solves = (id: string): boolean => {
      if (solve) findings.listener.begins((setting = `solving level ${id}`), true);
      return solve;
    };
    const read = levels.read(files, [], { solves });
    if (read.ok && solve) for (const line of read.value.warnings ?? []) findings.listener.tried(`Warning: ${line}`);
    if (read.ok) return read.value.levels;
    for (const line of read.detail.split('\n')) findings.say(line);
  } catch (error) {
    const { moves } = Object(error) as { moves?: object[] };
    findings.addUnlessKnown({
      ...findings.describe(error),
      setting,
      moves: moves?.map((move) => JSON.stringify(move)),
    });
  }
  return null;
}

/** Every level, and every size of table, that the start's schema has a way to ask for. */
function settingsOf(game: Game, { library }: Published<GameTypes>): Setting[] {
  const { min, max } = game.seats;
  const sizes = isSolo(game) ? [] : Array.from({ length: max - min + 1 }, (_, more) => min + more);
  const [draw, random] = [drawsFrom(game.schemas.start), seededRandom(0)];
  const drawn = Array.from({ length: START_DRAWS }, () => draw(random) as object);

  const settingFor = (name: string, fields: object): Setting[] => {
    for (const others of [{}, ...drawn]) {
      const { data } = game.schemas.start.safeParse({ ...others, ...fields });
      if (data) return [{ name, options: data }];
    }
    return [];
  };
  const settings = [
    ...(game.levels?.order(library) ?? []).flatMap((level) => settingFor(`level ${level}`, { level })),
    ...sizes.flatMap((seats) => settingFor(`${seats} seats`, { seats })),
  ];
  return settings.length > 0 ? settings : settingFor('a new match', {});
}
