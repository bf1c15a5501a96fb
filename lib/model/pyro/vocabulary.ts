// The words of effect descriptions (VDL), in English and Chinese.

/** The kinds that rise unlit and break in the air. */
export const SHELL_KINDS = ["peony", "chrysanthemum", "willow", "palm", "brocade", "ring", "salute"] as const;
export const EFFECT_KINDS = ["gerb", "waterfall", "flare", "comet", "mine", ...SHELL_KINDS] as const;
export type EffectKind = (typeof EFFECT_KINDS)[number];

/** Each as sRGB. Dark is unlit. */
export const STAR_COLORS = {
  red: 0xff2018,
  ruby: 0xff1040,
  orange: 0xff7014,
  peach: 0xffa070,
  yellow: 0xffdc28,
  lemon: 0xeeff40,
  lime: 0x9cff28,
  green: 0x28ff48,
  aqua: 0x30ffd8,
  cyan: 0x28d8ff,
  skyBlue: 0x60b0ff,
  blue: 0x3058ff,
  indigo: 0x5840ff,
  lavender: 0xb898ff,
  purple: 0xa838ff,
  magenta: 0xff30d0,
  pink: 0xff78b0,
  white: 0xffffff,
  silver: 0xe4ecff,
  gold: 0xffb450,
  charcoal: 0xe07828,
  dark: 0x000000,
} as const;
export type StarColor = keyof typeof STAR_COLORS;

/** These are sparks of metal or charcoal, so they imply a trail. */
export const SPARK_COLORS: readonly StarColor[] = ["gold", "silver", "charcoal"];

export type Modifier = "trail" | "noTrail" | "glitter" | "strobe" | "crackle" | "pistil" | "multicolor" | "shell";
export type Structure = "with" | "to" | "and" | "next" | "cake" | "chain" | "fan" | "zigzag";

export type Meaning = { kind: EffectKind } | { color: StarColor } | { modifier: Modifier } | { structure: Structure };

const KIND_WORDS: Record<EffectKind, string> = {
  gerb: "gerb|gerbe|fountain|jet|sparkler|喷泉|喷花|冷焰火|冷烟花",
  waterfall: "waterfall|falls|niagara|cascade|瀑布",
  flare: "flare|bengal|torch|flame|lance|火炬|信号焰|火焰",
  comet: "comet|pearl|candle|meteor|彗星|单发|吐珠|罗马烛光|流星",
  mine: "mine|bouquet|花束|盆花|地雷",
  peony: "peony|peonies|dahlia|牡丹|大丽花",
  chrysanthemum: "chrysanthemum|chrys|mum|spider|crossette|菊花|菊",
  willow: "willow|horsetail|垂柳|杨柳|柳",
  palm: "palm|coconut|椰树|椰子|棕榈",
  brocade: "brocade|kamuro|crown|锦冠",
  ring: "ring|圆环|环",
  salute: "salute|report|maroon|thunder|礼炮|响雷|雷",
};

const COLOR_WORDS: Record<StarColor, string> = {
  red: "red|红",
  ruby: "ruby|crimson|玫红",
  orange: "orange|amber|橙|橘",
  peach: "peach|桃",
  yellow: "yellow|fresh yellow|黄",
  lemon: "lemon|柠檬黄|柠檬",
  lime: "lime|grass green|草绿",
  green: "green|绿",
  aqua: "aqua|turquoise|青",
  cyan: "cyan|sea blue|海蓝",
  skyBlue: "sky blue|天蓝",
  blue: "blue|蓝",
  indigo: "indigo|靛",
  lavender: "lavender|淡紫",
  purple: "purple|violet|plum|紫",
  magenta: "magenta|fuchsia|品红|紫红",
  pink: "pink|粉红|粉",
  white: "white|白",
  silver: "silver|titanium|银白|银|钛",
  gold: "gold|golden|gamboge|金黄|金",
  charcoal: "charcoal|木炭",
  dark: "dark|暗",
};

const MODIFIER_WORDS: Record<Modifier, string> = {
  trail: "tail|trail|拖尾|尾",
  noTrail: "no trail|no tail|无尾",
  glitter: "glitter|glittering|twinkling|flitter|闪烁|闪光|闪",
  strobe: "strobe|strobing|blinking|频闪|爆闪",
  crackle: "crackle|crackling|爆裂|炸花|霹雳",
  pistil: "pistil|petal|core|花芯|芯|蕊",
  multicolor: "multicolor|multicolour|multi-color|multi-colour|rainbow|五彩|七彩|彩色",
  shell: "shell|礼花弹|礼花",
};

const STRUCTURE_WORDS: Record<Structure, string> = {
  with: "with|w/|带",
  to: "to|变|转",
  and: "&|and|和",
  next: "+",
  cake: "cake|组合烟花|组合",
  chain: "chain|串",
  fan: "fan|fanned|x-shape|v-shape|w-shape|fnt|扇形",
  zigzag: "z-shape|zipper|z形",
};

function entriesOf<Name extends string>(words: Record<Name, string>, mean: (name: Name) => Meaning) {
  return (Object.keys(words) as Name[]).flatMap((name) =>
    words[name].split("|").map((word): [string, Meaning] => [word, mean(name)]),
  );
}

/** By word or phrase, in lower case. */
export const VOCABULARY: ReadonlyMap<string, Meaning> = new Map([
  ...entriesOf(KIND_WORDS, (kind) => ({ kind })),
  ...entriesOf(COLOR_WORDS, (color) => ({ color })),
  ...entriesOf(MODIFIER_WORDS, (modifier) => ({ modifier })),
  ...entriesOf(STRUCTURE_WORDS, (structure) => ({ structure })),
]);
