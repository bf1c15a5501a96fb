/** A nested message is worded in the language of the one that holds it, and an array as a list. */
export type MessageParam = string | number | CodedMessage | MessageParam[];

/** A refusal, warning or reason for people. Programs go by `code` and `params`, and never read `detail`. */
export type CodedMessage = {
  code: string;
  params: { [name: string]: MessageParam };
  /** In English, as the API words it. */
  detail: string;
};
