import type { JSX } from "preact";
import type { ShowControl } from "#client/index.ts";
import { FLEET_TOLERANCE_S } from "#contract/limits/service-defaults.ts";
import { parseTimecode } from "#core/time/timecode.ts";
import { Allowed, WhyNot } from "#session/controls/allowed.tsx";
import { keptDraft } from "#session/controls/kept-draft.ts";
import { useSession } from "#session/session.ts";
import { Actions, Fields, Form } from "#ui/forms/form.tsx";
import { asNumber, Invalid, useForm } from "#ui/forms/use-form.ts";
import { commonStrings } from "#ui/language/common-strings.ts";
import { strings } from "./strings.ts";

/** The settings by which the fleet's clock is compared with timecode. */
export function FleetCheckForm({ settings }: { settings: ShowControl["timecode"] }): JSX.Element {
  const session = useSession();
  const { fleetCheck: text, badStart } = strings();
  const { min, max } = FLEET_TOLERANCE_S;
  const form = useForm(
    {
      fleetToleranceS: {
        label: text.tolerance,
        saved: `${settings.fleetToleranceS}`,
        parse: asNumber(text.badTolerance(min, max), (toleranceS) => toleranceS >= min && toleranceS <= max),
      },
      fleetStartsAt: {
        label: text.start,
        saved: settings.fleetStartsAt,
        example: text.roundTime,
        parse: (typed: string) => (!typed.trim() || parseTimecode(typed, 30) ? typed.trim() : new Invalid(badStart)),
      },
    },
    {
      draft: keptDraft(session, "fleet check"),
      submit: (_, edited) => session.link.stage.patchShowControl({ timecode: edited }),
    },
  );
  return (
    <section class="part show-control" aria-label={text.title}>
      <h3>{text.title}</h3>
      <Form submit={form.submit}>
        <Allowed needs="patchShowControl">
          <div class="field-row">
            <Fields form={form} />
          </div>
          <Actions form={form} label={commonStrings().save} look="raised" disabled={!form.isEdited}>
            <p class="hint">{text.hint}</p>
          </Actions>
        </Allowed>
        <WhyNot needs="patchShowControl" />
      </Form>
    </section>
  );
}
