import { create } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { bearerOf } from "#contract/access/bearer.ts";
import { hashSecret } from "#contract/access/secret.ts";
import { protocolsOfToken } from "#contract/stream/token-protocol.ts";
import { AccessSchema, Role } from "#proto";
import { needsSignIn } from "#runtime/service/options.ts";
import { AccessCache } from "./access-cache.ts";
import { AuditQueue } from "./audit-queue.ts";
import { addressOf, secretOf } from "./credentials.ts";
import { KeyedRateLimiter } from "./keyed-rate-limiter.ts";
import { SignIn } from "./sign-in.ts";

const accessWith = (revision, ...secrets) =>
  create(AccessSchema, {
    ...{ epoch: "e", revision },
    tokens: secrets.map((name) => ({ id: name, name, role: Role.VIEWER, hash: hashSecret(name) })),
  });
const bearing = (secret) => ({ headers: { authorization: `Bearer ${secret}` } });
const down = () => Promise.reject(new Error("down"));
const record = { actor: "Ana", action: "POST /transport/play", detail: "", status: 200, via: "http", address: "" };

test.each([
  [{ host: "127.0.0.1" }, false],
  [{ host: "::1" }, false],
  [{ host: "0.0.0.0" }, true],
  [{ host: "127.stage.example" }, true],
  [{ host: "localhost", trustProxy: true }, true],
  [{ host: "0.0.0.0", requireAuth: false }, false],
])("with %j, sign-in is needed: %s", (options, isNeeded) => expect(needsSignIn(options)).toBe(isNeeded));

test("a late answer does not bring a revoked token back", () => {
  const cache = new AccessCache(down);
  cache.take(accessWith(2));
  cache.take(accessWith(1, "old"));
  expect(cache.find("old")).toBeUndefined();
});

test("a token that the cache lacks is asked for, and nobody signs in until control has answered", async () => {
  const signIn = (ask, isRequired) =>
    new SignIn(new AccessCache(ask), isRequired, () => 0).identify(bearing("new"), "");
  expect(await signIn(async () => accessWith(1, "new"), true)).toMatchObject({ name: "new", role: "viewer" });
  await expect(signIn(down, true)).rejects.toMatchObject({ status: 503, message: expect.stringMatching(/control/) });
  expect(await signIn(down, false)).toMatchObject({ id: "local", role: "admin" });
});

test("a rate limit resets after its period, and forgets the oldest of too many keys", () => {
  const limiter = new KeyedRateLimiter(1, 1000);
  expect([0, 999, 1000].map((atMs) => limiter.take("a", atMs))).toEqual([true, false, true]);
  expect(limiter.waitMs("a", 1400)).toBe(600);
  for (let i = 0; i < 10_002; i++) limiter.take(`${i}`, 1400);
  expect(limiter.waitMs("a", 1400)).toBe(0);
});

test("only a trusted proxy's own entry gives the address", () => {
  const request = {
    headers: { "x-forwarded-for": "192.0.2.1, 192.0.2.2" },
    socket: { remoteAddress: "::ffff:127.0.0.1" },
  };
  expect([addressOf(request, true), addressOf(request, false)]).toEqual(["192.0.2.2", "127.0.0.1"]);
});

test("any token survives being a subprotocol", () => {
  expect(secretOf({ "sec-websocket-protocol": protocolsOfToken("a b,c/=").join(", ") })).toBe("a b,c/=");
});

test("audit entries wait for control in order, and those that found no room are counted", async () => {
  const stored = [];
  let append = down;
  const queue = new AuditQueue(
    (entries) => append(entries),
    () => 0,
  );
  for (let i = 0; i < 5003; i++) queue.add({ ...record, detail: `${i}` });
  await queue.flush();
  append = async (entries) => stored.push(...entries);
  await queue.flush();
  expect(stored.slice(0, -1).map(({ detail }) => Number(detail))).toEqual([...Array(5000).keys()]);
  expect(stored.at(-1).detail).toMatch(/^3 commands were not logged/);
});

test("anonymous requests are logged up to a limit, and then counted in one entry", async () => {
  const stored = [];
  let nowMs = 0;
  const queue = new AuditQueue(
    async (entries) => stored.push(...entries),
    () => nowMs,
  );
  for (let i = 0; i < 1000; i++) queue.addRateLimited(record, undefined);
  await queue.flush();
  nowMs = 60_000;
  await queue.flush();
  expect(stored).toHaveLength(31);
  expect(stored[30].detail).toMatch(/^970 more/);
});

test.each(["sws_plain", "mot de passe à", "夜空的口令"])(
  "the token %s is read from a header as it was given",
  (token) => {
    const authorization = new Headers({ authorization: bearerOf(token) }).get("authorization");
    expect(authorization).toBe(`Bearer ${Buffer.from(token).toString("latin1")}`);
    expect(secretOf({ authorization })).toBe(token);
  },
);

test("a token that was sent as Latin-1 is read too", () => {
  expect(secretOf({ authorization: "Bearer clé" })).toBe("clé");
});
