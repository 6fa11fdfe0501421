import { ScrollText } from 'lucide-react';
import type { ReactNode } from 'react';
import type { AuditRecord } from '#protocol/staff';
import type { SupportFile } from '#protocol/support';
import { href } from '@/browser/links';
import { auditDetails, auditWords } from '@/data/audit-words';
import { useSession } from '@/data/session';
import { useGames } from '@/game-ui/games';
import { ButtonLink } from '@/ui/button';
import { Card } from '@/ui/card';
import { formatTime } from '@/ui/format';

export function History({ file: { player, history } }: { file: SupportFile }): ReactNode {
  const { may } = useSession();
  return (
    <Card
      flush
      title="Changes by staff"
      description={history.length === 0 ? 'Nobody has changed anything about this player.' : 'The newest first.'}
      actions={
        may('admin') && (
          <ButtonLink size="sm" icon={ScrollText} href={href('/audit/', { target: player.id })} prefetch={false}>
            Audit trail
          </ButtonLink>
        )
      }
    >
      {history.length > 0 && (
        <ol
          aria-label="Changes by staff"
          tabIndex={0}
          className="scroll-shadows max-h-80 divide-y overflow-y-auto border-t -outline-offset-2"
        >
          {history.map((record) => (
            <Change key={record.id} record={record} />
          ))}
        </ol>
      )}
    </Card>
  );
}

function Change({ record }: { record: AuditRecord }): ReactNode {
  const games = useGames();
  const details = auditDetails(record, { gameTitle: (game) => games.find(({ id }) => id === game)?.title });
  return (
    <li className="flex gap-x-4 px-4 py-2.5 text-sm max-sm:flex-col sm:px-5">
      <time dateTime={record.at} className="shrink-0 text-muted tabular-nums max-sm:text-xs sm:w-44">
        {formatTime(record.at)}
      </time>
      <div className="min-w-0 wrap-anywhere">
        <p>
          <bdi className="font-semibold">{record.actor.name}</bdi>{' '}
          {auditWords({ ...record, targetName: 'this player' })}
        </p>
        <p className="text-muted">
          {details.map((detail, index) => (
            <span key={index}>
              {index > 0 && ' · '}
              <bdi>{detail}</bdi>
            </span>
          ))}
        </p>
      </div>
    </li>
  );
}
