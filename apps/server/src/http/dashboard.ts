import { hash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { ANY_GAME } from '#protocol/pages';
import { API_PREFIX } from '#protocol/route';
import { findGame } from '../runtime/games';
import { PACKAGE_ROOT } from '../runtime/package';

const FOLDER = join(PACKAGE_ROOT, 'dist', 'dashboard');
const HASHED_FILES = join(FOLDER, '_next', 'static') + sep;
const NOT_FOUND_PAGE = join(FOLDER, '404.html');
/** The pages under `/<area>/<game>/`. */
const GAME_AREAS = ['play', 'analytics', 'tuning'];

export const IMMUTABLE = 'public, max-age=31536000, immutable';

const policies = new Map<string, string>();

/** Next writes each page's data as inline scripts, so the policy names exactly those by their hashes. */
function policyOf(page: string): string {
  const known = policies.get(page);
  if (known) return known;
  const scripts = readFileSync(page, 'utf8').matchAll(/<script(?![^>]*\ssrc=)[^>]*>(.*?)<\/script>/gs);
  const hashes = new Set(Array.from(scripts, ([, code = '']) => `'sha256-${hash('sha256', code, 'base64')}'`));
  const policy = [
    "default-src 'self'",
    ["script-src 'self'", ...hashes].join(' '),
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data: blob:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join('; ');
  policies.set(page, policy);
  return policy;
}

/** Serves the dashboard's static export, where it has been built. */
export async function serveDashboard(fastify: FastifyInstance): Promise<void> {
  if (!existsSync(FOLDER)) return;
  await fastify.register(fastifyStatic, {
    root: FOLDER,
    redirect: true,
    cacheControl: false,
    setHeaders(reply, file) {
      reply.header('cache-control', file.startsWith(HASHED_FILES) ? IMMUTABLE : 'no-cache');
      if (file.endsWith('.html')) reply.header('content-security-policy', policyOf(file));
    },
  });
  for (const area of GAME_AREAS) {
    fastify.get<{ Params: { '*': string } }>(`/${area}/*`, ({ params }, reply) => {
      const [first = '', ...rest] = params['*'].split('/');
      if (first === ANY_GAME) return reply.callNotFound();
      return reply.sendFile(['', area, findGame(first) ? ANY_GAME : first, ...rest].join('/'));
    });
  }
}

/** Gives false when the request is not a browser's for a page. */
export function sendNotFoundPage(reply: FastifyReply): boolean {
  const { url, headers } = reply.request;
  if (url.startsWith(API_PREFIX) || !headers.accept?.includes('text/html') || !existsSync(NOT_FOUND_PAGE)) return false;
  reply.status(404).type('text/html; charset=utf-8').header('content-security-policy', policyOf(NOT_FOUND_PAGE));
  void reply.send(readFileSync(NOT_FOUND_PAGE));
  return true;
}
