import type { Game } from '#game/game';
import { achievements } from './achievements';
import { analyse } from './analysis';
import { commandSchema, startSchema } from './commands';
import { decide, legalMoves, start } from './decide';
import { editing } from './editing';
import { EVENT_VERSIONS } from './events';
import { begin, evolve } from './evolve';
import { idOf, indexLevels } from './level';
import { differences, inForce, reconcile, ruleDefaults } from './level-changes';
import { recognises } from './level-file';
import { outlineLevel, showLevel } from './level-forms';
import { predictLevel } from './predict';
import { readLevels, shippedFile, shippedLevels } from './read-levels';
import { affects, checkGates, DEFAULT_RULES, rulesSchema } from './rules';
import { simulation } from './simulation';
import { attempts, counters, leaderboard, par } from './statistics';
import type { CollapseTypes } from './types';
import { show, summary, viewSchema } from './view';
import { career } from './view-career';

export const collapse: Game<CollapseTypes> = {
  id: 'collapse',
  title: 'Collapse Logic',
  version: 1,
  seats: { min: 1, max: 1 },
  defaultRules: DEFAULT_RULES,
  affects,
  schemas: { rules: rulesSchema, start: startSchema, command: commandSchema, view: viewSchema },
  eventVersions: EVENT_VERSIONS,
  checkRules: checkGates,
  start,
  decide,
  begin,
  evolve,
  status: ({ view }) => (view.outcome ? 'finished' : 'playing'),
  summary,
  moves: legalMoves,
  view: ({ view }) => view,
  show,
  showsAllAlike: true,
  career,
  levels: {
    shipped: shippedLevels,
    shippedFile,
    idOf,
    recognises,
    read: readLevels,
    index: indexLevels,
    order: ({ levels }) => levels.map(({ id }) => id),
    show: showLevel,
    outline: outlineLevel,
    differences,
    editing,
    predict: predictLevel,
    ruleDefaults,
    inForce,
    reconcile,
  },
  offline: { board: ({ boardHash }) => boardHash, quit: { type: 'quit' } },
  simulation,
  analyse,

  attempts,
  par,
  counters,
  // Merges are charted level by level, and only where blocks can merge.
  counterSections: [],
  achievements,
  leaderboard,
};
