import type { GameId } from '#engines/registry';
import { href, type Query } from '@/data/links';

/** A game's pages, in the order of their tabs. */
export const PAGES = {
  difficulty: { area: 'analytics', label: 'Levels' },
  pars: { area: 'tuning', label: 'Pars' },
  bonuses: { area: 'analytics', label: 'Bonuses' },
  achievements: { area: 'analytics', label: 'Achievements' },
  thresholds: { area: 'tuning', label: 'Thresholds' },
  rules: { area: 'tuning', label: 'Rules' },
  history: { area: 'tuning', label: 'History' },
} as const;
export type PageId = keyof typeof PAGES;

/** These cover all dates and rules versions. */
export const UNFILTERED_PAGES: readonly PageId[] = ['history', 'achievements'];

/** A game without analytics has no line here. */
const PAGES_BY_GAME: Readonly<Partial<Record<GameId, readonly PageId[]>>> = {
  mineseeker: ['bonuses', 'thresholds', 'rules', 'history', 'achievements'],
  collapse: ['difficulty', 'pars', 'bonuses', 'rules', 'history', 'achievements'],
  wordplay: ['difficulty', 'bonuses', 'thresholds', 'rules', 'history', 'achievements'],
};

export const TUNED_GAMES = Object.keys(PAGES_BY_GAME) as GameId[];

export function pagesOf(game: GameId): readonly PageId[] {
  return PAGES_BY_GAME[game] ?? [];
}

/** A game that lacks the page gets its first one. */
export function pageHref(game: GameId, page: PageId, query?: Query): string {
  const shown = pagesOf(game).includes(page) ? page : (pagesOf(game)[0] ?? page);
  return href(`/${PAGES[shown].area}/${game}/${shown}/`, query);
}

export function levelHref(game: GameId, id: string, query?: Query): string {
  return href(`/analytics/${game}/level/`, { id, ...query });
}
