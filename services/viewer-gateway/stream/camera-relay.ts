import { StationCameraSchema, WantedCamerasSchema } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import { HEARTBEAT_MS, SILENCE_MS } from "#runtime/service/peers.ts";
import type { StationSession } from "./station-session.ts";

/** However fast a station sends its camera, it is passed on no more often than this. */
const LEAST_GAP_MS = 30;
/** A station this far behind may be gone, and its last camera must not pass for a present one. */
const GONE_AFTER_MS = 2500;

/** Relays followed cameras from gateway to gateway, without the control service. */
export class CameraRelay {
  readonly #bus: Bus;
  readonly #sessions: ReadonlySet<StationSession>;
  readonly #now: () => number;
  readonly #wantedAtMs = new WeakMap<StationSession, number>();
  readonly #passedAtMs = new WeakMap<StationSession, number>();
  #followings = "";
  #askedAtMs = 0;

  constructor(bus: Bus, sessions: ReadonlySet<StationSession>, now: () => number) {
    this.#bus = bus;
    this.#sessions = sessions;
    this.#now = now;
    bus.subscribe(WantedCamerasSchema, ({ stationIds }) => this.#receiveWanted(new Set(stationIds)));
    bus.subscribe(StationCameraSchema, (value) => {
      for (const session of sessions)
        if (session.report.followsId === value.stationId) session.send({ case: "camera", value });
    });
  }

  /** Passes on a station's new camera. One that comes too soon waits for `tick`. */
  offer(session: StationSession): void {
    if (session.hasNewCamera) this.#pass(session);
  }

  tick(): void {
    for (const session of this.#sessions) {
      session.setFollowed(this.#now() - (this.#wantedAtMs.get(session) ?? -Infinity) < SILENCE_MS);
      this.offer(session);
    }
    this.#askForCameras();
  }

  #receiveWanted(ids: Set<string>): void {
    // Of two connections of one station, the later.
    const leaders = new Map(
      [...this.#sessions].filter(({ id }) => ids.has(id)).map((session) => [session.id, session]),
    );
    for (const session of leaders.values()) {
      this.#wantedAtMs.set(session, this.#now());
      session.setFollowed(true);
      // For a new follower, and to show the others that a camera at rest is still there.
      if ((session.lagMs ?? 0) < GONE_AFTER_MS) this.#pass(session);
    }
  }

  #pass(session: StationSession): void {
    if (this.#now() - (this.#passedAtMs.get(session) ?? -Infinity) < LEAST_GAP_MS) return;
    const camera = session.takeCamera();
    if (!camera) return;
    this.#passedAtMs.set(session, this.#now());
    this.#bus.publish(StationCameraSchema, camera);
  }

  #askForCameras(): void {
    const followers = [...this.#sessions].filter(({ report }) => report.followsId);
    const ids = new Set(followers.map(({ report }) => report.followsId));
    const followings = followers.map(({ id, report }) => id + report.followsId).join();
    const isDue = followings !== this.#followings || this.#now() - this.#askedAtMs >= HEARTBEAT_MS;
    this.#followings = followings;
    if (!isDue || ids.size === 0) return;
    this.#askedAtMs = this.#now();
    this.#bus.publish(WantedCamerasSchema, { stationIds: [...ids] });
  }
}
