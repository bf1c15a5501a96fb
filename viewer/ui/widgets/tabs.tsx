import type { Signal } from "@preact/signals";
import type { FunctionComponent, JSX } from "preact";
import { useId, useLayoutEffect } from "preact/hooks";

export interface Tab<Id extends string> {
  id: Id;
  title(): string;
  /** Drawn inside a `panel-body`, which spaces its children and scrolls. */
  Body: FunctionComponent;
}

interface Props<Id extends string> {
  label: string;
  tabs: Tab<Id>[];
  chosen: Signal<Id> | Signal<Id | undefined>;
}

/** The body of a panel that has several pages. The row is one stop for Tab, and the arrows move along it. */
export function Tabs<Id extends string>({ label, tabs, chosen }: Props<Id>): JSX.Element {
  const prefix = useId();
  const shown = tabs.find(({ id }) => id === chosen.value) ?? tabs[0];
  // On a phone the row scrolls, and a key or the palette may choose a tab that is out of sight.
  useLayoutEffect(
    () => document.getElementById(`${prefix}-${shown.id}`)?.scrollIntoView({ block: "nearest", inline: "nearest" }),
    [prefix, shown.id],
  );
  const onKeyDown = (event: KeyboardEvent): void => {
    const at = tabs.indexOf(shown);
    const moves: Partial<Record<string, number>> = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 };
    const to = moves[event.key];
    if (to === undefined) return;
    event.preventDefault();
    const { id } = tabs[(to + tabs.length) % tabs.length];
    chosen.value = id;
    document.getElementById(`${prefix}-${id}`)?.focus();
  };
  return (
    <>
      <div class="tabs" role="tablist" aria-label={label} onKeyDown={onKeyDown}>
        {tabs.map((tab) => (
          <button
            key={tab.id}
            id={`${prefix}-${tab.id}`}
            type="button"
            role="tab"
            aria-selected={tab === shown}
            aria-controls={prefix}
            tabIndex={tab === shown ? 0 : -1}
            onClick={() => (chosen.value = tab.id)}
          >
            {tab.title()}
          </button>
        ))}
      </div>
      <div key={shown.id} id={prefix} class="panel-body" role="tabpanel" aria-labelledby={`${prefix}-${shown.id}`}>
        <shown.Body />
      </div>
    </>
  );
}
