import clsx from 'clsx';
import { FileUp } from 'lucide-react';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { FileButton, TABLE_FILES } from '@/tuning/file-button';
import { EmptyState } from '@/ui/states';
import { toast } from '@/ui/toast';

/** Takes a file that is dropped anywhere, since the browser would leave the page for one that missed. Gives whether one is on its way. */
export function useDroppedFile(onFile: (file: File) => void): boolean {
  const [over, setOver] = useState(false);
  const take = useEffectEvent(([file, ...others]: File[]) => {
    if (others.length > 0) toast('Drop one file at a time', { tone: 'warn' });
    else if (file) onFile(file);
  });
  useEffect(() => {
    const follow = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setOver(event.type === 'dragover');
      if (event.type === 'drop') take([...event.dataTransfer.files]);
    };
    const listening = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      addEventListener(type, follow, { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);
  return over;
}

export function DropZone({ over, onFile }: { over: boolean; onFile: (file: File) => void }): ReactNode {
  return (
    <div
      className={clsx(
        'rounded-card border-2 border-dashed transition',
        over ? 'border-accent bg-accent-soft' : 'border-line-strong bg-surface',
      )}
    >
      <EmptyState
        icon={FileUp}
        tone="accent"
        title="Drop a file of attempts here"
        action={<FileButton label="Choose a file" variant="primary" size="md" accept={TABLE_FILES} onFile={onFile} />}
      >
        CSV or JSON Lines, plain or gzipped. Each row is one attempt: the player, the level, and whether it was won.
        With its moves, you also get par advice.
      </EmptyState>
    </div>
  );
}
