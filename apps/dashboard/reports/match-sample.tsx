import { CirclePlay, Shuffle } from 'lucide-react';
import Link from 'next/link';
import { useState, type ReactNode } from 'react';
import type { AnalyticsFilter } from '#protocol/figures';
import { listMatches } from '#protocol/match-list';
import type { MatchHeader } from '#protocol/matches';
import { matchesHref, replayHref } from '@/browser/links';
import { useApi } from '@/data/api';
import { AttemptLink, NO_REPLAY } from '@/matches/reported-attempt';
import { Button, ButtonLink } from '@/ui/button';
import { Dialog } from '@/ui/dialog';
import { plural, sentenceCase } from '@/ui/format';
import { Ago } from '@/ui/inline';
import { EmptyState, Loaded } from '@/ui/states';
import { useScope } from './scope';

const SAMPLE_SIZE = 6;

/** The matches behind a number. */
export interface Behind {
  readonly slice: string;
  readonly title: string;
  /** Where their replays open: see `GameUi.findStep`. */
  readonly at?: string;
  /** Set when the number was not counted under the page's filters. */
  readonly filter?: Partial<AnalyticsFilter>;
}

function ReplayLink({ match, at }: { match: MatchHeader; at?: string }): ReactNode {
  return (
    <Link href={replayHref(match.id, at)} className="flex items-center gap-3 rounded-control p-2 hover:bg-sunken">
      <CirclePlay className="size-5 shrink-0 text-accent" />
      <span className="min-w-0 flex-1 text-sm">
        <bdi className="block truncate font-medium">{match.players.map(({ name }) => name).join(' vs ')}</bdi>
        <span className="text-muted">
          {sentenceCase(match.outcome ?? 'unfinished')} · {plural(match.seq, 'step')} · rules v{match.rulesVersion}
        </span>
      </span>
      <span className="text-xs text-muted">
        <Ago time={match.updatedAt} />
      </span>
    </Link>
  );
}

/** A random sample, since the newest or the most striking matches would mislead. */
export function SampleList({ behind, seed, size }: { behind: Behind; seed: number; size: number }): ReactNode {
  const { game, filter, description } = useScope();
  const { reported } = description;
  const { slice, at } = behind;
  const asked = { game, slice, ...(behind.filter ?? filter), sample: seed, limit: size };
  const query = useApi(listMatches, { query: asked }, { keepPrevious: true });
  return (
    <Loaded query={query}>
      {({ items }) =>
        items.length === 0 ? (
          <EmptyState title={reported ? 'No attempts to show' : 'No matches to show'}>
            {reported ? 'Attempts' : 'Solo matches of other people'} are open only to staff.
          </EmptyState>
        ) : (
          <ul aria-label={reported ? 'Attempts' : 'Replays'} className="-mx-2">
            {items.map((match) => (
              <li key={match.id}>
                {reported ? (
                  <AttemptLink match={match} className="rounded-control p-2 hover:bg-sunken" />
                ) : (
                  <ReplayLink match={match} at={at} />
                )}
              </li>
            ))}
          </ul>
        )
      }
    </Loaded>
  );
}

export function MatchSample({ behind, onClose }: { behind: Behind; onClose: () => void }): ReactNode {
  const { game, filter, description } = useScope();
  const { reported } = description;
  const { slice, title, at } = behind;
  const [seed, setSeed] = useState(1);
  const matches = { game, slice, ...(behind.filter ?? filter) };
  return (
    <Dialog
      open
      onClose={onClose}
      title={title}
      description={
        reported
          ? `A random sample of the attempts behind this number. ${NO_REPLAY}`
          : 'A random sample of the matches behind this number. Open one to watch its replay.'
      }
      actions={
        <>
          <Button icon={Shuffle} onClick={() => setSeed(seed + 1)}>
            Another sample
          </Button>
          <ButtonLink href={matchesHref({ ...matches, title, at })}>See them all</ButtonLink>
        </>
      }
    >
      <SampleList behind={behind} seed={seed} size={SAMPLE_SIZE} />
    </Dialog>
  );
}

/** Makes a number open its matches. */
export function MatchesButton({ behind, children }: { behind: Behind; children: ReactNode }): ReactNode {
  const [open, setOpen] = useState(false);
  const { reported } = useScope().description;
  return (
    <>
      <button
        type="button"
        title={reported ? 'See the attempts behind this' : 'Watch the matches behind this'}
        onClick={() => setOpen(true)}
        className="underline decoration-line-strong decoration-dotted decoration-2 underline-offset-4 hover:decoration-accent"
      >
        {children}
      </button>
      {open && <MatchSample behind={behind} onClose={() => setOpen(false)} />}
    </>
  );
}
