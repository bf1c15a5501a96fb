export const DMX_PORTS = { artnet: 6454, sacn: 5568 } as const;
export const HIGHEST_UNIVERSE = { artnet: 32_767, sacn: 63_999 } as const;

export const DMX_LIMITS = {
  /** Of the rig's universes, these are joined and announced, and always have room. */
  rigUniverses: 512,
  /** Besides the rig's. */
  otherUniverses: 256,
  sourcesPerUniverse: 8,
} as const;

export const DMX_PROTOCOLS = ["artnet", "sacn"] as const;
export type DmxProtocol = (typeof DMX_PROTOCOLS)[number];

export const DMX_SOURCE_STATES = ["winning", "merged", "outranked", "waiting", "ignored", "preview", "silent"] as const;
export type DmxSourceState = (typeof DMX_SOURCE_STATES)[number];

export const DMX_DROP_REASONS = ["malformed", "outOfOrder", "notAllowed", "badUniverse", "tooMany"] as const;
export type DmxDropReason = (typeof DMX_DROP_REASONS)[number];
