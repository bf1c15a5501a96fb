import type { JSX } from "preact";
import { mixAt } from "#model/cameras/cuts.ts";
import { useScene } from "#scene/scene.ts";
import { stagingOf } from "#session/staging/staging.ts";
import { Button } from "#ui/widgets/button.tsx";
import { liveTrackOf } from "./live-track.ts";
import { strings } from "./strings.ts";
import { trackChoiceOf } from "./track-choice.ts";
import { CAMERA_TRACK } from "./track-part.ts";

/** Says over the stage which of the show's cameras this station looks through. */
export function TrackNote(): JSX.Element {
  const scene = useScene();
  const staging = stagingOf(scene.session);
  const { choice } = trackChoiceOf(scene);
  const { cameras = [], cuts = [] } = staging.part(CAMERA_TRACK).value ?? {};
  void scene.session.link.tick.value;
  const cameraId = choice.value === true ? mixAt(cuts, staging.timeS() ?? 0)?.cut.cameraId : choice.value;
  const text = strings();
  return (
    <p class="director-note stage-note surface">
      <span class="hint">{text.track}</span>
      {liveTrackOf(scene).isDriving ? <b>{cameras.find(({ id }) => id === cameraId)?.name}</b> : text.noPicture}
      <Button label={text.leave} onClick={() => scene.rig.show("overview")} />
    </p>
  );
}
