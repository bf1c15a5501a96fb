import "./track.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { CameraTrack, ShowCamera } from "#contract/api/camera-schemas.ts";
import { transitionS } from "#model/cameras/cuts.ts";
import { useScene } from "#scene/scene.ts";
import { Allowed } from "#session/controls/allowed.tsx";
import { useSession } from "#session/session.ts";
import type { SlotProps } from "#session/slots/slots.tsx";
import { Select } from "#ui/forms/choice.tsx";
import { formatCount } from "#ui/language/quantities.ts";
import { formatShowTime } from "#ui/language/show-time.ts";
import { Alert } from "#ui/widgets/alert.tsx";
import { Button } from "#ui/widgets/button.tsx";
import { addCut, addViewAsCamera, keyView, toggleLookThrough } from "./actions.ts";
import { CameraList } from "./camera-list.tsx";
import { CutForm } from "./cut-form.tsx";
import { withCut, withKey } from "./edits.ts";
import { Marker } from "./marker.tsx";
import { strings } from "./strings.ts";
import { trackChoiceOf } from "./track-choice.ts";
import { trackEditorOf } from "./track-editor.ts";

type Lane = SlotProps["timelineLanes"];

/** The cuts, the chosen camera's keys below them, and a row of tools. */
export function TrackLane(lane: Lane): JSX.Element | null {
  const scene = useScene();
  const { session } = scene;
  const editor = trackEditorOf(session);
  const [isListing, setListing] = useState(false);
  const [track, camera] = [editor.track.value, editor.camera.value];
  const text = strings();
  if (!track) return null;
  return (
    <>
      <div class="track-head">
        <Button label={`${text.cameras} · ${formatCount(track.cameras.length)}`} onClick={() => setListing(true)} />
        <Button
          label={text.watch}
          title={text.watchHint}
          disabled={track.cuts.length === 0}
          aria-pressed={trackChoiceOf(scene).choice.value === true}
          onClick={() => toggleLookThrough(scene, true)}
        />
      </div>
      <div class="track-lane" onWheel={lane.onWheel}>
        {track.cuts.length === 0 && (
          <div class="track-start">
            {!camera && (
              <Allowed needs="setCameras">
                <Button label={text.keyHere} class="raised" onClick={() => keyView(scene)} />
              </Allowed>
            )}
            <span class="hint">{camera ? text.noCuts : text.noCameras}</span>
          </div>
        )}
        <Cuts {...lane} track={track} />
        {camera?.kind === "keyed" && <Keys {...lane} camera={camera} />}
      </div>
      {(camera || editor.canUndo.value || editor.hasClashed.value) && <Tools track={track} camera={camera} />}
      {isListing && <CameraList track={track} onClose={() => setListing(false)} />}
    </>
  );
}

function Tools({ track, camera }: { track: CameraTrack; camera: ShowCamera | undefined }): JSX.Element {
  const scene = useScene();
  const editor = trackEditorOf(scene.session);
  const cut = track.cuts.find(({ timeS }) => timeS === editor.cutS.value);
  const text = strings();
  return (
    <div class="track-tools">
      {camera && (
        <>
          <Select
            aria-label={text.chosenCamera}
            options={track.cameras}
            value={camera}
            names={({ name }) => name}
            onChange={({ id }) => (editor.cameraId.value = id)}
          />
          <Allowed needs="setCameras">
            <Button label={text.cutHere} title={text.cutHint} class="raised" onClick={() => addCut(scene.session)} />
            <Button label={text.keyHere} title={text.keyHint} class="raised" onClick={() => keyView(scene)} />
            <Button label={text.addView} title={text.addViewHint} onClick={() => addViewAsCamera(scene)} />
          </Allowed>
        </>
      )}
      <Allowed needs="setCameras">
        <Button label={text.undo} disabled={!editor.canUndo.value} onClick={() => editor.undo()} />
        {cut && <CutForm key={cut.timeS} track={track} cut={cut} />}
      </Allowed>
      <Alert text={editor.hasClashed.value && text.clash} />
    </div>
  );
}

function Cuts({ track: { cuts, cameras }, widthPx, timeAt }: Lane & { track: CameraTrack }): JSX.Element {
  const session = useSession();
  const { startS, endS, spanS } = session.timeAxis;
  const editor = trackEditorOf(session);
  const text = strings();
  const markers = cuts.map((cut, index) => {
    if (cut.timeS > endS.value || (cuts.at(index + 1)?.timeS ?? Infinity) < startS.value) return null;
    const name = cameras.find(({ id }) => id === cut.cameraId)?.name ?? "";
    const transitionPx = ((transitionS(cuts, index) - Math.max(0, startS.value - cut.timeS)) / spanS) * widthPx;
    return (
      <Marker
        key={index}
        {...{ index, widthPx, timeAt }}
        items={cuts}
        look="cut"
        label={text.cutLabel(text.transitions[cut.transition], name, formatShowTime(cut.timeS, 2))}
        isSelected={cut.timeS === editor.cutS.value}
        onSelect={() => (editor.cutS.value = cut.timeS)}
        onMove={(timeS) => {
          editor.apply(withCut(cut.timeS, { ...cut, timeS }));
          editor.cutS.value = timeS;
        }}
        onDelete={() => editor.apply(withCut(cut.timeS, undefined))}
      >
        <i data-transition={cut.transition} style={{ width: `${Math.max(0, transitionPx)}px` }} />
        <span>{name}</span>
      </Marker>
    );
  });
  return <>{markers}</>;
}

function Keys({
  camera: { id, name, keys },
  widthPx,
  timeAt,
}: Lane & { camera: ShowCamera & { kind: "keyed" } }): JSX.Element {
  const session = useSession();
  const { timeAxis, playback } = session;
  const editor = trackEditorOf(session);
  const markers = keys.map((key, index) =>
    key.timeS < timeAxis.startS.value || key.timeS > timeAxis.endS.value ? null : (
      <Marker
        key={index}
        {...{ index, widthPx, timeAt }}
        items={keys}
        look="key"
        label={strings().keyLabel(name, formatShowTime(key.timeS, 2))}
        // A click must never move a show that is playing.
        onSelect={() => session.link.isPlaying.peek() || playback.seek(key.timeS)}
        onMove={(timeS) => editor.apply(withKey(id, key.timeS, { ...key, timeS }))}
        onDelete={() => editor.apply(withKey(id, key.timeS, undefined))}
      />
    ),
  );
  return <>{markers}</>;
}
