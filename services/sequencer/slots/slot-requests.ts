import { buffer, json } from "node:stream/consumers";
import { parseRequest } from "#contract/api/parse-request.ts";
import { nearestRequest, SLOT_TABLE_LIMIT_BYTES, slotFileOptions, slotsChange } from "#contract/api/slot-schemas.ts";
import { slotTableMessages } from "#contract/messages/slot-table.ts";
import { warningFields } from "#contract/messages/warnings.ts";
import { checkSlotRows } from "#model/shows/slot-rows.ts";
import { slotWarnings } from "#model/shows/slotted-player.ts";
import type { Player } from "#model/swarm/player.ts";
import type { Bus } from "#runtime/bus/bus.ts";
import type { FilePort, FileRequest } from "#runtime/service/file-port.ts";
import { limitedBody } from "#runtime/service/limited-body.ts";
import { Thread } from "#runtime/threads/thread.ts";
import { idIn } from "../library/file-requests.ts";
import type { Library } from "../library/library.ts";
import type { Plans } from "../plans/plans.ts";
import type { Transport } from "../transport/transport.ts";
import { type MadeSlots, nearestSlots, SLOTS_THREAD } from "./nearest-slots.ts";
import type { slotCalls } from "./slots-thread.ts";

interface Parts {
  library: Library;
  plans: Plans;
  transport: Transport;
  files: FilePort;
}

/** Answers the requests for a show's slot table. */
export function serveSlots(bus: Bus, { library, plans, transport, files }: Parts): void {
  /** `make` gives the new table, or nothing to leave it as it is. */
  const handle = (name: string, make?: (request: FileRequest, player: Player) => Promise<MadeSlots>): void =>
    files.handle(name, async (request) => {
      const id = idIn(request.query);
      const player = await library.openPlayer(id);
      try {
        const made = await make?.(request, player);
        const slots = await (made ? plans.setSlots(id, made.slots) : plans.slotsOf(id));
        if (made) await transport.settled();
        const warnings = [...(made?.warnings ?? []), ...slotWarnings(player.ids, slots)];
        return { json: { slots, ...warningFields(warnings) } };
      } finally {
        await player.close();
      }
    });

  handle("get-slots");
  handle("set-slots", async ({ body }, { ids }) => {
    const { slots } = parseRequest(slotsChange, await json(body));
    checkSlotRows(slots, ids);
    return { slots, warnings: [] };
  });
  handle("nearest-slots", async ({ body, signal }, player) =>
    nearestSlots(bus, player, parseRequest(nearestRequest, await json(body)).maxDistanceM, signal),
  );
  handle("import-slots", async ({ query, body, signal }, { ids }) => {
    const refusal = slotTableMessages.slotTableTooLarge();
    const { encoding } = parseRequest(slotFileOptions, Object.fromEntries(query));
    const bytes = await buffer(limitedBody(body, SLOT_TABLE_LIMIT_BYTES, refusal));
    return new Thread<typeof slotCalls>(SLOTS_THREAD, { signal }).callOnce("readSlotCsv", bytes, ids, encoding);
  });
}
