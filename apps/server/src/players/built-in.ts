import { hash } from 'node:crypto';
import type { Actor, Game, Population } from '#game/game';
import { ANONYMOUS, type Member } from '#protocol/players';
import { hostedGames } from '../runtime/games';
import { memoised } from '../runtime/memoised';
import { randomText } from '../runtime/secrets';

/** Players who need no account: staff, bots and simulated players. */

export const DESIGNER_ID = 'playtest';
export const DESIGNER_TOKEN_MEMBER: Member = { id: DESIGNER_ID, name: 'Designer token', role: 'admin' };
export const STAFF_PREFIX = 'staff_';

const PLAYTESTER = /^playtest-(\d+)$/;

export function playtestActor(id: string): Actor {
  return { id, kind: 'playtest', timeZone: 'UTC', skipsLocks: true };
}

/** Whoever `kibitz dev` puts in this seat. */
export function playtester(seat: number): Actor {
  return playtestActor(`${DESIGNER_ID}-${seat + 1}`);
}

export const PLAYER_PREFIX = 'p_';
export const SIMULATED_PREFIX = 'sim_';

export function newPlayerId(): string {
  return `${PLAYER_PREFIX}${randomText(9)}`;
}

const CREATURES = 'Otter Heron Lynx Wren Newt Ibex Mole Finch Stoat Crane Gecko Hare Moth Tern Vole Koi'.split(' ');
const DESIGNER_NAME = 'Designer';
const STANDARD_BOT = /^bot-(easy|medium|hard)(-\d)?$/;

const botNamesIn = memoised(
  (games: readonly Game[]) => new Map(games.flatMap((game) => Object.entries(game.botNames ?? {}))),
);

/** The names that Kibitz gives by itself. */
export function builtInNames(): string[] {
  return [ANONYMOUS, DESIGNER_NAME, ...botNamesIn(hostedGames()).values()];
}

/** A simulated player has one of these, and three digits. */
export const SIMULATED_NAMES = CREATURES.map((creature) => `Sim ${creature}`);

export function isSimulated(playerId: string): boolean {
  return playerId.startsWith(SIMULATED_PREFIX);
}

/** A standard bot is known by its id alone, since its matches stay when its game leaves the configuration. */
function botName(playerId: string): string | undefined {
  const declared = botNamesIn(hostedGames()).get(playerId);
  if (declared !== undefined || !STANDARD_BOT.test(playerId)) return declared;
  return playerId
    .replace(STANDARD_BOT, '$1 bot$2')
    .replace('-', ' ')
    .replace(/^./, (first) => first.toUpperCase());
}

export function isBot(playerId: string): boolean {
  return botName(playerId) !== undefined;
}

function isStaff(playerId: string): boolean {
  return playerId === DESIGNER_ID || playerId.startsWith(STAFF_PREFIX);
}

export function populationOf(playerId: string): Population {
  if (isStaff(playerId) || PLAYTESTER.test(playerId)) return 'playtest';
  return isSimulated(playerId) || isBot(playerId) ? 'simulated' : 'human';
}

export function builtInName(playerId: string): string | undefined {
  if (isStaff(playerId)) return DESIGNER_NAME;
  if (PLAYTESTER.test(playerId)) return playerId.replace(PLAYTESTER, 'Player $1');
  if (!isSimulated(playerId)) return botName(playerId);
  const number = parseInt(hash('sha256', playerId).slice(0, 8), 16);
  return `${SIMULATED_NAMES[number % SIMULATED_NAMES.length]} ${100 + ((number >>> 8) % 900)}`;
}

/** For a command that the server sends on behalf of a bot, or of a player in a duel. */
export function actorOf(id: string): Actor {
  return { id, kind: populationOf(id), timeZone: 'UTC', skipsLocks: false };
}
