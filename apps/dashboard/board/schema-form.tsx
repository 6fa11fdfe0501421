import { useState, type ReactNode } from 'react';
import type { z } from 'zod';
import { describeValue } from '#game/kit/words';
import { Button } from '@/ui/button';
import { Form, Input, Select, Switch } from '@/ui/field';
import { sentenceCase } from '@/ui/format';

export type Schema = z.core.JSONSchema.JSONSchema;

/** Zod's bounds for any whole number, which are not worth showing. */
export const isBound = (bound: number | undefined): bound is number =>
  Math.abs(bound ?? Infinity) < Number.MAX_SAFE_INTEGER;

/** The forms that a schema admits: each member of a union, or itself. */
export function variantsOf(schema: Schema): Schema[] {
  return (schema.oneOf ?? schema.anyOf)?.flatMap(variantsOf) ?? [schema];
}

export function fieldOf(schema: Schema, name: string): Schema {
  const field = schema.properties?.[name];
  return typeof field === 'object' ? field : {};
}

/** The values that a field may take, if it lists them. */
export function choicesOf(field: Schema): unknown[] | null {
  const lists = variantsOf(field).map((each) => each.enum ?? ('const' in each ? [each.const] : null));
  return lists.every((list) => list !== null) ? lists.flat() : null;
}

/** Anything that is not JSON stays text, for the server to refuse with its reason. */
function parseText(text: string, { type }: Schema): unknown {
  if (type === 'string') return text;
  try {
    return JSON.parse(type === 'array' && !text.startsWith('[') ? `[${text}]` : text);
  } catch {
    return type === 'array' ? text.split(',').map((item) => item.trim()) : text;
  }
}

interface FieldProps {
  name: string;
  field: Schema;
  required: boolean;
  value: unknown;
  onChange: (value: unknown) => void;
}

function Field({ name, field, required, value, onChange }: FieldProps): ReactNode {
  const label = field.title ?? sentenceCase(name);
  const { type, minimum, maximum, description } = field;
  const choices = choicesOf(field);
  if (type === 'boolean') return <Switch label={label} checked={value === true} onChange={onChange} />;
  if (choices) {
    return (
      <Select
        label={label}
        hint={description}
        none={required ? undefined : 'Default'}
        value={value === undefined ? '' : choices.indexOf(value)}
        options={choices.map((choice, index) => ({ value: index, label: describeValue(choice) }))}
        onChange={(index) => onChange(index === '' ? undefined : choices[Number(index)])}
      />
    );
  }
  const numeric = type === 'integer' || type === 'number';
  return (
    <Input
      label={label}
      hint={description ?? (type === 'array' && 'Put commas between them.')}
      required={required && type !== 'array'}
      autoComplete="off"
      {...(numeric && { type: 'number', step: type === 'integer' ? 1 : 'any' })}
      min={isBound(minimum) ? minimum : undefined}
      max={isBound(maximum) ? maximum : undefined}
      onChange={({ target }) => onChange(target.value === '' ? undefined : parseText(target.value, field))}
    />
  );
}

function openingValue(field: Schema): unknown {
  if (field.type === 'array') return [];
  return choicesOf(field)?.[0] ?? (field.type === 'boolean' ? false : undefined);
}

interface SchemaFormProps {
  /** Of an object. */
  schema: Schema;
  /** Fields that are not asked for. */
  given?: Record<string, unknown>;
  action: string;
  busy?: boolean;
  disabled?: boolean;
  onSubmit: (values: Record<string, unknown>) => void;
}

/** Asks for the fields of an object by its JSON Schema. The server checks the answer. */
export function SchemaForm({ schema, given = {}, action, busy, disabled, onSubmit }: SchemaFormProps): ReactNode {
  const { properties = {}, required = [] } = schema;
  const [edits, setEdits] = useState<Record<string, unknown>>({});
  const opening = required.map((name) => [name, openingValue(fieldOf(schema, name))] as const);
  const values = { ...Object.fromEntries(opening), ...edits, ...given };
  const asked = Object.keys(properties).filter((name) => !(name in given));
  return (
    <Form
      aria-label={action}
      className="flex flex-wrap items-end gap-2 [&>div]:flex-1 [&>div]:basis-24"
      onSubmit={() => onSubmit(values)}
    >
      {asked.map((name) => (
        <Field
          key={name}
          name={name}
          field={fieldOf(schema, name)}
          required={required.includes(name)}
          value={values[name]}
          onChange={(value) => setEdits({ ...edits, [name]: value })}
        />
      ))}
      <Button
        type="submit"
        variant={asked.length > 0 || busy !== undefined ? 'primary' : 'secondary'}
        busy={busy}
        disabled={disabled}
      >
        {action}
      </Button>
    </Form>
  );
}
