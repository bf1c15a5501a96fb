// Marks by which our importers know that an exported file's ids are drone ids. Other software ignores them.

/** VVIZ's `generator`. */
export const GENERATOR = "Swarmstage";

/** The heading of an extra, empty column. The file name cannot carry the id: Skybrush names its first drone `Drone 1`. */
export function idHeadingOf(droneId: number): string {
  return `${GENERATOR} drone ${droneId}`;
}

export function droneIdIn(heading: string | undefined): number | undefined {
  const digits = /^Swarmstage drone (\d{1,5})$/.exec(heading ?? "")?.[1];
  return digits === undefined ? undefined : Number(digits);
}
