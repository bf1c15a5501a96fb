import type { DropZone } from "#contract/api/drop-zone-schemas.ts";
import type { Language } from "#contract/messages/define-messages.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { reportOf } from "#engines/safety/report/report.ts";
import type { EarthPlace } from "#model/shows/placement.ts";
import { lowerPriority } from "#runtime/service/priority.ts";
import { exposeTask } from "#runtime/threads/thread-task.ts";

export interface ReportOrder {
  /** The JSON of a `CheckResult`. */
  result: Uint8Array;
  language: Language;
  dropZone: DropZone | undefined;
  place: EarthPlace | undefined;
  showWarnings: CodedMessage[];
}

lowerPriority("longTask");
export const reportTask = exposeTask(
  ({ result, ...options }: ReportOrder) => {
    const page = reportOf(JSON.parse(new TextDecoder().decode(result)), { ...options, createdAt: new Date() });
    return new TextEncoder().encode(page);
  },
  ({ buffer }) => [buffer],
);
