import { Injectable } from '@nestjs/common';
import type { Outage } from '#engines/core/game';
import { SECOND } from '#engines/core/time';
import { Clock } from '../ops/clock';
import { usesDataFolder } from '../ops/data-folder';
import { Settings } from '../settings/settings';
import { EventStore } from '../store/event-store';
import { Snapshots } from './snapshots';

export const BEAT_MS = SECOND;
/** A longer silence than this means that no replica was able to serve. */
const SILENCE_MS = 5 * SECOND;
const OUTAGES_KEPT = 50;

/** Works out when no server was up, from a heartbeat that all replicas share. */
@Injectable()
export class Uptime {
  /** Real time, so that a process that was frozen notices, and a test's clock does not look like one. */
  private lastBeatAt: number | null = null;

  constructor(
    private readonly snapshots: Snapshots,
    private readonly store: EventStore,
    private readonly clock: Clock,
    private readonly settings: Settings,
  ) {}

  /** Notes that play is possible now. Gives true when it has just found an outage. */
  async beat(lastAppendAt = 0): Promise<boolean> {
    await this.store.head();
    const found = this.absent() && (await this.recordSilence(lastAppendAt));
    await this.snapshots.put('heartbeat', { at: this.clock.now() });
    this.lastBeatAt = Date.now();
    return found;
  }

  /** The latest outages, the oldest first. */
  async outages(): Promise<Outage[]> {
    if (this.absent()) await this.beat();
    return this.recorded();
  }

  private absent(): boolean {
    return this.lastBeatAt === null || Date.now() - this.lastBeatAt > SILENCE_MS;
  }

  private async recorded(): Promise<Outage[]> {
    return (await this.snapshots.get<Outage[]>('outages')) ?? [];
  }

  private async recordSilence(lastAppendAt: number): Promise<boolean> {
    const heartbeat = await this.snapshots.get<{ at: number }>('heartbeat');
    const outage = { from: heartbeat?.at ?? lastAppendAt, to: this.clock.now() };
    // A data folder has one server, so its every restart is an outage.
    const tolerated = usesDataFolder(this.settings) ? 0 : SILENCE_MS;
    if (outage.from === 0 || outage.to - outage.from <= tolerated) return false;
    await this.snapshots.put('outages', [...(await this.recorded()), outage].slice(-OUTAGES_KEPT));
    return true;
  }
}
