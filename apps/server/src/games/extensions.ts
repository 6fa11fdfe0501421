import type { Game } from '#game/game';
import { collapseExtension } from './collapse/extension';
import type { Extension } from './extension';
import { wordplayExtension } from './wordplay/extension';

// Each is only ever asked about its own game, with its own tables, rules and cards.
export const EXTENSIONS = [collapseExtension, wordplayExtension] as unknown as readonly Extension[];

export function extensionOf({ id }: Game): Extension | undefined {
  return EXTENSIONS.find(({ game }) => game === id);
}
