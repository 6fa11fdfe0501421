import type { Analysis } from '../../analysis';
import type { GameTypes, Outage } from '../../game';
import type { AnyMove } from '../shapes';
import type { TableControl, TableShown, TableStart, TableView } from './shapes';
import type { Seat, Table, TableEvent, TableOpened } from './table';

/** What the scheduler sends. No move's name holds a colon, and no player's command gets past the schema with one. */
export type SchedulerCommand =
  | { readonly type: 'kit:expire' | 'kit:linkRematch' }
  | { readonly type: 'kit:autoplay'; readonly seat: number }
  | { readonly type: 'kit:extendDeadline'; readonly outage: Outage };

/** The scheduler's way to start the match that a table has agreed on. */
export interface RematchStart {
  readonly table: Pick<TableOpened, 'size' | 'mode' | 'private' | 'turnSeconds'>;
  readonly players: readonly Pick<Seat, 'playerId' | 'population'>[];
}

export interface TableTypes<
  State = unknown,
  Move extends AnyMove = AnyMove,
  Drawn = unknown,
  Rules = unknown,
> extends GameTypes {
  rules: object & Rules;
  start: TableStart;
  command: Move | TableControl;
  event: TableEvent;
  publicEvent: TableShown<Move>;
  match: Table;
  view: TableView<Drawn>;
  career: null;
  careerCommand: never;
  careerView: never;
  level: never;
  library: null;
  analysis: Analysis;

  // The author's own types, for boards and tests.
  state: State;
  move: Move;
  drawn: Drawn;
}
