import { z } from "zod";
import { auditSentence } from "#contract/access/audit-sentence.ts";
import { AUDIT_PAGE, type AuditEntry, auditEntry } from "#contract/api/access-schemas.ts";
import { integerText } from "#contract/api/fields.ts";
import type * as wire from "#proto";
import { ControlService } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import type { App } from "../http/app.ts";

const querystring = z.object({
  limit: integerText(1, AUDIT_PAGE.longest).default(AUDIT_PAGE.usual),
  before: integerText(0, Number.MAX_SAFE_INTEGER).optional().describe("Only entries with a lower number"),
});
const response = { 200: z.object({ entries: z.array(auditEntry) }) };

export function addAuditRoute(api: App, bus: Bus): void {
  api.get(
    "/audit",
    { schema: { tags: ["Access"], summary: "Who did what, the newest first", querystring, response } },
    async ({ query }) => ({
      entries: (await bus.request(ControlService.method.listAudit, query)).entries.map(entryFromWire),
    }),
  );
}

function entryFromWire(entry: wire.AuditEntry): AuditEntry {
  const { number, timeMs, actor, code, params, action, detail, status, via, address } = entry;
  const [time, sentence] = [new Date(timeMs).toISOString(), auditSentence(entry, "en")];
  return { number, time, actor, sentence, code, params, action, detail, status, via, address };
}
