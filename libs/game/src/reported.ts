import { z } from 'zod';
import { MAX_STARS } from './attempts';
import type { Game, GameTypes } from './game';
import { refuse } from './refusal';
import { declareRules, rule, whole } from './rules';
import { isoTime } from './time';

/** One attempt at a game whose rules run elsewhere. A field that was not reported is left out. */
export interface AttemptReported {
  readonly type: 'AttemptReported';
  readonly ingest: string;
  /** A hash of its identity, which tells a repeat. */
  readonly key: string;
  /** Kibitz's id of the player, never the studio's. */
  readonly player: string;
  readonly level: string;
  readonly won: boolean;
  readonly time?: number;
  /** In place of a `time`: the earliest of the rows below it in its file, for the same player and level. */
  readonly notAfter?: number;
  readonly moves?: number;
  readonly seconds?: number;
}

/** The events of a reported game's stream, all at schema version 1. An ingest is one file, or one post. */
export type ReportedEvent =
  | { readonly type: 'IngestStarted'; readonly ingest: string; readonly file: string | null; readonly rows: number }
  | AttemptReported
  | { readonly type: 'IngestFinished'; readonly ingest: string }
  | { readonly type: 'IngestWithdrawn'; readonly ingest: string };

/** A reported attempt as a match, which is over as it begins. */
export interface ReportedMatch extends Pick<AttemptReported, 'player' | 'level' | 'won'> {
  readonly time: number | null;
  readonly moves: number | null;
  readonly seconds: number | null;
}

interface ReportedTypes extends GameTypes {
  rules: { pars: Record<string, number> };
  event: AttemptReported;
  match: ReportedMatch;
}

export const PLAYED_ELSEWHERE = refuse(
  'played-elsewhere',
  'This game is played elsewhere and only reports its results, so there are no moves to make, watch or replay.',
);

const STAFF_ONLY = refuse('designer-only', 'Only staff may see a reported attempt.', 'forbidden');
const MAX_PAR = 100_000;

/** Nothing says which pars were in force where an attempt was played. */
export const REPORTED_RULES_VERSION = 1;

const rules = declareRules({
  pars: rule(z.record(z.string().min(1).max(200), whole(1, MAX_PAR)), {}, 'score', "Today's pars, by level."),
});

const view = z.object({
  level: z.string(),
  won: z.boolean(),
  time: z.iso.datetime().nullable(),
  moves: z.int().nullable(),
  seconds: z.number().nullable(),
});

export function reportedMatch({ player, level, won, time, moves, seconds }: AttemptReported): ReportedMatch {
  return { player, level, won, time: time ?? null, moves: moves ?? null, seconds: seconds ?? null };
}

export interface ReportedDefinition {
  readonly id: string;
  readonly title: string;
  /** The order of play. Other levels follow in natural order. */
  readonly levels: readonly string[];
}

/** A game that cannot be played here. Its levels are those that its attempts name. */
export function reported({ id, title, levels }: ReportedDefinition): Game {
  const game: Game<ReportedTypes> = {
    id,
    title,
    version: 1,
    seats: { min: 1, max: 1 },
    reported: { levels },
    defaultRules: rules.defaults,
    affects: rules.affects,
    schemas: { rules: rules.schema, start: z.looseObject({}), command: z.never(), view },
    eventVersions: { AttemptReported: 1 },
    start: () => PLAYED_ELSEWHERE,
    decide: () => PLAYED_ELSEWHERE,
    begin: reportedMatch,
    evolve: (match) => match,
    status: () => 'finished',
    summary: ({ player, level, won }) => ({
      players: [player],
      population: 'human',
      rulesVersion: REPORTED_RULES_VERSION,
      level,
      mode: 'reported',
      outcome: won ? 'solved' : 'failed',
      winnerId: null,
      scores: [Number(won)],
    }),
    view: ({ level, won, time, moves, seconds }) => ({
      level,
      won,
      time: time === null ? null : isoTime(time),
      moves,
      seconds,
    }),
    show: ({ type }) => ({ type }),
    // Its id is easy to guess, and its player goes by the studio's own id.
    refuseViewer: (_, { staff }) => (staff ? null : STAFF_ONLY),
    attempts: { levels: () => [], board: () => '', of: ({ won }) => ({ solved: won, clean: true, hints: 0 }) },
    par: {
      rule: 'pars',
      stars: (moves, par) => (moves <= par ? MAX_STARS : 1),
      awarded: () => ({ par: 0, stars: 0, group: 0 }),
    },
  };
  return game;
}
