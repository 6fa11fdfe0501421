// Nest 12 and these dependencies ship only as ES modules, which jest loads once swc has turned them into CommonJS.
const ESM_ONLY = [
  '@nestjs',
  'path-to-regexp',
  'content-disposition',
  'cookie',
  'cuss',
  'jose',
  '@exodus/bytes',
  '@noble/hashes',
  'unicode-case-folding',
];

const swc = {
  swcrc: false,
  module: { type: 'commonjs' },
  jsc: {
    target: 'es2023',
    parser: { syntax: 'typescript', decorators: true },
    transform: { legacyDecorator: true, decoratorMetadata: true, useDefineForClassFields: false },
  },
};

module.exports = {
  testEnvironment: '<rootDir>/test/support/environment.js',
  roots: ['<rootDir>/libs', '<rootDir>/apps', '<rootDir>/test'],
  testMatch: ['**/*.spec.ts'],
  // These suites need a browser, a cluster, a registry or minutes, and have commands of their own.
  testPathIgnorePatterns: ['/node_modules/', '<rootDir>/test/(browser|cluster|k8s|install|faults|studio)/'],
  modulePathIgnorePatterns: ['<rootDir>/apps/dashboard/.next'],
  transform: { '\\.(tsx?|m?js)$': ['@swc/jest', swc] },
  transformIgnorePatterns: [`/node_modules/(?!(.*/)?(${ESM_ONLY.join('|')})/)`],
  moduleNameMapper: {
    '^#(game|analytics|protocol)/(.*)$': '<rootDir>/libs/$1/src/$2',
    '^kibitz/game$': '<rootDir>/libs/game/src/index.ts',
    '^kibitz/testing$': '<rootDir>/libs/game/src/testing/index.ts',
    '^kibitz/analytics$': '<rootDir>/libs/analytics/src/index.ts',
    '^#engines/(.*)$': '<rootDir>/libs/engines/$1',
    '^@/(.*)$': '<rootDir>/apps/dashboard/$1',
  },
  setupFiles: ['<rootDir>/test/support/seed.ts'],
  testTimeout: 120_000,
  // Jest leaves a core free by default, which on two cores nearly doubles the time.
  maxWorkers: Math.max(2, require('node:os').availableParallelism() - 1),
};
