import { createHash } from "node:crypto";
import type { Fence } from "#contract/limits/safety-limits.ts";
import { limitsChangeCodec, limitsCodec } from "#contract/wire/codecs.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { LaunchPlanService, SafetyService } from "#proto";
import { BackgroundCheck } from "../checks/background-check.ts";
import { resultOf } from "../checks/checks.ts";
import type { SiteTerrain } from "../checks/site-terrain.ts";
import type { ShowSnapshot } from "../recorder/setup-sender.ts";
import { type LaunchPoints, launchPointsOf } from "../slots/launch-points.ts";
import { approvalOf } from "../versions/approval.ts";
import type { Parts } from "./parts.ts";

/** Well within the time that control waits for the plan. */
const ASK_SAFETY = { timeoutMs: 300 };

/** Resolves to the JSON of a `CheckResult`, against the show's own limits. */
export type CheckShow = (id: string, signal: AbortSignal) => Promise<Uint8Array>;

/** Tells control where the compared show begins, and what its check says. */
export function serveLaunchPlan(parts: Parts, terrain: SiteTerrain, checkShow: CheckShow): void {
  const { bus, log, library, curves, checks, limits, plans, settings, transport } = parts;
  const knownPoints = new WeakMap<ShowSnapshot, LaunchPoints>();
  const background = new BackgroundCheck((error) => {
    if (!(error instanceof RequestFailure)) log.error({ err: error }, "The compared show could not be checked.");
  });
  transport.onChange(() => transport.limitsShowId === undefined && background.cancel());

  /** Where a part cannot be read, the check is refused for the same reason, and so gives no verdict. */
  const checkInputsOf = async (id: string): Promise<unknown[]> => [
    ...[id, library.find(id).summary.revision, plans.editionOf(id), curves.motionOf(id)],
    await limits.of(id).catch(String),
    await settings.read(id, "dropZone").then((zone) => zone?.conditions, String),
    await terrain.reading().placement(),
  ];

  /** The last known ones while safety does not answer, which readiness reports by itself. Unset until it has. */
  let siteFences: Fence[] | undefined;
  async function askSiteFences(): Promise<Fence[] | undefined> {
    const asked = bus.request(SafetyService.method.changeLimits, limitsChangeCodec.toWire({}), ASK_SAFETY);
    const live = await asked.catch(() => undefined);
    if (live) siteFences = limitsCodec.fromWire(live.limits).fences;
    return siteFences;
  }

  /** A show's own check knows nothing of the site's fences, which are in force too once it flies. */
  async function checkAtSite(id: string, fences: Fence[], signal: AbortSignal) {
    const own = resultOf(await checkShow(id, signal));
    if (own.verdict === "failed" || fences.length === 0) return own;
    const terms = { limits: { ...own.limits, fences }, dropZone: undefined, lacksDropZone: false, maxFindings: 1 };
    const { counts } = resultOf(await checks.run(id, terms, terrain.reading(), signal));
    return counts.fence > 0 ? { ...own, verdict: "breaksSiteFence" as const } : own;
  }

  bus.respond(LaunchPlanService.method.getLaunchPlan, async () => {
    // After a restart, an edit or a moved anchor, the show may still be opening.
    await transport.settled();
    const compared = transport.comparedShow;
    if (!compared || transport.limitsShowId === undefined) return {};
    const { showId: id, slots } = compared;
    const points = knownPoints.get(compared) ?? (await launchPointsOf(compared, library));
    knownPoints.set(compared, points);
    const fences = await askSiteFences();
    const key = hashOf([await checkInputsOf(id), fences ?? []]);
    const verdict = fences ? background.verdictFor(key, (signal) => checkAtSite(id, fences, signal)) : "checking";
    const { slotCount, ...columns } = points;
    const approval = (await approvalOf(curves, id)) ?? undefined;
    const version = curves.manifestOf(id)?.version.number;
    const show = { id, name: library.find(id).summary.name, slotCount, verdict, version, approval };
    const { siteId } = await curves.placer.site();
    return { show, fingerprint: hashOf([key, slots, siteId]), ...columns };
  });
}

function hashOf(inputs: unknown): string {
  return createHash("sha256").update(JSON.stringify(inputs)).digest("hex");
}
