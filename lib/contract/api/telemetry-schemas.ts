import { z } from "zod";
import type { TelemetryField } from "../telemetry/fields.ts";
import { API_GROUPS, type TelemetryJson } from "../telemetry/json.ts";

/** The members that the telemetry table adds to a drone. */
export const telemetryShape = Object.fromEntries<z.ZodType>(
  Array.from(API_GROUPS, ([group, fields]) => {
    const shape = Object.fromEntries(fields.map((field) => [field.key, schemaOf(field)]));
    return [group, z.object(shape).nullable().describe("Null until it is reported")];
  }),
) as { [Group in keyof TelemetryJson]: z.ZodType<TelemetryJson[Group], TelemetryJson[Group]> };

function schemaOf(field: TelemetryField): z.ZodType {
  const schema = field.isRequired ? knownSchemaOf(field) : knownSchemaOf(field).nullable();
  return field.unit ? schema.describe(`In ${field.unit}`) : schema;
}

function knownSchemaOf({ type, values }: TelemetryField): z.ZodType {
  if (!values) return type === Float32Array ? z.number() : z.int();
  return values[0] === false ? z.boolean() : z.enum([...new Set([...values.map(String), "unknown"])]);
}
