import { Readable } from "node:stream";
import { json } from "node:stream/consumers";
import type { z } from "zod";
import { checkRequest, reportOptions } from "#contract/api/check-schemas.ts";
import { limitsChange } from "#contract/api/limit-schemas.ts";
import { parseRequest } from "#contract/api/parse-request.ts";
import { conditionsChange } from "#contract/api/simulator-schemas.ts";
import type { Fence } from "#contract/limits/safety-limits.ts";
import { STILL_AIR } from "#contract/limits/simulation-conditions.ts";
import { codedWarnings } from "#contract/messages/warnings.ts";
import { earthPlaceOf, stageFromShow, UNPLACED } from "#model/shows/placement.ts";
import { contentDisposition } from "#runtime/service/content-disposition.ts";
import type { FileAnswer } from "#runtime/service/file-port.ts";
import { runInThread } from "#runtime/threads/thread-task.ts";
import { DropZones } from "../checks/drop-zones.ts";
import type { ReportOrder, reportTask } from "../checks/report-thread.ts";
import { Semaphore } from "../jobs/semaphore.ts";
import type { RevisedLimits } from "../limits/show-limits.ts";
import type { SafetyChecks } from "../permit/permits.ts";
import { serveLaunchPlan } from "./launch-plan.ts";
import { etagHeader, idIn, numberIn, type Parts } from "./parts.ts";
import { serveVersions } from "./versions.ts";

const REPORT_THREAD = new URL("../checks/report-thread.js", import.meta.url);

export function serveChecks(parts: Parts): SafetyChecks {
  const { library, curves, limits, terrain, checks, files } = parts;
  const dropZones = new DropZones(parts);
  const writing = new Semaphore(1);

  /** Shared by the check, the report and readiness, so that they agree. */
  async function check(
    id: string,
    { limits: change, maxFindings }: z.output<typeof checkRequest>,
    signal: AbortSignal,
    siteFences: Fence[] = [],
  ): Promise<Pick<ReportOrder, "result" | "dropZone">> {
    const site = terrain.reading();
    const own = await limits.with(id, change);
    const against = { ...own, fences: [...own.fences, ...siteFences] };
    const forCheck = await dropZones.forCheck(id, against.fences, site, signal);
    const result = await checks.run(id, { limits: against, maxFindings, ...forCheck }, site, signal);
    return { result, dropZone: forCheck.dropZone };
  }

  serveVersions(parts, async (id, signal) => (await check(id, { maxFindings: 1 }, signal)).result);
  serveLaunchPlan(parts, terrain, async (id, signal) => (await check(id, {}, signal)).result);

  files.handle("check", async ({ query, body, signal }) => {
    const { result } = await check(idIn(query), parseRequest(checkRequest, await json(body)), signal);
    return { body: Readable.from([result]) };
  });

  files.handle("report", async ({ query, signal }) => {
    const { language } = parseRequest(reportOptions, Object.fromEntries(query));
    const { summary } = library.find(idIn(query));
    const checked = await check(summary.id, {}, signal);
    const anchor = await limits.anchorOf(summary.id);
    const motion = curves.summary(summary.id) ? curves.motionOf(summary.id) : stageFromShow(UNPLACED);
    const place = anchor && motion && earthPlaceOf(motion, anchor);
    const order = { ...checked, language, place, showWarnings: codedWarnings(summary) };
    const page = await writing.take(signal, () => runInThread<typeof reportTask>(REPORT_THREAD, order, { signal }));
    const headers = {
      "content-type": "text/html; charset=utf-8",
      "content-disposition": contentDisposition(summary.name, "safety.html"),
    };
    return { headers, body: Readable.from([page]) };
  });

  files.handle("find-drop-zone", async ({ query, body, signal }) => {
    const conditions = Object.assign({ ...STILL_AIR }, parseRequest(conditionsChange, await json(body)));
    return { json: await dropZones.findAndSave(idIn(query), conditions, terrain.reading(), signal) };
  });
  files.handle("get-drop-zone", async ({ query }) => ({ json: await dropZones.stored(idIn(query)) }));
  files.handle("forget-drop-zone", async ({ query }) => {
    await dropZones.forget(idIn(query));
    return { json: {} };
  });
  return { terrain, dropZones, check: (id, siteFences, signal) => check(id, {}, signal, siteFences) };
}

export function serveLimits({ limits, files }: Parts): void {
  const answer = ({ limits, revision }: RevisedLimits): FileAnswer => ({ headers: etagHeader(revision), json: limits });
  files.handle("get-limits", async ({ query }) => answer(await limits.revisedOf(idIn(query))));
  files.handle("reset-limits", async ({ query }) =>
    answer(await limits.reset(idIn(query), numberIn(query, "ifRevision"))),
  );
  files.handle("change-limits", async ({ query, body }) => {
    const change = parseRequest(limitsChange, await json(body));
    return answer(await limits.change(idIn(query), change, numberIn(query, "ifRevision")));
  });
}
