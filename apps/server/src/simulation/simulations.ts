import { randomInt } from 'node:crypto';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import type { Game, GameTypes, Published } from '#game/game';
import { DAY, SECOND } from '#game/time';
import type { InputOf } from '#protocol/route';
import type { SimulationRun, startSimulation } from '#protocol/simulations';
import { armCatalog } from '../catalog/arms';
import { candidateRules } from '../catalog/candidate';
import { Catalog, findLevel } from '../catalog/catalog';
import { runningExperiment } from '../catalog/experiment';
import { CodedError } from '../errors';
import { describeThrow } from '../loader/load-error';
import { Play } from '../play/play';
import { Snapshots } from '../play/snapshots';
import { Clock } from '../runtime/clock';
import { gameNamed } from '../runtime/games';
import { Log } from '../runtime/log';
import { randomText } from '../runtime/secrets';
import { Thread } from '../runtime/thread';
import { repeat } from '../runtime/timers';
import { makeMove } from './moves';
import { partiesIn } from './parties';
import type { Assignment, FromThread, ToThread } from './thread';

const RUNS_AT_ONCE = 3;
const THREAD_HEAP_MB = 1024;
const SAVE_EVERY_MS = SECOND / 2;
/** A run whose progress is this old went down with its replica. */
const LOST_AFTER_MS = 30 * SECOND;
const INTERRUPTED = 'The server stopped during the run. What was played until then is kept.';

interface Saved {
  readonly progress: SimulationRun;
  readonly savedAt: number;
}

/** No more than a thread needs. */
function publishedIn({ rules, rulesVersion, library }: Published<GameTypes>): Published<GameTypes> {
  return { rules, rulesVersion, library };
}

/** Runs simulated players beside real play. Progress is shared, so any replica can report it. */
@Injectable()
export class Simulations implements OnModuleDestroy {
  private readonly running = new Map<string, { progress: SimulationRun; thread: Thread; ended: Promise<void> }>();

  constructor(
    private readonly catalog: Catalog,
    private readonly play: Play,
    private readonly snapshots: Snapshots,
    private readonly clock: Clock,
    private readonly log: Log,
  ) {}

  async start(request: InputOf<typeof startSimulation>['body']): Promise<SimulationRun> {
    const { players, changes, days, seed = randomInt(2 ** 31) } = request;
    const game = gameNamed(request.game, 'invalid');
    if (!game.simulation) throw new CodedError('invalid', 'no-simulation', `${game.title} has no simulated players.`);
    const catalog = await this.catalog.refresh(game);
    const level = request.level === undefined ? null : findLevel(game, catalog, request.level).id;
    const candidate = changes ? candidateRules(game, catalog, changes) : null;
    if (this.running.size >= RUNS_AT_ONCE) {
      throw new CodedError(
        'throttled',
        'too-many-simulations',
        `${RUNS_AT_ONCE} simulations are running. Wait for one to end.`,
      );
    }

    const id = randomText(6);
    const to = this.clock.now();
    const run = { id, game: game.id, players, level, seed, from: to - days * DAY, to };
    const split = game.career && runningExperiment(catalog);
    const experiment = split
      ? { split, arms: split.arms.map((arm) => publishedIn(armCatalog(game, catalog, arm))) }
      : null;
    const assignment: Assignment = { run, published: publishedIn(catalog), experiment, candidate };
    const progress: SimulationRun = {
      id,
      game: game.id,
      status: 'running',
      players,
      playersDone: 0,
      matches: 0,
      stored: !candidate,
      detail: null,
      result: null,
    };
    const thread = new Thread('simulation/thread', assignment, { maxOldGenerationSizeMb: THREAD_HEAP_MB });
    const firstSave = this.save(progress);
    this.running.set(id, { progress, thread, ended: this.see(game, progress, thread) });
    await firstSave;
    return progress;
  }

  async progress(id: string): Promise<SimulationRun> {
    const local = this.running.get(id);
    if (local) return local.progress;
    const saved = await this.snapshots.get<Saved>(`simulation ${id}`);
    if (!saved) throw new CodedError('missing', 'simulation-not-found', 'There is no simulation with this id.');
    const lost = saved.progress.status === 'running' && Date.now() - saved.savedAt > LOST_AFTER_MS;
    return lost ? { ...saved.progress, status: 'failed', detail: INTERRUPTED } : saved.progress;
  }

  async onModuleDestroy(): Promise<void> {
    await Promise.all([...this.running.values()].map(({ thread, ended }) => thread.terminate().then(() => ended)));
  }

  /** Sees a run through to its end, whichever that is. */
  private async see(game: Game, progress: SimulationRun, thread: Thread): Promise<void> {
    const saving = repeat(SAVE_EVERY_MS, this.log, "save a simulation's progress", () => this.save(progress));
    try {
      progress.result = await this.serve(game, progress, thread);
      progress.status = 'finished';
    } catch (err) {
      this.log.warn({ err, simulation: progress.id }, 'A simulation failed');
      progress.status = 'failed';
      progress.detail = describeThrow(err);
    }
    await Promise.all([thread.terminate(), saving.stop()]);
    await this.save(progress).catch((err: unknown) => this.log.warn({ err }, "Could not save a simulation's result"));
    this.running.delete(progress.id);
  }

  private serve(game: Game, progress: SimulationRun, thread: Thread): Promise<SimulationRun['result']> {
    // A trial plays every party twice.
    const parties = partiesIn(game, progress.players) * (progress.stored ? 1 : 2);
    let partiesDone = 0;
    return new Promise((resolve, reject) => {
      thread.on('error', reject).on('exit', () => reject(new Error(INTERRUPTED)));
      thread.on('message', (message: FromThread) => {
        if (message.type === 'done') return resolve(message.result);
        if (message.type === 'party') {
          progress.playersDone = Math.floor((progress.players * ++partiesDone) / parties);
          progress.matches += message.matches;
          return;
        }
        makeMove(this.play, game, message.move, () => progress.matches++).then(
          (reply) => thread.postMessage({ id: message.id, reply } satisfies ToThread),
          reject,
        );
      });
    });
  }

  private save(progress: SimulationRun): Promise<void> {
    return this.snapshots.put(`simulation ${progress.id}`, { progress, savedAt: Date.now() } satisfies Saved);
  }
}
