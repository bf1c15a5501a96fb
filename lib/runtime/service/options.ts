import type { ServiceName } from "#contract/limits/service-defaults.ts";
import type { NatsAccess } from "../bus/nats-servers.ts";
import type { ShowControlOptions } from "./show-control-options.ts";

/** What flags and the environment say. Every service gets all of it and reads its own part. */
export interface Options extends ShowControlOptions {
  port: number;
  host: string;
  allowedHost: string[];
  /** The optional ones are unset unless given, since a stored setting ranks between a flag and the default. */
  udpPort?: number;
  udpBind?: string;
  universeZero?: "auto" | "global" | "channel";
  dmxArtnetPort?: number | "off";
  dmxSacnPort?: number | "off";
  /** `host:port` of each Skybrush Server. */
  skybrush?: string[];
  heartbeatTimeout?: number;
  flightRecorder?: "on" | "off";
  opsPort: number;
  opsHost: string;
  filesPort: number;
  assetsPort: number;
  dataDir: string;
  demo: boolean;
  demoDrones: number;
  /** The name in answers to an LDLink Poll. */
  stageName: string;
  /** Unset leaves it to the host: sign-in is needed on any address but loopback. */
  requireAuth?: boolean;
  /** From the environment only, since other users can read a command line. */
  adminToken?: string;
  /** The gateway is reached only through a proxy, which tells it each client's address. */
  trustProxy?: boolean;
  /** Paths of PEM files. */
  tlsCert?: string;
  tlsKey?: string;
  /** One URL, or several with commas. Unset on the embedded bus. */
  nats?: string;
  natsAccess?: NatsAccess;
  prefix: string;
  instance?: string;
  /** Keeps a copy of the active service's folder, and takes over from it. */
  standby?: boolean;
  /** The simulator's fixed step, in seconds. */
  simulatorStep?: number;
  logLevel: string;
  /** The services that `start` runs together; empty under `service`. */
  startedWith: ServiceName[];
}

export function isLoopback(host: string): boolean {
  return /^((::ffff:)?127(\.\d+){1,3}|::1|localhost)$/i.test(host);
}

/** A proxy brings other machines' requests to loopback too. */
export function needsSignIn(options: Pick<Options, "requireAuth" | "host" | "trustProxy">): boolean {
  return options.requireAuth ?? (options.trustProxy || !isLoopback(options.host));
}
