import { Injectable } from '@nestjs/common';
import { check } from '#game/refusal';
import { clientFrames, type ClientEvent, type ClientFrame } from '#protocol/frames';
import type { Member } from '#protocol/players';
import { CodedError, demand, signInNeeded, wrongRole } from '../errors';
import { PlayerCommands } from '../play/player-commands';
import { demandMayPlay, type Caller } from '../players/caller';
import { Players } from '../players/players';
import { badToken, Tokens } from '../players/tokens';
import { Clock } from '../runtime/clock';
import { findMatch } from '../runtime/games';
import { Audit } from '../staff/audit';
import { Staff } from '../staff/staff';
import type { Peer } from './peer';
import { Peers } from './peers';
import { Watches } from './watches';

/** Sends a frame's one answer. */
export type Reply = (result: unknown) => void;

type Handlers = {
  [Event in ClientEvent]: (peer: Peer, data: ClientFrame<Event>, reply: Reply) => Promise<void> | void;
};

/** What each frame from a client does. */
@Injectable()
export class FrameHandlers {
  private readonly handlers: Handlers = {
    auth: async (peer, { token }, reply) => {
      const previous = peer.caller;
      this.peers.signIn(peer, null);
      // What the last player was allowed to watch, the next may not be.
      const caller = await this.identify(token).finally(() => previous && this.watches.stopAll(peer));
      this.peers.signIn(peer, caller);
      reply(await this.players.me(caller));
    },
    watch: (peer, asked, reply) => this.watches.start(peer, findMatch(asked.matchId).game, asked, reply),
    unwatch: (peer, { matchId }, reply) => {
      this.watches.stop(peer, matchId);
      reply({});
    },
    start: async (peer, { options }, reply) => reply(await this.commands.start(this.playerAt(peer), options)),
    command: async (peer, { matchId, command, brief }, reply) =>
      reply(await this.commands[brief ? 'sendBriefly' : 'send'](this.playerAt(peer), matchId, command)),
    careerCommand: async (peer, { game, command }, reply) =>
      reply(await this.commands.sendToCareer(this.playerAt(peer), game, command)),
    ping: (_peer, _data, reply) => reply({}),
  };

  constructor(
    private readonly commands: PlayerCommands,
    private readonly watches: Watches,
    private readonly peers: Peers,
    private readonly tokens: Tokens,
    private readonly players: Players,
    private readonly staff: Staff,
    private readonly audit: Audit,
    private readonly clock: Clock,
  ) {}

  /** Replies, or throws. */
  handle(peer: Peer, event: unknown, data: unknown, reply: Reply): Promise<void> | void {
    if (typeof event !== 'string' || !Object.hasOwn(clientFrames, event)) {
      const detail = `A frame is {"event", "data"}, and the event is one of ${Object.keys(clientFrames).join(', ')}.`;
      throw new CodedError('invalid', 'unknown-frame', detail);
    }
    const checked = demand(check<unknown>(clientFrames[event as ClientEvent], data ?? {}, 'invalid-frame'));
    const member = peer.caller?.staff;
    const handling = this.handlers[event as ClientEvent](peer, checked as never, reply);
    if (!member || event === 'auth') return handling;
    return Promise.resolve(handling).catch(async (error: unknown) => {
      if (error instanceof CodedError && error.kind === 'forbidden') await this.refused(member, event, error);
      throw error;
    });
  }

  private playerAt({ caller }: Peer): Caller {
    if (!caller) throw signInNeeded('player');
    demandMayPlay(caller, this.clock.now());
    return caller;
  }

  private async identify(token: string): Promise<Caller> {
    const caller = await this.tokens.holder(token);
    if (caller && caller.staff?.role !== 'results') return caller;
    const error = caller ? wrongRole('results', 'analyst') : badToken();
    const member = caller?.staff ?? (await this.staff.formerHolder(token));
    if (member) await this.refused(member, 'auth', error);
    throw error;
  }

  private refused(member: Member, event: string, { code }: CodedError): Promise<void> {
    const changes = event !== 'auth' && event !== 'watch';
    return this.audit.refused({ member, action: `frame:${event}`, target: '', playerId: null, changes }, code);
  }
}
