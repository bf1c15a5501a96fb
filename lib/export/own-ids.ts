// How our exports for other software tell our own readers that their ids are drones' ids. Other readers pass over both.

/** VVIZ's `generator`. */
export const GENERATOR = "Swarmstage";

/** For a drone's file in a ZIP. Its name will not do: Skybrush calls its first drone `Drone 1` too. */
export function zipCommentOf(droneId: number): string {
  return `${GENERATOR} drone ${droneId}`;
}

export function droneIdIn(zipComment: string | undefined): number | undefined {
  const digits = /^Swarmstage drone (\d{1,5})$/.exec(zipComment ?? "")?.[1];
  return digits === undefined ? undefined : Number(digits);
}
