import { randomInt } from "node:crypto";
import { once } from "node:events";
import { get } from "node:http";
import { json } from "node:stream/consumers";
import { fromBinary } from "@bufbuild/protobuf";
import { connect } from "swarmstage/client";
import { beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { useSender, useStage } from "#kit/fixtures.ts";
import { freePort } from "#kit/ports.ts";
import { metric } from "#kit/stage.ts";
import { until } from "#kit/until.ts";
import { StreamMessageSchema } from "#proto";

const stage = await useStage({ flags: ["--heartbeat-timeout", "30", "--allowed-host", "stage.example"] });
const sender = await useSender(stage.udpPort);

beforeEach(async () => {
  // A large feed may still be arriving. What is sent last arrives last, so once that is there the stage can be cleared.
  await until("the end of any feed", async () => {
    await sender.frame([{ id: 65_535, at: [0, 0, 0] }]);
    return stage.api.getDrone(65_535);
  });
  await until("just twenty drones", async () => {
    await stage.api.clearDrones();
    await sender.frame(Array.from({ length: 20 }, (_, id) => ({ id, at: [id, 0, 0] })));
    await until("the last of them", () => stage.api.getDrone(19));
    return (await stage.api.getDroneIds()).ids.length === 20;
  });
  const station = await connect(stage.url);
  await until("their frame", () => station.frame?.count === 20).finally(() => station.close());
});

async function ask(path, headers = {}) {
  const [response] = await once(get(stage.url + path, { headers }), "response");
  return { status: response.statusCode, type: response.headers["content-type"], body: await json(response) };
}

function openStream(options) {
  const socket = new WebSocket(`${stage.url.replace("http", "ws")}/api/v1/stream`, options);
  onTestFinished(() => socket.on("error", () => {}).terminate());
  return socket;
}

describe("the API", () => {
  test("filters and pages drones, and takes blank fields as not given", async () => {
    const { body } = await ask("/api/v1/drones?ids=1,5-9,400&status=&offset=1&limit=3");
    expect([body.total, body.drones.map(({ id }) => id)]).toEqual([6, [5, 6, 7]]);
  });

  test.each([
    ["/api/v1/drones?limit=65537", 400, /limit is "65537".*0 to 65536/],
    ["/api/v1/drones?ids=3-x", 400, /ids is "3-x".*1,5-9/],
    ["/api/v1/drones?status=gone", 400, /status is "gone".*lost/],
    ["/api/v1/drones/1.5", 400, /id is "1.5".*whole number/],
    ["/api/v1/drones/%zz", 400, /%zz/],
    ["/api/v1/swarm", 404, /openapi\.json/],
    ["/api/v1/stream", 426, /WebSocket/],
  ])("answers %s with problem details", async (path, status, detail) => {
    const answer = await ask(path);
    expect(answer).toMatchObject({ status, body: { status, detail: expect.stringMatching(detail) } });
    expect(answer.type).toMatch(/^application\/problem\+json/);
  });

  const JSON_TYPE = { "content-type": "application/json" };
  test.each([
    [404, "noSuchRoute", "/swarm", {}],
    [400, "requestMalformed", "/drones/%zz", {}],
    [400, "requestBodyNotJson", "/anchor", { method: "PUT", headers: JSON_TYPE, body: "{" }],
    [413, "requestBodyTooLarge", "/anchor", { method: "PUT", headers: JSON_TYPE, body: " ".repeat(2 ** 20 + 1) }],
    [415, "requestTypeUnsupported", "/anchor", { method: "PUT", headers: { "content-type": "text/csv" }, body: "1" }],
    [412, "ifMatchNotShowEtag", "/shows/a", { method: "DELETE", headers: { "if-match": "x" } }],
    [403, "originForeign", "/stats", { headers: { origin: "http://evil.example" } }],
  ])("gives a %i the code %s", async (status, code, path, request) => {
    const response = await fetch(`${stage.url}/api/v1${path}`, request);
    expect(await response.json()).toMatchObject({ status, code, params: {} });
  });

  test("gives a refused WebSocket a code, and the field at fault", async () => {
    const upgrade = { connection: "upgrade", upgrade: "websocket" };
    expect((await ask("/api/v1/stream", upgrade)).body).toMatchObject({ status: 400, code: "requestMalformed" });
    expect((await ask("/api/v1/stream?layers=x", upgrade)).body).toMatchObject({
      code: "noSuchLayer",
      field: "layers",
    });
  });

  test("takes from the client a list of no ids, or of tens of thousands", async () => {
    expect((await stage.api.getDrones({ ids: [] })).total).toBe(0);
    expect((await stage.api.getDrones({ ids: Array.from({ length: 32_768 }, (_, i) => i * 2) })).total).toBe(10);
  });

  test("describes its routes with OpenAPI", async () => {
    const { paths } = (await ask("/api/v1/openapi.json")).body;
    for (const path of ["drones", "drones/ids", "drones/{id}", "stats", "sources", "services", "problems"]) {
      expect(paths[`/api/v1/${path}`].get.responses[200].content["application/json"].schema.type).toBe("object");
    }
  });

  test("lists services, each with its metrics and health checks", async () => {
    const { services } = await stage.api.getServices();
    expect(services.map(({ name }) => name)).toEqual(expect.arrayContaining(["ingest", "state", "viewer-gateway"]));
    for (const { url } of services) {
      for (const path of ["/metrics", "/healthz", "/readyz"]) expect((await fetch(url + path)).status).toBe(200);
    }
  });
});

describe("other sites", () => {
  test.each([{ origin: "http://evil.example" }, { host: "evil.example" }])("are refused with %j", async (headers) => {
    expect((await ask("/api/v1/stats", headers)).status).toBe(403);
    expect((await ask("/", headers)).status).toBe(403);
    await expect(once(openStream({ headers }), "open")).rejects.toThrow(/403/);
  });

  test("are let in under a name given by --allowed-host", async () => {
    expect((await ask("/api/v1/stats", { host: "stage.example", origin: "https://stage.example" })).status).toBe(200);
  });
});

describe("the stream", () => {
  test("starts by itself, and keeps telling the time while nothing moves", async () => {
    const messages = [];
    openStream().on("message", (data) => messages.push(fromBinary(StreamMessageSchema, data)));
    await until("ticks", () => messages.filter(({ body }) => !body.case).length >= 4);
    expect(messages.filter(({ body }) => body.case === "frame").map(({ body }) => body.value.keyframe)).toEqual([true]);
    const times = messages.map(({ timeMs }) => timeMs);
    expect(times).toEqual(times.toSorted((a, b) => a - b));
  });

  test("gives a listener added after `connect` the first frame of a still swarm", async () => {
    const station = await connect(stage.url);
    onTestFinished(() => station.close());
    expect(await new Promise((resolve) => station.on("frame", ({ count }) => resolve(count)))).toBe(20);
  });

  test.each([
    ["nonsense", Buffer.from([0xff, 0xff, 0xff]), 1007],
    ["an oversized message", Buffer.alloc(100_000), 1009],
  ])("hangs up on %s", async (_, message, code) => {
    const socket = openStream();
    await once(socket, "open");
    socket.send(message);
    expect((await once(socket, "close"))[0]).toBe(code);
  });

  test("stops sending to a station that stops reading, and goes on serving the others", async () => {
    const stuck = openStream();
    await once(stuck, "open");
    stuck.pause();
    const station = await connect(stage.url);
    onTestFinished(() => station.close());
    const noise = () => Array.from({ length: 10_000 }, (_, id) => ({ id, at: [0, 0, 0].map(() => randomInt(90_000)) }));
    const frames = [noise(), noise(), noise()];
    sender.repeat((frame) => frames[frame % 3], { rateHz: 60 });

    const skipped = async () => metric(await stage.metrics("viewer-gateway"), "swarmstage_stations_behind") >= 1;
    await until("the stuck station to be skipped", skipped, 40_000);
    const { timeMs } = station.frame;
    await until("more frames", () => station.frame.timeMs > timeMs + 300);
    sender.pause();
    stuck.resume();
    await until("it to catch up", async () => !(await skipped()));
  });

  test("rejects `connect` with the address when nothing is there", async () => {
    const url = `http://127.0.0.1:${await freePort()}`;
    await expect(connect(url, { timeoutMs: 300 })).rejects.toThrow(url);
  });
});
