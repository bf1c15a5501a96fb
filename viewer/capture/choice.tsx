import type { JSX } from "preact";
import { useId } from "preact/hooks";
import type { PictureSize } from "../stage/picture-size.ts";

export const SIZES = {
  small: { widthPx: 640, heightPx: 360 },
  hd: { widthPx: 1280, heightPx: 720 },
  fullHd: { widthPx: 1920, heightPx: 1080 },
  ultraHd: { widthPx: 3840, heightPx: 2160 },
  upright: { widthPx: 1080, heightPx: 1920 },
  square: { widthPx: 1080, heightPx: 1080 },
};

export function formatSize({ widthPx, heightPx }: PictureSize): string {
  return `${widthPx} × ${heightPx}`;
}

interface Props<T> {
  label: string;
  options: T[];
  value: T;
  nameOf(option: T): string;
  onChange(option: T): void;
}

export function Choice<T>({ label, options, value, nameOf, onChange }: Props<T>): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} onChange={({ currentTarget }) => onChange(options[currentTarget.selectedIndex])}>
        {options.map((option, index) => (
          <option key={index} selected={option === value}>
            {nameOf(option)}
          </option>
        ))}
      </select>
    </div>
  );
}
