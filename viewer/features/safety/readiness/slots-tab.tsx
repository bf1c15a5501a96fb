import type { JSX } from "preact";
import type { Readiness, ReadinessShow, SlotTolerances } from "#contract/api/readiness-schemas.ts";
import { Allowed, WhyNot } from "#session/controls/allowed.tsx";
import { keptDraft } from "#session/controls/kept-draft.ts";
import { useSession } from "#session/session.ts";
import { Actions, Fields, Form } from "#ui/forms/form.tsx";
import { asNumber, useForm } from "#ui/forms/use-form.ts";
import { commonStrings } from "#ui/language/common-strings.ts";
import { formatCount } from "#ui/language/quantities.ts";
import { Button } from "#ui/widgets/button.tsx";
import { feedOf } from "./session-feed.ts";
import { CompareButton, FindingsButton } from "./show-buttons.tsx";
import { strings } from "./strings.ts";
import { showVerdictText } from "./wording.ts";

export function SlotsTab({ readiness: { show, tolerances } }: { readiness: Readiness }): JSX.Element {
  return (
    <>
      {show ? (
        <ComparedShow show={show} tolerances={tolerances} />
      ) : (
        <div class="readiness-card">
          <p>{strings().compareHint}</p>
          <CompareButton />
        </div>
      )}
      <TolerancesForm tolerances={tolerances} />
    </>
  );
}

function ComparedShow({ show, tolerances }: { show: ReadinessShow; tolerances: SlotTolerances }): JSX.Element {
  const { layout } = useSession();
  const text = strings();
  return (
    <div class="readiness-card">
      <b class={["failed", "breaksSiteFence"].includes(show.verdict) ? "error" : undefined}>
        {text.showLine(show.name, showVerdictText(show))}
      </b>
      <p class="hint">{text.slotRule(formatCount(show.slotCount), tolerances)}</p>
      <div class="chips">
        <FindingsButton />
        <Button label={text.slotTable} class="raised" onClick={() => layout.show("slots")} />
      </div>
    </div>
  );
}

function TolerancesForm({ tolerances }: { tolerances: SlotTolerances }): JSX.Element {
  const session = useSession();
  const text = strings();
  const parse = asNumber(text.badNumber);
  const form = useForm(
    {
      slotDistanceM: { label: text.distance, unit: "m", saved: `${tolerances.slotDistanceM}`, parse },
      slotHeadingDeg: { label: text.heading, unit: "°", saved: `${tolerances.slotHeadingDeg}`, parse },
    },
    {
      draft: keptDraft(session, "slotTolerances"),
      submit: (_, body) => feedOf(session).adopt(session.link.stage.patchSlotTolerances({ body })),
    },
  );
  return (
    <Form class="part" aria-label={text.tolerances} submit={form.submit}>
      <h3>{text.tolerances}</h3>
      <Allowed needs="patchSlotTolerances">
        <Fields form={form} />
        <Actions form={form} label={commonStrings().save} disabled={!form.isEdited} />
      </Allowed>
      <WhyNot needs="patchSlotTolerances" />
    </Form>
  );
}
