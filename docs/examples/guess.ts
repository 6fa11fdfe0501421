import { accept, refuse, z, type Game, type GameTypes } from 'kibitz/game';

const rules = z.strictObject({ highest: z.int().min(2).max(1000), tries: z.int().min(1).max(20) });
const command = z.object({ type: z.literal('guess'), number: z.int() });
const hint = z.enum(['higher', 'lower', 'right']);
const view = z.object({ highest: z.int(), triesLeft: z.int(), hints: z.array(hint) });

type Rules = z.infer<typeof rules>;

interface NumberChosen {
  type: 'NumberChosen';
  playerId: string;
  population: 'human' | 'simulated' | 'playtest';
  rulesVersion: number;
  rules: Rules;
  secret: number;
}

interface NumberGuessed {
  type: 'NumberGuessed';
  number: number;
  hint: z.infer<typeof hint>;
}

interface Match {
  start: NumberChosen;
  hints: NumberGuessed['hint'][];
}

export interface GuessTypes extends GameTypes {
  rules: Rules;
  start: object;
  command: z.infer<typeof command>;
  event: NumberChosen | NumberGuessed;
  publicEvent: { type: 'NumberChosen' } | NumberGuessed;
  match: Match;
  view: z.infer<typeof view>;
}

const triesLeft = ({ start, hints }: Match): number => start.rules.tries - hints.length;

function outcome(match: Match): 'won' | 'lost' | null {
  if (match.hints.includes('right')) return 'won';
  return triesLeft(match) === 0 ? 'lost' : null;
}

const guess: Game<GuessTypes> = {
  id: 'guess',
  title: 'Guess the Number',
  version: 1,
  seats: { min: 1, max: 1 },
  defaultRules: { highest: 100, tries: 7 },
  affects: { highest: 'play', tries: 'play' },
  schemas: { rules, start: z.strictObject({}), command, view },
  eventVersions: { NumberChosen: 1, NumberGuessed: 1 },

  start(_playerState, _options, { actor, rules, rulesVersion, random }) {
    if (actor.kind === 'system') return refuse('not-a-player', 'Only a player can start.', 'forbidden');
    const secret = 1 + random.below(rules.highest);
    return accept({
      events: [{ type: 'NumberChosen', playerId: actor.id, population: actor.kind, rulesVersion, rules, secret }],
    });
  },

  decide({ match }, { number }, { actor }) {
    const { playerId, secret } = match.start;
    if (actor.id !== playerId) return refuse('not-a-player', "This is another player's match.", 'forbidden');
    if (outcome(match)) return refuse('match-finished', 'This match is over.');
    const hint = number === secret ? 'right' : number < secret ? 'higher' : 'lower';
    return accept([{ type: 'NumberGuessed', number, hint }]);
  },

  begin: (event) => ({ start: event as NumberChosen, hints: [] }),
  evolve: (match, event) =>
    event.type === 'NumberGuessed' ? { ...match, hints: [...match.hints, event.hint] } : match,
  status: (match) => (outcome(match) ? 'finished' : 'playing'),

  summary(match) {
    const { playerId, population, rulesVersion } = match.start;
    const winnerId = outcome(match) === 'won' ? playerId : null;
    const scores = [triesLeft(match)];
    return {
      players: [playerId],
      population,
      rulesVersion,
      level: null,
      mode: 'solo',
      outcome: outcome(match),
      winnerId,
      scores,
    };
  },

  view: (match) => ({ highest: match.start.rules.highest, triesLeft: triesLeft(match), hints: match.hints }),
  show: (event) => (event.type === 'NumberChosen' ? { type: event.type } : event),
};

export default guess;
