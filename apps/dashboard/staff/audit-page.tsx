'use client';
import { Download, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { getAuditFilters, listAudit } from '#protocol/staff';
import { ActionButton } from '@/data/action-button';
import { useApi, usePages } from '@/data/api';
import { downloadCsv } from '@/data/csv';
import { useGames } from '@/game-ui/games';
import { Card } from '@/ui/card';
import { EmptyState, Paged } from '@/ui/states';
import { AdminPage, REFRESH_MS, Stalled } from './admin-page';
import { AuditEntry } from './audit-entry';
import { AuditFilters, useAuditFilters } from './audit-filters';

function Nothing({ filtered }: { filtered: boolean }): ReactNode {
  return filtered ? (
    <EmptyState icon={SearchX} title="No record fits">
      Try fewer filters. A target is the whole id of a player, a member or a game.
    </EmptyState>
  ) : (
    <EmptyState title="Nothing has been recorded yet">
      Add a member or publish a change, and it appears here.
    </EmptyState>
  );
}

function Trail(): ReactNode {
  const filters = useAuditFilters();
  const games = useGames();
  const list = usePages(listAudit, { query: filters }, { refetchInterval: REFRESH_MS });
  const offered = useApi(getAuditFilters, {}, { refetchInterval: REFRESH_MS }).data;
  const gameTitle = (id: string): string | undefined => games.find((game) => game.id === id)?.title;
  const summaryOf = (action: string): string | undefined =>
    offered?.actions.find((each) => each.action === action)?.summary;
  const targetName = list.data?.pages[0]?.items[0]?.targetName ?? gameTitle(filters.target ?? '');
  return (
    <>
      <AuditFilters filters={filters} offered={offered} targetName={targetName} />
      <Stalled list={list} />
      <Card flush>
        <Paged list={list} empty={<Nothing filtered={Object.values(filters).some(Boolean)} />}>
          {(records) => (
            <ol aria-label="Records" className="divide-y">
              {records.map((record) => (
                <AuditEntry key={record.id} record={record} names={{ gameTitle, summary: summaryOf(record.action) }} />
              ))}
            </ol>
          )}
        </Paged>
      </Card>
    </>
  );
}

export function AuditPage(): ReactNode {
  const query = useAuditFilters();
  return (
    <AdminPage
      title="Audit trail"
      lead="What staff changed, whose data they read and what they were refused, the newest first."
      purpose="read the audit trail"
      actions={
        <ActionButton icon={Download} action={() => downloadCsv('kibitz-audit', listAudit, { query })}>
          Export CSV
        </ActionButton>
      }
    >
      <Trail />
    </AdminPage>
  );
}
