import { type Signal, useSignal } from "@preact/signals";
import { useState } from "preact/hooks";
import { numberFromText } from "../language/quantities.ts";
import { type Command, useCommand } from "./command.tsx";

/** What has been typed and not yet saved, by field. */
export type Draft = Partial<Record<string, string>>;

/** What a parser returns for a text that it rejects. */
export class Invalid {
  readonly message: string;
  constructor(message: string) {
    this.message = message;
  }
}

export interface FieldSpec<Value = unknown> {
  label: string;
  /** Shown until something is typed, so an untouched field follows changes made elsewhere. */
  saved?: string;
  /** Without one, the value is the text. */
  parse?(text: string): Value | Invalid;
  example?: string;
  /** Makes the field a `NumberRow`. */
  unit?: string;
  hint?: string | undefined;
}

type Values<Fields> = {
  [Name in keyof Fields]: Fields[Name] extends { parse(text: string): infer Value } ? Exclude<Value, Invalid> : string;
};

interface Options<Fields> {
  /**
   * `edited` has only the fields that were typed in. The draft is cleared once this has succeeded, unless it gives
   * `false` or more has been typed meanwhile.
   */
  submit(values: Values<Fields>, edited: Partial<Values<Fields>>): unknown;
  /** For a draft that outlives the form. */
  draft?: Signal<Draft>;
  /** Leaves the text in the fields after a success. */
  keepsDraft?: boolean;
  /** Shows errors while typing, rather than from the first try to submit. */
  validatesEarly?: boolean;
}

export interface FormState<Fields = Record<string, FieldSpec>> {
  fields: Fields;
  texts: Record<keyof Fields, string>;
  /** Undefined while any field is invalid. */
  values: Values<Fields> | undefined;
  /** The errors to show now. */
  errors: Draft;
  isEdited: boolean;
  wasTried: boolean;
  command: Command;
  edit(change: Draft): void;
  reset(): void;
  submit(): void;
}

/** `useForm({ port: { label, saved: "80", parse: asNumber(text.badPort) } }, { submit: ({ port }) => save(port) })` */
export function useForm<Fields extends Record<string, FieldSpec>>(
  fields: Fields,
  options: Options<Fields>,
): FormState<Fields> {
  const ownDraft = useSignal<Draft>({});
  const [wasTried, setTried] = useState(false);
  const command = useCommand();
  const { draft = ownDraft, validatesEarly } = options;
  const typed = draft.value;
  const texts: Record<string, string> = {};
  const parsed: Record<string, unknown> = {};
  const errors: Draft = {};
  for (const [name, { saved = "", parse = String }] of Object.entries(fields)) {
    texts[name] = typed[name] ?? saved;
    parsed[name] = parse(texts[name]);
    if (parsed[name] instanceof Invalid) errors[name] = parsed[name].message;
  }
  const values = Object.keys(errors).length === 0 ? (parsed as Values<Fields>) : undefined;
  const reset = (): void => {
    draft.value = {};
    setTried(false);
    command.dismiss();
  };
  return {
    ...{ fields, values, wasTried, command, reset },
    texts: texts as Record<keyof Fields, string>,
    errors: wasTried || validatesEarly ? errors : {},
    isEdited: Object.keys(typed).length > 0,
    edit: (change) => (draft.value = { ...draft.value, ...change }),
    submit() {
      setTried(true);
      // The last refusal was about other values.
      command.dismiss();
      if (!values) return;
      const edited = Object.fromEntries(Object.keys(typed).map((name) => [name, parsed[name]]));
      command.run(async () => {
        if ((await options.submit(values, edited as Partial<Values<Fields>>)) === false) return;
        setTried(false);
        if (!options.keepsDraft && draft.value === typed) draft.value = {};
      });
    },
  };
}

export function asNumber(message: string, isAllowed = (_value: number) => true): (text: string) => number | Invalid {
  return (text) => {
    const value = numberFromText(text);
    return !Number.isNaN(value) && isAllowed(value) ? value : new Invalid(message);
  };
}

export function asName(message: string): (text: string) => string | Invalid {
  return (text) => text.trim() || new Invalid(message);
}

/** An empty field is then valid, and its value is undefined. */
export function optional<Value>(parse: (text: string) => Value): (text: string) => Value | undefined {
  return (text) => (text.trim() ? parse(text) : undefined);
}
