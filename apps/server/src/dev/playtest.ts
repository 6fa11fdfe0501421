import type { Actor, Game } from '#game/game';
import { TURN_SECONDS } from '#game/kit/table/shapes';
import { check } from '#game/refusal';
import type { DevError, DevMatch, DevState, sendDevCommand } from '#protocol/dev';
import type { InputOf, ResponseOf } from '#protocol/route';
import { Catalog } from '../catalog/catalog';
import { CodedError, demand } from '../errors';
import { Play } from '../play/play';
import { PlayerCommands } from '../play/player-commands';
import { Presenter } from '../play/presenter';
import { readMatch, type MatchHistory } from '../play/read-match';
import { actorOf, playtester } from '../players/built-in';
import type { Caller } from '../players/caller';
import { gameNamed, type LoadedGame } from '../runtime/games';
import { randomText } from '../runtime/secrets';
import { EventStore } from '../store/event-store';
import type { DevApp } from './dev-app';
import { errorFrom } from './errors';
import type { Notes } from './notes';
import { nextToJoin, openingOf, type Opening } from './opening';
import { sightsOf } from './sights';

const CHANGES = ['level', 'rules', 'setup'] as const;

function callerOf(actor: Actor): Caller {
  return { actor, designer: false, salt: randomText(16), tokenHash: '' };
}

/** The one match that the page shows, with a playtester in every seat. */
export class Playtest {
  private change: DevMatch['change'] = null;
  /** Why no new match can begin. */
  private obstacle: DevError | null = null;

  constructor(private readonly notes: Notes) {}

  /** Refuses options that the game does not take. Anything else that prevents the match is shown as an error. */
  async start(app: DevApp, id: string, options: object): Promise<void> {
    const game = gameNamed(id, 'invalid');
    if (Object.keys(options).length > 0) demand(check(game.schemas.start, options, 'invalid-start'));
    this.notes.note({ asked: { game: id, options }, match: null });
    await this.follow(app);
  }

  /** After a save: keeps the match, unless it has nothing to lose or cannot go on. */
  async follow(app: DevApp): Promise<void> {
    const loaded = this.chosen(app);
    this.obstacle = null;
    if (!loaded) return;
    try {
      await this.keepOrReplace(app, loaded.game);
    } catch (error) {
      const source = error instanceof CodedError ? null : loaded.source;
      this.obstacle = errorFrom('A new match cannot begin', error, source);
    }
  }

  async send(
    { nest }: DevApp,
    matchId: string,
    { commandId, seat, command }: InputOf<typeof sendDevCommand>['body'],
  ): Promise<ResponseOf<typeof sendDevCommand>> {
    const { game, match } = await nest.get(Play).match(matchId);
    const playerId = matchId === this.notes.noted.match?.id && game.summary(match.state).players[seat];
    if (!playerId) throw new CodedError('conflict', 'not-a-player', 'The match on show has no such seat.');
    const body = { ...command, commandId };
    const { status } = await nest.get(PlayerCommands).send(callerOf(actorOf(playerId)), matchId, body);
    if (this.change?.replaced) this.change = null;
    return { status };
  }

  async show(app: DevApp): Promise<Omit<DevState, 'reloads'>> {
    const loaded = this.chosen(app);
    if (!loaded) return { game: null, options: {}, levels: [], match: null, errors: [] };
    const { game, source } = loaded;
    const shown = { game: game.id, options: this.optionsFor(app, game), levels: levelsOf(app, game) };
    // Without levels, the error that says why is enough.
    const errors = this.obstacle && (!game.levels || shown.levels.length > 0) ? [this.obstacle] : [];
    const history = await this.history(app, game);
    if (!history) return { ...shown, match: null, errors };
    const { sights, thrown } = sightsOf(game, history);
    return {
      ...shown,
      match: { ...(await app.nest.get(Presenter).header(game, history.match)), ...sights, change: this.change },
      errors: [...errors, ...thrown.map((error) => errorFrom('The match cannot be shown', error, source))],
    };
  }

  private chosen({ games }: DevApp): LoadedGame | undefined {
    const asked = games.find(({ game }) => game.id === this.notes.noted.asked?.game);
    return asked ?? games.find(({ source }) => source) ?? games[0];
  }

  /** What was asked for, as far as the game still has it. */
  private optionsFor(app: DevApp, game: Game): object {
    const { asked } = this.notes.noted;
    const given = asked?.game === game.id && game.schemas.start.safeParse(asked.options).success ? asked.options : {};
    // Nobody should lose on time while the code is being edited.
    if (game.shapes === 'table') return { turnSeconds: TURN_SECONDS.max, ...given };
    const levels = levelsOf(app, game);
    const level = levels.find(({ id }) => 'level' in given && id === given.level) ?? levels[0];
    return level ? { ...given, level: level.id } : given;
  }

  private async history({ nest }: DevApp, game: Game): Promise<MatchHistory | null> {
    const { match } = this.notes.noted;
    if (!match?.id.startsWith(`${game.id}.`)) return null;
    return readMatch(nest.get(EventStore), match.id).catch(() => null);
  }

  private async keepOrReplace(app: DevApp, game: Game): Promise<void> {
    const options = demand(check(game.schemas.start, this.optionsFor(app, game), 'invalid-start'));
    const opening = openingOf(game, app.nest.get(Catalog).current(game), options);
    const [history, before] = [await this.history(app, game), this.notes.noted.match?.opening];
    if (!history || !before) {
      this.change = null;
      return this.begin(app, game, options, opening);
    }
    const changed = CHANGES.find((part) => before[part] !== opening[part]);
    // With the same setup, a view that throws is a mistake to mend, and the match waits for that.
    const unfit = before.setup !== opening.setup && sightsOf(game, history).thrown.length > 0;
    const untouched = history.match.seq < game.summary(history.match.state).players.length;
    const replaced = changed === 'level' || unfit || (untouched && before.whole !== opening.whole);
    if (replaced) await this.begin(app, game, options, opening);
    const what = unfit && changed !== 'level' ? 'state' : changed;
    if (what) this.change = { what, replaced };
    else if (!this.change?.replaced) this.change = null;
  }

  private async begin({ nest }: DevApp, game: Game, options: object, opening: Opening): Promise<void> {
    const [play, commands] = [nest.get(Play), nest.get(PlayerCommands)];
    const { id } = await commands.start(callerOf(playtester(0)), { ...options, game: game.id });
    for (let next; (next = nextToJoin(game, (await play.match(id)).match.state));) {
      await commands.send(callerOf(next[0]), id, { ...next[1], commandId: randomText(12) });
    }
    this.notes.note({ asked: { game: game.id, options }, match: { id, opening } });
  }
}

function levelsOf({ nest }: DevApp, game: Game): DevState['levels'] {
  if (!game.levels) return [];
  const { library } = nest.get(Catalog).current(game);
  const titles = new Map(game.attempts?.levels(library).map(({ level, title }) => [level, title]));
  return game.levels.order(library).map((id) => ({ id, title: titles.get(id) ?? id }));
}
