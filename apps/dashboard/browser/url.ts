import { useSearchParams } from 'next/navigation';
import { href, type Query } from './links';

function changed(changes: Query): string {
  return href(location.pathname, { ...Object.fromEntries(new URLSearchParams(location.search)), ...changes });
}

/** Changes the query string in place; null removes a name. With `push`, Back undoes the change. */
export function setUrl(changes: Query, { push = false } = {}): void {
  history[push ? 'pushState' : 'replaceState'](null, '', changed(changes));
}

/**
 * Writes state that lives elsewhere into the address, and renders nothing. The router ignores an entry that bears
 * its own state; told of it, it would write the address again later, over anything newer.
 */
export function noteInUrl(changes: Query): void {
  history.replaceState(history.state, '', changed(changes));
}

export function useUrlText(name: string): string | undefined {
  return useSearchParams().get(name)?.trim() || undefined;
}

export function useUrlNumber(name: string): number | undefined {
  const value = Number(useUrlText(name));
  return Number.isFinite(value) ? value : undefined;
}

/** Undefined when the address holds none of the choices. */
export function useUrlChoice<Choice extends string>(name: string, choices: readonly Choice[]): Choice | undefined {
  const text = useUrlText(name)?.toLowerCase();
  return choices.find((choice) => choice.toLowerCase() === text);
}
