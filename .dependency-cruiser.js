// Import cycles, those of types included, which ESLint's plugins pass over. eslint.config.mjs holds the layers.
module.exports = {
  forbidden: [
    { name: 'no-cycle', severity: 'error', from: {}, to: { circular: true } },
    // An import that is not followed could hide a cycle.
    { name: 'unresolved', severity: 'error', from: {}, to: { couldNotResolve: true, path: '^(\\.|#|@/)' } },
  ],
  options: {
    exclude: '(^|/)(node_modules|\\.next|out)/|next-env\\.d\\.ts$',
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
  },
};
