// The peers' game: two players take turns to claim a cell that they do not own. It never ends.
const CELLS = 256;
const NOBODY = 2;

const emptyBoard = () => new Array(CELLS).fill(NOBODY);
const canClaim = (board, cell, seat) => Number.isInteger(cell) && cell >= 0 && cell < CELLS && board[cell] !== seat;
/** Each lap of the board is shifted by one, so every claim is legal. */
const claimedCell = (move) => (move + Math.floor(move / CELLS)) % CELLS;

/** A table of the benchmark, given how to connect two seats that report how many moves they have seen. */
async function gridTable(connect, onMove) {
  const seen = [0, 0];
  let sent = 0;
  const seats = await connect((seat, moves) => {
    if (moves <= seen[seat]) return;
    seen[seat] = moves;
    if (seen[1 - seat] === moves) onMove();
  });
  return {
    close: seats.close,
    move() {
      seats.send(sent % 2, claimedCell(sent), sent);
      sent += 1;
    },
  };
}

module.exports = { emptyBoard, canClaim, claimedCell, gridTable };
