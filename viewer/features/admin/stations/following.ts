import { effect, signal } from "@preact/signals";
import type { FollowedCamera, Standing } from "#client/index.ts";
import { followedPartsOf } from "#contract/api/view.ts";
import { MAX_FOLLOW_CHAIN } from "#contract/stream/station-label.ts";
import type { Scene } from "#scene/scene.ts";
import { perScene } from "#scene/scene.ts";

const SHARE_EVERY_MS = 50;
/** A camera at rest is repeated once a second. */
const LEADER_SILENT_MS = 3000;

/** Follows another station's camera, and shares this one's while others follow it. */
export class Following {
  /** Undefined while there is no connection. */
  readonly standing = signal<Standing | undefined>();
  readonly leaderId = signal<string | undefined>();
  /** Undefined until its camera is first heard. */
  readonly leaderName = signal<string | undefined>();
  readonly #scene: Scene;
  #heardAtMs = 0;
  #shownJson = "";
  /** The stations through which the present camera came. */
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
    effect(() => (this.standing.value?.isFollowed ? this.#share() : undefined));
  }

  /** Whether the leader's camera has stopped coming. A component that reads this is redrawn at every tick. */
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
    // This station's own camera, come round in a circle.
    if (viaIds.some((id) => id === this.standing.peek()?.id)) return;
    this.#viaIds = [...viaIds, stationId].slice(-MAX_FOLLOW_CHAIN);
    const json = JSON.stringify(view);
    if (json !== this.#shownJson) this.#scene.session.views.show(view);
    this.#shownJson = json;
  }

  /** Returns what ends it. */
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
