import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Append } from '#game/append';
import { decide, type Decision } from '#game/decide';
import type { Actor, Context, Game, GameTypes } from '#game/game';
import { ownStreamMatchId } from '#game/match-id';
import type { Result } from '#game/refusal';
import { offeredTo, type Offered } from '../catalog/arms';
import { Catalog } from '../catalog/catalog';
import { CodedError } from '../errors';
import { Clock } from '../runtime/clock';
import { sourceOf } from '../runtime/games';
import { randomMatchSecret, secureRandom } from '../runtime/secrets';
import { EventStore, RevisionConflict, StoreUnavailable } from '../store/event-store';
import { audienceOf } from './audience';
import type { Command, Sender } from './command';
import type { OpenStream } from './open-stream';
import { firstDecision } from './repeated-command';
import { Streams } from './streams';
import { Uptime } from './uptime';

const MAX_CONFLICTS = 20;

/** Load, decide, append: one command, one append, one stream, at an exact revision. */
@Injectable()
export class CommandLoop {
  private readonly listeners: ((append: Append) => void)[] = [];

  constructor(
    private readonly streams: Streams,
    private readonly store: EventStore,
    private readonly catalog: Catalog,
    private readonly clock: Clock,
    private readonly uptime: Uptime,
  ) {}

  run(command: Command): Promise<Result<Decision>> {
    return this.streams.hold(command.game, command.stream, (stream, fresh) => this.settle(command, stream, fresh));
  }

  /** Tells of each append that this replica has stored. */
  onStored(listener: (append: Append) => void): void {
    this.listeners.push(listener);
  }

  /** For reading a career. */
  context(game: Game, sender: Omit<Sender, 'commandId'>): Context<GameTypes> {
    return this.contextOf(game, offeredTo(game, this.catalog.current(game), sender.actor), sender);
  }

  private contextOf(
    game: Game,
    { rules, rulesVersion, library }: Offered,
    { actor, at, random }: Omit<Sender, 'commandId'>,
  ): Context<GameTypes> {
    return {
      rules,
      rulesVersion,
      library,
      actor,
      now: at ?? this.clock.now(),
      random: random ?? secureRandom,
      newMatchId: () => ownStreamMatchId(game.id, randomMatchSecret()),
    };
  }

  private async settle(command: Command, stream: OpenStream, startsFresh: boolean): Promise<Result<Decision>> {
    const { game, sender, digest } = command;
    const { actor, commandId } = sender;
    // Recordings in our own tests guard the bundled games' replays.
    const fingerprints = sourceOf(game) !== undefined;
    for (let tries = 0, fresh = startsFresh; tries < MAX_CONFLICTS; tries++, fresh = true) {
      const { state } = stream;
      const receipt = stream.receipt(actor.id, commandId);
      const repeated = receipt !== undefined && (await firstDecision(this.store, command, state, receipt));
      if (repeated) return repeated;

      const offered = sender.offered ?? offeredTo(game, this.catalog.current(game), actor, stream.name);
      const { experiment } = offered;
      const stamp = { stream: stream.name, commandId, digest, newEventId: randomUUID, fingerprints, experiment };
      const context = this.contextOf(game, offered, sender);
      const decision = command.decideSteps
        ? await command.decideSteps(state, context, stamp)
        : decide(game, state, command.addressed(state), context, stamp);
      if (decision.ok && decision.value.append) {
        const { append, after, match } = decision.value;
        proveViewable(game, decision.value, actor);
        try {
          await this.store.append(append, this.store.usesAudience ? audienceOf(game, append, match) : []);
          this.uptime.appendStored();
          stream.add(append, after);
          for (const listener of this.listeners) listener(append);
          return decision;
        } catch (error) {
          if (error instanceof StoreUnavailable) this.uptime.appendFailed();
          if (!(error instanceof RevisionConflict)) throw error;
        }
      } else if (fresh) {
        return decision;
      }
      // Only the store can vouch for a refusal, or say what got in first.
      await this.streams.refresh(stream);
    }
    throw new CodedError('unavailable', 'contended', 'Other commands kept getting in first. Send this one again.');
  }
}

/** A studio's view that throws must do so before the command is stored: the sender is told that it was refused. */
function proveViewable(game: Game, { match }: Decision, { id, kind }: Actor): void {
  if (match && kind !== 'system' && sourceOf(game))
    game.view(match.state, { playerId: id, designer: kind === 'playtest' });
}
