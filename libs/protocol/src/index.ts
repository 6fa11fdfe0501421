export type { GameId, TypesByGame } from '#engines/registry';
export * from './client/client';
export * from './client/error';
export type { Connection, Watch, WatchedView, Watcher } from './client/live';
export * from './common';
export * from './figures';
export * from './frames';
export * from './route';
export * from './routes';
