import { useState } from 'react';
import { createRoot } from 'react-dom/client';
import { received, show } from './scene';

export function showComponents(scenes) {
  show(scenes, (Scene, root) => createRoot(root).render(<Scene />));
}

/** State that tells the test of each new value, as describe writes it. */
export function useReceived(initial, describe = String) {
  const [value, set] = useState(initial);
  return [value, next => { received(describe(next)); set(next); }];
}
