import { Counter, Gauge, Registry } from 'prom-client';

/** The process's Prometheus registry. */
export class Metrics extends Registry {
  /** `read` is called at each scrape. */
  gauge(name: string, help: string, read: () => number): void {
    const gauge: Gauge = new Gauge({ name, help, registers: [this], collect: () => gauge.set(read()) });
  }

  counter<Label extends string = never>(name: string, help: string, labelNames: Label[] = []): Counter<Label> {
    return new Counter({ name, help, labelNames, registers: [this] });
  }
}
