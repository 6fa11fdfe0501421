import type { Board } from 'kibitz/game';
import './board.css';
import type game from './game';

const board: Board<typeof game> = (element, { mode, send }) => {
  const rack = add(element, 'div', `rack ${mode}`);
  const legend = add(element, 'div', `legend ${mode}`);
  const buttons: HTMLElement[] = [];

  function addColumn(column: number, rows: number): HTMLElement {
    const button = add(rack, mode === 'play' ? 'button' : 'div', 'column');
    if (mode !== 'play') button.role = 'img';
    button.onclick = () => button.ariaDisabled === 'false' && void send({ type: 'drop', column });
    button.onkeydown = ({ key }) => {
      if (key === 'ArrowLeft') buttons[column - 1]?.focus();
      if (key === 'ArrowRight') buttons[column + 1]?.focus();
    };
    for (let row = 0; row < rows; row++) {
      add(add(button, 'span', 'hole'), 'span', '').style.setProperty('--fall', String(rows - row));
    }
    return button;
  }

  return {
    update({ view, moves, seat, players }) {
      const won = view.line.length >= 4;
      rack.classList.toggle('won', won);

      view.columns.forEach((discs, column) => {
        // The buttons stay, and are never `disabled`, so that the keyboard keeps its place between turns.
        const button = (buttons[column] ??= addColumn(column, view.rows));
        const open = moves.some((move) => move.column === column);
        if (mode === 'play') button.ariaDisabled = String(!open);
        button.ariaLabel = `Column ${column + 1}: ${discs.map((owner) => players[owner].name).join(', ') || 'empty'}`;

        button.querySelectorAll('.hole > *').forEach((disc, row) => {
          const inLine = view.line.findIndex((cell) => cell.column === column && cell.row === row);
          if (row < discs.length) disc.className = `disc seat-${discs[row]}`;
          else disc.className = open && row === discs.length ? `preview seat-${seat}` : '';
          disc.classList.toggle('last', inLine === 0);
          disc.classList.toggle('winning', won && inLine >= 0);
        });
      });

      legend.replaceChildren();
      players.forEach(({ name }, owner) => {
        const entry = add(legend, 'span', 'entry');
        add(entry, 'span', `disc seat-${owner}`);
        add(entry, 'span', 'name').textContent = owner === seat && mode === 'play' ? 'You' : name;
      });
    },
  };
};
export default board;

function add(parent: HTMLElement, tag: string, className: string): HTMLElement {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}
