import type { JSX } from "preact";
import { useContext, useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useScene } from "#scene/scene.ts";
import { Refusal, useCommand } from "#ui/forms/command.tsx";
import { FeaturesContext } from "../console/features-context.tsx";
import { KeyCap } from "../console/key-cap.tsx";
import { droneEntries, useDroneNames } from "./drone-entries.ts";
import { consoleEntries, type Entry } from "./entries.ts";
import { bestMatches } from "./search.ts";
import { strings } from "./strings.ts";

const MOST_SHOWN = 60;
const STEPS: Partial<Record<string, number>> = { ArrowUp: -1, ArrowDown: 1, PageUp: -8, PageDown: 8 };

/** Finds any workspace, panel, action, show or drone by its name. */
export function Palette({ onClose }: { onClose(): void }): JSX.Element {
  const scene = useScene();
  const { access } = scene.session;
  const features = useContext(FeaturesContext);
  const dialog = useRef<HTMLDialogElement>(null);
  const listId = useId();
  const command = useCommand();
  const names = useDroneNames(scene.session);
  const [query, setQuery] = useState("");
  const [chosen, setChosen] = useState(0);
  // Read once, so that the rows do not move between reading one and pressing Enter.
  const entries = useMemo(() => consoleEntries(features, scene.session), [features, scene]);
  const found = useMemo(() => {
    const { byId, byName } = droneEntries(scene, query, names);
    return [...byId, ...bestMatches(entries, query), ...byName].slice(0, MOST_SHOWN);
  }, [scene, entries, query, names]);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  useLayoutEffect(
    () => document.getElementById(`${listId}-${chosen}`)?.scrollIntoView({ block: "nearest" }),
    [listId, chosen, found],
  );

  const run = (entry: Entry | undefined): void => {
    if (!entry || access.whyNot(entry.needs) || command.isRunning) return;
    const work = entry.run();
    if (work instanceof Promise) command.run(() => work.then(() => dialog.current?.close()));
    else dialog.current?.close();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = STEPS[event.key];
    if (event.isComposing || (!step && event.key !== "Enter")) return;
    event.preventDefault();
    if (step) setChosen(Math.max(0, Math.min(found.length - 1, chosen + step)));
    else run(found[chosen]);
  };
  const text = strings();
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Esc closes it too.
    <dialog
      ref={dialog}
      class="palette surface"
      aria-label={text.title}
      aria-busy={command.isRunning}
      onClose={onClose}
      onClick={({ target, currentTarget }) => target === currentTarget && currentTarget.close()}
    >
      <input
        type="text"
        role="combobox"
        autocomplete="off"
        spellcheck={false}
        aria-label={text.search}
        aria-expanded="true"
        aria-controls={listId}
        aria-activedescendant={`${listId}-${chosen}`}
        placeholder={text.example}
        value={query}
        onKeyDown={onKeyDown}
        onInput={({ currentTarget }) => {
          setQuery(currentTarget.value);
          setChosen(0);
          command.dismiss();
        }}
      />
      <Refusal error={command.error} />
      {found.length === 0 && <p class="hint">{text.nothing}</p>}
      <div id={listId} role="listbox" aria-label={text.results}>
        {found.map((entry, index) => {
          const whyNot = access.whyNot(entry.needs);
          return (
            <button
              key={index}
              id={`${listId}-${index}`}
              type="button"
              role="option"
              tabIndex={-1}
              aria-selected={index === chosen}
              disabled={!!whyNot}
              onClick={() => run(entry)}
            >
              <b>{entry.label}</b>
              <span class="hint">{whyNot ?? entry.detail}</span>
              {entry.key && <KeyCap name={entry.key} />}
            </button>
          );
        })}
      </div>
    </dialog>
  );
}
