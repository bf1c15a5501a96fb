import type { AircraftText } from "#proto";

/** Each aircraft keeps its share of `inAll`, within these bounds. */
export const KEPT_MESSAGES = { most: 100, least: 5, inAll: 200_000 };

interface Message {
  atMs: number;
  severity: number;
  text: string;
}

/** What each aircraft has lately said in words. */
export class AircraftMessages {
  readonly #lists = new Map<number, Message[]>();
  readonly #preArmTexts = new Map<number, string>();

  /** Oldest first. */
  of(id: number): readonly Message[] {
    return this.#lists.get(id) ?? [];
  }

  /** Its latest reason for not arming. No text withdraws one, so only `preArm` says whether the checks still fail. */
  preArmTextOf(id: number): string | undefined {
    return this.#preArmTexts.get(id);
  }

  /** Returns whether it is news. */
  add({ id, severity, text, isPreArm, isPolled }: AircraftText, atMs: number): boolean {
    if (isPolled && text === this.#preArmTexts.get(id)) return false;
    if (isPreArm) this.#preArmTexts.set(id, text);
    const list = this.#lists.get(id) ?? [];
    this.#lists.set(id, list);
    list.push({ atMs, severity, text });
    const { most, least, inAll } = KEPT_MESSAGES;
    const kept = Math.max(least, Math.min(most, Math.floor(inAll / this.#lists.size)));
    if (list.length > kept) list.splice(0, list.length - kept);
    return true;
  }

  /** So that a later failure is not explained by an old reason. */
  clearPreArmText(id: number): void {
    this.#preArmTexts.delete(id);
  }

  forget(id: number): void {
    this.#lists.delete(id);
    this.#preArmTexts.delete(id);
  }
}
