'use client';
import type { ReactNode } from 'react';
import { getLevelAnalytics } from '#protocol/analytics';
import type { Chart } from '#protocol/figures';
import { useUrlText } from '@/browser/url';
import { EditLevelButtons } from '@/editor/entries';
import { SuggestedFixes } from '@/editor/fixes';
import { usePanels } from '@/game-ui/screens';
import { Answered } from '@/reports/answered';
import { Distributions } from '@/reports/charts/distribution';
import { CsvButton } from '@/reports/csv-button';
import { formatValue } from '@/reports/format';
import { levelName } from '@/reports/level-link';
import { Figures } from '@/reports/measured';
import { pageHref } from '@/reports/pages';
import { useLive, useScope } from '@/reports/scope';
import { useWords } from '@/reports/words';
import { LevelActions } from '@/tuning/levels/level-actions';
import { ParTuner } from '@/tuning/pars/par-tuner';
import { ButtonLink } from '@/ui/button';
import { formatNumber } from '@/ui/format';
import { Lead } from '@/ui/page';
import { EmptyState, Loaded, Notice } from '@/ui/states';
import { isNoHints, SpikeBadge } from './difficulty/table';
import { LevelPrediction } from './level-prediction';

function Details({ id, charts }: { id: string; charts: readonly Chart[] }): ReactNode {
  const { game, description } = useScope();
  const moves = description.par ? charts.find(({ key }) => key === 'moves') : undefined;
  return (
    <Loaded query={usePanels(game)}>
      {(panels) => (
        <>
          {moves && <ParTuner id={id} moves={moves} panels={panels} />}
          {panels.LevelPanel && <panels.LevelPanel id={id} />}
          <Distributions charts={charts.filter((chart) => chart !== moves)} />
        </>
      )}
    </Loaded>
  );
}

function Level({ id }: { id: string }): ReactNode {
  const { game, filter, description } = useScope();
  const { failAtFirst } = useWords();
  const request = { params: { game, id }, query: filter };
  return (
    <Answered query={useLive(getLevelAnalytics, request)}>
      {({ summary, figures, charts }) => (
        <>
          <Lead
            title={levelName(summary)}
            actions={
              <>
                <EditLevelButtons id={summary.level} />
                {!description.reported && <LevelActions id={summary.level} />}
                <CsvButton name={summary.level} route={getLevelAnalytics} request={request} />
              </>
            }
          >
            {summary.group}
            {summary.pending > 0 && ` · ${formatNumber(summary.pending)} still on their first attempt`}{' '}
            <SpikeBadge spike={summary.spike} />
          </Lead>
          {summary.spike && (
            <Notice tone="warn">
              {formatValue(summary.difficulty, 'share')} {failAtFirst}, against{' '}
              {formatValue(summary.neighbours, 'share')} on the levels around it.{' '}
              {description.reported ? 'Ease' : 'Watch a few who failed, then ease'} the level or move it later.
            </Notice>
          )}
          <Figures figures={figures.filter(({ key, value }) => !isNoHints(key, value))} />
          {summary.spike && <SuggestedFixes id={summary.level} atOnce />}
          <Details id={summary.level} charts={charts} />
          {!description.reported && <LevelPrediction id={summary.level} />}
        </>
      )}
    </Answered>
  );
}

export function LevelPage(): ReactNode {
  const { game, chosen } = useScope();
  const id = useUrlText('id');
  if (id !== undefined) return <Level key={id} id={id} />;
  return (
    <EmptyState
      title="This address names no level"
      action={<ButtonLink href={pageHref(game, 'difficulty', chosen)}>Choose a level</ButtonLink>}
    />
  );
}
