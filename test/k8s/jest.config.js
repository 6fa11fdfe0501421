module.exports = {
  ...require('../cluster/jest.config'),
  roots: ['<rootDir>/test/k8s'],
  globalSetup: '<rootDir>/test/k8s/support/install.ts',
};
