import { z } from 'zod';
import { displayName, me, session, timeZone } from './players';
import { route } from './route';

export const MIN_PASSWORD_LENGTH = 8;
export const MAX_PASSWORD_LENGTH = 1024;

const password = z.string().max(MAX_PASSWORD_LENGTH, `use at most ${MAX_PASSWORD_LENGTH} characters`);
const newPassword = password.min(MIN_PASSWORD_LENGTH, `use at least ${MIN_PASSWORD_LENGTH} characters`);
const done = z.object({});

export const signUp = route({
  method: 'POST',
  path: '/me/account',
  summary: 'Take a name and a password, keeping all progress',
  access: 'player',
  body: z.object({ name: displayName, password: newPassword }),
  response: me,
});

export const signIn = route({
  method: 'POST',
  path: '/sessions',
  summary: 'Sign in with a name and a password',
  access: 'anyone',
  body: z.object({ name: displayName, password }),
  response: session,
  status: 201,
});

export const signInExternally = route({
  method: 'POST',
  path: '/sessions/external',
  summary: "Sign in with a JWT from the studio's identity provider",
  access: 'anyone',
  body: z.object({
    token: z.string().min(1).max(16_384),
    adopt: z.boolean().default(true).describe('At a first sign-in, keep the guest whose token is sent as the bearer.'),
    name: displayName.optional().describe('For a new player.'),
    timeZone: timeZone.optional().describe('For a new player.'),
  }),
  strict: true,
  response: session.extend({ adopted: z.boolean() }),
  status: 201,
});

export const resetPassword = route({
  method: 'POST',
  path: '/sessions/reset',
  summary: 'Choose a new password by a link from support, and sign out everywhere else',
  access: 'anyone',
  body: z.object({ token: z.string().max(512), password: newPassword }),
  strict: true,
  response: session,
  status: 201,
});

export const signOut = route({
  method: 'DELETE',
  path: '/sessions/current',
  summary: 'Sign out on this device',
  access: 'player',
  response: done,
});

export const signOutEverywhere = route({
  method: 'DELETE',
  path: '/sessions',
  summary: 'Sign out on every device, this one included',
  access: 'player',
  response: done,
});

export const deleteAccount = route({
  method: 'DELETE',
  path: '/me',
  summary: 'Delete the account; its matches stay, anonymous',
  access: 'player',
  response: done,
});

export const getPresence = route({
  method: 'GET',
  path: '/matches/:id/presence',
  summary: "Which of a match's players are watching it now",
  access: 'anyone',
  response: z.object({ connected: z.array(z.string()).describe('Player ids. A bot is always there.') }),
});
