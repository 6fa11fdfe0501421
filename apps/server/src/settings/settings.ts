import { DAY } from '#game/time';

export const ROLES = ['all', 'api', 'projector', 'relay'] as const;
export type Role = (typeof ROLES)[number];

/** Checked settings. Plain data, so that worker threads get a copy; a class, so that Nest can inject it. */
export abstract class Settings {
  abstract readonly port: number;
  abstract readonly host: string;
  /** An absolute path. */
  abstract readonly data: string;
  abstract readonly demo: boolean;
  abstract readonly role: Role;
  /** Unset: SQLite in the data folder. */
  abstract readonly storeUrl?: string;
  /** Unset: SQLite in the data folder. */
  abstract readonly databaseUrl?: string;
  /** Unset: the projections subscribe to the log themselves. */
  abstract readonly kafkaBrokers?: readonly string[];
  abstract readonly kafkaTopic: string;
  /** Used only when Kibitz has to create the topic. */
  abstract readonly kafkaPartitions: number;
  abstract readonly kafkaTls: boolean;
  abstract readonly kafkaCaFile?: string;
  abstract readonly kafkaCertFile?: string;
  abstract readonly kafkaKeyFile?: string;
  /** Used only with a username. */
  abstract readonly kafkaSaslMechanism: 'plain' | 'scram-sha-256' | 'scram-sha-512';
  abstract readonly kafkaUsername?: string;
  abstract readonly kafkaPassword?: string;
  abstract readonly designerToken?: string;
  abstract readonly rateLimits: boolean;
  /** How many proxies in front of the server may be believed about a client's address. */
  abstract readonly trustProxy: number;
  /** Origins other than the server's own whose pages may use the API and the WebSocket. */
  abstract readonly origins: readonly string[];
  abstract readonly logLevel: 'silent' | 'error' | 'warn' | 'info' | 'debug';
  /** On shutdown, how long to go on serving after readiness fails, for a load balancer to notice. */
  abstract readonly drainSeconds: number;
}

/** How far back a demo's play, and its first rules, are dated. */
export const DEMO_SPAN_MS = 30 * DAY;

export function servesPlayers({ role }: Settings): boolean {
  return role === 'all' || role === 'api';
}
