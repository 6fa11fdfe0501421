import type { ReactNode } from 'react';
import { cellKey, cellsOf, gridCells, gridSize, type Level } from '#engines/wordplay/levels/level';
import { Grid } from '@/games/wordplay/grid';
import { lookOfGroup, Scene } from '@/games/wordplay/scene';

/** A level with every word found. */
export function Picture({ level: { placements, group } }: { level: Level }): ReactNode {
  const cells = gridCells(placements);
  const { rows, cols } = gridSize(placements);
  const grid = Array.from({ length: rows }, (_, row) =>
    Array.from({ length: cols }, (_, col) => cells.get(cellKey({ row, col }))?.letter ?? ' ').join(''),
  );
  const entries = placements.map((placement) => ({ ...placement, length: placement.word.length }));
  const coinCells = placements.filter(({ standalone }) => standalone).flatMap(cellsOf);
  return (
    <Scene look={lookOfGroup(group)} className="relative mx-auto aspect-square max-w-80 rounded-control">
      <div className="absolute inset-[5%]">
        <Grid view={{ grid, entries, coinCells, dailyCoin: null, stars: [] }} events={[]} />
      </div>
    </Scene>
  );
}
