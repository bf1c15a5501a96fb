import { workerData } from "node:worker_threads";
import type { DropZone } from "#contract/api/drop-zone-schemas.ts";
import type { Language } from "#contract/problems/definition.ts";
import { reportOf } from "#engines/safety/report/report.ts";
import { lowerPriority } from "#runtime/service/priority.ts";
import { answerWith } from "#runtime/threads/thread-task.ts";

export interface ReportOrder {
  /** The JSON of a `CheckResult`. */
  result: Uint8Array;
  language: Language;
  dropZone: DropZone | undefined;
}

const { result, language, dropZone }: ReportOrder = workerData;
lowerPriority("longTask");
await answerWith(
  async () => {
    const page = reportOf(JSON.parse(new TextDecoder().decode(result)), { language, dropZone, createdAt: new Date() });
    return new TextEncoder().encode(page);
  },
  ({ buffer }) => [buffer],
);
