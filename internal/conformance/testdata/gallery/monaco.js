import { editor } from 'monaco-editor/editor/editor.api.js';
import { received, show } from './scene';

const code = options => root => {
  root.innerHTML = '<h3>Script</h3><div style="height: 200px; border: 1px solid"></div>';
  const view = editor.create(root.lastChild, { value: 'old()\nolder()', ariaLabel: 'Script', ...options });
  view.onDidChangeModelContent(() => received(view.getValue()));
};

show({ editor: code({}), textarea: code({ editContext: false }) });
