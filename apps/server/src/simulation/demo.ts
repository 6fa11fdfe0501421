import { Injectable } from '@nestjs/common';
import type { Game } from '#game/game';
import { DAY, MINUTE } from '#game/time';
import { Analyst } from '../analytics/analyst';
import { parsQuery } from '../analytics/par/advice';
import { Catalog } from '../catalog/catalog';
import { Play } from '../play/play';
import { Projections } from '../projections/projections';
import { Clock } from '../runtime/clock';
import { hostedGames } from '../runtime/games';
import { DEMO_SPAN_MS } from '../settings/settings';
import { Publisher } from '../tuning/publisher';
import { makeMove, seatingThrough } from './moves';
import { partiesIn, playParties } from './parties';

const SEED = 2026;
const TARGET = 0.5;
/** The demo's designer publishes a change this long before its end, so that there is play on both sides of it. */
const TUNED_AGO_MS = 12 * DAY;

/** Fills a new store with a month of simulated play. Nothing is served yet, so the players think on this thread. */
@Injectable()
export class Demo {
  readonly players = hostedGames().reduce((sum, game) => sum + (game.simulation?.demoPlayers ?? 0), 0);

  constructor(
    private readonly play: Play,
    private readonly catalog: Catalog,
    private readonly projections: Projections,
    private readonly analyst: Analyst,
    private readonly publisher: Publisher,
    private readonly clock: Clock,
  ) {}

  async fill(onProgress: (playersDone: number) => void): Promise<void> {
    const to = this.clock.now();
    let done = 0;
    const onPlayersDone = (count: number): void => onProgress((done += count));
    await Promise.all(hostedGames().map((game) => this.fillGame(game, to, onPlayersDone)));
    await this.projections.caughtUp();
  }

  private async fillGame(game: Game, to: number, onPlayersDone: (count: number) => void): Promise<void> {
    if (!game.simulation) return;
    const { demoPlayers: players, partySize } = game.simulation;
    const run = { id: game.id, game: game.id, players, level: null, seed: SEED, from: to - DEMO_SPAN_MS + MINUTE, to };
    const parties = partiesIn(game, players);
    const tunedAt = game === hostedGames().find(({ par }) => par) ? to - TUNED_AGO_MS : Infinity;

    // Every party plays up to the time of the change and waits there, so no earlier match gets the later rules.
    let before = parties;
    let allArrived = (): void => undefined;
    const tuned = new Promise<void>((resolve) => (allArrived = resolve)).then(() => this.tune(game, tunedAt));
    const waited = new Set<string>();
    const arrive = (): void => {
      if (--before === 0 && tunedAt !== Infinity) allArrived();
    };
    const seating = seatingThrough(async (move) => {
      if (move.at >= tunedAt && !waited.has(move.actor.id)) {
        waited.add(move.actor.id);
        arrive();
        await tuned;
      }
      return makeMove(this.play, game, move, () => undefined);
    });
    await playParties(game, run, {
      published: this.catalog.current(game),
      atOnce: parties,
      seating: () => seating,
      onPartyDone() {
        // Until the change is published, a party that ends is one that never reached it.
        if (before > 0) arrive();
        onPlayersDone(partySize);
      },
    });
  }

  /**
   * Plays the designer once, so that History has a prediction to check. It publishes the recommendation that would do
   * the second most, and leaves the first for the visitor.
   */
  private async tune(game: Game, at: number): Promise<void> {
    if (!game.par) return;
    await this.projections.caughtUp();
    const designer = { query: { population: 'simulated' }, caller: { designer: true } } as const;
    const { items } = await this.analyst.ask(parsQuery, game.id, designer, { target: TARGET });
    const effect = ({ current, achieved }: (typeof items)[number]): number =>
      Math.abs((achieved ?? 0) - (current ?? 0));
    const [, advice] = items
      .filter(({ verdict }) => verdict === 'change')
      .sort((one, other) => effect(other) - effect(one));
    if (!advice) return;
    const { level, title, par, currentPar, current } = advice;
    const note = `Demo: ${Math.round(100 * (current ?? 0))}% of simulated first attempts at ${title} made par ${currentPar}. Aiming at half.`;
    const baseVersion = this.catalog.current(game).rulesVersion;
    await this.publisher.publishRules(game, { baseVersion, changes: { [game.par.rule]: { [level]: par } }, note }, at);
  }
}
