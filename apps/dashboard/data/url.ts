import { useSearchParams } from 'next/navigation';
import { href, type Query } from './links';

/** Changes the query string in place; null removes a name. With `push`, Back undoes the change. */
export function setUrl(changes: Query, { push = false } = {}): void {
  const current = Object.fromEntries(new URLSearchParams(location.search));
  history[push ? 'pushState' : 'replaceState'](null, '', href(location.pathname, { ...current, ...changes }));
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
