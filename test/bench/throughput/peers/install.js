const { execSync } = require('node:child_process');
const { copyFileSync, existsSync, mkdirSync, writeFileSync } = require('node:fs');
const { createHash } = require('node:crypto');
const { createRequire } = require('node:module');
const { homedir } = require('node:os');
const { join } = require('node:path');

const manifest = join(__dirname, 'package.json');
const versions = createHash('sha256')
  .update(JSON.stringify(require(manifest).dependencies))
  .digest('hex')
  .slice(0, 8);
const folder = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'kibitz', `bench-peers-${versions}`);

function installPeers() {
  if (existsSync(join(folder, 'installed'))) return;
  console.error(`Installing the peers into ${folder}…`);
  mkdirSync(folder, { recursive: true });
  copyFileSync(manifest, join(folder, 'package.json'));
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(package|config_local)/.test(name)),
  );
  // --legacy-peer-deps leaves out a monitoring agent that Colyseus would load if it were there.
  const command = 'npm install --ignore-scripts --legacy-peer-deps --no-audit --no-fund --loglevel=error';
  execSync(command, { cwd: folder, env, stdio: ['ignore', 2, 2] });
  writeFileSync(join(folder, 'installed'), '');
}

module.exports = { installPeers, requirePeer: createRequire(join(folder, 'package.json')) };
