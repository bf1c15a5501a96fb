import { workerData } from "node:worker_threads";
import { answerWith } from "../../../lib/service/thread-task.ts";
import { readSlotCsv } from "../../../lib/shows/slot-csv.ts";

export interface SlotCsvOrder {
  bytes: Uint8Array;
  slotIds: Uint16Array;
  encoding: string | undefined;
}

const { bytes, slotIds, encoding }: SlotCsvOrder = workerData;
await answerWith(async () => readSlotCsv(bytes, slotIds, encoding));
