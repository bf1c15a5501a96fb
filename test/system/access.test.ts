import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { Api, connect } from "#client/index.ts";
import { useServices } from "#kit/fixtures.ts";
import { swarmstage } from "#kit/program.ts";
import { timeouts, untilReady } from "#kit/stage.ts";
import { until } from "#kit/until.ts";
import { readTlsFiles } from "../../services/viewer-gateway/http/tls.ts";

const ADMIN = "the-first-admin-token-of-this-test";
const tokens = { admin: ADMIN };
const { dataDir, programs, run } = await useServices(["--trust-proxy", "--log-level", "debug"], {
  SWARMSTAGE_ADMIN_TOKEN: ADMIN,
  ...timeouts({ transportCommand: 4000 }),
});

const showOf = (name, ...ids) => {
  const curves = { z: [0, 600].map((timeS) => ({ timeS, value: timeS })) };
  return { name, tracks: [{ sections: ids.map((droneId) => ({ droneId, curves })) }] };
};
const refusal = (status, pattern) => ({ status, message: expect.stringMatching(pattern) });
const call = (method, path, token, { headers, body } = {}) =>
  fetch(`${url}/api/v1${path}`, {
    ...{ method, body },
    headers: { ...(token && { authorization: `Bearer ${token}` }), ...headers },
  });

async function signUp(name, role, droneIds) {
  tokens[name] = (await admin.createToken({ name, role, droneIds })).token;
  return new Api(url, { token: tokens[name] });
}

for (const name of ["control", "ingest", "state", "sequencer"]) run(name);
const gateways = [run("viewer-gateway"), run("viewer-gateway", { key: "other" })];
const [url, otherUrl] = await Promise.all(gateways.map(async (one) => (await one.printed(/Open (http\S+\d)\./))[1]));
await Promise.all([url, otherUrl].map(untilReady));
const admin = new Api(url, { token: ADMIN });
const [ana, ben] = [await signUp("Ana", "operator"), await signUp("Ben", "operator", "1-10")];
await signUp("Vic", "viewer");
await until("the sequencer", async () => (await admin.getBackends()).backends.length > 0);
const wideId = (await ana.createShow(showOf("Wide", 1, 11))).id;
const narrowId = (await ana.createShow(showOf("Narrow", 1, 10))).id;

beforeEach(async () => {
  await admin.takeHold({ force: true });
  await admin.loadShow(null);
  await admin.loadShow(narrowId);
  await admin.releaseHold();
});

describe("signing in", () => {
  test("the page and the health checks are open", async () => {
    for (const path of ["/healthz", "/readyz", "/api/v1/openapi.json"])
      expect((await fetch(url + path)).status).toBe(200);
    expect((await fetch(`${url}/`)).status).not.toBe(401);
  });

  test("a cookie opens routes and the stream, and signing out removes it", async () => {
    const setCookie = (await call("POST", "/session", tokens.Vic)).headers.get("set-cookie");
    expect(setCookie).toMatch(/HttpOnly; SameSite=Strict/);
    const headers = { cookie: setCookie.split(";")[0] };
    expect(await (await call("GET", "/session", undefined, { headers })).json()).toMatchObject({ name: "Vic" });
    const streamUrl = `${url.replace("http", "ws")}/api/v1/stream`;
    for (const given of [headers, { authorization: `Bearer ${tokens.Vic}` }]) {
      const socket = new WebSocket(streamUrl, { headers: given });
      await once(socket, "message");
      socket.terminate();
    }
    expect((await call("DELETE", "/session", undefined, { headers })).headers.get("set-cookie")).toMatch(
      /=; Max-Age=0/,
    );
    await expect(once(new WebSocket(streamUrl), "open")).rejects.toThrow(/401/);
  });

  test("a new token works at once on another gateway, and revoking it closes its stream there", async () => {
    const { id, token } = await admin.createToken({ name: "Guest", role: "viewer" });
    const station = await connect(otherUrl, { token });
    onTestFinished(() => station.close());
    const refused = new Promise((resolve) => station.on("refused", resolve));
    await admin.deleteToken(id);
    expect(await refused).toMatch(/revoked/);
    expect(station.connected).toBe(false);
    await expect(connect(otherUrl, { token, timeoutMs: 60_000 })).rejects.toThrow(/refused.*token is wrong/);
  });

  test("wrong tokens are limited by address, and valid ones still pass", async () => {
    const from = (address, token) => call("GET", "/session", token, { headers: { "x-forwarded-for": address } });
    for (let i = 0; i < 12; i++) expect((await from("192.0.2.1")).status).toBe(401);
    for (let i = 0; i < 10; i++) expect((await from("192.0.2.1", `wrong-${i}`)).status).toBe(401);
    const limited = await from("192.0.2.1", "wrong");
    expect(limited.status).toBe(429);
    expect(Number(limited.headers.get("retry-after"))).toBeGreaterThan(0);
    expect((await from("192.0.2.1", tokens.Vic)).status).toBe(200);
    expect((await from("192.0.2.2", "wrong")).status).toBe(401);
  });

  test("commands take a token from a flag or the environment, and say when they lack one", async () => {
    const path = join(dataDir, "upload.json");
    await writeFile(path, JSON.stringify(showOf("Uploaded", 1)));
    const runs = [
      swarmstage(["import", path, "--url", url], { SWARMSTAGE_TOKEN: tokens.Ana }),
      swarmstage(["status", "--url", url]),
    ];
    expect(await Promise.all(runs.map(({ exited }) => exited))).toEqual([0, 1]);
    expect(runs[1].stderr).toMatch(/--token or SWARMSTAGE_TOKEN/);
  });
});

