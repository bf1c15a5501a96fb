// Fields of requests, each with the remedy that its 400 gives.

import { z } from "zod";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { parseIdRanges } from "#core/drones/id-ranges.ts";
import { MAX_COORDINATE_M } from "../limits/datagram-limits.ts";
import { refusedAs } from "../messages/validation.ts";

/** A whole number in a path or a query. */
export function integerText(min: number, max: number): z.ZodCoercedNumber {
  const error = `Give a whole number from ${min} to ${max}`;
  return z.coerce.number({ error }).min(min, { error }).max(max, { error }).int({ error });
}

export function oneOf<const Names extends readonly [string, ...string[]]>(
  names: Names,
): z.ZodEnum<z.core.util.ToEnum<Names[number]>> {
  return z.enum(names, { error: `Give one of ${names.join(", ")}` });
}

export const droneIdText = integerText(0, MAX_DRONES - 1);

export const idRanges = z
  .string({ error: "Give one text, like 1,5-9" })
  .describe("Ids and ranges, like 1,5-9")
  .superRefine((text, context) => {
    try {
      parseIdRanges(text);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      context.addIssue({ code: "custom", message: error.message, params: { code: "notIdRanges" } });
    }
  });

/** The same, read as ascending ids. */
export const idRangesText = idRanges.transform(parseIdRanges);

export function numberFrom(min: number, max: number): z.ZodNumber {
  const error = `Give a number from ${min} to ${max}`;
  return z.number({ error }).min(min, { error }).max(max, { error });
}

export function integerFrom(min: number, max: number): z.ZodNumber {
  const error = `Give a whole number from ${min} to ${max}`;
  return z.number({ error }).min(min, { error }).max(max, { error }).int({ error });
}

/** A number in a query. */
export function numberText(min: number, max: number): z.ZodCoercedNumber {
  const error = `Give a number from ${min} to ${max}`;
  return z.coerce.number({ error }).min(min, { error }).max(max, { error });
}

export const onOrOff = z.boolean({ error: "Give true or false" });

/** One axis of a place on stage. */
export const coordinateCm = numberFrom(-MAX_COORDINATE_M * 100, MAX_COORDINATE_M * 100);

/** The same for a place that is tied to the Earth, which the anchor may be any distance from. */
export const anyCoordinateCm = numberFrom(-5e9, 5e9);

export const droneId = integerFrom(0, MAX_DRONES - 1);

/** For every reader of text files. */
export const encodingOption = z
  .string()
  .refine(isEncoding, refusedAs("notEncoding", "Give a name such as utf-8, utf-16le, gbk or windows-1252"))
  .optional()
  .describe("Of the file's text, such as gbk or windows-1252; detected unless given");

function isEncoding(name: string): boolean {
  try {
    return Boolean(new TextDecoder(name));
  } catch {
    return false;
  }
}
