import type { ResultField } from '#protocol/results';

export type Field = ResultField | 'par';

/** Words that may stand before a field's own. */
const LEAD = '(?:(?:is|has|was|did|n|num|number|of|total|event|attempt|trial|level|puzzle|game|client|server) )*';

/** What exports call each field, the likeliest first. A pattern matches a whole header, as lower-case words. */
const NAMES: Record<Field, string[]> = {
  player: [
    '(?:player|user) ?(?:id|uuid|key)?',
    '(?:\\w+ )?(?:player|user|account|participant|subject|customer|member)(?: pseudo)? ?(?:id|uuid|key|name)?',
    'uid|pid|(?:device|install|installation|distinct|anonymous|visitor|client) ?id',
  ],
  level: ['(?:level|lvl|stage|puzzle|map|mission|board) ?(?:name|id|key|number|num|no|index)?'],
  won: ['won|win|success(?:ful)?|succeeded|solved|completed?|cleared|passed|victory', 'result|outcome', 'status'],
  time: [
    'time ?stamp|date ?time|ts|(?<!(?:total|level|puzzle|game) )time|(?:created|played|occurred|started|finished|ended|completed) ?(?:at|on)',
    '(?:start|end) ?(?:time|timestamp)|date',
  ].map((names) => `(?:${names})(?: (?:utc|ms|millis|micros|unix|epoch))?`),
  moves: ['(?:n|num)?(?:moves|steps|turns)(?: (?:used|made|taken|count))?|(?:move|step|turn) ?count'],
  seconds: [
    '(?:\\w+ )?(?:duration|elapsed(?: time)?|time (?:spent|taken|elapsed))(?: (?:in )?(?:s|secs?|seconds))?',
    '(?:(?:play|solve|completion) ?)?time (?:in )?(?:s|secs?|seconds)|(?:play|solve|total|level|puzzle|game) ?time|secs?|seconds',
  ],
  id: ['id|(?:attempt|result|event|insert) ?(?:id|uuid)|uuid'],
  par: ['par'],
};

const PATTERNS = Object.entries(NAMES).flatMap(([field, names]) =>
  names.map((name) => {
    // `level_id` and `game_id` name something other than an attempt.
    return { field: field as Field, pattern: new RegExp(`^${field === 'id' ? '' : LEAD}(?:${name})$`) };
  }),
);

/** Ids of a sitting, which stand for the player in a study where each person plays once. */
const SITTING = /^(?:game|session|run) ?id$/;

function words(header: string): string {
  return header
    .slice(0, 200)
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
}

export function resembledField(header: string): Field | undefined {
  const name = words(header);
  return PATTERNS.find(({ pattern }) => pattern.test(name))?.field;
}

/** The header most like `field`. It is only ever a suggestion. */
export function lookalike(field: Field, headers: readonly string[]): string | undefined {
  const own = headers.filter((header) => resembledField(header) === field);
  const [best] = PATTERNS.filter((entry) => entry.field === field).flatMap(({ pattern }) =>
    own.filter((header) => pattern.test(words(header))),
  );
  return best ?? (field === 'player' ? headers.find((header) => SITTING.test(words(header))) : undefined);
}
