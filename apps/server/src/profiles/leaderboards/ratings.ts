import rate from 'glicko2-lite';
import type { Population } from '#game/game';

export interface RatedSeat {
  readonly playerId: string;
  readonly placing: number;
  readonly team?: number;
}

export interface RatedMatch {
  readonly at: number;
  readonly matchId: string;
  readonly seats: readonly RatedSeat[];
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

type Pair = readonly [RatedSeat, RatedSeat];
type Result = [opponentRating: number, opponentDeviation: number, score: number];

/** Glickman's suggested starting values. */
const UNRATED: Rating = { rating: 1500, deviation: 350, volatility: 0.06, matches: 0 };
const POINTS_KEPT = 500;
/**
 * A lead over one opponent counts up to this many wins. Further wins are unrated, and so are the losses that only take
 * them back. With 2, no run of wins over one newcomer is worth as much as one win over each of two.
 */
const RATED_LEAD = 2;

/** Each two seats that are not team-mates, with the lower id first. */
function opposedPairs(seats: readonly RatedSeat[]): Pair[] {
  return seats.flatMap((one) =>
    seats
      .filter((other) => one.playerId < other.playerId && (one.team === undefined || one.team !== other.team))
      .map((other): Pair => [one, other]),
  );
}

/** 1 when the first is placed above the second, -1 when below, and 0 for a tie. */
function edgeOf([one, other]: Pair): number {
  return Math.sign(other.placing - one.placing);
}

/**
 * Glicko-2 over matches that are added by end time, then id. A match is one rating period, in which each player has
 * won, lost or drawn against each opponent.
 */
export class Ratings {
  readonly byPlayer = new Map<string, Rating>();
  readonly graphs = new Map<string, RatingPoint[]>();
  /** The ids of the matches in which `RATED_LEAD` left nothing to rate. */
  readonly passedOver = new Set<string>();
  count = 0;
  last: RatedMatch | null = null;
  /** For each pair that has met, the wins less the losses of the one whose id sorts first. */
  private readonly leads = new Map<string, number>();

  constructor(
    private readonly population: Population = 'human',
    /** The ids of matches that count as if they had never been played. */
    readonly voided: ReadonlySet<string> = new Set(),
  ) {}

  add(match: RatedMatch): void {
    this.count += 1;
    this.last = match;
    if (this.voided.has(match.matchId)) return;
    const results = new Map<string, Result[]>();
    for (const pair of opposedPairs(match.seats)) {
      // Simulated players meet only their own party, and nobody profits by their rank.
      if (this.population === 'human' && !this.withinLead(pair)) continue;
      for (const [own, opponent] of [pair, [pair[1], pair[0]]] as const) {
        const { rating, deviation } = this.byPlayer.get(opponent.playerId) ?? UNRATED;
        const score = (1 + edgeOf([own, opponent])) / 2;
        results.set(own.playerId, [...(results.get(own.playerId) ?? []), [rating, deviation, score]]);
      }
    }
    if (results.size === 0) this.passedOver.add(match.matchId);
    for (const [playerId, own] of results) this.rate(playerId, own, match);
  }

  /** Counts the pair's result, and says whether it is rated. */
  private withinLead(pair: Pair): boolean {
    const key = `${pair[0].playerId} ${pair[1].playerId}`;
    const before = this.leads.get(key) ?? 0;
    const lead = before + edgeOf(pair);
    this.leads.set(key, lead);
    return Math.max(Math.abs(before), Math.abs(lead)) <= RATED_LEAD;
  }

  private rate(playerId: string, results: Result[], { at, matchId }: RatedMatch): void {
    const before = this.byPlayer.get(playerId) ?? UNRATED;
    const { rating, rd: deviation, vol } = rate(before.rating, before.deviation, before.volatility, results);
    this.byPlayer.set(playerId, { rating, deviation, volatility: vol, matches: before.matches + 1 });
    const graph = this.graphs.get(playerId) ?? [];
    if (graph.push({ at, matchId, rating, deviation }) > POINTS_KEPT) graph.shift();
    this.graphs.set(playerId, graph);
  }
}
