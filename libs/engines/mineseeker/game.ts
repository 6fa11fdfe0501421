import type { Game } from '#game/game';
import { accept } from '#game/refusal';
import { achievements } from './achievements';
import { analyse } from './analyse';
import { bot } from './bot';
import { BOT_NAMES } from './bot-roster';
import { commandSchema, startSchema } from './commands';
import { decide } from './decide';
import { EVENT_VERSIONS } from './events';
import { begin, evolve, status, summary } from './evolve';
import { legalMoves } from './legal-moves';
import { affects, DEFAULT_RULES, rulesSchema } from './rules';
import { due, extension } from './schedule';
import { create, seating } from './seating';
import { show } from './show';
import { simulation } from './simulation';
import { counters, counterSections, scoring } from './statistics';
import type { MineSeekerTypes } from './types';
import { bothHaveMoved, viewSchema } from './view';

export const mineseeker: Game<MineSeekerTypes> = {
  id: 'mineseeker',
  title: 'Mine-Seeker',
  version: 1,
  seats: { min: 2, max: 2 },
  defaultRules: DEFAULT_RULES,
  affects,
  schemas: { rules: rulesSchema, start: startSchema, command: commandSchema, view: viewSchema },
  eventVersions: EVENT_VERSIONS,

  start(_playerState, options, context) {
    const created = create(options, context);
    return created.ok ? accept({ events: created.value }) : created;
  },
  decide,
  begin,
  evolve,
  status,
  summary,

  moves: ({ view }, playerId) => legalMoves(view, playerId),
  view: (match) => match.view,
  show,
  showsAllAlike: true,

  due,
  dueSince: (match) => match.clockFrom,
  extendDeadline: (match, outage) => (extension(match, outage) ? { type: 'extendDeadline', outage } : null),
  bot,
  botNames: BOT_NAMES,
  seating,
  quickMatch: {
    wanted: (options) => 'opponent' in options && options.opponent === 'anyone',
    mode: 'quick',
    join: { type: 'join' },
  },

  simulation,
  analyse,

  counters,
  counterSections,
  scoring,
  thresholds: {
    endgameThreshold: { label: 'Endgame threshold', axis: 'Mines left when the endgame begins' },
    safeCellMinimum: { label: 'Safe-cell minimum', axis: 'Cells that one click must open' },
  },
  achievements,
  leaderboard: {
    by: 'rating',
    label: 'Rating',
    method:
      'A Glicko-2 rating; the smaller its deviation, the surer it is. A match counts once both players have moved, and a lead over one opponent counts up to two wins.',
    wayIn: 'Play a match against another person to get a rating. Matches against bots are not rated.',
    wasContested: ({ view }) => bothHaveMoved(view),
  },
};
