import type { PushEvents } from '#engines/collapse/events';
import { playSound, tune, type Note } from '@/browser/sound';
import { STAR_INTERVAL_MS } from '@/ui/stars';
import { slideMs } from './transition';

const MERGE_PITCHES = { purple: 392, orange: 440, green: 494 };
const STAR_PITCHES = [659, 831, 988];

export function soundPush(events: PushEvents): void {
  const at = slideMs(events) / 1000;
  const notes: Note[] = [{ frequency: 190, to: 110, at, duration: 0.07, wave: 'triangle' }];
  const collision = events[1];
  if (collision?.type === 'BlocksCancelled') notes.push({ frequency: 520, to: 1040, at: at + 0.08, duration: 0.14 });
  if (collision?.type === 'BlocksMerged') {
    // Two voices glide into one, which rings as the new block springs up.
    const pitch = MERGE_PITCHES[collision.color];
    notes.push(
      { frequency: pitch * 0.75, to: pitch, at, duration: 0.22, wave: 'triangle', volume: 0.1 },
      { frequency: pitch * 1.5, to: pitch, at, duration: 0.22, wave: 'triangle', volume: 0.1 },
      { frequency: pitch * 2, at: at + 0.2, duration: 0.35 },
    );
  }
  playSound(notes);
}

export function soundUndo(): void {
  playSound([{ frequency: 360, to: 240, duration: 0.09, volume: 0.08 }]);
}

export function soundBlocked(): void {
  playSound([{ frequency: 95, duration: 0.08, wave: 'square', volume: 0.04 }]);
}

export function soundStars(stars: number): void {
  playSound(tune(STAR_PITCHES.slice(0, stars), STAR_INTERVAL_MS / 1000, { duration: 0.4 }));
}
