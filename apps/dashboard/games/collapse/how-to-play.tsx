import type { ReactNode } from 'react';
import { RECIPES, SECONDARIES } from '#engines/collapse/board';
import { Card } from '@/ui/card';
import { Kbd } from '@/ui/inline';
import { Chip } from './piece';

export function HowToPlay({ merging }: { merging: boolean }): ReactNode {
  return (
    <Card title="How to play" className="text-sm">
      <div className="flex flex-col gap-3">
        <p>
          Drag or swipe a block, and it slides until something stops it. Clear the board within par for three stars.
        </p>
        <p className="flex items-center gap-1.5">
          <Chip color="red" /> + <Chip color="red" /> <span className="ml-1">Two of a colour vanish.</span>
        </p>
        {merging && (
          <>
            <ul className="flex flex-wrap gap-x-5 gap-y-2">
              {SECONDARIES.map((color) => (
                <li key={color} className="flex items-center gap-1.5">
                  <Chip color={RECIPES[color][0]} /> + <Chip color={RECIPES[color][1]} /> = <Chip color={color} />
                </li>
              ))}
            </ul>
            <p>The new block appears where the struck one stood. It merges no further.</p>
          </>
        )}
        <p className="border-t pt-3 text-xs/6 text-muted pointer-coarse:hidden">
          <Kbd>Tab</Kbd> or <Kbd>Shift</Kbd> + arrow chooses a block.
          <br />
          <Kbd>←</Kbd> <Kbd>↑</Kbd> <Kbd>→</Kbd> <Kbd>↓</Kbd> push it.
          <br />
          <Kbd>Z</Kbd> undo · <Kbd>R</Kbd> restart · <Kbd>H</Kbd> hint
        </p>
      </div>
    </Card>
  );
}
