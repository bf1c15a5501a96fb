import {
  type ShowControl,
  type ShowControlChange,
  showControl,
  showControlChange,
} from "#contract/api/show-control-schemas.ts";
import { portSettingsCodec, showControlChangeCodec, timecodeStatusCodec } from "#contract/wire/codecs.ts";
import { ShowControlService, type ShowControlState } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import type { App } from "../http/app.ts";
import type { OscPort } from "../osc/osc-port.ts";

const tags = ["Show control"];
const response = { 200: showControl };

export function addShowControlRoutes(api: App, bus: Bus, oscPort: OscPort): void {
  const ask = (change: ShowControlChange): Promise<ShowControlState> =>
    bus.request(ShowControlService.method.changeShowControl, showControlChangeCodec.toWire(change));
  const describe = async ({ timecode, timecodeStatus, osc }: ShowControlState): Promise<ShowControl> => ({
    timecode: showControl.shape.timecode.parse({
      ...portSettingsCodec.fromWire(timecode),
      status: timecodeStatusCodec.fromWire(timecodeStatus),
    }),
    osc: await oscPort.describe(osc),
  });

  api.get(
    "/show-control",
    { schema: { tags, summary: "The settings of timecode and OSC, and what each has last heard", response } },
    async () => describe(await ask({})),
  );

  api.patch(
    "/show-control",
    { schema: { tags, summary: "Change some of those settings", body: showControlChange, response } },
    async ({ body }) => {
      // Read first: the gateway must know what was stored before, to tell which of its flags this change replaces.
      await describe(await ask({}));
      return describe(await oscPort.change(body.osc, () => ask(body)));
    },
  );
}
