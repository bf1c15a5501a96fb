export interface Shortcut {
  /** Values of `KeyboardEvent.key`, letters in lower case. One may start with `Ctrl+` or `Alt+`. */
  keys: string[];
  /** It runs again while the key is held. */
  repeats?: boolean;
  /** While this is true it overrides other shortcuts with its keys; otherwise it does nothing. */
  when?(): boolean;
  label(): string;
  /** `key` is the index in `keys` of the one that was pressed. */
  run(key: number): void;
}
