import { useRef, useState } from 'react';
import { randomFrom } from '#game/random';
import { sounds } from '../sounds';

/** The word being spelled, as indexes into the wheel's letters. */
export interface Spelling {
  readonly picked: readonly number[];
  readonly word: string;
  /** Which letter is at each place around the wheel. */
  readonly seats: readonly number[];
  /** As `picked`, but current between renders: a fast drag outruns them. */
  readonly latest: () => readonly number[];
  readonly add: (index: number) => void;
  /** Adds the first unused copy of a letter; false when the wheel has none. */
  readonly type: (letter: string) => boolean;
  readonly keep: (count: number) => void;
  readonly submit: () => void;
  readonly shuffle: () => void;
}

const random = randomFrom(Math.random);

export function useSpelling(letters: string, onWord: (word: string) => void): Spelling {
  const [picked, setPicked] = useState<readonly number[]>([]);
  const [seats, setSeats] = useState(() => Array.from(letters, (_, index) => index));
  const current = useRef(picked);
  const spell = (indexes: readonly number[]): string => indexes.map((index) => letters[index]).join('');
  const set = (indexes: readonly number[]): void => setPicked((current.current = indexes));
  const add = (index: number): void => {
    sounds.letter(current.current.length);
    set([...current.current, index]);
  };

  return {
    picked,
    word: spell(picked),
    seats,
    latest: () => current.current,
    add,
    type(letter) {
      const index = seats.find((one) => letters[one] === letter && !current.current.includes(one));
      if (index !== undefined) add(index);
      return index !== undefined;
    },
    keep: (count) => set(current.current.slice(0, count)),
    submit() {
      const word = spell(current.current);
      set([]);
      if (word) onWord(word);
    },
    shuffle() {
      let next = random.shuffle(seats);
      while (next.every((one, place) => one === seats[place])) next = random.shuffle(seats);
      setSeats(next);
    },
  };
}
