const base = require('../../jest.config.js');

module.exports = {
  ...base,
  rootDir: '../..',
  roots: ['<rootDir>/test/browser'],
  testPathIgnorePatterns: ['/node_modules/'],
  // Each file runs a server and a browser of its own.
  maxWorkers: 1,
  testTimeout: 240_000,
};
