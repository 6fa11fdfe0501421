import type { Checkpoint, LevelEditing } from './editing';
import type { GameTypes, Published, Viewer } from './game-types';
import type { Result } from './refusal';

/** A file as a designer saved it. `name` is relative to the folder that was given, with `/`. */
export interface TextFile {
  readonly name: string;
  readonly text: string;
}

export interface ReadLevels<T extends GameTypes> {
  readonly levels: readonly T['level'][];
  /** Lines for the designer: par against the optimum, words that could not be placed. */
  readonly report: readonly string[];
  /** Those of the lines that point to a slip, such as a field that is ignored. */
  readonly warnings?: readonly string[];
}

/** For a game that solves its levels as it reads them. */
export interface Solving {
  /** Asked before each level. On false, the level is taken unsolved. */
  readonly solves?: (id: string) => boolean;
  /** Also solves the levels that are as published, since the game's code may have changed. */
  readonly afresh?: boolean;
}

/** What a library is built from, besides the levels in play. */
export interface Publication<T extends GameTypes> {
  readonly previous: T['library'];
  /** Every level that is out of play. Players' progress may still refer to them. */
  readonly withdrawn: readonly T['level'][];
  /** Null where the log does not say. */
  readonly now: number | null;
}

/** Whose value applies where a level file and the tuned rules disagree. */
export const PREFERENCES = ['tuned', 'file'] as const;
export type Preference = (typeof PREFERENCES)[number];

export interface Conflict {
  /** Plain words, such as "Par of w1_03". */
  readonly name: string;
  readonly tuned: number;
  readonly file: number;
  readonly applies: Preference;
}

export interface Reconciled<T extends GameTypes> {
  /** The rules of a new version; null when none is needed. */
  readonly rules: T['rules'] | null;
  readonly conflicts: readonly Conflict[];
  readonly report: readonly string[];
}

/** How hard a level looks before anyone has played it. It is comparable only within one game. */
export interface Forecast {
  /** Higher is harder. */
  readonly score: number;
  /** The plain measure that the score has to beat, such as the optimum; null where it is unknown. */
  readonly baseline: number | null;
}

/** Takes a path within the game's `content` folder. */
type ReadContent = (path: string) => string;

export interface LevelSupport<T extends GameTypes> {
  /**
   * The levels that every new store gets. Quick: what is costly to prove is stored beside them. Without it, the
   * game's level files go through `read`.
   */
  shipped?(readContent: ReadContent): readonly T['level'][];
  /** The path of the shipped file whose edit turned `before` into `level`. */
  shippedFile?(readContent: ReadContent, level: T['level'], before: T['level'] | undefined): string;
  /** An id as it is stored, from any spelling that a level file may use. */
  idOf(given: string): string;
  /** Whether a file looks meant for this game, so that the command line need not be told. */
  recognises(file: TextFile): boolean;
  /**
   * Checks and completes the files, all or nothing; a refusal names the file and the field.
   * Runs in a worker, so it may solve or lay out. `published` are the levels now in play.
   */
  read(files: readonly TextFile[], published: readonly T['level'][], solving?: Solving): Result<ReadLevels<T>>;
  /** Called once per publication, with the newest content of each level in play. */
  index(levels: readonly T['level'][], publication?: Publication<T>): T['library'];
  /** How two contents of one level differ, in plain words that give no answer away. None means that they are the same. */
  differences(before: T['level'], after: T['level']): string[];
  /** Runs in a worker, within a budget of its own, and gives the same on every machine. Null if nothing can be said. */
  predict?(level: T['level'], checkpoint: Checkpoint): Forecast | null;
  /** What a forecast's `baseline` is, in plain words. By default, the shortest solution's length. */
  readonly baselineName?: string;
  /** Gives the game the dashboard's level editor. */
  readonly editing?: LevelEditing<T>;
  /** Level ids in the order of play. */
  order(library: T['library']): readonly string[];
  /** The level as `GET /levels/:game/:id` gives it. The designer's form can be published again. */
  show(level: T['level'], published: Published<T>, viewer: Viewer): object;
  /** The small, public form that level lists use. */
  outline(level: T['level'], published: Published<T>): object;
  /** What the levels give where the rules set nothing, in the shape of the rules. Pars need no mention. */
  ruleDefaults?(library: T['library']): Record<string, unknown>;
  /** The rules with every value that players get, whether a rule or a level gives it. By default, every par. */
  inForce?(rules: T['rules'], library: T['library']): T['rules'];
  /** For a game whose rules override its level files: what becomes of them when `incoming` gives the library `next`. */
  reconcile?(
    published: Published<T>,
    incoming: readonly T['level'][],
    next: T['library'],
    prefer?: Preference,
  ): Result<Reconciled<T>>;
}

export function levelIdOf({ levels }: { readonly levels?: LevelSupport<GameTypes> }, given: string): string {
  return levels?.idOf(given) ?? given;
}

/** What an upload does to one of the rules that override level files. */
export interface RuleOutcome {
  readonly values: Record<string, number>;
  /** Whether it takes a new version of the rules. */
  readonly changed: boolean;
  readonly conflicts: Conflict[];
  readonly report: string[];
}

interface ParredLevel {
  readonly id: string;
  /** Names what is played. */
  readonly content: string;
  /** The level's own; 0 if it has none. */
  readonly par: number;
}

/** A tuned par stays unless the file's is preferred. It belongs to its level's content, so new content drops it. */
export function reconcilePars(
  pars: Readonly<Record<string, number>>,
  known: readonly ParredLevel[],
  incoming: readonly ParredLevel[],
  applies: Preference = 'tuned',
): RuleOutcome {
  const [tunedPars, before] = [new Map(Object.entries(pars)), new Map(known.map((level) => [level.id, level]))];
  const [conflicts, report]: [Conflict[], string[]] = [[], []];
  let changed = false;
  for (const { id, content, par } of incoming) {
    const [old, tuned] = [before.get(id), tunedPars.get(id)];
    if (old?.content !== content) {
      const fate = par > 0 ? `gives way to ${par}` : 'is dropped';
      if (tunedPars.delete(id)) report.push(`${id} plays differently now, so its tuned par of ${tuned} ${fate}.`);
    } else if (tuned === undefined) {
      // No rule changes, but stars are split by rules version, so this takes a new one.
      changed ||= old.par !== par;
    } else if (tuned !== par) {
      conflicts.push({ name: `Par of ${id}`, tuned, file: par, applies });
      if (applies === 'file') tunedPars.delete(id);
    }
  }
  changed ||= tunedPars.size < Object.keys(pars).length;
  return { values: Object.fromEntries(tunedPars), changed, conflicts, report };
}
