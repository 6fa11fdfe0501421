import type { ReadOptions } from '#protocol/results';
import { Convention } from './convention';

export type DecimalMark = NonNullable<ReadOptions['decimal']>;

const DIGITS = /^\d+$/;
const WRITTEN = {
  point: /^[-+]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?|[1-9]\d{0,2}(?:[,\s'’]\d{3})+(?:\.\d*)?)$/i,
  comma: /^[-+]?(?:(?:\d+(?:,\d*)?|,\d+)(?:e[-+]?\d+)?|[1-9]\d{0,2}(?:[.\s'’]\d{3})+(?:,\d*)?)$/i,
};
const GROUPING = { point: /[,\s'’]/g, comma: /[.\s'’]/g };

export function decimalMarks(asked?: DecimalMark): Convention<DecimalMark> {
  return new Convention('number', { point: 'a decimal point', comma: 'a decimal comma' }, asked);
}

/** NaN for what is no number. `usual` is the mark that 1.234 is taken to have if nothing speaks against it. */
export function parseNumber(text: string, marks: Convention<DecimalMark>, usual?: 'point'): number {
  if (DIGITS.test(text)) return Number(text);
  const [point, comma] = [WRITTEN.point.test(text), WRITTEN.comma.test(text)];
  if (!point && !comma) return NaN;
  let mark: DecimalMark = point ? 'point' : 'comma';
  if (point !== comma) marks.follow(mark, text);
  else if (/[.,]/.test(text)) mark = marks.settle(text, text.includes('.') ? usual : undefined);
  return Number(text.replace(GROUPING[mark], '').replace(',', '.'));
}
