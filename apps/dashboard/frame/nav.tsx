import clsx from 'clsx';
import { ChartColumn, Gamepad2, History, House, LifeBuoy, Trophy, Users } from 'lucide-react';
import Link from 'next/link';
import { usePathname } from 'next/navigation';
import type { ReactNode } from 'react';
import type { Role } from '#protocol/roles';
import { useSession } from '@/data/session';
import { useOnlyReported } from '@/game-ui/games';

const SECTIONS = [
  { href: '/', label: 'Play', icon: Gamepad2, covers: /^\/(play\/|match\/|$)/ },
  { href: '/matches/', label: 'Matches', icon: History, covers: /^\/(matches|replay)\// },
  { href: '/leaderboards/', label: 'Leaderboards', icon: Trophy, covers: /^\/(leaderboards|players?)\// },
  { href: '/analytics/', label: 'Analytics', icon: ChartColumn, covers: /^\/(analytics|tuning)\// },
];

const WITHOUT_PLAY = SECTIONS.filter(({ href }) => href !== '/leaderboards/').map((section) =>
  section.href === '/' ? { ...section, label: 'Home', icon: House } : section,
);

/** A phone has room for one more section: the one that is the role's own. */
const OF_ROLE: Partial<Record<Role, (typeof SECTIONS)[number]>> = {
  admin: { href: '/staff/', label: 'Staff', icon: Users, covers: /^\/(staff|audit|webhooks)\// },
  support: { href: '/players/', label: 'Support', icon: LifeBuoy, covers: /^\/players?\// },
};

/** In the header on a wide screen, and along the bottom of a phone. */
export function Nav(): ReactNode {
  const path = usePathname();
  const { staff } = useSession();
  const own = staff && OF_ROLE[staff.role];
  const sections = [...(useOnlyReported() ? WITHOUT_PLAY : SECTIONS), ...(own ? [own] : [])];
  const current = sections.findLast(({ covers }) => covers.test(path))?.href;
  return (
    <nav
      aria-label="Main"
      className="flex max-md:fixed max-md:inset-x-0 max-md:bottom-0 max-md:border-t max-md:bg-surface md:gap-1"
    >
      {sections.map(({ href, label, icon: Icon }) => (
        <Link
          key={href}
          href={href}
          aria-current={href === current ? 'page' : undefined}
          className={clsx(
            'flex items-center font-medium -outline-offset-2 transition max-md:h-14 max-md:flex-col max-md:justify-center max-md:gap-0.5 max-md:text-xs md:h-9 md:gap-2 md:rounded-control md:px-3 md:text-sm',
            own ? 'max-md:flex-auto' : 'max-md:flex-1',
            href === current ? 'bg-accent-soft text-accent' : 'text-muted hover:text-ink',
          )}
        >
          <Icon className={clsx('size-5 md:size-4', own && 'md:max-lg:hidden')} />
          {label}
        </Link>
      ))}
    </nav>
  );
}
