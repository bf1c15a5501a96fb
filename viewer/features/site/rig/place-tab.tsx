import type { JSX } from "preact";
import type { RigSummary } from "#contract/api/rig-schemas.ts";
import { Allowed } from "#session/controls/allowed.tsx";
import { CommandButton } from "#session/controls/command-button.tsx";
import { SettingCheck } from "#session/controls/setting-check.tsx";
import { useSession } from "#session/session.ts";
import { Fields, Form } from "#ui/forms/form.tsx";
import { Unsaved } from "#ui/forms/unsaved.tsx";
import { useForm } from "#ui/forms/use-form.ts";
import { editedPositionCm, numberField, positionFields } from "./fields.tsx";
import { strings } from "./strings.ts";

export function PlaceTab({ rig }: { rig: RigSummary }): JSX.Element {
  const { stage } = useSession().link;
  const { positionCm = { x: 0, y: 0, z: 0 }, bearingDeg = 0 } = rig.placement ?? {};
  const text = strings();
  const form = useForm(
    { ...positionFields(positionCm), bearingDeg: numberField(text.bearing, "°", bearingDeg) },
    {
      submit: (_, edited) =>
        stage.placeRig({ body: { positionCm: editedPositionCm(edited, positionCm), bearingDeg: edited.bearingDeg } }),
    },
  );
  return (
    <>
      <Allowed needs="placeRig">
        <Form class="field" submit={form.submit}>
          <Fields form={form} isInline />
          {form.isEdited && <Unsaved form={form} />}
        </Form>
      </Allowed>
      <p class="hint">{text.placeHint}</p>
      <SettingCheck name="showRig" label={text.showRig} />
      <SettingCheck name="showRigSet" label={text.showRigSet} />
      <div class="chips">
        <CommandButton {...text.clear} look="raised" needs="clearRig" run={() => stage.clearRig()} />
      </div>
    </>
  );
}
