import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { z } from "zod";
import { OfferSchema, StreamMessageSchema, VenueChangeSchema } from "#proto";
import { limits, limitsChange } from "../api/limit-schemas.ts";
import { groundings } from "../api/logbook-schemas.ts";
import { parseRequest } from "../api/parse-request.ts";
import { readiness } from "../api/readiness-schemas.ts";
import {
  oscSettings,
  oscStatus,
  showControl,
  showControlChange,
  timecodeSettings,
} from "../api/show-control-schemas.ts";
import { fleetStart, recorderStatus } from "../api/show-schemas.ts";
import { conditionsChange, failureOrder, simulator } from "../api/simulator-schemas.ts";
import { venue, venueChange } from "../api/venue-schemas.ts";
import { toStruct } from "./codec.ts";
import * as codecs from "./codecs.ts";

const SCHEMAS = {
  limitsCodec: [limits],
  limitsChangeCodec: [limitsChange],
  readinessCodec: [readiness],
  groundingsCodec: [groundings],
  venueCodec: [venue],
  venueChangeCodec: [venueChange],
  conditionsCodec: [conditionsChange],
  failureCodec: [failureOrder],
  simulatorCodec: [simulator],
  showControlChangeCodec: [showControlChange],
  portSettingsCodec: [timecodeSettings, oscSettings],
  partialPortSettingsCodec: [oscSettings.partial()],
  timecodeStatusCodec: [showControl.shape.timecode.shape.status],
  oscStatusCodec: [oscStatus],
  recorderStatusCodec: [recorderStatus],
  fleetStartCodec: [fleetStart],
};

/** A value in a JSON schema's shape. It leaves out what is optional, and empties the rest, from `emptyFrom` levels down. */
function sampleOf(schema, emptyFrom, counter, givesAll = false) {
  const isEmpty = emptyFrom <= 0;
  const choices = schema.anyOf ?? [schema.type].flat().map((type) => ({ ...schema, type }));
  if (isEmpty && choices.some(({ type }) => type === "null")) return null;
  const { type, properties, required = [], items, enum: values } = choices[0];
  if (values) return values.at(isEmpty ? 0 : -1);
  if (type === "array") return isEmpty ? [] : [1, 2].map(() => sampleOf(items, emptyFrom, counter));
  if (type === "object") {
    if (choices[0].additionalProperties?.type === "string") return isEmpty ? {} : { name: "文" };
    if (!properties) return isEmpty ? {} : { list: [1, "two"] };
    const given = Object.entries(properties).filter(([name]) => emptyFrom > 1 || givesAll || required.includes(name));
    return Object.fromEntries(given.map(([name, part]) => [name, sampleOf(part, emptyFrom - 1, counter)]));
  }
  const count = ++counter.count;
  return { string: ["", `文 ${count}`], integer: [0, count], number: [0, count + 0.1], boolean: [false, true] }[type][
    isEmpty ? 0 : 1
  ];
}

const overTheBus = (schema, init) => fromBinary(schema, toBinary(schema, create(schema, init)));

test.each(Object.entries(codecs))(
  "%s keeps every field of the API's schema, whether full, empty or left out",
  (name, codec) => {
    const { schema, toWire, fromWire } = codec;
    for (const shape of SCHEMAS[name].map((one) => z.toJSONSchema(one, { unrepresentable: "any" }))) {
      const values = [0, 2, 3, Infinity].map((emptyFrom) => sampleOf(shape, emptyFrom, { count: 0 }));
      // A change that sets a part to null, zero or an empty list differs from one that leaves it out.
      values.push(sampleOf(shape, 0, { count: 0 }, true));
      for (const value of values) expect(fromWire(overTheBus(schema, toWire(value)))).toStrictEqual(value);
    }
  },
);

test("a change whose mask names no field is refused", () => {
  const change = codecs.venueChangeCodec.fromWire(create(VenueChangeSchema, { mask: { paths: ["time_of_dai"] } }));
  expect(() => parseRequest(venueChange, change)).toThrow(/timeOfDai/);
});

test("open objects keep their nulls, and are refused before they are too deep for a station to decode", () => {
  const { options } = overTheBus(OfferSchema, { options: toStruct({ a: null, b: undefined, c: [{ d: 1 }] }) });
  expect(options).toStrictEqual({ a: null, c: [{ d: 1 }] });
  const nested = (levels) => (levels === 0 ? 1 : { a: nested(levels - 1) });
  const body = { case: "ownership", value: { bindings: [{ options: toStruct(nested(30)) }] } };
  expect(overTheBus(StreamMessageSchema, { body }).body.value.bindings[0].options).toEqual(nested(30));
  expect(() => toStruct(nested(31))).toThrow(/nested more than 30 levels/);
});
