import { once } from "node:events";
import { connect, createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { useNats } from "#kit/fixtures.ts";
import { until } from "#kit/until.ts";
import { EndDemoSchema, InputFrameSchema, PlanSchema, SwarmFrameSchema } from "#proto";
import { Bus } from "#runtime/bus/bus.ts";
import { NatsCarrier } from "#runtime/bus/nats-carrier.ts";

/** With this much unread, nats-server makes publishers wait. */
const STALL_BYTES = 32 * 2 ** 20;

const nats = await useNats();

async function open(url) {
  const bus = new Bus(new NatsCarrier({ url, name: "test" }), { onError: (error) => expect.unreachable(`${error}`) });
  onTestFinished(() => bus.close());
  await until("the bus", () => bus.connected);
  return bus;
}

/** Once its own message has come back, the server has had all that went before. */
function settled(bus) {
  return new Promise((resolve) => {
    const instance = crypto.randomUUID();
    const stop = bus.subscribe(EndDemoSchema, () => resolve(stop()), { instance });
    bus.publish(EndDemoSchema, {}, { instance });
  });
}

/** A way to the server that can stop reading, as a paused process does. */
async function pausableLink() {
  const upstreams = [];
  let isPaused = false;
  const server = createServer((client) => {
    const upstream = connect(nats.port, "127.0.0.1").on("data", (bytes) => client.write(bytes));
    for (const socket of [client, upstream]) socket.on("error", () => {});
    upstream.on("close", () => client.destroy());
    client.pipe(upstream);
    upstreams.push(upstream);
    if (isPaused) upstream.pause();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return {
    url: `nats://127.0.0.1:${server.address().port}`,
    setPaused(paused) {
      isPaused = paused;
      for (const upstream of upstreams) upstream[paused ? "pause" : "resume"]();
    },
  };
}

test.each([
  ["swarm frames", SwarmFrameSchema, 250_000],
  ["swarm frames in parts", SwarmFrameSchema, 2_000_000],
  ["inputs", InputFrameSchema, 900_000],
  ["plan frames", PlanSchema, 900_000],
])("a paused subscriber is sent too few %s to stall their publisher, and then goes on", async (_, schema, bytes) => {
  const link = await pausableLink();
  const [publisher, healthy, paused] = await Promise.all([open(nats.url), open(nats.url), open(link.url)]);
  const column = schema === InputFrameSchema ? "positionIds" : "ids";
  let onHeard;
  healthy.subscribe(schema, (frame) => onHeard(frame[column].length));
  const marks = [];
  paused.subscribe(schema, (frame) => marks.push(frame[column][0]));
  await Promise.all([settled(healthy), settled(paused)]);
  const publish = async (mark) => {
    const heard = new Promise((resolve) => (onHeard = resolve));
    publisher.publish(schema, { [column]: new Uint8Array(bytes).fill(mark, 0, 1) });
    expect(await heard).toBe(bytes);
  };
  const [BEFORE, DURING, AFTER] = [1, 2, 3];

  await publish(BEFORE);
  await until("the first frame", () => marks.includes(BEFORE));
  await settled(paused);
  link.setPaused(true);
  for (let sent = 0; sent < STALL_BYTES * 1.25; sent += bytes) await publish(DURING);
  link.setPaused(false);
  await until("a frame after the pause", () => publish(AFTER).then(() => marks.includes(AFTER)));
  expect(marks.filter((mark) => mark === DURING).length * bytes).toBeLessThan(STALL_BYTES);
});

test("a subscriber that reads gets every message once, across many renewals and changes of size", async () => {
  const [publisher, reader] = await Promise.all([open(nats.url), open(nats.url)]);
  const sequences = [];
  reader.subscribe(SwarmFrameSchema, ({ sequence }) => sequences.push(sequence));
  await settled(reader);
  const sent = Array.from({ length: 400 }, (_, sequence) => sequence);
  for (const sequence of sent) {
    publisher.publish(SwarmFrameSchema, { sequence, ids: new Uint8Array(sequence % 70 === 0 ? 900_000 : 100) });
    if (sequence % 5 > 0) continue;
    await settled(publisher);
    await settled(reader);
  }
  await until("the last frame", () => sequences.at(-1) === sent.at(-1));
  expect(sequences).toEqual(sent);
});
