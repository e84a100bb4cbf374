// Run from the repository's root, because ESLint reads nothing above its working folder and the tests live apart.
import js from "@eslint/js";
import hooks from "eslint-plugin-react-hooks";
import globals from "globals";
import { fileURLToPath } from "node:url";
import typescript from "typescript-eslint";

export default typescript.config(
  { ignores: ["server/web/generated/"] },
  js.configs.recommended,
  { files: ["**/*.{js,mjs}"], languageOptions: { globals: globals.node } },
  // Tests hand functions to the browser.
  { files: ["tests/web/**/*.mjs"], languageOptions: { globals: globals.browser } },
  {
    files: ["**/*.{ts,tsx}"],
    extends: [typescript.configs.strictTypeChecked, hooks.configs["recommended-latest"]],
    languageOptions: {
      parserOptions: { projectService: true, tsconfigRootDir: fileURLToPath(new URL(".", import.meta.url)) },
    },
    rules: {
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "no-restricted-syntax": [
        "error",
        { selector: "JSXAttribute[name.name='dangerouslySetInnerHTML']", message: "Names are always text." },
        {
          selector: "JSXAttribute[name.name='style']",
          message: "Use a class; the server's policy forbids inline styles.",
        },
      ],
    },
  },
);
