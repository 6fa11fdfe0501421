import { patchBetween } from '#game/merge-patch';
import { getRules, publishRules } from '#protocol/catalog';
import type { RequestOf } from '#protocol/route';
import { pause } from '@/browser/timers';
import { client } from '@/data/client';
import { withChanges } from '../rule-values';

export type Publication = RequestOf<typeof publishRules>['body'];

const LOOK_EVERY_MS = 1000;

/** Gives the new version's number: from the answer or, while none comes, from seeing that version live. */
export async function publishVersion(game: string, body: Publication): Promise<number> {
  let waiting = true;
  const answer = client.call(publishRules, { params: { game }, body }).finally(() => (waiting = false));
  const seenLive = async (): Promise<{ version: number }> => {
    while (waiting) {
      await pause(LOOK_EVERY_MS);
      const live = waiting && (await client.call(getRules, { params: { game } }).catch(() => null));
      if (!live || live.version !== body.baseVersion + 1 || live.note !== body.note) continue;
      if (Object.keys(patchBetween(live.rules, withChanges(live.rules, body.changes))).length === 0) return live;
    }
    return answer;
  };
  return (await Promise.race([answer, seenLive()])).version;
}
