import type { JSX } from "preact";
import type { Key } from "#contract/api/editing-schemas.ts";
import { CURVES, INTERPOLATIONS } from "#contract/limits/enums.ts";
import { numberFromText, tidy } from "../language/quantities.ts";
import { Allowed } from "../people/allowed.tsx";
import { textOfValue, UNITS } from "./curve-units.ts";
import type { Desk } from "./desk.ts";
import { EditField } from "./edit-field.tsx";
import { keyAt } from "./key-change.ts";
import { strings } from "./strings.ts";

export function CurveChooser({ desk }: { desk: Desk }): JSX.Element {
  const curves = desk.session.section.value?.curves;
  return (
    <fieldset class="curve-chooser" aria-label={strings().curve}>
      {CURVES.map((curve) => (
        <button
          key={curve}
          type="button"
          aria-pressed={curve === desk.curve.value}
          data-has-keys={!!curves?.[curve]?.length}
          onClick={() => {
            desk.curve.value = curve;
            desk.keyTimeS.value = undefined;
          }}
        >
          {strings().curves[curve]}
        </button>
      ))}
    </fieldset>
  );
}

export function KeyTools({ desk }: { desk: Desk }): JSX.Element {
  const key = desk.key.value;
  const text = strings();
  return (
    <Allowed needs="editLoaded">
      <button type="button" class="raised" onClick={() => desk.addKey()}>
        {text.addKey}
      </button>
      {key ? <KeyFields desk={desk} chosen={key} /> : <span class="hint">{text.noKeyChosen}</span>}
    </Allowed>
  );
}

function KeyFields({ desk, chosen }: { desk: Desk; chosen: Key }): JSX.Element {
  const { session } = desk;
  const unit = UNITS[desk.curve.value];
  const text = strings();
  const commitTime = (typed: string): string | undefined => {
    const timeS = numberFromText(typed);
    if (!(timeS >= 0)) return text.badTime;
    if (timeS !== chosen.timeS && keyAt(desk.keys.value, timeS)) return text.timeTaken;
    desk.replaceKey(chosen, { timeS }, { field: "time" });
    return undefined;
  };
  const commitValue = (typed: string): string | undefined => {
    const value = tidy(numberFromText(typed) * unit.storedPerShown);
    if (!Number.isFinite(value)) return text.badValue;
    desk.replaceKey(chosen, { value }, { field: "value" });
    return undefined;
  };
  return (
    <>
      <EditField
        session={session}
        name="time"
        label={text.time}
        unit={text.seconds}
        value={`${chosen.timeS}`}
        onCommit={commitTime}
      />
      <EditField
        session={session}
        name="value"
        label={text.value}
        unit={unit.symbol}
        value={textOfValue(unit, chosen.value)}
        onCommit={commitValue}
      />
      <select
        aria-label={text.interpolation}
        title={text.interpolation}
        value={chosen.interpolation ?? "linear"}
        onChange={(event) =>
          desk.replaceKey(chosen, { interpolation: INTERPOLATIONS[event.currentTarget.selectedIndex] })
        }
      >
        {INTERPOLATIONS.map((interpolation) => (
          <option key={interpolation} value={interpolation}>
            {text.interpolations[interpolation]}
          </option>
        ))}
      </select>
      <button type="button" onClick={() => desk.deleteKey()}>
        {text.deleteKey}
      </button>
    </>
  );
}
