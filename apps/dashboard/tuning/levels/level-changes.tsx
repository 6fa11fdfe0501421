import { Undo2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { listLevelChanges, rollBackLevels, type LevelChange } from '#protocol/catalog';
import type { RulesHistoryItem } from '#protocol/tuning';
import { usePages } from '@/data/api';
import { client } from '@/data/client';
import { By } from '@/reports/author';
import { useScope } from '@/reports/scope';
import { Button } from '@/ui/button';
import { formatNumber, plural } from '@/ui/format';
import { Ago, Badge } from '@/ui/inline';
import { Refused, ShowMore } from '@/ui/states';
import { InForce } from '../rule-diff';
import { ConfirmChange } from '../confirm-change';

const MOST_NAMED = 5;

const KINDS: Readonly<Record<LevelChange['kind'], string>> = {
  upload: 'Upload',
  edit: 'Edit',
  withdrawal: 'Withdrawal',
  rollback: 'Rollback',
  experiment: 'Shipped arm',
  shipped: 'Import of shipped files',
};

function Change({ number, kind, publishedAt, author, state, count, levels, inForce }: LevelChange): ReactNode {
  const { game } = useScope();
  return (
    <li className="flex flex-wrap items-start gap-x-3 gap-y-2 px-3 py-2.5">
      <div className="min-w-0 flex-1 basis-44 wrap-anywhere">
        <b className="font-semibold">{KINDS[kind]}</b>{' '}
        <span className="text-muted">
          · <Ago time={publishedAt} />
          <By author={author} />
        </span>
        {levels.slice(0, MOST_NAMED).map(({ id, change, differences }) => (
          <p key={id}>
            Level {id}: {differences.join(', ') || change}
          </p>
        ))}
        {count > MOST_NAMED && <p className="text-muted">and {formatNumber(count - MOST_NAMED)} more</p>}
        {inForce.length > 0 && (
          <div className="mt-1.5">
            <InForce changes={inForce} />
          </div>
        )}
      </div>
      {state === 'in-force' ? (
        <ConfirmChange
          label="Roll back"
          icon={Undo2}
          question={`Roll back this ${KINDS[kind].toLowerCase()}?`}
          done="Rolled back"
          change={() => client.call(rollBackLevels, { params: { game, number: String(number) } })}
        >
          This puts {plural(count, 'level')} back as before, with any rule that changed along with it. A level that it
          added is withdrawn. Matches already played stay as they are.
        </ConfirmChange>
      ) : (
        <Badge>{state === 'undone' ? 'Undone' : 'Changed since'}</Badge>
      )}
    </li>
  );
}

/** The changes to levels that were made under a version of the rules. */
export function LevelChanges({ version, levelChanges: first }: RulesHistoryItem): ReactNode {
  const [all, setAll] = useState(false);
  const request = { params: { game: useScope().game }, query: { rulesVersion: version } };
  const list = usePages(listLevelChanges, request, { enabled: all });
  const loaded = all ? list.data?.pages.flatMap((page) => page.items) : undefined;
  if (first.items.length === 0) return null;
  return (
    <div className="flex flex-col gap-2 text-sm">
      <ol aria-label={`Level changes under version ${version}`} className="divide-y rounded-control border">
        {(loaded ?? first.items).map((change) => (
          <Change key={change.number} {...change} />
        ))}
      </ol>
      <Refused error={list.error} />
      {loaded ? (
        <ShowMore list={list} />
      ) : (
        first.next !== null && (
          <Button size="sm" className="self-center" busy={list.isFetching} onClick={() => setAll(true)}>
            Show earlier level changes
          </Button>
        )
      )}
    </div>
  );
}
