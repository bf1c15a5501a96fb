/** Unset for a thing that does not exist. */
export type Value = string | number | boolean | undefined;

export interface Write {
  value: Value;
  beganMs: number;
  /** Infinite until it is answered. */
  endedMs: number;
  isAcknowledged: boolean;
}

/** Every write of some named values, to judge by them what is read. */
export class History {
  readonly #writes = new Map<string, Write[]>();

  constructor(initial: ReadonlyMap<string, Value>) {
    for (const [key, value] of initial) this.#writesOf(key)[0].value = value;
  }

  /** The caller fills in how it ends. */
  begin(key: string, value: Value, atMs: number): Write {
    const write = { value, beganMs: atMs, endedMs: Infinity, isAcknowledged: false };
    this.#writesOf(key).push(write);
    return write;
  }

  /**
   * What is wrong with a reading that was asked for at `askedMs`. A write that failed may have been made or not, and
   * writes that overlap in either order; but none may show once a write that began after its end is acknowledged.
   */
  judge(reading: ReadonlyMap<string, Value>, askedMs: number): string[] {
    return [...new Set([...this.#writes.keys(), ...reading.keys()])].flatMap((key) => {
      const [writes, value] = [this.#writesOf(key), reading.get(key)];
      const last = writes.findLast(({ isAcknowledged, endedMs }) => isAcknowledged && endedMs < askedMs) ?? writes[0];
      const isPossible = writes.some((write) => write.value === value && write.endedMs >= last.beganMs);
      return isPossible
        ? []
        : [`${key} is ${value ?? "absent"}, though ${last.value ?? "its removal"} was acknowledged`];
    });
  }

  #writesOf(key: string): Write[] {
    const before = { value: undefined, beganMs: -Infinity, endedMs: -Infinity, isAcknowledged: true };
    const writes = this.#writes.get(key) ?? [before];
    this.#writes.set(key, writes);
    return writes;
  }
}
