import { createPrivateKey, X509Certificate } from "node:crypto";
import { readFile } from "node:fs/promises";
import { UserError } from "#core/errors/user-error.ts";
import type { Options } from "#runtime/service/options.ts";

export interface TlsFiles {
  cert: Buffer;
  key: Buffer;
}

/** Unset if TLS is not asked for. OpenSSL's own errors name neither the file nor the flag, so each is tried here. */
export async function readTlsFiles({ tlsCert, tlsKey }: Options): Promise<TlsFiles | undefined> {
  if (!tlsCert && !tlsKey) return undefined;
  if (!tlsCert || !tlsKey) throw new UserError("TLS needs both --tls-cert and --tls-key. Give the other one too.");
  const [cert, certificate] = await readPem("--tls-cert", tlsCert, "a certificate", (pem) => new X509Certificate(pem));
  const [key, privateKey] = await readPem("--tls-key", tlsKey, "a private key with no passphrase", createPrivateKey);
  if (certificate.checkPrivateKey(privateKey)) return { cert, key };
  throw new UserError(`${tlsKey} is not the key of ${tlsCert}. Give --tls-key the key that it was made with.`);
}

async function readPem<Parsed>(
  flag: string,
  path: string,
  content: string,
  parse: (pem: string) => Parsed,
): Promise<[Buffer, Parsed]> {
  const bytes = await readFile(path).catch(({ code }: NodeJS.ErrnoException) => {
    throw new UserError(`Cannot read ${path} (${code}). Give ${flag} a file that this user may read.`);
  });
  try {
    return [bytes, parse(bytes.toString())];
  } catch {
    throw new UserError(`${path} cannot be used for ${flag}. Give a PEM file that holds ${content}.`);
  }
}
