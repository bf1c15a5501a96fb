import { fromBinary } from "@bufbuild/protobuf";
import { EXACTLY_RECORDED_AIRCRAFT } from "#contract/limits/recording-limits.ts";
import { packIdSet, unpackIdSet } from "#contract/stream/id-set.ts";
import { bytesOf, columnOf, MAX_DRONES } from "#core/drones/columns.ts";
import { type Roster, RosterSchema } from "#proto";

/** A long list of ascending ids hardly compresses, and would be most of a large fleet's roster. */
export function packRoster<Given extends Partial<Pick<Roster, "aircraftIds">>>(roster: Given): Given {
  const ids = columnOf(Uint16Array, roster.aircraftIds ?? new Uint8Array());
  if (ids.length <= EXACTLY_RECORDED_AIRCRAFT) return roster;
  return { ...roster, aircraftIds: new Uint8Array(), aircraftIdSet: packIdSet(ids) };
}

export function parseRoster(data: Uint8Array): Roster {
  const roster = fromBinary(RosterSchema, data);
  if (roster.aircraftIdSet.length === 0) return roster;
  return { ...roster, aircraftIds: bytesOf(unpackIdSet(roster.aircraftIdSet, new Uint16Array(MAX_DRONES)).slice()) };
}
