// Checks a section's JSON by hand: a document has up to a hundred million keys, too many for a schema library.
import { quote } from "#contract/api/describe-issue.ts";
import type { Key } from "#contract/api/editing-schemas.ts";
import { CURVES, type CurveName, INTERPOLATIONS, SHOW_LIMITS } from "#contract/limits/enums.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { sectionDocumentOf } from "../curves/keys.ts";
import { CURVE_LIMITS } from "../curves/limits.ts";
import type { PackBuilder } from "../curves/pack-builder.ts";
import type { Section } from "../curves/section-pack.ts";
import { SectionPacker } from "../curves/section-packer.ts";
import { FIRST_ANGLE, FIRST_LED, LED_MAX, LINEAR } from "../curves/segment.ts";

/** A section comes from the API with its show's `revision`, and may be sent back as it is. */
const SECTION_FIELDS = ["droneId", "isRecording", "curves", "revision"];
const INTERPOLATION_WORDS: readonly unknown[] = INTERPOLATIONS;

/** How a refusal names a track. It counts from 0, as the API does. */
export function trackLabelOf(index: number, name?: string): string {
  return name ? `Track ${index} (${quote(name)})` : `Track ${index}`;
}

/** Throws a 400 that begins with `trackLabel`, and names the drone, the curve and the key. */
export function readSection(json: unknown, trackLabel: string): Section {
  const packer = new SectionPacker();
  packSection(json, trackLabel, packer);
  return packer.finish()[0];
}

/** Replaces the given curves, checked as by `readSection`. An empty list removes a curve. */
export function withCurves(section: Section, curves: Partial<Record<CurveName, Key[]>>, trackLabel: string): Section {
  const document = sectionDocumentOf(section);
  return readSection({ ...document, curves: { ...document.curves, ...curves } }, trackLabel);
}

/** Adds a section to `packer`, and returns its drone's id. `position` in its track names one that has no id. */
export function packSection(json: unknown, trackLabel: string, packer: SectionPacker, position?: number): number {
  const unnamed = position === undefined ? trackLabel : `${trackLabel}, section ${position}`;
  if (!isObject(json)) throw refusal(unnamed, "the section", json, 'Give an object like {"droneId":7,"curves":{}}');
  const { droneId, isRecording = false, curves = {} } = json;
  if (!isBetween(droneId, 0, MAX_DRONES - 1) || !Number.isInteger(droneId)) {
    throw refusal(unnamed, "droneId", droneId, `Give a whole number from 0 to ${MAX_DRONES - 1}`);
  }
  const place = `${trackLabel}, drone ${droneId}`;
  for (const field in json) if (!SECTION_FIELDS.includes(field)) throw unknownField(place, field);
  if (typeof isRecording !== "boolean") throw refusal(place, "isRecording", isRecording, "Give true or false");
  if (!isObject(curves)) throw refusal(place, "curves", curves, 'Give an object like {"z":[{"timeS":0,"value":0}]}');
  for (const name in curves) {
    if (CURVES.some((curve) => curve === name)) continue;
    throw new RequestFailure(400, `${place}: there is no curve ${quote(name)}. Give one of ${CURVES.join(", ")}.`);
  }

  const builder = packer.beginSection(droneId, isRecording);
  for (const [curve, name] of CURVES.entries()) {
    const keys = curves[name];
    if (keys === undefined) continue;
    if (!Array.isArray(keys)) throw refusal(place, `curve ${name}`, keys, "Give a list of keys");
    packKeys(keys, curve, `${place}, curve ${name}`, builder);
  }
  return droneId;
}

function packKeys(keys: unknown[], curve: number, place: string, builder: PackBuilder): void {
  const { min, max, unit } = valueRangeOf(curve);
  const { slope } = CURVE_LIMITS;
  const slopeRemedy = `Give a number from ${-slope} to ${slope}, or leave it out`;
  const refuse = (i: number, field: string, value: unknown, remedy: string): RequestFailure =>
    refusal(`${place}, key ${i}`, field, value, remedy);

  let lastS = -1;
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i];
    if (!isObject(key)) throw refuse(i, "the key", key, 'Give an object like {"timeS":0,"value":0}');
    for (const field in key) if (!isKeyField(field)) throw unknownField(`${place}, key ${i}`, field);
    const { timeS, value, interpolation, inSlope, outSlope } = key;
    if (!isBetween(timeS, 0, SHOW_LIMITS.durationS)) {
      throw refuse(i, "timeS", timeS, `Give a number from 0 to ${SHOW_LIMITS.durationS}`);
    }
    if (timeS <= lastS) throw refuse(i, "timeS", timeS, `Times must ascend: give one after the last key's ${lastS}`);
    if (!isBetween(value, min, max)) throw refuse(i, "value", value, `Give a number from ${min} to ${max}${unit}`);
    const shape = interpolation === undefined ? LINEAR : INTERPOLATION_WORDS.indexOf(interpolation);
    if (shape < 0) throw refuse(i, "interpolation", interpolation, `Give one of ${INTERPOLATIONS.join(", ")}`);
    if (inSlope !== undefined && !isBetween(inSlope, -slope, slope)) throw refuse(i, "inSlope", inSlope, slopeRemedy);
    if (outSlope !== undefined && !isBetween(outSlope, -slope, slope))
      throw refuse(i, "outSlope", outSlope, slopeRemedy);
    builder.addKey(curve, timeS, value, shape, inSlope, outSlope);
    lastS = timeS;
  }
}

function valueRangeOf(curve: number): { min: number; max: number; unit: string } {
  const { positionCm, angleDeg } = CURVE_LIMITS;
  if (curve < FIRST_ANGLE) return { min: -positionCm, max: positionCm, unit: " (centimetres)" };
  if (curve < FIRST_LED) return { min: -angleDeg, max: angleDeg, unit: " (degrees)" };
  return { min: 0, max: LED_MAX, unit: "" };
}

function isKeyField(field: string): boolean {
  return (
    field === "timeS" || field === "value" || field === "interpolation" || field === "inSlope" || field === "outSlope"
  );
}

function isObject(json: unknown): json is Record<string, unknown> {
  return typeof json === "object" && json !== null && !Array.isArray(json);
}

function isBetween(json: unknown, min: number, max: number): json is number {
  return typeof json === "number" && json >= min && json <= max;
}

function refusal(place: string, field: string, value: unknown, remedy: string): RequestFailure {
  // JSON would print an overflowed 1e999 as null.
  const shown = value === undefined ? "missing" : typeof value === "number" ? String(value) : quote(value);
  return new RequestFailure(400, `${place}: ${field} is ${shown}. ${remedy}.`);
}

export function unknownField(place: string, field: string): RequestFailure {
  return new RequestFailure(400, `${place} has no field ${quote(field)}. Check the spelling, or leave it out.`);
}
