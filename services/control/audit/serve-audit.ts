import { randomUUID } from "node:crypto";
import { mapTexts, withoutTokens } from "#contract/access/without-tokens.ts";
import { AUDIT_PAGE } from "#contract/api/access-schemas.ts";
import type { AuditCode } from "#contract/endpoints/audit-sentence.ts";
import { messageFromWire } from "#contract/messages/from-wire.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { CommandsLoggedSchema, ControlService } from "#proto";
import type { ServiceContext } from "#runtime/service/service.ts";
import { ignoreRefusal } from "#runtime/storage/data-folder.ts";
import { AuditLog } from "./audit-log.ts";
import { loggedCommandOf } from "./logged-commands.ts";
import type { Entry } from "./segment.ts";

const { appendAudit, listAudit } = ControlService.method;

/** Logs an event that no request caused. */
export type LogEvent = (event: {
  action: string;
  code: AuditCode;
  params: Record<string, string>;
  note?: CodedMessage;
}) => Promise<void>;

export function serveAudit({ bus, data, options }: ServiceContext): LogEvent {
  const log = new AuditLog(data);
  // A gateway knows only the hash of a token that was set by hand, and so cannot tell it in another's request.
  const clean = (text: string): string => withoutTokens(text, options.adminToken?.trim());
  const append = (given: Omit<Entry, "number">[]): Promise<void> => {
    const entries = given.map(({ actor, action, detail, params = {}, note, ...rest }) => ({
      ...{ ...rest, actor: clean(actor), action: clean(action), detail: clean(detail) },
      params: Object.fromEntries(Object.entries(params).map(([name, value]) => [name, clean(value)])),
      note: note && mapTexts(note, clean),
    }));
    // First, so that a recording has them on time however slow this disk is.
    bus.publish(CommandsLoggedSchema, { commands: entries.flatMap(loggedCommandOf) });
    return log.append(entries);
  };
  bus.respond(appendAudit, async ({ entries }) => {
    await append(entries.map((entry) => ({ ...entry, note: entry.note && messageFromWire(entry.note) })));
    return {};
  });
  bus.respond(listAudit, async ({ limit, before }) => ({
    entries: await log.list(Math.min(limit || AUDIT_PAGE.usual, AUDIT_PAGE.longest), before),
  }));

  const own = { actor: "Swarmstage", status: 200, via: "control", address: "" };
  return (event) =>
    append([{ ...own, id: randomUUID(), timeMs: Date.now(), ...event, detail: event.note?.detail ?? "" }]).catch(
      ignoreRefusal,
    );
}
