import type { ServiceName } from "#contract/limits/service-defaults.ts";
import type { Machines, Side } from "./machines.ts";

/** Begins a fault of one machine, whose active owners are `names`. Resolves to what ends it. */
type Fault = (machines: Machines, side: Side, names: readonly ServiceName[]) => Promise<() => void>;

export const FAULTS = {
  async killed(machines, side, names) {
    await machines.kill(side, names);
    return () => machines.start(side, names);
  },
  async lost(machines, side) {
    // A machine that loses power closes no connection.
    machines.network.cutOff(side);
    await machines.kill(side);
    return () => {
      machines.network.rejoin(side);
      machines.start(side);
    };
  },
  async "cut off"({ network }, side) {
    network.cutOff(side);
    return () => network.rejoin(side);
  },
  async paused(machines, side) {
    machines.signal(side, "SIGSTOP");
    return () => machines.signal(side, "SIGCONT");
  },
} satisfies Record<string, Fault>;

export type FaultName = keyof typeof FAULTS;
