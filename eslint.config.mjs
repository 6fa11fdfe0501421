import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, includeIgnoreFile } from 'eslint/config';
import globals from 'globals';
import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import tseslint from 'typescript-eslint';

const TESTS = ['**/*.{spec,test}.ts', 'test/**'];

/** The server's folders, from the lowest to the highest. Each imports only those before it. */
const LAYERS = [
  'errors',
  'settings',
  'terminal',
  'runtime',
  'tables',
  'loader',
  'scaffold',
  'database',
  'store',
  'feed',
  'http',
  'workers',
  'players',
  'staff',
  'catalog',
  'play',
  'live',
  'projections',
  'analytics',
  'games',
  'charts',
  'predictions',
  'replay',
  'tuning',
  'experiments',
  'editor',
  'ingest',
  'profiles',
  'support',
  'webhooks',
  'match-list',
  'simulation',
  'backup',
  'upkeep',
  'check',
  'threads',
  'app',
  'dev',
  'cli',
  'main',
];
/** The dashboard's, in the same way. */
const DASHBOARD_LAYERS = [
  'browser',
  'ui',
  'data',
  'game-ui',
  'board',
  'matches',
  'replay',
  'players',
  'account',
  'reports',
  'home',
  'tuning',
  'editor',
  'ingest',
  'analytics',
  'staff',
  'generic',
  'games',
  'dev',
  'frame',
  'app',
];
/** Besides the layers below `http`. Their controllers are exempt. */
const WITHOUT_HTTP = ['workers', 'play', 'projections'];

const namesIn = (folder) => readdirSync(new URL(folder, import.meta.url), { withFileTypes: true });
const GAMES = namesIn('libs/engines')
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => name);
const unplaced = namesIn('apps/server/src').find(
  ({ name }) => !LAYERS.includes(name.split('.')[0]) && !name.startsWith('.'),
);
if (unplaced) throw new Error(`Give apps/server/src/${unplaced.name} its place in LAYERS, in eslint.config.mjs.`);

/** Unlike `no-restricted-imports`, this also sees `import()`. */
const ban = (pattern, message) => ({
  selector: `:matches(ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration, TSImportType)[source.value=/${pattern.replaceAll('/', '\\x2f')}/]`,
  message,
});
/** A later block for the same file replaces the bans of an earlier one, so each names all of its own. */
const forbid = (...bans) => ({ 'no-restricted-syntax': ['error', ...bans] });
const climbingTo = (folders) => `^(\\.\\./)+(${folders.join('|')})(/|$)`;

const apps = ban('/apps/|^@/', 'Apps import libs, never the reverse.');
const dashboard = ban('/dashboard/|^@/', 'The two apps share only libs.');
const server = ban('/server/src/', 'The two apps share only libs.');
const impure = ban('^(node:|@nestjs/|#protocol/)', 'Rules and statistics do no I/O.');
const engines = ban(`engines/(${GAMES.join('|')})/`, "Only a game's own folders and the registry import its engine.");
const bundled = ban('^#engines/registry$', 'That lists the bundled games. Take the hosted ones from runtime/games.');
const http = [
  ban('^(\\.\\./)+http/|fastify|^node:https?$', 'This layer knows nothing of HTTP. Throw a CodedError.'),
  { selector: 'ImportSpecifier[imported.name=/^Http|Exception$/]', message: 'Throw a CodedError.' },
];

function serverLayer(layer, index) {
  const higher = LAYERS.slice(index + 1);
  const upward = ban(climbingTo(higher), `${layer} may import only the layers below it.`);
  const bans = [dashboard, upward, ...(layer === 'games' ? [] : [engines])];
  if (!['runtime', 'loader'].includes(layer)) bans.push(bundled);
  const files = [`apps/server/src/${layer}/**`];
  const low = index < LAYERS.indexOf('http') || WITHOUT_HTTP.includes(layer);
  return [
    { files, ignores: TESTS, rules: forbid(...bans) },
    low ? { files, ignores: [...TESTS, '**/*.controller.ts'], rules: forbid(...bans, ...http) } : [],
  ];
}

function dashboardLayer(layer, index) {
  const higher = DASHBOARD_LAYERS.slice(index + 1).join('|');
  const upward = ban(`^@/(${higher})/|^(\\.\\./)+(${higher})/`, `${layer} may import only the layers below it.`);
  const bans = [server, ...(higher ? [upward] : []), ...(layer === 'games' ? [] : [engines])];
  return { files: [`apps/dashboard/${layer}/**`], ignores: TESTS, rules: forbid(...bans) };
}

function engine(game) {
  const others = ['registry', ...GAMES.filter((other) => other !== game)];
  const beyond = ban(
    `^#(?!game/)|${climbingTo([...others, 'libs', '(game|analytics|protocol)/src'])}`,
    'An engine imports only #game and packages.',
  );
  return { files: [`libs/engines/${game}/**`], ignores: TESTS, rules: forbid(apps, impure, beyond) };
}

export default defineConfig(
  includeIgnoreFile(fileURLToPath(new URL('.gitignore', import.meta.url))),
  js.configs.recommended,
  { files: ['**/*.{js,mjs}'], languageOptions: { globals: globals.node } },
  { files: ['**/*.{ts,tsx}'], extends: [tseslint.configs.recommended] },
  {
    files: ['{apps,libs,examples}/**/*.{ts,tsx}'],
    ignores: TESTS,
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-non-null-assertion': 'error',
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
    },
  },
  { files: ['libs/**'], ignores: TESTS, rules: forbid(apps, engines) },
  {
    files: ['libs/{game,engines,analytics}/**'],
    ignores: TESTS,
    rules: {
      ...forbid(apps, impure, engines),
      'no-restricted-properties': [
        'error',
        { object: 'Math', property: 'random', message: 'Take a Random.' },
        { object: 'Date', property: 'now', message: 'Take the time as an argument.' },
      ],
    },
  },
  GAMES.map(engine),
  { files: ['apps/server/**'], rules: forbid(dashboard) },
  {
    files: ['apps/server/**'],
    ignores: [...TESTS, 'apps/server/src/runtime/thread.ts'],
    rules: {
      'no-restricted-imports': [
        'error',
        { name: 'node:worker_threads', importNames: ['Worker'], message: 'Use Thread, which is safe to end.' },
      ],
    },
  },
  LAYERS.map(serverLayer),
  { files: ['apps/server/src/errors.ts'], rules: forbid(ban('^\\.', 'errors is the lowest layer.'), engines, ...http) },
  { files: ['apps/dashboard/**/*.{ts,tsx}'], extends: [reactHooks.configs.flat.recommended], rules: forbid(server) },
  DASHBOARD_LAYERS.map(dashboardLayer),
  { files: TESTS, rules: { '@typescript-eslint/no-explicit-any': 'off' } },
);
