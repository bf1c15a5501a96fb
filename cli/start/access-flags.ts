import { Option } from "commander";
import type { Options } from "#runtime/service/options.ts";
import { envNameOf, flag, switchFromEnv } from "../flags/parsers.ts";

/** The flags of sign-in and TLS. */
export function accessFlags(): Option[] {
  return [
    new Option(
      "--require-auth",
      `ask for a token (default: unless --host is loopback; env: ${envNameOf("require-auth")})`,
    ),
    new Option("--no-require-auth", "let whoever can reach the gateway do everything"),
    new Option("--trust-proxy", `take clients' addresses from X-Forwarded-For (env: ${envNameOf("trust-proxy")})`),
    flag("--tls-cert <file>", "serve HTTPS with this PEM certificate, followed by its chain"),
    flag("--tls-key <file>", "the certificate's PEM private key"),
  ];
}

export function accessOptionsOf(given: Partial<Options>): Pick<Options, "requireAuth" | "trustProxy" | "adminToken"> {
  return {
    requireAuth: given.requireAuth ?? switchFromEnv("require-auth"),
    trustProxy: given.trustProxy ?? switchFromEnv("trust-proxy"),
    adminToken: process.env[envNameOf("admin-token")]?.trim() || undefined,
  };
}
