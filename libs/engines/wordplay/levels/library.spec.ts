import { indexLevels, levelAfter } from './library';

const libraryOf = (packs: Record<number, string>) =>
  indexLevels(
    Object.entries(packs)
      .map(([id, names]) => ({ id, number: Number(id), group: names.split('|')[0], pack: names.split('|')[1] }) as any)
      .reverse(),
  );

describe('the library', () => {
  it('orders levels by number and steps across gaps', () => {
    const library = libraryOf({ 2: 'G|A', 10: 'G|A', 9: 'G|A' });
    expect(library.order).toEqual([2, 9, 10]);
    expect([0, 2, 5, 9, 10].map((number) => levelAfter(library, number)?.number)).toEqual([2, 9, 9, 10, undefined]);
  });

  it('makes a pack of each run, and tells runs with the same names apart', () => {
    const { packs } = libraryOf({ 1: 'G|A', 5: 'G|A', 6: 'H|A', 7: 'G|A', 8: 'G|A/2', 9: 'G/A|2' });
    expect(packs.map(({ levels }) => levels)).toEqual([[1, 5], [6], [7], [8], [9]]);
    expect(new Set(packs.map(({ key }) => key)).size).toBe(5);
  });

  it('keeps a pack’s key when levels are added around it', () => {
    const before = libraryOf({ 5: 'G|B', 6: 'G|B' });
    const after = libraryOf({ 1: 'G|A', 4: 'G|B', 5: 'G|B', 6: 'G|B', 7: 'G|B' });
    expect(after.packOf.get(5)?.key).toBe(before.packOf.get(5)?.key);
  });
});
