import clsx from 'clsx';
import { CalendarX, Square } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import type { PlayerName } from '#protocol/common';
import { cancelSchedule, listSchedules, type Schedule } from '#protocol/schedules';
import { useUrlText } from '@/browser/url';
import { usePages } from '@/data/api';
import { client } from '@/data/client';
import { By } from '@/reports/author';
import { REFRESH_MS, useLive, useScope } from '@/reports/scope';
import { Card } from '@/ui/card';
import { formatZonedTime } from '@/ui/format';
import { Badge, type Tone } from '@/ui/inline';
import { Refused, ShowMore } from '@/ui/states';
import { ConfirmChange } from '../confirm-change';
import { NewValues } from '../rule-diff';

const MOST_OPEN = 200;

/** The history names the author of each schedule that will still change the rules. */
type Authored = Schedule & { author?: PlayerName | null };

const STATUSES: Readonly<Record<Schedule['status'], readonly [string, Tone]>> = {
  upcoming: ['Upcoming', 'info'],
  active: ['Active', 'good'],
  done: ['Done', 'neutral'],
  cancelled: ['Cancelled', 'neutral'],
  missed: ['Missed', 'warn'],
  failed: ['Failed', 'bad'],
};

const isOpen = ({ status }: Schedule): boolean => status === 'upcoming' || status === 'active';
const wentWrong = ({ status }: Schedule): boolean => status === 'missed' || status === 'failed';

function outcomeOf({ status, reason, endsAt, startVersion, endVersion }: Schedule): string {
  if (status === 'upcoming') return endsAt ? 'At its end, only these values go back.' : 'It has no end.';
  if (status === 'missed') return 'No server was running between its start and its end, so nothing changed.';
  if (startVersion === null) return status === 'failed' ? `It could not start: ${reason}` : 'It never started.';
  const started = `It started as version ${startVersion}.`;
  if (status === 'active') return `${started} At its end, only these values go back.`;
  if (status === 'failed') return `${started} Its values could not be put back: ${reason}`;
  if (!endsAt) return started;
  const ended = endVersion === null ? 'Nothing was left to put back' : `Version ${endVersion} put its values back`;
  return `${started} ${ended}${status === 'cancelled' ? ' when it was ended early' : ''}.`;
}

function Cancel({ id, status }: Schedule): ReactNode {
  const { game } = useScope();
  const change = async (): Promise<{ report: string[] }> => ({
    report: [outcomeOf(await client.call(cancelSchedule, { params: { game, id } }))],
  });
  return status === 'active' ? (
    <ConfirmChange
      label="End now"
      icon={Square}
      question="End this change now?"
      done="The change has ended"
      refused="Not ended."
      change={change}
    >
      The values that it changed go back at once, but for any that has been changed again. Matches under way keep their
      rules.
    </ConfirmChange>
  ) : (
    <ConfirmChange
      label="Cancel"
      confirm="Cancel the change"
      icon={CalendarX}
      question="Cancel this change?"
      done="The change is cancelled"
      refused="Not cancelled."
      change={change}
    >
      It will not start, and the rules stay as they are.
    </ConfirmChange>
  );
}

function Entry(schedule: Authored): ReactNode {
  const { id, status, note, changes, startsAt, endsAt, author } = schedule;
  const [label, tone] = STATUSES[status];
  const entry = useRef<HTMLLIElement>(null);
  const justMade = useUrlText('schedule') === id && isOpen(schedule);
  useEffect(() => {
    if (justMade) entry.current?.scrollIntoView({ block: 'center' });
  }, [justMade]);
  return (
    <li
      ref={entry}
      className={clsx(
        'flex flex-wrap items-start gap-x-3 gap-y-2 rounded-control border px-3 py-2.5',
        justMade && 'border-accent',
      )}
    >
      <div className="flex min-w-0 flex-1 basis-56 flex-col gap-1.5 wrap-anywhere">
        <p>
          <Badge tone={tone}>{label}</Badge> <bdi className="font-semibold">{note}</bdi>
          {author !== undefined && (
            <span className="text-muted">
              <By author={author} />
            </span>
          )}
        </p>
        <p>
          From <time dateTime={startsAt}>{formatZonedTime(startsAt)}</time>
          {endsAt && (
            <>
              {' '}
              to <time dateTime={endsAt}>{formatZonedTime(endsAt)}</time>
            </>
          )}
        </p>
        <NewValues changes={changes} />
        <p className={wentWrong(schedule) ? undefined : 'text-muted'}>{outcomeOf(schedule)}</p>
      </div>
      {isOpen(schedule) && <Cancel {...schedule} />}
    </li>
  );
}

function Entries({ label, schedules }: { label: string; schedules: readonly Authored[] }): ReactNode {
  return (
    <ol aria-label={label} className="flex flex-col gap-2">
      {schedules.map((schedule) => (
        <Entry key={schedule.id} {...schedule} />
      ))}
    </ol>
  );
}

/** Changes that are to come or under way, the soonest first, and on request those that are over. */
export function Schedules({ authors }: { authors: readonly Authored[] }): ReactNode {
  const params = { game: useScope().game };
  const pending = useLive(listSchedules, { params, query: { open: true, limit: MOST_OPEN } });
  const all = usePages(listSchedules, { params }, { refetchInterval: REFRESH_MS });
  const open = (pending.data?.items ?? [])
    .map((schedule) => ({ ...schedule, author: authors.find(({ id }) => id === schedule.id)?.author }))
    .sort((one, other) => one.startsAt.localeCompare(other.startsAt));
  const over = all.data?.pages.flatMap(({ items }) => items).filter((schedule) => !isOpen(schedule)) ?? [];
  if (open.length + over.length === 0) return <Refused error={!pending.data && pending.error} />;
  return (
    <Card title="Scheduled changes" description={open.length === 0 && 'None is upcoming or active.'}>
      <div className="flex flex-col gap-3 text-sm">
        {open.length > 0 && <Entries label="Upcoming and active" schedules={open} />}
        {over.length > 0 && (
          <details open={over.slice(0, 1).some(wentWrong)}>
            <summary className="font-medium text-muted">
              Earlier schedules{' '}
              {over.some(wentWrong) && <Badge tone="warn">{over.filter(wentWrong).length} missed or failed</Badge>}
            </summary>
            <div className="mt-3">
              <Entries label="Earlier schedules" schedules={over} />
              <ShowMore list={all} />
            </div>
          </details>
        )}
      </div>
    </Card>
  );
}
