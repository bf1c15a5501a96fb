import { effect, signal } from "@preact/signals";
import type { FollowedCamera, Standing } from "#client/index.ts";
import { followedPartsOf } from "#contract/api/view-schemas.ts";
import { MAX_FOLLOW_CHAIN } from "#contract/stream/station-label.ts";
import { perScene, type Scene } from "#scene/scene.ts";

const SHARE_EVERY_MS = 50;
/** A leader whose camera is still resends it once a second. */
const LEADER_SILENT_MS = 3000;

/** Follows another station's camera, and shares this one's while others follow it. */
class Following {
  /** Undefined while there is no connection. */
  readonly standing = signal<Standing | undefined>();
  readonly leaderId = signal<string | undefined>();
  /** Undefined until its first camera message. */
  readonly leaderName = signal<string | undefined>();
  readonly #scene: Scene;
  #heardAtMs = 0;
  #shownJson = "";
  /** The stations that relayed the current camera. */
  #viaIds: string[] = [];

  constructor(scene: Scene) {
    this.#scene = scene;
    const { stage } = scene.session.link;
    stage.on("connection", () => (this.standing.value = undefined));
    stage.on("standing", (standing) => {
      this.standing.value = standing;
      if (standing.id === this.leaderId.peek()) this.follow(undefined);
    });
    stage.on("camera", (camera) => this.#hear(camera));
    scene.rig.onSteered(() => this.follow(undefined));
    // A review is private, so followers keep the camera from before it.
    effect(() => (this.standing.value?.isFollowed && !scene.session.review.isOpen.value ? this.#share() : undefined));
  }

  /** Whether the leader's camera messages have stopped. A component that reads this renders at every tick. */
  get isLeaderSilent(): boolean {
    void this.#scene.session.link.tick.value;
    return performance.now() - this.#heardAtMs > LEADER_SILENT_MS;
  }

  /** With no id, stops. */
  follow(id: string | undefined): void {
    const leaderId = id === this.standing.peek()?.id ? undefined : id;
    if (leaderId === this.leaderId.peek()) return;
    this.#heardAtMs = performance.now();
    this.#shownJson = "";
    this.#viaIds = [];
    this.leaderName.value = undefined;
    this.leaderId.value = leaderId;
  }

  #hear({ stationId, name, view, viaIds }: FollowedCamera): void {
    if (stationId !== this.leaderId.peek()) return;
    this.#heardAtMs = performance.now();
    this.leaderName.value = name;
    // Ignore this station's own camera, relayed back through a loop of followers.
    if (viaIds.some((id) => id === this.standing.peek()?.id)) return;
    this.#viaIds = [...viaIds, stationId].slice(-MAX_FOLLOW_CHAIN);
    const json = JSON.stringify(view);
    if (json !== this.#shownJson) this.#scene.session.views.show(view);
    this.#shownJson = json;
  }

  /** Returns a function that stops sharing. */
  #share(): () => void {
    let sharedJson = "";
    const timer = setInterval(() => {
      const view = followedPartsOf(this.#scene.session.views.read());
      const json = JSON.stringify([view, this.#viaIds]);
      if (json !== sharedJson) this.#scene.session.link.stage.shareCamera(view, this.#viaIds);
      sharedJson = json;
    }, SHARE_EVERY_MS);
    return () => clearInterval(timer);
  }
}

export const followingOf = perScene((scene) => new Following(scene));
