// What Skybrush Server's error codes mean for health.
import type { ReasonCode } from "#contract/health/reasons.ts";

// biome-ignore format: a table of words
const REASON_OF_CODE: Partial<Record<number, ReasonCode>> = {
  // These three are only information to the server, but an aircraft with any of them cannot arm.
  3: "preArmFailing", 4: "notStarted", 9: "notStarted",
  65: "rcLost", 66: "batteryLow", 67: "clockUnset", 68: "misplaced", 69: "fenceWarning", 71: "fenceWarning",
  73: "motorsBlocked", 75: "offCourse",
  131: "preArmFailing", 133: "gpsFault", 134: "batteryCritical", 141: "sensorFault", 142: "motorFault",
  190: "sensorFault", 193: "compassFault", 194: "gyroscopeFault", 195: "accelerometerFault", 196: "barometerFault",
  197: "gpsFault", 198: "motorFault", 199: "batteryCritical", 201: "fenceBreached", 207: "crashed", 254: "sensorFault",
};

export const FLIGHT_CODES = { parked: 1, landing: 6, landed: 7, idling: 8, returning: 63 } as const;

/** Any other code goes by its range. Those from 256 are a maker's own, and have none. */
export function reasonOfErrorCode(code: number): ReasonCode | undefined {
  if (code < 64) return REASON_OF_CODE[code];
  return REASON_OF_CODE[code] ?? (code >= 128 && code < 256 ? "otherError" : "otherWarning");
}
