import './jquery';
import 'jquery-ui-dist/jquery-ui.css';
import 'jquery-ui-dist/jquery-ui.js';
import { FRUIT, received, show, TASKS } from './scene';

const $ = window.jQuery;
const scene = (html, start) => root => start($(root).html(html).find('#widget'));
const labelled = label => `<label for="widget">${label}</label> <input id="widget">`;

show({
  selectmenu: scene(`<label for="widget">Fruit</label> <select id="widget"><option>${FRUIT.join('<option>')}</select>`, el => el.selectmenu({ change: (_, { item }) => received(item.value) })),
  autocomplete: scene(labelled('Fruit'), el => el.autocomplete({ source: FRUIT, select: (_, { item }) => received(item.value) })),
  spinner: scene(labelled('Seats'), el => el.spinner({ change: () => received(el.spinner('value')) })),
  datepicker: scene(labelled('Due date'), el => el.val('03/01/2031').datepicker({ onSelect: received })),
  sortable: scene(`<ul id="widget">${TASKS.map(name => `<li id="${name}" class="ui-state-default" style="padding: 10px">${name}`).join('')}</ul>`,
    el => el.sortable({ update: () => received(el.sortable('toArray')) })),
  droppable: scene('<div id="widget" style="width: 90px; border: 1px solid">Invoice</div><div style="margin: 40px 200px; height: 120px; border: 1px solid">Archive</div>',
    el => el.draggable({ revert: 'invalid' }).next().droppable({ drop: () => received('dropped') })),
  accordion: scene('<div id="widget"><h3>Delivery</h3><p>Ships in two days</p><h3>Returns</h3><p>Within a month</p></div>',
    el => el.accordion({ beforeActivate: (_, { newHeader }) => received(newHeader.text()) })),
  dialog: scene('<p id="widget" title="What is new">A faster search</p>', el => el.dialog({ modal: true, close: () => received('closed') })),
});
