import type { JSX } from "preact";
import type { Anchor } from "#client/index.ts";
import { Allowed, WhyNot } from "#session/controls/allowed.tsx";
import { CommandButton } from "#session/controls/command-button.tsx";
import { keptDraft } from "#session/controls/kept-draft.ts";
import { useSession } from "#session/session.ts";
import { Actions, Fields, Form } from "#ui/forms/form.tsx";
import { asPlace, placeStrings } from "#ui/forms/place.ts";
import { asNumber, useForm } from "#ui/forms/use-form.ts";
import { commonStrings } from "#ui/language/common-strings.ts";
import { formatCoordinate, formatMetres } from "#ui/language/quantities.ts";
import { Facts } from "#ui/widgets/facts.tsx";
import { AnchorButton } from "./remedies.tsx";
import { strings } from "./strings.ts";

export function AnchorPanel(): JSX.Element {
  const { status, stage } = useSession().link;
  const present = status.value?.anchor;
  const text = strings();
  return (
    <div class="panel-body">
      <p class="hint">{text.purpose}</p>
      {present ? <Place anchor={present} /> : <p class="hint">{commonStrings().unknownOffline}</p>}
      <WhyNot needs="setAnchor" />
      <div class="chips">
        <AnchorButton endpoint="anchorFromFirstDrone" look="raised" />
        <AnchorButton endpoint="anchorFromParkedFleet" look="raised" />
        <CommandButton
          look="raised"
          label={text.reset}
          needs="resetAnchor"
          disabled={!present?.isSet}
          confirm={{ question: text.resetQuestion, consequence: text.resetConsequence }}
          run={() => stage.resetAnchor()}
        />
      </div>
      <Allowed needs="setAnchor">
        <ByHand />
      </Allowed>
    </div>
  );
}

function Place({ anchor: { isSet, latitude, longitude, altitudeM } }: { anchor: Anchor }): JSX.Element {
  const text = strings();
  if (!isSet) return <p>{text.notSet}</p>;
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

function ByHand(): JSX.Element {
  const session = useSession();
  const text = strings();
  const form = useForm(
    {
      place: { label: text.place, example: "39.9042, 116.4074", parse: asPlace },
      altitudeM: { label: text.altitude, example: "50", parse: asNumber(placeStrings().badAltitude) },
    },
    {
      draft: keptDraft(session, "anchor"),
      keepsDraft: true,
      submit: ({ place, altitudeM }) => session.link.stage.setAnchor({ ...place, altitudeM }),
    },
  );
  return (
    <Form class="part" submit={form.submit}>
      <h3>{text.byHand}</h3>
      <Fields form={form} />
      <Actions form={form} label={text.set} look="raised" />
    </Form>
  );
}
