import { Injectable } from '@nestjs/common';
import { SYSTEM, type Game } from '#game/game';
import { isoTime, isoTimeOrNull, SECOND } from '#game/time';
import type { Schedule as ShownSchedule } from '#protocol/schedules';
import { Catalog } from '../catalog/catalog';
import { CatalogWriter } from '../catalog/catalog-writer';
import type { GameCatalog } from '../catalog/game-catalog';
import { isOpen, type Schedule } from '../catalog/schedule';
import { CodedError } from '../errors';
import { Chores } from '../runtime/chores';
import { Clock } from '../runtime/clock';
import { hostedGames } from '../runtime/games';
import { dueEvents, endEvents, firstDue } from './timed-change';

const LOOK_EVERY_MS = SECOND / 2;

/** Starts and ends scheduled rules. Every replica tries, and the catalog's revision lets one of them through. */
@Injectable()
export class Timetable {
  constructor(
    private readonly catalog: Catalog,
    private readonly writer: CatalogWriter,
    private readonly clock: Clock,
    private readonly chores: Chores,
  ) {}

  start(): void {
    for (const game of hostedGames()) {
      this.chores.every(LOOK_EVERY_MS, `change ${game.id}'s rules as scheduled`, () => this.doDue(game));
    }
  }

  async cancel(game: Game, id: string, by: string): Promise<ShownSchedule> {
    await this.writer.write(game, { actor: by, at: this.clock.now() }, (catalog) => {
      const schedule = scheduleWith(catalog, id);
      if (isOpen(schedule)) return [endEvents(game, catalog, schedule, 'cancelled')];
      if (schedule.status === 'cancelled') return [];
      throw new CodedError(
        'conflict',
        'schedule-over',
        'This change is over. To undo it, publish the values that you want.',
      );
    });
    return showSchedule(scheduleWith(this.catalog.current(game), id));
  }

  private async doDue(game: Game): Promise<void> {
    const now = this.clock.now();
    while (firstDue(this.catalog.current(game), now)) {
      await this.writer.write(game, { actor: SYSTEM.id, at: now }, (catalog) => {
        const schedule = firstDue(catalog, now);
        return schedule ? [dueEvents(game, catalog, schedule, now)] : [];
      });
    }
  }
}

function scheduleWith({ schedules }: GameCatalog, id: string): Schedule {
  const schedule = schedules.find((each) => each.id === id);
  if (!schedule) throw new CodedError('missing', 'schedule-not-found', 'This game has no schedule with this id.');
  return schedule;
}

export function showSchedule(schedule: Schedule): ShownSchedule {
  const { id, status, reason, changes, note, startsAt, endsAt, startVersion, endVersion } = schedule;
  const times = { startsAt: isoTime(startsAt), endsAt: isoTimeOrNull(endsAt) };
  return { id, status, reason, changes: { ...changes }, note, ...times, startVersion, endVersion };
}