test("the hold refuses all others, on every gateway and by every way of stopping the show", async () => {
  const station = await connect(otherUrl, { token: tokens.Ana });
  onTestFinished(() => station.close());
  let command;
  station.on("command", (value) => (command = value));
  await ana.loadShow(narrowId);
  await ana.takeHold();
  await until("the notice", () => command?.hold?.name === "Ana");
  const held = refusal(409, /Ana has control/);
  await expect(ben.deleteShow(narrowId)).rejects.toMatchObject(held);
  await station.play();
  await expect(new Api(otherUrl, { token: ADMIN }).stop()).rejects.toMatchObject(held);
  await expect(ben.unbind((await ben.getBindings()).bindings[0].id)).rejects.toMatchObject(held);
  await expect(ben.startRehearsal({ showId: narrowId })).rejects.toMatchObject(held);
  expect((await ben.getTransport()).state).toBe("playing");
  await ana.releaseHold();
  expect((await ben.stop()).state).toBe("stopped");
});

test("the lock freezes settings and edits for admins too, but not the transport or recording", async () => {
  await admin.lock();
  onTestFinished(() => admin.unlock());
  const locked = refusal(409, new RegExp(`${(await admin.getSession()).name} has locked`));
  await expect(admin.resetAnchor()).rejects.toMatchObject(locked);
  await expect(admin.patchConfig({ nonsense: 1 })).rejects.toMatchObject(locked);
  await expect(ana.addTrack(wideId, { name: "More" })).rejects.toMatchObject(locked);
  expect((await ana.loadShow(wideId)).showId).toBe(wideId);
  await ana.stopRecording((await ana.startRecording({ name: "Take" })).id);
});

test("an id range limits bindings and the shows that an operator drives", async () => {
  const outside = refusal(409, /Drone 11 .*1-10/);
  const binding = ben.bind({ backend: "sequencer", droneIds: [10, 11] });
  await expect(binding).rejects.toMatchObject({ ...outside, details: { bindingStatus: "rejected" } });
  await ana.loadShow(wideId);
  await expect(ben.play()).rejects.toMatchObject(outside);
  await ana.play();
  await expect(ben.loadShow(null)).rejects.toMatchObject(outside);
  await expect(ben.unbind((await ben.getBindings()).bindings[0].id)).rejects.toMatchObject(outside);
  await expect(ben.addFailure({ failure: "land", droneIds: [11] })).rejects.toMatchObject({ status: 409 });
  await ana.stop();
  await expect(ben.loadShow(wideId)).rejects.toMatchObject(outside);
  await ben.loadShow(wideId, "compare");
  await ana.play();
  for (const command of [() => ben.stop(), () => ben.pause(), () => ben.loadShow(null)]) {
    await expect(command()).rejects.toMatchObject(outside);
  }
  await ana.setSlots(wideId, [{ slot: 11, aircraftId: 2 }]);
  await ben.stop();
  await ana.setSlots(wideId, []);
  await ben.loadShow(narrowId);
  await ben.play();
  await expect(ben.patchShow(narrowId, { firstId: 50 })).rejects.toMatchObject(refusal(409, /on stage/));
  await ben.stop();
});

test("the hold and an id range cover the loaded show's content and drones, and no other show's", async () => {
  const edits = (api, id) => [
    () => api.patchShow(id, { placement: { bearingDeg: 90 } }),
    () => api.addTrack(id, { name: "More" }),
    () => api.deleteTrack(id, 0),
    () => api.setSlots(id, [{ slot: 1, aircraftId: 2 }]),
    () => api.deleteShow(id),
  ];
  await ana.loadShow(wideId);
  for (const edit of edits(ben, wideId)) await expect(edit()).rejects.toMatchObject(refusal(409, /Drone 11 /));
  await ana.loadShow(narrowId);
  await ana.takeHold();
  onTestFinished(() => ana.releaseHold());
  const bind = (droneIds) => ben.bind({ backend: "sequencer", droneIds });
  for (const edit of [...edits(ben, narrowId), () => bind([9, 10])]) {
    await expect(edit()).rejects.toMatchObject(refusal(409, /Ana has control/));
  }
  await ben.unbind((await bind([9])).id);
  for (const edit of edits(ben, (await ben.createShow(showOf("Other", 1))).id).toSpliced(3, 1)) await edit();
  await ana.patchShow(narrowId, { placement: { bearingDeg: 0 } });
});

