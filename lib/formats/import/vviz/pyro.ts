import { YAW_AT_HEADING_0_DEG } from "#formats/export/vviz.ts";
import { readDescription } from "#model/pyro/description.ts";
import { termsOf } from "#model/pyro/terms.ts";
import type { FileEffect } from "../show-builder/file-effects.ts";
import { hasHeading } from "./performance.ts";
import type { Payload, Performance } from "./schemas.ts";

export function effectsOf({ agentDescription, payloadDescription }: Performance): FileEffect[] {
  // A drone without a heading faces south in the file, and north here.
  const frontDeg = hasHeading(agentDescription) ? 0 : YAW_AT_HEADING_0_DEG;
  const payloads = (payloadDescription ?? []).filter(({ type }) => type.toLowerCase() === "pyro");
  return payloads.map((payload) => ({ ...timingOf(payload), ...aimOf(payload, frontDeg) }));
}

/** `eventTime` is the firing. Only the description tells how much later it shows, and for how long. */
function timingOf({ eventTime, vdl, swarmstage: own }: Payload): FileEffect {
  const text = typeof vdl === "string" ? vdl.trim() : "";
  const description = typeof vdl === "string" ? text || null : vdl;
  if (typeof eventTime !== "number") return {};
  const after = (delayS: number): number => Math.round((eventTime + delayS) * 1e6) / 1e6;
  if (own) return { ...own, description, timeS: after(own.delayS) };
  const { prefireS, durationS } = readDescription(text);
  const statesDuration = termsOf(text).some((term) => "quantity" in term && term.quantity === "durationS");
  return {
    description,
    timeS: after(prefireS),
    prefireS: prefireS || null,
    durationS: statesDuration ? durationS : null,
  };
}

/** `tilt` is from straight up, and may lean backwards. */
function aimOf({ pan, tilt }: Payload, frontDeg: number): FileEffect {
  const signedDeg = (degrees: number): number => degrees + 360 * Math.floor(0.5 - degrees / 360);
  const leanDeg = typeof tilt === "number" ? signedDeg(tilt) : 0;
  const panDeg = pan ?? (leanDeg % 180 === 0 ? null : 0);
  return {
    pitchDeg: typeof tilt === "number" ? 90 - Math.abs(leanDeg) : tilt,
    yawDeg: typeof panDeg === "number" ? signedDeg(panDeg + frontDeg + (leanDeg < 0 ? 180 : 0)) : panDeg,
  };
}
