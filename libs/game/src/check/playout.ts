import { isSolo, SYSTEM, type Actor, type Game, type GameTypes, type Published } from '../game';
import { playerAt } from '../in-memory';
import { sameJson } from '../kit/change';
import type { Random } from '../random';
import { check, type Refusal } from '../refusal';
import { Fault, type Listener, type Trail } from './faults';
import { InspectedGame } from './inspect';

export type Command = GameTypes['command'];

/** A level or a size of table, and how to start a match there. */
export interface Setting {
  readonly name: string;
  readonly options: object;
}

/** All that decides a match but its moves. */
export interface Deal {
  readonly game: Game;
  readonly published: Published<GameTypes>;
  readonly setting: Setting;
  readonly seed: number;
  /** Such a match is played for longer, and the game's first bot takes its second seat. */
  readonly thorough: boolean;
}

/** With no seat, the server does what is due. */
export interface Step {
  readonly seat: number | null;
  readonly command: Command;
}

const BOT_SEAT = 1;
/** Stands last in a trail until the bot's move takes its place. */
export const BOT_THINKS = `seat ${BOT_SEAT}: a bot thinks about its move`;

/** One match, played a step at a time. Each method throws the fault that it meets. */
export class Playout {
  /** Those that were accepted, and last the one that met a fault. */
  readonly steps: Step[] = [];
  readonly players: Actor[] = [];
  /** By seat. All are empty for a game that does not list its moves. */
  legal: (readonly Command[])[] = [];
  match: object = {};
  /** Still set if the bot has thrown. */
  botThinks = false;
  private readonly server: InspectedGame;
  private matchId = '';

  constructor(
    readonly deal: Deal,
    private readonly listener: Listener,
  ) {
    this.server = new InspectedGame(deal.game, deal.published, deal.seed);
  }

  get trail(): Trail {
    const { setting, seed } = this.deal;
    const moves = this.steps.map((step) => this.describe(step));
    return { setting: `${setting.name}, seed ${seed}`, moves: this.botThinks ? [...moves, BOT_THINKS] : moves };
  }

  get finished(): boolean {
    return this.deal.game.status(this.match) === 'finished';
  }

  private get botId(): string | undefined {
    const { game, thorough } = this.deal;
    return thorough && game.moves ? Object.keys(game.botNames ?? {})[0] : undefined;
  }

  /** The seats that the game waits for, where it says. */
  get awaited(): number[] | undefined {
    return this.deal.game.seating?.awaits?.(this.match).map((id) => this.players.findIndex((each) => each.id === id));
  }

  /** Starts the match, and fills its seats. */
  begin(): void {
    const { game, setting } = this.deal;
    this.listener.begins(this.trail.setting);
    let answer = this.server.start(this.seatNext(), setting.options);
    while (answer.ok && answer.value.status === 'waiting' && this.players.length < game.seats.max) {
      answer = this.server.send(this.seatNext(), answer.value.id, game.quickMatch?.join ?? { type: 'join' });
    }
    if (!answer.ok) throw new Fault(`A match cannot begin: ${reasonOf(answer)}`);
    this.matchId = answer.value.id;
    this.look();
  }

  /** Undefined unless a bot has the seat. */
  askBot(seat: number, random: Random): Command | undefined {
    const [{ game }, { botId, match }, moves] = [this.deal, this, this.legal[seat] ?? []];
    if (seat !== BOT_SEAT || !botId) return undefined;
    this.botThinks = true;
    this.listener.sends(BOT_THINKS);
    const move = game.bot?.(game.view(match, { playerId: botId, designer: false }), botId, random, moves);
    this.botThinks = false;
    return move;
  }

  /** A refusal is a fault only for a legal move. */
  make(step: Step): void {
    const { game } = this.deal;
    const { seat, command } = step;
    this.steps.push(step);
    this.listener.sends(this.describe(step));
    if (seat === null) this.server.now = Math.max(this.server.now, game.due?.(this.match)?.at ?? 0);
    const checked = seat === null ? undefined : check(game.schemas.command, command, 'invalid-command');
    const actor = this.players[seat ?? -1] ?? SYSTEM;
    const answer = checked?.ok === false ? checked : this.server.send(actor, this.matchId, checked?.value ?? command);
    if (answer.ok) {
      this.look();
    } else if (this.legal[seat ?? -1]?.some((move) => sameJson(move, command))) {
      throw new Fault(`A legal move is refused: ${reasonOf(answer)}`);
    } else if (seat === BOT_SEAT && this.botId && game.bot) {
      throw new Fault(`The bot's move is refused: ${reasonOf(answer)}`);
    } else {
      this.steps.pop();
    }
  }

  private seatNext(): Actor {
    const player = playerAt(this.players.length);
    const actor = this.players.length === BOT_SEAT ? { ...player, id: this.botId ?? player.id } : player;
    this.players.push(actor);
    return actor;
  }

  private look(): void {
    const { game } = this.deal;
    const match = (this.match = this.server.match(this.matchId));
    this.legal = this.players.map(({ id }) => game.moves?.(match, id) ?? []);
    // A dead end in a level is part of the puzzle.
    if (!game.moves || game.levels || this.finished || this.legal.some(({ length }) => length > 0)) return;
    const [seat] = this.awaited ?? [];
    if (seat !== undefined)
      throw new Fault(`The game cannot end: it is seat ${seat}'s turn, and it has no legal move.`);
    if (!game.due?.(match)) throw new Fault('The game cannot end: nobody has a legal move, and nothing is due.');
  }

  private describe({ seat, command }: Step): string {
    const who = isSolo(this.deal.game) ? '' : seat === null ? 'the server: ' : `seat ${seat}: `;
    return who + JSON.stringify(command);
  }
}

function reasonOf({ detail, code }: Refusal): string {
  return `${detail} (${code})`;
}
