'use client';
import { useQuery } from '@tanstack/react-query';
import { Ban, Bot, ChevronRight, CircleCheck, DoorOpen, Star, TriangleAlert } from 'lucide-react';
import Link from 'next/link';
import { useState, type ReactNode } from 'react';
import { MIN_PLAYERS } from '#analytics/confidence';
import { getAttention, getAudience, type Concern } from '#protocol/analytics';
import type { AnalyticsFilter, Basis } from '#protocol/figures';
import type { GameDescription } from '#protocol/server';
import { client } from '@/data/client';
import { useOnlyReported, WithDescriptions } from '@/game-ui/games';
import { Answered, IngestLink } from '@/reports/answered';
import { levelName } from '@/reports/level-link';
import { ConfidenceBadge } from '@/reports/measured';
import { Missing } from '@/reports/missing';
import { levelHref, pageHref, PAGES, tabsOf } from '@/reports/pages';
import { filterFor, openingPopulation, REFRESH_MS, useChosenFilter, type Audience } from '@/reports/scope';
import { wordsOf } from '@/reports/words';
import { Button, ButtonLink } from '@/ui/button';
import { Card } from '@/ui/card';
import { formatPercent, plural } from '@/ui/format';
import { Badge, TONES } from '@/ui/inline';
import { PageHeader } from '@/ui/page';
import { EmptyState, Notice } from '@/ui/states';

const FIRST_SHOWN = 8;

const KINDS = {
  spike: { icon: TriangleAlert, tone: TONES.bad, name: 'Difficulty spike' },
  par: { icon: Star, tone: TONES.warn, name: 'Par is off' },
  unreachable: { icon: Ban, tone: TONES.bad, name: 'Too few solve it' },
  leaving: { icon: DoorOpen, tone: TONES.bad, name: 'Players leave' },
};

interface GameReport extends Basis {
  game: GameDescription;
  audience: Audience;
  items: Concern[];
}
type Ranked = Concern & Pick<GameReport, 'game' | 'population'>;

async function report(game: GameDescription, chosen: Partial<AnalyticsFilter>): Promise<GameReport> {
  const params = { game: game.id };
  const audience = await client.call(getAudience, { params });
  const query = filterFor(game, { ...chosen, population: chosen.population ?? openingPopulation(audience) });
  return { game, audience, ...(await client.call(getAttention, { params, query })) };
}

function explain({ game, kind, value, low, high, expected, currentPar, par }: Ranked): string {
  const { failAtFirst, makePar, madePar } = wordsOf(game);
  const rate = `${formatPercent(value, kind === 'unreachable' ? 1 : 0)} (${formatPercent(low)}–${formatPercent(high)})`;
  const aim = formatPercent(expected);
  if (kind === 'spike') return `${rate} ${failAtFirst}, against ${aim} on the levels around it.`;
  if (kind === 'leaving')
    return `${rate} of those who reach it never play again, against ${aim} on the levels around it.`;
  if (kind === 'par')
    return `${rate} ${makePar} ${currentPar ? `at par ${currentPar}` : 'while it has no par'}. The recommended par, ${par}, would give ${aim}.`;
  return `Only ${rate} solve it at first, so no par gives ${aim} ${madePar.toLowerCase()}. Change the level.`;
}

function ConcernLink({ concern }: { concern: Ranked }): ReactNode {
  const { icon: Icon, tone, name } = KINDS[concern.kind];
  const { game, level, population } = concern;
  const chosen = { ...useChosenFilter(), population };
  const leaving = concern.kind === 'leaving';
  return (
    <Link
      href={leaving ? pageHref(game.id, 'retention', { ...chosen, around: level }) : levelHref(game.id, level, chosen)}
      className="flex items-center gap-3 px-4 py-3 -outline-offset-2 hover:bg-page sm:px-5"
    >
      <span className={`grid size-9 shrink-0 place-items-center self-start rounded-control ${tone}`}>
        <Icon className="size-5" />
      </span>
      <span className="min-w-0 flex-1 text-sm">
        <span className="block font-semibold wrap-anywhere">
          {name}: {levelName(concern)}
        </span>
        {explain(concern)}
        <span className="mt-1 flex flex-wrap items-center gap-x-2 gap-y-1 text-xs text-muted">
          {concern.game.title} · {plural(concern.players, leaving ? 'player' : 'first attempt')}
          {concern.population === 'simulated' && <Badge tone="info">Simulated</Badge>}
          <ConfidenceBadge confidence={concern.confidence} />
        </span>
      </span>
      <ChevronRight className="size-5 shrink-0 text-muted" />
    </Link>
  );
}

