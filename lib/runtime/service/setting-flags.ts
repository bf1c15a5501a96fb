import type { ServiceName } from "#contract/limits/service-defaults.ts";
import type { Options } from "./options.ts";

/** For each service, the options that beat a stored setting at the start, with the settings that each one sets. */
const SETTINGS_OF: { [Service in ServiceName]?: { [Option in keyof Options]?: string[] } } = {
  ingest: {
    udpPort: ["udpPort"],
    udpBind: ["udpBind"],
    universeZero: ["universeZero"],
    skybrush: ["skybrushServers"],
    dmxArtnetPort: ["dmxArtnetPort"],
    dmxSacnPort: ["dmxSacnPort"],
  },
  state: { heartbeatTimeout: ["heartbeatTimeoutS"], flightRecorder: ["flightRecorder"] },
  sequencer: {
    timecodePort: ["timecode.enabled", "timecode.port"],
    timecodeBind: ["timecode.bind"],
    timecodeAllow: ["timecode.allow"],
    timecodeStream: ["timecode.streamId"],
  },
  "viewer-gateway": { oscPort: ["osc.enabled", "osc.port"], oscBind: ["osc.bind"], oscAllow: ["osc.allow"] },
};

/** The settings that this service's flags, or their variables, set at every start. */
export function settingFlagsOf(
  service: ServiceName,
  options: Partial<Options>,
): { setting: string; flag: string; value: string }[] {
  return Object.entries(options).flatMap(([option, value]) => {
    const settings = value === undefined ? [] : (SETTINGS_OF[service]?.[option as keyof Options] ?? []);
    const flag = `--${option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
    // `off` works the switch, and leaves the stored port alone.
    return settings.slice(0, value === "off" ? 1 : undefined).map((setting) => ({ setting, flag, value: `${value}` }));
  });
}
