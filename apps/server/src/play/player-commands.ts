import { Injectable } from '@nestjs/common';
import type { z } from 'zod';
import { NO_SUCH_MATCH, seenAfter, type Decision } from '#game/decide';
import type { Game } from '#game/game';
import { ownStreamMatchId } from '#game/match-id';
import { check, type Result } from '#game/refusal';
import { showEvents, type MatchState } from '#game/stream';
import type { commandBody, sendCareerCommand, sendCommand, startBody } from '#protocol/matches';
import type { ResponseOf } from '#protocol/route';
import { CodedError, demand } from '../errors';
import { populationOf } from '../players/built-in';
import { viewerOf, type Caller } from '../players/caller';
import { Players } from '../players/players';
import { Clock } from '../runtime/clock';
import { findMatch, gameNamed } from '../runtime/games';
import { Metrics } from '../runtime/metrics';
import { derivedMatchSecret, randomText } from '../runtime/secrets';
import { CommandMetrics } from './command-metrics';
import { Play } from './play';
import { Presenter, type ShownMatch } from './presenter';
import { QuickMatch } from './quick-match';

type CommandBody = z.output<typeof commandBody>;
type Answer = ResponseOf<typeof sendCommand>;

/** Checks what players send, over HTTP or the socket alike, plays it and words the answer. */
@Injectable()
export class PlayerCommands {
  private readonly metrics: CommandMetrics;

  constructor(
    private readonly play: Play,
    private readonly quickMatch: QuickMatch,
    private readonly presenter: Presenter,
    private readonly players: Players,
    private readonly clock: Clock,
    metrics: Metrics,
  ) {
    this.metrics = new CommandMetrics(metrics);
  }

  async start(caller: Caller, body: z.output<typeof startBody>): Promise<ShownMatch> {
    const { game: gameId, commandId = randomText(12), ...given } = body;
    const game = gameNamed(gameId, 'invalid');
    const options = demand(check(game.schemas.start, given, 'invalid-start'));
    if (game.seating) await this.players.confirm(caller.actor.id);
    const sender = { actor: caller.actor, commandId };
    const id = ownStreamMatchId(game.id, derivedMatchSecret(caller.salt, commandId));
    const create = async (): Promise<MatchState> => matchOf(await this.play.start(game, options, sender, id));
    const match = game.quickMatch?.wanted(options)
      ? await this.quickMatch.seat(game, options, sender, create)
      : await create();
    return this.presenter.match(game, match, viewerOf(caller));
  }

  async send(caller: Caller, matchId: string, body: CommandBody): Promise<Answer> {
    const { game, decision } = await this.decide(caller, matchId, body);
    const { seq, status, events, view } = demand(seenAfter(game, demand(decision), caller.actor));
    return { seq, status, events: [...events], view };
  }

  /** For a client that gets the events by watching. */
  async sendBriefly(caller: Caller, matchId: string, body: CommandBody): Promise<Pick<Answer, 'seq' | 'status'>> {
    const { game, decision } = await this.decide(caller, matchId, body);
    const { seq, state } = matchOf(decision);
    return { seq, status: game.status(state) };
  }

  async sendToCareer(caller: Caller, gameId: string, body: CommandBody): Promise<ResponseOf<typeof sendCareerCommand>> {
    const { actor } = caller;
    const { commandId, ...given } = body;
    const game = gameNamed(gameId);
    if (!game.career)
      throw new CodedError('invalid', 'unknown-command', `${game.title} has no commands outside a match.`);
    const command = demand(checkCommand(game.career.schemas.command, given));
    const { append, after } = demand(await this.play.sendToCareer(game, command, { actor, commandId }));
    // A repeated command is answered as of its first time, but a clock that ran fast leaves events dated ahead.
    const at = Math.min(append?.at ?? Infinity, this.clock.now());
    return {
      events: showEvents(game, append?.events.map(({ event }) => event) ?? [], viewerOf(caller)),
      career: this.play.careerView(game, after, actor, at),
    };
  }

  private async decide(
    { actor }: Caller,
    matchId: string,
    { commandId, seq, ...given }: CommandBody,
  ): Promise<{ game: Game; decision: Result<Decision> }> {
    const { game } = findMatch(matchId);
    const command = demand(checkCommand(game.schemas.command, given));
    if (game.seating?.needsOthers(command)) {
      await this.players.confirm(actor.id);
      await this.refuseIfOthersGone(matchId, actor.id);
    }
    const sender = { actor, commandId };
    const decision = await this.metrics.measure(game.id, () => this.play.send(matchId, command, sender, seq));
    return { game, decision };
  }

  /** The log does not know of deleted accounts or bans, so the rules cannot. */
  private async refuseIfOthersGone(matchId: string, playerId: string): Promise<void> {
    const { game, match } = await this.play.match(matchId);
    const { players, seats = game.seats.max } = game.summary(match.state);
    if (game.status(match.state) !== 'waiting' && !players.includes(playerId)) return;
    for (const id of players) {
      if (id === playerId || populationOf(id) !== 'human' || (await this.players.canPlay(id))) continue;
      const who = seats > 2 ? 'One of the other players' : 'The other player';
      const why = (await this.players.row(id)) ? 'cannot play now' : 'has deleted their account';
      throw new CodedError('conflict', 'no-opponent', `${who} ${why}. Start a new match.`);
    }
  }
}

export function checkCommand<Command>(schema: z.ZodType<Command>, given: object): Result<Command> {
  const command = check(schema, given, 'invalid-command');
  return !command.ok && command.detail.startsWith('type:') ? { ...command, code: 'unknown-command' } : command;
}

export function matchOf(decision: Result<Decision>): MatchState {
  const { match } = demand(decision);
  if (!match) throw CodedError.from(NO_SUCH_MATCH);
  return match;
}
