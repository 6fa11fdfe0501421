import Sqlite from 'better-sqlite3';
import { revisionAfter, type Append } from '#game/append';
import { streamCategory } from '#game/match-id';
import { isUnreadable } from '../store/packed';

/** Checks that each stream of the log is whole and in order. What it knows of them is on disk, not in memory. */
export class LogCheck {
  events = 0;
  streams = 0;
  /** Every game that has been played. */
  readonly games = new Set<string>();
  /** SQLite keeps a database without a name in a temporary file. */
  private readonly sqlite = new Sqlite('').exec(
    'create table ends (stream text primary key, revision integer, at integer) without rowid; begin',
  );
  private readonly select = this.sqlite.prepare<[string], { revision: number; at: number }>(
    'select revision, at from ends where stream = ?',
  );
  private readonly replace = this.sqlite.prepare('replace into ends values (?, ?, ?)');

  constructor(private readonly onProblem: (text: string) => void) {}

  add(append: Append): void {
    const { stream, revision, at, events } = append;
    const end = this.select.get(stream);
    const problem = (text: string): void => this.onProblem(`${stream} at revision ${revision}: ${text}.`);
    if (revision !== (end?.revision ?? 0)) problem(`the append before it ends at ${end?.revision ?? 0}`);
    if (end && at < end.at) problem('time goes back');
    if (isUnreadable(append)) problem('the append is damaged');
    this.replace.run(stream, revisionAfter(append), at);
    this.events += events.length;
    if (!end) this.streams += 1;
    const category = streamCategory(stream);
    if (events.some(({ step }) => step)) this.games.add(category);
    else if (category === 'reported') this.games.add(stream.slice(category.length + 1));
  }

  close(): void {
    this.sqlite.close();
  }
}
