import { Trash2 } from 'lucide-react';
import Link from 'next/link';
import { useState, type ReactNode } from 'react';
import { draftHref } from '@/browser/links';
import { discardDraft, useDrafts, type KeptDraft } from '@/data/drafts';
import { useScope } from '@/reports/scope';
import { Confirmation } from '@/tuning/confirm-change';
import { IconButton } from '@/ui/button';
import { Card } from '@/ui/card';
import { Ago } from '@/ui/inline';
import { nameOf } from '../part';

export function DraftList(): ReactNode {
  const { game, chosen } = useScope();
  const drafts = useDrafts()?.filter((kept) => kept.game === game && kept.editedAt !== null) ?? [];
  const [doomed, setDoomed] = useState<KeptDraft>();
  if (drafts.length === 0) return null;
  return (
    <Card flush title="Drafts" description="They are kept in this browser, and no player sees them.">
      <ul aria-label="Drafts" className="divide-y border-t">
        {drafts.map((kept) => {
          const { key, present, editedAt } = kept;
          return (
            <li key={key} className="flex items-center gap-3 px-4 py-2 text-sm sm:px-5">
              <div className="min-w-0 flex-1">
                <Link className="link wrap-anywhere" href={draftHref(game, { ...chosen, id: key })}>
                  {nameOf(present.draft)}
                </Link>
                <p className="text-xs text-muted">
                  {present.baseVersion === null ? 'A new level' : 'A published level'}, edited{' '}
                  <Ago time={editedAt ?? ''} />
                </p>
              </div>
              <IconButton icon={Trash2} label={`Discard ${nameOf(present.draft)}`} onClick={() => setDoomed(kept)} />
            </li>
          );
        })}
      </ul>
      {doomed && (
        <Confirmation
          label="Discard"
          question={`Discard the draft of ${nameOf(doomed.present.draft)}?`}
          change={() => Promise.resolve(discardDraft(doomed.key))}
          onClose={() => setDoomed(undefined)}
        >
          It cannot be brought back. No published level changes.
        </Confirmation>
      )}
    </Card>
  );
}
