import type { Board } from 'kibitz/game';
import type game from './game';

const board: Board<typeof game> = (element, { mode, send }) => {
  const grid = element.appendChild(document.createElement('div'));
  grid.style.cssText = 'display: grid; gap: 3%; max-width: 22rem; margin: auto; aspect-ratio: 1';

  function addLight(row: number, col: number): HTMLElement {
    const light = grid.appendChild(document.createElement(mode === 'play' ? 'button' : 'div'));
    light.style.cssText = `grid-area: ${row + 1} / ${col + 1}; border: 0; border-radius: 20%`;
    if (mode === 'play') light.onclick = () => send({ type: 'press', row, col });
    else light.role = 'img';
    return light;
  }

  let cells: HTMLElement[][] | undefined;
  return {
    update({ view: { lights } }) {
      cells ??= lights.map((line, row) => line.map((_, col) => addLight(row, col)));
      for (const [row, line] of cells.entries()) {
        for (const [col, light] of line.entries()) {
          light.ariaLabel = `Row ${row + 1}, column ${col + 1}: ${lights[row][col] ? 'on' : 'off'}`;
          light.style.background = lights[row][col] ? 'gold' : 'slategray';
        }
      }
    },
  };
};
export default board;
