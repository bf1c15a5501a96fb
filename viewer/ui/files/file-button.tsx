import type { JSX, TargetedEvent } from "preact";
import { useRef } from "preact/hooks";
import { Button } from "../widgets/button.tsx";

interface Props {
  label: string;
  /** The tooltip. */
  hint?: string | undefined;
  accept?: string | undefined;
  takes?: "file" | "files" | "folder";
  disabled?: boolean;
  /** The last choice is still being worked on, so no other is taken. */
  isBusy?: boolean;
  /** There is at least one. */
  onPick(files: File[]): void;
}

/** Opens the browser's file picker. */
export function FileButton({ label, hint, accept, takes = "file", disabled, isBusy, onPick }: Props): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const open = (): void => {
    if (!picker.current || isBusy) return;
    picker.current.webkitdirectory = takes === "folder";
    picker.current.click();
  };
  const onChange = ({ currentTarget: input }: TargetedEvent<HTMLInputElement>): void => {
    const files = Array.from(input.files ?? []);
    // Reset it, or choosing the same file again would fire no event.
    input.value = "";
    if (files.length > 0) onPick(files);
  };
  return (
    <>
      <Button label={label} class="raised" title={hint} disabled={disabled} aria-busy={isBusy} onClick={open} />
      <input ref={picker} type="file" accept={accept} multiple={takes === "files"} hidden onChange={onChange} />
    </>
  );
}
