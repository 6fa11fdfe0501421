import { createHash } from 'node:crypto';
import { z } from 'zod';
import { counted } from '#game/issue-words';
import { envelopeSchema } from '../store/envelope';
import { ACCOUNT_TABLES } from './account-tables';
import { LineSums } from './line-sums';

export const FORMAT = 'kibitz-export';
export const FORMAT_VERSION = 1;

const count = z.int().nonnegative();

export const headerSchema = z.object({ format: z.literal(FORMAT), version: count });

const event = envelopeSchema.safeExtend({ kind: z.literal('event') });
const sum = z.string().regex(/^\d{1,60}$/, 'expected digits');
const end = z.object({
  kind: z.literal('end'),
  events: count,
  players: count,
  tokens: count,
  sha256: z.string(),
  lineSums: z.array(z.tuple([sum, sum])).optional(),
});

/** Every line after the header. */
export const lineSchema = z.discriminatedUnion('kind', [event, end, ...ACCOUNT_TABLES.map(({ line }) => line)]);

export type Trailer = z.infer<typeof end>;
export type Entry = Exclude<z.infer<typeof lineSchema>, Trailer>;

export type AccountLine = Exclude<Entry, { kind: 'event' }>;

/** Builds the trailer. It hashes entries as parsed, so line ends, spacing and escapes do not count as damage. */
export class Tally {
  readonly counts: Partial<Record<Entry['kind'], number>> = {};
  readonly lineSums = new LineSums();
  private readonly hash = createHash('sha256');

  /** Takes an entry as `lineSchema` gives it, and gives its line. */
  add(entry: Entry): string {
    const { kind, ...fields } = entry;
    const line = `${JSON.stringify({ kind, ...fields })}\n`;
    this.hash.update(line);
    this.lineSums.add(line);
    this.counts[kind] = (this.counts[kind] ?? 0) + 1;
    return line;
  }

  trailer(): Trailer {
    const { event = 0, player = 0, token = 0 } = this.counts;
    return {
      kind: 'end',
      events: event,
      players: player,
      tokens: token,
      sha256: this.hash.copy().digest('hex'),
      lineSums: this.lineSums.written(),
    };
  }
}

export function describeCounts({ events, players, tokens }: Trailer): string {
  return `${counted(events, 'event')}, ${counted(players, 'account')} and ${counted(tokens, 'sign-in')}`;
}
