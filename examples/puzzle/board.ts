import type { Board } from 'kibitz/game';
import './board.css';
import type game from './game';
import { DIRECTIONS, floorOf, isStuck, next, walks, type Direction, type Warehouse } from './warehouse';

const KEYS: Record<Direction, string[]> = {
  up: ['ArrowUp', 'KeyW'],
  right: ['ArrowRight', 'KeyD'],
  down: ['ArrowDown', 'KeyS'],
  left: ['ArrowLeft', 'KeyA'],
};
const SWIPE_PIXELS = 24;

const board: Board<typeof game> = (element, { mode, send }) => {
  const grid = add(element, `warehouse ${mode}`);
  grid.role = 'img';
  // The level editor lays its cells over this element.
  grid.dataset.grid = '';
  const hint = mode === 'play' ? add(element, 'hint') : null;
  let state: Warehouse;
  let active = false;
  let layout = '';
  let player: HTMLElement;
  let boxes = new Map<number, HTMLElement>();

  function place(piece: HTMLElement, cell: number): HTMLElement {
    piece.dataset.cell = String(cell);
    piece.style.translate = `${(cell % state.width) * 100}% ${Math.floor(cell / state.width) * 100}%`;
    return piece;
  }

  function drawLevel(): void {
    grid.replaceChildren();
    grid.style.setProperty('--columns', String(state.width));
    grid.style.setProperty('--rows', String(state.walls.length / state.width));
    // A level that is being drawn may have open walls, or no player.
    const floor = mode === 'edit' ? state.walls.split('').keys() : floorOf(state);
    for (const cell of floor) place(add(grid, 'floor'), cell);
    for (const { index } of state.walls.matchAll(/#/g)) place(add(grid, 'wall'), index);
    for (const cell of state.goals) place(add(grid, 'goal'), cell);
    boxes = new Map(state.boxes.map((cell) => [cell, add(grid, 'box')]));
    player = add(grid, 'player');
  }

  function drawPieces(): void {
    // A box that has not moved keeps its element, so that only a pushed one slides.
    const moved = [...boxes].filter(([cell]) => !state.boxes.includes(cell)).map(([, box]) => box);
    boxes = new Map(state.boxes.map((cell) => [cell, boxes.get(cell) ?? moved.splice(0, 1)[0]]));
    for (const [cell, box] of boxes) {
      place(box, cell).classList.toggle('placed', state.goals.includes(cell));
      box.classList.toggle('stuck', isStuck(state, cell));
    }
    const facing = DIRECTIONS.find((each) => next(state, Number(player.dataset.cell), each) === state.player);
    if (facing) player.dataset.facing = facing;
    place(player, state.player).hidden = state.player < 0;
  }

  // Kibitz sends a puzzle's moves in order, and drops one that is not legal, such as a step into a wall.
  let unanswered = 0;
  function step(direction: Direction): void {
    unanswered++;
    void send({ type: 'step', direction }).finally(() => unanswered--);
  }

  function onKey(event: KeyboardEvent): void {
    const direction = DIRECTIONS.find((each) => KEYS[each].includes(event.code));
    const elsewhere = event.target instanceof Element && event.target.closest('input, textarea, select, [role=dialog]');
    if (!active || !direction || elsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    step(direction);
  }

  /** A swipe takes one step. A tap walks to a cell, or pushes a box that is next to the player. */
  function onGesture(down: PointerEvent, up: PointerEvent, cell: number): void {
    const [right, lower] = [up.clientX - down.clientX, up.clientY - down.clientY];
    if (Math.hypot(right, lower) < SWIPE_PIXELS) {
      // A walk is planned from where the player stands, so it cannot begin while another is under way.
      if (unanswered > 0) return;
      const walk = walks(state).get(cell) ?? DIRECTIONS.filter((each) => next(state, state.player, each) === cell);
      walk.forEach(step);
    } else if (Math.abs(right) > Math.abs(lower)) step(right > 0 ? 'right' : 'left');
    else step(lower > 0 ? 'down' : 'up');
  }

  if (mode === 'play') {
    window.addEventListener('keydown', onKey);
    grid.onpointerdown = (down) => {
      if (!active || down.button !== 0) return;
      const cell = down.target instanceof HTMLElement ? Number(down.target.dataset.cell) : NaN;
      grid.setPointerCapture(down.pointerId);
      grid.onpointerup = (up) => {
        grid.onpointerup = null;
        onGesture(down, up, cell);
      };
    };
  }

  return {
    update(update) {
      ({ view: state, active } = update);
      const drawn = layout;
      layout = JSON.stringify([state.width, state.walls, state.goals]);
      if (layout !== drawn || mode === 'edit') drawLevel();
      drawPieces();
      grid.ariaLabel = describe(state);
      if (hint) hint.textContent = active ? hintFor(state) : '';
    },
    destroy: () => window.removeEventListener('keydown', onKey),
  };
};
export default board;
export { painting } from './painting';

function hintFor(state: Warehouse): string {
  if (state.boxes.some((box) => isStuck(state, box))) return 'A box is stuck in a corner. Undo, or restart.';
  return matchMedia('(pointer: coarse)').matches
    ? 'Swipe, or tap where to go.'
    : 'Use the arrow keys, or click where to go.';
}

/** For a screen reader. */
function describe({ width, player, boxes, goals }: Warehouse): string {
  const at = (cell: number): string => `row ${Math.floor(cell / width) + 1} column ${(cell % width) + 1}`;
  return `Player: ${at(player)}. Boxes: ${boxes.map(at).join(', ')}. Goals: ${goals.map(at).join(', ')}.`;
}

function add(parent: HTMLElement, className: string): HTMLElement {
  return parent.appendChild(Object.assign(document.createElement('div'), { className }));
}
