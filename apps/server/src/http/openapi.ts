import type { INestApplication } from '@nestjs/common';
import { ApiOperation, DocumentBuilder, SwaggerModule, type OpenAPIObject } from '@nestjs/swagger';
import { z } from 'zod';
import { problem } from '#protocol/common';
import { oldProfileKeys } from '#protocol/games/old-profile';
import type { Access, Route } from '#protocol/route';
import { findGame, hostedGames } from '../runtime/games';
import { VERSION } from '../runtime/package';

type Schema = NonNullable<NonNullable<OpenAPIObject['components']>['schemas']>[string];

const WHO_MAY_CALL: Record<Access, string> = {
  anyone: 'Needs no token.',
  player: "Needs a player's token.",
  analyst: 'Needs the designer token, except in a demo.',
  designer: 'Needs the designer token.',
};

function schemaOf(schema: z.ZodType, io: 'input' | 'output'): Schema {
  return z.toJSONSchema(schema, { io, target: 'openapi-3.0', unrepresentable: 'any' }) as Schema;
}

/** A profile has a key for each bundled game, as long as that is hosted. Routes are described before that is known. */
function withoutAbsentGames(document: OpenAPIObject): OpenAPIObject {
  const isShown = (key: string): boolean => !Object.hasOwn(oldProfileKeys.shape, key) || findGame(key) !== undefined;
  return JSON.parse(JSON.stringify(document), (key, value: unknown) => {
    if (key === 'required' && Array.isArray(value)) return (value as string[]).filter(isShown);
    return isShown(key) ? value : undefined;
  }) as OpenAPIObject;
}

export function describeRoute(route: Route): MethodDecorator {
  const { summary, access, path, query, body, upload, response, status = 200 } = route;
  const inPath = Array.from(path.matchAll(/:(\w+)/g), ([, name = '']) => ({
    name,
    in: 'path' as const,
    required: true,
    schema: { type: 'string' },
  }));
  const inQuery = Object.entries<z.ZodType>(query?.shape ?? {}).map(([name, schema]) => ({
    name,
    in: 'query' as const,
    required: !schema.safeParse(undefined).success,
    schema: schemaOf(schema, 'input'),
  }));
  const bodySchema = body && (upload ? { type: 'object', description: body.description } : schemaOf(body, 'input'));
  return ApiOperation({
    summary,
    description: WHO_MAY_CALL[access],
    security: access === 'anyone' ? [{}, { bearer: [] }] : [{ bearer: [] }],
    parameters: [...inPath, ...inQuery],
    requestBody: bodySchema && { content: { 'application/json': { schema: bodySchema } } },
    responses: {
      [status]: { description: summary, content: { 'application/json': { schema: schemaOf(response, 'output') } } },
      default: {
        description: 'A refusal or a failure',
        content: { 'application/problem+json': { schema: { $ref: '#/components/schemas/Problem' } } },
      },
    },
  });
}

function gameSchemas(): [string, Schema][] {
  return hostedGames().flatMap(({ id, schemas, career }) => {
    const given = { start: schemas.start, command: schemas.command, careerCommand: career?.schemas.command };
    const shown = { rules: schemas.rules, view: schemas.view, career: career?.schemas.view };
    const named = (forms: Record<string, z.ZodType | undefined>, io: 'input' | 'output'): [string, Schema][] =>
      Object.entries(forms).flatMap(([name, form]) => (form ? [[`${id}.${name}`, schemaOf(form, io)]] : []));
    return [...named(given, 'input'), ...named(shown, 'output')];
  });
}

export function openApiDocument(app: INestApplication): OpenAPIObject {
  const base = new DocumentBuilder()
    .setTitle('Kibitz')
    .setVersion(VERSION)
    .setDescription("Each game's starts, commands, views and rules are the schemas named after it.")
    .addBearerAuth({ type: 'http', scheme: 'bearer', bearerFormat: 'opaque' })
    .build();
  const document = withoutAbsentGames(SwaggerModule.createDocument(app, base));
  const schemas = { Problem: schemaOf(problem, 'output'), ...Object.fromEntries(gameSchemas()) };
  return { ...document, components: { ...document.components, schemas } };
}
