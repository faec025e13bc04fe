'use strict';
const byId = id => document.getElementById(id);
const scenarios = [...byId('scenarios').children];
const filters = [...document.querySelectorAll('.filters button')];
const [search, theme, zoom] = ['search', 'theme', 'zoom'].map(byId);
let status = '';
let texts = null;

function filter() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length) texts ??= scenarios.map(scenario => scenario.textContent.toLowerCase());
  let shown = 0;
  scenarios.forEach((scenario, i) => {
    const fits = (!status || scenario.classList.contains(status)) && words.every(word => texts[i].includes(word));
    scenario.hidden = !fits;
    if (fits) shown++;
  });
  for (const button of filters) button.setAttribute('aria-pressed', String(button.value === status));
  byId('shown').textContent = `Showing ${shown} of ${scenarios.length}`;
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
  if (event.ctrlKey || event.metaKey || event.altKey || zoom.open) return;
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
