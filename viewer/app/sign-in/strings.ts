import { defineStrings } from "#ui/language/strings.ts";

export const strings = defineStrings(
  {
    signIn: {
      title: "Sign in",
      hint: "Scan the QR code that an admin shows you, or paste your token or link here.",
      revoked: "This station was signed out",
      revokedHint: "Its token was revoked, so it no longer shows the stage. Ask an admin for a new token or link.",
      field: "Token or link",
      noToken: "There is no token in that. Paste the whole token, or the whole link.",
      otherLanguage: "中文",
    },
    switching: {
      question: (invited: string) => `Sign in as ${invited} instead?`,
      consequence: (present: string, invited: string, role: string) =>
        `This browser is signed in as ${present}. The link signs every tab in as ${invited} (${role}), and gives up any control that ${present} has.`,
      stay: "Stay signed in",
      accept: "Switch",
    },
  },
  {
    signIn: {
      title: "登录",
      hint: "请扫描管理员出示的二维码，或在此粘贴令牌或链接。",
      revoked: "此工作站已被退出登录",
      revokedHint: "其令牌已被吊销，因此不再显示舞台。请向管理员索取新的令牌或链接。",
      field: "令牌或链接",
      noToken: "其中没有令牌。请粘贴完整的令牌或链接。",
      otherLanguage: "English",
    },
    switching: {
      question: (invited) => `改以 ${invited} 的身份登录？`,
      consequence: (present, invited, role) =>
        `此浏览器当前以 ${present} 的身份登录。该链接会让所有标签页改以 ${invited}（${role}）的身份登录，并放弃 ${present} 持有的控制权。`,
      stay: "保持当前登录",
      accept: "切换",
    },
  },
);
