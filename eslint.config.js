import js from "@eslint/js";

// page/html.py joins the modules, and takes no other form of import or export.
const UNBUNDLED = [
  "ImportDefaultSpecifier",
  "ImportNamespaceSpecifier",
  "ImportExpression",
  "ExportDefaultDeclaration",
  "ExportAllDeclaration",
  "ExportSpecifier",
  "ExportNamedDeclaration > VariableDeclaration[kind!='const']",
];

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-restricted-syntax": ["error", ...UNBUNDLED],
      "no-undef": "off", // tsc knows which names each kind of script has.
      "no-var": "error",
      "prefer-const": "error",
    },
  },
];
