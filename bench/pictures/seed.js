// Makes one small change to whatever page it is put in, and makes it again if the page redraws that element or scrolls it away.
(kind => {
  const all = root => [...root.querySelectorAll('*')].flatMap(el => (el.shadowRoot ? [el, ...all(el.shadowRoot)] : [el]));
  const shows = el => {
    const { width, height, top, left } = el.getBoundingClientRect();
    // What is covered, or scrolled away in a pane, would change nothing that is drawn.
    const onTop = () => el.contains(el.getRootNode().elementFromPoint(left + width / 2, top + height / 2));
    return width > 8 && height > 8 && onTop() && el.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  };
  const inWindow = el => el.getBoundingClientRect().top >= 0 && el.getBoundingClientRect().bottom <= innerHeight;
  const textOf = el => [...el.childNodes].find(node => node instanceof Text && /[a-z]{3}/.test(node.data));
  const other = `data:image/svg+xml,${encodeURIComponent('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="3" fill="gray"/></svg>')}`;
  const set = (el, name, value) => el.style.setProperty(name, value, 'important');

  const [fits, change] = {
    shift: [el => el.matches('[type=submit]') || (el.matches('button, a[href]') && el.innerText.trim()), el => { set(el, 'position', 'relative'); set(el, 'left', '2px'); }],
    colour: [textOf, el => set(el, 'color', getComputedStyle(el).color.replace(/\d+/, red => (red > 127 ? red - 40 : +red + 40)))],
    letter: [textOf, el => { textOf(el).data = textOf(el).data.replace(/[a-z]/, letter => (letter === 'o' ? 'c' : 'o')); }],
    missing: [textOf, el => set(el, 'visibility', 'hidden')],
    picture: [el => el.matches('img, svg, [type=checkbox], [type=radio]'), el => {
      const { width, height } = el.getBoundingClientRect();
      const image = Object.assign(new Image(width, height), { src: other, className: el.getAttribute('class') ?? '' });
      el.replaceWith(image);
      return image;
    }],
  }[kind];

  let changed;
  setInterval(() => {
    if (changed?.isConnected && inWindow(changed)) return;
    const candidates = all(document).filter(el => fits(el) && shows(el));
    const el = kind === 'picture' || kind === 'shift' ? candidates[0] : candidates.at(kind === 'missing' ? -1 : 0);
    if (el) changed = change(el) ?? el;
  }, 20);
})
