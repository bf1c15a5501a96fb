import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Anchor } from "#client/index.ts";
import type { Feature } from "#scene/feature.ts";
import { Allowed, WhyNot } from "#session/controls/allowed.tsx";
import { CommandButton } from "#session/controls/command-button.tsx";
import { perSession, useSession } from "#session/session.ts";
import { Refusal, useCommand } from "#ui/forms/command.tsx";
import { placeFromText, placeStrings } from "#ui/forms/place.ts";
import { TextField } from "#ui/forms/text-field.tsx";
import { commonStrings } from "#ui/language/common-strings.ts";
import { formatCoordinate, formatMetres, numberFromText } from "#ui/language/quantities.ts";
import { Facts } from "#ui/widgets/facts.tsx";
import { ParkedFleetButton } from "./parked-fleet-button.tsx";
import { AnchorRemedies } from "./remedies.tsx";
import { strings } from "./strings.ts";

/** Kept outside the panel, so that closing it does not lose the input. */
const typedOf = perSession(() => ({ place: signal(""), altitude: signal("") }));

export const anchor: Feature = () => ({
  slots: { problemRemedies: [AnchorRemedies] },
  panels: [
    {
      id: "anchor",
      dock: "right",
      key: "g",
      icon: "M10 17.5S4.5 12.5 4.5 8a5.5 5.5 0 0 1 11 0c0 4.5-5.5 9.5-5.5 9.5M10 6.2a1.8 1.8 0 1 0 0 3.6 1.8 1.8 0 0 0 0-3.6",
      title: () => strings().title,
      Body: AnchorPanel,
    },
  ],
});

function AnchorPanel(): JSX.Element {
  const { status, stage } = useSession().link;
  const present = status.value?.anchor;
  const text = strings();
  return (
    <div class="panel-body">
      <p class="hint">{text.purpose}</p>
      {present ? <Place anchor={present} /> : <p class="hint">{commonStrings().unknownOffline}</p>}
      <WhyNot needs="setAnchor" />
      <div class="chips">
        <CommandButton
          look="raised"
          label={text.fromFirstDrone}
          needs="anchorFromFirstDrone"
          run={() => stage.anchorFromFirstDrone()}
        />
        <ParkedFleetButton look="raised" />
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
  const { stage } = session.link;
  const typed = typedOf(session);
  const command = useCommand();
  const [wasTried, setTried] = useState(false);
  const place = placeFromText(typed.place.value);
  const altitudeM = numberFromText(typed.altitude.value);
  const text = strings();
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    setTried(true);
    if (place && !Number.isNaN(altitudeM)) command.run(() => stage.setAnchor({ ...place, altitudeM }));
  };
  return (
    <form class="part" onSubmit={onSubmit}>
      <h3>{text.byHand}</h3>
      <TextField
        label={text.place}
        example="39.9042, 116.4074"
        value={typed.place.value}
        complaint={wasTried && !place && placeStrings().badPlace}
        onInput={(value) => (typed.place.value = value)}
      />
      <TextField
        label={text.altitude}
        example="50"
        value={typed.altitude.value}
        complaint={wasTried && Number.isNaN(altitudeM) && placeStrings().badAltitude}
        onInput={(value) => (typed.altitude.value = value)}
      />
      <Refusal error={command.error} />
      <div class="actions">
        <button type="submit" class="raised">
          {text.set}
        </button>
      </div>
    </form>
  );
}
