// Released versions stored no `omissions`, so they are recovered from the sentences of their warnings.

import type { Omission } from "#contract/unchecked/omissions.ts";
import { isNamedLikeFlightOrFence } from "#formats/files/entry-names.ts";

const GEOFENCE_WARNING =
  "The show's geofence is left out. Draw it in the show's limits, or read it from GeoJSON or KML.";
const OLD_WARNINGS: Array<[RegExp, (found: string) => Omission | undefined]> = [
  [/^The show's limit on the yaw rate is left out/, () => ({ code: "yawRateLeftOut", params: {} })],
  [/^The show's (\w+) of \S+ is out of range/, (names) => ({ code: "limitsNotApplied", params: { names } })],
  [/^(?:Files with no rows of positions were left out|Left out, since they are no drone's file): (.*)\.$/, filesAmong],
  [/^Events of the unknown kind (\d+) were left out/, (kind) => ({ code: "eventsNotUnderstood", params: { kind } })],
  [/^The file is of VVIZ version (.*), and was read/, (version) => ({ code: "versionUnknown", params: { version } })],
  [
    /^Drones are dark while they are over .* \((\d+)\)\.$/,
    (count) => ({ code: "dronesOutOfReach", params: { count } }),
  ],
];

export function omissionsAmong(warnings: string[]): Omission[] {
  return warnings.flatMap((warning): Omission[] => {
    if (warning === GEOFENCE_WARNING) return [{ code: "geofenceLeftOut", params: {} }];
    return OLD_WARNINGS.flatMap(([pattern, omissionOf]) => {
      const match = pattern.exec(warning);
      return (match && omissionOf(match[1])) ?? [];
    });
  });
}

function filesAmong(list: string): Omission | undefined {
  const names = list
    .replace(/ and \d+ more$/, "")
    .split(", ")
    .filter(isNamedLikeFlightOrFence);
  return names.length > 0 ? { code: "filesLeftOut", params: { names: names.join(", ") } } : undefined;
}
