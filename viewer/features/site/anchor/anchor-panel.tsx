import "./anchor.css";
import type { JSX } from "preact";
import type { Anchor } from "#client/index.ts";
import { Allowed, WhyNot } from "#session/controls/allowed.tsx";
import { CommandButton } from "#session/controls/command-button.tsx";
import { keptDraft } from "#session/controls/kept-draft.ts";
import { useSession } from "#session/session.ts";
import { Refusal } from "#ui/forms/command.tsx";
import { DatumChoice } from "#ui/forms/datum-choice.tsx";
import { Fields, Form, Submit } from "#ui/forms/form.tsx";
import { asPlace, placeStrings } from "#ui/forms/place.ts";
import { asNumber, useForm } from "#ui/forms/use-form.ts";
import { commonStrings } from "#ui/language/common-strings.ts";
import { formatCoordinate, formatMetres } from "#ui/language/quantities.ts";
import { Alert } from "#ui/widgets/alert.tsx";
import { Facts } from "#ui/widgets/facts.tsx";
import { AnchorButton } from "./remedies.tsx";
import { strings } from "./strings.ts";

export function AnchorPanel(): JSX.Element {
  const present = useSession().link.status.value?.anchor;
  return (
    <div class="panel-body compact anchor">
      {present ? <Place anchor={present} /> : <p class="hint">{commonStrings().unknownOffline}</p>}
      <WhyNot needs="setAnchor" />
      <Allowed needs="setAnchor">
        <AnchorForm isSet={!!present?.isSet} />
      </Allowed>
    </div>
  );
}

function Place({ anchor: { isSet, latitude, longitude, altitudeM } }: { anchor: Anchor }): JSX.Element {
  const text = strings();
  if (!isSet) return <p class="hint">{text.notSet}</p>;
  return (
    <Facts
      facts={{
        [text.latitude]: formatCoordinate(latitude),
        [text.longitude]: formatCoordinate(longitude),
        [text.aboveSea]: formatMetres(altitudeM * 100, 2),
      }}
    />
  );
}

function AnchorForm({ isSet }: { isSet: boolean }): JSX.Element {
  const session = useSession();
  const text = strings();
  const form = useForm(
    {
      place: { label: text.place, example: "39.9042, 116.4074", parse: asPlace },
      altitudeM: { label: text.altitude, example: "50", parse: asNumber(placeStrings().badAltitude) },
    },
    {
      draft: keptDraft(session, "anchor"),
      submit: ({ place, altitudeM }) => session.link.stage.setAnchor({ ...place, altitudeM }),
    },
  );
  return (
    <Form class="field" submit={form.submit}>
      <div class="field-row">
        <Fields form={form} isInline />
      </div>
      <DatumChoice text={form.texts.place} onChange={(place) => form.edit({ place })} />
      <Alert text={Object.values(form.errors)[0]} />
      <Refusal error={form.command.error} />
      <div class="chips">
        <Submit form={form} label={text.set} look={form.isEdited ? "primary" : "raised"} />
        <AnchorButton endpoint="anchorFromFirstDrone" look="raised" />
        <AnchorButton endpoint="anchorFromParkedFleet" look="raised" />
        <CommandButton
          look="raised"
          label={text.reset}
          needs="resetAnchor"
          disabled={!isSet}
          confirm={{ question: text.resetQuestion, consequence: text.resetConsequence }}
          run={() => session.link.stage.resetAnchor()}
        />
      </div>
    </Form>
  );
}
