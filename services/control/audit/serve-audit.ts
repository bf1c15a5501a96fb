import { randomUUID } from "node:crypto";
import { AUDIT_PAGE } from "../../../lib/api/access-schemas.ts";
import type { ServiceContext } from "../../../lib/service/service.ts";
import { ControlService } from "../../../proto/index.ts";
import { ignoreRefusal } from "../refusal.ts";
import { AuditLog } from "./audit-log.ts";

const { appendAudit, listAudit } = ControlService.method;

/** Enters something that happened by itself. */
export type NoteEvent = (action: string, detail: string) => Promise<void>;

export function serveAudit({ bus, data }: ServiceContext): NoteEvent {
  const log = new AuditLog(data);
  bus.respond(appendAudit, async ({ entries }) => {
    await log.append(entries);
    return {};
  });
  bus.respond(listAudit, async ({ limit, before }) => ({
    entries: await log.list(Math.min(limit || AUDIT_PAGE.usual, AUDIT_PAGE.longest), before),
  }));

  const own = { actor: "Swarmstage", status: 200, via: "control", address: "" };
  return (action, detail) =>
    log.append([{ ...own, id: randomUUID(), timeMs: Date.now(), action, detail }]).catch(ignoreRefusal);
}
