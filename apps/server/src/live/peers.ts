import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { careerOwner, streamCategory } from '#game/match-id';
import { HOUR, SECOND } from '#game/time';
import type { Notices } from '#protocol/frames';
import type { Caller } from '../players/caller';
import { Tokens } from '../players/tokens';
import { Chores } from '../runtime/chores';
import { Log } from '../runtime/log';
import { Metrics } from '../runtime/metrics';
import { LIMITS } from '../settings/limits';
import { Settings } from '../settings/settings';
import { LogFollower } from '../store/log-follower';
import { Multimap } from './multimap';
import { encodeFrame, type Peer } from './peer';

const PING_EVERY_MS = 15 * SECOND;
/** With the check's own time, a socket on another replica outlives its token by under 5 s. */
const RECHECK_TOKENS_MS = 3 * SECOND;
const SIGNED_OUT = 4401;
/** Clients connect again after it. */
const SERVICE_RESTART = 1012;

/** This replica's open sockets, and whom each acts for. */
@Injectable()
export class Peers {
  readonly all = new Set<Peer>();
  private readonly byAddress = new Multimap<string, Peer>();
  private readonly byPlayer = new Multimap<string, Peer>();

  constructor(
    private readonly tokens: Tokens,
    private readonly settings: Settings,
    follower: LogFollower,
    metrics: Metrics,
    chores: Chores,
    log: Log,
  ) {
    metrics.gauge('kibitz_sockets', 'Open WebSockets', () => this.all.size);
    follower.listen(
      ({ stream }) => this.notify(careerOwner(stream), 'career', { game: streamCategory(stream) }),
      (_, audience) => audience.some((playerId) => this.isConnected(playerId)),
    );
    tokens.onChange((playerId) =>
      this.recheck(this.byPlayer.get(playerId)).catch((err: unknown) => log.warn({ err }, 'Could not check tokens')),
    );
    chores.every(PING_EVERY_MS, 'ping sockets', () => this.ping());
    // On one machine every revocation is heard at once, and the check only keeps tokens in use from expiring.
    chores.every(settings.databaseUrl ? RECHECK_TOKENS_MS : HOUR, 'check tokens', () => this.recheck(this.all));
  }

  /** Gives false when there is no room for the socket. */
  add(peer: Peer): boolean {
    const crowded = this.settings.rateLimits && this.byAddress.get(peer.address).size >= LIMITS.socketsPerAddress;
    if (crowded || this.all.size >= LIMITS.sockets) return false;
    this.all.add(peer);
    this.byAddress.add(peer.address, peer);
    return true;
  }

  remove(peer: Peer): void {
    this.signIn(peer, null);
    this.all.delete(peer);
    this.byAddress.delete(peer.address, peer);
  }

  signIn(peer: Peer, caller: Caller | null): void {
    if (peer.caller) this.byPlayer.delete(peer.caller.actor.id, peer);
    peer.caller = caller;
    if (caller && this.all.has(peer)) this.byPlayer.add(caller.actor.id, peer);
  }

  isConnected(playerId: string): boolean {
    return this.byPlayer.get(playerId).size > 0;
  }

  /** Reaches the player's sockets on this replica. */
  notify<Event extends keyof Notices>(playerId: string, event: Event, data: Notices[Event]): void {
    for (const peer of this.byPlayer.get(playerId)) peer.send(encodeFrame<keyof Notices>(event, data));
  }

  private async ping(): Promise<void> {
    let pinged = 0;
    for (const peer of [...this.all]) {
      if (!peer.answeredPing) peer.socket.terminate();
      else if (peer.open) peer.socket.ping();
      peer.answeredPing = false;
      // Thousands of pings in one turn would hold up the moves behind them.
      if (++pinged % 100 === 0) await new Promise((resolve) => setTimeout(resolve, 10));
    }
  }

  /** Closes the sockets whose token has ended, and gives the others their player's present time zone and ban. */
  private async recheck(peers: Iterable<Peer>): Promise<void> {
    const signedIn = [...peers].flatMap((peer) => (peer.caller ? [{ peer, was: peer.caller }] : []));
    const valid = await this.tokens.stillValid(signedIn.map(({ was }) => was));
    for (const { peer, was } of signedIn) {
      if (peer.caller?.tokenHash !== was.tokenHash) continue;
      const caller = valid.get(was.tokenHash);
      // What a member watches in one role, they may not in another.
      if (caller && caller.staff?.role === was.staff?.role) {
        if (caller.ban && !isDeepStrictEqual(caller.ban, peer.caller.ban)) peer.send(encodeFrame('banned', caller.ban));
        peer.caller = caller;
      } else {
        this.signIn(peer, null);
        if (caller) peer.socket.close(SERVICE_RESTART, 'Your role has changed');
        else peer.socket.close(SIGNED_OUT, 'Signed out');
      }
    }
  }
}
