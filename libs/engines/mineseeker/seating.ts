import type { Actor, Context, Population, Seating } from '#game/game';
import { accept, refuse, type Result } from '#game/refusal';
import { SIDES, type Side } from './board';
import { BOT_IDS } from './bot-roster';
import type { RematchStart, Start } from './commands';
import type { MineSeekerEvent, Mode } from './events';
import type { Match } from './evolve';
import { drawMines } from './minefield';
import { SCHEDULER_ONLY, turnClock } from './schedule';
import type { MineSeekerTypes } from './types';
import { offerer, sideOf } from './view';

const QUICK_TURN_SECONDS = 60;

type MatchContext = Context<MineSeekerTypes>;

function populationWith(population: Population, { kind }: Actor): Population {
  if (population === 'simulated' || kind === 'simulated') return 'simulated';
  return kind === 'playtest' ? 'playtest' : population;
}

interface Joining {
  readonly playerId: string;
  readonly population: Population;
  readonly turnSeconds: number | null;
  /** Drawn unless given. */
  readonly first?: Side;
}

function beginPlay({ playerId, population, turnSeconds, first }: Joining, context: MatchContext): MineSeekerEvent[] {
  const { random, now } = context;
  return [
    { type: 'MinesLaid', mines: drawMines(random) },
    { type: 'PlayerJoined', playerId, population, first: first ?? random.pick(SIDES), ...turnClock(turnSeconds, now) },
  ];
}

export function create(options: Start, context: MatchContext): Result<MineSeekerEvent[]> {
  if ('rematchOf' in options) return createRematch(options, context);
  const { opponent = 'invite', strength = 'medium' } = options;
  const { actor, rules, rulesVersion } = context;
  const mode: Mode = opponent === 'anyone' ? 'quick' : opponent;
  const turnSeconds = mode === 'quick' ? QUICK_TURN_SECONDS : (options.turnSeconds ?? null);
  const population = populationWith(mode === 'bot' ? 'simulated' : 'human', actor);
  return accept([
    { type: 'MatchCreated', playerId: actor.id, population, mode, turnSeconds, rematchOf: null, rulesVersion, rules },
    ...(mode === 'bot' ? beginPlay({ playerId: BOT_IDS[strength], population, turnSeconds }, context) : []),
  ]);
}

function createRematch(options: RematchStart, context: MatchContext): Result<MineSeekerEvent[]> {
  const { actor, rules, rulesVersion } = context;
  if (actor.kind !== 'system') return SCHEDULER_ONLY;
  const { red, blue, first, population, mode, turnSeconds, rematchOf } = options;
  return accept([
    { type: 'MatchCreated', playerId: red, population, mode, turnSeconds, rematchOf, rulesVersion, rules },
    ...beginPlay({ playerId: blue, population, turnSeconds, first }, context),
  ]);
}

export function join({ view, population }: Match, context: MatchContext): Result<MineSeekerEvent[]> {
  const { actor } = context;
  if (sideOf(view, actor.id)) return refuse('already-seated', 'You have a seat in this match already.');
  if (view.outcome) return refuse('match-finished', 'This match is over. Start a new one.');
  if (view.turn) return refuse('match-full', 'Both seats are taken. You can still watch.');
  const joining = { playerId: actor.id, population: populationWith(population, actor), turnSeconds: view.turnSeconds };
  return accept(beginPlay(joining, context));
}

export const seating: Seating<MineSeekerTypes> = {
  leave({ view }, playerId) {
    if (!view.outcome) return { type: 'resign' };
    const asker = offerer(view);
    return asker && { type: asker === sideOf(view, playerId) ? 'withdrawRematch' : 'declineRematch' };
  },
  needsOthers: ({ type }) => type === 'join' || type === 'rematch',
  startsClock: (event) => event.type === 'PlayerJoined' && event.turnEndsAt !== undefined,
  awaits({ view }) {
    const playerId = view.turn && view.seats[view.turn].playerId;
    return playerId ? [playerId] : [];
  },
};
