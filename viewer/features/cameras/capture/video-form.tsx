import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ShowSummary } from "#client/index.ts";
import { useScene } from "#scene/scene.ts";
import { Check } from "#ui/forms/check.tsx";
import { Choice } from "#ui/forms/choice.tsx";
import { Fields, Form, Submit } from "#ui/forms/form.tsx";
import type { Draft } from "#ui/forms/use-form.ts";
import { Invalid, useForm } from "#ui/forms/use-form.ts";
import { formatShowTime, showTimeFromText } from "#ui/language/show-time.ts";
import { liveDirectorOf } from "../live-director/live-director.ts";
import { captureStateOf, saveVideo } from "./capture-state.ts";
import { formatSize, SIZES } from "./sizes.ts";
import { strings } from "./strings.ts";

const RATES_HZ = [24, 25, 30, 50, 60];
const USUAL_RATE_HZ = 30;
/** The show's end is shown rounded, and may be typed as it is shown. */
const SHOWN_DECIMALS = 2;

export function VideoForm({ show }: { show: ShowSummary }): JSX.Element {
  const scene = useScene();
  const [size, setSize] = useState(SIZES.fullHd);
  const [rateHz, setRateHz] = useState(USUAL_RATE_HZ);
  const [hasMusic, setHasMusic] = useState(true);
  const [chosenFit, setFit] = useState<boolean>();
  // A view that follows the swarm frames only the current moment, so it is refitted. A camera placed by hand is kept.
  const fits = chosenFit ?? scene.rig.following.value !== undefined;
  const mode = liveDirectorOf(scene).mode.value;
  const text = strings();

  const end = formatShowTime(show.durationS, SHOWN_DECIMALS);
  const draft = useSignal<Draft>({});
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
      submit: (span) => void saveVideo(scene, { show, ...size, rateHz, ...span, hasMusic, fits }),
    },
  );
  return (
    <Form hidden={captureStateOf(scene.session).videoProgress.value !== undefined} submit={form.submit}>
      <div class="pair">
        <Choice
          label={text.videoSize}
          options={Object.values(SIZES)}
          value={size}
          names={formatSize}
          onChange={setSize}
        />
        <Choice label={text.rate} options={RATES_HZ} value={rateHz} names={text.perSecond} onChange={setRateHz} />
        <Fields form={form} />
      </div>
      {mode === "off" ? (
        <Check label={text.fit} checked={fits} onChange={setFit} />
      ) : (
        <p class="hint">{mode === "automatic" ? text.directed : text.oneShot}</p>
      )}
      {show.audio && <Check label={text.music} checked={hasMusic} onChange={setHasMusic} />}
      <div class="beside">
        <p class="hint">{text.hint}</p>
        <Submit form={form} label={text.saveVideo} disabled={!form.values} />
      </div>
    </Form>
  );
}
