import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".ci/", "bin/", "dist/", "**/testdata/"] },
  js.configs.recommended,
  {
    // Page scripts run in the browser.
    files: ["**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
];
