import { Counter, Gauge, Histogram, Registry } from "prom-client";

const PREFIX = "swarmstage_";

/** A value, or one for each value of a label. `undefined` leaves the series out. */
type Reading = number | undefined | Record<string, number>;

interface Series {
  /** Without the `swarmstage_` prefix, in base units; a counter's ends in `_total`. */
  name: string;
  help: string;
  /** Never a drone, station or address: their number has no bound. */
  label?: string;
}

/** A service's Prometheus metrics. Gauges and counters are read when scraped, so the frame path pays nothing. */
export class Metrics {
  readonly #registry = new Registry();
  readonly #scrapeListeners: Array<() => void> = [];

  get contentType(): string {
    return this.#registry.contentType;
  }

  gauge(series: Series, read: () => Reading): void {
    const gauge: Gauge = new Gauge({ ...this.#describe(series), collect: () => refill(gauge, series, read()) });
  }

  counter(series: Series, readTotal: () => Reading): void {
    const counter: Counter = new Counter({
      ...this.#describe(series),
      collect: () => refill(counter, series, readTotal()),
    });
  }

  /** Returns the function that records one observation. */
  histogram(series: Omit<Series, "label">, buckets: number[]): (value: number) => void {
    const histogram = new Histogram({ ...this.#describe(series), buckets });
    return (value) => histogram.observe(value);
  }

  onScrape(listener: () => void): void {
    this.#scrapeListeners.push(listener);
  }

  render(): Promise<string> {
    for (const listener of this.#scrapeListeners) listener();
    return this.#registry.metrics();
  }

  #describe({ name, help, label }: Series) {
    return { name: PREFIX + name, help, labelNames: label ? [label] : [], registers: [this.#registry] };
  }
}

function refill(metric: Gauge | Counter, { label }: Series, reading: Reading): void {
  metric.reset();
  if (typeof reading === "number") metric.inc(reading);
  else if (!label) metric.remove();
  else for (const [labelValue, value] of Object.entries(reading ?? {})) metric.inc({ [label]: labelValue }, value);
}
