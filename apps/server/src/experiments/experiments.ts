import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Game } from '#game/game';
import { Catalog } from '../catalog/catalog';
import { CatalogWriter, isRepeat } from '../catalog/catalog-writer';
import type { Experiment } from '../catalog/experiment';
import type { GameCatalog, Level } from '../catalog/game-catalog';
import { LevelPublisher } from '../catalog/level-publisher';
import { CodedError } from '../errors';
import { Clock } from '../runtime/clock';
import { digestOf } from '../runtime/digest';
import { checkDesign, inArm, refuseReported, startEvent, uploadOf, type Design } from './design';
import { stopAppends } from './shipping';

/** Starts and stops experiments. Only the demo passes `at`. */
@Injectable()
export class Experiments {
  constructor(
    private readonly catalog: Catalog,
    private readonly writer: CatalogWriter,
    private readonly levels: LevelPublisher,
    private readonly clock: Clock,
  ) {}

  /** Gives the experiment's id. */
  async start(game: Game, { commandId = randomUUID(), ...design }: Design, by: string, at?: number): Promise<string> {
    refuseReported(game);
    const stamp = { actor: by, commandId, digest: digestOf('experiment', design) };
    const before = await this.catalog.refresh(game);
    if (!isRepeat(before, stamp)) {
      checkDesign(game, before, design);
      const levels: (readonly Level[])[] = [];
      for (const arm of design.arms) {
        const upload = uploadOf(arm);
        try {
          levels.push(upload === null ? [] : (await this.levels.read(game, before, { upload })).levels);
        } catch (error) {
          throw inArm(arm, error);
        }
      }
      await this.writer.write(game, { ...stamp, at: at ?? this.clock.now() }, (catalog) =>
        isRepeat(catalog, stamp) ? [] : [[startEvent(game, catalog, design, levels)]],
      );
    }
    return (this.catalog.current(game).experiments.find((each) => each.commandId === commandId) as Experiment).id;
  }

  /** Safe to send again. */
  stop(game: Game, id: string, ship: string | null, by: string, at = this.clock.now()): Promise<void> {
    return this.writer.write(game, { actor: by, at }, (catalog) =>
      stopAppends(catalog, experimentWith(catalog, id), ship, at),
    );
  }
}

export function experimentWith({ experiments }: GameCatalog, id: string): Experiment {
  const experiment = experiments.find((each) => each.id === id);
  if (!experiment) throw new CodedError('missing', 'experiment-not-found', 'This game has no experiment with this id.');
  return experiment;
}
