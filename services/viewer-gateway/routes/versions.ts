import { tooLargeFile } from "#contract/api/import-schemas.ts";
import type { versionEndpoints } from "#contract/endpoints/versions.ts";
import { IMPORT_LIMITS } from "#contract/limits/import-limits.ts";
import type { Bus } from "#runtime/bus/bus.ts";
import { type Call, forwarder, type Handlers } from "./handler.ts";

export function versionHandlers(bus: Bus): Handlers<typeof versionEndpoints> {
  const sequencer = forwarder(bus, "sequencer");
  const signed = (call: Call): Call => ({ ...call, query: { ...Object(call.query), by: call.actor.name } });
  return {
    getVersions: sequencer("list-versions"),
    addVersion: (call) => sequencer("add-version", [IMPORT_LIMITS.uploadBytes, tooLargeFile("show")])(signed(call)),
    restoreVersion: sequencer("restore-version"),
    deleteVersion: sequencer("delete-version"),
    approveVersion: (call) => sequencer("approve-version")(signed(call)),
    withdrawApproval: sequencer("withdraw-approval"),
  };
}
