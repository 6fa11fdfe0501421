'use client';
import { Bot } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useEffect, type ReactNode } from 'react';
import { MIN_PLAYERS } from '#analytics/confidence';
import type { GameId } from '#engines/registry';
import { getAudience } from '#protocol/analytics';
import { getRules } from '#protocol/catalog';
import { setUrl } from '@/data/url';
import { gameTitle } from '@/games/games';
import { SimulateButton } from '@/tuning/simulate';
import { Notice } from '@/ui/badge';
import { PageHeader } from '@/ui/page';
import { EmptyState, Loaded } from '@/ui/states';
import { LinkTabs, Tabs } from '@/ui/tabs';
import { FilterBar } from './filter-bar';
import { PLAY_NAMES } from './format';
import { pageHref, PAGES, pagesOf, TUNED_GAMES, UNFILTERED_PAGES, type PageId } from './pages';
import { openingPopulation, ScopeContext, useChosenFilter, useLive, useScope, type Audience } from './scope';

function SimulatedNotice({ audience }: { audience: Audience }): ReactNode {
  if (useScope().filter.population !== 'simulated') return null;
  return (
    <Notice icon={Bot}>
      <b className="font-semibold">This is simulated play</b>
      {audience.human < MIN_PLAYERS && `: fewer than ${MIN_PLAYERS} people have played`}. It ranks levels and bonuses;
      people’s rates will differ.
    </Notice>
  );
}

export function NoPlay({ level }: { level?: string }): ReactNode {
  return (
    <div className="card">
      <EmptyState
        title={`No ${PLAY_NAMES[useScope().filter.population]} to show`}
        action={<SimulateButton level={level} />}
      >
        Widen the filters, choose another population, or let simulated players have a go.
      </EmptyState>
    </div>
  );
}

interface GamePageProps {
  game: GameId;
  page: PageId;
  children: ReactNode;
}

/** The frame of a game's analytics and tuning pages: its tabs, its filters, and the `Scope` that they give. */
export function GamePage({ game, page, children }: GamePageProps): ReactNode {
  const router = useRouter();
  const inUrl = useChosenFilter();
  const audience = useLive(getAudience, { params: { game } });
  const rules = useLive(getRules, { params: { game } });
  const population = inUrl.population ?? (audience.data && openingPopulation(audience.data));
  const chosen = { ...inUrl, population };
  // The opening population changes as people come, so a link that left it out would later show other figures.
  useEffect(() => {
    if (population !== inUrl.population) setUrl({ population });
  }, [population, inUrl.population]);
  const narrows = !UNFILTERED_PAGES.includes(page);
  const switcher = (
    <Tabs
      label="Game"
      value={game}
      options={TUNED_GAMES.map((value) => ({ value, label: gameTitle(value) }))}
      onChange={(other) => router.push(pageHref(other, page, { ...chosen, rulesVersion: null }))}
    />
  );
  return (
    <>
      <PageHeader title={gameTitle(game)} back={{ href: '/analytics/', label: 'Needs attention' }} actions={switcher} />
      <LinkTabs
        label="Analytics and tuning"
        className="-mt-3 mb-4"
        links={pagesOf(game).map((id) => ({
          href: pageHref(game, id, chosen),
          label: PAGES[id].label,
          current: id === page,
        }))}
      />
      <Loaded query={audience}>
        {(players) => (
          <Loaded query={rules}>
            {(current) => {
              const filter = { ...(narrows && chosen), population: population ?? 'human' };
              return (
                <ScopeContext value={{ game, filter, chosen, current }}>
                  <div className="flex flex-col gap-4">
                    <FilterBar audience={players} narrows={narrows} />
                    <SimulatedNotice audience={players} />
                    {children}
                  </div>
                </ScopeContext>
              );
            }}
          </Loaded>
        )}
      </Loaded>
    </>
  );
}

/** The title and purpose of what a page shows. */
export function Lead({
  title,
  actions,
  children,
}: {
  title: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="mt-1 flex flex-wrap items-end justify-between gap-x-6 gap-y-2">
      <div className="min-w-0 flex-1 basis-72">
        <h2 className="text-xl wrap-anywhere">{title}</h2>
        {children && <p className="mt-0.5 max-w-3xl text-sm text-muted">{children}</p>}
      </div>
      {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
    </div>
  );
}
