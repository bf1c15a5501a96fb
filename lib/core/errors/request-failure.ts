import type { CodedMessage } from "./coded-message.ts";

/** A request that was not carried out. Thrown by a responder, it reaches the caller as it is, and so the API's user. */
export class RequestFailure extends Error {
  override readonly name = "RequestFailure";
  /** The HTTP status that means the same. */
  readonly status: number;
  /** The cause and the remedy. */
  readonly reason: CodedMessage;
  /** More members for the problem details, for a program to read. `field` names the one field at fault. */
  readonly fields: Record<string, string>;

  constructor(status: number, reason: CodedMessage, fields: Record<string, string> = {}) {
    super(reason.detail);
    this.status = status;
    this.reason = reason;
    this.fields = fields;
  }
}
