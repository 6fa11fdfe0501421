import { Injectable } from '@nestjs/common';
import { GAMES } from '#engines/registry';
import type { Game } from '#game/game';
import { DAY, MINUTE } from '#game/time';
import { Catalog } from '../catalog/catalog';
import { Play } from '../play/play';
import { Projections } from '../projections/projections';
import { Clock } from '../runtime/clock';
import { DEMO_SPAN_MS } from '../settings/settings';
import { DemoTuning } from './demo-tuning';
import { makeMove, seatingThrough } from './moves';
import { partiesIn, playParties } from './parties';

const SEED = 2026;
/** The demo's designer publishes a change this long before its end, so that there is play on both sides of it. */
const TUNED_AGO_MS = 12 * DAY;

/** Fills a new store with a month of simulated play. Nothing is served yet, so the players think on this thread. */
@Injectable()
export class Demo {
  readonly players = GAMES.reduce((sum, game) => sum + (game.simulation?.demoPlayers ?? 0), 0);

  constructor(
    private readonly play: Play,
    private readonly catalog: Catalog,
    private readonly projections: Projections,
    private readonly tuning: DemoTuning,
    private readonly clock: Clock,
  ) {}

  async fill(onProgress: (playersDone: number) => void): Promise<void> {
    const to = this.clock.now();
    let done = 0;
    const onPlayersDone = (count: number): void => onProgress((done += count));
    await Promise.all(GAMES.map((game) => this.fillGame(game, to, onPlayersDone)));
    await this.projections.caughtUp();
  }

  private async fillGame(game: Game, to: number, onPlayersDone: (count: number) => void): Promise<void> {
    if (!game.simulation) return;
    const { demoPlayers: players, partySize } = game.simulation;
    const run = { id: game.id, game: game.id, players, level: null, seed: SEED, from: to - DEMO_SPAN_MS + MINUTE, to };
    const parties = partiesIn(game, players);
    const tunedAt = game === this.tuning.game ? to - TUNED_AGO_MS : Infinity;

    // Every party plays up to the time of the change and waits there, so no earlier match gets the later rules.
    let before = parties;
    let allArrived = (): void => undefined;
    const tuned = new Promise<void>((resolve) => (allArrived = resolve)).then(() => this.tuning.publish(tunedAt));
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
}
