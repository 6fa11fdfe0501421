import { splitSteps, stepsOf, type Append } from '../append';
import { fingerprintOf, REPLAY_VIEWER, versionIn } from '../fingerprint';
import type { Game } from '../game';
import { foldStep, showEvents, type FoldedStep } from '../stream';
import { type Findings } from './faults';
import { counted } from '../issue-words';

const MOST_MATCHES_NAMED = 10;

/** Replays stored matches with today's code, and compares each step with the fingerprint that was stored with it. */
export class ReplayCheck {
  /** The matches of the stream at hand. Null for one that has met a fault. */
  private readonly open = new Map<string, FoldedStep | null>();
  private readonly counts = { matches: 0, steps: 0, compared: 0 };
  private readonly changed: string[] = [];
  private changes = 0;

  constructor(
    private readonly game: Game,
    private readonly findings: Findings,
  ) {}

  /** Takes one stream's appends in order, then another's. */
  add(append: Append): void {
    if (append.revision === 0) this.open.clear();
    for (const part of splitSteps(append)) this.replay(part);
  }

  private replay(append: Append): void {
    for (const { matchId, seq, fingerprint } of stepsOf(append)) {
      const before = this.open.get(matchId);
      if (before === null) continue;
      if (!before) this.counts.matches++;
      const setting = `stored match ${matchId}, step ${seq}`;
      this.findings.listener.begins(setting);
      this.open.set(matchId, null);
      try {
        const step = foldStep(this.game, matchId, before, append);
        if (step && this.isAsStored(step, fingerprint)) this.open.set(matchId, step);
        else if (++this.changes <= MOST_MATCHES_NAMED) this.changed.push(`${matchId}, from step ${seq}`);
      } catch (error) {
        const { key, text, place } = this.findings.describe(error);
        this.findings.add({ key: `stored ${key}`, text: `A stored match no longer replays. ${text}`, place, setting });
      }
    }
  }

  end(): void {
    const { counts, changes, changed } = this;
    this.findings.listener.tried(
      `Replayed ${counted(counts.matches, 'stored match', 'stored matches')}, and compared ` +
        `${counted(counts.compared)} of ${counted(counts.steps, 'step')} with what they showed when played.`,
    );
    if (changes === 0) return;
    const more = changes > changed.length ? [`and ${counted(changes - changed.length)} more`] : [];
    const heading = `${counted(changes, 'stored replay has', 'stored replays have')} changed. If that is meant, raise the game's version.`;
    this.findings.say([heading, ...changed, ...more].join('\n'));
  }

  /** A step of another version may differ, but must still be shown. */
  private isAsStored({ state, events }: FoldedStep, stored: string | undefined): boolean {
    const { game, counts } = this;
    counts.steps++;
    showEvents(game, events, REPLAY_VIEWER);
    for (const playerId of [null, ...game.summary(state).players]) game.view(state, { playerId, designer: false });
    const today = fingerprintOf(game, state, events);
    if (stored === undefined || versionIn(stored) !== game.version) return true;
    counts.compared++;
    return today === stored;
  }
}
