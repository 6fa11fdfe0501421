import type { ReactNode } from 'react';
import { cellKey, cellsOf, gridCells, gridSize, type Level } from '#engines/wordplay/levels/level';
import { getLevel } from '#protocol/catalog';
import { getWordTimes } from '#protocol/games/wordplay';
import { useSession } from '@/data/session';
import { StaffOnly } from '@/data/staff-only';
import type { GamePanels } from '@/game-ui/contract';
import { Current } from '@/reports/answered';
import { Distribution } from '@/reports/charts/distribution';
import { CsvButton } from '@/reports/csv-button';
import { SLOW_REFRESH_MS, useLive, useScope } from '@/reports/scope';
import { Card } from '@/ui/card';
import { formatNumber } from '@/ui/format';
import { Loaded } from '@/ui/states';
import { Grid } from '../grid';
import { lookOfGroup, Scene } from '../scene';
import { MissingWords } from './missing-words';
import { describeEvent } from './timeline';

/** A level with every word found. */
function Picture({ level: { placements, group } }: { level: Level }): ReactNode {
  const cells = gridCells(placements);
  const { rows, cols } = gridSize(placements);
  const grid = Array.from({ length: rows }, (_, row) =>
    Array.from({ length: cols }, (_, col) => cells.get(cellKey({ row, col }))?.letter ?? ' ').join(''),
  );
  const entries = placements.map((placement) => ({ ...placement, length: placement.word.length }));
  const coinCells = placements.filter(({ standalone }) => standalone).flatMap(cellsOf);
  return (
    <Scene look={lookOfGroup(group)} className="relative mx-auto aspect-square max-w-80 rounded-control">
      <div className="absolute inset-[5%]">
        <Grid view={{ grid, entries, coinCells, dailyCoin: null, stars: [] }} events={[]} />
      </div>
    </Scene>
  );
}

function Answers({ id }: { id: string }): ReactNode {
  return (
    <Card title="The board">
      <Loaded query={useLive(getLevel, { params: { game: 'wordplay', id } }, SLOW_REFRESH_MS)}>
        {(shown) => {
          const { letters, bonusWords } = shown as Level;
          return (
            <>
              <Picture level={shown as Level} />
              <p className="mt-3 text-sm">
                <span className="text-muted">Wheel:</span> {letters}
              </p>
              <p className="text-sm">
                <span className="text-muted">Bonus words:</span> {bonusWords.join(', ') || 'none'}
              </p>
            </>
          );
        }}
      </Loaded>
    </Card>
  );
}

function WordTimes({ id }: { id: string }): ReactNode {
  const request = { params: { id }, query: useScope().filter };
  return (
    <Current query={useLive(getWordTimes, request)}>
      {({ items }) => {
        const bars = items.map(({ word, medianSeconds, found, slice }) => ({
          label: `${word} (${formatNumber(found)} typed it)`,
          value: medianSeconds,
          slice,
        }));
        return (
          <Distribution
            chart={{
              key: 'words',
              label: 'Which words take longest',
              description: 'Counted from the find before, among those who typed the word.',
              xLabel: 'Word',
              yLabel: 'Median time',
              unit: 'seconds',
              layout: 'rows',
              n: items[0]?.attempts ?? 0,
              of: 'first attempts',
              bars,
            }}
            actions={<CsvButton name={`${id}-words`} route={getWordTimes} request={request} />}
          />
        );
      }}
    </Current>
  );
}

function Words({ id }: { id: string }): ReactNode {
  return (
    <StaffOnly
      access="designer"
      title="The words are for designers and admins"
      remark="The board, the time that each word takes and the missing words would give the answers away."
    >
      <div className="grid gap-4 md:grid-cols-2 xl:grid-cols-[18rem_repeat(2,minmax(0,1fr))] md:max-xl:*:last:col-span-2">
        <Answers id={id} />
        <WordTimes id={id} />
        <MissingWords level={id} />
      </div>
    </StaffOnly>
  );
}

function BonusesPanel(): ReactNode {
  return useSession().designer && <MissingWords />;
}

export const panels: GamePanels<'wordplay'> = {
  LevelPanel: Words,
  BonusesPanel,
  describeEvent,
  balanceChange(event) {
    if (event.type === 'SaveImported') return { amount: event.coinsAdded, balance: event.coins };
    return event.type === 'CoinsChanged' ? event : null;
  },
};
