import type { PyroEffect } from "#contract/api/pyro-schemas.ts";
import { shortTurn } from "#model/curves/segment.ts";
import { readDescription } from "#model/pyro/description.ts";
import { GENERATOR } from "./drone-id-marks.ts";
import { type ExportableShow, inChunks, litChannel, type Samples, sampleTimesS } from "./samples.ts";

/** A heading of 0 faces the audience, which is to the south, and headings grow anticlockwise. */
export const YAW_AT_HEADING_0_DEG = 180;

/** One drone's samples are in memory at a time. VVIZ has no place for drones' names. */
export async function* writeVviz(
  show: ExportableShow,
  rateHz: number,
  signal?: AbortSignal,
): AsyncIterable<Uint8Array> {
  const timesS = sampleTimesS(show.durationS, rateHz);
  function* performance(index: number, id: number, samples: Samples): Generator<string> {
    yield `${index > 0 ? "," : ""}\n{"id":${id},"agentDescription":{`;
    const turns = samples.yawsDeg.some((yawDeg) => yawDeg !== 0);
    yield* motion(samples, timesS, rateHz, turns);
    yield '},"payloadDescription":[{"id":0,"type":"Light","colorType":"RGB","payloadActions":[';
    yield* light(samples.colors, timesS.length);
    yield "]}";
    for (const [place, effect] of (show.drones[index].effects ?? []).entries()) {
      yield `,${JSON.stringify({ id: place + 1, ...pyroPayload(effect, turns) })}`;
    }
    yield "]}";
  }

  const settings = JSON.stringify({
    version: "1.0",
    generator: GENERATOR,
    defaultPositionRate: rateHz,
    defaultColorRate: rateHz,
    timeOffsetSecs: 0,
    performanceName: show.name,
    coordinateFrame: "ogl",
    eventTags: show.cues.map(({ timeS, name }) => ({ time: timeS, tagType: "Cue", tagID: name })),
  });
  yield Buffer.from(`${settings.slice(0, -1)},"performances":[`);
  for (const [index, { id }] of show.drones.entries()) {
    signal?.throwIfAborted();
    const samples = await show.sample(index, timesS);
    yield* inChunks(performance(index, id, samples));
  }
  yield Buffer.from("\n]}\n");
}

/** Each step is a difference of rounded positions, so that rounding errors do not accumulate. */
function* motion(
  { positionsCm, yawsDeg }: Samples,
  timesS: Float64Array,
  rateHz: number,
  turns: boolean,
): Generator<string> {
  const mm = (sample: number, axis: number) => Math.round(positionsCm[sample * 3 + axis] * 10);
  const stepM = (sample: number, axis: number) => (mm(sample, axis) - mm(sample - 1, axis)) / 1000;
  const centidegrees = (sample: number) => Math.round((YAW_AT_HEADING_0_DEG - yawsDeg[sample]) * 100);

  yield `"homeX":${mm(0, 1) / 1000},"homeY":${mm(0, 2) / 1000},"homeZ":${mm(0, 0) / 1000},`;
  if (turns) yield `"homeH":${centidegrees(0) / 100},`;
  yield '"agentTraversal":[';
  for (let i = 1; i < timesS.length; i++) {
    const dh = turns ? `,"dh":${shortTurn((centidegrees(i) - centidegrees(i - 1)) / 100).toFixed(2)}` : "";
    const dt = timesS[i] === i / rateHz ? "" : `,"dt":${timesS[i] - timesS[i - 1]}`;
    yield `${i > 1 ? "," : ""}{"dx":${stepM(i, 1)},"dy":${stepM(i, 2)},"dz":${stepM(i, 0)}${dh}${dt}}`;
  }
  yield "]";
}

/** `eventTime` is the firing. A drone that is written without a heading faces south there, and north here. */
function pyroPayload(effect: PyroEffect, hasHeading: boolean): object {
  const { timeS, durationS, description, yawDeg, pitchDeg, prefireS, channel } = effect;
  const delayS = Math.min(timeS, prefireS ?? readDescription(description ?? "").prefireS);
  return {
    ...{ type: "Pyro", eventTime: Math.round((timeS - delayS) * 1e6) / 1e6, vdl: description ?? "" },
    ...(yawDeg !== null && { pan: (yawDeg + (hasHeading ? 0 : YAW_AT_HEADING_0_DEG) + 360) % 360 }),
    ...(pitchDeg !== null && { tilt: 90 - pitchDeg }),
    swarmstage: { delayS, durationS, prefireS, channel },
  };
}

/** An action a frame, since readers disagree about `frames`. */
function* light(colors: Uint8Array, count: number): Generator<string> {
  for (let i = 0; i < count; i++) {
    yield `${i > 0 ? "," : ""}{"r":${litChannel(colors, i, 0)},"g":${litChannel(colors, i, 1)},"b":${litChannel(colors, i, 2)}}`;
  }
}
