import type { MessageInitShape } from "@bufbuild/protobuf";
import { z } from "zod";
import { parseRequest } from "#contract/api/parse-request.ts";
import {
  oscSettings,
  type ShowControlChange,
  showControlChange,
  TIMECODE_DEFAULTS,
  type TimecodeSettings,
  timecodeSettings,
} from "#contract/api/show-control-schemas.ts";
import {
  partialPortSettingsCodec,
  portSettingsCodec,
  showControlChangeCodec,
  timecodeStatusCodec,
} from "#contract/wire/codecs.ts";
import { Mutex } from "#core/time/mutex.ts";
import { ArtNetPortChangedSchema, ShowControlService, StoredOscSchema } from "#proto";
import { HEARTBEAT_MS } from "#runtime/service/peers.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import { givenIn, timecodeFlagsOf } from "#runtime/service/show-control-options.ts";
import { TimecodePort } from "./timecode-port.ts";
import type { TimecodeSource } from "./timecode-source.ts";

/** Only what an admin has set: command-line flags are not persisted. */
const storedSettings = z.object({
  timecode: timecodeSettings.partial(),
  osc: oscSettings.partial(),
  oscEdits: z.record(z.string(), z.int()),
});

/** Keeps the timecode port open, and stores the OSC settings for the gateways. The result closes the port. */
export async function serveShowControl(context: ServiceContext, source: TimecodeSource): Promise<() => Promise<void>> {
  const { bus, data, options, peers, problems, every } = context;
  const file = await data.open("show-control.json", 1, storedSettings);
  let stored = file.initial ?? { timecode: {}, osc: {}, oscEdits: {} };
  let settings: TimecodeSettings = { ...TIMECODE_DEFAULTS, ...givenIn(stored.timecode), ...timecodeFlagsOf(options) };
  const port = new TimecodePort(context, (datagram, origin) => source.receive(datagram, origin));
  const mutex = new Mutex();
  let isStopped = false;

  const apply = async (): Promise<void> => {
    source.configure(settings);
    await port.keepAt(settings);
    problems.report("timecodePortUnavailable", port.failure && { count: 1, params: { reason: port.failure.reason } });
  };
  const storedOsc = (): MessageInitShape<typeof StoredOscSchema> => ({
    settings: partialPortSettingsCodec.toWire(stored.osc),
    edits: stored.oscEdits,
  });
  const announce = (): void => bus.publish(StoredOscSchema, storedOsc());

  const change = async ({ timecode = {}, osc = {} }: ShowControlChange): Promise<void> => {
    const wanted = { ...settings, ...givenIn(timecode) };
    const oscEdits = { ...stored.oscEdits };
    for (const field of Object.keys(osc)) oscEdits[field] = (oscEdits[field] ?? 0) + 1;
    const next = { timecode: { ...stored.timecode, ...timecode }, osc: { ...stored.osc, ...osc }, oscEdits };
    if (timecode.enabled || timecode.port !== undefined) port.retake();
    try {
      await port.change(settings, wanted);
      await file.save(next);
      [stored, settings] = [next, wanted];
      announce();
    } finally {
      await apply();
    }
  };

  const renew = (): void => {
    announce();
    if (settings.enabled && !isStopped) void mutex.run(apply);
  };

  await apply();
  peers.onNewcomer(renew);
  every(HEARTBEAT_MS, renew);
  bus.subscribe(ArtNetPortChangedSchema, renew);
  bus.respond(ShowControlService.method.changeShowControl, async (request, deadline) => {
    const asked = parseRequest(showControlChange, showControlChangeCodec.fromWire(request));
    if (asked.timecode || asked.osc) await mutex.run(() => deadline.confirm().then(() => change(asked)));
    const status = {
      listeningPort: port.number ?? null,
      failure: port.failure?.reason.detail ?? null,
      ...(port.failure && { failureNote: port.failure.reason }),
      ...source.heard(),
    };
    return {
      timecode: portSettingsCodec.toWire(settings),
      timecodeStatus: timecodeStatusCodec.toWire(status),
      osc: storedOsc(),
    };
  });
  return () => {
    isStopped = true;
    return mutex.run(() => port.close());
  };
}
