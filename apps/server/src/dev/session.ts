import { resolve } from 'node:path';
import { stepsOf } from '#game/append';
import type { Game } from '#game/game';
import type { DevError, DevState, reportBoardError, sendDevCommand } from '#protocol/dev';
import type { InputOf, ResponseOf } from '#protocol/route';
import { Catalog } from '../catalog/catalog';
import { contentOf } from '../catalog/shipped';
import { deleteSqliteFile } from '../database/database';
import { boardPaths } from '../http/boards';
import { CONFIG_FILE, readConfig } from '../loader/config';
import { LoadError } from '../loader/load-error';
import { loadGames } from '../loader/load-games';
import { onGameFault, type GameFault } from '../runtime/game-faults';
import { findGame, hostedGames, sourceOf, type LoadedGame } from '../runtime/games';
import { KeyedQueue } from '../runtime/queue';
import type { Settings } from '../settings/settings';
import { LogFollower } from '../store/log-follower';
import { startApp, type DevApp } from './dev-app';
import type { DevActions } from './dev.controller';
import { errorAt, errorFrom, lineStatedIn, placeInBoard } from './errors';
import type { Notes } from './notes';
import { Playtest } from './playtest';
import { levelsAsText, publishDefaults, publishLevels, solveLevels } from './publish';
import type { Watched } from './watch';

const MOST_FAULTS = 5;

const studioGames = (): Game[] => hostedGames().filter(sourceOf);

/** One run of `kibitz dev`: the last games that loaded, the app that serves them, and what is wrong. */
export class Session implements DevActions, Watched {
  private current?: DevApp;
  /** Null while no app runs. */
  private served: { code: string; boards: string } | null = null;
  private readonly queue = new KeyedQueue();
  private readonly playtest: Playtest;
  private reloads = 0;
  private levelFiles = '';
  /** By game, the code that all of its published levels were solved with. */
  private readonly solvedWith = new Map<string, string | undefined>();

  private loadError: { shown: DevError; file: string } | null = null;
  private readonly levelErrors = new Map<string, DevError[]>();
  /** What has been thrown in play since the last save. */
  private faults: DevError[] = [];
  private printed: string[] = [];

  constructor(
    private readonly settings: Settings,
    private config: string | undefined,
    private readonly notes: Notes,
    private readonly print: (line: string) => void,
    private readonly onChange: () => void,
  ) {
    this.playtest = new Playtest(notes);
    onGameFault((fault) => this.gameThrew(fault));
  }

  get failedToLoad(): boolean {
    return this.loadError !== null;
  }

  paths(): string[] {
    const ofGames = studioGames().flatMap((game) => {
      const { inputs = [], board } = sourceOf(game) ?? {};
      return [...inputs, ...(board?.inputs ?? []), ...(game.levels ? [contentOf(game)] : [])];
    });
    return [resolve(this.config ?? CONFIG_FILE), ...ofGames, this.loadError?.file ?? []].flat();
  }

  /** Waits for a reload that is under way. */
  app(): Promise<DevApp> {
    return this.inTurn((app) => Promise.resolve(app));
  }

  /** Puts to use whatever has changed and loads. It does nothing, and says nothing, when nothing has. */
  reload(): Promise<void> {
    return this.queue.run('', async () => {
      const [began, first, errorBefore] = [performance.now(), !this.current, JSON.stringify(this.loadError)];
      const restarted = await this.host(await this.load());
      const levelFiles = studioGames().map(levelsAsText).join();
      const changed = restarted || levelFiles !== this.levelFiles;
      if (!changed && JSON.stringify(this.loadError) === errorBefore) return;
      this.levelFiles = levelFiles;
      const app = this.current as DevApp;
      if (changed) await this.publish(app);
      if (!this.loadError) {
        this.faults = [];
        this.reloads += 1;
        const sound = [...this.levelErrors.values()].flat().length === 0;
        if (sound && !first) this.print(`Reloaded in ${Math.round(performance.now() - began)} ms.`);
      }
      await this.announce(app);
    });
  }

  state(): Promise<DevState> {
    return this.inTurn((app) => this.stateOf(app));
  }

  start(game: string, options: object): Promise<void> {
    return this.inTurn(async (app) => {
      await this.playtest.start(app, game, options);
      this.faults = [];
      await this.announce(app);
    });
  }

  send(id: string, body: InputOf<typeof sendDevCommand>['body']): Promise<ResponseOf<typeof sendDevCommand>> {
    return this.inTurn((app) => this.playtest.send(app, id, body));
  }

