import { existsSync } from 'node:fs';
import path from 'node:path';
import { chromium } from 'playwright-core';

/** The headless shell comes first, since it draws no browser window around each page. */
const NAMES = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];

// Without these, Chromium keeps trying to reach its maker's servers.
const QUIET = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

function findChromium() {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(existsSync);
  const found = process.env.CHROMIUM_PATH || onPath;
  if (!found) throw new Error('The browser tests need Chromium: put it on PATH, or set CHROMIUM_PATH.');
  return found;
}

export function launchChromium() {
  return chromium.launch({ executablePath: findChromium(), args: QUIET });
}
