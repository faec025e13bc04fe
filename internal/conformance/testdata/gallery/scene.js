// A page of the gallery shows one scene of one library. The library's own callback gives
// its value to received(), and the Save button reports the last of those to the test.

let last = 'nothing';

export function received(value) {
  last = String(value);
}

/** Calls draw with the scene that the page asks for, and an element to draw it in. */
export function show(scenes, draw = (scene, root) => scene(root)) {
  const root = document.body.appendChild(document.createElement('main'));
  root.style = 'margin: 24px; max-width: 640px';
  const save = document.body.appendChild(document.createElement('button'));
  save.textContent = 'Save';
  save.style = 'margin: 0 24px';
  save.onclick = () => hit(last);
  draw(scenes[document.currentScript.dataset.scene], root);
}

export const numbered = (noun, count) => Array.from({ length: count }, (_, i) => `${noun} ${i + 1}`);
export const FRUIT = ['Apple', 'Cherry', 'Mango', 'Peach', 'Plum'];
export const TASKS = ['Wash', 'Chop', 'Boil', 'Serve'];
