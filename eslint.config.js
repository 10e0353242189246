import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/", ".tools/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["web/page/**", "web/highs/**", "web/api/index.mjs", "tests/**"], languageOptions: { globals: globals.browser } },
  { ignores: ["web/page/**", "web/highs/**", "web/api/index.mjs"], languageOptions: { globals: globals.node } },
];
