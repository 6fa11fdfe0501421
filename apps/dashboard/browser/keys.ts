import { useEffect, useEffectEvent } from 'react';

const TAKES_KEYS = 'input:not([type=range]), textarea, select, [contenteditable], [role=dialog]';
const SLIDES = /^(Arrow|Page|Home$|End$)/;
const PRESSABLE = 'button, a, summary';

/** Hears keys meant for the page rather than for a field, a dialog or the browser. Return true for a key that was used. */
export function useKeys(listener: (event: KeyboardEvent) => boolean): void {
  const hear = useEffectEvent(listener);
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
      const [first] = event.composedPath();
      const target = first instanceof Element ? first : document.body;
      if (target.closest(TAKES_KEYS) || (target.matches('input') && SLIDES.test(event.key))) return;
      if ((event.key === ' ' || event.key === 'Enter') && target.closest(PRESSABLE)) return;
      if (hear(event)) event.preventDefault();
    };
    // Listens last, so that a game's board, whenever it loaded, can claim a key first.
    const listenLast = (): void => addEventListener('keydown', onKey, { once: true });
    document.addEventListener('keydown', listenLast);
    return () => {
      document.removeEventListener('keydown', listenLast);
      removeEventListener('keydown', onKey);
    };
  }, []);
}
