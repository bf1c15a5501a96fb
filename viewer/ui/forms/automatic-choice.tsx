import type { JSX } from "preact";
import { defineStrings } from "../language/strings.ts";
import { Choice } from "./choice.tsx";

const strings = defineStrings(
  {
    automatic: "Automatic",
    encoding: {
      label: "Text encoding",
      words: {
        "utf-8": "UTF-8",
        gb18030: "Simplified Chinese (GBK)",
        big5: "Traditional Chinese (Big5)",
        shift_jis: "Japanese (Shift JIS)",
        "euc-kr": "Korean (EUC-KR)",
        "windows-1252": "Western (Windows-1252)",
        "windows-1250": "Central European (Windows-1250)",
        "windows-1251": "Cyrillic (Windows-1251)",
        "utf-16": "UTF-16",
      } as Record<string, string>,
    },
  },
  {
    automatic: "自动",
    encoding: {
      label: "文本编码",
      words: {
        "utf-8": "UTF-8",
        gb18030: "简体中文（GBK）",
        big5: "繁体中文（Big5）",
        shift_jis: "日文（Shift JIS）",
        "euc-kr": "韩文（EUC-KR）",
        "windows-1252": "西欧（Windows-1252）",
        "windows-1250": "中欧（Windows-1250）",
        "windows-1251": "西里尔（Windows-1251）",
        "utf-16": "UTF-16",
      },
    },
  },
);

interface ChoiceProps<Value extends string> {
  label: string;
  words: Record<Value, string>;
  value: NoInfer<Value> | undefined;
  onChange(value: Value | undefined): void;
}

/** An option for reading a file, which is unset for "Automatic". */
export function AutomaticChoice<Value extends string>({ words, ...choice }: ChoiceProps<Value>): JSX.Element {
  const options = [undefined, ...(Object.keys(words) as Value[])];
  return <Choice {...choice} options={options} names={(option) => (option ? words[option] : strings().automatic)} />;
}

export function EncodingChoice(props: Pick<ChoiceProps<string>, "value" | "onChange">): JSX.Element {
  return <AutomaticChoice {...strings().encoding} {...props} />;
}
