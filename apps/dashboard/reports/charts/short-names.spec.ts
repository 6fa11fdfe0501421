import { shortener } from './short-names';

const shortened = (...names: string[]) => names.map(shortener(names));

it('leaves short names whole, whatever they share', () => {
  expect(shortened('World 1 Room 1', 'World 1 Room 2')).toEqual(['World 1 Room 1', 'World 1 Room 2']);
});

it('drops the opening that long names share, down to its last word', () => {
  expect(shortened('The Deep Caverns / Room 10', 'The Deep Caverns / Room 11')).toEqual(['Room 10', 'Room 11']);
  expect(shortened('campaign_forest_level_001', 'campaign_forest_level_002')).toEqual(['level_001', 'level_002']);
});

it('keeps both ends of a name that is still too long', () => {
  expect(shortened('The Deep Caverns, the Last 40', 'Prologue')).toEqual(['The Deep Ca…ast 40', 'Prologue']);
});
