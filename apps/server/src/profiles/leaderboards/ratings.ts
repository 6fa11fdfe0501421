import rate from 'glicko2-lite';
import type { Population } from '#game/game';

export interface Duel {
  readonly ended_at: number;
  readonly match_id: string;
  readonly winner_id: string;
  readonly loser_id: string;
}

export interface Rating {
  readonly rating: number;
  readonly deviation: number;
  readonly volatility: number;
  readonly matches: number;
}

export interface RatingPoint extends Pick<Rating, 'rating' | 'deviation'> {
  readonly at: number;
  readonly matchId: string;
}

/** Glickman's suggested starting values. */
const UNRATED: Rating = { rating: 1500, deviation: 350, volatility: 0.06, matches: 0 };
const POINTS_KEPT = 500;
/**
 * A lead over one opponent counts up to this many wins. Further wins are unrated, and so are the losses that only take
 * them back. With 2, no run of wins over one newcomer is worth as much as one win over each of two.
 */
const RATED_LEAD = 2;

function after(own: Rating, opponent: Rating, score: 0 | 1): Rating {
  const { rating, rd, vol } = rate(own.rating, own.deviation, own.volatility, [
    [opponent.rating, opponent.deviation, score],
  ]);
  return { rating, deviation: rd, volatility: vol, matches: own.matches + 1 };
}

/** Glicko-2 over duels that are added by end time, then match id. Each duel is one rating period for both. */
export class Ratings {
  readonly byPlayer = new Map<string, Rating>();
  readonly graphs = new Map<string, RatingPoint[]>();
  /** The ids of the duels that `RATED_LEAD` left unrated. */
  readonly passedOver = new Set<string>();
  count = 0;
  last: Duel | null = null;
  /** For each pair that has met, the wins less the losses of the one whose id sorts first. */
  private readonly leads = new Map<string, number>();

  constructor(private readonly population: Population = 'human') {}

  add(duel: Duel): void {
    this.count += 1;
    this.last = duel;
    // Simulated players meet only in pairs, and nobody profits by their rank.
    if (this.population === 'human' && !this.withinLead(duel)) return void this.passedOver.add(duel.match_id);
    const winner = this.byPlayer.get(duel.winner_id) ?? UNRATED;
    const loser = this.byPlayer.get(duel.loser_id) ?? UNRATED;
    this.record(duel.winner_id, after(winner, loser, 1), duel);
    this.record(duel.loser_id, after(loser, winner, 0), duel);
  }

  /** Counts the win, and says whether it is rated. */
  private withinLead({ winner_id, loser_id }: Duel): boolean {
    const pair = [winner_id, loser_id].sort().join(' ');
    const before = this.leads.get(pair) ?? 0;
    const lead = before + (winner_id < loser_id ? 1 : -1);
    this.leads.set(pair, lead);
    return Math.max(Math.abs(before), Math.abs(lead)) <= RATED_LEAD;
  }

  private record(playerId: string, rated: Rating, { ended_at, match_id }: Duel): void {
    this.byPlayer.set(playerId, rated);
    const graph = this.graphs.get(playerId) ?? [];
    if (
      graph.push({ at: ended_at, matchId: match_id, rating: rated.rating, deviation: rated.deviation }) > POINTS_KEPT
    ) {
      graph.shift();
    }
    this.graphs.set(playerId, graph);
  }
}
