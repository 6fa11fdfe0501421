import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { CareerView } from '#engines/wordplay/career-view';
import type { LevelOutline } from '#engines/wordplay/levels/support';
import { inRanges } from '#engines/wordplay/ranges';
import { listLevels } from '#protocol/catalog';
import { refresh } from '@/data/api';
import { client } from '@/data/client';
import { useStartMatch } from '@/data/play';

const PAGE_SIZE = 5000;

async function fetchLevels(): Promise<LevelOutline[]> {
  const levels: LevelOutline[] = [];
  let cursor: string | undefined;
  do {
    const page = await client.call(listLevels, { params: { game: 'wordplay' }, query: { limit: PAGE_SIZE, cursor } });
    levels.push(...(page.items as LevelOutline[]));
    cursor = page.next ?? undefined;
  } while (cursor);
  return levels;
}

/** Every published level in outline, in the order of play. */
export function useLevels(): UseQueryResult<LevelOutline[]> {
  return useQuery({
    queryKey: [listLevels.method, listLevels.path, 'wordplay'],
    queryFn: fetchLevels,
    staleTime: 60_000,
  });
}

/** A refusal shows that the page is out of date, as after a level was withdrawn. */
export function useOpenLevel(): { open: (level: number) => void; opening: boolean } {
  const { mutate, isPending } = useStartMatch('wordplay');
  return { open: (level) => mutate({ level }, { onError: () => void refresh() }), opening: isPending };
}

export function isOpen({ allLevelsOpen, highestLevel }: CareerView, level: number): boolean {
  return allLevelsOpen || level <= highestLevel;
}

export function solvedAmong({ solved }: CareerView, levels: readonly LevelOutline[]): number {
  return levels.filter(({ number }) => inRanges(solved, number)).length;
}

/** Splits the levels wherever `together` fails for two neighbours. */
export function runsOf(
  levels: readonly LevelOutline[],
  together: (first: LevelOutline, next: LevelOutline, length: number) => boolean,
): [LevelOutline, ...LevelOutline[]][] {
  const runs: [LevelOutline, ...LevelOutline[]][] = [];
  for (const level of levels) {
    const run = runs.at(-1);
    if (run && together(run[0], level, run.length)) run.push(level);
    else runs.push([level]);
  }
  return runs;
}

export function packsOf(levels: readonly LevelOutline[]): [LevelOutline, ...LevelOutline[]][] {
  return runsOf(levels, (first, next) => first.group === next.group && first.pack === next.pack);
}
