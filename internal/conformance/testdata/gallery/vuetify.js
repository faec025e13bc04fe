import { createVuetify } from 'vuetify/dist/vuetify.esm.js';
import { aliases, mdi } from 'vuetify/iconsets/mdi-svg';
import 'vuetify/dist/vuetify.css';
import { BOUND, showTemplates } from './vue';

const NOTE = `<v-text-field label="Note" @update:model-value="received('note')" />`;

showTemplates(createVuetify({ icons: { defaultSet: 'mdi', aliases, sets: { mdi } } }), {
  select: [`${NOTE}<v-select label="Fruit" :items="FRUIT" ${BOUND} />`],
  multiple: [`${NOTE}<v-select label="Fruit" multiple chips :items="FRUIT" ${BOUND} />`, ['Apple']],
  autocomplete: [`${NOTE}<v-autocomplete label="Warehouse" :items="numbered('Depot', 300)" ${BOUND} />`],
  slider: [`${NOTE}<v-slider label="Volume" :step="5" ${BOUND} />`, 20],
  switch: [`${NOTE}<v-switch label="Dark mode" ${BOUND} />`, false],
  rating: [`${NOTE}<v-label>Score</v-label><v-rating ${BOUND} />`, 0],
  code: [`${NOTE}<p>Verification code</p><v-otp-input :length="4" ${BOUND} />`, ''],
  panels: [`<v-expansion-panels ${BOUND}><v-expansion-panel value="delivery" title="Delivery" text="Ships in two days" />
    <v-expansion-panel value="returns" title="Returns" text="Free for a month" /></v-expansion-panels>`],
  table: [`<v-data-table show-select item-value="name" :items="[{ name: 'Mug', stock: 12 }, { name: 'Kettle', stock: 3 }]" ${BOUND} />`, []],
}, template => `<v-app style="height: 360px; overflow: hidden"><v-main>${template}</v-main></v-app>`);
