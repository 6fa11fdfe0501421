import type { ReactNode } from 'react';
import type { DevMatch } from '#protocol/dev';
import { SEAT_COLORS } from '@/generic/steps';
import { Card } from '@/ui/card';

const LINE_LENGTH = 72;

/** As JavaScript would have it, on one line. */
function inline(value: unknown): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(inline).join(', ')}]`;
  const fields = Object.entries(value).map(([key, field]) => `${key}: ${inline(field)}`);
  return fields.length === 0 ? '{}' : `{ ${fields.join(', ')} }`;
}

/** Only the outer two levels are broken up, and only where they are long, so that a grid keeps its rows. */
function laidOut(value: unknown, indent = ''): string {
  const line = inline(value);
  if (typeof value !== 'object' || value === null || line.length <= LINE_LENGTH || indent.length > 2) return line;
  const list = Array.isArray(value);
  if (list && value.every((item) => typeof item !== 'string' && (item === null || typeof item !== 'object')))
    return line;
  const inner = `${indent}  `;
  const lines = Object.entries(value).map(([key, item]) => `${inner}${list ? '' : `${key}: `}${laidOut(item, inner)}`);
  return `${list ? '[' : '{'}\n${lines.join(',\n')}\n${indent}${list ? ']' : '}'}`;
}

export function Json({ label, value }: { label: string; value: unknown }): ReactNode {
  return (
    <pre
      role="group"
      aria-label={label}
      tabIndex={0}
      className="mt-1 max-h-80 overflow-auto rounded-control bg-sunken p-3 text-xs/5"
    >
      {laidOut(value)}
    </pre>
  );
}

/** What the log holds, secrets included. */
export function Stored({ match: { state, steps, players } }: { match: DevMatch }): ReactNode {
  return (
    <div className="grid grid-cols-1 items-start gap-3 md:grid-cols-2">
      <Card title="State" description="All of it, secrets included.">
        <Json label="The whole state" value={state} />
      </Card>
      <Card title="Events" description="As they are stored, the newest first.">
        <ol aria-label="Events" tabIndex={0} className="flex max-h-80 flex-col gap-2 overflow-y-auto text-xs/5">
          {steps.toReversed().map(({ seq, seat, events }) => (
            <li key={seq} className="border-l-3 pl-2.5" style={{ borderColor: SEAT_COLORS[seat ?? -1] }}>
              <p className="text-muted">
                Step {seq} · {players[seat ?? -1]?.name ?? 'The server'}
              </p>
              {events.map(({ type, ...fields }, index) => (
                <details key={index} className="font-mono">
                  <summary className="cursor-pointer truncate py-0.5">
                    <b>{type}</b> {inline(fields.move ?? fields.fields ?? fields)}
                  </summary>
                  <Json label={`${type} in step ${seq}`} value={fields} />
                </details>
              ))}
            </li>
          ))}
        </ol>
      </Card>
    </div>
  );
}
