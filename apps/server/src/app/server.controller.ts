import { Controller } from '@nestjs/common';
import { z } from 'zod';
import type { Game } from '#game/game';
import { isoTime } from '#game/time';
import type { ResponseOf } from '#protocol/route';
import { gameDescription, getServer, type GameDescription } from '#protocol/server';
import { Catalog } from '../catalog/catalog';
import { playsOffline } from '../catalog/offline-boards';
import { partsOf } from '../charts/parts';
import { boardPaths } from '../http/boards';
import { Endpoint } from '../http/endpoint';
import { Clock } from '../runtime/clock';
import { hostedGames, rulesJsonSchema } from '../runtime/games';
import { memoised } from '../runtime/memoised';
import { VERSION } from '../runtime/package';
import { Settings } from '../settings/settings';

const AS_SENT = { io: 'input', unrepresentable: 'any' } as const;

const describe = memoised((game: Game): GameDescription => {
  const { id, title, seats, affects, par, attempts, thresholds = {}, leaderboard } = game;
  const editing = game.levels?.editing;
  return {
    id,
    title,
    description: game.description ?? null,
    reported: game.reported !== undefined,
    shapes: game.shapes ?? null,
    board: boardPaths(game),
    seats,
    rules: rulesJsonSchema(game),
    start: z.toJSONSchema(game.schemas.start, AS_SENT),
    commands: z.toJSONSchema(game.schemas.command, AS_SENT),
    affects,
    has: {
      levels: game.levels !== undefined,
      career: game.career !== undefined,
      moves: game.moves !== undefined,
      difficulty: attempts !== undefined,
      bonuses: partsOf(game).some((part) => 'bonuses' in part),
      achievements: game.achievements !== undefined,
      simulation: game.simulation !== undefined,
      coins: game.career?.wallet !== undefined,
      offline: game.offline !== undefined,
    },
    editor: editing
      ? {
          fields: editing.fields ? z.toJSONSchema(editing.fields, AS_SENT) : null,
          paints: editing.painting !== undefined,
          reorders: 'reorder' in editing,
        }
      : null,
    par: par ? { rule: par.rule } : null,
    missesPer: attempts?.missesPer ?? null,
    thresholds: Object.entries(thresholds).map(([rule, threshold]) => ({ rule, ...threshold })),
    leaderboard: leaderboard ? gameDescription.shape.leaderboard.parse(leaderboard) : null,
  };
});

@Controller()
export class ServerController {
  constructor(
    private readonly settings: Settings,
    private readonly clock: Clock,
    private readonly catalog: Catalog,
  ) {}

  @Endpoint(getServer)
  server(): ResponseOf<typeof getServer> {
    const games = hostedGames().map((game) => {
      const described = describe(game);
      // Whether a kit's puzzle has chance shows only in its levels.
      return { ...described, has: { ...described.has, offline: playsOffline(game, this.catalog.current(game)) } };
    });
    return { version: VERSION, demo: this.settings.demo, now: isoTime(this.clock.now()), games };
  }
}
