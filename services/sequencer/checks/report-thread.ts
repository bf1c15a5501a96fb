import type { DropZone } from "#contract/api/drop-zone-schemas.ts";
import type { Language } from "#contract/messages/define-messages.ts";
import { reportOf } from "#engines/safety/report/report.ts";
import { lowerPriority } from "#runtime/service/priority.ts";
import { exposeTask } from "#runtime/threads/thread-task.ts";

export interface ReportOrder {
  /** The JSON of a `CheckResult`. */
  result: Uint8Array;
  language: Language;
  dropZone: DropZone | undefined;
}

lowerPriority("longTask");
export const reportTask = exposeTask(
  ({ result, language, dropZone }: ReportOrder) => {
    const page = reportOf(JSON.parse(new TextDecoder().decode(result)), { language, dropZone, createdAt: new Date() });
    return new TextEncoder().encode(page);
  },
  ({ buffer }) => [buffer],
);
