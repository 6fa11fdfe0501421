import clsx from 'clsx';
import { Check, Shuffle } from 'lucide-react';
import { useRef, useState, type PointerEvent, type ReactNode, type RefObject } from 'react';
import { useKeys } from '@/browser/keys';
import type { Spelling } from './spelling';

/** Lengths are in hundredths of the wheel's width. */
interface Point {
  readonly x: number;
  readonly y: number;
}
const RING = 34.5;
const PRESS_REACH = 15;
/** Less than the gap between a letter and a straight line from one of its neighbours to the other. */
const DRAG_REACH = 11.5;

interface Gesture {
  readonly pointerId: number;
  /** A press on a picked letter takes it back, unless it turns into a drag. */
  readonly pressedAt: number;
  dragged: boolean;
}

interface WheelProps {
  ref: RefObject<HTMLDivElement | null>;
  letters: string;
  spelling: Spelling;
  onStrayLetter: (letter: string) => void;
}

/** Drag and let go, tap letters and then the tick, or type. */
export function Wheel({ ref: wheel, letters, spelling, onStrayLetter }: WheelProps): ReactNode {
  const { picked, seats } = spelling;
  const gesture = useRef<Gesture | null>(null);
  const [finger, setFinger] = useState<Point | null>(null);

  const placeOf = (index: number): Point => {
    const angle = (2 * Math.PI * seats.indexOf(index)) / seats.length;
    return { x: 50 + RING * Math.sin(angle), y: 50 - RING * Math.cos(angle) };
  };
  const letterNear = ({ x, y }: Point, reach: number): number | undefined =>
    seats.find((index) => Math.hypot(placeOf(index).x - x, placeOf(index).y - y) <= reach);

  function press(event: PointerEvent<HTMLDivElement>): void {
    const index = letterNear(pointOf(event), PRESS_REACH);
    if (index === undefined || event.button !== 0 || gesture.current) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const pressedAt = spelling.latest().indexOf(index);
    gesture.current = { pointerId: event.pointerId, pressedAt, dragged: false };
    if (pressedAt < 0) spelling.add(index);
    else spelling.keep(pressedAt + 1);
    setFinger(pointOf(event));
  }

  function move(event: PointerEvent<HTMLDivElement>): void {
    if (gesture.current?.pointerId !== event.pointerId) return;
    setFinger(pointOf(event));
    const index = letterNear(pointOf(event), DRAG_REACH);
    const trail = spelling.latest();
    if (index === undefined) return;
    if (index === trail.at(-2)) spelling.keep(trail.length - 1);
    else if (trail.includes(index)) return;
    else spelling.add(index);
    gesture.current.dragged = true;
  }

  function release(event: PointerEvent<HTMLDivElement>): void {
    if (gesture.current?.pointerId !== event.pointerId) return;
    const { dragged, pressedAt } = gesture.current;
    gesture.current = null;
    setFinger(null);
    if (event.type === 'pointercancel' || (dragged && spelling.latest().length < 2)) spelling.keep(0);
    else if (dragged) spelling.submit();
    else if (pressedAt >= 0) spelling.keep(pressedAt);
    // Enter should now send the word, not press the letter that was tapped last.
    wheel.current?.focus({ preventScroll: true });
  }

  useKeys(({ key, repeat }) => {
    if (key === 'Enter') spelling.submit();
    else if (key === 'Backspace') spelling.keep(-1);
    else if (key === 'Escape') spelling.keep(0);
    else if (key === ' ') spelling.shuffle();
    else if (!/^[a-z]$/i.test(key)) return false;
    else {
      // Otherwise Enter would press the button used last.
      wheel.current?.focus({ preventScroll: true });
      if (!repeat && !spelling.type(key.toUpperCase())) onStrayLetter(key.toUpperCase());
    }
    return true;
  });

  const trail = [...picked.map(placeOf), ...(finger && picked.length < letters.length ? [finger] : [])];
  const tapped = picked.length > 0 && !finger;
  const Centre = tapped ? Check : Shuffle;
  return (
    <div
      ref={wheel}
      role="group"
      aria-label="Letter wheel"
      tabIndex={-1}
      onPointerDown={press}
      onPointerMove={move}
      onPointerUp={release}
      onPointerCancel={release}
      onContextMenu={(event) => event.preventDefault()}
      className="@container relative aspect-square w-full touch-none rounded-full bg-white/92 shadow-float outline-none select-none [--color-accent:var(--tile)] [-webkit-tap-highlight-color:transparent]"
    >
      <svg aria-hidden viewBox="0 0 100 100" className="pointer-events-none absolute inset-0 overflow-visible">
        <polyline
          points={trail.map(({ x, y }) => `${x},${y}`).join(' ')}
          className="fill-none stroke-(--tile) stroke-[3.2] opacity-80 [stroke-linecap:round] [stroke-linejoin:round]"
        />
      </svg>
      {Array.from(letters, (letter, index) => (
        <button
          key={index}
          type="button"
          aria-pressed={picked.includes(index)}
          // The wheel itself follows pointers; a click with no detail comes from a key or a screen reader.
          onClick={({ detail }) => {
            if (detail > 0) return;
            if (picked.includes(index)) spelling.keep(picked.indexOf(index));
            else spelling.add(index);
          }}
          className="absolute size-[25%] -translate-1/2 rounded-full text-[16cqw] leading-none font-extrabold text-[#1f2340] [transition:left_.35s,top_.35s,scale_.12s,background-color_.12s] hover:bg-black/5 aria-pressed:scale-108 aria-pressed:bg-(--tile) aria-pressed:text-white"
          style={{ left: `${placeOf(index).x}%`, top: `${placeOf(index).y}%` }}
        >
          {letter}
        </button>
      ))}
      <button
        type="button"
        aria-label={tapped ? 'Send the word' : 'Shuffle'}
        title={tapped ? 'Send the word (Enter)' : 'Shuffle (Space)'}
        onClick={tapped ? spelling.submit : spelling.shuffle}
        className={clsx(
          'absolute inset-[38%] grid place-items-center rounded-full transition',
          tapped ? 'bg-[#15733f] text-white shadow-float' : 'text-[#5d6180] hover:bg-black/5',
          finger && 'opacity-0',
        )}
      >
        <Centre className="size-1/2" />
      </button>
    </div>
  );
}

function pointOf({ currentTarget, clientX, clientY }: PointerEvent): Point {
  const { left, top, width } = currentTarget.getBoundingClientRect();
  return { x: (100 * (clientX - left)) / width, y: (100 * (clientY - top)) / width };
}
