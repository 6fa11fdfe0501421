import { shortName } from './sides';

test.each([
  ['anon_4f2a91c7e', 'Anonymous'],
  ['canon_fan', 'canon_fan'],
  ['Tenletters', 'Tenletters'],
  ['Elevenchars', 'Elevenc...'],
  ['👨‍👩‍👧'.repeat(10), '👨‍👩‍👧'.repeat(10)],
  ['e\u0301'.repeat(11), `${'e\u0301'.repeat(7)}...`],
])('%s is shown as %s', (name, shown) => expect(shortName(name)).toBe(shown));
