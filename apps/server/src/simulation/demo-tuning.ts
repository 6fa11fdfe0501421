import { Injectable } from '@nestjs/common';
import { GAMES } from '#engines/registry';
import { Analyst } from '../analytics/analyst';
import { parsQuery } from '../analytics/par/advice';
import { Catalog } from '../catalog/catalog';
import { Projections } from '../projections/projections';
import { Publisher } from '../tuning/publisher';

const TARGET = 0.5;

/** Plays the designer once in the demo's past, so that its rules history has a prediction to check. */
@Injectable()
export class DemoTuning {
  readonly game = GAMES.find(({ par }) => par);

  constructor(
    private readonly analyst: Analyst,
    private readonly catalog: Catalog,
    private readonly publisher: Publisher,
    private readonly projections: Projections,
  ) {}

  /** Publishes the recommendation that would do the second most. The one that would do most is left for the visitor. */
  async publish(at: number): Promise<void> {
    const { game } = this;
    if (!game?.par) return;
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
