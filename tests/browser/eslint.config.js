import js from "@eslint/js";

export default [
  js.configs.recommended,
  // tsc knows the browser's and Node's names, and reports any other.
  { rules: { "no-undef": "off", eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
];
