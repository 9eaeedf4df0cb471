// `npm run floor`: nothing may need more than the browsers in package.json. Biome does the linting.
// The types that tsconfig.json names are as old as the floor, and catch what needs a value's type.
import css from "@eslint/css";
import html from "@html-eslint/eslint-plugin";
import compat from "eslint-plugin-compat";

// Baseline 2022 is the last that lies wholly below the floor. The exceptions are either in Safari
// 16.4 and Chrome 112 all the same, or refinements that a browser can ignore.
const available = 2022;
const allowedCss = {
  allowAtRules: ["page"],
  allowSelectors: ["has"],
  allowPropertyValues: { "break-after": ["avoid"] },
  allowProperties: [
    "accent-color",
    "contain-intrinsic-size",
    "content-visibility",
    "outline",
    "overscroll-behavior",
    "scrollbar-width",
  ],
};
const allowedHtml = /'(autofocus|rel="modulepreload")'/;

// What Baseline's data does not tell apart.
const traps = {
  "Rule Rule, Rule Atrule": "Nesting needs Safari 17.2.",
  "Declaration[property='text-decoration'] > Value[children.length>1]":
    "Safari drops this shorthand: use the longhands.",
  "Rule Declaration[property='content'] Operator[value='/']":
    "Alternative text needs Safari 17.4: use var(--unspoken,).",
};

/** A custom property's value is not parsed, so it poses as an ordinary one. */
const exposed = (styles) => styles.replace(/--[\w-]+:/g, "all:");

const stylesheets = {
  preprocess: (source) => [exposed(source)],
  postprocess: (messages) => messages.flat(),
};

/** A template's <style> and <script> are checked as files of their own, without Jinja's tags. */
const templates = {
  preprocess(source) {
    const plain = source.replace(/\{%.*?%\}/g, "").replace(/\{\{.*?\}\}/g, "jinja");
    const blocks = [...plain.matchAll(/<(style|script)>(.*?)<\/\1>/gs)].map(([, tag, text]) => ({
      text,
      filename: tag === "style" ? "style.css" : "script.js",
    }));
    return [source, ...blocks];
  },
  postprocess: (messages) => messages.flat().filter(({ message }) => !allowedHtml.test(message)),
};

export default [
  {
    files: ["docs/**/*.js"],
    languageOptions: { ecmaVersion: 2023 },
    plugins: { compat },
    settings: { polyfills: ["navigator.connection"] }, // read only where it exists
    rules: { "compat/compat": "error" },
  },
  {
    files: ["docs/**/*.css"],
    language: "css/css",
    languageOptions: { tolerant: true },
    plugins: { css },
    processor: stylesheets,
    rules: {
      "css/use-baseline": ["error", { available, ...allowedCss }],
      "no-restricted-syntax": [
        "error",
        ...Object.entries(traps).map(([selector, message]) => ({ selector, message })),
      ],
    },
  },
  {
    files: ["docs/**/*.html"],
    language: "html/html",
    languageOptions: { templateEngineSyntax: { "{{": "}}", "{%": "%}", "{#": "#}" } },
    plugins: { html },
    processor: templates,
    rules: { "html/use-baseline": ["error", { available }] },
  },
];
