import clsx from 'clsx';
import type { CSSProperties, ReactNode } from 'react';
import type { View } from '#engines/wordplay/view';

/** Every sky is deep enough for white text, and every tile for a white letter, in both themes. */
const LOOKS = {
  dawn: { sky: '#27306f', horizon: '#c65d6b', land: '#1d1b4b', tile: '#b83a5e' },
  meadow: { sky: '#0f5278', horizon: '#3f9c8a', land: '#0d3f2c', tile: '#17794a' },
  forest: { sky: '#123c45', horizon: '#5c8a4a', land: '#0b2a22', tile: '#2f7332' },
  water: { sky: '#123a7a', horizon: '#2b93b3', land: '#0a2850', tile: '#1565b8' },
  sand: { sky: '#5a2a55', horizon: '#d0713a', land: '#45200f', tile: '#b04a12' },
  night: { sky: '#120f38', horizon: '#6a3fa8', land: '#0d0a26', tile: '#6b3fc4' },
};
type Look = keyof typeof LOOKS;

const GROUP_LOOKS = new Map<string, Look>([
  ['Daybreak', 'dawn'],
  ['Meadow', 'meadow'],
  ['Woodland', 'forest'],
  ['Riverside', 'water'],
  ['Seashore', 'meadow'],
  ['Desert', 'sand'],
  ['Rainforest', 'forest'],
  ['Highlands', 'dawn'],
  ['Harvest', 'sand'],
  ['Arctic', 'water'],
  ['Night Sky', 'night'],
]);

/** A studio's groups get a look by their names, so each keeps its own. */
export function lookOfGroup(group: string): Look {
  const looks = Object.keys(LOOKS) as Look[];
  const sum = Array.from(group).reduce((total, letter) => total + letter.charCodeAt(0), 0);
  return GROUP_LOOKS.get(group) ?? (looks[sum % looks.length] as Look);
}

export function lookOf({ mode, group }: View): Look {
  return mode === 'bonus' ? 'night' : lookOfGroup(group);
}

export function tileColor(look: Look): string {
  return LOOKS[look].tile;
}

interface SceneProps {
  look: Look;
  /** Must position the scene, as `relative` does. */
  className: string;
  children?: ReactNode;
}

/** A sky over hills. What is inside may use `var(--tile)`. */
export function Scene({ look, className, children }: SceneProps): ReactNode {
  const { sky, horizon, land, tile } = LOOKS[look];
  const style = {
    '--tile': tile,
    '--color-accent': '#ffd666',
    backgroundColor: sky,
    backgroundImage: `radial-gradient(60% 35% at 72% 78%, #ffe9b044, transparent), linear-gradient(${sky} 8%, ${horizon} 88%)`,
  } as CSSProperties;
  return (
    <div className={clsx('isolate overflow-hidden text-white', className)} style={style}>
      <svg
        aria-hidden
        viewBox="0 0 120 40"
        preserveAspectRatio="xMidYMax slice"
        fill={land}
        className="absolute inset-x-0 bottom-0 -z-10 h-[44%] max-h-full w-full overflow-visible"
      >
        <path opacity={0.3} d="M0 22 12 14l8 5 14-9 13 10 9-4 13 8 15-9 9 5 13-8 14 9v19H0z" />
        <path opacity={0.5} d="M0 27q15-8 32-2t34 1 30-3 24 2v15H0z" />
        <path opacity={0.9} d="M0 33q20-6 42-1t44 0 34-2v10H0z" />
      </svg>
      {children}
    </div>
  );
}
