export interface Circumstances {
  /** The page is the programme, and has the plan's drones in place of the fleet. */
  showsPlan: boolean;
  /** A recording is reviewed, or replayed beside the show that it flew. */
  isRecorded: boolean;
  isCompared: boolean;
  /** Of the feeds in the picture. */
  modes: readonly string[];
}

/** Whether the staged show's drones are, or may be, real aircraft, of whose pyro nothing is known. */
export function isFlownByAircraft({ showsPlan, isRecorded, isCompared, modes }: Circumstances): boolean {
  if (showsPlan) return false;
  const isRehearsed = modes.length > 0 && modes.every((mode) => mode === "simulated");
  return isRecorded || (isCompared && !isRehearsed);
}
