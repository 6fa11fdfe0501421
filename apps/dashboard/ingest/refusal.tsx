import { CircleHelp, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { KibitzError } from '#protocol/client/error';
import type { BadRow, IngestSummary, ReadOptions } from '#protocol/results';
import { isUnanswered } from '@/tuning/not-done';
import { Button } from '@/ui/button';
import { formatNumber, messageOf, plural } from '@/ui/format';
import { Code } from '@/ui/inline';
import { Notice, Refused } from '@/ui/states';
import { Table, type Column } from '@/ui/table';
import { MAX_UPLOAD_MIB } from './upload';

/** What settles a value that can be read two ways. */
export type Readings = Pick<ReadOptions, 'dateOrder' | 'decimal'>;

interface Question {
  readonly asks: string;
  readonly answers: readonly (readonly [label: string, Readings])[];
}

const QUESTIONS: Partial<Record<string, Question>> = {
  'ambiguous-date': {
    asks: 'Do this file’s dates begin with the day or the month?',
    answers: [
      ['Day first', { dateOrder: 'dmy' }],
      ['Month first', { dateOrder: 'mdy' }],
    ],
  },
  'ambiguous-number': {
    asks: 'How does this file write one and a half?',
    answers: [
      ['1.5, with a point', { decimal: 'point' }],
      ['1,5, with a comma', { decimal: 'comma' }],
    ],
  },
};

/** The server's words, less the sentences that name the command's flags. */
function withoutFlags(detail: string): string {
  return detail
    .split(/(?<=\.) /)
    .filter((sentence) => !/--[a-z]/.test(sentence))
    .join(' ');
}

/** Why a file could not be read, or was not ingested. */
export function FileRefusal({ error }: { error: Error | null }): ReactNode {
  if (error instanceof DOMException) {
    return <Refused error="The file could not be read. It may be a folder, or have changed since: choose it again." />;
  }
  if (!(error instanceof KibitzError)) return <Refused error={error} />;
  if (error.status === 413) {
    return (
      <Refused
        error={`This file is too large for the page, which sends up to ${MAX_UPLOAD_MIB} MiB after compression.`}
      >
        The command <Code>kibitz ingest</Code> takes a file of any size.
      </Refused>
    );
  }
  return <Refused error={withoutFlags(messageOf(error)) || messageOf(error)} />;
}

interface IngestRefusalProps {
  error: Error | null;
  onAnswer: (readings: Readings) => void;
}

export function IngestRefusal({ error, onAnswer }: IngestRefusalProps): ReactNode {
  const code: string = error instanceof KibitzError ? error.code : '';
  const question = QUESTIONS[code];
  if (code === 'busy')
    return <Refused error="The server is busy with another ingest. Try again when that has ended." />;
  if (!question && !isUnanswered(error)) return <FileRefusal error={error} />;
  return (
    <div role="alert">
      <Notice tone="warn" icon={CircleHelp}>
        {question ? (
          <>
            <b className="block font-semibold">{question.asks}</b>
            {withoutFlags(messageOf(error))}
            <div className="mt-2 flex flex-wrap gap-2">
              {question.answers.map(([label, readings]) => (
                <Button key={label} size="sm" busy={false} onClick={() => onAnswer(readings)}>
                  {label}
                </Button>
              ))}
            </div>
          </>
        ) : (
          'No answer came, so the ingest may or may not have gone through. Press Ingest again: no attempt is added twice.'
        )}
      </Notice>
    </div>
  );
}

const BAD_ROW: readonly Column<BadRow>[] = [
  { header: 'Line', cell: ({ line }) => line },
  { header: 'Column', cell: ({ column }) => <bdi className="wrap-anywhere">{column ?? 'The whole row'}</bdi> },
  { header: 'What is wrong', cell: ({ detail }) => <span className="wrap-anywhere">{detail}</span> },
];

/** `counted` is a dry run that skipped them. */
export function BadRows({ counted, onSkip }: { counted: IngestSummary; onSkip: () => void }): ReactNode {
  const { rows, skipped, badRows } = counted;
  const good = rows - skipped;
  return (
    <>
      <Notice tone="bad" icon={TriangleAlert}>
        <b className="font-semibold">
          {formatNumber(skipped)} of {plural(rows, 'row')} cannot be read, so nothing was stored.
        </b>{' '}
        {good > 0 ? 'Mend the file and choose it again, or skip them.' : 'Check that each field has the right column.'}
        {badRows.length < skipped && ` These are the first ${badRows.length}.`}
      </Notice>
      <Table
        label="Bad rows"
        className="max-h-72 rounded-control border"
        columns={BAD_ROW}
        rows={badRows}
        rowKey={({ line, column }) => `${line} ${column}`}
      />
      {good > 0 && (
        <Button variant="primary" className="self-end" busy={false} onClick={onSkip}>
          Skip them, and ingest {formatNumber(good)}
        </Button>
      )}
    </>
  );
}
