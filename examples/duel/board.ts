import type { Board } from 'kibitz/game';
import './board.css';
import type game from './game';

const board: Board<typeof game> = (element, { mode, send }) => {
  const rack = add(element, 'div', `rack ${mode}`);
  const legend = add(element, 'div', `legend ${mode}`);
  const buttons: HTMLElement[] = [];

  function addColumn(column: number): HTMLElement {
    const button = add(rack, mode === 'play' ? 'button' : 'div', 'column');
    if (mode !== 'play') button.role = 'img';
    button.onclick = () => button.ariaDisabled === 'false' && void send({ type: 'drop', column });
    button.onkeydown = ({ key }) => {
      if (key === 'ArrowLeft') buttons[column - 1]?.focus();
      if (key === 'ArrowRight') buttons[column + 1]?.focus();
    };
    return button;
  }

  return {
    update({ view, moves, seat, players, events }) {
      const dropped = events.some((event) => event.type === 'MoveMade');
      rack.classList.toggle('won', view.win !== null);

      view.columns.forEach((discs, column) => {
        // The buttons stay, and are never `disabled`, so that the keyboard keeps its place between turns.
        const button = (buttons[column] ??= addColumn(column));
        const open = moves.some((move) => move.column === column);
        const grew = dropped && discs.length === button.querySelectorAll('.disc').length + 1;
        button.ariaDisabled = String(!open);
        button.ariaLabel = `Column ${column + 1}: ${discs.map((owner) => players[owner].name).join(', ') || 'empty'}`;
        button.replaceChildren();

        for (let row = 0; row < view.rows; row++) {
          const hole = add(button, 'span', 'hole');
          if (row === discs.length && open) add(hole, 'span', `preview seat-${seat}`);
          if (row >= discs.length) continue;
          const disc = add(hole, 'span', `disc seat-${discs[row]}`);
          disc.style.setProperty('--fall', String(view.rows - row));
          disc.classList.toggle('last', grew && row === discs.length - 1);
          disc.classList.toggle('winning', !!view.win?.line.some((cell) => cell.column === column && cell.row === row));
        }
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
