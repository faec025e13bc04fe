"use strict";(()=>{var m="darn:timers",E="darn:clicks",f="darn:presses",l="darn:keys";var c=2e3,g=3,d=["mousedown","mouseup","pointerdown","pointerup"],y=["keydown","keypress","keyup","beforeinput","textInput","input","selectionchange"],b=new Set(["click","submit",...d,...y]),p=new Map,
u=new WeakMap,v=performance.now(),a=0;function s(e,t){addEventListener(e,n=>{n.stopImmediatePropagation(),t(n)&&n.preventDefault()},!0)}function w(e,t){let n=o=>t.some(r=>u.get(o)?.has(r)||Reflect.get(
o,"on"+r));return!e.composedPath().some(n)}s(m,()=>[...p.values()].some(e=>e<=v+c&&e>performance.now()-c));s(E,e=>w(e,["click","submit",...d]));s(f,e=>w(e,d));s(l,e=>w(e,y));for(let e of["load","point\
erdown","keydown","change"])addEventListener(e,()=>{v=performance.now()},!0);window.setTimeout=new Proxy(setTimeout,{apply(e,t,[n,o,...r]){if(typeof n!="function"||Number(o)>c)return Reflect.apply(e,t,
[n,o,...r]);let S=a+1,i=Reflect.apply(e,t,[()=>{p.delete(i),a=S;try{n.apply(window,r)}finally{a=0}},o]);return S<=g&&p.set(i,performance.now()+(Number(o)||0)),i}});window.clearTimeout=new Proxy(clearTimeout,
{apply(e,t,n){p.delete(n[0]),Reflect.apply(e,t,n)}});EventTarget.prototype.addEventListener=new Proxy(EventTarget.prototype.addEventListener,{apply(e,t,n){Reflect.apply(e,t,n);let[o]=n;if(!b.has(o))return;
let r=t??window;u.set(r,(u.get(r)??new Set).add(o))}});})();
