'use client';
import type { ComponentType, ReactNode } from 'react';
import type { GameId } from '#engines/registry';
import { getLevelAnalytics } from '#protocol/analytics';
import type { Chart } from '#protocol/figures';
import { useUrlText } from '@/data/url';
import { Notice } from '@/ui/badge';
import { ButtonLink } from '@/ui/button';
import { formatNumber } from '@/ui/format';
import { EmptyState } from '@/ui/states';
import { Answered } from './answered';
import { CollapseLevel } from './collapse/level';
import { CsvButton } from './csv-button';
import { SpikeBadge } from './difficulty-table';
import { formatValue, levelName } from './format';
import { Lead } from './game-page';
import { LevelActions } from './level-actions';
import { Figures } from './measured';
import { pageHref } from './pages';
import { useLive, useScope } from './scope';
import { WordPlayLevel } from './wordplay/level';

export interface LevelProps {
  id: string;
  charts: readonly Chart[];
}

const LEVEL_PARTS: Readonly<Partial<Record<GameId, ComponentType<LevelProps>>>> = {
  collapse: CollapseLevel,
  wordplay: WordPlayLevel,
};

function Level({ id }: { id: string }): ReactNode {
  const { game, filter } = useScope();
  const request = { params: { game, id }, query: filter };
  const Part = LEVEL_PARTS[game];
  return (
    <Answered query={useLive(getLevelAnalytics, request)}>
      {({ summary, figures, charts }) => (
        <>
          <Lead
            title={levelName(summary)}
            actions={
              <>
                <LevelActions id={summary.level} />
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
              {formatValue(summary.difficulty, 'share')} fail to solve it cleanly at first, against{' '}
              {formatValue(summary.neighbours, 'share')} on the levels around it. Watch a few who failed, then ease the
              level or move it later.
            </Notice>
          )}
          <Figures figures={figures} />
          {Part && <Part id={summary.level} charts={charts} />}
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
