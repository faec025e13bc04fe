"use strict";(()=>{var at=Object.create,Ie=Object.defineProperty,lt=Object.getOwnPropertyDescriptor,ut=Object.getOwnPropertyNames,ft=Object.getPrototypeOf,ke=Object.prototype.hasOwnProperty,I=(s,u)=>()=>(u||(s((u={exports:{}}).
exports,u,u.exports),s=null),u.exports),ct=(s,u,l,p)=>{if(u&&typeof u=="object"||typeof u=="function")for(var g=ut(u),w=0,f=g.length,y;w<f;w++)y=g[w],!ke.call(s,y)&&y!==l&&Ie(s,y,{get:(d=>u[d]).bind(null,
y),enumerable:!(p=lt(u,y))||p.enumerable});return s},ht=(s,u,l)=>(l=s!=null?at(ft(s)):{},ct(u||!s||!s.__esModule||!ke.call(s,"default")?Ie(l,"default",{value:s,enumerable:!0}):l,s)),P=(function(s){return s[s.
Document=0]="Document",s[s.DocumentType=1]="DocumentType",s[s.Element=2]="Element",s[s.Text=3]="Text",s[s.CDATA=4]="CDATA",s[s.Comment=5]="Comment",s})({}),Ee={Node:["childNodes","parentNode","parentE\
lement","textContent","ownerDocument","firstChild","lastChild","nextSibling","previousSibling"],ShadowRoot:["host","styleSheets"],Element:["shadowRoot","querySelector","querySelectorAll"],MutationObserver:[]},
Oe={Node:["contains","getRootNode"],ShadowRoot:["getSelection"],Element:[],MutationObserver:["constructor"]},V={},le={},Ne=0;function pt(s){let u=globalThis?.Zone?.__symbol__?.(s);if(u&&globalThis[u])
return globalThis[u]}function ce(s){if(V[s])return V[s];let u=(pt(s)||globalThis[s]).prototype,l=s in Ee?Ee[s]:void 0,p=!!(l&&l.every(y=>!!Object.getOwnPropertyDescriptor(u,y)?.get?.toString().includes(
"[native code]"))),g=s in Oe?Oe[s]:void 0,w=!!(g&&g.every(y=>typeof u[y]=="function"&&u[y]?.toString().includes("[native code]")));if(p&&w)return V[s]=u,u;let f;try{f=document.createElement("iframe"),
f.style.display="none",document.body.appendChild(f);let y=f.contentWindow[s].prototype;if(!y)throw new Error("no prototype on untainted constructor");let d=navigator.userAgent;return d.includes("Safar\
i")&&!d.includes("Chrome")?(f.classList.add("rr-block"),f.setAttribute("__rrwebUntaintedMutationObserver",""),le[s]=()=>f?.remove()):f.remove(),V[s]=y,y}catch{return f?.remove(),u}}var Re={};function F(s,u,l){
let p=Re[s]?.[l];if(p)return p.call(u);let g=ce(s),w=Object.getOwnPropertyDescriptor(g,l)?.get;return w?((Re[s]||={})[l]=w,w.call(u)):u[l]}var ae={};function Le(s,u,l){let p=`${s}.${String(l)}`;if(ae[p])
return ae[p].bind(u);let g=ce(s)[l];return typeof g!="function"?u[l]:(ae[p]=g,g.bind(u))}function dt(s){return F("Node",s,"ownerDocument")}function mt(s){return F("Node",s,"childNodes")}function gt(s){
return F("Node",s,"parentNode")}function yt(s){return F("Node",s,"parentElement")}function wt(s){return F("Node",s,"textContent")}function bt(s){return F("Node",s,"firstChild")}function vt(s){return F(
"Node",s,"lastChild")}function xt(s){return F("Node",s,"nextSibling")}function St(s){return F("Node",s,"previousSibling")}function Ct(s,u){return Le("Node",s,"contains")(u)}function Et(s){return Le("N\
ode",s,"getRootNode")()}function Ot(s){return!s||!("host"in s)?null:F("ShadowRoot",s,"host")}function Nt(s){return s.styleSheets}function Rt(s){return!s||!("shadowRoot"in s)?null:F("Element",s,"shadow\
Root")}function At(s,u){return F("Element",s,"querySelector")(u)}function _t(s,u){return F("Element",s,"querySelectorAll")(u)}function Mt(){let s=ce("MutationObserver");Ne++;let u=!1;return[s.constructor,
()=>{if(u||(u=!0,--Ne!==0))return;let l=le.MutationObserver;if(l)try{l()}finally{delete V.MutationObserver,delete le.MutationObserver}}]}var Te=Date.now;/[1-9][0-9]{12}/.test(Date.now().toString())||(Te=
()=>new Date().getTime());function It(s,u,l){try{if(!(u in s))return()=>{};let p=s[u],g=l(p);return typeof g=="function"&&(g.prototype=g.prototype||{},Object.defineProperties(g,{__rrweb_original__:{enumerable:!1,
value:p}})),s[u]=g,()=>{s[u]=p}}catch{return()=>{}}}var kt={ownerDocument:dt,childNodes:mt,parentNode:gt,parentElement:yt,textContent:wt,firstChild:bt,lastChild:vt,nextSibling:xt,previousSibling:St,contains:Ct,
getRootNode:Et,host:Ot,styleSheets:Nt,shadowRoot:Rt,querySelector:At,querySelectorAll:_t,nowTimestamp:Te,mutationObserverCtor:Mt,patch:It};function Lt(s){return s.nodeType===s.ELEMENT_NODE}var Pe=class{idNodeMap=new Map;nodeMetaMap=new WeakMap;getId(s){return s?this.getMeta(s)?.id??-1:-1}getNode(s){return this.idNodeMap.get(s)||null}getIds(){return Array.from(this.idNodeMap.keys())}getMeta(s){
return this.nodeMetaMap.get(s)||null}removeNodeFromMap(s){let u=this.getId(s);this.idNodeMap.delete(u),s.childNodes&&s.childNodes.forEach(p=>this.removeNodeFromMap(p));let l=kt.shadowRoot(s);l&&this.removeNodeFromMap(
l)}has(s){return this.idNodeMap.has(s)}hasNode(s){return this.nodeMetaMap.has(s)}add(s,u){let l=u.id;this.idNodeMap.set(l,s),this.nodeMetaMap.set(s,u)}replace(s,u){let l=this.getNode(s);if(l){let p=this.
nodeMetaMap.get(l);p&&this.nodeMetaMap.set(u,p)}this.idNodeMap.set(s,u)}reset(){this.idNodeMap=new Map,this.nodeMetaMap=new WeakMap}};function De(){return new Pe}function Tt(s,u){return!s||!u||s.type!==u.type?!1:s.type===P.Document?s.compatMode===u.compatMode:s.type===P.DocumentType?s.name===u.name&&s.publicId===u.publicId&&s.systemId===u.systemId:s.type===P.Comment||
s.type===P.Text||s.type===P.CDATA?s.textContent===u.textContent:s.type===P.Element?s.tagName===u.tagName&&JSON.stringify(s.attributes)===JSON.stringify(u.attributes)&&s.isSVG===u.isSVG&&s.needBlock===
u.needBlock:!1}function Pt(s,u){let l;try{l=new URL(s,u??window.location.href)}catch{return null}return l.pathname.match(/\.([0-9a-z]+)(?:$)/i)?.[1]??null}var Ue="(?:/\\*[^*]*\\*/)|[\\s;]",hr=new RegExp(`${Ue}|\\b(0)px?`,"g"),pr=new RegExp(Ue,"g");var Ae=new RegExp(/(max|min)-device-(width|height)/.source,"g"),Dt={postcssPlugin:"postcss-custom-selectors",prepare(){return{postcssPlugin:"postcss-custom-selectors",AtRule:function(s){s.params.match(
Ae)&&(s.params=s.params.replace(Ae,"$1-$2"))}}}},Ut={postcssPlugin:"postcss-hover-classes",prepare:function(){let s=[];return{Rule:function(u){s.indexOf(u)===-1&&(s.push(u),u.selectors.forEach(function(l){
l.includes(":hover")&&(u.selector+=`,
`+l.replace(/:hover/g,".\\:hover"))}))}}}},Bt=I(((s,u)=>{var l=String,p=function(){return{isColorSupported:!1,reset:l,bold:l,dim:l,italic:l,underline:l,inverse:l,hidden:l,strikethrough:l,black:l,red:l,
green:l,yellow:l,blue:l,magenta:l,cyan:l,white:l,gray:l,bgBlack:l,bgRed:l,bgGreen:l,bgYellow:l,bgBlue:l,bgMagenta:l,bgCyan:l,bgWhite:l,blackBright:l,redBright:l,greenBright:l,yellowBright:l,blueBright:l,
magentaBright:l,cyanBright:l,whiteBright:l,bgBlackBright:l,bgRedBright:l,bgGreenBright:l,bgYellowBright:l,bgBlueBright:l,bgMagentaBright:l,bgCyanBright:l,bgWhiteBright:l}};u.exports=p(),u.exports.createColors=
p})),z=I(((s,u)=>{u.exports={}})),he=I(((s,u)=>{var l=Bt(),p=z(),g=class Be extends Error{constructor(f,y,d,h,C,o){super(f),this.name="CssSyntaxError",this.reason=f,C&&(this.file=C),h&&(this.source=h),
o&&(this.plugin=o),typeof y<"u"&&typeof d<"u"&&(typeof y=="number"?(this.line=y,this.column=d):(this.line=y.line,this.column=y.column,this.endLine=d.line,this.endColumn=d.column)),this.setMessage(),Error.
captureStackTrace&&Error.captureStackTrace(this,Be)}setMessage(){this.message=this.plugin?this.plugin+": ":"",this.message+=this.file?this.file:"<css input>",typeof this.line<"u"&&(this.message+=":"+this.
line+":"+this.column),this.message+=": "+this.reason}showSourceCode(f){if(!this.source)return"";let y=this.source;f==null&&(f=l.isColorSupported);let d=e=>e,h=e=>e,C=e=>e;if(f){let{bold:e,gray:i,red:a}=l.
createColors(!0);h=c=>e(a(c)),d=c=>i(c),p&&(C=c=>p(c))}let o=y.split(/\r?\n/),r=Math.max(this.line-3,0),t=Math.min(this.line+2,o.length),n=String(t).length;return o.slice(r,t).map((e,i)=>{let a=r+1+i,
c=" "+(" "+a).slice(-n)+" | ";if(a===this.line){if(e.length>160){let b=20,O=Math.max(0,this.column-b),E=Math.max(this.column+b,this.endColumn+b),v=e.slice(O,E),m=d(c.replace(/\d/g," "))+e.slice(0,Math.
min(this.column-1,19)).replace(/[^\t]/g," ");return h(">")+d(c)+C(v)+`
 `+m+h("^")}let x=d(c.replace(/\d/g," "))+e.slice(0,this.column-1).replace(/[^\t]/g," ");return h(">")+d(c)+C(e)+`
 `+x+h("^")}return" "+d(c)+C(e)}).join(`
`)}toString(){let f=this.showSourceCode();return f&&(f=`

`+f+`
`),this.name+": "+this.message+f}};u.exports=g,g.default=g})),Fe=I(((s,u)=>{var l=/[\t\n\f\r "#'()/;[\\\]{}]/,p={after:`
`,beforeClose:`
`,beforeComment:`
`,beforeDecl:`
`,beforeOpen:" ",beforeRule:`
`,colon:": ",commentLeft:" ",commentRight:" ",emptyBody:"",indent:"    ",semicolon:!1};function g(C){return C[0].toUpperCase()+C.slice(1)}function w(C,o){let r="@"+o.name,t=o.params?C.rawValue(o,"para\
ms"):"",n=o.raws.afterName;return typeof n>"u"?n=t?" ":"":n===""&&t&&!l.test(t[0])&&(n=" "),r+n+t}function f(C){if(!C.prop.startsWith("--"))return!1;let o=C.raws.before;return typeof o>"u"||!/[^\s;]$/.
test(o)}function y(C,o,r){let t=r.nodes,n=t.length-1;for(;n>0&&t[n].type==="comment";)n-=1;let e=C.raw(r,"semicolon"),i=r.type==="document";for(let a=t.length-1;a>=0;a--){let c=t[a],x=n!==a||e;!x&&a<t.
length-1&&(c.type==="atrule"&&!c.nodes||c.type==="decl"&&f(c))&&(x=!0),o.push({document:i,node:c,semicolon:x})}}function d(C,o,r,t){let n=C.raw(r,"between","beforeOpen");C.builder(t+n+"{",r,"start");let e=r.
nodes&&r.nodes.length,i=()=>{let a=e?C.raw(r,"after"):C.raw(r,"after","emptyBody");a&&C.builder(a),C.builder("}",r,"end"),r.type==="rule"&&r.raws.ownSemicolon&&C.builder(r.raws.ownSemicolon,r,"end")};
e?(o.push(i),y(C,o,r)):i()}var h=class ze{constructor(o){this.builder=o}atrule(o,r){let t=w(this,o);if(o.nodes)this.block(o,t);else{let n=(o.raws.between||"")+(r?";":"");this.builder(t+n,o)}}beforeAfter(o,r){
let t;o.type==="decl"?t=this.raw(o,null,"beforeDecl"):o.type==="comment"?t=this.raw(o,null,"beforeComment"):r==="before"?t=this.raw(o,null,"beforeRule"):t=this.raw(o,null,"beforeClose");let n=o.parent,
e=0;for(;n&&n.type!=="root";)e+=1,n=n.parent;if(t.includes(`
`)){let i=this.raw(o,null,"indent");if(i.length)for(let a=0;a<e;a++)t+=i}return t}block(o,r){let t=this.raw(o,"between","beforeOpen");this.builder(r+t+"{",o,"start");let n;o.nodes&&o.nodes.length?(this.
body(o),n=this.raw(o,"after")):n=this.raw(o,"after","emptyBody"),n&&this.builder(n),this.builder("}",o,"end")}body(o){let r=ze.prototype,t=["atrule","block","body","rule","stringify"].every(e=>this[e]===
r[e]),n=[];for(y(this,n,o);n.length>0;){let e=n.pop();if(typeof e=="function"){e();continue}let i=e.node,a=this.raw(i,"before");a&&this.builder(a),t&&i.type==="rule"?d(this,n,i,this.rawValue(i,"select\
or")):t&&i.type==="atrule"&&i.nodes?d(this,n,i,w(this,i)):this.stringify(i,e.semicolon)}}comment(o){let r=this.raw(o,"left","commentLeft"),t=this.raw(o,"right","commentRight");this.builder("/*"+r+o.text+
t+"*/",o)}decl(o,r){let t=o.raws,n=this.raw(o,"between","colon"),e=o.prop+n+this.rawValue(o,"value");o.important&&(e+=t.important||" !important"),r&&(e+=";"),this.builder(e,o)}document(o){this.body(o)}raw(o,r,t){
let n;if(t||(t=r),r&&(n=o.raws[r],typeof n<"u"))return n;let e=o.parent;if(t==="before"&&(!e||e.type==="root"&&e.first===o||e&&e.type==="document"))return"";if(!e)return p[t];let i=o.root(),a=i.rawCache||
(i.rawCache={});if(typeof a[t]<"u")return a[t];if(t==="before"||t==="after")return this.beforeAfter(o,t);{let c="raw"+g(t);this[c]?n=this[c](i,o):i.walk(x=>{if(n=x.raws[r],typeof n<"u")return!1})}return typeof n>
"u"&&(n=p[t]),a[t]=n,n}rawBeforeClose(o){let r;return o.walk(t=>{if(t.nodes&&t.nodes.length>0&&typeof t.raws.after<"u")return r=t.raws.after,r.includes(`
`)&&(r=r.replace(/[^\n]+$/,"")),!1}),r&&(r=r.replace(/\S/g,"")),r}rawBeforeComment(o,r){let t;return o.walkComments(n=>{if(typeof n.raws.before<"u")return t=n.raws.before,t.includes(`
`)&&(t=t.replace(/[^\n]+$/,"")),!1}),typeof t>"u"?t=this.raw(r,null,"beforeDecl"):t&&(t=t.replace(/\S/g,"")),t}rawBeforeDecl(o,r){let t;return o.walkDecls(n=>{if(typeof n.raws.before<"u")return t=n.raws.
before,t.includes(`
`)&&(t=t.replace(/[^\n]+$/,"")),!1}),typeof t>"u"?t=this.raw(r,null,"beforeRule"):t&&(t=t.replace(/\S/g,"")),t}rawBeforeOpen(o){let r;return o.walk(t=>{if(t.type!=="decl"&&(r=t.raws.between,typeof r<"\
u"))return!1}),r}rawBeforeRule(o){let r;return o.walk(t=>{if(t.nodes&&(t.parent!==o||o.first!==t)&&typeof t.raws.before<"u")return r=t.raws.before,r.includes(`
`)&&(r=r.replace(/[^\n]+$/,"")),!1}),r&&(r=r.replace(/\S/g,"")),r}rawColon(o){let r;return o.walkDecls(t=>{if(typeof t.raws.between<"u")return r=t.raws.between.replace(/[^\s:]/g,""),!1}),r}rawEmptyBody(o){
let r;return o.walk(t=>{if(t.nodes&&t.nodes.length===0&&(r=t.raws.after,typeof r<"u"))return!1}),r}rawIndent(o){if(o.raws.indent)return o.raws.indent;let r;return o.walk(t=>{let n=t.parent;if(n&&n!==o&&
n.parent&&n.parent===o&&typeof t.raws.before<"u"){let e=t.raws.before.split(`
`);return r=e[e.length-1],r=r.replace(/\S/g,""),!1}}),r}rawSemicolon(o){let r;return o.walk(t=>{if(t.nodes&&t.nodes.length&&t.last.type==="decl"&&(r=t.raws.semicolon,typeof r<"u"))return!1}),r}rawValue(o,r){
let t=o[r],n=o.raws[r];return n&&n.value===t?n.raw:t}root(o){!(o.parent&&o.parent.type==="document")&&o.source&&o.source.input.hasBOM&&this.builder("\uFEFF",o,"start"),this.body(o),o.raws.after&&this.
builder(o.raws.after)}rule(o){this.block(o,this.rawValue(o,"selector")),o.raws.ownSemicolon&&this.builder(o.raws.ownSemicolon,o,"end")}stringify(o,r){if(!this[o.type])throw new Error("Unknown AST node\
 type "+o.type+". Maybe you need to change PostCSS stringifier.");this[o.type](o,r)}};u.exports=h,h.default=h})),Q=I(((s,u)=>{var l=Fe(),p=/(<)(\/?style\b)/gi,g=/(<)(!--)/g;function w(h){return h.includes(
"<")?h.replace(p,"\\3c $2").replace(g,"\\3c $2"):h}function f(h,C,o){let r=[],t=0,n=0;for(let e=0;e<h.length;e+=3){let i=n,a=t+h[e].length;for(;t<a;)C[t]===o[n]?(t+=1,n+=1):(t+=1,n+=4);r.push(o.slice(
i,n))}return r}var y=class extends l{escapeHTML(h){let C=this.builder,o,r;if(this.builder=(n,e,i)=>{o?(r+=n,o.push(n,e,i)):n.includes("<")?(r=n,o=[n,e,i]):C(n,e,i)},h(),this.builder=C,!o)return;let t=w(
r);if(t===r)for(let n=0;n<o.length;n+=3)C(o[n],o[n+1],o[n+2]);else{let n=f(o,r,t);for(let e=0;e<o.length;e+=3)C(n[e/3],o[e+1],o[e+2])}}root(h){h.parent&&h.parent.type==="document"?(this.escapeHTML(()=>this.
body(h)),h.raws.after&&this.builder(h.raws.after)):this.escapeHTML(()=>super.root(h))}};function d(h,C){let o=new y(C);h.type==="root"||h.type==="document"?o.stringify(h):o.escapeHTML(()=>o.stringify(
h))}u.exports=d,d.default=d})),K=I(((s,u)=>{u.exports.isClean=Symbol("isClean"),u.exports.my=Symbol("my")})),X=I(((s,u)=>{var l=he(),p=Fe(),g=Q(),{isClean:w,my:f}=K();function y(C,o){let r=new C.constructor,
t=[[C,r,o]];for(;t.length>0;){let[n,e,i]=t.pop();for(let a in n){if(!Object.prototype.hasOwnProperty.call(n,a)||a==="proxyCache")continue;let c=n[a],x=typeof c;if(a==="parent"&&x==="object")i&&(e[a]=i);else if(a===
"source")e[a]=c;else if(Array.isArray(c)){let b=[];e[a]=b;for(let O of c){let E=new O.constructor;b.push(E),t.push([O,E,e])}}else{if(x==="object"&&c!==null){let b=new c.constructor;t.push([c,b,void 0]),
c=b}e[a]=c}}}return r}function d(C,o){if(o&&typeof o.offset<"u")return o.offset;let r=1,t=1,n=0;for(let e=0;e<C.length;e++){if(t===o.line&&r===o.column){n=e;break}C[e]===`
`?(r=1,t+=1):r+=1}return n}var h=class ue{get proxyOf(){return this}constructor(o={}){this.raws={},this[w]=!1,this[f]=!0;for(let r of Object.keys(o))if(r!=="__proto__")if(r==="nodes"){this.nodes=[];for(let t of o[r])
typeof t.clone=="function"&&t.parent?this.append(t.clone()):this.append(t)}else this[r]=o[r]}addToError(o){if(o.postcssNode=this,o.stack&&this.source&&/\n\s{4}at /.test(o.stack)){let r=this.source;o.stack=
o.stack.replace(/\n\s{4}at /,`$&${r.input.from}:${r.start.line}:${r.start.column}$&`)}return o}after(o){return this.parent.insertAfter(this,o),this}assign(o={}){for(let r in o)this[r]=o[r];return this}before(o){
return this.parent.insertBefore(this,o),this}cleanRaws(o){delete this.raws.before,delete this.raws.after,o||delete this.raws.between}clone(o={}){let r=y(this);for(let t in o)r[t]=o[t];return r}cloneAfter(o={}){
let r=this.clone(o);return this.parent.insertAfter(this,r),r}cloneBefore(o={}){let r=this.clone(o);return this.parent.insertBefore(this,r),r}error(o,r={}){if(this.source){let{end:t,start:n}=this.rangeBy(
r);return this.source.input.error(o,{column:n.column,line:n.line},{column:t.column,line:t.line},r)}return new l(o)}getProxyProcessor(){return{get(o,r){return r==="proxyOf"?o:r==="root"?()=>o.root().toProxy():
o[r]},set(o,r,t){return o[r]===t||(o[r]=t,(r==="prop"||r==="value"||r==="name"||r==="params"||r==="important"||r==="text")&&o.markDirty()),!0}}}markClean(){this[w]=!0}markDirty(){if(this[w]){this[w]=!1;
let o=this;for(;o=o.parent;)o[w]=!1}}next(){if(!this.parent)return;let o=this.parent.index(this);return this.parent.nodes[o+1]}positionBy(o={}){let r="document"in this.source.input?this.source.input.document:
this.source.input.css,t={column:this.source.start.column,line:this.source.start.line,offset:d(r,this.source.start)};if(o.index)t=this.positionInside(o.index);else if(o.word){let n=r.slice(d(r,this.source.
start),this.rangeBy().end.offset).indexOf(o.word);n!==-1&&(t=this.positionInside(n))}return t}positionInside(o){let r=this.source.start.column,t=this.source.start.line,n="document"in this.source.input?
this.source.input.document:this.source.input.css,e=d(n,this.source.start),i=e+o;for(let a=e;a<i;a++)n[a]===`
`?(r=1,t+=1):r+=1;return{column:r,line:t,offset:i}}prev(){if(!this.parent)return;let o=this.parent.index(this);return this.parent.nodes[o-1]}rangeBy(o={}){let r="document"in this.source.input?this.source.
input.document:this.source.input.css,t={column:this.source.start.column,line:this.source.start.line,offset:d(r,this.source.start)},n=this.source.end?{column:this.source.end.column+1,line:this.source.end.
line,offset:typeof this.source.end.offset=="number"?this.source.end.offset:d(r,this.source.end)+1}:{column:t.column+1,line:t.line,offset:t.offset+1};if(o.word){let e=r.slice(d(r,this.source.start),n.offset).
indexOf(o.word);e!==-1&&(t=this.positionInside(e),n=this.positionInside(e+o.word.length))}else o.start?t={column:o.start.column,line:o.start.line,offset:d(r,o.start)}:typeof o.index=="number"&&(t=this.
positionInside(o.index)),o.end?n={column:o.end.column,line:o.end.line,offset:d(r,o.end)}:typeof o.endIndex=="number"?n=this.positionInside(o.endIndex):typeof o.index=="number"&&(n=this.positionInside(
o.index+1));return(n.line<t.line||n.line===t.line&&n.column<=t.column)&&(n={column:t.column+1,line:t.line,offset:t.offset+1}),{end:n,start:t}}raw(o,r){return new p().raw(this,o,r)}remove(){return this.
parent&&this.parent.removeChild(this),this.parent=void 0,this}replaceWith(...o){if(this.parent){let r=this,t=!1;for(let n of o)n===this?t=!0:t?(this.parent.insertAfter(r,n),r=n):this.parent.insertBefore(
r,n);t||this.remove()}return this}root(){let o=this;for(;o.parent&&o.parent.type!=="document";)o=o.parent;return o}toJSON(o,r){let t=r==null;r=r||new Map;let n=[],e=[[this,n,0]];for(let a=0;a<e.length;a++){
let[c,x,b]=e[a],O={};x[b]=O;for(let E in c){if(!Object.prototype.hasOwnProperty.call(c,E)||E==="parent"||E==="proxyCache")continue;let v=c[E];if(Array.isArray(v)){let m=[];O[E]=m;for(let S=0;S<v.length;S++){
let N=v[S];typeof N=="object"&&N.toJSON?N.toJSON===ue.prototype.toJSON?e.push([N,m,S]):m[S]=N.toJSON(null,r):m[S]=N}}else if(typeof v=="object"&&v.toJSON)v.toJSON===ue.prototype.toJSON?e.push([v,O,E]):
O[E]=v.toJSON(null,r);else if(E==="source"){if(v==null)continue;let m=r.get(v.input);m==null&&(m=r.size,r.set(v.input,m)),O[E]={end:v.end,inputId:m,start:v.start}}else O[E]=v}}let i=n[0];return t&&(i.
inputs=[...r.keys()].map(a=>a.toJSON())),i}toProxy(){return this.proxyCache||(this.proxyCache=new Proxy(this,this.getProxyProcessor())),this.proxyCache}toString(o=g){o.stringify&&(o=o.stringify);let r="";
return o(this,t=>{r+=t}),r}warn(o,r,t={}){let n={node:this};for(let e in t)n[e]=t[e];return o.warn(r,n)}};u.exports=h,h.default=h})),Z=I(((s,u)=>{var l=X(),p=class extends l{constructor(g){super(g),this.
type="comment"}};u.exports=p,p.default=p})),ee=I(((s,u)=>{var l=X(),p=class extends l{get variable(){return this.prop.startsWith("--")||this.prop[0]==="$"}constructor(g){g&&typeof g.value<"u"&&typeof g.
value!="string"&&(g={...g,value:String(g.value)}),super(g),this.type="decl"}};u.exports=p,p.default=p})),$=I(((s,u)=>{var l=Z(),p=ee(),g=X(),{isClean:w,my:f}=K(),y,d,h,C;function o(n){let e=n.slice();
for(;e.length>0;){let i=e.pop();if(delete i.source,i.nodes){i.nodes=i.nodes.slice();for(let a of i.nodes)e.push(a)}}return n.slice()}function r(n){let e=[n];for(;e.length>0;){let i=e.pop();if(i[w]=!1,
i.proxyOf.nodes)for(let a of i.proxyOf.nodes)e.push(a)}}var t=class fe extends g{get first(){if(this.proxyOf.nodes)return this.proxyOf.nodes[0]}get last(){if(this.proxyOf.nodes)return this.proxyOf.nodes[this.
proxyOf.nodes.length-1]}append(...e){for(let i of e){let a=this.normalize(i,this.last);for(let c of a)this.proxyOf.nodes.push(c)}return this.markDirty(),this}cleanRaws(e){let i=[this];for(;i.length>0;){
let a=i.pop();if(a!==this&&a.cleanRaws!==fe.prototype.cleanRaws){a.cleanRaws(e);continue}if(g.prototype.cleanRaws.call(a,e),a.nodes)for(let c of a.nodes)i.push(c)}}each(e){if(!this.proxyOf.nodes)return;
let i=this.getIterator(),a,c;for(;this.indexes[i]<this.proxyOf.nodes.length&&(a=this.indexes[i],c=e(this.proxyOf.nodes[a],a),c!==!1);)this.indexes[i]+=1;return delete this.indexes[i],c}every(e){return this.
nodes.every(e)}getIterator(){this.lastEach||(this.lastEach=0),this.indexes||(this.indexes={}),this.lastEach+=1;let e=this.lastEach;return this.indexes[e]=0,e}getProxyProcessor(){return{get(e,i){return i===
"proxyOf"?e:e[i]?i==="each"||typeof i=="string"&&i.startsWith("walk")?(...a)=>e[i](...a.map(c=>typeof c=="function"?(x,b)=>c(x.toProxy(),b):c)):i==="every"||i==="some"?a=>e[i]((c,...x)=>a(c.toProxy(),
...x)):i==="root"?()=>e.root().toProxy():i==="nodes"?e.nodes.map(a=>a.toProxy()):i==="first"||i==="last"?e[i].toProxy():e[i]:e[i]},set(e,i,a){return e[i]===a||(e[i]=a,(i==="name"||i==="params"||i==="s\
elector")&&e.markDirty()),!0}}}index(e){return typeof e=="number"?e:(e.proxyOf&&(e=e.proxyOf),this.proxyOf.nodes.indexOf(e))}insertAfter(e,i){let a=this.index(e),c=this.normalize(i,this.proxyOf.nodes[a]).
reverse();a=this.index(e);for(let b of c)this.proxyOf.nodes.splice(a+1,0,b);let x;for(let b in this.indexes)x=this.indexes[b],a<x&&(this.indexes[b]=x+c.length);return this.markDirty(),this}insertBefore(e,i){
let a=this.index(e),c=a===0?"prepend":!1,x=this.normalize(i,this.proxyOf.nodes[a],c).reverse();a=this.index(e);for(let O of x)this.proxyOf.nodes.splice(a,0,O);let b;for(let O in this.indexes)b=this.indexes[O],
a<=b&&(this.indexes[O]=b+x.length);return this.markDirty(),this}normalize(e,i){if(typeof e=="string")e=o(d(e).nodes);else if(typeof e>"u")e=[];else if(Array.isArray(e)){e=e.slice(0);for(let a of e)a.parent&&
a.parent.removeChild(a,"ignore")}else if(e.type==="root"&&this.type!=="document"){e=e.nodes.slice(0);for(let a of e)a.parent&&a.parent.removeChild(a,"ignore")}else if(e.type)e=[e];else if(e.prop){if(typeof e.
value>"u")throw new Error("Value field is missed in node creation");typeof e.value!="string"&&(e.value=String(e.value)),e=[new p(e)]}else if(e.selector||e.selectors)e=[new C(e)];else if(e.name)e=[new y(
e)];else if(e.text)e=[new l(e)];else throw new Error("Unknown node type in node creation");return e.map(a=>(a[f]||fe.rebuild(a),a=a.proxyOf,a.parent&&a.parent.removeChild(a),a[w]&&r(a),a.raws||(a.raws=
{}),typeof a.raws.before>"u"&&i&&typeof i.raws.before<"u"&&(a.raws.before=i.raws.before.replace(/\S/g,"")),a.parent=this.proxyOf,a))}prepend(...e){e=e.reverse();for(let i of e){let a=this.normalize(i,
this.first,"prepend").reverse();for(let c of a)this.proxyOf.nodes.unshift(c);for(let c in this.indexes)this.indexes[c]=this.indexes[c]+a.length}return this.markDirty(),this}push(e){return e.parent=this,
this.proxyOf.nodes.push(e),this}removeAll(){for(let e of this.proxyOf.nodes)e.parent=void 0;return this.proxyOf.nodes=[],this.markDirty(),this}removeChild(e){e=this.index(e),this.proxyOf.nodes[e].parent=
void 0,this.proxyOf.nodes.splice(e,1);let i;for(let a in this.indexes)i=this.indexes[a],i>=e&&(this.indexes[a]=i-1);return this.markDirty(),this}replaceValues(e,i,a){return a||(a=i,i={}),this.walkDecls(
c=>{i.props&&!i.props.includes(c.prop)||i.fast&&!c.value.includes(i.fast)||(c.value=c.value.replace(e,a))}),this.markDirty(),this}some(e){return this.nodes.some(e)}walk(e){if(!this.proxyOf.nodes)return;
let i=[{iterator:this.getIterator(),node:this.proxyOf}];for(;i.length>0;){let{iterator:a,node:c}=i[i.length-1],x=c.indexes[a];if(x>=c.proxyOf.nodes.length){delete c.indexes[a],i.pop();let E=i[i.length-
1];E&&(E.node.indexes[E.iterator]+=1);continue}let b=c.proxyOf.nodes[x],O;try{O=e(b,x)}catch(E){throw b.addToError(E)}if(O===!1){for(let E of i)delete E.node.indexes[E.iterator];return!1}b.walk&&b.proxyOf.
nodes?i.push({iterator:b.getIterator(),node:b}):c.indexes[a]+=1}}walkAtRules(e,i){return i?e instanceof RegExp?this.walk((a,c)=>{if(a.type==="atrule"&&e.test(a.name))return i(a,c)}):this.walk((a,c)=>{
if(a.type==="atrule"&&a.name===e)return i(a,c)}):(i=e,this.walk((a,c)=>{if(a.type==="atrule")return i(a,c)}))}walkComments(e){return this.walk((i,a)=>{if(i.type==="comment")return e(i,a)})}walkDecls(e,i){
return i?e instanceof RegExp?this.walk((a,c)=>{if(a.type==="decl"&&e.test(a.prop))return i(a,c)}):this.walk((a,c)=>{if(a.type==="decl"&&a.prop===e)return i(a,c)}):(i=e,this.walk((a,c)=>{if(a.type==="d\
ecl")return i(a,c)}))}walkRules(e,i){return i?e instanceof RegExp?this.walk((a,c)=>{if(a.type==="rule"&&e.test(a.selector))return i(a,c)}):this.walk((a,c)=>{if(a.type==="rule"&&a.selector===e)return i(
a,c)}):(i=e,this.walk((a,c)=>{if(a.type==="rule")return i(a,c)}))}};t.registerParse=n=>{d=n},t.registerRule=n=>{C=n},t.registerAtRule=n=>{y=n},t.registerRoot=n=>{h=n},u.exports=t,t.default=t,t.rebuild=
n=>{let e=[n];for(;e.length>0;){let i=e.pop();if(i.type==="atrule"?Object.setPrototypeOf(i,y.prototype):i.type==="rule"?Object.setPrototypeOf(i,C.prototype):i.type==="decl"?Object.setPrototypeOf(i,p.prototype):
i.type==="comment"?Object.setPrototypeOf(i,l.prototype):i.type==="root"&&Object.setPrototypeOf(i,h.prototype),i[f]=!0,i.nodes)for(let a of i.nodes)e.push(a)}}})),pe=I(((s,u)=>{var l=$(),p=class extends l{constructor(g){
super(g),this.type="atrule"}append(...g){return this.proxyOf.nodes||(this.nodes=[]),super.append(...g)}prepend(...g){return this.proxyOf.nodes||(this.nodes=[]),super.prepend(...g)}};u.exports=p,p.default=
p,l.registerAtRule(p)})),de=I(((s,u)=>{var l=$(),p,g,w=class extends l{constructor(f){super({type:"document",...f}),this.nodes||(this.nodes=[])}toResult(f={}){return new p(new g,this,f).stringify()}};
w.registerLazyResult=f=>{p=f},w.registerProcessor=f=>{g=f},u.exports=w,w.default=w})),Ft=I(((s,u)=>{var l="useandom-26T198340PX75pxJACKVERYMINDBUSHWOLF_GQZbfghjklqvwyzrict",p=(w,f=21)=>(y=f)=>{let d="",
h=y|0;for(;h-- >0;)d+=w[Math.random()*w.length|0];return d},g=(w=21)=>{let f="",y=w|0;for(;y-- >0;)f+=l[Math.random()*64|0];return f};u.exports={nanoid:g,customAlphabet:p}})),je=I(((s,u)=>{var{existsSync:l,
readFileSync:p,realpathSync:g}=z(),{dirname:w,isAbsolute:f,join:y,relative:d,sep:h}=z(),{SourceMapConsumer:C,SourceMapGenerator:o}=z();function r(e){try{return g(e)}catch{return e}}function t(e){return Buffer?
Buffer.from(e,"base64").toString():window.atob(e)}var n=class{constructor(e,i){if(i.map===!1)return;i.unsafeMap&&(this.unsafeMap=!0),this.loadAnnotation(e),this.inline=this.startWith(this.annotation,"\
data:");let a=i.map?i.map.prev:void 0,c=this.loadMap(i.from,a);!this.mapFile&&i.from&&(this.mapFile=i.from),this.mapFile&&(this.root=w(this.mapFile)),c&&(this.text=c)}consumer(){return this.consumerCache||
(this.consumerCache=new C(this.json||this.text)),this.consumerCache}decodeInline(e){let i=/^data:application\/json;charset=utf-?8;base64,/,a=/^data:application\/json;base64,/,c=e.match(/^data:application\/json;charset=utf-?8,/)||
e.match(/^data:application\/json,/);if(c)return decodeURIComponent(e.substr(c[0].length));let x=e.match(i)||e.match(a);if(x)return t(e.substr(x[0].length));let b=e.slice(22);throw b=b.slice(0,b.indexOf(
",")),new Error("Unsupported source map encoding "+b)}getAnnotationURL(e){return e.replace(/^\/\*\s*# sourceMappingURL=/,"").trim()}isMap(e){return typeof e!="object"?!1:typeof e.mappings=="string"||typeof e.
_mappings=="string"||Array.isArray(e.sections)}loadAnnotation(e){let i=e.match(/\/\*\s*# sourceMappingURL=/g);if(!i)return;let a=e.lastIndexOf(i.pop()),c=e.indexOf("*/",a);a>-1&&c>-1&&(this.annotation=
this.getAnnotationURL(e.substring(a,c)))}loadFile(e,i,a){if(!a&&!this.unsafeMap){if(!/\.map$/i.test(e)||!i)return;let c=d(r(w(i)),r(e));if(c===".."||c.startsWith(".."+h)||f(c))return}if(this.root=w(e),
l(e))return this.mapFile=e,p(e,"utf-8").toString().trim()}loadMap(e,i){if(i===!1)return!1;if(i){if(typeof i=="string")return i;if(typeof i=="function"){let a=i(e);if(a){let c=this.loadFile(a,e,!0);if(!c)
throw new Error("Unable to load previous source map: "+a.toString());return c}}else{if(i instanceof C)return o.fromSourceMap(i).toString();if(i instanceof o)return i.toString();if(this.isMap(i))return JSON.
stringify(i);throw new Error("Unsupported previous source map format: "+i.toString())}}else{if(this.inline)return this.decodeInline(this.annotation);if(this.annotation){let a=this.annotation;e&&(a=y(w(
e),a));let c=this.loadFile(a,e,!1);if(c)try{this.json=JSON.parse(c.replace(/^\)]}'[^\n]*\n/,""))}catch{return}return c}}}startWith(e,i){return e?e.substr(0,i.length)===i:!1}withContent(){return!!(this.
consumer().sourcesContent&&this.consumer().sourcesContent.length>0)}};u.exports=n,n.default=n})),te=I(((s,u)=>{var{nanoid:l}=Ft(),{isAbsolute:p,resolve:g}=z(),{SourceMapConsumer:w,SourceMapGenerator:f}=z(),
{fileURLToPath:y,pathToFileURL:d}=z(),h=he(),C=je(),o=z(),r=Symbol("lineToIndexCache"),t=!!(w&&f),n=!!(g&&p);function e(a){if(a[r])return a[r];let c=a.css.split(`
`),x=new Array(c.length),b=0;for(let O=0,E=c.length;O<E;O++)x[O]=b,b+=c[O].length+1;return a[r]=x,x}var i=class{get from(){return this.file||this.id}constructor(a,c={}){if(a===null||typeof a>"u"||typeof a==
"object"&&!a.toString)throw new Error(`PostCSS received ${a} instead of CSS string`);if(this.css=a.toString(),this.css[0]==="\uFEFF"||this.css[0]==="\uFFFE"?(this.hasBOM=!0,this.css=this.css.slice(1)):
this.hasBOM=!1,this.document=this.css,c.document&&(this.document=c.document.toString()),c.from&&(!n||/^\w+:\/\//.test(c.from)||p(c.from)?this.file=c.from:this.file=g(c.from)),n&&t){let x=new C(this.css,
c);if(x.text){this.map=x;let b=x.consumer().file;!this.file&&b&&(this.file=this.mapResolve(b))}}this.file||(this.id="<input css "+l(6)+">"),this.map&&(this.map.file=this.from)}error(a,c,x,b={}){let O,
E,v,m,S;if(c&&typeof c=="object"){let _=c,R=x;if(typeof _.offset=="number"){m=_.offset;let L=this.fromOffset(m);c=L.line,x=L.col}else c=_.line,x=_.column,m=this.fromLineAndColumn(c,x);if(typeof R.offset==
"number"){v=R.offset;let L=this.fromOffset(v);E=L.line,O=L.col}else E=R.line,O=R.column,v=this.fromLineAndColumn(R.line,R.column)}else if(x)m=this.fromLineAndColumn(c,x);else{m=c;let _=this.fromOffset(
m);c=_.line,x=_.col}let N=this.origin(c,x,E,O);return N?S=new h(a,N.endLine===void 0?N.line:{column:N.column,line:N.line},N.endLine===void 0?N.column:{column:N.endColumn,line:N.endLine},N.source,N.file,
b.plugin):S=new h(a,E===void 0?c:{column:x,line:c},E===void 0?x:{column:O,line:E},this.css,this.file,b.plugin),S.input={column:x,endColumn:O,endLine:E,endOffset:v,line:c,offset:m,source:this.css},this.
file&&(d&&(S.input.url=d(this.file).toString()),S.input.file=this.file),S}fromLineAndColumn(a,c){return e(this)[a-1]+c-1}fromOffset(a){let c=e(this),x=c[c.length-1],b=0;if(a>=x)b=c.length-1;else{let O=c.
length-2,E;for(;b<O;)if(E=b+(O-b>>1),a<c[E])O=E-1;else if(a>=c[E+1])b=E+1;else{b=E;break}}return{col:a-c[b]+1,line:b+1}}mapResolve(a){return/^\w+:\/\//.test(a)?a:g(this.map.consumer().sourceRoot||this.
map.root||".",a)}origin(a,c,x,b){if(!this.map)return!1;let O=this.map.consumer(),E=O.originalPositionFor({column:c-1,line:a});if(!E.source)return!1;let v;if(typeof x=="number"){let _=O.originalPositionFor(
{column:b-1,line:x});_.source&&(v=_)}let m;p(E.source)?m=d(E.source):m=new URL(E.source,d(this.map.mapFile||g(".")+"/"));let S={column:E.column+1,endColumn:v&&v.column+1,endLine:v&&v.line,line:E.line,
url:m.toString()};if(m.protocol==="file:")if(y)S.file=y(m);else throw new Error("file: protocol is not available in this PostCSS build");let N=O.sourceContentFor(E.source);return N&&(S.source=N),S}toJSON(){
let a={};for(let c of["hasBOM","css","file","id"])this[c]!=null&&(a[c]=this[c]);return this.map&&(a.map={...this.map},a.map.consumerCache&&(a.map.consumerCache=void 0)),a}};u.exports=i,i.default=i,o&&
o.registerInput&&o.registerInput(i)})),G=I(((s,u)=>{var l=$(),p,g,w=class extends l{constructor(f){super(f),this.type="root",this.nodes||(this.nodes=[])}normalize(f,y,d){let h=new Set;for(let o of Array.
isArray(f)?f:[f])o&&typeof o=="object"&&!o.parent&&o.raws&&typeof o.raws.before<"u"&&h.add(o.raws);let C=super.normalize(f);if(y){if(d==="prepend")this.nodes.length>1?y.raws.before=this.nodes[1].raws.
before:delete y.raws.before;else if(this.first!==y)for(let o of C)h.has(o.raws)||(o.raws.before=y.raws.before)}return C}removeChild(f,y){let d=this.index(f);return!y&&d===0&&this.nodes.length>1&&(this.
nodes[1].raws.before=this.nodes[d].raws.before),super.removeChild(f)}toResult(f={}){return new p(new g,this,f).stringify()}};w.registerLazyResult=f=>{p=f},w.registerProcessor=f=>{g=f},u.exports=w,w.default=
w,l.registerRoot(w)})),We=I(((s,u)=>{var l={comma(p){return l.split(p,[","],!0)},space(p){return l.split(p,[" ",`
`,"	"])},split(p,g,w){if(typeof p!="string")return[];let f=[],y="",d=!1,h=0,C=!1,o="",r=!1,t=!1;for(let e=0;e<p.length;e++){let i=p[e];if(t){y+=i,i==="*"&&p[e+1]==="/"&&(y+="/",e+=1,t=!1);continue}if(r)
r=!1;else if(i==="\\")r=!0;else if(C)i===o&&(C=!1);else if(i==='"'||i==="'")C=!0,o=i;else if(i==="/"&&p[e+1]==="*"){y+="/*",e+=1,t=!0;continue}else i==="("?h+=1:i===")"?h>0&&(h-=1):h===0&&g.includes(i)&&
(d=!0);if(d){let a=y.trim();(w||a!=="")&&f.push(a),y="",d=!1}else y+=i}let n=y.trim();return(w||n!=="")&&f.push(n),f}};u.exports=l,l.default=l})),me=I(((s,u)=>{var l=$(),p=We(),g=class extends l{get selectors(){
return p.comma(this.selector)}set selectors(w){let f=this.selector?this.selector.match(/,\s*/):null,y=f?f[0]:","+this.raw("between","beforeOpen");this.selector=w.join(y)}constructor(w){super(w),this.type=
"rule",this.nodes||(this.nodes=[])}};u.exports=g,g.default=g,l.registerRule(g)})),zt=I(((s,u)=>{var l=pe(),p=Z(),g=ee(),w=te(),f=je(),y=G(),d=me();function h(r,t){return r.inputs?r.inputs.map(n=>{let e={
...n,__proto__:w.prototype};return e.map&&(e.map={...e.map,__proto__:f.prototype}),e}):t}function C(r,t,n){let e={...r};if(delete e.inputs,delete e.nodes,e.source){let{inputId:a,...c}=e.source;e.source=
c,a!=null&&(e.source.input=t[a])}let i;if(e.type==="root")i=new y(e);else if(e.type==="decl")i=new g(e);else if(e.type==="rule")i=new d(e);else if(e.type==="comment")i=new p(e);else if(e.type==="atrul\
e")i=new l(e);else throw new Error("Unknown node type: "+r.type);if(n){i.nodes=n;for(let a of n)a.parent=i}return i}function o(r,t){if(Array.isArray(r))return r.map(i=>o(i));let n,e=[{childIndex:0,children:[],
inputs:h(r,t),json:r}];for(;e.length>0;){let i=e[e.length-1],a=i.json.nodes;if(a&&i.childIndex<a.length){let x=a[i.childIndex];i.childIndex+=1,e.push({childIndex:0,children:[],inputs:h(x,i.inputs),json:x});
continue}e.pop();let c=C(i.json,i.inputs,a?i.children:void 0);e.length>0?e[e.length-1].children.push(c):n=c}return n}u.exports=o,o.default=o})),$e=I(((s,u)=>{var{dirname:l,relative:p,resolve:g,sep:w}=z(),
{SourceMapConsumer:f,SourceMapGenerator:y}=z(),{pathToFileURL:d}=z(),h=te(),C=!!(f&&y),o=!!(l&&g&&p&&w),r=class{constructor(t,n,e,i){this.stringify=t,this.mapOpts=e.map||{},this.root=n,this.opts=e,this.
css=i,this.originalCSS=i,this.usesFileUrls=!this.mapOpts.from&&this.mapOpts.absolute,this.memoizedFileURLs=new Map,this.memoizedPaths=new Map,this.memoizedURLs=new Map}addAnnotation(){let t;this.isInline()?
t="data:application/json;base64,"+this.toBase64(this.map.toString()):typeof this.mapOpts.annotation=="string"?t=this.mapOpts.annotation:typeof this.mapOpts.annotation=="function"?t=this.mapOpts.annotation(
this.opts.to,this.root):t=this.outputFile()+".map";let n=`
`;this.css.includes(`\r
`)&&(n=`\r
`),this.css+=n+"/*# sourceMappingURL="+t+" */"}applyPrevMaps(){for(let t of this.previous()){let n=this.toUrl(this.path(t.file)),e=t.root||l(t.file),i;this.mapOpts.sourcesContent===!1?(i=new f(t.text),
i.sourcesContent&&(i.sourcesContent=null)):i=t.consumer(),this.map.applySourceMap(i,n,this.toUrl(this.path(e)))}}clearAnnotation(){if(this.mapOpts.annotation!==!1){if(this.root){let t;for(let n=this.root.
nodes.length-1;n>=0;n--)t=this.root.nodes[n],t.type==="comment"&&t.text.startsWith("# sourceMappingURL=")&&this.root.removeChild(n)}else if(this.css){let t="/*# sourceMappingURL=",n="",e=0,i;for(;(i=this.
css.indexOf(t,e))!==-1;){let a=this.css.indexOf("*/",i+21);if(a===-1)break;for(;i>e&&this.css[i-1]===`
`;)i--;n+=this.css.slice(e,i),e=a+2}e>0&&(this.css=n+this.css.slice(e))}}}generate(){if(this.clearAnnotation(),o&&C&&this.isMap())return this.generateMap();{let t="";return this.stringify(this.root,n=>{
t+=n}),[t]}}generateMap(){if(this.root)this.generateString();else if(this.previous().length===1){let t=this.previous()[0].consumer();t.file=this.outputFile(),this.map=y.fromSourceMap(t,{ignoreInvalidMapping:!0})}else
this.map=new y({file:this.outputFile(),ignoreInvalidMapping:!0}),this.map.addMapping({generated:{column:0,line:1},original:{column:0,line:1},source:this.opts.from?this.toUrl(this.path(this.opts.from)):
"<no source>"});return this.isSourcesContent()&&this.setSourcesContent(),this.root&&this.previous().length>0&&this.applyPrevMaps(),this.isAnnotation()&&this.addAnnotation(),this.isInline()?[this.css]:
[this.css,this.map]}generateString(){this.css="",this.map=new y({file:this.outputFile(),ignoreInvalidMapping:!0});let t=1,n=1,e="<no source>",i={generated:{column:0,line:0},original:{column:0,line:0},
source:""},a,c;this.stringify(this.root,(x,b,O)=>{if(this.css+=x,b&&O!=="end"&&(i.generated.line=t,i.generated.column=n-1,b.source&&b.source.start?(i.source=this.sourcePath(b),i.original.line=b.source.
start.line,i.original.column=b.source.start.column-1,this.map.addMapping(i)):(i.source=e,i.original.line=1,i.original.column=0,this.map.addMapping(i))),c=x.match(/\n/g),c?(t+=c.length,a=x.lastIndexOf(
`
`),n=x.length-a):n+=x.length,b&&O!=="start"){let E=b.parent||{raws:{}};(!(b.type==="decl"||b.type==="atrule"&&!b.nodes)||b!==E.last||E.raws.semicolon)&&(b.source&&b.source.end?(i.source=this.sourcePath(
b),i.original.line=b.source.end.line,i.original.column=b.source.end.column-1,i.generated.line=t,i.generated.column=n-2,this.map.addMapping(i)):(i.source=e,i.original.line=1,i.original.column=0,i.generated.
line=t,i.generated.column=n-1,this.map.addMapping(i)))}})}isAnnotation(){return this.isInline()?!0:typeof this.mapOpts.annotation<"u"?this.mapOpts.annotation:this.previous().length?this.previous().some(
t=>t.annotation):!0}isInline(){if(typeof this.mapOpts.inline<"u")return this.mapOpts.inline;let t=this.mapOpts.annotation;return typeof t<"u"&&t!==!0?!1:this.previous().length?this.previous().some(n=>n.
inline):!0}isMap(){return typeof this.opts.map<"u"?!!this.opts.map:this.previous().length>0}isSourcesContent(){return typeof this.mapOpts.sourcesContent<"u"?this.mapOpts.sourcesContent:this.previous().
length?this.previous().some(t=>t.withContent()):!0}outputFile(){return this.opts.to?this.path(this.opts.to):this.opts.from?this.path(this.opts.from):"to.css"}path(t){if(this.mapOpts.absolute||t.charCodeAt(
0)===60||/^\w+:\/\//.test(t))return t;let n=this.memoizedPaths.get(t);if(n)return n;let e=this.opts.to?l(this.opts.to):".";typeof this.mapOpts.annotation=="string"&&(e=l(g(e,this.mapOpts.annotation)));
let i=p(e,t);return this.memoizedPaths.set(t,i),i}previous(){if(!this.previousMaps)if(this.previousMaps=[],this.root)this.root.walk(t=>{if(t.source&&t.source.input.map){let n=t.source.input.map;this.previousMaps.
includes(n)||this.previousMaps.push(n)}});else{let t=new h(this.originalCSS,this.opts);t.map&&this.previousMaps.push(t.map)}return this.previousMaps}setSourcesContent(){let t={};if(this.root)this.root.
walk(n=>{if(n.source){let e=n.source.input.from;if(e&&!t[e]){t[e]=!0;let i=this.usesFileUrls?this.toFileUrl(e):this.toUrl(this.path(e));this.map.setSourceContent(i,n.source.input.css)}}});else if(this.
css){let n=this.opts.from?this.toUrl(this.path(this.opts.from)):"<no source>";this.map.setSourceContent(n,this.css)}}sourcePath(t){return this.mapOpts.from?this.toUrl(this.mapOpts.from):this.usesFileUrls?
this.toFileUrl(t.source.input.from):this.toUrl(this.path(t.source.input.from))}toBase64(t){return Buffer?Buffer.from(t).toString("base64"):window.btoa(unescape(encodeURIComponent(t)))}toFileUrl(t){let n=this.
memoizedFileURLs.get(t);if(n)return n;if(d){let e=d(t).toString();return this.memoizedFileURLs.set(t,e),e}else throw new Error("`map.absolute` option is not available in this PostCSS build")}toUrl(t){
let n=this.memoizedURLs.get(t);if(n)return n;w==="\\"&&(t=t.replace(/\\/g,"/"));let e=encodeURI(t).replace(/[#?]/g,encodeURIComponent);return this.memoizedURLs.set(t,e),e}};u.exports=r})),jt=I(((s,u)=>{
var l=39,p=34,g=92,w=47,f=10,y=32,d=12,h=9,C=13,o=91,r=93,t=40,n=41,e=123,i=125,a=59,c=42,x=58,b=64,O=/[\t\n\f\r "#'()/;[\\\]{}]/g,E=/[\t\n\f\r !"#'():;@[\\\]{}]|\/(?=\*)/g,v=/.[\r\n"'(/\\]/,m=/[\da-f]/i;
u.exports=function(N,_={}){let R=N.css.valueOf(),L=_.ignoreErrors,T,re,J,A,ve,B,j,q,W,xe,ie=R.length,M=0,se=[],Y=[],Se=-1;function it(){return M}function ne(H){throw N.error("Unclosed "+H,M)}function st(){
return Y.length===0&&M>=ie}function nt(H){if(Y.length)return Y.pop();if(M>=ie)return;let oe=H?H.ignoreUnclosed:!1;switch(T=R.charCodeAt(M),T){case f:case y:case h:case C:case d:A=M;do A+=1,T=R.charCodeAt(
A);while(T===y||T===f||T===h||T===C||T===d);B=["space",R.slice(M,A)],M=A-1;break;case o:case r:case e:case i:case x:case a:case n:{let Ce=String.fromCharCode(T);B=[Ce,Ce,M];break}case t:if(xe=se.length?
se.pop()[1]:"",W=R.charCodeAt(M+1),xe==="url"&&W!==l&&W!==p&&W!==y&&W!==f&&W!==h&&W!==d&&W!==C){A=M;do{if(j=!1,A=R.indexOf(")",A+1),A===-1)if(L||oe){A=M;break}else ne("bracket");for(q=A;R.charCodeAt(q-
1)===g;)q-=1,j=!j}while(j);B=["brackets",R.slice(M,A+1),M,A],M=A}else M<=Se?B=["(","(",M]:(A=R.indexOf(")",M+1),re=R.slice(M,A+1),A===-1||v.test(re)?(Se=A===-1?ie:A,B=["(","(",M]):(B=["brackets",re,M,
A],M=A));break;case l:case p:ve=T===l?"'":'"',A=M;do{if(j=!1,A=R.indexOf(ve,A+1),A===-1)if(L||oe){A=M+1;break}else ne("string");for(q=A;R.charCodeAt(q-1)===g;)q-=1,j=!j}while(j);B=["string",R.slice(M,
A+1),M,A],M=A;break;case b:O.lastIndex=M+1,O.test(R),O.lastIndex===0?A=R.length-1:A=O.lastIndex-2,B=["at-word",R.slice(M,A+1),M,A],M=A;break;case g:for(A=M,J=!0;R.charCodeAt(A+1)===g;)A+=1,J=!J;if(T=R.
charCodeAt(A+1),J&&T!==w&&T!==y&&T!==f&&T!==h&&T!==C&&T!==d&&(A+=1,m.test(R.charAt(A)))){for(;m.test(R.charAt(A+1));)A+=1;R.charCodeAt(A+1)===y&&(A+=1)}B=["word",R.slice(M,A+1),M,A],M=A;break;default:
T===w&&R.charCodeAt(M+1)===c?(A=R.indexOf("*/",M+2)+1,A===0&&(L||oe?A=R.length:ne("comment")),B=["comment",R.slice(M,A+1),M,A],M=A):(E.lastIndex=M+1,E.test(R),E.lastIndex===0?A=R.length-1:A=E.lastIndex-
2,B=["word",R.slice(M,A+1),M,A],se.push(B),M=A)}return M++,B}function ot(H){Y.push(H)}return{back:ot,endOfFile:st,nextToken:nt,position:it}}})),Wt=I(((s,u)=>{var l=pe(),p=Z(),g=ee(),w=G(),f=me(),y=jt(),
d={empty:!0,space:!0};function h(r){for(let t=r.length-1;t>=0;t--){let n=r[t],e=n[3]||n[2];if(e)return e}}function C(r,t,n){let e="";for(let i=t;i<n;i++)e+=r[i][1];return e}var o=class{constructor(r){
this.input=r,this.root=new w,this.current=this.root,this.spaces="",this.semicolon=!1,this.createTokenizer(),this.root.source={input:r,start:{column:1,line:1,offset:0}}}atrule(r){let t=new l;t.name=r[1].
slice(1),t.name===""&&this.unnamedAtrule(t,r),this.init(t,r[2]);let n,e,i,a=!1,c=!1,x=[],b=[];for(;!this.tokenizer.endOfFile();){if(r=this.tokenizer.nextToken(),n=r[0],n==="("||n==="["?b.push(n==="("?
")":"]"):n==="{"&&b.length>0?b.push("}"):n===b[b.length-1]&&b.pop(),b.length===0)if(n===";"){t.source.end=this.getPosition(r[2]),t.source.end.offset++,this.semicolon=!0;break}else if(n==="{"){c=!0;break}else if(n===
"}"){if(x.length>0){for(i=x.length-1,e=x[i];e&&e[0]==="space";)e=x[--i];e&&(t.source.end=this.getPosition(e[3]||e[2]),t.source.end.offset++)}this.end(r);break}else x.push(r);else x.push(r);if(this.tokenizer.
endOfFile()){a=!0;break}}t.raws.between=this.spacesAndCommentsFromEnd(x),x.length?(t.raws.afterName=this.spacesAndCommentsFromStart(x),this.raw(t,"params",x),a&&(r=x[x.length-1],t.source.end=this.getPosition(
r[3]||r[2]),t.source.end.offset++,this.spaces=t.raws.between,t.raws.between="")):(t.raws.afterName="",t.params=""),c&&(t.nodes=[],this.current=t)}checkMissedSemicolon(r){let t=this.colon(r);if(t===!1)
return;let n=0,e;for(let i=t-1;i>=0&&(e=r[i],!(e[0]!=="space"&&(n+=1,n===2)));i--);throw this.input.error("Missed semicolon",e[0]==="word"?e[3]+1:e[2])}colon(r){let t=0,n,e,i;for(let[a,c]of r.entries()){
if(e=c,i=e[0],i==="("&&(t+=1),i===")"&&(t-=1),t===0&&i===":")if(!n)this.doubleColon(e);else{if(n[0]==="word"&&n[1]==="progid")continue;return a}n=e}return!1}comment(r){let t=new p;this.init(t,r[2]),t.
source.end=this.getPosition(r[3]||r[2]),t.source.end.offset++;let n=r[1].slice(2,-2);if(!n.trim())t.text="",t.raws.left=n,t.raws.right="";else{let e=n.match(/^(\s*)([^]*\S)(\s*)$/);t.text=e[2],t.raws.
left=e[1],t.raws.right=e[3]}}createTokenizer(){this.tokenizer=y(this.input)}decl(r,t){let n=new g;this.init(n,r[0][2]);let e=r[r.length-1];e[0]===";"&&(this.semicolon=!0,r.pop()),n.source.end=this.getPosition(
e[3]||e[2]||h(r)),n.source.end.offset++;let i=0;for(;r[i][0]!=="word";)i===r.length-1&&this.unknownWord([r[i]]),i++;n.raws.before+=C(r,0,i),n.source.start=this.getPosition(r[i][2]);let a=i;for(;i<r.length;){
let E=r[i][0];if(E===":"||E==="space"||E==="comment")break;i++}n.prop=C(r,a,i);let c=i,x;for(;i<r.length&&(x=r[i],i++,x[0]!==":");)x[0]==="word"&&/\w/.test(x[1])&&this.unknownWord([x]);n.raws.between=
C(r,c,i),(n.prop[0]==="_"||n.prop[0]==="*")&&(n.raws.before+=n.prop[0],n.prop=n.prop.slice(1));let b=i;for(;i<r.length;){let E=r[i][0];if(E!=="space"&&E!=="comment")break;i++}let O=r.slice(b,i);r=r.slice(
i),this.precheckMissedSemicolon(r);for(let E=r.length-1;E>=0;E--){if(x=r[E],x[1].toLowerCase()==="!important"){n.important=!0;let v=this.stringFrom(r,E);v=this.spacesFromEnd(r)+v,v!==" !important"&&(n.
raws.important=v);break}else if(x[1].toLowerCase()==="important"){let v=r.slice(0),m="";for(let S=E;S>0;S--){let N=v[S][0];if(m.trim().startsWith("!")&&N!=="space")break;m=v.pop()[1]+m}m.trim().startsWith(
"!")&&(n.important=!0,n.raws.important=m,r=v)}if(x[0]!=="space"&&x[0]!=="comment")break}r.some(E=>E[0]!=="space"&&E[0]!=="comment")&&(n.raws.between+=O.map(E=>E[1]).join(""),O=[]),this.raw(n,"value",O.
concat(r),t),n.value.includes(":")&&!t&&this.checkMissedSemicolon(r)}doubleColon(r){throw this.input.error("Double colon",{offset:r[2]},{offset:r[2]+r[1].length})}emptyRule(r){let t=new f;this.init(t,
r[2]),t.selector="",t.raws.between="",this.current=t}end(r){this.current.nodes&&this.current.nodes.length&&(this.current.raws.semicolon=this.semicolon),this.semicolon=!1,this.current.raws.after=(this.
current.raws.after||"")+this.spaces,this.spaces="",this.current.parent?(this.current.source.end=this.getPosition(r[2]),this.current.source.end.offset++,this.current=this.current.parent):this.unexpectedClose(
r)}endFile(){this.current.parent&&this.unclosedBlock(),this.current.nodes&&this.current.nodes.length&&(this.current.raws.semicolon=this.semicolon),this.current.raws.after=(this.current.raws.after||"")+
this.spaces,this.root.source.end=this.getPosition(this.tokenizer.position())}freeSemicolon(r){if(this.spaces+=r[1],this.current.nodes){let t=this.current.nodes[this.current.nodes.length-1];t&&t.type===
"rule"&&!t.raws.ownSemicolon&&(t.raws.ownSemicolon=this.spaces,this.spaces="",t.source.end=this.getPosition(r[2]),t.source.end.offset++)}}getPosition(r){let t=this.input.fromOffset(r);return{column:t.
col,line:t.line,offset:r}}init(r,t){this.current.push(r),r.source={input:this.input,start:this.getPosition(t)},r.raws.before=this.spaces,this.spaces="",r.type!=="comment"&&(this.semicolon=!1)}other(r){
let t=!1,n=null,e=!1,i=null,a=[],c=r[1].startsWith("--"),x=[],b=r;for(;b;){if(n=b[0],x.push(b),n==="("||n==="[")i||(i=b),a.push(n==="("?")":"]");else if(c&&e&&n==="{")i||(i=b),a.push("}");else if(a.length===
0)if(n===";")if(e){this.decl(x,c);return}else break;else if(n==="{"){this.rule(x);return}else if(n==="}"){this.tokenizer.back(x.pop()),t=!0;break}else n===":"&&(e=!0);else n===a[a.length-1]&&(a.pop(),
a.length===0&&(i=null));b=this.tokenizer.nextToken()}if(this.tokenizer.endOfFile()&&(t=!0),a.length>0&&this.unclosedBracket(i),t&&e){if(!c)for(;x.length&&(b=x[x.length-1][0],!(b!=="space"&&b!=="commen\
t"));)this.tokenizer.back(x.pop());this.decl(x,c)}else this.unknownWord(x)}parse(){let r;for(;!this.tokenizer.endOfFile();)switch(r=this.tokenizer.nextToken(),r[0]){case"space":this.spaces+=r[1];break;case"\
;":this.freeSemicolon(r);break;case"}":this.end(r);break;case"comment":this.comment(r);break;case"at-word":this.atrule(r);break;case"{":this.emptyRule(r);break;default:this.other(r)}this.endFile()}precheckMissedSemicolon(){}raw(r,t,n,e){
let i,a,c=n.length,x="",b="",O=!0,E,v;for(let m=0;m<c;m+=1)i=n[m],a=i[0],a==="space"&&m===c-1&&!e?O=!1:a==="comment"?(v=n[m-1]?n[m-1][0]:"empty",E=n[m+1]?n[m+1][0]:"empty",!d[v]&&!d[E]?b===","?O=!1:(x+=
i[1],b=i[1].slice(-1)):O=!1):(x+=i[1],b=i[1].slice(-1));if(!O){let m=n.reduce((S,N)=>S+N[1],"");r.raws[t]={raw:m,value:x}}r[t]=x}rule(r){r.pop();let t=new f;this.init(t,r[0][2]),t.raws.between=this.spacesAndCommentsFromEnd(
r),this.raw(t,"selector",r),this.current=t}spacesAndCommentsFromEnd(r){let t,n="";for(;r.length&&(t=r[r.length-1][0],!(t!=="space"&&t!=="comment"));)n=r.pop()[1]+n;return n}spacesAndCommentsFromStart(r){
let t,n="";for(;r.length&&(t=r[0][0],!(t!=="space"&&t!=="comment"));)n+=r.shift()[1];return n}spacesFromEnd(r){let t,n="";for(;r.length&&(t=r[r.length-1][0],t==="space");)n=r.pop()[1]+n;return n}stringFrom(r,t){
let n="";for(let e=t;e<r.length;e++)n+=r[e][1];return r.splice(t,r.length-t),n}unclosedBlock(){let r=this.current.source.start;throw this.input.error("Unclosed block",r.line,r.column)}unclosedBracket(r){
throw this.input.error("Unclosed bracket",{offset:r[2]},{offset:r[2]+1})}unexpectedClose(r){throw this.input.error("Unexpected }",{offset:r[2]},{offset:r[2]+1})}unknownWord(r){throw this.input.error("\
Unknown word "+r[0][1],{offset:r[0][2]},{offset:r[0][2]+r[0][1].length})}unnamedAtrule(r,t){throw this.input.error("At-rule without name",{offset:t[2]},{offset:t[2]+t[1].length})}};u.exports=o})),ge=I(
((s,u)=>{var l=$(),p=te(),g=Wt();function w(f,y){let d=new g(new p(f,y));try{d.parse()}catch(h){throw h}return d.root}u.exports=w,w.default=w,l.registerParse(w)})),qe=I(((s,u)=>{var l=$(),{my:p}=K(),g=class{constructor(w,f={}){
if(this.type="warning",this.text=w,f.node&&f.node.source){f.node[p]||l.rebuild(f.node);let y=f.node.rangeBy(f);this.line=y.start.line,this.column=y.start.column,this.endLine=y.end.line,this.endColumn=
y.end.column}for(let y in f)this[y]=f[y]}toString(){return this.node?this.node.error(this.text,{index:this.index,plugin:this.plugin,start:this.start,word:this.word}).message:this.plugin?this.plugin+":\
 "+this.text:this.text}};u.exports=g,g.default=g})),ye=I(((s,u)=>{var l=qe(),p=class{get content(){return this.css}constructor(g,w,f){this.processor=g,this.messages=[],this.root=w,this.opts=f,this.css=
"",this.map=void 0}toString(){return this.css}warn(g,w={}){w.plugin||this.lastPlugin&&this.lastPlugin.postcssPlugin&&(w.plugin=this.lastPlugin.postcssPlugin);let f=new l(g,w);return this.messages.push(
f),f}warnings(){return this.messages.filter(g=>g.type==="warning")}};u.exports=p,p.default=p})),He=I(((s,u)=>{var l={};u.exports=function(g){l[g]||(l[g]=!0,typeof console<"u"&&console.warn&&console.warn(
g))}})),Ve=I(((s,u)=>{var l=$(),p=de(),g=$e(),w=ge(),f=ye(),y=G(),d=Q(),{isClean:h,my:C}=K(),o=He(),r={atrule:"AtRule",comment:"Comment",decl:"Declaration",document:"Document",root:"Root",rule:"Rule"},
t={AtRule:!0,AtRuleExit:!0,Comment:!0,CommentExit:!0,Declaration:!0,DeclarationExit:!0,Document:!0,DocumentExit:!0,Once:!0,OnceExit:!0,postcssPlugin:!0,prepare:!0,Root:!0,RootExit:!0,Rule:!0,RuleExit:!0},
n={Once:!0,postcssPlugin:!0,prepare:!0},e=0;function i(E){return typeof E=="object"&&typeof E.then=="function"}function a(E){let v=!1,m=r[E.type];return E.type==="decl"?v=E.prop.toLowerCase():E.type===
"atrule"&&(v=E.name.toLowerCase()),v&&E.append?[m,m+"-"+v,e,m+"Exit",m+"Exit-"+v]:v?[m,m+"-"+v,m+"Exit",m+"Exit-"+v]:E.append?[m,e,m+"Exit"]:[m,m+"Exit"]}function c(E){let v;return E.type==="document"?
v=["Document",e,"DocumentExit"]:E.type==="root"?v=["Root",e,"RootExit"]:v=a(E),{eventIndex:0,events:v,iterator:0,node:E,visitorIndex:0,visitors:[]}}function x(E){let v=[E];for(;v.length>0;){let m=v.pop();
if(m[h]=!1,m.nodes)for(let S of m.nodes)v.push(S)}return E}var b={},O=class Ge{get content(){return this.stringify().content}get css(){return this.stringify().css}get map(){return this.stringify().map}get messages(){
return this.sync().messages}get opts(){return this.result.opts}get processor(){return this.result.processor}get root(){return this.sync().root}get[Symbol.toStringTag](){return"LazyResult"}constructor(v,m,S){
this.stringified=!1,this.processed=!1;let N;if(typeof m=="object"&&m!==null&&(m.type==="root"||m.type==="document"))N=x(m);else if(m instanceof Ge||m instanceof f)N=x(m.root),m.map&&(typeof S.map>"u"&&
(S.map={}),S.map.inline||(S.map.inline=!1),S.map.prev=m.map);else{let _=w;S.syntax&&(_=S.syntax.parse),S.parser&&(_=S.parser),_.parse&&(_=_.parse);try{N=_(m,S)}catch(R){this.processed=!0,this.error=R}
N&&!N[C]&&l.rebuild(N)}this.result=new f(v,N,S),this.helpers={...b,postcss:b,result:this.result},this.plugins=this.processor.plugins.map(_=>typeof _=="object"&&_.prepare?{..._,..._.prepare(this.result)}:
_)}async(){return this.error?Promise.reject(this.error):this.processed?Promise.resolve(this.result):(this.processing||(this.processing=this.runAsync()),this.processing)}catch(v){return this.async().catch(
v)}finally(v){return this.async().finally(v)}getAsyncError(){throw new Error("Use process(css).then(cb) to work with async plugins")}handleError(v,m){let S=this.result.lastPlugin;try{m&&m.addToError(v),
this.error=v,v.name==="CssSyntaxError"&&!v.plugin?(v.plugin=S.postcssPlugin,v.setMessage()):S.postcssVersion}catch(N){console&&console.error&&console.error(N)}return v}prepareVisitors(){this.listeners=
{};let v=(m,S,N)=>{this.listeners[S]||(this.listeners[S]=[]),this.listeners[S].push([m,N])};for(let m of this.plugins)if(typeof m=="object")for(let S in m){if(!t[S]&&/^[A-Z]/.test(S))throw new Error(`\
Unknown event ${S} in ${m.postcssPlugin}. Try to update PostCSS (${this.processor.version} now).`);if(!n[S])if(typeof m[S]=="object")for(let N in m[S])N==="*"?v(m,S,m[S][N]):v(m,S+"-"+N.toLowerCase(),
m[S][N]);else typeof m[S]=="function"&&v(m,S,m[S])}this.hasListener=Object.keys(this.listeners).length>0}async runAsync(){this.plugin=0;for(let v=0;v<this.plugins.length;v++){let m=this.plugins[v],S=this.
runOnRoot(m);if(i(S))try{await S}catch(N){throw this.handleError(N)}}if(this.prepareVisitors(),this.hasListener){let v=this.result.root;for(;!v[h];){v[h]=!0;let m=[c(v)];for(;m.length>0;){let S=this.visitTick(
m);if(i(S))try{await S}catch(N){let _=m[m.length-1].node;throw this.handleError(N,_)}}}if(this.listeners.OnceExit)for(let[m,S]of this.listeners.OnceExit){this.result.lastPlugin=m;try{if(v.type==="docu\
ment"){let N=v.nodes.map(_=>S(_,this.helpers));await Promise.all(N)}else await S(v,this.helpers)}catch(N){throw this.handleError(N)}}}return this.processed=!0,this.stringify()}runOnRoot(v){this.result.
lastPlugin=v;try{if(typeof v=="object"&&v.Once){if(this.result.root.type==="document"){let m=this.result.root.nodes.map(S=>v.Once(S,this.helpers));return i(m[0])?Promise.all(m):m}return v.Once(this.result.
root,this.helpers)}else if(typeof v=="function")return v(this.result.root,this.result)}catch(m){throw this.handleError(m)}}stringify(){if(this.error)throw this.error;if(this.stringified)return this.result;
this.stringified=!0,this.sync();let v=this.result.opts,m=d;v.syntax&&(m=v.syntax.stringify),v.stringifier&&(m=v.stringifier),m.stringify&&(m=m.stringify);let S=this.result.root.source;if(v.map===void 0&&
!(S&&S.input&&S.input.map)){let _="";return m(this.result.root,R=>{_+=R}),this.result.css=_,this.result}let N=new g(m,this.result.root,this.result.opts).generate();return this.result.css=N[0],this.result.
map=N[1],this.result}sync(){if(this.error)throw this.error;if(this.processed)return this.result;if(this.processed=!0,this.processing)throw this.getAsyncError();for(let v of this.plugins)if(i(this.runOnRoot(
v)))throw this.getAsyncError();if(this.prepareVisitors(),this.hasListener){let v=this.result.root;for(;!v[h];)v[h]=!0,this.walkSync(v);if(this.listeners.OnceExit)if(v.type==="document")for(let m of v.
nodes)this.visitSync(this.listeners.OnceExit,m);else this.visitSync(this.listeners.OnceExit,v)}return this.result}then(v,m){return this.async().then(v,m)}toString(){return this.css}visitSync(v,m){for(let[
S,N]of v){this.result.lastPlugin=S;let _;try{_=N(m,this.helpers)}catch(R){throw this.handleError(R,m.proxyOf)}if(m.type!=="root"&&m.type!=="document"&&!m.parent)return!0;if(i(_))throw this.getAsyncError()}}visitTick(v){
let m=v[v.length-1],{node:S,visitors:N}=m;if(S.type!=="root"&&S.type!=="document"&&!S.parent){v.pop();return}if(N.length>0&&m.visitorIndex<N.length){let[R,L]=N[m.visitorIndex];m.visitorIndex+=1,m.visitorIndex===
N.length&&(m.visitors=[],m.visitorIndex=0),this.result.lastPlugin=R;try{return L(S.toProxy(),this.helpers)}catch(T){throw this.handleError(T,S)}}if(m.iterator!==0){let R=m.iterator;m.descending&&(m.descending=
!1,S.indexes[R]+=1);let L;for(;L=S.nodes[S.indexes[R]];){if(!L[h]){L[h]=!0,m.descending=!0,v.push(c(L));return}S.indexes[R]+=1}m.iterator=0,delete S.indexes[R]}let _=m.events;for(;m.eventIndex<_.length;){
let R=_[m.eventIndex];if(m.eventIndex+=1,R===e){S.nodes&&S.nodes.length&&(S[h]=!0,m.iterator=S.getIterator());return}else if(this.listeners[R]){m.visitors=this.listeners[R];return}}v.pop()}walkSync(v){
v[h]=!0;let m=[{eventIndex:0,events:a(v),iterator:0,node:v}];for(;m.length>0;){let S=m[m.length-1],N=S.node;if(S.iterator!==0){let _=S.iterator;S.descending&&(S.descending=!1,N.indexes[_]+=1);let R,L=!1;
for(;R=N.nodes[N.indexes[_]];){if(!R[h]){R[h]=!0,S.descending=!0,m.push({eventIndex:0,events:a(R),iterator:0,node:R}),L=!0;break}N.indexes[_]+=1}if(L)continue;S.iterator=0,delete N.indexes[_]}if(S.eventIndex<
S.events.length){let _=S.events[S.eventIndex];if(S.eventIndex+=1,_===e)N.nodes&&N.nodes.length&&(S.iterator=N.getIterator());else{let R=this.listeners[_];R&&this.visitSync(R,N.toProxy())&&m.pop()}continue}
m.pop()}}warnings(){return this.sync().warnings()}};O.registerPostcss=E=>{b=E},u.exports=O,O.default=O,y.registerLazyResult(O),p.registerLazyResult(O)})),$t=I(((s,u)=>{var l=$e(),p=ge(),g=ye(),w=Q(),f=He(),
y=class{get content(){return this.result.css}get css(){return this.result.css}get map(){return this.result.map}get messages(){return[]}get opts(){return this.result.opts}get processor(){return this.result.
processor}get root(){if(this._root)return this._root;let d,h=p;try{d=h(this._css,this._opts)}catch(C){this.error=C}if(this.error)throw this.error;return this._root=d,d}get[Symbol.toStringTag](){return"\
NoWorkResult"}constructor(d,h,C){h=h.toString(),this.stringified=!1,this._processor=d,this._css=h,this._opts=C,this._map=void 0;let o=w;this.result=new g(this._processor,void 0,this._opts),this.result.
css=h;let r=this;Object.defineProperty(this.result,"root",{get(){return r.root}});let t=new l(o,void 0,this._opts,h);if(t.isMap()){let[n,e]=t.generate();n&&(this.result.css=n),e&&(this.result.map=e)}else
t.clearAnnotation(),this.result.css=t.css}async(){return this.error?Promise.reject(this.error):Promise.resolve(this.result)}catch(d){return this.async().catch(d)}finally(d){return this.async().finally(
d)}sync(){if(this.error)throw this.error;return this.result}then(d,h){return this.async().then(d,h)}toString(){return this._css}warnings(){return[]}};u.exports=y,y.default=y})),qt=I(((s,u)=>{var l=de(),
p=Ve(),g=$t(),w=G(),f=class{constructor(y=[]){this.version="8.5.32",this.plugins=this.normalize(y)}normalize(y){let d=[];for(let h of y)if(h.postcss===!0?h=h():h.postcss&&(h=h.postcss),typeof h=="obje\
ct"&&Array.isArray(h.plugins))d=d.concat(h.plugins);else if(typeof h=="object"&&h.postcssPlugin)d.push(h);else if(typeof h=="function")d.push(h);else if(!(typeof h=="object"&&(h.parse||h.stringify)))throw new Error(
h+" is not a PostCSS plugin");return d}process(y,d={}){return!this.plugins.length&&!d.parser&&!d.stringifier&&!d.syntax?new g(this,y,d):new p(this,y,d)}use(y){return this.plugins=this.plugins.concat(this.
normalize([y])),this}};u.exports=f,f.default=f,w.registerProcessor(f),l.registerProcessor(f)})),k=ht(I(((s,u)=>{var l=pe(),p=Z(),g=$(),w=he(),f=ee(),y=de(),d=zt(),h=te(),C=Ve(),o=We(),r=X(),t=ge(),n=qt(),
e=ye(),i=G(),a=me(),c=Q(),x=qe();function b(...O){return O.length===1&&Array.isArray(O[0])&&(O=O[0]),new n(O)}b.plugin=function(E,v){let m=!1;function S(..._){console&&console.warn&&!m&&(m=!0,console.
warn(E+`: postcss.plugin was deprecated. Migration guide:
https://evilmartians.com/chronicles/postcss-8-plugin-migration`),process.env.LANG&&process.env.LANG.startsWith("zh")&&console.warn(E+`: \u91CC\u9762 postcss.plugin \u88AB\u5F03\u7528. \u8FC1\u79FB\u6307\u5357:
https://www.w3ctech.com/topic/2226`));let R=v(..._);return R.postcssPlugin=E,R.postcssVersion=new n().version,R}let N;return Object.defineProperty(S,"postcss",{get(){return N||(N=S()),N}}),S.process=function(_,R,L){
return b([S(L)]).process(_,R)},S},b.stringify=c,b.parse=t,b.fromJSON=d,b.list=o,b.comment=O=>new p(O),b.atRule=O=>new l(O),b.decl=O=>new f(O),b.rule=O=>new a(O),b.root=O=>new i(O),b.document=O=>new y(
O),b.CssSyntaxError=w,b.Declaration=f,b.Container=g,b.Processor=n,b.Document=y,b.Comment=p,b.Warning=x,b.AtRule=l,b.Result=e,b.Input=h,b.Rule=a,b.Root=i,b.Node=r,C.registerPostcss(b),u.exports=b,b.default=
b}))(),1),Ht=k.default;k.default.stringify;k.default.fromJSON;k.default.plugin;k.default.parse;k.default.list;k.default.document;k.default.comment;k.default.atRule;k.default.rule;k.default.decl;k.default.
root;k.default.CssSyntaxError;k.default.Declaration;k.default.Container;k.default.Processor;k.default.Document;k.default.Comment;k.default.Warning;k.default.AtRule;k.default.Result;k.default.Input;k.default.
Rule;k.default.Root;k.default.Node;var _e={script:"noscript",altglyph:"altGlyph",altglyphdef:"altGlyphDef",altglyphitem:"altGlyphItem",animatecolor:"animateColor",animatemotion:"animateMotion",animatetransform:"\
animateTransform",clippath:"clipPath",feblend:"feBlend",fecolormatrix:"feColorMatrix",fecomponenttransfer:"feComponentTransfer",fecomposite:"feComposite",feconvolvematrix:"feConvolveMatrix",fediffuselighting:"\
feDiffuseLighting",fedisplacementmap:"feDisplacementMap",fedistantlight:"feDistantLight",fedropshadow:"feDropShadow",feflood:"feFlood",fefunca:"feFuncA",fefuncb:"feFuncB",fefuncg:"feFuncG",fefuncr:"fe\
FuncR",fegaussianblur:"feGaussianBlur",feimage:"feImage",femerge:"feMerge",femergenode:"feMergeNode",femorphology:"feMorphology",feoffset:"feOffset",fepointlight:"fePointLight",fespecularlighting:"feS\
pecularLighting",fespotlight:"feSpotLight",fetile:"feTile",feturbulence:"feTurbulence",foreignobject:"foreignObject",glyphref:"glyphRef",lineargradient:"linearGradient",radialgradient:"radialGradient"};
function Vt(s){let u=_e[s.tagName]?_e[s.tagName]:s.tagName;return u==="link"&&s.attributes._cssText&&(u="style"),u}function we(s,u){let l=u?.stylesWithHoverClass.get(s);if(l)return l;let p=s;try{p=Ht(
[Dt,Ut]).process(s).css}catch(g){console.warn("Failed to adapt css for replay",g)}return u?.stylesWithHoverClass.set(s,p),p}function Je(){return{stylesWithHoverClass:new Map}}var Gt="rrweb-snapshot.re\
build() cannot rebuild into an unprotected browser document. Use rebuildIntoSandboxedIframe() or set UNSAFE_allowUnprotectedRebuild: true only when you accept the script-execution risk.",Me="rrweb-sna\
pshot.createSandboxedIframe() requires root to be connected to a document before creating a sandboxed iframe.",Ye=new WeakSet;function Jt(s){if(!s||s.tagName!=="IFRAME"||!("sandbox"in s))return!1;let u=Array.
from(s.sandbox);return u.length===1&&u[0]==="allow-same-origin"}function Yt(s){if(s.UNSAFE_allowUnprotectedRebuild)return;let u=s.doc.defaultView;if(u&&!(Ye.has(s.doc)&&Jt(u.frameElement)))throw new Error(
Gt)}function Qt(s,u,l,p){let g=[];for(let h of s.childNodes)h.type===P.Text&&g.push(h);let w=u.split("/* rr_split */");for(;w.length>1&&w.length>g.length;)w.splice(-2,2,w.slice(-2).join(""));let f="";
l&&(f=we(w.join(""),p));let y=0,d=-1;for(let h=0;h<g.length&&h!==w.length;h++){let C=g[h],o=w[h],r=h<w.length-1?w[h+1]:null;if(l&&r){let t=y,n=r.length;n=Math.min(n,30);let e=!1;for(;n>2;n--){let i=r.
substring(0,n),a=f.substring(y).indexOf(i);if(e=a!==-1,e){t+=a;break}}e||(t+=o.length),o=f.substring(y,t),y=t}else l&&(o=f.substring(y));d!==-1&&(o=o.substring(d)),r&&(d!==-1||o.endsWith("0p")&&r.startsWith(
"x"))&&(d=r.indexOf("}"),d!==-1&&(d+=1,o+=r.substring(0,d))),C.textContent=o}}function Kt(s,u,l,p){let{doc:g,hackCss:w,cache:f}=p;s.childNodes.length?Qt(s,l,w,f):(w&&(l=we(l,f)),u.appendChild(g.createTextNode(
l)))}function Xt(s,u){let{doc:l,hackCss:p,cache:g}=u;switch(s.type){case P.Document:return l.implementation.createDocument(null,"",null);case P.DocumentType:return l.implementation.createDocumentType(
s.name||"html",s.publicId,s.systemId);case P.Element:{let w=Vt(s),f;s.isSVG?f=l.createElementNS("http://www.w3.org/2000/svg",w):(s.isCustom&&l.defaultView?.customElements&&!l.defaultView.customElements.
get(s.tagName)&&l.defaultView.customElements.define(s.tagName,class extends l.defaultView.HTMLElement{}),f=l.createElement(w));let y={};for(let d in s.attributes){if(!Object.prototype.hasOwnProperty.call(
s.attributes,d))continue;let h=s.attributes[d];if(!(w==="option"&&d==="selected"&&h===!1)&&h!==null){if(h===!0&&(h=""),d.startsWith("rr_")){y[d]=h;continue}if(typeof h=="string"){if(w==="style"&&d==="\
_cssText"){Kt(s,f,h,u);continue}else if(w==="textarea"&&d==="value"){f.appendChild(l.createTextNode(h)),s.childNodes=[];continue}}try{if(s.isSVG&&d==="xlink:href")f.setAttributeNS("http://www.w3.org/1\
999/xlink",d,h.toString());else if(d==="onload"||d==="onclick"||d.substring(0,7)==="onmouse")f.setAttribute("_"+d,h.toString());else if(w==="meta"&&s.attributes["http-equiv"]==="Content-Security-Polic\
y"&&d==="content"){f.setAttribute("csp-content",h.toString());continue}else w==="link"&&(s.attributes.rel==="preload"&&s.attributes.as==="script"||s.attributes.rel==="modulepreload")||w==="link"&&s.attributes.
rel==="prefetch"&&typeof s.attributes.href=="string"&&Pt(s.attributes.href)==="js"||(w==="img"&&s.attributes.srcset&&s.attributes.rr_dataURL?f.setAttribute("rrweb-original-srcset",s.attributes.srcset):
f.setAttribute(d,h.toString()))}catch{}}}for(let d in y){let h=y[d];if(w==="canvas"&&d==="rr_dataURL"){let C=l.createElement("img");C.onload=()=>{let o=f.getContext("2d");o&&o.drawImage(C,0,0,C.width,
C.height)},C.src=h.toString(),f.RRNodeType&&(f.rr_dataURL=h.toString())}else if(w==="img"&&d==="rr_dataURL"){let C=f;C.currentSrc.startsWith("data:")||(C.setAttribute("rrweb-original-src",s.attributes.
src),C.src=h.toString())}if(d==="rr_width")f.style.setProperty("width",h.toString());else if(d==="rr_height")f.style.setProperty("height",h.toString());else if(d==="rr_mediaCurrentTime"&&typeof h=="nu\
mber")f.currentTime=h;else if(d==="rr_mediaState")switch(h){case"played":f.play().catch(C=>console.warn("media playback error",C));break;case"paused":f.pause()}else d==="rr_mediaPlaybackRate"&&typeof h==
"number"?f.playbackRate=h:d==="rr_mediaMuted"&&typeof h=="boolean"?f.muted=h:d==="rr_mediaLoop"&&typeof h=="boolean"?f.loop=h:d==="rr_mediaVolume"&&typeof h=="number"?f.volume=h:d==="rr_open_mode"&&f.
setAttribute("rr_open_mode",h)}if(s.isShadowHost)if(!f.shadowRoot)f.attachShadow({mode:"open"});else for(;f.shadowRoot.firstChild;)f.shadowRoot.removeChild(f.shadowRoot.firstChild);return(w==="input"||
w==="textarea")&&f.setAttribute("autocomplete","off"),f}case P.Text:return s.isStyle&&p?l.createTextNode(we(s.textContent,g)):l.createTextNode(s.textContent);case P.CDATA:return l.createCDATASection(s.
textContent);case P.Comment:return l.createComment(s.textContent);default:return null}}function Qe(s,u){let{doc:l,mirror:p,skipChild:g=!1,hackCss:w=!0,afterAppend:f,cache:y}=u;if(p.has(s.id)){let h=p.
getNode(s.id);if(Tt(p.getMeta(h),s))return p.getNode(s.id)}let d=Xt(s,{doc:l,hackCss:w,cache:y});if(!d)return null;if(s.rootId&&p.getNode(s.rootId)!==l&&p.replace(s.rootId,l),s.type===P.Document&&(l.close(),
l.open(),s.compatMode==="BackCompat"&&s.childNodes&&s.childNodes[0].type!==P.DocumentType&&(s.childNodes[0].type===P.Element&&"xmlns"in s.childNodes[0].attributes&&s.childNodes[0].attributes.xmlns==="\
http://www.w3.org/1999/xhtml"?l.write('<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Transitional//EN" "">'):l.write('<!DOCTYPE html PUBLIC "-//W3C//DTD HTML 4.0 Transitional//EN" "">')),d=l),p.add(d,s),
(s.type===P.Document||s.type===P.Element)&&!g)for(let h of s.childNodes){let C=Qe(h,{doc:l,mirror:p,skipChild:!1,hackCss:w,afterAppend:f,cache:y});if(!C){console.warn("Failed to rebuild",h);continue}if(h.
isShadow&&Lt(d)&&d.shadowRoot)d.shadowRoot.appendChild(C);else if(s.type===P.Document&&h.type==P.Element){let o=C,r=null;o.childNodes.forEach(t=>{t.nodeName==="BODY"&&(r=t)}),r?(o.removeChild(r),d.appendChild(
C),o.appendChild(r)):d.appendChild(C)}else d.appendChild(C);f&&f(C,h.id)}return d}function Zt(s,u){function l(p){u(p)}for(let p of s.getIds())s.has(p)&&l(s.getNode(p))}function er(s,u){let l=u.getMeta(
s);if(l?.type!==P.Element)return;let p=s;for(let g in l.attributes){if(!(Object.prototype.hasOwnProperty.call(l.attributes,g)&&g.startsWith("rr_")))continue;let w=l.attributes[g];g==="rr_scrollLeft"&&
(p.scrollLeft=w),g==="rr_scrollTop"&&(p.scrollTop=w)}}function tr(s,u){Yt(u);let{doc:l,onVisit:p,hackCss:g=!0,afterAppend:w,cache:f,mirror:y=new Pe}=u,d=Qe(s,{doc:l,mirror:y,skipChild:!1,hackCss:g,afterAppend:w,
cache:f});return Zt(y,h=>{p&&p(h),er(h,y)}),d}function rr(s){if(!s.root.isConnected)throw new Error(Me);let u=s.root.ownerDocument.createElement("iframe");for(let[p,g]of Object.entries(s.iframeAttributes||
{}))p!=="sandbox"&&u.setAttribute(p,g);u.setAttribute("sandbox","allow-same-origin"),s.root.appendChild(u);let l=u.contentDocument;if(!l||!u.contentWindow)throw u.parentNode?.removeChild(u),new Error(
Me);return Ye.add(l),u}function Ke(s,u){let l=rr(u),p=l.contentDocument,g;try{g=tr(s,{...u,doc:p})}catch(w){throw l.parentNode?.removeChild(l),w}return{iframe:l,node:g}}function ir(s){let u=[...s.attributes].filter(({name:l})=>!/^(style|src|rr.*)$/.test(l));return`<${[s.localName,...u.map(({name:l,value:p})=>`${l}="${p}"`)].join(" ")}>`}function sr(s,u){let l;s.addEventListener(
"mousemove",p=>{let g=p.composedPath()[0];l?.cancel(),l=g.animate([{outline:"2px solid #f0134d",outlineOffset:"-2px"}],{fill:"forwards"}),u(ir(g))}),s.documentElement.addEventListener("mouseleave",()=>l?.
cancel()),s.addEventListener("click",p=>p.preventDefault())}function be(s,u,l,p){let{root:g,window:[w,f]}=s[u];if(!g)return null;let y=De(),d={width:String(w),height:String(f),title:"The page",style:"\
display: block; border: 0"},{iframe:h}=Ke(structuredClone(g),{root:l,iframeAttributes:d,mirror:y,cache:Je(),hackCss:!1});for(let C of y.getIds()){let o=y.getNode(C),{ref:r,popped:t}=y.getMeta(o);t&&o.
showPopover(),o.nodeName==="DIALOG"&&o.getAttribute("rr_open_mode")==="modal"&&(o.removeAttribute("open"),o.showModal());let n=s.findIndex(i=>i.parent===u&&i.ref===r),e=n<0?null:o.contentDocument?.body;
e&&(e.style.cssText="margin: 0; overflow: hidden",be(s,n,e,p))}return h.contentDocument&&sr(h.contentDocument,p),h}var D=s=>document.getElementById(`trace-${s}`),Ze=D("view"),nr="Point at an element to see its tag. Your browser\u2019s inspector works here too.";function U(s,u,...l){let p=Object.assign(document.createElement(
s),{className:u});return p.append(...l),p}async function or(s){let u=Uint8Array.from(atob(s),f=>f.charCodeAt(0)),l=await new Response(new Blob([u]).stream().pipeThrough(new DecompressionStream("gzip"))).
text(),{format:p,shared:g}=JSON.parse(l);if(p!==1)throw new Error(`it has format ${p}, and this report knows only ${1}`);let w=f=>Array.isArray(f)&&f.length===1&&typeof f[0]=="number";return JSON.parse(
l,(f,y)=>w(y)?g[y[0]]:y)}var et=s=>`${(s/1e3).toFixed(2)}s`;function tt({start:s,end:u},l){let p=U("i","");return p.style.cssText=`left: ${Math.min(100*s/l,98)}%; width: ${100*(u-s)/l}%`,U("span","bar",
p)}function ar(s,u,l){let g=(s.level?/error|assert/.test(s.level):!!s.error||(s.status??0)>=400)?"failed":s.level?.startsWith("warn")?"flaky":"skipped",w=s.text.startsWith(`${u}/`)?s.text.slice(u.length):
s.text,f=s.level?[U("b","",s.level)," ",s.text]:[U("b","",s.method??""),` ${w} `,U("b","",String(s.status||s.error||"no answer"))];return U("li",`event ${g}`,U("span","code",...f),tt(s,l),U("span","ti\
me",et(s.start)))}function rt(){let[s,u]=[D("stage"),D("stage").querySelector("iframe")];u&&(u.style.scale=String(Math.min(1,s.clientWidth/Number(u.width),s.clientHeight/Number(u.height))))}function lr(s,u){
for(let l of D("line").querySelectorAll("button"))l.setAttribute("aria-current",String(l===u));D("url").textContent=s.frames?.[0].url??"",D("tag").textContent=s.frames?nr:"",D("stage").replaceChildren(),
s.frames?be(s.frames,0,D("stage"),l=>D("tag").textContent=l):D("stage").append(U("p","note","The page was not kept at this step. With --trace, it is kept after each step that uses it.")),rt(),u.focus()}
function ur({steps:s,events:u}){let l=Math.max(1,...[...s,...u].map(({end:f})=>f)),p=/^\w+:\/\/[^/]+/.exec(u.find(f=>f.method)?.text??"")?.[0]??"",g=s.map((f,y)=>{let d=U("button",f.status,U("span","",
U("span","sign"),f.text),tt(f,l),U("span","time",et(f.start)));d.addEventListener("click",()=>lr(f,d)),d.addEventListener("keydown",({key:C})=>g[y+({ArrowDown:1,ArrowUp:-1}[C]??NaN)]?.click());let h=u.
filter(({start:C})=>C>=f.start&&C<(s[y+1]?.start??1/0));return D("line").append(U("li","",d),...h.map(C=>ar(C,p,l))),d}),w=s.findIndex(({status:f})=>f==="failed"||f==="blocked");g[w>=0?w:Math.max(s.findLastIndex(
f=>f.frames),0)]?.click()}async function fr(s){for(let u of["line","stage","url","tag"])D(u).replaceChildren();D("name").textContent=s.dataset.name??"",Ze.showModal();try{ur(await or(s.dataset.trace??
""))}catch(u){D("stage").replaceChildren(U("p","error",`This trace cannot be shown: ${u.message}`))}}for(let s of document.querySelectorAll("[data-trace]"))s.hidden=!1,s.addEventListener("click",()=>{
fr(s)});D("close").addEventListener("click",()=>Ze.close());new ResizeObserver(rt).observe(D("stage"));})();
