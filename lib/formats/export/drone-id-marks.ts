// How our exports for other software tell our own readers that their ids are drones' ids. Other readers pass over both.

/** VVIZ's `generator`. */
export const GENERATOR = "Swarmstage";

/** A last heading for a drone's CSV, over no cells. The file's name will not do: Skybrush calls its first drone `Drone 1` too. */
export function idHeadingOf(droneId: number): string {
  return `${GENERATOR} drone ${droneId}`;
}

export function droneIdIn(heading: string | undefined): number | undefined {
  const digits = /^Swarmstage drone (\d{1,5})$/.exec(heading ?? "")?.[1];
  return digits === undefined ? undefined : Number(digits);
}
