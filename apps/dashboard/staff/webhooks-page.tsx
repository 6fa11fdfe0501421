'use client';
import { Check, Clock, Webhook } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ResponseOf } from '#protocol/route';
import { DELIVERY_STATES, listDeliveries, WEBHOOK_TYPES } from '#protocol/webhooks';
import { setUrl, useUrlChoice } from '@/browser/url';
import { useApi, usePages } from '@/data/api';
import { useServerNow } from '@/data/connection';
import { Card } from '@/ui/card';
import { formatNumber } from '@/ui/format';
import { Badge, Code } from '@/ui/inline';
import { EmptyState, Loaded, Paged } from '@/ui/states';
import { Tabs } from '@/ui/tabs';
import { AdminPage, REFRESH_MS, Stalled } from './admin-page';
import { DeliveryEntry, EVENT_NAMES, STATES } from './delivery-entry';

type Receivers = ResponseOf<typeof listDeliveries>['receivers'];

const STATE_OPTIONS = [
  { value: '', label: 'All' },
  ...DELIVERY_STATES.map((value) => ({ value, label: STATES[value].label })),
];

function NoReceivers(): ReactNode {
  return (
    <Card>
      <EmptyState icon={Webhook} title="No receivers are set up">
        Whoever runs this server names them in <Code>KIBITZ_WEBHOOKS</Code>, each with its address and a secret, and
        restarts it. The manual’s page on webhooks shows how.
      </EmptyState>
    </Card>
  );
}

function ReceiverList({ receivers }: { receivers: Receivers }): ReactNode {
  return (
    <Card
      flush
      title="Receivers"
      description={
        <>
          They are set on the server, in <Code>KIBITZ_WEBHOOKS</Code>.
        </>
      }
    >
      <ul aria-label="Receivers" className="divide-y border-t">
        {receivers.map(({ id, url, events, pending }) => (
          <li key={id} className="flex flex-wrap items-center gap-x-4 gap-y-1 px-4 py-3 text-sm sm:px-5">
            <div className="min-w-0 flex-1 basis-56">
              <p className="font-semibold wrap-anywhere">{url}</p>
              <p className="text-muted">
                {WEBHOOK_TYPES.every((type) => events.includes(type))
                  ? 'Every event'
                  : events.map((type) => EVENT_NAMES[type]).join(' · ')}
              </p>
            </div>
            <Badge tone={pending > 0 ? 'warn' : 'good'} icon={pending > 0 ? Clock : Check}>
              {pending > 0 ? formatNumber(pending) : 'None'} pending
            </Badge>
          </li>
        ))}
      </ul>
    </Card>
  );
}

function Deliveries({ receivers }: { receivers: Receivers }): ReactNode {
  const state = useUrlChoice('state', DELIVERY_STATES);
  const list = usePages(listDeliveries, { query: { state } }, { refetchInterval: REFRESH_MS });
  const now = useServerNow(1000);
  const empty = state ? (
    <EmptyState title={`No recent delivery is ${STATES[state].label.toLowerCase()}`}>
      Choose All to see the others.
    </EmptyState>
  ) : (
    <EmptyState title="Nothing has been sent lately">
      A delivery appears here when one of a receiver’s events happens.
    </EmptyState>
  );
  return (
    <Card
      flush
      title="Recent deliveries"
      description="One that is not accepted is tried again, with longer and longer waits."
      actions={
        <Tabs label="State" value={state ?? ''} options={STATE_OPTIONS} onChange={(to) => setUrl({ state: to })} />
      }
    >
      <Paged list={list} empty={empty}>
        {(deliveries) => (
          <ol aria-label="Deliveries" className="divide-y border-t">
            {deliveries.map((delivery) => (
              <DeliveryEntry
                key={delivery.id}
                delivery={delivery}
                url={receivers.find(({ id }) => id === delivery.receiver)?.url}
                now={now}
              />
            ))}
          </ol>
        )}
      </Paged>
    </Card>
  );
}

function Overview(): ReactNode {
  // Asked for apart from the list, so that the receivers stay in place while its filter changes.
  const overview = useApi(listDeliveries, { query: { limit: 1 } }, { refetchInterval: REFRESH_MS });
  return (
    <Loaded query={overview}>
      {({ receivers, items }) => (
        <>
          <Stalled list={overview} />
          {receivers.length > 0 ? <ReceiverList receivers={receivers} /> : <NoReceivers />}
          {receivers.length + items.length > 0 && <Deliveries receivers={receivers} />}
        </>
      )}
    </Loaded>
  );
}

export function WebhooksPage(): ReactNode {
  return (
    <AdminPage
      title="Webhooks"
      lead="Kibitz tells your own servers of finished matches, turns, achievements and publishes."
      purpose="see webhooks"
    >
      <Overview />
    </AdminPage>
  );
}
