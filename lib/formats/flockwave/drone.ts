const NEVER = Number.NEGATIVE_INFINITY;

/** What must be remembered of one drone from one status to the next. It outlives a connection. */
export class Drone {
  readonly name: string;
  id: number;
  /** Of its latest status, on the server's clock. */
  stampMs = Number.NaN;
  heardAtMs = NEVER;
  /** As the server gave it, but copied: a list that is kept until the next status burdens the garbage collector. */
  readonly position: unknown[] = [];
  isFlying = false;
  hasPreArmCode = false;
  /** The answer to UAV-PREFLT, as a value of the `preArm` row. */
  preflight = Number.NaN;
  preflightAtMs = NEVER;
  preflightAskedAtMs = NEVER;
  /** Its latest `debug`, and what that says. */
  debug: string | undefined;
  showText = "";

  constructor(name: string, id: number) {
    this.name = name;
    this.id = id;
  }

  forgetPreflight(): void {
    this.preflightAtMs = this.preflightAskedAtMs = NEVER;
  }
}