test("the hold and an id range cover a rehearsal's recording", async () => {
  const simulator = run("simulator");
  onTestFinished(() => simulator.stop());
  await until("the simulator", async () => (await ana.getBackends()).backends.some(({ name }) => name === "simulator"));
  const { recordingId } = await ana.startRehearsal({ showId: wideId, record: true });
  const commands = (api) => [() => api.stopRecording(recordingId), () => api.deleteShow(recordingId)];
  for (const command of commands(ben)) await expect(command()).rejects.toMatchObject(refusal(409, /Drone 11 /));
  await ana.takeHold();
  for (const command of commands(admin)) await expect(command()).rejects.toMatchObject(refusal(409, /Ana has control/));
  expect((await ana.stopRecording(recordingId)).isRecording).toBe(false);
  await ana.endRehearsal();
  await ben.deleteShow(recordingId);
});

test("revoking a token releases its bindings, so that the show plays", async () => {
  const { id, token } = await admin.createToken({ name: "Leaver", role: "operator" });
  await new Api(url, { token }).bind({ backend: "sequencer", droneIds: [10] });
  await admin.deleteToken(id);
  await until("the release", async () => (await ana.getBindings()).bindings.length === 0);
  expect((await ana.play()).state).toBe("playing");
  await ana.stop();
});

test("a Play that was answered 503 does not run when the sequencer wakes", async () => {
  programs.sequencer.child.kill("SIGSTOP");
  const refused = await ana.play().catch((error) => error);
  programs.sequencer.child.kill("SIGCONT");
  expect(refused).toMatchObject({ status: 503 });
  // Commands take turns, so this one finds the Play done or dropped.
  expect((await ana.patchTransport({ rate: 1 })).state).toBe("stopped");
  await until("the backend", async () => (await admin.getBackends()).backends.some(({ name }) => name === "sequencer"));
});

test("only its maker or an admin releases a binding, also after another has repeated it", async () => {
  const wish = { backend: "sequencer", droneIds: [3] };
  const { id } = await ben.bind(wish);
  await ana.bind(wish);
  await expect(ana.unbind(id)).rejects.toMatchObject(refusal(403, /Ben made/));
  expect(await readFile(join(dataDir, "state", "bindings.json"), "utf8")).toContain('"Ben"');
  expect((await ben.unbind(id)).status).toBe("unbound");
  expect((await admin.unbind((await ben.bind(wish)).id)).status).toBe("unbound");
});

test("a command is in the audit log at once, refused or not, and no token ever is", async () => {
  await ana.seek(12);
  await call("POST", "/transport/stop", tokens.Vic);
  const pasted = await call("DELETE", `/bindings/${tokens.Ben}?token=${ADMIN}`, ADMIN);
  const { entries } = await ana.getAudit({ limit: 500 });
  expect(entries.slice(0, 3)).toMatchObject([
    { action: "DELETE /bindings/[token]", status: 404 },
    { actor: "Vic", action: "POST /transport/stop", status: 403, note: { code: "roleTooLow" } },
    {
      actor: "Ana",
      action: "POST /transport/seek",
      detail: '{"timeS":12}',
      status: 200,
      via: "http",
      address: "127.0.0.1",
    },
  ]);
  const written = [await pasted.text(), JSON.stringify(entries), ...Object.values(programs).map((one) => one.output)];
  for (const token of Object.values(tokens)) expect(written.join()).not.toContain(token);
});

test("entries are true sentences with names, also of what is gone", async () => {
  const { id } = await admin.createToken({ name: `Guest ${ADMIN}`, role: "viewer" });
  await admin.deleteToken(id);
  await ana.takeHold();
  await ben.askForHold();
  await ben.releaseHold();
  await ana.releaseHold((await ben.askForHold()).askers[0].actorId);
  await expect(ana.stop()).rejects.toMatchObject({ status: 409 });
  await call("DELETE", "/session", tokens.Ben);
  expect((await ana.getHold()).hold).toBeNull();
  const show = await ana.createShow({ name: "Brief", tracks: [{ name: "Ring", sections: [] }] });
  await ana.deleteTrack(show.id, 0);
  await ana.patchShow(show.id, { name: ADMIN });
  await ana.deleteShow(show.id);
  const { entries } = await ana.getAudit({ limit: 12 });
  expect(entries.map(({ sentence }) => sentence).reverse()).toEqual([
    expect.stringMatching(/ revoked the token “Guest \[token]”\.$/),
    "Ana took control.",
    "Ben asked Ana for control.",
    "Ben withdrew their request for control.",
    "Ben asked Ana for control.",
    "Ana handed control over to Ben.",
    "Ana tried to stop the show “Narrow”, and was refused.",
    "Ben signed out, giving up control.",
    "Ana made a show, “Brief”.",
    "Ana deleted the track “Ring” of the show “Brief”.",
    "Ana renamed the show “Brief” to “[token]”.",
    "Ana deleted the show “[token]”.",
  ]);
  expect(JSON.stringify(entries)).not.toContain(ADMIN);
});

