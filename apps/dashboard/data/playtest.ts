import type { UseMutationResult } from '@tanstack/react-query';
import type { GameId, TypesByGame } from '#engines/registry';
import { playtestDraft } from '#protocol/editor';
import type { Match } from '#protocol/matches';
import { draftHref } from '@/browser/links';
import { client } from './client';
import { changeDraft, useDrafts, type KeptDraft } from './drafts';
import { useOpenMatch } from './play';

const MOST_REMEMBERED = 20;

async function playtest({ key, game, present: { draft } }: KeptDraft): Promise<Match> {
  const match = (await client.call(playtestDraft, { params: { game }, body: { draft } })) as Match;
  changeDraft(key, (kept) => ({ ...kept, playtests: [match.id, ...kept.playtests].slice(0, MOST_REMEMBERED) }));
  return match;
}

/** `mutate(draft)` starts a match on the draft, and opens it. */
export function usePlaytest(): UseMutationResult<Match, Error, KeptDraft> {
  return useOpenMatch(playtest);
}

/** The draft that a match tries out, if it does. */
export function useTestedDraft(matchId: string): KeptDraft | undefined {
  return useDrafts()?.find(({ playtests }) => playtests.includes(matchId));
}

export function backToDraft({ game, key }: KeptDraft): { href: string; label: string } {
  return { href: draftHref(game, { id: key }), label: 'Back to the draft' };
}

/** Like `useStartMatch`, but a draft's playtest is followed by the draft, and not by the published level of its id. */
export function useRestart<G extends GameId>(
  game: G,
  tested: KeptDraft | undefined,
): UseMutationResult<Match, Error, Partial<TypesByGame[G]['start']>> {
  return useOpenMatch((options) => (tested ? playtest(tested) : client.start<GameId>(game, options)));
}
