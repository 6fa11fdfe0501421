import type { ServerResponse } from 'node:http';
import { abandoned } from '../errors';

/** Aborts when the client leaves unanswered. Fastify's `request.signal` also does once a body has been read. */
export function departureOf(response: ServerResponse): AbortSignal {
  const departure = new AbortController();
  const onClose = (): unknown => response.writableEnded || departure.abort(abandoned());
  if (response.destroyed) onClose();
  else response.once('close', onClose);
  return departure.signal;
}
