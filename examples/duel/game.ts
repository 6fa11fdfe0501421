import { turnBased, z } from 'kibitz/game';

interface Cell {
  readonly column: number;
  /** From the bottom. */
  readonly row: number;
}

interface State {
  /** Each column's discs from the bottom up, as the seats that dropped them. */
  readonly columns: readonly (readonly number[])[];
  readonly rows: number;
  readonly turn: number;
  /** The last disc, and then the rest of the longest line that it made. */
  readonly line: readonly Cell[];
}

/** The longest line of one seat's discs that passes through a cell. */
function longestLine(columns: State['columns'], cell: Cell): Cell[] {
  const seat = columns[cell.column]?.[cell.row];
  const beyond = ({ column, row }: Cell, right: number, up: number): Cell[] => {
    const next = { column: column + right, row: row + up };
    return columns[next.column]?.[next.row] === seat ? [next, ...beyond(next, right, up)] : [];
  };
  const line = (right: number, up: number): Cell[] => [cell, ...beyond(cell, right, up), ...beyond(cell, -right, -up)];
  return [line(1, 0), line(0, 1), line(1, 1), line(1, -1)].reduce((a, b) => (b.length > a.length ? b : a));
}

export default turnBased({
  id: 'fourinarow',
  title: 'Four in a Row',
  description: 'Drop discs in turn. The first to line up four wins.',
  board: './board.ts',
  seats: 2,

  // Designers tune these in the dashboard. A match keeps the values that it began with.
  rules: {
    columns: z.int().min(4).max(10).default(7).describe('The width of the rack.'),
    rows: z.int().min(4).max(8).default(6).describe('The height of the rack.'),
  },
  setup({ rules }): State {
    return { columns: Array.from({ length: rules.columns }, () => []), rows: rules.rows, turn: 0, line: [] };
  },
  turn: (state) => state.turn,

  moves: {
    drop: {
      input: z.object({ column: z.int() }),
      play(state, { column }, { seat, emit }) {
        const row = state.columns[column].length;
        const columns = state.columns.with(column, [...state.columns[column], seat]);
        const line = longestLine(columns, { column, row });
        if (line.length === 3) emit('ThreeLinedUp');
        return { ...state, columns, turn: 1 - seat, line };
      },
    },
  },
  // Kibitz refuses any move that is not listed here. Nothing is hidden, so its bots also use this to search ahead.
  legalMoves: ({ columns, rows }) =>
    columns.flatMap((discs, column) => (discs.length < rows ? [{ type: 'drop', column }] : [])),

  result({ columns, rows, turn, line }) {
    if (line.length >= 4) return { winners: [1 - turn] };
    return columns.every((discs) => discs.length === rows) ? { winners: [] } : null;
  },

  counters: { threes: 'ThreeLinedUp' },
  achievements: {
    firstWin: { title: 'Lined up', description: 'Win a match.', on: 'win' },
  },
});
