import clsx from 'clsx';
import Link from 'next/link';
import type { ReactNode } from 'react';
import type { PlayerName as Named } from '#protocol/common';
import { ANONYMOUS, characters } from '#protocol/players';
import { profileHref } from '@/browser/links';

/** A name as it was typed. `bdi` keeps a right-to-left name from reordering the text around it. */
export function PlayerName({ player, link = false }: { player: Named; link?: boolean }): ReactNode {
  const name = <bdi className="wrap-anywhere">{player.name}</bdi>;
  if (!link || player.name === ANONYMOUS) return name;
  return (
    <Link href={profileHref(player.id)} prefetch={false} className="underline-offset-2 hover:underline">
      {name}
    </Link>
  );
}

export function Avatar({ player, className = 'size-8 text-sm' }: { player: Named; className?: string }): ReactNode {
  const hue = [...player.id].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 0);
  return (
    <span
      aria-hidden
      className={clsx('grid shrink-0 place-items-center overflow-hidden rounded-full font-semibold', className)}
      style={{ background: `oklch(0.88 0.07 ${hue})`, color: `oklch(0.32 0.08 ${hue})` }}
    >
      {characters(player.name)[0]?.toUpperCase()}
    </span>
  );
}
