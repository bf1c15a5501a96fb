import { workerData } from "node:worker_threads";
import { readSlotCsv } from "#formats/slots/slot-csv.ts";
import { answerWith } from "#runtime/threads/thread-task.ts";

export interface SlotCsvOrder {
  bytes: Uint8Array;
  slotIds: Uint16Array;
  encoding: string | undefined;
}

const { bytes, slotIds, encoding }: SlotCsvOrder = workerData;
await answerWith(async () => readSlotCsv(bytes, slotIds, encoding));
