import { Upload } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { DesignerButton } from '@/reports/designer-button';

interface FileButtonProps {
  label: string;
  busy: boolean;
  onFile: (file: File) => void;
}

export function FileButton({ label, busy, onFile }: FileButtonProps): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <DesignerButton size="sm" icon={Upload} busy={busy} onClick={() => picker.current?.click()}>
        {label}
      </DesignerButton>
      <input
        ref={picker}
        type="file"
        accept=".json,application/json"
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
