import clsx from 'clsx';
import type { ReactNode } from 'react';
import { canSpell, MIN_WORD_LENGTH } from '#engines/wordplay/levels/level';
import { findWords } from '#protocol/games/wordplay';
import { useApi } from '@/data/api';
import type { DraftProps } from '@/game-ui/editor-part';
import { Button } from '@/ui/button';
import { plural } from '@/ui/format';
import { Refused } from '@/ui/states';
import { Tabs } from '@/ui/tabs';
import { asWordDraft, commonness, placeOf, warningOf, withUse, type Use } from './words';

const USES: { value: Use; label: string }[] = [
  { value: 'out', label: 'Out' },
  { value: 'bonus', label: 'Bonus' },
  { value: 'grid', label: 'Grid' },
];

/** The level's own words and the dictionary's, each with its use. */
export function WordList({ draft, edit }: DraftProps): ReactNode {
  const level = asWordDraft(draft);
  const { letters, words, bonusWords } = level;
  const enabled = letters.length >= MIN_WORD_LENGTH;
  const found = useApi(findWords, { query: { letters } }, { enabled, staleTime: Infinity });
  const entries = new Map(found.data?.items.map((entry) => [entry.word, entry]));
  const chosen = [...new Set([...words, ...bonusWords])];
  const offered = [...entries.values()].filter(({ decency }) => decency !== 'offensive').map(({ word }) => word);
  const listed = [...chosen.filter((word) => !offered.includes(word)).sort(), ...offered];
  const unspellable = chosen.filter((word) => !canSpell(word, letters));
  const unused = offered.filter((word) => !chosen.includes(word));
  const put = (some: readonly string[], use: Use): void => edit((latest) => withUse(asWordDraft(latest), some, use));

  return (
    <div className="flex flex-col gap-2">
      <p className="text-sm text-muted">
        {plural(words.length, 'grid word')}, {plural(bonusWords.length, 'bonus word')}
      </p>
      <Refused error={found.error} />
      <ul
        aria-label="Words"
        aria-busy={found.isLoading}
        className="relative h-80 divide-y overflow-y-auto rounded-control border"
      >
        {listed.map((word) => {
          const [entry, use] = [entries.get(word), placeOf(level, word)];
          const warning = unspellable.includes(word) ? 'Not in these letters' : entry && warningOf(entry, use);
          return (
            <li key={word} className={clsx('flex items-center gap-2 px-2.5 py-1', use === 'grid' && 'bg-accent-soft')}>
              <div className="min-w-0 flex-1">
                <p className="text-sm font-semibold tracking-wide">{word}</p>
                <p className="text-xs text-muted">
                  {entry ? commonness(entry) : !warning && found.data && 'Your own word'}
                  {entry?.plural && ', a plural'}
                  {entry && warning && '. '}
                  <span className="font-medium text-warn">{warning}</span>
                </p>
              </div>
              <Tabs
                label={word}
                className="shrink-0"
                value={use}
                options={USES}
                onChange={(next) => put([word], next)}
              />
            </li>
          );
        })}
        {listed.length === 0 && !found.isLoading && (
          <li className="p-6 text-center text-sm text-muted">
            {enabled ? 'The dictionary finds no word in these letters.' : 'Type some letters to see their words.'}
          </li>
        )}
      </ul>
      <div className="flex flex-wrap gap-2">
        <Button size="sm" disabled={unused.length === 0} onClick={() => put(unused, 'bonus')}>
          Make the rest bonus words
        </Button>
        {unspellable.length > 0 && (
          <Button size="sm" variant="danger" onClick={() => put(unspellable, 'out')}>
            Drop {plural(unspellable.length, 'unspellable word')}
          </Button>
        )}
      </div>
    </div>
  );
}
