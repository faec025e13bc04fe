import '@shoelace-style/shoelace/dist/shoelace.js';
import '@shoelace-style/shoelace/dist/themes/light.css';
import { FRUIT, received, show } from './scene';

/** Reports one of Shoelace's own events. */
const scene = (html, event = 'sl-change', describe = ({ target }) => target.value) => root => {
  root.innerHTML = `<sl-input label="Note"></sl-input>${html}`;
  root.addEventListener(event, happened => received(describe(happened)));
};
const OPTIONS = FRUIT.map(name => `<sl-option value="${name.toLowerCase()}">${name}</sl-option>`).join('');

show({
  input: scene('<sl-input label="City" clearable value="Paris"></sl-input>', 'sl-change', ({ target }) => `${target.label} ${target.value}`),
  select: scene(`<sl-select label="Fruit">${OPTIONS}</sl-select>`),
  multiple: scene(`<sl-select label="Fruit" multiple value="apple">${OPTIONS}</sl-select>`),
  range: scene('<sl-range label="Volume" step="5" value="20"></sl-range>'),
  switch: scene('<sl-switch>Dark mode</sl-switch>', 'sl-change', ({ target }) => target.checked),
  radio: scene('<sl-radio-group label="Size" value="small"><sl-radio value="small">Small</sl-radio><sl-radio value="large">Large</sl-radio></sl-radio-group>'),
  rating: scene('<sl-rating label="Score"></sl-rating>'),
  menu: scene(`<sl-dropdown><sl-button slot="trigger" caret>Actions</sl-button>
    <sl-menu><sl-menu-item value="rename">Rename</sl-menu-item><sl-menu-item value="archive">Archive</sl-menu-item></sl-menu></sl-dropdown>`, 'sl-select', ({ detail }) => detail.item.value),
  tree: scene(`<sl-tree><sl-tree-item>Europe<sl-tree-item id="italy">Italy</sl-tree-item></sl-tree-item>
    <sl-tree-item>Asia<sl-tree-item id="japan">Japan</sl-tree-item></sl-tree-item></sl-tree>`, 'sl-selection-change', ({ detail }) => detail.selection.map(item => item.id)),
});
