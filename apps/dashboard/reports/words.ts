import type { GameDescription } from '#protocol/server';
import { useScope } from './scope';

const PLAYED = {
  failAtFirst: 'fail to solve it cleanly at first',
  optimum: 'Optimum',
  evenOptimum: 'Even the optimum',
  madePar: 'Three stars',
  madeParSign: '★★★',
  makePar: 'earn three stars',
  parRate: 'three-star rate',
  publish: 'Publish',
};

/** A reported game has no stars, undo or hints, nobody has solved it for the optimum, and Kibitz cannot change it. */
const REPORTED: typeof PLAYED = {
  failAtFirst: 'lose their first attempt',
  optimum: 'Fewest seen',
  evenOptimum: 'Even the fewest moves seen',
  madePar: 'Within par',
  madeParSign: 'Within par',
  makePar: 'win within par',
  parRate: 'rate within par',
  publish: 'Save',
};

export type Words = typeof PLAYED;

export function wordsOf({ reported }: GameDescription): Words {
  return reported ? REPORTED : PLAYED;
}

export function useWords(): Words {
  return wordsOf(useScope().description);
}
