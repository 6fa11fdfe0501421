import { playSound, tune, type Note } from '@/browser/sound';

const MIDDLE_C = 261.63;
const MAJOR_SCALE = [0, 2, 4, 5, 7, 9, 11, 12, 14];

const pitch = (semitones: number): number => MIDDLE_C * 2 ** (semitones / 12);

function play(semitones: readonly number[], gap: number, note: Partial<Note> = {}): void {
  playSound(tune(semitones.map(pitch), gap, { duration: 0.25, ...note }));
}

export const sounds = {
  /** Each further letter of a word is a note higher. */
  letter: (count: number): void => play([12 + (MAJOR_SCALE[count] ?? 0)], 0, { duration: 0.1, volume: 0.08 }),
  found: (): void => play([12, 16, 19], 0.06, { wave: 'triangle' }),
  bonus: (): void => play([19, 24], 0.08, { wave: 'triangle' }),
  miss: (): void => playSound([{ frequency: 190, to: 140, duration: 0.2, wave: 'triangle' }]),
  repeat: (): void => play([7, 7], 0.1, { duration: 0.08 }),
  remark: (): void => playSound([{ frequency: 500, to: 1400, duration: 0.25, volume: 0.08 }]),
  star: (count: number): void => play([24 + (MAJOR_SCALE[count - 1] ?? 0)], 0, { volume: 0.1 }),
  coin: (): void => play([35, 40], 0.05, { duration: 0.12, volume: 0.04 }),
  chime: (): void => play([24, 28, 31, 36], 0.07, { duration: 0.9, volume: 0.1 }),
  solved: (): void => play([12, 16, 19, 24, 19, 24], 0.11, { wave: 'triangle', duration: 0.4 }),
};
