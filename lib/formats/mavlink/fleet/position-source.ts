import { PositionKind } from "#proto";

/** A lesser source takes over when the better one has been silent for this long. */
export const FALL_BACK_AFTER_MS = 3000;

/**
 * Whether a position of this kind replaces the one that a drone has. Local coordinates have another origin than GPS,
 * so a drone that loses its fix freezes rather than jumps, unless it has been away since and may have been moved.
 */
export function isBestSource(
  kind: PositionKind,
  atMs: number,
  heldKind: PositionKind,
  placedAtMs: number,
  returnedAtMs: number,
): boolean {
  if (kind >= heldKind) return true;
  const mayTakeOver = kind !== PositionKind.LOCAL || returnedAtMs > placedAtMs;
  return mayTakeOver && atMs - Math.max(placedAtMs, returnedAtMs) > FALL_BACK_AFTER_MS;
}
