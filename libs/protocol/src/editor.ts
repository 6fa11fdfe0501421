import { z } from 'zod';
import { DRAFT_VERDICTS } from '#game/editing';
import { PREFERENCES } from '#game/levels';
import { levelReport } from './catalog';
import { commandId } from './common';
import { match } from './matches';
import { route } from './route';

const draft = z
  .record(z.string(), z.unknown())
  .describe('A level as its file would hold it. With no `par`, it gets the suggested one.');
const view = z.unknown().describe("What the game's board draws.");
const shownMove = z.object({ move: z.looseObject({}), view });
const levelVersion = z.int().min(0).nullable();
const forecast = z.object({ score: z.number().describe('Higher is harder.'), baseline: z.number().nullable() });

export const getDraft = route({
  method: 'GET',
  path: '/editor/:game/levels/:id',
  summary: 'A level to edit, or a new one that starts from it',
  access: 'designer',
  query: z.object({ copy: z.stringbool().optional().describe('Gives it a free id and place.') }),
  strict: true,
  response: z.object({ draft, baseVersion: levelVersion.describe('To publish it with. Null for a new level.') }),
});

export const examination = z.object({
  verdict: z.enum(DRAFT_VERDICTS).describe('`unproven`: the game has chance or secrets, so no search can tell.'),
  fault: z.string().nullable().describe('Why it cannot be playtested or published.'),
  notes: z.array(z.string()),
  completed: draft.nullable().describe('As it would be published, with its par and layout. Null with a `fault`.'),
  view: view.describe('At the start. Null if it is invalid.'),
  optimum: z.int().nullable(),
  suggestedPar: z
    .int()
    .nullable()
    .describe("As far over the optimum as the pars of the game's levels that are nearest in length."),
  line: z.array(shownMove).nullable().describe('A shortest solution.'),
  firstMoves: z
    .object({
      count: z.int(),
      losing: z.array(shownMove).describe('After these it cannot be solved.'),
      unknown: z.int().describe('How many the budget left unjudged.'),
    })
    .nullable(),
  forecast: forecast.nullable().describe('Only with `predict`.'),
  version: levelVersion.describe('Of the level that has this id now. Publishing needs it to be the `baseVersion`.'),
});
export type Examination = z.infer<typeof examination>;

export const examineDraft = route({
  method: 'POST',
  path: '/editor/:game/examine',
  summary: 'Check and solve a draft; a client that leaves ends the search',
  access: 'designer',
  dryRun: true,
  body: z.object({
    draft,
    predict: z.boolean().default(false).describe('Also predict its difficulty, which takes longer.'),
  }),
  bulk: true,
  strict: true,
  response: examination,
});

export const playtestDraft = route({
  method: 'POST',
  path: '/editor/:game/playtest',
  summary: "Start the designer's match on a draft, which stays unpublished",
  access: 'designer',
  body: z.object({ draft, commandId: commandId.optional() }),
  bulk: true,
  strict: true,
  response: match,
  status: 201,
});

export const publishDraft = route({
  method: 'POST',
  path: '/editor/:game/publish',
  summary: 'Publish a draft, unless someone has changed its level since it was opened',
  access: 'designer',
  audited: ['levels'],
  body: z.object({
    draft,
    baseVersion: levelVersion.describe('The one that came with the draft. Null for a new level.'),
    prefer: z.enum(PREFERENCES).optional().describe('By default, a par that the draft changes wins over a tuned one.'),
  }),
  bulk: true,
  strict: true,
  response: levelReport.extend({ version: z.int().describe('The `baseVersion` for its next edit.') }),
  status: 201,
});

const ids = z.array(z.string().max(64)).min(1).max(10_000);

export const reorderLevels = route({
  method: 'POST',
  path: '/editor/:game/order',
  summary: 'Change the order of play within groups; no id changes',
  access: 'designer',
  audited: ['levels'],
  body: z.object({
    before: ids.describe('A run of levels in their present order, or all of them.'),
    after: ids.describe('The same levels in their new order.'),
  }),
  bulk: true,
  strict: true,
  response: levelReport,
});

export const suggestedFix = z.object({
  label: z.string(),
  cells: z.array(z.object({ row: z.int(), column: z.int() })).describe('Those that it changes, from 0.'),
  draft,
  view,
  optimum: z.int(),
  score: z.number(),
});
export type SuggestedFix = z.infer<typeof suggestedFix>;

export const suggestFixes = route({
  method: 'GET',
  path: '/editor/:game/levels/:id/fixes',
  summary: 'One-step edits that leave a level solvable and are predicted to be easier, the easiest first',
  access: 'designer',
  strict: true,
  response: z.object({
    score: z.number().nullable().describe('Of the level as it is.'),
    baseVersion: z.int(),
    tried: z.int().describe('All edits, or as many as six seconds allow.'),
    solvable: z.int().describe('Of those, proven with little more work than the level itself.'),
    items: z.array(suggestedFix),
  }),
});
