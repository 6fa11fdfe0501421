export * from './calibration';
export * from './confidence';
export * from './correlation';
export { compareArms, playersPerArm, sampleRatio, type Difference, type Effect, type Plan } from './experiments';
export * from './par';
export * from './quantiles';
export * from './rates';
export * from './spikes';
export * from './threshold';
