import "./pyro.css";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { CommandButton } from "#session/controls/command-button.tsx";
import { useSession } from "#session/session.ts";
import { NO_VALUE } from "#ui/language/quantities.ts";
import { formatShowTime } from "#ui/language/show-time.ts";
import { useVirtualList } from "#ui/lists/use-virtual-list.ts";
import { EffectForm } from "./effect-form.tsx";
import { pyroEditorOf } from "./pyro-editor.ts";
import { strings } from "./strings.ts";

const ROW_PX = 30;

export function PyroPanel(): JSX.Element {
  const session = useSession();
  const editor = pyroEditorOf(session);
  const show = session.link.loadedShow.value;
  const [chosen, text] = [editor.chosen.value, strings()];
  useEffect(() => session.selection.suppressInspector(), [session]);
  if (show?.kind !== "curves") return <p class="panel-body hint">{text.loadShow}</p>;
  return (
    <div class="panel-body">
      {editor.effects.value.length > 0 ? <EffectList /> : <p class="hint">{text.none}</p>}
      <div class="chips">
        {(["undo", "redo"] as const).map((direction) => (
          <CommandButton
            key={direction}
            label={text[direction]}
            look="raised"
            needs="editPyro"
            disabled={!editor.can(direction)}
            run={() => editor.step(direction)}
          />
        ))}
        <CommandButton
          label={text.delete}
          look="raised"
          needs="editPyro"
          disabled={chosen.length === 0}
          confirm={{ question: text.deleteQuestion(chosen.length), consequence: text.deleteConsequence }}
          run={() => editor.edit({ remove: chosen.map(({ id }) => id) })}
        />
      </div>
      <EffectForm key={`${show.id} ${chosen[0]?.id} ${chosen.length}`} chosen={chosen} />
      <p class="hint">{text.onlyDrawn}</p>
    </div>
  );
}

/** Shift chooses a run of effects, and Ctrl one more. */
function EffectList(): JSX.Element {
  const editor = pyroEditorOf(useSession());
  const [effects, chosen, text] = [editor.effects.value, editor.chosen.value, strings()];
  const list = useVirtualList(effects.length, ROW_PX);
  const lastRow = useRef(0);
  const chosenSet = new Set(chosen);
  const onlyId = chosen.at(0)?.id;
  useEffect(() => list.reveal(effects.findIndex(({ id }) => id === onlyId)), [onlyId]);
  const choose = (row: number, { shiftKey, ctrlKey, metaKey }: MouseEvent): void => {
    const from = shiftKey ? lastRow.current : row;
    const run = effects.slice(Math.min(from, row), Math.max(from, row) + 1);
    if (!ctrlKey && !metaKey) editor.choose(run);
    else editor.choose(chosenSet.has(effects[row]) ? chosen.filter((one) => one !== effects[row]) : chosen.concat(run));
    lastRow.current = from;
  };
  return (
    <div ref={list.scroller} class="effect-list">
      <div style={list.style}>
        {list.indexes.map((row) => {
          const { id, timeS, droneId, description } = effects[row];
          return (
            <button
              key={id}
              type="button"
              style={{ height: `${ROW_PX}px`, minHeight: 0 }}
              title={description ?? undefined}
              aria-pressed={chosenSet.has(effects[row])}
              onClick={(event) => choose(row, event)}
            >
              <span>{formatShowTime(timeS, 2)}</span>
              <span>{droneId === null ? text.ground : text.drone(droneId)}</span>
              <span>{description ?? NO_VALUE}</span>
            </button>
          );
        })}
      </div>
    </div>
  );
}
