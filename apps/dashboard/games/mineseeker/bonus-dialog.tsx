import clsx from 'clsx';
import { Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import { SIDES } from '#engines/mineseeker/board';
import type { View } from '#engines/mineseeker/view';
import type { MatchHeader } from '#protocol/matches';
import { Button } from '@/ui/button';
import { Dialog } from '@/ui/dialog';
import { formatNumber } from '@/ui/format';
import { BONUSES, RECORDS, type Statistic } from './bonus-help';
import { playerAt, shortName, SIDE_INKS, SIDE_NAMES } from './sides';

export function BonusStatistics({ match, view }: { match: MatchHeader; view: View }): ReactNode {
  return (
    <Dialog
      trigger={
        <Button variant="ghost" size="sm" icon={Sparkles}>
          Bonus Statistics
        </Button>
      }
      title="Bonus Statistics"
      description="Bonus points are a score of their own. Only mines decide the winner."
      wide
    >
      <table className="w-full text-sm">
        <thead>
          <tr>
            <td />
            {SIDES.map((side) => (
              <th
                key={side}
                scope="col"
                className="w-18 px-0.5 text-xs sm:text-sm pb-2 text-center align-bottom sm:w-32"
              >
                <span className={clsx('block text-xs', SIDE_INKS[side])}>{SIDE_NAMES[side]}</span>
                <bdi className="wrap-anywhere">{shortName(playerAt(match, side)?.name ?? '–')}</bdi>
              </th>
            ))}
          </tr>
        </thead>
        <tbody className="divide-y border-t">
          <tr>
            <th scope="row" className="py-3 text-left text-base">
              Total points
            </th>
            {SIDES.map((side) => (
              <td key={side} className={clsx('text-center text-2xl font-bold tabular-nums', SIDE_INKS[side])}>
                {formatNumber(view.seats[side].bonusPoints)}
              </td>
            ))}
          </tr>
          <Rows statistics={BONUSES} view={view} />
        </tbody>
        <tbody className="divide-y border-t-2">
          <tr>
            <th scope="rowgroup" colSpan={3} className="eyebrow pt-4 pb-2 text-left">
              Records, which earn no points
            </th>
          </tr>
          <Rows statistics={RECORDS} view={view} />
        </tbody>
      </table>
    </Dialog>
  );
}

function Rows({ statistics, view }: { statistics: readonly Statistic[]; view: View }): ReactNode {
  return statistics.map((statistic) => (
    <tr key={statistic.name}>
      <th scope="row" className="py-2 text-left font-semibold">
        {statistic.name}
        <span className="block text-xs font-normal text-muted">{statistic.explain(view.rules)}</span>
      </th>
      {SIDES.map((side) => {
        const { value, note } = statistic.show(view.seats[side], view.rules);
        return (
          <td key={side} className="text-center tabular-nums">
            <p className="text-base font-semibold">{formatNumber(value)}</p>
            {note && <p className="text-xs text-muted">{note}</p>}
          </td>
        );
      })}
    </tr>
  ));
}
