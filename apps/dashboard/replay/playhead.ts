import { useCallback, useEffect, useRef, useState } from 'react';
import { noteInUrl, useUrlText } from '@/browser/url';

export const SPEEDS = [0.5, 1, 2, 4, 8] as const;

const STEP_MS = 900;
/** Browsers refuse a page that rewrites its address many times a second. */
const URL_DELAY_MS = 120;

export interface Playhead {
  readonly seq: number;
  readonly last: number;
  readonly playing: boolean;
  readonly speed: number;
  /** Goes to a step, or the nearest that exists, and pauses. */
  readonly seek: (seq: number) => void;
  readonly toggle: () => void;
  readonly setSpeed: (speed: number) => void;
}

const parseMove = (text: string | number): number => Math.max(0, Math.trunc(Number(text)) || 0);

/** The step on show, tied both ways to `move` in the address. Without one it is `opening`. */
export function usePlayhead(last: number, opening: number): Playhead {
  const urlMove = parseMove(useUrlText('move') ?? opening);
  const [wanted, setWanted] = useState(urlMove);
  const [started, setStarted] = useState(false);
  const [speed, setSpeed] = useState(1);
  const written = useRef(urlMove);
  const seq = Math.min(wanted, last);
  const playing = started && seq < last;

  useEffect(() => {
    if (urlMove !== written.current) setWanted((written.current = urlMove));
  }, [urlMove]);

  useEffect(() => {
    if (seq === written.current) return;
    const timer = setTimeout(() => noteInUrl({ move: (written.current = seq) }), URL_DELAY_MS);
    return () => clearTimeout(timer);
  }, [seq]);

  useEffect(() => {
    if (!playing) return;
    const timer = setTimeout(() => setWanted(seq + 1), STEP_MS / speed);
    return () => clearTimeout(timer);
  }, [playing, seq, speed]);

  const seek = useCallback(
    (to: number) => {
      setStarted(false);
      setWanted(Math.max(0, Math.min(last, to)));
    },
    [last],
  );

  const toggle = (): void => {
    setStarted(!playing);
    if (!playing) setWanted(seq === last ? 0 : seq + 1);
  };

  return { seq, last, playing, speed, seek, toggle, setSpeed };
}
