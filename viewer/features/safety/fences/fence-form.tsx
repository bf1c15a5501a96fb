import type { JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { SHOW_LIMITS } from "#contract/limits/show-limits.ts";
import { useSession } from "#session/session.ts";
import { Refusal, useCommand } from "#ui/forms/command.tsx";
import { NumberRow } from "#ui/forms/number-row.tsx";
import { commonStrings } from "#ui/language/common-strings.ts";
import { LIVE, limitsStoreOf } from "../limits/limits-store.ts";
import { strings as limitStrings } from "../limits/strings.ts";
import { type FenceDraft, fenceDraftOf } from "./fence-draft.ts";
import { FenceKey } from "./fence-list.tsx";
import { strings } from "./strings.ts";

const KINDS = ["keepIn", "keepOut"] as const;

export function FenceForm({ draft }: { draft: FenceDraft }): JSX.Element {
  const session = useSession();
  const command = useCommand();
  const id = useId();
  const form = useRef<HTMLFormElement>(null);
  // An outline is invalid for most of its editing, so errors are shown only after Finish has been tried.
  const [wasTried, setTried] = useState(false);
  useLayoutEffect(() => form.current?.focus(), []);
  const anchor = session.link.status.value?.anchor;
  useLayoutEffect(() => void (anchor?.isSet && draft.follow(anchor)), [draft, anchor]);
  const { notUnderstood = [] } = draft.original;
  const text = strings();
  const { owner } = draft;
  const { floorM, ceilingM } = draft.fence.value;
  const ownerName = session.link.shows.value?.shows.find((show) => show.id === owner)?.name ?? owner;
  const fault = wasTried && draft.fault();
  const close = (): void => {
    fenceDraftOf(session).value = undefined;
  };
  const finish = (event: Event): void => {
    event.preventDefault();
    setTried(true);
    if (draft.fault()) return;
    command.run(() =>
      limitsStoreOf(session)
        .changeFences(owner, (fences) => draft.placeAmong(fences))
        .then(close),
    );
  };
  return (
    <form ref={form} class="field fence-form" tabIndex={-1} aria-labelledby={id} onSubmit={finish}>
      <h3 id={id}>{text.sketchFor(owner === LIVE ? limitStrings().live : ownerName)}</h3>
      <p class="hint">{text.howToDraw}</p>
      {notUnderstood.length > 0 && <p class="hint warning">{text.settle(notUnderstood.join("; "))}</p>}
      <div class="actions">
        <button type="button" class="raised" disabled={!draft.canUndo.value} onClick={() => draft.undo()}>
          {text.undo}
        </button>
        <button type="button" class="raised" onClick={close}>
          {commonStrings().cancel}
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
          value={draft.name.value}
          onInput={(event) => (draft.name.value = event.currentTarget.value)}
        />
      </label>
      <div class="chips presets">
        <span>{text.kind}</span>
        {KINDS.map((kind) => (
          <button
            key={kind}
            type="button"
            class="raised"
            aria-pressed={draft.kind.value === kind}
            onClick={() => (draft.kind.value = kind)}
          >
            <FenceKey kind={kind} />
            {text.kinds[kind]}
          </button>
        ))}
      </div>
      {[
        { label: text.floor, typed: draft.floorText, heightM: floorM },
        { label: text.ceiling, typed: draft.ceilingText, heightM: ceilingM },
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
          value={draft.cornersText.value}
          onInput={(event) => draft.write(event.currentTarget.value, "typing")}
        />
      </label>
    </form>
  );
}
