import type { Position } from '../../store/event-store';

export type ToProjector =
  { readonly type: 'hurry'; readonly position: Position } | { readonly type: 'damaged' } | { readonly type: 'stop' };

export type FromProjector =
  | { readonly type: 'position'; readonly position: Position | null }
  | { readonly type: 'applied'; readonly events: number; readonly faults: number }
  | { readonly type: 'failed' };
