import { Injectable } from '@nestjs/common';
import { Metrics } from '../runtime/metrics';
import { Peers } from './peers';

/** The gauge of players online. */
@Injectable()
export class PlayersOnline {
  constructor(
    private readonly peers: Peers,
    metrics: Metrics,
  ) {
    metrics.gauge('kibitz_players_online', 'Signed-in players with a socket on this process.', () => this.count());
  }

  private count(): number {
    const players = new Set<string>();
    for (const { caller } of this.peers.all) if (caller?.actor.kind === 'human') players.add(caller.actor.id);
    return players.size;
  }
}
