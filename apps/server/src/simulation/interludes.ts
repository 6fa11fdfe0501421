/** Something that is done at a time in the middle of a simulated run. */
export interface Interlude {
  readonly at: number;
  act(): Promise<unknown>;
}

/** Holds every party at each interlude's time until it is done, so that no earlier match gets the later rules. */
export class Interludes {
  private done = 0;
  private waiting: { resolve(): void; reject(error: unknown): void }[] = [];

  /** `interludes` are in order of time. */
  constructor(
    private readonly interludes: readonly Interlude[],
    private playing: number,
  ) {}

  /** A party calls this before each move. */
  async reach(time: number): Promise<void> {
    while (time >= (this.interludes[this.done]?.at ?? Infinity)) {
      await new Promise<void>((resolve, reject) => {
        this.waiting.push({ resolve, reject });
        this.actIfAllWait();
      });
    }
  }

  partyDone(): void {
    this.playing -= 1;
    this.actIfAllWait();
  }

  private actIfAllWait(): void {
    const { waiting } = this;
    if (waiting.length === 0 || waiting.length < this.playing) return;
    this.waiting = [];
    this.interludes[this.done]?.act().then(
      () => {
        this.done += 1;
        for (const party of waiting) party.resolve();
      },
      (error: unknown) => waiting.forEach((party) => party.reject(error)),
    );
  }
}
