const USUAL_MS = {
  /** A problem with datagrams stands for this long after the last bad one. */
  problemClears: 5000,
  /** Longer than it takes to stop a stage, so that a service which merely left first is not stored as down. */
  serviceDown: 5000,
  /** A Skybrush Server that sends no whole message for this long is taken for dead. */
  skybrushSilence: 8000,
  transportCommand: 8000,
  /** `start` restarts a service that has not answered it for this long, on a machine with time to spare. */
  serviceHangs: 10_000,
  /** The hold ends when its holder has been gone for this long. */
  holdLapse: 10_000,
  /** While control is down each gateway ends the hold, or a holder who left would block the show. */
  holdLapseWithoutControl: 15_000,
  /** An automatic recording begins this long before the first aircraft arms or takes off. */
  beforeFlight: 30_000,
  /** It ends this long after the last has landed. */
  afterFlight: 60_000,
  /** An aircraft that is not known to have landed counts as flying until it has been silent, or still, for this long. */
  flightInDoubt: 15 * 60_000,
  /** Between a failure of the flight recorder and its next try. */
  recorderRetry: 10_000,
};

export type Timeouts = typeof USUAL_MS;

/** The time-outs of several seconds. A test that has to wait for one shortens it: see `timeouts` in test/kit/stage.ts. */
export const TIMEOUTS_MS: Timeouts = { ...USUAL_MS, ...JSON.parse(process.env.SWARMSTAGE_TEST_TIMEOUTS ?? "{}") };
