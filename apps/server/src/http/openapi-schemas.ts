import { z } from 'zod';
import type { Game } from '#game/game';
import { problem } from '#protocol/common';
import { oldProfileKeys } from '#protocol/games/old-profile';
import type { Route } from '#protocol/route';
import * as protocol from '#protocol/routes';

export type Schema = z.core.JSONSchema.JSONSchema;
type Adjust = (json: Schema, source: unknown) => void;

const COMPONENTS = '#/components/schemas/';
const LEGAL_MOVES = protocol.getMoves.response.shape.items.unwrap();

/** An object that the protocol exports is a component under the same name, so that generated clients have its type. */
const NAMES = new Map<unknown, string>(
  Object.entries<unknown>({ ...protocol, problem })
    .filter(([, value]) => value instanceof z.ZodObject)
    .map(([name, schema]) => [schema, name.charAt(0).toUpperCase() + name.slice(1)]),
);

function convert(schema: z.ZodType, io: 'input' | 'output', adjust?: Adjust): Schema {
  const converted = z.toJSONSchema(schema, {
    io,
    unrepresentable: 'any',
    override({ jsonSchema: json, zodSchema }) {
      // OpenAPI takes this to mean that a client must not send the value.
      delete json.readOnly;
      if (json.format?.startsWith('date')) delete json.pattern;
      // Answers gain fields, `warnings` among them.
      if (io === 'output' && json.additionalProperties === false) delete json.additionalProperties;
      adjust?.(json, zodSchema);
    },
  });
  delete converted.$schema;
  return converted;
}

/** Each form that a game admits, with the fields that the route reads itself. */
function formsWith(envelope: Schema, schema: Schema): Schema[] {
  const forms = schema.oneOf ?? schema.anyOf;
  if (forms) return forms.flatMap((form) => formsWith(envelope, form));
  if (schema.not) return [];
  const properties = { ...envelope.properties, ...schema.properties };
  const required = [...new Set([...(envelope.required ?? []), ...(schema.required ?? [])])];
  return [{ ...schema, type: 'object', properties, required }];
}

/** The protocol's schemas as the OpenAPI document gives them, for the games that are hosted. */
export class Schemas {
  readonly components: Record<string, Schema> = {};
  /** Fields of shared answers that say nothing of these games. */
  private readonly absent: string[];

  constructor(private readonly games: readonly Game[]) {
    for (const { id, schemas, career } of games) {
      const given = { start: schemas.start, command: schemas.command, careerCommand: career?.schemas.command };
      const shown = { rules: schemas.rules, view: schemas.view, career: career?.schemas.view };
      for (const [name, form] of Object.entries(given)) if (form) this.add(`${id}.${name}`, convert(form, 'input'));
      for (const [name, form] of Object.entries(shown)) if (form) this.add(`${id}.${name}`, convert(form, 'output'));
    }
    this.absent = [
      ...Object.keys(oldProfileKeys.shape).filter((id) => !games.some((game) => game.id === id)),
      ...(games.some(({ attempts }) => attempts?.missesPer) ? [] : ['missesPer', 'missesPerWord']),
    ];
  }

  parameter(schema: z.ZodType): Schema {
    return convert(schema, 'input');
  }

  body(route: Route, body: z.ZodType): Schema {
    if (route.upload) return { description: body.description };
    const envelope = convert(body, 'input');
    const forms = this.games.flatMap(({ id }) => {
      const of = (part: string): Schema => this.components[`${id}.${part}`] ?? { not: {} };
      if (route === protocol.sendCommand) return formsWith(envelope, of('command'));
      if (route === protocol.sendCareerCommand) return formsWith(envelope, of('careerCommand'));
      if (route !== protocol.startMatch) return [];
      const properties: Schema['properties'] = { ...envelope.properties, game: { type: 'string', const: id } };
      return formsWith({ ...envelope, properties }, of('start'));
    });
    return forms.length > 0 ? { anyOf: forms } : envelope;
  }

  answer(schema: z.ZodType): Schema {
    const name = NAMES.get(schema);
    if (!name) return this.inline(schema);
    this.components[name] ??= this.inline(schema);
    return { $ref: COMPONENTS + name };
  }

  private inline(schema: z.ZodType): Schema {
    return convert(schema, 'output', (json, source) => {
      if (source !== schema && NAMES.has(source)) {
        for (const keyword of Object.keys(json)) delete json[keyword];
        Object.assign(json, this.answer(source as z.ZodType));
      }
      if (source === LEGAL_MOVES && this.games.length > 0) {
        json.items = { anyOf: this.games.map(({ id }) => ({ $ref: `${COMPONENTS}${id}.command` })) };
      }
      for (const field of this.absent) delete json.properties?.[field];
      json.required &&= json.required.filter((field) => !this.absent.includes(field));
    });
  }

  /** A recursive schema refers to its own root and `$defs`, which become components too. */
  private add(name: string, schema: Schema): void {
    const nameOf = (part?: string): string => (part ? `${name}.${part.replace(/[^\w.-]/g, '_')}` : name);
    const { $defs = {}, ...root } = JSON.parse(JSON.stringify(schema), (key, value: unknown) =>
      key === '$ref' && typeof value === 'string' ? COMPONENTS + nameOf(value.split('#/$defs/')[1]) : value,
    ) as Schema;
    this.components[name] = root;
    for (const [part, defined] of Object.entries($defs)) this.components[nameOf(part)] = defined;
  }
}
