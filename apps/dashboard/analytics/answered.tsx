import type { UseQueryResult } from '@tanstack/react-query';
import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { Basis } from '#protocol/figures';
import { Notice } from '@/ui/badge';
import { formatTime, messageOf } from '@/ui/format';
import { Loaded } from '@/ui/states';

interface AnsweredProps<Data> {
  query: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}

/** A page's main answer, with a line on how current it is. */
export function Answered<Data extends Omit<Basis, 'population'>>({ query, children }: AnsweredProps<Data>): ReactNode {
  return (
    <Loaded query={query}>
      {(data) => (
        <div aria-busy={query.isPlaceholderData} className="flex flex-col gap-5">
          {query.error && <Notice tone="warn">These figures have stopped updating: {messageOf(query.error)}</Notice>}
          {data.behind && (
            <Notice tone="warn">The newest play is still being counted, so these figures will move.</Notice>
          )}
          {children(data)}
          <p className={clsx('text-xs text-muted', query.isPlaceholderData && 'invisible')}>
            Counts play up to <time dateTime={data.asOf}>{formatTime(data.asOf)}</time>, and updates by itself. Ranges,
            bands and whiskers are 95% intervals.
          </p>
        </div>
      )}
    </Loaded>
  );
}
