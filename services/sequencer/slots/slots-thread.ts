import { fitFleet } from "#engines/registration/fit-fleet.ts";
import { namingMisplacedShow } from "#formats/import/misplaced-show.ts";
import { readSlotCsv } from "#formats/slots/slot-csv.ts";
import { exposeCalls } from "#runtime/threads/thread.ts";
import { matchSlotsSoundly } from "./sound-matching.ts";

export const slotCalls = exposeCalls({
  fitFleet,
  matchSlotsSoundly,
  readSlotCsv: (...[bytes, ids, encoding]: Parameters<typeof readSlotCsv>) =>
    namingMisplacedShow(bytes, undefined, () => readSlotCsv(bytes, ids, encoding)),
});
