import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ParAdvice } from '#protocol/analytics';
import { download } from '@/browser/files';
import { ActionButton } from '@/data/action-button';
import { useScope } from '@/reports/scope';
import { Switch } from '@/ui/field';
import { formatList, formatNumber, plural } from '@/ui/format';
import { Notice } from '@/ui/states';
import type { ParDraft } from './par-draft';

const MOST_NAMED = 8;

/** Every level with the par that it should have, as a file that can be uploaded again. */
export function DownloadPars({ items }: { items: readonly ParAdvice[] }): ReactNode {
  const { game } = useScope();
  const save = async (): Promise<void> => {
    const { stringify } = await import('csv-stringify/browser/esm/sync');
    const rows = items.map(({ level, verdict, par, currentPar }) => ({
      level,
      par: verdict === 'change' ? par : currentPar || null,
      was: currentPar || null,
      verdict,
    }));
    const text = stringify(rows, {
      header: true,
      bom: true,
      record_delimiter: 'windows',
      quoted_match: /[\r\n;\t]/,
      escape_formulas: true,
    });
    download(`${game}-recommended-pars.csv`, text, 'text/csv');
  };
  return (
    <ActionButton size="sm" icon={Download} action={save}>
      Download recommended
    </ActionButton>
  );
}

/** What came of an uploaded file. */
export function UploadedPars({ draft }: { draft: ParDraft }): ReactNode {
  const { reported } = useScope().description;
  const { source, strangers, keepsStrangers, keepStrangers, changed } = draft;
  if (!source) return null;
  const named = strangers.slice(0, MOST_NAMED).map((name) => `“${name}”`);
  if (strangers.length > MOST_NAMED) named.push(`${formatNumber(strangers.length - MOST_NAMED)} more`);
  return (
    <div role="status">
      <Notice tone={strangers.length > 0 ? 'warn' : 'info'}>
        <b className="font-semibold">
          {source.name} holds {plural(source.count, 'par')}.
        </b>{' '}
        {changed.length === 0 && 'Nothing changes. '}
        {strangers.length > 0 && (
          <>
            {plural(strangers.length, 'name matches', 'names match')} no level: {formatList(named)}.
            {reported ? (
              <div>
                <Switch
                  label="Keep them, for play that is still to come"
                  checked={keepsStrangers}
                  onChange={keepStrangers}
                />
              </div>
            ) : (
              ' They are left out.'
            )}
          </>
        )}
      </Notice>
    </div>
  );
}
