import "./kind-dialog.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { KindAnswer, KindQuestion } from "#contract/api/fence-file-schemas.ts";
import { commonStrings } from "#ui/language/common-strings.ts";
import { Dialog } from "#ui/widgets/dialog.tsx";
import { ToggleButtons } from "#ui/widgets/toggle-buttons.tsx";
import { strings } from "./strings.ts";

const ANSWERS: KindAnswer[] = ["keepIn", "keepOut", "leaveOut"];

interface Props {
  filename: string;
  polygons: KindQuestion["polygons"];
  /** One for each polygon, or unset if it was cancelled. */
  onAnswer(kinds: KindAnswer[] | undefined): void;
}

/** Nothing is chosen at first, so that no kind is taken by a stray Enter. */
export function KindDialog({ filename, polygons, onAnswer }: Props): JSX.Element {
  const [chosen, setChosen] = useState<Array<KindAnswer | undefined>>(polygons.map(() => undefined));
  const text = strings();
  const labels: Record<KindAnswer, string> = { ...text.kinds, leaveOut: text.leaveOut };
  const kinds = chosen.filter((kind) => kind !== undefined);
  const buttons = [
    { label: commonStrings().cancel, look: "raised" },
    { label: text.add, look: "primary", confirms: true, disabled: kinds.length < polygons.length },
  ];
  return (
    <Dialog
      title={text.question}
      class="kind-dialog"
      buttons={buttons}
      onClose={(isConfirmed) => onAnswer(isConfirmed ? kinds : undefined)}
    >
      <p>{text.why(filename)}</p>
      <div class="polygons">
        {polygons.map(({ number, name, areaM2, holdsAnchor }, index) => (
          <fieldset key={number} aria-label={name || text.polygon(number)}>
            <div>
              <b>{name || text.polygon(number)}</b>
              <p class="hint">{text.size(areaM2, holdsAnchor)}</p>
            </div>
            <div class="chips">
              <ToggleButtons
                options={ANSWERS}
                value={chosen[index]}
                labelOf={(kind) => labels[kind]}
                onChange={(kind) => setChosen((present) => present.with(index, kind))}
              />
            </div>
          </fieldset>
        ))}
      </div>
    </Dialog>
  );
}
