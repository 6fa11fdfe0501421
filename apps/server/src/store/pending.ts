import type { Append } from '#game/append';
import { RevisionConflict } from './event-store';

/** An append that waits for the next shared commit. */
export interface Pending {
  readonly append: Append;
  readonly body: string;
  resolve(): void;
  reject(error: unknown): void;
}

export function conflictOf({ stream, revision }: Append): RevisionConflict {
  return new RevisionConflict(`${stream} is not at revision ${revision}.`);
}
