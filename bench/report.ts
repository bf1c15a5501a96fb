/** One measured figure, and whether it reaches its target if it has one. */
export interface Figure {
  name: string;
  value: string;
  target?: { text: string; isMet: boolean };
}

export interface Section {
  title: string;
  figures: Figure[];
}

/** A benchmark yields each section as soon as it is measured. */
export type Benchmark = () => AsyncGenerator<Section>;

export function atMost(name: string, value: number, limit: number, unit = "", digits = 2): Figure {
  return { ...noted(name, value, unit, digits), target: { text: `≤ ${limit}${unit}`, isMet: value <= limit } };
}

export function atLeast(name: string, value: number, limit: number, unit = "", digits = 2): Figure {
  return { ...noted(name, value, unit, digits), target: { text: `≥ ${limit}${unit}`, isMet: value >= limit } };
}

export function noted(name: string, value: number, unit = "", digits = 2): Figure {
  return { name, value: `${value.toFixed(digits)}${unit}` };
}

export function percentile(values: readonly number[], percent: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.max(0, Math.ceil((percent / 100) * sorted.length) - 1)] ?? Number.NaN;
}

export function printSection({ title, figures }: Section): void {
  console.log(`\n${title}`);
  for (const { name, value, target } of figures) {
    const verdict = target ? `${target.isMet ? "met   " : "MISSED"}  ${target.text}` : "";
    console.log(`  ${name.padEnd(52)}${value.padStart(24)}  ${verdict}`.trimEnd());
  }
}

/** The median of some runs, which is what a target judges, followed by their least and greatest. */
export function spread(values: readonly number[], figureOf: (median: number) => Figure, digits = 1): Figure {
  const figure = figureOf(percentile(values, 50));
  const range = [Math.min(...values), Math.max(...values)].map((value) => value.toFixed(digits));
  return { ...figure, value: `${figure.value} (${range.join("–")})` };
}
