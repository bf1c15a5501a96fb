import { defineStrings } from "#ui/language/strings.ts";

export const strings = defineStrings(
  { unnamed: (code: string) => `Console ${code}` },
  { unnamed: (code) => `控制台 ${code}` },
);
