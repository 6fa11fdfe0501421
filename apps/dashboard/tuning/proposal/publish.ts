import type { UseMutationResult } from '@tanstack/react-query';
import { useRouter } from 'next/navigation';
import { patchBetween } from '#game/merge-patch';
import { getRules, publishRules } from '#protocol/catalog';
import type { RequestOf } from '#protocol/route';
import { pause } from '@/browser/timers';
import { refresh, useAction } from '@/data/api';
import { client } from '@/data/client';
import { pageHref } from '@/reports/pages';
import { useScope } from '@/reports/scope';
import { formatZonedTime } from '@/ui/format';
import { toast } from '@/ui/toast';
import { withChanges } from '../rule-values';

export type Publication = RequestOf<typeof publishRules>['body'];

const LOOK_EVERY_MS = 1000;

/** Gives the new version's number: from the answer or, while none comes, from seeing that version live. */
async function publishVersion(game: string, body: Publication): Promise<number> {
  let waiting = true;
  const answer = client.call(publishRules, { params: { game }, body }).finally(() => (waiting = false));
  const seenLive = async (): Promise<{ version: number }> => {
    while (waiting) {
      await pause(LOOK_EVERY_MS);
      const live = waiting && (await client.call(getRules, { params: { game } }).catch(() => null));
      if (!live || live.baseVersion !== body.baseVersion || live.note !== body.note) continue;
      if (Object.keys(patchBetween(live.rules, withChanges(live.rules, body.changes))).length === 0) return live;
    }
    return answer;
  };
  return (await Promise.race([answer, seenLive()])).version;
}

/** Publishes or schedules, and leads to History. A reported game's page gets `onSaved`, and stays open after a plain save. */
export function usePublish(onSaved?: () => void): UseMutationResult<void, Error, Publication> {
  const { game, filter, description } = useScope();
  const router = useRouter();
  const showHistory = (schedule?: string): void => {
    router.push(pageHref(game, 'history', { population: filter.population, schedule }));
    void refresh();
  };
  return useAction(
    async (body: Publication) => {
      if (body.startsAt ?? body.endsAt) {
        const { schedule } = await client.call(publishRules, { params: { game }, body });
        const detail = body.startsAt ? `It starts ${formatZonedTime(body.startsAt)}.` : 'It has started.';
        toast('The change is scheduled', { tone: 'good', detail });
        if (description.reported) onSaved?.();
        return showHistory(schedule?.id);
      }
      const version = await publishVersion(game, body);
      if (description.reported) {
        await refresh();
        toast('Pars saved', { tone: 'good', detail: 'The advice now goes by them. Your game is unchanged.' });
        return onSaved?.();
      }
      toast(`Version ${version} is live`, {
        tone: 'good',
        detail: 'New matches use it; earlier ones keep their scores.',
      });
      showHistory();
    },
    { quiet: true },
  );
}
