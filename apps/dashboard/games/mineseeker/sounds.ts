import type { Side } from '#engines/mineseeker/board';
import type { PublicEvent } from '#engines/mineseeker/show';
import type { View } from '#engines/mineseeker/view';
import { tune, type Note } from '@/browser/sound';

const HIGHEST_CHAIN_NOTE = 8;

const jingle = (frequencies: number[], at: number): Note[] =>
  tune(frequencies, 0.13, { at, duration: 0.3, wave: 'triangle' });

export function soundOf(event: PublicEvent, view: View, you: Side | null): readonly Note[] {
  switch (event.type) {
    case 'MineFound': {
      // A chain climbs by whole tones.
      const climb = 2 ** (Math.min(view.seats[event.side].chainCurrent, HIGHEST_CHAIN_NOTE) / 6);
      return [{ frequency: (event.side === you ? 520 : 330) * climb, duration: 0.18, wave: 'triangle' }];
    }
    case 'CellsOpened':
      return [{ frequency: 240, to: 160, duration: event.cells.length > 1 ? 0.25 : 0.08 }];
    case 'BombDropped':
      return [{ frequency: 140, to: 30, duration: 0.6, wave: 'sawtooth', volume: 0.2 }];
    case 'PlayerJoined':
      return jingle([440, 660], 0);
    case 'MatchFinished':
      if (!event.winner) return [];
      return jingle(event.winner === you ? [523, 659, 784, 1047] : [392, 330, 262], 0.25);
    default:
      return [];
  }
}
