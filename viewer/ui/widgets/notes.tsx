import type { JSX } from "preact";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { messageText } from "../language/messages.ts";

/** The server's warnings, a paragraph each. */
export function Notes({ notes = [] }: { notes: CodedMessage[] | undefined }): JSX.Element[] {
  return notes.map((note, index) => (
    <p key={index} class="hint warning">
      {messageText(note)}
    </p>
  ));
}
