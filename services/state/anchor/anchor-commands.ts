import type { MessageInitShape } from "@bufbuild/protobuf";
import { z } from "zod";
import { geoPoint } from "#contract/api/geo-schemas.ts";
import { parseRequest } from "#contract/api/parse-request.ts";
import { stateMessages } from "#contract/messages/state.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { nowMs } from "#core/time/clock.ts";
import { Mutex } from "#core/time/mutex.ts";
import { type AnchorRecord, recordOfFix } from "#formats/mavlink/fleet/anchor.ts";
import type { Fleet } from "#formats/mavlink/fleet/fleet.ts";
import { groundOfM, parkedIds } from "#formats/mavlink/fleet/parked.ts";
import { type AnchorSchema, StateService } from "#proto";
import type { Deadline } from "#runtime/bus/deadline.ts";
import type { ServiceContext } from "#runtime/service/service.ts";

const FORMAT = 1;
const stored = z.object({
  anchor: z
    .object({
      latitude: z.number(),
      longitude: z.number(),
      altitudeM: z.number(),
      heightAboveGroundM: z.number().optional(),
      isFollowing: z.boolean().optional(),
    })
    .optional(),
});

type AnchorMessage = MessageInitShape<typeof AnchorSchema>;

export function anchorMessageOf(record: AnchorRecord | undefined): AnchorMessage {
  if (!record) return {};
  return { isSet: true, latitude: record.latitude, longitude: record.longitude, altitudeM: record.altitudeM };
}

/**
 * Restores the anchor, stores every change of it, and answers the commands that move it. `onLearned` is called when a
 * GPS fix changes it.
 */
export async function serveAnchor(
  { bus, data }: ServiceContext,
  fleet: Fleet,
  onChange: () => void,
  onLearned: () => void,
): Promise<void> {
  const document = await data.open("anchor.json", FORMAT, stored);
  const mutex = new Mutex();
  fleet.anchor.set(document.initial?.anchor);
  fleet.anchor.onLearned = () => {
    // Nobody waits for this, and a failure to store is already a problem.
    mutex.run(() => document.save({ anchor: fleet.anchor.record })).catch(() => {});
    onLearned();
  };

  const change = (deadline: Deadline, anchor: AnchorRecord | undefined, droneId?: number): Promise<AnchorMessage> =>
    mutex.run(async () => {
      await deadline.confirm();
      await document.save({ anchor });
      fleet.setAnchor(anchor, droneId);
      onChange();
      return anchorMessageOf(anchor);
    });

  bus.respond(StateService.method.setAnchor, ({ isSet, latitude, longitude, altitudeM }, deadline) =>
    change(deadline, isSet ? parseRequest(geoPoint, { latitude, longitude, altitudeM }) : undefined),
  );
  bus.respond(StateService.method.anchorAtFirstDrone, (_request, deadline) => {
    const id = fleet.withFix().at(0);
    if (id !== undefined) return change(deadline, recordOfFix(fleet.aircraft.gpsOf(id)), id);
    throw new RequestFailure(409, stateMessages.noDroneWithFix());
  });
  bus.respond(StateService.method.anchorAtParkedFleet, (_request, deadline) => {
    const { record } = fleet.anchor;
    const ids = parkedIds(fleet, nowMs());
    if (!record || ids.length === 0) throw new RequestFailure(409, stateMessages.noParkedAircraft());
    const altitudeM = Math.round(groundOfM(fleet, ids, record.altitudeM) * 1000) / 1000;
    return change(deadline, parseRequest(geoPoint, { ...record, altitudeM }));
  });
}
