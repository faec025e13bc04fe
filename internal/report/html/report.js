'use strict';
const byId = id => document.getElementById(id);
const scenarios = [...byId('scenarios').children];
const filters = [...document.querySelectorAll('.filters button')];
const [search, theme, zoom] = ['search', 'theme', 'zoom'].map(byId);
let status = '';
let texts = null;
// Laying out thousands of rows at each key would make the search lag.
let most = 200;

function filter() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length) texts ??= scenarios.map(scenario => scenario.textContent.toLowerCase());
  let fitting = 0;
  scenarios.forEach((scenario, i) => {
    const fits = (!status || scenario.classList.contains(status)) && words.every(word => texts[i].includes(word));
    scenario.hidden = !fits || ++fitting > most;
  });
  byId('rest').hidden = fitting <= most;
  for (const button of filters) button.setAttribute('aria-pressed', String(button.value === status));
  byId('shown').textContent = `Showing ${Math.min(fitting, most)} of ${scenarios.length}`;
}

function move(by) {
  const shown = scenarios.filter(scenario => !scenario.hidden);
  const at = shown.indexOf(document.activeElement.closest('.scenario'));
  shown[at < 0 ? 0 : at + by]?.querySelector('summary').focus();
}

function setTheme(dark) {
  document.documentElement.className = dark ? 'dark' : 'light';
  theme.setAttribute('aria-pressed', String(dark));
}

for (const button of filters) {
  button.addEventListener('click', () => {
    status = button.value;
    filter();
  });
}
byId('rest').addEventListener('click', () => {
  const before = most;
  most = Infinity;
  filter();
  scenarios.filter(scenario => !scenario.hidden)[before].querySelector('summary').focus();
});
search.addEventListener('input', filter);
theme.addEventListener('click', () => setTheme(theme.getAttribute('aria-pressed') !== 'true'));
zoom.addEventListener('click', () => zoom.close());
byId('scenarios').addEventListener('click', event => {
  const figure = event.target.closest('.shot')?.parentElement;
  if (!figure) return;
  zoom.lastElementChild.replaceChildren(figure.cloneNode(true));
  zoom.showModal();
});
addEventListener('keydown', event => {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector('dialog[open]')) return;
  if (event.target === search) {
    if (event.key !== 'Enter') return;
    move(1);
  } else if (event.key === '/') {
    search.focus();
  } else if (event.key === 'j' || event.key === 'k') {
    move(event.key === 'j' ? 1 : -1);
  } else {
    return;
  }
  event.preventDefault();
});

theme.setAttribute('aria-pressed', String(matchMedia('(prefers-color-scheme: dark)').matches));
for (const id of ['tools', 'theme', 'keys']) byId(id).hidden = false;
filter();
