import { stored } from './stored';

export interface Note {
  /** In hertz; with `to`, the pitch glides there. */
  readonly frequency: number;
  readonly to?: number;
  /** In seconds, as is `duration`. */
  readonly at?: number;
  readonly duration?: number;
  readonly wave?: OscillatorType;
  /** 0 to 1. */
  readonly volume?: number;
}

export const muted = stored('kibitz.muted');
let audio: AudioContext | undefined;

/** Notes that sound alike, one every `gap` seconds. */
export function tune(frequencies: readonly number[], gap: number, { at = 0, ...note }: Partial<Note>): Note[] {
  return frequencies.map((frequency, index) => ({ ...note, frequency, at: at + index * gap }));
}

/** Synthesises the notes, unless sound is off or the browser would not yet allow it. */
export function playSound(notes: readonly Note[]): void {
  if (muted.get() || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  void audio.resume();
  for (const { frequency, to = frequency, at = 0, duration = 0.12, wave = 'sine', volume = 0.15 } of notes) {
    const start = audio.currentTime + at;
    const end = start + duration;
    const tone = new OscillatorNode(audio, { type: wave });
    const level = new GainNode(audio, { gain: 0 });
    tone.frequency.setValueAtTime(frequency, start).exponentialRampToValueAtTime(to, end);
    level.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + 0.005);
    level.gain.exponentialRampToValueAtTime(0.0001, end);
    tone.connect(level).connect(audio.destination);
    tone.start(start);
    tone.stop(end);
  }
}
