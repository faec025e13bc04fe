"use strict";(()=>{function c(t,{using:n,value:e},o=!1){if(n==="xpath"){let s=document.evaluate(e,t,null,XPathResult.ORDERED_NODE_SNAPSHOT_TYPE,null),l=[];for(let r=0;r<s.snapshotLength;r++)l.push(s.snapshotItem(r));if(l.
some(r=>r.nodeType!==Node.ELEMENT_NODE))throw new Error("darn: not an element");return l}if(n.endsWith("link text")){let s=l=>n==="link text"?l===e:l.includes(e);return[...t.querySelectorAll("a")].filter(
l=>l.getClientRects().length>0&&s((l.innerText??"").trim()))}let i=n==="id"||n==="name"?`[${n}="${CSS.escape(e)}"]`:n==="class name"?"."+CSS.escape(e):e;if(!o)return[...t.querySelectorAll(i)];let a=t.
querySelector(i);return a?[a]:[]}var u="a, button, input, select, textarea, summary, [role=button], [role=link], [role=tab], [role=menuitem], [role=checkbox]";function p(t){let n=["id","name","type","role","aria-label","placeholder"].
map(e=>t.getAttribute(e));for(let e=t;e;e=e.parentElement)n.push(e.localName);if(t.matches("input, select, textarea")){let e=t;n.push(e.labels?.[0]?.textContent??"",/^(submit|button|reset|radio)$/.test(
e.type)?e.value:"")}else n.push(t.matches(u)?t.textContent:t.classList[0]??"");return n.join("|").replace(/[\d\s]+/g,"").slice(0,600)}function m(t){return t.matches("input[type=file], input[type=check\
box], input[type=radio]")?!0:t.getClientRects().length>0&&getComputedStyle(t).visibility==="visible"}function d(t,n,e){let o=e??(n.length>0?c(t??document,n[0],!0)[0]??null:null);return{url:location.href.
slice(0,2e3),title:document.title,framed:window!==window.top,document:String(performance.timeOrigin),element:o,sign:o?p(o):"",shown:!!o&&m(o),password:!!o?.matches("input[type=password]")}}darnGlance=
d;})();
