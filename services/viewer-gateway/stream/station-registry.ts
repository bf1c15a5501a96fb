import { nowMs } from "#core/time/clock.ts";
import { AddressedPushSchema, GatewayStationsSchema, type StationInfo, type StationMessage } from "#proto";
import { HEARTBEAT_MS } from "#runtime/service/peers.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import { CameraRelay } from "./camera-relay.ts";
import type { Station } from "./station.ts";
import { type StationIdentity, StationSession } from "./station-session.ts";
import type { Ticker } from "./ticker.ts";

/** A screen that is gone for good must not be a problem for ever. */
const DROPPED_SCREEN_LISTED_MS = 30_000;

export interface Registration {
  receive(message: StationMessage): void;
  /** `isBroken` if the connection was cut, or its token revoked. */
  leave(isBroken: boolean): void;
}

/** Publishes this gateway's stations to control, and delivers pushes and followed cameras to them. */
export class StationRegistry {
  readonly #sessions = new Set<StationSession>();
  readonly #droppedScreens = new Map<string, { info: StationInfo; atMs: number }>();
  readonly #instance: string;
  readonly #ticker: Ticker;
  readonly #relay: CameraRelay;
  /** The stations and their modes, as last published. A change is published at once; statistics only each second. */
  #published = "";

  constructor({ bus, every, epoch, instance }: ServiceContext, ticker: Ticker) {
    this.#instance = instance;
    this.#ticker = ticker;
    this.#relay = new CameraRelay(bus, this.#sessions, nowMs);
    const describe = (session: StationSession) => session.describe(instance);
    const publish = (): void =>
      bus.publish(GatewayStationsSchema, {
        epoch,
        stations: [...this.#sessions].map(describe),
        droppedScreens: [...this.#droppedScreens.values()].map(({ info }) => info),
      });

    bus.subscribe(AddressedPushSchema, ({ push, stationIds }) => {
      const ids = new Set(stationIds);
      for (const session of this.#sessions)
        if (push && ids.has(session.id)) session.send({ case: "push", value: push });
    });
    ticker.add(() => {
      this.#relay.tick();
      for (const session of this.#sessions) session.flush();
      const present = [...this.#sessions]
        .map(({ id, report }) => [
          id,
          report.name,
          report.isHidden,
          report.isKiosk,
          report.followsId,
          report.screen?.state,
        ])
        .join();
      if (present !== this.#published) publish();
      this.#published = present;
    });
    every(HEARTBEAT_MS, () => {
      for (const session of this.#sessions) session.countFrames();
      for (const [id, { atMs }] of this.#droppedScreens) {
        if (nowMs() - atMs > DROPPED_SCREEN_LISTED_MS) this.#droppedScreens.delete(id);
      }
      publish();
    });
  }

  register(station: Station, identity: StationIdentity): Registration {
    const session = new StationSession(station, identity, nowMs);
    this.#sessions.add(session);
    this.#droppedScreens.delete(session.id);
    this.#ticker.start();
    return {
      receive: (message) => {
        session.receive(message);
        this.#relay.offer(session);
      },
      leave: (isBroken) => {
        this.#sessions.delete(session);
        if (!isBroken || !session.report.screen) return;
        this.#droppedScreens.set(session.id, { info: session.describe(this.#instance), atMs: nowMs() });
      },
    };
  }
}
