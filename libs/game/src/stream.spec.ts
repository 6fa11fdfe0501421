import { currentEvent } from './stream';

const game: any = {
  id: 'toy',
  eventVersions: { Moved: 3 },
  upcast: (event, version) => ({ ...event, liftedFrom: [...(event.liftedFrom ?? []), version] }),
};
const stored = (type: string, version: number) => ({ id: 'e', version, step: null, event: { type } });

it('lifts an old event through each version in turn', () => {
  expect(currentEvent(game, stored('Moved', 1))).toEqual({ type: 'Moved', liftedFrom: [1, 2] });
  expect(currentEvent(game, stored('Moved', 3))).toEqual({ type: 'Moved' });
});

it.each([stored('Moved', 4), stored('Flew', 1)])('refuses to guess at $event.type in schema $version', (recorded) => {
  expect(() => currentEvent(game, recorded)).toThrow('cannot read');
});
