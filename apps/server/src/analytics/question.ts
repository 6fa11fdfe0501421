import type { Kysely } from 'kysely';
import type { LevelCard } from '#game/attempts';
import type { Game, GameTypes } from '#game/game';
import { levelIdOf } from '#game/levels';
import { CodedError } from '../errors';
import { gameNamed } from '../runtime/games';
import type { Filter } from './filter';

/** What every question about a game comes with. It is copied to a worker. */
export interface Question<T extends GameTypes = GameTypes, Card extends LevelCard = LevelCard> {
  readonly game: string;
  readonly filter: Filter;
  readonly now: number;
  /** The current rules, and their version. */
  readonly rules: T['rules'];
  readonly version: number;
  /** The versions that are experiments' arms, controls included. None is a chart's default. */
  readonly armVersions: readonly number[];
  /** In the order of play; for an arm's version, with that arm's. */
  readonly levels: readonly Card[];
  /** False for a demo's visitor, who must be shown no answer to any puzzle. */
  readonly designer: boolean;
}

/** A question in its worker, with one snapshot of the read models. */
export interface QueryContext<
  Schema = unknown,
  T extends GameTypes = GameTypes,
  Card extends LevelCard = LevelCard,
> extends Omit<Question<T, Card>, 'game'> {
  readonly game: Game;
  readonly db: Kysely<Schema>;
}

export function contextOf<Schema>(db: Kysely<Schema>, question: Question): QueryContext<Schema> {
  return { ...question, game: gameNamed(question.game), db };
}

export function cardOf<Card extends LevelCard>(
  { game, levels }: { game: Game; levels: readonly Card[] },
  given: string,
): Card {
  const id = levelIdOf(game, given);
  const card = levels.find(({ level }) => level === id);
  if (!card) throw new CodedError('missing', 'level-not-found', 'This game has no published level with this id.');
  return card;
}
