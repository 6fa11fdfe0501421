export interface Correction {
  /** What the release had wrong. */
  why: string;
  /** Tried on `METHOD PATH`. */
  request: RegExp;
  /** Changes the pinned answer in place: JSON as it is, CSV as a list of rows. `recording` is `v1` or `tuned`. */
  correct(answer: any, asked: { recording: string; path: string; body?: any }): void;
}

/** The only ways in which today's answers differ from the release's, added fields aside. */
export const CORRECTIONS: Correction[] = [];
