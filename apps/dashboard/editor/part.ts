import type { UseQueryResult } from '@tanstack/react-query';
import type { Draft } from '#game/editing';
import type { EditorPart } from '@/game-ui/editor-part';
import { useGame } from '@/game-ui/games';
import { useCode } from '@/game-ui/screens';
import { levelName } from '@/reports/level-link';

export function usePart(game: string): UseQueryResult<EditorPart> {
  return useCode(`${game} editor`, useGame(game)?.card.loadEditor);
}

export const idOf = (draft: Draft): string => String(draft.id);

export function nameOf(draft: Draft): string {
  return levelName({ level: idOf(draft), title: (draft.title as string | undefined) || idOf(draft) });
}
