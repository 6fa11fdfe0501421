// Runs another checkout's built server and command line, so that what is recorded is that release's own work.
const { execFileSync } = require('node:child_process');
const { join, resolve } = require('node:path');

const TOKEN = 'designer-token-for-tests';

module.exports = function released(checkout) {
  const built = (file) => require(resolve(checkout, 'dist', file));
  return {
    api: built('libs/protocol/src'),
    designerToken: TOKEN,
    kibitz: (...args) =>
      execFileSync(process.execPath, [join(checkout, 'bin/kibitz.js'), ...args], { stdio: 'inherit' }),
    /** No deadline falls, and the time is whatever `now` gives. */
    serve(data, now) {
      const flags = { data, port: '0', rateLimits: 'off', logLevel: 'error', designerToken: TOKEN };
      const settings = built('apps/server/src/settings/read-settings').readSettings(flags, {});
      const clock = { ...built('apps/server/src/ops/clock').systemClock, now };
      return built('apps/server/src/server').startServer(settings, { clock, schedules: false });
    },
  };
};
