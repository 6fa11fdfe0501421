import type { GameTypes, Published, Viewer } from './game';
import { accept, refuse, type Result } from './refusal';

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

/** Several times what the largest real file holds. Parsing far more would take seconds, and gigabytes. */
const MAX_JSON_CONTAINERS = 1_000_000;
const MAX_JSON_VALUES = 5_000_000;

/** Counts brackets and commas, those in strings too, which is near enough for a limit. */
function isCrowded(text: string): boolean {
  const exceeds = (limit: number, ...marks: string[]): boolean => {
    let count = 0;
    for (const mark of marks) {
      for (let at = text.indexOf(mark); at >= 0 && count <= limit; at = text.indexOf(mark, at + 1)) count++;
    }
    return count > limit;
  };
  return exceeds(MAX_JSON_CONTAINERS, '{', '[') || exceeds(MAX_JSON_VALUES, ',');
}

/** Parses JSON as editors save it, with or without a byte order mark. */
export function parseJsonFile({ name, text }: TextFile, code: string): Result<unknown> {
  if (isCrowded(text)) {
    const limits = `${MAX_JSON_CONTAINERS} lists and objects, or ${MAX_JSON_VALUES} values`;
    return refuse(code, `${name} holds more than ${limits}. Split it into smaller files.`, 'invalid');
  }
  try {
    return accept(JSON.parse(text.trim()));
  } catch (error) {
    return refuse(code, `${name} is not valid JSON: ${(error as SyntaxError).message}`, 'invalid');
  }
}
