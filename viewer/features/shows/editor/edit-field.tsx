import type { JSX } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { TextInput } from "#ui/forms/text-field.tsx";
import { errorText } from "#ui/language/messages.ts";
import type { EditSession } from "./edit-session.ts";

interface Props {
  editing: EditSession;
  /** The `field` of the edits that it makes. */
  name: string;
  label: string;
  unit?: string;
  value: string;
  /** Shown while it is empty. */
  example?: string | undefined;
  /** Makes the edit, or says what is wrong with the text. */
  onCommit(text: string): string | undefined;
}

/** Saves on Enter or on blur. While it has unsaved text, the edit stays based on the value that was there before. */
export function EditField({ editing, name, label, unit, value, example, onCommit }: Props): JSX.Element {
  const id = useId();
  const [draft, setDraft] = useState<string | undefined>();
  const [ownError, setOwnError] = useState<string | undefined>();
  const typing = useRef<{ commit(): string | undefined; releaseHold(): void } | undefined>(undefined);
  const complaint = ownError ?? refusalAt(editing, name);
  const end = (): void => {
    typing.current?.releaseHold();
    typing.current = undefined;
    setDraft(undefined);
  };
  const commit = (): string | undefined => {
    const wrong = typing.current?.commit();
    if (typing.current) setOwnError(wrong);
    if (!wrong) end();
    return wrong;
  };
  const leave = (): void => {
    if (commit()) end();
  };
  // A click elsewhere may select another key or row before the blur event, so save first.
  useEffect(() => {
    const onPress = ({ target }: Event): void => {
      if (!(target instanceof Element && target.id === id)) leave();
    };
    addEventListener("pointerdown", onPress, true);
    return () => {
      removeEventListener("pointerdown", onPress, true);
      typing.current?.releaseHold();
    };
  }, []);
  useEffect(() => setOwnError(undefined), [value]);

  const onInput = (text: string): void => {
    typing.current = { commit: () => onCommit(text), releaseHold: typing.current?.releaseHold ?? editing.hold() };
    setDraft(text);
  };
  const onKeyDown = ({ key, isComposing }: KeyboardEvent): void => {
    if (isComposing) return;
    if (key === "Enter") commit();
    if (key !== "Escape") return;
    end();
    setOwnError(undefined);
  };
  return (
    <span class="edit-field" data-name={name}>
      <label for={id}>{label}</label>
      <TextInput
        id={id}
        value={draft ?? value}
        example={example}
        isInvalid={!!complaint}
        onInput={onInput}
        onKeyDown={onKeyDown}
        onBlur={leave}
      />
      {unit}
      <FieldError text={complaint} />
    </span>
  );
}

export function refusalAt(editing: EditSession, field: string): string | undefined {
  const saveFailure = editing.saveFailure.value;
  return saveFailure?.field === field ? errorText(saveFailure.error) : undefined;
}

export function FieldError({ text }: { text: string | undefined }): JSX.Element | null {
  if (!text) return null;
  return (
    <span class="complaint surface error" role="alert">
      {text}
    </span>
  );
}
