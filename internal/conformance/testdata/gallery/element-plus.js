import ElementPlus from 'element-plus';
import 'element-plus/dist/index.css';
import { BOUND, showTemplates } from './vue';

/** A form with one field, after another that a step must leave alone. */
const field = (label, control) => `<el-form label-width="120px">
  <el-form-item label="Note"><el-input @input="received('note')" /></el-form-item><el-form-item label="${label}">${control}</el-form-item></el-form>`;
const OPTIONS = '<el-option v-for="name in FRUIT" :key="name" :label="name" :value="name" />';

showTemplates(ElementPlus, {
  select: [field('Fruit', `<el-select ${BOUND}>${OPTIONS}</el-select>`)],
  multiple: [field('Fruit', `<el-select multiple ${BOUND}>${OPTIONS}</el-select>`), ['Apple']],
  number: [field('Seats', `<el-input-number :min="1" :max="20" ${BOUND} />`), 1],
  slider: [field('Volume', `<el-slider ${BOUND} />`), 20],
  switch: [field('Dark mode', `<el-switch ${BOUND} />`), false],
  rate: [field('Score', `<el-rate ${BOUND} />`), 0],
  date: [field('Due date', `<el-date-picker value-format="YYYY-MM-DD" ${BOUND} />`)],
  checkboxes: [field('Fruit', `<el-checkbox-group ${BOUND}><el-checkbox v-for="name in FRUIT" :key="name" :label="name" :value="name" /></el-checkbox-group>`), ['Apple']],
  tree: [`<el-tree show-checkbox :data="[{ label: 'Europe', children: [{ label: 'Italy' }, { label: 'Spain' }] }, { label: 'Asia', children: [{ label: 'Japan' }] }]"
    @check="(_, { checkedNodes }) => received(checkedNodes.map(node => node.label))" />`],
});
