addEventListener('keydown', event => {
  if (event.key !== 'F9') return;
  const rules = sheet => [...sheet.cssRules].map(rule => (rule.styleSheet ? rules(rule.styleSheet) : rule.cssText)).join('\n');
  const copy = document.documentElement.cloneNode(true);
  for (const el of copy.querySelectorAll('script, link, style, iframe, base')) el.remove();
  const sheets = [...document.styleSheets].map(sheet => `@media ${sheet.media.mediaText || 'all'} {${rules(sheet)}}`);
  copy.querySelector('head').appendChild(document.createElement('style')).textContent = sheets.join('\n');
  const request = new XMLHttpRequest();
  request.open('POST', '/__capture', false);
  request.send('<!doctype html>' + copy.outerHTML);
}, true);
