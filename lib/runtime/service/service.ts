import type { Logger } from "pino";
import type { ProblemBoard } from "#contract/problems/board.ts";
import type { Bus } from "../bus/bus.ts";
import type { DataFolder } from "../storage/data-folder.ts";
import type { Metrics } from "./metrics.ts";
import type { Options } from "./options.ts";
import type { Peers } from "./peers.ts";

/** What every service is handed. */
export interface ServiceContext {
  options: Options;
  /** Tells services of one name apart. Fit to be part of a subject. */
  instance: string;
  /** Different after every start. */
  epoch: string;
  bus: Bus;
  log: Logger;
  metrics: Metrics;
  problems: ProblemBoard;
  peers: Peers;
  /** Its own subfolder of the data directory. */
  data: DataFolder;
  /** Runs `task` at this interval until the service stops. */
  every(intervalMs: number, task: () => void): void;
}

/** Where people and senders reach a service. */
export interface Endpoints {
  url?: string;
  udpPort?: number;
}

export interface Service {
  endpoints?: Endpoints;
  /** What it still waits for besides the bus, in a few words; `undefined` once it is ready. */
  waitingFor?(): string | undefined;
  /** Subscriptions and `every` tasks end by themselves. */
  stop?(): Promise<void> | void;
  /** In place of `stop` when a standby goes on with its work: it saves what is under way, and ends none of it. */
  handOver?(): Promise<void>;
}

/** Each service's `main.ts` exports one of these as `start`. To refuse to start, throw a `UserError`. */
export type StartService<Followed = never> = (context: ServiceContext, followed?: Followed) => Promise<Service>;

/** What a standby is handed. Its subscriptions and `every` tasks end when it takes over. */
export type StandbyContext = Pick<ServiceContext, "options" | "bus" | "log" | "peers" | "every">;

/**
 * Follows, on a standby, the live things that are in no file. Returns the function that is called at the take-over, just
 * before `start`, which is handed its result.
 */
export type FollowService<Followed> = (context: StandbyContext) => () => Followed;
