import type { JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { SHOW_LIMITS } from "#contract/limits/show-limits.ts";
import { useSession } from "#session/session.ts";
import { distinctName } from "#session/shows/distinct-name.ts";
import { Refusal } from "#ui/forms/command.tsx";
import { Form, Submit } from "#ui/forms/form.tsx";
import { NumberRow, TextField } from "#ui/forms/text-field.tsx";
import { useForm } from "#ui/forms/use-form.ts";
import { commonStrings } from "#ui/language/common-strings.ts";
import { Alert } from "#ui/widgets/alert.tsx";
import { Button } from "#ui/widgets/button.tsx";
import { ToggleButtons } from "#ui/widgets/toggle-buttons.tsx";
import { LIVE, limitsStoreOf } from "../limits/limits-store.ts";
import { AREA_KINDS, changeAreas, isAreaList, placeAmongAreas } from "./areas.ts";
import { type FenceDraft, fenceDraftOf } from "./fence-draft.ts";
import { FenceKey } from "./fence-list.tsx";
import { strings } from "./strings.ts";

const KINDS = ["keepIn", "keepOut"] as const;

export function FenceForm({ draft }: { draft: FenceDraft }): JSX.Element {
  const session = useSession();
  const id = useId();
  const element = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => element.current?.focus(), []);
  const anchor = session.link.status.value?.anchor;
  useLayoutEffect(() => void (anchor?.isSet && draft.follow(anchor)), [draft, anchor]);
  const { notUnderstood = [] } = draft.original;
  const text = strings();
  const { owner } = draft;
  const show = session.link.shows.value?.shows.find(({ id }) => id === owner);
  const ownerName = show ? distinctName(session.link, show) : owner;
  const close = (): void => {
    fenceDraftOf(session).value = undefined;
  };
  const save = async (): Promise<void> => {
    if (isAreaList(owner)) await changeAreas(session.link, owner, (areas) => placeAmongAreas(draft, areas));
    else await limitsStoreOf(session).changeFences(owner, (fences) => draft.placeAmong(fences));
    close();
  };
  const form = useForm({}, { submit: () => !draft.fault() && save() });
  return (
    <Form ref={element} class="field fence-form" tabIndex={-1} aria-labelledby={id} submit={form.submit}>
      <h3 id={id}>
        {isAreaList(owner) ? text[AREA_KINDS[owner]].kind : text.draftFor(owner === LIVE ? text.site : ownerName)}
      </h3>
      <p class="hint">{text.howToDraw}</p>
      {notUnderstood.length > 0 && <p class="hint warning">{text.confirmParts(notUnderstood.join("; "))}</p>}
      <div class="actions">
        <Button label={text.undo} class="raised" disabled={!draft.canUndo.value} onClick={() => draft.undo()} />
        <Button label={commonStrings().cancel} class="raised" onClick={close} />
        <Submit form={form} label={text.finish} />
      </div>
      {/* An outline is invalid for most of its editing, so errors are shown only after Finish has been tried. */}
      <Alert text={form.wasTried && draft.fault()} />
      <Refusal error={form.command.error} />
      <TextField
        label={text.name}
        maxLength={SHOW_LIMITS.nameLength}
        value={draft.name.value}
        onInput={(name) => (draft.name.value = name)}
      />
      {!isAreaList(owner) && <KindAndHeights draft={draft} />}
      <label class="field">
        <span class="hint">{text.corners}</span>
        <textarea
          rows={6}
          spellcheck={false}
          value={draft.cornersText.value}
          onInput={(event) => draft.write(event.currentTarget.value, "typing")}
        />
      </label>
    </Form>
  );
}

function KindAndHeights({ draft }: { draft: FenceDraft }): JSX.Element {
  const { floorM, ceilingM } = draft.fence.value;
  const text = strings();
  const kindLabel = (kind: (typeof KINDS)[number]): JSX.Element => (
    <>
      <FenceKey kind={kind} />
      {text.kinds[kind]}
    </>
  );
  return (
    <>
      <div class="chips presets">
        <span>{text.kind}</span>
        <ToggleButtons
          options={KINDS}
          value={draft.kind.value}
          labelOf={kindLabel}
          onChange={(kind) => (draft.kind.value = kind)}
        />
      </div>
      {[
        { label: text.floor, typed: draft.floorText, heightM: floorM },
        { label: text.ceiling, typed: draft.ceilingText, heightM: ceilingM },
      ].map(({ label, typed, heightM }) => (
        <NumberRow
          key={label}
          label={label}
          unit="m"
          example={text.open}
          value={typed.value}
          isInvalid={Number.isNaN(heightM)}
          onInput={(value) => (typed.value = value)}
        />
      ))}
    </>
  );
}
