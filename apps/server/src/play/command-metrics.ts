import { Histogram, type Counter } from 'prom-client';
import type { Decision } from '#game/decide';
import type { Result } from '#game/refusal';
import { SECOND } from '#game/time';
import { CodedError } from '../errors';
import { isGameFault } from '../runtime/game-faults';
import { hostedGames } from '../runtime/games';
import type { Metrics } from '../runtime/metrics';

/** Times players' match commands, and counts how they end. */
export class CommandMetrics {
  private readonly seconds: Histogram<'game'>;
  private readonly refusals: Counter<'game' | 'code'>;
  private readonly failures: Counter<'game'>;

  constructor(metrics: Metrics) {
    this.seconds = new Histogram({
      name: 'kibitz_command_seconds',
      help: "From a player's match command to its durable commit or refusal",
      labelNames: ['game'],
      // The alert on slow commands needs a bound at its threshold, 0.25.
      buckets: [0.002, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 2],
      registers: [metrics],
    });
    const refused = 'Match commands that the rules refused';
    this.refusals = metrics.counter('kibitz_commands_refused_total', refused, ['game', 'code']);
    const failed = "Match commands that failed on the log, in the server or in a game's code";
    this.failures = metrics.counter('kibitz_commands_failed_total', failed, ['game']);
    // Prometheus does not see the rise of a series that first appears above zero.
    for (const { id: game } of hostedGames()) {
      this.seconds.zero({ game });
      this.failures.inc({ game }, 0);
    }
  }

  async measure(game: string, send: () => Promise<Result<Decision>>): Promise<Result<Decision>> {
    const startedAt = performance.now();
    try {
      const decision = await send();
      this.seconds.observe({ game }, (performance.now() - startedAt) / SECOND);
      if (!decision.ok) this.refusals.inc({ game, code: decision.code });
      return decision;
    } catch (error) {
      if (!(error instanceof CodedError) || error.isServerFault || isGameFault(error)) this.failures.inc({ game });
      throw error;
    }
  }
}
