import { Injectable } from '@nestjs/common';
import { check } from '#game/refusal';
import { clientFrames, type ClientEvent, type ClientFrame } from '#protocol/frames';
import { CodedError, demand, signInNeeded } from '../errors';
import { PlayerCommands } from '../play/player-commands';
import type { Caller } from '../players/caller';
import { Players } from '../players/players';
import { Tokens } from '../players/tokens';
import { findMatch } from '../runtime/games';
import type { Peer } from './peer';
import { Peers } from './peers';
import { Watches } from './watches';

/** Sends a frame's one answer. */
export type Reply = (result: unknown) => void;

type Handlers = {
  [Event in ClientEvent]: (peer: Peer, data: ClientFrame<Event>, reply: Reply) => Promise<void> | void;
};

function callerOf({ caller }: Peer): Caller {
  if (!caller) throw signInNeeded('player');
  return caller;
}

/** What each frame from a client does. */
@Injectable()
export class FrameHandlers {
  private readonly handlers: Handlers = {
    auth: async (peer, { token }, reply) => {
      const previous = peer.caller;
      this.peers.signIn(peer, null);
      // What the last player was allowed to watch, the next may not be.
      const caller = await this.tokens.caller(token).finally(() => previous && this.watches.stopAll(peer));
      this.peers.signIn(peer, caller);
      reply(await this.players.me(caller));
    },
    watch: (peer, asked, reply) => this.watches.start(peer, findMatch(asked.matchId).game, asked, reply),
    unwatch: (peer, { matchId }, reply) => {
      this.watches.stop(peer, matchId);
      reply({});
    },
    start: async (peer, { options }, reply) => reply(await this.commands.start(callerOf(peer), options)),
    command: async (peer, { matchId, command, brief }, reply) =>
      reply(await this.commands[brief ? 'sendBriefly' : 'send'](callerOf(peer), matchId, command)),
    careerCommand: async (peer, { game, command }, reply) =>
      reply(await this.commands.sendToCareer(callerOf(peer), game, command)),
    ping: (_peer, _data, reply) => reply({}),
  };

  constructor(
    private readonly commands: PlayerCommands,
    private readonly watches: Watches,
    private readonly peers: Peers,
    private readonly tokens: Tokens,
    private readonly players: Players,
  ) {}

  /** Replies, or throws. */
  handle(peer: Peer, event: unknown, data: unknown, reply: Reply): Promise<void> | void {
    if (typeof event !== 'string' || !Object.hasOwn(clientFrames, event)) {
      const detail = `A frame is {"event", "data"}, and the event is one of ${Object.keys(clientFrames).join(', ')}.`;
      throw new CodedError('invalid', 'unknown-frame', detail);
    }
    const checked = demand(check<unknown>(clientFrames[event as ClientEvent], data ?? {}, 'invalid-frame'));
    return this.handlers[event as ClientEvent](peer, checked as never, reply);
  }
}
