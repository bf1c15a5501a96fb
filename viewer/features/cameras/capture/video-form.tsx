import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ShowSummary } from "#client/index.ts";
import { useScene } from "#scene/scene.ts";
import { Check } from "#ui/forms/check.tsx";
import { Choice } from "#ui/forms/choice.tsx";
import { TextField } from "#ui/forms/text-field.tsx";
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
  const [from, setFrom] = useState("");
  const [to, setTo] = useState("");
  const [hasMusic, setHasMusic] = useState(true);
  const [chosenFit, setFit] = useState<boolean>();
  // A view that follows the swarm frames only the current moment, so it is refitted. A camera placed by hand is kept.
  const fits = chosenFit ?? scene.rig.following.value !== undefined;
  const mode = liveDirectorOf(scene).mode.value;
  const text = strings();

  const end = formatShowTime(show.durationS, SHOWN_DECIMALS);
  const startS = from.trim() ? showTimeFromText(from) : 0;
  const endS = to.trim() ? showTimeFromText(to) : show.durationS;
  const fromComplaint = !(startS < show.durationS) && text.badTime(end);
  const isInShow = endS < show.durationS + 10 ** -SHOWN_DECIMALS;
  const toComplaint = isInShow ? !fromComplaint && endS <= startS && text.badOrder : text.badTime(end);
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    void saveVideo(scene, { show, ...size, rateHz, startS, endS, hasMusic, fits });
  };
  return (
    <form hidden={captureStateOf(scene.session).videoProgress.value !== undefined} onSubmit={onSubmit}>
      <div class="pair">
        <Choice
          label={text.videoSize}
          options={Object.values(SIZES)}
          value={size}
          nameOf={formatSize}
          onChange={setSize}
        />
        <Choice label={text.rate} options={RATES_HZ} value={rateHz} nameOf={text.perSecond} onChange={setRateHz} />
        <TextField
          label={text.from}
          example={formatShowTime(0, SHOWN_DECIMALS)}
          value={from}
          complaint={fromComplaint}
          onInput={setFrom}
        />
        <TextField label={text.to} example={end} value={to} complaint={toComplaint} onInput={setTo} />
      </div>
      {mode === "off" ? (
        <Check label={text.fit} checked={fits} onChange={setFit} />
      ) : (
        <p class="hint">{mode === "automatic" ? text.directed : text.oneShot}</p>
      )}
      {show.audio && <Check label={text.music} checked={hasMusic} onChange={setHasMusic} />}
      <div class="beside">
        <p class="hint">{text.hint}</p>
        <button type="submit" class="primary" disabled={!!(fromComplaint || toComplaint)}>
          {text.saveVideo}
        </button>
      </div>
    </form>
  );
}
