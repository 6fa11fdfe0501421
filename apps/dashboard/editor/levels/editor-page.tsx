'use client';
import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { getDifficulty, type LevelDifficulty } from '#protocol/analytics';
import { setUrl, useUrlText } from '@/browser/url';
import { useLevelSearch } from '@/reports/level-search';
import { SLOW_REFRESH_MS, useLive, useScope } from '@/reports/scope';
import { Card } from '@/ui/card';
import { LevelPager } from '@/ui/level-pager';
import { EmptyState, Loaded } from '@/ui/states';
import { DesignerOnly } from '../designer-only';
import { StartButton } from '../entries';
import { DraftList } from './draft-list';
import { LevelList } from './level-list';

const MOST_FOUND = 50;

function groupsOf(levels: readonly LevelDifficulty[]): LevelDifficulty[][] {
  const groups: LevelDifficulty[][] = [];
  for (const level of levels) {
    const last = groups.at(-1);
    if (last?.[0]?.group === level.group) last.push(level);
    else groups.push([level]);
  }
  return groups;
}

function Levels({ levels }: { levels: readonly LevelDifficulty[] }): ReactNode {
  const { title, editor } = useScope().description;
  const groups = groupsOf(levels);
  const around = useUrlText('around');
  const index = Math.max(
    0,
    groups.findIndex((group) => group.some(({ level }) => level === around)),
  );
  const group = groups[index] ?? [];
  const { found, input } = useLevelSearch(levels);
  const listed = found?.slice(0, MOST_FOUND) ?? group;
  return (
    <Card
      flush
      title="Published levels"
      description={
        editor?.reorders
          ? 'Move a level within its group by its arrows, or the arrow keys. Its id stays, and so does players’ progress.'
          : `In ${title}, a level’s number is what players’ progress refers to, so levels cannot be reordered.`
      }
      actions={
        <StartButton level={group.at(-1)?.level} start="blank" variant="primary" icon={Plus}>
          New level
        </StartButton>
      }
    >
      <div className="flex flex-wrap items-center justify-between gap-3 px-4 pb-4 sm:px-5">
        {groups.length > 1 && (
          <LevelPager
            label="Group"
            className="w-full sm:max-w-sm"
            pages={groups.map((each) => each[0]?.group ?? '')}
            index={index}
            onChoose={(next) => setUrl({ around: groups[next]?.[0]?.level })}
          />
        )}
        {input}
      </div>
      {listed.length > 0 ? (
        <LevelList key={found ? 'found' : index} levels={listed} movable={Boolean(editor?.reorders) && !found} />
      ) : (
        <EmptyState title={found ? 'No level has that name' : 'Upload a first level, to start others from it'} />
      )}
    </Card>
  );
}

function Editor(): ReactNode {
  const { game, filter } = useScope();
  const levels = useLive(getDifficulty, { params: { game }, query: filter }, SLOW_REFRESH_MS);
  return (
    <>
      <DraftList />
      <Loaded query={levels}>{({ items }) => <Levels levels={items} />}</Loaded>
    </>
  );
}

export function EditorPage(): ReactNode {
  return (
    <DesignerOnly>
      <Editor />
    </DesignerOnly>
  );
}
