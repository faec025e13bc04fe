var darn = (() => { const refs = []; return { adopt: e => refs.push(e), element: r => refs[r - 1], reveal() {}, title: () => document.title } })();
