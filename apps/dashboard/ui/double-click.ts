import { useRef, type ComponentProps } from 'react';
import { dropSecondClick } from './button';

const DOUBLE_CLICK_MS = 600;

/** Call it from a click that changes the screen, so that a second click does not press what appears in its place. */
export function ignoreSecondClick(): void {
  // The press would select the text that has appeared.
  for (const type of ['mousedown', 'click'] as const) {
    addEventListener(type, dropSecondClick, { capture: true, signal: AbortSignal.timeout(DOUBLE_CLICK_MS) });
  }
}

type ButtonProps = Pick<ComponentProps<'button'>, 'onClick' | 'onMouseDown' | 'onKeyDown'>;

/** A click leaves no button with the focus, for Space or Enter to press, and a key that is held presses once. */
export const PRESSED_ONCE: ButtonProps = {
  onMouseDown(event) {
    event.preventDefault();
    if (document.activeElement instanceof HTMLButtonElement) document.activeElement.blur();
  },
  onKeyDown(event) {
    if (event.repeat && event.key === 'Enter') event.preventDefault();
  },
};

/** Gives the props of buttons that spend something, so that one slip of the hand never spends twice. */
export function useSpending(): (spend: () => void) => ButtonProps {
  const spentAt = useRef(-Infinity);
  return (spend) => ({
    ...PRESSED_ONCE,
    onClick({ timeStamp }) {
      if (timeStamp - spentAt.current < DOUBLE_CLICK_MS) return;
      spentAt.current = timeStamp;
      ignoreSecondClick();
      spend();
    },
  });
}
