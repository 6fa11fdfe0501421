import type { Game, Viewer } from '#game/game';
import { refuse, type Refusal } from '#game/refusal';
import { HOUR } from '#game/time';
import { achievements } from './achievements';
import { analyse } from './analyse';
import { overEverywhereAt } from './calendar';
import { evolveCareer, NEW_CAREER } from './career';
import { careerViewSchema } from './career-view';
import { careerCommandSchema, commandSchema, startSchema } from './commands';
import { decide, decideCareer } from './decide';
import { EVENT_VERSIONS } from './events';
import { begin, evolve, status, summary, type Board } from './evolve';
import { levelSupport } from './levels/support';
import { affects, DEFAULT_RULES, rulesSchema } from './rules';
import { simulation } from './simulation/simulation';
import { start } from './start';
import { attempts, leaderboard, thresholds } from './statistics';
import type { WordPlayTypes } from './types';
import { show, viewSchema } from './view';
import { viewCareer } from './view-career';

/** Everyone gets the same daily puzzle, so another player's board would give it away. */
function refuseViewer({ playerId, view }: Board, viewer: Viewer, now: number): Refusal | null {
  if (view.mode !== 'daily' || viewer.designer || viewer.playerId === playerId) return null;
  const opensAt = overEverywhereAt(view.date);
  if (now >= opensAt) return null;
  const hours = Math.ceil((opensAt - now) / HOUR);
  const wait = hours === 1 ? 'the hour' : `${hours} hours`;
  const detail = `This daily puzzle opens to others once its day is over everywhere, within ${wait}.`;
  return refuse('daily-not-over', detail, 'forbidden');
}

export const wordplay: Game<WordPlayTypes> = {
  id: 'wordplay',
  title: 'WordPlay',
  version: 2,
  seats: { min: 1, max: 1 },
  defaultRules: DEFAULT_RULES,
  affects,
  schemas: { rules: rulesSchema, start: startSchema, command: commandSchema, view: viewSchema },
  eventVersions: EVENT_VERSIONS,
  start,
  decide,
  begin,
  evolve,
  status,
  summary,
  view: (board) => board.view,
  show,
  showsAllAlike: true,
  refuseViewer,
  career: {
    initial: NEW_CAREER,
    schemas: { command: careerCommandSchema, view: careerViewSchema },
    decide: decideCareer,
    evolve: evolveCareer,
    view: viewCareer,
    wallet: { coins: ({ coins }) => coins, adjust: (amount) => ({ type: 'adjustCoins', amount }) },
  },
  levels: levelSupport,
  simulation,
  analyse,

  attempts,
  thresholds,
  achievements,
  leaderboard,
};
