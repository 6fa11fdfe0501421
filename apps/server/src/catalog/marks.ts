import { isoTime } from '#game/time';
import type { Mark } from '#protocol/figures';
import type { GameCatalog } from './game-catalog';

/** What has changed for players since the game was first published, the oldest first. */
export function marksOf({ history }: GameCatalog): Mark[] {
  return history
    .slice(1)
    .map(({ at, version, note }) => ({ at: isoTime(at), kind: 'rules', label: `Version ${version}`, note }));
}
