import type { INestApplication } from '@nestjs/common';
import { DocumentBuilder, SwaggerModule } from '@nestjs/swagger';
import type { z } from 'zod';
import { problem } from '#protocol/common';
import * as dev from '#protocol/dev';
import { API_PREFIX, type Access, type Route } from '#protocol/route';
import * as protocol from '#protocol/routes';
import { rolesWith } from '../errors';
import { hostedGames } from '../runtime/games';
import { VERSION } from '../runtime/package';
import type { Settings } from '../settings/settings';
import { namedRoutes } from './endpoint';
import { Schemas } from './openapi-schemas';

const PARAMETER = /:(\w+)/g;

function whoMayCall(access: Access): string {
  if (access === 'anyone') return 'Needs no token.';
  if (access === 'player') return "Needs a player's token.";
  return `Needs the role ${rolesWith(access)}${access === 'analyst' ? ', except in a demo' : ''}.`;
}

const isRequired = (schema: z.ZodType): boolean => !schema.safeParse(undefined).success;

function parametersOf({ path, query }: Route, schemas: Schemas): object[] {
  const inPath = Array.from(path.matchAll(PARAMETER), ([, name]) => ({
    name,
    in: 'path',
    required: true,
    schema: { type: 'string' },
  }));
  const inQuery = Object.entries<z.ZodType>(query?.shape ?? {}).map(([name, field]) => {
    const { description, ...schema } = schemas.parameter(field);
    return { name, in: 'query', description, required: isRequired(field), schema };
  });
  return [...inPath, ...inQuery];
}

function responsesOf({ summary, access, query, response, status = 200 }: Route, schemas: Schemas): object {
  const failure = (description: string): object => ({
    description,
    content: { 'application/problem+json': { schema: schemas.answer(problem) } },
  });
  const csv = query?.shape.format ? { 'text/csv': { schema: { type: 'string' } } } : {};
  return {
    [status]: { description: summary, content: { 'application/json': { schema: schemas.answer(response) }, ...csv } },
    ...(access !== 'anyone' && { 401: failure('The token is missing, unknown or ended') }),
    ...(access !== 'anyone' && { 403: failure('The token lacks the role, or its player is banned') }),
    429: failure('Too many requests; see `Retry-After`'),
    default: failure('Any other refusal or failure; branch on its `code`'),
  };
}

function operationOf(operationId: string, route: Route, schemas: Schemas, { demo }: Settings): object {
  const { summary, access, body } = route;
  const open = access === 'anyone' || (access === 'analyst' && demo);
  return {
    operationId,
    summary,
    description: whoMayCall(access),
    security: open ? [{}, { bearer: [] }] : [{ bearer: [] }],
    parameters: parametersOf(route, schemas),
    requestBody: body && {
      required: isRequired(body),
      content: { 'application/json': { schema: schemas.body(route, body) } },
    },
    responses: responsesOf(route, schemas),
  };
}

/** Nest says which routes are served, which depends on the games. Their declarations say the rest. */
export function openApiDocument(app: INestApplication, settings: Settings): object {
  const base = new DocumentBuilder()
    .setOpenAPIVersion('3.1.0')
    .setTitle('Kibitz')
    .setVersion(VERSION)
    .setDescription(
      "Each game's starts, commands, views and rules are the schemas named after it. " +
        'An answer may hold more fields than are listed, such as `warnings`.',
    )
    .addServer(settings.publicUrl ?? '/')
    .addBearerAuth({ type: 'http', scheme: 'bearer', bearerFormat: 'opaque' })
    .build();
  const document = SwaggerModule.createDocument(app, base);
  if (settings.metricsPort) delete document.paths['/metrics'];

  const schemas = new Schemas(hostedGames());
  for (const [name, route] of namedRoutes({ ...protocol, ...dev })) {
    const methods = document.paths[API_PREFIX + route.path.replace(PARAMETER, '{$1}')];
    const served = methods?.[route.method.toLowerCase() as Lowercase<Route['method']>];
    if (served) Object.assign(served, operationOf(name, route, schemas, settings));
  }
  return { ...document, components: { ...document.components, schemas: schemas.components } };
}
