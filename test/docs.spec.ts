import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, matchesGlob } from 'node:path';
import { advice, levels } from '../docs/examples/advice';

const ROOT = join(__dirname, '..');
const inDocs = readdirSync(join(ROOT, 'docs'), { recursive: true, encoding: 'utf8' }).map((name) => join('docs', name));
const PAGES = ['README.md', ...inDocs.filter((name) => name.endsWith('.md'))];

const read = (file: string) => readFileSync(join(ROOT, file), 'utf8').replaceAll('\r\n', '\n');
const prose = (page: string) => read(page).replace(/```.*?```/gs, '');

/** As GitHub makes them. */
const anchors = (page: string) =>
  [...prose(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading!
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

const links = PAGES.flatMap((page) =>
  [...prose(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, path, anchor]) => ({
    page,
    file: path ? join(dirname(page), path) : page,
    anchor,
  })),
);

it('links only to files and headings that exist', () => {
  const resolves = ({ file, anchor }: (typeof links)[number]) =>
    existsSync(join(ROOT, file)) && (anchor === undefined || anchors(file).includes(anchor));
  expect(links.filter((link) => !resolves(link))).toEqual([]);
});

it('links only to files that the packed package holds', () => {
  const packed: string[] = ['README.md', ...JSON.parse(read('package.json')).files];
  const isPacked = (file: string) => packed.some((glob) => matchesGlob(file, glob) || matchesGlob(file, `${glob}/**`));
  expect(links.filter(({ file }) => !isPacked(file))).toEqual([]);
});

it('links to every page and picture from another page', () => {
  const linked = new Set(links.filter(({ page, file }) => page !== file).map(({ file }) => file));
  expect(inDocs.filter((name) => /\.(md|png)$/.test(name) && !linked.has(name))).toEqual([]);
});

it('quotes all TypeScript from the file that a comment names, which other tests run', () => {
  const lines = (code: string) => `\n${code.trim().replace(/^ +/gm, '')}\n`;
  const blocks = PAGES.flatMap((page) =>
    [...read(page).matchAll(/(?:<!-- (\S+) -->\s+)?```ts\n(.*?)```/gs)].map(([, file, code]) => ({ page, file, code })),
  );
  expect(blocks.filter(({ file, code }) => !file || !lines(read(file)).includes(lines(code!)))).toEqual([]);
});

it('has a reference that agrees with the declarations', () => {
  const { status, stderr } = spawnSync(process.execPath, ['scripts/docs.js', '--check'], {
    cwd: ROOT,
    encoding: 'utf8',
  });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
});

it('gives the right answers in its example of the statistics', () => {
  expect(advice).toMatchObject({ verdict: 'change', par: 11, achieved: 0.7, current: 0.3 });
  expect(levels.filter(({ spike }) => spike)).toMatchObject([{ difficulty: 0.7, neighbours: 0.25 }]);
});
