import '@fontsource-variable/inter/opsz.css';
import './globals.css';
import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { Frame } from '@/frame/frame';
import { THEME_SCRIPT } from '@/frame/theme';

export const metadata: Metadata = {
  title: { default: 'Kibitz', template: '%s · Kibitz' },
  description: 'Play, replay every move, and tune the games from what was played.',
  // A match's id is all that it takes to watch it.
  referrer: 'same-origin',
};

export default function Layout({ children }: { children: ReactNode }): ReactNode {
  return (
    <html lang="en" suppressHydrationWarning>
      <head>
        <script dangerouslySetInnerHTML={{ __html: THEME_SCRIPT }} />
      </head>
      <body>
        <Frame>{children}</Frame>
      </body>
    </html>
  );
}
