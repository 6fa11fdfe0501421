import { Archive, ArrowDown, ArrowUp, CopyPlus, Pencil } from 'lucide-react';
import { useState, type KeyboardEvent, type ReactNode } from 'react';
import type { LevelDifficulty } from '#protocol/analytics';
import { withdrawLevel } from '#protocol/catalog';
import { reorderLevels } from '#protocol/editor';
import { refresh, useAction } from '@/data/api';
import { client } from '@/data/client';
import { LevelLink, levelName } from '@/reports/level-link';
import { useScope } from '@/reports/scope';
import { Confirmation } from '@/tuning/confirm-change';
import { NotDone } from '@/tuning/not-done';
import { Button, IconButton } from '@/ui/button';
import { ignoreSecondClick } from '@/ui/double-click';
import { Badge } from '@/ui/inline';
import { toast } from '@/ui/toast';
import { useStartDraft } from '../entries';

const WAYS = [
  { by: -1, key: 'ArrowUp', icon: ArrowUp, word: 'earlier' },
  { by: 1, key: 'ArrowDown', icon: ArrowDown, word: 'later' },
];

function Mover({
  name,
  canMove,
  onMove,
}: {
  name: string;
  canMove: (by: number) => boolean;
  onMove: (by: number) => void;
}): ReactNode {
  const type = (event: KeyboardEvent): void => {
    const way = WAYS.find(({ key }) => key === event.key);
    if (!way) return;
    event.preventDefault();
    if (canMove(way.by)) onMove(way.by);
  };
  return WAYS.map(({ by, icon, word }) => (
    <IconButton
      key={word}
      size="sm"
      icon={icon}
      label={`Move ${name} ${word}`}
      // A disabled button would lose the focus, and with it the arrow keys.
      aria-disabled={!canMove(by)}
      className="aria-disabled:opacity-30"
      onKeyDown={type}
      onClick={() => {
        ignoreSecondClick();
        if (canMove(by)) onMove(by);
      }}
    />
  ));
}

function Withdrawal({ level, onClose }: { level: LevelDifficulty; onClose: () => void }): ReactNode {
  const { game } = useScope();
  const withdraw = async (): Promise<void> => {
    const { report } = await client.call(withdrawLevel, { params: { game, id: level.level } });
    toast(`${levelName(level)} is withdrawn`, { tone: 'good', detail: report.join(' ') });
  };
  return (
    <Confirmation label="Withdraw" question={`Withdraw ${levelName(level)}?`} change={withdraw} onClose={onClose}>
      Players skip it and keep what they earned on it. No other level changes its id, and History can bring it back.
    </Confirmation>
  );
}

/** A run of levels. With `movable`, they take a new order, which is published as one change. */
export function LevelList({ levels, movable }: { levels: readonly LevelDifficulty[]; movable: boolean }): ReactNode {
  const { game } = useScope();
  const startDraft = useStartDraft();
  const [order, setOrder] = useState<{ before: string[]; after: string[]; news: string }>();
  const [doomed, setDoomed] = useState<LevelDifficulty>();
  const publish = useAction(
    async ({ before, after }: NonNullable<typeof order>) => {
      await client.call(reorderLevels, { params: { game }, body: { before, after } });
      await refresh();
      setOrder(undefined);
      toast('The new order is published', { tone: 'good' });
    },
    { quiet: true },
  );
  const byId = new Map(levels.map((level) => [level.level, level]));
  const ids = order?.after ?? [...byId.keys()];
  const move = (level: LevelDifficulty, from: number, to: number): void => {
    const [before, after] = [order?.before ?? ids, ids.toSpliced(from, 1).toSpliced(to, 0, level.level)];
    const news = `${levelName(level)} is now in place ${to + 1}.`;
    setOrder(after.join() === before.join() ? undefined : { before, after, news });
  };
  const reset = (): void => {
    setOrder(undefined);
    publish.reset();
    void refresh();
  };

  return (
    <>
      <ol aria-label="Levels" className="divide-y border-t">
        {ids.map((id, index) => {
          const level = byId.get(id);
          if (!level) return null;
          const name = levelName(level);
          return (
            <li key={id} className="flex flex-wrap items-center gap-x-1 px-4 py-1.5 text-sm sm:px-5">
              <span className="min-w-0 flex-1 basis-28">
                <LevelLink {...level} /> {level.spike && <Badge tone="warn">Spike</Badge>}
              </span>
              <span className="ml-auto flex sm:gap-1">
                {movable && (
                  <Mover
                    name={name}
                    canMove={(by) => index + by in ids}
                    onMove={(by) => move(level, index, index + by)}
                  />
                )}
                <IconButton size="sm" icon={Pencil} label={`Edit ${name}`} onClick={() => startDraft(id, 'edit')} />
                <IconButton
                  size="sm"
                  icon={CopyPlus}
                  label={`New level from ${name}`}
                  onClick={() => startDraft(id, 'copy')}
                />
                <IconButton
                  size="sm"
                  icon={Archive}
                  label={`Withdraw ${name}`}
                  disabled={Boolean(order)}
                  onClick={() => setDoomed(level)}
                />
              </span>
            </li>
          );
        })}
      </ol>
      {order && (
        <div className="fixed inset-x-3 bottom-20 z-20 mx-auto flex max-w-xl flex-col gap-2 rounded-card border bg-surface p-3 shadow-float md:bottom-5">
          <NotDone error={publish.error} action="Publish the order" />
          <div className="flex flex-wrap items-center justify-end gap-2">
            <p role="status" className="min-w-0 flex-1 basis-48 text-sm wrap-anywhere">
              {order.news} Not yet published.
            </p>
            <Button onClick={reset}>Reset</Button>
            <Button variant="primary" busy={publish.isPending} onClick={() => publish.mutate(order)}>
              Publish the order
            </Button>
          </div>
        </div>
      )}
      {order && <div className="h-28" />}
      {doomed && <Withdrawal level={doomed} onClose={() => setDoomed(undefined)} />}
    </>
  );
}
