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

  get contentType(): string {
    return this.#registry.contentType;
  }

  gauge(series: Series, read: () => Reading): void {
    new Gauge({
      ...this.#describe(series),
      collect() {
        this.reset();
        const values = labelled(series, read());
        if (values.length === 0 && !series.label) this.remove();
        for (const [labels, value] of values) this.set(labels, value);
      },
    });
  }

  counter(series: Series, readTotal: () => Reading): void {
    new Counter({
      ...this.#describe(series),
      collect() {
        this.reset();
        const values = labelled(series, readTotal());
        if (values.length === 0 && !series.label) this.remove();
        for (const [labels, value] of values) this.inc(labels, value);
      },
    });
  }

  /** Returns the function that records one observation. */
  histogram(series: Omit<Series, "label">, buckets: number[]): (value: number) => void {
    const histogram = new Histogram({ ...this.#describe(series), buckets });
    return (value) => histogram.observe(value);
  }

  render(): Promise<string> {
    return this.#registry.metrics();
  }

  #describe({ name, help, label }: Series): {
    name: string;
    help: string;
    labelNames: string[];
    registers: Registry[];
  } {
    return { name: PREFIX + name, help, labelNames: label ? [label] : [], registers: [this.#registry] };
  }
}

function labelled({ label = "" }: Series, reading: Reading): Array<[Record<string, string>, number]> {
  if (reading === undefined) return [];
  if (typeof reading === "number") return [[{}, reading]];
  return Object.entries(reading).map(([labelValue, value]) => [{ [label]: labelValue }, value]);
}
