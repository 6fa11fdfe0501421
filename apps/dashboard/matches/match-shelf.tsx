import { ArrowRight } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { listMatches } from '#protocol/match-list';
import type { RequestOf } from '#protocol/route';
import { matchesHref } from '@/browser/links';
import { useApi } from '@/data/api';
import { Loaded } from '@/ui/states';
import { MatchTiles } from './match-tiles';

export const LIST_REFRESH_MS = 4000;

interface MatchShelfProps {
  title: string;
  filters: NonNullable<RequestOf<typeof listMatches>['query']>;
  limit?: number;
  /** What to say when there are none. Without it, an empty shelf is left out. */
  empty?: ReactNode;
}

/** The newest few matches of some kind, kept current, with a way to the rest. */
export function MatchShelf({ title, filters, limit = 6, empty }: MatchShelfProps): ReactNode {
  const list = useApi(listMatches, { query: { ...filters, limit } }, { refetchInterval: LIST_REFRESH_MS });
  if (!empty && !list.data?.items.length) return null;
  return (
    <section>
      <div className="mb-3 flex items-center justify-between gap-4">
        <h2 className="text-xl">{title}</h2>
        <Link
          href={matchesHref(filters)}
          aria-label={`See all: ${title}`}
          className="flex items-center gap-1 py-1 text-sm font-medium whitespace-nowrap text-accent hover:underline"
        >
          See all <ArrowRight className="size-4" />
        </Link>
      </div>
      <Loaded query={list}>
        {({ items }) =>
          items.length > 0 ? (
            <MatchTiles label={title} matches={items} />
          ) : (
            <p className="rounded-card border border-dashed border-line-strong p-5 text-sm text-muted">{empty}</p>
          )
        }
      </Loaded>
    </section>
  );
}
