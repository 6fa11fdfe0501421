import type { GameDescription } from '#protocol/server';
import { href, type Query } from '@/browser/links';

interface Page {
  readonly area: 'analytics' | 'tuning';
  /** Without it, the page has no tab of its own. */
  readonly label?: string;
  /** Without it, every game has the page. */
  readonly offered?: (game: GameDescription) => boolean;
  /** It covers all dates and rules versions. */
  readonly unfiltered?: boolean;
  /** Rules or levels are published from it, which an experiment holds up. */
  readonly publishes?: boolean;
  /** The tab that it belongs under, when it has none. */
  readonly under?: string;
}

const pages = {
  difficulty: { area: 'analytics', label: 'Levels', offered: ({ has }) => has.difficulty },
  level: { area: 'analytics', offered: ({ has }) => has.difficulty, publishes: true, under: 'difficulty' },
  editor: { area: 'tuning', label: 'Editor', offered: ({ editor }) => editor !== null, unfiltered: true },
  draft: { area: 'tuning', offered: ({ editor }) => editor !== null, unfiltered: true },
  pars: { area: 'tuning', label: 'Pars', offered: ({ par }) => par !== null, publishes: true },
  bonuses: { area: 'analytics', label: 'Bonuses', offered: ({ has }) => has.bonuses },
  thresholds: {
    area: 'tuning',
    label: 'Thresholds',
    offered: ({ thresholds }) => thresholds.length > 0,
    publishes: true,
  },
  retention: { area: 'analytics', label: 'Retention' },
  rules: { area: 'tuning', label: 'Rules', offered: ({ reported }) => !reported, publishes: true },
  experiments: { area: 'tuning', label: 'Experiments', offered: ({ reported }) => !reported, unfiltered: true },
  experiment: { area: 'tuning', offered: ({ reported }) => !reported, unfiltered: true, under: 'experiments' },
  history: { area: 'tuning', label: 'History', unfiltered: true, publishes: true },
  achievements: { area: 'analytics', label: 'Achievements', offered: ({ has }) => has.achievements, unfiltered: true },
  ingest: { area: 'analytics', label: 'Ingest', offered: ({ reported }) => reported, unfiltered: true },
} satisfies Record<string, Page>;
export type PageId = keyof typeof pages;

/** A game's analytics and tuning pages, in the order of their tabs. */
export const PAGES: Readonly<Record<PageId, Page>> = pages;
export const PAGE_IDS = Object.keys(PAGES) as PageId[];

export function hasPage(game: GameDescription, page: PageId): boolean {
  return PAGES[page].offered?.(game) ?? true;
}

export function tabsOf(game: GameDescription): PageId[] {
  return PAGE_IDS.filter((page) => PAGES[page].label && hasPage(game, page));
}

export function tabOf(page: PageId): PageId {
  return PAGE_IDS.find((id) => id === PAGES[page].under) ?? page;
}

export function pageHref(game: string, page: PageId, query?: Query): string {
  return href(`/${PAGES[page].area}/${game}/${page}/`, query);
}

export function levelHref(game: string, id: string, query?: Query): string {
  return pageHref(game, 'level', { id, ...query });
}
