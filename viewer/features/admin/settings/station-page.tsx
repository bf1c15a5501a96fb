import type { JSX } from "preact";
import { useId } from "preact/hooks";
import { useScene } from "#scene/scene.ts";
import { QualitySelect } from "#session/controls/quality-select.tsx";
import { SettingCheck } from "#session/controls/setting-check.tsx";
import { useSession } from "#session/session.ts";
import { RANGES, type Range } from "#session/settings/settings.ts";
import { Slot } from "#session/slots/slots.tsx";
import { Check } from "#ui/forms/check.tsx";
import { formatAge, formatMetres } from "#ui/language/quantities.ts";
import { ShapeChoice } from "./shape-choice.tsx";
import { LANGUAGES, strings } from "./strings.ts";

export function StationPage(): JSX.Element {
  const { settings, link } = useSession();
  const { droneScale, smoothing: ownSmoothing, hideAfterS, language, quality } = settings.current.value;
  const smoothing = ownSmoothing ?? link.smoothing.value;
  const lostAfterS = link.status.value?.heartbeatTimeoutS;
  const timeoutS = hideAfterS ?? lostAfterS;
  const trouble = settings.trouble.value;
  const drawnQuality = useScene().viewport.quality.value;
  const text = strings();
  return (
    <div class="stack settings">
      {trouble && <p class="warning">{text[trouble]}</p>}
      <div class="setting">
        {text.language}
        <span>
          {LANGUAGES.map(([code, name]) => (
            <button
              key={code}
              type="button"
              lang={code}
              aria-pressed={code === language}
              onClick={() => settings.change({ language: code })}
            >
              {name}
            </button>
          ))}
        </span>
      </div>
      <QualitySelect value={quality} drawn={drawnQuality} onChange={(choice) => settings.change({ quality: choice })} />
      <section class="part">
        <h3>{text.parts.drones}</h3>
        <Slider
          label={text.droneScale}
          range={RANGES.droneScale}
          value={droneScale}
          reading={`${droneScale} · ${formatMetres(droneScale, 2)}`}
          onChange={(value) => settings.change({ droneScale: value })}
        />
        <ShapeChoice />
        <div>
          <Slider
            label={text.smoothing}
            range={RANGES.smoothing}
            value={smoothing}
            reading={smoothing.toFixed(2)}
            onChange={(value) => settings.change({ smoothing: value })}
          />
          <p class="hint">{text.smoothingHint}</p>
          <Check
            label={text.followSystem}
            checked={ownSmoothing === null}
            onChange={(follows) => settings.change({ smoothing: follows ? null : smoothing })}
          />
        </div>
        <div>
          <Slider
            label={text.hideAfter}
            range={RANGES.hideAfterS}
            value={timeoutS ?? RANGES.hideAfterS.min}
            reading={formatAge((timeoutS ?? NaN) * 1000)}
            onChange={(value) => settings.change({ hideAfterS: value })}
          />
          {!!lostAfterS && <p class="hint">{text.hideAfterHint(formatAge(lostAfterS * 1000))}</p>}
          <Check
            label={text.followHeartbeat}
            checked={hideAfterS === null}
            onChange={(follows) =>
              settings.change({ hideAfterS: follows ? null : (timeoutS ?? RANGES.hideAfterS.max) })
            }
          />
        </div>
      </section>
      <section class="part">
        <h3>{text.parts.switches}</h3>
        <div>
          <SettingCheck name="showUnlit" label={text.showUnlit} />
          <SettingCheck name="showLost" label={text.showLost} />
          <Slot name="stationSwitches" props={{}} />
        </div>
      </section>
      <p class="hint">{text.scope}</p>
    </div>
  );
}

interface SliderProps {
  label: string;
  range: Range;
  value: number;
  /** The value with its unit. */
  reading: string;
  onChange(value: number): void;
}

function Slider({ label, range, value, reading, onChange }: SliderProps): JSX.Element {
  const id = useId();
  return (
    <div class="setting">
      <label for={id}>{label}</label>
      <b>{reading}</b>
      <input
        id={id}
        type="range"
        {...range}
        value={value}
        aria-valuetext={reading}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}
