import type { JSX } from "preact";
import type { CameraTrack, Cut } from "#contract/api/camera-schemas.ts";
import { CAMERA_LIMITS, TRANSITIONS } from "#contract/limits/camera-limits.ts";
import { SHOW_LIMITS } from "#contract/limits/show-limits.ts";
import { IconButton } from "#session/controls/icon-button.tsx";
import { useSession } from "#session/session.ts";
import { Select } from "#ui/forms/choice.tsx";
import { Fields, Form, Submit } from "#ui/forms/form.tsx";
import { asNumber, Invalid, useForm } from "#ui/forms/use-form.ts";
import { formatShowTime, showTimeFromText } from "#ui/language/show-time.ts";
import { Alert } from "#ui/widgets/alert.tsx";
import { ICONS } from "#ui/widgets/transport-icons.ts";
import { toMillisecond } from "./actions.ts";
import { withCut } from "./edits.ts";
import { strings } from "./strings.ts";
import { trackEditorOf } from "./track-editor.ts";

/** The selected cut's settings. */
export function CutForm({ track, cut }: { track: CameraTrack; cut: Cut }): JSX.Element {
  const editor = trackEditorOf(useSession());
  const text = strings();
  const change = (changed: Partial<Cut>): void => {
    editor.apply(withCut(cut.timeS, { ...cut, ...changed }));
    editor.cutS.value = changed.timeS ?? cut.timeS;
  };
  const parseTime = (typed: string): number | Invalid => {
    const timeS = showTimeFromText(typed);
    if (!(timeS >= 0 && timeS <= SHOW_LIMITS.durationS)) return new Invalid(text.badTime);
    const isTaken = track.cuts.some((other) => other !== cut && other.timeS === toMillisecond(timeS));
    return isTaken ? new Invalid(text.timeTaken) : toMillisecond(timeS);
  };
  const mostS = CAMERA_LIMITS.transitionS;
  const form = useForm(
    {
      timeS: { label: text.at, saved: formatShowTime(cut.timeS, 3), unit: "", parse: parseTime },
      durationS: {
        ...{ label: text.lasts, saved: `${cut.durationS}`, unit: "s" },
        parse: asNumber(text.between(0, mostS), (durationS) => durationS >= 0 && durationS <= mostS),
      },
    },
    { submit: (_, edited) => change(edited) },
  );
  return (
    <Form class="cut-form" aria-label={text.selectedCut} submit={form.submit}>
      <Select
        aria-label={text.transition}
        options={TRANSITIONS}
        value={cut.transition}
        names={text.transitions}
        onChange={(transition) => change({ transition })}
      />
      <Select
        aria-label={text.cutCamera}
        options={track.cameras.map(({ id }) => id)}
        value={cut.cameraId}
        names={(cameraId) => track.cameras.find(({ id }) => id === cameraId)?.name ?? cameraId}
        onChange={(cameraId) => change({ cameraId })}
      />
      <Fields form={form} names={cut.transition === "cut" ? ["timeS"] : ["timeS", "durationS"]} isInline />
      {form.isEdited && <Submit form={form} label={text.save} />}
      <IconButton
        icon={ICONS.remove}
        label={text.deleteCut}
        onClick={() => editor.apply(withCut(cut.timeS, undefined))}
      />
      <Alert text={Object.values(form.errors)[0]} />
    </Form>
  );
}
