import fc from 'fast-check';
import { appendTo, newStream } from '../../../../test/support/appends';
import { unreadable } from '../store/packed';
import { fromValues, toSends } from './messages';

const valuesOf = (...appends) => toSends(appends).flatMap((send) => send.map(({ value }) => value));

describe('Kafka messages', () => {
  it('carry every append whole within one send, keyed by its stream', () => {
    const shapes = fc.array(fc.tuple(fc.integer({ min: 1, max: 6 }), fc.nat(60_000)), { maxLength: 15 });
    const property = fc.property(shapes, (sizes) => {
      const appends = sizes.map(([size, bytes]) => appendTo(newStream(), 0, size, { text: 'x'.repeat(bytes) }));
      const sends = toSends(appends);
      expect(sends.flatMap((send) => fromValues(send.map(({ value }) => value)).appends)).toEqual(appends);
      for (const send of sends) expect(send.map(({ value }) => value).join('').length).toBeLessThan(2 ** 19);
      for (const { key, value } of sends.flat()) expect(JSON.parse(value).stream).toBe(key);
    });
    fc.assert(property, { numRuns: 20 });
  });

  it('skip what is not an envelope, and an append that lacks its end', () => {
    const [cut, whole] = [appendTo(newStream(), 0, 3), appendTo(newStream(), 0, 2)];
    const values = ['{', 'null', ...valuesOf(cut).slice(0, 2), ...valuesOf(whole)];
    expect(fromValues(values)).toEqual({ appends: [whole], skipped: 4 });
  });

  it('leave out a damaged append', () => {
    expect(toSends([unreadable(newStream(), 0, 2, 0)])).toEqual([]);
  });
});
