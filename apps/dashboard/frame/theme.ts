import { BASE_PATH } from '@/browser/base-path';

export const THEME_KEY = 'kibitz.theme';

/** Runs before the first paint. Without a choice of the viewer's, the theme follows the system's. */
export const THEME_SCRIPT = `{
  const system = matchMedia('(prefers-color-scheme: dark)');
  const apply = () => {
    let chosen;
    try { chosen = localStorage.getItem('${THEME_KEY}${BASE_PATH}'); } catch {}
    document.documentElement.dataset.theme = chosen || (system.matches ? 'dark' : 'light');
  };
  apply();
  system.addEventListener('change', apply);
  addEventListener('storage', apply);
}`;
