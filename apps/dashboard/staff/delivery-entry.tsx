import { Check, CircleX, Clock, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Delivery, WebhookType } from '#protocol/webhooks';
import { formatDuration, formatTime, plural } from '@/ui/format';
import { Ago, Badge, Code, type Tone } from '@/ui/inline';

export const EVENT_NAMES: Readonly<Record<WebhookType, string>> = {
  'match.finished': 'Match finished',
  'turn.started': 'Turn started',
  'achievement.earned': 'Achievement earned',
  'rules.published': 'Rules published',
  'levels.published': 'Levels published',
};

export const STATES: Readonly<Record<Delivery['state'], { label: string; tone: Tone; icon: LucideIcon }>> = {
  pending: { label: 'Pending', tone: 'warn', icon: Clock },
  delivered: { label: 'Delivered', tone: 'good', icon: Check },
  failed: { label: 'Given up', tone: 'bad', icon: CircleX },
};

const NETWORK_FAULTS: Partial<Record<string, string>> = {
  ECONNREFUSED: 'Connection refused',
  ECONNRESET: 'Connection cut',
  ENOTFOUND: 'Host not found',
};

interface DeliveryEntryProps {
  delivery: Delivery;
  /** Missing once the receiver has left the settings. */
  url: string | undefined;
  now: number;
}

export function DeliveryEntry({ delivery, url, now }: DeliveryEntryProps): ReactNode {
  const { id, type, state, at, attempts, triedAt, nextAt, result, body } = delivery;
  const { label, tone, icon } = STATES[state];
  const wait = nextAt === null ? null : Date.parse(nextAt) - now;
  return (
    <li className="flex flex-col gap-1 px-4 py-3 text-sm wrap-anywhere sm:px-5">
      <p className="flex flex-wrap items-center gap-x-2">
        <Badge tone={tone} icon={icon}>
          {label}
        </Badge>
        <b className="font-semibold">{EVENT_NAMES[type]}</b>
        <span className="min-w-0 text-muted">to {url ?? 'a former receiver'}</span>
        <time dateTime={at} className="text-xs text-muted sm:ml-auto">
          {formatTime(at)}
        </time>
      </p>
      <p className="text-muted">
        {attempts === 0 ? 'Not tried yet' : plural(attempts, 'attempt')}
        {result && triedAt && (
          <>
            {' '}
            · Last result: <span className="text-ink">{NETWORK_FAULTS[result] ?? result}</span>, <Ago time={triedAt} />
          </>
        )}
        {state === 'pending' && wait !== null && ` · Next try ${wait < 1000 ? 'is due' : `in ${formatDuration(wait)}`}`}
      </p>
      <details>
        <summary className="w-fit py-0.5 font-medium text-muted">Body</summary>
        <p className="mt-1 text-muted">
          Sent with the id <Code>{id}</Code>
        </p>
        <pre className="mt-2 rounded-control bg-sunken p-3 text-xs whitespace-pre-wrap">
          {JSON.stringify(JSON.parse(body), null, 2)}
        </pre>
      </details>
    </li>
  );
}
