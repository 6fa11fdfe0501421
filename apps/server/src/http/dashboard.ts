import { hash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { ANY_GAME, BASE_PATH_MARK } from '#protocol/pages';
import { API_PREFIX } from '#protocol/route';
import { findGame } from '../runtime/games';
import { PACKAGE_ROOT } from '../runtime/package';

const FOLDER = join(PACKAGE_ROOT, 'dist', 'dashboard');
const HASHED_FILES = join(FOLDER, '_next', 'static') + sep;
const NOT_FOUND_PAGE = join(FOLDER, '404.html');
/** The pages under `/<area>/<game>/`. */
const GAME_AREAS = ['play', 'analytics', 'tuning'];

export const IMMUTABLE = 'public, max-age=31536000, immutable';

const TEXT_TYPES = /^(text\/|application\/javascript)/;

const policies = new Map<string, string>();

function readPage(page: string, basePath: string): string {
  return readFileSync(page, 'utf8').replaceAll(BASE_PATH_MARK, basePath);
}

/** Next writes each page's data as inline scripts, so the policy names exactly those by their hashes. */
function policyOf(page: string, basePath: string): string {
  const known = policies.get(basePath + page);
  if (known) return known;
  const scripts = readPage(page, basePath).matchAll(/<script(?![^>]*\ssrc=)[^>]*>(.*?)<\/script>/gs);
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
  policies.set(basePath + page, policy);
  return policy;
}

/** Writes the base path into a redirect or a text file. The tag is of the result, so a new path is never answered 304. */
async function underBasePath(reply: FastifyReply, payload: unknown, basePath: string): Promise<unknown> {
  if (reply.hasHeader('location')) reply.header('location', basePath + String(reply.getHeader('location')));
  if (!(payload instanceof Readable) || !TEXT_TYPES.test(String(reply.getHeader('content-type')))) return payload;
  reply.removeHeader('content-length');
  if (reply.request.method === 'HEAD') return payload;
  const body = (await text(payload)).replaceAll(BASE_PATH_MARK, basePath);
  if (reply.getHeader('cache-control') === IMMUTABLE) return body;
  const tag = `"${hash('sha1', body, 'base64url')}"`;
  reply.header('etag', `W/${tag}`);
  if (!reply.request.headers['if-none-match']?.includes(tag)) return body;
  reply.status(304);
  return null;
}

/** Serves the dashboard's static export, where it has been built. */
export async function serveDashboard(fastify: FastifyInstance, basePath: string): Promise<void> {
  // In a scope of its own, so that the API's answers skip the hook.
  if (existsSync(FOLDER)) await fastify.register((scope) => serveFiles(scope, basePath));
}

async function serveFiles(fastify: FastifyInstance, basePath: string): Promise<void> {
  fastify.addHook('onSend', (_, reply, payload) => underBasePath(reply, payload, basePath));
  await fastify.register(fastifyStatic, {
    root: FOLDER,
    redirect: true,
    cacheControl: false,
    // These would describe the file, which is not what is sent.
    etag: false,
    lastModified: false,
    acceptRanges: false,
    setHeaders(reply, file) {
      reply.header('cache-control', file.startsWith(HASHED_FILES) ? IMMUTABLE : 'no-cache');
      if (file.endsWith('.html')) reply.header('content-security-policy', policyOf(file, basePath));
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
export function sendNotFoundPage(reply: FastifyReply, basePath: string): boolean {
  const { url, headers } = reply.request;
  if (url.startsWith(API_PREFIX) || !headers.accept?.includes('text/html') || !existsSync(NOT_FOUND_PAGE)) return false;
  reply.status(404).type('text/html; charset=utf-8');
  reply.header('content-security-policy', policyOf(NOT_FOUND_PAGE, basePath));
  void reply.send(readPage(NOT_FOUND_PAGE, basePath));
  return true;
}
