// Writes the generated pages of docs/reference from the built server's declarations.
// With --check it writes nothing, and fails if a page is stale.
require('reflect-metadata');
const fs = require('node:fs');
const path = require('node:path');
const ts = require('typescript');
const { z } = require('zod');
const { buildProgram } = require('../dist/apps/server/src/cli/program');
const { LIMITS } = require('../dist/apps/server/src/settings/limits');
const { variableOf } = require('../dist/apps/server/src/settings/read-settings');
const { settingsSchema } = require('../dist/apps/server/src/settings/settings');
const { GAMES } = require('../dist/libs/engines/registry');
const { KIT_LIMITS } = require('../dist/libs/game/src/kit/limits');
const { clientFrames } = require('../dist/libs/protocol/src/frames');
const routes = require('../dist/libs/protocol/src/routes');

const inRoot = (name) => path.join(__dirname, '..', name);
const code = (text) => `\`${text}\``;
const codes = (names) => names.map(code).join(', ');

function table(heads, rows) {
  const line = (cells) => `| ${cells.map((cell) => String(cell).replaceAll('|', '\\|')).join(' | ')} |`;
  return [heads, heads.map(() => '---'), ...rows].map(line).join('\n');
}

function declaration(file, declared) {
  const source = ts.createSourceFile(file, fs.readFileSync(inRoot(file), 'utf8'), ts.ScriptTarget.Latest, true);
  const find = (node) => (node.name?.text === declared && !ts.isImportSpecifier(node) ? node : node.forEachChild(find));
  return find(source);
}

/** `[name, doc comment, node]` for each member of an object constant or an interface. */
function comments(file, declared) {
  const { members, initializer } = declaration(file, declared);
  return (members ?? (initializer.expression ?? initializer).properties).map((member) => {
    const { name, jsDoc } = member;
    if (!jsDoc) throw new Error(`Give ${declared}.${name.text} a doc comment, in ${file}.`);
    return [name.text, jsDoc.at(-1).comment.replaceAll('\n', ' '), member];
  });
}

function fieldsOf(schema) {
  if (!schema) return [];
  const { properties = {}, required = [] } = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  return Object.keys(properties).map((name) => (required.includes(name) ? name : `${name}?`));
}

function routesPage() {
  const rows = Object.entries(routes)
    .filter(([, route]) => route.method)
    .sort(([, a], [, b]) => (`${a.path} ${a.method}` < `${b.path} ${b.method}` ? -1 : 1))
    .map(([name, route]) => [
      `${code(`${route.method} ${route.path}`)}<br>${name}${route.strict ? ' (strict)' : ''}`,
      route.access,
      route.summary,
      [route.query && codes(fieldsOf(route.query)), route.body && (route.upload ? 'a file' : bodyOf(route.body))]
        .filter(Boolean)
        .join('; '),
    ]);
  const frames = 'libs/protocol/src/frames.ts';
  return [
    '# Routes and frames',
    '[The API](api.md) gives the conventions, and `/api/v1/openapi.json` every field of every request and answer.',
    '## Routes',
    'Paths are under `/api/v1`. Below each is its name in `kibitz/client`. [Staff](../operate/staff.md#roles) says which roles each kind of access admits. `?` marks an optional field.',
    table(['Route', 'Who', 'Does', 'Query; `{body}`'], rows),
    '## Frames that you send',
    table(
      ['`event`', '`data`', 'Does'],
      comments(frames, 'clientFrames').map(([name, text]) => [code(name), bodyOf(clientFrames[name]), text]),
    ),
    '## Frames that you get',
    table(
      ['`event`', 'Says'],
      [...comments(frames, 'ServerFrames'), ...comments(frames, 'Notices')].map(([name, text]) => [code(name), text]),
    ),
    '## Webhooks',
    table(
      ['`type`', '`data`', 'Says'],
      comments('libs/protocol/src/webhooks.ts', 'webhookData').map(([name, text]) => [
        code(name),
        bodyOf(routes.webhookData[name]),
        text,
      ]),
    ),
  ];
}

function bodyOf(schema) {
  return code(`{${fieldsOf(schema).join(', ')}}`);
}

function commandsPage() {
  const sections = (command, words) => {
    const help = command.createHelp();
    const rows = [
      ...help.visibleArguments(command).map((argument) => [code(argument.name()), help.argumentDescription(argument)]),
      ...command.options.map((option) => [code(option.flags), help.optionDescription(option)]),
    ];
    const description = command.description().replace(/\.?$/, '.');
    return [
      `## ${words}`,
      `${code(`${words} ${command.usage()}`)}: ${description}`,
      ...(rows.length > 0 ? [table(['Argument or flag', 'Means'], rows)] : []),
      ...command.commands.flatMap((sub) => sections(sub, `${words} ${sub.name()}`)),
    ];
  };
  return [
    '# Commands',
    '[Getting Kibitz](../build/install.md) says how to run `kibitz`. Each flag can also be set by an environment variable. If both are set, the flag is used.',
    ...sections(buildProgram(), 'kibitz'),
  ];
}

