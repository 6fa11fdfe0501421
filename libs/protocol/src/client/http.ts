import { problem } from '../common';
import { pathOf, type Route } from '../route';
import { KibitzError, unreachable } from './error';

export interface HttpRequest {
  readonly params?: object;
  readonly query?: object;
  readonly body?: unknown;
  readonly signal?: AbortSignal;
}

/** Sends one request and gives the body of a success as text. */
export async function fetchText(
  url: string,
  token: string | null,
  route: Route,
  request: HttpRequest,
): Promise<string> {
  const headers: Record<string, string> = token === null ? {} : { authorization: `Bearer ${token}` };
  let body: RequestInit['body'];
  if (route.upload === 'bytes') {
    headers['content-type'] = 'application/octet-stream';
    body = request.body as RequestInit['body'];
  } else if (request.body !== undefined) {
    headers['content-type'] = 'application/json';
    body = route.upload && typeof request.body === 'string' ? request.body : JSON.stringify(request.body);
  }

  let response: Response;
  let text: string;
  try {
    response = await fetch(url + pathOf(route, request), {
      method: route.method,
      headers,
      body,
      signal: request.signal,
    });
    text = await response.text();
  } catch {
    request.signal?.throwIfAborted();
    throw unreachable(url);
  }
  if (response.ok) return text;

  const { status } = response;
  if (response.headers.get('content-type')?.includes('problem+json')) {
    throw new KibitzError(problem.parse(JSON.parse(text)));
  }
  throw new KibitzError({ status, code: 'http-error', detail: `The server, or a proxy, answered ${status}.` });
}
