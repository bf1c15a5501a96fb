import type { MessageInitShape } from "@bufbuild/protobuf";
import { z } from "zod";
import { integerFrom, numberFrom } from "#contract/api/fields.ts";
import {
  name,
  override,
  showTimeS,
  type Transport,
  transport,
  transportChange,
  transportLoad,
} from "#contract/api/show-schemas.ts";
import { transportFromWire } from "#contract/api/shows-from-wire.ts";
import { SHOW_LIMITS, TRANSPORT_MODES } from "#contract/limits/enums.ts";
import { type TransportCommandSchema, TransportService } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import type { App } from "../http/app.ts";

type Command = MessageInitShape<typeof TransportCommandSchema>;

const tags = ["Transport"];
const response = { 200: transport };
/** Loading reads the show from disk, and playing waits for state to bind its drones. */
const TIMEOUT_MS = { load: 120_000, other: 8000 };
const MOST_FRAMES = 1000;

export function addTransportRoutes(api: App, bus: Bus): void {
  const command = async (action: Command["action"], overrideAircraft = false): Promise<Transport> => {
    const timeoutMs = action && TIMEOUT_MS[action.case === "load" ? "load" : "other"];
    const { commandTransport } = TransportService.method;
    return transportFromWire(await bus.request(commandTransport, { action, overrideAircraft }, { timeoutMs }));
  };

  api.get("/transport", { schema: { tags, summary: "The show clock", response } }, () => command(undefined));

  api.put(
    "/transport",
    { schema: { tags, summary: "Load a show, stopped at 0", body: transportLoad, response } },
    async ({ body: { showId, mode = "drive" } }) => {
      // Asked first, so that a sequencer that is down is named at once and not after the time allowed for loading.
      await command(undefined);
      return command({ case: "load", value: { showId: showId ?? "", mode: TRANSPORT_MODES.toWire(mode) } });
    },
  );

  api.patch(
    "/transport",
    { schema: { tags, summary: "Change the rate, the loop or the clock to follow", body: transportChange, response } },
    ({ body: { rate, loop, follow, followOffsetS } }) => {
      const options = { rate, follow: follow === null ? "" : follow, followOffsetS };
      if (loop === undefined) return command({ case: "change", value: options });
      const isRange = typeof loop === "object" && loop !== null;
      const value = {
        ...options,
        loop: isRange
          ? { case: "loopRange" as const, value: loop }
          : { case: "loopAll" as const, value: loop === true },
      };
      return command({ case: "change", value });
    },
  );

  const optional = z.strictObject(override).nullish();
  for (const [action, summary] of [
    ["play", "Play"],
    ["pause", "Pause"],
    ["stop", "Stop, and give the drones back"],
  ] as const) {
    api.post(`/transport/${action}`, { schema: { tags, summary, body: optional, response } }, ({ body }) =>
      command({ case: action, value: {} }, body?.overrideAircraft),
    );
  }

  const seek = z.strictObject({ timeS: showTimeS, ...override });
  api.post("/transport/seek", { schema: { tags, summary: "Cut to a time", body: seek, response } }, ({ body }) =>
    command({ case: "seekToS", value: body.timeS }, body.overrideAircraft),
  );

  const nudge = z.strictObject({ byS: numberFrom(-SHOW_LIMITS.durationS, SHOW_LIMITS.durationS), ...override });
  api.post(
    "/transport/nudge",
    { schema: { tags, summary: "Move the clock a little", body: nudge, response } },
    ({ body }) => command({ case: "nudgeS", value: body.byS }, body.overrideAircraft),
  );

  const step = z.strictObject({ frames: integerFrom(-MOST_FRAMES, MOST_FRAMES).optional(), ...override }).nullish();
  api.post(
    "/transport/step",
    { schema: { tags, summary: "Pause, and move by frames", body: step, response } },
    ({ body }) => command({ case: "stepFrames", value: body?.frames ?? 1 }, body?.overrideAircraft),
  );

  const cue = z.strictObject({ name, ...override });
  api.post("/transport/cue", { schema: { tags, summary: "Cut to a cue", body: cue, response } }, ({ body }) =>
    command({ case: "goToCue", value: body.name }, body.overrideAircraft),
  );
}
