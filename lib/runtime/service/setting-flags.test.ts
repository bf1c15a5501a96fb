import { expect, test } from "vitest";
import { settingFlagsOf } from "./setting-flags.ts";

test("a service lists the settings that its own flags set, and no other service's", () => {
  const options = { port: 80, udpPort: 0, timecodePort: 6454, oscPort: "off" as const, oscAllow: ["::1", "10.0.0.2"] };
  expect(settingFlagsOf("ingest", options)).toEqual([{ setting: "udpPort", flag: "--udp-port", value: "0" }]);
  expect(settingFlagsOf("sequencer", options).map(({ setting }) => setting)).toEqual([
    "timecode.enabled",
    "timecode.port",
  ]);
  expect(settingFlagsOf("viewer-gateway", options)).toEqual([
    { setting: "osc.enabled", flag: "--osc-port", value: "off" },
    { setting: "osc.allow", flag: "--osc-allow", value: "::1,10.0.0.2" },
  ]);
});
