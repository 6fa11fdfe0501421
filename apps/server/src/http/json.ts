import { Readable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { promisify } from 'node:util';
import zlib from 'node:zlib';
import { negotiate } from '@fastify/accept-negotiator';
import type { FastifyReply } from 'fastify';
import { jsonFault } from '#game/json-file';
import { CodedError } from '../errors';
import { LIMITS } from '../settings/limits';
import type { ApiRequest } from './endpoint';

const JSON_TYPE = 'application/json; charset=utf-8';
const PIECE_LENGTH = 2 ** 19;

function malformed(fault: string | null): CodedError {
  return new CodedError('invalid', 'malformed-json', `This ${fault ?? 'is not valid JSON.'}`);
}

/** Parses a body or a frame. The parser that knows lines is slower, so it only words a failure. */
export function parseJson(text: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text.trim());
  } catch {
    throw malformed(jsonFault(text));
  }
  if (text.length > 2 * LIMITS.jsonDepth && deeperThan(LIMITS.jsonDepth, value)) {
    throw new CodedError('invalid', 'too-deep', `JSON may be nested ${LIMITS.jsonDepth} levels deep at most.`);
  }
  return value;
}

/** For what a designer may have written by hand, such as rules: a repeated key is refused too. */
export function parseWrittenJson(text: string): unknown {
  const value = parseJson(text);
  const fault = jsonFault(text);
  if (fault) throw malformed(fault);
  return value;
}

function deeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => deeperThan(levels - 1, inner));
}

/** Sets the reply's headers, and gives the body: the bytes as they are, unless the client does not take gzip. */
export async function gzippedJsonBody(reply: FastifyReply, gzipped: Buffer): Promise<Buffer> {
  const vary = [reply.getHeader('vary') ?? [], 'accept-encoding'].flat().join(', ');
  reply.type(JSON_TYPE).header('vary', vary);
  if (!negotiate(reply.request.headers['accept-encoding']?.toLowerCase() ?? '', ['gzip']))
    return promisify(zlib.gunzip)(gzipped);
  reply.header('content-encoding', 'gzip');
  return gzipped;
}

/**
 * The body of `head` with a list that may be very long. That is encoded a piece at a time, as fast as it is read, so
 * that play gets in between. An item that throws in the first piece gives an error; a later one cuts the answer off.
 */
export function longJsonBody(
  reply: FastifyReply,
  head: object,
  field: string,
  items: Iterable<object>,
): string | Readable {
  const pieces = piecesOf({ ...head, warnings: (reply.request as ApiRequest).warnings }, field, items);
  let piece = pieces.next();
  reply.type(JSON_TYPE);
  if (piece.done) return piece.value;
  async function* paced(): AsyncGenerator<string> {
    for (; !piece.done; piece = pieces.next()) {
      yield piece.value;
      await nextTurn();
    }
    yield piece.value;
  }
  return Readable.from(paced(), { objectMode: false });
}

/** Returns the last piece. */
function* piecesOf(head: object, field: string, items: Iterable<object>): Generator<string, string> {
  let [piece, separator] = [JSON.stringify({ ...head, [field]: [] }).slice(0, -2), ''];
  for (const item of items) {
    piece += separator + JSON.stringify(item);
    separator = ',';
    if (piece.length < PIECE_LENGTH) continue;
    yield piece;
    piece = '';
  }
  return `${piece}]}`;
}
