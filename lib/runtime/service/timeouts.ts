const USUAL_MS = {
  /** A problem with datagrams stands for this long after the last bad one. */
  problemClears: 5000,
  /** A service that has been silent for this long is down. */
  serviceDown: 5000,
  transportCommand: 8000,
  /** The hold ends when its holder has been gone for this long. */
  holdLapse: 10_000,
  holdLapseWithoutControl: 15_000,
};

export type Timeouts = typeof USUAL_MS;

/** The time-outs of several seconds. A test that has to wait for one shortens it: see `timeouts` in test/kit/stage.ts. */
export const TIMEOUTS_MS: Timeouts = { ...USUAL_MS, ...JSON.parse(process.env.SWARMSTAGE_TEST_TIMEOUTS ?? "{}") };
