import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { StartupError } from '../errors';
import type { Settings } from '../settings/settings';
import { hasLog } from '../store/open-store';
import type { Opening } from './opening';

interface Noted {
  /** By game, the default rules as they were last published. */
  readonly defaults: Readonly<Record<string, object>>;
  /** What the page last asked for. */
  readonly asked: { readonly game: string; readonly options: object } | null;
  readonly match: { readonly id: string; readonly opening: Opening } | null;
}

/** What `kibitz dev` remembers between runs. The file also marks the folder as its own. */
export class Notes {
  noted: Noted = { defaults: {}, asked: null, match: null };
  private readonly file: string;

  constructor(settings: Settings) {
    const { data } = settings;
    this.file = join(data, 'dev.json');
    if (hasLog(settings) && !existsSync(this.file)) {
      throw new StartupError(
        `${data} holds a server's data, which \`kibitz dev\` would change. Choose another --data.`,
      );
    }
    try {
      mkdirSync(data, { recursive: true, mode: 0o700 });
      if (existsSync(this.file)) this.noted = JSON.parse(readFileSync(this.file, 'utf8')) as Noted;
      else this.note({});
    } catch (error) {
      throw new StartupError(`${this.file} cannot be used: ${(error as Error).message}. Choose another --data.`);
    }
  }

  note(changes: Partial<Noted>): void {
    this.noted = { ...this.noted, ...changes };
    writeFileSync(`${this.file}.new`, JSON.stringify(this.noted), { flush: true });
    renameSync(`${this.file}.new`, this.file);
  }
}
