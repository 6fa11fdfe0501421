import { useEffect } from 'react';

/** Keeps a few words before the tab's title, whichever page sets it. */
export function useTitlePrefix(prefix: string): void {
  useEffect(() => {
    if (prefix === '') return;
    const apply = (): void => {
      // Between two pages there may be no title for a moment.
      if (document.title !== '' && !document.title.startsWith(prefix)) document.title = prefix + document.title;
    };
    const observer = new MutationObserver(apply);
    observer.observe(document.head, { childList: true, subtree: true, characterData: true });
    apply();
    return () => {
      observer.disconnect();
      if (document.title.startsWith(prefix)) document.title = document.title.slice(prefix.length);
    };
  }, [prefix]);
}
