import js from "@eslint/js";
import globals from "globals";

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

const mayNotImport = (layer, ...above) => ({
  files: [`**/web/${layer}/*.js`],
  rules: { "no-restricted-imports": ["error", { patterns: above.map((name) => `../${name}`) }] },
});

export default [
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: {
      eqeqeq: ["error", "smart"],
      "prefer-const": "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
      "no-restricted-properties": ["error", ...MARKUP.map((property) => ({ property, message: "Text stays text." }))],
    },
  },
  mayNotImport("play", "*.js", "view", "screens", "editor", "shelf"),
  mayNotImport("view", "screens", "editor", "shelf", "session.js", "link.js", "main.js"),
  mayNotImport("screens", "editor", "shelf"), // or joining would wait for it. See screens/later.js
];
