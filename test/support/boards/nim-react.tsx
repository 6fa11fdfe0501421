import type { Board, BoardUpdate, MoveOf } from 'kibitz/game';
import { createRoot } from 'react-dom/client';
import type game from '../games/nim';

function Heap({ view, moves, send }: BoardUpdate<typeof game> & { send: (move: MoveOf<typeof game>) => void }) {
  return (
    <>
      <p>{view.left} stones</p>
      {moves.map((move) => (
        <button key={move.count} onClick={() => send(move)}>
          Take {move.count}
        </button>
      ))}
    </>
  );
}

const board: Board<typeof game> = (element, { send }) => {
  const root = createRoot(element);
  return {
    update: (update) => root.render(<Heap {...update} send={send} />),
    destroy: () => root.unmount(),
  };
};
export default board;
