import { LockKeyhole } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Level } from '#engines/wordplay/levels/level';
import { getWordTimes } from '#protocol/games/wordplay';
import { getLevel } from '#protocol/catalog';
import { useSession } from '@/data/session';
import { Card } from '@/ui/card';
import { formatNumber } from '@/ui/format';
import { EmptyState, Loaded, Loading } from '@/ui/states';
import { Current } from '../answered';
import { Distribution, Distributions } from '../charts/distribution';
import { CsvButton } from '../csv-button';
import { DesignerButton } from '../designer-button';
import type { LevelProps } from '../level-page';
import { SLOW_REFRESH_MS, useLive, useScope } from '../scope';
import { MissingWords } from './missing-words';
import { Picture } from './picture';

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
  const { ready, designer } = useSession();
  if (!ready) return <Loading />;
  if (!designer) {
    return (
      <Card>
        <EmptyState
          icon={LockKeyhole}
          title="The words are for the designer only"
          action={<DesignerButton>Show the words</DesignerButton>}
        >
          The board, the time that each word takes and the missing words would give the answers away.
        </EmptyState>
      </Card>
    );
  }
  return (
    <div className="grid gap-4 md:grid-cols-2 xl:grid-cols-[18rem_repeat(2,minmax(0,1fr))] md:max-xl:*:last:col-span-2">
      <Answers id={id} />
      <WordTimes id={id} />
      <MissingWords level={id} />
    </div>
  );
}

export function WordPlayLevel({ id, charts }: LevelProps): ReactNode {
  return (
    <>
      <Words id={id} />
      <Distributions charts={charts} />
    </>
  );
}
