import { useRef, type ComponentProps } from 'react';
import { DOUBLE_CLICK_MS, ignoreSecondClick } from '@/data/play';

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
