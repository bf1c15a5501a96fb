import { readFile, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { parseRequest } from "#contract/api/parse-request.ts";
import { newSite, siteImportOptions, siteName } from "#contract/api/site-schemas.ts";
import { sizeText } from "#contract/limits/import-limits.ts";
import { SITE_FILE_BYTES, SITE_FILE_EXTENSION } from "#contract/limits/sites.ts";
import { UNNAMED_FILE } from "#contract/messages/built-in-names.ts";
import { siteMessages } from "#contract/messages/sites.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { Bus } from "#runtime/bus/bus.ts";
import { contentDisposition } from "#runtime/service/content-disposition.ts";
import type { FilePort } from "#runtime/service/file-port.ts";
import { limitedBody } from "#runtime/service/limited-body.ts";
import { runInThread } from "#runtime/threads/thread-task.ts";
import { fileIdsOf } from "../rig/rig-files.ts";
import type { RigStore } from "../rig/rig-store.ts";
import type { AssetStore } from "../venue/asset-store.ts";
import type { VenueStore } from "../venue/venue-store.ts";
import { writeSiteFile } from "./site-file.ts";
import type { siteFileTask } from "./site-file-thread.ts";
import { SiteLibrary } from "./site-library.ts";

const THREAD = new URL("./site-file-thread.js", import.meta.url);

export function serveSites(bus: Bus, files: FilePort, venues: VenueStore, assets: AssetStore, rigs: RigStore): void {
  const sites = new SiteLibrary(bus, venues);
  const idIn = (query: URLSearchParams): string => query.get("id") ?? "";
  const tooLarge = siteMessages.siteFileTooLarge({ most: sizeText(SITE_FILE_BYTES) });

  files.handle("list-sites", async () => ({ json: await sites.list() }));
  files.handle("create-site", async ({ body }) => {
    const site = parseRequest(newSite, await json(body));
    return { status: 201, json: await rigs.exclusively(() => sites.create(site)) };
  });
  files.handle("activate-site", async ({ query }) => ({ json: await sites.activate(idIn(query)) }));
  files.handle("rename-site", async ({ query, body }) => ({
    json: await sites.rename(idIn(query), parseRequest(siteName, await json(body)).name),
  }));
  files.handle("delete-site", async ({ query }) => ({ json: await rigs.exclusively(() => sites.remove(idIn(query))) }));

  files.handle("export-site", async ({ query }) => {
    // The rig's files are read now, since an edit during the download would remove them.
    const rigFiles = new Map<string, Uint8Array>();
    const site = await rigs.exclusively(async () => {
      const read = await sites.read(idIn(query));
      for (const id of fileIdsOf(read.scenery.venue.rig)) rigFiles.set(id, await rigs.files.read(id));
      return read;
    });
    // What an import would refuse is refused now, and not in the field.
    let sizeBytes = [...rigFiles.values()].reduce((sum, { length }) => sum + length, 0);
    for (const asset of site.scenery.venue.assets) sizeBytes += await assets.checkedSize(asset);
    if (sizeBytes > SITE_FILE_BYTES) throw new RequestFailure(413, tooLarge);
    const disposition = contentDisposition(site.name, SITE_FILE_EXTENSION);
    return {
      headers: { "content-type": "application/zip", "content-disposition": disposition },
      body: writeSiteFile(site, (id) => assets.pathOf(id), rigFiles),
    };
  });

  files.handle("import-site", ({ query, body, signal }) => {
    const { name, filename = UNNAMED_FILE.show } = parseRequest(siteImportOptions, Object.fromEntries(query));
    if (Number(query.get("bytes")) > SITE_FILE_BYTES) throw new RequestFailure(413, tooLarge);
    return assets.inScratch(async (folder) => {
      const path = join(folder, "upload");
      await writeFile(path, limitedBody(body, SITE_FILE_BYTES, tooLarge));
      const job = { filename, path, sizeBytes: (await stat(path)).size, folder };
      const site = await runInThread<typeof siteFileTask>(THREAD, job, { signal });
      const storeFile = (id: string): Promise<void> => assets.storeFile(join(folder, id), id);
      return rigs.exclusively(async (put) => {
        for (const id of fileIdsOf(site.scenery.venue.rig)) await put(await readFile(join(folder, id)));
        return { status: 201, json: await sites.add({ ...site, name: name ?? site.name }, storeFile) };
      });
    });
  });
}
