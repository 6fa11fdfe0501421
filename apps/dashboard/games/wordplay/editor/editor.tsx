import { useState, type ReactNode } from 'react';
import {
  cellKey,
  cellsOf,
  gridCells,
  MAX_WHEEL_LETTERS,
  MIN_WORD_LENGTH,
  type GridSize,
  type Placement,
} from '#engines/wordplay/levels/level';
import type { CanvasProps, DraftProps, EditorPart } from '@/game-ui/editor-part';
import { Button } from '@/ui/button';
import { Form, Input, Select } from '@/ui/field';
import { Grid } from '../grid';
import { Scene } from '../scene';
import { WordList } from './word-list';
import { asWordDraft, onlyLetters, withUse, type Use } from './words';

/** The coin word's letters are drawn on white, as those of a word that is not yet found. */
function Canvas({ view }: CanvasProps): ReactNode {
  const { placements, rows, cols } = view as GridSize & { placements: Placement[] };
  const cells = gridCells(placements);
  const grid = Array.from({ length: rows }, (_, row) =>
    Array.from({ length: cols }, (_, col) => cells.get(cellKey({ row, col }))?.letter ?? ' ').join(''),
  );
  const entries = placements.map(({ word, standalone, ...place }) => ({
    ...place,
    length: word.length,
    word: standalone ? null : word,
  }));
  const coinCells = placements.filter(({ standalone }) => standalone).flatMap(cellsOf);
  return (
    <Scene look="dawn" className="relative aspect-3/2 w-full rounded-control">
      <div className="absolute inset-3">
        <Grid view={{ grid, entries, coinCells, dailyCoin: null, stars: [] }} events={[]} />
      </div>
    </Scene>
  );
}

function OwnWord({ edit }: Pick<DraftProps, 'edit'>): ReactNode {
  const [word, setWord] = useState('');
  const short = word.length < MIN_WORD_LENGTH;
  const add = (use: Use): void => {
    edit((draft) => withUse(asWordDraft(draft), [word], use));
    setWord('');
  };
  return (
    <Form className="flex flex-wrap items-end gap-2" onSubmit={() => add('grid')}>
      <Input
        label="A word of your own"
        className="flex-1 basis-36"
        autoComplete="off"
        value={word}
        onChange={({ target }) => setWord(onlyLetters(target.value).slice(0, MAX_WHEEL_LETTERS))}
      />
      <Button type="submit" disabled={short}>
        Add to grid
      </Button>
      <Button disabled={short} onClick={() => add('bonus')}>
        Add as bonus
      </Button>
    </Form>
  );
}

function Fields({ draft, edit }: DraftProps): ReactNode {
  const { letters, words, coinWord, group, pack } = asWordDraft(draft);
  return (
    <>
      <Input
        label="Letters"
        hint={`${MIN_WORD_LENGTH} to ${MAX_WHEEL_LETTERS}, for the wheel.`}
        autoComplete="off"
        autoCapitalize="characters"
        spellCheck={false}
        style={{ letterSpacing: '0.2em', fontWeight: 600 }}
        value={letters}
        onChange={({ target }) => edit({ letters: onlyLetters(target.value).slice(0, MAX_WHEEL_LETTERS) }, 'letters')}
      />
      <WordList draft={draft} edit={edit} />
      <OwnWord edit={edit} />
      <Select
        label="Coin word"
        hint="It stands apart from the crossword, and pays coins."
        none="None"
        value={coinWord ?? ''}
        options={words.map((word) => ({ value: word, label: word }))}
        onChange={(word) => edit({ coinWord: word || null, placements: null })}
      />
      <div className="grid grid-cols-2 gap-3">
        <Input label="Group" value={group} onChange={({ target }) => edit({ group: target.value }, 'group')} />
        <Input label="Pack" value={pack} onChange={({ target }) => edit({ pack: target.value }, 'pack')} />
      </div>
    </>
  );
}

export const editor: EditorPart = {
  identity: ['id'],
  Canvas,
  Fields,
  blank: { letters: '', words: [], bonusWords: [], coinWord: null, placements: null },
};
