import { createPrivateKey, X509Certificate } from "node:crypto";
import { readFileSync } from "node:fs";
import type { Command, Option } from "commander";
import { codeOf } from "#core/errors/caught.ts";
import { UserError } from "#core/errors/user-error.ts";
import { type NatsAccess, type NatsLogin, parseServers } from "#runtime/bus/nats-servers.ts";
import { envNameOf, flag } from "../flags/parsers.ts";

type Given = Partial<
  Record<"nats" | `nats${"User" | "PasswordFile" | "TokenFile" | "Creds" | "Ca" | "Cert" | "Key"}`, string>
>;

/** No flag takes a secret itself, since other users can read a command line. */
export function natsFlags(): Option[] {
  return [
    flag("--nats <urls>", "NATS server, as nats://host:4222 or tls://host:4222; a cluster's with commas"),
    flag("--nats-user <name>", "user to sign in to NATS as"),
    flag("--nats-password-file <file>", `holds that user's password; or set ${envNameOf("nats-password")}`),
    flag("--nats-token-file <file>", `holds a NATS token; or set ${envNameOf("nats-token")}`),
    flag("--nats-creds <file>", "NATS credentials file, with a user's JWT and seed"),
    flag("--nats-ca <file>", "certificate of the authority that signed the NATS server's, in PEM"),
    flag("--nats-cert <file>", "client certificate to show NATS, in PEM"),
    flag("--nats-key <file>", "key of that certificate, in PEM"),
  ];
}

/** Reads the secrets and certificates now, so that a mistake in them stops the start. No error quotes a secret. */
export function natsAccessOf(command: Command): NatsAccess {
  const given = command.opts<Given>();
  if (given.nats === undefined) return {};
  if (!parseServers(given.nats)) {
    throw new UserError(
      "--nats (SWARMSTAGE_NATS) cannot be read. Write it like nats://127.0.0.1:4222, and several servers with commas.",
    );
  }
  return { login: loginOf(given), tls: tlsOf(given) };
}

function loginOf({ natsUser: user, natsPasswordFile, natsTokenFile, natsCreds }: Given): NatsLogin | undefined {
  const pass = secret("nats-password", natsPasswordFile);
  const token = secret("nats-token", natsTokenFile);
  if ([user || pass, token, natsCreds].filter(Boolean).length > 1) {
    throw new UserError("NATS takes one way of signing in. Give a user and password, a token, or --nats-creds.");
  }
  if (user && pass) return { user, pass };
  if (user) throw new UserError("--nats-user needs a password. Set SWARMSTAGE_NATS_PASSWORD or --nats-password-file.");
  if (pass) throw new UserError("The NATS password needs a user. Add --nats-user.");
  if (token) return { token };
  if (!natsCreds) return undefined;
  const creds = read("--nats-creds", natsCreds);
  if (!/BEGIN NATS USER JWT[\s\S]+BEGIN USER NKEY SEED/.test(creds)) {
    throw new UserError(`${natsCreds} lacks a user's JWT and seed. Give --nats-creds a file from nsc generate creds.`);
  }
  return { creds: `${creds.replaceAll("\r", "")}\n` };
}

function tlsOf({ natsCa, natsCert, natsKey }: Given): NatsAccess["tls"] {
  const authority = natsCa ? { ca: certificate("--nats-ca", natsCa) } : undefined;
  if (!natsCert && !natsKey) return authority;
  if (!natsCert || !natsKey) throw new UserError("A client certificate needs both --nats-cert and --nats-key.");
  const [cert, key] = [certificate("--nats-cert", natsCert), read("--nats-key", natsKey)];
  if (!holds(() => new X509Certificate(cert).checkPrivateKey(createPrivateKey(key)))) {
    throw new UserError(`${natsKey} is not the key of ${natsCert}. Give --nats-key that key, in PEM, unencrypted.`);
  }
  return { ...authority, cert, key };
}

function certificate(flagName: string, path: string): string {
  const text = read(flagName, path);
  if (holds(() => new X509Certificate(text))) return text;
  throw new UserError(`${path} is not a certificate. Give ${flagName} one in PEM.`);
}

function secret(name: string, path: string | undefined): string | undefined {
  return path ? read(`--${name}-file`, path) : process.env[envNameOf(name)];
}

/** Without the byte-order mark and the last line break, which editors add. */
function read(flagName: string, path: string): string {
  let text: string;
  try {
    text = readFileSync(path, "utf8").replace(/^\uFEFF|[\r\n]+$/g, "");
  } catch (error) {
    // The path stays out of it, in case the secret itself was given in its place.
    const code = codeOf(error);
    throw new UserError(`The file of ${flagName} cannot be read (${code}). Check its path and its permissions.`);
  }
  if (text === "") throw new UserError(`${path} is empty. Fill it in, or leave out ${flagName}.`);
  return text;
}

function holds(check: () => unknown): boolean {
  try {
    return Boolean(check());
  } catch {
    return false;
  }
}
