export interface Correction {
  /** What the release had wrong. */
  why: string;
  /** Tried on `METHOD PATH`. */
  request: RegExp;
  /** Changes the pinned answer in place: JSON as it is, CSV as a list of rows. `recording` is `v1` or `tuned`. */
  correct?(answer: any, asked: { recording: string; path: string; body?: any }): void;
  /** Or the fields that may differ, as in `.answer.items.3.reached`. A snapshot pins what they hold instead. */
  fields?: RegExp;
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
  {
    why: 'Players of a replaced board were missing from its level’s funnel, as if they had dropped out before it.',
    request: /^GET \S+\/analytics\/collapse\/(difficulty|levels\/w1_02)/,
    fields: /\.(reached|cleared|left)$|^\.answer(\.figures)?\.[12]\.(value|n|low|high)$/,
  },
  {
    why: 'So were their matches, and triggers met outside any board had no match behind them.',
    request: /^GET \S+\/matches\?.*slice=(first\S+w1_02\S+(cleared|left)|triggers)/,
    fields: /^\.answer\.(items|next)/,
  },
  {
    why: 'Bonuses took another sample than Thresholds for the same figure. What it gave is now that figure’s `played`.',
    request: /^GET \S+\/analytics\/(mineseeker|wordplay)\/bonuses(?!.*rulesVersion)/,
    fields: /^\.answer(\.sections\.[01]\.figures)?\.\d+\.(value|n|players|low|high|slice)$/,
  },
  {
    why: 'Averages had no interval, so these cells were empty.',
    request: /^\w+ \S+\/(levels\/\w+|preview|history)\?.*format=csv/,
    fields: /^\.answer\.\d+\.\w*(low|high)$/i,
  },
  {
    why: 'The estimate of WordPlay’s grants, and with it of the coins that they pay, ran high.',
    request: /^\w+ \S+\/(analytics\/wordplay\/threshold|rules\/wordplay\/preview)/,
    fields: /\.(assumption|bonusesGranted|coinsEarned|recommended|achieved)$|\.(before|after)?\.?(value|low|high)$|^\.answer\.\d+\.(before|after)$/i,
  },
];
