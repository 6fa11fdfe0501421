import { Link2 } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { Button } from './button';
import { toast } from './toast';

async function copyLink(path: string): Promise<void> {
  const link = new URL(path, location.href).href;
  try {
    await navigator.clipboard.writeText(link);
    toast('Link copied', { tone: 'good' });
  } catch {
    // Pages served over plain HTTP have no clipboard.
    prompt('Copy this link:', link);
  }
}

export function CopyLinkButton({ path, ...rest }: { path: string } & ComponentProps<typeof Button>): ReactNode {
  return <Button icon={Link2} onClick={() => void copyLink(path)} {...rest} />;
}
