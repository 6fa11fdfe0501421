const CELLS = 256;
/** Odd, so that stepping by it visits every cell once. */
const STRIDE = 101;

/** The moves of one Mine-Seeker match, on any server: each call gives a covered square, in a scattered order. */
function scatteredClicks(isOpen) {
  let cell = Math.floor(Math.random() * CELLS);
  return () => {
    do cell = (cell + STRIDE) % CELLS;
    while (isOpen(cell));
    return { row: cell >> 4, col: cell & 15 };
  };
}

/** For a client that is sent events: keeps what it needs to choose its next click. */
class EventFollower {
  #open = new Uint8Array(CELLS);
  over = false;
  nextClick = scatteredClicks((cell) => this.#open[cell]);

  constructor(turn) {
    this.turn = turn;
  }

  follow(events) {
    for (const event of events) {
      if (event.type === 'MatchFinished') this.over = true;
      if (event.type === 'MineFound') this.#open[event.row * 16 + event.col] = 1;
      if (event.type !== 'CellsOpened') continue;
      for (const cell of event.cells) this.#open[cell] = 1;
      this.turn = this.turn === 'red' ? 'blue' : 'red';
    }
  }
}

module.exports = { scatteredClicks, EventFollower };
