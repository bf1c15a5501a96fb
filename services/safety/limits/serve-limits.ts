import { create, equals } from "@bufbuild/protobuf";
import { limitsChange, limits as limitsSchema } from "#contract/api/limit-schemas.ts";
import { parseRequest } from "#contract/api/parse-request.ts";
import type { Fence, Limits } from "#contract/limits/safety-limits.ts";
import { listParams } from "#contract/messages/define-messages.ts";
import { limitsChangeCodec, limitsCodec } from "#contract/wire/codecs.ts";
import { placeFences } from "#model/fences/georeference.ts";
import { checkLimitsRevision } from "#model/limits/limits-revision.ts";
import { SiteAnchor } from "#model/site/site-anchor.ts";
import {
  LimitsDocumentSchema,
  LimitsInForceSchema,
  LimitsSchema,
  LiveLimitsSchema,
  SafetyService,
  SiteService,
} from "#proto";
import { HEARTBEAT_MS } from "#runtime/service/peers.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import { followComparedShow } from "./compared-show.ts";
import { LiveLimitStore } from "./live-limit-store.ts";

const NAMES_LISTED = 5;

/**
 * Stores and publishes the live limits and the limits in force. Calls `apply` with the latter, at first and on each
 * change.
 */
export async function serveLimits(context: ServiceContext, apply: (limits: Limits) => void): Promise<void> {
  const { bus, data, problems, peers, every } = context;
  const anchor = await SiteAnchor.open(context);
  const store = await LiveLimitStore.open(data, anchor);
  let live = create(LimitsDocumentSchema);
  let inForce = create(LimitsInForceSchema);
  const comparedShow = await followComparedShow(context, update);

  function publish(): void {
    bus.publish(LiveLimitsSchema, { limits: live.limits });
    bus.publish(LimitsInForceSchema, inForce);
  }

  function update(): void {
    const compared = comparedShow();
    const given = compared ? limitsWithShow(store.limits, compared.limits) : store.limits;
    const hasPlace = ({ pointsCm }: Fence): boolean => anchor.latest !== undefined || pointsCm.length > 0;
    const placed = (limits: Limits): Limits => ({
      ...limits,
      fences: placeFences(limits.fences.filter(hasPlace), anchor.latest),
    });
    const report = (code: "fencesUnplaced" | "fencesNotUnderstood", isMeant: (fence: Fence) => boolean): void => {
      const names = given.fences.flatMap((fence, index) => (isMeant(fence) ? [fence.name || `${index + 1}`] : []));
      problems.report(code, { count: names.length, params: listParams("names", names, NAMES_LISTED) });
    };
    report("fencesUnplaced", (fence) => !hasPlace(fence));
    report("fencesNotUnderstood", ({ notUnderstood = [] }) => notUnderstood.length > 0);

    const limits = placed(given);
    const message = limitsCodec.toWire(limits);
    if (!inForce.limits || !equals(LimitsSchema, message, inForce.limits)) apply(limits);
    inForce = { ...inForce, limits: message, showId: compared?.showId ?? "" };
    live = { ...live, limits: compared ? limitsCodec.toWire(placed(store.limits)) : message, revision: store.revision };
    publish();
  }

  /** If state does not answer, the next heartbeat tries again. */
  async function migrate(): Promise<void> {
    if (store.awaitsTie && anchor.isHeard) await store.migrate().then(update, () => {});
  }

  /** Refreshes the anchor, so that an answer reflects an anchor or a site that was set a moment ago. */
  async function catchUp(): Promise<void> {
    const fences = [...store.limits.fences, ...(comparedShow()?.limits.fences ?? [])];
    if (store.awaitsTie || store.hasOtherSites || fences.some(({ pointsGeo }) => pointsGeo)) await anchor.refresh();
    await migrate();
  }

  update();
  anchor.onChange(() => {
    update();
    void migrate();
  });
  peers.onNewcomer(publish);
  every(HEARTBEAT_MS, () => {
    publish();
    void migrate();
  });

  bus.respond(SafetyService.method.getLimitsInForce, () => catchUp().then(() => inForce));
  bus.respond(SafetyService.method.changeLimits, async (request, deadline) => {
    const { revision, ...given } = limitsChangeCodec.fromWire(request);
    const change = parseRequest(limitsChange, given);
    if (!change.fences || store.hasOtherSites) await catchUp();
    if (Object.keys(change).length > 0) await store.change(change, revision, deadline).then(update);
    else checkLimitsRevision(store.revision, revision);
    return live;
  });
  bus.respond(SiteService.method.getSiteLimits, async ({ siteId }) => {
    if (store.awaitsTie) await store.migrate().then(update);
    return limitsCodec.toWire(store.limitsOf(siteId));
  });
  bus.respond(SiteService.method.putSiteLimits, async ({ siteId, limits }, deadline) => {
    await store.put(siteId, limits && parseRequest(limitsSchema, limitsCodec.fromWire(limits)), deadline);
    return {};
  });
}

/** While a show is compared or rehearsed: its numbers, and the site's fences together with its own. */
function limitsWithShow(live: Limits, show: Limits): Limits {
  const marked = ({ fences }: Limits, origin: Fence["origin"]): Fence[] =>
    fences.map((fence) => ({ ...fence, origin }));
  return { ...show, fences: [...marked(live, "site"), ...marked(show, "show")] };
}