function settingsPage() {
  const defaults = settingsSchema.parse({});
  const shown = (value) => (typeof value === 'boolean' ? (value ? 'on' : 'off') : String(value ?? ''));
  const rows = Object.entries(settingsSchema.shape).map(([name, { description }]) => {
    if (!description) throw new Error(`Give the setting ${name} a description.`);
    return [code(variableOf(name)), shown(defaults[name]) && code(shown(defaults[name])), description];
  });
  return [
    '# Settings',
    'A bad value stops start-up with one line that names it. Some settings are also [flags](commands.md#kibitz-serve).',
    table(['Variable', 'Default', 'Means'], rows),
  ];
}

function limitRows(file, declared, limits) {
  const count = (number) => number.toLocaleString('en-US');
  const shown = (name, limit) => {
    if (limit.duration) return `${count(limit.points)} in ${limit.duration} s`;
    if (!name.endsWith('Bytes')) return count(limit);
    return limit < 2 ** 20 ? `${limit / 2 ** 10} KiB` : `${limit / 2 ** 20} MiB`;
  };
  return comments(file, declared).map(([name, text]) => [shown(name, limits[name]), text]);
}

function limitsPage() {
  return [
    '# Limits',
    'Past a limit the server refuses with a coded error, and changes nothing. Each replica counts rates for itself. A 429 over HTTP has `Retry-After`. [The API](api.md#other-limits) lists a few more.',
    table(['Limit', 'On'], limitRows('apps/server/src/settings/limits.ts', 'LIMITS', LIMITS)),
    "## A kit's game",
    'Sizes are the length of the JSON.',
    table(['Limit', 'On'], limitRows('libs/game/src/kit/limits.ts', 'KIT_LIMITS', KIT_LIMITS)),
  ];
}

/** A member as it is written: `view?(state, { seat, ended })`. */
function usage({ name, questionToken, type, parameters = type?.parameters }) {
  const word = ({ name, type }) =>
    ts.isTypeLiteralNode(type) ? `{ ${type.members.map((member) => member.name.text).join(', ')} }` : name.text;
  return `${name.text}${questionToken ? '?' : ''}${parameters ? `(${parameters.map(word).join(', ')})` : ''}`;
}

function gamePage() {
  const section = (heading, file, declared) => [
    `## ${heading}`,
    table(
      ['Field', 'Means'],
      comments(`libs/game/src/${file}.ts`, declared).map(([, text, member]) => [code(usage(member)), text]),
    ),
  ];
  return [
    '# kibitz/game',
    'It exports the [kits](../build/kits.md) `puzzle` and `turnBased`, Zod as `z`, and the type `Random`; for [boards](../build/boards.md) the types `Board`, `BoardUpdate`, `ViewOf` and `MoveOf`; and for [the bare contract](../build/contract.md) `Game`, `GameTypes`, `accept` and `refuse`. Your editor shows an example for each. `?` marks an optional field. See also the [limits](limits.md#a-kits-game).',
    ...section('Both kits', 'kit/definition', 'Definition'),
    ...section('puzzle', 'kit/puzzle/definition', 'PuzzleParts'),
    ...section('Any level', 'kit/puzzle/definition', 'LevelHeading'),
    ...section('turnBased', 'kit/table/definition', 'TableParts'),
    ...section('A move', 'kit/definition', 'MoveRule'),
    ...section("A move's context", 'kit/definition', 'MoveContext'),
    ...section('Random', 'random', 'Random'),
  ];
}

function rulesPage() {
  const rows = ({ schemas, defaultRules, affects }) =>
    Object.entries(z.toJSONSchema(schemas.rules, { io: 'input' }).properties).map(([name, rule]) => [
      code(name),
      code(JSON.stringify(defaultRules[name])),
      rule.maximum === undefined ? '' : `${rule.minimum} to ${rule.maximum}`,
      affects[name],
      rule.description,
    ]);
  return [
    "# The bundled games' rules",
    "A rule's effect decides how a change to it is [previewed](../tune/methods.md#sweeps-and-previews).",
    ...GAMES.flatMap((game) => [
      `## ${game.title}`,
      table(['Rule', 'Default', 'Range', 'Effect', 'Means'], rows(game)),
    ]),
  ];
}

const PAGES = {
  routes: routesPage,
  commands: commandsPage,
  settings: settingsPage,
  limits: limitsPage,
  rules: rulesPage,
  game: gamePage,
};

for (const [name, blocks] of Object.entries(PAGES)) {
  const file = `docs/reference/${name}.md`;
  const text = `${['<!-- Generated by `npm run docs`. Edit the declarations, not this page. -->', ...blocks()].join('\n\n')}\n`;
  if (!process.argv.includes('--check')) {
    fs.writeFileSync(inRoot(file), text);
  } else if (fs.readFileSync(inRoot(file), 'utf8').replaceAll('\r\n', '\n') !== text) {
    console.error(`${file} is stale. Run \`npm run docs\`.`);
    process.exitCode = 1;
  }
}
