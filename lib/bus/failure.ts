/** A request that was not carried out. Thrown by a responder, it reaches the caller as it is, and so the API's user. */
export class RequestFailure extends Error {
  override readonly name = "RequestFailure";
  /** The HTTP status that means the same. */
  readonly status: number;

  /** `detail` names the cause and the remedy. */
  constructor(status: number, detail: string) {
    super(detail);
    this.status = status;
  }
}
