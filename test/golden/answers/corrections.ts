export interface Correction {
  /** What the release had wrong. */
  why: string;
  /** Tried on `METHOD PATH`. */
  request: RegExp;
  /** Changes the pinned answer in place: JSON as it is, CSV as a list of rows. `recording` is `v1` or `tuned`. */
  correct(answer: any, asked: { recording: string; path: string; body?: any }): void;
}

/** The only ways in which today's answers differ from the release's, added fields aside. */
export const CORRECTIONS: Correction[] = [
  {
    why: 'The one finished duel of v1 was rated, though it was resigned after a single move.',
    request: /^GET \/api\/v1\/(leaderboards\/mineseeker\?population=human|players\/p_[\w-]+$|me\/data)/,
    correct(answer, { recording }) {
      if (recording !== 'v1') return;
      if (answer.items) Object.assign(answer, { items: [], total: 0 });
      else Object.assign((answer.profile ?? answer).mineseeker, { standing: null, ratings: [] });
    },
  },
];
