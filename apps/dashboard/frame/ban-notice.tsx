import { Ban as BanIcon } from 'lucide-react';
import Link from 'next/link';
import { useEffect, type ReactNode } from 'react';
import type { Ban } from '#protocol/common';
import { checkToken, client, queries } from '@/data/client';
import { useNotice } from '@/data/connection';
import { useSession } from '@/data/session';
import { formatBanEnd } from '@/ui/format';

/** No frame says that a ban has ended or is lifted. */
const CHECK_EVERY_MS = 5000;

/** Unlike `checkToken`, it drops an answer that is on its way, which may be from before the ban. */
const askAfresh = (): void => void queries.invalidateQueries({ queryKey: ['me'] });

function FollowBan({ banned }: { banned: boolean }): null {
  useNotice('banned', askAfresh);
  // A socket is told nothing of a ban that came before it opened.
  useEffect(() => client.live.on('connection', (connection) => connection === 'open' && askAfresh()), []);
  useEffect(() => {
    if (!banned) return;
    const timer = setInterval(() => document.hidden || void checkToken(), CHECK_EVERY_MS);
    return () => clearInterval(timer);
  }, [banned]);
  return null;
}

/** Tells a banned player why, and until when. */
export function BanNotice(): ReactNode {
  const { player, staff, ban } = useSession();
  return (
    <>
      {player && !staff && <FollowBan banned={ban !== undefined} />}
      {ban && <BanRow ban={ban} />}
    </>
  );
}

/** A row of the header, so that no board covers it. A long reason scrolls. */
function BanRow({ ban }: { ban: Ban }): ReactNode {
  return (
    <section aria-label="Your ban" className="max-h-[25dvh] overflow-y-auto border-t bg-bad-soft text-sm">
      <div role="alert" className="mx-auto flex max-w-7xl gap-2 px-4 py-2 sm:px-6">
        <BanIcon className="mt-0.5 size-4 shrink-0 text-bad max-sm:hidden" />
        <div className="min-w-0 wrap-anywhere">
          <p>
            <strong className="font-semibold">You are banned {formatBanEnd(ban)}.</strong>{' '}
            {ban.reason !== null && (
              <>
                The reason: <bdi>{ban.reason}</bdi>
              </>
            )}
          </p>
          <p>
            You can still watch, and{' '}
            <Link href="/account/" className="underline">
              download your data or delete your account
            </Link>
            .
          </p>
        </div>
      </div>
    </section>
  );
}
