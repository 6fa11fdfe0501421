import type { ReactNode } from 'react';

/** The page cannot know how small a board can be drawn, so it scales a picture of ordinary size. */
function scaleToFit(frame: HTMLDivElement): () => void {
  const picture = frame.firstElementChild as HTMLElement;
  const observer = new ResizeObserver(() => {
    picture.style.scale = String(frame.clientWidth / Math.max(picture.offsetWidth, picture.offsetHeight));
  });
  for (const box of [frame, picture]) observer.observe(box);
  return () => observer.disconnect();
}

/** A square as wide as its parent, which holds all of a board. */
export function Thumbnail({ children }: { children: ReactNode }): ReactNode {
  return (
    <div ref={scaleToFit} inert className="relative aspect-square w-full overflow-hidden">
      <div className="absolute top-1/2 left-1/2 box-content w-80 -translate-1/2 p-3 text-left text-base font-normal text-ink">
        {children}
      </div>
    </div>
  );
}
