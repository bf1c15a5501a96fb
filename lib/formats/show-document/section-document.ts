// Checks a section's JSON by hand: a document has up to a hundred million keys, too many for a schema library.

import { quote } from "#contract/api/validation-issues.ts";
import { CURVES, INTERPOLATIONS, SHOW_LIMITS } from "#contract/limits/show-limits.ts";
import { located } from "#contract/messages/define-messages.ts";
import { documentMessages as messages } from "#contract/messages/show-document.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import type { CodedMessage, MessageParam } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { CURVE_LIMITS, valueRangeOf } from "#model/curves/limits.ts";
import type { PackBuilder } from "#model/curves/pack-builder.ts";
import type { Section } from "#model/curves/section-pack.ts";
import { SectionPacker } from "#model/curves/section-packer.ts";
import { LINEAR } from "#model/curves/segment.ts";

/** A section comes from the API with its show's `revision`, and may be sent back as it is. */
const SECTION_FIELDS = ["droneId", "isRecording", "curves", "revision"];
const INTERPOLATION_NAMES: readonly unknown[] = INTERPOLATIONS;

const EXAMPLES = {
  section: '{"droneId":7,"curves":{}}',
  curves: '{"z":[{"timeS":0,"value":0}]}',
  key: '{"timeS":0,"value":0}',
};

const OUT_OF_RANGE = {
  position: messages.keyPositionOutOfRange,
  angle: messages.keyAngleOutOfRange,
  led: messages.keyColorOutOfRange,
};

type Place = CodedMessage | string;

/** How a refusal names a track. It counts from 0, as the API does. */
export function trackLabelOf(index: number, name?: string): CodedMessage {
  return name ? messages.documentNamedTrack({ index, name: quote(name) }) : messages.documentTrack({ index });
}

/** Throws a 400 that begins with `track`, and names the drone, the curve and the key. */
export function readSection(json: unknown, track: Place): Section {
  const packer = new SectionPacker();
  packSection(json, track, packer);
  return packer.finish()[0];
}

/** Adds a section to `packer`, and returns its drone's id. Refusals call it `section` until that id is known. */
export function packSection(json: unknown, track: Place, packer: SectionPacker, section = track): number {
  if (!isObject(json))
    throw refusal(section, messages.sectionNotObject({ value: shown(json), example: EXAMPLES.section }));
  const { droneId, isRecording = false, curves = {} } = json;
  if (!isBetween(droneId, 0, MAX_DRONES - 1) || !Number.isInteger(droneId)) {
    throw refusal(section, messages.sectionBadDroneId({ value: shown(droneId), most: MAX_DRONES - 1 }));
  }
  const place = messages.documentDrone({ place: track, droneId });
  for (const field in json) if (!SECTION_FIELDS.includes(field)) throw unknownField(place, field);
  if (typeof isRecording !== "boolean")
    throw refusal(place, messages.sectionBadRecordingFlag({ value: shown(isRecording) }));
  if (!isObject(curves))
    throw refusal(place, messages.sectionCurvesNotObject({ value: shown(curves), example: EXAMPLES.curves }));
  for (const name in curves) {
    if (CURVES.some((curve) => curve === name)) continue;
    throw refusal(place, messages.sectionUnknownCurve({ name: quote(name), curves: [...CURVES] }));
  }

  const builder = packer.beginSection(droneId, isRecording);
  for (const [curve, name] of CURVES.entries()) {
    const keys = curves[name];
    if (keys === undefined) continue;
    if (!Array.isArray(keys)) throw refusal(place, messages.sectionCurveNotList({ curve: name, value: shown(keys) }));
    packKeys(keys, curve, place, builder);
  }
  return droneId;
}

function packKeys(keys: unknown[], curve: number, drone: CodedMessage, builder: PackBuilder): void {
  const { kind, least, most } = valueRangeOf(curve);
  const outOfRange = OUT_OF_RANGE[kind];
  const { slope } = CURVE_LIMITS;
  const { durationS } = SHOW_LIMITS;
  const keyAt = (index: number): CodedMessage =>
    messages.documentKey({ place: messages.documentCurve({ place: drone, curve: CURVES[curve] }), index });
  const badSlope = (index: number, member: string, value: unknown): RequestFailure =>
    refusal(keyAt(index), messages.keyBadSlope({ member, value: shown(value), least: -slope, most: slope }));

  let lastS = -1;
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i];
    if (!isObject(key)) throw refusal(keyAt(i), messages.keyNotObject({ value: shown(key), example: EXAMPLES.key }));
    for (const field in key) if (!isKeyField(field)) throw unknownField(keyAt(i), field);
    const { timeS, value, interpolation, inSlope, outSlope } = key;
    if (!isBetween(timeS, 0, durationS)) {
      throw refusal(keyAt(i), messages.keyTimeOutOfRange({ value: shown(timeS), most: durationS }));
    }
    if (timeS <= lastS) throw refusal(keyAt(i), messages.keyTimeNotAscending({ value: timeS, lastS }));
    if (!isBetween(value, least, most)) throw refusal(keyAt(i), outOfRange({ value: shown(value), least, most }));
    const shape = interpolation === undefined ? LINEAR : INTERPOLATION_NAMES.indexOf(interpolation);
    if (shape < 0) {
      const choices = [...INTERPOLATIONS];
      throw refusal(keyAt(i), messages.keyBadInterpolation({ value: shown(interpolation), choices }));
    }
    if (inSlope !== undefined && !isBetween(inSlope, -slope, slope)) throw badSlope(i, "inSlope", inSlope);
    if (outSlope !== undefined && !isBetween(outSlope, -slope, slope)) throw badSlope(i, "outSlope", outSlope);
    builder.addKey(curve, timeS, value, shape, inSlope, outSlope);
    lastS = timeS;
  }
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

function shown(value: unknown): MessageParam {
  if (value === undefined) return messages.documentNoValue();
  // JSON would print an overflowed 1e999 as null.
  return typeof value === "number" ? String(value) : quote(value);
}

export function refusal(place: Place, message: CodedMessage): RequestFailure {
  return new RequestFailure(400, located(place, message));
}

export function unknownField(place: Place, field: string): RequestFailure {
  return new RequestFailure(400, messages.documentUnknownMember({ place, name: quote(field) }));
}
