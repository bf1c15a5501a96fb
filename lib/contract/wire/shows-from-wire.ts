import { columnOf } from "#core/drones/columns.ts";
import type { GeoPoint } from "#core/geo/stage-projection.ts";
import type * as wire from "#proto";
import type { Backend, Binding } from "../api/binding-schemas.ts";
import type { Placement, ShowSummary, Transport } from "../api/show-schemas.ts";
import {
  BINDING_STATUSES,
  CLOCK_SOURCES,
  FOLLOWING_STATUSES,
  PLAY_STATES,
  SHOW_KINDS,
  TRANSPORT_MODES,
} from "../limits/api-enums.ts";
import { messageFromWire } from "../messages/from-wire.ts";
import { codedWarnings, warningFields } from "../messages/warnings.ts";
import { fleetStartCodec } from "./codecs.ts";

export function summaryFromWire(summary: wire.ShowSummary): ShowSummary {
  const { id, name, droneCount, durationS, revision, isRecording, sizeBytes, location, audio } = summary;
  return {
    ...{ id, name, kind: SHOW_KINDS.fromWire(summary.kind), droneCount, durationS },
    cues: summary.cues.map((cue) => ({ timeS: cue.timeS, name: cue.name })),
    ...warningFields(codedWarnings(summary)),
    ...{ revision, createdAt: new Date(summary.createdAtMs).toISOString(), isRecording, sizeBytes },
    ...(summary.flownAtMs !== undefined && { flownAt: new Date(summary.flownAtMs).toISOString() }),
    startedAt: summary.startedAtMs === undefined ? null : new Date(summary.startedAtMs).toISOString(),
    isAutomatic: summary.isAutomatic,
    firstId: summary.firstId,
    placement: placementFromWire(summary.placement),
    location: location ? locationFromWire(location) : null,
    limits: { ...summary.limits },
    staging: { ...summary.staging },
    audio: audio
      ? { filename: audio.filename, offsetS: audio.offsetS, sizeBytes: audio.sizeBytes, checksum: audio.checksum }
      : null,
  };
}

export function placementFromWire(placement: wire.ShowPlacement | undefined): Placement {
  const { offsetCm, bearingDeg = 0, origin } = placement ?? {};
  const { x = 0, y = 0, z = 0 } = offsetCm ?? {};
  return { offsetCm: { x, y, z }, bearingDeg, origin: origin ? { altitudeM: 0, ...locationFromWire(origin) } : null };
}

function locationFromWire({ latitude, longitude, altitudeM }: wire.ShowLocation): Omit<GeoPoint, "altitudeM"> {
  return { latitude, longitude, ...(altitudeM !== undefined && { altitudeM }) };
}

export function transportFromWire(transport: wire.TransportState): Transport {
  const { showId, mode, state, timeS, rate, loop, durationS, following, planShowId, countdownS, fleetStart } =
    transport;
  return {
    showId: showId || null,
    mode: TRANSPORT_MODES.fromWire(mode),
    state: PLAY_STATES.fromWire(state),
    timeS,
    rate,
    loop: loop ? { startS: loop.startS, endS: loop.endS } : null,
    durationS,
    countdownS: countdownS ?? null,
    ...(fleetStart && { fleetStart: fleetStartCodec.fromWire(fleetStart) }),
    ...(following && { following: followingFromWire(following) }),
    ...(planShowId !== "" && { planShowId }),
  };
}

/** Unset for a source or a status that only a newer sequencer knows. */
function followingFromWire(following: wire.ClockFollowing): Transport["following"] {
  const source = CLOCK_SOURCES.find((known) => known === following.source);
  const status = FOLLOWING_STATUSES.find((known) => known === following.status);
  return source && status && { source, offsetS: following.offsetS, status };
}

export function backendFromWire({ name, fixedStepS }: wire.Backend): Backend {
  return { name, fixedStepS };
}

export function bindingFromWire(binding: wire.Binding): Binding {
  const { id, backend, ids, status, error, errorNote, overrideAircraft, maker } = binding;
  const droneIds = Array.from(columnOf(Uint16Array, ids));
  return {
    id,
    backend,
    droneIds,
    status: BINDING_STATUSES.fromWire(status),
    error: error || null,
    ...(errorNote && { errorNote: messageFromWire(errorNote) }),
    overrideAircraft,
    ...(maker && { maker: { id: maker.id, name: maker.name } }),
  };
}
