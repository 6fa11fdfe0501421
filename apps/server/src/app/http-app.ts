import type { IncomingMessage } from 'node:http';
import helmet from '@fastify/helmet';
import type { DynamicModule } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { isRecord } from '#game/file-fields';
import { API_PREFIX } from '#protocol/route';
import * as protocol from '#protocol/routes';
import { decodeText } from '#protocol/text';
import { CodedError, demand } from '../errors';
import { basePathOf, withoutBasePath } from '../http/base-path';
import { serveBoards } from '../http/boards';
import { serveDashboard } from '../http/dashboard';
import { namedRoutes, type ApiRequest } from '../http/endpoint';
import { parseJson, parseWrittenJson } from '../http/json';
import { openApiDocument } from '../http/openapi';
import { failureOf, ProblemFilter, sendFailure } from '../http/problem';
import { Handshakes } from '../live/handshake';
import { SocketAdapter } from '../live/socket-adapter';
import { nestLogger, type Log } from '../runtime/log';
import { LIMITS } from '../settings/limits';
import { servesPlayers, type Settings } from '../settings/settings';
import { AuditInterceptor } from '../staff/audit.interceptor';
import { AccessGuard } from './access.guard';
import { closeUnusedConnections } from './unused-connections';

const REQUEST_TIMEOUT_MS = 120_000;
const MAX_PARAMETER_LENGTH = 256;

export const ROUTES = namedRoutes(protocol).map(([, route]) => route);

/** The Nest application on Fastify, set up and not yet listening. */
export async function createHttpApp(
  root: DynamicModule,
  settings: Settings,
  log: Log,
): Promise<NestFastifyApplication> {
  const basePath = basePathOf(settings);
  const ownUrl = ({ url = '' }: IncomingMessage): string => withoutBasePath(url, basePath);
  const adapter = new FastifyAdapter({
    rewriteUrl: ownUrl,
    bodyLimit: LIMITS.bodyBytes,
    requestTimeout: REQUEST_TIMEOUT_MS,
    trustProxy: (_: string, hop: number) => hop < settings.trustProxy,
    routerOptions: { maxParamLength: MAX_PARAMETER_LENGTH },
    return503OnClosing: false,
    frameworkErrors: (_: unknown, __: unknown, reply: unknown) =>
      sendFailure(
        reply as FastifyReply,
        failureOf(new CodedError('invalid', 'bad-url', 'The URL is malformed or too long.')),
      ),
  });
  const options = { logger: nestLogger(log), bodyParser: false, abortOnError: false };
  const app = await NestFactory.create<NestFastifyApplication>(root, adapter, options);
  const fastify = adapter.getInstance<FastifyInstance>();

  closeUnusedConnections(fastify);
  app.useGlobalFilters(new ProblemFilter(log, basePath));
  await fastify.register(helmet, {
    contentSecurityPolicy: { useDefaults: false, directives: { defaultSrc: "'none'", frameAncestors: "'none'" } },
    // Whoever ends TLS decides how long browsers must insist on it.
    strictTransportSecurity: false,
  });
  if (!servesPlayers(settings)) return app;

  const guard = app.get(AccessGuard);
  app.useGlobalGuards(guard);
  app.useGlobalInterceptors(app.get(AuditInterceptor));
  const handshakes = new Handshakes(settings, log);
  app.useWebSocketAdapter(new SocketAdapter(app, handshakes));
  // Fastify never sees a handshake.
  if (basePath)
    fastify.server.prependListener('upgrade', (request: IncomingMessage) => (request.url = ownUrl(request)));
  if (settings.origins.length > 0) app.enableCors({ origin: [...settings.origins], methods: 'GET,POST,PATCH,DELETE' });
  readBodies(fastify, guard);
  fastify.addHook('preSerialization', ({ warnings }: ApiRequest, _, answer, done) =>
    done(null, warnings && isRecord(answer) ? { ...answer, warnings } : answer),
  );
  handshakes.answerPlainRequests(fastify);
  serveBoards(fastify);
  await serveDashboard(fastify, basePath);

  let document: object | undefined;
  fastify.get(`${API_PREFIX}/openapi.json`, () => (document ??= openApiDocument(app, settings)));
  return app;
}

/** Every body is read as JSON whatever its declared type, except that an uploaded file stays text or bytes. */
function readBodies(fastify: FastifyInstance, guard: AccessGuard): void {
  const large = new Map(
    ROUTES.filter(({ upload, bulk }) => upload ?? bulk).map((route) => [API_PREFIX + route.path, route]),
  );
  fastify.addHook('onRoute', (options) => {
    const route = large.get(options.url);
    if (route?.method !== options.method) return;
    options.bodyLimit = route.upload ? LIMITS.uploadBytes : LIMITS.bulkBytes;
    // A stranger is turned away before the large body is read.
    options.onRequest = [
      options.onRequest ?? [],
      (request: Parameters<AccessGuard['admit']>[0]) => guard.admit(request, route),
    ].flat();
  });
  const forStaff = ROUTES.filter(({ access }) => access !== 'anyone' && access !== 'player');
  const written = new Set(forStaff.map(({ method, path }) => `${method} ${API_PREFIX}${path}`));
  const bodyOf = (bytes: Buffer, method: string, url = ''): unknown => {
    const { upload } = large.get(url) ?? {};
    if (upload === 'bytes') return bytes;
    const text = demand(decodeText(bytes, upload ? 'The upload' : 'This'));
    if (upload) return text;
    if (text === '') return undefined;
    // Nobody writes a long one by hand, and looking for repeated keys in it would hold up play.
    return written.has(`${method} ${url}`) && bytes.length <= LIMITS.bodyBytes
      ? parseWrittenJson(text)
      : parseJson(text);
  };
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser('*', { parseAs: 'buffer' }, ({ method, routeOptions }, bytes: Buffer, done) => {
    let body: unknown;
    try {
      body = bodyOf(bytes, method, routeOptions.url);
    } catch (error) {
      return done(error as CodedError);
    }
    done(null, body);
  });
}
