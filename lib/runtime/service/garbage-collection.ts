import { setFlagsFromString } from "node:v8";

/**
 * V8 counts short-lived buffers towards the size at which it next collects its whole heap. A service has a small heap
 * and passes a hundred megabytes of frames a second, so by default it would do that several times a second: 40% of two
 * cores at 65,536 drones. With this much headroom the cheap young-generation collections always come first.
 */
export function tuneGarbageCollection(): void {
  setFlagsFromString("--heap-growing-percent=400");
  // Those find almost nothing alive, and would only wait for their helper threads to get a core.
  setFlagsFromString("--no-parallel-scavenge");
}

/** For the heaps of threads that start after this. */
export function tuneNewHeaps(): void {
  // Loading a service makes little garbage, so collecting meanwhile only delays its start.
  setFlagsFromString("--min-semi-space-size=4");
  setFlagsFromString("--initial-old-space-size=64");
  // It would stop a quiet thread for 25 ms at a time, to give back a few megabytes.
  setFlagsFromString("--no-memory-reducer");
}
