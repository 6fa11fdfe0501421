import { GUEST_PREFIX, shownName } from '#protocol/players';
import { CodedError } from '../errors';
import { builtInNames, SIMULATED_NAMES } from './built-in';
import { nameKey, outline } from './name-key';

const RESERVED_WITH_NUMBER = new Set(SIMULATED_NAMES.map(outline));

/** Refuses a name that would deceive others. Names that are stored already are never held to this. */
export function demandHonestName(name: string): void {
  const key = nameKey(name);
  if (shownName(name) !== name) {
    throw invalid(
      'This name holds a hidden character that changes the direction of text. Type it instead of pasting it.',
    );
  }
  if (!/[^\p{M} ]/u.test(key)) throw invalid('This name is invisible. Use at least one letter, digit or symbol.');
  const beforeNumber = /^(.*)\d{3}$/.exec(key)?.[1] ?? '';
  if (builtInNames().map(outline).includes(outline(name)) || RESERVED_WITH_NUMBER.has(outline(beforeNumber))) {
    throw reserved('This name could be taken for a bot, the designer, or a player who is simulated or has left.');
  }
}

export function demandAccountName(name: string): void {
  demandHonestName(name);
  if (nameKey(name).startsWith(GUEST_PREFIX)) throw reserved(`Names that begin with ${GUEST_PREFIX} are for guests.`);
}

function invalid(detail: string): CodedError {
  return new CodedError('invalid', 'invalid-name', detail);
}

function reserved(reason: string): CodedError {
  return new CodedError('invalid', 'name-reserved', `${reason} Choose another.`);
}