  boardThrew({ script, message, stack }: InputOf<typeof reportBoardError>['body']): void {
    // A board that has been replaced since is no longer news.
    const game = studioGames().find((each) => boardPaths(each)?.script === script);
    const source = game && sourceOf(game);
    if (source) this.addFault(errorAt('The board threw', placeInBoard(source, script, stack), message));
  }

  private inTurn<Value>(work: (app: DevApp) => Promise<Value>): Promise<Value> {
    return this.queue.run('', () => work(this.current as DevApp));
  }

  /** The games as their files are now, or else the last that loaded. */
  private async load(): Promise<readonly LoadedGame[]> {
    try {
      const config = readConfig(this.config);
      // From now on, a configuration that is missing is an error and no wish for the bundled games.
      this.config = config?.file;
      const games = await loadGames(config, { readableBoards: true });
      this.loadError = null;
      return games;
    } catch (error) {
      const { message } = error as Error;
      const inConfig = { file: resolve(this.config ?? CONFIG_FILE), line: lineStatedIn(message) };
      const { place, reason } = error instanceof LoadError ? error : { place: inConfig, reason: message };
      this.loadError = { shown: errorAt('The game did not load', place, reason), file: place.file };
      return this.current?.games ?? [];
    }
  }

  /** Gives false when these are the games that are served already. */
  private async host(games: readonly LoadedGame[]): Promise<boolean> {
    const { current, settings, served } = this;
    const wanted = {
      code: games.map(({ game, source }) => source?.code ?? game.id).join(),
      boards: JSON.stringify(games.map(({ source }) => source?.board)),
    };
    const sameCode = served?.code === wanted.code;
    if (sameCode && served.boards === wanted.boards) return false;
    this.served = null;
    if (served) await current?.nest.close();
    // Both are kept by a game's `version`, which nobody raises at every save.
    if (!sameCode) for (const part of ['read-models', 'snapshots'] as const) deleteSqliteFile(settings, part);
    this.current = await startApp(settings, games, this);
    this.served = wanted;
    this.current.nest.get(LogFollower).listen((append) => {
      if (stepsOf(append).some(({ matchId }) => matchId === this.notes.noted.match?.id)) this.onChange();
    });
    return true;
  }

  private async publish(app: DevApp): Promise<void> {
    const { nest } = app;
    this.levelErrors.clear();
    for (const game of studioGames()) {
      const { code } = sourceOf(game) ?? {};
      await publishDefaults(nest, game, this.notes);
      if (nest.get(Catalog).current(game).levels.size === 0) this.solvedWith.set(game.id, code);
      const errors = await publishLevels(nest, game);
      this.levelErrors.set(game.id, errors);
      if (game.levels && !game.levels.shipped && this.solvedWith.get(game.id) !== code) {
        // What it fails on, `publishLevels` has failed on too.
        this.solveAgain(app, game, errors).catch(() => undefined);
      }
    }
    await this.playtest.follow(app);
  }

  private async solveAgain(app: DevApp, game: Game, errors: DevError[]): Promise<void> {
    const publish = await solveLevels(app.nest, game);
    await this.inTurn(async () => {
      // A later save has begun its own.
      if (this.levelErrors.get(game.id) !== errors) return;
      const found = await publish();
      this.levelErrors.set(game.id, found);
      if (found.length === 0) this.solvedWith.set(game.id, sourceOf(game)?.code);
      await this.playtest.follow(app);
      await this.announce(app);
    });
  }

  private gameThrew({ game: id, message, stack }: GameFault): void {
    const game = findGame(id);
    if (game) this.addFault(errorFrom(`${game.title} threw`, { message, stack }, sourceOf(game)));
  }

  private addFault(fault: DevError): void {
    if (this.faults.some((known) => inOneLine(known) === inOneLine(fault))) return;
    this.faults = [fault, ...this.faults].slice(0, MOST_FAULTS);
    void this.inTurn((app) => this.announce(app));
  }

  private async stateOf(app: DevApp): Promise<DevState> {
    const { errors, ...shown } = await this.playtest.show(app);
    const all = [this.loadError?.shown ?? [], ...this.levelErrors.values(), this.faults, errors].flat();
    const distinct = new Map(all.map((error) => [inOneLine(error), error]));
    return { ...shown, reloads: this.reloads, errors: [...distinct.values()] };
  }

  /** Tells the pages, and the terminal of each error that is new. */
  private async announce(app: DevApp): Promise<void> {
    this.onChange();
    const lines = (await this.stateOf(app)).errors.map(inOneLine);
    for (const line of lines) if (!this.printed.includes(line)) this.print(line);
    this.printed = lines;
  }
}

function inOneLine({ place, message }: DevError): string {
  return place === null ? message : `${place}: ${message}`;
}
