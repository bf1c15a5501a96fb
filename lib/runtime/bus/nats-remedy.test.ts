import { ConnectionError, PermissionViolationError, UserAuthenticationExpiredError } from "@nats-io/transport-node";
import { expect, test } from "vitest";
import { remedyFor } from "./nats-remedy.ts";

const coded = (code) => Object.assign(new Error("Any sentence"), { code });

test.each([
  [new UserAuthenticationExpiredError("Any sentence"), "--nats-creds"],
  [new PermissionViolationError("Any sentence", "subscription", "a"), "_INBOX"],
  [coded("CERT_HAS_EXPIRED"), "clock"],
  [coded("ERR_SSL_TLSV13_ALERT_CERTIFICATE_REQUIRED"), "that the server trusts"],
  [coded("UNABLE_TO_VERIFY_LEAF_SIGNATURE"), "--nats-ca"],
  [new ConnectionError("Any sentence", { cause: coded("EPIPE") }), "server's log"],
  [new Error("getaddrinfo ENOTFOUND tls.certificate.example"), "Start nats-server"],
])("the remedy goes by an error's class or code (%#)", (error, remedy) => expect(remedyFor(error)).toContain(remedy));
