import { randomText } from '../runtime/secrets';
import type { Snapshots } from './snapshots';

const KEY = 'schedule-lease';
/** Counted in this replica's own looks, so that no two clocks are compared. */
const LAPSES_AFTER_LOOKS = 3;

interface Lease {
  readonly holder: string | null;
  readonly renewals: number;
  readonly busy: boolean;
}

/** Chooses the replica that keeps the schedule. Two may hold it for a moment, which costs only refused duplicates. */
export class ScheduleLease {
  private readonly replica = randomText(9);
  private seen: Lease | null = null;
  private looksUnchanged = 0;

  constructor(private readonly snapshots: Snapshots) {}

  /** Takes or renews it if it can. A busy replica takes it from an idle one, which then has nothing to do. */
  async hold(busy: boolean): Promise<boolean> {
    const lease = await this.snapshots.get<Lease>(KEY);
    const unchanged = lease?.holder === this.seen?.holder && lease?.renewals === this.seen?.renewals;
    this.looksUnchanged = unchanged ? this.looksUnchanged + 1 : 0;
    this.seen = lease;
    const taken = lease?.holder && lease.holder !== this.replica && this.looksUnchanged < LAPSES_AFTER_LOOKS;
    if (taken && (lease.busy || !busy)) return false;
    await this.snapshots.put(KEY, { holder: this.replica, renewals: (lease?.renewals ?? 0) + 1, busy } satisfies Lease);
    return true;
  }

  release(): Promise<void> {
    return this.snapshots.put(KEY, { holder: null, renewals: 0, busy: false } satisfies Lease);
  }
}
