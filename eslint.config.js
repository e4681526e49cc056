import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  { files: ['tools/**'], languageOptions: { globals: globals.browser } },
  {
    files: ['tests/**', 'tools/workbench/bundle.js'],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
