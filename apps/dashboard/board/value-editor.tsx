import clsx from 'clsx';
import { Plus, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { isRecord } from '#game/file-fields';
import { describeValue } from '#game/kit/words';
import { Button, IconButton } from '@/ui/button';
import { CONTROL, Input, Select, Switch } from '@/ui/field';
import { sentenceCase } from '@/ui/format';
import { choicesOf, fieldOf, isBound, type Schema } from './schema-form';

interface ValueProps {
  label: string;
  schema: Schema;
  value: unknown;
  /** `typedIn` names the box, for a change that is one of many keystrokes. */
  onChange: (value: unknown, typedIn?: string) => void;
}

const itemOf = ({ items }: Schema): Schema => (isRecord(items) ? items : {});

/** The least that has the schema's shape. */
export function blankOf(schema: Schema): unknown {
  const { type, minimum, required = [], minItems = 0 } = schema;
  if (schema.default !== undefined) return schema.default;
  const choices = choicesOf(schema);
  if (choices) return choices[0];
  if (type === 'object') return Object.fromEntries(required.map((name) => [name, blankOf(fieldOf(schema, name))]));
  if (type === 'array') return Array.from({ length: minItems }, () => blankOf(itemOf(schema)));
  if (type === 'integer' || type === 'number') return isBound(minimum) ? minimum : 0;
  if (type === 'boolean') return false;
  return type === 'string' ? '' : null;
}

function Group({ label, schema, children }: Pick<ValueProps, 'label' | 'schema'> & { children: ReactNode }): ReactNode {
  return (
    <fieldset className="min-w-0 basis-full border-l-2 pl-3">
      <legend className="mb-1 text-sm font-semibold">{label}</legend>
      {schema.description && <p className="mb-2 text-xs text-muted">{schema.description}</p>}
      {children}
    </fieldset>
  );
}

function List({ label, schema, value, onChange }: ValueProps): ReactNode {
  const items = (value ?? []) as unknown[];
  const item = itemOf(schema);
  const narrow = item.type === 'integer' || item.type === 'number' || choicesOf(item) !== null;
  return (
    <Group label={label} schema={schema}>
      <div className="flex flex-wrap items-end gap-2">
        {items.map((each, index) => {
          const name = `${label} ${index + 1}`;
          return (
            <div
              key={index}
              className={clsx('flex min-w-0 *:first:flex-1 [&>div+button]:self-end', narrow ? 'w-32' : 'w-full')}
            >
              <Value
                label={name}
                schema={item}
                value={each}
                onChange={(next, typedIn) => onChange(items.with(index, next ?? null), typedIn)}
              />
              <IconButton icon={X} label={`Remove ${name}`} onClick={() => onChange(items.toSpliced(index, 1))} />
            </div>
          );
        })}
        <Button
          icon={Plus}
          aria-label={`Add to ${label}`}
          disabled={items.length >= (schema.maxItems ?? Infinity)}
          onClick={() => onChange([...items, blankOf(item)])}
        >
          Add
        </Button>
      </div>
    </Group>
  );
}

function Json({ label, schema, value, onChange }: ValueProps): ReactNode {
  const json = JSON.stringify(value) ?? '';
  // What was typed stays on show for as long as the value is the one that it led to.
  const [typed, setTyped] = useState<{ text: string; json: string; broken: boolean }>();
  const { text = json, broken = false } = typed?.json === json ? typed : {};
  const type = (next: string): void => {
    try {
      const parsed: unknown = next.trim() === '' ? undefined : JSON.parse(next);
      setTyped({ text: next, json: JSON.stringify(parsed) ?? '', broken: false });
      onChange(parsed, label);
    } catch {
      setTyped({ text: next, json, broken: true });
    }
  };
  return (
    <div className="flex min-w-0 basis-full flex-col gap-1">
      <label className="flex flex-col gap-1 text-sm font-medium">
        {label}, as JSON
        <textarea
          className={clsx(CONTROL, 'py-2 font-mono font-normal')}
          spellCheck={false}
          aria-invalid={broken}
          value={text}
          onChange={({ target }) => type(target.value)}
        />
      </label>
      <p className={clsx('text-xs', broken ? 'text-bad' : 'text-muted')}>
        {broken ? 'This is not JSON yet, so the draft keeps the last value that was.' : schema.description}
      </p>
    </div>
  );
}

function Value({ optional, ...props }: ValueProps & { optional?: boolean }): ReactNode {
  const { label, schema, onChange } = props;
  const { type, description: hint } = schema;
  const value = props.value ?? undefined;
  const choices = choicesOf(schema);
  if (choices) {
    const index = choices.indexOf(props.value);
    return (
      <Select
        {...{ label, hint }}
        none={optional || index < 0 ? 'Not set' : undefined}
        value={index < 0 ? '' : index}
        options={choices.map((choice, at) => ({ value: at, label: describeValue(choice) }))}
        onChange={(at) => onChange(at === '' ? undefined : choices[Number(at)])}
      />
    );
  }
  if (type === 'boolean')
    return <Switch label={label} checked={(value ?? schema.default) === true} onChange={onChange} />;
  if (type === 'array' && !schema.prefixItems && Array.isArray(value ?? [])) return <List {...props} />;
  if (type === 'object' && schema.properties && isRecord(value ?? {})) {
    return (
      <Group label={label} schema={schema}>
        <ObjectEditor
          schema={schema}
          value={value as Record<string, unknown> | undefined}
          // One that was left out begins whole, so that a switch which shows as off is false.
          onChange={(fields, typedIn) => onChange({ ...((value ?? blankOf(schema)) as object), ...fields }, typedIn)}
        />
        {optional && value !== undefined && (
          <Button size="sm" variant="ghost" icon={X} className="mt-2" onClick={() => onChange(undefined)}>
            Leave out
          </Button>
        )}
      </Group>
    );
  }
  const numeric = type === 'integer' || type === 'number';
  if (!numeric && type !== 'string') return <Json {...props} />;
  if (typeof value === 'object' || (typeof value === 'string' && value.includes('\n'))) return <Json {...props} />;
  const read = (text: string): unknown => {
    if (text === '' && (numeric || optional)) return undefined;
    return numeric ? Number(text) : text;
  };
  return (
    <Input
      {...{ label, hint }}
      {...(numeric ? { type: 'number', step: type === 'integer' ? 1 : 'any' } : { style: { fontFamily: 'monospace' } })}
      autoComplete="off"
      spellCheck={false}
      placeholder={schema.default === undefined ? undefined : describeValue(schema.default)}
      value={(value as string | number | undefined) ?? ''}
      onChange={({ target }) => onChange(read(target.value), label)}
    />
  );
}

interface ObjectEditorProps {
  schema: Schema;
  value?: Readonly<Record<string, unknown>>;
  onChange: (value: Record<string, unknown>, typedIn?: string) => void;
}

/** Edits an object in place by its JSON Schema, to any depth. What no control fits is edited as JSON. */
export function ObjectEditor({ schema, value = {}, onChange }: ObjectEditorProps): ReactNode {
  return (
    <div className="flex flex-wrap items-start gap-3 [&>div]:grow [&>div:not(.basis-full)]:basis-24">
      {Object.keys(schema.properties ?? {}).map((name) => (
        <Value
          key={name}
          label={fieldOf(schema, name).title ?? sentenceCase(name)}
          schema={fieldOf(schema, name)}
          optional={!schema.required?.includes(name)}
          value={value[name]}
          onChange={(next, typedIn) => onChange({ ...value, [name]: next }, typedIn && `${name} ${typedIn}`)}
        />
      ))}
    </div>
  );
}
