import { readSlotCsv } from "#formats/slots/slot-csv.ts";
import { exposeTask } from "#runtime/threads/thread-task.ts";

export interface SlotCsvOrder {
  bytes: Uint8Array;
  slotIds: Uint16Array;
  encoding: string | undefined;
}

export const slotCsvTask = exposeTask(({ bytes, slotIds, encoding }: SlotCsvOrder) =>
  readSlotCsv(bytes, slotIds, encoding),
);
