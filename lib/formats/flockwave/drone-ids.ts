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

  #isFree(id: number): boolean {
    return this.#isGiven[id] === 0 && !this.#isTakenOutside(id);
  }

  #findFree(): number | undefined {
    while (this.#highestFree >= 0 && !this.#isFree(this.#highestFree)) this.#highestFree--;
    return this.#highestFree < 0 ? undefined : this.#highestFree;
  }
}
