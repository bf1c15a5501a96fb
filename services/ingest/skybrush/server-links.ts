import { isDeepStrictEqual } from "node:util";
import type { SkybrushServer } from "#contract/api/config-schemas.ts";
import { nowMs } from "#core/time/clock.ts";
import { DroneIds, type ServerIds } from "#formats/flockwave/drone-ids.ts";
import type { TelemetryBatch } from "#formats/mavlink/batch.ts";
import { formatTarget } from "#runtime/network/udp-target.ts";
import { type LinkReport, ServerLink } from "./server-link.ts";
import { UdpIds } from "./udp-ids.ts";

export interface LinksSetup {
  storedIds: ServerIds[];
  udpIds: SharedArrayBuffer;
  silenceMs: number;
}

export type LinksEvent =
  { kind: "telemetry"; batch: Omit<TelemetryBatch, "positionTimes"> } | { kind: "ids"; servers: ServerIds[] };

export interface LinksReport {
  links: LinkReport[];
  /** The new ids of the drones that have had to give up theirs since the last report. */
  movedIds: number[];
}

/** The links to all servers, which share one range of ids. */
export class ServerLinks {
  readonly #ids: DroneIds;
  readonly #udpIds: UdpIds;
  readonly #silenceMs: number;
  readonly #emit: (event: LinksEvent) => void;
  readonly #movedIds: number[] = [];
  readonly #noteMove = (id: number): void => void this.#movedIds.push(id);
  #links: ServerLink[] = [];
  #emittedRevision = 0;
  /** Another ingest's ids have replaced some that the links hold. */
  #isRenumbered = false;

  constructor({ storedIds, udpIds, silenceMs }: LinksSetup, emit: (event: LinksEvent) => void) {
    this.#udpIds = new UdpIds(udpIds);
    this.#ids = new DroneIds(storedIds, (id) => this.#udpIds.has(id));
    this.#silenceMs = silenceMs;
    this.#emit = emit;
  }

  /** A link whose settings are unchanged stays up. */
  configure(servers: readonly SkybrushServer[]): void {
    const old = this.#links;
    const ids = this.#ids.configure(servers.map((one) => ({ address: formatTarget(one), idOffset: one.idOffset })));
    this.#links = servers.map(
      (server, index) => old.find((link) => isDeepStrictEqual(link.server, server)) ?? this.#open(server, ids[index]),
    );
    for (const link of old.filter((one) => !this.#links.includes(one))) {
      link.close();
      const successor = servers.find((server) => formatTarget(server) === formatTarget(link.server));
      // Its drones come back under other ids, and must not also stay as lost ones.
      if (successor && successor.idOffset !== link.server.idOffset) {
        const oldIds = Array.from(link.fleet.drones.values(), ({ id }) => id);
        link.fleet.retract(oldIds, nowMs());
      }
    }
    this.#emitIds();
  }

  adopt(others: ServerIds[], hasPrecedence: boolean): void {
    if (this.#ids.adopt(others, hasPrecedence)) this.#isRenumbered = true;
    this.#emitIds();
  }

  tick(): void {
    for (const link of this.#links) link.tick();
    this.#emitIds();
  }

  takeReport(): LinksReport {
    return { links: this.#links.map((link) => link.takeReport()), movedIds: this.#movedIds.splice(0) };
  }

  #open(server: SkybrushServer, ids: ServerIds): ServerLink {
    return new ServerLink(server, this.#silenceMs, {
      idOf: (name, heldId) =>
        heldId !== undefined && !this.#isRenumbered && !this.#udpIds.has(heldId)
          ? heldId
          : this.#ids.idOf(ids, name, this.#noteMove),
      telemetry: ({ positionTimes, ...batch }) => {
        this.#emitIds();
        this.#emit({ kind: "telemetry", batch });
      },
    });
  }

  #emitIds(): void {
    if (this.#emittedRevision === this.#ids.revision) return;
    this.#emittedRevision = this.#ids.revision;
    this.#emit({ kind: "ids", servers: this.#ids.servers });
  }
}
