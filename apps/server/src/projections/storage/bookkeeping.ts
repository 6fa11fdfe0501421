import { table, type Tables } from '../table';

/** One row. `fingerprint` names the code that wrote the read models, and `position` means something only in its log. */
export const checkpoint = table(
  'projection_checkpoint',
  { id: 'int', fingerprint: 'text', log_id: 'text', position: 'text?', tables: 'text' },
  { key: ['id'] },
);

/** Where each stream's next append starts. */
export const revisions = table(
  'projection_revisions',
  { stream: 'text', revision: 'int' },
  { key: ['stream'], merge: { revision: 'max' } },
);

/** A career's fold at some earlier revision, so that picking it up costs the same however long it is. */
export const snapshots = table('projection_snapshots', { stream: 'text', folded: 'json' }, { key: ['stream'] });

export const BOOKKEEPING = [revisions, snapshots, checkpoint];

export type Bookkeeping = Tables<(typeof BOOKKEEPING)[number]>;
