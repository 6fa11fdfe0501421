'use client';
import { Bot } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useEffect, type ReactNode } from 'react';
import { MIN_PLAYERS } from '#analytics/confidence';
import { getAudience } from '#protocol/analytics';
import { getRules } from '#protocol/catalog';
import { listExperiments } from '#protocol/experiments';
import type { GameDescription } from '#protocol/server';
import { setUrl } from '@/browser/url';
import { gameOption, useGame, useGameInPath, WithDescriptions } from '@/game-ui/games';
import { PageHeader } from '@/ui/page';
import { Loaded, Notice } from '@/ui/states';
import { LinkTabs, Tabs } from '@/ui/tabs';
import { RunningNotice } from './experiments';
import { FilterBar } from './filter-bar';
import { hasPage, pageHref, PAGES, tabOf, tabsOf, type PageId } from './pages';
import {
  filterFor,
  openingPopulation,
  ScopeContext,
  useChosenFilter,
  useLive,
  useScope,
  type Audience,
  type Scope,
} from './scope';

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

/** The most that one request gives. Older ones are still on their own tab. */
const EXPERIMENTS_KNOWN = 200;

const BACK = { href: '/analytics/', label: 'Needs attention' };

function NoSuchPage(): ReactNode {
  return (
    <PageHeader title="Nothing to show" back={BACK}>
      This page has nothing to say of this game.
    </PageHeader>
  );
}

interface NavigationProps {
  games: readonly GameDescription[];
  game: GameDescription;
  tab: PageId;
  chosen: Scope['chosen'];
}

function Navigation({ games, game, tab, chosen }: NavigationProps): ReactNode {
  const router = useRouter();
  const switchTo = (id: string): void => {
    const tabs = games.filter((other) => other.id === id).flatMap(tabsOf);
    router.push(
      pageHref(id, tabs.includes(tab) ? tab : (tabs[0] ?? tab), { ...chosen, rulesVersion: null, arms: null }),
    );
  };
  return (
    <>
      <PageHeader
        title={game.title}
        back={BACK}
        actions={
          games.length > 1 && <Tabs label="Game" value={game.id} options={games.map(gameOption)} onChange={switchTo} />
        }
      />
      <LinkTabs
        label="Analytics and tuning"
        className="-mt-3 mb-4"
        links={tabsOf(game).map((id) => ({
          href: pageHref(game.id, id, chosen),
          label: PAGES[id].label,
          current: id === tab,
        }))}
      />
    </>
  );
}

interface GamePageProps {
  page: PageId;
  children: ReactNode;
}

/** The frame of a game's analytics and tuning pages: its tabs, its filters, and the `Scope` that they give. A draft gets only the last. */
export function GamePage(props: GamePageProps): ReactNode {
  const game = useGameInPath();
  return <Scoped key={game} game={game} {...props} />;
}

function Scoped({ game, page, children }: GamePageProps & { game: string }): ReactNode {
  const inUrl = useChosenFilter();
  const audience = useLive(getAudience, { params: { game } });
  const rules = useLive(getRules, { params: { game } });
  const tests = useLive(listExperiments, { params: { game }, query: { limit: EXPERIMENTS_KNOWN } });
  const experiments = tests.data?.items ?? [];
  const opening = inUrl.population ?? (audience.data && openingPopulation(audience.data));
  const chosen = filterFor(useGame(game), { ...inUrl, population: opening });
  const { population } = chosen;
  // The opening population changes as people come, so a link that left it out would later show other figures.
  useEffect(() => {
    if (population !== inUrl.population) setUrl({ population });
  }, [population, inUrl.population]);
  const narrows = !PAGES[page].unfiltered;
  const filter = { ...(narrows && chosen), population: population ?? 'human' };
  return (
    <WithDescriptions>
      {(games) => {
        const description = games.find(({ id }) => id === game);
        if (!description || !hasPage(description, page)) return <NoSuchPage />;
        return (
          <>
            {page !== 'draft' && <Navigation games={games} game={description} tab={tabOf(page)} chosen={chosen} />}
            <Loaded query={audience}>
              {(players) => (
                <Loaded query={rules}>
                  {(current) => (
                    <ScopeContext value={{ game, description, filter, chosen, current, experiments }}>
                      {page === 'draft' ? (
                        children
                      ) : (
                        <div className="flex flex-col gap-4">
                          {page !== 'editor' && (
                            <FilterBar audience={players} narrows={narrows} everyArm={page === 'retention'} />
                          )}
                          <SimulatedNotice audience={players} />
                          {PAGES[page].publishes && <RunningNotice />}
                          {children}
                        </div>
                      )}
                    </ScopeContext>
                  )}
                </Loaded>
              )}
            </Loaded>
          </>
        );
      }}
    </WithDescriptions>
  );
}
