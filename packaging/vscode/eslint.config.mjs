import typescript from "typescript-eslint";

export default typescript.config(typescript.configs.strictTypeChecked, {
  languageOptions: { parserOptions: { projectService: true } },
  rules: { curly: "error", eqeqeq: "error", "max-len": ["error", 120] },
});
