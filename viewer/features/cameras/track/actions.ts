// What the lane's buttons do, at the playhead.
import type { CameraKey, ShowCamera } from "#contract/api/camera-schemas.ts";
import type { Scene } from "#scene/scene.ts";
import type { Session } from "#session/session.ts";
import { stagingOf } from "#session/staging/staging.ts";
import { unusedName } from "#ui/language/unused-name.ts";
import { unusedCameraId, withCamera, withCut, withKey } from "./edits.ts";
import { strings } from "./strings.ts";
import { trackChoiceOf } from "./track-choice.ts";
import { trackEditorOf } from "./track-editor.ts";
import { keyOfView } from "./view-key.ts";

/** One of each kind, but for its id. */
export type NewCamera<Camera = ShowCamera> = Camera extends ShowCamera ? Omit<Camera, "id"> : never;

export const toMillisecond = (timeS: number): number => Math.max(0, Number(timeS.toFixed(3)));

export function addCamera(session: Session, camera: NewCamera): void {
  const editor = trackEditorOf(session);
  editor.apply((track) => {
    const id = unusedCameraId(track);
    editor.cameraId.value = id;
    return withCamera({ ...camera, id })(track);
  });
}

export function addViewAsCamera(scene: Scene): void {
  const key = keyHere(scene);
  const name = unusedName(trackEditorOf(scene.session).track.peek()?.cameras ?? [], strings().newCamera);
  if (key) addCamera(scene.session, { kind: "keyed", name, keys: [key] });
}

/** On the chosen camera if that has keys, and otherwise on a new one. */
export function keyView(scene: Scene): void {
  const editor = trackEditorOf(scene.session);
  const [camera, key] = [editor.camera.peek(), keyHere(scene)];
  if (camera?.kind !== "keyed") addViewAsCamera(scene);
  else if (key) editor.apply(withKey(camera.id, key.timeS, key));
}

/** To the chosen camera. A cut that is there already keeps its transition. */
export function addCut(session: Session, atS = session.playback.timeS()): void {
  const editor = trackEditorOf(session);
  const [camera, timeS] = [editor.camera.peek(), toMillisecond(atS)];
  if (!camera) return;
  const former = editor.track.peek()?.cuts.find((cut) => cut.timeS === timeS);
  editor.apply(withCut(timeS, { transition: "cut", durationS: 1, ...former, timeS, cameraId: camera.id }));
  editor.cutS.value = timeS;
}

/** Asking for what the station already looks through ends that, where the camera is. */
export function toggleLookThrough(scene: Scene, wanted: true | string): void {
  const { choice } = trackChoiceOf(scene);
  const isEnding = choice.peek() === wanted;
  scene.rig.noteSteering();
  if (isEnding) scene.rig.reclaim();
  else choice.value = wanted;
}

function keyHere({ session, viewport: { camera }, rig }: Scene): CameraKey | undefined {
  const motion = stagingOf(session).motion.peek();
  const timeS = toMillisecond(session.playback.timeS());
  return motion && keyOfView(camera, camera.position.distanceTo(rig.targetM), motion, timeS);
}