function Concerns({ reports }: { reports: readonly GameReport[] }): ReactNode {
  const [all, setAll] = useState(false);
  const gap = ({ value, expected }: Concern): number => Math.abs(value - expected);
  const ranked = reports
    .flatMap(({ game, population, items }) => items.map((item) => ({ ...item, game, population })))
    .sort((a, b) => gap(b) - gap(a));
  const waiting = reports.find(({ game }) => game.reported)?.game;
  if (waiting && reports.every(({ audience }) => audience.human + audience.simulated === 0)) {
    return (
      <EmptyState title="No attempts yet" action={<IngestLink game={waiting.id} />}>
        Bring in a file of the attempts that your players made at {waiting.title}.
      </EmptyState>
    );
  }
  if (ranked.length === 0) {
    return (
      <EmptyState icon={CircleCheck} tone="good" title="Nothing stands out">
        A level is judged once {MIN_PLAYERS} players have tried it. Open a game to see its charts
        {reports.some(({ game }) => !game.reported) && ', or to run simulated players'}.
      </EmptyState>
    );
  }
  return (
    <>
      <ol aria-label="Needs attention" className="divide-y">
        {ranked.slice(0, all ? undefined : FIRST_SHOWN).map((concern) => (
          <li key={`${concern.game.id} ${concern.level} ${concern.kind}`}>
            <ConcernLink concern={concern} />
          </li>
        ))}
      </ol>
      {!all && ranked.length > FIRST_SHOWN && (
        <div className="border-t p-2 text-center">
          <Button variant="ghost" onClick={() => setAll(true)}>
            Show all {ranked.length}
          </Button>
        </div>
      )}
    </>
  );
}

function GameLinks({ game, audience, population, missingFields }: GameReport): ReactNode {
  const chosen = { ...useChosenFilter(), population };
  const people = plural(audience.human, 'person', 'people');
  const players = game.reported
    ? audience.human > 0
      ? `Reported play by ${people}`
      : 'No play has been reported yet'
    : `${people} and ${plural(audience.simulated, 'simulated player')}`;
  return (
    <Card title={game.title} description={players}>
      <nav aria-label={game.title} className="flex flex-wrap gap-2">
        {tabsOf(game).map((page) => (
          <ButtonLink
            key={page}
            size="sm"
            variant={page === 'ingest' && audience.human === 0 ? 'primary' : undefined}
            href={pageHref(game.id, page, chosen)}
          >
            {PAGES[page].label}
          </ButtonLink>
        ))}
      </nav>
      <div className="mt-3 flex flex-col gap-2 empty:hidden">
        {missingFields?.includes('moves') && (
          <Missing field="moves" game={game.id}>
            Par advice
          </Missing>
        )}
        {missingFields?.includes('time') && (chosen.from ?? chosen.to) && (
          <Missing field="time" game={game.id}>
            A filter by date
          </Missing>
        )}
      </div>
    </Card>
  );
}

function Reports({ games }: { games: readonly GameDescription[] }): ReactNode {
  const chosen = useChosenFilter();
  const query = useQuery({
    queryKey: ['attention', chosen],
    refetchInterval: ({ state }) => state.data !== undefined && REFRESH_MS,
    queryFn: async () => {
      const reports = await Promise.all(games.map((game) => report(game, chosen)));
      const asOf = reports.map((answer) => answer.asOf).reduce((a, b) => (a < b ? a : b));
      return { reports, asOf, behind: reports.some(({ behind }) => behind) };
    },
  });
  return (
    <Answered query={query}>
      {({ reports }) => (
        <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,1fr)_25rem]">
          <div className="flex flex-col gap-4">
            {reports.some(({ population }) => population === 'simulated') && (
              <Notice icon={Bot}>
                A game shows <b className="font-semibold">simulated play</b> until {MIN_PLAYERS} people have played it.
                That ranks the levels, but does not give the rates that people will have.
              </Notice>
            )}
            <Card flush>
              <Concerns reports={reports} />
            </Card>
          </div>
          <div className="flex flex-col gap-4">
            {reports.map((answer) => (
              <GameLinks key={answer.game.id} {...answer} />
            ))}
          </div>
        </div>
      )}
    </Answered>
  );
}

export function AttentionPage(): ReactNode {
  const next = useOnlyReported()
    ? 'see how it is played, and try a par on past play'
    : 'watch it being played, try a fix on past play, and publish it';
  return (
    <>
      <PageHeader title="Needs attention">
        {`Levels that play differently from how they should, the worst first. Open one to ${next}.`}
      </PageHeader>
      <WithDescriptions>{(games) => <Reports games={games} />}</WithDescriptions>
    </>
  );
}
