import { SunMoon } from 'lucide-react';
import type { ReactNode } from 'react';
import { stored } from '@/data/stored';
import { IconButton } from '@/ui/button';
import { THEME_KEY } from './theme';

const chosen = stored(THEME_KEY);

function switchTheme(): void {
  const { dataset } = document.documentElement;
  const dark = dataset.theme !== 'dark';
  dataset.theme = dark ? 'dark' : 'light';
  // Choosing what the system has goes back to following it.
  chosen.set(dark === matchMedia('(prefers-color-scheme: dark)').matches ? null : dataset.theme);
}

export function ThemeButton(): ReactNode {
  return <IconButton icon={SunMoon} label="Switch between light and dark" onClick={switchTheme} />;
}
