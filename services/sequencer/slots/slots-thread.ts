import { readSlotCsv } from "#formats/slots/slot-csv.ts";
import { exposeCalls } from "#runtime/threads/thread.ts";
import { matchSlots } from "./slot-matching.ts";

export const slotCalls = exposeCalls({ matchSlots, readSlotCsv });
