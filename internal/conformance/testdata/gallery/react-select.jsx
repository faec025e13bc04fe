import Select from 'react-select';
import AsyncSelect from 'react-select/async';
import { showComponents } from './react';
import { FRUIT, received } from './scene';

const OPTIONS = FRUIT.map(label => ({ label, value: label.toLowerCase() }));
const report = chosen => received([chosen].flat().map(option => option?.value));
const search = (text, give) => { setTimeout(() => give(OPTIONS.filter(({ label }) => label.includes(text))), 300); };

const labelled = (props, Kind = Select) => () => <><label htmlFor="fruit">Fruit</label><Kind inputId="fruit" options={OPTIONS} onChange={report} {...props} /></>;

showComponents({
  single: labelled({ isClearable: true, defaultValue: OPTIONS[0] }),
  multiple: labelled({ isMulti: true }),
  unsearchable: labelled({ isSearchable: false }),
  async: labelled({ options: undefined, loadOptions: search }, AsyncSelect),
  stuck: labelled({ value: OPTIONS[0] }),
  unlabelled: () => <><p>Fruit</p><Select options={OPTIONS} onChange={report} /></>,
});
