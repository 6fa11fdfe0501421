import fc from 'fast-check';
import { nameKey } from './name-key';
import { demandHonestName } from './new-name';

it.each([
  ['Ada', 'Ａｄａ'],
  ['Ada', 'A\u00ADda\uFE0F'],
  ['Ada', 'Аdа'],
  ['Ada Byron', ' ada\u00A0\u2003byron'],
  ['Straße', 'STRAẞE'],
  ["O'Neil", 'O´Neil'],
  ["O'Neil", 'OʼNeil'],
  ['Anne-Marie', 'Anne–Marie'],
  ['Οδυσσέας', 'ΟΔΥΣΣΈΑΣ'],
  ['Наташа', 'НАТАША'],
  ['Işık', 'IŞIK'],
])('takes %s and %s for one name', (one, other) => {
  expect(nameKey(other)).toBe(nameKey(one));
});

it.each([
  ['Marnie', 'Mamie'],
  ['Ian', 'Lan'],
  ['Player1', 'Playerl'],
  ['René', 'Rene'],
  ['Иван', 'Йван'],
  ['はな', 'ばな'],
  ['🙂', '🙃'],
])('tells %s from %s', (one, other) => {
  expect(nameKey(other)).not.toBe(nameKey(one));
});

it('gives one key however a name is composed', () => {
  const property = fc.property(fc.string({ unit: 'grapheme' }), (name) => {
    expect(nameKey(name.normalize('NFD'))).toBe(nameKey(name.normalize('NFC')));
  });
  fc.assert(property);
});

it.each(['Designer Dan', 'Abbot', 'Sim', 'می\u200Cخواهم', '❤️', '???'])('lets %s be chosen', (name) => {
  expect(() => demandHonestName(name)).not.toThrow();
});
