import { computed, type ReadonlySignal } from "@preact/signals";
import type { CameraTrack } from "#contract/api/camera-schemas.ts";
import { DEFAULT_RULES } from "#contract/api/default-director-rules.ts";
import type { CameraDriver, Focus } from "#scene/camera/camera-driver.ts";
import { pathsOfShow } from "#scene/pyro/pyro-plan.ts";
import { perScene, type Scene } from "#scene/scene.ts";
import { PLAIN_LOOK } from "#scene/viewport/look.ts";
import { slotsOf } from "#session/staging/slots.ts";
import { stagingOf } from "#session/staging/staging.ts";
import { liveDirectorOf } from "../live-director/live-director.ts";
import { LiveSituation } from "../live-director/live-situation.ts";
import { showRulesOf } from "../of-show/show-rules.ts";
import { flightsOf } from "../tracked/flights.ts";
import { FadePass } from "./fade-pass.ts";
import { PlannedYaws } from "./planned-yaws.ts";
import { trackChoiceOf } from "./track-choice.ts";
import { CAMERA_TRACK } from "./track-part.ts";
import { chosenTrack, type TrackDrones, type TrackPicture, TrackPlayer } from "./track-player.ts";

const PATHS_TIMEOUT_MS = 10_000;

/** Drives the live camera by the staged show's track, for as long as the station has chosen that. */
class LiveTrack implements CameraDriver, TrackDrones {
  isDriving = false;
  readonly #scene: Scene;
  readonly #fade = new FadePass();
  readonly #player: ReadonlySignal<TrackPlayer | undefined>;
  readonly #slots: ReadonlySignal<Map<number, number>>;
  readonly #yaws: ReadonlySignal<PlannedYaws | undefined>;
  #nowMs = 0;
  #hasPicture = false;

  constructor(scene: Scene) {
    const { session, viewport } = scene;
    const staging = stagingOf(session);
    const { choice } = trackChoiceOf(scene);
    this.#scene = scene;
    this.#slots = computed(() => new Map(slotsOf(session).value?.map(({ slot, aircraftId }) => [slot, aircraftId])));
    // Any edit of the show fetches the track again, which must not restart a shot.
    const json = computed(
      () => choice.value && JSON.stringify(chosenTrack(staging.part(CAMERA_TRACK).value, choice.value)),
    );
    this.#player = computed(() => {
      if (!json.value) return undefined;
      void this.#slots.value;
      return new TrackPlayer(JSON.parse(json.value) as CameraTrack, this);
    });
    this.#yaws = computed(() => {
      const [show, { link }] = [staging.show.value, session];
      // A moved anchor turns a show that is placed by GPS.
      void staging.motion.value;
      if (!link.showsPlan.value || typeof show !== "object") return undefined;
      return new PlannedYaws((request) =>
        pathsOfShow(link.stage, show)(request, AbortSignal.timeout(PATHS_TIMEOUT_MS)),
      );
    });
    viewport.world.add(this.#fade.object);
    viewport.add({ update: (nowMs) => this.#review(nowMs) });
  }

  flightOf(id: number): ReturnType<TrackDrones["flightOf"]> {
    const { session } = this.#scene;
    const flight = flightsOf(this.#scene).at(this.#aircraftOf(id), this.#nowMs);
    const yaw = this.#yaws.peek()?.degAt(id, stagingOf(session).timeS() ?? 0);
    if (yaw !== undefined) flight?.observeAttitude(session.picture.timeMs() / 1000, { roll: 0, pitch: 0, yaw });
    return flight;
  }

  watch(ids: readonly number[] | undefined): ReturnType<TrackDrones["watch"]> {
    const live = new LiveSituation(this.#scene, liveDirectorOf(this.#scene).waypoints);
    const aircraftIds = ids?.map((id) => this.#aircraftOf(id));
    return () => (live.fill(aircraftIds, this.#nowMs, false) ? live.situation : undefined);
  }

  place(nowMs: number, focus: Focus): boolean {
    const picture = this.#shoot(nowMs);
    this.#hasPicture = !!picture;
    if (!picture) return false;
    const { viewport, session } = this.#scene;
    const { camera } = viewport;
    const { positionM, quaternion, fovDeg, rangeM, isInside } = picture;
    focus.distanceM = rangeM;
    // The near plane clips the subject's own airframe and light.
    focus.clearM = isInside ? rangeM + session.settings.current.peek().droneScale / 100 : 0;
    Object.assign(viewport.look, picture.look);
    const change = camera.position.distanceTo(positionM) + camera.quaternion.angleTo(quaternion);
    const hasFaded = this.#fade.set(picture.fade);
    if (change + Math.abs(camera.fov - fovDeg) < 1e-5) return hasFaded;
    camera.position.copy(positionM);
    camera.quaternion.copy(quaternion);
    camera.fov = fovDeg;
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    return true;
  }

  onReturned(): void {
    const { viewport } = this.#scene;
    this.isDriving = false;
    this.#fade.set(0);
    Object.assign(viewport.look, PLAIN_LOOK);
    viewport.invalidate();
    trackChoiceOf(this.#scene).choice.value = undefined;
  }

  /** Has the camera for as long as the track has a picture. Not in `place`, after which the rig would undo a new aim. */
  #review(nowMs: number): boolean {
    if (this.isDriving && !this.#hasPicture) this.#standBy();
    else if (!this.isDriving && this.#shoot(nowMs)) {
      this.#scene.rig.lend(this);
      this.isDriving = true;
    }
    return false;
  }

  /** Gives the camera back, but keeps the choice for when the track has a picture again. */
  #standBy(): void {
    const { choice, standIn } = trackChoiceOf(this.#scene);
    const chosen = choice.peek();
    if (chosen) standIn();
    else this.#scene.rig.reclaim();
    choice.value = chosen;
  }

  #shoot(nowMs: number): TrackPicture | undefined {
    const player = this.#player.peek();
    if (!player) return undefined;
    const { session, viewport, scenery } = this.#scene;
    const staging = stagingOf(session);
    const [show, motion] = [staging.show.peek(), staging.motion.peek()];
    // Real aircraft may be anywhere in their show while its clock is stopped.
    const isFlown = session.picture.hasPlan.peek();
    const timeS = staging.timeS() ?? (isFlown ? undefined : 0);
    if (!show || !motion || timeS === undefined) return undefined;
    this.#nowMs = nowMs;
    return player.shoot(timeS, {
      ...{ motion, rules: showRulesOf(session).stored.peek() ?? DEFAULT_RULES, cues: show === "demo" ? [] : show.cues },
      ...{ aspect: viewport.camera.aspect, obstacles: scenery.obstacles, pointsOfInterest: scenery.points.peek() },
    });
  }

  #aircraftOf(id: number): number {
    return this.#slots.peek().get(id) ?? id;
  }
}

export const liveTrackOf = perScene((scene) => new LiveTrack(scene));
