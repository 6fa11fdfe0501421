export * from './confidence';
export * from './par';
export * from './quantiles';
export * from './rates';
export * from './spikes';
export * from './threshold';
