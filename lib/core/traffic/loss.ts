/** What a sender's sequence numbers have revealed. */
export interface Loss {
  lost: number;
  /** The packets received, counting only those whose loss could be detected. */
  received: number;
}

/** `undefined` means unknown, and adds nothing. */
export function addLoss(a: Loss | undefined, b: Loss | undefined): Loss | undefined {
  return a && b ? { lost: a.lost + b.lost, received: a.received + b.received } : (a ?? b);
}

export function lossPercent({ lost, received }: Loss): number {
  return lost === 0 ? 0 : (100 * lost) / (lost + received);
}
