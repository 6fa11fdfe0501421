import type { Context, Decided, Population } from '#game/game';
import { evolveCareer, type Career } from './career';
import { dayAt, type Today } from './day';
import type { CoinReason, WordPlayEvent } from './events';
import { evolve, type Board } from './evolve';
import type { Hint } from './rules';
import type { WordPlayTypes } from './types';

/** One command's events, folded as they are added so that each rule sees what the ones before it did. */
export class Draft {
  readonly events: Decided<WordPlayTypes>[number][] = [];
  readonly today: Today;
  readonly population: Population;

  constructor(
    public career: Career,
    readonly context: Context<WordPlayTypes>,
  ) {
    const { now, actor } = context;
    this.today = dayAt(career.day, now, actor.timeZone);
    this.population = actor.kind === 'system' ? 'human' : actor.kind;
  }

  /** Adds an event to the command's own match, or to none if it has none. */
  add(event: WordPlayEvent): void {
    this.addElsewhere(null, event);
  }

  addElsewhere(matchId: string | null, event: WordPlayEvent): void {
    this.record(event, { matchId, event });
  }

  changeCoins(amount: number, reason: CoinReason): void {
    if (amount !== 0) this.add({ type: 'CoinsChanged', amount, reason, balance: this.career.coins + amount });
  }

  changeTokens(hint: Hint, amount: number, reason: WordPlayEvent<'TokensChanged'>['reason']): void {
    this.add({ type: 'TokensChanged', hint, amount, reason, balance: this.career.tokens[hint] + amount });
  }

  /** A career's first command brings the starting coins. */
  welcome(): void {
    if (this.career.started) return;
    const { rules, rulesVersion } = this.context;
    this.add({ type: 'CareerStarted', population: this.population, rulesVersion });
    this.changeCoins(rules.startingCoins, 'welcome');
  }

  protected record(event: WordPlayEvent, placed: Draft['events'][number]): void {
    this.events.push(placed);
    this.career = evolveCareer(this.career, event, this.context.now, null);
  }
}

/** A command on a board. */
export class BoardDraft extends Draft {
  constructor(
    career: Career,
    context: Context<WordPlayTypes>,
    public board: Board,
  ) {
    super(career, context);
  }

  override add(event: WordPlayEvent): void {
    this.record(event, event);
    this.board = evolve(this.board, event, this.context.now);
  }
}
