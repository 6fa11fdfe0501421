const { median } = require('#analytics/index');

const REPEATS = 5;

/** The median milliseconds of the designer's request. */
async function timeOf(server, path) {
  const times = [];
  for (let repeat = 0; repeat <= REPEATS; repeat++) {
    const began = performance.now();
    await server.api(path);
    // The first warms the thread.
    if (repeat > 0) times.push(performance.now() - began);
  }
  return median(times);
}

module.exports = { timeOf };
