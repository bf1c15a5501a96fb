import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { KindAnswer, KindQuestion } from "#contract/api/fence-file-schemas.ts";
import { commonStrings } from "#ui/language/common-strings.ts";
import { mapStrings } from "./map-strings.ts";
import { strings } from "./strings.ts";
import "./kind-dialog.css";

interface Props {
  filename: string;
  polygons: KindQuestion["polygons"];
  /** One for each polygon, or unset if it was cancelled. */
  onAnswer(kinds: KindAnswer[] | undefined): void;
}

/** Nothing is chosen at first, so that no kind is taken by a stray Enter. */
export function KindDialog({ filename, polygons, onAnswer }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const [chosen, setChosen] = useState<Array<KindAnswer | undefined>>(polygons.map(() => undefined));
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const text = mapStrings();
  const choices: Array<[KindAnswer, string]> = [
    ["keepIn", strings().kinds.keepIn],
    ["keepOut", strings().kinds.keepOut],
    ["leaveOut", text.leaveOut],
  ];
  const kinds = chosen.filter((kind) => kind !== undefined);
  return (
    <dialog
      ref={dialog}
      class="surface kind-dialog"
      aria-label={text.question}
      onClose={(event) => onAnswer(event.currentTarget.returnValue === "yes" ? kinds : undefined)}
    >
      <h2>{text.question}</h2>
      <p>{text.why(filename)}</p>
      <div class="polygons">
        {polygons.map(({ number, name, areaM2, holdsAnchor }, index) => (
          <fieldset key={number} aria-label={name || text.numbered(number)}>
            <div>
              <b>{name || text.numbered(number)}</b>
              <p class="hint">{text.size(areaM2, holdsAnchor)}</p>
            </div>
            <div class="chips">
              {choices.map(([kind, label]) => (
                <button
                  key={kind}
                  type="button"
                  class="raised"
                  aria-pressed={chosen[index] === kind}
                  onClick={() => setChosen((present) => present.with(index, kind))}
                >
                  {label}
                </button>
              ))}
            </div>
          </fieldset>
        ))}
      </div>
      <form method="dialog" class="actions">
        <button type="submit" class="raised">
          {commonStrings().cancel}
        </button>
        <button type="submit" class="primary" value="yes" disabled={kinds.length < polygons.length}>
          {text.add}
        </button>
      </form>
    </dialog>
  );
}
