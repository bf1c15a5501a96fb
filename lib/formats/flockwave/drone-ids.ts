import { MAX_DRONES } from "#core/drones/columns.ts";

/** The ids that one server's drones have been given. */
export interface ServerIds {
  /** `host:port`. */
  address: string;
  idOffset: number;
  ids: Map<string, number>;
}

/**
 * Gives each drone of each server an id of its own, for good: the number that ends its name plus the server's offset or,
 * if that is taken, the highest that is free, which no later drone's number is likely to ask for.
 */
export class DroneIds {
  servers: ServerIds[] = [];
  /** Grows whenever `servers` changes. */
  revision = 0;
  readonly #isGiven = new Uint8Array(MAX_DRONES);
  readonly #isTakenOutside: (id: number) => boolean;
  #highestFree = MAX_DRONES - 1;

  /** `isTakenOutside` tells the ids of MAVLink and LDLink drones, which cannot give way. */
  constructor(stored: ServerIds[], isTakenOutside: (id: number) => boolean) {
    this.servers = stored;
    this.#isTakenOutside = isTakenOutside;
  }

  /**
   * Returns each server's ids, and forgets all others. A new address inherits those of one that has gone, if their
   * offsets are equal: that is the same server on another network.
   */
  configure(wanted: ReadonlyArray<Omit<ServerIds, "ids">>): ServerIds[] {
    const gone = this.servers.filter((old) => !wanted.some(({ address }) => address === old.address));
    this.servers = wanted.map(({ address, idOffset }) => {
      const known = this.servers.find((old) => old.address === address);
      if (known) return known.idOffset === idOffset ? known : { address, idOffset, ids: new Map() };
      const moved = gone.findIndex((old) => old.idOffset === idOffset);
      return { address, idOffset, ids: moved < 0 ? new Map() : gone.splice(moved, 1)[0].ids };
    });
    this.#isGiven.fill(0);
    for (const { ids } of this.servers) for (const id of ids.values()) this.#isGiven[id] = 1;
    this.#highestFree = MAX_DRONES - 1;
    this.revision++;
    return this.servers;
  }

  /**
   * Unset if none is left. A drone gets another only when a MAVLink or LDLink drone turns up with its own.
   * `onGivingWay` is told the id that it gets because of such a drone, whichever of them came first.
   */
  idOf({ ids, idOffset }: ServerIds, name: string, onGivingWay?: (id: number) => void): number | undefined {
    const given = ids.get(name);
    if (given !== undefined && !this.#isTakenOutside(given)) return given;
    const wanted = Number(/\d+$/.exec(name)?.[0]) + idOffset;
    const id = this.#isFree(wanted) ? wanted : this.#findFree();
    if (id === undefined) return undefined;
    if (given !== undefined) this.#isGiven[given] = 0;
    this.#isGiven[id] = 1;
    ids.set(name, id);
    if (this.#isTakenOutside(given ?? wanted)) onGivingWay?.(id);
    this.revision++;
    return id;
  }

  /**
   * Takes on another ingest's ids for the servers that both read. Those that were given here already change only if
   * the other `hasPrecedence`. Returns whether any did.
   */
  adopt(others: readonly ServerIds[], hasPrecedence: boolean): boolean {
    const holders = new Map<number, () => void>();
    for (const { ids } of this.servers) for (const [name, id] of ids) holders.set(id, () => ids.delete(name));
    let hasChanged = false;
    for (const other of others) {
      const ids = this.#sameServer(other)?.ids;
      if (!ids) continue;
      for (const [name, id] of other.ids) {
        const given = ids.get(name);
        const differs = given !== undefined || holders.has(id);
        if (given === id || this.#isTakenOutside(id) || (differs && !hasPrecedence)) continue;
        holders.get(id)?.();
        if (given !== undefined) {
          holders.delete(given);
          this.#isGiven[given] = 0;
        }
        ids.set(name, id);
        this.#isGiven[id] = 1;
        hasChanged ||= differs;
        this.revision++;
      }
    }
    return hasChanged;
  }

  /** Two machines may reach one server by different addresses, so its drones' names tell too. */
  #sameServer({ address, idOffset, ids }: ServerIds): ServerIds | undefined {
    const alike = this.servers.filter((one) => one.idOffset === idOffset);
    const sharesNames = (one: ServerIds): boolean => [...ids.keys()].some((name) => one.ids.has(name));
    return alike.find((one) => one.address === address) ?? (alike.length === 1 ? alike.find(sharesNames) : undefined);
  }

  #isFree(id: number): boolean {
    return this.#isGiven[id] === 0 && !this.#isTakenOutside(id);
  }

  #findFree(): number | undefined {
    while (this.#highestFree >= 0 && !this.#isFree(this.#highestFree)) this.#highestFree--;
    return this.#highestFree < 0 ? undefined : this.#highestFree;
  }
}
