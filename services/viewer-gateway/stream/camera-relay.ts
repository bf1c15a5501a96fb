import { StationCameraSchema, WantedCamerasSchema } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import { HEARTBEAT_MS, SILENCE_MS } from "#runtime/service/peers.ts";
import type { Seat } from "./seat.ts";

/** However fast a station sends its camera, it is passed on no more often than this. */
const LEAST_GAP_MS = 30;
/** A station this far behind may be gone, and its last camera must not pass for a present one. */
const GONE_AFTER_MS = 2500;

/** Carries cameras from gateway to gateway, without control, and only those that somebody follows. */
export class CameraRelay {
  readonly #bus: Bus;
  readonly #seats: ReadonlySet<Seat>;
  readonly #now: () => number;
  readonly #wantedAtMs = new WeakMap<Seat, number>();
  readonly #passedAtMs = new WeakMap<Seat, number>();
  #followings = "";
  #askedAtMs = 0;

  constructor(bus: Bus, seats: ReadonlySet<Seat>, now: () => number) {
    this.#bus = bus;
    this.#seats = seats;
    this.#now = now;
    bus.subscribe(WantedCamerasSchema, ({ stationIds }) => this.#hearWanted(new Set(stationIds)));
    bus.subscribe(StationCameraSchema, (value) => {
      for (const seat of seats) if (seat.report.followsId === value.stationId) seat.tell({ case: "camera", value });
    });
  }

  /** Passes on a station's new camera. One that comes too soon waits for `pump`. */
  offer(seat: Seat): void {
    if (seat.hasNewCamera) this.#pass(seat);
  }

  pump(): void {
    for (const seat of this.#seats) {
      seat.setFollowed(this.#now() - (this.#wantedAtMs.get(seat) ?? -Infinity) < SILENCE_MS);
      this.offer(seat);
    }
    this.#askForCameras();
  }

  #hearWanted(ids: Set<string>): void {
    // Of two connections of one station, the later.
    const leaders = new Map([...this.#seats].filter(({ id }) => ids.has(id)).map((seat) => [seat.id, seat]));
    for (const seat of leaders.values()) {
      this.#wantedAtMs.set(seat, this.#now());
      seat.setFollowed(true);
      // For a new follower, and to show the others that a camera at rest is still there.
      if ((seat.lagMs ?? 0) < GONE_AFTER_MS) this.#pass(seat);
    }
  }

  #pass(seat: Seat): void {
    if (this.#now() - (this.#passedAtMs.get(seat) ?? -Infinity) < LEAST_GAP_MS) return;
    const camera = seat.takeCamera();
    if (!camera) return;
    this.#passedAtMs.set(seat, this.#now());
    this.#bus.publish(StationCameraSchema, camera);
  }

  #askForCameras(): void {
    const followers = [...this.#seats].filter(({ report }) => report.followsId);
    const ids = new Set(followers.map(({ report }) => report.followsId));
    const followings = followers.map(({ id, report }) => id + report.followsId).join();
    const isDue = followings !== this.#followings || this.#now() - this.#askedAtMs >= HEARTBEAT_MS;
    this.#followings = followings;
    if (!isDue || ids.size === 0) return;
    this.#askedAtMs = this.#now();
    this.#bus.publish(WantedCamerasSchema, { stationIds: [...ids] });
  }
}
