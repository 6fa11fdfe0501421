import { flagSpikes, recommendPar, wilson } from 'kibitz/analytics';

export const advice = recommendPar({
  counts: [
    { moves: 8, attempts: 30 },
    { moves: 11, attempts: 40 },
    { moves: null, attempts: 30 },
  ],
  optimum: 8,
  currentPar: 8,
}); // { verdict: 'change', par: 11, achieved: 0.7, current: 0.3, … }

export const levels = flagSpikes(
  [20, 25, 70, 30].map((lost) => ({ players: 100, difficulty: lost / 100, ...wilson(lost, 100) })),
); // The third has { spike: true, neighbours: 0.25 }.
