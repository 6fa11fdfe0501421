import { z } from 'zod';
import { LEVEL_CHANGE_KINDS } from '#game/catalog';
import { pageOf, pageQuery, time } from './common';
import { route } from './route';

const game = z.string();
const matchId = z.string().nullable().describe('Null for a solo or private match, since its id opens it.');

/** The `data` of each webhook, by `type`. */
export const webhookData = {
  /** A match that a person played in has ended. */
  'match.finished': z.object({
    game,
    matchId,
    mode: z.string(),
    level: z.string().nullable(),
    outcome: z.string().nullable(),
    winnerId: z.string().nullable(),
    players: z.array(z.object({ id: z.string(), score: z.number(), placing: z.int().nullable() })),
  }),
  /** The turn has come to a person. */
  'turn.started': z.object({ game, matchId, playerId: z.string() }),
  /** A person has earned an achievement. */
  'achievement.earned': z.object({ game, playerId: z.string(), achievement: z.string(), title: z.string() }),
  /** A new version of the rules is in force, by hand or by a schedule. */
  'rules.published': z.object({ game, version: z.int(), note: z.string() }),
  /** Levels have been added, replaced or withdrawn. */
  'levels.published': z.object({ game, kind: z.enum(LEVEL_CHANGE_KINDS) }),
};
export type WebhookType = keyof typeof webhookData;
export const WEBHOOK_TYPES = Object.keys(webhookData) as [WebhookType, ...WebhookType[]];

/** The body that a receiver gets. `timestamp` is when it happened. */
export type Webhook = {
  [Type in WebhookType]: { type: Type; timestamp: string; data: z.infer<(typeof webhookData)[Type]> };
}[WebhookType];

export const DELIVERY_STATES = ['pending', 'delivered', 'failed'] as const;

export const delivery = z.object({
  id: z.string().describe('Its `webhook-id`.'),
  receiver: z.string().describe("The receiver's `id`."),
  type: z.enum(WEBHOOK_TYPES),
  body: z.string(),
  at: time.describe('When it happened.'),
  state: z.enum(DELIVERY_STATES).describe('`failed`: it has been given up.'),
  attempts: z.int(),
  triedAt: time.nullable(),
  nextAt: time.nullable(),
  result: z.string().nullable().describe('Of the last attempt: a status such as `HTTP 503`, or why there was none.'),
});
export type Delivery = z.infer<typeof delivery>;

export const listDeliveries = route({
  method: 'GET',
  path: '/webhooks/deliveries',
  summary: 'The receivers of webhooks, and recent deliveries, the newest first',
  access: 'admin',
  query: pageQuery.extend({ state: z.enum(DELIVERY_STATES).optional(), receiver: z.string().max(64).optional() }),
  strict: true,
  response: pageOf(delivery).extend({
    receivers: z.array(
      z.object({
        id: z.string(),
        url: z.string().describe('Without its query, which may hold a secret.'),
        events: z.array(z.enum(WEBHOOK_TYPES)),
        pending: z.int(),
      }),
    ),
  }),
});
