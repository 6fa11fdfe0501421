import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { getLevel } from '#protocol/catalog';
import { addBonusWord, getMissingWords, type MissingWord } from '#protocol/games/wordplay';
import { ActionButton } from '@/data/action-button';
import { refresh } from '@/data/api';
import { client } from '@/data/client';
import { Current } from '@/reports/answered';
import { CsvButton } from '@/reports/csv-button';
import { LevelLink } from '@/reports/level-link';
import { MatchesButton } from '@/reports/match-sample';
import { useLive, useScope } from '@/reports/scope';
import { Card } from '@/ui/card';
import { formatNumber } from '@/ui/format';
import { EmptyState } from '@/ui/states';
import { Table, type Column } from '@/ui/table';
import { toast } from '@/ui/toast';

function AddButton({ level, word }: MissingWord): ReactNode {
  const add = async (): Promise<void> => {
    await client.call(addBonusWord, { params: { id: level }, body: { word } });
    toast(`${word} is now a bonus word of level ${level}`, { tone: 'good' });
    await refresh(getMissingWords, getLevel);
  };
  return (
    <ActionButton size="sm" icon={Plus} aria-label={`Add ${word} to level ${level}`} action={add}>
      Add
    </ActionButton>
  );
}

const LEVEL: Column<MissingWord> = { header: 'Level', cell: ({ level }) => <LevelLink level={level} title="" /> };
const COLUMNS: readonly Column<MissingWord>[] = [
  { header: 'Word', cell: ({ word }) => <span className="font-semibold">{word}</span> },
  {
    header: 'Players',
    numeric: true,
    cell: ({ word, players, slice }) => (
      <MatchesButton behind={{ slice, title: `Tried ${word}` }}>{formatNumber(players)}</MatchesButton>
    ),
  },
  { header: 'Tries', numeric: true, secondary: true, cell: ({ tries }) => formatNumber(tries) },
  { header: <span className="sr-only">Add</span>, numeric: true, cell: (row) => <AddButton {...row} /> },
];

/** For the designer only. Without a level, it covers them all. */
export function MissingWords({ level }: { level?: string }): ReactNode {
  const request = { query: { ...useScope().filter, level } };
  return (
    <Card
      flush
      title="Most tried missing words"
      description="Players spelled these and got nothing. Add the real ones as bonus words; the board stays as it is."
      actions={<CsvButton name="missing-words" route={getMissingWords} request={request} />}
    >
      <Current query={useLive(getMissingWords, request)}>
        {({ items }) =>
          items.length === 0 ? (
            <EmptyState title="Nobody has tried a missing word" />
          ) : (
            <Table
              label="Missing words"
              className="max-h-96"
              columns={level === undefined ? [LEVEL, ...COLUMNS] : COLUMNS}
              rows={items}
              rowKey={(row) => `${row.level} ${row.word}`}
            />
          )
        }
      </Current>
    </Card>
  );
}
