import { createApp } from 'vue/dist/vue.esm-bundler.js';
import { FRUIT, numbered, received, show } from './scene';

/** Each scene is a template, with the first value of its model. The template's `keep` tells the test of each new one. */
export function showTemplates(plugin, scenes, wrap = template => template) {
  show(scenes, ([template, initial = null], root) => createApp({
    template: wrap(template),
    data: () => ({ model: initial, FRUIT }),
    methods: { received, numbered, keep(value) { received(value); this.model = value; } },
  }).use(plugin).mount(root));
}

export const BOUND = ':model-value="model" @update:model-value="keep"';
