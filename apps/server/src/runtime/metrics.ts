import { Counter, Gauge, Registry } from 'prom-client';

export interface Sample<Label extends string> {
  readonly labels: Record<Label, string>;
  readonly value: number;
}

type Read<Value> = () => Value | Promise<Value>;

/** The process's Prometheus registry. */
export class Metrics extends Registry {
  /** `read` is called at each scrape, which waits for it and fails if it throws. */
  gauge(name: string, help: string, read: Read<number>): void {
    const gauge: Gauge = new Gauge({ name, help, registers: [this], collect: async () => gauge.set(await read()) });
  }

  /** As `gauge`, with a series for each sample. What is not known is left out, since a zero would be believed. */
  gauges<Label extends string>(name: string, help: string, labelNames: Label[], read: Read<Sample<Label>[]>): void {
    const collect = async (): Promise<void> => {
      const samples = await read();
      gauge.reset();
      for (const { labels, value } of samples) gauge.set(labels, value);
    };
    const gauge: Gauge<Label> = new Gauge({ name, help, labelNames, registers: [this], collect });
  }

  counter<Label extends string = never>(name: string, help: string, labelNames: Label[] = []): Counter<Label> {
    return new Counter({ name, help, labelNames, registers: [this] });
  }
}
