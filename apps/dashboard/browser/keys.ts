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
      const target = event.target instanceof Element ? event.target : document.body;
      if (target.closest(TAKES_KEYS) || (target.matches('input') && SLIDES.test(event.key))) return;
      if ((event.key === ' ' || event.key === 'Enter') && target.closest(PRESSABLE)) return;
      if (hear(event)) event.preventDefault();
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
}
