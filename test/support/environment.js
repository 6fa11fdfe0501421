const { rmSync } = require('node:fs');
const { TestEnvironment } = require('jest-environment-node');

/** An `afterAll` in a helper would run before the spec's own, while its server still writes to the folder. */
module.exports = class extends TestEnvironment {
  async setup() {
    await super.setup();
    this.global.foldersToRemove = [];
  }

  async teardown() {
    for (const folder of this.global.foldersToRemove) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    await super.teardown();
  }
};
