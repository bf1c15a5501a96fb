import { workerData } from "node:worker_threads";
import type { Language } from "../../../lib/problems/definition.ts";
import { reportOf } from "../../../lib/safety/report/report.ts";
import { answerWith } from "../../../lib/service/thread-task.ts";
import { giveWay } from "./give-way.ts";

export interface ReportOrder {
  /** The JSON of a `CheckResult`. */
  result: Uint8Array;
  language: Language;
}

const { result, language }: ReportOrder = workerData;
giveWay();
await answerWith(
  async () => {
    const page = reportOf(JSON.parse(new TextDecoder().decode(result)), { language, createdAt: new Date() });
    return new TextEncoder().encode(page);
  },
  ({ buffer }) => [buffer],
);