test("every route in OpenAPI refuses a missing token and too low a role, before it reads the body", async () => {
  const leastRoleOf = (method, path) => {
    if (path.startsWith("/tokens") || path === "/demo/rig" || /\/approv(e|al)$/.test(path)) return "admin";
    if (path.endsWith("/incident-report")) return "viewer";
    if (method === "GET" || path === "/session") return path === "/audit" ? "operator" : "viewer";
    return /^\/(config|anchor|services|safety|comparison|drones|lock|show-control|sites|venue|rig|readiness\/tolerances)/.test(
      path,
    )
      ? "admin"
      : "operator";
  };
  const tooLow = { viewer: [], operator: [tokens.Vic], admin: [tokens.Vic, tokens.Ana] };
  const { paths } = await (await call("GET", "/openapi.json")).json();
  delete paths["/api/v1/openapi.json"];
  expect(Object.keys(paths).length).toBeGreaterThan(50);

  for (const [fullPath, operations] of Object.entries(paths)) {
    const path = fullPath.replace("/api/v1", "").replace(/\{\w+\}/g, "1");
    for (const [verb, operation] of Object.entries(operations)) {
      const method = verb.toUpperCase();
      const role = leastRoleOf(method, path);
      const broken = method === "GET" ? {} : { headers: { "content-type": "application/json" }, body: "{" };
      const statuses = [undefined, ...tooLow[role]].map(
        async (token) => (await call(method, path, token, broken)).status,
      );
      expect.soft(await Promise.all(statuses), `${method} ${path}`).toEqual([401, ...tooLow[role].map(() => 403)]);
      expect.soft(operation, `${method} ${path}`).toMatchObject({ "x-role": role, security: [{ bearer: [] }] });
    }
  }
});

test("TLS serves the stream, and wrong files are named", async () => {
  const [tlsCert, tlsKey, otherKey] = ["cert", "key", "other"].map((name) => join(dataDir, `${name}.pem`));
  const request = "req -x509 -newkey ed25519 -nodes -subj /CN=stage -addext subjectAltName=IP:127.0.0.1".split(" ");
  for (const key of [otherKey, tlsKey])
    execFileSync(process.env.SWARMSTAGE_OPENSSL ?? "openssl", [...request, "-keyout", key, "-out", tlsCert], {
      stdio: "ignore",
    });
  await expect(readTlsFiles({ tlsCert })).rejects.toThrow(/both --tls-cert and --tls-key/);
  await expect(readTlsFiles({ tlsCert: tlsKey, tlsKey })).rejects.toThrow(/key.pem cannot be used for --tls-cert/);
  await expect(readTlsFiles({ tlsCert, tlsKey: `${tlsKey}.gone` })).rejects.toThrow(/ENOENT.*--tls-key/);
  await expect(readTlsFiles({ tlsCert, tlsKey: otherKey })).rejects.toThrow(/other.pem is not the key of/);

  const gateway = run("viewer-gateway", { key: "secure", flags: ["--tls-cert", tlsCert, "--tls-key", tlsKey] });
  const [, address] = await gateway.printed(/Open https:\/\/(\S+\d)\./);
  const trusting = { ca: await readFile(tlsCert), headers: { authorization: `Bearer ${ADMIN}` } };
  const socket = await until("a stream", async () => {
    const attempt = new WebSocket(`wss://${address}/api/v1/stream`, trusting);
    return once(attempt, "message").then(() => attempt);
  });
  socket.terminate();
  const doubting = swarmstage(["status", "--url", `https://${address}`]);
  expect(await doubting.exited).toBe(1);
  expect(doubting.stderr).toMatch(/certificate.*not trusted.*NODE_EXTRA_CA_CERTS/);
});

test("streams and commands outlive control, which gets their entries when it is back", async () => {
  await programs.control.stop("SIGKILL");
  const station = await connect(url, { token: tokens.Ana });
  onTestFinished(() => station.close());
  expect((await station.seek(34)).timeS).toBe(34);
  await expect(admin.getAudit()).rejects.toMatchObject(refusal(503, /control/));
  run("control");
  await until("the entry", async () =>
    (await admin.getAudit()).entries.some(({ detail }) => detail === '{"timeS":34}'),
  );
});
