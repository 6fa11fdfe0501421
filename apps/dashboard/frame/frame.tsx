'use client';
import { QueryClientProvider } from '@tanstack/react-query';
import Link from 'next/link';
import { Suspense, type ReactNode } from 'react';
import { BASE_PATH } from '@/browser/base-path';
import { queries } from '@/data/client';
import { CardContext } from '@/game-ui/games';
import { cardOf } from '@/games/registry';
import { Loading } from '@/ui/states';
import { Toasts } from '@/ui/toast';
import { AchievementToasts } from './achievement-toasts';
import { BanNotice } from './ban-notice';
import { EarlierProgress } from './earlier-progress';
import { AccountLink, MuteButton, ThemeButton } from './header-buttons';
import { Nav } from './nav';
import { Reconnecting } from './reconnecting';
import { RoleChange } from './role-change';
import { RunningClock } from './running-clock';
import { YourTurn } from './your-turn';

function publishHeight(header: HTMLElement): () => void {
  const observer = new ResizeObserver(() =>
    document.documentElement.style.setProperty('--header', `${header.clientHeight}px`),
  );
  observer.observe(header);
  return () => observer.disconnect();
}

/** What surrounds every page. */
export function Frame({ children }: { children: ReactNode }): ReactNode {
  return (
    <QueryClientProvider client={queries}>
      <CardContext value={cardOf}>
        {/* "Reconnecting" takes the place of the page's top padding, so that no board moves under a finger. */}
        <header ref={publishHeight} className="sticky top-0 z-30 border-b bg-surface has-data-reconnecting:-mb-5">
          <a href="#page" className="absolute top-2 left-2 rounded-control bg-surface p-2 not-focus:sr-only">
            Skip to the page
          </a>
          <div className="mx-auto flex h-14 max-w-7xl items-center px-4 sm:px-6">
            <Link href="/" className="flex md:mr-6 items-center gap-2 text-xl font-bold tracking-tight">
              <img src={`${BASE_PATH}/icon.svg`} alt="" width={28} height={28} />
              Kibitz
            </Link>
            <Nav />
            <div className="ml-auto flex items-center">
              <Suspense>
                <YourTurn />
              </Suspense>
              <MuteButton />
              <ThemeButton />
              <AccountLink />
            </div>
          </div>
          <Suspense>
            <RunningClock />
          </Suspense>
          <BanNotice />
          <EarlierProgress />
          <Reconnecting />
        </header>
        <main id="page" className="mx-auto max-w-7xl px-4 pt-5 pb-24 sm:px-6 md:pt-7 md:pb-12">
          <Suspense fallback={<Loading />}>{children}</Suspense>
        </main>
        <Toasts />
        <AchievementToasts />
        <RoleChange />
      </CardContext>
    </QueryClientProvider>
  );
}
