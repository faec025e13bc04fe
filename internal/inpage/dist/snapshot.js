(function (module, define) {
"use strict";var me=Object.defineProperty;var mt=Object.getOwnPropertyDescriptor;var gt=Object.getOwnPropertyNames;var yt=Object.prototype.hasOwnProperty;var wt=(e,l)=>{for(var u in l)me(e,u,{get:l[u],enumerable:!0})},vt=(e,l,u,c)=>{if(l&&typeof l=="object"||typeof l=="function")for(let p of gt(l))!yt.call(e,p)&&p!==u&&me(e,p,{get:()=>l[p],enumerable:!(c=
mt(l,p))||c.enumerable});return e};var bt=e=>vt(me({},"__esModule",{value:!0}),e);var Vr={};wt(Vr,{take:()=>qr});module.exports=bt(Vr);var xt=Object.create,je=Object.defineProperty,St=Object.getOwnPropertyDescriptor,Ct=Object.getOwnPropertyNames,Et=Object.getPrototypeOf,We=Object.prototype.hasOwnProperty,k=(e,l)=>()=>(l||(e((l={exports:{}}).
exports,l,l.exports),e=null),l.exports),Nt=(e,l,u,c)=>{if(l&&typeof l=="object"||typeof l=="function")for(var p=Ct(l),w=0,h=p.length,b;w<h;w++)b=p[w],!We.call(e,b)&&b!==u&&je(e,b,{get:(g=>l[g]).bind(null,
b),enumerable:!(c=St(l,b))||c.enumerable});return e},Ot=(e,l,u)=>(u=e!=null?xt(Et(e)):{},Nt(l||!e||!e.__esModule||!We.call(e,"default")?je(u,"default",{value:e,enumerable:!0}):u,e)),B=(function(e){return e[e.
Document=0]="Document",e[e.DocumentType=1]="DocumentType",e[e.Element=2]="Element",e[e.Text=3]="Text",e[e.CDATA=4]="CDATA",e[e.Comment=5]="Comment",e})({}),Pe={Node:["childNodes","parentNode","parentE\
lement","textContent","ownerDocument","firstChild","lastChild","nextSibling","previousSibling"],ShadowRoot:["host","styleSheets"],Element:["shadowRoot","querySelector","querySelectorAll"],MutationObserver:[]},
Te={Node:["contains","getRootNode"],ShadowRoot:["getSelection"],Element:[],MutationObserver:["constructor"]},K={},we={},De=0;function Rt(e){let l=globalThis?.Zone?.__symbol__?.(e);if(l&&globalThis[l])
return globalThis[l]}function Se(e){if(K[e])return K[e];let l=(Rt(e)||globalThis[e]).prototype,u=e in Pe?Pe[e]:void 0,c=!!(u&&u.every(b=>!!Object.getOwnPropertyDescriptor(l,b)?.get?.toString().includes(
"[native code]"))),p=e in Te?Te[e]:void 0,w=!!(p&&p.every(b=>typeof l[b]=="function"&&l[b]?.toString().includes("[native code]")));if(c&&w)return K[e]=l,l;let h;try{h=document.createElement("iframe"),
h.style.display="none",document.body.appendChild(h);let b=h.contentWindow[e].prototype;if(!b)throw new Error("no prototype on untainted constructor");let g=navigator.userAgent;return g.includes("Safar\
i")&&!g.includes("Chrome")?(h.classList.add("rr-block"),h.setAttribute("__rrwebUntaintedMutationObserver",""),we[e]=()=>h?.remove()):h.remove(),K[e]=b,b}catch{return h?.remove(),l}}var Ue={};function F(e,l,u){
let c=Ue[e]?.[u];if(c)return c.call(l);let p=Se(e),w=Object.getOwnPropertyDescriptor(p,u)?.get;return w?((Ue[e]||={})[u]=w,w.call(l)):l[u]}var ge={};function $e(e,l,u){let c=`${e}.${String(u)}`;if(ge[c])
return ge[c].bind(l);let p=Se(e)[u];return typeof p!="function"?l[u]:(ge[c]=p,p.bind(l))}function _t(e){return F("Node",e,"ownerDocument")}function Mt(e){return F("Node",e,"childNodes")}function At(e){
return F("Node",e,"parentNode")}function It(e){return F("Node",e,"parentElement")}function kt(e){return F("Node",e,"textContent")}function Lt(e){return F("Node",e,"firstChild")}function Pt(e){return F(
"Node",e,"lastChild")}function Tt(e){return F("Node",e,"nextSibling")}function Dt(e){return F("Node",e,"previousSibling")}function Ut(e,l){return $e("Node",e,"contains")(l)}function Bt(e){return $e("N\
ode",e,"getRootNode")()}function zt(e){return!e||!("host"in e)?null:F("ShadowRoot",e,"host")}function Ft(e){return e.styleSheets}function jt(e){return!e||!("shadowRoot"in e)?null:F("Element",e,"shadow\
Root")}function Wt(e,l){return F("Element",e,"querySelector")(l)}function $t(e,l){return F("Element",e,"querySelectorAll")(l)}function qt(){let e=Se("MutationObserver");De++;let l=!1;return[e.constructor,
()=>{if(l||(l=!0,--De!==0))return;let u=we.MutationObserver;if(u)try{u()}finally{delete K.MutationObserver,delete we.MutationObserver}}]}var qe=Date.now;/[1-9][0-9]{12}/.test(Date.now().toString())||(qe=
()=>new Date().getTime());function Vt(e,l,u){try{if(!(l in e))return()=>{};let c=e[l],p=u(c);return typeof p=="function"&&(p.prototype=p.prototype||{},Object.defineProperties(p,{__rrweb_original__:{enumerable:!1,
value:c}})),e[l]=p,()=>{e[l]=c}}catch{return()=>{}}}var z={ownerDocument:_t,childNodes:Mt,parentNode:At,parentElement:It,textContent:kt,firstChild:Lt,lastChild:Pt,nextSibling:Tt,previousSibling:Dt,contains:Ut,
getRootNode:Bt,host:zt,styleSheets:Ft,shadowRoot:jt,querySelector:Wt,querySelectorAll:$t,nowTimestamp:qe,mutationObserverCtor:qt,patch:Vt};function Ve(e){return e.nodeType===e.ELEMENT_NODE}function Ht(e){
let l=e&&"host"in e&&"mode"in e&&z.host(e)||null;return!!(l&&"shadowRoot"in l&&z.shadowRoot(l)===e)}function ye(e){return Object.prototype.toString.call(e)==="[object ShadowRoot]"}function Gt(e){return e.
includes(" background-clip: text;")&&!e.includes(" -webkit-background-clip: text;")&&(e=e.replace(/\sbackground-clip:\s*text;/g," -webkit-background-clip: text; background-clip: text;")),e}function Jt(e){
let{cssText:l}=e;if(l.split('"').length<3)return l;let u=["@import",`url(${JSON.stringify(e.href)})`];return e.layerName===""?u.push("layer"):e.layerName&&u.push(`layer(${e.layerName})`),e.supportsText&&
u.push(`supports(${e.supportsText})`),e.media.length&&u.push(e.media.mediaText),u.join(" ")+";"}function Z(e){try{let l=e.rules||e.cssRules;if(!l)return null;let u=e.href;return!u&&e.ownerNode&&(u=e.ownerNode.
baseURI),Gt(Array.from(l,c=>Yt(c,u)).join(""))}catch{return null}}function Yt(e,l){if(Kt(e)){let u;try{u=Z(e.styleSheet)||Jt(e)}catch{u=e.cssText}return e.styleSheet.href?se(u,e.styleSheet.href):u}else{
let u=e.cssText;return Xt(e)&&e.selectorText.includes(":")&&(u=Qt(u)),l?se(u,l):u}}function Qt(e){return e.replace(/(\[(?:[\w-]+)[^\\])(:(?:[\w-]+)\])/gm,"$1\\$2")}function Kt(e){return"styleSheet"in e}
function Xt(e){return"selectorText"in e}var He=class{idNodeMap=new Map;nodeMetaMap=new WeakMap;getId(e){return e?this.getMeta(e)?.id??-1:-1}getNode(e){return this.idNodeMap.get(e)||null}getIds(){return Array.
from(this.idNodeMap.keys())}getMeta(e){return this.nodeMetaMap.get(e)||null}removeNodeFromMap(e){let l=this.getId(e);this.idNodeMap.delete(l),e.childNodes&&e.childNodes.forEach(c=>this.removeNodeFromMap(
c));let u=z.shadowRoot(e);u&&this.removeNodeFromMap(u)}has(e){return this.idNodeMap.has(e)}hasNode(e){return this.nodeMetaMap.has(e)}add(e,l){let u=l.id;this.idNodeMap.set(u,e),this.nodeMetaMap.set(e,
l)}replace(e,l){let u=this.getNode(e);if(u){let c=this.nodeMetaMap.get(u);c&&this.nodeMetaMap.set(l,c)}this.idNodeMap.set(e,l)}reset(){this.idNodeMap=new Map,this.nodeMetaMap=new WeakMap}};function Ge(){
return new He}function Zt({element:e,maskInputOptions:l,tagName:u,type:c,value:p,maskInputFn:w}){let h=p||"",b=c&&ee(c);return(l[u.toLowerCase()]||b&&l[b])&&(w?h=w(h,e):h="*".repeat(h.length)),h}function ee(e){
return e.toLowerCase()}var Be="__rrweb_original__";function er(e){let l=e.getContext("2d");if(!l)return!0;let u=50;for(let c=0;c<e.width;c+=u)for(let p=0;p<e.height;p+=u){let w=l.getImageData,h=Be in w?
w[Be]:w;if(new Uint32Array(h.call(l,c,p,Math.min(u,e.width-c),Math.min(u,e.height-p)).data.buffer).some(b=>b!==0))return!1}return!0}function tr(e){let l=e.type;return e.hasAttribute("data-rr-is-password")?"password":l?ee(l):null}function Je(e,l){let u;try{u=new URL(e,l??window.location.href)}catch{return null}return u.pathname.match(
/\.([0-9a-z]+)(?:$)/i)?.[1]??null}function rr(e){let l="";return e.indexOf("//")>-1?l=e.split("/").slice(0,3).join("/"):l=e.split("/")[0],l=l.split("?")[0],l}var ir=/url\((?:(')([^']*)'|(")(.*?)"|([^)]*))\)/gm,
sr=/^(?:[a-z+]+:)?\/\//i,nr=/^www\..*/i,or=/^(data:)([^,]*),(.*)/i,ar=/^blob:/i;function se(e,l){return(e||"").replace(ir,(u,c,p,w,h,b)=>{let g=p||h||b,v=c||w||"";if(!g)return u;if(sr.test(g)||nr.test(
g))return`url(${v}${g}${v})`;if(or.test(g)||ar.test(g))return`url(${v}${g}${v})`;if(g[0]==="#")return`url(${v}${g}${v})`;if(g[0]==="/")return`url(${v}${rr(l)+g}${v})`;let E=g.split("#")[0],o=g.substring(
E.length),s=l.split("#")[0].split("/"),r=E.split("/");s.pop();for(let n of r)n!=="."&&(n===".."?s.pop():s.push(n));return`url(${v}${s.join("/")}${o}${v})`})}var Ye="(?:/\\*[^*]*\\*/)|[\\s;]",lr=new RegExp(
`${Ye}|\\b(0)px?`,"g"),ur=new RegExp(Ye,"g");function ie(e,l=!1){return l?e.replace(ur,""):e.replace(lr,"$1")}function fr(e,l,u=!1){let c=Array.from(l.childNodes),p=[],w=0;if(c.length>1&&e&&typeof e==
"string"){let h=ie(e,u),b=h.length/e.length;for(let g=1;g<c.length;g++)if(c[g].textContent&&typeof c[g].textContent=="string"){let v=ie(c[g].textContent,u),E=100,o=3;for(;o<v.length&&(v[o].match(/[a-zA-Z0-9]/)||
v.indexOf(v.substring(0,o),1)!==-1);o++);for(;o<v.length;o++){let s=v.substring(0,o),r=h.split(s),n=-1;if(r.length===2)n=r[0].length;else if(r.length>2&&r[0]===""&&c[g-1].textContent!=="")n=h.indexOf(
s,1);else if(r.length===1){if(s=s.substring(0,s.length-1),r=h.split(s),r.length<=1)return p.push(e),p;o=101}else o===v.length-1&&(n=h.indexOf(s));if(r.length>=2&&o>E){let t=c[g-1].textContent;if(t&&typeof t==
"string"){let i=ie(t).length;n=h.indexOf(s,i)}n===-1&&(n=r[0].length)}if(n!==-1){let t=Math.floor(n/b);for(;t>0&&t<e.length;){if(w+=1,w>50*c.length)return p.push(e),p;let i=ie(e.substring(0,t),u);if(i.
length===n){p.push(e.substring(0,t)),e=e.substring(t),h=h.substring(n);break}else i.length<n?t+=Math.max(1,Math.floor((n-i.length)/b)):t-=Math.max(1,Math.floor((i.length-n)*b))}break}}}}return p.push(
e),p}function cr(e,l){return fr(e,l).join("/* rr_split */")}var hr=1,pr=new RegExp("[^a-z0-9-_:]");function Ce(){return hr++}function dr(e){if(e instanceof HTMLFormElement)return"form";let l=ee(e.tagName);return pr.test(l)?"div":l}var Y,ze,mr=/^[^ \t\n\r\u000c]+/,gr=/^[, \t\n\r\u000c]+/;function yr(e,l){
if(l.trim()==="")return l;let u=0;function c(w){let h,b=w.exec(l.substring(u));return b?(h=b[0],u+=h.length,h):""}let p=[];for(;c(gr),!(u>=l.length);){let w=c(mr);if(w.slice(-1)===",")w=Q(e,w.substring(
0,w.length-1)),p.push(w);else{let h="";w=Q(e,w);let b=!1;for(;;){let g=l.charAt(u);if(g===""){p.push((w+h).trim());break}else if(b)g===")"&&(b=!1);else if(g===","){u+=1,p.push((w+h).trim());break}else
g==="("&&(b=!0);h+=g,u+=1}}}return p.join(", ")}var Fe=new WeakMap;function Q(e,l){return!l||l.trim()===""?l:Ee(e,l)}function wr(e){return!!(e.tagName==="svg"||e.ownerSVGElement)}function Ee(e,l){let u=Fe.
get(e);if(u||(u=e.createElement("a"),Fe.set(e,u)),!l)l="";else if(l.startsWith("blob:")||l.startsWith("data:"))return l;return u.setAttribute("href",l),u.href}function vr(e,l,u,c){return c&&(u==="src"||
u==="href"&&!(l==="use"&&c[0]==="#")||u==="xlink:href"&&c[0]!=="#"||u==="background"&&["table","td","th"].includes(l)?Q(e,c):u==="srcset"?yr(e,c):u==="style"?se(c,Ee(e)):l==="object"&&u==="data"?Q(e,c):
c)}function br(e,l,u){return["video","audio"].includes(e)&&ee(l)==="autoplay"}function Qe(e,l,u){try{if(typeof l=="string"){if(e.classList.contains(l))return!0}else for(let c=e.classList.length;c--;){
let p=e.classList[c];if(l.test(p))return!0}if(u)return e.matches(u)}catch{}return!1}function ve(e,l,u){if(!e)return!1;if(e.nodeType!==e.ELEMENT_NODE)return u?ve(z.parentNode(e),l,u):!1;for(let c=e.classList.
length;c--;){let p=e.classList[c];if(l.test(p))return!0}return u?ve(z.parentNode(e),l,u):!1}function xr(e,l,u,c){let p;if(Ve(e)){if(p=e,!z.childNodes(p).length)return!1}else{if(z.parentElement(e)===null)
return!1;p=z.parentElement(e)}try{if(typeof l=="string"){if(c){if(p.closest(`.${l}`))return!0}else if(p.classList.contains(l))return!0}else if(ve(p,l,c))return!0;if(u){if(c){if(p.closest(u))return!0}else if(p.
matches(u))return!0}}catch{}return!1}function Sr(e,l,u){let c=e.contentWindow;if(!c)return;let p=!1,w;try{w=c.document.readyState}catch{return}if(w!=="complete"){let b=setTimeout(()=>{p||(l(),p=!0)},u);
e.addEventListener("load",()=>{clearTimeout(b),p=!0,l()});return}let h="about:blank";if(c.location.href!==h||e.src===h||e.src==="")return setTimeout(l,0),e.addEventListener("load",l);e.addEventListener(
"load",l)}function Cr(e,l,u){let c=!1,p;try{p=e.sheet}catch{return}if(p)return;let w=setTimeout(()=>{c||(l(),c=!0)},u);e.addEventListener("load",()=>{clearTimeout(w),c=!0,l()})}function Er(e,l){let{doc:u,
mirror:c,blockClass:p,blockSelector:w,needsMask:h,inlineStylesheet:b,maskInputOptions:g={},maskTextFn:v,maskInputFn:E,dataURLOptions:o={},inlineImages:s,recordCanvas:r,keepIframeSrcFn:n,newlyAddedElement:t=!1,
cssCaptured:i=!1}=l,a=Nr(u,c);switch(e.nodeType){case e.DOCUMENT_NODE:return e.compatMode!=="CSS1Compat"?{type:B.Document,childNodes:[],compatMode:e.compatMode}:{type:B.Document,childNodes:[]};case e.
DOCUMENT_TYPE_NODE:return{type:B.DocumentType,name:e.name,publicId:e.publicId,systemId:e.systemId,rootId:a};case e.ELEMENT_NODE:return Rr(e,{doc:u,blockClass:p,blockSelector:w,inlineStylesheet:b,maskInputOptions:g,
maskInputFn:E,dataURLOptions:o,inlineImages:s,recordCanvas:r,keepIframeSrcFn:n,newlyAddedElement:t,rootId:a});case e.TEXT_NODE:return Or(e,{doc:u,needsMask:h,maskTextFn:v,rootId:a,cssCaptured:i});case e.
CDATA_SECTION_NODE:return{type:B.CDATA,textContent:"",rootId:a};case e.COMMENT_NODE:return{type:B.Comment,textContent:z.textContent(e)||"",rootId:a};default:return!1}}function Nr(e,l){if(!l.hasNode(e))
return;let u=l.getId(e);return u===1?void 0:u}function Or(e,l){let{needsMask:u,maskTextFn:c,rootId:p,cssCaptured:w}=l,h=z.parentNode(e),b=h&&h.tagName,g="",v=b==="STYLE"?!0:void 0,E=b==="SCRIPT"?!0:void 0;
return E?g="SCRIPT_PLACEHOLDER":w||(g=z.textContent(e),v&&g&&(g=se(g,Ee(l.doc)))),!v&&!E&&g&&u&&(g=c?c(g,z.parentElement(e)):g.replace(/[\S]/g,"*")),{type:B.Text,textContent:g||"",rootId:p}}function Rr(e,l){
let{doc:u,blockClass:c,blockSelector:p,inlineStylesheet:w,maskInputOptions:h={},maskInputFn:b,dataURLOptions:g={},inlineImages:v,recordCanvas:E,keepIframeSrcFn:o,newlyAddedElement:s=!1,rootId:r}=l,n=Qe(
e,c,p),t=dr(e),i={},a=e.attributes.length;for(let d=0;d<a;d++){let m=e.attributes[d];br(t,m.name,m.value)||(i[m.name]=vr(u,t,ee(m.name),m.value))}if(t==="link"&&w){let d=Array.from(u.styleSheets).find(
N=>N.href===e.href),m=null;d&&(m=Z(d)),m&&(delete i.rel,delete i.href,i._cssText=m)}if(t==="style"&&e.sheet){let d=Z(e.sheet);d&&(e.childNodes.length>1&&(d=cr(d,e)),i._cssText=d)}if(["input","textarea",
"select"].includes(t)){let d=e.value,m=e.checked;i.type!=="radio"&&i.type!=="checkbox"&&i.type!=="submit"&&i.type!=="button"&&d?i.value=Zt({element:e,type:tr(e),tagName:t,value:d,maskInputOptions:h,maskInputFn:b}):
m&&(i.checked=m)}if(t==="option"&&(e.selected&&!h.select?i.selected=!0:delete i.selected),t==="dialog"&&e.open&&(i.rr_open_mode=e.matches("dialog:modal")?"modal":"non-modal"),t==="canvas"&&E){if(e.__context===
"2d")er(e)||(i.rr_dataURL=e.toDataURL(g.type,g.quality));else if(!("__context"in e)){let d=e.toDataURL(g.type,g.quality),m=u.createElement("canvas");m.width=e.width,m.height=e.height,d!==m.toDataURL(g.
type,g.quality)&&(i.rr_dataURL=d)}}if(t==="img"&&v&&!n){Y||(Y=u.createElement("canvas"),ze=Y.getContext("2d"));let d=e,m=d.currentSrc||d.getAttribute("src")||"<unknown-src>",N=d.crossOrigin,C=()=>{d.removeEventListener(
"load",C);try{Y.width=d.naturalWidth,Y.height=d.naturalHeight,ze.drawImage(d,0,0),i.rr_dataURL=Y.toDataURL(g.type,g.quality)}catch(x){if(d.crossOrigin!=="anonymous"){d.crossOrigin="anonymous",d.complete&&
d.naturalWidth!==0?C():d.addEventListener("load",C);return}else console.warn(`Cannot inline img src=${m}! Error: ${x}`)}d.crossOrigin==="anonymous"&&(N?i.crossOrigin=N:d.removeAttribute("crossorigin"))};
d.complete&&d.naturalWidth!==0?C():d.addEventListener("load",C)}if(["audio","video"].includes(t)){let d=i;d.rr_mediaState=e.paused?"paused":"played",d.rr_mediaCurrentTime=e.currentTime,d.rr_mediaPlaybackRate=
e.playbackRate,d.rr_mediaMuted=e.muted,d.rr_mediaLoop=e.loop,d.rr_mediaVolume=e.volume}if(s||(e.scrollLeft&&(i.rr_scrollLeft=e.scrollLeft),e.scrollTop&&(i.rr_scrollTop=e.scrollTop)),n){let{width:d,height:m}=e.
getBoundingClientRect();i={class:i.class,rr_width:`${d}px`,rr_height:`${m}px`}}t==="iframe"&&!o(i.src)&&(e.contentDocument||(i.rr_src=i.src),delete i.src);let f;try{customElements.get(t)&&(f=!0)}catch{}
return{type:B.Element,tagName:t,attributes:i,childNodes:[],isSVG:wr(e)||void 0,needBlock:n,rootId:r,isCustom:f}}function L(e){return e==null?"":e.toLowerCase()}function _r(e){return e===!0||e==="all"?
{script:!0,comment:!0,headFavicon:!0,headWhitespace:!0,headMetaSocial:!0,headMetaRobots:!0,headMetaHttpEquiv:!0,headMetaVerification:!0,headMetaAuthorship:e==="all",headMetaDescKeywords:e==="all",headTitleMutations:e===
"all"}:e||{}}function Mr(e,l){if(l.comment&&e.type===B.Comment)return!0;if(e.type===B.Element){if(l.script&&(e.tagName==="script"||e.tagName==="link"&&(e.attributes.rel==="preload"&&e.attributes.as===
"script"||e.attributes.rel==="modulepreload")||e.tagName==="link"&&e.attributes.rel==="prefetch"&&typeof e.attributes.href=="string"&&Je(e.attributes.href)==="js"))return!0;if(l.headFavicon&&(e.tagName===
"link"&&e.attributes.rel==="shortcut icon"||e.tagName==="meta"&&(L(e.attributes.name).match(/^msapplication-tile(image|color)$/)||L(e.attributes.name)==="application-name"||L(e.attributes.rel)==="icon"||
L(e.attributes.rel)==="apple-touch-icon"||L(e.attributes.rel)==="shortcut icon")))return!0;if(e.tagName==="meta"){if(l.headMetaDescKeywords&&L(e.attributes.name).match(/^description|keywords$/))return!0;
if(l.headMetaSocial&&(L(e.attributes.property).match(/^(og|twitter|fb):/)||L(e.attributes.name).match(/^(og|twitter):/)||L(e.attributes.name)==="pinterest"))return!0;if(l.headMetaRobots&&(L(e.attributes.
name)==="robots"||L(e.attributes.name)==="googlebot"||L(e.attributes.name)==="bingbot"))return!0;if(l.headMetaHttpEquiv&&e.attributes["http-equiv"]!==void 0)return!0;if(l.headMetaAuthorship&&(L(e.attributes.
name)==="author"||L(e.attributes.name)==="generator"||L(e.attributes.name)==="framework"||L(e.attributes.name)==="publisher"||L(e.attributes.name)==="progid"||L(e.attributes.property).match(/^article:/)||
L(e.attributes.property).match(/^product:/)))return!0;if(l.headMetaVerification&&(L(e.attributes.name)==="google-site-verification"||L(e.attributes.name)==="yandex-verification"||L(e.attributes.name)===
"csrf-token"||L(e.attributes.name)==="p:domain_verify"||L(e.attributes.name)==="verify-v1"||L(e.attributes.name)==="verification"||L(e.attributes.name)==="shopify-checkout-api-token"))return!0}}return!1}
function X(e,l){let{doc:u,mirror:c,blockClass:p,blockSelector:w,maskTextClass:h,maskTextSelector:b,skipChild:g=!1,inlineStylesheet:v=!0,maskInputOptions:E={},maskTextFn:o,maskInputFn:s,slimDOMOptions:r,
dataURLOptions:n={},inlineImages:t=!1,recordCanvas:i=!1,onSerialize:a,onIframeLoad:f,iframeLoadTimeout:d=5e3,onStylesheetLoad:m,stylesheetLoadTimeout:N=5e3,keepIframeSrcFn:C=()=>!1,newlyAddedElement:x=!1,
cssCaptured:y=!1}=l,{needsMask:S}=l,{preserveWhiteSpace:O=!0}=l;S||(S=xr(e,h,b,S===void 0));let M=Er(e,{doc:u,mirror:c,blockClass:p,blockSelector:w,needsMask:S,inlineStylesheet:v,maskInputOptions:E,maskTextFn:o,
maskInputFn:s,dataURLOptions:n,inlineImages:t,recordCanvas:i,keepIframeSrcFn:C,newlyAddedElement:x,cssCaptured:y});if(!M)return console.warn(e,"not serialized"),null;let R;c.hasNode(e)?R=c.getId(e):Mr(
M,r)||!O&&M.type===B.Text&&!M.textContent.replace(/^\s+|\s+$/gm,"").length?R=-2:R=Ce();let A=Object.assign(M,{id:R});if(c.add(e,A),R===-2)return null;a&&a(e);let P=!g;if(A.type===B.Element){P=P&&!A.needBlock,
delete A.needBlock;let U=z.shadowRoot(e);U&&ye(U)&&(A.isShadowHost=!0)}if((A.type===B.Document||A.type===B.Element)&&P){r.headWhitespace&&A.type===B.Element&&A.tagName==="head"&&(O=!1);let U={doc:u,mirror:c,
blockClass:p,blockSelector:w,needsMask:S,maskTextClass:h,maskTextSelector:b,skipChild:g,inlineStylesheet:v,maskInputOptions:E,maskTextFn:o,maskInputFn:s,slimDOMOptions:r,dataURLOptions:n,inlineImages:t,
recordCanvas:i,preserveWhiteSpace:O,onSerialize:a,onIframeLoad:f,iframeLoadTimeout:d,onStylesheetLoad:m,stylesheetLoadTimeout:N,keepIframeSrcFn:C,cssCaptured:!1};if(!(A.type===B.Element&&A.tagName==="\
textarea"&&A.attributes.value!==void 0)){A.type===B.Element&&A.attributes._cssText!==void 0&&typeof A.attributes._cssText=="string"&&(U.cssCaptured=!0);for(let H of Array.from(z.childNodes(e))){let D=X(
H,U);D&&A.childNodes.push(D)}}let _=null;if(Ve(e)&&(_=z.shadowRoot(e)))for(let H of Array.from(z.childNodes(_))){let D=X(H,U);D&&(ye(_)&&(D.isShadow=!0),A.childNodes.push(D))}}let V=z.parentNode(e);return V&&
Ht(V)&&ye(V)&&(A.isShadow=!0),A.type===B.Element&&A.tagName==="iframe"&&!Qe(e,p,w)&&Sr(e,()=>{let U=e.contentDocument;if(U&&f){let _=X(U,{doc:U,mirror:c,blockClass:p,blockSelector:w,needsMask:S,maskTextClass:h,
maskTextSelector:b,skipChild:!1,inlineStylesheet:v,maskInputOptions:E,maskTextFn:o,maskInputFn:s,slimDOMOptions:r,dataURLOptions:n,inlineImages:t,recordCanvas:i,preserveWhiteSpace:O,onSerialize:a,onIframeLoad:f,
iframeLoadTimeout:d,onStylesheetLoad:m,stylesheetLoadTimeout:N,keepIframeSrcFn:C});_&&f(e,_)}},d),A.type===B.Element&&A.tagName==="link"&&typeof A.attributes.rel=="string"&&(A.attributes.rel==="styles\
heet"||A.attributes.rel==="preload"&&typeof A.attributes.href=="string"&&Je(A.attributes.href)==="css")&&Cr(e,()=>{if(m){let U=X(e,{doc:u,mirror:c,blockClass:p,blockSelector:w,needsMask:S,maskTextClass:h,
maskTextSelector:b,skipChild:!1,inlineStylesheet:v,maskInputOptions:E,maskTextFn:o,maskInputFn:s,slimDOMOptions:r,dataURLOptions:n,inlineImages:t,recordCanvas:i,preserveWhiteSpace:O,onSerialize:a,onIframeLoad:f,
iframeLoadTimeout:d,onStylesheetLoad:m,stylesheetLoadTimeout:N,keepIframeSrcFn:C});U&&m(e,U)}},N),A}function Ke(e,l){let{mirror:u=new He,blockClass:c="rr-block",blockSelector:p=null,maskTextClass:w="r\
r-mask",maskTextSelector:h=null,inlineStylesheet:b=!0,inlineImages:g=!1,recordCanvas:v=!1,maskAllInputs:E=!1,maskTextFn:o,maskInputFn:s,slimDOM:r=!1,dataURLOptions:n,preserveWhiteSpace:t,onSerialize:i,
onIframeLoad:a,iframeLoadTimeout:f,onStylesheetLoad:d,stylesheetLoadTimeout:m,keepIframeSrcFn:N=()=>!1}=l||{};return X(e,{doc:e,mirror:u,blockClass:c,blockSelector:p,maskTextClass:w,maskTextSelector:h,
skipChild:!1,inlineStylesheet:b,maskInputOptions:E===!0?{color:!0,date:!0,"datetime-local":!0,email:!0,month:!0,number:!0,range:!0,search:!0,tel:!0,text:!0,time:!0,url:!0,week:!0,textarea:!0,select:!0,
password:!0}:E===!1?{password:!0}:E,maskTextFn:o,maskInputFn:s,slimDOMOptions:_r(r),dataURLOptions:n,inlineImages:g,recordCanvas:v,preserveWhiteSpace:t,onSerialize:i,onIframeLoad:a,iframeLoadTimeout:f,
onStylesheetLoad:d,stylesheetLoadTimeout:m,keepIframeSrcFn:N,newlyAddedElement:!1})}var Gr=new RegExp(/(max|min)-device-(width|height)/.source,"g");var Ar=k(((e,l)=>{var u=String,c=function(){return{isColorSupported:!1,reset:u,bold:u,dim:u,italic:u,underline:u,inverse:u,hidden:u,strikethrough:u,black:u,red:u,green:u,yellow:u,blue:u,magenta:u,cyan:u,
white:u,gray:u,bgBlack:u,bgRed:u,bgGreen:u,bgYellow:u,bgBlue:u,bgMagenta:u,bgCyan:u,bgWhite:u,blackBright:u,redBright:u,greenBright:u,yellowBright:u,blueBright:u,magentaBright:u,cyanBright:u,whiteBright:u,
bgBlackBright:u,bgRedBright:u,bgGreenBright:u,bgYellowBright:u,bgBlueBright:u,bgMagentaBright:u,bgCyanBright:u,bgWhiteBright:u}};l.exports=c(),l.exports.createColors=c})),j=k(((e,l)=>{l.exports={}})),
Ne=k(((e,l)=>{var u=Ar(),c=j(),p=class Xe extends Error{constructor(h,b,g,v,E,o){super(h),this.name="CssSyntaxError",this.reason=h,E&&(this.file=E),v&&(this.source=v),o&&(this.plugin=o),typeof b<"u"&&
typeof g<"u"&&(typeof b=="number"?(this.line=b,this.column=g):(this.line=b.line,this.column=b.column,this.endLine=g.line,this.endColumn=g.column)),this.setMessage(),Error.captureStackTrace&&Error.captureStackTrace(
this,Xe)}setMessage(){this.message=this.plugin?this.plugin+": ":"",this.message+=this.file?this.file:"<css input>",typeof this.line<"u"&&(this.message+=":"+this.line+":"+this.column),this.message+=": "+
this.reason}showSourceCode(h){if(!this.source)return"";let b=this.source;h==null&&(h=u.isColorSupported);let g=t=>t,v=t=>t,E=t=>t;if(h){let{bold:t,gray:i,red:a}=u.createColors(!0);v=f=>t(a(f)),g=f=>i(
f),c&&(E=f=>c(f))}let o=b.split(/\r?\n/),s=Math.max(this.line-3,0),r=Math.min(this.line+2,o.length),n=String(r).length;return o.slice(s,r).map((t,i)=>{let a=s+1+i,f=" "+(" "+a).slice(-n)+" | ";if(a===
this.line){if(t.length>160){let m=20,N=Math.max(0,this.column-m),C=Math.max(this.column+m,this.endColumn+m),x=t.slice(N,C),y=g(f.replace(/\d/g," "))+t.slice(0,Math.min(this.column-1,19)).replace(/[^\t]/g,
" ");return v(">")+g(f)+E(x)+`
 `+y+v("^")}let d=g(f.replace(/\d/g," "))+t.slice(0,this.column-1).replace(/[^\t]/g," ");return v(">")+g(f)+E(t)+`
 `+d+v("^")}return" "+g(f)+E(t)}).join(`
`)}toString(){let h=this.showSourceCode();return h&&(h=`

`+h+`
`),this.name+": "+this.message+h}};l.exports=p,p.default=p})),Ze=k(((e,l)=>{var u=/[\t\n\f\r "#'()/;[\\\]{}]/,c={after:`
`,beforeClose:`
`,beforeComment:`
`,beforeDecl:`
`,beforeOpen:" ",beforeRule:`
`,colon:": ",commentLeft:" ",commentRight:" ",emptyBody:"",indent:"    ",semicolon:!1};function p(E){return E[0].toUpperCase()+E.slice(1)}function w(E,o){let s="@"+o.name,r=o.params?E.rawValue(o,"para\
ms"):"",n=o.raws.afterName;return typeof n>"u"?n=r?" ":"":n===""&&r&&!u.test(r[0])&&(n=" "),s+n+r}function h(E){if(!E.prop.startsWith("--"))return!1;let o=E.raws.before;return typeof o>"u"||!/[^\s;]$/.
test(o)}function b(E,o,s){let r=s.nodes,n=r.length-1;for(;n>0&&r[n].type==="comment";)n-=1;let t=E.raw(s,"semicolon"),i=s.type==="document";for(let a=r.length-1;a>=0;a--){let f=r[a],d=n!==a||t;!d&&a<r.
length-1&&(f.type==="atrule"&&!f.nodes||f.type==="decl"&&h(f))&&(d=!0),o.push({document:i,node:f,semicolon:d})}}function g(E,o,s,r){let n=E.raw(s,"between","beforeOpen");E.builder(r+n+"{",s,"start");let t=s.
nodes&&s.nodes.length,i=()=>{let a=t?E.raw(s,"after"):E.raw(s,"after","emptyBody");a&&E.builder(a),E.builder("}",s,"end"),s.type==="rule"&&s.raws.ownSemicolon&&E.builder(s.raws.ownSemicolon,s,"end")};
t?(o.push(i),b(E,o,s)):i()}var v=class et{constructor(o){this.builder=o}atrule(o,s){let r=w(this,o);if(o.nodes)this.block(o,r);else{let n=(o.raws.between||"")+(s?";":"");this.builder(r+n,o)}}beforeAfter(o,s){
let r;o.type==="decl"?r=this.raw(o,null,"beforeDecl"):o.type==="comment"?r=this.raw(o,null,"beforeComment"):s==="before"?r=this.raw(o,null,"beforeRule"):r=this.raw(o,null,"beforeClose");let n=o.parent,
t=0;for(;n&&n.type!=="root";)t+=1,n=n.parent;if(r.includes(`
`)){let i=this.raw(o,null,"indent");if(i.length)for(let a=0;a<t;a++)r+=i}return r}block(o,s){let r=this.raw(o,"between","beforeOpen");this.builder(s+r+"{",o,"start");let n;o.nodes&&o.nodes.length?(this.
body(o),n=this.raw(o,"after")):n=this.raw(o,"after","emptyBody"),n&&this.builder(n),this.builder("}",o,"end")}body(o){let s=et.prototype,r=["atrule","block","body","rule","stringify"].every(t=>this[t]===
s[t]),n=[];for(b(this,n,o);n.length>0;){let t=n.pop();if(typeof t=="function"){t();continue}let i=t.node,a=this.raw(i,"before");a&&this.builder(a),r&&i.type==="rule"?g(this,n,i,this.rawValue(i,"select\
or")):r&&i.type==="atrule"&&i.nodes?g(this,n,i,w(this,i)):this.stringify(i,t.semicolon)}}comment(o){let s=this.raw(o,"left","commentLeft"),r=this.raw(o,"right","commentRight");this.builder("/*"+s+o.text+
r+"*/",o)}decl(o,s){let r=o.raws,n=this.raw(o,"between","colon"),t=o.prop+n+this.rawValue(o,"value");o.important&&(t+=r.important||" !important"),s&&(t+=";"),this.builder(t,o)}document(o){this.body(o)}raw(o,s,r){
let n;if(r||(r=s),s&&(n=o.raws[s],typeof n<"u"))return n;let t=o.parent;if(r==="before"&&(!t||t.type==="root"&&t.first===o||t&&t.type==="document"))return"";if(!t)return c[r];let i=o.root(),a=i.rawCache||
(i.rawCache={});if(typeof a[r]<"u")return a[r];if(r==="before"||r==="after")return this.beforeAfter(o,r);{let f="raw"+p(r);this[f]?n=this[f](i,o):i.walk(d=>{if(n=d.raws[s],typeof n<"u")return!1})}return typeof n>
"u"&&(n=c[r]),a[r]=n,n}rawBeforeClose(o){let s;return o.walk(r=>{if(r.nodes&&r.nodes.length>0&&typeof r.raws.after<"u")return s=r.raws.after,s.includes(`
`)&&(s=s.replace(/[^\n]+$/,"")),!1}),s&&(s=s.replace(/\S/g,"")),s}rawBeforeComment(o,s){let r;return o.walkComments(n=>{if(typeof n.raws.before<"u")return r=n.raws.before,r.includes(`
`)&&(r=r.replace(/[^\n]+$/,"")),!1}),typeof r>"u"?r=this.raw(s,null,"beforeDecl"):r&&(r=r.replace(/\S/g,"")),r}rawBeforeDecl(o,s){let r;return o.walkDecls(n=>{if(typeof n.raws.before<"u")return r=n.raws.
before,r.includes(`
`)&&(r=r.replace(/[^\n]+$/,"")),!1}),typeof r>"u"?r=this.raw(s,null,"beforeRule"):r&&(r=r.replace(/\S/g,"")),r}rawBeforeOpen(o){let s;return o.walk(r=>{if(r.type!=="decl"&&(s=r.raws.between,typeof s<"\
u"))return!1}),s}rawBeforeRule(o){let s;return o.walk(r=>{if(r.nodes&&(r.parent!==o||o.first!==r)&&typeof r.raws.before<"u")return s=r.raws.before,s.includes(`
`)&&(s=s.replace(/[^\n]+$/,"")),!1}),s&&(s=s.replace(/\S/g,"")),s}rawColon(o){let s;return o.walkDecls(r=>{if(typeof r.raws.between<"u")return s=r.raws.between.replace(/[^\s:]/g,""),!1}),s}rawEmptyBody(o){
let s;return o.walk(r=>{if(r.nodes&&r.nodes.length===0&&(s=r.raws.after,typeof s<"u"))return!1}),s}rawIndent(o){if(o.raws.indent)return o.raws.indent;let s;return o.walk(r=>{let n=r.parent;if(n&&n!==o&&
n.parent&&n.parent===o&&typeof r.raws.before<"u"){let t=r.raws.before.split(`
`);return s=t[t.length-1],s=s.replace(/\S/g,""),!1}}),s}rawSemicolon(o){let s;return o.walk(r=>{if(r.nodes&&r.nodes.length&&r.last.type==="decl"&&(s=r.raws.semicolon,typeof s<"u"))return!1}),s}rawValue(o,s){
let r=o[s],n=o.raws[s];return n&&n.value===r?n.raw:r}root(o){!(o.parent&&o.parent.type==="document")&&o.source&&o.source.input.hasBOM&&this.builder("\uFEFF",o,"start"),this.body(o),o.raws.after&&this.
builder(o.raws.after)}rule(o){this.block(o,this.rawValue(o,"selector")),o.raws.ownSemicolon&&this.builder(o.raws.ownSemicolon,o,"end")}stringify(o,s){if(!this[o.type])throw new Error("Unknown AST node\
 type "+o.type+". Maybe you need to change PostCSS stringifier.");this[o.type](o,s)}};l.exports=v,v.default=v})),ne=k(((e,l)=>{var u=Ze(),c=/(<)(\/?style\b)/gi,p=/(<)(!--)/g;function w(v){return v.includes(
"<")?v.replace(c,"\\3c $2").replace(p,"\\3c $2"):v}function h(v,E,o){let s=[],r=0,n=0;for(let t=0;t<v.length;t+=3){let i=n,a=r+v[t].length;for(;r<a;)E[r]===o[n]?(r+=1,n+=1):(r+=1,n+=4);s.push(o.slice(
i,n))}return s}var b=class extends u{escapeHTML(v){let E=this.builder,o,s;if(this.builder=(n,t,i)=>{o?(s+=n,o.push(n,t,i)):n.includes("<")?(s=n,o=[n,t,i]):E(n,t,i)},v(),this.builder=E,!o)return;let r=w(
s);if(r===s)for(let n=0;n<o.length;n+=3)E(o[n],o[n+1],o[n+2]);else{let n=h(o,s,r);for(let t=0;t<o.length;t+=3)E(n[t/3],o[t+1],o[t+2])}}root(v){v.parent&&v.parent.type==="document"?(this.escapeHTML(()=>this.
body(v)),v.raws.after&&this.builder(v.raws.after)):this.escapeHTML(()=>super.root(v))}};function g(v,E){let o=new b(E);v.type==="root"||v.type==="document"?o.stringify(v):o.escapeHTML(()=>o.stringify(
v))}l.exports=g,g.default=g})),oe=k(((e,l)=>{l.exports.isClean=Symbol("isClean"),l.exports.my=Symbol("my")})),ae=k(((e,l)=>{var u=Ne(),c=Ze(),p=ne(),{isClean:w,my:h}=oe();function b(E,o){let s=new E.constructor,
r=[[E,s,o]];for(;r.length>0;){let[n,t,i]=r.pop();for(let a in n){if(!Object.prototype.hasOwnProperty.call(n,a)||a==="proxyCache")continue;let f=n[a],d=typeof f;if(a==="parent"&&d==="object")i&&(t[a]=i);else if(a===
"source")t[a]=f;else if(Array.isArray(f)){let m=[];t[a]=m;for(let N of f){let C=new N.constructor;m.push(C),r.push([N,C,t])}}else{if(d==="object"&&f!==null){let m=new f.constructor;r.push([f,m,void 0]),
f=m}t[a]=f}}}return s}function g(E,o){if(o&&typeof o.offset<"u")return o.offset;let s=1,r=1,n=0;for(let t=0;t<E.length;t++){if(r===o.line&&s===o.column){n=t;break}E[t]===`
`?(s=1,r+=1):s+=1}return n}var v=class be{get proxyOf(){return this}constructor(o={}){this.raws={},this[w]=!1,this[h]=!0;for(let s of Object.keys(o))if(s!=="__proto__")if(s==="nodes"){this.nodes=[];for(let r of o[s])
typeof r.clone=="function"&&r.parent?this.append(r.clone()):this.append(r)}else this[s]=o[s]}addToError(o){if(o.postcssNode=this,o.stack&&this.source&&/\n\s{4}at /.test(o.stack)){let s=this.source;o.stack=
o.stack.replace(/\n\s{4}at /,`$&${s.input.from}:${s.start.line}:${s.start.column}$&`)}return o}after(o){return this.parent.insertAfter(this,o),this}assign(o={}){for(let s in o)this[s]=o[s];return this}before(o){
return this.parent.insertBefore(this,o),this}cleanRaws(o){delete this.raws.before,delete this.raws.after,o||delete this.raws.between}clone(o={}){let s=b(this);for(let r in o)s[r]=o[r];return s}cloneAfter(o={}){
let s=this.clone(o);return this.parent.insertAfter(this,s),s}cloneBefore(o={}){let s=this.clone(o);return this.parent.insertBefore(this,s),s}error(o,s={}){if(this.source){let{end:r,start:n}=this.rangeBy(
s);return this.source.input.error(o,{column:n.column,line:n.line},{column:r.column,line:r.line},s)}return new u(o)}getProxyProcessor(){return{get(o,s){return s==="proxyOf"?o:s==="root"?()=>o.root().toProxy():
o[s]},set(o,s,r){return o[s]===r||(o[s]=r,(s==="prop"||s==="value"||s==="name"||s==="params"||s==="important"||s==="text")&&o.markDirty()),!0}}}markClean(){this[w]=!0}markDirty(){if(this[w]){this[w]=!1;
let o=this;for(;o=o.parent;)o[w]=!1}}next(){if(!this.parent)return;let o=this.parent.index(this);return this.parent.nodes[o+1]}positionBy(o={}){let s="document"in this.source.input?this.source.input.document:
this.source.input.css,r={column:this.source.start.column,line:this.source.start.line,offset:g(s,this.source.start)};if(o.index)r=this.positionInside(o.index);else if(o.word){let n=s.slice(g(s,this.source.
start),this.rangeBy().end.offset).indexOf(o.word);n!==-1&&(r=this.positionInside(n))}return r}positionInside(o){let s=this.source.start.column,r=this.source.start.line,n="document"in this.source.input?
this.source.input.document:this.source.input.css,t=g(n,this.source.start),i=t+o;for(let a=t;a<i;a++)n[a]===`
`?(s=1,r+=1):s+=1;return{column:s,line:r,offset:i}}prev(){if(!this.parent)return;let o=this.parent.index(this);return this.parent.nodes[o-1]}rangeBy(o={}){let s="document"in this.source.input?this.source.
input.document:this.source.input.css,r={column:this.source.start.column,line:this.source.start.line,offset:g(s,this.source.start)},n=this.source.end?{column:this.source.end.column+1,line:this.source.end.
line,offset:typeof this.source.end.offset=="number"?this.source.end.offset:g(s,this.source.end)+1}:{column:r.column+1,line:r.line,offset:r.offset+1};if(o.word){let t=s.slice(g(s,this.source.start),n.offset).
indexOf(o.word);t!==-1&&(r=this.positionInside(t),n=this.positionInside(t+o.word.length))}else o.start?r={column:o.start.column,line:o.start.line,offset:g(s,o.start)}:typeof o.index=="number"&&(r=this.
positionInside(o.index)),o.end?n={column:o.end.column,line:o.end.line,offset:g(s,o.end)}:typeof o.endIndex=="number"?n=this.positionInside(o.endIndex):typeof o.index=="number"&&(n=this.positionInside(
o.index+1));return(n.line<r.line||n.line===r.line&&n.column<=r.column)&&(n={column:r.column+1,line:r.line,offset:r.offset+1}),{end:n,start:r}}raw(o,s){return new c().raw(this,o,s)}remove(){return this.
parent&&this.parent.removeChild(this),this.parent=void 0,this}replaceWith(...o){if(this.parent){let s=this,r=!1;for(let n of o)n===this?r=!0:r?(this.parent.insertAfter(s,n),s=n):this.parent.insertBefore(
s,n);r||this.remove()}return this}root(){let o=this;for(;o.parent&&o.parent.type!=="document";)o=o.parent;return o}toJSON(o,s){let r=s==null;s=s||new Map;let n=[],t=[[this,n,0]];for(let a=0;a<t.length;a++){
let[f,d,m]=t[a],N={};d[m]=N;for(let C in f){if(!Object.prototype.hasOwnProperty.call(f,C)||C==="parent"||C==="proxyCache")continue;let x=f[C];if(Array.isArray(x)){let y=[];N[C]=y;for(let S=0;S<x.length;S++){
let O=x[S];typeof O=="object"&&O.toJSON?O.toJSON===be.prototype.toJSON?t.push([O,y,S]):y[S]=O.toJSON(null,s):y[S]=O}}else if(typeof x=="object"&&x.toJSON)x.toJSON===be.prototype.toJSON?t.push([x,N,C]):
N[C]=x.toJSON(null,s);else if(C==="source"){if(x==null)continue;let y=s.get(x.input);y==null&&(y=s.size,s.set(x.input,y)),N[C]={end:x.end,inputId:y,start:x.start}}else N[C]=x}}let i=n[0];return r&&(i.
inputs=[...s.keys()].map(a=>a.toJSON())),i}toProxy(){return this.proxyCache||(this.proxyCache=new Proxy(this,this.getProxyProcessor())),this.proxyCache}toString(o=p){o.stringify&&(o=o.stringify);let s="";
return o(this,r=>{s+=r}),s}warn(o,s,r={}){let n={node:this};for(let t in r)n[t]=r[t];return o.warn(s,n)}};l.exports=v,v.default=v})),le=k(((e,l)=>{var u=ae(),c=class extends u{constructor(p){super(p),
this.type="comment"}};l.exports=c,c.default=c})),ue=k(((e,l)=>{var u=ae(),c=class extends u{get variable(){return this.prop.startsWith("--")||this.prop[0]==="$"}constructor(p){p&&typeof p.value<"u"&&typeof p.
value!="string"&&(p={...p,value:String(p.value)}),super(p),this.type="decl"}};l.exports=c,c.default=c})),q=k(((e,l)=>{var u=le(),c=ue(),p=ae(),{isClean:w,my:h}=oe(),b,g,v,E;function o(n){let t=n.slice();
for(;t.length>0;){let i=t.pop();if(delete i.source,i.nodes){i.nodes=i.nodes.slice();for(let a of i.nodes)t.push(a)}}return n.slice()}function s(n){let t=[n];for(;t.length>0;){let i=t.pop();if(i[w]=!1,
i.proxyOf.nodes)for(let a of i.proxyOf.nodes)t.push(a)}}var r=class xe extends p{get first(){if(this.proxyOf.nodes)return this.proxyOf.nodes[0]}get last(){if(this.proxyOf.nodes)return this.proxyOf.nodes[this.
proxyOf.nodes.length-1]}append(...t){for(let i of t){let a=this.normalize(i,this.last);for(let f of a)this.proxyOf.nodes.push(f)}return this.markDirty(),this}cleanRaws(t){let i=[this];for(;i.length>0;){
let a=i.pop();if(a!==this&&a.cleanRaws!==xe.prototype.cleanRaws){a.cleanRaws(t);continue}if(p.prototype.cleanRaws.call(a,t),a.nodes)for(let f of a.nodes)i.push(f)}}each(t){if(!this.proxyOf.nodes)return;
let i=this.getIterator(),a,f;for(;this.indexes[i]<this.proxyOf.nodes.length&&(a=this.indexes[i],f=t(this.proxyOf.nodes[a],a),f!==!1);)this.indexes[i]+=1;return delete this.indexes[i],f}every(t){return this.
nodes.every(t)}getIterator(){this.lastEach||(this.lastEach=0),this.indexes||(this.indexes={}),this.lastEach+=1;let t=this.lastEach;return this.indexes[t]=0,t}getProxyProcessor(){return{get(t,i){return i===
"proxyOf"?t:t[i]?i==="each"||typeof i=="string"&&i.startsWith("walk")?(...a)=>t[i](...a.map(f=>typeof f=="function"?(d,m)=>f(d.toProxy(),m):f)):i==="every"||i==="some"?a=>t[i]((f,...d)=>a(f.toProxy(),
...d)):i==="root"?()=>t.root().toProxy():i==="nodes"?t.nodes.map(a=>a.toProxy()):i==="first"||i==="last"?t[i].toProxy():t[i]:t[i]},set(t,i,a){return t[i]===a||(t[i]=a,(i==="name"||i==="params"||i==="s\
elector")&&t.markDirty()),!0}}}index(t){return typeof t=="number"?t:(t.proxyOf&&(t=t.proxyOf),this.proxyOf.nodes.indexOf(t))}insertAfter(t,i){let a=this.index(t),f=this.normalize(i,this.proxyOf.nodes[a]).
reverse();a=this.index(t);for(let m of f)this.proxyOf.nodes.splice(a+1,0,m);let d;for(let m in this.indexes)d=this.indexes[m],a<d&&(this.indexes[m]=d+f.length);return this.markDirty(),this}insertBefore(t,i){
let a=this.index(t),f=a===0?"prepend":!1,d=this.normalize(i,this.proxyOf.nodes[a],f).reverse();a=this.index(t);for(let N of d)this.proxyOf.nodes.splice(a,0,N);let m;for(let N in this.indexes)m=this.indexes[N],
a<=m&&(this.indexes[N]=m+d.length);return this.markDirty(),this}normalize(t,i){if(typeof t=="string")t=o(g(t).nodes);else if(typeof t>"u")t=[];else if(Array.isArray(t)){t=t.slice(0);for(let a of t)a.parent&&
a.parent.removeChild(a,"ignore")}else if(t.type==="root"&&this.type!=="document"){t=t.nodes.slice(0);for(let a of t)a.parent&&a.parent.removeChild(a,"ignore")}else if(t.type)t=[t];else if(t.prop){if(typeof t.
value>"u")throw new Error("Value field is missed in node creation");typeof t.value!="string"&&(t.value=String(t.value)),t=[new c(t)]}else if(t.selector||t.selectors)t=[new E(t)];else if(t.name)t=[new b(
t)];else if(t.text)t=[new u(t)];else throw new Error("Unknown node type in node creation");return t.map(a=>(a[h]||xe.rebuild(a),a=a.proxyOf,a.parent&&a.parent.removeChild(a),a[w]&&s(a),a.raws||(a.raws=
{}),typeof a.raws.before>"u"&&i&&typeof i.raws.before<"u"&&(a.raws.before=i.raws.before.replace(/\S/g,"")),a.parent=this.proxyOf,a))}prepend(...t){t=t.reverse();for(let i of t){let a=this.normalize(i,
this.first,"prepend").reverse();for(let f of a)this.proxyOf.nodes.unshift(f);for(let f in this.indexes)this.indexes[f]=this.indexes[f]+a.length}return this.markDirty(),this}push(t){return t.parent=this,
this.proxyOf.nodes.push(t),this}removeAll(){for(let t of this.proxyOf.nodes)t.parent=void 0;return this.proxyOf.nodes=[],this.markDirty(),this}removeChild(t){t=this.index(t),this.proxyOf.nodes[t].parent=
void 0,this.proxyOf.nodes.splice(t,1);let i;for(let a in this.indexes)i=this.indexes[a],i>=t&&(this.indexes[a]=i-1);return this.markDirty(),this}replaceValues(t,i,a){return a||(a=i,i={}),this.walkDecls(
f=>{i.props&&!i.props.includes(f.prop)||i.fast&&!f.value.includes(i.fast)||(f.value=f.value.replace(t,a))}),this.markDirty(),this}some(t){return this.nodes.some(t)}walk(t){if(!this.proxyOf.nodes)return;
let i=[{iterator:this.getIterator(),node:this.proxyOf}];for(;i.length>0;){let{iterator:a,node:f}=i[i.length-1],d=f.indexes[a];if(d>=f.proxyOf.nodes.length){delete f.indexes[a],i.pop();let C=i[i.length-
1];C&&(C.node.indexes[C.iterator]+=1);continue}let m=f.proxyOf.nodes[d],N;try{N=t(m,d)}catch(C){throw m.addToError(C)}if(N===!1){for(let C of i)delete C.node.indexes[C.iterator];return!1}m.walk&&m.proxyOf.
nodes?i.push({iterator:m.getIterator(),node:m}):f.indexes[a]+=1}}walkAtRules(t,i){return i?t instanceof RegExp?this.walk((a,f)=>{if(a.type==="atrule"&&t.test(a.name))return i(a,f)}):this.walk((a,f)=>{
if(a.type==="atrule"&&a.name===t)return i(a,f)}):(i=t,this.walk((a,f)=>{if(a.type==="atrule")return i(a,f)}))}walkComments(t){return this.walk((i,a)=>{if(i.type==="comment")return t(i,a)})}walkDecls(t,i){
return i?t instanceof RegExp?this.walk((a,f)=>{if(a.type==="decl"&&t.test(a.prop))return i(a,f)}):this.walk((a,f)=>{if(a.type==="decl"&&a.prop===t)return i(a,f)}):(i=t,this.walk((a,f)=>{if(a.type==="d\
ecl")return i(a,f)}))}walkRules(t,i){return i?t instanceof RegExp?this.walk((a,f)=>{if(a.type==="rule"&&t.test(a.selector))return i(a,f)}):this.walk((a,f)=>{if(a.type==="rule"&&a.selector===t)return i(
a,f)}):(i=t,this.walk((a,f)=>{if(a.type==="rule")return i(a,f)}))}};r.registerParse=n=>{g=n},r.registerRule=n=>{E=n},r.registerAtRule=n=>{b=n},r.registerRoot=n=>{v=n},l.exports=r,r.default=r,r.rebuild=
n=>{let t=[n];for(;t.length>0;){let i=t.pop();if(i.type==="atrule"?Object.setPrototypeOf(i,b.prototype):i.type==="rule"?Object.setPrototypeOf(i,E.prototype):i.type==="decl"?Object.setPrototypeOf(i,c.prototype):
i.type==="comment"?Object.setPrototypeOf(i,u.prototype):i.type==="root"&&Object.setPrototypeOf(i,v.prototype),i[h]=!0,i.nodes)for(let a of i.nodes)t.push(a)}}})),Oe=k(((e,l)=>{var u=q(),c=class extends u{constructor(p){
super(p),this.type="atrule"}append(...p){return this.proxyOf.nodes||(this.nodes=[]),super.append(...p)}prepend(...p){return this.proxyOf.nodes||(this.nodes=[]),super.prepend(...p)}};l.exports=c,c.default=
c,u.registerAtRule(c)})),Re=k(((e,l)=>{var u=q(),c,p,w=class extends u{constructor(h){super({type:"document",...h}),this.nodes||(this.nodes=[])}toResult(h={}){return new c(new p,this,h).stringify()}};
w.registerLazyResult=h=>{c=h},w.registerProcessor=h=>{p=h},l.exports=w,w.default=w})),Ir=k(((e,l)=>{var u="useandom-26T198340PX75pxJACKVERYMINDBUSHWOLF_GQZbfghjklqvwyzrict",c=(w,h=21)=>(b=h)=>{let g="",
v=b|0;for(;v-- >0;)g+=w[Math.random()*w.length|0];return g},p=(w=21)=>{let h="",b=w|0;for(;b-- >0;)h+=u[Math.random()*64|0];return h};l.exports={nanoid:p,customAlphabet:c}})),tt=k(((e,l)=>{var{existsSync:u,
readFileSync:c,realpathSync:p}=j(),{dirname:w,isAbsolute:h,join:b,relative:g,sep:v}=j(),{SourceMapConsumer:E,SourceMapGenerator:o}=j();function s(t){try{return p(t)}catch{return t}}function r(t){return Buffer?
Buffer.from(t,"base64").toString():window.atob(t)}var n=class{constructor(t,i){if(i.map===!1)return;i.unsafeMap&&(this.unsafeMap=!0),this.loadAnnotation(t),this.inline=this.startWith(this.annotation,"\
data:");let a=i.map?i.map.prev:void 0,f=this.loadMap(i.from,a);!this.mapFile&&i.from&&(this.mapFile=i.from),this.mapFile&&(this.root=w(this.mapFile)),f&&(this.text=f)}consumer(){return this.consumerCache||
(this.consumerCache=new E(this.json||this.text)),this.consumerCache}decodeInline(t){let i=/^data:application\/json;charset=utf-?8;base64,/,a=/^data:application\/json;base64,/,f=t.match(/^data:application\/json;charset=utf-?8,/)||
t.match(/^data:application\/json,/);if(f)return decodeURIComponent(t.substr(f[0].length));let d=t.match(i)||t.match(a);if(d)return r(t.substr(d[0].length));let m=t.slice(22);throw m=m.slice(0,m.indexOf(
",")),new Error("Unsupported source map encoding "+m)}getAnnotationURL(t){return t.replace(/^\/\*\s*# sourceMappingURL=/,"").trim()}isMap(t){return typeof t!="object"?!1:typeof t.mappings=="string"||typeof t.
_mappings=="string"||Array.isArray(t.sections)}loadAnnotation(t){let i=t.match(/\/\*\s*# sourceMappingURL=/g);if(!i)return;let a=t.lastIndexOf(i.pop()),f=t.indexOf("*/",a);a>-1&&f>-1&&(this.annotation=
this.getAnnotationURL(t.substring(a,f)))}loadFile(t,i,a){if(!a&&!this.unsafeMap){if(!/\.map$/i.test(t)||!i)return;let f=g(s(w(i)),s(t));if(f===".."||f.startsWith(".."+v)||h(f))return}if(this.root=w(t),
u(t))return this.mapFile=t,c(t,"utf-8").toString().trim()}loadMap(t,i){if(i===!1)return!1;if(i){if(typeof i=="string")return i;if(typeof i=="function"){let a=i(t);if(a){let f=this.loadFile(a,t,!0);if(!f)
throw new Error("Unable to load previous source map: "+a.toString());return f}}else{if(i instanceof E)return o.fromSourceMap(i).toString();if(i instanceof o)return i.toString();if(this.isMap(i))return JSON.
stringify(i);throw new Error("Unsupported previous source map format: "+i.toString())}}else{if(this.inline)return this.decodeInline(this.annotation);if(this.annotation){let a=this.annotation;t&&(a=b(w(
t),a));let f=this.loadFile(a,t,!1);if(f)try{this.json=JSON.parse(f.replace(/^\)]}'[^\n]*\n/,""))}catch{return}return f}}}startWith(t,i){return t?t.substr(0,i.length)===i:!1}withContent(){return!!(this.
consumer().sourcesContent&&this.consumer().sourcesContent.length>0)}};l.exports=n,n.default=n})),fe=k(((e,l)=>{var{nanoid:u}=Ir(),{isAbsolute:c,resolve:p}=j(),{SourceMapConsumer:w,SourceMapGenerator:h}=j(),
{fileURLToPath:b,pathToFileURL:g}=j(),v=Ne(),E=tt(),o=j(),s=Symbol("lineToIndexCache"),r=!!(w&&h),n=!!(p&&c);function t(a){if(a[s])return a[s];let f=a.css.split(`
`),d=new Array(f.length),m=0;for(let N=0,C=f.length;N<C;N++)d[N]=m,m+=f[N].length+1;return a[s]=d,d}var i=class{get from(){return this.file||this.id}constructor(a,f={}){if(a===null||typeof a>"u"||typeof a==
"object"&&!a.toString)throw new Error(`PostCSS received ${a} instead of CSS string`);if(this.css=a.toString(),this.css[0]==="\uFEFF"||this.css[0]==="\uFFFE"?(this.hasBOM=!0,this.css=this.css.slice(1)):
this.hasBOM=!1,this.document=this.css,f.document&&(this.document=f.document.toString()),f.from&&(!n||/^\w+:\/\//.test(f.from)||c(f.from)?this.file=f.from:this.file=p(f.from)),n&&r){let d=new E(this.css,
f);if(d.text){this.map=d;let m=d.consumer().file;!this.file&&m&&(this.file=this.mapResolve(m))}}this.file||(this.id="<input css "+u(6)+">"),this.map&&(this.map.file=this.from)}error(a,f,d,m={}){let N,
C,x,y,S;if(f&&typeof f=="object"){let M=f,R=d;if(typeof M.offset=="number"){y=M.offset;let A=this.fromOffset(y);f=A.line,d=A.col}else f=M.line,d=M.column,y=this.fromLineAndColumn(f,d);if(typeof R.offset==
"number"){x=R.offset;let A=this.fromOffset(x);C=A.line,N=A.col}else C=R.line,N=R.column,x=this.fromLineAndColumn(R.line,R.column)}else if(d)y=this.fromLineAndColumn(f,d);else{y=f;let M=this.fromOffset(
y);f=M.line,d=M.col}let O=this.origin(f,d,C,N);return O?S=new v(a,O.endLine===void 0?O.line:{column:O.column,line:O.line},O.endLine===void 0?O.column:{column:O.endColumn,line:O.endLine},O.source,O.file,
m.plugin):S=new v(a,C===void 0?f:{column:d,line:f},C===void 0?d:{column:N,line:C},this.css,this.file,m.plugin),S.input={column:d,endColumn:N,endLine:C,endOffset:x,line:f,offset:y,source:this.css},this.
file&&(g&&(S.input.url=g(this.file).toString()),S.input.file=this.file),S}fromLineAndColumn(a,f){return t(this)[a-1]+f-1}fromOffset(a){let f=t(this),d=f[f.length-1],m=0;if(a>=d)m=f.length-1;else{let N=f.
length-2,C;for(;m<N;)if(C=m+(N-m>>1),a<f[C])N=C-1;else if(a>=f[C+1])m=C+1;else{m=C;break}}return{col:a-f[m]+1,line:m+1}}mapResolve(a){return/^\w+:\/\//.test(a)?a:p(this.map.consumer().sourceRoot||this.
map.root||".",a)}origin(a,f,d,m){if(!this.map)return!1;let N=this.map.consumer(),C=N.originalPositionFor({column:f-1,line:a});if(!C.source)return!1;let x;if(typeof d=="number"){let M=N.originalPositionFor(
{column:m-1,line:d});M.source&&(x=M)}let y;c(C.source)?y=g(C.source):y=new URL(C.source,g(this.map.mapFile||p(".")+"/"));let S={column:C.column+1,endColumn:x&&x.column+1,endLine:x&&x.line,line:C.line,
url:y.toString()};if(y.protocol==="file:")if(b)S.file=b(y);else throw new Error("file: protocol is not available in this PostCSS build");let O=N.sourceContentFor(C.source);return O&&(S.source=O),S}toJSON(){
let a={};for(let f of["hasBOM","css","file","id"])this[f]!=null&&(a[f]=this[f]);return this.map&&(a.map={...this.map},a.map.consumerCache&&(a.map.consumerCache=void 0)),a}};l.exports=i,i.default=i,o&&
o.registerInput&&o.registerInput(i)})),te=k(((e,l)=>{var u=q(),c,p,w=class extends u{constructor(h){super(h),this.type="root",this.nodes||(this.nodes=[])}normalize(h,b,g){let v=new Set;for(let o of Array.
isArray(h)?h:[h])o&&typeof o=="object"&&!o.parent&&o.raws&&typeof o.raws.before<"u"&&v.add(o.raws);let E=super.normalize(h);if(b){if(g==="prepend")this.nodes.length>1?b.raws.before=this.nodes[1].raws.
before:delete b.raws.before;else if(this.first!==b)for(let o of E)v.has(o.raws)||(o.raws.before=b.raws.before)}return E}removeChild(h,b){let g=this.index(h);return!b&&g===0&&this.nodes.length>1&&(this.
nodes[1].raws.before=this.nodes[g].raws.before),super.removeChild(h)}toResult(h={}){return new c(new p,this,h).stringify()}};w.registerLazyResult=h=>{c=h},w.registerProcessor=h=>{p=h},l.exports=w,w.default=
w,u.registerRoot(w)})),rt=k(((e,l)=>{var u={comma(c){return u.split(c,[","],!0)},space(c){return u.split(c,[" ",`
`,"	"])},split(c,p,w){if(typeof c!="string")return[];let h=[],b="",g=!1,v=0,E=!1,o="",s=!1,r=!1;for(let t=0;t<c.length;t++){let i=c[t];if(r){b+=i,i==="*"&&c[t+1]==="/"&&(b+="/",t+=1,r=!1);continue}if(s)
s=!1;else if(i==="\\")s=!0;else if(E)i===o&&(E=!1);else if(i==='"'||i==="'")E=!0,o=i;else if(i==="/"&&c[t+1]==="*"){b+="/*",t+=1,r=!0;continue}else i==="("?v+=1:i===")"?v>0&&(v-=1):v===0&&p.includes(i)&&
(g=!0);if(g){let a=b.trim();(w||a!=="")&&h.push(a),b="",g=!1}else b+=i}let n=b.trim();return(w||n!=="")&&h.push(n),h}};l.exports=u,u.default=u})),_e=k(((e,l)=>{var u=q(),c=rt(),p=class extends u{get selectors(){
return c.comma(this.selector)}set selectors(w){let h=this.selector?this.selector.match(/,\s*/):null,b=h?h[0]:","+this.raw("between","beforeOpen");this.selector=w.join(b)}constructor(w){super(w),this.type=
"rule",this.nodes||(this.nodes=[])}};l.exports=p,p.default=p,u.registerRule(p)})),kr=k(((e,l)=>{var u=Oe(),c=le(),p=ue(),w=fe(),h=tt(),b=te(),g=_e();function v(s,r){return s.inputs?s.inputs.map(n=>{let t={
...n,__proto__:w.prototype};return t.map&&(t.map={...t.map,__proto__:h.prototype}),t}):r}function E(s,r,n){let t={...s};if(delete t.inputs,delete t.nodes,t.source){let{inputId:a,...f}=t.source;t.source=
f,a!=null&&(t.source.input=r[a])}let i;if(t.type==="root")i=new b(t);else if(t.type==="decl")i=new p(t);else if(t.type==="rule")i=new g(t);else if(t.type==="comment")i=new c(t);else if(t.type==="atrul\
e")i=new u(t);else throw new Error("Unknown node type: "+s.type);if(n){i.nodes=n;for(let a of n)a.parent=i}return i}function o(s,r){if(Array.isArray(s))return s.map(i=>o(i));let n,t=[{childIndex:0,children:[],
inputs:v(s,r),json:s}];for(;t.length>0;){let i=t[t.length-1],a=i.json.nodes;if(a&&i.childIndex<a.length){let d=a[i.childIndex];i.childIndex+=1,t.push({childIndex:0,children:[],inputs:v(d,i.inputs),json:d});
continue}t.pop();let f=E(i.json,i.inputs,a?i.children:void 0);t.length>0?t[t.length-1].children.push(f):n=f}return n}l.exports=o,o.default=o})),it=k(((e,l)=>{var{dirname:u,relative:c,resolve:p,sep:w}=j(),
{SourceMapConsumer:h,SourceMapGenerator:b}=j(),{pathToFileURL:g}=j(),v=fe(),E=!!(h&&b),o=!!(u&&p&&c&&w),s=class{constructor(r,n,t,i){this.stringify=r,this.mapOpts=t.map||{},this.root=n,this.opts=t,this.
css=i,this.originalCSS=i,this.usesFileUrls=!this.mapOpts.from&&this.mapOpts.absolute,this.memoizedFileURLs=new Map,this.memoizedPaths=new Map,this.memoizedURLs=new Map}addAnnotation(){let r;this.isInline()?
r="data:application/json;base64,"+this.toBase64(this.map.toString()):typeof this.mapOpts.annotation=="string"?r=this.mapOpts.annotation:typeof this.mapOpts.annotation=="function"?r=this.mapOpts.annotation(
this.opts.to,this.root):r=this.outputFile()+".map";let n=`
`;this.css.includes(`\r
`)&&(n=`\r
`),this.css+=n+"/*# sourceMappingURL="+r+" */"}applyPrevMaps(){for(let r of this.previous()){let n=this.toUrl(this.path(r.file)),t=r.root||u(r.file),i;this.mapOpts.sourcesContent===!1?(i=new h(r.text),
i.sourcesContent&&(i.sourcesContent=null)):i=r.consumer(),this.map.applySourceMap(i,n,this.toUrl(this.path(t)))}}clearAnnotation(){if(this.mapOpts.annotation!==!1){if(this.root){let r;for(let n=this.root.
nodes.length-1;n>=0;n--)r=this.root.nodes[n],r.type==="comment"&&r.text.startsWith("# sourceMappingURL=")&&this.root.removeChild(n)}else if(this.css){let r="/*# sourceMappingURL=",n="",t=0,i;for(;(i=this.
css.indexOf(r,t))!==-1;){let a=this.css.indexOf("*/",i+21);if(a===-1)break;for(;i>t&&this.css[i-1]===`
`;)i--;n+=this.css.slice(t,i),t=a+2}t>0&&(this.css=n+this.css.slice(t))}}}generate(){if(this.clearAnnotation(),o&&E&&this.isMap())return this.generateMap();{let r="";return this.stringify(this.root,n=>{
r+=n}),[r]}}generateMap(){if(this.root)this.generateString();else if(this.previous().length===1){let r=this.previous()[0].consumer();r.file=this.outputFile(),this.map=b.fromSourceMap(r,{ignoreInvalidMapping:!0})}else
this.map=new b({file:this.outputFile(),ignoreInvalidMapping:!0}),this.map.addMapping({generated:{column:0,line:1},original:{column:0,line:1},source:this.opts.from?this.toUrl(this.path(this.opts.from)):
"<no source>"});return this.isSourcesContent()&&this.setSourcesContent(),this.root&&this.previous().length>0&&this.applyPrevMaps(),this.isAnnotation()&&this.addAnnotation(),this.isInline()?[this.css]:
[this.css,this.map]}generateString(){this.css="",this.map=new b({file:this.outputFile(),ignoreInvalidMapping:!0});let r=1,n=1,t="<no source>",i={generated:{column:0,line:0},original:{column:0,line:0},
source:""},a,f;this.stringify(this.root,(d,m,N)=>{if(this.css+=d,m&&N!=="end"&&(i.generated.line=r,i.generated.column=n-1,m.source&&m.source.start?(i.source=this.sourcePath(m),i.original.line=m.source.
start.line,i.original.column=m.source.start.column-1,this.map.addMapping(i)):(i.source=t,i.original.line=1,i.original.column=0,this.map.addMapping(i))),f=d.match(/\n/g),f?(r+=f.length,a=d.lastIndexOf(
`
`),n=d.length-a):n+=d.length,m&&N!=="start"){let C=m.parent||{raws:{}};(!(m.type==="decl"||m.type==="atrule"&&!m.nodes)||m!==C.last||C.raws.semicolon)&&(m.source&&m.source.end?(i.source=this.sourcePath(
m),i.original.line=m.source.end.line,i.original.column=m.source.end.column-1,i.generated.line=r,i.generated.column=n-2,this.map.addMapping(i)):(i.source=t,i.original.line=1,i.original.column=0,i.generated.
line=r,i.generated.column=n-1,this.map.addMapping(i)))}})}isAnnotation(){return this.isInline()?!0:typeof this.mapOpts.annotation<"u"?this.mapOpts.annotation:this.previous().length?this.previous().some(
r=>r.annotation):!0}isInline(){if(typeof this.mapOpts.inline<"u")return this.mapOpts.inline;let r=this.mapOpts.annotation;return typeof r<"u"&&r!==!0?!1:this.previous().length?this.previous().some(n=>n.
inline):!0}isMap(){return typeof this.opts.map<"u"?!!this.opts.map:this.previous().length>0}isSourcesContent(){return typeof this.mapOpts.sourcesContent<"u"?this.mapOpts.sourcesContent:this.previous().
length?this.previous().some(r=>r.withContent()):!0}outputFile(){return this.opts.to?this.path(this.opts.to):this.opts.from?this.path(this.opts.from):"to.css"}path(r){if(this.mapOpts.absolute||r.charCodeAt(
0)===60||/^\w+:\/\//.test(r))return r;let n=this.memoizedPaths.get(r);if(n)return n;let t=this.opts.to?u(this.opts.to):".";typeof this.mapOpts.annotation=="string"&&(t=u(p(t,this.mapOpts.annotation)));
let i=c(t,r);return this.memoizedPaths.set(r,i),i}previous(){if(!this.previousMaps)if(this.previousMaps=[],this.root)this.root.walk(r=>{if(r.source&&r.source.input.map){let n=r.source.input.map;this.previousMaps.
includes(n)||this.previousMaps.push(n)}});else{let r=new v(this.originalCSS,this.opts);r.map&&this.previousMaps.push(r.map)}return this.previousMaps}setSourcesContent(){let r={};if(this.root)this.root.
walk(n=>{if(n.source){let t=n.source.input.from;if(t&&!r[t]){r[t]=!0;let i=this.usesFileUrls?this.toFileUrl(t):this.toUrl(this.path(t));this.map.setSourceContent(i,n.source.input.css)}}});else if(this.
css){let n=this.opts.from?this.toUrl(this.path(this.opts.from)):"<no source>";this.map.setSourceContent(n,this.css)}}sourcePath(r){return this.mapOpts.from?this.toUrl(this.mapOpts.from):this.usesFileUrls?
this.toFileUrl(r.source.input.from):this.toUrl(this.path(r.source.input.from))}toBase64(r){return Buffer?Buffer.from(r).toString("base64"):window.btoa(unescape(encodeURIComponent(r)))}toFileUrl(r){let n=this.
memoizedFileURLs.get(r);if(n)return n;if(g){let t=g(r).toString();return this.memoizedFileURLs.set(r,t),t}else throw new Error("`map.absolute` option is not available in this PostCSS build")}toUrl(r){
let n=this.memoizedURLs.get(r);if(n)return n;w==="\\"&&(r=r.replace(/\\/g,"/"));let t=encodeURI(r).replace(/[#?]/g,encodeURIComponent);return this.memoizedURLs.set(r,t),t}};l.exports=s})),Lr=k(((e,l)=>{
var u=39,c=34,p=92,w=47,h=10,b=32,g=12,v=9,E=13,o=91,s=93,r=40,n=41,t=123,i=125,a=59,f=42,d=58,m=64,N=/[\t\n\f\r "#'()/;[\\\]{}]/g,C=/[\t\n\f\r !"#'():;@[\\\]{}]|\/(?=\*)/g,x=/.[\r\n"'(/\\]/,y=/[\da-f]/i;
l.exports=function(O,M={}){let R=O.css.valueOf(),A=M.ignoreErrors,P,V,U,_,H,D,W,G,$,Ie,ce=R.length,I=0,he=[],re=[],ke=-1;function ct(){return I}function pe(J){throw O.error("Unclosed "+J,I)}function ht(){
return re.length===0&&I>=ce}function pt(J){if(re.length)return re.pop();if(I>=ce)return;let de=J?J.ignoreUnclosed:!1;switch(P=R.charCodeAt(I),P){case h:case b:case v:case E:case g:_=I;do _+=1,P=R.charCodeAt(
_);while(P===b||P===h||P===v||P===E||P===g);D=["space",R.slice(I,_)],I=_-1;break;case o:case s:case t:case i:case d:case a:case n:{let Le=String.fromCharCode(P);D=[Le,Le,I];break}case r:if(Ie=he.length?
he.pop()[1]:"",$=R.charCodeAt(I+1),Ie==="url"&&$!==u&&$!==c&&$!==b&&$!==h&&$!==v&&$!==g&&$!==E){_=I;do{if(W=!1,_=R.indexOf(")",_+1),_===-1)if(A||de){_=I;break}else pe("bracket");for(G=_;R.charCodeAt(G-
1)===p;)G-=1,W=!W}while(W);D=["brackets",R.slice(I,_+1),I,_],I=_}else I<=ke?D=["(","(",I]:(_=R.indexOf(")",I+1),V=R.slice(I,_+1),_===-1||x.test(V)?(ke=_===-1?ce:_,D=["(","(",I]):(D=["brackets",V,I,_],
I=_));break;case u:case c:H=P===u?"'":'"',_=I;do{if(W=!1,_=R.indexOf(H,_+1),_===-1)if(A||de){_=I+1;break}else pe("string");for(G=_;R.charCodeAt(G-1)===p;)G-=1,W=!W}while(W);D=["string",R.slice(I,_+1),
I,_],I=_;break;case m:N.lastIndex=I+1,N.test(R),N.lastIndex===0?_=R.length-1:_=N.lastIndex-2,D=["at-word",R.slice(I,_+1),I,_],I=_;break;case p:for(_=I,U=!0;R.charCodeAt(_+1)===p;)_+=1,U=!U;if(P=R.charCodeAt(
_+1),U&&P!==w&&P!==b&&P!==h&&P!==v&&P!==E&&P!==g&&(_+=1,y.test(R.charAt(_)))){for(;y.test(R.charAt(_+1));)_+=1;R.charCodeAt(_+1)===b&&(_+=1)}D=["word",R.slice(I,_+1),I,_],I=_;break;default:P===w&&R.charCodeAt(
I+1)===f?(_=R.indexOf("*/",I+2)+1,_===0&&(A||de?_=R.length:pe("comment")),D=["comment",R.slice(I,_+1),I,_],I=_):(C.lastIndex=I+1,C.test(R),C.lastIndex===0?_=R.length-1:_=C.lastIndex-2,D=["word",R.slice(
I,_+1),I,_],he.push(D),I=_)}return I++,D}function dt(J){re.push(J)}return{back:dt,endOfFile:ht,nextToken:pt,position:ct}}})),Pr=k(((e,l)=>{var u=Oe(),c=le(),p=ue(),w=te(),h=_e(),b=Lr(),g={empty:!0,space:!0};
function v(s){for(let r=s.length-1;r>=0;r--){let n=s[r],t=n[3]||n[2];if(t)return t}}function E(s,r,n){let t="";for(let i=r;i<n;i++)t+=s[i][1];return t}var o=class{constructor(s){this.input=s,this.root=
new w,this.current=this.root,this.spaces="",this.semicolon=!1,this.createTokenizer(),this.root.source={input:s,start:{column:1,line:1,offset:0}}}atrule(s){let r=new u;r.name=s[1].slice(1),r.name===""&&
this.unnamedAtrule(r,s),this.init(r,s[2]);let n,t,i,a=!1,f=!1,d=[],m=[];for(;!this.tokenizer.endOfFile();){if(s=this.tokenizer.nextToken(),n=s[0],n==="("||n==="["?m.push(n==="("?")":"]"):n==="{"&&m.length>
0?m.push("}"):n===m[m.length-1]&&m.pop(),m.length===0)if(n===";"){r.source.end=this.getPosition(s[2]),r.source.end.offset++,this.semicolon=!0;break}else if(n==="{"){f=!0;break}else if(n==="}"){if(d.length>
0){for(i=d.length-1,t=d[i];t&&t[0]==="space";)t=d[--i];t&&(r.source.end=this.getPosition(t[3]||t[2]),r.source.end.offset++)}this.end(s);break}else d.push(s);else d.push(s);if(this.tokenizer.endOfFile()){
a=!0;break}}r.raws.between=this.spacesAndCommentsFromEnd(d),d.length?(r.raws.afterName=this.spacesAndCommentsFromStart(d),this.raw(r,"params",d),a&&(s=d[d.length-1],r.source.end=this.getPosition(s[3]||
s[2]),r.source.end.offset++,this.spaces=r.raws.between,r.raws.between="")):(r.raws.afterName="",r.params=""),f&&(r.nodes=[],this.current=r)}checkMissedSemicolon(s){let r=this.colon(s);if(r===!1)return;
let n=0,t;for(let i=r-1;i>=0&&(t=s[i],!(t[0]!=="space"&&(n+=1,n===2)));i--);throw this.input.error("Missed semicolon",t[0]==="word"?t[3]+1:t[2])}colon(s){let r=0,n,t,i;for(let[a,f]of s.entries()){if(t=
f,i=t[0],i==="("&&(r+=1),i===")"&&(r-=1),r===0&&i===":")if(!n)this.doubleColon(t);else{if(n[0]==="word"&&n[1]==="progid")continue;return a}n=t}return!1}comment(s){let r=new c;this.init(r,s[2]),r.source.
end=this.getPosition(s[3]||s[2]),r.source.end.offset++;let n=s[1].slice(2,-2);if(!n.trim())r.text="",r.raws.left=n,r.raws.right="";else{let t=n.match(/^(\s*)([^]*\S)(\s*)$/);r.text=t[2],r.raws.left=t[1],
r.raws.right=t[3]}}createTokenizer(){this.tokenizer=b(this.input)}decl(s,r){let n=new p;this.init(n,s[0][2]);let t=s[s.length-1];t[0]===";"&&(this.semicolon=!0,s.pop()),n.source.end=this.getPosition(t[3]||
t[2]||v(s)),n.source.end.offset++;let i=0;for(;s[i][0]!=="word";)i===s.length-1&&this.unknownWord([s[i]]),i++;n.raws.before+=E(s,0,i),n.source.start=this.getPosition(s[i][2]);let a=i;for(;i<s.length;){
let C=s[i][0];if(C===":"||C==="space"||C==="comment")break;i++}n.prop=E(s,a,i);let f=i,d;for(;i<s.length&&(d=s[i],i++,d[0]!==":");)d[0]==="word"&&/\w/.test(d[1])&&this.unknownWord([d]);n.raws.between=
E(s,f,i),(n.prop[0]==="_"||n.prop[0]==="*")&&(n.raws.before+=n.prop[0],n.prop=n.prop.slice(1));let m=i;for(;i<s.length;){let C=s[i][0];if(C!=="space"&&C!=="comment")break;i++}let N=s.slice(m,i);s=s.slice(
i),this.precheckMissedSemicolon(s);for(let C=s.length-1;C>=0;C--){if(d=s[C],d[1].toLowerCase()==="!important"){n.important=!0;let x=this.stringFrom(s,C);x=this.spacesFromEnd(s)+x,x!==" !important"&&(n.
raws.important=x);break}else if(d[1].toLowerCase()==="important"){let x=s.slice(0),y="";for(let S=C;S>0;S--){let O=x[S][0];if(y.trim().startsWith("!")&&O!=="space")break;y=x.pop()[1]+y}y.trim().startsWith(
"!")&&(n.important=!0,n.raws.important=y,s=x)}if(d[0]!=="space"&&d[0]!=="comment")break}s.some(C=>C[0]!=="space"&&C[0]!=="comment")&&(n.raws.between+=N.map(C=>C[1]).join(""),N=[]),this.raw(n,"value",N.
concat(s),r),n.value.includes(":")&&!r&&this.checkMissedSemicolon(s)}doubleColon(s){throw this.input.error("Double colon",{offset:s[2]},{offset:s[2]+s[1].length})}emptyRule(s){let r=new h;this.init(r,
s[2]),r.selector="",r.raws.between="",this.current=r}end(s){this.current.nodes&&this.current.nodes.length&&(this.current.raws.semicolon=this.semicolon),this.semicolon=!1,this.current.raws.after=(this.
current.raws.after||"")+this.spaces,this.spaces="",this.current.parent?(this.current.source.end=this.getPosition(s[2]),this.current.source.end.offset++,this.current=this.current.parent):this.unexpectedClose(
s)}endFile(){this.current.parent&&this.unclosedBlock(),this.current.nodes&&this.current.nodes.length&&(this.current.raws.semicolon=this.semicolon),this.current.raws.after=(this.current.raws.after||"")+
this.spaces,this.root.source.end=this.getPosition(this.tokenizer.position())}freeSemicolon(s){if(this.spaces+=s[1],this.current.nodes){let r=this.current.nodes[this.current.nodes.length-1];r&&r.type===
"rule"&&!r.raws.ownSemicolon&&(r.raws.ownSemicolon=this.spaces,this.spaces="",r.source.end=this.getPosition(s[2]),r.source.end.offset++)}}getPosition(s){let r=this.input.fromOffset(s);return{column:r.
col,line:r.line,offset:s}}init(s,r){this.current.push(s),s.source={input:this.input,start:this.getPosition(r)},s.raws.before=this.spaces,this.spaces="",s.type!=="comment"&&(this.semicolon=!1)}other(s){
let r=!1,n=null,t=!1,i=null,a=[],f=s[1].startsWith("--"),d=[],m=s;for(;m;){if(n=m[0],d.push(m),n==="("||n==="[")i||(i=m),a.push(n==="("?")":"]");else if(f&&t&&n==="{")i||(i=m),a.push("}");else if(a.length===
0)if(n===";")if(t){this.decl(d,f);return}else break;else if(n==="{"){this.rule(d);return}else if(n==="}"){this.tokenizer.back(d.pop()),r=!0;break}else n===":"&&(t=!0);else n===a[a.length-1]&&(a.pop(),
a.length===0&&(i=null));m=this.tokenizer.nextToken()}if(this.tokenizer.endOfFile()&&(r=!0),a.length>0&&this.unclosedBracket(i),r&&t){if(!f)for(;d.length&&(m=d[d.length-1][0],!(m!=="space"&&m!=="commen\
t"));)this.tokenizer.back(d.pop());this.decl(d,f)}else this.unknownWord(d)}parse(){let s;for(;!this.tokenizer.endOfFile();)switch(s=this.tokenizer.nextToken(),s[0]){case"space":this.spaces+=s[1];break;case"\
;":this.freeSemicolon(s);break;case"}":this.end(s);break;case"comment":this.comment(s);break;case"at-word":this.atrule(s);break;case"{":this.emptyRule(s);break;default:this.other(s)}this.endFile()}precheckMissedSemicolon(){}raw(s,r,n,t){
let i,a,f=n.length,d="",m="",N=!0,C,x;for(let y=0;y<f;y+=1)i=n[y],a=i[0],a==="space"&&y===f-1&&!t?N=!1:a==="comment"?(x=n[y-1]?n[y-1][0]:"empty",C=n[y+1]?n[y+1][0]:"empty",!g[x]&&!g[C]?m===","?N=!1:(d+=
i[1],m=i[1].slice(-1)):N=!1):(d+=i[1],m=i[1].slice(-1));if(!N){let y=n.reduce((S,O)=>S+O[1],"");s.raws[r]={raw:y,value:d}}s[r]=d}rule(s){s.pop();let r=new h;this.init(r,s[0][2]),r.raws.between=this.spacesAndCommentsFromEnd(
s),this.raw(r,"selector",s),this.current=r}spacesAndCommentsFromEnd(s){let r,n="";for(;s.length&&(r=s[s.length-1][0],!(r!=="space"&&r!=="comment"));)n=s.pop()[1]+n;return n}spacesAndCommentsFromStart(s){
let r,n="";for(;s.length&&(r=s[0][0],!(r!=="space"&&r!=="comment"));)n+=s.shift()[1];return n}spacesFromEnd(s){let r,n="";for(;s.length&&(r=s[s.length-1][0],r==="space");)n=s.pop()[1]+n;return n}stringFrom(s,r){
let n="";for(let t=r;t<s.length;t++)n+=s[t][1];return s.splice(r,s.length-r),n}unclosedBlock(){let s=this.current.source.start;throw this.input.error("Unclosed block",s.line,s.column)}unclosedBracket(s){
throw this.input.error("Unclosed bracket",{offset:s[2]},{offset:s[2]+1})}unexpectedClose(s){throw this.input.error("Unexpected }",{offset:s[2]},{offset:s[2]+1})}unknownWord(s){throw this.input.error("\
Unknown word "+s[0][1],{offset:s[0][2]},{offset:s[0][2]+s[0][1].length})}unnamedAtrule(s,r){throw this.input.error("At-rule without name",{offset:r[2]},{offset:r[2]+r[1].length})}};l.exports=o})),Me=k(
((e,l)=>{var u=q(),c=fe(),p=Pr();function w(h,b){let g=new p(new c(h,b));try{g.parse()}catch(v){throw v}return g.root}l.exports=w,w.default=w,u.registerParse(w)})),st=k(((e,l)=>{var u=q(),{my:c}=oe(),
p=class{constructor(w,h={}){if(this.type="warning",this.text=w,h.node&&h.node.source){h.node[c]||u.rebuild(h.node);let b=h.node.rangeBy(h);this.line=b.start.line,this.column=b.start.column,this.endLine=
b.end.line,this.endColumn=b.end.column}for(let b in h)this[b]=h[b]}toString(){return this.node?this.node.error(this.text,{index:this.index,plugin:this.plugin,start:this.start,word:this.word}).message:
this.plugin?this.plugin+": "+this.text:this.text}};l.exports=p,p.default=p})),Ae=k(((e,l)=>{var u=st(),c=class{get content(){return this.css}constructor(p,w,h){this.processor=p,this.messages=[],this.root=
w,this.opts=h,this.css="",this.map=void 0}toString(){return this.css}warn(p,w={}){w.plugin||this.lastPlugin&&this.lastPlugin.postcssPlugin&&(w.plugin=this.lastPlugin.postcssPlugin);let h=new u(p,w);return this.
messages.push(h),h}warnings(){return this.messages.filter(p=>p.type==="warning")}};l.exports=c,c.default=c})),nt=k(((e,l)=>{var u={};l.exports=function(p){u[p]||(u[p]=!0,typeof console<"u"&&console.warn&&
console.warn(p))}})),ot=k(((e,l)=>{var u=q(),c=Re(),p=it(),w=Me(),h=Ae(),b=te(),g=ne(),{isClean:v,my:E}=oe(),o=nt(),s={atrule:"AtRule",comment:"Comment",decl:"Declaration",document:"Document",root:"Ro\
ot",rule:"Rule"},r={AtRule:!0,AtRuleExit:!0,Comment:!0,CommentExit:!0,Declaration:!0,DeclarationExit:!0,Document:!0,DocumentExit:!0,Once:!0,OnceExit:!0,postcssPlugin:!0,prepare:!0,Root:!0,RootExit:!0,
Rule:!0,RuleExit:!0},n={Once:!0,postcssPlugin:!0,prepare:!0},t=0;function i(C){return typeof C=="object"&&typeof C.then=="function"}function a(C){let x=!1,y=s[C.type];return C.type==="decl"?x=C.prop.toLowerCase():
C.type==="atrule"&&(x=C.name.toLowerCase()),x&&C.append?[y,y+"-"+x,t,y+"Exit",y+"Exit-"+x]:x?[y,y+"-"+x,y+"Exit",y+"Exit-"+x]:C.append?[y,t,y+"Exit"]:[y,y+"Exit"]}function f(C){let x;return C.type==="\
document"?x=["Document",t,"DocumentExit"]:C.type==="root"?x=["Root",t,"RootExit"]:x=a(C),{eventIndex:0,events:x,iterator:0,node:C,visitorIndex:0,visitors:[]}}function d(C){let x=[C];for(;x.length>0;){
let y=x.pop();if(y[v]=!1,y.nodes)for(let S of y.nodes)x.push(S)}return C}var m={},N=class at{get content(){return this.stringify().content}get css(){return this.stringify().css}get map(){return this.stringify().
map}get messages(){return this.sync().messages}get opts(){return this.result.opts}get processor(){return this.result.processor}get root(){return this.sync().root}get[Symbol.toStringTag](){return"LazyR\
esult"}constructor(x,y,S){this.stringified=!1,this.processed=!1;let O;if(typeof y=="object"&&y!==null&&(y.type==="root"||y.type==="document"))O=d(y);else if(y instanceof at||y instanceof h)O=d(y.root),
y.map&&(typeof S.map>"u"&&(S.map={}),S.map.inline||(S.map.inline=!1),S.map.prev=y.map);else{let M=w;S.syntax&&(M=S.syntax.parse),S.parser&&(M=S.parser),M.parse&&(M=M.parse);try{O=M(y,S)}catch(R){this.
processed=!0,this.error=R}O&&!O[E]&&u.rebuild(O)}this.result=new h(x,O,S),this.helpers={...m,postcss:m,result:this.result},this.plugins=this.processor.plugins.map(M=>typeof M=="object"&&M.prepare?{...M,
...M.prepare(this.result)}:M)}async(){return this.error?Promise.reject(this.error):this.processed?Promise.resolve(this.result):(this.processing||(this.processing=this.runAsync()),this.processing)}catch(x){
return this.async().catch(x)}finally(x){return this.async().finally(x)}getAsyncError(){throw new Error("Use process(css).then(cb) to work with async plugins")}handleError(x,y){let S=this.result.lastPlugin;
try{y&&y.addToError(x),this.error=x,x.name==="CssSyntaxError"&&!x.plugin?(x.plugin=S.postcssPlugin,x.setMessage()):S.postcssVersion}catch(O){console&&console.error&&console.error(O)}return x}prepareVisitors(){
this.listeners={};let x=(y,S,O)=>{this.listeners[S]||(this.listeners[S]=[]),this.listeners[S].push([y,O])};for(let y of this.plugins)if(typeof y=="object")for(let S in y){if(!r[S]&&/^[A-Z]/.test(S))throw new Error(
`Unknown event ${S} in ${y.postcssPlugin}. Try to update PostCSS (${this.processor.version} now).`);if(!n[S])if(typeof y[S]=="object")for(let O in y[S])O==="*"?x(y,S,y[S][O]):x(y,S+"-"+O.toLowerCase(),
y[S][O]);else typeof y[S]=="function"&&x(y,S,y[S])}this.hasListener=Object.keys(this.listeners).length>0}async runAsync(){this.plugin=0;for(let x=0;x<this.plugins.length;x++){let y=this.plugins[x],S=this.
runOnRoot(y);if(i(S))try{await S}catch(O){throw this.handleError(O)}}if(this.prepareVisitors(),this.hasListener){let x=this.result.root;for(;!x[v];){x[v]=!0;let y=[f(x)];for(;y.length>0;){let S=this.visitTick(
y);if(i(S))try{await S}catch(O){let M=y[y.length-1].node;throw this.handleError(O,M)}}}if(this.listeners.OnceExit)for(let[y,S]of this.listeners.OnceExit){this.result.lastPlugin=y;try{if(x.type==="docu\
ment"){let O=x.nodes.map(M=>S(M,this.helpers));await Promise.all(O)}else await S(x,this.helpers)}catch(O){throw this.handleError(O)}}}return this.processed=!0,this.stringify()}runOnRoot(x){this.result.
lastPlugin=x;try{if(typeof x=="object"&&x.Once){if(this.result.root.type==="document"){let y=this.result.root.nodes.map(S=>x.Once(S,this.helpers));return i(y[0])?Promise.all(y):y}return x.Once(this.result.
root,this.helpers)}else if(typeof x=="function")return x(this.result.root,this.result)}catch(y){throw this.handleError(y)}}stringify(){if(this.error)throw this.error;if(this.stringified)return this.result;
this.stringified=!0,this.sync();let x=this.result.opts,y=g;x.syntax&&(y=x.syntax.stringify),x.stringifier&&(y=x.stringifier),y.stringify&&(y=y.stringify);let S=this.result.root.source;if(x.map===void 0&&
!(S&&S.input&&S.input.map)){let M="";return y(this.result.root,R=>{M+=R}),this.result.css=M,this.result}let O=new p(y,this.result.root,this.result.opts).generate();return this.result.css=O[0],this.result.
map=O[1],this.result}sync(){if(this.error)throw this.error;if(this.processed)return this.result;if(this.processed=!0,this.processing)throw this.getAsyncError();for(let x of this.plugins)if(i(this.runOnRoot(
x)))throw this.getAsyncError();if(this.prepareVisitors(),this.hasListener){let x=this.result.root;for(;!x[v];)x[v]=!0,this.walkSync(x);if(this.listeners.OnceExit)if(x.type==="document")for(let y of x.
nodes)this.visitSync(this.listeners.OnceExit,y);else this.visitSync(this.listeners.OnceExit,x)}return this.result}then(x,y){return this.async().then(x,y)}toString(){return this.css}visitSync(x,y){for(let[
S,O]of x){this.result.lastPlugin=S;let M;try{M=O(y,this.helpers)}catch(R){throw this.handleError(R,y.proxyOf)}if(y.type!=="root"&&y.type!=="document"&&!y.parent)return!0;if(i(M))throw this.getAsyncError()}}visitTick(x){
let y=x[x.length-1],{node:S,visitors:O}=y;if(S.type!=="root"&&S.type!=="document"&&!S.parent){x.pop();return}if(O.length>0&&y.visitorIndex<O.length){let[R,A]=O[y.visitorIndex];y.visitorIndex+=1,y.visitorIndex===
O.length&&(y.visitors=[],y.visitorIndex=0),this.result.lastPlugin=R;try{return A(S.toProxy(),this.helpers)}catch(P){throw this.handleError(P,S)}}if(y.iterator!==0){let R=y.iterator;y.descending&&(y.descending=
!1,S.indexes[R]+=1);let A;for(;A=S.nodes[S.indexes[R]];){if(!A[v]){A[v]=!0,y.descending=!0,x.push(f(A));return}S.indexes[R]+=1}y.iterator=0,delete S.indexes[R]}let M=y.events;for(;y.eventIndex<M.length;){
let R=M[y.eventIndex];if(y.eventIndex+=1,R===t){S.nodes&&S.nodes.length&&(S[v]=!0,y.iterator=S.getIterator());return}else if(this.listeners[R]){y.visitors=this.listeners[R];return}}x.pop()}walkSync(x){
x[v]=!0;let y=[{eventIndex:0,events:a(x),iterator:0,node:x}];for(;y.length>0;){let S=y[y.length-1],O=S.node;if(S.iterator!==0){let M=S.iterator;S.descending&&(S.descending=!1,O.indexes[M]+=1);let R,A=!1;
for(;R=O.nodes[O.indexes[M]];){if(!R[v]){R[v]=!0,S.descending=!0,y.push({eventIndex:0,events:a(R),iterator:0,node:R}),A=!0;break}O.indexes[M]+=1}if(A)continue;S.iterator=0,delete O.indexes[M]}if(S.eventIndex<
S.events.length){let M=S.events[S.eventIndex];if(S.eventIndex+=1,M===t)O.nodes&&O.nodes.length&&(S.iterator=O.getIterator());else{let R=this.listeners[M];R&&this.visitSync(R,O.toProxy())&&y.pop()}continue}
y.pop()}}warnings(){return this.sync().warnings()}};N.registerPostcss=C=>{m=C},l.exports=N,N.default=N,b.registerLazyResult(N),c.registerLazyResult(N)})),Tr=k(((e,l)=>{var u=it(),c=Me(),p=Ae(),w=ne(),
h=nt(),b=class{get content(){return this.result.css}get css(){return this.result.css}get map(){return this.result.map}get messages(){return[]}get opts(){return this.result.opts}get processor(){return this.
result.processor}get root(){if(this._root)return this._root;let g,v=c;try{g=v(this._css,this._opts)}catch(E){this.error=E}if(this.error)throw this.error;return this._root=g,g}get[Symbol.toStringTag](){
return"NoWorkResult"}constructor(g,v,E){v=v.toString(),this.stringified=!1,this._processor=g,this._css=v,this._opts=E,this._map=void 0;let o=w;this.result=new p(this._processor,void 0,this._opts),this.
result.css=v;let s=this;Object.defineProperty(this.result,"root",{get(){return s.root}});let r=new u(o,void 0,this._opts,v);if(r.isMap()){let[n,t]=r.generate();n&&(this.result.css=n),t&&(this.result.map=
t)}else r.clearAnnotation(),this.result.css=r.css}async(){return this.error?Promise.reject(this.error):Promise.resolve(this.result)}catch(g){return this.async().catch(g)}finally(g){return this.async().
finally(g)}sync(){if(this.error)throw this.error;return this.result}then(g,v){return this.async().then(g,v)}toString(){return this._css}warnings(){return[]}};l.exports=b,b.default=b})),Dr=k(((e,l)=>{var u=Re(),
c=ot(),p=Tr(),w=te(),h=class{constructor(b=[]){this.version="8.5.32",this.plugins=this.normalize(b)}normalize(b){let g=[];for(let v of b)if(v.postcss===!0?v=v():v.postcss&&(v=v.postcss),typeof v=="obj\
ect"&&Array.isArray(v.plugins))g=g.concat(v.plugins);else if(typeof v=="object"&&v.postcssPlugin)g.push(v);else if(typeof v=="function")g.push(v);else if(!(typeof v=="object"&&(v.parse||v.stringify)))
throw new Error(v+" is not a PostCSS plugin");return g}process(b,g={}){return!this.plugins.length&&!g.parser&&!g.stringifier&&!g.syntax?new p(this,b,g):new c(this,b,g)}use(b){return this.plugins=this.
plugins.concat(this.normalize([b])),this}};l.exports=h,h.default=h,w.registerProcessor(h),u.registerProcessor(h)})),T=Ot(k(((e,l)=>{var u=Oe(),c=le(),p=q(),w=Ne(),h=ue(),b=Re(),g=kr(),v=fe(),E=ot(),o=rt(),
s=ae(),r=Me(),n=Dr(),t=Ae(),i=te(),a=_e(),f=ne(),d=st();function m(...N){return N.length===1&&Array.isArray(N[0])&&(N=N[0]),new n(N)}m.plugin=function(C,x){let y=!1;function S(...M){console&&console.warn&&
!y&&(y=!0,console.warn(C+`: postcss.plugin was deprecated. Migration guide:
https://evilmartians.com/chronicles/postcss-8-plugin-migration`),process.env.LANG&&process.env.LANG.startsWith("zh")&&console.warn(C+`: \u91CC\u9762 postcss.plugin \u88AB\u5F03\u7528. \u8FC1\u79FB\u6307\u5357:
https://www.w3ctech.com/topic/2226`));let R=x(...M);return R.postcssPlugin=C,R.postcssVersion=new n().version,R}let O;return Object.defineProperty(S,"postcss",{get(){return O||(O=S()),O}}),S.process=function(M,R,A){
return m([S(A)]).process(M,R)},S},m.stringify=f,m.parse=r,m.fromJSON=g,m.list=o,m.comment=N=>new c(N),m.atRule=N=>new u(N),m.decl=N=>new h(N),m.rule=N=>new a(N),m.root=N=>new i(N),m.document=N=>new b(
N),m.CssSyntaxError=w,m.Declaration=h,m.Container=p,m.Processor=n,m.Document=b,m.Comment=c,m.Warning=d,m.AtRule=u,m.Result=t,m.Input=v,m.Rule=a,m.Root=i,m.Node=s,E.registerPostcss(m),l.exports=m,m.default=
m}))(),1),Jr=T.default;T.default.stringify;T.default.fromJSON;T.default.plugin;T.default.parse;T.default.list;T.default.document;T.default.comment;T.default.atRule;T.default.rule;T.default.decl;T.default.
root;T.default.CssSyntaxError;T.default.Declaration;T.default.Container;T.default.Processor;T.default.Document;T.default.Comment;T.default.Warning;T.default.AtRule;T.default.Result;T.default.Input;T.default.
Rule;T.default.Root;T.default.Node;var ft=2,Ur="script, noscript, template, meta, base, link, source, input[type=hidden]",Br=/^(on.*|srcdoc|srcset|rr_src|rr_media.*|ping|nonce)$/i,lt=/(?!)/,[zr,Fr]=[2e6,1e3];function jr(e){let{width:l,
height:u}=e.getBoundingClientRect(),[c,p]=e instanceof HTMLImageElement?[e.naturalWidth||l,e.naturalHeight||u]:[e.width,e.height];if(!l||!u||!c||!p)return"";let w=Math.min(Fr,Math.max(l,u))/Math.max(c,
p),h=document.createElement("canvas");[h.width,h.height]=[Math.ceil(c*w),Math.ceil(p*w)];try{return h.getContext("2d")?.drawImage(e,0,0,h.width,h.height),h.toDataURL("image/webp",.7)}catch{return""}}function Wr(e,l,u){
let{width:c,height:p}=getComputedStyle(e);Object.assign(l,{tagName:"img",childNodes:[]}),Object.assign(l.attributes,{rr_width:c,rr_height:p},u&&{rr_dataURL:u})}var ut=e=>[...e.adoptedStyleSheets].map(
l=>({id:Ce(),type:ft,tagName:"style",attributes:{_cssText:Z(l)??""},childNodes:[],isShadow:e!==document}));function $r(e,l,u){let c=zr,p=w=>{"childNodes"in w&&(w.childNodes=w.childNodes.filter(p));let h=l.
getNode(w.id);if(w.type!==ft||!(h instanceof Element))return!(h instanceof Comment);for(let g of Object.keys(w.attributes))Br.test(g)&&delete w.attributes[g];let b=w;if(h instanceof HTMLImageElement||
h instanceof HTMLCanvasElement){let g=c>0?jr(h):"";c-=g.length,Wr(h,w,g)}return h.matches("input[type=password]")&&w.attributes.value&&(w.attributes.value="\u2022\u2022\u2022"),h.matches("iframe, fram\
e")&&(b.ref=u(h)),h.matches(":popover-open")&&(b.popped=!0),h.shadowRoot&&w.childNodes.push(...ut(h.shadowRoot)),h===document.head&&w.childNodes.push(...ut(document)),!h.matches(Ur)||"_cssText"in w.attributes};
p(e)}function qr(e){let l=Ge(),u=Ke(document,{mirror:l,blockClass:lt,maskTextClass:lt});return u&&$r(u,l,e),{url:location.href,window:[innerWidth,innerHeight],root:u}}

;darn.addOn("snapshot", module.exports);
})({ exports: {} });
