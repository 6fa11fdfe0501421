import clsx from 'clsx';
import { SunMoon, Volume2, VolumeX } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { muted } from '@/browser/sound';
import { stored, useStored } from '@/browser/stored';
import { useSession } from '@/data/session';
import { IconButton } from '@/ui/button';
import { SignInLink } from '@/ui/link-buttons';
import { Avatar } from '@/ui/player-name';
import { ROLE_NAMES } from '@/ui/roles';
import { THEME_KEY } from './theme';

const chosen = stored(THEME_KEY);

function switchTheme(): void {
  const { dataset } = document.documentElement;
  const dark = dataset.theme !== 'dark';
  dataset.theme = dark ? 'dark' : 'light';
  // Choosing what the system has goes back to following it.
  chosen.set(dark === matchMedia('(prefers-color-scheme: dark)').matches ? null : dataset.theme);
}

export function ThemeButton(): ReactNode {
  return <IconButton icon={SunMoon} label="Switch between light and dark" onClick={switchTheme} />;
}

export function AccountLink(): ReactNode {
  const { ready, player, staff } = useSession();
  if (!ready) return null;
  if (!player) return <SignInLink size="sm" className="ml-2" />;
  const name = staff?.name ?? player.name;
  return (
    <Link
      href="/account/"
      className="ml-1 flex items-center gap-2 rounded-full p-1 text-sm font-medium hover:bg-sunken lg:pr-3"
    >
      <Avatar player={{ id: player.id, name }} />
      <span className="sr-only">Account: </span>
      <span className="flex flex-col max-lg:sr-only lg:max-w-36">
        <bdi className={clsx('truncate', staff && 'leading-4')}>{name}</bdi>{' '}
        {staff && <span className="text-xs font-normal text-muted">{ROLE_NAMES[staff.role]}</span>}
      </span>
    </Link>
  );
}

export function MuteButton(): ReactNode {
  const off = Boolean(useStored(muted));
  return (
    <IconButton
      icon={off ? VolumeX : Volume2}
      label={off ? 'Turn sound on' : 'Turn sound off'}
      onClick={() => muted.set(off ? null : 'yes')}
    />
  );
}
