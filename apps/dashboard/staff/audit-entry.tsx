import clsx from 'clsx';
import { Ban, CircleHelp, CircleX, Eye, Filter, Pencil, UserRound, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { AuditRecord } from '#protocol/staff';
import { profileHref } from '@/browser/links';
import { setUrl, useUrlText } from '@/browser/url';
import { auditCause, auditDetails, auditWords, type AuditNames } from '@/data/audit-words';
import { ButtonLink, IconButton } from '@/ui/button';
import { ignoreSecondClick } from '@/ui/double-click';
import { formatTime } from '@/ui/format';
import { Badge, TONES, type Tone } from '@/ui/inline';
import { ROLE_NAMES } from '@/ui/roles';

export const OUTCOMES: Readonly<Record<AuditRecord['outcome'], { label: string; tone: Tone; icon: LucideIcon }>> = {
  done: { label: 'Done', tone: 'accent', icon: Pencil },
  refused: { label: 'Refused', tone: 'bad', icon: Ban },
  failed: { label: 'Failed', tone: 'warn', icon: CircleX },
  unknown: { label: 'Outcome unknown', tone: 'warn', icon: CircleHelp },
};
const READING = { label: 'Read', tone: 'neutral', icon: Eye } as const;

export function AuditEntry({ record, names }: { record: AuditRecord; names: AuditNames }): ReactNode {
  const { at, actor, outcome, changes, target, targetName, playerId } = record;
  const { label, tone, icon: Icon } = outcome === 'done' && !changes ? READING : OUTCOMES[outcome];
  const onlyTarget = useUrlText('target');
  const remarks = [auditCause(record), ...auditDetails(record, names)].filter(Boolean);
  return (
    <li
      className={clsx(
        'flex items-start gap-3 border-l-4 py-3 pr-2 pl-3 text-sm sm:pr-3 sm:pl-4',
        outcome === 'refused' ? 'border-l-bad' : 'border-l-transparent',
      )}
    >
      <span className={clsx('grid size-8 shrink-0 place-items-center rounded-full narrow:hidden', TONES[tone])}>
        <Icon className="size-4" />
      </span>
      <div className="min-w-0 flex-1 wrap-anywhere">
        <p>
          {outcome !== 'done' && (
            <>
              <Badge tone={tone}>{label}</Badge>{' '}
            </>
          )}
          <bdi className="font-semibold">{actor.name}</bdi> <bdi>{auditWords(record, names)}</bdi>
        </p>
        {remarks.length > 0 && <p className="text-muted">{remarks.join(' · ')}</p>}
        <p className="mt-0.5 text-xs text-muted">
          <time dateTime={at}>{formatTime(at)}</time> · as {ROLE_NAMES[actor.role]}
        </p>
      </div>
      <div className="flex max-sm:flex-col">
        {playerId && targetName && (
          <ButtonLink
            href={profileHref(playerId)}
            prefetch={false}
            variant="ghost"
            size="sm"
            icon={UserRound}
            aria-label={`Open the page of ${targetName}`}
            title={`Open the page of ${targetName}`}
            className="w-8 px-0!"
          />
        )}
        {target && target !== onlyTarget && (
          <IconButton
            icon={Filter}
            size="sm"
            label={`Show only ${targetName ?? names.gameTitle?.(target) ?? 'this target'}`}
            onClick={() => {
              ignoreSecondClick();
              setUrl({ target }, { push: true });
            }}
          />
        )}
      </div>
    </li>
  );
}
