const [HEAD, TAIL] = [11, 6];
const LONGEST = HEAD + 1 + TAIL;

/** The words that all the names begin with, but for the last, which says what a number counts. */
function sharedOpening(names: readonly string[]): string {
  const [first = ''] = names;
  let length = first.length;
  for (const name of names) while (!name.startsWith(first.slice(0, length))) length--;
  return /^(.*[ /_-])[^ /_-]+[ /_-][^ /_-]*$/.exec(first.slice(0, length))?.[1] ?? '';
}

/** Shortens these names for an axis. A name's end is kept, as that is where a level's number is. */
export function shortener(names: readonly string[]): (name: string | number) => string {
  const opening = names.length > 1 && names.some(({ length }) => length > LONGEST) ? sharedOpening(names) : '';
  return (name) => {
    const letters = [...String(name).slice(opening.length)];
    return (letters.length > LONGEST ? [...letters.slice(0, HEAD), '…', ...letters.slice(-TAIL)] : letters).join('');
  };
}
