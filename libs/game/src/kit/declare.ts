import { z } from 'zod';
import type { Achievements } from '../achievements';
import type { Bonus, Counter } from '../counters';
import type { Effect, Game, GameTypes } from '../game';
import { declareRules, rule } from '../rules';
import type { AnyDefinition, RuleShape } from './definition';
import { price, valuesOf } from './make-move';
import { bonusTitle, isPublic, stateOf, type Played } from './played';
import { sentenceCase } from './words';

// The parts of a `Game` that both kits make in the same way.

interface PlayedTypes extends GameTypes {
  match: Played;
}

/** What a kit adds to its author's declarations. */
interface Kit<Match> {
  readonly events: readonly string[];
  /** The commands that the kit takes from players itself. */
  readonly controls: readonly z.ZodObject<{ type: z.ZodLiteral<string> }>[];
  readonly rules: Readonly<Record<string, ReturnType<typeof rule>>>;
  /** The seats as a match ends, for achievements; null for any other event. */
  ending(event: { readonly type: string }, match: Match): readonly { playerId: string; won: boolean }[] | null;
}

export function rulesIn(shape: RuleShape | undefined, affects: Effect): Kit<never>['rules'] {
  const each = Object.entries(shape ?? {}).map(([name, schema]) => {
    const inner = schema.unwrap() as z.ZodType;
    const description = schema.description ?? inner.description ?? `${sentenceCase(name)}.`;
    return [name, rule(inner, schema.def.defaultValue, affects, description)] as const;
  });
  return Object.fromEntries(each);
}

type Shared =
  | 'id'
  | 'title'
  | 'description'
  | 'version'
  | 'defaultRules'
  | 'affects'
  | 'eventVersions'
  | 'namesEventsFreely'
  | 'counters'
  | 'scoring'
  | 'thresholds'
  | 'achievements';

export function declare<T extends PlayedTypes>(
  game: AnyDefinition,
  kit: Kit<T['match']>,
): Pick<Game<T>, Shared> & { schemas: Pick<Game<T>['schemas'], 'rules' | 'command'> } {
  const { id, title, description, version = 1, bonuses = {} } = game;
  const { schema, defaults, affects } = declareRules({ ...kit.rules, ...rulesIn(game.scoring, 'score') });
  const moves = Object.entries(game.moves).map(([name, { input = z.object({}) }]) =>
    input.safeExtend({ type: z.literal(name) }),
  );
  const command = z.discriminatedUnion('type', [...moves, ...kit.controls] as z.ZodObject[] as [z.ZodObject]);
  const thresholds = Object.entries(bonuses).flatMap(([bonus, { threshold }]) =>
    threshold ? [[threshold, { label: bonusTitle(game, bonus), axis: sentenceCase(threshold) }] as const] : [],
  );
  return {
    ...{ id, title, description, version, defaultRules: defaults, namesEventsFreely: true },
    affects: affects as Game<T>['affects'],
    schemas: { rules: schema, command: command as z.ZodType as z.ZodType<T['command']> },
    eventVersions: Object.fromEntries(kit.events.map((type) => [type, 1])) as Game<T>['eventVersions'],
    counters: countersOf(game),
    ...(Object.keys(bonuses).length > 0 && { scoring: { total: 'points', bonuses: bonusesOf(game) } }),
    ...(thresholds.length > 0 && { thresholds: Object.fromEntries(thresholds) }),
    ...(game.achievements && { achievements: achievementsOf(game, kit) }),
  };
}

function countFacts({ facts }: Played, type: string, seat: number): number {
  return facts.filter((fact) => fact.type === type && fact.seat === seat).length;
}

/** All are read from the match, so that a move that was taken back counts for nothing. */
function countersOf(game: AnyDefinition): Record<string, Counter<PlayedTypes>> {
  const paid = (label: string, id?: string): Counter<PlayedTypes> => ({
    label,
    secret: Object.entries(game.bonuses ?? {}).some(
      ([bonus, { on }]) => (id ?? bonus) === bonus && !isPublic(game, on),
    ),
    ofSeat: ({ earned }, seat) =>
      earned.reduce(
        (sum, each) => sum + (each.seat === seat && (id ?? each.bonus) === each.bonus ? each.points : 0),
        0,
      ),
  });
  const counters: Record<string, Counter<PlayedTypes>> = { moves: { label: 'Moves', ofMatch: ({ moves }) => moves } };
  for (const id of Object.keys(game.bonuses ?? {})) {
    counters.points = paid('Bonus points');
    counters[`${id}Points`] = paid(`${bonusTitle(game, id)} points`, id);
  }
  for (const [name, counted] of Object.entries(game.counters ?? {})) {
    counters[name] = {
      label: sentenceCase(name),
      secret: !isPublic(game, typeof counted === 'string' ? counted : null),
      ofSeat: (match, seat) =>
        typeof counted === 'string' ? countFacts(match, counted, seat) : counted(stateOf(game, match), seat),
    };
  }
  return counters;
}

function bonusesOf(game: AnyDefinition): Record<string, Bonus<PlayedTypes>> {
  const each = Object.entries(game.bonuses ?? {}).map(([id, bonus]): [string, Bonus<PlayedTypes>] => [
    id,
    {
      title: bonusTitle(game, id),
      facts: ({ facts }) => facts.flatMap(({ type, fields }) => (type === bonus.on ? JSON.stringify(fields) : [])),
      points: (fact, rules) => price(bonus, JSON.parse(String(fact)) as object, valuesOf(game.scoring ?? {}, rules)),
      paid: `${id}Points`,
      threshold: bonus.threshold,
    },
  ]);
  return Object.fromEntries(each);
}

/** They are credited as a match ends: until then a fact may be a secret, or be taken back. */
function achievementsOf<T extends PlayedTypes>(game: AnyDefinition, kit: Kit<T['match']>): Achievements<T> {
  // An achievement's id is global.
  const all = Object.entries(game.achievements ?? {}).map(([name, rest]) => ({ id: `${game.id}-${name}`, ...rest }));
  return {
    list: Object.fromEntries(
      all.map(({ id, title, description, on, times = 1 }) => {
        return [id, { title, description, goal: times, ...(on === 'win' && times > 1 && { repeated: true }) }];
      }),
    ),
    onEvent(event, { match, credit }) {
      for (const [seat, { playerId, won }] of ((match && kit.ending(event, match)) ?? []).entries()) {
        for (const { id, on } of all) {
          const value = on === 'win' || !match ? 0 : countFacts(match, on, seat);
          if (value > 0) credit(id, { playerId, value });
          else if (on === 'win' && won) credit(id, { playerId });
        }
      }
    },
  };
}
