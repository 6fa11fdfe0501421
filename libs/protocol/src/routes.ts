export * from './accounts';
export * from './analytics';
export * from './catalog';
export * from './match-list';
export * from './matches';
export * from './players';
export * from './simulations';
export * from './tuning';
