import { createSocket } from "node:dgram";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { OscPort } from "./osc-port.ts";

test("a port that cannot be opened is described with the coded reason, which the console shows", async () => {
  const other = createSocket("udp4");
  await once(other.bind(0, "127.0.0.1"), "listening");
  const options = { oscPort: other.address().port, oscBind: "127.0.0.1" };
  let beat;
  const context = {
    options,
    bus: { subscribe() {}, publish() {} },
    problems: { report() {} },
    every: (_, task) => (beat = task),
  };
  const port = new OscPort(context, async () => {});
  onTestFinished(() => Promise.all([port.close(), other.close()]));
  beat();
  await expect
    .poll(async () => (await port.describe(undefined)).status)
    .toMatchObject({ listeningPort: null, failureNote: { code: "listenPortInUse" } });
});
