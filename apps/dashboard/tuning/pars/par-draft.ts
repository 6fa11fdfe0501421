import { useState } from 'react';
import type { ParAdvice } from '#protocol/analytics';
import { isRecord } from '#game/file-fields';
import { useScope } from '@/reports/scope';

/** By level; 0 takes a par away. */
export type Pars = ReadonlyMap<string, number>;

/** Pars that the designer has typed, ticked or uploaded, and not yet published. */
export interface ParDraft {
  readonly pars: Pars;
  /** Those that differ from today's. */
  readonly changed: readonly { level: string; par: number; was: number }[];
  /** The file that the draft began with. */
  readonly source: { name: string; count: number } | null;
  /** Names in that file that match no level. */
  readonly strangers: readonly string[];
  /** How many pars are saved for levels that have no play yet. */
  readonly waiting: number;
  readonly keepsStrangers: boolean;
  readonly keepStrangers: (keep: boolean) => void;
  readonly set: (pars: Iterable<readonly [level: string, par: number]>) => void;
  /** Begins again, with a file's pars or with none. */
  readonly reset: (file?: { name: string; pars: Pars; keepStrangers: boolean }) => void;
}

type Kept = Pick<ParDraft, 'pars' | 'source' | 'keepsStrangers'>;

const EMPTY: Kept = { pars: new Map(), source: null, keepsStrangers: false };

/** By reported game, so that a look at a level's page does not lose what was typed. */
const drafts = new Map<string, Kept>();

export function useParDraft(items: readonly ParAdvice[]): ParDraft {
  const { game, current, description } = useScope();
  const [draft, setDraft] = useState(drafts.get(game) ?? EMPTY);
  const keep = (next: Kept): void => {
    if (description.reported) drafts.set(game, next);
    setDraft(next);
  };
  const { pars, keepsStrangers } = draft;
  const today = new Map(items.map(({ level, currentPar }) => [level, currentPar]));
  const inRules: unknown = (current.rules as Record<string, unknown>)[description.par?.rule ?? ''];
  const saved = new Map(Object.entries(isRecord(inRules) ? inRules : {}) as [string, number][]);
  return {
    ...draft,
    changed: Array.from(pars, ([level, par]) => ({
      level,
      par,
      was: today.get(level) ?? saved.get(level) ?? 0,
    })).filter(({ level, par, was }) => par !== was && (keepsStrangers || today.has(level))),
    strangers: [...pars.keys()].filter((level) => !today.has(level)),
    waiting: [...saved.keys()].filter((level) => !today.has(level)).length,
    keepStrangers: (on) => keep({ ...draft, keepsStrangers: on }),
    set(more) {
      const edited = [...new Map([...pars, ...more])].filter(([level, par]) => par !== today.get(level));
      keep({ ...draft, pars: new Map(edited) });
    },
    reset: (file) =>
      keep(
        file
          ? { pars: file.pars, source: { name: file.name, count: file.pars.size }, keepsStrangers: file.keepStrangers }
          : EMPTY,
      ),
  };
}
