import { expect, test } from "vitest";
import { Metrics } from "./metrics.ts";

test("each scrape has the present readings, and leaves out those that are unknown", async () => {
  const metrics = new Metrics();
  metrics.gauge({ name: "offset", help: "A" }, () => -2);
  metrics.gauge({ name: "unknown", help: "B" }, () => undefined);
  metrics.counter({ name: "idle_total", help: "C" }, () => 0);
  metrics.counter({ name: "frames_total", help: "D", label: "fate" }, () => ({ sent: 3 }));
  await metrics.render();
  expect((await metrics.render()).match(/^swarmstage_.*/gm)).toEqual([
    "swarmstage_offset -2",
    "swarmstage_idle_total 0",
    'swarmstage_frames_total{fate="sent"} 3',
  ]);
});
