import type { Board } from 'kibitz/game';
import type game from '../games/nim';
import './nim.css';
import stone from './stone.svg';

const board: Board<typeof game> = (element, { send }) => {
  const heap = element.appendChild(document.createElement('p'));
  const buttons = element.appendChild(document.createElement('p'));
  heap.role = 'img';
  return {
    update({ view, moves }) {
      heap.ariaLabel = `${view.left} stones`;
      heap.replaceChildren(
        ...Array.from({ length: view.left }, () => Object.assign(new Image(), { src: stone, alt: '' })),
      );
      buttons.replaceChildren();
      for (const move of moves) {
        const button = buttons.appendChild(document.createElement('button'));
        button.textContent = `Take ${move.count}`;
        button.onclick = () => send(move);
      }
    },
  };
};
export default board;
