import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';

const ROOT = join(__dirname, '../..');
const WRITTEN = ['*.{md,json}', '{apps,bin,docker,docs,examples,k8s,libs,scripts}/**'];
const NOT_WRITTEN = ['**/{node_modules,out}/**', '**/*.png'];

/** The name `kibitz` on the npm registry is someone else's, and each of these would fetch that package. */
const FETCHES = [
  /\b(npx|bunx|pnpx|(npm|pnpm|yarn|bun) (i|install|add|exec|x|dlx|create|init|update))( +-\S*)* +kibitz(?![\w/.-]*[\w/])/,
  /"kibitz": *"([\^~*>\d]|latest)/,
];
const fetches = (line: string) => FETCHES.some((pattern) => pattern.test(line));

it.each([
  ['Run `npx kibitz serve`.', true],
  ['npx --yes kibitz@latest new game', true],
  ['npm install -g kibitz', true],
  ['Then npm i kibitz.', true],
  ['"kibitz": "^0.1.0"', true],
  ['npm run kibitz -- simulate', false],
  ['npm install kibitz-0.1.0.tgz', false],
  ['"kibitz": "file:vendor/kibitz-0.1.0.tgz"', false],
])('tells whether %j fetches from the registry', (line, expected) => {
  expect(fetches(line)).toBe(expected);
});

it('is fetched by nothing in the sources, the manual or the templates', () => {
  const files = globSync(WRITTEN, { cwd: ROOT, ignore: NOT_WRITTEN });
  expect(files).toEqual(expect.arrayContaining(['README.md', 'examples/common/Dockerfile']));
  const found = files.flatMap((file) =>
    readFileSync(join(ROOT, file), 'utf8')
      .split('\n')
      .filter(fetches)
      .map((line) => `${file}: ${line}`),
  );
  expect(found).toEqual([]);
});
