/** The word and all that it could be an inflection of. Guessing too many stems only costs a few harmless words. */
export function withStems(word: string): string[] {
  const forms = [word];
  if (word.endsWith('s')) forms.push(...withStems(word.slice(0, -1)));
  const [, stem] = /^(.{2,})(?:es|ed|er|est|ing)$/.exec(word) ?? [];
  if (stem) forms.push(stem, `${stem}e`, stem.replace(/(.)\1$/, '$1'), stem.replace(/i$/, 'y'));
  return forms;
}
