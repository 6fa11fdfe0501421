import type { ArmEstimate } from './experiments';

/**
 * Running totals of independent units, each with a sum over a count of its own rows: a player's 0 or 1 over 1, or their
 * points over their matches. They give the ratio of the totals, and its error by the delta method.
 */
export class Moments {
  /** Those with at least one row. */
  units = 0;
  sum = 0;
  count = 0;
  private sumSquares = 0;
  private countSquares = 0;
  private products = 0;

  add(sum: number, count = 1): void {
    if (count === 0) return;
    this.units += 1;
    this.sum += sum;
    this.count += count;
    this.sumSquares += sum * sum;
    this.countSquares += count * count;
    this.products += sum * count;
  }

  /** Turns a unit that was added as 0 of 1 into 1 of 1. */
  succeed(): void {
    this.sum += 1;
    this.sumSquares += 1;
    this.products += 1;
  }

  merge(other: Moments): this {
    this.units += other.units;
    this.sum += other.sum;
    this.count += other.count;
    this.sumSquares += other.sumSquares;
    this.countSquares += other.countSquares;
    this.products += other.products;
    return this;
  }

  /** For units of 0 or 1, the error is √(p(1 − p) / n). Null with no rows. */
  estimate(): ArmEstimate | null {
    if (this.count === 0) return null;
    const value = this.sum / this.count;
    const squares = this.sumSquares - 2 * value * this.products + value * value * this.countSquares;
    return { value, standardError: Math.sqrt(Math.max(0, squares)) / this.count, players: this.units };
  }
}
