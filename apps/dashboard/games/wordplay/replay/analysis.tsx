import clsx from 'clsx';
import { StarOff } from 'lucide-react';
import type { ReactNode } from 'react';
import type { LostStar, WordPlayAnalysis, WordTime } from '#engines/wordplay/analysis';
import type { AnalysisUi } from '@/game-ui/contract';
import { Card } from '@/ui/card';
import { formatDuration, formatNumber, formatPercent, plural } from '@/ui/format';
import { Table, type Column } from '@/ui/table';
import { placeOf } from './steps';
import { Timeline } from './timeline';

interface Seeking {
  seq: number;
  seek: (seq: number) => void;
}

function Report({
  analysis: { steps, lostStars, words },
  seq,
  seek,
}: Seeking & { analysis: WordPlayAnalysis }): ReactNode {
  return (
    <div className="grid grid-cols-1 gap-4">
      <Timeline steps={steps} seq={seq} seek={seek} />
      {lostStars.length > 0 && <LostStars stars={lostStars} seek={seek} />}
      {words.length > 0 && <WordTimes words={words} seq={seq} seek={seek} />}
    </div>
  );
}

function LostStars({ stars, seek }: Pick<Seeking, 'seek'> & { stars: readonly LostStar[] }): ReactNode {
  return (
    <Card title={`${plural(stars.length, 'star')} lost`} description="One lost star is enough to lose the grand prize.">
      <ul className="grid gap-3 text-sm md:grid-cols-2">
        {stars.map((star) => (
          <li key={placeOf(star)} className="flex gap-2.5">
            <StarOff className="mt-0.5 size-4 shrink-0 text-bad" />
            <p>
              <button type="button" className="link block" onClick={() => seek(star.seq)}>
                The star at {placeOf(star)}
              </button>
              {star.why}
            </p>
          </li>
        ))}
      </ul>
    </Card>
  );
}

function WordTimes({ words, seq, seek }: Seeking & { words: readonly WordTime[] }): ReactNode {
  const longest = Math.max(1, ...words.flatMap(({ ms, others }) => [ms, others?.medianMs ?? 0]));
  const bar = (ms: number, tone: string): ReactNode => (
    <span className="flex items-center gap-2 whitespace-nowrap tabular-nums">
      <span
        className={clsx('h-2 min-w-1 rounded-full max-sm:hidden', tone)}
        style={{ width: `${(10 * ms) / longest}rem` }}
      />
      {formatDuration(ms)}
    </span>
  );
  const muted = (text: string): ReactNode => <span className="text-muted">{text}</span>;
  const columns: Column<WordTime>[] = [
    {
      header: 'Word',
      cell: (word) => (
        <button type="button" className="link tracking-wide" onClick={() => seek(word.seq)}>
          {word.word}
        </button>
      ),
    },
    {
      header: 'This attempt',
      cell: ({ how, ms }) =>
        how === 'typed' ? bar(ms, 'bg-accent') : muted(how === 'helped' ? 'By a hint' : 'By crossings'),
    },
    {
      header: 'Others (median)',
      cell: ({ others }) => (others ? bar(others.medianMs, 'bg-line-strong') : muted('Too few yet')),
    },
    {
      header: 'Faster than',
      numeric: true,
      cell: ({ how, others }) =>
        others && how === 'typed'
          ? `${formatPercent(others.fasterThan)} of ${formatNumber(others.players)}`
          : muted('–'),
    },
  ];
  return (
    <Card
      flush
      title="Time for each word"
      description="Counted from the word before it, against other players’ first attempts."
    >
      <Table
        label="Time for each word"
        columns={columns}
        rows={words}
        rowKey={({ word }) => word}
        rowClassName={(word) => word.seq === seq && 'bg-accent-soft'}
      />
    </Card>
  );
}

export const analysis: AnalysisUi<'wordplay'> = {
  graph: { title: 'How the grid filled', yLabel: 'Cells showing', format: (share) => formatPercent(share) },
  cost: ({ starsLost }) => starsLost,
  summary: ({ typed, bonusWords, misses, hints, stalls, playedMs }) => [
    { label: 'Words spelled', value: formatNumber(typed) },
    { label: 'Bonus words', value: formatNumber(bonusWords) },
    { label: 'Misses', value: formatNumber(misses) },
    { label: 'Hints', value: formatNumber(hints) },
    { label: 'Stalls', value: formatNumber(stalls) },
    { label: 'Time played', value: formatDuration(playedMs) },
  ],
  Report,
};
