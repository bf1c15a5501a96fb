/** In the order of their operations ports. */
export const SERVICE_NAMES = [
  "ingest",
  "state",
  "viewer-gateway",
  "sequencer",
  "safety",
  "control",
  "simulator",
] as const;

export type ServiceName = (typeof SERVICE_NAMES)[number];

/** Those that own data, and can have standbys. */
export const OWNER_NAMES: readonly ServiceName[] = ["state", "sequencer", "safety", "control"];

export const DEFAULTS = {
  port: 8080,
  host: "127.0.0.1",
  udpPort: 14555,
  udpBind: "0.0.0.0",
  opsPort: 9461,
  opsHost: "127.0.0.1",
  demoDrones: 2000,
  heartbeatTimeoutS: 5,
  smoothing: 0.8,
} as const;

export const HEARTBEAT_TIMEOUT_RANGE_S = { min: 1, max: 30 } as const;

export const SHOW_CONTROL_PORTS = { timecode: 6454, osc: 9000 } as const;

export const MOST_ALLOWED_SENDERS = 256;

/** How far the fleet's clock may be from house timecode. A radio link's delay counts towards it. */
export const FLEET_TOLERANCE_S = { min: 0.1, usual: 0.5, max: 3600 } as const;
