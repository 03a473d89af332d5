import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  typescript.configs.strict,
  {
    files: ["src/**", "build.ts", "geometry.ts", "typesetter.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  {
    files: ["tests/**"],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: "Literal[value=/::-p-text/], TemplateElement[value.raw=/::-p-text/]",
          message: "A wait for this selector misses text that changes in place. Use waitForText() or Reader.shows().",
        },
      ],
    },
  },
);
