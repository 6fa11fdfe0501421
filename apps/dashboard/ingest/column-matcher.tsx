import type { ReactNode } from 'react';
import { isRequired, type FilePreview, type ResultField } from '#protocol/results';
import { Select } from '@/ui/field';
import { Badge } from '@/ui/inline';
import { Table, type Column } from '@/ui/table';
import { faultOf, FIELDS, type Columns } from './columns';

const SHOWN_ROWS = 5;
const FIELD_NAMES = Object.keys(FIELDS) as ResultField[];

interface Matched {
  preview: FilePreview;
  columns: Columns;
}

/** A file's first rows, with the field that each column is read as. */
export function FirstRows({ preview: { headers, rows }, columns }: Matched): ReactNode {
  const shown = headers.map((header, index): Column<number> => {
    const field = FIELD_NAMES.find((name) => header !== '' && columns[name] === header);
    return {
      header: (
        <>
          <bdi className="mb-1 block max-w-56 truncate">{header}</bdi>
          {field ? (
            <Badge tone="accent">{FIELDS[field].label}</Badge>
          ) : (
            <span className="block py-0.5 font-normal whitespace-nowrap">Not used</span>
          )}
        </>
      ),
      cell: (row) => <bdi className={`block max-w-56 truncate ${field ? '' : 'text-muted'}`}>{rows[row]?.[index]}</bdi>,
    };
  });
  return (
    <Table
      label="First rows"
      className="rounded-control border"
      columns={shown}
      rows={[...rows.keys()].slice(0, SHOWN_ROWS)}
      rowKey={(row) => row}
    />
  );
}

interface ColumnMatcherProps extends Matched {
  /** Whether a column that is still to be chosen counts as a fault. */
  tried: boolean;
  disabled: boolean;
  onChange: (columns: Columns) => void;
}

export function ColumnMatcher({ preview, columns, tried, disabled, onChange }: ColumnMatcherProps): ReactNode {
  const options = [...new Set(preview.headers)].filter(Boolean).map((header) => ({ value: header, label: header }));
  return (
    <fieldset disabled={disabled} className="min-w-0">
      <legend className="mb-2 font-semibold">Which column is which?</legend>
      <div className="grid grid-cols-2 gap-x-3 gap-y-4 narrow:grid-cols-1 sm:grid-cols-3 lg:grid-cols-4">
        {FIELD_NAMES.map((field) => {
          const { label, hint } = FIELDS[field];
          const header = columns[field] ?? '';
          const guessed = header === preview.suggested[field];
          return (
            <Select
              key={field}
              label={
                <>
                  {label}
                  {!isRequired(field) && <span className="font-normal text-muted"> (optional)</span>}
                </>
              }
              hint={
                guessed ? (
                  <>
                    {hint} <span className="font-medium whitespace-nowrap text-warn">A guess: check it.</span>
                  </>
                ) : (
                  hint
                )
              }
              error={tried || header ? faultOf(columns, field) : null}
              none={isRequired(field) ? 'Choose…' : 'None'}
              options={options}
              value={header}
              onChange={(chosen) => onChange({ ...columns, [field]: chosen })}
            />
          );
        })}
      </div>
    </fieldset>
  );
}
