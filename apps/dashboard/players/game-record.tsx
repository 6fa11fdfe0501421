import { TrendingUp } from 'lucide-react';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { Area, CartesianGrid, ComposedChart, Line, Tooltip, XAxis, YAxis } from 'recharts';
import type { GameProfile } from '#protocol/leaderboards';
import type { GameDescription } from '#protocol/server';
import { replayHref } from '@/browser/links';
import { Card, Stat } from '@/ui/card';
import { CHART, CHART_COLORS, ChartFrame } from '@/ui/chart';
import { formatDate, formatNumber, plural } from '@/ui/format';
import { EmptyState } from '@/ui/states';
import { Table } from '@/ui/table';

const OPPONENTS = { human: 'People', simulated: 'Bots and simulated players', playtest: 'Playtests' };

interface GameRecordProps {
  game: GameDescription;
  profile: GameProfile;
}

const DRAWN = { header: 'Drawn', numeric: true, cell: ({ drawn }: { drawn: number }) => formatNumber(drawn) };

/** A player's rating, wins and totals in one game. Nothing until they have any. */
export function GameRecord({ game, profile }: GameRecordProps): ReactNode {
  if (profile.record.length === 0 && profile.totals.every(({ value }) => value === 0)) return null;
  return (
    <div className="grid grid-cols-1 gap-4 lg:grid-cols-2">
      {game.leaderboard?.by === 'rating' && <RatingGraph game={game} profile={profile} />}
      <Card flush title={`${game.title} record`}>
        {profile.record.length > 0 && (
          <Table
            label="Record"
            rows={profile.record}
            rowKey={({ opponents }) => opponents}
            columns={[
              { header: 'Against', cell: ({ opponents }) => OPPONENTS[opponents] },
              { header: 'Won', numeric: true, cell: ({ won }) => formatNumber(won) },
              { header: 'Lost', numeric: true, cell: ({ lost }) => formatNumber(lost) },
              ...(profile.record.some(({ drawn }) => drawn > 0) ? [DRAWN] : []),
              { header: 'No result', numeric: true, cell: ({ undecided }) => formatNumber(undecided) },
            ]}
          />
        )}
        <div className="grid grid-cols-2 gap-4 border-t p-4 empty:hidden sm:grid-cols-4 sm:p-5">
          {profile.totals.map(({ key, label, value }) => (
            <Stat key={key} label={label} value={formatNumber(value)} />
          ))}
        </div>
      </Card>
    </div>
  );
}

function RatingGraph({ game, profile: { ratings } }: GameRecordProps): ReactNode {
  const router = useRouter();
  const [color] = CHART_COLORS;
  const rows = ratings.map(({ rating, deviation }, index) => ({
    match: index + 1,
    rating: Math.round(rating),
    range: [Math.round(rating - deviation), Math.round(rating + deviation)],
  }));
  return (
    <ChartFrame
      title={`${game.title} rating`}
      description={rows.length > 0 && 'The band is one deviation each way. Press a point to replay its match.'}
      xLabel="Rated match"
      yLabel="Rating"
      height={200}
      sample={plural(rows.length, 'rated match', 'rated matches')}
      empty={
        rows.length === 0 && (
          <EmptyState icon={TrendingUp} title="No rating yet">
            {game.leaderboard?.wayIn}
          </EmptyState>
        )
      }
    >
      <ComposedChart
        data={rows}
        margin={CHART.margin}
        onClick={({ activeLabel }) => {
          const matchId = ratings[Number(activeLabel) - 1]?.matchId;
          if (matchId) router.push(replayHref(matchId));
        }}
      >
        <CartesianGrid {...CHART.grid} />
        <XAxis {...CHART.xAxis} dataKey="match" minTickGap={24} />
        <YAxis {...CHART.yAxis} domain={['auto', 'auto']} />
        <Tooltip {...CHART.tooltip} labelFormatter={(match) => formatDate(ratings[Number(match) - 1]?.at ?? 0)} />
        <Area {...CHART.band} name="Range" dataKey="range" fill={color} fillOpacity={0.15} />
        <Line
          {...CHART.line}
          name="Rating"
          dataKey="rating"
          stroke={color}
          dot={rows.length <= 30 && { fill: color }}
        />
      </ComposedChart>
    </ChartFrame>
  );
}
