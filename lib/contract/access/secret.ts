import { createHash, randomBytes } from "node:crypto";

const SECRET_BYTES = 24;

/** A token's secret: 192 random bits, fit for a header, a link and a command line (it never starts with a dash). */
export function makeSecret(): string {
  return `sws_${randomBytes(SECRET_BYTES).toString("base64url")}`;
}

/**
 * What is stored and published in a secret's place. A quick hash will do, since a random secret cannot be guessed.
 * Space around it is dropped, as HTTP drops it from a header.
 */
export function hashSecret(secret: string): Buffer {
  return createHash("sha256").update(secret.trim()).digest();
}
