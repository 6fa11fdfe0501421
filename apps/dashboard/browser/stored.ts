import { useSyncExternalStore } from 'react';
import { BASE_PATH } from './base-path';

/** A string kept in this browser and shared by its tabs. */
interface Stored {
  get: () => string | null;
  set: (value: string | null) => void;
  subscribe: (listener: () => void) => () => void;
  /** Whether the last value will outlast the page. */
  isSaved: () => boolean;
}

/** Where storage is blocked or full, the value lasts as long as the page. */
export function stored(name: string): Stored {
  // Servers under two sub-paths of one site must not overwrite each other's tokens.
  const key = name + BASE_PATH;
  const listeners = new Set<() => void>();
  let unsaved: string | null | undefined;
  return {
    get() {
      if (unsaved !== undefined || typeof window === 'undefined') return unsaved ?? null;
      try {
        return localStorage.getItem(key);
      } catch {
        return null;
      }
    },
    set(value) {
      try {
        if (value === null) localStorage.removeItem(key);
        else localStorage.setItem(key, value);
        unsaved = undefined;
      } catch {
        unsaved = value;
      }
      listeners.forEach((listener) => listener());
    },
    isSaved: () => unsaved === undefined,
    subscribe(listener) {
      const onStorage = (event: StorageEvent): void => {
        if (event.key === key || event.key === null) listener();
      };
      listeners.add(listener);
      addEventListener('storage', onStorage);
      return () => {
        listeners.delete(listener);
        removeEventListener('storage', onStorage);
      };
    },
  };
}

/** Undefined until the page has hydrated. */
export function useStored({ subscribe, get }: Stored): string | null | undefined {
  return useSyncExternalStore<string | null | undefined>(subscribe, get, () => undefined);
}
