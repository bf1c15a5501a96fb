import { Readable } from "node:stream";
import { json } from "node:stream/consumers";
import { checkRequest, reportOptions } from "#contract/api/check-schemas.ts";
import { parseRequest } from "#contract/api/parse-request.ts";
import { conditionsChange } from "#contract/api/simulator-schemas.ts";
import type { LimitsChange } from "#contract/limits/safety-limits.ts";
import { STILL_AIR } from "#contract/limits/simulation-conditions.ts";
import type { FilePort } from "#runtime/service/file-port.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import { runInThread } from "#runtime/threads/thread-task.ts";
import { Semaphore } from "../jobs/semaphore.ts";
import { contentDisposition } from "../library/content-disposition.ts";
import { idIn } from "../library/file-requests.ts";
import type { SettingsStore } from "../library/settings-store.ts";
import type { ShowLimits } from "../limits/show-limits.ts";
import { type CheckParts, Checks } from "./checks.ts";
import { DropZones } from "./drop-zones.ts";
import type { ReportOrder, reportTask } from "./report-thread.ts";
import { SiteTerrain } from "./site-terrain.ts";

const REPORT_THREAD = new URL("./report-thread.js", import.meta.url);

export function serveChecks(
  context: ServiceContext,
  parts: CheckParts & { limits: ShowLimits; settings: SettingsStore; files: FilePort },
): void {
  const { library, limits, files } = parts;
  const terrain = new SiteTerrain(context.bus);
  const checks = new Checks(parts);
  const dropZones = new DropZones(parts);
  const writing = new Semaphore(1);

  /** Shared by the check and the report, so that they agree. */
  async function check(
    id: string,
    { limits: change, maxFindings }: { limits?: LimitsChange | undefined; maxFindings?: number | undefined },
    signal: AbortSignal,
  ): Promise<Pick<ReportOrder, "result" | "dropZone">> {
    const site = terrain.reading();
    const against = await limits.with(id, change);
    const forCheck = await dropZones.forCheck(id, against.fences, site, signal);
    const result = await checks.run(id, { limits: against, maxFindings, ...forCheck }, site, signal);
    return { result, dropZone: forCheck.dropZone };
  }

  files.handle("check", async ({ query, body, signal }) => {
    const { result } = await check(idIn(query), parseRequest(checkRequest, await json(body)), signal);
    return { body: Readable.from([result]) };
  });

  files.handle("report", async ({ query, signal }) => {
    const { language } = parseRequest(reportOptions, Object.fromEntries(query));
    const { id, name } = library.find(idIn(query)).summary;
    const order: ReportOrder = { ...(await check(id, {}, signal)), language };
    const page = await writing.take(signal, () => runInThread<typeof reportTask>(REPORT_THREAD, order, { signal }));
    const headers = {
      "content-type": "text/html; charset=utf-8",
      "content-disposition": contentDisposition(name, "safety.html"),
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
}
