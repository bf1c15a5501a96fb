import { codeOf } from "#core/errors/caught.ts";
import { UserError } from "#core/errors/user-error.ts";

export interface ListenAttempt {
  protocol: "TCP" | "UDP";
  host: string;
  port: number;
  /** What the user changes to pick another port, and another address. */
  portFlag: string;
  hostFlag: string;
}

/** Says why a socket could not be bound, and what to change. */
export function listenError(error: unknown, { protocol, host, port, portFlag, hostFlag }: ListenAttempt): UserError {
  switch (codeOf(error)) {
    case "EADDRINUSE":
      return new UserError(
        `${protocol} port ${port} is in use. Close the program that holds it, perhaps another Swarmstage, or choose another with ${portFlag}.`,
      );
    case "EACCES":
      return new UserError(`This user may not listen on ${protocol} port ${port}. Choose another with ${portFlag}.`);
    case "EADDRNOTAVAIL":
    case "EAFNOSUPPORT":
    case "ENOTFOUND":
    case "EAI_AGAIN":
    case "EINVAL":
      return new UserError(`${host} is not an address of this machine. Choose one of its own with ${hostFlag}.`);
    default:
      return new UserError(
        `Cannot listen on ${protocol} ${host}:${port} (${String(error)}). Check ${hostFlag} and ${portFlag}.`,
      );
  }
}
