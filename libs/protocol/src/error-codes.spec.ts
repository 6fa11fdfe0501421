import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ERROR_CODES } from './error-codes';

const ROOT = join(__dirname, '../../..');
/** These report to the terminal or the page of `kibitz dev`, or hold the list itself. */
const NEVER_SENT = /\.spec\.ts$|\/(loader|testing|check|dev)\/|error-codes\.ts$/;

/** What stands before a code in the source, or how such a code begins. A wrong fact or game is thrown, not sent. */
const LEADS = [
  /new CodedError\(\s*[^,]+,\s*/,
  /\brefuse\(\s*/,
  /\bcode: (?!'custom')/,
  /\b[A-Z_]*(?:CODE|FAULT) = /,
  /(?='(?:invalid-(?!fact|game)|level-))/,
];
const CODE = new RegExp(`(?:${LEADS.map(({ source }) => source).join('|')})'([a-z]+(?:-[a-z]+)*)'`, 'g');

it('lists exactly the codes that the server, the games and the client give', () => {
  const files = ['apps/server/src', 'libs'].flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' }).map((name) => `${folder}/${name}`),
  );
  const given = files
    .filter((file) => file.endsWith('.ts') && !NEVER_SENT.test(file.replaceAll('\\', '/')))
    .flatMap((file) => Array.from(readFileSync(join(ROOT, file), 'utf8').matchAll(CODE), ([, code]) => code));
  expect(ERROR_CODES).toEqual([...new Set(given)].sort());
});
