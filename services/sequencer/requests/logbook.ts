import { Readable } from "node:stream";
import { groundingsCodec } from "#contract/wire/codecs.ts";
import { GroundingService } from "#proto";
import { ignoreRefusal } from "#runtime/storage/data-folder.ts";
import type { Parts } from "./parts.ts";

export function serveLogbook({ bus, files, logbook }: Parts): void {
  files.handle("logbook", async () => {
    const listed = await bus.request(GroundingService.method.listGroundings, {}).catch(ignoreRefusal);
    return { body: Readable.from([await logbook.aircraft(listed && groundingsCodec.fromWire(listed).groundings)]) };
  });
  files.handle("logbook-flights", async ({ query }) => ({
    body: Readable.from([await logbook.flightsOf(query.get("key") ?? "")]),
  }));
}
