import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target"] },
  js.configs.recommended,
  {
    files: ["client/web/**"],
    languageOptions: { globals: { ...globals.browser, ...globals.audioWorklet } },
  },
  {
    // A test also has functions that run in the page.
    files: ["tests/browser/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
