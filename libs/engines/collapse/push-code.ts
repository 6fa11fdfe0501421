import { COLORS, DIRECTIONS, type Block, type Color, type Direction, type Move } from './board';

export const PUSH_CODE = /^(\d\d[rbypog])+-\d\d[udlr]$/;

/** A push with the position that it was made in, as text that is equal for equal positions: `00r40b-00r`. */
export function encodePush(blocks: readonly Block[], { x, y, direction }: Move): string {
  const position = blocks.map((block) => `${block.x}${block.y}${block.color.charAt(0)}`).sort();
  return `${position.join('')}-${x}${y}${direction.charAt(0)}`;
}

export function decodePush(code: string): { blocks: Block[]; push: Move } {
  const parts = Array.from(code.matchAll(/(\d)(\d)([a-z])/g), ([, x, y, initial = '']) => ({
    cell: { x: Number(x), y: Number(y) },
    initial,
  }));
  const { cell, initial } = parts.pop() as (typeof parts)[number];
  const colorOf = (letter: string): Color => COLORS.find((color) => color.startsWith(letter)) as Color;
  return {
    blocks: parts.map((part, id) => ({ id, ...part.cell, color: colorOf(part.initial) })),
    push: { ...cell, direction: DIRECTIONS.find((direction) => direction.startsWith(initial)) as Direction },
  };
}
