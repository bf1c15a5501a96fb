/** A request that was not carried out. Thrown by a responder, it reaches the caller as it is, and so the API's user. */
export class RequestFailure extends Error {
  override readonly name = "RequestFailure";
  /** The HTTP status that means the same. */
  readonly status: number;
  /** More members for the problem details, for a program to read. */
  readonly fields: Record<string, string>;

  /** `detail` names the cause and the remedy. */
  constructor(status: number, detail: string, fields: Record<string, string> = {}) {
    super(detail);
    this.status = status;
    this.fields = fields;
  }
}
