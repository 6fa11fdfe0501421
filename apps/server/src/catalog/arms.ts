import { hash } from 'node:crypto';
import type { Actor, Game } from '#game/game';
import { careerStream } from '#game/match-id';
import { memoised } from '../runtime/memoised';
import { armWithVersion, runningExperiment, type Arm, type Experiment } from './experiment';
import { withLevels, type GameCatalog } from './game-catalog';

const DRAW_DIGITS = 12;

/** All that assignment depends on. */
export interface Split extends Pick<Experiment, 'id' | 'share'> {
  readonly arms: readonly Pick<Arm, 'weight'>[];
}

/**
 * The index of a stream's arm, or −1 outside the experiment. A stream is a player's career, or else one match.
 * Players must keep their arms across upgrades, so this must never change.
 */
export function armIndex({ id, share, arms }: Split, stream: string): number {
  const digits = hash('sha256', `${id} ${stream}`);
  const draw = (nth: number): number =>
    parseInt(digits.slice(nth * DRAW_DIGITS, (nth + 1) * DRAW_DIGITS), 16) / 16 ** DRAW_DIGITS;
  if (draw(0) >= share) return -1;
  let rest = draw(1) * arms.reduce((sum, { weight }) => sum + weight, 0);
  return arms.findIndex(({ weight }) => (rest -= weight) < 0);
}

/** A catalog as one player or match is offered it. `experiment` is set in an arm. */
export interface Offered extends GameCatalog {
  readonly experiment?: string;
}

const armCatalogs = memoised((game: Game) =>
  memoised((catalog: GameCatalog) =>
    memoised(({ levels, rules, version }: Arm): Offered => {
      const own = levels.length > 0 ? withLevels(game, catalog, levels, { now: catalog.at }) : catalog;
      return { ...own, rules, rulesVersion: version, experiment: catalog.history[version - 1]?.arm?.experiment };
    }),
  ),
);

/** The catalog with an arm's rules and levels in place of the current ones. */
export function armCatalog(game: Game, catalog: GameCatalog, arm: Arm): Offered {
  return armCatalogs(game)(catalog)(arm);
}

/** For an arm's version, that arm's catalog. For any other, or none, the current one. */
export function catalogUnder(game: Game, catalog: GameCatalog, version: number | undefined): GameCatalog {
  const arm = armWithVersion(catalog, version);
  return arm ? armCatalog(game, catalog, arm) : catalog;
}

/** What an actor plays by, in their career unless a stream is given. A playtest is in no arm. */
export function offeredTo(game: Game, catalog: GameCatalog, actor: Actor | undefined, stream?: string): Offered {
  const experiment = runningExperiment(catalog);
  if (!experiment || !actor || actor.kind === 'playtest') return catalog;
  const unit = stream ?? (game.career && careerStream(game.id, actor.id));
  const arm = unit && experiment.arms[armIndex(experiment, unit)];
  return arm ? armCatalog(game, catalog, arm) : catalog;
}
