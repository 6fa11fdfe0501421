import { Ban as BanIcon } from 'lucide-react';
import Link from 'next/link';
import { useEffect, type ReactNode } from 'react';
import { checkToken } from '@/data/client';
import { useNotice } from '@/data/connection';
import { useSession } from '@/data/session';
import { formatBanEnd } from '@/ui/format';
import { Notice } from '@/ui/states';

/** No frame says that a ban has ended or is lifted. */
const CHECK_EVERY_MS = 5000;

function FollowBan({ banned }: { banned: boolean }): null {
  useNotice('banned', () => void checkToken());
  useEffect(() => {
    if (!banned) return;
    const timer = setInterval(() => document.hidden || void checkToken(), CHECK_EVERY_MS);
    return () => clearInterval(timer);
  }, [banned]);
  return null;
}

/** Tells a banned player why, and until when. It is not in the header, where a long reason would cover the page. */
export function BanNotice(): ReactNode {
  const { player, ban } = useSession();
  return (
    <>
      {player && <FollowBan banned={ban !== undefined} />}
      {ban && (
        <section aria-label="Your ban" ref={bringIntoView} className="mx-auto max-w-7xl scroll-mt-40 px-4 pt-4 sm:px-6">
          <Notice tone="bad" icon={BanIcon}>
            <p className="font-semibold">You are banned {formatBanEnd(ban)}.</p>
            {ban.reason !== null && (
              <p>
                The reason: <bdi>{ban.reason}</bdi>
              </p>
            )}
            <p>
              You cannot play, but you can still watch, and{' '}
              <Link href="/account/" className="underline">
                download your data or delete your account
              </Link>
              .
            </p>
          </Notice>
        </section>
      )}
    </>
  );
}

function bringIntoView(notice: HTMLElement | null): void {
  notice?.scrollIntoView({ block: 'nearest' });
}
