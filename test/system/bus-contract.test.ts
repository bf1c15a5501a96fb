import { randomBytes } from "node:crypto";
import { connect } from "@nats-io/transport-node";
import { afterEach, describe, expect, onTestFinished, test } from "vitest";
import { generalMessages } from "#contract/messages/general.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { useNats } from "#kit/fixtures.ts";
import { startCluster } from "#kit/nats.ts";
import { until } from "#kit/until.ts";
import { BindingService, EndDemoSchema, InputFrameSchema, StateService } from "#proto";
import { Bus } from "#runtime/bus/bus.ts";
import { EmbeddedCarrier } from "#runtime/bus/embedded-carrier.ts";
import { NatsCarrier } from "#runtime/bus/nats-carrier.ts";

const { listDrones, getStatus } = StateService.method;
const { unbind } = BindingService.method;

const nats = await useNats();
const buses = [];
const errors = [];

afterEach(async () => {
  await Promise.all(buses.splice(0).map((bus) => bus.close()));
  errors.length = 0;
});

const CARRIERS = {
  embedded: () => new EmbeddedCarrier(),
  nats: () => new NatsCarrier({ url: nats.url, name: "test" }),
};

async function open(kind, prefix = "test") {
  const bus = new Bus(CARRIERS[kind](), { prefix, onError: (error) => errors.push(error) });
  buses.push(bus);
  await until("the bus", () => bus.connected);
  return bus;
}

/** A message that has come back to its sender has passed the server, as has all that went before it. */
function settled(bus) {
  return new Promise((resolve) => {
    const stop = bus.subscribe(EndDemoSchema, () => resolve(stop()));
    bus.publish(EndDemoSchema, {});
  });
}

async function collect(bus, method = "subscribe") {
  const frames = [];
  const stop = bus[method](InputFrameSchema, (frame) => frames.push(frame));
  await settled(bus);
  return { frames, stop, sequences: () => frames.map(({ sequence }) => sequence) };
}

describe.each(Object.keys(CARRIERS))("the %s bus", (kind) => {
  test("hands over a repeated message each time, but reads it once", async () => {
    const bus = await open(kind);
    const { frames, sequences } = await collect(bus, "subscribeRepeated");
    for (const sequence of [200, 201, 200]) bus.publish(InputFrameSchema, { sequence });
    await settled(bus);
    expect(sequences()).toEqual([200, 201, 200]);
    expect(frames[2]).toBe(frames[0]);
  });

  test("gives every message, in order, to every subscriber, the publisher's own included", async () => {
    const [a, b] = [await open(kind), await open(kind)];
    const heard = [await collect(a), await collect(b)];
    const sequences = Array.from({ length: 500 }, (_, i) => i);
    for (const sequence of sequences) a.publish(InputFrameSchema, { sequence });
    await until("all messages", () => heard.every(({ frames }) => frames.length === 500));
    for (const one of heard) expect(one.sequences()).toEqual(sequences);
  });

  test("carries a message of several megabytes whole, and lets its publisher reuse the columns", async () => {
    const { frames } = await collect(await open(kind));
    const sent = randomBytes(3_500_000);
    const reused = Buffer.from(sent);
    (await open(kind)).publish(InputFrameSchema, { colors: reused });
    reused.fill(0);
    await until("the message", () => frames.length > 0);
    expect(sent.equals(frames[0].colors)).toBe(true);
  });

  test("keeps prefixes apart, and stops delivering after unsubscribing", async () => {
    const [ours, theirs] = [await open(kind), await open(kind, "other")];
    const [staying, leaving] = [await collect(ours), await collect(ours)];
    leaving.stop();
    theirs.publish(InputFrameSchema, { sequence: 1 });
    await settled(theirs);
    ours.publish(InputFrameSchema, { sequence: 2 });
    await until("the message", () => staying.frames.length > 0);
    expect([staying.sequences(), leaving.sequences()]).toEqual([[2], []]);
  });

  test("skips to the latest of the pictures that piled up", async () => {
    const { sequences } = await collect(await open(kind), "subscribeLatest");
    const publisher = await open(kind);
    for (let sequence = 1; sequence <= 200; sequence++) publisher.publish(InputFrameSchema, { sequence });
    await until("the last", () => sequences().at(-1) === 200);
    expect(sequences().length).toBeLessThan(100);
  });

  test("makes up a few pictures that piled up, if asked to", async () => {
    const [listener, publisher] = [await open(kind), await open(kind)];
    const sequences = [];
    listener.subscribeLatest(InputFrameSchema, ({ sequence }) => sequences.push(sequence), { keep: 3 });
    await settled(listener);
    for (let sequence = 1; sequence <= 200; sequence++) publisher.publish(InputFrameSchema, { sequence });
    await until("the last", () => sequences.at(-1) === 200);
    expect(sequences.slice(-3)).toEqual([198, 199, 200]);
    expect(sequences.length).toBeLessThan(150);
  });

  test("answers concurrent requests each with its own result, large ones too", async () => {
    const [asker, answerer] = [await open(kind), await open(kind)];
    answerer.respond(listDrones, async ({ ids, limit }) => ({ ids, total: limit }));
    await settled(answerer);
    const sizes = [0, 10, 2_500_000, 3];
    const pages = await Promise.all(
      sizes.map((limit) => asker.request(listDrones, { ids: new Uint8Array(limit), limit }, { timeoutMs: 20_000 })),
    );
    expect(pages.map(({ ids, total }) => [ids.length, total])).toEqual(sizes.map((size) => [size, size]));
  });

  test("reaches only the instance that is named", async () => {
    const [asker, answerer] = [await open(kind), await open(kind)];
    for (const n of [1, 2]) answerer.respond(getStatus, () => ({ lostDrones: n }), { instance: `i${n}` });
    await settled(answerer);
    expect((await asker.request(getStatus, {}, { instance: "i2" })).lostDrones).toBe(2);
  });

  test("passes on a refusal as it is, a crash as a 500, and silence as a 503 that names the service", async () => {
    const [asker, answerer] = [await open(kind), await open(kind)];
    answerer.respond(listDrones, ({ limit }) => {
      throw limit ? new RequestFailure(409, generalMessages.text({ text: "Not now." })) : new Error("a bug");
    });
    await settled(answerer);
    await expect(asker.request(listDrones, { limit: 1 })).rejects.toMatchObject({ status: 409, message: "Not now." });
    await expect(asker.request(listDrones, {})).rejects.toMatchObject({ status: 500 });
    await expect(asker.request(getStatus, {}, { timeoutMs: 100 })).rejects.toMatchObject({
      status: 503,
      message: expect.stringContaining("state service"),
    });
  });

  test("does not carry out a request that arrives after its sender gave up", async () => {
    const [asker, carrier] = [await open(kind), CARRIERS[kind]()];
    const heldUp = [];
    const listen = carrier.listen.bind(carrier);
    carrier.listen = (subject, deliver) =>
      listen(subject, subject.endsWith(".unbind") ? (delivery) => heldUp.push(() => deliver(delivery)) : deliver);
    const answerer = new Bus(carrier, { prefix: "test", onError: (error) => errors.push(error) });
    buses.push(answerer);
    await until("the bus", () => answerer.connected);
    const done = [];
    answerer.respond(unbind, ({ id }) => ({ id: `${done.push(id)}` }));
    await settled(answerer);
    await expect(asker.request(unbind, { id: "late" }, { timeoutMs: 100 })).rejects.toMatchObject({ status: 503 });
    const timely = asker.request(unbind, { id: "timely" }, { timeoutMs: 20_000 });
    await until("both requests", () => heldUp.length === 2);
    await Promise.all([...heldUp.map((deliver) => deliver()), timely]);
    expect(done).toEqual(["timely"]);
  });

  test("tells queued work that its sender has gone, though time is left", async () => {
    const [asker, answerer] = [await open(kind), await open(kind)];
    let queued;
    answerer.respond(unbind, (_request, deadline) => new Promise(() => (queued = deadline)));
    await settled(answerer);
    asker.request(unbind, {}, { timeoutMs: 1500 }).catch(() => {});
    await until("the request", () => queued);
    await queued.confirm();
    await asker.close();
    const failure = await until("the refusal", () => queued.confirm().catch((error) => error));
    expect(failure).toMatchObject({ status: 503, message: expect.stringContaining("not carried out") });
  });

  test("carries on after a handler has thrown", async () => {
    const bus = await open(kind);
    bus.subscribe(InputFrameSchema, () => {
      throw new Error("a bug");
    });
    for (const sequence of [1, 2]) bus.publish(InputFrameSchema, { sequence });
    await until("both errors", () => errors.length === 2);
    expect(errors[1].message).toBe("a bug");
  });
});

