import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { ReadinessReason, ReasonOverride } from "#contract/api/readiness-schemas.ts";
import { CommandButton } from "#session/controls/command-button.tsx";
import { IdList } from "#session/controls/id-list.tsx";
import { keptDraft } from "#session/controls/kept-draft.ts";
import { type Session, useSession } from "#session/session.ts";
import { Actions, Fields, Form } from "#ui/forms/form.tsx";
import { asName, type Draft, Invalid, useForm } from "#ui/forms/use-form.ts";
import { commonStrings } from "#ui/language/common-strings.ts";
import { parseIds, textFromIds } from "#ui/language/id-ranges.ts";
import { Button } from "#ui/widgets/button.tsx";
import { panelStateOf } from "./panel-state.ts";
import { feedOf } from "./session-feed.ts";
import { strings } from "./strings.ts";
import { coverageText, labelOf, signatureText } from "./wording.ts";

/** One for each reason, so that turning to another loses no note. */
const draftOf = (session: Session, code: string): Signal<Draft> => keptDraft(session, `override ${code}`);

/** The form keeps the drones that were on screen, so one that fails while the note is typed is not overridden unseen. */
export function beginOverride(session: Session, { code, droneIds }: ReadinessReason): void {
  const draft = draftOf(session, code);
  draft.value = { ...draft.value, droneIds: textFromIds(droneIds) };
  panelStateOf(session).overriding.value = code;
}

export function OverrideForm({ code }: { code: string }): JSX.Element {
  const session = useSession();
  const box = useRef<HTMLDivElement>(null);
  const close = (): void => {
    panelStateOf(session).overriding.value = undefined;
  };
  const text = strings();
  const form = useForm(
    {
      droneIds: { label: text.drones, parse: (typed: string) => parseIds(typed) ?? new Invalid(text.badIds) },
      note: { label: text.note, parse: asName(text.noNote) },
    },
    {
      draft: draftOf(session, code),
      submit: (values) =>
        feedOf(session)
          .adopt(session.link.stage.overrideReason({ body: { code, ...values } }))
          .then(close),
    },
  );
  const cancel = (): void => {
    form.reset();
    close();
  };
  useLayoutEffect(() => void box.current?.scrollIntoView({ block: "nearest" }), []);
  return (
    <div ref={box}>
      <Form class="readiness-card" submit={form.submit}>
        <Fields form={form} />
        <Actions form={form} label={text.override}>
          <Button label={commonStrings().cancel} onClick={cancel} />
        </Actions>
      </Form>
    </div>
  );
}

export function OverrideCard({ override }: { override: ReasonOverride }): JSX.Element {
  const session = useSession();
  const { id, code, droneIds, note, by } = override;
  const coverage = coverageText(override);
  return (
    <article class="readiness-card" aria-label={labelOf(code)}>
      <div class="inline-form">
        <b class="field">{labelOf(code)}</b>
        <CommandButton
          label={strings().withdraw}
          look="raised"
          needs="withdrawOverride"
          run={() => feedOf(session).adopt(session.link.stage.withdrawOverride({ params: { id } }))}
        />
      </div>
      <IdList ids={droneIds} isInert={code === "slotEmpty"} />
      <p>{note}</p>
      <p class="hint">{signatureText(by)}</p>
      {coverage && <p class="hint">{coverage}</p>}
    </article>
  );
}
