import type { JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { SHOW_LIMITS } from "#contract/limits/enums.ts";
import { Refusal, useCommand } from "../../shell/command.tsx";
import { NumberRow } from "../../shell/number-row.tsx";
import { strings as shellStrings } from "../../shell/strings.ts";
import { useStation } from "../../station.ts";
import { LIVE, limitBookOf } from "../limits/limit-book.ts";
import { strings as limitStrings } from "../limits/strings.ts";
import { FenceKey } from "./fence-list.tsx";
import { type Sketch, sketchOf } from "./sketch.ts";
import { strings } from "./strings.ts";

const KINDS = ["keepIn", "keepOut"] as const;

export function FenceForm({ sketch }: { sketch: Sketch }): JSX.Element {
  const station = useStation();
  const command = useCommand();
  const id = useId();
  const form = useRef<HTMLFormElement>(null);
  // An outline is unfinished for most of its life, so faults are told only once Finish has been tried.
  const [wasTried, setTried] = useState(false);
  useLayoutEffect(() => form.current?.focus(), []);
  const anchor = station.link.status.value?.anchor;
  useLayoutEffect(() => void (anchor?.isSet && sketch.follow(anchor)), [sketch, anchor]);
  const { notUnderstood = [] } = sketch.original;
  const text = strings();
  const { owner } = sketch;
  const { floorM, ceilingM } = sketch.fence.value;
  const ownerName = station.link.shows.value?.shows.find((show) => show.id === owner)?.name ?? owner;
  const fault = wasTried && sketch.fault();
  const close = (): void => {
    sketchOf(station).value = undefined;
  };
  const finish = (event: Event): void => {
    event.preventDefault();
    setTried(true);
    if (sketch.fault()) return;
    command.run(() =>
      limitBookOf(station)
        .changeFences(owner, (fences) => sketch.placeAmong(fences))
        .then(close),
    );
  };
  return (
    <form ref={form} class="field fence-form" tabIndex={-1} aria-labelledby={id} onSubmit={finish}>
      <h3 id={id}>{text.sketchFor(owner === LIVE ? limitStrings().live : ownerName)}</h3>
      <p class="hint">{text.howToDraw}</p>
      {notUnderstood.length > 0 && <p class="hint warning">{text.settle(notUnderstood.join("; "))}</p>}
      <div class="actions">
        <button type="button" class="raised" disabled={!sketch.canUndo.value} onClick={() => sketch.undo()}>
          {text.undo}
        </button>
        <button type="button" class="raised" onClick={close}>
          {shellStrings().cancel}
        </button>
        <button type="submit" class="primary" aria-busy={command.isRunning}>
          {text.finish}
        </button>
      </div>
      {fault && (
        <p class="error" role="alert">
          {fault}
        </p>
      )}
      <Refusal error={command.error} />
      <label class="field">
        {text.name}
        <input
          type="text"
          autocomplete="off"
          maxLength={SHOW_LIMITS.nameLength}
          value={sketch.name.value}
          onInput={(event) => (sketch.name.value = event.currentTarget.value)}
        />
      </label>
      <div class="chips presets">
        <span>{text.kind}</span>
        {KINDS.map((kind) => (
          <button
            key={kind}
            type="button"
            class="raised"
            aria-pressed={sketch.kind.value === kind}
            onClick={() => (sketch.kind.value = kind)}
          >
            <FenceKey kind={kind} />
            {text.kinds[kind]}
          </button>
        ))}
      </div>
      {[
        { label: text.floor, typed: sketch.floorText, heightM: floorM },
        { label: text.ceiling, typed: sketch.ceilingText, heightM: ceilingM },
      ].map(({ label, typed, heightM }) => (
        <NumberRow
          key={label}
          label={label}
          unit="m"
          placeholder={text.open}
          text={typed.value}
          isInvalid={Number.isNaN(heightM)}
          onInput={(value) => (typed.value = value)}
        />
      ))}
      <label class="field">
        <span class="hint">{text.corners}</span>
        <textarea
          rows={6}
          spellcheck={false}
          value={sketch.cornersText.value}
          onInput={(event) => sketch.write(event.currentTarget.value, "typing")}
        />
      </label>
    </form>
  );
}
