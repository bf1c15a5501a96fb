import type { DroneName } from "#contract/api/import-schemas.ts";
import type { Slot } from "#contract/api/safety-schemas.ts";
import type { TakeOffPoint } from "#engines/permit/pack/contents.ts";
import { CurvePlayer, hasYaw, playingSections } from "#model/curves/curve-player.ts";
import type { CurveShow } from "#model/curves/section-pack.ts";
import { type Motion, movedPlayer } from "#model/shows/placement.ts";
import { assignSlots } from "#model/shows/slotted-player.ts";

/** Every slot's start on the stage, whether or not an aircraft flies it. */
export async function takeOffPointsOf(
  { show, motion }: { show: CurveShow; motion: Motion },
  slots: Slot[],
  names: DroneName[],
): Promise<TakeOffPoint[]> {
  const player = movedPlayer(new CurvePlayer(show), motion);
  const { positionsCm, attitudesDeg } = await player.sample(0);
  const { aircraftIds, rows } = assignSlots(player.ids, slots);
  const aircraftOf = new Map(Array.from(aircraftIds, (id, at) => [rows[at], id]));
  const nameOf = new Map(names.map(({ id, name }) => [id, name]));
  return playingSections(show).map((section, row) => ({
    ...{ x: positionsCm[row * 3], y: positionsCm[row * 3 + 1], z: positionsCm[row * 3 + 2] },
    slot: section.droneId,
    name: nameOf.get(section.droneId) ?? "",
    aircraftId: aircraftOf.get(row) ?? null,
    headingDeg: hasYaw(section) ? attitudesDeg[row * 3 + 2] : null,
  }));
}
