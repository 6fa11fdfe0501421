import type { Game } from '#game/game';
import { memoised } from '../runtime/memoised';
import { armWithVersion } from './experiment';
import type { GameCatalog, Level } from './game-catalog';

/** A game with chance has it from its first levels on, and there may be thousands. */
const LEVELS_TRIED = 10;

const boardsOf = memoised(({ offline, career }: Game) =>
  memoised((level: Level) => (career && offline?.board(level)) ?? null),
);

/** The fingerprint that a device names when it uploads an attempt; null for a level that cannot be played offline. */
export function offlineBoard(game: Game, level: Level): string | null {
  return boardsOf(game)(level);
}

export function playsOffline(game: Game, { levels, library }: GameCatalog): boolean {
  const first = (game.offline && game.levels?.order(library).slice(0, LEVELS_TRIED)) ?? [];
  return first.flatMap((id) => levels.get(id) ?? []).some((level) => offlineBoard(game, level) !== null);
}

/** The level as it last was while `rulesVersion` was in force. One that came later is given as it is. */
export function levelUnder(catalog: GameCatalog, id: string, rulesVersion: number): Level | undefined {
  const ofArm = armWithVersion(catalog, rulesVersion)?.levels.find((level) => level.id === id);
  const since = catalog.levelChanges.flatMap(({ version, levels }) => (version > rulesVersion ? levels : []));
  return ofArm ?? since.find((change) => change.id === id)?.before ?? catalog.levels.get(id);
}
