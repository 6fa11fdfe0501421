import { useEffect, useRef, type RefObject } from 'react';

/**
 * Scrolls an element just into sight each time that `news` grows. On a phone, what a move brings about is often below
 * the board and the fold.
 */
export function useInSight<Box extends HTMLElement>(news: number): RefObject<Box | null> {
  const box = useRef<Box>(null);
  const seen = useRef(news);
  useEffect(() => {
    if (news > seen.current) box.current?.scrollIntoView({ block: 'nearest' });
    seen.current = news;
  }, [news]);
  return box;
}

export function prefersReducedMotion(): boolean {
  return matchMedia('(prefers-reduced-motion: reduce)').matches;
}
