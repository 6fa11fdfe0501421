import { Upload } from 'lucide-react';
import { useRef, type ComponentProps, type ReactNode } from 'react';
import { DesignerButton } from '@/reports/designer-button';

export const TABLE_FILES = '.csv,.tsv,.txt,.jsonl,.ndjson,.json,.gz';

interface FileButtonProps extends ComponentProps<typeof DesignerButton> {
  label: string;
  accept?: string;
  onFile: (file: File) => void;
}

export function FileButton({
  label,
  accept = '.json,application/json',
  onFile,
  ...button
}: FileButtonProps): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <DesignerButton size="sm" icon={Upload} {...button} onClick={() => picker.current?.click()}>
        {label}
      </DesignerButton>
      <input
        ref={picker}
        type="file"
        accept={accept}
        hidden
        onChange={({ target }) => {
          const file = target.files?.[0];
          // Cleared, so that choosing the same file again after mending it is noticed.
          target.value = '';
          if (file) onFile(file);
        }}
      />
    </>
  );
}
