// `kibitz/testing`. Whatever is exported here is kept working for good.

export { given } from './given';
export type { Scenario } from './scenario';
