import { namingMisplacedShow } from "#formats/import/misplaced-show.ts";
import { readSlotCsv } from "#formats/slots/slot-csv.ts";
import { exposeCalls } from "#runtime/threads/thread.ts";
import { matchSlots } from "./slot-matching.ts";

export const slotCalls = exposeCalls({
  matchSlots,
  readSlotCsv: (...[bytes, ids, encoding]: Parameters<typeof readSlotCsv>) =>
    namingMisplacedShow(bytes, undefined, () => readSlotCsv(bytes, ids, encoding)),
});
