"use strict";(()=>{var w="darn:timers",E="darn:short-timers",l="darn:wheel",f="darn:clicks",y="darn:presses",T="darn:keys";var p=2e3,g=500,R=3,d=["mousedown","mouseup","pointerdown","pointerup"],b=["keydown","keypress","keyup","beforeinput","textInput","input","selectionchange"],v=new Set(["click","submit","wheel",...d,...b]),
a=new Map,i=new WeakMap,K=performance.now(),u=0;function s(e,n){addEventListener(e,t=>{t.stopImmediatePropagation(),n(t)&&t.preventDefault()},!0)}function S(e,n){let t=o=>n.some(r=>i.get(o)?.has(r)||Reflect.
get(o,"on"+r));return!e.composedPath().some(t)}var _=e=>[...a.values()].some(({time:n,delay:t})=>t<=e&&n<=K+p&&n>performance.now()-p);s(w,()=>_(p));s(E,()=>_(g));s(l,e=>{let n=i.get(e.composedPath()[0]);
return!!n?.has("wheel")&&!n.has("textInput")});s(f,e=>S(e,["click","submit",...d]));s(y,e=>S(e,d));s(T,e=>S(e,b));for(let e of["load","pointerdown","keydown","change"])addEventListener(e,()=>{K=performance.
now()},!0);window.setTimeout=new Proxy(setTimeout,{apply(e,n,[t,o,...r]){if(typeof t!="function"||Number(o)>p)return Reflect.apply(e,n,[t,o,...r]);let m=u+1,c=Reflect.apply(e,n,[()=>{a.delete(c),u=m;try{
t.apply(window,r)}finally{u=0}},o]);return m<=R&&a.set(c,{time:performance.now()+(Number(o)||0),delay:Number(o)||0}),c}});window.clearTimeout=new Proxy(clearTimeout,{apply(e,n,t){a.delete(t[0]),Reflect.
apply(e,n,t)}});EventTarget.prototype.addEventListener=new Proxy(EventTarget.prototype.addEventListener,{apply(e,n,t){Reflect.apply(e,n,t);let[o]=t;if(!v.has(o))return;let r=n??window;i.set(r,(i.get(r)??
new Set).add(o))}});})();
