import type { Append } from '#game/append';
import type { RulesScheduled, ScheduleEnding } from '#game/catalog';
import type { Game } from '#game/game';
import { tunedPars } from '#game/rules';

export interface Schedule extends Omit<RulesScheduled, 'type'>, Pick<Append, 'actor' | 'commandId' | 'digest'> {
  readonly status: 'upcoming' | 'active' | ScheduleEnding;
  readonly reason: string | null;
  /** The levels for which it was made. */
  readonly library: unknown;
  readonly startVersion: number | null;
  readonly endVersion: number | null;
}

/** Whether it will still change the rules. */
export function isOpen({ status }: Schedule): boolean {
  return status === 'upcoming' || status === 'active';
}

export function openSchedules({ schedules }: { readonly schedules: readonly Schedule[] }): Schedule[] {
  return schedules.filter(isOpen);
}

/** A par belongs to the layout that it was chosen for. Gives a level whose layout in `library` is another, or none. */
export function outdatedLevel(game: Game, { changes, library: then }: Schedule, library: unknown): string | undefined {
  const boardIn = (levels: unknown, id: string): string | undefined =>
    game.attempts?.levels(levels).find(({ level }) => level === id)?.board;
  const ids = game.reported ? [] : [...tunedPars(game, changes).keys()];
  return ids.find((id) => boardIn(then, id) !== boardIn(library, id));
}
