import { z } from 'kibitz/game';
import { floorOf, parse } from './warehouse';

const SIGNS = 'Use only # (wall), @ (player), $ (box), . (goal), * (box on a goal), + (player on a goal) and spaces.';

function faultIn(rows: string[]): string | undefined {
  const players = rows.join('').match(/[@+]/g)?.length ?? 0;
  if (players !== 1) return `A level needs one player (@ or +), and this has ${players}.`;

  const state = parse(rows);
  const { width, walls, boxes, goals } = state;
  if (boxes.length !== goals.length) return `Boxes and goals must pair up: ${boxes.length} to ${goals.length}.`;
  if (boxes.every((box) => goals.includes(box))) return 'A level needs a box ($) that is not on a goal.';

  const onEdge = (cell: number): boolean =>
    cell < width || cell >= walls.length - width || cell % width === 0 || cell % width === width - 1;
  const gap = floorOf(state).find(onEdge);
  if (gap !== undefined)
    return `The walls are open at row ${Math.floor(gap / width) + 1}, column ${(gap % width) + 1}.`;
}

export const level = z.object({
  rows: z
    .array(
      z
        .string()
        .max(20)
        .regex(/^[#@$.*+ ]*$/, { error: SIGNS, abort: true }),
    )
    .max(20)
    .superRefine((rows, context) => {
      const fault = faultIn(rows);
      if (fault) context.addIssue(fault);
    }),
});
