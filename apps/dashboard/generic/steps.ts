import type { AnyMove, BonusShown, MoveShown } from '#game/kit/shapes';
import { describeFact, describeMove } from '#game/kit/words';
import type { StepDescription } from '@/game-ui/contract';

/** A game's facts may bear any name, so a kit's events cannot be told apart by a `switch`. */
type Wording<Shown extends AnyMove> = {
  readonly [Type in Declared<Shown>['type']]?: (event: Declared<Shown> & { type: Type }) => string;
} & {
  /** Every fact of a kit's game has a `seat`. This gives its name, or nothing where it goes without saying. */
  readonly nameSeat?: (seat: number) => string | undefined;
};
type Declared<Shown extends AnyMove> = Shown extends unknown ? (string extends Shown['type'] ? never : Shown) : never;

const isBonus = (event: AnyMove): event is BonusShown => event.type === 'BonusEarned';
export const isMove = (event: AnyMove): event is MoveShown => event.type === 'MoveMade';

function describeEvent<Shown extends AnyMove>(event: Shown, wording: Wording<Shown>): string {
  if (isBonus(event)) return `${event.title} +${event.points}`;
  if (isMove(event)) {
    return (event.move ? describeMove(event.move) : 'A hidden move') + (event.automatic ? ' (automatic)' : '');
  }
  const word = (wording as Partial<Record<string, (event: Shown) => string>>)[event.type];
  if (word) return word(event);
  const { seat, ...fact } = event as AnyMove & { seat?: unknown };
  if (!wording.nameSeat || typeof seat !== 'number') return describeFact(event);
  const name = wording.nameSeat(seat);
  return describeFact({ ...fact, ...(name && { seat: name }) });
}

export function describeEvents<Shown extends AnyMove>(
  events: readonly Shown[],
  wording: Wording<Shown>,
): StepDescription {
  const describe = (event: Shown): string => describeEvent(event, wording);
  const [title = 'A hidden step', ...details] = events.filter((event) => !isBonus(event)).map(describe);
  return { title, details, bonuses: events.filter(isBonus).map(describe) };
}

export function inOneLine({ title, details = [], bonuses = [] }: StepDescription): string {
  return [title, ...details, ...bonuses].join(' · ');
}

export const SEAT_COLORS = Array.from({ length: 8 }, (_, seat) => `var(--seat-${seat})`);
