import type { MessageInitShape } from "@bufbuild/protobuf";
import { z } from "zod";
import { geoPoint } from "#contract/api/geo-schemas.ts";
import { parseRequest } from "#contract/api/parse-request.ts";
import { FIRST_SITE_ID } from "#contract/limits/sites.ts";
import { siteMessages } from "#contract/messages/sites.ts";
import { stateMessages } from "#contract/messages/state.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { nowMs } from "#core/time/clock.ts";
import { Mutex } from "#core/time/mutex.ts";
import { type AnchorRecord, recordOfFix } from "#formats/mavlink/fleet/anchor.ts";
import { groundOfM, parkedIds } from "#formats/mavlink/fleet/parked.ts";
import { bySite, ofFirstSite, withSite } from "#model/site/by-site.ts";
import { type AnchorSchema, SiteService, StateService } from "#proto";
import type { Deadline } from "#runtime/bus/deadline.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import type { SwarmState } from "../swarm/swarm-state.ts";

const FORMAT = 2;
const anchorRecord = z.object({
  latitude: z.number(),
  longitude: z.number(),
  altitudeM: z.number(),
  heightAboveGroundM: z.number().optional(),
  isFollowing: z.boolean().optional(),
});
const stored = z.object({ siteId: z.string(), siteSwitches: z.uint32(), anchors: bySite(anchorRecord) });
type Stored = z.infer<typeof stored>;
const NOTHING_STORED: Stored = { siteId: FIRST_SITE_ID, siteSwitches: 0, anchors: {} };
const format1 = z
  .object({ anchor: anchorRecord.optional() })
  .transform(({ anchor }): Stored => ({ ...NOTHING_STORED, anchors: anchor ? ofFirstSite(anchor) : {} }));

interface AnchorHooks {
  onChange(): void;
  /** A GPS fix has changed the anchor. */
  onLearned(): void;
  countFlying(): number;
}

type AnchorMessage = MessageInitShape<typeof AnchorSchema>;

export function anchorMessageOf(record: AnchorRecord | undefined): AnchorMessage {
  if (!record) return {};
  return { isSet: true, latitude: record.latitude, longitude: record.longitude, altitudeM: record.altitudeM };
}

/** Restores the active site and its anchor, stores every change, and answers the commands that change either. */
export async function serveAnchor({ bus, data }: ServiceContext, state: SwarmState, hooks: AnchorHooks): Promise<void> {
  const { fleet } = state.live;
  const document = await data.open("anchor.json", FORMAT, stored, { 1: format1 });
  const mutex = new Mutex();
  let { anchors, ...restored } = document.initial ?? NOTHING_STORED;
  state.site = restored;
  fleet.anchor.set(anchors[restored.siteId]);

  /** The fleet holds the active site's anchor, which a fix may have changed since it was stored. */
  const present = (): Stored["anchors"] => withSite(anchors, state.site.siteId, fleet.anchor.record);
  const save = async (next: Stored["anchors"], site = state.site): Promise<void> => {
    await document.save({ ...site, anchors: next });
    anchors = next;
  };
  fleet.anchor.onLearned = () => {
    // Nobody waits for this, and a failure to store is already a problem.
    mutex.run(() => save(present())).catch(() => {});
    hooks.onLearned();
  };

  const change = (deadline: Deadline, anchor: AnchorRecord | undefined, droneId?: number): Promise<AnchorMessage> => {
    const { site } = state;
    return mutex.run(async () => {
      await deadline.confirm();
      if (site !== state.site) throw new RequestFailure(409, siteMessages.siteSwitchedSince());
      await save(withSite(anchors, site.siteId, anchor));
      fleet.setAnchor(anchor, droneId);
      hooks.onChange();
      return anchorMessageOf(anchor);
    });
  };

  bus.respond(SiteService.method.listSiteAnchors, () =>
    mutex.run(async () => ({
      activeId: state.site.siteId,
      anchors: Object.fromEntries(Object.entries(present()).map(([id, anchor]) => [id, anchorMessageOf(anchor)])),
    })),
  );
  bus.respond(SiteService.method.putSiteAnchor, ({ siteId, anchor }, deadline) =>
    mutex.run(async () => {
      await deadline.confirm();
      if (siteId === state.site.siteId) throw new RequestFailure(409, siteMessages.siteIsActive());
      await save(withSite(present(), siteId, anchor && parseRequest(geoPoint, anchor)));
      return {};
    }),
  );
  bus.respond(SiteService.method.activateSite, ({ siteId }, deadline) =>
    mutex.run(async () => {
      await deadline.confirm();
      if (siteId === state.site.siteId) return {};
      const flying = hooks.countFlying();
      if (flying > 0) throw new RequestFailure(409, siteMessages.siteSwitchInFlight({ flying }));
      // An automatic anchor stops following the parked fleet, which may stand at another site on the return.
      const left = fleet.anchor.record && { ...fleet.anchor.record, isFollowing: false };
      const site = { siteId, siteSwitches: state.site.siteSwitches + 1 };
      await save(withSite(anchors, state.site.siteId, left), site);
      state.site = site;
      fleet.setAnchor(anchors[siteId]);
      hooks.onChange();
      return {};
    }),
  );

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
