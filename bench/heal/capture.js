addEventListener('keydown', event => {
  if (event.key !== 'F9') return;
  // Each page is loaded hundreds of times, so it keeps only the rules that could apply to it.
  const applies = ({ selectorText }) => !selectorText || /[:&]/.test(selectorText) || document.querySelector(selectorText);
  // A sheet from another site, such as that of a font, cannot be read.
  const ownRules = sheet => (sheet.href && !sheet.href.startsWith(location.origin) ? [] : [...sheet.cssRules]);
  const rules = sheet => ownRules(sheet).filter(applies).map(rule => (rule.styleSheet ? rules(rule.styleSheet) : rule.cssText)).join('\n');
  const copy = document.documentElement.cloneNode(true);
  for (const el of copy.querySelectorAll('script, link, style, iframe, base')) el.remove();
  const sheets = [...document.styleSheets].map(sheet => `@media ${sheet.media.mediaText || 'all'} {${rules(sheet)}}`);
  copy.querySelector('head').appendChild(document.createElement('style')).textContent = sheets.join('\n');
  const request = new XMLHttpRequest();
  request.open('POST', '/__capture', false);
  request.send('<!doctype html>' + copy.outerHTML);
}, true);
