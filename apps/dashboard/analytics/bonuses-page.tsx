'use client';
import { SlidersHorizontal } from 'lucide-react';
import type { ReactNode } from 'react';
import { getBonuses } from '#protocol/analytics';
import { setUrl, useUrlChoice } from '@/browser/url';
import { usePanels } from '@/game-ui/screens';
import { Answered, NoPlay } from '@/reports/answered';
import { Distributions } from '@/reports/charts/distribution';
import { CsvButton } from '@/reports/csv-button';
import { Figures } from '@/reports/measured';
import { hasPage, pageHref } from '@/reports/pages';
import { ScopeContext, useLive, useScope } from '@/reports/scope';
import { Button, ButtonLink } from '@/ui/button';
import { plural } from '@/ui/format';
import { Lead } from '@/ui/page';
import { Notice } from '@/ui/states';

/** `shown` is null when the reader has asked for the versions to be pooled. */
function VersionNote({ shown, played }: { shown: number | null; played: readonly number[] }): ReactNode {
  return (
    <Notice>
      <div className="flex flex-wrap items-center gap-2">
        <p className="flex-1 basis-64">
          {played.length > 1 ? `Rules versions ${played.join(', ')} have` : `Rules version ${played[0]} has`} been
          played, and may pay differently.{' '}
          {shown === null ? 'These charts pool them all.' : `These charts count version ${shown} alone.`} A figure
          marked “by today’s rules” counts every version, re-scored, as Thresholds and previews do.
        </p>
        <Button size="sm" onClick={() => setUrl({ versions: shown === null ? null : 'all' })}>
          {shown === null ? 'Show the newest alone' : 'Pool all versions'}
        </Button>
      </div>
    </Notice>
  );
}

export function BonusesPage(): ReactNode {
  const scope = useScope();
  const { game, description, filter, chosen, experiments } = scope;
  const versions = useUrlChoice('versions', ['all'] as const);
  const { BonusesPanel } = usePanels(game).data ?? {};
  // Pooling would otherwise take in every arm, whatever the filter bar says, and unlike the lists behind the bars.
  const request = { params: { game }, query: { ...filter, arms: filter.arms ?? ('control' as const), versions } };
  const leftOut =
    filter.arms === 'all' ? [] : experiments.flatMap(({ arms }) => arms.slice(1).map((arm) => arm.rulesVersion));
  const next = (['thresholds', 'pars'] as const).find((page) => hasPage(description, page)) ?? 'rules';
  return (
    <Answered query={useLive(getBonuses, request)}>
      {({ matches, players, sections, rulesVersion, versionsPlayed }) => {
        const played = versionsPlayed.filter((version) => !leftOut.includes(version));
        const apart =
          rulesVersion === null ? versions && played.length > 1 : played.some((each) => each !== rulesVersion);
        const note = filter.rulesVersion === undefined && apart && <VersionNote shown={rulesVersion} played={played} />;
        if (matches === 0)
          return (
            <>
              {note}
              <NoPlay />
            </>
          );
        return (
          <ScopeContext value={{ ...scope, filter: { ...filter, rulesVersion: rulesVersion ?? undefined } }}>
            {note}
            <div className="flex flex-wrap items-center gap-2">
              <p className="flex-1 basis-64 text-sm text-muted">
                {plural(matches, 'match', 'matches')} by {plural(players, 'player')}. Choose any bar to watch the
                matches behind it.
              </p>
              <CsvButton name="bonuses" route={getBonuses} request={request} />
              <ButtonLink size="sm" variant="primary" icon={SlidersHorizontal} href={pageHref(game, next, chosen)}>
                Tune the {next}
              </ButtonLink>
            </div>
            {sections.map(({ key, title, figures, charts, ...section }) => (
              <section key={key} aria-label={title} className="flex flex-col gap-4">
                <Lead title={title}>{section.description}</Lead>
                <Figures figures={figures} />
                <Distributions charts={charts} />
              </section>
            ))}
            {BonusesPanel && <BonusesPanel />}
          </ScopeContext>
        );
      }}
    </Answered>
  );
}
