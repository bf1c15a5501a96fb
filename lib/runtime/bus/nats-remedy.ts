import { AuthorizationError, PermissionViolationError, UserAuthenticationExpiredError } from "@nats-io/transport-node";
import { messageOf } from "#core/errors/caught.ts";

/** By the code of Node's socket or TLS error. The first that matches counts. */
const BY_CODE: Array<[code: RegExp, remedy: string]> = [
  [/^ERR_TLS_CERT_ALTNAME_INVALID$/, "In --nats, call the server by a name that its certificate has."],
  [/^CERT_(HAS_EXPIRED|NOT_YET_VALID)$/, "Set this machine's clock, or renew the server's certificate."],
  [/^ERR_SSL_.*ALERT/, "Give a client certificate that the server trusts, with --nats-cert and --nats-key."],
  [/CERT|SIGNATURE|^INVALID_CA$/, "Give the authority that signed the server's certificate, with --nats-ca."],
  // A server that wants a certificate may hang up before its reason has been read.
  [
    /^(ECONNRESET|EPIPE)$/,
    "Read the server's log. If it wants a client certificate, give one with --nats-cert and --nats-key.",
  ],
];
/** The client throws the same class as for a refused connection, with no code. nats-access.test.ts provokes it. */
const NO_TLS = "server does not support 'tls'";

/** What to do about the error that a connection or a subscription failed with. */
export function remedyFor(error: unknown): string {
  if (error instanceof AuthorizationError || error instanceof UserAuthenticationExpiredError) {
    return "Give the credentials that the server expects: --nats-user with SWARMSTAGE_NATS_PASSWORD, SWARMSTAGE_NATS_TOKEN, or --nats-creds.";
  }
  if (error instanceof PermissionViolationError) {
    return "Let this NATS user publish and subscribe to the prefix and to _INBOX.>.";
  }
  if (messageOf(error) === NO_TLS) return "Turn on TLS in the server, or leave out tls://, --nats-ca and --nats-cert.";
  const { cause, code = cause?.code ?? "" } = Object(error);
  return BY_CODE.find(([pattern]) => pattern.test(code))?.[1] ?? "Start nats-server, or correct --nats.";
}