describe("on NATS", () => {
  test("another program's bytes that are no protobuf are reported, and its plain protobuf is read", async () => {
    const { sequences } = await collect(await open("nats"));
    const stranger = await connect({ servers: nats.url });
    stranger.publish("test.ingest.frame", Uint8Array.of(0xff, 0xff, 0xff));
    stranger.publish("test.ingest.frame", Uint8Array.of(0x10, 42));
    await stranger.drain();
    await until("the frame", () => sequences().length > 0);
    expect([sequences(), errors.length]).toEqual([[42], 1]);
  });

  test("requests fail at once while the server is away, and subscriptions are back when it is", async () => {
    const bus = await open("nats");
    const { sequences } = await collect(bus);
    await nats.stop();
    await until("the disconnection", () => !bus.connected);
    await expect(bus.request(getStatus, {}, { timeoutMs: 600_000 })).rejects.toThrow(/bus is down/);
    await nats.startAgain();
    await until("the reconnection", () => bus.connected);
    bus.publish(InputFrameSchema, { sequence: 5 });
    await until("the frame", () => sequences().length > 0);
    expect(sequences()).toEqual([5]);
  });
});

test("on a cluster, the bus leaves a node that hangs under load, then one that dies, and carries on", async () => {
  const cluster = await startCluster(3);
  onTestFinished(cluster.stop);
  const hosts = [];
  const carrier = new NatsCarrier({ url: cluster.url, name: "test", onRecovery: (host) => hosts.push(host) });
  const bus = new Bus(carrier, { onError: (error) => errors.push(error) });
  buses.push(bus);
  await until("the bus", () => bus.connected);
  const { sequences } = await collect(bus);

  for (const [index, signal] of ["SIGSTOP", "SIGKILL"].entries()) {
    cluster.nodes[index].program.child.kill(signal);
    // More than the sockets' buffers hold.
    bus.publish(InputFrameSchema, { sequence: 99, colors: new Uint8Array(12_000_000) });
    await until("another node", () => hosts.length > index);
    bus.publish(InputFrameSchema, { sequence: index });
    await until("the frame", () => sequences().includes(index));
  }
  expect(hosts).toEqual(cluster.nodes.slice(1).map(({ port }) => `127.0.0.1:${port}`));
});
