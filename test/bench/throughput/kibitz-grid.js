// The peers' game on a kit. Mine-Seeker is hosted only because `caughtUp` asks for one of its charts.
const { join } = require('node:path');
const { openKitTable } = require('../kits/tables');
const kibitz = require('./kibitz');

module.exports = {
  start: (data) => kibitz.start(data, kibitz.BIN, ['mineseeker', join(__dirname, '../kits/grid.ts')]),
  openTable: (server, onMove) => openKitTable('grid', server, onMove),
};
