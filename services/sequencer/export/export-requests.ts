import { exportOptions } from "#contract/api/import-schemas.ts";
import { parseRequest } from "#contract/api/parse-request.ts";
import { LEFT_OUT_HEADER, leftOutOf } from "#formats/export/left-out.ts";
import type { FilePort } from "#runtime/service/file-port.ts";
import { contentDisposition } from "../library/content-disposition.ts";
import { idIn } from "../library/file-requests.ts";
import type { Library } from "../library/library.ts";
import type { SettingsStore } from "../library/settings-store.ts";
import type { ShowLimits } from "../limits/show-limits.ts";

export function serveExport({
  library,
  limits,
  settings,
  files,
}: {
  library: Library;
  limits: ShowLimits;
  settings: SettingsStore;
  files: FilePort;
}): void {
  files.handle("export", async ({ query, signal }) => {
    const { store, summary } = library.find(idIn(query));
    const { rateHz } = parseRequest(exportOptions.pick({ rateHz: true }), Object.fromEntries(query));
    const options = { rateHz, own: { ...(await limits.ownOf(summary.id)), ...(await settings.forCopyOf(summary)) } };
    const { contentType, extension, body } = await store.export(summary.id, query.get("format") ?? "", signal, options);
    const headers = { "content-type": contentType, "content-disposition": contentDisposition(summary.name, extension) };
    const leftOut = leftOutOf(query.get("format") ?? "").join(", ");
    return { headers: { ...headers, ...(leftOut && { [LEFT_OUT_HEADER]: leftOut }) }, body };
  });
}
