import { Injectable } from '@nestjs/common';
import { SYSTEM, type Actor, type Game, type GameTypes, type Outage } from '#game/game';
import type { Result } from '#game/refusal';
import { lookAt, type MatchState } from '#game/stream';
import { isAhead } from '#game/time';
import { CodedError } from '../errors';
import { actorOf } from '../players/built-in';
import { Clock } from '../runtime/clock';
import { Workers } from '../workers/workers';
import { botMove } from './bot-move';
import { Play } from './play';
import { Uptime } from './uptime';

/** A player, or another replica, got there first. */
const OVERTAKEN = ['stale-seq', 'command-id-reused', 'match-exists'];

/** Does what one match has due, by ordinary commands that name the step they answer. */
@Injectable()
export class DueWork {
  constructor(
    private readonly play: Play,
    private readonly uptime: Uptime,
    private readonly workers: Workers,
    private readonly clock: Clock,
  ) {}

  /** Gives back the time that outages took from the match, then does what is due. If it is too early, says when. */
  async attend(matchId: string): Promise<number | null> {
    const { game, match } = await this.play.match(matchId);
    const due = game.due?.(match.state);
    if (!due) return null;
    const now = this.clock.now();
    const ripe = due.at <= now || isAhead(game.dueSince?.(match.state) ?? now, now);

    if ('botId' in due) {
      if (!ripe) return due.at;
      const { botId } = due;
      const command = await this.workers.run(botMove, { game: game.id, botId, ...lookAt(game, match.state, botId) });
      await this.send(match, command, actorOf(botId));
      return null;
    }

    const extension = firstExtension(game, match, await this.uptime.outages(game));
    if (extension) {
      await this.send(match, extension, SYSTEM);
      return this.attend(matchId);
    }
    if (!ripe) return due.at;
    if (due.start) {
      const { options, matchId: newId } = due.start;
      mustHaveWorked(await this.play.start(game, options, { actor: SYSTEM, commandId: 'due-start' }, newId));
    }
    await this.send(match, due.command, SYSTEM);
    return null;
  }

  private async send({ id, seq }: MatchState, command: GameTypes['command'], actor: Actor): Promise<void> {
    mustHaveWorked(await this.play.send(id, command, { actor, commandId: `due-${seq}` }, seq));
  }
}

function firstExtension(game: Game, match: MatchState, outages: readonly Outage[]): GameTypes['command'] | null {
  for (const outage of outages) {
    const command = game.extendDeadline?.(match.state, outage);
    if (command) return command;
  }
  return null;
}

function mustHaveWorked(result: Result<unknown>): void {
  if (!result.ok && !OVERTAKEN.includes(result.code)) throw CodedError.from(result);
}
