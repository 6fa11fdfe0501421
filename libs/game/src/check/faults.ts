import { NotJson } from '../kit/change';

/** A fault that the check has worded itself. */
export class Fault extends Error {}

/** A match, as far as it has got. */
export interface Trail {
  /** Such as "level 3, seed 17". */
  readonly setting: string;
  readonly moves: readonly string[];
}

export interface Finding extends Partial<Trail> {
  /** The same for every occurrence of one fault. A later finding with this key has a shorter trail. */
  readonly key: string;
  readonly text: string;
  /** The studio's file and line. */
  readonly place?: string;
}

/** Hears of everything as it happens, since a game that loops for ever never lets the check return. */
export interface Listener {
  /** `slow` work, such as solving, may rightly take minutes. */
  begins(setting: string, slow?: boolean): void;
  sends(move: string): void;
  tried(line: string): void;
  found(finding: Finding): void;
}

/** How V8 words a write to something frozen. */
const FROZEN = /read only property|not extensible|Cannot (delete|redefine) property|Cannot remove/;

function wordsFor(error: unknown): string {
  if (error instanceof Fault || error instanceof NotJson) return error.message;
  const { name, message } = Object(error) as Partial<Error>;
  if (message === undefined) return `The game throws ${String(error)}`;
  if (name !== 'TypeError' || !FROZEN.test(message)) return `The game throws ${name}: ${message}`;
  return `The game changes its argument. Make a changed copy instead. (${message})`;
}

/** Keeps one finding for each distinct fault: that with the fewest moves. */
export class Findings {
  private readonly lengths = new Map<string, number>();

  constructor(
    readonly listener: Listener,
    private readonly locate: (stack: string) => string | undefined,
  ) {}

  get any(): boolean {
    return this.lengths.size > 0;
  }

  /** Throws from one line are one fault. So are those from none, whose words differ only in numbers. */
  describe(error: unknown): Finding {
    const text = wordsFor(error);
    const place = this.locate(String((Object(error) as Partial<Error>).stack));
    return { key: place ?? text.replace(/\d+/g, '0'), text, place };
  }

  isNews({ key }: Finding, moves: number): boolean {
    return moves < (this.lengths.get(key) ?? Infinity);
  }

  add(finding: Finding): void {
    const { length = 0 } = finding.moves ?? {};
    if (!this.isNews(finding, length)) return;
    this.lengths.set(finding.key, length);
    this.listener.found(finding);
  }

  /** For a trail that is less use than a seeded game's, however short. */
  addUnlessKnown(finding: Finding): void {
    if (this.lengths.has(finding.key)) return;
    this.lengths.set(finding.key, Infinity);
    this.listener.found(finding);
  }

  say(text: string): void {
    this.add({ key: text, text });
  }
}
