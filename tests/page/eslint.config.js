// Paths are from the root of the repository, where `npm run lint` runs.

import js from "@eslint/js";
import globals from "globals";

const AS_MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: ["src/serve/page/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-properties": [
        "error",
        ...AS_MARKUP.map((property) => ({ property, message: "Text stays text." })),
      ],
    },
  },
  {
    // Some of the tests' functions run in the browser.
    files: ["tests/page/**/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
