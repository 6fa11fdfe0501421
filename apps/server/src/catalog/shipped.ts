import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Game, GameTypes } from '#engines/core/game';
import { PACKAGE_ROOT } from '../ops/package';

export function shippedLevels(game: Game): readonly GameTypes['level'][] {
  return game.levels?.shipped((path) => readFileSync(join(PACKAGE_ROOT, 'libs/engines/content', path), 'utf8')) ?? [];
}
