// Moves a second while webhooks go to a receiver that answers, refuses or hangs, over those with none; and the audit
// trail's pages over a million records.
const { randomBytes } = require('node:crypto');
const { mkdtempSync, rmSync } = require('node:fs');
const { createServer } = require('node:http');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const Sqlite = require('better-sqlite3');
const { median } = require('#analytics/index');
const { idsFrom } = require('../../dist/apps/server/src/staff/audit');
const kibitz = require('./throughput/kibitz');
const { closedLoop, withTables } = require('./throughput/load');
const { timeOf } = require('./throughput/time-of');

const TABLES = 200;
const RECORDS = 1_000_000;

const RECEIVERS = {
  answers: (request, response) => request.resume().on('end', () => response.writeHead(204).end()),
  refuses: (request) => request.socket.destroy(),
  hangs: () => undefined,
};

async function movesPerSecond(handler, seconds) {
  const receiver = createServer(handler);
  await new Promise((resolve) => receiver.listen(0, '127.0.0.1', resolve));
  const [url, secret] = [`http://127.0.0.1:${receiver.address().port}`, `whsec_${randomBytes(32).toString('base64')}`];
  const settings = handler ? { KIBITZ_WEBHOOKS: JSON.stringify([{ url, secret }]) } : {};
  const target = { ...kibitz, start: (data) => kibitz.start(data, kibitz.BIN, undefined, settings) };
  return withTables(target, TABLES, async (server, tables) => {
    await closedLoop(server, tables, (so) => so.seconds > seconds / 2);
    return (await closedLoop(server, tables, (so) => so.seconds > seconds)).movesPerSecond;
  }).finally(() => receiver.close().closeAllConnections());
}

function fillAudit(data) {
  const accounts = new Sqlite(join(data, 'accounts.db'));
  const insert = accounts.prepare("insert into audit values (?, ?, ?, 'support', ?, ?, ?, 1, ?, null, '{}')");
  accounts.transaction(() => {
    for (let index = 0; index < RECORDS; index++) {
      const [at, player] = [Date.UTC(2025, 0, 1) + index * 30_000, `p_${index % 50_000}`];
      const outcome = index % 100 === 0 ? 'refused' : 'done';
      insert.run(
        idsFrom(at).padEnd(21, '0'),
        at,
        `staff_${index % 20}`,
        `action${index % 30}`,
        player,
        player,
        outcome,
      );
    }
  })();
  accounts.close();
}

async function auditMs() {
  const data = mkdtempSync(join(tmpdir(), 'kibitz-bench-'));
  const server = await kibitz.start(data);
  try {
    fillAudit(data);
    const paths = {
      newest: '/audit',
      oneDay: '/audit?from=2025-02-01&to=2025-02-01',
      onePlayer: '/audit?target=p_7&outcome=done',
      noneOfAMember: '/audit?actor=staff_1&action=action2',
      filters: '/audit/filters',
    };
    const ms = {};
    for (const [name, path] of Object.entries(paths)) ms[name] = await timeOf(server, path);
    return ms;
  } finally {
    await server.stop();
    rmSync(data, { recursive: true, force: true });
  }
}

async function run({ rounds = 3, seconds = 4 } = {}) {
  const ratios = Object.fromEntries(Object.keys(RECEIVERS).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    const without = await movesPerSecond(undefined, seconds);
    for (const [name, handler] of Object.entries(RECEIVERS))
      ratios[name].push((await movesPerSecond(handler, seconds)) / without);
  }
  const medians = Object.entries(ratios).map(([name, each]) => [name, median(each)]);
  return { movesOverWithoutWebhooks: Object.fromEntries(medians), auditMs: await auditMs() };
}

module.exports = { run };
