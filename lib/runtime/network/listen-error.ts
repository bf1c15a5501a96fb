import { runtimeMessages } from "#contract/messages/runtime.ts";
import { codeOf } from "#core/errors/caught.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { UserError } from "#core/errors/user-error.ts";

export interface ListenAttempt {
  protocol: "TCP" | "UDP";
  host: string;
  port: number;
  /** What the user changes to pick another port, and another address. */
  portFlag: string;
  hostFlag: string;
}

/** Why a socket could not be bound, and what to change. */
export function listenFailure(error: unknown, attempt: ListenAttempt): CodedMessage {
  const { protocol, host, port, portFlag, hostFlag } = attempt;
  switch (codeOf(error)) {
    case "EADDRINUSE":
      return runtimeMessages.listenPortInUse({ protocol, port, portFlag });
    case "EACCES":
      return runtimeMessages.listenPortForbidden({ protocol, port, portFlag });
    case "EADDRNOTAVAIL":
    case "EAFNOSUPPORT":
    case "ENOTFOUND":
    case "EAI_AGAIN":
    case "EINVAL":
      return runtimeMessages.listenAddressForeign({ host, hostFlag });
    default:
      return runtimeMessages.listenFailed({ ...attempt, cause: String(error) });
  }
}

/** The same, for a program that cannot start. */
export function listenError(error: unknown, attempt: ListenAttempt): UserError {
  return new UserError(listenFailure(error, attempt).detail);
}
