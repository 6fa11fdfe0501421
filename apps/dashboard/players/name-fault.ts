import { displayName } from '#protocol/players';

/** What a field says of a name that nobody can have. An empty one has no fault yet. */
export function nameFault(name: string): string | undefined {
  const fault = name.trim() === '' ? undefined : displayName.safeParse(name).error?.issues[0]?.message;
  return fault && `Not a possible name: ${fault}.`;
}
