import type { GameTypes, Published, Viewer } from './game';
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
}

export interface LevelSupport<T extends GameTypes> {
  /** The levels that every new store gets. Quick: what is costly to prove is stored beside them. */
  shipped(readContent: (path: string) => string): readonly T['level'][];
  /** Whether a file looks meant for this game, so that the command line need not be told. */
  recognises(file: TextFile): boolean;
  /**
   * Checks and completes the files, all or nothing; a refusal names the file and the field.
   * Runs in a worker, so it may solve or lay out. `published` are the levels now in play.
   */
  read(files: readonly TextFile[], published: readonly T['level'][]): Result<ReadLevels<T>>;
  /** Called once per publication, with the newest content of each id. */
  index(levels: readonly T['level'][]): T['library'];
  /** Level ids in the order of play. */
  order(library: T['library']): readonly string[];
  /** The level as `GET /levels/:game/:id` gives it. The designer's form can be published again. */
  show(level: T['level'], published: Published<T>, viewer: Viewer): object;
  /** The small, public form that level lists use. */
  outline(level: T['level'], published: Published<T>): object;
  /** The rules once these levels replace their namesakes; null when they stay as they are. */
  rulesAfter?(published: Published<T>, incoming: readonly T['level'][]): T['rules'] | null;
}
