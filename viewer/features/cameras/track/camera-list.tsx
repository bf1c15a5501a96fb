import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { CameraTrack, ShowCamera } from "#contract/api/camera-schemas.ts";
import { DIRECTOR_SHOTS } from "#contract/api/view-schemas.ts";
import { SHOW_LIMITS } from "#contract/limits/show-limits.ts";
import { formatIdRanges, parseIdRanges } from "#core/drones/id-ranges.ts";
import { useScene } from "#scene/scene.ts";
import { Allowed, WhyNot } from "#session/controls/allowed.tsx";
import { IconButton } from "#session/controls/icon-button.tsx";
import { useSession } from "#session/session.ts";
import { slotsOf } from "#session/staging/slots.ts";
import { Choice } from "#ui/forms/choice.tsx";
import { Refusal } from "#ui/forms/command.tsx";
import { Fields, Form, Submit } from "#ui/forms/form.tsx";
import { asName, Invalid, optional, useForm } from "#ui/forms/use-form.ts";
import { Alert } from "#ui/widgets/alert.tsx";
import { Button } from "#ui/widgets/button.tsx";
import { Confirm } from "#ui/widgets/confirm.tsx";
import { Dialog } from "#ui/widgets/dialog.tsx";
import { ICONS } from "#ui/widgets/transport-icons.ts";
import type { ShotName } from "../director/shots/shots.ts";
import { strings as directorStrings } from "../live-director/strings.ts";
import { trackingOf } from "../tracked/tracking.ts";
import { addCamera, toggleLookThrough } from "./actions.ts";
import { withCamera, withoutCamera } from "./edits.ts";
import { strings } from "./strings.ts";
import { trackEditorOf } from "./track-editor.ts";

const shotName = (shot: ShotName | undefined): string => (shot ? directorStrings().shots[shot] : strings().byRules);

export function CameraList({ track, onClose }: { track: CameraTrack; onClose(): void }): JSX.Element {
  const session = useSession();
  const editor = trackEditorOf(session);
  const [doomed, setDoomed] = useState<ShowCamera>();
  const text = strings();
  const onAnswer = (isConfirmed: boolean): void => {
    if (isConfirmed && doomed) editor.apply(withoutCamera(doomed.id));
    setDoomed(undefined);
  };
  return (
    <>
      <Dialog
        title={text.cameras}
        class="camera-list"
        buttons={[{ label: text.close, look: "raised" }]}
        onClose={onClose}
      >
        {track.cameras.length === 0 && <p class="hint">{text.noCameras}</p>}
        <ul>
          {track.cameras.map((camera) => (
            <CameraRow key={camera.id} camera={camera} onLook={onClose} onDelete={() => setDoomed(camera)} />
          ))}
        </ul>
        <Allowed needs="setCameras">
          <ShotForm />
          <PinCameras />
        </Allowed>
        <WhyNot needs="setCameras" />
        <Refusal error={session.playback.error.value} />
        <Alert text={editor.hasClashed.value && text.clash} />
      </Dialog>
      {doomed && (
        <Confirm
          question={text.deleteQuestion(doomed.name)}
          consequence={text.deleteConsequence(track.cuts.filter(({ cameraId }) => cameraId === doomed.id).length)}
          action={text.delete}
          onAnswer={onAnswer}
        />
      )}
    </>
  );
}

function CameraRow({
  camera,
  onLook,
  onDelete,
}: {
  camera: ShowCamera;
  onLook(): void;
  onDelete(): void;
}): JSX.Element {
  const scene = useScene();
  const editor = trackEditorOf(scene.session);
  const text = strings();
  const form = useForm(
    { name: { label: describe(camera), saved: camera.name, parse: asName(text.badName) } },
    { submit: ({ name }) => editor.apply(withCamera({ ...camera, name })) },
  );
  const look = (): void => {
    editor.cameraId.value = camera.id;
    toggleLookThrough(scene, camera.id);
    onLook();
  };
  return (
    <li>
      <Form submit={form.submit}>
        <Allowed needs="setCameras">
          <Fields form={form} />
          {form.isEdited && <Submit form={form} label={text.save} />}
        </Allowed>
        <Button label={text.lookThrough} onClick={look} />
        <IconButton icon={ICONS.remove} label={text.deleteCamera(camera.name)} needs="setCameras" onClick={onDelete} />
      </Form>
    </li>
  );
}

function describe(camera: ShowCamera): string {
  const text = strings();
  if (camera.kind === "keyed") return text.keyed(camera.keys.length);
  return camera.kind === "drone" ? text.onDrone(camera.droneId) : text.directed(shotName(camera.shot), camera.subject);
}

function ShotForm(): JSX.Element {
  const session = useSession();
  const [shot, setShot] = useState<ShotName | undefined>("orbit");
  const text = strings();
  const parse = (typed: string): string | Invalid => {
    try {
      return formatIdRanges(parseIdRanges(typed)) || new Invalid(text.badIds);
    } catch {
      return new Invalid(text.badIds);
    }
  };
  const form = useForm(
    { subject: { label: text.subject, example: text.wholeShow, parse: optional(parse) } },
    {
      submit({ subject }) {
        const name = [shotName(shot), subject].join(" ").slice(0, SHOW_LIMITS.nameLength).trim();
        addCamera(session, { kind: "director", name, shot, subject });
      },
    },
  );
  return (
    <Form submit={form.submit}>
      <Choice
        label={text.shot}
        options={[undefined, ...DIRECTOR_SHOTS]}
        value={shot}
        names={shotName}
        onChange={setShot}
      />
      <Fields form={form} />
      <Submit form={form} label={text.addShot} look="raised" />
    </Form>
  );
}

/** A pin's mount is copied, so the track plays the same on a station that lacks the pin. */
function PinCameras(): JSX.Element {
  const scene = useScene();
  const pins = trackingOf(scene).pins.all.value;
  const slots = slotsOf(scene.session).value;
  const slotOf = (id: number): number => slots?.find(({ aircraftId }) => aircraftId === id)?.slot ?? id;
  const text = strings();
  if (pins.length === 0) return <p class="hint">{text.noPins}</p>;
  return (
    <div class="pin-cameras">
      {pins.map(({ droneId, label, forwardM, rightM, upM, panDeg, tiltDeg, fieldOfViewDeg: fovDeg }) => {
        const name = label.trim() || text.onDrone(droneId);
        const mount = { forwardM, rightM, upM, panDeg, tiltDeg, fovDeg };
        const add = (): void => addCamera(scene.session, { kind: "drone", name, droneId: slotOf(droneId), ...mount });
        return <Button key={droneId} label={text.addPin(droneId)} class="raised" onClick={add} />;
      })}
    </div>
  );
}
