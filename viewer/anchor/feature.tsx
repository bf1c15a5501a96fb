import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Anchor } from "#client/index.ts";
import { formatCoordinate, formatMetres, numberFromText } from "../language/quantities.ts";
import { Allowed, WhyNot } from "../people/allowed.tsx";
import { CommandButton, Refusal, useCommand } from "../shell/command.tsx";
import { Facts } from "../shell/facts.tsx";
import type { Feature } from "../shell/feature.ts";
import { strings as shellStrings } from "../shell/strings.ts";
import { TextField } from "../shell/text-field.tsx";
import { useStation } from "../station.ts";
import { ParkedFleetButton } from "./parked-fleet-button.tsx";
import { placeFromText } from "./place.ts";
import { strings } from "./strings.ts";

/** Outside the panel, so that closing it loses nothing that was typed. */
const typed = { place: signal(""), altitude: signal("") };

export const anchor: Feature = {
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
};

function AnchorPanel(): JSX.Element {
  const { status, stage } = useStation().link;
  const present = status.value?.anchor;
  const text = strings();
  return (
    <div class="panel-body">
      <p class="hint">{text.purpose}</p>
      {present ? <Place anchor={present} /> : <p class="hint">{shellStrings().unknownOffline}</p>}
      <WhyNot needs="settings" />
      <div class="chips">
        <CommandButton
          look="raised"
          label={text.fromFirstDrone}
          needs="settings"
          run={() => stage.anchorFromFirstDrone()}
        />
        <ParkedFleetButton look="raised" />
        <CommandButton
          look="raised"
          label={text.reset}
          needs="settings"
          disabled={!present?.isSet}
          confirm={{ question: text.resetQuestion, consequence: text.resetConsequence }}
          run={() => stage.resetAnchor()}
        />
      </div>
      <Allowed needs="settings">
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
  const { stage } = useStation().link;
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
        complaint={wasTried && !place && text.badPlace}
        onInput={(value) => (typed.place.value = value)}
      />
      <TextField
        label={text.altitude}
        example="50"
        value={typed.altitude.value}
        complaint={wasTried && Number.isNaN(altitudeM) && text.badAltitude}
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
