import type { Game, GameTypes } from '../game';

declare global {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- Merges with the DOM's, which a server lacks.
  interface HTMLElement {}
}

/** The types of a game, from `typeof game`. */
export type TypesOf<G> = G extends Game<infer T> ? T : never;

/**
 * What a board draws: the game's `view`, or its state if it has none.
 *
 * @example
 * const isDark = (view: ViewOf<typeof game>) => view.lit.length === 0;
 */
export type ViewOf<G> = TypesOf<G> extends { drawn: infer Drawn } ? Drawn : TypesOf<G>['view'];

/**
 * One of a game's own moves, with its input.
 *
 * @example
 * const corner: MoveOf<typeof game> = { type: 'press', cell: 0 };
 */
export type MoveOf<G> = TypesOf<G> extends { move: infer Move } ? Move : TypesOf<G>['command'];

/**
 * All that a board is told at each step.
 *
 * @example
 * const draw = ({ view, moves }: BoardUpdate<typeof game>) => console.log(view, moves.length > 0);
 */
export interface BoardUpdate<G = Game<GameTypes>> {
  readonly view: ViewOf<G>;
  /** The viewer's legal moves. Empty out of turn, for a spectator, and for a game without `legalMoves`. */
  readonly moves: readonly MoveOf<G>[];
  /** Whether the viewer may move now. */
  readonly active: boolean;
  /** The viewer's seat, from 0; null for a spectator. */
  readonly seat: number | null;
  /** The seats whose turn it is. */
  readonly turn: readonly number[];
  /** By seat. */
  readonly players: readonly { readonly name: string }[];
  /** What led to this view, as far as the viewer may know. Empty when the board has just opened. */
  readonly events: readonly { readonly type: string; readonly [field: string]: unknown }[];
  readonly finished: boolean;
}

export interface BoardHost<G> {
  /**
   * A `thumbnail` is a small picture inside a link: it should have nothing focusable, and no animation. Only a board
   * whose module exports `painting` is opened to `edit`. It then draws levels that may be half drawn, and gives the
   * attribute `data-grid` to the element that its cells fill, for the editor to paint on.
   */
  readonly mode: 'play' | 'watch' | 'replay' | 'thumbnail' | 'edit';
  /** Gives false when the move was refused, which the page has then told the player. */
  readonly send: (move: MoveOf<G>) => Promise<boolean>;
}

/**
 * The default export of a game's board module. It runs in the browser, with any framework or none, and draws play,
 * spectating, replays and thumbnails. In a replay, views come in any order.
 *
 * @example
 * import type { Board } from 'kibitz/game';
 * import type game from './game';
 *
 * const board: Board<typeof game> = (element, { send }) => ({
 *   update({ view, moves }) {
 *     element.textContent = `${view.lit.length} lights are on`;
 *     element.onclick = () => moves[0] && send(moves[0]);
 *   },
 * });
 * export default board;
 */
export type Board<G = Game<GameTypes>> = (
  element: HTMLElement,
  host: BoardHost<G>,
) => {
  update(update: BoardUpdate<G>): void;
  /** Called when the board leaves the page, to remove what it set up outside `element`. */
  destroy?(): void;
};
