import { nowMs } from "#core/time/clock.ts";
import { AddressedPushSchema, GatewayStationsSchema, type StationMessage } from "#proto";
import { HEARTBEAT_MS } from "#runtime/service/peers.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import { CameraRelay } from "./camera-relay.ts";
import type { Pump } from "./pump.ts";
import { type Arrival, Seat } from "./seat.ts";
import type { Station } from "./station.ts";

export interface Seated {
  hear(message: StationMessage): void;
  leave(): void;
}

/** This gateway's stations in the venue: it lists them to control, and brings them pushes and cameras. */
export class Seating {
  readonly #seats = new Set<Seat>();
  readonly #pump: Pump;
  readonly #relay: CameraRelay;
  /** Who was there, and doing what, when the list was last published. Figures wait for the next second. */
  #published = "";

  constructor({ bus, every, epoch, instance }: ServiceContext, pump: Pump) {
    this.#pump = pump;
    this.#relay = new CameraRelay(bus, this.#seats, nowMs);
    const publish = (): void =>
      bus.publish(GatewayStationsSchema, { epoch, stations: [...this.#seats].map((seat) => seat.describe(instance)) });

    bus.subscribe(AddressedPushSchema, ({ push, stationIds }) => {
      const ids = new Set(stationIds);
      for (const seat of this.#seats) if (push && ids.has(seat.id)) seat.tell({ case: "push", value: push });
    });
    pump.add(() => {
      this.#relay.pump();
      for (const seat of this.#seats) seat.flush();
      const present = [...this.#seats]
        .map(({ id, report }) => [id, report.name, report.isHidden, report.isKiosk, report.followsId])
        .join();
      if (present !== this.#published) publish();
      this.#published = present;
    });
    every(HEARTBEAT_MS, () => {
      for (const seat of this.#seats) seat.countFrames();
      publish();
    });
  }

  admit(station: Station, arrival: Arrival): Seated {
    const seat = new Seat(station, arrival, nowMs);
    this.#seats.add(seat);
    this.#pump.start();
    return {
      hear: (message) => {
        seat.hear(message);
        this.#relay.offer(seat);
      },
      leave: () => void this.#seats.delete(seat),
    };
  }
}
