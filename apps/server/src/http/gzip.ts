import { promisify } from 'node:util';
import zlib from 'node:zlib';
import { negotiate } from '@fastify/accept-negotiator';
import type { FastifyReply } from 'fastify';

const gunzip = promisify(zlib.gunzip);

/** Sets the reply's headers, and gives the body: the bytes as they are, unless the client does not take gzip. */
export async function gzippedJsonBody(reply: FastifyReply, gzipped: Buffer): Promise<Buffer> {
  const vary = [reply.getHeader('vary') ?? [], 'accept-encoding'].flat().join(', ');
  reply.type('application/json; charset=utf-8').header('vary', vary);
  if (!negotiate(reply.request.headers['accept-encoding']?.toLowerCase() ?? '', ['gzip'])) return gunzip(gzipped);
  reply.header('content-encoding', 'gzip');
  return gzipped;
}
