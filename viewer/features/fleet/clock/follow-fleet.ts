import type { Transport } from "#client/index.ts";
import type { Link } from "#session/link/link.ts";
import { defineStrings } from "#ui/language/strings.ts";

/** Apart from the panel's strings, which load only with the panel. */
export const followStrings = defineStrings(
  { label: "Follow the fleet", detail: "Compares the loaded show with the fleet, by the fleet’s clock" },
  { label: "跟随机群", detail: "按机群时钟，将已加载的表演与机群对比" },
);

/** The fleet's clock runs, and following it would interrupt nothing. */
export function canFollowFleet({ showId, state, following, fleetStart }: Transport): boolean {
  return showId !== null && state !== "playing" && !following && typeof fleetStart?.clockS === "number";
}

/** A show that drives its drones would hide the aircraft, so it is compared with them instead. */
export async function followFleet({ stage, transport }: Link): Promise<void> {
  const { showId, mode } = transport.peek() ?? {};
  if (showId && mode !== "compare") await stage.loadShow(showId, "compare");
  await stage.patchTransport({ follow: "fleet" });
}
