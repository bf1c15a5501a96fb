import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { nkeys } from "@nats-io/transport-node";
import { Command } from "commander";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { useFolder } from "#kit/fixtures.ts";
import { startNats } from "#kit/nats.ts";
import { until } from "#kit/until.ts";
import { NatsCarrier } from "#runtime/bus/nats-carrier.ts";
import { parseServers } from "#runtime/bus/nats-servers.ts";
import { natsAccessOf, natsFlags } from "../../cli/start/nats-flags.ts";

const at = (name) => join(folder, name);

function write(name, text) {
  writeFileSync(at(name), text);
  return at(name);
}

function certify(name, ...more) {
  const key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-keyout", `${name}.key`];
  const args = ["req", "-x509", ...key, "-out", `${name}.pem`, "-subj", `/CN=${name}`, ...more];
  execFileSync(process.env.SWARMSTAGE_OPENSSL ?? "openssl", args, { cwd: folder, stdio: "pipe" });
}

const folder = await useFolder();
certify("server", "-addext", "subjectAltName=IP:127.0.0.1");
certify("client");

afterEach(() => vi.unstubAllEnvs());

function accessOf(flags) {
  const command = new Command();
  for (const option of natsFlags()) command.addOption(option);
  return natsAccessOf(command.parse(flags, { from: "user" }));
}

async function server(...flags) {
  const nats = await startNats(undefined, flags);
  onTestFinished(nats.stop);
  return nats.url;
}

/** "connected", or what the log would say. */
async function outcome(url, ...flags) {
  let trouble;
  const onTrouble = (message) => {
    trouble = message;
  };
  const carrier = new NatsCarrier({ url, access: accessOf(["--nats", url, ...flags]), name: "test", onTrouble });
  return until("an outcome", () => (carrier.connected ? "connected" : trouble)).finally(() => carrier.close());
}

test("a password comes from a file, the environment or the URL, and a wrong one is not repeated", async () => {
  const url = await server("--user", "stage", "--pass", "right,one");
  const user = ["--nats-user", "stage"];
  expect(await outcome(url)).toMatch(/Authorization.*--nats-user/);
  expect(await outcome(url, ...user, "--nats-password-file", write("pass", "\uFEFFright,one\r\n"))).toBe("connected");
  expect(await outcome(url.replace("//", "//stage:right,one@"))).toBe("connected");
  const refusal = await outcome(url.replace("//", "//stage:wrong@"));
  expect(refusal).toMatch(/Authorization/);
  expect(refusal).not.toContain("wrong");
  vi.stubEnv("SWARMSTAGE_NATS_PASSWORD", "right,one");
  expect(await outcome(url, ...user)).toBe("connected");
});

test("a token comes from a file or the environment", async () => {
  const url = await server("--auth", "sesame");
  expect(await outcome(url, "--nats-token-file", write("token", "sesame\n"))).toBe("connected");
  expect(await outcome(url, "--nats-token-file", write("token", "barley"))).toMatch(/SWARMSTAGE_NATS_TOKEN/);
  vi.stubEnv("SWARMSTAGE_NATS_TOKEN", "sesame");
  expect(await outcome(url)).toBe("connected");
});

test("a credentials file signs in to a server that trusts its account", async () => {
  const encode = (bytes) => Buffer.from(bytes).toString("base64url");
  const jwt = (issuer, subject, nats) => {
    const claims = { iss: issuer.getPublicKey(), sub: subject.getPublicKey(), nats: { version: 2, ...nats } };
    const text = [{ typ: "JWT", alg: "ed25519-nkey" }, claims].map((part) => encode(JSON.stringify(part))).join(".");
    return `${text}.${encode(issuer.sign(Buffer.from(text)))}`;
  };
  const unlimited = { subs: -1, data: -1, payload: -1 };
  const credsFrom = (issuer) => {
    const user = nkeys.createUser();
    const block = (name, text) => `-----BEGIN ${name}-----\r\n${text}\r\n------END ${name}------\r\n`;
    const token = block("NATS USER JWT", jwt(issuer, user, { type: "user", ...unlimited }));
    return write("user.creds", token + block("USER NKEY SEED", Buffer.from(user.getSeed())));
  };
  const [operator, account] = [nkeys.createOperator(), nkeys.createAccount()];
  const accountJwt = jwt(operator, account, { type: "account", limits: { ...unlimited, conn: -1 } });
  const config = `operator: "${jwt(operator, operator, { type: "operator" })}"
    resolver: MEMORY
    resolver_preload: { ${account.getPublicKey()}: "${accountJwt}" }`;
  const url = await server("--config", write("nats.conf", config));
  expect(await outcome(url, "--nats-creds", credsFrom(account))).toBe("connected");
  expect(await outcome(url, "--nats-creds", credsFrom(nkeys.createAccount()))).toMatch(/--nats-creds/);
});

test("TLS checks both certificates, and each failure names its remedy", async () => {
  const own = ["--tlscert", at("server.pem"), "--tlskey", at("server.key")];
  const url = await server("--tlsverify", ...own, "--tlscacert", at("client.pem"));
  const ca = ["--nats-ca", at("server.pem")];
  const client = ["--nats-cert", at("client.pem"), "--nats-key", at("client.key")];
  expect(await outcome(url, ...ca, ...client)).toBe("connected");
  expect(await outcome(url, ...client)).toMatch(/with --nats-ca\./);
  expect(await outcome(url, ...ca)).toMatch(/with --nats-cert and --nats-key\./);

  const misnamed = await server("--tls", "--tlscert", at("client.pem"), "--tlskey", at("client.key"));
  expect(await outcome(misnamed, "--nats-ca", at("client.pem"))).toMatch(/a name that its certificate has/);
  const plain = await server();
  expect(await outcome(plain.replace("nats:", "tls:"))).toMatch(/Turn on TLS/);
  expect(await outcome(plain, ...ca)).toMatch(/Turn on TLS/);
});

test("a mistake in the flags stops the start with its remedy, and quotes no secret", () => {
  const mistakes = [
    [["--nats", "http://stage:hunter2@127.0.0.1"], /Write it like/],
    [["--nats-user", "stage"], /needs a password/],
    [["--nats-token-file", "hunter2"], /--nats-token-file cannot be read \(ENOENT\)/],
    [["--nats-token-file", write("empty", "\n")], /is empty/],
    [["--nats-user", "stage", "--nats-creds", at("empty")], /one way of signing in/],
    [["--nats-creds", write("other", "hunter2")], /lacks a user's JWT/],
    [["--nats-ca", at("server.key")], /not a certificate/],
    [["--nats-cert", at("client.pem")], /needs both/],
    [["--nats-cert", at("client.pem"), "--nats-key", at("server.key")], /is not the key of/],
  ];
  for (const [flags, remedy] of mistakes) {
    const attempt = () => accessOf(["--nats", "127.0.0.1", ...flags]);
    expect(attempt).toThrow(remedy);
    expect(attempt).not.toThrow(/hunter2/);
  }
});

test.each([
  ["a:1, tls://b:2,", ["a:1", "b:2"]],
  ["nats://u:p@a:1,nats://u:p@[::1]:2", ["a:1", "[::1]:2"]],
  ["a:1,u:p@b:2", ["a:1", "b:2"]],
  [",", undefined],
  ["a:1,b:port", undefined],
])("the list %j has the servers %j", (list, hosts) => {
  expect(parseServers(list)?.map(({ host }) => host)).toEqual(hosts);
});
