// One VVIZ performance as a drone's curves.

import type { ImportOptions } from "#contract/api/import-schemas.ts";
import { vendorMessages } from "#contract/messages/vendor-import.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { YAW_AT_HEADING_0_DEG } from "#formats/export/vviz.ts";
import { CURVE_LIMITS } from "#model/curves/limits.ts";
import { FIRST_LED, LED_MAX, STEP, YAW } from "#model/curves/segment.ts";
import { JUMP_S } from "../show-builder/checked-keys.ts";
import type { Keys, ShowBuilder } from "../show-builder/show-format.ts";
import { addThinnedCurve } from "../show-builder/thinned-curve.ts";
import type { Action, Performance, Timing } from "./schemas.ts";

interface Interpretation extends Pick<ShowBuilder, "warn" | "omit"> {
  timing: Timing;
  frames: NonNullable<ImportOptions["vvizFrames"]>;
}

export function addPerformance(keys: Keys, drone: Performance, interpretation: Interpretation): void {
  addMotion(keys, drone.agentDescription, interpretation);
  const payloads = drone.payloadDescription ?? [];
  const lights = payloads.filter(({ type }) => type.toLowerCase() === "light");
  const actions = lights[0]?.payloadActions ?? [];
  const hasOthers = payloads.some(({ type }) => !/^(light|pyro)$/i.test(type));
  if (hasOthers) interpretation.warn(vendorMessages.vvizOtherPayloadsLeftOut());
  if (lights.length > 1) interpretation.warn(vendorMessages.vvizFirstLightOnly());
  if (actions.length === 0) interpretation.warn(vendorMessages.vvizNoLight());
  if (actions.some(({ w }) => w)) interpretation.warn(vendorMessages.vvizWhiteAdded());
  addLight(keys, actions.length > 0 ? actions : [{ r: 0, g: 0, b: 0 }], interpretation);
}

function addMotion(keys: Keys, agent: Performance["agentDescription"], { timing, omit }: Interpretation): void {
  const steps = agent.agentTraversal;
  const timesS = new Float64Array(steps.length + 1);
  timesS[0] = timing.timeOffsetSecs ?? 0;
  // Count periods rather than summing them, which would drift from the colour frames.
  let periods = 0;
  let givenS = timesS[0];
  for (const [i, { dt }] of steps.entries()) {
    if (typeof dt === "number") givenS += dt;
    else periods++;
    const timeS = periods === 0 ? givenS : givenS + periods / rateOf(timing, "defaultPositionRate");
    timesS[i + 1] = Math.max(timeS, timesS[i] + JUMP_S);
  }

  if (steps.some(({ dx, dy, dz }, i) => timesS[i] < 0 && (dx || dy || dz))) {
    omit({ code: "startCutOff", params: { seconds: `${-timesS[0]}` } });
  }

  const add = (curve: number, home: number, delta: "dx" | "dy" | "dz" | "dh", scale: number, base = 0) => {
    const values = new Float64Array(timesS.length);
    const limit = curve === YAW ? CURVE_LIMITS.angleDeg : CURVE_LIMITS.positionCm;
    let sum = home;
    for (let i = 0; i < values.length; i++) {
      if (i > 0) sum += steps[i - 1][delta] ?? 0;
      values[i] = base + sum * scale;
      if (Math.abs(values[i]) <= limit) continue;
      const most = limit / Math.abs(scale);
      throw new RequestFailure(400, vendorMessages.vvizStepsOutOfRange({ count: i, member: delta, sum, most }));
    }
    addThinnedCurve(keys, curve, ...fromShowStart(timesS, values));
  };
  add(0, agent.homeZ, "dz", 100);
  add(1, agent.homeX, "dx", 100);
  add(2, agent.homeY, "dy", 100);
  if (hasHeading(agent)) {
    add(YAW, agent.homeH ?? 0, "dh", -1, YAW_AT_HEADING_0_DEG);
  }
}

export function hasHeading({ homeH, agentTraversal }: Performance["agentDescription"]): boolean {
  return typeof homeH === "number" || agentTraversal.some(({ dh }) => dh);
}

/** Cuts off what a negative offset puts before time 0. */
function fromShowStart(timesS: Float64Array, values: Float64Array): [Float64Array, Float64Array] {
  if (timesS[0] >= 0) return [timesS, values];
  const last = timesS.findLastIndex((timeS) => timeS <= 0);
  const [times, rest] = [timesS.slice(last), values.slice(last)];
  if (times.length > 1) rest[0] += ((rest[1] - rest[0]) * -times[0]) / (times[1] - times[0]);
  times[0] = 0;
  return [times, rest];
}

function addLight(keys: Keys, actions: Action[], { timing, frames }: Interpretation): void {
  const offsetS = timing.timeOffsetSecs ?? 0;
  let frame = 0;
  const startsS = actions.map((action, i) => {
    if (i > 0) frame += (frames === "delay" ? action : actions[i - 1]).frames ?? 1;
    return Math.max(0, frame === 0 ? offsetS : offsetS + frame / rateOf(timing, "defaultColorRate"));
  });
  for (const [index, channel] of (["r", "g", "b"] as const).entries()) {
    let shown = Number.NaN;
    for (let i = 0; i < actions.length; i++) {
      const value = Math.min(actions[i][channel] + (actions[i].w ?? 0), LED_MAX);
      if (value === shown || startsS[i] === startsS[i + 1]) continue;
      keys.addKey(FIRST_LED + index, startsS[i], value, STEP);
      shown = value;
    }
  }
}

function rateOf(timing: Timing, name: "defaultPositionRate" | "defaultColorRate"): number {
  const rateHz = timing[name];
  if (!rateHz) throw new RequestFailure(400, vendorMessages.vvizRateMissing({ member: name }));
  return rateHz;
}
