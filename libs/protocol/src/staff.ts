import { z } from 'zod';
import { dateOrTime, pageOf, pageQuery, playerName, time } from './common';
import { tableFormat } from './figures';
import { displayName, member, role } from './players';
import { route } from './route';

export const listedMember = member.extend({ createdAt: time, revokedAt: time.nullable() });
export type ListedMember = z.infer<typeof listedMember>;

const withToken = z.object({ member: listedMember, token: z.string().describe('Shown only this once.') });

export const listStaff = route({
  method: 'GET',
  path: '/staff',
  summary: 'Members of staff and keys, the revoked ones last',
  access: 'admin',
  query: pageQuery,
  strict: true,
  response: pageOf(listedMember),
});

export const addMember = route({
  method: 'POST',
  path: '/staff',
  summary: 'Add a member of staff, or a key',
  access: 'admin',
  body: z.object({ name: displayName, role }),
  audited: ['name', 'role'],
  strict: true,
  response: withToken,
  status: 201,
});

export const changeRole = route({
  method: 'PATCH',
  path: '/staff/:id',
  summary: "Change a member's role",
  access: 'admin',
  body: z.object({ role }),
  audited: ['role'],
  strict: true,
  response: z.object({ member: listedMember }),
});

export const replaceToken = route({
  method: 'POST',
  path: '/staff/:id/token',
  summary: 'Give a member a new token, and end the old one',
  access: 'admin',
  strict: true,
  response: withToken,
  status: 201,
});

export const revokeMember = route({
  method: 'DELETE',
  path: '/staff/:id',
  summary: "Revoke a member's access; their name stays in the audit trail",
  access: 'admin',
  strict: true,
  response: z.object({ member: listedMember }),
});

export const AUDIT_OUTCOMES = ['done', 'refused', 'failed', 'unknown'] as const;

export const auditRecord = z.object({
  id: z.string(),
  at: time,
  actor: member.describe('With the role that they had then.'),
  action: z.string().describe("The route's name, such as `publishRules`, or `frame:` and a frame's."),
  target: z.string().describe("A player's or member's id, or else the route's parameters, joined by `/`."),
  targetName: z.string().nullable().describe("That player's or member's name now."),
  playerId: z.string().nullable().describe('Whose data it concerns.'),
  changes: z.boolean().describe('False for a reading.'),
  outcome: z
    .enum(AUDIT_OUTCOMES)
    .describe('`refused`: not allowed. `failed`: it changed nothing. `unknown`: under way, or the server failed.'),
  code: z.string().nullable().describe("The error's."),
  details: z
    .record(z.string(), z.unknown())
    .nullable()
    .describe('Such as a reason or a version. Null if it had no effect, or its player has been erased.'),
});
export type AuditRecord = z.infer<typeof auditRecord>;

export const listAudit = route({
  method: 'GET',
  path: '/audit',
  summary: 'What staff have done, the newest first; as CSV, all pages of it',
  access: 'admin',
  query: pageQuery.extend({
    actor: z.string().max(64).optional().describe("A member's id."),
    action: z.string().max(64).optional(),
    target: z.string().max(600).optional(),
    outcome: z.enum(AUDIT_OUTCOMES).optional(),
    changes: z.stringbool().optional().describe('True leaves readings out, and false gives only them.'),
    from: dateOrTime.optional(),
    to: dateOrTime.optional(),
    format: tableFormat,
  }),
  strict: true,
  response: pageOf(auditRecord),
});

export const getAuditFilters = route({
  method: 'GET',
  path: '/audit/filters',
  summary: 'The actors and actions by which the audit trail can be filtered',
  access: 'admin',
  response: z.object({
    actors: z.array(playerName),
    actions: z.array(z.object({ action: z.string(), summary: z.string() })),
  }),
});
