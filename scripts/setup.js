// Installs and builds whatever is missing or stale: `node scripts/setup.js [server] [dashboard] [types]`.
// It runs before any package is installed, so it uses Node's own modules only.
const { spawnSync } = require('node:child_process');
const { createHash } = require('node:crypto');
const fs = require('node:fs');
const path = require('node:path');

const root = path.join(__dirname, '..');
const NOT_SOURCE = /^(node_modules|\.next|out|next-env\.d\.ts)$|\.(spec\.ts|tsbuildinfo)$/;
const BUILD_INPUTS = ['libs', 'package-lock.json', 'tsconfig.json'];

const steps = {
  packages: {
    doing: 'Installing packages (a few minutes, where SQLite has to be compiled)',
    inputs: ['package-lock.json'],
    output: 'node_modules/.package-lock.json',
    stamp: 'node_modules/.kibitz-stamp',
    make() {
      // npm is a .cmd file on Windows, which only a shell can start.
      run('npm ci --include=dev --no-audit --no-fund --loglevel=error', [], { shell: true });
    },
  },
  server: {
    doing: 'Building the server',
    inputs: [...BUILD_INPUTS, 'apps/server', 'nest-cli.json', '.swcrc'],
    output: 'dist/apps/server/src/main.js',
    make() {
      remove('dist/apps', 'dist/libs');
      runTool('@nestjs/cli/bin/nest.js', 'build');
    },
  },
  dashboard: {
    doing: 'Building the dashboard',
    inputs: [...BUILD_INPUTS, 'apps/dashboard'],
    output: 'dist/dashboard/index.html',
    make() {
      runTool('next/dist/bin/next', 'build', 'apps/dashboard');
      remove('dist/dashboard');
      fs.cpSync(inRoot('apps/dashboard/out'), inRoot('dist/dashboard'), { recursive: true });
    },
  },
  types: {
    doing: "Writing the package's types",
    inputs: [...BUILD_INPUTS, 'tsconfig.types.json'],
    output: 'dist/types/libs/protocol/src/index.d.ts',
    make() {
      remove('dist/types');
      runTool('typescript/bin/tsc', '-p', 'tsconfig.types.json');
    },
  },
};

const inRoot = (name) => path.join(root, name);

function remove(...names) {
  for (const name of names) fs.rmSync(inRoot(name), { recursive: true, force: true });
}

function run(command, args, options) {
  const env = { ...process.env, NEXT_TELEMETRY_DISABLED: '1', KIBITZ_SETTING_UP: '1' };
  // Standard output is left to the command that asked for the set-up, such as `npm pack --json`.
  const { status } = spawnSync(command, args, { cwd: root, env, stdio: ['ignore', 2, 2], ...options });
  if (status !== 0) process.exit(status ?? 1);
}

function runTool(script, ...args) {
  run(process.execPath, [inRoot(`node_modules/${script}`), ...args]);
}

function fingerprint(names) {
  const hash = createHash('sha256').update(process.versions.modules);
  const add = (name) => {
    const file = inRoot(name);
    if (!fs.existsSync(file) || NOT_SOURCE.test(path.basename(name))) return;
    if (!fs.statSync(file).isDirectory()) return void hash.update(name).update(fs.readFileSync(file));
    for (const entry of fs.readdirSync(file).sort()) add(`${name}/${entry}`);
  };
  names.forEach(add);
  return hash.digest('hex');
}

function ensure(name, { alreadyMade = false } = {}) {
  const { doing, inputs, output, make, stamp = `.cache/${name}.stamp` } = steps[name];
  const wanted = fingerprint(inputs);
  const made = fs.existsSync(inRoot(stamp)) && fs.readFileSync(inRoot(stamp), 'utf8');
  if (made === wanted && fs.existsSync(inRoot(output))) return;
  if (!alreadyMade) {
    console.error(`${doing}…`);
    make();
  }
  fs.mkdirSync(path.dirname(inRoot(stamp)), { recursive: true });
  fs.writeFileSync(inRoot(stamp), wanted);
}

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19) || major === 21 || (major === 22 && minor < 12)) {
  console.error(`Kibitz needs Node 20.19, 22.12 or later; this is ${process.version}.`);
  process.exit(1);
}

// npm runs `prepare` after every install, also the one that this script starts.
if (!process.env.KIBITZ_SETTING_UP) {
  const installed = process.env.npm_lifecycle_event === 'prepare' && fs.existsSync(inRoot('node_modules/next'));
  ensure('packages', { alreadyMade: installed });
  for (const name of process.argv.slice(2)) ensure(name);
}
