import type { FastifyInstance } from 'fastify';
import type { Game } from '#game/game';
import type { GameDescription } from '#protocol/server';
import { findGame, sourceOf } from '../runtime/games';
import { memoised } from '../runtime/memoised';
import { sha256 } from '../runtime/secrets';
import { IMMUTABLE } from './dashboard';

const HASH_LENGTH = 16;
const TYPES = { script: 'text/javascript; charset=utf-8', style: 'text/css; charset=utf-8' };

/** A path names its content, so browsers may keep it for good, and every replica gives the same one. */
export const boardPaths = memoised((game: Game): GameDescription['board'] => {
  const board = sourceOf(game)?.board;
  if (!board) return null;
  const stem = (text: string): string => `/boards/${game.id}/${sha256(text).slice(0, HASH_LENGTH)}`;
  return { script: `${stem(board.script)}.js`, style: board.style === null ? null : `${stem(board.style)}.css` };
});

export function serveBoards(fastify: FastifyInstance): void {
  fastify.get<{ Params: { game: string; file: string } }>('/boards/:game/:file', ({ params }, reply) => {
    const game = findGame(params.game);
    const part = params.file.endsWith('.css') ? 'style' : 'script';
    if (!game || boardPaths(game)?.[part] !== `/boards/${game.id}/${params.file}`) return reply.callNotFound();
    // A board holds no secret, and a studio's own site may load it.
    void reply
      .headers({ 'access-control-allow-origin': '*', 'cross-origin-resource-policy': 'cross-origin' })
      .header('cache-control', IMMUTABLE)
      .type(TYPES[part])
      .send(sourceOf(game)?.board?.[part]);
  });
}
