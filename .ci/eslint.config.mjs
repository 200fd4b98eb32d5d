import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".ci/", "bin/", "dist/", "**/testdata/"] },
  js.configs.recommended,
  {
    // Page scripts run in the browser, as classic scripts.
    files: ["**/*.js"],
    languageOptions: { sourceType: "script", globals: globals.browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
];
