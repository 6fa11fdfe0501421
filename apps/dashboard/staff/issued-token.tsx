import { Copy } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import type { ResponseOf } from '#protocol/route';
import type { addMember } from '#protocol/staff';
import { urlOf } from '@/browser/base-path';
import { Button } from '@/ui/button';
import { Card } from '@/ui/card';
import { Input } from '@/ui/field';
import { copyText } from '@/ui/link-buttons';

export type Issued = ResponseOf<typeof addMember>;

/** The dialog that has just closed first hands the focus back to its own button. */
const AFTER_DIALOG_MS = 50;

function Secret({ label, noun, value }: { label: string; noun: string; value: string }): ReactNode {
  return (
    <div className="flex flex-wrap items-end gap-2">
      <Input
        label={label}
        className="flex-1 basis-56"
        readOnly
        value={value}
        onFocus={({ target }) => target.select()}
      />
      <Button icon={Copy} className="w-36" onClick={() => void copyText(value, noun)}>
        Copy {noun}
      </Button>
    </div>
  );
}

/** It is in the page and not in a dialog, where a stray click would lose it. */
export function IssuedToken({ member, token, onDone }: Issued & { onDone: () => void }): ReactNode {
  const title = useRef<HTMLElement>(null);
  useEffect(() => {
    const timer = setTimeout(() => {
      title.current?.focus({ preventScroll: true });
      title.current?.scrollIntoView({ block: 'center' });
    }, AFTER_DIALOG_MS);
    return () => clearTimeout(timer);
  }, []);
  const isKey = member.role === 'results';
  return (
    <Card
      className="outline-2 outline-accent"
      title={
        <span ref={title} tabIndex={-1} className="wrap-anywhere outline-none">
          The token for <bdi>{member.name}</bdi>
        </span>
      }
      description={`It is shown only this once. ${
        isKey
          ? 'Keep it among your backend’s secrets.'
          : 'Whoever has the link can sign in as them, so send it privately.'
      } If it is lost, make a new token.`}
    >
      <div className="flex flex-col gap-3">
        {!isKey && <Secret label="Sign-in link" noun="link" value={urlOf(`/signin/#token=${token}`)} />}
        <Secret label="Token" noun="token" value={token} />
        <Button variant="primary" className="mt-1 w-36 sm:self-end" onClick={onDone}>
          Done
        </Button>
      </div>
    </Card>
  );
}
