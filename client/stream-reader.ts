import type { View } from "#contract/api/view-schemas.ts";
import { healthFromWire } from "#contract/health/fleet-health.ts";
import { NO_DMX, withDmxChange } from "#contract/stream/dmx-levels.ts";
import type { Frame } from "#contract/stream/frame.ts";
import { FrameDecoder } from "#contract/stream/frame-decoder.ts";
import { withProgress } from "#contract/stream/library-progress.ts";
import { telemetryFromRoster } from "#contract/telemetry/columns.ts";
import { limitsCodec, venueCodec } from "#contract/wire/codecs.ts";
import { programmeSettingsFromWire } from "#contract/wire/programme-from-wire.ts";
import {
  backendFromWire,
  bindingFromWire,
  summaryFromWire,
  transportFromWire,
} from "#contract/wire/shows-from-wire.ts";
import {
  anchorFromWire,
  commandFromWire,
  problemFromWire,
  safetyCountsFromWire,
  statsFromWire,
} from "#contract/wire/status-from-wire.ts";
import { columnOf } from "#core/drones/columns.ts";
import type * as wire from "#proto";
import type { Attitudes, Deviations, Library, Roster, Safety, StageEvents, Status } from "./events.ts";

export type StreamEvent = { [Name in keyof StageEvents]: [Name, StageEvents[Name]] }[keyof StageEvents];

/** Decodes the stream's messages into events. It keeps what later messages build on. */
export class StreamReader {
  /** The latest frame, if there has been one. */
  frame: Frame | undefined;
  readonly #decoder = new FrameDecoder();
  #planDecoder: FrameDecoder | undefined;
  #dmx = NO_DMX;
  #library: wire.ShowList | undefined;

  /** Throws if the message is corrupt. */
  eventsOf({ timeMs, body }: wire.StreamMessage): StreamEvent[] {
    switch (body.case) {
      case "frame": {
        const change = this.#decoder.decode(body.value, timeMs);
        if (!change) return [];
        this.frame = this.#decoder.frame;
        const events: StreamEvent[] = [];
        if (change.removed.length > 0) events.push(["droneRemoved", change.removed]);
        if (change.added.length > 0) events.push(["droneAdded", change.added]);
        return [...events, ["frame", this.frame]];
      }
      case "plan":
        this.#planDecoder ??= new FrameDecoder();
        return this.#planDecoder.decode(body.value, timeMs) ? [["plan", this.#planDecoder.frame]] : [];
      case "dmx":
        this.#dmx = withDmxChange(this.#dmx, body.value);
        return [["dmx", this.#dmx]];
      case "attitudes":
        return [["attitudes", attitudesFromWire(body.value, timeMs)]];
      case "status":
        return [["status", statusFromWire(body.value)]];
      case "roster":
        return [["roster", rosterFromWire(body.value)]];
      case "health":
        return [["health", body.value.isSilent ? null : healthFromWire(body.value.groups)]];
      case "shows":
        this.#library = body.value;
        return [["shows", libraryFromWire(body.value)]];
      case "libraryProgress":
        if (!this.#library) return [];
        return [["shows", libraryFromWire(withProgress(this.#library, body.value))]];
      case "transport":
        return [["transport", { ...transportFromWire(body.value), atMs: body.value.sentAtMs }]];
      case "ownership": {
        const { backends, bindings } = body.value;
        return [["ownership", { backends: backends.map(backendFromWire), bindings: bindings.map(bindingFromWire) }]];
      }
      case "safety":
        return [["safety", safetyFromWire(body.value)]];
      case "limits":
        return [["limits", limitsCodec.fromWire(body.value.limits)]];
      case "command":
        return [["command", commandFromWire(body.value)]];
      case "venue":
        return [["venue", venueCodec.fromWire(body.value.venue)]];
      case "programme":
        return [["programme", programmeSettingsFromWire(body.value)]];
      case "comparison":
        return [["comparison", deviationsFromWire(body.value)]];
      case "standing":
        return [["standing", { id: body.value.id, isFollowed: body.value.isFollowed }]];
      // The gateway has checked the view of these two.
      case "push": {
        const { view, followId, kiosk } = body.value;
        return [["push", { view: view as View | undefined, follow: followId === "" ? null : followId, kiosk }]];
      }
      case "camera": {
        const { stationId, name, view, viaIds } = body.value;
        return [["camera", { stationId, name, view: view as View, viaIds }]];
      }
      default:
        return [];
    }
  }
}

function attitudesFromWire(attitudes: wire.StreamAttitudes, timeMs: number): Attitudes {
  const ids = columnOf(Uint16Array, attitudes.ids);
  return { ids, attitudesDeg: columnOf(Float32Array, attitudes.attitudesDeg, ids.length * 3), timeMs };
}

function libraryFromWire({ shows, jobs }: wire.ShowList): Library {
  return {
    shows: shows.map(summaryFromWire),
    jobs: jobs.map(({ id, kind, name, progress }) => ({ id, kind, name, progress: progress ?? null })),
  };
}

function statusFromWire(status: wire.StageStatus): Status {
  return {
    stats: statsFromWire(status),
    problems: status.problems.map(problemFromWire),
    heartbeatTimeoutS: status.heartbeatTimeoutS,
    udpPorts: status.udpPorts,
    smoothing: status.smoothing,
    anchor: anchorFromWire(status.anchor),
    expectedIds: status.expectedIds,
    epoch: status.epoch,
  };
}

export function safetyFromWire(status: wire.SafetyStatus): Safety | null {
  if (status.isSilent) return null;
  return {
    limitsShowId: status.limitsShowId || null,
    ...safetyCountsFromWire(status),
    offenderIds: columnOf(Uint16Array, status.offenderIds),
    offenderKinds: status.offenderKinds,
    hiddenOffenderIds: columnOf(Uint16Array, status.hiddenOffenderIds),
    hiddenOffenderPositionsCm: columnOf(Float32Array, status.hiddenOffenderPositionsCm),
  };
}

function deviationsFromWire(comparison: wire.Comparison): Deviations {
  return {
    showId: comparison.showId || null,
    timeS: comparison.timeS,
    maxDeviationM: comparison.maxDeviationM,
    ids: columnOf(Uint16Array, comparison.ids),
    deviationsM: columnOf(Float32Array, comparison.deviationsM),
    missingIds: columnOf(Uint16Array, comparison.missingIds),
    unplannedIds: columnOf(Uint16Array, comparison.unplannedIds),
  };
}

function rosterFromWire(roster: wire.Roster): Roster {
  return {
    connectingIds: columnOf(Uint16Array, roster.connectingIds),
    lostIds: columnOf(Uint16Array, roster.lostIds),
    lostPositionsCm: columnOf(Float32Array, roster.lostPositionsCm),
    lostHeardAtMs: columnOf(Float64Array, roster.lostHeardAtMs),
    colorlessIds: columnOf(Uint16Array, roster.colorlessIds),
    aircraftIds: columnOf(Uint16Array, roster.aircraftIds),
    batteryPercents: roster.batteryPercents,
    gpsFixes: roster.gpsFixes,
    telemetry: telemetryFromRoster(roster),
    shadowedIds: columnOf(Uint16Array, roster.shadowedIds),
    shadowedPositionsCm: columnOf(Float32Array, roster.shadowedPositionsCm),
  };
}
