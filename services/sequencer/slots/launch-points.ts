import { bytesOf, columnFor } from "#core/drones/columns.ts";
import { CurvePlayer, hasYaw, playingSections } from "#model/curves/curve-player.ts";
import { movedPlayer } from "#model/shows/placement.ts";
import { assignSlots } from "#model/shows/slotted-player.ts";
import type { LaunchPlan } from "#proto";
import type { Library } from "../library/library.ts";
import type { ShowSnapshot } from "../recorder/setup-sender.ts";

export interface LaunchPoints
  extends Pick<LaunchPlan, "aircraftIds" | "positionsCm" | "headingsDeg" | "unassignedSlots"> {
  slotCount: number;
}

/** Where each aircraft stands at the show's start, on stage. */
export async function launchPointsOf(
  { showId, slots, curves }: ShowSnapshot,
  library: Pick<Library, "openPlayer">,
): Promise<LaunchPoints> {
  const player = curves ? movedPlayer(new CurvePlayer(curves.show), curves.motion) : await library.openPlayer(showId);
  try {
    const { positionsCm, attitudesDeg } = await player.sample(0);
    const { aircraftIds, rows, leftOut } = assignSlots(player.ids, slots);
    const rowOf = new Map(Array.from(aircraftIds, (id, at) => [id, rows[at]]));
    // A player gives every drone a yaw once the show is turned, or any other drone has one.
    const givesHeading = curves && playingSections(curves.show).map(hasYaw);
    const headingOf = (row: number): number =>
      (givesHeading?.[row] ?? attitudesDeg.length > 0) ? attitudesDeg[row * 3 + 2] : Number.NaN;
    return {
      slotCount: player.ids.length,
      aircraftIds: bytesOf(aircraftIds),
      positionsCm: columnFor(Float32Array, aircraftIds, (id, axis) => positionsCm[(rowOf.get(id) ?? 0) * 3 + axis], 3),
      headingsDeg: columnFor(Float32Array, aircraftIds, (id) => headingOf(rowOf.get(id) ?? 0)),
      unassignedSlots: leftOut,
    };
  } finally {
    await player.close();
  }
}
