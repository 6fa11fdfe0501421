import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, includeIgnoreFile } from 'eslint/config';
import globals from 'globals';
import { fileURLToPath } from 'node:url';
import tseslint from 'typescript-eslint';

const TESTS = ['**/*.spec.ts', 'test/**'];

const forbid = (...patterns) => ({ 'no-restricted-imports': ['error', { patterns }] });
const apps = { group: ['**/apps/**'], message: 'Apps import libs, never the reverse.' };
const impure = { group: ['node:*', '@nestjs/*', '#protocol/*'], message: 'Rules and statistics do no I/O.' };

export default defineConfig(
  includeIgnoreFile(fileURLToPath(new URL('.gitignore', import.meta.url))),
  js.configs.recommended,
  { files: ['**/*.{js,mjs}'], languageOptions: { globals: globals.node } },
  { files: ['**/*.{ts,tsx}'], extends: [tseslint.configs.recommended] },
  {
    files: ['{apps,libs}/**/*.{ts,tsx}'],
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
  { files: ['libs/**'], ignores: TESTS, rules: forbid(apps) },
  {
    files: ['libs/{game,engines,analytics}/**'],
    ignores: TESTS,
    rules: {
      ...forbid(apps, impure),
      'no-restricted-properties': [
        'error',
        { object: 'Math', property: 'random', message: 'Take a Random.' },
        { object: 'Date', property: 'now', message: 'Take the time as an argument.' },
      ],
    },
  },
  {
    files: ['apps/server/**'],
    rules: forbid({ group: ['**/dashboard/**'], message: 'The two apps share only libs.' }),
  },
  {
    files: ['apps/server/src/{store,play,live,replay}/**'],
    ignores: TESTS,
    rules: forbid(
      { group: ['**/dashboard/**'], message: 'The two apps share only libs.' },
      { regex: '^#engines/(?!registry$)', message: 'The spine never names a game.' },
    ),
  },
  {
    files: ['apps/dashboard/**/*.{ts,tsx}'],
    extends: [reactHooks.configs.flat.recommended],
    rules: forbid({ group: ['**/server/src/**'], message: 'The two apps share only libs.' }),
  },
  { files: TESTS, rules: { '@typescript-eslint/no-explicit-any': 'off' } },
);
