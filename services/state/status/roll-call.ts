import type { MessageInitShape } from "@bufbuild/protobuf";
import { bytesOf, columnOf, MAX_DRONES } from "#core/drones/columns.ts";
import { idsWhere, parseIdRanges } from "#core/drones/id-ranges.ts";
import { DroneStatus, Mode, type RollCallSchema } from "#proto";
import type { LiveSwarm } from "../swarm/live-swarm.ts";

type Roll = { expected: number } & Record<"missingIds" | "lostIds" | "unexpectedIds", Uint16Array>;

/** Checks the given drones, or all that were ever seen. The demo's drones never count as present. */
function callRoll({ drones, feeds }: LiveSwarm, expectedIds: Uint16Array | undefined): Roll {
  if (feeds.has(Mode.DEMO)) {
    const none = new Uint16Array();
    return { expected: expectedIds?.length ?? 0, missingIds: expectedIds ?? none, lostIds: none, unexpectedIds: none };
  }
  const { statuses, membership } = drones;
  const ids = expectedIds ?? idsWhere((id) => statuses[id] !== DroneStatus.UNSPECIFIED);
  const isExpected = new Uint8Array(MAX_DRONES);
  for (const id of ids) isExpected[id] = 1;
  const missingIds = ids.filter((id) => statuses[id] !== DroneStatus.CONNECTED);
  return {
    expected: ids.length,
    missingIds,
    lostIds: missingIds.filter((id) => statuses[id] === DroneStatus.LOST),
    unexpectedIds: membership.connected.filter((id) => isExpected[id] === 0),
  };
}

/** The roll call for the setting `expectedIds`, recomputed only when the setting or a drone's status has changed. */
export class CachedRollCall {
  #last: { text: string; membership: object; roll: Roll | undefined } | undefined;

  of(swarm: LiveSwarm): Roll | undefined {
    const { drones } = swarm;
    const text = swarm.settings.expectedIds;
    if (this.#last?.text !== text || this.#last.membership !== drones.membership) {
      const ids = idsOfSetting(text);
      this.#last = { text, membership: drones.membership, roll: ids && callRoll(swarm, ids) };
    }
    return this.#last.roll;
  }
}

/** Answers `CallRoll`. */
export function answerRollCall(swarm: LiveSwarm, ids: Uint8Array | undefined): MessageInitShape<typeof RollCallSchema> {
  const roll = callRoll(swarm, ids ? columnOf(Uint16Array, ids) : idsOfSetting(swarm.settings.expectedIds));
  const [missingIds, lostIds, unexpectedIds] = [roll.missingIds, roll.lostIds, roll.unexpectedIds].map(bytesOf);
  return { expected: roll.expected, missingIds, lostIds, unexpectedIds };
}

function idsOfSetting(text: string): Uint16Array | undefined {
  const ids = parseIdRanges(text);
  return ids.length > 0 ? ids : undefined;
}
