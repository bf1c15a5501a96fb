import type * as wire from "#proto";
import type { Claim, Command } from "../api/access-schemas.ts";
import type { LiveSafety } from "../api/safety-schemas.ts";
import type { Problem, Source, Stats } from "../api/status-schemas.ts";
import type { Anchor } from "../api/swarm-schemas.ts";
import { severityFromWire } from "../limits/api-enums.ts";
import type { LiveKind } from "../limits/safety-limits.ts";
import { LINK_STATES } from "../limits/skybrush-limits.ts";
import { messageFromWire } from "../messages/from-wire.ts";

export function problemFromWire(problem: wire.Problem): Problem {
  const { code, severity, message, count, droneIds, params, reasonNote, acknowledged } = problem;
  return {
    ...{ code, severity: severityFromWire(severity), message, count, droneIds, params },
    ...(reasonNote && { reasonNote: messageFromWire(reasonNote) }),
    ...(acknowledged !== undefined && { acknowledged }),
  };
}

export function statsFromWire(status: wire.StageStatus): Stats {
  return {
    connectedDrones: status.connectedDrones,
    connectingDrones: status.connectingDrones,
    lostDrones: status.lostDrones,
    ...trafficFromWire(status.traffic),
    lostPacketCount: status.traffic?.lostPackets ?? 0,
    packetLossPercent: status.traffic?.lossPercent ?? 0,
    recentLossPercent: status.recentLossPercent ?? null,
    kernelDrops: status.kernelDrops ?? null,
    averageLatencyMs: status.averageLatencyMs,
  };
}

export function anchorFromWire(anchor: wire.Anchor | undefined): Anchor {
  const { latitude = 0, longitude = 0, altitudeM = 0, isSet = false } = anchor ?? {};
  return { latitude, longitude, altitudeM, isSet };
}

export function sourceFromWire(source: wire.Source): Source {
  const { address, port, protocol, ingest, demo, framesPerSecond, sequenceHabit, traffic } = source;
  const linkState = LINK_STATES.find((state) => state === source.linkState);
  return {
    address,
    port,
    protocol,
    version: source.version ?? null,
    ingest,
    demo,
    ageMs: Math.round(source.ageMs),
    ...trafficFromWire(traffic),
    framesPerSecond,
    sequenceHabit,
    lostPacketCount: traffic?.lostPackets ?? null,
    packetLossPercent: traffic?.lossPercent ?? null,
    errors: traffic?.errors ?? {},
    lastError: source.lastError || null,
    ...(linkState && { linkState }),
  };
}

type Traffic = Pick<Stats, "packets" | "packetsPerSecond" | "bytesPerSecond" | "parseErrors">;

function trafficFromWire(traffic: wire.Traffic | undefined): Traffic {
  const { packets = 0, packetsPerSecond = 0, bytesPerSecond = 0, parseErrors = 0 } = traffic ?? {};
  return { packets, packetsPerSecond, bytesPerSecond, parseErrors };
}

/** What `GET /safety` and the stream's `safety` event have in common. */
export function safetyCountsFromWire(
  status: wire.SafetyStatus,
): Omit<LiveSafety, "limits" | "limitsShowId" | "offenderIds"> {
  const { checkedDrones, uncheckedDrones, coveredDrones, closestM = null, totalViolations, isSkipping } = status;
  const violations = status.violations.map(({ kind, droneIds, droneCount, value, limit, isHidden, fenceName }) => ({
    ...{ kind: kind as LiveKind, droneIds, droneCount, value, limit, isHidden },
    ...(fenceName !== undefined && { fenceName }),
  }));
  return { checkedDrones, uncheckedDrones, coveredDrones, closestM, violations, totalViolations, isSkipping };
}

export function commandFromWire(command: wire.Command | undefined): Command {
  const { hold, askers = [], lock } = command ?? {};
  return {
    hold: hold ? claimFromWire(hold) : null,
    askers: askers.map(claimFromWire),
    lock: lock ? claimFromWire(lock) : null,
  };
}

function claimFromWire({ actorId, name, sinceMs }: wire.Claim): Claim {
  return { actorId, name, since: new Date(sinceMs).toISOString() };
}
