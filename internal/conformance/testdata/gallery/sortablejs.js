import Sortable from 'sortablejs';
import { received, show, TASKS } from './scene';

function list(parent, names, options) {
  const ul = parent.appendChild(document.createElement('ul'));
  ul.style = 'min-height: 120px; padding: 0; background: #eee';
  const grip = options.handle ? '<i class="grip" style="cursor: move">☰</i> ' : '';
  ul.innerHTML = names.map(name => `<li data-id="${name}" style="display: block; padding: 12px; border: 1px solid">${grip}${name}</li>`).join('');
  Sortable.create(ul, { animation: 150, onEnd: ({ to }) => received(Sortable.get(to).toArray()), ...options });
}

show({
  list: root => list(root, TASKS, {}),
  grips: root => list(root, TASKS, { handle: '.grip' }),
  fallback: root => list(root, TASKS, { forceFallback: true }),
  board(root) {
    root.style.display = 'flex';
    root.innerHTML = ['To do', 'Done'].map(name => `<section style="flex: 1; margin: 8px"><h3>${name}</h3></section>`).join('');
    list(root.children[0], TASKS, { group: 'tasks' });
    list(root.children[1], [], { group: 'tasks' });
  },
});
