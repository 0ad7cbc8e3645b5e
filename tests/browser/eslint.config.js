import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      // The names of the browser, of Node.js and of the other scripts are unknown to a linter that
      // sees one file at a time. In the pages' scripts, `tsc` finds a name that does not exist.
      "no-undef": "off",
    },
  },
  {
    files: ["src/**"],
    languageOptions: { sourceType: "script" },
    // A name at the top of one script is used by the others.
    rules: { "no-unused-vars": ["error", { vars: "local" }] },
  },
];
