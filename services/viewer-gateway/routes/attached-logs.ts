import type { attachedLogEndpoints } from "#contract/endpoints/attached-logs.ts";
import { IMPORT_LIMITS, sizeText } from "#contract/limits/import-limits.ts";
import { attachedLogMessages } from "#contract/messages/attached-logs.ts";
import type { Bus } from "#runtime/bus/bus.ts";
import { forwarder, type Handlers } from "./handler.ts";

export function attachedLogHandlers(bus: Bus): Handlers<typeof attachedLogEndpoints> {
  const sequencer = forwarder(bus, "sequencer");
  const mostBytes = IMPORT_LIMITS.attachedLogBytes;
  return {
    getDroneLog: sequencer("get-log"),
    attachDroneLog: sequencer("attach-log", [
      mostBytes,
      attachedLogMessages.logTooLarge({ most: sizeText(mostBytes) }),
    ]),
    removeDroneLog: sequencer("remove-log"),
  };
}
