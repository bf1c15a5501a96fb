import type { MessageInitShape } from "@bufbuild/protobuf";
import type { Transport } from "#contract/api/show-schemas.ts";
import type { transportEndpoints } from "#contract/endpoints/transport.ts";
import { TRANSPORT_MODES } from "#contract/limits/api-enums.ts";
import { transportFromWire } from "#contract/wire/shows-from-wire.ts";
import { type TransportCommandSchema, TransportService } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import { TIMEOUTS_MS } from "#runtime/service/timeouts.ts";
import type { Handlers } from "./handler.ts";

type Command = MessageInitShape<typeof TransportCommandSchema>;

/** Loading reads the show from disk, and playing waits for state to bind its drones. */
const TIMEOUT_MS = { load: 120_000, other: TIMEOUTS_MS.transportCommand };

export function transportHandlers(bus: Bus): Handlers<typeof transportEndpoints> {
  const command = async (action: Command["action"], overrideAircraft = false, pastEnd = false): Promise<Transport> => {
    const timeoutMs = action && TIMEOUT_MS[action.case === "load" ? "load" : "other"];
    const { commandTransport } = TransportService.method;
    return transportFromWire(await bus.request(commandTransport, { action, overrideAircraft, pastEnd }, { timeoutMs }));
  };

  return {
    getTransport: () => command(undefined),
    async loadShow({ body: { showId, mode = "drive" } }) {
      // Asked first, so that a sequencer that is down is reported at once and not after the time allowed for loading.
      await command(undefined);
      return command({ case: "load", value: { showId: showId ?? "", mode: TRANSPORT_MODES.toWire(mode) } });
    },
    patchTransport({ body: { rate, loop, follow, followOffsetS } }) {
      const options = { rate, follow: follow === null ? "" : follow, followOffsetS };
      if (loop === undefined) return command({ case: "change", value: options });
      if (loop && loop !== true) {
        return command({ case: "change", value: { ...options, loop: { case: "loopRange", value: loop } } });
      }
      return command({ case: "change", value: { ...options, loop: { case: "loopAll", value: loop === true } } });
    },
    play: ({ body }) => command({ case: "play", value: {} }, body?.overrideAircraft),
    pause: ({ body }) => command({ case: "pause", value: {} }, body?.overrideAircraft),
    stop: ({ body }) => command({ case: "stop", value: {} }, body?.overrideAircraft),
    seek: ({ body }) => command({ case: "seekToS", value: body.timeS }, body.overrideAircraft, body.pastEnd),
    nudge: ({ body }) => command({ case: "nudgeS", value: body.byS }, body.overrideAircraft),
    step: ({ body }) =>
      command({ case: "stepFrames", value: body?.frames ?? 1 }, body?.overrideAircraft, body?.pastEnd),
    goToCue: ({ body }) => command({ case: "goToCue", value: body.name }, body.overrideAircraft),
  };
}
