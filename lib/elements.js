if(globalThis.customElements){
var c=Object.defineProperty,e=(e,t)=>{let n=Object.setPrototypeOf({},null);for(var r in e)c(n,r,{get:e[r],enumerable:!0});return t&1||c(n,Symbol.toStringTag,{value:`Module`}),t&2?n:Object.preventExtensions(n)},ne=globalThis,re=ne.ShadowRoot&&(ne.ShadyCSS===void 0||ne.ShadyCSS.nativeShadow)&&`adoptedStyleSheets`in Document.prototype&&`replace`in CSSStyleSheet.prototype,i=Symbol(),a=new WeakMap,o=class{constructor(e,t,n){if(this._$cssResult$=!0,n!==i)throw Error("CSSResult is not constructable. Use `unsafeCSS` or `css` instead.");this.cssText=e,this.t=t}get styleSheet(){let e=this.o,t=this.t;if(re&&e===void 0){let n=t!==void 0&&t.length===1;n&&(e=a.get(t)),e===void 0&&((this.o=e=new CSSStyleSheet).replaceSync(this.cssText),n&&a.set(t,e))}return e}toString(){return this.cssText}},s=e=>new o(typeof e==`string`?e:e+``,void 0,i),t=(e,...t)=>new o(e.length===1?e[0]:t.reduce((t,n,r)=>t+(e=>{if(!0===e._$cssResult$)return e.cssText;if(typeof e==`number`)return e;throw Error(`Value passed to 'css' function must be a 'css' function result: `+e+`. Use 'unsafeCSS' to pass non-literal values, but take care to ensure page security.`)})(n)+e[r+1],e[0]),e,i),l=(e,t)=>{if(re)e.adoptedStyleSheets=t.map(e=>e instanceof CSSStyleSheet?e:e.styleSheet);else for(let n of t){let t=document.createElement(`style`),r=ne.litNonce;r!==void 0&&t.setAttribute(`nonce`,r),t.textContent=n.cssText,e.appendChild(t)}},u=re?e=>e:e=>e instanceof CSSStyleSheet?(e=>{let t=``;for(let n of e.cssRules)t+=n.cssText;return s(t)})(e):e,{is:d,defineProperty:f,getOwnPropertyDescriptor:p,getOwnPropertyNames:m,getOwnPropertySymbols:ee,getPrototypeOf:te}=Object,n=globalThis,r=n.trustedTypes,ie=r?r.emptyScript:``,ae=n.reactiveElementPolyfillSupport,oe=(e,t)=>e,se={toAttribute(e,t){switch(t){case Boolean:e=e?ie:null;break;case Object:case Array:e=e==null?e:JSON.stringify(e)}return e},fromAttribute(e,t){let n=e;switch(t){case Boolean:n=e!==null;break;case Number:n=e===null?null:Number(e);break;case Object:case Array:try{n=JSON.parse(e)}catch{n=null}}return n}},ce=(e,t)=>!d(e,t),le={attribute:!0,type:String,converter:se,reflect:!1,useDefault:!1,hasChanged:ce};Symbol.metadata??=Symbol(`metadata`),n.litPropertyMetadata??=new WeakMap;var ue=class extends HTMLElement{static addInitializer(e){this._$Ei(),(this.l??=[]).push(e)}static get observedAttributes(){return this.finalize(),this._$Eh&&[...this._$Eh.keys()]}static createProperty(e,t=le){if(t.state&&(t.attribute=!1),this._$Ei(),this.prototype.hasOwnProperty(e)&&((t=Object.create(t)).wrapped=!0),this.elementProperties.set(e,t),!t.noAccessor){let n=Symbol(),r=this.getPropertyDescriptor(e,n,t);r!==void 0&&f(this.prototype,e,r)}}static getPropertyDescriptor(e,t,n){let{get:r,set:i}=p(this.prototype,e)??{get(){return this[t]},set(e){this[t]=e}};return{get:r,set(t){let a=r?.call(this);i?.call(this,t),this.requestUpdate(e,a,n)},configurable:!0,enumerable:!0}}static getPropertyOptions(e){return this.elementProperties.get(e)??le}static _$Ei(){if(this.hasOwnProperty(oe(`elementProperties`)))return;let e=te(this);e.finalize(),e.l!==void 0&&(this.l=[...e.l]),this.elementProperties=new Map(e.elementProperties)}static finalize(){if(this.hasOwnProperty(oe(`finalized`)))return;if(this.finalized=!0,this._$Ei(),this.hasOwnProperty(oe(`properties`))){let e=this.properties,t=[...m(e),...ee(e)];for(let n of t)this.createProperty(n,e[n])}let e=this[Symbol.metadata];if(e!==null){let t=litPropertyMetadata.get(e);if(t!==void 0)for(let[e,n]of t)this.elementProperties.set(e,n)}this._$Eh=new Map;for(let[e,t]of this.elementProperties){let n=this._$Eu(e,t);n!==void 0&&this._$Eh.set(n,e)}this.elementStyles=this.finalizeStyles(this.styles)}static finalizeStyles(e){let t=[];if(Array.isArray(e)){let n=new Set(e.flat(1/0).reverse());for(let e of n)t.unshift(u(e))}else e!==void 0&&t.push(u(e));return t}static _$Eu(e,t){let n=t.attribute;return!1===n?void 0:typeof n==`string`?n:typeof e==`string`?e.toLowerCase():void 0}constructor(){super(),this._$Ep=void 0,this.isUpdatePending=!1,this.hasUpdated=!1,this._$Em=null,this._$Ev()}_$Ev(){this._$ES=new Promise(e=>this.enableUpdating=e),this._$AL=new Map,this._$E_(),this.requestUpdate(),this.constructor.l?.forEach(e=>e(this))}addController(e){(this._$EO??=new Set).add(e),this.renderRoot!==void 0&&this.isConnected&&e.hostConnected?.()}removeController(e){this._$EO?.delete(e)}_$E_(){let e=new Map,t=this.constructor.elementProperties;for(let n of t.keys())this.hasOwnProperty(n)&&(e.set(n,this[n]),delete this[n]);e.size>0&&(this._$Ep=e)}createRenderRoot(){let e=this.shadowRoot??this.attachShadow(this.constructor.shadowRootOptions);return l(e,this.constructor.elementStyles),e}connectedCallback(){this.renderRoot??=this.createRenderRoot(),this.enableUpdating(!0),this._$EO?.forEach(e=>e.hostConnected?.())}enableUpdating(e){}disconnectedCallback(){this._$EO?.forEach(e=>e.hostDisconnected?.())}attributeChangedCallback(e,t,n){this._$AK(e,n)}_$ET(e,t){let n=this.constructor.elementProperties.get(e),r=this.constructor._$Eu(e,n);if(r!==void 0&&!0===n.reflect){let i=(n.converter?.toAttribute===void 0?se:n.converter).toAttribute(t,n.type);this._$Em=e,i==null?this.removeAttribute(r):this.setAttribute(r,i),this._$Em=null}}_$AK(e,t){let n=this.constructor,r=n._$Eh.get(e);if(r!==void 0&&this._$Em!==r){let e=n.getPropertyOptions(r),i=typeof e.converter==`function`?{fromAttribute:e.converter}:e.converter?.fromAttribute===void 0?se:e.converter;this._$Em=r;let a=i.fromAttribute(t,e.type);this[r]=a??this._$Ej?.get(r)??a,this._$Em=null}}requestUpdate(e,t,n,r=!1,i){if(e!==void 0){let a=this.constructor;if(!1===r&&(i=this[e]),n??=a.getPropertyOptions(e),!((n.hasChanged??ce)(i,t)||n.useDefault&&n.reflect&&i===this._$Ej?.get(e)&&!this.hasAttribute(a._$Eu(e,n))))return;this.C(e,t,n)}!1===this.isUpdatePending&&(this._$ES=this._$EP())}C(e,t,{useDefault:n,reflect:r,wrapped:i},a){n&&!(this._$Ej??=new Map).has(e)&&(this._$Ej.set(e,a??t??this[e]),!0!==i||a!==void 0)||(this._$AL.has(e)||(this.hasUpdated||n||(t=void 0),this._$AL.set(e,t)),!0===r&&this._$Em!==e&&(this._$Eq??=new Set).add(e))}async _$EP(){this.isUpdatePending=!0;try{await this._$ES}catch(e){Promise.reject(e)}let e=this.scheduleUpdate();return e!=null&&await e,!this.isUpdatePending}scheduleUpdate(){return this.performUpdate()}performUpdate(){if(!this.isUpdatePending)return;if(!this.hasUpdated){if(this.renderRoot??=this.createRenderRoot(),this._$Ep){for(let[e,t]of this._$Ep)this[e]=t;this._$Ep=void 0}let e=this.constructor.elementProperties;if(e.size>0)for(let[t,n]of e){let{wrapped:e}=n,r=this[t];!0!==e||this._$AL.has(t)||r===void 0||this.C(t,void 0,n,r)}}let e=!1,t=this._$AL;try{(e=this.shouldUpdate(t))?(this.willUpdate(t),this._$EO?.forEach(e=>e.hostUpdate?.()),this.update(t)):this._$EM()}catch(t){throw e=!1,this._$EM(),t}e&&this._$AE(t)}willUpdate(e){}_$AE(e){this._$EO?.forEach(e=>e.hostUpdated?.()),this.hasUpdated||(this.hasUpdated=!0,this.firstUpdated(e)),this.updated(e)}_$EM(){this._$AL=new Map,this.isUpdatePending=!1}get updateComplete(){return this.getUpdateComplete()}getUpdateComplete(){return this._$ES}shouldUpdate(e){return!0}update(e){this._$Eq&&=this._$Eq.forEach(e=>this._$ET(e,this[e])),this._$EM()}updated(e){}firstUpdated(e){}};ue.elementStyles=[],ue.shadowRootOptions={mode:`open`},ue[oe(`elementProperties`)]=new Map,ue[oe(`finalized`)]=new Map,ae?.({ReactiveElement:ue}),(n.reactiveElementVersions??=[]).push(`2.1.2`);var de=globalThis,fe=e=>e,pe=de.trustedTypes,me=pe?pe.createPolicy(`lit-html`,{createHTML:e=>e}):void 0,he=`$lit$`,h=`lit$${Math.random().toFixed(9).slice(2)}$`,ge=`?`+h,_e=`<${ge}>`,et=document,tt=()=>et.createComment(``),nt=e=>e===null||typeof e!=`object`&&typeof e!=`function`,rt=Array.isArray,it=e=>rt(e)||typeof e?.[Symbol.iterator]==`function`,at=`[ 	
\f\r]`,ot=/<(?:(!--|\/[^a-zA-Z])|(\/?[a-zA-Z][^>\s]*)|(\/?$))/g,st=/-->/g,ct=/>/g,lt=RegExp(`>|${at}(?:([^\\s"'>=/]+)(${at}*=${at}*(?:[^ 	
\f\r"'\`<>=]|("|')|))|$)`,`g`),ut=/'/g,dt=/"/g,ft=/^(?:script|style|textarea|title)$/i,g=(e=>(t,...n)=>({_$litType$:e,strings:t,values:n}))(1),_=Symbol.for(`lit-noChange`),v=Symbol.for(`lit-nothing`),pt=new WeakMap,y=et.createTreeWalker(et,129);function mt(e,t){if(!rt(e)||!e.hasOwnProperty(`raw`))throw Error(`invalid template strings array`);return me===void 0?t:me.createHTML(t)}var ht=(e,t)=>{let n=e.length-1,r=[],i,a=t===2?`<svg>`:t===3?`<math>`:``,o=ot;for(let t=0;t<n;t++){let n=e[t],s,c,l=-1,u=0;for(;u<n.length&&(o.lastIndex=u,(c=o.exec(n))!==null);)u=o.lastIndex,o===ot?c[1]===`!--`?o=st:c[1]===void 0?c[2]===void 0?c[3]!==void 0&&(o=lt):(ft.test(c[2])&&(i=RegExp(`</`+c[2],`g`)),o=lt):o=ct:o===lt?c[0]===`>`?(o=i??ot,l=-1):c[1]===void 0?l=-2:(l=o.lastIndex-c[2].length,s=c[1],o=c[3]===void 0?lt:c[3]===`"`?dt:ut):o===dt||o===ut?o=lt:o===st||o===ct?o=ot:(o=lt,i=void 0);let d=o===lt&&e[t+1].startsWith(`/>`)?` `:``;a+=o===ot?n+_e:l>=0?(r.push(s),n.slice(0,l)+he+n.slice(l)+h+d):n+h+(l===-2?t:d)}return[mt(e,a+(e[n]||`<?>`)+(t===2?`</svg>`:t===3?`</math>`:``)),r]},gt=class e{constructor({strings:t,_$litType$:n},r){let i;this.parts=[];let a=0,o=0,s=t.length-1,c=this.parts,[l,u]=ht(t,n);if(this.el=e.createElement(l,r),y.currentNode=this.el.content,n===2||n===3){let e=this.el.content.firstChild;e.replaceWith(...e.childNodes)}for(;(i=y.nextNode())!==null&&c.length<s;){if(i.nodeType===1){if(i.hasAttributes())for(let e of i.getAttributeNames())if(e.endsWith(he)){let t=u[o++],n=i.getAttribute(e).split(h),r=/([.?@])?(.*)/.exec(t);c.push({type:1,index:a,name:r[2],strings:n,ctor:r[1]===`.`?rn:r[1]===`?`?an:r[1]===`@`?on:nn}),i.removeAttribute(e)}else e.startsWith(h)&&(c.push({type:6,index:a}),i.removeAttribute(e));if(ft.test(i.tagName)){let e=i.textContent.split(h),t=e.length-1;if(t>0){i.textContent=pe?pe.emptyScript:``;for(let n=0;n<t;n++)i.append(e[n],tt()),y.nextNode(),c.push({type:2,index:++a});i.append(e[t],tt())}}}else if(i.nodeType===8){if(i.data===ge)c.push({type:2,index:a});else{let e=-1;for(;(e=i.data.indexOf(h,e+1))!==-1;)c.push({type:7,index:a}),e+=h.length-1}}a++}}static createElement(e,t){let n=et.createElement(`template`);return n.innerHTML=e,n}};function _t(e,t,n=e,r){if(t===_)return t;let i=r===void 0?n._$Cl:n._$Co?.[r],a=nt(t)?void 0:t._$litDirective$;return i?.constructor!==a&&(i?._$AO?.(!1),a===void 0?i=void 0:(i=new a(e))._$AT(e,n,r),r===void 0?n._$Cl=i:(n._$Co??=[])[r]=i),i!==void 0&&(t=_t(e,i._$AS(e,t.values),i,r)),t}var en=class{constructor(e,t){this._$AV=[],this._$AN=void 0,this._$AD=e,this._$AM=t}get parentNode(){return this._$AM.parentNode}get _$AU(){return this._$AM._$AU}u(e){let{el:{content:t},parts:n}=this._$AD,r=(e?.creationScope??et).importNode(t,!0);y.currentNode=r;let i=y.nextNode(),a=0,o=0,s=n[0];for(;s!==void 0;){if(a===s.index){let t;s.type===2?t=new tn(i,i.nextSibling,this,e):s.type===1?t=new s.ctor(i,s.name,s.strings,this,e):s.type===6&&(t=new sn(i,this,e)),this._$AV.push(t),s=n[++o]}a!==s?.index&&(i=y.nextNode(),a++)}return y.currentNode=et,r}p(e){let t=0;for(let n of this._$AV)n!==void 0&&(n.strings===void 0?n._$AI(e[t]):(n._$AI(e,n,t),t+=n.strings.length-2)),t++}},tn=class e{get _$AU(){return this._$AM?._$AU??this._$Cv}constructor(e,t,n,r){this.type=2,this._$AH=v,this._$AN=void 0,this._$AA=e,this._$AB=t,this._$AM=n,this.options=r,this._$Cv=r?.isConnected??!0}get parentNode(){let e=this._$AA.parentNode,t=this._$AM;return t!==void 0&&e?.nodeType===11&&(e=t.parentNode),e}get startNode(){return this._$AA}get endNode(){return this._$AB}_$AI(e,t=this){e=_t(this,e,t),nt(e)?e===v||e==null||e===``?(this._$AH!==v&&this._$AR(),this._$AH=v):e!==this._$AH&&e!==_&&this._(e):e._$litType$===void 0?e.nodeType===void 0?it(e)?this.k(e):this._(e):this.T(e):this.$(e)}O(e){return this._$AA.parentNode.insertBefore(e,this._$AB)}T(e){this._$AH!==e&&(this._$AR(),this._$AH=this.O(e))}_(e){this._$AH!==v&&nt(this._$AH)?this._$AA.nextSibling.data=e:this.T(et.createTextNode(e)),this._$AH=e}$(e){let{values:t,_$litType$:n}=e,r=typeof n==`number`?this._$AC(e):(n.el===void 0&&(n.el=gt.createElement(mt(n.h,n.h[0]),this.options)),n);if(this._$AH?._$AD===r)this._$AH.p(t);else{let e=new en(r,this),n=e.u(this.options);e.p(t),this.T(n),this._$AH=e}}_$AC(e){let t=pt.get(e.strings);return t===void 0&&pt.set(e.strings,t=new gt(e)),t}k(t){rt(this._$AH)||(this._$AH=[],this._$AR());let n=this._$AH,r,i=0;for(let a of t)i===n.length?n.push(r=new e(this.O(tt()),this.O(tt()),this,this.options)):r=n[i],r._$AI(a),i++;i<n.length&&(this._$AR(r&&r._$AB.nextSibling,i),n.length=i)}_$AR(e=this._$AA.nextSibling,t){for(this._$AP?.(!1,!0,t);e!==this._$AB;){let t=fe(e).nextSibling;fe(e).remove(),e=t}}setConnected(e){this._$AM===void 0&&(this._$Cv=e,this._$AP?.(e))}},nn=class{get tagName(){return this.element.tagName}get _$AU(){return this._$AM._$AU}constructor(e,t,n,r,i){this.type=1,this._$AH=v,this._$AN=void 0,this.element=e,this.name=t,this._$AM=r,this.options=i,n.length>2||n[0]!==``||n[1]!==``?(this._$AH=Array(n.length-1).fill(new String),this.strings=n):this._$AH=v}_$AI(e,t=this,n,r){let i=this.strings,a=!1;if(i===void 0)e=_t(this,e,t,0),(a=!nt(e)||e!==this._$AH&&e!==_)&&(this._$AH=e);else{let r=e,o,s;for(e=i[0],o=0;o<i.length-1;o++)(s=_t(this,r[n+o],t,o))===_&&(s=this._$AH[o]),a||=!nt(s)||s!==this._$AH[o],s===v?e=v:e!==v&&(e+=(s??``)+i[o+1]),this._$AH[o]=s}a&&!r&&this.j(e)}j(e){e===v?this.element.removeAttribute(this.name):this.element.setAttribute(this.name,e??``)}},rn=class extends nn{constructor(){super(...arguments),this.type=3}j(e){this.element[this.name]=e===v?void 0:e}},an=class extends nn{constructor(){super(...arguments),this.type=4}j(e){this.element.toggleAttribute(this.name,!!e&&e!==v)}},on=class extends nn{constructor(e,t,n,r,i){super(e,t,n,r,i),this.type=5}_$AI(e,t=this){if((e=_t(this,e,t,0)??v)===_)return;let n=this._$AH,r=e===v&&n!==v||e.capture!==n.capture||e.once!==n.once||e.passive!==n.passive,i=e!==v&&(n===v||r);r&&this.element.removeEventListener(this.name,this,n),i&&this.element.addEventListener(this.name,this,e),this._$AH=e}handleEvent(e){typeof this._$AH==`function`?this._$AH.call(this.options?.host??this.element,e):this._$AH.handleEvent(e)}},sn=class{constructor(e,t,n){this.element=e,this.type=6,this._$AN=void 0,this._$AM=t,this.options=n}get _$AU(){return this._$AM._$AU}_$AI(e){_t(this,e)}},cn={M:he,P:h,A:ge,C:1,L:ht,R:en,D:it,V:_t,I:tn,H:nn,N:an,U:on,B:rn,F:sn};(0,de.litHtmlPolyfillSupport)?.(gt,tn),(de.litHtmlVersions??=[]).push(`3.3.3`);var ln=(e,t,n)=>{let r=n?.renderBefore??t,i=r._$litPart$;if(i===void 0){let e=n?.renderBefore??null;r._$litPart$=i=new tn(t.insertBefore(tt(),e),e,void 0,n??{})}return i._$AI(e),i},un=globalThis,b=class extends ue{constructor(){super(...arguments),this.renderOptions={host:this},this._$Do=void 0}createRenderRoot(){let e=super.createRenderRoot();return this.renderOptions.renderBefore??=e.firstChild,e}update(e){let t=this.render();this.hasUpdated||(this.renderOptions.isConnected=this.isConnected),super.update(e),this._$Do=ln(t,this.renderRoot,this.renderOptions)}connectedCallback(){super.connectedCallback(),this._$Do?.setConnected(!0)}disconnectedCallback(){super.disconnectedCallback(),this._$Do?.setConnected(!1)}render(){return _}};b._$litElement$=!0,b.finalized=!0,un.litElementHydrateSupport?.({LitElement:b}),(0,un.litElementPolyfillSupport)?.({LitElement:b}),(un.litElementVersions??=[]).push(`4.2.2`);var dn={attribute:!0,type:String,converter:se,reflect:!1,hasChanged:ce},fn=(e=dn,t,n)=>{let{kind:r,metadata:i}=n,a=globalThis.litPropertyMetadata.get(i);if(a===void 0&&globalThis.litPropertyMetadata.set(i,a=new Map),r===`setter`&&((e=Object.create(e)).wrapped=!0),a.set(n.name,e),r===`accessor`){let{name:r}=n;return{set(n){let i=t.get.call(this);t.set.call(this,n),this.requestUpdate(r,i,e,!0,n)},init(t){return t!==void 0&&this.C(r,void 0,e,t),t}}}if(r===`setter`){let{name:r}=n;return function(n){let i=this[r];t.call(this,n),this.requestUpdate(r,i,e,!0,n)}}throw Error(`Unsupported decorator location: `+r)};function x(e){return(t,n)=>typeof n==`object`?fn(e,t,n):((e,t,n)=>{let r=t.hasOwnProperty(n);return t.constructor.createProperty(n,e),r?Object.getOwnPropertyDescriptor(t,n):void 0})(e,t,n)}function pn(e){return x({...e,state:!0,attribute:!1})}var mn=(e,t,n)=>(n.configurable=!0,n.enumerable=!0,Reflect.decorate&&typeof t!=`object`&&Object.defineProperty(e,t,n),n);function hn(e,t){return(n,r,i)=>{let a=t=>t.renderRoot?.querySelector(e)??null;if(t){let{get:e,set:t}=typeof r==`object`?n:i??(()=>{let e=Symbol();return{get(){return this[e]},set(t){this[e]=t}}})();return mn(n,r,{get(){let n=e.call(this);return n===void 0&&((n=a(this))!==null||this.hasUpdated)&&t.call(this,n),n}})}return mn(n,r,{get(){return a(this)}})}}var gn=`/session-purge`,_n=`application/x-ndjson`,er=(e,t=gn)=>e===`purge`?t:`${t}/${e}`,tr=gn.slice(1),nr=[`list`,`presets`,`status`,`usage`,`stray-files`],rr={401:`unauthorized`,403:`forbidden`,502:`unreachable`,503:`unreachable`,504:`unreachable`},ir=class extends Error{constructor(e){super(e.message),this.failure=e}},S=e=>e instanceof ir?e.failure:{code:`unreachable`,message:String(e)},ar=e=>({code:`archive-failed`,message:e instanceof Error?e.message:String(e)}),or=({code:e})=>[`unreachable`,`bad-reply`,`internal`].includes(e);async function*sr(e){let t=e.body?.pipeThrough(new TextDecoderStream).getReader(),n=``;for(let e=await t?.read();e&&!e.done;e=await t?.read()){let[t=``,...r]=e.value.split(`
`),i=[n+t,...r];n=i.pop()??``,yield*i}yield n}function cr(e){try{return Object(JSON.parse(e))}catch{}}async function C(e,t,n,{signal:r,isGet:i=nr.includes(t),onProgress:a}={}){let o=er(t,e.replace(/\/$/,``)),s=await(i?fetch(`${o}?${new URLSearchParams(n)}`,{signal:r,cache:`no-store`}):fetch(o,{signal:r,method:`POST`,headers:{"content-type":`application/json`,accept:a?_n:`application/json`},body:JSON.stringify(n)}));for await(let e of sr(s)){let t=cr(e);if(t&&`progress`in t)a?.(t.progress,t.found);else if(t?.ok&&t.result)return t.result;else if(t?.ok===!1&&t.code)throw new ir(t);else break}throw new ir({code:rr[s.status]??`bad-reply`,message:`The response (HTTP ${s.status}) is not from the plugin.`})}var lr=4e3,ur=1e3,dr=1500,fr=e=>new Promise(t=>setTimeout(t,e));async function pr(e,t){let n,r=!1,i=!1,a=()=>{clearTimeout(n),r&&e(r=!1),i||(n=setTimeout(()=>e(r=!0),lr))};a();try{return await t(a)}finally{i=!0,a()}}function mr(e,t,n){let r=new AbortController,i=async t=>{for(await fr(ur);!r.signal.aborted;await fr(ur))await C(e,`status`,{},{signal:r.signal}).then(t,()=>{})};return pr(t,e=>(i(e),n.finally(()=>r.abort())))}async function hr(e){for(;;){let t=await e().catch(()=>void 0);if(t)return t;await fr(dr)}}function gr(e,t,n){let r=t===`session-purge-request`;return e.dispatchEvent(new CustomEvent(t,{detail:n,bubbles:!0,composed:!0,cancelable:r}))}function _r(e){let t=ei(e);return(n,r)=>{let i=e.isConnected?void 0:t.find(e=>e.isConnected);gr(e,n,r),i&&gr(i,n,r)}}function ei(e){return e?[e,...ei(e instanceof ShadowRoot?e.host:e.parentNode)]:[]}var ti=()=>/^(Mac|iP)/.test(navigator.platform);function*ni(e,t){yield*e.querySelectorAll(t);for(let n of[e,...e.querySelectorAll(`*`)])n instanceof Element&&n.shadowRoot&&(yield*ni(n.shadowRoot,t))}function ri(e){e.requestUpdate(),e.performUpdate()}var ii=5e3,ai=`a[href], button:enabled, input:enabled, select:enabled, [tabindex], [role="treeitem"]`;function oi(){let e=document.activeElement;for(;e?.shadowRoot?.activeElement;)e=e.shadowRoot.activeElement;return e===document.body?null:e}function si(e){if(!(e instanceof HTMLElement))return!1;let t=e.tabIndex<0&&!e.hasAttribute(`tabindex`);t&&(e.tabIndex=-1),e.focus({preventScroll:!0});let n=e===oi(),r=()=>e.removeAttribute(`tabindex`);return t&&n?e.addEventListener(`blur`,r,{once:!0}):t&&r(),n}var ci=({children:e},t)=>e[Math.min(t,e.length-1)],li=e=>e.matches(ai)?e:ni(e,ai).find(e=>e.checkVisibility())??e;function*ui(e,t){e?.isConnected&&(yield e);for(let[e,{parent:n,siblings:r,index:i}]of t.entries()){if(!n.isConnected)continue;let a=ci(n,i);if(a&&!r.includes(a)){for(let n of t.slice(0,e).toReversed())a=ci(a,n.index)??a;yield li(a)}for(let e of[r[i+1],r[i-1],n])e instanceof Element&&e.isConnected&&e!==document.body&&(yield li(e))}}function di(e=oi()){let t=function(e){return ei(e).flatMap(e=>{let t=e.parentNode;if(!(e instanceof Element)||!t||e.contains(document.body))return[];let n=[...t.children];return{parent:t,siblings:n,index:n.indexOf(e)}})}(e),n=()=>ui(e,t).find(si);return()=>{let e=n(),r=new MutationObserver(()=>{let t=oi();t!==e&&(t||e?.isConnected)?r.disconnect():e=n()});for(let e of new Set(t.map(({parent:e})=>e.getRootNode())))r.observe(e,{childList:!0,subtree:!0});setTimeout(()=>r.disconnect(),ii)}}var fi=new Set,pi=new Set,mi=()=>fi.size>0;function hi(e,t){let n=mi();if(t?fi.add(e):fi.delete(e),mi()!==n)for(let e of pi)e()}var gi=class{#e;#t;#n;constructor(e,t={}){this.#e=e,this.#t=t,e.addController(this)}get content(){return this.#n?.content}get isOpen(){return this.#n!==void 0}get dialog(){return this.#e.shadowRoot?.querySelector(`dialog`)??null}open(e,{opener:t,isModal:n=!0}={}){let r=_r(this.#e);this.#n={content:e,isModal:n,emit:r,restoreFocus:di(t)},hi(this,n),ri(this.#e),this.#t.onOpen?.(e),this.#t.emitsToggle&&r(`session-purge-toggle`,{open:!0})}close(){if(!this.#n)return!1;let{content:e,emit:t,restoreFocus:n}=this.#n;return this.#n=void 0,this.dialog?.close(),hi(this,!1),this.#e.requestUpdate(),this.#t.onClose?.(e),n(),this.#t.emitsToggle&&t(`session-purge-toggle`,{open:!1}),!0}hostUpdated(){let{dialog:e}=this;this.#n?.isModal&&e?.isConnected&&!e.open&&(e.addEventListener(`keydown`,this.#i),e.addEventListener(`cancel`,this.#a),e.addEventListener(`close`,this.#o),e.showModal())}hostDisconnected(){this.#r(this.#t.onDetach)}#r(e){this.#n&&e?e(this.#n.content):this.close()}#i=e=>{e.stopPropagation(),e.key!==`Escape`||e.isComposing||(e.preventDefault(),this.#t.onEscape?this.#t.onEscape(e):this.#a(e))};#a=e=>{e.preventDefault(),this.#r(this.#t.onCancel)};#o=e=>{this.#n&&!this.dialog?.open&&(this.#a(e),this.#e.requestUpdate())}},_i=`lit-localize-status`,w=(e,...t)=>({strTag:!0,strings:e,values:t}),ea=(e,t,n)=>{let r=e[0];for(let i=1;i<e.length;i++)r+=t[n?n[i-1]:i-1],r+=e[i];return r},ta=(e=>typeof e!=`string`&&`strTag`in e?ea(e.strings,e.values):e),T=ta,na=!1,ra=class{constructor(e){this.__litLocalizeEventHandler=e=>{e.detail.status===`ready`&&this.host.requestUpdate()},this.host=e}hostConnected(){window.addEventListener(_i,this.__litLocalizeEventHandler)}hostDisconnected(){window.removeEventListener(_i,this.__litLocalizeEventHandler)}},ia=class{constructor(){this.settled=!1,this.promise=new Promise((e,t)=>{this._resolve=e,this._reject=t})}resolve(e){this.settled=!0,this._resolve(e)}reject(e){this.settled=!0,this._reject(e)}},E=[];for(let e=0;e<256;e++)E[e]=(e>>4&15).toString(16)+(e&15).toString(16);var aa=`h`,oa=`s`,sa=new WeakMap,ca=new Map;function la(e){window.dispatchEvent(new CustomEvent(_i,{detail:e}))}var ua=``,da,fa,pa,ma,ha,ga=new ia;ga.resolve();var _a=0,eo=()=>ua,to=e=>{if(e===(da??ua))return ga.promise;if(!pa||!ma)throw Error(`Internal error`);if(!pa.has(e))throw Error(`Invalid locale code`);_a++;let t=_a;return da=e,ga.settled&&(ga=new ia),la({status:`loading`,loadingLocale:e}),(e===fa?Promise.resolve({templates:void 0}):ma(e)).then(n=>{_a===t&&(ua=e,da=void 0,ha=n.templates,la({status:`ready`,readyLocale:e}),ga.resolve())},n=>{_a===t&&(la({status:`error`,errorLocale:e,errorMessage:n.toString()}),ga.reject(n))}),ga.promise},no=e({templates:()=>ro}),ro={h3a77f4a6567d042d:g`超过 ${0} 天未使用`,h402ced335e7de55a:g`超过 ${0} 天未使用的会话`,hde5b90f0eb680ce3:g`会话移入 ${0} 天后永久删除`,"manager-about":`搜索和阅读会话，查看磁盘占用，并恢复或删除会话。`,"manager-open":`打开会话管理`,"manager-title":`会话管理`,s003b7197ef2369e6:w`${0}（此会话所用）`,s0145acd09de79c73:`之后的消息`,s017647c4d2a15448:`临时文档和文件`,s01e8ac9ced802287:`改为归档`,s022fb52005701b91:`创建超过一天的空白会话`,s02d1e63e97cc0ed1:w`图片和附件（${0}）`,s02e7f3628662dcee:w`预设已不存在：${0}`,s0382d73823585617:w`${0}：${1}`,s043e59128e4d5c70:w`上次使用于 ${0}`,s04597c4d66b8a3ba:`正在检查所有日志…`,s054fc47b62863029:w`保存 24 小时后将永久删除回收站中的 ${0}：`,s0563917b20feb07d:`正在停止…`,s0568047ef6e7d1e5:`该预设已不存在。请选择其他预设。`,s0745c58a263de87f:w`${0} 天`,s07a93cec951a4c9e:`它的分叉`,s0a7f7bcceb401317:w`有 ${0}仍被其他会话使用，已保留。`,s0acff7b055b205b7:`其他插件保存的副本`,s0b1031c4c634c87e:`仅记录在已损坏或丢失的日志中的上传文件和输出`,s0b2930b23a393ccc:w`${0}（子代理）`,s0bc7754ff0f9a6f4:`DSH 未能打开该会话，请重试。`,s0bfaa48e6f98427c:w`源自“${0}”，使用${1}`,s0d5aa7c94dc8deed:w`${0} 个已置顶`,s0d5dd1a0dad1da53:`清空工作区…`,s0d5e526731cd8e7e:w`${0}此前已恢复。`,s0d746f591af3d8cd:`归档列表已被其他程序修改。请重启 DSH 后重试。`,s0dde152d8585642e:`这些会话中也有它的内容`,s0e50ccfe4073d507:w`规则上次执行于 ${0}。`,s0e74eac426001239:`目前不会移动或删除任何会话。`,s0eea0da55becbdc9:`项目文件夹已不存在，会话无法在其中工作。请还原：`,s0f19e0451cc6181a:`未删除任何内容`,s10149a0b1ea9a061:`DSH 无法释放该会话。请重启 DSH，不要打开它，直接删除。`,s109a74f6a7abd327:w`规则已将 ${0}移到回收站。`,s10b9f1127eba61fa:`定时任务`,s12ae2efccc49d4af:`对话`,s12d6dde9b30c3093:`关闭提示`,s12e0992b70fa0965:w`DSH 运行期间，规则每小时执行一次；打开会话也算使用。规则会跳过自身或子代理已保留、已置顶、运行中、有定时任务、无法读取或最近 ${0}内恢复过的会话，以及会因此失去 git 工作树的会话。`,s1418585367a693cd:w`未能检查其他程序的 ${0}是否提到它。`,s1447d41d2caaa968:`所属会话已不存在的子代理`,s1750e947f9704d82:`未能统计`,s1891ab56e5921c01:`将此会话移到回收站？`,s19703362236357e9:`归档记录`,s1a2e7f11672ae5a4:`在能够搜索的范围内未找到。`,s1b71cbce8e806585:`还没有会话。`,s1e18890c38b40988:`在回收站中的天数`,s1e59eb3714facf22:`已没有任何会话包含这段文字。`,s1f0bf73ffe6367ef:w`有 ${0}可能仍在使用，已保留。`,s1f7698c061c208c9:`打开`,s1fab0b049d445dde:`该会话刚被恢复，因此已保留。如仍要删除，请到“全部”中操作。`,s1ff30687a8f6cec6:w`请输入 1 到 ${0} 之间的整数天数。`,s2077397d32e75b49:`没有损坏的会话。`,s20ae5b77ed423009:`未能检查的会话中可能存在的副本`,s20be70fa63d27bd2:`没有可显示的消息。`,s21673b5da483ecda:`你的备注`,s21bc404fd9118a73:`删除工作区内的会话`,s21ef12857f1b1ed3:`图片、上传的文件和残留数据不在搜索范围内。`,s23e54e63f59367e2:`创造模式`,s2431c751e27fa940:w`${0} 个无法读取`,s245c88371f67ae92:`它创建的插件`,s2640193fb2004b79:w`其他程序的 ${0}中提到了它，这些文件已保留。`,s26896ec33f50bfee:`全部工作区`,s26d236d09a66a620:`规则`,s26f91b6796e33111:`恢复`,s2b7b7f0ff0eb31c2:`日志已损坏`,s2c511f8e72317d39:`归档失败。DSH 给出的原因：`,s2c8189544e3ea679:`重试`,s2cdd81dfb5974f67:`打开回收站`,s2ceb11be2290bb1b:`取消`,s2dc25a671ce06e5f:`在当前 DSH 版本上无法安全完成此操作。请检查插件是否有更新。`,s2e39367a8c5564b7:`其他数据`,s2e72147c7c371cc6:w`以下内容结束之前，会话不会被删除：${0}。`,s2e80d51cea3c3a4a:w`${0} 处`,s2f0578d68b1c0784:w`${0} 个结果`,s2f08544d9ef34843:w`已保留 ${0}。`,s2f4764ecab56cd7a:w`${0} 个有定时任务`,s30350edda8e7d6a5:`正在停止任务，随后删除…`,s30e918a13005742c:w`未搜索对话：最多只能输入 ${0} 个字符。`,s31b2273f2bbb2bd3:`该工作区仍有会话，因此保留在 DSH 中。`,s32e99f3bd81ea52e:`其他程序中提到它的文件：`,s3387292fb77bd39a:w`${0} 个文件`,s33b3aa72e8e8f9f4:`会话彻底删除`,s33f85f24c0f5f008:`保存`,s355b21b89ce5d9c5:`详情`,s35f8c45d7ed72d61:`其他程序中未能检查的文件：`,s371083ad49bdebbd:`预览并保存…`,s3770145dda858b74:w`已将 ${0}移到回收站。`,s37a9e8aec5713460:`更多`,s37c7167275d08ff8:`新会话使用的预设`,s3839bbd35b158fe4:`一个终端`,s38c7b3d048d88c07:`删除所选会话`,s39361dd7dca92508:w`清理 ${0}`,s3980fe029074ee91:`页面与插件版本不一致。请刷新页面后重试。`,s3c3558d927c63af4:`停止并移到回收站`,s3cb20b3450cbe796:`工作区`,s3d1192c655dc3033:w`选择 ${0}，共 ${1}`,s3d484f7dbd860636:`没有空白会话。`,s3e4125af138b5e6b:w`已删除 ${0} / ${1}，保留 ${2} 个`,s3e56f0fb5b0c9d9f:`有内容未能删除`,s3f8d268ae7bb0dac:`正在恢复…`,s3fc69282eb637c4c:`仍有部分数据未清除。`,s412459220456eedb:w`${0} 处`,s412b62989fc26d3a:`查看所选`,s4183bc153fb898e2:`清空回收站…`,s41b4752c216d0b66:`对话内容`,s4209fb59ae989be8:`未归档`,s42b0ada8c18b7753:`较长的命令输出`,s44032307d3b89a18:`回收站中没有由规则移入的会话。`,s44851a8adf059eef:`已置顶`,s4494404226cb9b90:`发送给模型提供方的图片，在提供方那里另有副本。`,s44a9ac9dd7567f4a:`已删除`,s45457c202dcc6182:`会话仍有任务在运行。请停止任务，或等它结束。`,s45915ee0293ce5d4:`未分组`,s46d36a701a2f535d:`可撤销`,s484bfa80031d12ca:`正在统计…`,s48b10234eafd06a3:w`${0}此前已不存在。`,s4950dcbd48aebb0a:`DSH 可能会移除 git 工作树，恢复会话后无法找回。`,s4bb00097db651b43:`以下内容不在 DSH 自己的目录中，已保留：`,s4bfc4d609ee1ab33:`已归档`,s4c66b876b28b778a:`未移动任何会话。`,s4d5f5c56343d1805:`未启用任何规则。`,s4d966cca8d0223a0:w`已选 ${0} 个，${1}`,s4da177e6e0860eb2:w`保留了可能属于此会话或其他会话的 ${0}：`,s4dad7420984fefe2:`Git 工作树及其分支`,s515bac489ca7cd9d:w`已从 DSH 移除工作区“${0}”，其文件夹未作改动。`,s5195bc9cd26c12bb:`有日志无法读取，它可能引用其中任何文件，因此不列出。`,s51c4d7d9c721b1c8:`已在回收站中。`,s51d741e23babf920:`正在确认结果…`,s51ebc01c429b8072:`操作已停止，以下会话未被删除。`,s52933f12869ff7c4:`出了点问题。请重试；如果仍然失败，请查看 DSH 的终端输出。`,s53c7102f7f9a349d:`快速批量删除`,s53fdc890bf487139:`换用其他预设继续`,s542ffff558768ea3:`下一页`,s54393bfa280ea55b:`提示词`,s54e52439b876f72e:w`有 ${0}未能删除：`,s56bfcc7bcde39e46:w`“${0}”`,s573acd6a5a131101:`没有会话包含这段文字。`,s58bfb494feb8eb02:w`已选 ${0} 个`,s5b6a1140834aa043:`上一页`,s5b96c722fb3d8583:w`${0} 未能删除，每小时会重试一次。`,s5c4c8500e37375d6:`删除会话`,s5d24f50120e90935:`永久删除`,s5d5792c068a487bf:`正在搜索较长的命令输出…`,s5d6da38186095276:`无法读取`,s5da52af9b083c29a:`模型`,s5deb85d4129f26da:`定时任务`,s5e10d00d437e2e21:`空白`,s5e8250fb85d64c23:`关闭`,s5fb785f41893521e:w`在 ${0}中找到。`,s5fe54c7bb2c7cc81:w`已归档 ${0}。`,s5feeb6a6b6d5e205:w`已删除 ${0}，释放 ${1}。`,s63189614abbd3bc9:w`已删除 ${0} / ${1}`,s635be9272697f9bd:w`${0} 个会话`,s6376d3ad77bc0806:`它由此会话而来`,s63e03c70f67ebf9c:`上下文`,s63ee05bb269cbd31:`正在移到回收站…`,s64e21645f44ff378:w`已选 ${0} 个，至少 ${1}`,s651d8b5b4087a7e4:`未收到 DSH 的答复，这些会话可能已被删除。你可以关闭此窗口，DSH 恢复后会告知结果。`,s65b60690bed7e148:`已创建带有完整历史记录的新会话。`,s66366ad09de43caf:w`有 ${0}未能列出。`,s66413c24dcf680e2:`跳过`,s6706c70ec1fb6c14:`未收到 DSH 的答复，操作可能已经完成。请先核对列表，再决定是否重试。`,s671ee49dd01cc307:`DSH 没有响应。请确认它正在运行，然后重试。`,s681514b45c728959:`已到期`,s68dd16f0f0e56e1d:`从 DSH 中移除`,s68e34c4c8890b306:`恢复或删除已归档的会话`,s6a5603b519408b0e:w`${0}此前已归档。`,s6a74700bbd84af6b:`对话记录已不存在。`,s6b10a71bd0293762:w`此操作会停止：${0}。恢复会话后不会重新开始。`,s6c31ba214981f72a:w`已删除 ${0}。`,s6cbd8ed7b3c44710:`图片和上传的文件`,s6ce45db3201d7614:w`已选 ${0} 个，其中 ${1} 个不在此列表中`,s6d26fb86943d790a:w`${0} 个会话`,s6d68ef5afb9c104e:`归档所选会话`,s6dfbbd406bc46c37:`DSH 登录已失效。请重新登录后重试。`,s6ebc9bd6feae62a3:`正在加载…`,s6ee03ee6f9f09875:w`${0}（子代理“${1}”）`,s6eea99dbdcbac116:w`将释放 ${0}，且无法撤销。`,s7042d09428080348:`会话已不存在，但留下了记录`,s704c1df942211cb0:`未使用的会话`,s707e368eb9c6267d:w`“未使用”筛选已跳过 ${0}：${1}。`,s70ffff1538d6f8ee:`立即删除`,s711e8e4e3895c271:`更早的消息`,s72ff85a78eefec2b:`删除这个会话？`,s740d542bbe696de5:`阅读`,s74a0bee40212b275:`没有未归档的会话。`,s759f7497782ae772:`规则涉及的会话比刚才显示的多，因此尚未保存。`,s77af761956600b54:`置顶记录`,s782cb597df79d6f0:`模型提供方保存的图片副本，记录于：`,s7961df8a7bdb58ce:w`有 ${0}未能完整搜索，其中可能仍有这段文字。`,s798e01ab83648be8:`你的项目文件`,s7a600bbdecdf15be:`未收到 DSH 的答复，正在确认哪些会话已移到回收站…`,s7a690c18159c26bb:w`${0}（所选会话）`,s7ae5963112a50472:`其他`,s7b5e3abb6921b0f4:`未命名会话`,s7b64f0c0ac089287:`磁盘占用`,s7b7163270e57e8b4:`刷新`,s7e19300185aa2910:`收到的响应不是来自本插件。请确认插件已启用，然后重试。`,s7f59f507e02a2f38:`视图`,s7ffb0c7bab7443a1:`位于 DSH 自身目录之外的内容：`,s8035b5e777db068b:w`${0} 移入且仍在回收站中的会话：`,s819dee41230e9a7d:`搜索标题和对话内容`,s81ecf2d4386b8e84:`继续`,s8207dda369a84b38:`一次选择的会话太多。请减少数量后重试。`,s83777414986370c4:`工具输出`,s839a34ceb94d94cc:w`已清理 ${0}的残留。`,s83a82ef64e0ff6bd:w`${0} 个子代理`,s8412261418ee6400:w`清空后至少可释放 ${0}。`,s84175759540322f3:`会话在此期间被使用、重命名或恢复，因此已保留。`,s84245ad2fb217f2d:w`回收站中有 ${0}。`,s85994a70cd39166c:`运行中`,s86e6965f0ebed4fb:`正在搜索对话…`,s86f105636f2badcd:`占用最大优先`,s8931aab144308b53:`回收站是空的。`,s8a12aec59cd4d888:`有一次删除尚未完成，它留下的数据未被搜索。请在“残留”中清理。`,s8a310b74ce5c139c:`正在查看要删除的内容…`,s8a7bee24f1eeaff1:`排序`,s8bbc89afd814e1b8:`规则已保存。`,s8c0408ddd8331825:w`${0}此前已不存在。`,s8c51de8f913b22a3:`清理…`,s8ce90aaec9bf9dbd:`由它继续而来`,s8d7b0c1197a0c066:`它创建的插件`,s8ddb550f15aadf00:w`仍在运行：${0}。删除时会一并停止。`,s8e64b64c5a87cd58:w`全选（${0}）`,s8f18916860db5d80:`取消选择`,s8f4be9f086eb530f:`撤销`,s8f9ecee47c247b47:`删除带有定时任务的会话`,s90d43a47fd81a856:`显示全部结果`,s9122e7174b5ce4b9:`PTC 模式`,s92227d70edea5623:w`将立即把 ${0}移到回收站：`,s93de75b7cdf71962:`无法读取已保存的规则。重新保存之前，不会移动或删除任何会话。`,s946f389acc8f7322:w`释放 ${0}`,s94a28fb1d6a34c8d:w`${0} 个文件`,s94e6e551a4cc3bce:`子代理已保留`,s94eacd5b0d385bed:`未使用的天数`,s9518cd349ea23696:w`已有 ${0}移到回收站。`,s958c7de052dc3393:`子代理`,s9618d32f4665c93f:w`${0} 个最近恢复`,s967a20ee323b6f60:w`${0} 个结果`,s96ee142b04beee4c:`其余清理将在后台继续。`,s996bc7ad7d8cd065:`部分 DSH 文件无法读取，因此未做任何更改。请检查这些文件后重试。`,s9976b5befb314c64:w`${0} 天`,s99f110d27e30b289:`标题`,s9a68b743149a1ddc:`这是你在各次搜索和各个视图中选择的全部会话。`,s9ac34a95df8a4560:`删除已打开的会话`,s9d63b134af3f356d:`正在删除`,s9ebb630d372e4145:`回收站`,sa011006e82c06d47:w`匹配项不在这些消息中，而在：${0}`,sa0ca791d0f13f0e5:`归档`,sa13f751a2866b119:`按工作区`,sa25c5dbbddc16813:w`按 ${0} 可撤销。`,sa26dc8655ab7c438:`其中存有真实的对话，只有你选中后才会删除。`,sa3ea814fa434d3fa:w`较长的命令输出（${0}）`,sa4bd17adfcc9780c:`已损坏`,sa4ec5ac1b17b09db:`移到回收站`,sa688bfe2b567328e:w`你已将 ${0}或其子代理标记为保留。移到回收站会取消该标记。`,sa68a6d6e1564c50a:w`“${0}”的子代理`,sa69ce1e6b8daa5ce:`该会话通过链接存放在 DSH 目录之外。请先移回原处，然后重试。`,sa6fd96fde3332051:`DSH 拒绝了这次请求。请以所有者身份，通过受信任的地址打开 DSH。`,sa77a6a1f31cbb8fe:`DSH 没有响应，删除仍可能完成。你可以关闭此窗口，有结果后会告知你。`,sa8018e0ae9d5f9da:`其他任务`,sa9a67fd2b72abefe:`按类型`,sa9d2bb5f34e4bdac:`撤销移动`,sa9d67536ff3643be:`此工作区没有会话。`,sa9ef2383261dc6b4:w`另有 ${0}（命令输出）包含这段文字，但不属于这里的任何会话。写入它们的 DSH 退出、且文件一小时未改动后，可在“残留”中删除。`,saa9b55a770964ee1:w`其中 ${0}`,sab1861cf0ad1679e:`回收站中的会话及其全部内容仍在磁盘上。`,saba504e9bb523b64:`要删除的会话`,sabd480ab5c691fa7:`思考过程`,sac108d3344a27ffc:w`可能属于此会话或其他会话的 ${0}：`,sac571fd2b073c613:`后台任务`,sac7413101b61ac65:`自动移到回收站`,sacbe6a8af8d018a1:w`${0} 项残留`,sadf77c13b7a1a329:`将保留`,saecc26849e07acc3:`极简模式`,saef09df710225f18:`DSH 没有响应，仍在等待…`,saf0e6fb082d491ae:`选择预设并继续`,saf7b6785c8312e71:`正在删除…`,sb0d5327d200b4d92:w`其他会话仍在使用的 ${0}`,sb0feeed975de35c0:w`未归档${0}：归档可能会移除 git 工作树。`,sb124ceff5daeee7c:`删除会话…`,sb166559fc20c0757:`其他数据`,sb1b8ee870d9e6eb2:`恢复所选会话`,sb1cfc13082456516:`搜索未完成，可能还有其他结果。`,sb210f7fd0f20b7e9:`工具调用`,sb409427bcb8a5156:`子代理`,sb678c94ff465d5da:`该会话存放在不支持删除的数据库中。可以改为归档。`,sb70357173c8aa4eb:w`${0}（待其他会话可检查后再处理）：`,sb76a05722f05e38b:`残留`,sb8dbba20dc6b85fb:`另一个 DSH 进程正在使用该会话。请退出该进程后重试。`,sb8e02cf7629baa52:`此 DSH 遗留的上传文件和命令输出。只会删除你勾选的文件。`,sb9b89b781383ec8f:`其他会话仍在使用的文件`,sba080cc0e7b53c22:`该会话已不存在。`,sba2a0427963d1a25:`最近使用优先`,sbc94b24acbeb04aa:`工作区记录`,sbdeedc1c60306b35:`消息`,sbe8049faa1b85941:w`源自“${0}”`,sc141c74110d607d3:`还剩不到一天`,sc2fa02e21f8c0726:w`全选会跳过 ${0}：${1}。`,sc3196cc9e3a3f843:w`${0} 个已保留`,sc3ebe0c34b19b6c2:`已保留的会话`,sc4ce7e4323fad426:`无法移动或写入文件，操作未执行。请关闭占用它的程序并检查磁盘，然后重试。`,sc57f46b7a5b4bc2a:`缓存的标题`,sc5e3c3b3dbe6ab4c:`你的评价和备注`,sc7e21b1b64078a28:w`${0} 项残留`,sc860a4e75456106d:w`删除 ${0}？`,sc8808be7548c45f2:w`删除 ${0}…`,sc9474bf7a0668d73:`摘要`,sc9f8b123d411a035:`该会话或其子代理已标记为保留。请再次移动，并确认取消保留。`,sca2ca47d776f686f:w`至少 ${0}`,sca97f4dd4eef6853:w`共 ${0}`,scb6a9c1a1757adbc:`你`,sce11e0f7d1a16ba0:`该会话刚刚有变动。请核对后重新选择。`,sceccb9e08c0ea357:`未清理任何内容。`,sd05fec98c981803f:`没有发现残留。`,sd07d685f27f3d8f2:w`暂时保留了 ${0}，因为未能完整检查这些文件或其他会话。`,sd115f32813794c38:w`同时从 DSH 移除工作区“${0}”，其文件夹会保留。`,sd2080c4efe1f5760:`回收站或保留标记`,sd275c30418e58dbc:w`${0} 个子代理`,sd34e9013cdc6aec9:w`未归档${0}：归档会隐藏仍在运行的任务。`,sd4d9d3fe1dd6b040:`回复`,sd570d08b2d46d4c0:`会话已删除，但部分数据尚未清除。重试或重启 DSH 即可完成清理。`,sd5c6a3e8e4c72e2b:`标准模式`,sd5e577de736671b9:`已保留`,sd60a7dde73859828:`保留`,sd7203140f56833d3:`已删除的会话`,sd750789f84b87964:`没有会话引用的文件`,sd77eb38b7d058260:`请输入整数天数，例如 30。`,sd792d52af41ecef5:w`预设加载失败：${0}`,sd7932ee297387c90:`删除所选文件`,sd82d106c870d0528:`返回列表`,sd8329a6f5942558e:`插件配置有误。请修正后重启 DSH。`,sd9ad53251f2330a5:`停止`,sd9f7df4307971a88:`正在归档…`,sda134a52656c41b0:`最久未用优先`,sdb610ccbab348c2d:`未收到 DSH 的答复，该会话可能已被删除。你可以关闭此窗口，DSH 恢复后会告知结果。`,sdbf1a7417b0a26fe:w`正在搜索对话：${0} / ${1}…`,sdc672538fc77dff4:`以下功能在当前 DSH 版本上不可用`,sdc673e73b5c13aea:`删除`,sddde031b687da373:`较长的命令输出`,sde1de4c439393a58:`对话记录、标题和未发送的草稿`,sdefb28a78bca9420:w`最多释放 ${0}`,sdf27eef0e3828450:w`移入 ${0}后将永久删除。`,sdf6b008921179d20:`仅限已归档的会话`,sdf80c6610d7ff89b:`与它的开头相同`,se0961b6a3a0bd2df:`没有符合筛选条件的会话。`,se0d7163c914bfcb2:`没有删除任何文件。`,se13ebe92e9df04b9:`评价和备注`,se1da11fdeb47eead:`该预设加载失败。请选择其他预设。`,se253299d8c90f409:`清除筛选`,se380673354e14021:w`你已将 ${0}标记为保留。移到回收站会取消该标记。`,se46ca87b5d9dab96:`它们会保留；勾选后会一并删除。`,se48eb30c59e2b058:w`未移动 ${0}。`,se4c871ca76eee575:w`已恢复 ${0}。`,se5f8ae325e780985:`删除子代理`,se6a2d0d9f0634c23:`源自另一个会话`,se9fe9a7b5660a5cf:`未完成的删除`,seaeea483d5def97f:`结果尚不确定`,seb1c6de479b96951:`最近恢复`,sec0784321109f061:w`已清理 ${0}。`,see16aa8490f8182b:`下载日志`,sef0ce050d92c35e2:w`${0} 个运行中`,sefc7550125109af5:`保存这些规则？`,sf00254750627d49d:w`${0} 个已归档`,sf06eee1c718b3930:`暂无已归档的会话。在侧边栏归档的会话会显示在这里。`,sf07454a40be38b30:w`你已将${0}标记为保留，但仍会被删除。`,sf1a57437f0723c5c:`定时任务`,sf21904ec1f991532:w`当前视图和筛选条件隐藏了 ${0}。`,sf2d5ffb20d61fcf8:`有定时任务`,sf2df82e35e22656a:w`共 ${0} 个，这里只列出最大的一部分。`,sf2e2a7ba6721becd:`回收站之外没有会话。`,sf471ec2496f904cc:`放弃更改`,sf55300ac19095b39:`引用了它`,sf5adb1eff99ce50a:`部分数据未能统计：`,sf5d5e10bf9b4f957:`在回收站中`,sf603e9ab97efd73c:w`另有 ${0}没有消息，列在“空白”中。`,sf69bdd2afc6b4736:`正在查找保存了副本的会话…`,sf6bbb25ef9a37d45:w`将 ${0}移到回收站`,sf719439edf697d8a:`部分日志无法读取，消息可能不完整。`,sf7d87f0549046c0a:w`还剩 ${0}`,sf848cebd6f65abac:w`此处省略 ${0} 个字符`,sf8cad94e99386e9e:`将永久删除`,sf8caf44020c02cb3:`子代理只能随其会话一起移动。`,sf993bb199fefbe04:`全部`,sfa5589b4f914abb7:`仍在磁盘上、但不属于任何会话的数据。`,sfaf8d55e7932dc1a:`已创建带有完整历史记录的新会话。它未加入工作区，显示在“未分组”下。`,sfc70ff3efcae5688:w`回收站中的 ${0}将在一天内被永久删除。`,sfd1247a6bb3486ee:`要移动的会话`,sfd4bf4b5977141c3:w`将 ${0}移到回收站？`,sfdd6c15564bd7043:`停止并删除`,sfe98e428fa1a64ba:`日志已损坏或丢失，其中引用的附件和命令输出可能仍有残留。`,sff6e7c4f130d6e5e:`可能还有 DSH 未显示的任务`,sffffed7e8f7788b8:`会话 ID 或其他参数无效。请刷新页面后重试。`},io={"zh-CN":no},{getLocale:ao,setLocale:oo}=(e=>(function(e){if(na)throw Error(`lit-localize can only be configured once`);T=e,na=!0}(((e,t)=>function(e,t,n){if(e){let r=e[n?.id??function(e){let t=typeof e==`string`?e:e.strings,n=ca.get(t);return n===void 0&&(n=function(e,t){return(t?aa:oa)+function(e){let t=0,n=8997,r=0,i=33826,a=0,o=40164,s=0,c=52210;for(let l=0;l<e.length;l++)n^=e.charCodeAt(l),t=n*435,r=i*435,a=o*435,s=c*435,a+=n<<8,s+=i<<8,r+=t>>>16,n=t&65535,a+=r>>>16,i=r&65535,c=s+(a>>>16)&65535,o=a&65535;return E[c>>8]+E[c&255]+E[o>>8]+E[o&255]+E[i>>8]+E[i&255]+E[n>>8]+E[n&255]}(typeof e==`string`?e:e.join(``))}(t,typeof e!=`string`&&!(`strTag`in e)),ca.set(t,n)),n}(t)];if(r){if(typeof r==`string`)return r;if(`strTag`in r)return ea(r.strings,t.values,r.values);{let e=sa.get(r);return e===void 0&&(e=r.values,sa.set(r,e)),{...r,values:e.map(e=>t.values[e])}}}}return ta(t)}(ha,e,t))),ua=fa=e.sourceLocale,(pa=new Set(e.targetLocales)).add(e.sourceLocale),ma=e.loadLocale,{getLocale:eo,setLocale:to}))({sourceLocale:`en`,targetLocales:Object.keys(io),loadLocale:async e=>io[e]});function so(e){try{let{language:t,script:n}=new Intl.Locale(e).maximize();return`${t}-${n}`}catch{}}function co(){let{lang:e}=document.documentElement;return ao()===`en`&&so(e)===`en-Latn`?e:ao()}var lo={"manager-title":()=>T(`Session manager`,{id:`manager-title`}),"manager-about":()=>T(`Search and read your sessions, see what they take on the disk, and restore or delete them.`,{id:`manager-about`}),"manager-open":()=>T(`Open the manager`,{id:`manager-open`})},uo=class{#e;#t=new MutationObserver(()=>this.#n());constructor(e){this.#e=e,e.addController(new ra(e))}hostConnected(){this.#t.observe(document.documentElement,{attributeFilter:[`lang`]}),this.#n()}hostDisconnected(){this.#t.disconnect()}#n(){let e=(e=>Object.keys(io).find(t=>so(t)===so(e)))(document.documentElement.lang)??`en`;this.#e.lang=e,this.#e.requestUpdate(),oo(e)}},fo=t`
  --_text: var(--session-purge-text, var(--dsw-alias-label-primary, light-dark(#16181d, #f3f4f6)));
  --_muted: var(--session-purge-muted, var(--dsw-alias-label-secondary, light-dark(#565b63, #b9bec6)));
  --_surface: var(--session-purge-surface, var(--dsw-alias-bg-layer-2, light-dark(#fff, #2a2b2e)));
  --_border: var(--session-purge-border, var(--dsw-alias-border-l2, #8884));
  --_accent: var(--session-purge-accent, var(--dsw-alias-state-business-primary, light-dark(#2f62d9, #7aa7ff)));
  --_hover: var(--dsw-alias-interactive-bg-hover, #8882);
  --_shadow: var(--dsw-elevation-prominent, var(--dsw-shadow-lv3, 0 8px 32px #0003));
  /* DSH's own red is too faint for small text on a tinted row. */
  --_danger: var(
    --session-purge-danger,
    color-mix(in srgb, var(--dsw-alias-state-error-primary, light-dark(#e11919, #ff6b6b)) 62%, var(--_text))
  );
`,po=t`
  color: var(--_text);
  font: 14px/22px var(--session-purge-font, var(--dsw-font-family, system-ui, sans-serif));
  letter-spacing: normal;
  tab-size: 8;
  text-align: start;
  text-indent: 0;
  text-rendering: auto;
  text-shadow: none;
  text-transform: none;
  text-underline-offset: auto;
  white-space: normal;
  word-spacing: normal;
`,mo=t`
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
`,ho=t`
  border: 1px solid var(--dsw-alias-border-inverted, var(--_border));
  box-shadow: var(--_shadow);
  -webkit-app-region: no-drag;
`,go=t`
  @media (max-width: 720px), (max-height: 520px) {
    --_gutter: 12px;
    width: 100vw;
    max-width: none;
    height: 100dvh;
    max-height: none;
    border: 0;
    border-radius: 0;
  }
`,_o=t`
  border-radius: var(--session-purge-radius, var(--dsw-radius-panel, 24px));
  pointer-events: auto;
  &[open] {
    display: flex;
    flex-direction: column;
  }
  &::backdrop {
    background: var(--dsw-alias-bg-mask-1, #0006);
  }
`,es=t`
  * {
    box-sizing: border-box;
  }
  :is(h2, h3, p, ul) {
    margin: 0;
    padding: 0;
    list-style: none;
    font: inherit;
  }
  :focus-visible {
    outline: 2px solid var(--dsw-focus-ring-color, var(--_accent));
    outline-offset: 1px;
  }
  :is(button, .button) {
    display: inline-flex;
    align-items: center;
    justify-content: center;
    gap: 8px;
    min-height: 36px;
    padding: 0 16px;
    border: 1px solid var(--_border);
    border-radius: var(--dsw-radius-md, 18px);
    background: none;
    color: inherit;
    font: inherit;
    cursor: pointer;
    &:hover {
      background: var(--_hover);
    }
    &[aria-disabled='true'] {
      opacity: 0.45;
      cursor: not-allowed;
    }
    @media (pointer: coarse) {
      min-width: 44px;
      min-height: 44px;
    }
  }
  .icon {
    flex: none;
    width: 16px;
    height: 16px;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.3;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .muted {
    color: var(--_muted);
    font-size: 12px;
    line-height: 18px;
  }
  .danger.danger {
    color: var(--_danger);
  }
  .visually-hidden {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
  }
`,ts=t`
  ${es}
  :host {
    ${fo}
    display: contents;
  }
`,ns=[ts,t`
    dialog,
    [popover] {
      ${po}
      max-width: calc(100vw - 16px);
      ${ho}
      background: var(--_surface);
      overflow-wrap: anywhere;
    }
    dialog {
      ${_o}
      width: var(--session-purge-width, 440px);
      max-height: calc(100dvh - 16px);
      padding: 0;
    }
    h2[id] {
      padding: 22px 24px 12px;
      font-size: 16px;
      font-weight: 500;
    }
    section > h3 {
      font-weight: 500;
    }
    .status {
      padding-inline: 24px;
      & :is(p, progress) {
        margin-bottom: 10px;
      }
    }
    .body {
      display: grid;
      grid-template-columns: 100%;
      /* Otherwise the scrollable lists would shrink to zero height. */
      grid-auto-rows: max-content;
      gap: 14px;
      padding: 2px 24px;
      overflow: auto;
      outline-offset: -2px;
    }
    .body :is(.subject, .titles, .problem) {
      padding: 10px 14px;
      border: 1px solid var(--_border);
      border-radius: 12px;
    }
    .subject .title {
      display: -webkit-box;
      -webkit-box-orient: vertical;
      -webkit-line-clamp: 3;
      overflow: hidden;
      font-weight: 500;
    }
    .titles {
      max-height: 184px;
      overflow: auto;
      & li {
        content-visibility: auto;
        contain-intrinsic-size: auto 40px;
      }
      & li + li {
        margin-top: 6px;
      }
      & .title {
        display: block;
        overflow: hidden;
        text-overflow: ellipsis;
        white-space: nowrap;
      }
    }
    .copies label {
      display: flex;
      align-items: center;
      gap: 10px;
      padding: 2px;
      cursor: pointer;
      & > span {
        display: grid;
        min-width: 0;
      }
      & input {
        flex: none;
        width: 16px;
        height: 16px;
        margin: 0;
        accent-color: var(--_danger);
      }
    }
    section > :is(* + .titles, .titles + *) {
      margin-top: 6px;
    }
    .amounts li,
    h3:has(.muted) {
      display: flex;
      align-items: baseline;
      justify-content: space-between;
      gap: 12px;
      & .muted {
        flex: none;
        font-weight: 400;
      }
    }
    .amounts {
      color: var(--_muted);
    }
    code {
      display: block;
      color: var(--_muted);
      font-size: 12px;
      line-height: 18px;
    }
    progress {
      display: block;
      width: 100%;
      accent-color: var(--_accent);
    }
    .footer {
      display: flex;
      flex-wrap: wrap;
      justify-content: end;
      gap: 8px;
      padding: 20px 24px 24px;
    }
    button[part='delete'] {
      border-color: transparent;
      --_fill: var(--_danger);
      background: var(--_fill);
      /* Black or white, whichever has more contrast. They are equal at a luminance of 0.179. */
      --_luminance: clamp(0, (0.179 - y) * 10000, 1);
      color: color(
        from var(--_fill) xyz calc(var(--_luminance) * 0.9505) var(--_luminance) calc(var(--_luminance) * 1.089) / 1
      );
      &:hover {
        --_fill: color-mix(in srgb, var(--_danger) 85%, var(--_text));
        background: var(--_fill);
      }
    }
    [popover] {
      inset: 24px 0 auto;
      max-width: min(100vw - 16px, 640px);
      align-items: center;
      gap: 4px;
      padding: 10px 16px;
      border-color: var(--_border);
      border-radius: 12px;
      pointer-events: none;
      &:popover-open {
        display: flex;
      }
      &:has(button) {
        padding: 6px 6px 6px 16px;
        pointer-events: auto;
      }
      & > div {
        margin-inline-end: auto;
      }
      & button {
        flex: none;
        min-height: 30px;
        padding: 0 7px;
        border-color: transparent;
        border-radius: 8px;
      }
      /* The text gets a row of its own, so that the buttons don't squeeze it. */
      @media (max-width: 520px) {
        &:has(.action) {
          flex-wrap: wrap;
          justify-content: end;
          & > div {
            flex-basis: 100%;
            padding: 4px 10px 4px 0;
          }
        }
      }
      & :is([part='undo'], .action) {
        margin-inline-start: 8px;
        border-color: var(--_border);
        font-weight: 500;
      }
      /* Delays the notice, so that fast requests don't flash it. */
      &.pending {
        animation: 400ms step-end delay-show;
      }
    }
    kbd {
      font-family: inherit;
      @media (pointer: coarse) {
        display: none;
      }
    }
    @keyframes delay-show {
      from {
        opacity: 0;
      }
    }
    @media (prefers-reduced-motion: no-preference) {
      dialog[open],
      :popover-open {
        animation: slide-in 120ms ease-out;
      }
    }
    @keyframes slide-in {
      from {
        translate: 0 6px;
      }
    }
    @media (max-width: 400px), (max-height: 420px) {
      h2[id],
      .footer {
        padding: 12px 16px;
      }
      .status,
      .body {
        padding-inline: 16px;
      }
    }
  `],rs=e=>e.outcome===`refused`?[]:e.receipt,is=e=>rs(e).flatMap(({kept:e=[]})=>e);function as(e){return!e||e.outcome===`refused`?`notDeleted`:e.outcome===`partial`||e.existed?`deleted`:e.receipt.some(({status:e})=>e!==`none`)?`cleared`:`absent`}var os=e=>[`deleted`,`cleared`].includes(as(e)),ss=({reason:e})=>[`shared`,`unrecognised`,`unsearched`,`at-provider`].includes(e),cs=e=>e.outcome===`partial`||!is(e).every(ss);function ls(e,t){if(!e||e.outcome===`refused`)return t;if(t.outcome===`refused`)return e;let n=t.receipt.map(t=>{let{count:n=0,bytes:r=0}=e.receipt.find(({kind:e})=>e===t.kind)??{},i=t.status===`none`&&n>0?`removed`:t.status;return{...t,status:i,count:t.count+n,bytes:t.bytes+r}});return t.outcome===`partial`?{...t,receipt:n}:{...t,receipt:n,existed:t.existed||as(e)===`deleted`}}var D=e=>e.map(({sessionId:e})=>e),us=({traces:e})=>e.some(({kind:e})=>e===`worktree`),O=({activity:e})=>e.length>0;function ds({sessionIds:e,revisions:t=[]},n=!1){let r=[...new Set(e)];return{phase:`previewing`,isOpen:!0,sessionIds:r,pendingIds:r,revisions:new Map(t.map((t,n)=>[e[n]??``,t])),previews:new Map,outcomes:new Map,archivedOnly:n,copies:new Map,selectedCopyIds:new Set,isConfirmed:!1,isStopping:!1,isStalled:!1,hasSizes:!0,elapsedMs:0}}var k=({pendingIds:e,previews:t})=>e.flatMap(e=>t.get(e)??[]),fs=e=>k(e).filter(({sessionId:t})=>!e.selectedCopyIds.has(t)),ps=({copies:e,outcomes:t})=>[...e.values()].filter(({sessionId:e})=>!t.has(e)),ms=(e,t)=>e.phase===`confirming`&&(!e.archivedOnly||t.archived||fs(e).every(({archived:e})=>e)),hs=e=>k(e).filter(({exists:e,archived:t})=>e&&!t);function gs(e){let t=hs(e);return t.length>0&&!t.some(e=>O(e)||us(e))&&e.selectedCopyIds.size===0&&!rc(e)}var _s=e=>k(e).some(({exists:e,dueAt:t})=>e&&t===null)&&!rc(e),ec=({phase:e,isStalled:t})=>t||e!==`deleting`&&e!==`archiving`,tc=({pendingIds:e,revisions:t})=>({sessionIds:e,revisions:t.size>0?e.map(e=>t.get(e)??null):void 0}),nc=({sessionIds:e,outcomes:t})=>e.flatMap(e=>t.get(e)??[]);function rc(e){let t=nc(e);return t.some(os)?{outcomes:t,elapsedMs:e.elapsedMs}:void 0}var ic=[`archiving`,`deleting`,`reconciling`],ac=e=>({sessionId:e,outcome:`refused`,code:`session-changed`,message:`The session changed after it was shown.`}),oc=e=>({sessionId:e,outcome:`deleted`,existed:!1,receipt:[]}),sc=e=>e.outcome===`deleted`?is(e).some(({reason:e})=>e===`unchecked`):e.code!==`not-archived`&&e.code!==`session-changed`;function cc(e,t){let n=new Map(e.outcomes),r=new Map(e.revisions);for(let e of t)n.set(e.sessionId,ls(n.get(e.sessionId),e)),e.outcome!==`refused`&&r.set(e.sessionId,null);let i=new Set(t.filter(e=>!sc(e)).map(({sessionId:e})=>e));return{...e,outcomes:n,revisions:r,pendingIds:e.pendingIds.filter(e=>!i.has(e))}}function lc(e){let t=new Set(e.pendingIds),n=new Map([...e.outcomes].filter(([e,{outcome:n}])=>n!==`refused`||!t.has(e))),r={done:0,spared:0,total:t.size};return{...e,phase:`deleting`,outcomes:n,progress:r,isConfirmed:!0,isStopping:!1,failure:void 0}}function uc(e,t,n){let r=new Map(e.previews),i=new Map(e.revisions);for(let e of t){let{sessionId:t,exists:n,revision:a}=e;r.set(t,{...e,title:n?e.title:r.get(t)?.title??e.title}),i.set(t,a)}let a=t.filter(e=>e.changed).map(({sessionId:e})=>ac(e)),o=e.sessionIds.length===1&&e.previews.size>0,s=cc({...e,previews:r,revisions:i},[...o?[]:a,...n.filter(t=>!os(e.outcomes.get(t))).map(oc)]);if(s.pendingIds.length===0)return{...s,phase:`reporting`};let c=a.length===0&&![...k(e),...t].some(O);if(c&&s.trigger===`retry`&&s.isConfirmed)return lc(s);if(c&&s.trigger===`archive`&&gs(s))return{...s,phase:`archiving`};let l=s.failure??(o?a[0]:void 0);return{...s,phase:`confirming`,trigger:void 0,isConfirmed:!1,copyScan:void 0,failure:l}}function dc(e,{outcomes:t,elapsedMs:n}){let r=e.sessionIds.length===1?t[0]:void 0;if(r?.outcome===`refused`&&(r.code===`session-active`||r.code===`session-changed`)&&e.isOpen)return{...e,phase:`previewing`,isConfirmed:!1,trigger:`delete`,failure:r};let i=cc({...e,elapsedMs:e.elapsedMs+n},t),a=r?.outcome===`deleted`&&!cs(r),o=i.pendingIds.every(e=>i.outcomes.has(e));return{...i,phase:`reporting`,isOpen:i.isOpen&&!a,failure:o?void 0:i.failure}}function fc(e,{outcomes:t,elapsedMs:n}){let r=t=>t.outcome===`deleted`?{...t,existed:e.previews.get(t.sessionId)?.exists??!1}:t,i=e.hasSizes&&t.length===0;return dc({...e,hasSizes:i},{outcomes:t.map(r),elapsedMs:n})}function pc(e,t){return e.phase===`archiving`?{...e,phase:`previewing`,trigger:void 0,failure:t}:{...e,phase:e.phase===`deleting`&&or(t)?`reconciling`:`reporting`,failure:t}}function mc(e,t){if(e.phase!==`confirming`)return e;if(!t)return{...e,copyScan:{isComplete:!1}};let n=new Map(e.copies),r=new Set(e.sessionIds);for(let{sessionId:i,copies:a=[]}of t.sessions)for(let t of e.selectedCopyIds.has(i)?[]:a)r.has(t.sessionId)||n.set(t.sessionId,t);let i=t.sessions.flatMap(e=>e.traces);return{...e,copies:n,copyScan:{traces:i,isComplete:!t.unread?.length}}}function hc(e,t,n){let r=e.copies.get(t);if(!r||!ms(e,r)||n===e.selectedCopyIds.has(t))return e;let[i,a]=[new Map(e.previews),new Map(e.revisions)];n?(i.set(t,{...r,exists:!0,subagents:[],forks:[],traces:[]}),a.set(t,r.revision)):(i.delete(t),a.delete(t));let o=e=>n?[...e,t]:[...e].filter(e=>e!==t);return{...e,previews:i,revisions:a,sessionIds:o(e.sessionIds),pendingIds:o(e.pendingIds),selectedCopyIds:new Set(o(e.selectedCopyIds)),copyScan:void 0}}async function gc(e,t,n){let{sessions:r}=await C(e,`preview`,t,{signal:n}),i=r.filter(({exists:e,traces:t})=>!e&&t.length===0).map(e=>e.sessionId);return{sessions:r,absent:i.length>0?(await C(e,`gone`,{sessionIds:i},{signal:n})).sessionIds:[]}}var _c=e=>e.outcome===`refused`?{...e,outcome:`partial`,code:`partial`,committed:!0,stage:`log`,receipt:[]}:e;async function el(e,t){let n=new Set((await C(e,`gone`,{sessionIds:t})).sessionIds);if((await C(e,`preview`,{sessionIds:t.filter(e=>!n.has(e))})).sessions.some(({exists:e})=>!e))return;if(n.size===0)return{outcomes:[],elapsedMs:0};let{outcomes:r,elapsedMs:i}=await C(e,`delete`,{sessionIds:[...n],revisions:[...n].map(()=>null),stop:!1});return{outcomes:r.map(_c),elapsedMs:i}}var tl=(e,t)=>hr(()=>el(e,t));function nl(e){if(e.outcome!==`deleted`)return e;if(as(e)===`absent`)return{sessionId:e.sessionId,code:`session-not-found`,message:`There is no such session.`}}var rl=class{#e;#t=Promise.withResolvers();#n=new AbortController;#r;#i=[];#a=new WeakSet;#o=crypto.getRandomValues(new Uint32Array(4)).join(`-`);constructor(e,t){this.state=ds(e,t.archivedOnly),this.#e=t,this.#u()}get result(){return this.#t.promise}get offersArchive(){return this.#e.archive!==void 0}get offersTrash(){return this.#e.offersTrash}dispatch(e){if(!(this.#i.push(e)>1)){for(let e of this.#i)this.#s(e);this.#i.length=0}}#s(e){let t=this.state,n=this.state=function(e,t){if(e.phase===`finished`)return e;let n=function(e,t){let{phase:n}=e;switch(t.type){case`delete`:return n===`confirming`?lc({...e,trigger:`delete`}):e;case`archive`:return n===`confirming`?{...e,phase:`previewing`,trigger:`archive`,failure:void 0}:e;case`trash`:return n===`confirming`?{...e,isOpen:!1,trigger:`trash`}:e;case`retry`:return n===`reporting`&&e.pendingIds.length>0?{...e,phase:`previewing`,trigger:`retry`,failure:void 0}:e;case`stop`:case`stop-failed`:return n===`deleting`?{...e,isStopping:t.type===`stop`}:e;case`dismiss`:return ec(e)?{...e,isOpen:!1}:e;case`detached`:return{...e,isOpen:!1};case`progressed`:return{...e,progress:t.progress};case`stall-changed`:return{...e,isStalled:t.isStalled};case`previewed`:return uc(e,t.sessions,t.absent);case`copies-scanned`:return mc(e,t.result);case`copy-toggled`:return hc(e,t.sessionId,t.isSelected);case`responded`:return dc(e,t.result);case`reconciled`:return fc(e,t.result);case`archived`:return{...e,phase:`finished`,isOpen:!1,notice:`archived`};case`failed`:return pc(e,t.failure)}}(e,t);if(n.isOpen||ic.includes(n.phase))return n;let r=e.phase===`deleting`||e.phase===`reconciling`;return{...n,phase:`finished`,notice:r?`summary`:n.notice}}(t,e);n!==t&&(this.#c(t,n),this.#e.onChange(),n.isStopping&&!t.isStopping&&this.#h(),(n.phase!==t.phase||n.selectedCopyIds!==t.selectedCopyIds)&&this.#p(),n.phase!==t.phase&&(n.phase===`finished`?this.#l():this.#u()))}#c(e,t){let{emit:n}=this.#e,r=t.outcomes===e.outcomes?[]:nc(t),i=r.filter(e=>!this.#a.has(e));if(i.some(os)){for(let e of i)this.#a.add(e);n(`session-purge-done`,structuredClone({outcomes:i,elapsedMs:t.elapsedMs-e.elapsedMs}))}let a=[...r.filter(t=>t!==e.outcomes.get(t.sessionId)).map(nl),t.failure!==e.failure&&t.failure];for(let e of a)e&&n(`session-purge-error`,{...e})}#l(){let e=rc(this.state);this.#n.abort();let t=this.state.sessionIds.filter(e=>!this.state.selectedCopyIds.has(e));e||this.#e.emit(`session-purge-cancel`,{sessionIds:t}),this.#t.resolve(e)}async#u(){let e=await this.#d().catch(e=>({type:`failed`,failure:S(e)}));e&&this.dispatch(e)}async#d(){let{endpoint:e}=this.#e,{state:t}=this;switch(t.phase){case`previewing`:{let n=gc(e,tc(t),this.#n.signal);return{type:`previewed`,...await mr(e,this.#g,n)}}case`archiving`:return mr(e,this.#g,this.#m());case`deleting`:return{type:`responded`,result:await pr(this.#g,e=>this.#f(e))};case`reconciling`:return{type:`reconciled`,result:await tl(e,t.pendingIds)}}}#f(e){let{endpoint:t}=this.#e,n=(e=>e.archivedOnly&&(e.selectedCopyIds.size===0||fs(e).some(({archived:e})=>!e)))(this.state),r=D(k(this.state).filter(O));return C(t,`delete`,{...tc(this.state),stop:r,archivedOnly:n,batchId:this.#o},{onProgress:t=>{e(),this.dispatch({type:`progressed`,progress:t})}})}async#p(){if(this.#r?.abort(),this.state.phase!==`confirming`)return;let{signal:e}=this.#r=new AbortController,t={sessionIds:this.state.pendingIds,copies:!0},n=await C(this.#e.endpoint,`preview`,t,{signal:e}).catch(()=>void 0);e.aborted||this.dispatch({type:`copies-scanned`,result:n})}async#m(){try{return await this.#e.archive?.(D(hs(this.state))),{type:`archived`}}catch(e){return{type:`failed`,failure:ar(e)}}}async#h(){(await C(this.#e.endpoint,`cancel`,{batchId:this.#o}).catch(()=>void 0))?.cancelled||this.dispatch({type:`stop-failed`})}#g=e=>this.dispatch({type:`stall-changed`,isStalled:e})},il={ATTRIBUTE:1,CHILD:2,PROPERTY:3,BOOLEAN_ATTRIBUTE:4,EVENT:5,ELEMENT:6},al=e=>(...t)=>({_$litDirective$:e,values:t}),ol=class{constructor(e){}get _$AU(){return this._$AM._$AU}_$AT(e,t,n){this._$Ct=e,this._$AM=t,this._$Ci=n}_$AS(e,t){return this.update(e,t)}update(e,t){return this.render(...t)}},sl={},cl=al(class extends ol{constructor(){super(...arguments),this.ot=sl}render(e,t){return t()}update(e,[t,n]){if(Array.isArray(t)){if(Array.isArray(this.ot)&&this.ot.length===t.length&&t.every((e,t)=>e===this.ot[t]))return _}else if(this.ot===t)return _;return this.ot=Array.isArray(t)?Array.from(t):t,this.render(t,n)}}),{I:ll}=cn,ul=e=>e,dl=(e,t)=>t===void 0?e?._$litType$!==void 0:e?._$litType$===t,fl=()=>document.createComment(``),pl=(e,t,n)=>{let r=e._$AA.parentNode,i=t===void 0?e._$AB:t._$AA;if(n===void 0)n=new ll(r.insertBefore(fl(),i),r.insertBefore(fl(),i),e,e.options);else{let t=n._$AB.nextSibling,a=n._$AM,o=a!==e;if(o){let t;n._$AQ?.(e),n._$AM=e,n._$AP!==void 0&&(t=e._$AU)!==a._$AU&&n._$AP(t)}if(t!==i||o){let e=n._$AA;for(;e!==t;){let t=ul(e).nextSibling;ul(r).insertBefore(e,i),e=t}}}return n},ml=(e,t,n=e)=>(e._$AI(t,n),e),hl={},gl=(e,t=hl)=>e._$AH=t,_l=e=>e._$AH,eu=e=>{e._$AR(),e._$AA.remove()},tu=e=>{e._$AR()},nu=al(class extends ol{constructor(e){if(super(e),e.type!==il.PROPERTY&&e.type!==il.ATTRIBUTE&&e.type!==il.BOOLEAN_ATTRIBUTE)throw Error("The `live` directive is not allowed on child or event bindings");if(e.strings!==void 0)throw Error("`live` bindings can only contain a single expression")}render(e){return e}update(e,[t]){if(t===_||t===v)return t;let n=e.element,r=e.name;if(e.type===il.PROPERTY){if(t===n[r])return _}else if(e.type===il.BOOLEAN_ATTRIBUTE){if(!!t===n.hasAttribute(r))return _}else if(e.type===il.ATTRIBUTE&&n.getAttribute(r)===t+``)return _;return gl(e),t}}),ru=[`kilobyte`,`megabyte`,`gigabyte`,`terabyte`];function iu(e){let t={};return()=>{let n=co();return t[n]??=e(n)}}var au=iu(e=>new Intl.NumberFormat(e)),ou=iu(e=>new Intl.PluralRules(e)),su=iu(e=>new Intl.ListFormat(e,{style:`narrow`})),cu=iu(e=>new Intl.DateTimeFormat(e,{dateStyle:`medium`})),lu=iu(e=>new Intl.DateTimeFormat(e,{dateStyle:`medium`,timeStyle:`short`})),uu=ru.map(e=>iu(t=>new Intl.NumberFormat(t,{style:`unit`,unit:e,maximumFractionDigits:1}))),A=e=>au().format(e),du=e=>su().format(e),fu=e=>cu().format(e),j=e=>lu().format(e);function M(e){let t=Math.min(ru.length,Math.max(1,Math.floor(Math.log10(e)/3)));return uu[t-1]?.().format(e>0?Math.max(.1,e/1e3**t):0)??``}var pu=e=>t=>e(A(t))[ou().select(t)===`one`?0:1],N={sessions:pu(e=>[T(w`${e} session`),T(w`${e} sessions`)]),subagents:pu(e=>[T(w`${e} subagent`),T(w`${e} subagents`)]),files:pu(e=>[T(w`${e} file`),T(w`${e} files`)]),matches:pu(e=>[T(w`${e} match`),T(w`${e} matches`)]),locations:pu(e=>[T(w`${e} place`),T(w`${e} places`)]),days:pu(e=>[T(w`${e} day`),T(w`${e} days`)]),leftovers:pu(e=>[T(w`${e} leftover`),T(w`${e} leftovers`)])},P=({title:e})=>e?.trim()||T(`Untitled session`),F=e=>`⁨${P(e)}⁩`;function I(e){let[t]=e;return e.length===1&&t?.title?.trim()?T(w`“${F(t)}”`):N.sessions(e.length)}function mu(e){let t=I(e);return e.length===1?T(w`${t} was already gone.`):T(w`${t} were already gone.`)}var L=(...e)=>e.filter(Boolean).join(` `);function hu(e,t,n){let[r,i]=[new Set(t),new Set(n)],{restoredNow:a,restoredEarlier:o,absent:s}=Object.groupBy(e,({sessionId:e})=>i.has(e)?`restoredNow`:r.has(e)?`restoredEarlier`:`absent`);return L(a&&T(w`Restored ${I(a)}.`),o&&T(w`${I(o)} had been restored already.`),s&&mu(s))}var gu=e=>e.map(e=>({sessionId:e,title:null})),_u=e=>T(w`Rules moved ${N.sessions(e)} to the trash.`),ed=e=>T(w`${N.sessions(e)} in the trash will be permanently deleted within a day.`),R=(e,t)=>e.reduce((e,n)=>e+t(n),0),td=(e=1)=>T(e>1?w`Move ${N.sessions(e)} to trash`:`Move to trash`),nd=e=>T(w`${A(e)} selected`),rd=()=>T(`This page and the plugin do not match. Reload the page and try again.`),id={unreachable:()=>T(`DSH did not answer. Check that it is running, then try again.`),"bad-reply":()=>T(`Something other than the plugin answered. Check that it is enabled, then try again.`),"archive-failed":()=>T(`DSH could not archive it. It said:`),unauthorized:()=>T(`You are signed out of DSH. Sign in again, then retry.`),forbidden:()=>T(`DSH does not accept this from here. Open DSH as its owner, at an address that it trusts.`),"invalid-json":rd,"not-found":rd,"method-not-allowed":rd,"unsupported-media-type":rd,"invalid-field":()=>T(`A session id or another value is not valid. Reload the page and try again.`),"payload-too-large":()=>T(`That is too many sessions at once. Choose fewer and try again.`),"invalid-config":()=>T(`The plugin's configuration is not valid. Correct it, then restart DSH.`),"session-not-found":()=>T(`That session no longer exists.`),"session-active":()=>T(`It has work running. Stop that work, or wait for it to end.`),"session-changed":()=>T(`It was used, renamed or restored in the meantime, so it was kept.`),"session-kept":()=>T(`It or one of its subagents is kept. Move it again, and confirm that this ends Keep.`),"session-locked":()=>T(`Another DSH has this session open. Quit that one and try again.`),"restart-required":()=>T(`DSH cannot let go of this session. Restart DSH, then delete it without opening it.`),"unsupported-backend":()=>T(`DSH keeps this session in a database that does not allow deleting. Archive it instead.`),"unsupported-host":()=>T(`This cannot be done safely on your version of DSH. Check for a plugin update.`),"storage-unreadable":()=>T(`Some of DSH's files cannot be read, so nothing was changed. Check them and retry.`),"linked-folder":()=>T(`It is stored behind a link, outside DSH's folders. Move it back, then try again.`),"commit-failed":()=>T(`A file could not be moved or written, so this was not done. Close what is using it, check the disk, and retry.`),partial:()=>T(`The session is deleted, but some of its data is left. Try again, or restart DSH to finish.`),"not-archived":()=>T(`It was restored in the meantime, so it was kept. To delete it, use the All view.`),"stale-registry":()=>T(`Something else has changed the list of archived sessions. Restart DSH and try again.`),"workspace-in-use":()=>T(`The workspace still has sessions, so it stays in DSH.`),"unknown-preset":()=>T(`That preset no longer exists. Choose another.`),"broken-preset":()=>T(`That preset fails to load. Choose another.`),cancelled:()=>T(`You stopped before it was reached, so it was kept.`),internal:()=>T(`Something went wrong. Try again; if it persists, see DSH's terminal output.`)},ad=({code:e})=>(Object.hasOwn(id,e)?id[e]:id.internal)(),z=({path:e,errno:t}={})=>e||t?g`<code>${[t,e].filter(Boolean).join(` `)}</code>`:v,B=e=>g`${ad(e)}
  ${e.code===`archive-failed`?g`<code>${e.message}</code>`:z(e)}`,od=e=>e.code===`unreachable`||e.code===`bad-reply`?T(`DSH's answer did not arrive, so this may have been done. Check the list before you try again.`):B(e),sd=()=>T(`DSH isn't answering. Still waiting for it…`),cd=[{kinds:[`log`,`live`,`workspace`,`marks`,`projection-cache`,`stale-copies`,`search-index`],describe:()=>T(`Messages, titles and unsent drafts`)},{kinds:[`subagents`],describe:N.subagents},{kinds:[`attachments`],describe:e=>T(w`Images and uploads (${N.files(e)})`)},{kinds:[`spill`,`command-output`],describe:e=>T(w`Long command output (${N.files(e)})`)},{kinds:[`feedback`],describe:()=>T(`Your ratings and notes`)},{kinds:[`schedules`],describe:()=>T(`Scheduled tasks`)},{kinds:[`documents`,`temp-folders`],describe:()=>T(`Temporary documents and files`)},{kinds:[`made-plugins`],describe:()=>T(`Plugins that it made`)}],ld={kinds:[],describe:()=>T(`Other plugins' copies`)},ud=({kind:e})=>cd.find(({kinds:t})=>t.includes(e))??ld;function dd(e,t){let n=N.files(t);return{shared:()=>T(w`${n} that other sessions use`),"outside-dsh":()=>T(`What lies outside DSH's own folders:`),"owner-unknown":()=>T(w`${n} that may be this session's or another's:`),"log-damaged":()=>T(`Any upload or output that only its damaged or missing log named`),unchecked:()=>T(w`${n}, until the other sessions can be checked:`),unrecognised:()=>T(`Other programs' files that mention it:`),unsearched:()=>T(`Other programs' files that could not be searched for it:`),"at-provider":()=>T(`The model provider's copies of its images, listed in:`)}[e]()}function fd(e,t){let n=N.files(t);return{shared:()=>T(w`Kept ${n} that another session still uses.`),"outside-dsh":()=>T(`Kept what lies outside DSH's own folders:`),"owner-unknown":()=>T(w`Kept ${n} that may be this session's or another's:`),"log-damaged":()=>T(`The log was damaged or missing, so uploads and command output that it named may remain.`),unchecked:()=>T(w`Kept ${n} for now, because they or the other sessions could not all be checked.`),unrecognised:()=>T(w`Other programs mention it in ${n}, which stayed.`),unsearched:()=>T(w`Could not search ${n} of other programs for mentions of it.`),"at-provider":()=>T(`The model provider has its own copy of images that were sent to it.`)}[e]()}function pd(e){let t={turn:T(`a reply`),job:T(`a background job`),subagent:T(`a subagent`),schedule:T(`a scheduled task`),terminal:T(`a terminal`),plugin:T(`a plugin that it made`),unknown:T(`perhaps work that DSH does not show`)};return du([...new Set(e.map(({kind:e})=>t[e]??T(`other work`)))])}function md(e){let t=e.flatMap(is).filter(({reason:e})=>e!==`shared`);return[...Map.groupBy(t,({reason:e})=>e)].map(([e,t])=>{let n=[...new Set(t.flatMap(e=>e.paths))],r=t[0]?.cause;return g`<p class="problem">
      ${fd(e,n.length)}
      ${r?z(r):n.map(e=>z({path:e}))}
    </p>`})}var hd=e=>e.exists||e.title?P(e):e.sessionId,gd=({workspace:e})=>e?g`<bdi>${e.title}</bdi> · `:v,_d=e=>[e.archived?` · ${e.dueAt===null?T(`Archived`):T(`In the trash`)}`:v,e.kept?` · ${T(`Kept`)}`:v,O(e)?g` · <span class="danger">${T(`Running`)}</span>`:v];function ef(e,t){return g`<li>
    <bdi class="title">${hd(e)}</bdi>
    <p class="muted">
      ${e.lastUsedAt===null?v:[gd(e),j(e.lastUsedAt)]}${t}
    </p>
  </li>`}var tf=(e,t)=>g`<ul class="titles" part="titles" tabindex="0" aria-label=${t}>
    ${e}
  </ul>`,nf=(e,t,n)=>tf(e.map(e=>ef(e,z(n?.(e.sessionId)))),t);function rf(e,t){let[n]=e;if(!n)return v;if(e.length===1)return function(e){let t=e.lastUsedAt!==null&&T(w`Last used ${j(e.lastUsedAt)}`);return g`<div class="subject" part="subject">
    <p class="title" dir="auto">${hd(e)}</p>
    <p class="muted">${gd(e)} ${t||T(`Its conversation is already gone.`)}</p>
  </div>`}(n);let r=e.filter(e=>e.archived&&e.dueAt===null).length,i=e.filter(O).length,a=[...r>0?[T(w`${A(r)} archived`)]:[],...i>0?[T(w`${A(i)} running`)]:[]];return g`<section>
    ${tf(e.map(e=>ef(e,_d(e))),t)}
    ${a.length>0?g`<p class="muted">${T(w`Among them: ${du(a)}`)}</p>`:v}
  </section>`}var af=new Set([`attachments`,`spill`,`command-output`]),of=e=>g`<ul class="amounts">
    ${function(e){let t=Map.groupBy(e,ud);return[...cd,ld].flatMap(e=>{let n=t.get(e)??[],r=R(n,e=>e.count);return r>0?[{text:e.describe(r),bytes:R(n,({bytes:e})=>e)}]:[]})}(e).map(({text:e,bytes:t})=>g`<li>${e} <span class="muted">${M(t)}</span></li>`)}
  </ul>`;function sf({copyScan:e}){return e?e.isComplete?void 0:T(`Any copy in a session that could not be checked`):T(`Looking for sessions that hold a copy…`)}var cf=({previews:e},t)=>Map.groupBy(e.values(),t);function lf(e){let t=nc(e),n=t.flatMap(rs),{deleted:r,cleared:i,absent:a,notDeleted:o}=Object.fromEntries(cf(e,({sessionId:t})=>as(e.outcomes.get(t)))),s=M(R(n,({bytes:e})=>e)),c=Map.groupBy(t.flatMap(is).filter(ss),({reason:e})=>e);return L(r&&(e.hasSizes?T(w`Deleted ${I(r)} and freed ${s}.`):T(w`Deleted ${I(r)}.`)),o&&T(w`Kept ${I(o)}.`),i&&T(w`Cleared what was left of ${I(i)}.`),a&&mu(a),...[...c].map(([e,t])=>fd(e,new Set(t.flatMap(({paths:e})=>e)).size)),t.some(cs)&&T(`Some data is left.`),n.some(({status:e})=>e===`pending`)&&T(`Clean-up continues in the background.`))}function uf(e,t=()=>!0){let n=t=>e.outcomes.get(t);return[...cf(e,({sessionId:n})=>{var r;return t(n)&&((r=e.outcomes.get(n))&&r.outcome!==`deleted`?ad(r):as(r)===`absent`?ad({code:`session-not-found`}):void 0)})].map(([e,t])=>e?g`<section>
          <h3 class="danger">${e}</h3>
          ${nf(t,e,n)}
        </section>`:v)}var df=(e,t,n,r=!0)=>g`<button
    part=${e}
    aria-disabled=${!r}
    @click=${e=>r&&e.detail<2&&n()}
  >
    ${t}
  </button>`;function ff({phase:e,isStalled:t,pendingIds:n}){if(e===`reconciling`)return n.length===1?T(`DSH's answer was lost, so the session may have been deleted. You can close this, and will be told once DSH is back.`):T(`DSH's answer was lost, so these sessions may have been deleted. You can close this, and will be told once DSH is back.`);if(t)return e===`deleting`?T(`DSH isn't answering. The delete may still go through. You can close this, and will be told how it ends.`):sd()}var pf=({done:e,spared:t,total:n})=>g`<progress aria-label=${T(`Deleting`)} max=${n} value=${e<n?e-t:v}></progress>`,mf={fork:()=>T(`A fork of it`),continued:()=>T(`Continued from it`),source:()=>T(`It was made from this`),relative:()=>T(`Shares its first messages`),quote:()=>T(`Quotes it`)},hf=e=>g`<p role="alert" class="problem danger">
    ${e.code===`session-changed`?T(`This session has changed since you were asked. Check it, then choose again.`):B(e)}
  </p>`,gf=e=>g`<svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d=${e} /></svg>`,V={trash:gf(`M2 4h12M6 4V2h4v2M3.5 4l.7 10h7.6l.7-10M6.5 7v4.5M9.5 7v4.5`),delete:gf(`M5.3 1.5h5.4l3.8 3.8v5.4l-3.8 3.8H5.3l-3.8-3.8V5.3zM5.7 5.7l4.6 4.6M10.3 5.7l-4.6 4.6`),manager:gf(`M2.5 4h1M6 4h7.5M2.5 8h1M6 8h7.5M2.5 12h1M6 12h7.5`),close:gf(`M3.5 3.5l9 9M12.5 3.5l-9 9`),refresh:gf(`M13.5 2.5v3h-3M13.2 5.5A5.7 5.7 0 1 0 13.7 8.5`),previous:gf(`M10 3.5L5.5 8l4.5 4.5`),next:gf(`M6 3.5L10.5 8 6 12.5`)},_f=5e3,ep=15e3,tp=({key:e,ctrlKey:t,metaKey:n,shiftKey:r,altKey:i})=>e.toLowerCase()===`z`&&(ti()?n:t)&&!r&&!i,np=class{#e;#t;#n;#r;#i;constructor(e,{isBackground:t=!1}={}){this.#t=t,this.#e=e,e.addController(this)}get#a(){return this.#e.renderRoot.querySelector(`[part="notice"]`)}get#o(){return this.#t&&mi()}set(e){this.#e.hasUpdated&&this.#a?.matches(`:focus-within`)&&this.#i?.(),this.#s(),this.#n=e,this.#e.requestUpdate()}dismiss(){this.#n?.onDismiss?.(),this.set(void 0)}render(){let{renderText:e,undo:t,actions:n=[],isPersistent:r,isPending:i}=this.#n??{},a=ti()?`⌘Z`:`Ctrl+Z`,o=[g`<div aria-hidden="true">${e?.()}</div>`,n.map(({getLabel:e,run:t})=>g`<button class="action" @click=${t}>${e()}</button>`),t&&g`<button part="undo" @click=${t}>
          ${T(`Undo`)} <kbd class="muted" aria-hidden="true">${a}</kbd>
        </button>`,t||r?g`<button aria-label=${T(`Dismiss`)} @click=${()=>this.dismiss()}>${V.close}</button>`:v],s=[i?v:e?.(),t&&` ${T(w`Press ${a} to undo.`)}`];return g`<div popover="manual" part="notice" class=${i?`pending`:``} @keydown=${this.#u}
        @focusin=${this.#d}>${o}</div>
      <div role="status" class="visually-hidden">${s}</div>`}hostUpdated(){if(!this.#e.isConnected)return;let e=this.#n;if(this.#a?.togglePopover(e!==void 0&&!this.#o),this.#t||hi(this,e!==void 0),!e||this.#r)return;let{signal:t}=this.#r=new AbortController;(e.undo||e.isPersistent)&&(this.#i=di()),e.undo&&this.#c(e.undo,t),!e.isPersistent&&!e.isPending&&this.#l(e.undo?ep:_f,t)}hostDisconnected(){this.#s(),hi(this,!1),this.#n?.undo&&this.dismiss()}#s(){this.#r?.abort(),this.#r=void 0}#c(e,t){let n=new AbortController,r={capture:!0,signal:AbortSignal.any([t,n.signal])};addEventListener(`keydown`,t=>{!tp(t)||this.#o||(t.preventDefault(),t.stopPropagation(),e())},r),addEventListener(`beforeinput`,()=>n.abort(),r)}#l(e,t){let n=()=>{t.aborted||(this.#a?.matches(`:hover, :focus-within`)?this.#l(_f,t):this.dismiss())};requestAnimationFrame(()=>setTimeout(n,e))}#u=e=>{e.key===`Escape`&&(e.preventDefault(),e.stopPropagation(),this.dismiss())};#d=({relatedTarget:e})=>{this.#t&&e instanceof Element&&!this.#a?.contains(e)&&(this.#i=di(e))}},rp=({kind:e})=>![`terminal`,`plugin`,`unknown`].includes(e);function ip({failure:e}){return e?e.code===`invalid-field`?T(`A subagent goes only with its session.`):ad(e):T(`It is in the trash already.`)}var ap=e=>({renderText:e,isPersistent:!0}),H={moving:{renderText:()=>T(`Moving to the trash…`),isPending:!0},undoing:{renderText:()=>T(`Restoring…`),isPending:!0},stalled:ap(sd),reconciling:ap(()=>T(`DSH's answer was lost. Finding out what was moved to the trash…`)),failed:e=>ap(()=>g`${T(`Nothing was moved.`)} ${B(e)}`),undoFailed:(e,t)=>({...ap(()=>od(e)),undo:t}),result(e,t,n){return e.length+t.length===0?void 0:{renderText:()=>function(e,t){let n=[...Map.groupBy(t,ip)].map(([e,t])=>{let n=I(t.map(({session:e})=>e));return g`<p>${T(w`Did not move ${n}.`)} ${e} ${z(t[0]?.failure)}</p>`});return g`${e.length>0?T(w`Moved ${I(e)} to the trash.`):v} ${n}`}(e,t),isPersistent:t.length>0,undo:e.length>0?n:void 0}},undone:(e,{sessionIds:t,untrashed:n})=>({renderText:()=>hu(e,t,n)})};function op(e){return!e.archived&&us(e)?{...e,activity:[...e.activity,{kind:`worktree`}]}:e}var sp=({activity:e})=>e.length>0;function cp(e){let t=e.some(sp);return e.map(e=>({...e,endsKeep:t&&e.exemptions.includes(`kept`)}))}function lp({endpoint:e,showNotice:t},n,r,i){return t(i),mr(e,e=>t(e?H.stalled:i),C(e,n,r))}async function up(e,t){let{emit:n,showNotice:r}=t;try{let i=await lp(t,`restore`,{sessionIds:D(e),undo:!0},H.undoing);i.untrashed.length>0&&n(`session-purge-restore`,{sessionIds:i.untrashed}),r(H.undone(e,i))}catch(i){let a=S(i);n(`session-purge-error`,a),r(H.undoFailed(a,()=>up(e,t)))}}var dp=class{#e;#t=[];#n=[];constructor(e){this.#e=e}async run(e){try{let t=cp(await this.#r(e));for(;t.length>0&&await this.#i(t);)t=await this.#a(t);this.#e.showNotice(H.result(this.#t,this.#n,()=>up(this.#t,this.#e)))}catch(e){this.#l(S(e))}return D(this.#t)}async#r(e){let{sessions:t}=await lp(this.#e,`preview`,e,H.moving),n=[];for(let e of t)e.exists?e.changed?this.#c(e,{code:`session-changed`,message:`The session changed after it was shown.`}):e.dueAt===null?n.push(op(e)):this.#n.push({session:e}):this.#c(e,{code:`session-not-found`,message:`There is no such session.`});return n}async#i(e){if(!e.some(e=>e.endsKeep||sp(e)))return!0;let t=this.#e.confirm(e,this.#t.length);if(t)return t;for(let t of e)t.endsKeep?this.#c(t,{code:`session-kept`,message:`The session or a subagent is kept.`}):this.#c(t,{code:`session-active`,message:`The session has running work.`});return!1}async#a(e){let t=new Map((await this.#o(e)).map(e=>[e.sessionId,e])),n=e.filter(({sessionId:e})=>!t.has(e));this.#t.push(...n),n.length>0&&this.#e.emit(`session-purge-trash`,{sessionIds:D(n)});let r=[];for(let n of e){let e=t.get(n.sessionId);e?.activity?.length?r.push({...n,activity:e.activity}):e?.code===`session-kept`&&!n.endsKeep?r.push({...n,endsKeep:!0}):e&&this.#c(n,e)}return r}async#o(e){let t=D(e),n=e.map(({revision:e})=>e),r=D(e.filter(sp)),i=D(e.filter(({endsKeep:e})=>e)),a={sessionIds:t,revisions:n,stop:r,endKeep:i.length>0&&i};try{let{outcomes:e}=await lp(this.#e,`trash`,a,H.moving);return e.filter(e=>e.outcome===`refused`)}catch(e){let n=S(e);return(or(n)?await this.#s(t):t).map(e=>({...n,sessionId:e}))}}async#s(e){let{endpoint:t,showNotice:n}=this.#e;n(H.reconciling);let{sessions:r}=await hr(async()=>(await C(t,`gone`,{sessionIds:e}),C(t,`preview`,{sessionIds:e})));return D(r.filter(({dueAt:e})=>e===null))}#c(e,t){this.#n.push({session:e,failure:t}),this.#e.emit(`session-purge-error`,{...t,sessionId:e.sessionId})}#l(e){this.#e.emit(`session-purge-error`,e),this.#e.showNotice(H.failed(e))}};function U(e,t,n,r){var i=arguments.length,a=i<3?t:r===null?r=Object.getOwnPropertyDescriptor(t,n):r,o;if(typeof Reflect==`object`&&typeof Reflect.decorate==`function`)a=Reflect.decorate(e,t,n,r);else for(var s=e.length-1;s>=0;s--)(o=e[s])&&(a=(i<3?o(a):i>3?o(t,n,a):o(t,n))||a);return i>3&&a&&Object.defineProperty(t,n,a),a}function fp({sessionIds:e,revisions:t}){if(!Array.isArray(e)||e.length===0)throw TypeError(`Set sessionId, or sessionIds to an array of ids.`);if(t&&t.length!==e.length)throw TypeError(`revisions must have the same length as sessionIds.`)}var pp=class extends b{static{this.styles=ns}#e;#t;#n;constructor(){super(),this.endpoint=tr,this.archivedOnly=!1,this.noTrash=!1,this.#e=new IntersectionObserver(()=>{this.#i()||this.#t.content?.detach()}),this.#t=new gi(this,{emitsToggle:!0,onCancel:e=>e.dismiss(),onDetach:e=>e.detach(),onOpen:()=>this.#r(),onClose:()=>this.#e.disconnect()}),this.#n=new np(this),this.addController(new uo(this))}async show(e){let t=e?.sessionIds??this.sessionIds??(this.sessionId?[this.sessionId]:[]),n=e?.revisions;if(fp({sessionIds:t,revisions:n}),this.isConnected&&this.performUpdate(),!this.#a())throw new DOMException(`The dialog is already open, is hidden, or is not in a document.`,`InvalidStateError`);let{endpoint:r,archivedOnly:i,archive:a}=this,o=!a&&!this.noTrash,s=_r(this),c=new rl({sessionIds:t,revisions:n},{endpoint:r,archivedOnly:i,archive:a,offersTrash:o,emit:s,onChange:()=>this.#l(c.state,l)}),l={render:()=>(e=>g`<h2 id="heading" part="heading" aria-live="polite"><slot name="heading">${function(e){let{phase:t,pendingIds:n,sessionIds:r,outcomes:i}=e;return t===`reconciling`?T(`The result is not known yet`):t===`reporting`?rc(e)?n.length===0&&r.every(e=>as(i.get(e))!==`notDeleted`)?T(`Deleted`):T(`Not everything was deleted`):T(`Nothing was deleted`):n.length===1?T(`Delete this session?`):T(w`Delete ${N.sessions(n.length)}?`)}(e.state)}</slot></h2>
    ${function(e){let{phase:t,progress:n}=e,[r,i]=[function(e){if(e.phase===`deleting`)return function(e){let{done:t=0,spared:n=0,total:r=1}=e.progress??{};if(r===1)return k(e).some(O)?T(`Stopping its work, then deleting…`):T(`Deleting…`);let i=e.isStopping?T(`Stopping…`):T(`Deleting…`);if(e.isStalled)return i;let[a,o,s]=[t-n,r,n].map(A);return`${i} ${T(n>0?w`${a} of ${o} deleted, ${s} kept`:w`${a} of ${o} deleted`)}`}(e);if(e.phase===`reconciling`)return T(`Finding out…`);if(e.phase===`previewing`||e.phase===`archiving`)return e.trigger===`archive`?T(`Archiving…`):T(`Checking what would go…`)}(e),ff(e)];return g`<div class="status" part="status">
    <div role="status">${r?g`<p>${r}</p>`:v}</div>
    ${t===`deleting`&&n&&n.total>1?pf(n):v}
    ${i?g`<p role="alert" class="danger">${i}</p>`:v}
  </div>`}(e.state)}
    <div id="body" class="body" part="body" tabindex="0" aria-busy=${e.state.phase===`previewing`}>
      ${function(e){let{state:t}=e,{phase:n,trigger:r,failure:i,previews:a,pendingIds:o,copyScan:s}=t;return n===`reporting`?function(e){let t=nc(e),{removed:n,unprocessed:r}=Object.fromEntries(cf(e,({sessionId:t})=>{let n=e.outcomes.get(t);return n?os(n)?`removed`:`exception`:`unprocessed`}));return g`${n?g`<section>
          <h3>${lf(e)}</h3>
          ${e.hasSizes?of(t.flatMap(rs)):v}
        </section>`:v}
  ${e.failure?g`<section>
          <p role="alert" class="danger">${B(e.failure)}</p>
          ${r?nf(r,T(`Kept sessions`)):v}
        </section>`:v}
  ${uf(e)} ${md(t)}
  ${n&&e.sessionIds.length>1?g`<section>
          <h3>${T(`Deleted sessions`)}</h3>
          ${nf(n,T(`Deleted sessions`))}
        </section>`:v}`}(t):n===`reconciling`||n===`previewing`&&r===`retry`?rf(k(t).map(e=>({...e,activity:[]})),T(`Sessions to delete`)):g`${i?hf(i):v}
  ${cl([n,a,o,s,co()],()=>function(e){let{state:t}=e,n=k(t),r=new Set(t.pendingIds),i=n.flatMap(e=>e.activity);return g`${rf(fs(t),T(`Sessions to delete`))} ${function(e){let t=e.filter(e=>e.kept);return t.length===0?v:g`<p class="danger">
    ${T(w`You marked ${I(t)} as kept. Deleting overrides that.`)}
  </p>`}(n)}
  ${function(e){let t=ps(e.state);return t.length===0?v:g`<section part="copies">
    <h3 id="copies">${T(`Its text is also in these sessions`)}</h3>
    <p class="muted">${T(`They stay, unless you tick them to delete them too.`)}</p>
    <ul class="titles copies" aria-labelledby="copies">
      ${t.map(t=>function(e,t){let{state:n}=t,{sessionId:r,how:i,lastUsedAt:a}=e;return g`<li>
    <label>
      <input
        type="checkbox"
        tabindex="0"
        .checked=${nu(n.selectedCopyIds.has(r))}
        aria-disabled=${!ms(n,e)}
        @click=${e=>{let n=e.target;t.dispatch({type:`copy-toggled`,sessionId:r,isSelected:n.checked}),n.checked=t.state.selectedCopyIds.has(r)}}
      />
      <span>
        <bdi class="title">${P(e)}</bdi>
        <span class="muted">
          ${mf[i]?.()} ·
          ${gd(e)}${j(a)}${_d(e)}
        </span>
      </span>
    </label>
  </li>`}(t,e))}
    </ul>
  </section>`}(e)}
  ${i.length>0?g`<p class="danger">${T(w`Still running: ${pd(i)}. Deleting stops it.`)}</p>`:v}
  ${uf(t,e=>!r.has(e))} ${n.length>0?function(e){let t=e.copyScan?.traces,n=t??k(e).flatMap(e=>e.traces),r=M(R(n,({bytes:e})=>e)),i=!t&&n.some(({kind:e,count:t})=>af.has(e)&&t>0),a=t!==void 0||e.selectedCopyIds.size===0,o=sf(e);return g`<section ?hidden=${n.every(({count:e})=>e===0)}>
      <h3>
        ${T(`Deleted for good`)}
        <span class="muted" ?hidden=${!a}>
          ${T(i?w`frees up to ${r}`:w`frees ${r}`)}
        </span>
      </h3>
      ${of(n)}
    </section>
    <section>
      <h3>${T(`Stays`)}</h3>
      <ul class="amounts">
        <li>${T(`Your project files`)}</li>
        ${n.some(({kind:e})=>e===`worktree`)?g`<li>${T(`The git worktree and its branch`)}</li>`:v}
        ${function(e){let t=e.filter(({kind:e})=>e!==`worktree`).flatMap(e=>e.kept??[]);return[...Map.groupBy(t,({reason:e})=>e)].map(([e,t])=>{let n=[...new Map(t.map(e=>[e.paths.join(),e])).values()],r=[...new Set(n.flatMap(e=>e.paths))];if(e!==`shared`)return g`<li>
        <div>${dd(e,r.length)} ${r.map(e=>z({path:e}))}</div>
      </li>`;let i=M(R(n,({bytes:e})=>e));return g`<li>
      ${dd(e,R(n,({count:e})=>e))} <span class="muted">${i}</span>
    </li>`})}(n)}
        ${i?g`<li>${T(`Any file that another session uses`)}</li>`:v}
        ${o?g`<li>${o}</li>`:v}
      </ul>
    </section>`}(t):v}`}(e))}`}(e)}
      <slot></slot>
    </div>
    <div class="footer" part="footer">${function(e){let{state:t}=e,{phase:n,trigger:r}=t,i=(t,n,r,i)=>df(t,n,()=>e.dispatch({type:i}),r),a=n===`reporting`||n===`reconciling`||r===`retry`,o=n===`deleting`&&t.pendingIds.length>1,s=i(`cancel`,a||t.isStalled&&n!==`previewing`||t.elapsedMs>0?T(`Close`):T(`Cancel`),ec(t),`dismiss`),c=k(t).some(O)?T(`Stop and delete`):T(`Delete`),l=e.offersArchive&&!a&&gs(t),u=e.offersTrash&&!a&&_s(t),d=a&&n!==`reconciling`&&t.pendingIds.length>0;return[o?i(`cancel`,T(`Stop`),!t.isStopping,`stop`):s,o&&t.isStalled?s:v,l?i(`archive`,T(`Archive instead`),n===`confirming`,`archive`):v,u?i(`trash`,td(),n===`confirming`,`trash`):v,d?i(`retry`,T(`Retry`),n===`reporting`,`retry`):v,a?v:i(`delete`,c,n===`confirming`,`delete`)]}(e)}</div>`)(c),dismiss:()=>c.dispatch({type:`dismiss`}),detach:()=>c.dispatch({type:`detached`})};return this.#c(l),c.result}async moveToTrash({sessionIds:e,revisions:t}){return fp({sessionIds:e,revisions:t}),new dp({endpoint:this.endpoint,emit:_r(this),confirm:(e,t)=>this.#u(e,t),showNotice:e=>this.#n.set(e)}).run({sessionIds:e,revisions:t})}render(){return g`<dialog
        part="dialog"
        role="alertdialog"
        aria-labelledby="heading"
        aria-describedby="body"
        @keydown=${this.#o}
      >
        ${this.#t.content?.render()??v}
      </dialog>
      ${this.#n.render()}`}updated(){let{dialog:e,isOpen:t}=this.#t;t&&e&&(this.#e.observe(e),e.matches(`:focus-within`)||this.#r())}#r(){this.#t.dialog?.querySelector(`button`)?.focus()}#i(){return this.shadowRoot?.querySelector(`.visually-hidden`)?.checkVisibility()??!1}#a(){return!this.#t.isOpen&&this.#i()}#o(e){if(e.key===`Enter`&&e.repeat&&e.preventDefault(),e.key!==`Tab`)return;let t=[...this.#t.dialog?.querySelectorAll(`[tabindex], button`)??[]];e.shiftKey&&t.reverse(),e.target===t.at(-1)&&(e.preventDefault(),t[0]?.focus())}#s(e){this.#t.content===e&&this.#t.close()}#c(e){this.#n.set(void 0),this.#t.open(e)}#l(e,t){e.notice&&this.#n.set({renderText:()=>(e=>e.notice===`archived`?T(w`Archived ${I(hs(e))}.`):lf(e))(e)}),this.requestUpdate(),e.isOpen||(this.#s(t),e.trigger===`trash`&&this.moveToTrash(tc(e)))}#u(e,t){if(this.#a())return new Promise(n=>{let r=e=>{this.#s(i),n(e)},i={render:()=>function(e,t,n){let r=e.filter(({endsKeep:e})=>e),{worktree:i,stopped:a,blocking:o}=Object.groupBy(e.flatMap(({activity:e})=>e),e=>e.kind===`worktree`?`worktree`:rp(e)?`stopped`:`blocking`),s=[r.length>0&&function(e){let t=I(e);return e.every(({kept:e})=>e)?T(w`You marked ${t} as kept. Moving to the trash removes that mark.`):T(w`You marked ${t}, or a subagent, as kept. Moving to the trash removes that mark.`)}(r),a&&T(w`This stops ${pd(a)}. Restoring does not start that again.`),i&&T(`DSH may remove the git worktree. Restoring does not bring that back.`),o&&T(w`Until it ends, this holds up the deletion: ${pd(o)}.`)],c=e.map(e=>({...e,activity:e.activity.filter(({kind:e})=>e!==`worktree`)}));return g`<h2 id="heading" part="heading">${e.length===1?T(`Move this session to the trash?`):T(w`Move ${N.sessions(e.length)} to the trash?`)}</h2>
    <div id="body" class="body" part="body" tabindex="0">
      ${rf(c,T(`Sessions to move`))}
      ${s.map(e=>e?g`<p class="danger">${e}</p>`:v)}
      ${t>0?g`<p class="muted">${T(w`Already moved: ${N.sessions(t)}.`)}</p>`:v}
    </div>
    <div class="footer" part="footer">
      ${df(`cancel`,T(t>0?`Skip`:`Cancel`),()=>n(!1))}
      ${df(`trash`,a?T(`Stop and move to trash`):td(),()=>n(!0))}
    </div>`}(e,t,r),dismiss:()=>r(!1),detach:()=>r(!1)};this.#c(i)})}};U([x()],pp.prototype,`endpoint`,void 0),U([x({attribute:`session-id`})],pp.prototype,`sessionId`,void 0),U([x({attribute:!1})],pp.prototype,`sessionIds`,void 0),U([x({attribute:`archived-only`,type:Boolean})],pp.prototype,`archivedOnly`,void 0),U([x({attribute:!1})],pp.prototype,`archive`,void 0),U([x({attribute:`no-trash`,type:Boolean})],pp.prototype,`noTrash`,void 0);var mp=1e3,hp=1e4,gp=3650,_p={INITIAL:0,PENDING:1,COMPLETE:2,ERROR:3},em=Symbol(),tm=class{get taskComplete(){return this.t||=this.i===1?new Promise(((e,t)=>{this.o=e,this.h=t})):this.i===3?Promise.reject(this.l):Promise.resolve(this.u),this.t}constructor(e,t,n){this.p=0,this.i=0,(this._=e).addController(this);let r=typeof t==`object`?t:{task:t,args:n};this.v=r.task,this.j=r.args,this.m=r.argsEqual??nm,this.k=r.onComplete,this.A=r.onError,this.autoRun=r.autoRun??!0,`initialValue`in r&&(this.u=r.initialValue,this.i=2,this.O=this.T?.())}hostUpdate(){!0===this.autoRun&&this.S()}hostUpdated(){this.autoRun===`afterUpdate`&&this.S()}T(){if(this.j===void 0)return;let e=this.j();if(!Array.isArray(e))throw Error(`The args function must return an array`);return e}async S(){let e=this.T(),t=this.O;this.O=e,e===t||e===void 0||t!==void 0&&this.m(t,e)||await this.run(e)}async run(e){let t,n;e??=this.T(),this.O=e,this.i===1?this.q?.abort():(this.t=void 0,this.o=void 0,this.h=void 0),this.i=1,this.autoRun===`afterUpdate`?queueMicrotask((()=>this._.requestUpdate())):this._.requestUpdate();let r=++this.p;this.q=new AbortController;let i=!1;try{t=await this.v(e,{signal:this.q.signal})}catch(e){i=!0,n=e}if(this.p===r){if(t===em)this.i=0;else{if(!1===i){try{this.k?.(t)}catch{}this.i=2,this.o?.(t)}else{try{this.A?.(n)}catch{}this.i=3,this.h?.(n)}this.u=t,this.l=n}this._.requestUpdate()}}abort(e){this.i===1&&this.q?.abort(e)}get value(){return this.u}get error(){return this.l}get status(){return this.i}render(e){switch(this.i){case 0:return e.initial?.();case 1:return e.pending?.();case 2:return e.complete?.(this.value);case 3:return e.error?.(this.error);default:throw Error(`Unexpected status: `+this.i)}}},nm=(e,t)=>e===t||e.length===t.length&&e.every(((e,n)=>!ce(e,t[n]))),rm=({error:e})=>e===void 0?void 0:S(e),W=(e,t,n)=>new tm(e,{autoRun:!1,task:(e,{signal:n})=>t(n),onComplete:n}),im=class{#e;#t=0;constructor(e){this.#e=e}get isStalled(){return this.#t>0}call(e,t,n){let{endpoint:r}=this.#e;return mr(r,e=>{this.#t+=e?1:-1,this.#e.requestUpdate()},C(r,e,t,n))}getExportUrl(e){let t=new URLSearchParams({sessionId:e,includeDescendants:`true`});return`${this.#e.endpoint.replace(/[^/]+\/?$/,``)}api/session.export?${t}`}},am=t`
  /* Controls and headings don't inherit these by default. */
  :where(:not(option)) {
    color: inherit;
    font: inherit;
    letter-spacing: inherit;
    text-align: inherit;
    word-spacing: inherit;
  }
  ${es}
  h4 {
    margin: 0;
  }
  :is(h3, b) {
    font-weight: 500;
  }
  :is(button, .button, select, input:not([type='checkbox'])) {
    min-height: 30px;
    padding: 0 12px;
    font-size: 13px;
    text-decoration: none;
    @media (pointer: coarse) {
      min-height: 44px;
    }
  }
  :is(select, input:not([type='checkbox'])) {
    min-width: 0;
    max-width: 100%;
    padding: 0 8px;
    border: 1px solid var(--_border);
    border-radius: 8px;
    background: var(--_surface);
    color: inherit;
    font-family: inherit;
  }
  input[type='checkbox'] {
    margin: 0;
    accent-color: var(--_accent);
  }
  input.days {
    width: 64px;
    &[aria-invalid='true'] {
      border-color: var(--_danger);
    }
  }
  ::placeholder {
    color: var(--_muted);
  }
  .quiet.quiet {
    padding: 0 8px;
    border-color: transparent;
    border-radius: 8px;
    white-space: nowrap;
  }
  .square.square {
    flex: none;
    width: 30px;
    padding: 0;
    color: var(--_muted);
  }
  button[aria-expanded] {
    gap: 6px;
    &::after {
      content: '';
      width: 5px;
      height: 5px;
      border: solid;
      border-width: 0 1px 1px 0;
      rotate: 45deg;
      translate: 0 -2px;
    }
    &[aria-expanded='true']::after {
      rotate: 225deg;
      translate: 0 1px;
    }
  }
  :is(.line, .buttons, .checkbox-label) {
    display: flex;
    align-items: center;
    gap: 8px;
  }
  :is(.line, .buttons) {
    flex-wrap: wrap;
  }
  .line {
    justify-content: space-between;
  }
  .note {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px 8px;
    padding: 6px 14px;
    border: 1px solid var(--_border);
    border-radius: 12px;
    background: var(--_surface);
    & > div {
      flex: 1 1 160px;
      min-width: 0;
      padding-block: 4px;
    }
    &.error {
      border-color: var(--_danger);
    }
  }
  .empty {
    display: grid;
    justify-items: center;
    gap: 12px;
    padding: 40px 16px;
    color: var(--_muted);
    text-align: center;
  }
  code {
    display: block;
    font-family: monospace;
    font-size: 12px;
  }
  mark {
    border-radius: 3px;
    background: #ffdf6b;
    color: #16181d;
  }
  summary {
    cursor: pointer;
  }
  .stack {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 10px;
  }
  section.stack {
    margin-bottom: 12px;
  }
  .checkbox-label {
    min-height: 30px;
    padding: 0 8px;
    @media (pointer: coarse) {
      min-height: 44px;
      padding: 0 15px;
    }
  }
  .metadata {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 10px;
    min-height: 24px;
    & button.quiet {
      min-height: 24px;
      margin-inline: -6px;
      padding: 0 6px;
      font-size: 12px;
    }
  }
  .badge {
    padding: 0 6px;
    border: 1px solid var(--_border);
    border-radius: 6px;
  }
  .size {
    font-size: 13px;
    font-variant-numeric: tabular-nums;
    text-align: end;
    white-space: nowrap;
  }
  .scroller {
    max-height: 280px;
    overflow: auto;
    border: 1px solid var(--_border);
    border-radius: 12px;
    & li {
      padding: 6px 4px;
      content-visibility: auto;
      contain-intrinsic-size: auto 40px;
    }
    & .description {
      flex: 1;
    }
    &.lines li {
      display: flex;
      align-items: center;
      gap: 8px;
      padding-inline: 12px;
    }
  }
  .toasts {
    position: sticky;
    bottom: 12px;
    z-index: 2;
    display: grid;
    justify-items: center;
    gap: 8px;
    margin-top: auto;
    pointer-events: none;
  }
  .toast {
    max-width: min(100%, 640px);
    max-height: 40dvh;
    overflow: auto;
    box-shadow: var(--_shadow);
    pointer-events: auto;
    &.note > div {
      flex-basis: auto;
    }
    &.notice {
      flex-wrap: nowrap;
      padding-inline-end: 6px;
      & button {
        flex: none;
      }
    }
  }
  dialog {
    ${_o}
    ${ho}
    background: var(--_backdrop);
    color: var(--_text);
    & h3 {
      font-size: 16px;
    }
    & .buttons {
      justify-content: end;
    }
  }
  .prompt {
    gap: 12px;
    width: 440px;
    padding: 22px 24px;
    overflow: auto;
    & .scroller {
      max-height: 168px;
    }
  }
`,G=[am,t`
    :host {
      display: contents;
    }
  `],K=(e,t,{icon:n,name:r,disabled:i=!1,danger:a,quiet:o,expanded:s,pressed:c,allowsDoubleClick:l}={})=>g`<button
    type="button"
    class="${n?`square`:``} ${n||o?`quiet`:``} ${a?`danger`:``}"
    title=${n?e:v}
    aria-label=${r??e}
    aria-disabled=${i}
    aria-expanded=${s??v}
    aria-pressed=${c??v}
    @click=${e=>i||e.detail>1&&!l||t()}
  >
    ${n??e}
  </button>`,om=e=>e.target.value,sm=(e,t,{name:n,isMixed:r=!1,disabled:i=!1}={})=>g`<input
    type="checkbox"
    aria-label=${n??v}
    ?disabled=${i}
    .checked=${nu(e)}
    .indeterminate=${nu(r)}
    @click=${e=>t(e.target.checked,e)}
  />`,cm=(e,t,n,r)=>g`<input
    class="days"
    inputmode="numeric"
    autocomplete="off"
    aria-label=${r??v}
    aria-invalid=${!t}
    .value=${nu(e)}
    @input=${e=>n(om(e))}
  />`,q=(e,t=v)=>g`<div class="note">
    <div>${e}</div>
    ${t}
  </div>`,J=(e,t=v)=>g`<div class="note error">
    <div role="alert">${e}</div>
    ${t}
  </div>`,Y=e=>g`<p class="empty" role="status">${e}</p>`,lm=({sessions:e})=>K(T(`Refresh`),()=>e.reload(),{icon:V.refresh}),um=({sessions:e})=>K(T(`Retry`),()=>e.reload()),dm=(e,t)=>J(B(e),um(t));function fm(e,{mutations:t}){let n=t.getFailure(e);return n?J(od(n)):v}var pm=(e,t,n,r)=>g`<dialog class="prompt" role="alertdialog" aria-label=${e}>
    <h3>${e}</h3>
    ${t}
    <div class="buttons">${K(T(`Cancel`),n)} ${r}</div>
  </dialog>`;function mm({api:e,mutations:t}){let{notice:n}=t;return g`<div class="toasts">
    ${e.isStalled?g`<p class="stall-alert toast note error" role="alert">${sd()}</p>`:v}
    <div class="notice ${n?`toast note`:`visually-hidden`} ${n?.isError?`error`:``}">
      <div role="status">${n?.renderText()}</div>
      ${n?.action?K(n.action.getLabel(),n.action.run):v}
      ${n?K(T(`Dismiss`),()=>t.showNotice(void 0),{icon:V.close}):v}
    </div>
  </div>`}var hm=`.bulk, .toast`;function gm(){let e=oi();if(!e?.matches(`:focus-visible`)||e.closest(hm))return;let{top:t,bottom:n,left:r,right:i}=e.getBoundingClientRect(),a=e=>e.bottom>t&&e.top<n&&e.right>r&&e.left<i;for(let t of ei(e)){if(t instanceof HTMLDialogElement)return;if((t instanceof ShadowRoot?[...t.querySelectorAll(hm)]:[]).some(e=>a(e.getBoundingClientRect())))return e.scrollIntoView({block:`center`})}}var _m=()=>requestAnimationFrame(gm),eh=class{#e;#t;constructor(e){this.#e=e,e.addController(this)}hostConnected(){this.#e.renderRoot.addEventListener(`focusin`,_m)}hostUpdate(){this.#t=this.#e.shadowRoot?.activeElement?di():void 0}hostUpdated(){this.#e.shadowRoot?.activeElement||this.#t?.()}},X=class extends b{constructor(){super(),this.isActive=!0,this.addController(new eh(this))}reload(){}connectedCallback(){super.connectedCallback(),this.context.sessions.features.add(this),this.reload()}disconnectedCallback(){super.disconnectedCallback(),this.context.sessions.features.delete(this)}render(){return this.isActive?this.renderContent():v}};U([x({attribute:!1,hasChanged:()=>!0})],X.prototype,`context`,void 0),U([x({attribute:!1})],X.prototype,`isActive`,void 0);var th=864e5,nh=({exemptions:e})=>e.length>0,rh=({lastUsedAt:e},t,n)=>n-e>t*th,Z=({dueAt:e})=>e!==null,ih=e=>e.flatMap(({workspace:e,sessions:t})=>t.map(t=>({...t,workspace:e}))),ah=(e,t)=>e.filter(({sessionId:e})=>!t.has(e)),oh=class{#e;#t;#n;constructor(e,t){this.features=new Set,this.byId=new Map,this.#t=e;let n=e=>t.call(`usage`,{},{signal:e}).catch(t=>{throw e.aborted||(this.usage=void 0),t});this.#n={list:W(e,e=>t.call(`list`,{scope:`all`,blanks:`true`},{signal:e}),({groups:e})=>this.rows=ih(e)),status:W(e,e=>t.call(`status`,{},{signal:e})),presets:W(e,e=>t.call(`presets`,{},{signal:e})),rules:W(e,e=>t.call(`rules`,{},{signal:e,isGet:!0}),e=>this.rules=e),usage:W(e,n,e=>{this.usage={...e,byId:new Map(e.sessions.map(e=>[e.sessionId,e]))}})},e.addController(this)}get status(){return this.#n.status.value}get presets(){return this.#n.presets.value?.presets??[]}get isLoading(){return[this.#n.list,this.#n.status].some(({status:e})=>e===_p.PENDING)}getFailure(e){return rm(this.#n[e])}getBytes({sessionId:e}){return this.usage?.byId.get(e)?.bytes}isDamaged({sessionId:e,damaged:t}){return t||this.usage?.byId.get(e)?.damaged===!0}hostConnected(){let{signal:e}=this.#e=new AbortController,t=()=>document.hidden||this.reload();document.addEventListener(`visibilitychange`,t,{signal:e}),addEventListener(`focus`,t,{signal:e}),this.#t.hasUpdated&&this.reload()}hostDisconnected(){this.#e?.abort()}indexRows(){let e=[...this.features].flatMap(e=>e.extraRows??[]);this.byId=new Map([...e,...this.rows??[]].map(e=>[e.sessionId,e]))}async reload(){let{usage:e,...t}=this.#n;await Promise.all([...Object.values(t).map(e=>e.run()),...[...this.features].map(e=>e.reload?.())]),this.#t.isConnected&&e.run()}patchRows(e,t){let n=new Set(e);this.rows=this.rows?.map(e=>n.has(e.sessionId)?{...e,...t}:e)}evict(e){this.rows&&=ah(this.rows,e),this.usage=void 0;for(let t of this.features)t.handleDeleted?.(e)}},sh=e=>nh(e)&&!Z(e),ch={kept:{getBadge:({kept:e})=>T(e?`Kept`:`Subagent kept`),describeCount:e=>T(w`${e} kept`)},pinned:{getBadge:()=>T(`Pinned`),describeCount:e=>T(w`${e} pinned`)},running:{getBadge:()=>T(`Running`),describeCount:e=>T(w`${e} running`)},scheduled:{getBadge:()=>T(`Scheduled`),describeCount:e=>T(w`${e} scheduled`)},restored:{getBadge:()=>T(`Recently restored`),describeCount:e=>T(w`${e} recently restored`)},unreadable:{getBadge:()=>T(`Unreadable`),describeCount:e=>T(w`${e} unreadable`)}},lh=Object.keys(ch);function uh(e){let t=Map.groupBy(e,({exemptions:e})=>lh.find(t=>e.includes(t)));return du(lh.flatMap(e=>{let n=t.get(e)?.length;return n?ch[e].describeCount(A(n)):[]}))}var dh=(e,t)=>T(w`${e}: ${F(t)}`),fh={person:()=>T(`You`),model:()=>T(`Model`),reasoning:()=>T(`Reasoning`),"tool-input":()=>T(`Tool call`),"tool-output":()=>T(`Tool output`),summary:()=>T(`Summary`),context:()=>T(`Context`),title:()=>T(`Title`),note:()=>T(`Your note`)},ph=(e,t)=>e===`person`&&t?T(`Prompt`):fh[e]?.()??e;function mh(e){return T(e===`log`||e===`subagents`?`Conversations`:e===`attachments`?`Images and uploads`:e===`spill`||e===`command-output`?`Long command output`:`Other data`)}var hh={standard:()=>T(`Standard mode`),code:()=>T(`PTC mode`),ptc:()=>T(`PTC mode`),minimal:()=>T(`Minimal mode`),cordis:()=>T(`Creator mode`)};function gh({id:e,name:t,trust:n}){return(n===void 0?t===e:n===`system`)&&Object.hasOwn(hh,e)&&hh[e]?.()||t}var _h=class{#e;constructor(e){let t=new Map(e.flatMap(e=>e?[[e.id,e]]:[]));this.all=[...t.values()].toSorted((e,t)=>e.title.localeCompare(t.title)||e.path.localeCompare(t.path)),this.#e=Map.groupBy(this.all,({title:e})=>e)}getName(e){return e?(this.#e.get(e.title)??[]).length>1?`${e.title} (${e.path})`:e.title:T(`Ungrouped`)}},eg=({workspace:e,folder:t},n)=>e||!t?n.getName(e):t,tg=36e5,ng=e=>g`<span title=${j(e)}>${T(`In the trash`)} · ${function(e){if(e<=0)return T(`due now`);let t=Math.floor((e+tg)/th);return T(t>0?w`${N.days(t)} left`:`less than a day left`)}(e-Date.now())}</span>`;function rg(e,t){let{archived:n,dueAt:r,blank:i,preset:a}=e,o=[r===null?n&&T(`Archived`):ng(r),...function(e,t){let n=new Set(sh(e)?e.exemptions:[]);return e.running&&n.add(`running`),t&&n.delete(`unreadable`),lh.filter(e=>n.has(e)).map(t=>ch[t].getBadge(e))}(e,t.isDamaged(e)),i&&T(`Blank`)],s=[t.isDamaged(e)&&T(`Log damaged`),a?.state===`missing`&&T(w`Preset missing: ${a.id}`),a?.state===`broken`&&T(w`Preset broken: ${a.id}`)];return[o.filter(Boolean).map(e=>g`<span class="badge">${e}</span>`),s.filter(Boolean).map(e=>g`<span class="badge danger">${e}</span>`)]}var ig=Symbol(`sweep`),ag=Symbol(`files`),og=1e3,sg=20,cg={"archive-mark":()=>T(`archive entry`),seat:()=>T(`workspace entry`),pin:()=>T(`pin`),marks:()=>T(`trash or keep mark`),"projection-cache":()=>T(`saved title`),feedback:()=>T(`ratings and notes`),schedules:()=>T(`scheduled tasks`),spill:()=>T(`long command output`),"command-output":()=>T(`long command output`),quarantine:()=>T(`unfinished delete`)},lg=t`
  .intro {
    flex-wrap: nowrap;
  }
`,ug=e=>M(R(e,({bytes:e})=>e));function dg({removed:e,kept:t}){let{failed:n=[],"not-stray":r}=Object.groupBy(t,({reason:e})=>e);return g`${L(e.length>0?T(w`Deleted ${N.files(e.length)} and freed ${ug(e)}.`):T(`No file was deleted.`),r&&T(w`Kept ${N.files(r.length)} that may be in use after all.`),n.length>0&&T(w`Could not delete ${N.files(n.length)}:`))}${n.slice(0,sg).map(z)}`}var fg=class extends X{constructor(...e){super(...e),this.extraRows=[],this.#t=new Set,this.#n=new gi(this),this.#r=W(this,async e=>this.isConnected?this.context.api.call(`stray-files`,{},{signal:e}):void 0),this.#i=W(this,async e=>this.isConnected?this.context.api.call(`sweep`,{dryRun:!0},{signal:e}):void 0,e=>{this.#e=e?.leftovers.slice(0,hp),this.extraRows=e?.orphanedSubagents.map(e=>({...e,workspace:null}))??[],this.context.requestUpdate()})}static{this.styles=[G,lg]}#e;#t;#n;#r;#i;async reload(){await Promise.all([this.#i.run(),this.#r.run()])}handleDeleted(e){this.extraRows=ah(this.extraRows,e)}closeModal(){return this.#n.close()}disconnectedCallback(){super.disconnectedCallback(),this.reload()}async#a(e){let{api:t,mutations:n,actions:r}=this.context;await n.run([ig],async()=>{let{outcomes:n}=await t.call(`sweep`,{dryRun:!1,sessionIds:e});r.applyOutcomes(n);let i=n.filter(e=>e.outcome===`deleted`&&os(e)).length;return{renderText:()=>g`${T(i>0?w`Cleared ${N.leftovers(i)}.`:`Nothing was cleared.`)} ${md(n)}`}})}async#o(e){let{api:t,mutations:n}=this.context;this.closeModal(),this.#s(e,!1),await n.run([ag],async()=>{let n=await t.call(`remove-files`,{paths:e.map(({path:e})=>e)});return{renderText:()=>dg(n)}})}#s(e,t){for(let{path:n}of e)this.#t[t?`add`:`delete`](n);this.requestUpdate()}renderContent(){let e=rm(this.#i);if(e)return dm(e,this.context);let t=this.#e;if(!t)return Y(T(`Loading…`));let n=this.#r.value,r=n?.files.length===0&&!n.withheld,i=r&&t.length+this.extraRows.length===0;return g`<div class="line intro">
        <p class="muted">${T(`What is still on the disk, but belongs to no session.`)}</p>
        ${lm(this.context)}
      </div>
      ${i?Y(T(`No leftovers were found.`)):v}
      ${t.length>0?this.#c(t):v}
      ${this.extraRows.length>0?this.#l():v}
      ${r&&!this.context.mutations.getFailure(ag)?v:this.#u(n)}`}#c(e){let{context:t}=this,n=T(w`Clear ${N.leftovers(e.length)}`),r={danger:!0,disabled:t.mutations.isPending(ig)};return g`<section class="stack">
      <div class="line">
        <h3>${T(`Left by sessions that are gone`)} <span class="muted">${ug(e)}</span></h3>
        ${K(n,()=>this.#a(D(e)),r)}
      </div>
      ${fm(ig,t)}
      <ul class="scroller lines" tabindex="0" aria-label=${T(`Leftovers`)}>
        ${e.map(({sessionId:e,title:n,kinds:r,bytes:i})=>g`<li>
        <div class="description">
          <bdi>${n??e}</bdi>
          <p class="muted">${(e=>du([...new Set(e.map(e=>cg[e]?.()??T(`other data`)))]))(r)}</p>
          ${fm(e,t)}
        </div>
        <span class="size">${M(i)}</span>
      </li>`)}
      </ul>
    </section>`}#l(){return g`<section class="stack">
      <div>
        <h3>${T(`Subagents whose session is gone`)}</h3>
        <p class="muted">${T(`These hold real conversations, so they go only if you choose them.`)}</p>
      </div>
      <session-purge-manager-list .context=${this.context} .orphans=${this.extraRows}></session-purge-manager-list>
    </section>`}#u(e){let t=rm(this.#r),n=T(`None is offered, because a log that cannot be read may name any of them.`);return g`<section class="stack">
      <div>
        <h3>${T(`Files that no session names`)}</h3>
        <p class="muted">
          ${T(`Uploads and command output that this DSH left behind. Only what you tick is deleted.`)}
        </p>
      </div>
      ${fm(ag,this.context)} ${t?J(B(t)):v}
      ${e||t?v:g`<p class="muted" role="status">${T(`Loading…`)}</p>`}
      ${e?.withheld?q(g`${n} ${z(e.withheld)}`):v}
      ${e?.files.length?this.#d(e.files):v} ${this.#f()}
    </section>`}#d(e){let t=e.toSorted((e,t)=>t.bytes-e.bytes).slice(0,og),n=t.filter(({path:e})=>this.#t.has(e)),r=n.length===t.length,i=n.length>0&&!r,a=n.length===0||this.context.mutations.isPending(ag),o={danger:!0,name:T(`Delete selected files`),disabled:a};return g`<div class="line">
        <label class="checkbox-label">
          ${sm(r,e=>this.#s(t,e),{isMixed:i})}
          ${T(w`Select ${N.files(t.length)}, ${ug(t)}`)}
        </label>
        ${K(T(`Delete`),()=>this.#n.open(n),o)}
      </div>
      <ul class="scroller" aria-label=${T(`Files that no session names`)}>
        ${t.map(e=>g`<li>
        <label class="checkbox-label">
          ${sm(this.#t.has(e.path),t=>this.#s([e],t))}
          <span class="description">
            ${mh(e.kind)} <span class="muted">${fu(e.modifiedAt)}</span>
            <code class="muted">${e.path}</code>
          </span>
          <span class="size">${M(e.bytes)}</span>
        </label>
      </li>`)}
      </ul>
      ${e.length>t.length?g`<p class="muted">${T(w`These are the largest of ${A(e.length)}.`)}</p>`:v}`}#f(){let e=this.#n.content;return e?pm(T(w`Delete ${N.files(e.length)}?`),g`<p>${T(w`This frees ${ug(e)}, and cannot be undone.`)}</p>`,()=>this.closeModal(),K(T(`Delete`),()=>this.#o(e),{danger:!0})):v}},pg={workspace:void 0,unusedDays:``},mg=(e,{isSearching:t})=>t||!Z(e)&&(!e.blank||e.archived),hg={all:mg,"not-archived":(e,t)=>!e.archived&&mg(e,t),archived:(e,t)=>e.archived&&mg(e,t),trash:Z,blank:e=>e.blank&&!Z(e),damaged:(e,{sessions:t})=>t.isDamaged(e)},gg=e=>Object.hasOwn(hg,e),_g=e=>e.normalize(`NFKC`).toLowerCase();function e_(e){let t=_g(e).trim();return/^\d*$/.test(t)?Number(t):void 0}var t_=class{#e;#t;#n;constructor(e,t){this.query={view:`archived`,sort:`newest`,showsSelection:!1,...pg},this.searchText=``,this.searchHits=new Map,this.matches=[],this.#e={},this.#t=e,this.#n=t}applyQuery(){this.matches=this.#i();let{workspace:e,unusedDays:t}=this.query,[n,r]=[e_(t),Date.now()];this.#e=Object.groupBy(this.matches,t=>n===void 0||e!==void 0&&t.workspace?.id!==e?.id?`unmatched`:n===0?`listed`:rh(t,n,r)?sh(t)?`skipped`:`listed`:`unmatched`)}updateQuery(e={}){this.query={...this.query,showsSelection:!1,...e},this.#t.requestUpdate()}getRows(e=this.query.view){return this.#r(this.#e.listed??[],e)}getSkippedRows(){return this.#r(this.#e.skipped??[],this.query.view)}#r(e,t){let n={sessions:this.#n,isSearching:this.searchText!==``};return gg(t)?e.filter(e=>hg[t](e,n)):[]}#i(){let{rows:e=[],byId:t}=this.#n;if(!this.searchText)return e;let n=[...this.searchHits.keys()].flatMap(e=>t.get(e)??[]);return[...new Set([...e.filter(function(e){let t=_g(e).split(/\s+/).filter(Boolean);return e=>t.every(t=>_g(P(e)).includes(t)||t===_g(e.sessionId))}(this.searchText)),...n])]}};function n_(e,{context:{sessions:t},selection:n}){let{size:r}=n,i=A(r);if(r===0)return``;if(r>e.length)return T(w`${i} selected, ${A(r-e.length)} not in this list`);if(e.some(e=>t.getBytes(e)===void 0))return nd(r);let a=M(R(e,e=>t.getBytes(e)??0));return T(r===1?w`${i} selected, ${a}`:w`${i} selected, at least ${a}`)}var r_=e=>T(w`${e} (selected)`);function i_(e,{context:t,selection:n,orphans:r}){let{sessions:i,filter:a,mutations:o,actions:s}=t;if(e.length<n.size)return g`${K(T(`Clear selection`),()=>n.clear(),{quiet:!0})}
    ${K(T(`Show selection`),()=>a.updateQuery({showsSelection:!0}))}`;let c=e.some(({sessionId:e})=>o.isPending(e)),l=(e,t,n,r,i=!1)=>K(e,()=>r.call(s,n),{name:t,danger:i,disabled:c||n.length===0}),u=e=>i.byId.get(e.sessionId)??e,d=e.filter(e=>u(e).archived),f=e.filter(e=>!u(e).archived),p=e.filter(e=>!Z(u(e))),m=a.query.view===`trash`,ee=!r&&!m,te=td(),ne=T(m?`Delete now`:`Delete`),re=m?r_(ne):T(`Delete selected`);return g`${ee&&s.canArchive?l(T(`Archive`),T(`Archive selected`),f,s.archiveSessions):v}
  ${r?v:l(T(`Restore`),T(`Restore selected`),d,s.restoreSessions)}
  ${ee?l(te,r_(te),p,s.moveToTrash):v}
  ${l(ne,re,e,s.deleteSessions,!0)}`}function a_({selection:e}){let t=e.listedRows.filter(sh);return t.length===0?v:g`<p class="muted hint skipped">${T(w`Select all skips ${N.sessions(t.length)}: ${uh(t)}.`)}</p>`}var o_=class{#e;#t;#n;constructor(e){this.#t=new Map,this.listedRows=[],this.#e=e}get size(){return this.#t.size}get visibleRows(){return this.listedRows.flatMap(({sessionId:e})=>this.#t.get(e)??[])}has(e){return this.#t.has(e)}select(e){for(let t of e)this.#t.set(t.sessionId,t);this.#e.requestUpdate()}deselect(e){for(let t of e)this.#t.delete(t);this.#e.requestUpdate()}clear(){this.deselect(this.#t.keys())}prune(e){this.deselect(this.#t.keys().filter(t=>!e.has(t)))}handleClick(e,t,n){let r=e=>this.listedRows.findIndex(t=>t.sessionId===e),i=r(e),a=n&&r(this.#n)>=0?r(this.#n):i,o=this.listedRows.slice(Math.min(i,a),Math.max(i,a)+1);t?this.select(o):this.deselect(D(o)),this.#n=e}},s_=class{#e=new Set;#t=new Map;#n;constructor(e){let t=async(t,n)=>{let{groups:r}=await e.context.api.call(`list`,{scope:`all`,blanks:`true`,parent:t},{signal:n});return[t,ih(r)]};this.#n=W(e,e=>Promise.all([...this.#e].map(n=>t(n,e))),t=>{this.#t=new Map(t),e.context.requestUpdate()})}get rows(){return[...this.#t.values()].flat()}get failure(){return rm(this.#n)}isExpanded(e){return this.#e.has(e)}getChildren(e){return this.#t.get(e)}toggleExpanded(e){this.#e.delete(e)||this.#e.add(e),this.reload()}reload(){return this.#n.run()}evict(e){for(let t of e)this.#e.delete(t);for(let[t,n]of this.#t)this.#t.set(t,ah(n,e))}},c_=t`
  .bulk {
    position: sticky;
    top: 0;
    z-index: 1;
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: end;
    gap: 4px 8px;
    padding: 6px 0;
    border-bottom: 1px solid var(--_border);
    background: var(--_backdrop);
    /* Its width is independent of its text, so that selecting a row never wraps the bar. */
    & .count {
      flex: 1 1 0;
      min-width: 96px;
      line-height: 15px;
    }
  }
  .pager {
    display: flex;
    align-items: center;
  }
  .row {
    display: grid;
    grid-template-areas: 'select name size actions' 'select metadata size actions';
    grid-template-columns: auto minmax(0, 1fr) 76px minmax(256px, auto);
    align-items: center;
    gap: 0 4px;
    margin-top: 2px;
    padding: 4px 4px 4px 0;
    border-radius: 10px;
    &:is(:hover, :has(> .checkbox-label :checked)) {
      background: var(--_hover);
    }
    & > .checkbox-label {
      grid-area: select;
      align-self: stretch;
    }
    & > .metadata {
      grid-area: metadata;
    }
    & > .size {
      grid-area: size;
    }
    & > .detail {
      grid-column: 2 / -1;
      min-width: 0;
      margin-block: 4px;
      font-size: 13px;
    }
  }
  .row button:is(.name, .snippet) {
    justify-content: start;
    min-width: 0;
    min-height: 24px;
    padding: 0;
    border: 0;
    border-radius: 4px;
    background: none;
    &:hover bdi {
      text-decoration: underline;
    }
  }
  .row button.name {
    grid-area: name;
    font-size: 14px;
    font-weight: 500;
  }
  :is(.name, .snippet) > bdi,
  .origin {
    ${mo}
  }
  .actions {
    display: flex;
    grid-area: actions;
    justify-content: end;
    & [aria-pressed='true'].quiet {
      border-color: var(--_border);
      background: var(--_hover);
    }
    & .more {
      display: flex;
      justify-content: end;
      min-width: 60px;
    }
  }
  .drawer {
    display: flex;
    flex-wrap: wrap;
    justify-content: end;
    gap: 8px;
  }
  .snippets {
    display: grid;
    padding-inline-start: 10px;
    border-inline-start: 2px solid var(--_border);
    & .snippet > span {
      flex: none;
      min-width: 72px;
      max-width: 45%;
    }
  }
  .subagents {
    margin-inline-start: 28px;
    padding-inline-start: 6px;
    border-inline-start: 2px solid var(--_border);
  }
  form,
  form label {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px;
  }
  .hint {
    padding-inline: 8px;
  }
  .bulk + .hint {
    padding-block: 6px 2px;
  }
  @container (max-width: 520px) {
    .bulk .buttons {
      flex: 1 0 auto;
      justify-content: end;
      max-width: 100%;
    }
    .bulk .count {
      min-width: 45%;
    }
    .row {
      grid-template-areas: 'select name name' 'select metadata metadata' 'select size actions';
      grid-template-columns: auto auto minmax(0, 1fr);
      & > .size {
        text-align: start;
      }
    }
    .snippets .snippet {
      flex-direction: column;
      align-items: start;
      gap: 0;
      margin-block: 2px;
      & > span {
        max-width: none;
      }
      & > bdi {
        max-height: 66px;
        white-space: normal;
      }
    }
    .subagents {
      margin-inline-start: 14px;
    }
  }
`,l_=(e,t,n)=>{let r=new Map;for(let i=t;i<=n;i++)r.set(e[i],i);return r},u_=al(class extends ol{constructor(e){if(super(e),e.type!==il.CHILD)throw Error(`repeat() can only be used in text expressions`)}dt(e,t,n){let r;n===void 0?n=t:t!==void 0&&(r=t);let i=[],a=[],o=0;for(let t of e)i[o]=r?r(t,o):o,a[o]=n(t,o),o++;return{values:a,keys:i}}render(e,t,n){return this.dt(e,t,n).values}update(e,[t,n,r]){let i=_l(e),{values:a,keys:o}=this.dt(t,n,r);if(!Array.isArray(i))return this.ut=o,a;let s=this.ut??=[],c=[],l,u,d=0,f=i.length-1,p=0,m=a.length-1;for(;d<=f&&p<=m;)if(i[d]===null)d++;else if(i[f]===null)f--;else if(s[d]===o[p])c[p]=ml(i[d],a[p]),d++,p++;else if(s[f]===o[m])c[m]=ml(i[f],a[m]),f--,m--;else if(s[d]===o[m])c[m]=ml(i[d],a[m]),pl(e,c[m+1],i[d]),d++,m--;else if(s[f]===o[p])c[p]=ml(i[f],a[p]),pl(e,i[d],i[f]),f--,p++;else if(l===void 0&&(l=l_(o,p,m),u=l_(s,d,f)),l.has(s[d])){if(l.has(s[f])){let t=u.get(o[p]),n=t===void 0?null:i[t];if(n===null){let t=pl(e,i[d]);ml(t,a[p]),c[p]=t}else c[p]=ml(n,a[p]),pl(e,i[d],n),i[t]=null;p++}else eu(i[f]),f--}else eu(i[d]),d++;for(;p<=m;){let t=pl(e,c[m+1]);ml(t,a[p]),c[p++]=t}for(;d<=f;){let e=i[d++];e!==null&&eu(e)}return this.ut=o,gl(e,c),_}}),d_=40;function f_({sourceId:e,preset:t},n){if(e===null)return;let r=n.byId.get(e);if(!r)return T(`Made from another session`);let i=t?.id!==r.preset?.id&&n.presets.find(({id:e})=>e===t?.id);return T(i?w`Made from “${F(r)}”, in ${gh(i)}`:w`Made from “${F(r)}”`)}function p_(e,{context:t,subagents:n},r){let i=r?void 0:f_(e,t.sessions);return g`<div class="metadata muted">
    <bdi class="location">${r?T(`Subagent`):eg(e,t.workspaceNames)}</bdi>
    <span class="date" title=${j(e.lastUsedAt)}>${fu(e.lastUsedAt)}</span>
    ${i?g`<span class="origin">${i}</span>`:v} ${rg(e,t.sessions)}
    ${e.subagents>0?(t=>K(t,()=>n.toggleExpanded(e.sessionId),{name:dh(t,e),quiet:!0,expanded:n.isExpanded(e.sessionId),allowsDoubleClick:!0}))(N.subagents(e.subagents)):v}
  </div>`}var m_=(e,{orphans:t})=>!t&&!Z(e),h_=(e,{context:t})=>!t.sessions.isDamaged(e),g_=(e,{context:t},n)=>(r,i,a={})=>K(r,i,{name:dh(r,e),disabled:t.mutations.isPending(e.sessionId),quiet:n,...a});function __({sessionId:e,speaker:t},n,r){let i=e!==n.sessionId,a=ph(t,i);if(!i)return a;let o=r.byId.get(e);return o?.title?T(w`${a}, in the subagent “${F(o)}”`):T(w`${a}, in a subagent`)}function e1(e,{sessions:t,filter:n,openReader:r}){let i=n.searchHits.get(e.sessionId);return i?g`<div class="snippets detail">${i.map(i=>g`<button
      type="button"
      class="snippet"
      @click=${()=>r({row:e,snippet:i,searchText:n.searchText})}
    >
      <span class="muted">${__(i,e,t)}</span>
      <bdi>${function(e){let t=[...e];return t.length>d_?`…${t.slice(-40).join(``)}`:e}(i.before)}<mark>${i.match}</mark>${i.after}</bdi>
    </button>`)}</div>`:v}function t1({failure:e}){return e?g`<div class="detail">${J(g`${T(w`It could not be deleted on ${j(e.at)}, and is tried again every hour.`)} ${B(e)}`)}</div>`:v}var n1=(e,t,n=!1)=>u_(e,({sessionId:e})=>e,e=>function(e,t,n){let{context:r,selection:i}=t,{sessions:a,filter:o,mutations:s}=r,{sessionId:c}=e,l=P(e),u=a.getBytes(e),d=sm(i.has(c),(e,{shiftKey:t})=>i.handleClick(c,e,t),{name:l});return g`<li>
    <div class="row" aria-busy=${s.isPending(c)}>
      ${n?v:g`<label class="checkbox-label">${d}</label>`}
      <button
        type="button"
        class="name"
        title=${l}
        aria-label=${dh(T(`Read`),e)}
        @click=${()=>{let t=o.searchHits.get(c)?.find(e=>e.sessionId===c&&e.at!==null);r.openReader({row:e,snippet:t,searchText:t&&o.searchText})}}
      >
        <bdi>${l}</bdi>
      </button>
      ${p_(e,t,n)}
      <span class="size">${u===void 0?v:M(u)}</span>
      ${function(e,t,n){let{actions:r}=t.context,{sessionId:i}=e,a=g_(e,t,!0),o=t.drawer?.sessionId===i,s=()=>t.drawer=o?void 0:{sessionId:i,content:`actions`},c=!n&&m_(e,t),l=!n&&(m_(e,t)||h_(e,t));return g`<div class="actions">
    ${e.archived?a(T(`Restore`),()=>r.restoreSessions([e])):v}
    ${c?a(T(`Keep`),()=>r.setKept(e,!e.kept),{pressed:e.kept}):v}
    ${a(Z(e)?T(`Delete now`):T(`Delete`),()=>r.deleteSessions([e]),{danger:!0})}
    <span class="more">${l?a(T(`More`),s,{expanded:o}):v}</span>
  </div>`}(e,t,n)} ${t.drawer?.sessionId===e.sessionId?g`<div class="drawer detail">
    ${t.drawer.content===`presets`?function(e,t){let{sessions:n,actions:r}=t.context,i=()=>t.drawer=void 0;return g`<form @submit=${t=>{t.preventDefault(),r.continueSession(e.sessionId,String(new FormData(t.target).get(`preset`))),i()}}>
    <label>
      ${T(`Preset for the new session`)}
      <select name="preset" required>
        ${n.presets.map(t=>g`<option value=${t.id} ?disabled=${t.broken}>
      ${t.id===e.preset?.id?T(w`${gh(t)} (this session's)`):gh(t)}
    </option>`)}
      </select>
    </label>
    <button>${T(`Continue`)}</button>
    ${K(T(`Cancel`),i)}
  </form>`}(e,t):function(e,t){let{api:n,sessions:r,actions:i}=t.context,{sessionId:a}=e,o=g_(e,t,!1),s=m_(e,t)?o(td(),()=>i.moveToTrash([e])):v;if(!h_(e,t))return s;let c=!t.orphans&&r.presets.length>0,l=()=>t.drawer={sessionId:a,content:`presets`},u=T(`Download log`);return g`${s} ${c?o(T(`Continue with a preset`),l):v}
    <a class="button" download href=${n.getExportUrl(a)} aria-label=${dh(u,e)}>${u}</a>`}(e,t)}
  </div>`:v} ${e1(e,r)}
      ${t1(e)}
      ${s.getFailure(c)?g`<div class="detail">${fm(c,r)}</div>`:v}
    </div>
    ${function(e,t){let{subagents:n}=t;if(e.subagents===0||!n.isExpanded(e.sessionId))return v;if(n.failure)return J(B(n.failure));let r=n.getChildren(e.sessionId);return r?g`<ul class="subagents">
    ${n1(r,t,!0)}
  </ul>`:g`<p class="subagents muted" role="status">${T(`Loading…`)}</p>`}(e,t)}
  </li>`}(e,t,n)),r1=100;function i1({filter:e,sessions:t}){let{view:n}=e.query;return n===`archived`?T(`Nothing is archived. Sessions that you archive in the sidebar appear here.`):n===`trash`?T(`The trash is empty.`):n===`blank`?T(`No session is blank.`):n===`damaged`?T(`No session is damaged.`):n===`not-archived`?T(`There are no sessions outside the archive.`):t.rows?.some(Z)?T(`There are no sessions outside the trash.`):T(`There are no sessions yet.`)}function a1({filter:e}){if(e.query.view!==`all`||e.query.showsSelection||e.searchText)return v;let t=e.getRows(`blank`).filter(({archived:e})=>!e).length,n=e.getRows(`trash`).length,r=L(t>0&&T(w`Not listed here: ${N.sessions(t)} with no messages, under Blank.`),n>0&&T(w`In the trash: ${N.sessions(n)}.`));return r?g`<p class="muted hint">${r}</p>`:v}function o1({filter:e}){let t=e.query.showsSelection?[]:e.getSkippedRows();return t.length===0?v:g`<p class="muted hint skipped">${T(w`“Not used for” skips ${N.sessions(t.length)}: ${uh(t)}.`)}</p>`}var s1=class extends X{constructor(...e){super(...e),this.selection=new o_(this),this.subagents=new s_(this),this.#e=0,this.#t=!1}static{this.styles=[G,c_]}#e;#t;#n;#r;get extraRows(){return this.subagents.rows}get#i(){return Math.ceil(this.selection.listedRows.length/r1)}reload(){return this.subagents.reload()}handleDeleted(e){this.subagents.evict(e)}handleTrashed(e){this.selection.deselect(e),this.drawer=void 0}handleViewSelected(){this.drawer=void 0}deselect(e){this.selection.deselect(e)}stepBack(){let{filter:e}=this.context;if(this.drawer&&this.renderRoot.querySelector(`.drawer`))this.drawer=void 0;else if(e.query.showsSelection&&!this.orphans)e.updateQuery();else return!1;return!0}disconnectedCallback(){super.disconnectedCallback(),this.selection.clear(),this.drawer=void 0}willUpdate(){let{sessions:e,filter:t}=this.context;this.selection.prune(e.byId),t.query.showsSelection&&!this.orphans&&this.selection.size===0&&t.updateQuery(),t.query!==this.#n&&this.#a(t.query),this.#r&&this.renderRoot.querySelector(`.rows:hover`)||(this.#r=e.usage??this.#r),this.selection.listedRows=function(e,t,n){let r=({sessionId:e})=>n?.byId.get(e)?.bytes??0,i={newest:(e,t)=>t.lastUsedAt-e.lastUsedAt,oldest:(e,t)=>e.lastUsedAt-t.lastUsedAt,largest:(e,t)=>r(t)-r(e)||i.newest(e,t)};return e.toSorted(i[t])}(this.orphans??this.#o(),t.query.sort,this.#r),this.#e=Math.max(0,Math.min(this.#e,this.#i-1))}updated(e){e.has(`drawer`)&&this.renderRoot.querySelector(`select`)?.focus(),this.#t&&this.renderRoot.querySelector(`.list-top`)?.scrollIntoView({block:`nearest`}),this.#t=!1}#a(e){e.view===`leftovers`&&!this.orphans&&this.selection.clear(),this.#e=0,this.#t=e.showsSelection,this.#n=e}#o(){let{sessions:e,filter:t}=this.context;return t.query.showsSelection?[...e.byId.values()].filter(({sessionId:e})=>this.selection.has(e)):t.getRows()}#s(e){this.#e=e,this.#t=!0,this.requestUpdate()}#c(){this.#r!==this.context.sessions.usage&&this.requestUpdate()}renderContent(){let{context:e,selection:t}=this,{view:n,sort:r}=e.filter.query;if(this.orphans)return this.#l();if(!e.sessions.rows)return Y(T(`Loading…`));let i=e.sessions.getFailure(`usage`),a=t=>i?dm(i,e):Y(t);if(r===`largest`&&!this.#r)return a(T(`Measuring…`));let o=t.listedRows.length>0,s=n===`damaged`&&!e.sessions.usage;return g`${o||t.size>0?this.#l():v}
    ${s?a(T(`Checking every log…`)):o?v:function(e){let{filter:t}=e,{workspace:n,unusedDays:r}=t.query,i=e=>Y(g`${e} ${K(T(`Clear filters`),()=>t.updateQuery(pg))}`);return e_(r)===void 0?i(T(`Enter a whole number of days, such as 30.`)):t.searchText?v:n!==void 0||r?i(T(`No session matches these filters.`)):Y(i1(e))}(e)}
    ${o1(e)} ${a1(e)}`}#l(){let e=this.#e*r1;return g`<div>
      <div class="list-top"></div>
      <div class="bulk">${function(e){let{selection:t}=e,{listedRows:n,visibleRows:r}=t,i=n.filter(e=>!sh(e)),a=i.length>0&&i.every(({sessionId:e})=>t.has(e));return g`<label class="checkbox-label">
      ${sm(a,e=>e&&i.length>0?t.select(i):t.deselect(D(n)),{isMixed:r.length>0&&!a,disabled:i.length+r.length===0})}
      ${T(w`Select all ${A(i.length)}`)}
    </label>
    <span class="muted count" role="status">${n_(r,e)}</span>
    <div class="buttons">${i_(r,e)}</div>`}(this)} ${this.#u()}</div>
      ${a_(this)}
      <ul class="rows" @pointerleave=${this.#c}>
        ${n1(this.selection.listedRows.slice(e,e+r1),this)}
      </ul>
    </div>`}#u(){let[e,t]=[this.#e,this.#i];if(t<2)return v;let n=(e,n,r)=>K(e,()=>this.#s(r),{icon:n,disabled:r<0||r>=t,allowsDoubleClick:!0});return g`<div class="pager">
      ${n(T(`Previous page`),V.previous,e-1)}
      <span class="muted" aria-live="polite">${A(e+1)} / ${A(t)}</span>
      ${n(T(`Next page`),V.next,e+1)}
    </div>`}};U([x({attribute:!1})],s1.prototype,`orphans`,void 0),U([pn()],s1.prototype,`drawer`,void 0);var c1=[am,t`
    :host {
      ${fo}
      /* The page's background may not suit the colour scheme that the text follows. */
      --_backdrop: var(--session-purge-surface, var(--dsw-alias-bg-layer-2, Canvas));
      display: flex;
      flex-direction: column;
      min-width: 0;
      max-width: 100%;
    }
    :host([hidden]) {
      display: none;
    }
    /* The box is inside the shadow root, because a page's reset overrides any rule for the host. */
    .container {
      ${po}
      display: flex;
      flex: 1 0 auto;
      flex-direction: column;
      gap: 12px;
      padding: 12px;
      border-radius: 12px;
      background: var(--_backdrop);
      container-type: inline-size;
      /* A size container takes no width from its content, so it needs one where the page sets none. */
      contain-intrinsic-inline-size: 640px;
      overflow-wrap: anywhere;
      & > h2 {
        font-size: 18px;
        font-weight: 600;
      }
    }
    .views {
      /* Equal columns, so that a count that loads later causes no reflow. */
      display: grid;
      grid-template-columns: repeat(auto-fit, minmax(104px, 1fr));
      gap: 2px;
      & button {
        gap: 6px;
        padding: 0 6px;
        overflow: hidden;
        border-color: transparent;
        border-radius: 10px;
        white-space: nowrap;
      }
      & [aria-pressed='true'] {
        background: var(--_hover);
        font-weight: 500;
        @media (forced-colors: active) {
          border: 2px solid Highlight;
        }
      }
    }
    .recent li {
      flex-wrap: nowrap;
      margin-top: 4px;
      & bdi {
        ${mo}
      }
      & button {
        flex: none;
      }
    }
    /* The dialog's notice takes the position of the manager's toasts, unless one is shown. */
    .container:not(.has-toast) session-purge-confirm::part(notice) {
      inset: auto 0 36px;
    }
    .dialog-option {
      display: flex;
      align-items: baseline;
      gap: 8px;
    }
    @container (min-width: 800px) {
      .layout {
        grid-template-columns: 212px minmax(0, 1fr);
        align-items: start;
        gap: 24px;
      }
      .side {
        position: sticky;
        top: 0;
        gap: 16px;
        max-height: calc(100dvh - 104px);
        overflow: auto;
      }
      .views {
        grid-template-columns: 100%;
        & button {
          padding: 0 10px;
          justify-content: space-between;
          height: 34px;
          outline-offset: -2px;
          font-size: 14px;
        }
      }
    }
  `],l1=20,u1=`dialog, heading, status, body, subject, titles, copies, footer, cancel, archive, trash, delete, retry, notice, undo`,d1=e=>({sessionIds:D(e),revisions:e.map(({revision:e})=>e)});function f1(e){let{archived:t,alreadyArchived:n,running:r,worktree:i,absent:a}=e;return L(t&&T(w`Archived ${I(t)}.`),n&&T(w`${I(n)} had been archived already.`),r&&T(w`Did not archive ${I(r)}: that would hide running work.`),i&&T(w`Did not archive ${I(i)}: that can remove a git worktree.`),a&&mu(a))}var p1=class{#e;#t;#n;constructor(e,t){this.recentlyRestoredIds=[],this.#s=({detail:{sessionIds:e}})=>{let{sessions:t,mutations:n}=this.#n;t.patchRows(e,{archived:!0,kept:!1,dueAt:Date.now()+(t.rules?.trashDays??0)*th});for(let n of t.features)n.handleTrashed?.(new Set(e));n.showNotice(void 0),t.reload()},this.#c=({detail:e})=>{e.sessionId&&(e.code===`session-changed`&&this.#o([e.sessionId]),this.#n.mutations.setFailure(e.sessionId,e))},this.#t=e,this.#n=t}get canArchive(){return!!this.#t.archive}get canOpenSession(){return!!this.#t.openSession}get#r(){return this.#t.renderRoot.querySelector(`session-purge-confirm`)}renderDialog(){let{sessions:e}=this.#n;return g`<session-purge-confirm
      endpoint=${this.#t.endpoint}
      exportparts=${u1}
      @session-purge-done=${({detail:e})=>this.applyOutcomes(e.outcomes)}
      @session-purge-trash=${this.#s}
      @session-purge-restore=${()=>e.reload()}
      @session-purge-error=${this.#c}
      @session-purge-toggle=${({detail:e})=>e.open||this.#a()}
      >${this.#e?.()??v}</session-purge-confirm
    >`}async deleteSessions(e,t={}){let{sessions:n,filter:r}=this.#n,i=this.#r;if(!i)return;let a=new Set(D(n.rows??[])),{view:o}=r.query;i.archivedOnly=(o===`archived`||o===`trash`)&&e.every(({archived:e})=>e),i.noTrash=t.isDeleteOnly||!e.every(({sessionId:e})=>a.has(e)),i.archive=i.noTrash||this.#t.preferTrash?void 0:this.#t.archive,this.#a(t.renderExtra);let s=await i.show(d1(e));return s||await n.reload(),s}applyOutcomes(e){let{sessions:t,mutations:n}=this.#n,r=new Set(D(e.filter(({outcome:e})=>e!==`refused`)));for(let t of e)n.setFailure(t.sessionId,t.outcome===`deleted`?void 0:t);t.evict(r),this.recentlyRestoredIds=this.recentlyRestoredIds.filter(e=>!r.has(e)),n.showNotice(void 0),t.reload()}async moveToTrash(e){await this.#r?.moveToTrash(d1(e))}async restoreSessions(e){let{api:t,sessions:n,mutations:r}=this.#n,i=D(e);this.#o(i),await r.run(i,async r=>{let a=await t.call(`restore`,{sessionIds:i}),{restored:o}=a;return n.patchRows(a.sessionIds,{archived:!1,dueAt:null,failure:void 0}),this.recentlyRestoredIds=[...new Set([...o,...this.recentlyRestoredIds])].slice(0,l1),o.length>0&&r(`session-purge-restore`,{sessionIds:o}),{renderText:()=>function(e,t){let n=[...new Set(t.missingFolders.map(({path:e})=>e))];return g`${L(hu(e,t.sessionIds,t.restored),n.length>0&&T(`A session cannot work in a project folder that has gone. Put back:`))}${n.map(e=>z({path:e}))}`}(e,a)}})}async setKept({sessionId:e,exemptions:t},n){let{api:r,sessions:i,mutations:a}=this.#n;n&&this.#o([e]),await a.run([e],async()=>{let{sessionIds:a}=await r.call(`keep`,{sessionIds:[e],keep:n}),o=t.filter(e=>e!==`kept`);i.patchRows(a,{kept:n,exemptions:n?[`kept`,...o]:o})})}async archiveSessions(e){let{api:t,mutations:n}=this.#n,{archive:r}=this.#t,i=D(e);this.#o(i),await n.run(i,async n=>{let{sessions:a}=await t.call(`preview`,{sessionIds:i}),o=new Map(a.map(e=>[e.sessionId,e])),s=Object.groupBy(e,({sessionId:e})=>{var t=o.get(e);return t?.exists?t.archived?`alreadyArchived`:O(t)?`running`:us(t)?`worktree`:`archived`:`absent`});try{return s.archived&&await r?.(D(s.archived)),{renderText:()=>f1(s)}}catch(e){let t=ar(e);return n(`session-purge-error`,t),{renderText:()=>od(t),isError:!0}}})}async continueSession(e,t){let{api:n,mutations:r}=this.#n;await r.run([e],async()=>{let r=await n.call(`continue`,{sessionId:e,presetId:t});return{renderText:()=>r.workspaceAttached?T(`A new session now has the whole history.`):T(`A new session now has the whole history. It is under Ungrouped, not in a workspace.`),action:this.#i(r.sessionId)}})}async openSession(e){try{await this.#t.openSession?.(e)}catch{this.#n.mutations.showNotice({renderText:()=>T(`DSH could not open the session. Try again.`),isError:!0,action:this.#i(e)})}}#i(e){return this.canOpenSession?{getLabel:()=>T(`Open`),run:()=>this.openSession(e)}:void 0}#a(e){e!==this.#e&&this.#t.requestUpdate(),this.#e=e}#o(e){for(let t of this.#n.sessions.features)t.deselect?.(e)}#s;#c},m1=class{#e=new Map;#t=new Set;#n;#r;constructor(e,t){this.#n=e,this.#r=t,e.addController(this)}hostDisconnected(){this.#e.clear(),this.notice=void 0}isPending(e){return this.#t.has(e)}getFailure(e){return this.#e.get(e)}setFailure(e,t){t&&t.code!==`cancelled`?this.#e.set(e,t):this.#e.delete(e),this.#n.requestUpdate()}showNotice(e){this.notice=e,this.#n.requestUpdate()}async run(e,t){if(e.some(e=>this.isPending(e)))return!1;let n=_r(this.#n);for(let t of e)this.#t.add(t),this.setFailure(t,void 0);this.showNotice(void 0);let r=await t(n).then(e=>this.showNotice(e),S);if(r){for(let t of e)this.setFailure(t,r);let t=e.length===1&&typeof e[0]==`string`?e[0]:void 0;n(`session-purge-error`,{...r,sessionId:t})}await this.#r.reload();for(let t of e)this.#t.delete(t);return this.#n.requestUpdate(),!r}},h1=()=>({all:T(`All`),"not-archived":T(`Not archived`),archived:T(`Archived`),trash:T(`Trash`),blank:T(`Blank`),damaged:T(`Damaged`),leftovers:T(`Leftovers`),rules:T(`Rules`)}),g1={storage:()=>T(`Deleting sessions`),"search-index":()=>T(`Deleting sessions`),release:()=>T(`Deleting an open session`),workspace:()=>T(`Deleting a session in a workspace`),restore:()=>T(`Restoring or deleting an archived session`),continue:()=>T(`Continuing under another preset`),schedules:()=>T(`Deleting a session with scheduled tasks`),"batch-write":()=>T(`Fast bulk deletes`)};function _1(e,{sessions:t,filter:n,mutations:r}){let i=gg(e)&&t.rows&&(e!==`damaged`||t.usage)?A(n.getRows(e).length):void 0;return g`<button
    type="button"
    aria-pressed=${e===n.query.view&&!n.query.showsSelection}
    aria-description=${i??v}
    @click=${()=>{n.updateQuery({view:e}),r.showNotice(void 0);for(let e of t.features)e.handleViewSelected?.()}}
  >
    ${h1()[e]}<span class="muted" aria-hidden="true">${i}</span>
  </button>`}function e0({sessions:e,actions:t}){let n=t.recentlyRestoredIds.flatMap(t=>e.byId.get(t)??[]).filter(e=>!e.archived);return n.length===0?v:g`<section class="recent">
    ${q(g`<h3>${T(`Recently restored`)}</h3>
        <ul>
          ${n.map(e=>g`<li class="line">
                <bdi>${P(e)}</bdi> ${t.canOpenSession?(e=>K(T(`Open`),()=>t.openSession(e.sessionId),{name:dh(T(`Open`),e)}))(e):v}
              </li>`)}
        </ul>`)}
  </section>`}var Q=class extends b{static{this.styles=c1}#e;constructor(){super(),this.endpoint=tr,this.firstView=`archived`,this.preferTrash=!1;let e=new im(this),t=new oh(this,e),n={api:e,sessions:t,filter:new t_(this,t),mutations:new m1(this,t)};this.#e={...n,actions:new p1(this,n),workspaceNames:new _h([]),openReader:e=>this.reader?.open(e),requestUpdate:()=>this.requestUpdate()},this.addController(new uo(this)),this.addController(new eh(this)),this.addEventListener(`keydown`,e=>{e.key===`Escape`&&!e.isComposing&&this.stepBack()&&(e.preventDefault(),e.stopPropagation())})}refresh(){return this.#e.sessions.reload()}showView(e){if(!Object.hasOwn(h1(),e))throw TypeError(`"${e}" is not a view of the manager.`);this.isConnected&&this.performUpdate(),this.search?.clear(),this.#e.filter.updateQuery({...pg,view:e})}showWorkspace(e){this.showView(`all`),this.#e.filter.updateQuery({workspace:e})}stepBack(){let e=[...this.#e.sessions.features].toReversed();return e.some(e=>e.closeModal?.())||e.some(e=>e.stepBack?.())}willUpdate(e){let t=this.#e,{sessions:n,filter:r}=t;e.has(`firstView`)&&Object.hasOwn(h1(),this.firstView)&&r.updateQuery({view:this.firstView}),e.has(`endpoint`)&&this.refresh(),n.indexRows(),r.applyQuery();let i=(n.rows??[]).map(({workspace:e})=>e);t.workspaceNames=new _h([r.query.workspace,...i])}render(){let e=this.#e,t=Object.keys(h1());return g`<div part="container" class="container ${e.api.isStalled||e.mutations.notice?`has-toast`:``}">
      <h2 part="title">${lo[`manager-title`]()}</h2>
      <div class="layout stack">
        <div class="side stack">
          <div class="views" role="group" aria-label=${T(`View`)}>
            ${t.map(t=>_1(t,e))}
          </div>
          <session-purge-manager-usage .context=${e}></session-purge-manager-usage>
        </div>
        <div class="stack">
          ${function(e){let t=e?.capabilities.filter(({available:e})=>!e)??[];return t.length===0?v:q(g`<h3>${T(`Not available on this version of DSH`)}</h3>
      <ul>
        ${t.map(({name:e,reason:t})=>g`<li>${g1[e]?.()??e} <span class="muted" lang="en">${t}</span></li>`)}
      </ul>`)}(e.sessions.status)} ${function(e){let{view:t,showsSelection:n}=e.filter.query,r=gg(t)?e.sessions.getFailure(`list`):void 0,i=gg(t)&&!r,a=K(T(`Back to the list`),()=>e.filter.updateQuery()),o=n?q(T(`This is your whole selection, from every search and view.`),a):t===`trash`?g`<session-purge-manager-trash .context=${e}></session-purge-manager-trash>`:g`<session-purge-manager-workspace .context=${e}></session-purge-manager-workspace>`;return g`${r?dm(r,e):v}
    <session-purge-manager-search .context=${e} .isActive=${i}>
      ${i?o:v}
    </session-purge-manager-search>
    <session-purge-manager-list .context=${e} .isActive=${i}></session-purge-manager-list>
    <session-purge-manager-rules .context=${e} .isActive=${t===`rules`}></session-purge-manager-rules>
    ${t===`leftovers`?g`<session-purge-manager-leftovers .context=${e}></session-purge-manager-leftovers>`:v}`}(e)}
          ${e0(e)}
        </div>
      </div>
      <session-purge-manager-reader .context=${e}></session-purge-manager-reader>
      ${this.reader?.isOpen?v:mm(e)} ${e.actions.renderDialog()}
    </div>`}};U([x()],Q.prototype,`endpoint`,void 0),U([x({attribute:`first-view`})],Q.prototype,`firstView`,void 0),U([x({attribute:!1})],Q.prototype,`archive`,void 0),U([x({attribute:`prefer-trash`,type:Boolean})],Q.prototype,`preferTrash`,void 0),U([x({attribute:!1})],Q.prototype,`openSession`,void 0),U([hn(`session-purge-manager-search`)],Q.prototype,`search`,void 0),U([hn(`session-purge-manager-reader`)],Q.prototype,`reader`,void 0);var t0=t`
  .reader {
    width: 820px;
    max-width: calc(100vw - 48px);
    height: 860px;
    max-height: calc(100dvh - 64px);
    padding: 0;
    overflow: hidden;
    & .header {
      display: flex;
      flex-wrap: wrap;
      align-items: center;
      gap: 4px 8px;
      padding: 12px 20px 10px 12px;
      border-bottom: 1px solid var(--_border);
    }
    & .heading {
      flex: 1 1 140px;
      min-width: 0;
      & h3 {
        max-height: 44px;
        overflow: hidden;
      }
    }
    & .buttons {
      margin-inline-start: auto;
    }
    & .notes .note {
      margin: 8px 20px 0;
    }
    & .toasts {
      position: absolute;
      inset-inline: 12px;
    }
    ${go}
  }
  .transcript {
    flex: 1;
    min-height: 0;
    padding: 12px 20px 24px;
    overflow: auto;
    overscroll-behavior: contain;
    outline-offset: -4px;
    & > button {
      display: flex;
      margin: 8px auto;
    }
  }
  .entry {
    margin-top: 8px;
    padding: 8px 12px;
    border-radius: 12px;
    &.person {
      background: var(--_hover);
    }
    &.hit {
      outline: 1px solid var(--_accent);
    }
    & .speaker b {
      margin-inline-end: 6px;
      color: var(--_text);
    }
    & .text {
      white-space: pre-wrap;
    }
    &.collapsible {
      margin-top: 2px;
      padding-block: 0;
      & .text {
        padding: 4px 0 8px;
        font: 12px/18px monospace;
      }
    }
    & summary {
      overflow: hidden;
      line-height: 26px;
      text-overflow: ellipsis;
      white-space: nowrap;
    }
    & .preview {
      margin-inline-start: 6px;
    }
    & [open] .preview {
      display: none;
    }
  }
`,n0=240,r0=e=>e.replace(/[\\^$.*+?()[\]{}|/]/g,`\\$&`).replace(/\r?\n/g,`\\r?\\n`);function i0(e,{searchText:t,snippet:n}){let r=[t,n?.match].flatMap(e=>e?r0(e):[]);return r.length>0?e.split(RegExp(`(${r.join(`|`)})`,`iu`)):[e]}var a0=(e=0)=>e>0?g`<p class="muted">${T(w`Characters left out here: ${A(e)}`)}</p>`:v;function o0({snippet:e}){return e?.at===null?q(g`<p class="muted">${T(w`Found outside these messages: ${ph(e.speaker,!1)}`)}</p>
      <bdi>${e.before}<mark>${e.match}</mark>${e.after}</bdi>`):v}var s0=({snippet:e,row:t})=>(e??t).sessionId,c0=class extends X{static{this.styles=[G,t0]}#e={};#t;#n=!1;#r=new gi(this,{onClose:()=>{this.#a({}),this.context.requestUpdate()}});#i=W(this,async e=>{let t=this.#r.content;if(!t)return;let n={sessionId:s0(t),text:t.searchText,...this.#e};return this.context.api.call(`read`,n,{signal:e})},e=>this.#t=e);get isOpen(){return this.#r.isOpen}open(e){this.context.mutations.showNotice(void 0),this.#r.open(e),this.#a({around:e.snippet?.at??void 0})}reload(){return this.#i.run()}closeModal(){return this.#r.close()}handleDeleted(e){let t=this.#r.content;t&&(e.has(t.row.sessionId)||e.has(s0(t)))&&queueMicrotask(()=>this.closeModal())}handleTrashed(e){this.handleDeleted(e)}#a(e){this.#e=e,this.#t=void 0,this.#n=!0,this.reload()}updated(){let e=this.#t&&this.#n&&this.renderRoot.querySelector(`.transcript`);if(!e)return;this.#n=!1;let t=`around`in this.#e&&(e.querySelector(`.hit mark`)??e.querySelector(`.hit`));t?t.scrollIntoView({block:`center`}):e.scrollTop=`after`in this.#e?0:e.scrollHeight}renderContent(){let{context:e}=this,t=this.#r.content;if(!t)return v;let n=s0(t),r=!e.sessions.rows?.some(e=>e.sessionId===n),i=e.mutations.getFailure(n)?n:t.row.sessionId;return g`<dialog class="reader" aria-label=${T(`Conversation`)}>
      ${this.#o(t,r)}
      <div class="notes">
        ${fm(i,e)} ${o0(t)}
        ${this.#t?.damaged?q(T(`Part of the log cannot be read, so messages may be missing.`)):v}
      </div>
      <div class="transcript" tabindex="0" role="group" aria-label=${T(`Messages`)}>
        ${this.#s(t,r)}
      </div>
      ${mm(e)}
    </dialog>`}#o(e,t){let{sessions:n,mutations:r,actions:i,workspaceNames:a}=this.context,o=n.byId.get(e.row.sessionId)??e.row,s=n.byId.get(s0(e)),c=s0(e)!==o.sessionId,l=c?T(w`Subagent of “${F(o)}”`):eg(o,a),u=r.isPending(o.sessionId),d=T(t?`Delete subagent`:`Delete`);return g`<div class="header">
      ${K(T(`Back to the list`),()=>this.closeModal(),{icon:V.previous})}
      <div class="heading">
        <h3><bdi>${P(s??(c?{title:null}:o))}</bdi></h3>
        <div class="metadata muted"><bdi class="location">${l}</bdi> ${rg(o,n)}</div>
      </div>
      <div class="buttons">
        ${o.archived?K(T(`Restore`),()=>i.restoreSessions([o]),{disabled:u}):v}
        ${K(d,()=>s&&i.deleteSessions([s]),{danger:!0,disabled:u||!s})}
      </div>
    </div>`}#s(e,t){let n=rm(this.#i);if(n)return dm(n,this.context);if(!this.#t)return Y(T(`Loading…`));let{passages:r,hasEarlier:i,hasLater:a}=this.#t,[o,s]=[r[0],r.at(-1)];return!o||!s?Y(T(`There are no messages to show.`)):g`${i?K(T(`Earlier messages`),()=>this.#a({before:o.at})):v}
      <ul>
        ${r.map(n=>function(e,t,n){let{at:r,speaker:i,time:a,text:o,tool:s,omitted:c}=e,l=i0(o,t),u=r===t.snippet?.at,d=ph(i,n),f=l.map((e,t)=>t%2?g`<mark>${e}</mark>`:e),p=g`${a0(c?.before)}
    <div class="text" dir="auto">${f}</div>
    ${a0(c?.after)}`;return i===`person`||i===`model`?g`<li class="entry ${i} ${u?`hit`:``}">
      <p class="speaker muted"><b>${d}</b> ${a===null?v:j(a)}</p>
      ${p}
    </li>`:g`<li class="entry collapsible ${u?`hit`:``}">
    <details ?open=${u||l.length>1}>
      <summary class="muted">
        <b>${d}</b> ${s?g`<bdi class="badge">${s}</bdi>`:v}
        <bdi class="preview" aria-hidden="true">${o.slice(0,n0)}</bdi>
      </summary>
      ${p}
    </details>
  </li>`}(n,e,t))}
      </ul>
      ${a?K(T(`Later messages`),()=>this.#a({after:s.at})):v}`}},l0=`session-purge.announced.v1`,u0={moves:[],postponed:null},d0=({moves:e})=>e.flatMap(({sessionIds:e})=>e),f0=({moves:e,postponed:t})=>({moves:e.map(({at:e})=>e),postponed:t?[t.at]:[]}),p0=(e,t)=>e<=t&&e>t-864e5;function m0({moves:e,postponed:t},n){let r=t&&n.postponed.some(e=>p0(t.at,e));return{moves:e.filter(({at:e})=>!n.moves.includes(e)),postponed:r?null:t}}var h0=e=>Array.isArray(e)?e.filter(e=>typeof e==`number`):[];function g0(){try{let{moves:e,postponed:t}=JSON.parse(localStorage.getItem(l0)??`{}`);return{moves:h0(e),postponed:h0(t)}}catch{return f0(u0)}}var _0=class{#e=g0();getPending(e){return m0(e,this.#e)}markShown(e,t){let[n,r]=[g0(),f0(e)],i={moves:f0(t).moves.filter(e=>n.moves.includes(e)||r.moves.includes(e)),postponed:e.postponed?r.postponed:n.postponed};try{localStorage.setItem(l0,JSON.stringify(i))}catch{}}markDismissed(e){let{moves:t,postponed:n}=f0(e);this.#e.moves.push(...t),this.#e.postponed.push(...n)}},ev,tv=()=>ev??=new _0;function nv({rules:e}){return e?.unreadable?J(g`${T(`The saved rules cannot be read. Nothing is moved or deleted until you save them again.`)} ${z(e.unreadable)}`):v}var rv=class extends X{static{this.styles=G}renderContent(){let{sessions:e,actions:t}=this.context,n=e.rows?.filter(Z)??[],r=e.rules?.trashDays,i=R(n,t=>e.getBytes(t)??0),a=g`${T(`Sessions in the trash are still on the disk, with all that they hold.`)}
    ${r?T(w`Each is permanently deleted after ${N.days(r)} here.`):v}
    ${i>0?T(w`Emptying it frees at least ${M(i)}.`):v}`,o={danger:!0,disabled:n.length===0};return g`${q(a,K(T(`Empty trash…`),()=>t.deleteSessions(n),o))} ${nv(e)}`}},iv=90,av=Symbol(`rules`),ov=Symbol(`undo`),sv=t`
  .rules {
    gap: 20px;
  }
  .rules label:not([hidden]) {
    display: block;
    padding-block: 4px;
    & [type='checkbox'] {
      margin-inline-end: 6px;
      vertical-align: -2px;
    }
    &.nested {
      margin-inline-start: 24px;
    }
  }
`,cv=({unusedDays:e,archivedOnly:t,blanks:n,trashDays:r})=>({movesUnused:e!==null,unusedDays:String(e??iv),archivedOnly:t,blanks:n,trashDays:String(r)});function lv(e){let t=e_(e);return t&&t<=3650?t:void 0}function uv({movesUnused:e,archivedOnly:t,blanks:n,...r}){let i=lv(r.trashDays),a=e?lv(r.unusedDays):null;if(i!==void 0&&a!==void 0)return{trashDays:i,unusedDays:a,archivedOnly:t,blanks:n}}function dv(e,t,n=``){return t.length===0?v:g`<p class=${n}>${e}</p>
    <ul class="scroller lines" tabindex="0" aria-label=${e}>
      ${t.map(e=>g`<li>
            <bdi class="description">${P(e)}</bdi> <span class="size">${fu(e.lastUsedAt)}</span>
          </li>`)}
    </ul>`}function fv({unusedDays:e,blanks:t,lastRunAt:n,lastMove:r},i){let a=r?.sessionIds.flatMap(e=>i.byId.get(e)??[])??[],o=j(r?.at??0);return g`<section class="stack last-run">
    <p>
      ${e===null&&!t?T(`No rule is on.`):v}
      ${n===null?v:T(w`The rules last ran on ${j(n)}.`)}
      ${n!==null&&a.length===0?T(`Nothing that they moved is in the trash.`):v}
    </p>
    ${dv(T(w`In the trash from their run on ${o}:`),a)}
  </section>`}var pv=class extends X{constructor(...e){super(...e),this.edits={},this.#e=new gi(this)}static{this.styles=[G,sv]}#e;closeModal(){return this.#e.close()}disconnectedCallback(){super.disconnectedCallback(),this.#t({})}#t(e){this.edits=e,this.previewRequest?.abort(),this.previewRequest=this.previewFailure=void 0}async#n(e){let{signal:t}=this.previewRequest=new AbortController;this.previewFailure=void 0;try{let n=await this.context.api.call(`rules`,{...e,dryRun:!0},{signal:t});t.aborted||this.#e.open(n)}catch(e){t.aborted||(this.previewFailure=S(e))}t.aborted||(this.previewRequest=void 0)}async#r(e){let{api:t,sessions:n,mutations:r}=this.context,{trashDays:i,unusedDays:a,archivedOnly:o,blanks:s}=e,c={trashDays:i,unusedDays:a,archivedOnly:o,blanks:s};this.closeModal(),await r.run([av],async()=>{let r=await t.call(`rules`,{...c,dryRun:!0});if(((e,t)=>!new Set(D(e.sessions)).isSubsetOf(new Set(D(t.sessions))))(r,e))this.#e.open({...r,hasGrown:!0});else return n.rules=await t.call(`rules`,{...c,dryRun:!1}),this.#t({}),this.#i(r,n.rules)})}#i(e,t){let n=m0(t,f0(e)),{postponed:r}=n,i=d0(n);return this.isConnected&&(r||i.length>0)&&(tv().markDismissed(n),tv().markShown(n,t)),{renderText:()=>L(T(`The rules are saved.`),r!==null&&ed(r.sessionIds.length),i.length>0&&_u(i.length)),action:i.length>0?this.#a(i):void 0}}#a(e){return{getLabel:()=>T(`Undo move`),run:()=>this.#o(e)}}async#o(e){let{api:t,mutations:n}=this.context;await n.run([ov],async n=>{try{let{sessionIds:r,untrashed:i}=await t.call(`restore`,{sessionIds:e,undo:!0});return i.length>0&&n(`session-purge-restore`,{sessionIds:i}),{renderText:()=>hu(gu(e),r,i)}}catch(t){let r=S(t);return n(`session-purge-error`,r),{renderText:()=>od(r),isError:!0,action:this.#a(e)}}})}renderContent(){let{context:e}=this,{sessions:t,mutations:n}=e,r=t.getFailure(`rules`)??this.previewFailure;if(!t.rules)return r?dm(r,e):Y(T(`Loading…`));let i=cv(t.rules),a={...i,...this.edits},o=uv(a),s=JSON.stringify(a)!==JSON.stringify(i),c=this.previewRequest!==void 0||n.isPending(av),l=c||!o||!(s||t.rules.unreadable);return g`${nv(t)}
      <section class="stack rules" aria-busy=${c}>
        ${this.#s(a)}
        ${o?v:J(T(w`Enter a whole number of days from 1 to ${A(gp)}.`))}
        ${r?J(B(r)):v} ${fm(av,e)}
        <div class="buttons">
          ${K(T(`Review and save…`),()=>o&&this.#n(o),{disabled:l})}
          ${s?K(T(`Discard changes`),()=>this.#t({}),{quiet:!0}):v}
          <span class="muted" role="status">${c?T(`Checking what would go…`):v}</span>
        </div>
      </section>
      ${fv(t.rules,t)} ${this.#c()}`}#s(e){let t=e=>t=>this.#t({...this.edits,[e]:t}),n=(n,r)=>sm(e[n],t(n),{name:r}),r=(n,r)=>cm(e[n],lv(e[n])!==void 0,t(n),r),i=r(`unusedDays`,T(`Days without use`)),a=r(`trashDays`,T(`Days in the trash`));return g`<div>
        <h3>${T(`Move to the trash automatically`)}</h3>
        <label
          >${n(`movesUnused`,T(`Unused sessions`))}
          ${T(g`Sessions not used for ${i} days`)}</label
        >
        <label class="nested" ?hidden=${!e.movesUnused}
          >${n(`archivedOnly`)} ${T(`Only archived ones`)}</label
        >
        <label>${n(`blanks`)} ${T(`Blank sessions that are over a day old`)}</label>
        <p class="muted">
          ${T(w`Rules run every hour while DSH does, and opening a session counts as using it. They skip a session that is kept, pinned, running, scheduled, unreadable or restored in the last ${N.days(7)}, or that has such a subagent, and one whose git worktree would go.`)}
        </p>
      </div>
      <div>
        <h3>${T(`Trash`)}</h3>
        <label>${T(g`Permanently delete a session after ${a} days there`)}</label>
      </div>`}#c(){let e=this.#e.content;if(!e)return v;let{sessions:t,due:n,hasGrown:r,trashDays:i}=e,a=i===this.context.sessions.rules?.trashDays?ed(n.length):T(w`This permanently deletes ${N.sessions(n.length)} in the trash 24 hours after you save:`),o=g`${r?J(T(`They would now take more than you were shown, so they are not saved yet.`)):v}
    ${t.length+n.length===0?g`<p>${T(`Nothing would be moved or deleted now.`)}</p>`:v}
    ${dv(T(w`This moves ${N.sessions(t.length)} to the trash now:`),t)}
    ${dv(a,n,`danger`)}`,s=this.context.mutations.isPending(av),c=K(T(`Save`),()=>this.#r(e),{disabled:s});return pm(T(`Save these rules?`),o,()=>this.closeModal(),c)}};U([pn()],pv.prototype,`edits`,void 0),U([pn()],pv.prototype,`previewRequest`,void 0),U([pn()],pv.prototype,`previewFailure`,void 0);var mv=20;function hv(e,t,n,r){return g`<select aria-label=${e} @change=${e=>r.updateQuery(t.find(({key:t})=>t===om(e))?.patch)}>
    ${t.map(({key:e,text:t})=>g`<option value=${e} .selected=${nu(e===n)}>${t}</option>`)}
  </select>`}function gv({sessions:e,filter:t,workspaceNames:n}){let{workspace:r,sort:i,unusedDays:a}=t.query,o=r===null||e.rows?.some(e=>!e.workspace),s=e=>e?.id??String(e),c=[void 0,...n.all,...o?[null]:[]].map(e=>({key:s(e),text:e===void 0?T(`All workspaces`):n.getName(e),patch:{workspace:e}})),l=(e,t)=>({key:e,text:t,patch:{sort:e}}),u=[l(`newest`,T(`Newest first`)),l(`oldest`,T(`Oldest first`)),l(`largest`,T(`Largest first`))],d=cm(a,e_(a)!==void 0,e=>t.updateQuery({unusedDays:e}));return g`${hv(T(`Workspace`),c,s(r),t)}
    ${hv(T(`Sort`),u,i,t)} <label>${T(g`Not used for ${d} days`)}</label>`}var _v=({strayPaths:e,unread:t},n)=>[e.length>0?function(e){let t=N.files(e.length);return J(g`${T(w`The text is also in ${t} of command output, of no session here. Leftovers offers such files an hour after their last change, once the DSH that wrote them has quit.`)}
    ${e.slice(0,mv).map(e=>z({path:e}))}`)}(e):v,t.length>0?function(e,t){return J(g`<details ?open=${e.length<3}>
      <summary>
        ${T(w`${N.locations(e.length)} could not be searched in full, and may still have it.`)}
      </summary>
      <ul>
        ${e.slice(0,mv).map(({sessionId:e,...n})=>{let r=e===void 0?void 0:t.byId.get(e);return g`<li>
      <bdi>${r?P(r):e}</bdi> <span class="muted" lang="en">${n.message}</span>
      ${z(n)}
    </li>`})}
      </ul>
    </details>`)}(t,n):v,n.status?.pending.length?J(T(`A delete has not finished, and what it left was not searched. Clear it under Leftovers.`)):v],ey=250,ty=`␤`,ny=t`
  .filters {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px;
    font-size: 13px;
    & select {
      flex: 1 1 120px;
      max-width: 240px;
    }
  }
  .search-field {
    display: flex;
    flex: 1 1 100%;
    align-items: center;
    gap: 4px;
    min-width: 0;
    & input[type='search'] {
      flex: 1;
      height: 36px;
      padding: 0 12px;
      border-radius: 10px;
      font-size: 14px;
    }
  }
`,ry=class extends X{constructor(...e){super(...e),this.extraRows=[],this.#e=``,this.#t=0,this.#r=!1,this.#i=W(this,e=>this.#d(e)),this.#a=new tm(this,{args:()=>[this.#o,this.context.sessions.rows],argsEqual:([e,t],[n,r])=>e===n&&!t==!r,task:([e,t],{signal:n})=>this.#f(e,t,n),onComplete:e=>{this.extraRows=e,this.context.requestUpdate()}})}static{this.styles=[G,ny]}#e;#t;#n;#r;#i;#a;get#o(){let{status:e,value:t}=this.#i;return e===_p.COMPLETE&&t!==em?t:void 0}get#s(){return this.context.filter.searchText.length>mp}reload(){this.#i.run()}handleDeleted(e){for(let t of e)this.context.filter.searchHits.delete(t);this.extraRows=ah(this.extraRows,e),this.#r||=e.size>0}stepBack(){return!this.#e||!gg(this.context.filter.query.view)?!1:(this.#c(``),!0)}clear(){this.#l(``)}disconnectedCallback(){super.disconnectedCallback(),this.clear()}#c(e){this.#l(e),this.context.filter.updateQuery()}#l(e){let{filter:t}=this.context,n=e.replaceAll(ty,`
`).trim();this.#e=e,this.context.requestUpdate(),n!==t.searchText&&(t.searchText=n,t.searchHits=new Map,this.#r=!1,this.#t=performance.now(),this.reload())}#u(e){let t=e.target,n=e.clipboardData?.getData(`text/plain`).trim().split(/\r?\n/)??[];n.length<2||(e.preventDefault(),t.setRangeText(n.join(ty),t.selectionStart??0,t.selectionEnd??0,`end`),this.#c(t.value))}async#d(e){let{api:t,filter:n}=this.context,r=n.searchText;if(this.#n=void 0,!r||this.#s)return em;await fr(this.#t+ey-performance.now());let i=e=>{for(let{sessionId:t,snippets:r}of e)n.searchHits.set(t,r);this.context.requestUpdate()},a=await t.call(`search`,{text:r},{signal:e,onProgress:(t,n=[])=>{e.throwIfAborted(),this.#n=t,i(n)}});return e.throwIfAborted(),n.searchHits=new Map,i(a.sessions),a}async#f(e,t,n){if(!e||!t)return this.context.filter.searchText?this.extraRows:[];let r=[...new Set(e.sessions.flatMap(e=>D([e,...e.snippets]))).difference(new Set(D(t)))].slice(0,hp);if(r.length===0)return[];let{sessions:i}=await this.context.api.call(`preview`,{sessionIds:r},{signal:n});return i.flatMap(e=>function(e){let{sessionId:t,title:n,revision:r,archived:i,workspace:a,lastUsedAt:o,subagents:s,dueAt:c,kept:l,exemptions:u}=e;if(r===null||o===null)return;let d={sessionId:t,title:n,revision:r,archived:i,workspace:a,lastUsedAt:o,subagents:s.length},f={blank:!1,damaged:!1,folder:null,sourceId:null,preset:null};return{...d,...f,dueAt:c,kept:l,exemptions:u,running:O(e)}}(e)??[])}renderContent(){return g`<div class="filters" role="search">
        <div class="search-field">
          <input
            type="search"
            autocomplete="off"
            autocapitalize="off"
            spellcheck="false"
            aria-label=${T(`Search titles and conversations`)}
            placeholder=${T(`Search titles and conversations`)}
            .value=${nu(this.#e)}
            @input=${e=>this.#c(om(e))}
            @paste=${this.#u}
          />
          ${lm(this.context)}
        </div>
        ${gv(this.context)}
      </div>
      <slot></slot>
      ${this.#p()}`}#p(){let{sessions:e,filter:t}=this.context;return!e.rows||!t.searchText||t.query.showsSelection?v:this.#s?J(T(w`Conversations were not searched: the limit is ${A(mp)} characters.`)):function(e,t){let{sessions:n,filter:r}=t,{result:i,failure:a,isLoadingRows:o}=e,s=[...r.searchHits.keys()].filter(e=>!n.byId.has(e)).length,c=r.matches.length+s,l=r.matches.length-r.getRows().length,u=g`<span role="status" aria-busy=${!i&&!a}>
      ${function(e,t,n){let{result:r,progress:i,failure:a,hasDeleted:o}=e;return a?T(`The search did not finish, so there may be more.`):!r||t===0&&n.isLoading?i?i.done===i.total?T(`Searching long command output…`):T(w`Searching conversations: ${A(i.done)} of ${A(i.total)}…`):T(`Searching conversations…`):t>0?T(w`Found in ${N.sessions(t)}.`):r.unread.length>0||n.status?.pending.length?T(`Not found in what could be searched.`):T(o?`No session has this text any more.`:`No session has this text.`)}(e,c,n)}
      ${l>0?T(w`This view and its filters hide ${N.matches(l)}.`):v}
    </span>
    ${i&&c===0?g`<span class="muted">${T(`Images, uploaded files and leftovers are not searched.`)}</span>`:v}`,d=K(T(`Show all matches`),()=>r.updateQuery({view:`all`,...pg})),f=i&&!o&&s>0;return g`<div class="search-status stack">
    ${q(u,l>0?d:v)}
    ${a?dm(a,t):v}
    ${f?J(T(w`${N.matches(s)} could not be listed.`),um(t)):v}
    ${i?_v(i,n):v}
  </div>`}({result:this.#o,progress:this.#n,failure:this.#i.status===_p.ERROR?rm(this.#i):void 0,hasDeleted:this.#r,isLoadingRows:this.#a.status===_p.PENDING},this.context)}},iy=4,ay=t`
  .usage {
    order: -1;
  }
  .headline {
    display: flex;
    align-items: center;
    gap: 0 8px;
    white-space: nowrap;
    & h3 {
      font-weight: 400;
    }
    & .total {
      font-weight: 600;
    }
    & .sessions {
      flex: 1;
      overflow: hidden;
      text-overflow: ellipsis;
    }
  }
  .breakdown {
    gap: 14px;
    padding-top: 10px;
    &.collapsed {
      display: none;
    }
  }
  .bar {
    display: flex;
    gap: 2px;
    margin: 4px 0 6px;
    & span {
      min-width: 4px;
      height: 6px;
      border-radius: 3px;
    }
  }
  .legend li {
    display: flex;
    align-items: baseline;
    gap: 6px;
    padding-block: 1px;
    & bdi {
      flex: 1;
    }
    & span {
      font-variant-numeric: tabular-nums;
      white-space: nowrap;
    }
    &::before {
      content: '';
      flex: none;
      width: 8px;
      height: 8px;
      border-radius: 50%;
    }
  }
  .bar span,
  .legend li::before {
    background: var(--_swatch, var(--_accent));
    forced-color-adjust: none;
  }
  :is(.bar, .legend) > :nth-child(2) {
    --_swatch: #2fa58b;
  }
  :is(.bar, .legend) > :nth-child(3) {
    --_swatch: #e0a030;
  }
  :is(.bar, .legend) > :nth-child(4) {
    --_swatch: #a070e0;
  }
  :is(.bar, .legend) > :nth-child(5) {
    --_swatch: #8a8f98;
  }
  @container (min-width: 800px) {
    .usage {
      order: 0;
      padding: 16px 10px 0;
      border-top: 1px solid var(--_border);
    }
    .headline {
      display: block;
      & .total {
        font-size: 22px;
        line-height: 32px;
      }
      & button {
        display: none;
      }
    }
    .breakdown.collapsed {
      display: grid;
    }
  }
`,oy=e=>R(e,({bytes:e})=>e);function sy(e,t){let n=[...Map.groupBy(t,({name:e})=>e)].map(([e,t])=>({name:e,bytes:oy(t)})).filter(({bytes:e})=>e>0).toSorted((e,t)=>t.bytes-e.bytes);return n.length>5&&n.push({name:T(`Others`),bytes:oy(n.splice(iy))}),n.length===0?v:g`<div>
    <h4 class="muted">${e}</h4>
    <div class="bar" aria-hidden="true">
      ${n.map(({bytes:e})=>g`<span .style=${`flex-grow: ${e}`}></span>`)}
    </div>
    <ul class="legend" aria-label=${e}>
      ${n.map(({name:e,bytes:t})=>g`<li class="muted"><bdi>${e}</bdi> <span>${M(t)}</span></li>`)}
    </ul>
  </div>`}function cy({byWorkspace:e,byKind:t,unread:n},r){let i=e=>{let t=r.all.find(({id:t})=>t===e);return t||e===null?r.getName(t):T(`Others`)},a=e.map(({workspaceId:e,bytes:t})=>({name:i(e),bytes:t})),o=Object.entries(t).map(([e,t=0])=>({name:mh(e),bytes:t}));return g`${sy(T(`By workspace`),a)} ${sy(T(`By kind`),o)}
  ${n.length>0?g`<p class="muted">${T(`Some of it could not be measured:`)} ${z(n[0])}</p>`:v}`}function ly({totalBytes:e,unread:t}){return t.length>0?T(w`At least ${M(e)}`):M(e)}var uy=class extends X{constructor(...e){super(...e),this.isExpanded=!1}static{this.styles=[G,ay]}renderContent(){let{sessions:e,workspaceNames:t}=this.context,{usage:n}=e,r=e.getFailure(`usage`),i=e.rows?.filter(({blank:e,archived:t})=>!e||t),a=T(r?`Not measured`:`Measuring…`);return g`<section class="usage" aria-label=${T(`Disk use`)}>
      <div class="headline">
        <h3 class="muted">${T(`Disk use`)}</h3>
        <p class="total">${n?ly(n):a}</p>
        <p class="muted sessions">${i?T(w`${N.sessions(i.length)} in all`):v}</p>
        ${K(T(`Details`),()=>this.isExpanded=!this.isExpanded,{quiet:!0,expanded:this.isExpanded,allowsDoubleClick:!0})}
      </div>
      <div class="breakdown stack ${this.isExpanded?``:`collapsed`}">
        ${n?cy(n,t):v}
        ${r?g`<p class="muted">${B(r)}</p>`:v}
      </div>
    </section>`}};U([pn()],uy.prototype,`isExpanded`,void 0);var dy=({id:e})=>Symbol.for(`workspace ${e}`),fy=class extends X{static{this.styles=G}async#e(e,t){let n=!1,r=e=>n=e.target.checked;await this.context.actions.deleteSessions(t,{isDeleteOnly:!0,renderExtra:()=>g`<label class="dialog-option">
        <input type="checkbox" @change=${r} />
        ${T(w`Also remove the workspace “${F(e)}” from DSH. Its folder stays.`)}
      </label>`})&&n&&await this.#t(e)}async#t(e){let{api:t,filter:n,mutations:r}=this.context;await r.run([dy(e)],async()=>{let{removed:n}=await t.call(`remove-workspace`,{workspaceId:e.id});return{renderText:()=>n?T(w`Removed the workspace “${F(e)}” from DSH. Its folder was not touched.`):mu([e])}})&&n.query.workspace?.id===e.id&&n.updateQuery({workspace:void 0})}renderContent(){let{sessions:e,filter:t,mutations:n}=this.context,{workspace:r}=t.query;if(!r||t.searchText)return v;let i=dy(r),a=e.rows?.filter(e=>e.workspace?.id===r.id)??[],o={danger:!0,disabled:n.isPending(i)},s=a.length>0?K(T(`Clear workspace…`),()=>this.#e(r,a),o):K(T(`Remove it from DSH`),()=>this.#t(r),o);return g`${q(g`${a.length>0?v:T(`This workspace has no sessions.`)}
      <code>${r.path}</code>`,s)} ${fm(i,this.context)}`}},py=[ts,t`
    dialog {
      padding: 0;
      border: 0;
      &::backdrop {
        background: none;
      }
    }
    [popover] {
      ${po}
      outline-color: var(--_accent);
      inset: auto;
      width: max-content;
      min-width: min(168px, 100vw - 16px);
      max-width: calc(100vw - 16px);
      margin: 0;
      padding: 4px;
      ${ho}
      border-radius: var(--session-purge-radius, var(--dsw-radius-lg, 12px));
      background: var(--session-purge-surface, var(--dsw-specific-menu, var(--_surface)));
      backdrop-filter: var(--dsw-menu-backdrop-filter, none);
      pointer-events: auto;
    }
    button[role='menuitem'] {
      display: flex;
      justify-content: start;
      width: 100%;
      padding: 8px 10px;
      border: 0;
      border-radius: var(--dsw-radius-md, 10px);
      outline-offset: -2px;
      /* Shows aria-description, which distinguishes the trash item from the delete item. */
      &[aria-description]::after {
        content: attr(aria-description) / '';
        margin-inline-start: auto;
        padding-inline-start: 16px;
        color: var(--_muted);
        font-size: 12px;
      }
      &.danger:hover {
        background: var(--dsw-alias-interactive-bg-hover-danger, var(--_hover));
      }
    }
  `],my=8,hy=(e,t,n)=>Math.max(my,Math.min(e,n-t-my)),gy=class{#e;#t;constructor(e){this.#e=e,this.#t=new gi(e,{emitsToggle:!0,onOpen:e=>this.#n(e),onClose:e=>this.#r(e)})}get isOpen(){return this.#t.isOpen}render(e,t){return g`<div
        popover="manual"
        role="menu"
        part="menu"
        aria-label=${e}
        @keydown=${this.#a}
        @contextmenu=${e=>e.preventDefault()}
      >
        ${t}
      </div>
      <dialog aria-label=${e}></dialog>`}open(e,t){let n=this.#e.renderRoot.querySelector(`[popover]`);if(!n)return!1;n.showPopover();let r=n.checkVisibility();if(n.hidePopover(),!r)return!1;let i=ei(e).some(e=>e instanceof Element&&e.matches(`dialog:modal`));return this.#t.open({popover:n,row:e,point:t,lifetime:new AbortController},{opener:e,isModal:i}),!0}close(){this.#t.close()}#n({popover:e,row:t,point:n,lifetime:{signal:r}}){this.#t.dialog?.open&&this.#t.dialog.append(e),e.showPopover();let i=function(e,t){let n={outline:`2px solid ${getComputedStyle(t).outlineColor}`,outlineOffset:`-2px`};return e.animate([n,n],{fill:`forwards`})}(t,e);r.addEventListener(`abort`,()=>i.cancel()),this.#i(e,r);let{left:a,bottom:o}=t.getBoundingClientRect(),{x:s,y:c}=n??{x:a,y:o};e.style.left=`${hy(s,e.offsetWidth,innerWidth)}px`,e.style.top=`${hy(c,e.offsetHeight,innerHeight)}px`,e.querySelector(`button`)?.focus({focusVisible:!n})}#r({popover:e,lifetime:t}){t.abort(),this.#e.isConnected&&e.hidePopover(),this.#t.dialog?.contains(e)&&this.#t.dialog.before(e)}#i(e,t){let n={signal:t,passive:!0},r=t=>t.composedPath().includes(e)||this.close();for(let e of[`pointerdown`,`wheel`])addEventListener(e,r,{...n,capture:!0});for(let e of[`blur`,`resize`])addEventListener(e,()=>this.close(),n)}#a=e=>{e.stopPropagation(),(e.key===`Escape`||e.key===`Tab`)&&this.close();let t=[...this.#e.renderRoot.querySelectorAll(`button`)],n=t.findIndex(t=>t===e.target),r={ArrowDown:n+1,ArrowUp:n-1,Home:0,End:-1}[e.key];r!==void 0&&t.at(r%t.length)?.focus(),/^(Escape|Arrow.+|Home|End)$/.test(e.key)&&e.preventDefault()}},_y=new Set;function e2({menu:e},t){let n=new Set(ei(e));return t.findIndex(e=>n.has(e))}var t2=(e,t)=>!!(t.compareDocumentPosition(e)&Node.DOCUMENT_POSITION_FOLLOWING),n2=class{#e;constructor(e){this.#e=e,e.addController(this)}hostConnected(){_y.add(this.#e)}hostDisconnected(){_y.delete(this.#e)}resolveRow(e){let t=[..._y].flatMap(t=>function(e,t){for(let n of t.filter(e=>e instanceof Element)){let t=e.resolve(n);if(t)return{menu:e,row:n,sessionId:t};let r=e.manager&&e.resolveWorkspace?.(n);if(r)return{menu:e,row:n,workspace:r}}}(t,e)??[]),n=Math.min(...t.map(t=>e2(t,e))),r=t.filter(t=>e2(t,e)===n).toSorted((e,t)=>t2(e.menu,t.menu)?1:-1),i=r.find(({menu:e,row:t})=>t2(e,t))??r.at(-1);return i?.menu===this.#e?i:void 0}},r2={ids:[]};function i2({ids:e},t,n){let r=new Set(e);return r.delete(n)||r.add(n),{ids:t.filter(e=>r.has(e)),anchor:n}}function a2({ids:e,anchor:t},n){let r=new Set(e);return{ids:n.filter(e=>r.has(e)),anchor:n.find(e=>e===t)}}var o2=`data-session-purge-selected`,s2=`[role="treeitem"], [role="option"]`,c2=t`
  [data-session-purge-selected] {
    ${fo}
    background: color-mix(in srgb, var(--_accent) 20%, transparent) !important;
    box-shadow: inset 3px 0 var(--_accent) !important;
    @media (forced-colors: active) {
      forced-color-adjust: none;
      background: SelectedItem !important;
      box-shadow: none !important;
      &,
      * {
        color: SelectedItemText !important;
      }
    }
  }
`,l2=class{#e=r2;#t=document;#n=[];#r;#i=new MutationObserver(()=>this.pruneHiddenRows());#a;#o;constructor(e,t){this.#a=e,this.#o=t}get ids(){return this.#e.ids}getVisibleRows(e){return[...e.getRootNode().querySelectorAll(`*`)].flatMap(e=>{let t=this.#a(e);return t&&e.checkVisibility()?{row:e,sessionId:t}:[]})}updateSelection(e,t){let n=this.getVisibleRows(e);this.#t=e.getRootNode(),this.#s(t(this.#e,[...new Set(n.map(({sessionId:e})=>e))]),n)}clear(e=this.#e.anchor){this.#s({ids:[],anchor:e},[])}hasRowWithin(e){return this.#n.some(({row:t})=>e.contains(t))}pruneHiddenRows(){this.#n.every(({row:e,sessionId:t})=>e.checkVisibility()&&this.#a(e)===t)||this.updateSelection(this.#t,a2)}#s({ids:e,anchor:t},n){let r=e.length===this.ids.length&&e.every((e,t)=>e===this.ids[t]);this.#e={ids:r?this.ids:e,anchor:t},this.#i.disconnect(),this.#r?.(),this.#r=void 0;let i=new Set(e);if(this.#n=n.filter(({sessionId:e})=>i.has(e)),e.length>0){let e=this.#n.map(({row:e})=>e);this.#r=function(e,t){let n=new CSSStyleSheet;n.replaceSync(c2.cssText),t.adoptedStyleSheets.push(n);let r=t=>{for(let n of e)n.toggleAttribute(o2,t),n.matches(s2)&&(n.ariaChecked=t?`true`:null)};return r(!0),()=>{r(!1),t.adoptedStyleSheets=t.adoptedStyleSheets.filter(e=>e!==n)}}(e,this.#t),this.#i.observe(this.#t,{subtree:!0,childList:!0,attributes:!0})}r||this.#o()}},u2=`dialog, [role="dialog"], [role="menu"]`,d2=`input, textarea, select, [contenteditable]`,f2={ArrowUp:-1,ArrowDown:1},p2=e=>e.ctrlKey||e.metaKey||e.shiftKey,m2=e=>e.composedPath().filter(e=>e instanceof Element);function h2(e){e.preventDefault(),e.stopImmediatePropagation()}var g2=class{#e;#t;#n;constructor(e,t){this.#e=e,this.#t=t}hostConnected(){let e={signal:(this.#n=new AbortController).signal,capture:!0};for(let t of[`mousedown`,`dblclick`])addEventListener(t,e=>this.#r(e)&&h2(e),e);addEventListener(`click`,e=>this.#i(e),e),addEventListener(`keydown`,e=>this.#a(e),e)}hostDisconnected(){this.#n?.abort(),this.#e.clear()}#r(e){return e.button===0&&p2(e)&&!(e.ctrlKey&&ti())?this.#t(e.composedPath()):void 0}#i(e){let t=this.#r(e);if(t)return this.#s(e,t);let n=this.#t(e.composedPath());if(p2(e)||!n&&this.#c(e))return;let r=m2(e).find(e=>e.matches(`button`));r&&r!==n?.row&&n?.row.contains(r)&&this.#e.ids.includes(n?.sessionId??``)||this.#e.clear(n?.sessionId)}#a(e){if(e.isComposing||e.altKey)return;if(e.key===`Escape`&&this.#e.ids.length>0&&!this.#c(e))return h2(e),this.#e.clear();let t=f2[e.key];if(!p2(e)||!(t||e.key===` `)||m2(e)[0]?.matches(d2))return;let n=this.#t(e.composedPath());n&&(t?this.#o(e,n,t):this.#s(e,n))}#o(e,t,n){h2(e);let r=this.#e.getVisibleRows(t.row),i=r[r.findIndex(({row:e})=>e===t.row)+n]??t;this.#e.ids.length===0&&this.#e.clear(t.sessionId),e.shiftKey?this.#s(e,i):si(i.row),i.row.scrollIntoView({block:`nearest`})}#s(e,{row:t,sessionId:n}){h2(e);let r=e.ctrlKey||e.metaKey;this.#e.updateSelection(t,(t,i)=>e.shiftKey?function(e,t,n,r){let i=t.find(t=>t===e.anchor)??n,a=[t.indexOf(i),t.indexOf(n)],o=t.slice(Math.min(...a),Math.max(...a)+1),s=new Set(r?[...e.ids,...o]:o);return{ids:t.filter(e=>s.has(e)),anchor:i}}(t,i,n,r):i2(t,i,n)),si(t)}#c(e){return m2(e).some(e=>e.matches(u2)&&!this.#e.hasRowWithin(e))}},_2=500,e4=10,t4=class{#e;#t;#n;constructor(e){this.#e=e}hostConnected(){let{signal:e}=this.#t=new AbortController,t=(t,n)=>document.addEventListener(t,n,{signal:e,passive:!1});t(`contextmenu`,e=>this.#r(e,e.x||e.y?e:void 0)),t(`keydown`,e=>{(e.key===`ContextMenu`||e.key===`F10`&&e.shiftKey)&&this.#r(e)}),t(`pointerdown`,e=>this.#i(e)),t(`pointermove`,({x:e,y:t})=>{let n=this.#n;n&&Math.hypot(e-n.x,t-n.y)>e4&&clearTimeout(n.timer)}),t(`pointerup`,()=>clearTimeout(this.#n?.timer)),t(`pointercancel`,()=>clearTimeout(this.#n?.timer)),t(`touchend`,e=>this.#n?.opened&&e.cancelable&&e.preventDefault())}hostDisconnected(){this.#t?.abort(),clearTimeout(this.#n?.timer)}#r(e,t){!e.defaultPrevented&&this.#e(e.composedPath(),t)&&e.preventDefault()}#i(e){if(clearTimeout(this.#n?.timer),this.#n=void 0,e.pointerType===`mouse`||!e.isPrimary)return;let{x:t,y:n}=e,r=e.composedPath(),i=setTimeout(()=>this.#n={x:t,y:n,timer:i,opened:this.#e(r,{x:t,y:n})},_2);this.#n={x:t,y:n,timer:i}}},$=class extends b{static{this.styles=py}#e;#t;#n;#r;constructor(){super(),this.trash=!1,this.selectable=!1,this.resolve=e=>e.getAttribute(`data-session-id`),this.hasSelected=!1,this.#t=new gy(this),this.#n=new n2(this),this.#r=new l2(e=>this.resolve(e)?this.#u(ei(e))?.sessionId:void 0,()=>this.#d()),this.addController(new uo(this)),this.addController(new t4((e,t)=>this.#f(e,t))),this.addController(new g2(this.#r,e=>this.#u(e)))}get selectedIds(){return this.#r.ids}clearSelection(){this.#r.clear()}get#i(){let e=this.#e?.sessionId;return e?this.selectedIds.includes(e)?[...this.selectedIds]:[e]:[]}willUpdate(e){e.has(`selectable`)&&!this.selectable&&this.clearSelection()}render(){let e=!!this.#e?.workspace,t=e?T(`Clean up…`):(e=>T(e>1?w`Delete ${N.sessions(e)}…`:`Delete session…`))(this.#i.length),n=e?this.#c(`workspace-item`,t):this.#o(t);return g`${this.#t.render(t,n)} ${this.selectable?this.#a():v}`}#a(){return g`<p class="visually-hidden" aria-live="polite" aria-atomic="true">${this.hasSelected?nd(this.selectedIds.length):v}</p>`}#o(e){let t=this.#l()&&this.#i.length<=1,n=this.trash&&this.for;return g`${n?this.#s():v}
      <button
        role="menuitem"
        part="item"
        class="danger"
        tabindex="-1"
        aria-description=${n?T(`For good`):v}
        @click=${this.#p}
      >
        <slot name="icon">${V.delete}</slot>${t?g`<slot></slot>`:e}
      </button>
      ${this.manager?this.#c(`manager-item`,lo[`manager-title`]()):v}`}#s(){return g`<button
      role="menuitem"
      part="trash-item"
      tabindex="-1"
      aria-description=${T(`Can be undone`)}
      @click=${this.#m}
    >
      ${V.trash}${td(this.#i.length)}
    </button>`}#c(e,t){return g`<button role="menuitem" part=${e} tabindex="-1" @click=${this.#h}>
      ${V.manager}${t}
    </button>`}#l(){return[...this.childNodes].some(e=>e instanceof Element?!e.slot:e instanceof Text&&e.data.trim()!==``)}#u(e){let{row:t,sessionId:n}=this.selectable&&this.#n.resolveRow(e)||{};return t&&n?{row:t,sessionId:n}:void 0}#d(){this.hasSelected=!0,this.requestUpdate(),this.selectedIds.includes(this.#e?.sessionId??``)||this.#t.close(),gr(this,`session-purge-select`,{sessionIds:[...this.selectedIds]})}#f(e,t){let n=this.#n.resolveRow(e);if(!n||!this.hasUpdated||this.hasOwnMenu?.(n.row))return!1;let{sessionId:r=``,row:i}=n;return this.#t.close(),this.#r.pruneHiddenRows(),this.selectedIds.includes(r)||this.clearSelection(),this.#e=n,this.#t.open(i,t)}#p(){if(!this.#t.isOpen)return;let e=this.#i;this.#t.close(),gr(this,`session-purge-request`,{sessionIds:e})&&this.for&&this.#g(this.for).show({sessionIds:e})}#m(){if(!this.#t.isOpen||!this.for)return;let e=this.#i;this.#t.close(),this.#g(this.for).moveToTrash({sessionIds:e})}#h(){let e=this.#e?.workspace;this.#t.close(),this.manager&&this.#g(this.manager).show({workspace:e})}#g(e){let t=this.getRootNode().getElementById(e);if(!t)throw Error(`<session-purge-menu>: no element has the id "${e}".`);return t}};U([x()],$.prototype,`for`,void 0),U([x()],$.prototype,`manager`,void 0),U([x({type:Boolean})],$.prototype,`trash`,void 0),U([x({type:Boolean})],$.prototype,`selectable`,void 0),U([x({attribute:!1})],$.prototype,`resolve`,void 0),U([x({attribute:!1})],$.prototype,`resolveWorkspace`,void 0),U([x({attribute:!1})],$.prototype,`hasOwnMenu`,void 0),U([pn()],$.prototype,`hasSelected`,void 0);var n4=6e4,r4=class extends b{static{this.styles=ns}#e=new np(this,{isBackground:!0});#t=tv();#n=u0;#r;#i=!1;#a=!1;#o=!1;#s=0;#c;constructor(){super(),this.addController(new uo(this))}connectedCallback(){super.connectedCallback();let{signal:e}=this.#c=new AbortController;document.addEventListener(`visibilitychange`,()=>this.refresh(),{signal:e});let t=()=>Math.abs(Date.now()-this.#s)>n4&&this.refresh();for(let n of[`pointermove`,`pointerup`,`keyup`])document.addEventListener(n,t,{capture:!0,signal:e});(function(e,t){pi.add(e),t.addEventListener(`abort`,()=>pi.delete(e))})(()=>this.#u(),e),this.refresh()}disconnectedCallback(){super.disconnectedCallback(),this.#c?.abort()}async refresh(){if(this.#s=Date.now(),this.#o=!0,!this.#a){for(this.#a=!0;this.#o&&this.isConnected&&!document.hidden;)this.#o=!1,this.#n=await C(tr,`rules`,{},{isGet:!0}).catch(()=>this.#n),this.requestUpdate();this.#a=!1}}willUpdate(){if(this.#i||document.hidden||mi())return;let e=this.#l(),t=JSON.stringify(e);t!==this.#r&&(this.#r=t,this.#e.set(e&&this.#d(e)),e&&this.#t.markShown(e,this.#n))}render(){return this.#e.render()}#l(){let{moves:e,postponed:t}=this.#t.getPending(this.#n);return t?{moves:[],postponed:t}:e.length>0?{moves:e,postponed:t}:void 0}#u(){this.requestUpdate(),!mi()&&this.#l()&&this.refresh()}#d(e){let{postponed:t}=e,n=d0(e),r=(e,t)=>({getLabel:e,run:()=>{this.#e.dismiss(),t()}}),i=r(()=>T(`Open trash`),()=>this.openTrash?.()),a=r(()=>T(`Undo`),()=>this.#f(n));return{renderText:()=>t?ed(t.sessionIds.length):_u(n.length),actions:t?[i]:[i,a],isPersistent:!0,onDismiss:()=>this.#t.markDismissed(e)}}#f(e){let t=()=>{this.#i=!1,this.#r=void 0};return up(gu(e),{endpoint:tr,emit:_r(this),showNotice:e=>{this.#i=e!==void 0,this.#e.set(e&&{...e,onDismiss:t})}})}},i4=e=>(e=>e?._$litType$?.h!=null)(e)?e._$litType$.h:e.strings,a4=al(class extends ol{constructor(e){super(e),this.et=new WeakMap}render(e){return[e]}update(e,[t]){let n=dl(this.it)?i4(this.it):null,r=dl(t)?i4(t):null;if(n!==null&&(r===null||n!==r)){let t=_l(e).pop(),r=this.et.get(n);r===void 0&&(r=ln(v,document.createDocumentFragment()),r.setConnected(!1),this.et.set(n,r)),gl(r,[t]),pl(r,void 0,t)}if(r!==null){if(n===null||n!==r){let t=this.et.get(r);if(t!==void 0){let n=_l(t).pop();tu(e),pl(e,void 0,n),gl(e,[n])}}this.it=t}else this.it=void 0;return this.render(t)}}),o4=[ts,t`
    .window {
      ${po}
      ${_o}
      ${ho}
      padding: 0;
      overflow: hidden;
      width: 1120px;
      max-width: calc(100vw - 32px);
      height: 900px;
      max-height: calc(100dvh - 32px);
      background: var(--_surface);
      --_gutter: 20px;
      ${go}
    }
    .title-bar {
      display: flex;
      align-items: center;
      justify-content: space-between;
      padding: calc(var(--_gutter) - 8px) calc(var(--_gutter) - 3px) 6px var(--_gutter);
      & h2 {
        font-size: 16px;
        font-weight: 500;
      }
      & button {
        width: 36px;
        padding: 0;
        border: 0;
      }
    }
    .content {
      flex: 1;
      overflow: auto;
      overscroll-behavior: contain;
      scrollbar-gutter: stable;
    }
    session-purge-manager {
      min-height: 100%;
      &::part(container) {
        padding: 4px var(--_gutter) 12px;
        background: none;
      }
      &::part(title) {
        display: none;
      }
    }
  `],s4=class extends b{static{this.styles=o4}#e;constructor(){super(),this.endpoint=tr,this.#e=new gi(this,{emitsToggle:!0,onEscape:e=>e.repeat||this.manager?.stepBack()||this.close(),onOpen:({workspace:e,view:t})=>{e?this.manager?.showWorkspace(e):t&&this.manager?.showView(t)},onClose:({resolve:e})=>{ri(this),e()}}),this.#n=async e=>{await this.openSession?.(e),this.#e.content?.resolve(e),this.close()},this.addController(new uo(this))}async show({workspace:e,view:t}={}){if(this.#e.isOpen||!this.isConnected)throw new DOMException(`The window is already open, or is not in a document.`,`InvalidStateError`);let{promise:n,resolve:r}=Promise.withResolvers();return this.#e.open({workspace:e,view:t,resolve:r}),this.#t(),n}close(){this.#e.close()}render(){let e=g`<session-purge-manager
      first-view="all"
      prefer-trash
      endpoint=${this.endpoint}
      .archive=${this.archive}
      .openSession=${this.openSession&&this.#n}
    ></session-purge-manager>`;return g`<dialog class="window" part="window" aria-labelledby="title">
      <div class="title-bar">
        <h2 id="title">${lo[`manager-title`]()}</h2>
        <button type="button" aria-label=${T(`Close`)} @click=${this.close}>${V.close}</button>
      </div>
      <div class="content">${a4(this.#e.isOpen?e:v)}</div>
    </dialog>`}async#t(){if(matchMedia(`(pointer: coarse)`).matches)return;await new Promise(requestAnimationFrame);let[e]=ni(this,`[type="search"]`);e?.focus()}#n};U([x()],s4.prototype,`endpoint`,void 0),U([x({attribute:!1})],s4.prototype,`archive`,void 0),U([x({attribute:!1})],s4.prototype,`openSession`,void 0),U([hn(`session-purge-manager`)],s4.prototype,`manager`,void 0),function(){let e={"session-purge-menu":$,"session-purge-confirm":pp,"session-purge-manager":Q,"session-purge-window":s4,"session-purge-trash-notice":r4,"session-purge-manager-leftovers":fg,"session-purge-manager-list":s1,"session-purge-manager-reader":c0,"session-purge-manager-rules":pv,"session-purge-manager-search":ry,"session-purge-manager-trash":rv,"session-purge-manager-usage":uy,"session-purge-manager-workspace":fy};for(let[t,n]of Object.entries(e))customElements.get(t)||customElements.define(t,n)}();
}