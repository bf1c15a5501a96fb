import type { JSX } from "preact";
import type { ShowSummary } from "#client/index.ts";
import { useScene } from "#scene/scene.ts";
import { keptDraft } from "#session/controls/kept-draft.ts";
import { QualitySelect } from "#session/controls/quality-select.tsx";
import { stagedShowOf } from "#session/staging/staged-show.ts";
import { stagingOf } from "#session/staging/staging.ts";
import { Check } from "#ui/forms/check.tsx";
import { Choice, Select } from "#ui/forms/choice.tsx";
import { Fields, Form, Submit } from "#ui/forms/form.tsx";
import { Invalid, useForm } from "#ui/forms/use-form.ts";
import { formatShowTime, showTimeFromText } from "#ui/language/show-time.ts";
import { Alert } from "#ui/widgets/alert.tsx";
import { liveDirectorOf } from "../live-director/live-director.ts";
import { trackChoiceOf } from "../track/track-choice.ts";
import { CAMERA_TRACK } from "../track/track-part.ts";
import { chosenTrack } from "../track/track-player.ts";
import { captureStateOf } from "./capture-state.ts";
import { saveVideo } from "./save-video.ts";
import { formatSize, SIZES } from "./sizes.ts";
import { strings } from "./strings.ts";

const RATES_HZ = [24, 25, 30, 50, 60];
/** The show's end is shown rounded, and may be typed as it is shown. */
const SHOWN_DECIMALS = 2;

export function VideoForm({ show }: { show: ShowSummary }): JSX.Element {
  const scene = useScene();
  const {
    videoSize,
    videoQuality,
    rateHz,
    hasMusic,
    fits: chosenFit,
    followsTrack,
    videoProgress,
  } = captureStateOf(scene.session);
  // A view that follows the swarm frames only the current moment, so it is refitted. A camera placed by hand is kept.
  const fits = chosenFit.value ?? scene.rig.following.value !== undefined;
  const mode = liveDirectorOf(scene).mode.value;
  const choice = trackChoiceOf(scene).choice.value ?? true;
  const isStaged = stagedShowOf(scene.session).value === show;
  const offered = isStaged ? chosenTrack(stagingOf(scene.session).part(CAMERA_TRACK).value, choice) : undefined;
  // Whoever has turned the director on expects to get what is on stage.
  const track = (followsTrack.value ?? mode === "off") ? offered : undefined;
  const text = strings();

  const end = formatShowTime(show.durationS, SHOWN_DECIMALS);
  const draft = keptDraft(scene.session, `video ${show.id}`);
  const parseStart = (typed = ""): number | Invalid => {
    const startS = typed.trim() ? showTimeFromText(typed) : 0;
    return startS < show.durationS ? startS : new Invalid(text.badTime(end));
  };
  const parseEnd = (typed: string): number | Invalid => {
    const [startS, endS] = [parseStart(draft.value.startS), typed.trim() ? showTimeFromText(typed) : show.durationS];
    if (!(endS < show.durationS + 10 ** -SHOWN_DECIMALS)) return new Invalid(text.badTime(end));
    return startS instanceof Invalid || endS > startS ? endS : new Invalid(text.badOrder);
  };
  const form = useForm(
    {
      startS: { label: text.from, example: formatShowTime(0, SHOWN_DECIMALS), parse: parseStart },
      endS: { label: text.to, example: end, parse: parseEnd },
    },
    {
      draft,
      validatesEarly: true,
      keepsDraft: true,
      submit: (span) =>
        void saveVideo(scene, {
          show,
          ...videoSize.value,
          rateHz: rateHz.value,
          ...span,
          hasMusic: hasMusic.value,
          fits,
          track,
        }),
    },
  );
  return (
    <Form hidden={videoProgress.value !== undefined} submit={form.submit}>
      <div class="capture-row">
        <Select
          aria-label={text.videoSize}
          options={Object.values(SIZES)}
          value={videoSize.value}
          names={formatSize}
          onChange={(size) => (videoSize.value = size)}
        />
        <Submit form={form} label={text.saveVideo} look="raised" disabled={!form.values} />
      </div>
      <div class="field-row">
        <Fields form={form} isInline />
        <Choice
          label={text.rate}
          options={RATES_HZ}
          value={rateHz.value}
          names={text.perSecond}
          onChange={(chosenHz) => (rateHz.value = chosenHz)}
        />
      </div>
      <QualitySelect value={videoQuality.value} onChange={(choice) => (videoQuality.value = choice)} />
      <Alert text={Object.values(form.errors)[0]} />
      {offered && (
        <Check
          label={choice === true ? text.tracked : text.throughCamera}
          checked={!!track}
          onChange={(isOn) => (followsTrack.value = isOn)}
        />
      )}
      {track ? null : mode === "off" ? (
        <Check label={text.fit} checked={fits} onChange={(isOn) => (chosenFit.value = isOn)} />
      ) : (
        <p class="hint">{mode === "automatic" ? text.directed : text.oneShot}</p>
      )}
      {show.audio && <Check label={text.music} checked={hasMusic.value} onChange={(isOn) => (hasMusic.value = isOn)} />}
    </Form>
  );
}
