import { NO_COLUMN } from '#protocol/results';
import { invalidFile, shown } from './faults';

const HEADERS_SHOWN = 40;

/** The place of each field among the headers. */
export type Columns<Field extends string> = Partial<Record<Field, number>>;

function fold(header: string): string {
  return header.trim().toLowerCase().normalize();
}

/** The places of the headers that spell `name`, in any case. */
export function placesOf(name: string, headers: readonly string[]): number[] {
  const folded = fold(name);
  return [...headers.keys()].filter((at) => fold(headers[at] ?? '') === folded);
}

/** A field takes the header that was `asked` for, or else one that spells it and that no other field asked for. */
export function findColumns<Field extends string>(
  headers: readonly string[],
  fields: readonly Field[],
  asked: Partial<Record<Field, string>> = {},
): Columns<Field> {
  const chosen = (name: string): number[] => {
    const places = name === NO_COLUMN ? [] : placesOf(name, headers);
    const exact = places.filter((at) => headers[at] === name);
    return exact.length > 0 ? exact : places;
  };
  const taken = fields.flatMap((field) => (asked[field] === undefined ? [] : chosen(asked[field])));
  const columns: Columns<Field> = {};
  for (const field of fields) {
    const name = asked[field];
    const [place, second] =
      name === undefined ? placesOf(field, headers).filter((at) => !taken.includes(at)) : chosen(name);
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
