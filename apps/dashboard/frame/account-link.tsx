import Link from 'next/link';
import type { ReactNode } from 'react';
import { useSession } from '@/data/session';
import { Avatar } from '@/ui/player-name';
import { SignInLink } from '@/ui/sign-in-link';

export function AccountLink(): ReactNode {
  const { ready, player, designer } = useSession();
  if (!ready) return null;
  if (!player) return <SignInLink size="sm" className="ml-2" />;
  const name = designer ? 'Designer' : player.name;
  return (
    <Link
      href="/account/"
      className="ml-1 flex items-center gap-2 rounded-full p-1 text-sm font-medium hover:bg-sunken lg:pr-3"
    >
      <Avatar player={{ id: player.id, name }} />
      <span className="sr-only">Account: </span>
      <bdi className="truncate max-lg:sr-only lg:max-w-36">{name}</bdi>
    </Link>
  );
}
