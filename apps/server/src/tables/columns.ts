import { NO_COLUMN } from '#protocol/results';
import { invalidFile, shown } from './faults';

const HEADERS_SHOWN = 40;

/** The place of each field among the headers. */
export type Columns<Field extends string> = Partial<Record<Field, number>>;

function fold(header: string): string {
  return header.trim().toLowerCase().normalize();
}

/** Gives the places of the headers that spell a name, in any case. */
export function spellings(headers: readonly string[]): (name: string) => number[] {
  const places = new Map<string, number[]>();
  headers.map(fold).forEach((name, at) => places.get(name)?.push(at) ?? places.set(name, [at]));
  return (name) => places.get(fold(name)) ?? [];
}

/** A field takes the header that was `asked` for, or else one that spells it and that no other field asked for. */
export function findColumns<Field extends string>(
  headers: readonly string[],
  fields: readonly Field[],
  asked: Partial<Record<Field, string>> = {},
): Columns<Field> {
  const placesOf = spellings(headers);
  const chosen = (name: string): number[] => {
    const places = name === NO_COLUMN ? [] : placesOf(name);
    const exact = places.filter((at) => headers[at] === name);
    return exact.length > 0 ? exact : places;
  };
  const taken = fields.flatMap((field) => (asked[field] === undefined ? [] : chosen(asked[field])));
  const columns: Columns<Field> = {};
  for (const field of fields) {
    const name = asked[field];
    const [place, second] = name === undefined ? placesOf(field).filter((at) => !taken.includes(at)) : chosen(name);
    if (place === undefined) continue;
    if (second !== undefined) {
      const both = `${shown(headers[place])} (column ${place + 1}) and ${shown(headers[second])} (column ${second + 1})`;
      throw invalidFile(`Two columns could hold ${field}: ${both}. Rename or remove one.`);
    }
    columns[field] = place;
  }
  return columns;
}

export function listHeaders(headers: readonly string[]): string {
  const named = headers.filter(Boolean);
  const more = named.length > HEADERS_SHOWN ? `, and ${named.length - HEADERS_SHOWN} more` : '';
  return `The headers are ${named.slice(0, HEADERS_SHOWN).map(shown).join(', ')}${more}.`;
}
