import { Injectable } from '@nestjs/common';
import type { Game } from '#game/game';
import { DAY, MINUTE } from '#game/time';
import { ALL_SEEING, Analyst } from '../analytics/analyst';
import { parsQuery } from '../analytics/par/advice';
import { Catalog } from '../catalog/catalog';
import { Experiments } from '../experiments/experiments';
import { demoExperimentOf } from '../games/demo-experiments';
import { Play } from '../play/play';
import { DESIGNER_ID } from '../players/built-in';
import { Projections } from '../projections/projections';
import { Clock } from '../runtime/clock';
import { hostedGames } from '../runtime/games';
import { DEMO_SPAN_MS } from '../settings/settings';
import { Publisher } from '../tuning/publisher';
import { Interludes, type Interlude } from './interludes';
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
    private readonly experiments: Experiments,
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
    const interludes = new Interludes(this.interludesOf(game, to), parties);
    const seating = seatingThrough(async (move) => {
      await interludes.reach(move.at);
      return makeMove(this.play, game, move, () => undefined);
    });
    await playParties(game, run, {
      published: () => this.catalog.current(game),
      atOnce: parties,
      seating: () => seating,
      onPartyDone() {
        interludes.partyDone();
        onPlayersDone(partySize);
      },
    });
  }

  /** What the demo's designer does in a game: one experiment, or in the first game with par, one change. */
  private interludesOf(game: Game, end: number): Interlude[] {
    const experiment = demoExperimentOf(game);
    if (!experiment) {
      const at = end - TUNED_AGO_MS;
      return game === hostedGames().find(({ par }) => par) ? [{ at, act: () => this.tune(game, at) }] : [];
    }
    const { startedDaysAgo, stoppedDaysAgo, ...design } = experiment;
    const [startAt, stopAt] = [end - startedDaysAgo * DAY, end - (stoppedDaysAgo ?? 0) * DAY];
    let id = '';
    const start = async (): Promise<string> =>
      (id = await this.experiments.start(
        game,
        { ...design, baseVersion: this.catalog.current(game).rulesVersion },
        DESIGNER_ID,
        startAt,
      ));
    // No arm is shipped, which leaves that to the visitor.
    const stop = { at: stopAt, act: () => this.experiments.stop(game, id, null, DESIGNER_ID, stopAt) };
    return [{ at: startAt, act: start }, ...(stoppedDaysAgo === null ? [] : [stop])];
  }

  /**
   * Plays the designer once, so that History has a prediction to check. It publishes the recommendation that would do
   * the second most, and leaves the first for the visitor.
   */
  private async tune(game: Game, at: number): Promise<void> {
    if (!game.par) return;
    await this.projections.caughtUp();
    const designer = { query: { population: 'simulated' }, caller: ALL_SEEING } as const;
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
    await this.publisher.publishRules(
      game,
      { baseVersion, changes: { [game.par.rule]: { [level]: par } }, note },
      DESIGNER_ID,
      at,
    );
  }
}
