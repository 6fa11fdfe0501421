import { chooseThreshold } from './threshold';

const choose = (values, target, current) =>
  chooseThreshold(
    values.map((value, threshold) => ({ threshold, value })),
    target,
    current,
  )?.threshold;

describe('chooseThreshold', () => {
  it('searches the whole of a curve that rises and falls', () => {
    expect(choose([0.1, 0.45, 0.9, 0.7, 0.51], 0.5, 0)).toBe(4);
  });

  it('gives a tie to the current value, whatever the rounding', () => {
    expect(choose([0.1, 0.3], 0.2, 0)).toBe(0);
    expect(choose([0.1, 0.3], 0.2, 1)).toBe(1);
  });

  it('gives any other tie to the smallest change', () => {
    expect(choose([1, 1, 1, 0.2, 0], 1, 4)).toBe(2);
  });

  it('passes over what was not measured', () => {
    expect(choose([null, 0.9], 0, 0)).toBe(1);
    expect(choose([null], 0, 0)).toBeUndefined();
  });
});
