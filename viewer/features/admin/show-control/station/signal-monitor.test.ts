import { expect, test } from "vitest";
import { SignalMonitor } from "./signal-monitor.ts";

test("it tells timecode from the wrong channel, other sound, silence and a stalled input", () => {
  const monitor = new SignalMonitor();
  const reading = { timeS: 10, rate: 25, motion: "running", atMs: 0 };
  monitor.hear([{ peak: 0.5 }, { peak: 0.1, reading }], 0);
  expect(monitor.status("ltc", 1, 100)).toEqual({ kind: "timecode", reading, isPulledDown: false });
  expect(monitor.status("ltc", 0, 100)).toEqual({ kind: "otherChannel", channel: 1 });
  expect(monitor.levelDbfs(1, 100)).toBe(-20);
  monitor.hear([{ peak: 0.5 }, { peak: 0 }], 2000);
  expect([0, 1].map((channel) => monitor.status("ltc", channel, 2000).kind)).toEqual(["notTimecode", "silence"]);
  expect([monitor.status("ltc", 0, 4000).kind, monitor.levelDbfs(0, 4000)]).toEqual(["noAudio", -60]);
});
