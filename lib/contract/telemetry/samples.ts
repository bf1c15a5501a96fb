// Telemetry as it arrives, from ingest to state.
import { bytesOf, columnOf } from "#core/drones/columns.ts";
import type { Telemetry } from "#proto";
import { fieldNamed, type TelemetryName } from "./fields.ts";

/** Each field's values in order of arrival. A drone may come more than once. */
export type TelemetrySamples = Partial<Record<TelemetryName, { ids: Uint16Array; values: Float64Array }>>;

export type WireSamples = Pick<Telemetry, "sampleFields" | "sampleCounts" | "sampleIds" | "sampleValues">;

export function samplesToWire(samples: ReadonlyMap<string, Record<"ids" | "values", ArrayLike<number>>>): WireSamples {
  const counts = new Uint32Array(samples.size);
  let total = 0;
  for (const { ids } of samples.values()) total += ids.length;
  const [allIds, allValues] = [new Uint16Array(total), new Float64Array(total)];
  let [field, at] = [0, 0];
  for (const { ids, values } of samples.values()) {
    allIds.set(ids, at);
    allValues.set(values, at);
    counts[field++] = ids.length;
    at += ids.length;
  }
  return {
    sampleFields: [...samples.keys()],
    sampleCounts: bytesOf(counts),
    sampleIds: bytesOf(allIds),
    sampleValues: bytesOf(allValues),
  };
}

/** Skips fields that this version does not know. Throws if the columns' lengths disagree. */
export function samplesFromWire({
  sampleFields,
  sampleCounts,
  sampleIds,
  sampleValues,
}: WireSamples): TelemetrySamples {
  const counts = columnOf(Uint32Array, sampleCounts, sampleFields.length);
  const total = counts.reduce((sum, count) => sum + count, 0);
  const [ids, values] = [columnOf(Uint16Array, sampleIds, total), columnOf(Float64Array, sampleValues, total)];
  const samples: TelemetrySamples = {};
  for (let index = 0, start = 0; index < counts.length; start += counts[index++]) {
    const field = fieldNamed(sampleFields[index]);
    const end = start + counts[index];
    if (field) samples[field.name] = { ids: ids.subarray(start, end), values: values.subarray(start, end) };
  }
  return samples;
}

/** Only the samples of these fields. */
export function pickSamples(all: WireSamples, names: readonly TelemetryName[]): WireSamples {
  const samples = samplesFromWire(all);
  return samplesToWire(new Map(names.flatMap((name) => (samples[name] ? [[name, samples[name]] as const] : []))));
}
