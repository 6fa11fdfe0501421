import type { Game } from '#game/game';
import { accept } from '#game/refusal';
import { analyse } from './analyse';
import { bot } from './bot';
import { BOT_NAMES } from './bot-roster';
import { commandSchema, startSchema } from './commands';
import { decide } from './decide';
import { EVENT_VERSIONS } from './events';
import { begin, evolve, status, summary } from './evolve';
import { DEFAULT_RULES, rulesSchema } from './rules';
import { due, extension } from './schedule';
import { create, seating } from './seating';
import { show } from './show';
import { simulation } from './simulation';
import { MineSeekerTypes } from './types';
import { viewSchema } from './view';

export type { MineSeekerTypes };

export const mineseeker: Game<MineSeekerTypes> = {
  id: 'mineseeker',
  title: 'Mine-Seeker',
  defaultRules: DEFAULT_RULES,
  schemas: { rules: rulesSchema, start: startSchema, command: commandSchema, view: viewSchema },
  eventVersions: EVENT_VERSIONS,

  start(_holdings, options, context) {
    const created = create(options, context);
    return created.ok ? accept({ events: created.value }) : created;
  },
  decide,
  begin,
  evolve,
  status,
  summary,

  view: (match) => match.view,
  show,
  showsAllAlike: true,

  due,
  dueSince: (match) => match.clockFrom,
  excuse: (match, outage) => (extension(match, outage) ? { type: 'excuse', outage } : null),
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
};
