window.__ModuleLoader__.load({id:"dsh-session-purge",factory(require){"use strict";const exports={};
Object.defineProperty(exports,Symbol.toStringTag,{value:`Module`});var l=Object.defineProperty,e=(e,t)=>{let n=Object.setPrototypeOf({},null);for(var r in e)l(n,r,{get:e[r],enumerable:!0});return t&1||l(n,Symbol.toStringTag,{value:`Module`}),t&2?n:Object.preventExtensions(n)};let h=require("react");var re=globalThis,i=re.ShadowRoot&&(re.ShadyCSS===void 0||re.ShadyCSS.nativeShadow)&&`adoptedStyleSheets`in Document.prototype&&`replace`in CSSStyleSheet.prototype,a=Symbol(),o=new WeakMap,s=class{constructor(e,t,n){if(this._$cssResult$=!0,n!==a)throw Error("CSSResult is not constructable. Use `unsafeCSS` or `css` instead.");this.cssText=e,this.t=t}get styleSheet(){let e=this.o,t=this.t;if(i&&e===void 0){let n=t!==void 0&&t.length===1;n&&(e=o.get(t)),e===void 0&&((this.o=e=new CSSStyleSheet).replaceSync(this.cssText),n&&o.set(t,e))}return e}toString(){return this.cssText}},c=e=>new s(typeof e==`string`?e:e+``,void 0,a),t=(e,...t)=>new s(e.length===1?e[0]:t.reduce((t,n,r)=>t+(e=>{if(!0===e._$cssResult$)return e.cssText;if(typeof e==`number`)return e;throw Error(`Value passed to 'css' function must be a 'css' function result: `+e+`. Use 'unsafeCSS' to pass non-literal values, but take care to ensure page security.`)})(n)+e[r+1],e[0]),e,a),u=(e,t)=>{if(i)e.adoptedStyleSheets=t.map(e=>e instanceof CSSStyleSheet?e:e.styleSheet);else for(let n of t){let t=document.createElement(`style`),r=re.litNonce;r!==void 0&&t.setAttribute(`nonce`,r),t.textContent=n.cssText,e.appendChild(t)}},d=i?e=>e:e=>e instanceof CSSStyleSheet?(e=>{let t=``;for(let n of e.cssRules)t+=n.cssText;return c(t)})(e):e,{is:f,defineProperty:p,getOwnPropertyDescriptor:m,getOwnPropertyNames:ee,getOwnPropertySymbols:te,getPrototypeOf:ne}=Object,n=globalThis,r=n.trustedTypes,ie=r?r.emptyScript:``,ae=n.reactiveElementPolyfillSupport,oe=(e,t)=>e,se={toAttribute(e,t){switch(t){case Boolean:e=e?ie:null;break;case Object:case Array:e=e==null?e:JSON.stringify(e)}return e},fromAttribute(e,t){let n=e;switch(t){case Boolean:n=e!==null;break;case Number:n=e===null?null:Number(e);break;case Object:case Array:try{n=JSON.parse(e)}catch{n=null}}return n}},ce=(e,t)=>!f(e,t),le={attribute:!0,type:String,converter:se,reflect:!1,useDefault:!1,hasChanged:ce};Symbol.metadata??=Symbol(`metadata`),n.litPropertyMetadata??=new WeakMap;var ue=class extends HTMLElement{static addInitializer(e){this._$Ei(),(this.l??=[]).push(e)}static get observedAttributes(){return this.finalize(),this._$Eh&&[...this._$Eh.keys()]}static createProperty(e,t=le){if(t.state&&(t.attribute=!1),this._$Ei(),this.prototype.hasOwnProperty(e)&&((t=Object.create(t)).wrapped=!0),this.elementProperties.set(e,t),!t.noAccessor){let n=Symbol(),r=this.getPropertyDescriptor(e,n,t);r!==void 0&&p(this.prototype,e,r)}}static getPropertyDescriptor(e,t,n){let{get:r,set:i}=m(this.prototype,e)??{get(){return this[t]},set(e){this[t]=e}};return{get:r,set(t){let a=r?.call(this);i?.call(this,t),this.requestUpdate(e,a,n)},configurable:!0,enumerable:!0}}static getPropertyOptions(e){return this.elementProperties.get(e)??le}static _$Ei(){if(this.hasOwnProperty(oe(`elementProperties`)))return;let e=ne(this);e.finalize(),e.l!==void 0&&(this.l=[...e.l]),this.elementProperties=new Map(e.elementProperties)}static finalize(){if(this.hasOwnProperty(oe(`finalized`)))return;if(this.finalized=!0,this._$Ei(),this.hasOwnProperty(oe(`properties`))){let e=this.properties,t=[...ee(e),...te(e)];for(let n of t)this.createProperty(n,e[n])}let e=this[Symbol.metadata];if(e!==null){let t=litPropertyMetadata.get(e);if(t!==void 0)for(let[e,n]of t)this.elementProperties.set(e,n)}this._$Eh=new Map;for(let[e,t]of this.elementProperties){let n=this._$Eu(e,t);n!==void 0&&this._$Eh.set(n,e)}this.elementStyles=this.finalizeStyles(this.styles)}static finalizeStyles(e){let t=[];if(Array.isArray(e)){let n=new Set(e.flat(1/0).reverse());for(let e of n)t.unshift(d(e))}else e!==void 0&&t.push(d(e));return t}static _$Eu(e,t){let n=t.attribute;return!1===n?void 0:typeof n==`string`?n:typeof e==`string`?e.toLowerCase():void 0}constructor(){super(),this._$Ep=void 0,this.isUpdatePending=!1,this.hasUpdated=!1,this._$Em=null,this._$Ev()}_$Ev(){this._$ES=new Promise(e=>this.enableUpdating=e),this._$AL=new Map,this._$E_(),this.requestUpdate(),this.constructor.l?.forEach(e=>e(this))}addController(e){(this._$EO??=new Set).add(e),this.renderRoot!==void 0&&this.isConnected&&e.hostConnected?.()}removeController(e){this._$EO?.delete(e)}_$E_(){let e=new Map,t=this.constructor.elementProperties;for(let n of t.keys())this.hasOwnProperty(n)&&(e.set(n,this[n]),delete this[n]);e.size>0&&(this._$Ep=e)}createRenderRoot(){let e=this.shadowRoot??this.attachShadow(this.constructor.shadowRootOptions);return u(e,this.constructor.elementStyles),e}connectedCallback(){this.renderRoot??=this.createRenderRoot(),this.enableUpdating(!0),this._$EO?.forEach(e=>e.hostConnected?.())}enableUpdating(e){}disconnectedCallback(){this._$EO?.forEach(e=>e.hostDisconnected?.())}attributeChangedCallback(e,t,n){this._$AK(e,n)}_$ET(e,t){let n=this.constructor.elementProperties.get(e),r=this.constructor._$Eu(e,n);if(r!==void 0&&!0===n.reflect){let i=(n.converter?.toAttribute===void 0?se:n.converter).toAttribute(t,n.type);this._$Em=e,i==null?this.removeAttribute(r):this.setAttribute(r,i),this._$Em=null}}_$AK(e,t){let n=this.constructor,r=n._$Eh.get(e);if(r!==void 0&&this._$Em!==r){let e=n.getPropertyOptions(r),i=typeof e.converter==`function`?{fromAttribute:e.converter}:e.converter?.fromAttribute===void 0?se:e.converter;this._$Em=r;let a=i.fromAttribute(t,e.type);this[r]=a??this._$Ej?.get(r)??a,this._$Em=null}}requestUpdate(e,t,n,r=!1,i){if(e!==void 0){let a=this.constructor;if(!1===r&&(i=this[e]),n??=a.getPropertyOptions(e),!((n.hasChanged??ce)(i,t)||n.useDefault&&n.reflect&&i===this._$Ej?.get(e)&&!this.hasAttribute(a._$Eu(e,n))))return;this.C(e,t,n)}!1===this.isUpdatePending&&(this._$ES=this._$EP())}C(e,t,{useDefault:n,reflect:r,wrapped:i},a){n&&!(this._$Ej??=new Map).has(e)&&(this._$Ej.set(e,a??t??this[e]),!0!==i||a!==void 0)||(this._$AL.has(e)||(this.hasUpdated||n||(t=void 0),this._$AL.set(e,t)),!0===r&&this._$Em!==e&&(this._$Eq??=new Set).add(e))}async _$EP(){this.isUpdatePending=!0;try{await this._$ES}catch(e){Promise.reject(e)}let e=this.scheduleUpdate();return e!=null&&await e,!this.isUpdatePending}scheduleUpdate(){return this.performUpdate()}performUpdate(){if(!this.isUpdatePending)return;if(!this.hasUpdated){if(this.renderRoot??=this.createRenderRoot(),this._$Ep){for(let[e,t]of this._$Ep)this[e]=t;this._$Ep=void 0}let e=this.constructor.elementProperties;if(e.size>0)for(let[t,n]of e){let{wrapped:e}=n,r=this[t];!0!==e||this._$AL.has(t)||r===void 0||this.C(t,void 0,n,r)}}let e=!1,t=this._$AL;try{(e=this.shouldUpdate(t))?(this.willUpdate(t),this._$EO?.forEach(e=>e.hostUpdate?.()),this.update(t)):this._$EM()}catch(t){throw e=!1,this._$EM(),t}e&&this._$AE(t)}willUpdate(e){}_$AE(e){this._$EO?.forEach(e=>e.hostUpdated?.()),this.hasUpdated||(this.hasUpdated=!0,this.firstUpdated(e)),this.updated(e)}_$EM(){this._$AL=new Map,this.isUpdatePending=!1}get updateComplete(){return this.getUpdateComplete()}getUpdateComplete(){return this._$ES}shouldUpdate(e){return!0}update(e){this._$Eq&&=this._$Eq.forEach(e=>this._$ET(e,this[e])),this._$EM()}updated(e){}firstUpdated(e){}};ue.elementStyles=[],ue.shadowRootOptions={mode:`open`},ue[oe(`elementProperties`)]=new Map,ue[oe(`finalized`)]=new Map,ae?.({ReactiveElement:ue}),(n.reactiveElementVersions??=[]).push(`2.1.2`);var de=globalThis,fe=e=>e,pe=de.trustedTypes,me=pe?pe.createPolicy(`lit-html`,{createHTML:e=>e}):void 0,he=`$lit$`,g=`lit$${Math.random().toFixed(9).slice(2)}$`,ge=`?`+g,_e=`<${ge}>`,et=document,tt=()=>et.createComment(``),nt=e=>e===null||typeof e!=`object`&&typeof e!=`function`,rt=Array.isArray,it=e=>rt(e)||typeof e?.[Symbol.iterator]==`function`,at=`[ 	
\f\r]`,ot=/<(?:(!--|\/[^a-zA-Z])|(\/?[a-zA-Z][^>\s]*)|(\/?$))/g,st=/-->/g,ct=/>/g,lt=RegExp(`>|${at}(?:([^\\s"'>=/]+)(${at}*=${at}*(?:[^ 	
\f\r"'\`<>=]|("|')|))|$)`,`g`),ut=/'/g,dt=/"/g,ft=/^(?:script|style|textarea|title)$/i,_=(e=>(t,...n)=>({_$litType$:e,strings:t,values:n}))(1),v=Symbol.for(`lit-noChange`),y=Symbol.for(`lit-nothing`),pt=new WeakMap,mt=et.createTreeWalker(et,129);function ht(e,t){if(!rt(e)||!e.hasOwnProperty(`raw`))throw Error(`invalid template strings array`);return me===void 0?t:me.createHTML(t)}var gt=(e,t)=>{let n=e.length-1,r=[],i,a=t===2?`<svg>`:t===3?`<math>`:``,o=ot;for(let t=0;t<n;t++){let n=e[t],s,c,l=-1,u=0;for(;u<n.length&&(o.lastIndex=u,(c=o.exec(n))!==null);)u=o.lastIndex,o===ot?c[1]===`!--`?o=st:c[1]===void 0?c[2]===void 0?c[3]!==void 0&&(o=lt):(ft.test(c[2])&&(i=RegExp(`</`+c[2],`g`)),o=lt):o=ct:o===lt?c[0]===`>`?(o=i??ot,l=-1):c[1]===void 0?l=-2:(l=o.lastIndex-c[2].length,s=c[1],o=c[3]===void 0?lt:c[3]===`"`?dt:ut):o===dt||o===ut?o=lt:o===st||o===ct?o=ot:(o=lt,i=void 0);let d=o===lt&&e[t+1].startsWith(`/>`)?` `:``;a+=o===ot?n+_e:l>=0?(r.push(s),n.slice(0,l)+he+n.slice(l)+g+d):n+g+(l===-2?t:d)}return[ht(e,a+(e[n]||`<?>`)+(t===2?`</svg>`:t===3?`</math>`:``)),r]},_t=class e{constructor({strings:t,_$litType$:n},r){let i;this.parts=[];let a=0,o=0,s=t.length-1,c=this.parts,[l,u]=gt(t,n);if(this.el=e.createElement(l,r),mt.currentNode=this.el.content,n===2||n===3){let e=this.el.content.firstChild;e.replaceWith(...e.childNodes)}for(;(i=mt.nextNode())!==null&&c.length<s;){if(i.nodeType===1){if(i.hasAttributes())for(let e of i.getAttributeNames())if(e.endsWith(he)){let t=u[o++],n=i.getAttribute(e).split(g),r=/([.?@])?(.*)/.exec(t);c.push({type:1,index:a,name:r[2],strings:n,ctor:r[1]===`.`?an:r[1]===`?`?on:r[1]===`@`?sn:rn}),i.removeAttribute(e)}else e.startsWith(g)&&(c.push({type:6,index:a}),i.removeAttribute(e));if(ft.test(i.tagName)){let e=i.textContent.split(g),t=e.length-1;if(t>0){i.textContent=pe?pe.emptyScript:``;for(let n=0;n<t;n++)i.append(e[n],tt()),mt.nextNode(),c.push({type:2,index:++a});i.append(e[t],tt())}}}else if(i.nodeType===8){if(i.data===ge)c.push({type:2,index:a});else{let e=-1;for(;(e=i.data.indexOf(g,e+1))!==-1;)c.push({type:7,index:a}),e+=g.length-1}}a++}}static createElement(e,t){let n=et.createElement(`template`);return n.innerHTML=e,n}};function en(e,t,n=e,r){if(t===v)return t;let i=r===void 0?n._$Cl:n._$Co?.[r],a=nt(t)?void 0:t._$litDirective$;return i?.constructor!==a&&(i?._$AO?.(!1),a===void 0?i=void 0:(i=new a(e))._$AT(e,n,r),r===void 0?n._$Cl=i:(n._$Co??=[])[r]=i),i!==void 0&&(t=en(e,i._$AS(e,t.values),i,r)),t}var tn=class{constructor(e,t){this._$AV=[],this._$AN=void 0,this._$AD=e,this._$AM=t}get parentNode(){return this._$AM.parentNode}get _$AU(){return this._$AM._$AU}u(e){let{el:{content:t},parts:n}=this._$AD,r=(e?.creationScope??et).importNode(t,!0);mt.currentNode=r;let i=mt.nextNode(),a=0,o=0,s=n[0];for(;s!==void 0;){if(a===s.index){let t;s.type===2?t=new nn(i,i.nextSibling,this,e):s.type===1?t=new s.ctor(i,s.name,s.strings,this,e):s.type===6&&(t=new cn(i,this,e)),this._$AV.push(t),s=n[++o]}a!==s?.index&&(i=mt.nextNode(),a++)}return mt.currentNode=et,r}p(e){let t=0;for(let n of this._$AV)n!==void 0&&(n.strings===void 0?n._$AI(e[t]):(n._$AI(e,n,t),t+=n.strings.length-2)),t++}},nn=class e{get _$AU(){return this._$AM?._$AU??this._$Cv}constructor(e,t,n,r){this.type=2,this._$AH=y,this._$AN=void 0,this._$AA=e,this._$AB=t,this._$AM=n,this.options=r,this._$Cv=r?.isConnected??!0}get parentNode(){let e=this._$AA.parentNode,t=this._$AM;return t!==void 0&&e?.nodeType===11&&(e=t.parentNode),e}get startNode(){return this._$AA}get endNode(){return this._$AB}_$AI(e,t=this){e=en(this,e,t),nt(e)?e===y||e==null||e===``?(this._$AH!==y&&this._$AR(),this._$AH=y):e!==this._$AH&&e!==v&&this._(e):e._$litType$===void 0?e.nodeType===void 0?it(e)?this.k(e):this._(e):this.T(e):this.$(e)}O(e){return this._$AA.parentNode.insertBefore(e,this._$AB)}T(e){this._$AH!==e&&(this._$AR(),this._$AH=this.O(e))}_(e){this._$AH!==y&&nt(this._$AH)?this._$AA.nextSibling.data=e:this.T(et.createTextNode(e)),this._$AH=e}$(e){let{values:t,_$litType$:n}=e,r=typeof n==`number`?this._$AC(e):(n.el===void 0&&(n.el=_t.createElement(ht(n.h,n.h[0]),this.options)),n);if(this._$AH?._$AD===r)this._$AH.p(t);else{let e=new tn(r,this),n=e.u(this.options);e.p(t),this.T(n),this._$AH=e}}_$AC(e){let t=pt.get(e.strings);return t===void 0&&pt.set(e.strings,t=new _t(e)),t}k(t){rt(this._$AH)||(this._$AH=[],this._$AR());let n=this._$AH,r,i=0;for(let a of t)i===n.length?n.push(r=new e(this.O(tt()),this.O(tt()),this,this.options)):r=n[i],r._$AI(a),i++;i<n.length&&(this._$AR(r&&r._$AB.nextSibling,i),n.length=i)}_$AR(e=this._$AA.nextSibling,t){for(this._$AP?.(!1,!0,t);e!==this._$AB;){let t=fe(e).nextSibling;fe(e).remove(),e=t}}setConnected(e){this._$AM===void 0&&(this._$Cv=e,this._$AP?.(e))}},rn=class{get tagName(){return this.element.tagName}get _$AU(){return this._$AM._$AU}constructor(e,t,n,r,i){this.type=1,this._$AH=y,this._$AN=void 0,this.element=e,this.name=t,this._$AM=r,this.options=i,n.length>2||n[0]!==``||n[1]!==``?(this._$AH=Array(n.length-1).fill(new String),this.strings=n):this._$AH=y}_$AI(e,t=this,n,r){let i=this.strings,a=!1;if(i===void 0)e=en(this,e,t,0),(a=!nt(e)||e!==this._$AH&&e!==v)&&(this._$AH=e);else{let r=e,o,s;for(e=i[0],o=0;o<i.length-1;o++)(s=en(this,r[n+o],t,o))===v&&(s=this._$AH[o]),a||=!nt(s)||s!==this._$AH[o],s===y?e=y:e!==y&&(e+=(s??``)+i[o+1]),this._$AH[o]=s}a&&!r&&this.j(e)}j(e){e===y?this.element.removeAttribute(this.name):this.element.setAttribute(this.name,e??``)}},an=class extends rn{constructor(){super(...arguments),this.type=3}j(e){this.element[this.name]=e===y?void 0:e}},on=class extends rn{constructor(){super(...arguments),this.type=4}j(e){this.element.toggleAttribute(this.name,!!e&&e!==y)}},sn=class extends rn{constructor(e,t,n,r,i){super(e,t,n,r,i),this.type=5}_$AI(e,t=this){if((e=en(this,e,t,0)??y)===v)return;let n=this._$AH,r=e===y&&n!==y||e.capture!==n.capture||e.once!==n.once||e.passive!==n.passive,i=e!==y&&(n===y||r);r&&this.element.removeEventListener(this.name,this,n),i&&this.element.addEventListener(this.name,this,e),this._$AH=e}handleEvent(e){typeof this._$AH==`function`?this._$AH.call(this.options?.host??this.element,e):this._$AH.handleEvent(e)}},cn=class{constructor(e,t,n){this.element=e,this.type=6,this._$AN=void 0,this._$AM=t,this.options=n}get _$AU(){return this._$AM._$AU}_$AI(e){en(this,e)}},ln={M:he,P:g,A:ge,C:1,L:gt,R:tn,D:it,V:en,I:nn,H:rn,N:on,U:sn,B:an,F:cn};(0,de.litHtmlPolyfillSupport)?.(_t,nn),(de.litHtmlVersions??=[]).push(`3.3.3`);var un=(e,t,n)=>{let r=n?.renderBefore??t,i=r._$litPart$;if(i===void 0){let e=n?.renderBefore??null;r._$litPart$=i=new nn(t.insertBefore(tt(),e),e,void 0,n??{})}return i._$AI(e),i},dn=globalThis,b=class extends ue{constructor(){super(...arguments),this.renderOptions={host:this},this._$Do=void 0}createRenderRoot(){let e=super.createRenderRoot();return this.renderOptions.renderBefore??=e.firstChild,e}update(e){let t=this.render();this.hasUpdated||(this.renderOptions.isConnected=this.isConnected),super.update(e),this._$Do=un(t,this.renderRoot,this.renderOptions)}connectedCallback(){super.connectedCallback(),this._$Do?.setConnected(!0)}disconnectedCallback(){super.disconnectedCallback(),this._$Do?.setConnected(!1)}render(){return v}};b._$litElement$=!0,b.finalized=!0,dn.litElementHydrateSupport?.({LitElement:b}),(0,dn.litElementPolyfillSupport)?.({LitElement:b}),(dn.litElementVersions??=[]).push(`4.2.2`);var fn={attribute:!0,type:String,converter:se,reflect:!1,hasChanged:ce},pn=(e=fn,t,n)=>{let{kind:r,metadata:i}=n,a=globalThis.litPropertyMetadata.get(i);if(a===void 0&&globalThis.litPropertyMetadata.set(i,a=new Map),r===`setter`&&((e=Object.create(e)).wrapped=!0),a.set(n.name,e),r===`accessor`){let{name:r}=n;return{set(n){let i=t.get.call(this);t.set.call(this,n),this.requestUpdate(r,i,e,!0,n)},init(t){return t!==void 0&&this.C(r,void 0,e,t),t}}}if(r===`setter`){let{name:r}=n;return function(n){let i=this[r];t.call(this,n),this.requestUpdate(r,i,e,!0,n)}}throw Error(`Unsupported decorator location: `+r)};function x(e){return(t,n)=>typeof n==`object`?pn(e,t,n):((e,t,n)=>{let r=t.hasOwnProperty(n);return t.constructor.createProperty(n,e),r?Object.getOwnPropertyDescriptor(t,n):void 0})(e,t,n)}function mn(e){return x({...e,state:!0,attribute:!1})}var hn=(e,t,n)=>(n.configurable=!0,n.enumerable=!0,Reflect.decorate&&typeof t!=`object`&&Object.defineProperty(e,t,n),n);function gn(e,t){return(n,r,i)=>{let a=t=>t.renderRoot?.querySelector(e)??null;if(t){let{get:e,set:t}=typeof r==`object`?n:i??(()=>{let e=Symbol();return{get(){return this[e]},set(t){this[e]=t}}})();return hn(n,r,{get(){let n=e.call(this);return n===void 0&&((n=a(this))!==null||this.hasUpdated)&&t.call(this,n),n}})}return hn(n,r,{get(){return a(this)}})}}var _n=`/session-purge`,er=`application/x-ndjson`,tr=(e,t=_n)=>e===`purge`?t:`${t}/${e}`,nr=_n.slice(1),rr=[`list`,`presets`,`status`,`usage`,`stray-files`],ir={401:`unauthorized`,403:`forbidden`,502:`unreachable`,503:`unreachable`,504:`unreachable`},ar=class extends Error{constructor(e){super(e.message),this.failure=e}},S=e=>e instanceof ar?e.failure:{code:`unreachable`,message:String(e)},or=e=>({code:`archive-failed`,message:e instanceof Error?e.message:String(e)}),sr=({code:e})=>[`unreachable`,`bad-reply`,`internal`].includes(e);async function*cr(e){let t=e.body?.pipeThrough(new TextDecoderStream).getReader(),n=``;for(let e=await t?.read();e&&!e.done;e=await t?.read()){let[t=``,...r]=e.value.split(`
`),i=[n+t,...r];n=i.pop()??``,yield*i}yield n}function lr(e){try{return Object(JSON.parse(e))}catch{}}async function C(e,t,n,{signal:r,isGet:i=rr.includes(t),onProgress:a}={}){let o=tr(t,e.replace(/\/$/,``)),s=await(i?fetch(`${o}?${new URLSearchParams(n)}`,{signal:r,cache:`no-store`}):fetch(o,{signal:r,method:`POST`,headers:{"content-type":`application/json`,accept:a?er:`application/json`},body:JSON.stringify(n)}));for await(let e of cr(s)){let t=lr(e);if(t&&`progress`in t)a?.(t.progress,t.found);else if(t?.ok&&t.result)return t.result;else if(t?.ok===!1&&t.code)throw new ar(t);else break}throw new ar({code:ir[s.status]??`bad-reply`,message:`The response (HTTP ${s.status}) is not from the plugin.`})}var ur=4e3,dr=1e3,fr=1500,pr=e=>new Promise(t=>setTimeout(t,e));async function mr(e,t){let n,r=!1,i=!1,a=()=>{clearTimeout(n),r&&e(r=!1),i||(n=setTimeout(()=>e(r=!0),ur))};a();try{return await t(a)}finally{i=!0,a()}}function hr(e,t,n){let r=new AbortController,i=async t=>{for(await pr(dr);!r.signal.aborted;await pr(dr))await C(e,`status`,{},{signal:r.signal}).then(t,()=>{})};return mr(t,e=>(i(e),n.finally(()=>r.abort())))}async function gr(e){for(;;){let t=await e().catch(()=>void 0);if(t)return t;await pr(fr)}}function _r(e,t,n){let r=t===`session-purge-request`;return e.dispatchEvent(new CustomEvent(t,{detail:n,bubbles:!0,composed:!0,cancelable:r}))}function ei(e){let t=w(e);return(n,r)=>{let i=e.isConnected?void 0:t.find(e=>e.isConnected);_r(e,n,r),i&&_r(i,n,r)}}function w(e){return e?[e,...w(e instanceof ShadowRoot?e.host:e.parentNode)]:[]}var ti=()=>/^(Mac|iP)/.test(navigator.platform);function*ni(e,t){yield*e.querySelectorAll(t);for(let n of[e,...e.querySelectorAll(`*`)])n instanceof Element&&n.shadowRoot&&(yield*ni(n.shadowRoot,t))}function ri(e){e.requestUpdate(),e.performUpdate()}var ii=5e3,ai=`a[href], button:enabled, input:enabled, select:enabled, [tabindex], [role="treeitem"]`;function oi(){let e=document.activeElement;for(;e?.shadowRoot?.activeElement;)e=e.shadowRoot.activeElement;return e===document.body?null:e}function si(e){if(!(e instanceof HTMLElement))return!1;let t=e.tabIndex<0&&!e.hasAttribute(`tabindex`);t&&(e.tabIndex=-1),e.focus({preventScroll:!0});let n=e===oi(),r=()=>e.removeAttribute(`tabindex`);return t&&n?e.addEventListener(`blur`,r,{once:!0}):t&&r(),n}function ci(e){return w(e).flatMap(e=>{let t=e.parentNode;if(!(e instanceof Element)||!t||e.contains(document.body))return[];let n=[...t.children];return{parent:t,siblings:n,index:n.indexOf(e)}})}var li=({children:e},t)=>e[Math.min(t,e.length-1)],ui=e=>e.matches(ai)?e:ni(e,ai).find(e=>e.checkVisibility())??e;function*di(e,t){e?.isConnected&&(yield e);for(let[e,{parent:n,siblings:r,index:i}]of t.entries()){if(!n.isConnected)continue;let a=li(n,i);if(a&&!r.includes(a)){for(let n of t.slice(0,e).toReversed())a=li(a,n.index)??a;yield ui(a)}for(let e of[r[i+1],r[i-1],n])e instanceof Element&&e.isConnected&&e!==document.body&&(yield ui(e))}}function fi(e=oi()){let t=ci(e),n=()=>di(e,t).find(si);return()=>{let e=n(),r=new MutationObserver(()=>{let t=oi();t!==e&&(t||e?.isConnected)?r.disconnect():e=n()});for(let e of new Set(t.map(({parent:e})=>e.getRootNode())))r.observe(e,{childList:!0,subtree:!0});setTimeout(()=>r.disconnect(),ii)}}var pi=new Set,mi=new Set,hi=()=>pi.size>0;function gi(e,t){let n=hi();if(t?pi.add(e):pi.delete(e),hi()!==n)for(let e of mi)e()}function _i(e,t){mi.add(e),t.addEventListener(`abort`,()=>mi.delete(e))}var ea=class{#e;#t;#n;constructor(e,t={}){this.#e=e,this.#t=t,e.addController(this)}get content(){return this.#n?.content}get isOpen(){return this.#n!==void 0}get dialog(){return this.#e.shadowRoot?.querySelector(`dialog`)??null}open(e,{opener:t,isModal:n=!0}={}){let r=ei(this.#e);this.#n={content:e,isModal:n,emit:r,restoreFocus:fi(t)},gi(this,n),ri(this.#e),this.#t.onOpen?.(e),this.#t.emitsToggle&&r(`session-purge-toggle`,{open:!0})}close(){if(!this.#n)return!1;let{content:e,emit:t,restoreFocus:n}=this.#n;return this.#n=void 0,this.dialog?.close(),gi(this,!1),this.#e.requestUpdate(),this.#t.onClose?.(e),n(),this.#t.emitsToggle&&t(`session-purge-toggle`,{open:!1}),!0}hostUpdated(){let{dialog:e}=this;this.#n?.isModal&&e?.isConnected&&!e.open&&(e.addEventListener(`keydown`,this.#i),e.addEventListener(`cancel`,this.#a),e.addEventListener(`close`,this.#o),e.showModal())}hostDisconnected(){this.#r(this.#t.onDetach)}#r(e){this.#n&&e?e(this.#n.content):this.close()}#i=e=>{e.stopPropagation(),e.key!==`Escape`||e.isComposing||(e.preventDefault(),this.#t.onEscape?this.#t.onEscape(e):this.#a(e))};#a=e=>{e.preventDefault(),this.#r(this.#t.onCancel)};#o=e=>{this.#n&&!this.dialog?.open&&(this.#a(e),this.#e.requestUpdate())}},ta=`lit-localize-status`,T=(e,...t)=>({strTag:!0,strings:e,values:t}),na=e=>typeof e!=`string`&&`strTag`in e,ra=(e,t,n)=>{let r=e[0];for(let i=1;i<e.length;i++)r+=t[n?n[i-1]:i-1],r+=e[i];return r},ia=(e=>na(e)?ra(e.strings,e.values):e),E=ia,aa=!1;function oa(e){if(aa)throw Error(`lit-localize can only be configured once`);E=e,aa=!0}var sa=class{constructor(e){this.__litLocalizeEventHandler=e=>{e.detail.status===`ready`&&this.host.requestUpdate()},this.host=e}hostConnected(){window.addEventListener(ta,this.__litLocalizeEventHandler)}hostDisconnected(){window.removeEventListener(ta,this.__litLocalizeEventHandler)}},ca=e=>e.addController(new sa(e)),la=class{constructor(){this.settled=!1,this.promise=new Promise((e,t)=>{this._resolve=e,this._reject=t})}resolve(e){this.settled=!0,this._resolve(e)}reject(e){this.settled=!0,this._reject(e)}},D=[];for(let e=0;e<256;e++)D[e]=(e>>4&15).toString(16)+(e&15).toString(16);function ua(e){let t=0,n=8997,r=0,i=33826,a=0,o=40164,s=0,c=52210;for(let l=0;l<e.length;l++)n^=e.charCodeAt(l),t=n*435,r=i*435,a=o*435,s=c*435,a+=n<<8,s+=i<<8,r+=t>>>16,n=t&65535,a+=r>>>16,i=r&65535,c=s+(a>>>16)&65535,o=a&65535;return D[c>>8]+D[c&255]+D[o>>8]+D[o&255]+D[i>>8]+D[i&255]+D[n>>8]+D[n&255]}var da=`h`,fa=`s`;function pa(e,t){return(t?da:fa)+ua(typeof e==`string`?e:e.join(``))}var ma=new WeakMap,ha=new Map;function ga(e,t,n){if(e){let r=e[n?.id??_a(t)];if(r){if(typeof r==`string`)return r;if(`strTag`in r)return ra(r.strings,t.values,r.values);{let e=ma.get(r);return e===void 0&&(e=r.values,ma.set(r,e)),{...r,values:e.map(e=>t.values[e])}}}}return ia(t)}function _a(e){let t=typeof e==`string`?e:e.strings,n=ha.get(t);return n===void 0&&(n=pa(t,typeof e!=`string`&&!(`strTag`in e)),ha.set(t,n)),n}function eo(e){window.dispatchEvent(new CustomEvent(ta,{detail:e}))}var to=``,no,ro,io,ao,oo,so=new la;so.resolve();var co=0,lo=e=>(oa(((e,t)=>ga(oo,e,t))),to=ro=e.sourceLocale,(io=new Set(e.targetLocales)).add(e.sourceLocale),ao=e.loadLocale,{getLocale:uo,setLocale:fo}),uo=()=>to,fo=e=>{if(e===(no??to))return so.promise;if(!io||!ao)throw Error(`Internal error`);if(!io.has(e))throw Error(`Invalid locale code`);co++;let t=co;return no=e,so.settled&&(so=new la),eo({status:`loading`,loadingLocale:e}),(e===ro?Promise.resolve({templates:void 0}):ao(e)).then(n=>{co===t&&(to=e,no=void 0,oo=n.templates,eo({status:`ready`,readyLocale:e}),so.resolve())},n=>{co===t&&(eo({status:`error`,errorLocale:e,errorMessage:n.toString()}),so.reject(n))}),so.promise},po=e({templates:()=>mo}),mo={h3a77f4a6567d042d:_`超过 ${0} 天未使用`,h402ced335e7de55a:_`超过 ${0} 天未使用的会话`,hde5b90f0eb680ce3:_`会话移入 ${0} 天后永久删除`,"manager-about":`搜索和阅读会话，查看磁盘占用，并恢复或删除会话。`,"manager-open":`打开会话管理`,"manager-title":`会话管理`,s003b7197ef2369e6:T`${0}（此会话所用）`,s0145acd09de79c73:`之后的消息`,s017647c4d2a15448:`临时文档和文件`,s01e8ac9ced802287:`改为归档`,s022fb52005701b91:`创建超过一天的空白会话`,s02d1e63e97cc0ed1:T`图片和附件（${0}）`,s02e7f3628662dcee:T`预设已不存在：${0}`,s0382d73823585617:T`${0}：${1}`,s043e59128e4d5c70:T`上次使用于 ${0}`,s04597c4d66b8a3ba:`正在检查所有日志…`,s054fc47b62863029:T`保存 24 小时后将永久删除回收站中的 ${0}：`,s0563917b20feb07d:`正在停止…`,s0568047ef6e7d1e5:`该预设已不存在。请选择其他预设。`,s0745c58a263de87f:T`${0} 天`,s07a93cec951a4c9e:`它的分叉`,s0a7f7bcceb401317:T`有 ${0}仍被其他会话使用，已保留。`,s0acff7b055b205b7:`其他插件保存的副本`,s0b1031c4c634c87e:`仅记录在已损坏或丢失的日志中的上传文件和输出`,s0b2930b23a393ccc:T`${0}（子代理）`,s0bc7754ff0f9a6f4:`DSH 未能打开该会话，请重试。`,s0bfaa48e6f98427c:T`源自“${0}”，使用${1}`,s0d5aa7c94dc8deed:T`${0} 个已置顶`,s0d5dd1a0dad1da53:`清空工作区…`,s0d5e526731cd8e7e:T`${0}此前已恢复。`,s0d746f591af3d8cd:`归档列表已被其他程序修改。请重启 DSH 后重试。`,s0dde152d8585642e:`这些会话中也有它的内容`,s0e50ccfe4073d507:T`规则上次执行于 ${0}。`,s0e74eac426001239:`目前不会移动或删除任何会话。`,s0eea0da55becbdc9:`项目文件夹已不存在，会话无法在其中工作。请还原：`,s0f19e0451cc6181a:`未删除任何内容`,s10149a0b1ea9a061:`DSH 无法释放该会话。请重启 DSH，不要打开它，直接删除。`,s109a74f6a7abd327:T`规则已将 ${0}移到回收站。`,s10b9f1127eba61fa:`定时任务`,s12ae2efccc49d4af:`对话`,s12d6dde9b30c3093:`关闭提示`,s12e0992b70fa0965:T`DSH 运行期间，规则每小时执行一次；打开会话也算使用。规则会跳过自身或子代理已保留、已置顶、运行中、有定时任务、无法读取或最近 ${0}内恢复过的会话，以及会因此失去 git 工作树的会话。`,s1418585367a693cd:T`未能检查其他程序的 ${0}是否提到它。`,s1447d41d2caaa968:`所属会话已不存在的子代理`,s1750e947f9704d82:`未能统计`,s1891ab56e5921c01:`将此会话移到回收站？`,s19703362236357e9:`归档记录`,s1a2e7f11672ae5a4:`在能够搜索的范围内未找到。`,s1b71cbce8e806585:`还没有会话。`,s1e18890c38b40988:`在回收站中的天数`,s1e59eb3714facf22:`已没有任何会话包含这段文字。`,s1f0bf73ffe6367ef:T`有 ${0}可能仍在使用，已保留。`,s1f7698c061c208c9:`打开`,s1fab0b049d445dde:`该会话刚被恢复，因此已保留。如仍要删除，请到“全部”中操作。`,s1ff30687a8f6cec6:T`请输入 1 到 ${0} 之间的整数天数。`,s2077397d32e75b49:`没有损坏的会话。`,s20ae5b77ed423009:`未能检查的会话中可能存在的副本`,s20be70fa63d27bd2:`没有可显示的消息。`,s21673b5da483ecda:`你的备注`,s21bc404fd9118a73:`删除工作区内的会话`,s21ef12857f1b1ed3:`图片、上传的文件和残留数据不在搜索范围内。`,s23e54e63f59367e2:`创造模式`,s2431c751e27fa940:T`${0} 个无法读取`,s245c88371f67ae92:`它创建的插件`,s2640193fb2004b79:T`其他程序的 ${0}中提到了它，这些文件已保留。`,s26896ec33f50bfee:`全部工作区`,s26d236d09a66a620:`规则`,s26f91b6796e33111:`恢复`,s2b7b7f0ff0eb31c2:`日志已损坏`,s2c511f8e72317d39:`归档失败。DSH 给出的原因：`,s2c8189544e3ea679:`重试`,s2cdd81dfb5974f67:`打开回收站`,s2ceb11be2290bb1b:`取消`,s2dc25a671ce06e5f:`在当前 DSH 版本上无法安全完成此操作。请检查插件是否有更新。`,s2e39367a8c5564b7:`其他数据`,s2e72147c7c371cc6:T`以下内容结束之前，会话不会被删除：${0}。`,s2e80d51cea3c3a4a:T`${0} 处`,s2f0578d68b1c0784:T`${0} 个结果`,s2f08544d9ef34843:T`已保留 ${0}。`,s2f4764ecab56cd7a:T`${0} 个有定时任务`,s30350edda8e7d6a5:`正在停止任务，随后删除…`,s30e918a13005742c:T`未搜索对话：最多只能输入 ${0} 个字符。`,s31b2273f2bbb2bd3:`该工作区仍有会话，因此保留在 DSH 中。`,s32e99f3bd81ea52e:`其他程序中提到它的文件：`,s3387292fb77bd39a:T`${0} 个文件`,s33b3aa72e8e8f9f4:`会话彻底删除`,s33f85f24c0f5f008:`保存`,s355b21b89ce5d9c5:`详情`,s35f8c45d7ed72d61:`其他程序中未能检查的文件：`,s371083ad49bdebbd:`预览并保存…`,s3770145dda858b74:T`已将 ${0}移到回收站。`,s37a9e8aec5713460:`更多`,s37c7167275d08ff8:`新会话使用的预设`,s3839bbd35b158fe4:`一个终端`,s38c7b3d048d88c07:`删除所选会话`,s39361dd7dca92508:T`清理 ${0}`,s3980fe029074ee91:`页面与插件版本不一致。请刷新页面后重试。`,s3c3558d927c63af4:`停止并移到回收站`,s3cb20b3450cbe796:`工作区`,s3d1192c655dc3033:T`选择 ${0}，共 ${1}`,s3d484f7dbd860636:`没有空白会话。`,s3e4125af138b5e6b:T`已删除 ${0} / ${1}，保留 ${2} 个`,s3e56f0fb5b0c9d9f:`有内容未能删除`,s3f8d268ae7bb0dac:`正在恢复…`,s3fc69282eb637c4c:`仍有部分数据未清除。`,s412459220456eedb:T`${0} 处`,s412b62989fc26d3a:`查看所选`,s4183bc153fb898e2:`清空回收站…`,s41b4752c216d0b66:`对话内容`,s4209fb59ae989be8:`未归档`,s42b0ada8c18b7753:`较长的命令输出`,s44032307d3b89a18:`回收站中没有由规则移入的会话。`,s44851a8adf059eef:`已置顶`,s4494404226cb9b90:`发送给模型提供方的图片，在提供方那里另有副本。`,s44a9ac9dd7567f4a:`已删除`,s45457c202dcc6182:`会话仍有任务在运行。请停止任务，或等它结束。`,s45915ee0293ce5d4:`未分组`,s46d36a701a2f535d:`可撤销`,s484bfa80031d12ca:`正在统计…`,s48b10234eafd06a3:T`${0}此前已不存在。`,s4950dcbd48aebb0a:`DSH 可能会移除 git 工作树，恢复会话后无法找回。`,s4bb00097db651b43:`以下内容不在 DSH 自己的目录中，已保留：`,s4bfc4d609ee1ab33:`已归档`,s4c66b876b28b778a:`未移动任何会话。`,s4d5f5c56343d1805:`未启用任何规则。`,s4d966cca8d0223a0:T`已选 ${0} 个，${1}`,s4da177e6e0860eb2:T`保留了可能属于此会话或其他会话的 ${0}：`,s4dad7420984fefe2:`Git 工作树及其分支`,s515bac489ca7cd9d:T`已从 DSH 移除工作区“${0}”，其文件夹未作改动。`,s5195bc9cd26c12bb:`有日志无法读取，它可能引用其中任何文件，因此不列出。`,s51c4d7d9c721b1c8:`已在回收站中。`,s51d741e23babf920:`正在确认结果…`,s51ebc01c429b8072:`操作已停止，以下会话未被删除。`,s52933f12869ff7c4:`出了点问题。请重试；如果仍然失败，请查看 DSH 的终端输出。`,s53c7102f7f9a349d:`快速批量删除`,s53fdc890bf487139:`换用其他预设继续`,s542ffff558768ea3:`下一页`,s54393bfa280ea55b:`提示词`,s54e52439b876f72e:T`有 ${0}未能删除：`,s56bfcc7bcde39e46:T`“${0}”`,s573acd6a5a131101:`没有会话包含这段文字。`,s58bfb494feb8eb02:T`已选 ${0} 个`,s5b6a1140834aa043:`上一页`,s5b96c722fb3d8583:T`${0} 未能删除，每小时会重试一次。`,s5c4c8500e37375d6:`删除会话`,s5d24f50120e90935:`永久删除`,s5d5792c068a487bf:`正在搜索较长的命令输出…`,s5d6da38186095276:`无法读取`,s5da52af9b083c29a:`模型`,s5deb85d4129f26da:`定时任务`,s5e10d00d437e2e21:`空白`,s5e8250fb85d64c23:`关闭`,s5fb785f41893521e:T`在 ${0}中找到。`,s5fe54c7bb2c7cc81:T`已归档 ${0}。`,s5feeb6a6b6d5e205:T`已删除 ${0}，释放 ${1}。`,s63189614abbd3bc9:T`已删除 ${0} / ${1}`,s635be9272697f9bd:T`${0} 个会话`,s6376d3ad77bc0806:`它由此会话而来`,s63e03c70f67ebf9c:`上下文`,s63ee05bb269cbd31:`正在移到回收站…`,s64e21645f44ff378:T`已选 ${0} 个，至少 ${1}`,s651d8b5b4087a7e4:`未收到 DSH 的答复，这些会话可能已被删除。你可以关闭此窗口，DSH 恢复后会告知结果。`,s65b60690bed7e148:`已创建带有完整历史记录的新会话。`,s66366ad09de43caf:T`有 ${0}未能列出。`,s66413c24dcf680e2:`跳过`,s6706c70ec1fb6c14:`未收到 DSH 的答复，操作可能已经完成。请先核对列表，再决定是否重试。`,s671ee49dd01cc307:`DSH 没有响应。请确认它正在运行，然后重试。`,s681514b45c728959:`已到期`,s68dd16f0f0e56e1d:`从 DSH 中移除`,s68e34c4c8890b306:`恢复或删除已归档的会话`,s6a5603b519408b0e:T`${0}此前已归档。`,s6a74700bbd84af6b:`对话记录已不存在。`,s6b10a71bd0293762:T`此操作会停止：${0}。恢复会话后不会重新开始。`,s6c31ba214981f72a:T`已删除 ${0}。`,s6cbd8ed7b3c44710:`图片和上传的文件`,s6ce45db3201d7614:T`已选 ${0} 个，其中 ${1} 个不在此列表中`,s6d26fb86943d790a:T`${0} 个会话`,s6d68ef5afb9c104e:`归档所选会话`,s6dfbbd406bc46c37:`DSH 登录已失效。请重新登录后重试。`,s6ebc9bd6feae62a3:`正在加载…`,s6ee03ee6f9f09875:T`${0}（子代理“${1}”）`,s6eea99dbdcbac116:T`将释放 ${0}，且无法撤销。`,s7042d09428080348:`会话已不存在，但留下了记录`,s704c1df942211cb0:`未使用的会话`,s707e368eb9c6267d:T`“未使用”筛选已跳过 ${0}：${1}。`,s70ffff1538d6f8ee:`立即删除`,s711e8e4e3895c271:`更早的消息`,s72ff85a78eefec2b:`删除这个会话？`,s740d542bbe696de5:`阅读`,s74a0bee40212b275:`没有未归档的会话。`,s759f7497782ae772:`规则涉及的会话比刚才显示的多，因此尚未保存。`,s77af761956600b54:`置顶记录`,s782cb597df79d6f0:`模型提供方保存的图片副本，记录于：`,s7961df8a7bdb58ce:T`有 ${0}未能完整搜索，其中可能仍有这段文字。`,s798e01ab83648be8:`你的项目文件`,s7a600bbdecdf15be:`未收到 DSH 的答复，正在确认哪些会话已移到回收站…`,s7a690c18159c26bb:T`${0}（所选会话）`,s7ae5963112a50472:`其他`,s7b5e3abb6921b0f4:`未命名会话`,s7b64f0c0ac089287:`磁盘占用`,s7b7163270e57e8b4:`刷新`,s7e19300185aa2910:`收到的响应不是来自本插件。请确认插件已启用，然后重试。`,s7f59f507e02a2f38:`视图`,s7ffb0c7bab7443a1:`位于 DSH 自身目录之外的内容：`,s8035b5e777db068b:T`${0} 移入且仍在回收站中的会话：`,s819dee41230e9a7d:`搜索标题和对话内容`,s81ecf2d4386b8e84:`继续`,s8207dda369a84b38:`一次选择的会话太多。请减少数量后重试。`,s83777414986370c4:`工具输出`,s839a34ceb94d94cc:T`已清理 ${0}的残留。`,s83a82ef64e0ff6bd:T`${0} 个子代理`,s8412261418ee6400:T`清空后至少可释放 ${0}。`,s84175759540322f3:`会话在此期间被使用、重命名或恢复，因此已保留。`,s84245ad2fb217f2d:T`回收站中有 ${0}。`,s85994a70cd39166c:`运行中`,s86e6965f0ebed4fb:`正在搜索对话…`,s86f105636f2badcd:`占用最大优先`,s8931aab144308b53:`回收站是空的。`,s8a12aec59cd4d888:`有一次删除尚未完成，它留下的数据未被搜索。请在“残留”中清理。`,s8a310b74ce5c139c:`正在查看要删除的内容…`,s8a7bee24f1eeaff1:`排序`,s8bbc89afd814e1b8:`规则已保存。`,s8c0408ddd8331825:T`${0}此前已不存在。`,s8c51de8f913b22a3:`清理…`,s8ce90aaec9bf9dbd:`由它继续而来`,s8d7b0c1197a0c066:`它创建的插件`,s8ddb550f15aadf00:T`仍在运行：${0}。删除时会一并停止。`,s8e64b64c5a87cd58:T`全选（${0}）`,s8f18916860db5d80:`取消选择`,s8f4be9f086eb530f:`撤销`,s8f9ecee47c247b47:`删除带有定时任务的会话`,s90d43a47fd81a856:`显示全部结果`,s9122e7174b5ce4b9:`PTC 模式`,s92227d70edea5623:T`将立即把 ${0}移到回收站：`,s93de75b7cdf71962:`无法读取已保存的规则。重新保存之前，不会移动或删除任何会话。`,s946f389acc8f7322:T`释放 ${0}`,s94a28fb1d6a34c8d:T`${0} 个文件`,s94e6e551a4cc3bce:`子代理已保留`,s94eacd5b0d385bed:`未使用的天数`,s9518cd349ea23696:T`已有 ${0}移到回收站。`,s958c7de052dc3393:`子代理`,s9618d32f4665c93f:T`${0} 个最近恢复`,s967a20ee323b6f60:T`${0} 个结果`,s96ee142b04beee4c:`其余清理将在后台继续。`,s996bc7ad7d8cd065:`部分 DSH 文件无法读取，因此未做任何更改。请检查这些文件后重试。`,s9976b5befb314c64:T`${0} 天`,s99f110d27e30b289:`标题`,s9a68b743149a1ddc:`这是你在各次搜索和各个视图中选择的全部会话。`,s9ac34a95df8a4560:`删除已打开的会话`,s9d63b134af3f356d:`正在删除`,s9ebb630d372e4145:`回收站`,sa011006e82c06d47:T`匹配项不在这些消息中，而在：${0}`,sa0ca791d0f13f0e5:`归档`,sa13f751a2866b119:`按工作区`,sa25c5dbbddc16813:T`按 ${0} 可撤销。`,sa26dc8655ab7c438:`其中存有真实的对话，只有你选中后才会删除。`,sa3ea814fa434d3fa:T`较长的命令输出（${0}）`,sa4bd17adfcc9780c:`已损坏`,sa4ec5ac1b17b09db:`移到回收站`,sa688bfe2b567328e:T`你已将 ${0}或其子代理标记为保留。移到回收站会取消该标记。`,sa68a6d6e1564c50a:T`“${0}”的子代理`,sa69ce1e6b8daa5ce:`该会话通过链接存放在 DSH 目录之外。请先移回原处，然后重试。`,sa6fd96fde3332051:`DSH 拒绝了这次请求。请以所有者身份，通过受信任的地址打开 DSH。`,sa77a6a1f31cbb8fe:`DSH 没有响应，删除仍可能完成。你可以关闭此窗口，有结果后会告知你。`,sa8018e0ae9d5f9da:`其他任务`,sa9a67fd2b72abefe:`按类型`,sa9d2bb5f34e4bdac:`撤销移动`,sa9d67536ff3643be:`此工作区没有会话。`,sa9ef2383261dc6b4:T`另有 ${0}（命令输出）包含这段文字，但不属于这里的任何会话。写入它们的 DSH 退出、且文件一小时未改动后，可在“残留”中删除。`,saa9b55a770964ee1:T`其中 ${0}`,sab1861cf0ad1679e:`回收站中的会话及其全部内容仍在磁盘上。`,saba504e9bb523b64:`要删除的会话`,sabd480ab5c691fa7:`思考过程`,sac108d3344a27ffc:T`可能属于此会话或其他会话的 ${0}：`,sac571fd2b073c613:`后台任务`,sac7413101b61ac65:`自动移到回收站`,sacbe6a8af8d018a1:T`${0} 项残留`,sadf77c13b7a1a329:`将保留`,saecc26849e07acc3:`极简模式`,saef09df710225f18:`DSH 没有响应，仍在等待…`,saf0e6fb082d491ae:`选择预设并继续`,saf7b6785c8312e71:`正在删除…`,sb0d5327d200b4d92:T`其他会话仍在使用的 ${0}`,sb0feeed975de35c0:T`未归档${0}：归档可能会移除 git 工作树。`,sb124ceff5daeee7c:`删除会话…`,sb166559fc20c0757:`其他数据`,sb1b8ee870d9e6eb2:`恢复所选会话`,sb1cfc13082456516:`搜索未完成，可能还有其他结果。`,sb210f7fd0f20b7e9:`工具调用`,sb409427bcb8a5156:`子代理`,sb678c94ff465d5da:`该会话存放在不支持删除的数据库中。可以改为归档。`,sb70357173c8aa4eb:T`${0}（待其他会话可检查后再处理）：`,sb76a05722f05e38b:`残留`,sb8dbba20dc6b85fb:`另一个 DSH 进程正在使用该会话。请退出该进程后重试。`,sb8e02cf7629baa52:`此 DSH 遗留的上传文件和命令输出。只会删除你勾选的文件。`,sb9b89b781383ec8f:`其他会话仍在使用的文件`,sba080cc0e7b53c22:`该会话已不存在。`,sba2a0427963d1a25:`最近使用优先`,sbc94b24acbeb04aa:`工作区记录`,sbdeedc1c60306b35:`消息`,sbe8049faa1b85941:T`源自“${0}”`,sc141c74110d607d3:`还剩不到一天`,sc2fa02e21f8c0726:T`全选会跳过 ${0}：${1}。`,sc3196cc9e3a3f843:T`${0} 个已保留`,sc3ebe0c34b19b6c2:`已保留的会话`,sc4ce7e4323fad426:`无法移动或写入文件，操作未执行。请关闭占用它的程序并检查磁盘，然后重试。`,sc57f46b7a5b4bc2a:`缓存的标题`,sc5e3c3b3dbe6ab4c:`你的评价和备注`,sc7e21b1b64078a28:T`${0} 项残留`,sc860a4e75456106d:T`删除 ${0}？`,sc8808be7548c45f2:T`删除 ${0}…`,sc9474bf7a0668d73:`摘要`,sc9f8b123d411a035:`该会话或其子代理已标记为保留。请再次移动，并确认取消保留。`,sca2ca47d776f686f:T`至少 ${0}`,sca97f4dd4eef6853:T`共 ${0}`,scb6a9c1a1757adbc:`你`,sce11e0f7d1a16ba0:`该会话刚刚有变动。请核对后重新选择。`,sceccb9e08c0ea357:`未清理任何内容。`,sd05fec98c981803f:`没有发现残留。`,sd07d685f27f3d8f2:T`暂时保留了 ${0}，因为未能完整检查这些文件或其他会话。`,sd115f32813794c38:T`同时从 DSH 移除工作区“${0}”，其文件夹会保留。`,sd2080c4efe1f5760:`回收站或保留标记`,sd275c30418e58dbc:T`${0} 个子代理`,sd34e9013cdc6aec9:T`未归档${0}：归档会隐藏仍在运行的任务。`,sd4d9d3fe1dd6b040:`回复`,sd570d08b2d46d4c0:`会话已删除，但部分数据尚未清除。重试或重启 DSH 即可完成清理。`,sd5c6a3e8e4c72e2b:`标准模式`,sd5e577de736671b9:`已保留`,sd60a7dde73859828:`保留`,sd7203140f56833d3:`已删除的会话`,sd750789f84b87964:`没有会话引用的文件`,sd77eb38b7d058260:`请输入整数天数，例如 30。`,sd792d52af41ecef5:T`预设加载失败：${0}`,sd7932ee297387c90:`删除所选文件`,sd82d106c870d0528:`返回列表`,sd8329a6f5942558e:`插件配置有误。请修正后重启 DSH。`,sd9ad53251f2330a5:`停止`,sd9f7df4307971a88:`正在归档…`,sda134a52656c41b0:`最久未用优先`,sdb610ccbab348c2d:`未收到 DSH 的答复，该会话可能已被删除。你可以关闭此窗口，DSH 恢复后会告知结果。`,sdbf1a7417b0a26fe:T`正在搜索对话：${0} / ${1}…`,sdc672538fc77dff4:`以下功能在当前 DSH 版本上不可用`,sdc673e73b5c13aea:`删除`,sddde031b687da373:`较长的命令输出`,sde1de4c439393a58:`对话记录、标题和未发送的草稿`,sdefb28a78bca9420:T`最多释放 ${0}`,sdf27eef0e3828450:T`移入 ${0}后将永久删除。`,sdf6b008921179d20:`仅限已归档的会话`,sdf80c6610d7ff89b:`与它的开头相同`,se0961b6a3a0bd2df:`没有符合筛选条件的会话。`,se0d7163c914bfcb2:`没有删除任何文件。`,se13ebe92e9df04b9:`评价和备注`,se1da11fdeb47eead:`该预设加载失败。请选择其他预设。`,se253299d8c90f409:`清除筛选`,se380673354e14021:T`你已将 ${0}标记为保留。移到回收站会取消该标记。`,se46ca87b5d9dab96:`它们会保留；勾选后会一并删除。`,se48eb30c59e2b058:T`未移动 ${0}。`,se4c871ca76eee575:T`已恢复 ${0}。`,se5f8ae325e780985:`删除子代理`,se6a2d0d9f0634c23:`源自另一个会话`,se9fe9a7b5660a5cf:`未完成的删除`,seaeea483d5def97f:`结果尚不确定`,seb1c6de479b96951:`最近恢复`,sec0784321109f061:T`已清理 ${0}。`,see16aa8490f8182b:`下载日志`,sef0ce050d92c35e2:T`${0} 个运行中`,sefc7550125109af5:`保存这些规则？`,sf00254750627d49d:T`${0} 个已归档`,sf06eee1c718b3930:`暂无已归档的会话。在侧边栏归档的会话会显示在这里。`,sf07454a40be38b30:T`你已将${0}标记为保留，但仍会被删除。`,sf1a57437f0723c5c:`定时任务`,sf21904ec1f991532:T`当前视图和筛选条件隐藏了 ${0}。`,sf2d5ffb20d61fcf8:`有定时任务`,sf2df82e35e22656a:T`共 ${0} 个，这里只列出最大的一部分。`,sf2e2a7ba6721becd:`回收站之外没有会话。`,sf471ec2496f904cc:`放弃更改`,sf55300ac19095b39:`引用了它`,sf5adb1eff99ce50a:`部分数据未能统计：`,sf5d5e10bf9b4f957:`在回收站中`,sf603e9ab97efd73c:T`另有 ${0}没有消息，列在“空白”中。`,sf69bdd2afc6b4736:`正在查找保存了副本的会话…`,sf6bbb25ef9a37d45:T`将 ${0}移到回收站`,sf719439edf697d8a:`部分日志无法读取，消息可能不完整。`,sf7d87f0549046c0a:T`还剩 ${0}`,sf848cebd6f65abac:T`此处省略 ${0} 个字符`,sf8cad94e99386e9e:`将永久删除`,sf8caf44020c02cb3:`子代理只能随其会话一起移动。`,sf993bb199fefbe04:`全部`,sfa5589b4f914abb7:`仍在磁盘上、但不属于任何会话的数据。`,sfaf8d55e7932dc1a:`已创建带有完整历史记录的新会话。它未加入工作区，显示在“未分组”下。`,sfc70ff3efcae5688:T`回收站中的 ${0}将在一天内被永久删除。`,sfd1247a6bb3486ee:`要移动的会话`,sfd4bf4b5977141c3:T`将 ${0}移到回收站？`,sfdd6c15564bd7043:`停止并删除`,sfe98e428fa1a64ba:`日志已损坏或丢失，其中引用的附件和命令输出可能仍有残留。`,sff6e7c4f130d6e5e:`可能还有 DSH 未显示的任务`,sffffed7e8f7788b8:`会话 ID 或其他参数无效。请刷新页面后重试。`},ho={"zh-CN":po},{getLocale:go,setLocale:_o}=lo({sourceLocale:`en`,targetLocales:Object.keys(ho),loadLocale:async e=>ho[e]});function es(e){try{let{language:t,script:n}=new Intl.Locale(e).maximize();return`${t}-${n}`}catch{}}var ts=e=>Object.keys(ho).find(t=>es(t)===es(e));function ns(){let{lang:e}=document.documentElement;return go()===`en`&&es(e)===`en-Latn`?e:go()}var rs={"manager-title":()=>E(`Session manager`,{id:`manager-title`}),"manager-about":()=>E(`Search and read your sessions, see what they take on the disk, and restore or delete them.`,{id:`manager-about`}),"manager-open":()=>E(`Open the manager`,{id:`manager-open`})},is={"manager-title":`Session manager`,"manager-about":`Search and read your sessions, see what they take on the disk, and restore or delete them.`,"manager-open":`Open the manager`};function as(e,t){let n=ts(e);return n?ho[n].templates[t]:is[t]}var os=class{#e;#t=new MutationObserver(()=>this.#n());constructor(e){this.#e=e,ca(e)}hostConnected(){this.#t.observe(document.documentElement,{attributeFilter:[`lang`]}),this.#n()}hostDisconnected(){this.#t.disconnect()}#n(){let e=ts(document.documentElement.lang)??`en`;this.#e.lang=e,this.#e.requestUpdate(),_o(e)}},ss=t`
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
`,cs=t`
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
`,ls=t`
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
`,us=t`
  border: 1px solid var(--dsw-alias-border-inverted, var(--_border));
  box-shadow: var(--_shadow);
  -webkit-app-region: no-drag;
`,ds=t`
  @media (max-width: 720px), (max-height: 520px) {
    --_gutter: 12px;
    width: 100vw;
    max-width: none;
    height: 100dvh;
    max-height: none;
    border: 0;
    border-radius: 0;
  }
`,fs=t`
  border-radius: var(--session-purge-radius, var(--dsw-radius-panel, 24px));
  pointer-events: auto;
  &[open] {
    display: flex;
    flex-direction: column;
  }
  &::backdrop {
    background: var(--dsw-alias-bg-mask-1, #0006);
  }
`,ps=t`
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
`,ms=t`
  ${ps}
  :host {
    ${ss}
    display: contents;
  }
`,hs=[ms,t`
    dialog,
    [popover] {
      ${cs}
      max-width: calc(100vw - 16px);
      ${us}
      background: var(--_surface);
      overflow-wrap: anywhere;
    }
    dialog {
      ${fs}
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
  `],gs=e=>e.outcome===`refused`?[]:e.receipt,_s=e=>gs(e).flatMap(({kept:e=[]})=>e);function ec(e){return!e||e.outcome===`refused`?`notDeleted`:e.outcome===`partial`||e.existed?`deleted`:e.receipt.some(({status:e})=>e!==`none`)?`cleared`:`absent`}var tc=e=>[`deleted`,`cleared`].includes(ec(e)),nc=({reason:e})=>[`shared`,`unrecognised`,`unsearched`,`at-provider`].includes(e),rc=e=>e.outcome===`partial`||!_s(e).every(nc);function ic(e,t){if(!e||e.outcome===`refused`)return t;if(t.outcome===`refused`)return e;let n=t.receipt.map(t=>{let{count:n=0,bytes:r=0}=e.receipt.find(({kind:e})=>e===t.kind)??{},i=t.status===`none`&&n>0?`removed`:t.status;return{...t,status:i,count:t.count+n,bytes:t.bytes+r}});return t.outcome===`partial`?{...t,receipt:n}:{...t,receipt:n,existed:t.existed||ec(e)===`deleted`}}var O=e=>e.map(({sessionId:e})=>e),ac=({traces:e})=>e.some(({kind:e})=>e===`worktree`),k=({activity:e})=>e.length>0;function oc({sessionIds:e,revisions:t=[]},n=!1){let r=[...new Set(e)];return{phase:`previewing`,isOpen:!0,sessionIds:r,pendingIds:r,revisions:new Map(t.map((t,n)=>[e[n]??``,t])),previews:new Map,outcomes:new Map,archivedOnly:n,copies:new Map,selectedCopyIds:new Set,isConfirmed:!1,isStopping:!1,isStalled:!1,hasSizes:!0,elapsedMs:0}}var A=({pendingIds:e,previews:t})=>e.flatMap(e=>t.get(e)??[]),sc=e=>A(e).filter(({sessionId:t})=>!e.selectedCopyIds.has(t)),cc=({copies:e,outcomes:t})=>[...e.values()].filter(({sessionId:e})=>!t.has(e)),lc=(e,t)=>e.phase===`confirming`&&(!e.archivedOnly||t.archived||sc(e).every(({archived:e})=>e)),uc=e=>e.archivedOnly&&(e.selectedCopyIds.size===0||sc(e).some(({archived:e})=>!e)),dc=e=>A(e).filter(({exists:e,archived:t})=>e&&!t);function fc(e){let t=dc(e);return t.length>0&&!t.some(e=>k(e)||ac(e))&&e.selectedCopyIds.size===0&&!_c(e)}var pc=e=>A(e).some(({exists:e,dueAt:t})=>e&&t===null)&&!_c(e),mc=({phase:e,isStalled:t})=>t||e!==`deleting`&&e!==`archiving`,hc=({pendingIds:e,revisions:t})=>({sessionIds:e,revisions:t.size>0?e.map(e=>t.get(e)??null):void 0}),gc=({sessionIds:e,outcomes:t})=>e.flatMap(e=>t.get(e)??[]);function _c(e){let t=gc(e);return t.some(tc)?{outcomes:t,elapsedMs:e.elapsedMs}:void 0}var el=[`archiving`,`deleting`,`reconciling`],tl=e=>({sessionId:e,outcome:`refused`,code:`session-changed`,message:`The session changed after it was shown.`}),nl=e=>({sessionId:e,outcome:`deleted`,existed:!1,receipt:[]}),rl=e=>e.outcome===`deleted`?_s(e).some(({reason:e})=>e===`unchecked`):e.code!==`not-archived`&&e.code!==`session-changed`;function il(e,t){let n=new Map(e.outcomes),r=new Map(e.revisions);for(let e of t)n.set(e.sessionId,ic(n.get(e.sessionId),e)),e.outcome!==`refused`&&r.set(e.sessionId,null);let i=new Set(t.filter(e=>!rl(e)).map(({sessionId:e})=>e));return{...e,outcomes:n,revisions:r,pendingIds:e.pendingIds.filter(e=>!i.has(e))}}function al(e){let t=new Set(e.pendingIds),n=new Map([...e.outcomes].filter(([e,{outcome:n}])=>n!==`refused`||!t.has(e))),r={done:0,spared:0,total:t.size};return{...e,phase:`deleting`,outcomes:n,progress:r,isConfirmed:!0,isStopping:!1,failure:void 0}}function ol(e,t,n){let r=new Map(e.previews),i=new Map(e.revisions);for(let e of t){let{sessionId:t,exists:n,revision:a}=e;r.set(t,{...e,title:n?e.title:r.get(t)?.title??e.title}),i.set(t,a)}let a=t.filter(e=>e.changed).map(({sessionId:e})=>tl(e)),o=e.sessionIds.length===1&&e.previews.size>0,s=il({...e,previews:r,revisions:i},[...o?[]:a,...n.filter(t=>!tc(e.outcomes.get(t))).map(nl)]);if(s.pendingIds.length===0)return{...s,phase:`reporting`};let c=a.length===0&&![...A(e),...t].some(k);if(c&&s.trigger===`retry`&&s.isConfirmed)return al(s);if(c&&s.trigger===`archive`&&fc(s))return{...s,phase:`archiving`};let l=s.failure??(o?a[0]:void 0);return{...s,phase:`confirming`,trigger:void 0,isConfirmed:!1,copyScan:void 0,failure:l}}function sl(e,{outcomes:t,elapsedMs:n}){let r=e.sessionIds.length===1?t[0]:void 0;if(r?.outcome===`refused`&&(r.code===`session-active`||r.code===`session-changed`)&&e.isOpen)return{...e,phase:`previewing`,isConfirmed:!1,trigger:`delete`,failure:r};let i=il({...e,elapsedMs:e.elapsedMs+n},t),a=r?.outcome===`deleted`&&!rc(r),o=i.pendingIds.every(e=>i.outcomes.has(e));return{...i,phase:`reporting`,isOpen:i.isOpen&&!a,failure:o?void 0:i.failure}}function cl(e,{outcomes:t,elapsedMs:n}){let r=t=>t.outcome===`deleted`?{...t,existed:e.previews.get(t.sessionId)?.exists??!1}:t,i=e.hasSizes&&t.length===0;return sl({...e,hasSizes:i},{outcomes:t.map(r),elapsedMs:n})}function ll(e,t){return e.phase===`archiving`?{...e,phase:`previewing`,trigger:void 0,failure:t}:{...e,phase:e.phase===`deleting`&&sr(t)?`reconciling`:`reporting`,failure:t}}function ul(e,t){let{phase:n}=e;switch(t.type){case`delete`:return n===`confirming`?al({...e,trigger:`delete`}):e;case`archive`:return n===`confirming`?{...e,phase:`previewing`,trigger:`archive`,failure:void 0}:e;case`trash`:return n===`confirming`?{...e,isOpen:!1,trigger:`trash`}:e;case`retry`:return n===`reporting`&&e.pendingIds.length>0?{...e,phase:`previewing`,trigger:`retry`,failure:void 0}:e;case`stop`:case`stop-failed`:return n===`deleting`?{...e,isStopping:t.type===`stop`}:e;case`dismiss`:return mc(e)?{...e,isOpen:!1}:e;case`detached`:return{...e,isOpen:!1};case`progressed`:return{...e,progress:t.progress};case`stall-changed`:return{...e,isStalled:t.isStalled};case`previewed`:return ol(e,t.sessions,t.absent);case`copies-scanned`:return fl(e,t.result);case`copy-toggled`:return pl(e,t.sessionId,t.isSelected);case`responded`:return sl(e,t.result);case`reconciled`:return cl(e,t.result);case`archived`:return{...e,phase:`finished`,isOpen:!1,notice:`archived`};case`failed`:return ll(e,t.failure)}}function dl(e,t){if(e.phase===`finished`)return e;let n=ul(e,t);if(n.isOpen||el.includes(n.phase))return n;let r=e.phase===`deleting`||e.phase===`reconciling`;return{...n,phase:`finished`,notice:r?`summary`:n.notice}}function fl(e,t){if(e.phase!==`confirming`)return e;if(!t)return{...e,copyScan:{isComplete:!1}};let n=new Map(e.copies),r=new Set(e.sessionIds);for(let{sessionId:i,copies:a=[]}of t.sessions)for(let t of e.selectedCopyIds.has(i)?[]:a)r.has(t.sessionId)||n.set(t.sessionId,t);let i=t.sessions.flatMap(e=>e.traces);return{...e,copies:n,copyScan:{traces:i,isComplete:!t.unread?.length}}}function pl(e,t,n){let r=e.copies.get(t);if(!r||!lc(e,r)||n===e.selectedCopyIds.has(t))return e;let[i,a]=[new Map(e.previews),new Map(e.revisions)];n?(i.set(t,{...r,exists:!0,subagents:[],forks:[],traces:[]}),a.set(t,r.revision)):(i.delete(t),a.delete(t));let o=e=>n?[...e,t]:[...e].filter(e=>e!==t);return{...e,previews:i,revisions:a,sessionIds:o(e.sessionIds),pendingIds:o(e.pendingIds),selectedCopyIds:new Set(o(e.selectedCopyIds)),copyScan:void 0}}async function ml(e,t,n){let{sessions:r}=await C(e,`preview`,t,{signal:n}),i=r.filter(({exists:e,traces:t})=>!e&&t.length===0).map(e=>e.sessionId);return{sessions:r,absent:i.length>0?(await C(e,`gone`,{sessionIds:i},{signal:n})).sessionIds:[]}}var hl=e=>e.outcome===`refused`?{...e,outcome:`partial`,code:`partial`,committed:!0,stage:`log`,receipt:[]}:e;async function gl(e,t){let n=new Set((await C(e,`gone`,{sessionIds:t})).sessionIds);if((await C(e,`preview`,{sessionIds:t.filter(e=>!n.has(e))})).sessions.some(({exists:e})=>!e))return;if(n.size===0)return{outcomes:[],elapsedMs:0};let{outcomes:r,elapsedMs:i}=await C(e,`delete`,{sessionIds:[...n],revisions:[...n].map(()=>null),stop:!1});return{outcomes:r.map(hl),elapsedMs:i}}var _l=(e,t)=>gr(()=>gl(e,t));function eu(e){if(e.outcome!==`deleted`)return e;if(ec(e)===`absent`)return{sessionId:e.sessionId,code:`session-not-found`,message:`There is no such session.`}}var tu=class{#e;#t=Promise.withResolvers();#n=new AbortController;#r;#i=[];#a=new WeakSet;#o=crypto.getRandomValues(new Uint32Array(4)).join(`-`);constructor(e,t){this.state=oc(e,t.archivedOnly),this.#e=t,this.#u()}get result(){return this.#t.promise}get offersArchive(){return this.#e.archive!==void 0}get offersTrash(){return this.#e.offersTrash}dispatch(e){if(!(this.#i.push(e)>1)){for(let e of this.#i)this.#s(e);this.#i.length=0}}#s(e){let t=this.state,n=this.state=dl(t,e);n!==t&&(this.#c(t,n),this.#e.onChange(),n.isStopping&&!t.isStopping&&this.#h(),(n.phase!==t.phase||n.selectedCopyIds!==t.selectedCopyIds)&&this.#p(),n.phase!==t.phase&&(n.phase===`finished`?this.#l():this.#u()))}#c(e,t){let{emit:n}=this.#e,r=t.outcomes===e.outcomes?[]:gc(t),i=r.filter(e=>!this.#a.has(e));if(i.some(tc)){for(let e of i)this.#a.add(e);n(`session-purge-done`,structuredClone({outcomes:i,elapsedMs:t.elapsedMs-e.elapsedMs}))}let a=[...r.filter(t=>t!==e.outcomes.get(t.sessionId)).map(eu),t.failure!==e.failure&&t.failure];for(let e of a)e&&n(`session-purge-error`,{...e})}#l(){let e=_c(this.state);this.#n.abort();let t=this.state.sessionIds.filter(e=>!this.state.selectedCopyIds.has(e));e||this.#e.emit(`session-purge-cancel`,{sessionIds:t}),this.#t.resolve(e)}async#u(){let e=await this.#d().catch(e=>({type:`failed`,failure:S(e)}));e&&this.dispatch(e)}async#d(){let{endpoint:e}=this.#e,{state:t}=this;switch(t.phase){case`previewing`:{let n=ml(e,hc(t),this.#n.signal);return{type:`previewed`,...await hr(e,this.#g,n)}}case`archiving`:return hr(e,this.#g,this.#m());case`deleting`:return{type:`responded`,result:await mr(this.#g,e=>this.#f(e))};case`reconciling`:return{type:`reconciled`,result:await _l(e,t.pendingIds)}}}#f(e){let{endpoint:t}=this.#e,n=uc(this.state),r=O(A(this.state).filter(k));return C(t,`delete`,{...hc(this.state),stop:r,archivedOnly:n,batchId:this.#o},{onProgress:t=>{e(),this.dispatch({type:`progressed`,progress:t})}})}async#p(){if(this.#r?.abort(),this.state.phase!==`confirming`)return;let{signal:e}=this.#r=new AbortController,t={sessionIds:this.state.pendingIds,copies:!0},n=await C(this.#e.endpoint,`preview`,t,{signal:e}).catch(()=>void 0);e.aborted||this.dispatch({type:`copies-scanned`,result:n})}async#m(){try{return await this.#e.archive?.(O(dc(this.state))),{type:`archived`}}catch(e){return{type:`failed`,failure:or(e)}}}async#h(){(await C(this.#e.endpoint,`cancel`,{batchId:this.#o}).catch(()=>void 0))?.cancelled||this.dispatch({type:`stop-failed`})}#g=e=>this.dispatch({type:`stall-changed`,isStalled:e})},nu={ATTRIBUTE:1,CHILD:2,PROPERTY:3,BOOLEAN_ATTRIBUTE:4,EVENT:5,ELEMENT:6},ru=e=>(...t)=>({_$litDirective$:e,values:t}),iu=class{constructor(e){}get _$AU(){return this._$AM._$AU}_$AT(e,t,n){this._$Ct=e,this._$AM=t,this._$Ci=n}_$AS(e,t){return this.update(e,t)}update(e,t){return this.render(...t)}},au={},ou=ru(class extends iu{constructor(){super(...arguments),this.ot=au}render(e,t){return t()}update(e,[t,n]){if(Array.isArray(t)){if(Array.isArray(this.ot)&&this.ot.length===t.length&&t.every((e,t)=>e===this.ot[t]))return v}else if(this.ot===t)return v;return this.ot=Array.isArray(t)?Array.from(t):t,this.render(t,n)}}),{I:su}=ln,cu=e=>e,lu=(e,t)=>t===void 0?e?._$litType$!==void 0:e?._$litType$===t,uu=e=>e?._$litType$?.h!=null,du=e=>e.strings===void 0,fu=()=>document.createComment(``),pu=(e,t,n)=>{let r=e._$AA.parentNode,i=t===void 0?e._$AB:t._$AA;if(n===void 0)n=new su(r.insertBefore(fu(),i),r.insertBefore(fu(),i),e,e.options);else{let t=n._$AB.nextSibling,a=n._$AM,o=a!==e;if(o){let t;n._$AQ?.(e),n._$AM=e,n._$AP!==void 0&&(t=e._$AU)!==a._$AU&&n._$AP(t)}if(t!==i||o){let e=n._$AA;for(;e!==t;){let t=cu(e).nextSibling;cu(r).insertBefore(e,i),e=t}}}return n},mu=(e,t,n=e)=>(e._$AI(t,n),e),hu={},gu=(e,t=hu)=>e._$AH=t,_u=e=>e._$AH,ed=e=>{e._$AR(),e._$AA.remove()},td=e=>{e._$AR()},nd=ru(class extends iu{constructor(e){if(super(e),e.type!==nu.PROPERTY&&e.type!==nu.ATTRIBUTE&&e.type!==nu.BOOLEAN_ATTRIBUTE)throw Error("The `live` directive is not allowed on child or event bindings");if(!du(e))throw Error("`live` bindings can only contain a single expression")}render(e){return e}update(e,[t]){if(t===v||t===y)return t;let n=e.element,r=e.name;if(e.type===nu.PROPERTY){if(t===n[r])return v}else if(e.type===nu.BOOLEAN_ATTRIBUTE){if(!!t===n.hasAttribute(r))return v}else if(e.type===nu.ATTRIBUTE&&n.getAttribute(r)===t+``)return v;return gu(e),t}}),rd=[`kilobyte`,`megabyte`,`gigabyte`,`terabyte`];function id(e){let t={};return()=>{let n=ns();return t[n]??=e(n)}}var ad=id(e=>new Intl.NumberFormat(e)),od=id(e=>new Intl.PluralRules(e)),sd=id(e=>new Intl.ListFormat(e,{style:`narrow`})),cd=id(e=>new Intl.DateTimeFormat(e,{dateStyle:`medium`})),ld=id(e=>new Intl.DateTimeFormat(e,{dateStyle:`medium`,timeStyle:`short`})),ud=rd.map(e=>id(t=>new Intl.NumberFormat(t,{style:`unit`,unit:e,maximumFractionDigits:1}))),j=e=>ad().format(e),dd=e=>sd().format(e),fd=e=>cd().format(e),M=e=>ld().format(e);function N(e){let t=Math.min(rd.length,Math.max(1,Math.floor(Math.log10(e)/3)));return ud[t-1]?.().format(e>0?Math.max(.1,e/1e3**t):0)??``}var pd=e=>t=>e(j(t))[od().select(t)===`one`?0:1],P={sessions:pd(e=>[E(T`${e} session`),E(T`${e} sessions`)]),subagents:pd(e=>[E(T`${e} subagent`),E(T`${e} subagents`)]),files:pd(e=>[E(T`${e} file`),E(T`${e} files`)]),matches:pd(e=>[E(T`${e} match`),E(T`${e} matches`)]),locations:pd(e=>[E(T`${e} place`),E(T`${e} places`)]),days:pd(e=>[E(T`${e} day`),E(T`${e} days`)]),leftovers:pd(e=>[E(T`${e} leftover`),E(T`${e} leftovers`)])},F=({title:e})=>e?.trim()||E(`Untitled session`),I=e=>`⁨${F(e)}⁩`;function L(e){let[t]=e;return e.length===1&&t?.title?.trim()?E(T`“${I(t)}”`):P.sessions(e.length)}function md(e){let t=L(e);return e.length===1?E(T`${t} was already gone.`):E(T`${t} were already gone.`)}var hd=(...e)=>e.filter(Boolean).join(` `);function gd(e,t,n){let[r,i]=[new Set(t),new Set(n)],{restoredNow:a,restoredEarlier:o,absent:s}=Object.groupBy(e,({sessionId:e})=>i.has(e)?`restoredNow`:r.has(e)?`restoredEarlier`:`absent`);return hd(a&&E(T`Restored ${L(a)}.`),o&&E(T`${L(o)} had been restored already.`),s&&md(s))}var _d=e=>e.map(e=>({sessionId:e,title:null})),ef=e=>E(T`Rules moved ${P.sessions(e)} to the trash.`),tf=e=>E(T`${P.sessions(e)} in the trash will be permanently deleted within a day.`),R=(e,t)=>e.reduce((e,n)=>e+t(n),0),nf=()=>E(`Session Purge`),rf=e=>E(e>1?T`Delete ${P.sessions(e)}…`:`Delete session…`),af=(e=1)=>E(e>1?T`Move ${P.sessions(e)} to trash`:`Move to trash`),of=()=>E(`Clean up…`),sf=e=>E(T`${j(e)} selected`),cf=()=>E(`This page and the plugin do not match. Reload the page and try again.`),lf={unreachable:()=>E(`DSH did not answer. Check that it is running, then try again.`),"bad-reply":()=>E(`Something other than the plugin answered. Check that it is enabled, then try again.`),"archive-failed":()=>E(`DSH could not archive it. It said:`),unauthorized:()=>E(`You are signed out of DSH. Sign in again, then retry.`),forbidden:()=>E(`DSH does not accept this from here. Open DSH as its owner, at an address that it trusts.`),"invalid-json":cf,"not-found":cf,"method-not-allowed":cf,"unsupported-media-type":cf,"invalid-field":()=>E(`A session id or another value is not valid. Reload the page and try again.`),"payload-too-large":()=>E(`That is too many sessions at once. Choose fewer and try again.`),"invalid-config":()=>E(`The plugin's configuration is not valid. Correct it, then restart DSH.`),"session-not-found":()=>E(`That session no longer exists.`),"session-active":()=>E(`It has work running. Stop that work, or wait for it to end.`),"session-changed":()=>E(`It was used, renamed or restored in the meantime, so it was kept.`),"session-kept":()=>E(`It or one of its subagents is kept. Move it again, and confirm that this ends Keep.`),"session-locked":()=>E(`Another DSH has this session open. Quit that one and try again.`),"restart-required":()=>E(`DSH cannot let go of this session. Restart DSH, then delete it without opening it.`),"unsupported-backend":()=>E(`DSH keeps this session in a database that does not allow deleting. Archive it instead.`),"unsupported-host":()=>E(`This cannot be done safely on your version of DSH. Check for a plugin update.`),"storage-unreadable":()=>E(`Some of DSH's files cannot be read, so nothing was changed. Check them and retry.`),"linked-folder":()=>E(`It is stored behind a link, outside DSH's folders. Move it back, then try again.`),"commit-failed":()=>E(`A file could not be moved or written, so this was not done. Close what is using it, check the disk, and retry.`),partial:()=>E(`The session is deleted, but some of its data is left. Try again, or restart DSH to finish.`),"not-archived":()=>E(`It was restored in the meantime, so it was kept. To delete it, use the All view.`),"stale-registry":()=>E(`Something else has changed the list of archived sessions. Restart DSH and try again.`),"workspace-in-use":()=>E(`The workspace still has sessions, so it stays in DSH.`),"unknown-preset":()=>E(`That preset no longer exists. Choose another.`),"broken-preset":()=>E(`That preset fails to load. Choose another.`),cancelled:()=>E(`You stopped before it was reached, so it was kept.`),internal:()=>E(`Something went wrong. Try again; if it persists, see DSH's terminal output.`)},uf=({code:e})=>(Object.hasOwn(lf,e)?lf[e]:lf.internal)(),z=({path:e,errno:t}={})=>e||t?_`<code>${[t,e].filter(Boolean).join(` `)}</code>`:y,B=e=>_`${uf(e)}
  ${e.code===`archive-failed`?_`<code>${e.message}</code>`:z(e)}`,df=e=>e.code===`unreachable`||e.code===`bad-reply`?E(`DSH's answer did not arrive, so this may have been done. Check the list before you try again.`):B(e),ff=()=>E(`DSH isn't answering. Still waiting for it…`),pf=[{kinds:[`log`,`live`,`workspace`,`marks`,`projection-cache`,`stale-copies`,`search-index`],describe:()=>E(`Messages, titles and unsent drafts`)},{kinds:[`subagents`],describe:P.subagents},{kinds:[`attachments`],describe:e=>E(T`Images and uploads (${P.files(e)})`)},{kinds:[`spill`,`command-output`],describe:e=>E(T`Long command output (${P.files(e)})`)},{kinds:[`feedback`],describe:()=>E(`Your ratings and notes`)},{kinds:[`schedules`],describe:()=>E(`Scheduled tasks`)},{kinds:[`documents`,`temp-folders`],describe:()=>E(`Temporary documents and files`)},{kinds:[`made-plugins`],describe:()=>E(`Plugins that it made`)}],mf={kinds:[],describe:()=>E(`Other plugins' copies`)},hf=({kind:e})=>pf.find(({kinds:t})=>t.includes(e))??mf;function gf(e){let t=Map.groupBy(e,hf);return[...pf,mf].flatMap(e=>{let n=t.get(e)??[],r=R(n,e=>e.count);return r>0?[{text:e.describe(r),bytes:R(n,({bytes:e})=>e)}]:[]})}function _f(e,t){let n=P.files(t);return{shared:()=>E(T`${n} that other sessions use`),"outside-dsh":()=>E(`What lies outside DSH's own folders:`),"owner-unknown":()=>E(T`${n} that may be this session's or another's:`),"log-damaged":()=>E(`Any upload or output that only its damaged or missing log named`),unchecked:()=>E(T`${n}, until the other sessions can be checked:`),unrecognised:()=>E(`Other programs' files that mention it:`),unsearched:()=>E(`Other programs' files that could not be searched for it:`),"at-provider":()=>E(`The model provider's copies of its images, listed in:`)}[e]()}function ep(e,t){let n=P.files(t);return{shared:()=>E(T`Kept ${n} that another session still uses.`),"outside-dsh":()=>E(`Kept what lies outside DSH's own folders:`),"owner-unknown":()=>E(T`Kept ${n} that may be this session's or another's:`),"log-damaged":()=>E(`The log was damaged or missing, so uploads and command output that it named may remain.`),unchecked:()=>E(T`Kept ${n} for now, because they or the other sessions could not all be checked.`),unrecognised:()=>E(T`Other programs mention it in ${n}, which stayed.`),unsearched:()=>E(T`Could not search ${n} of other programs for mentions of it.`),"at-provider":()=>E(`The model provider has its own copy of images that were sent to it.`)}[e]()}function tp(e){let t={turn:E(`a reply`),job:E(`a background job`),subagent:E(`a subagent`),schedule:E(`a scheduled task`),terminal:E(`a terminal`),plugin:E(`a plugin that it made`),unknown:E(`perhaps work that DSH does not show`)};return dd([...new Set(e.map(({kind:e})=>t[e]??E(`other work`)))])}function np(e){let t=e.flatMap(_s).filter(({reason:e})=>e!==`shared`);return[...Map.groupBy(t,({reason:e})=>e)].map(([e,t])=>{let n=[...new Set(t.flatMap(e=>e.paths))],r=t[0]?.cause;return _`<p class="problem">
      ${ep(e,n.length)}
      ${r?z(r):n.map(e=>z({path:e}))}
    </p>`})}var rp=e=>e.exists||e.title?F(e):e.sessionId,ip=({workspace:e})=>e?_`<bdi>${e.title}</bdi> · `:y,ap=e=>[e.archived?` · ${e.dueAt===null?E(`Archived`):E(`In the trash`)}`:y,e.kept?` · ${E(`Kept`)}`:y,k(e)?_` · <span class="danger">${E(`Running`)}</span>`:y];function op(e,t){return _`<li>
    <bdi class="title">${rp(e)}</bdi>
    <p class="muted">
      ${e.lastUsedAt===null?y:[ip(e),M(e.lastUsedAt)]}${t}
    </p>
  </li>`}var sp=(e,t)=>_`<ul class="titles" part="titles" tabindex="0" aria-label=${t}>
    ${e}
  </ul>`,cp=(e,t,n)=>sp(e.map(e=>op(e,z(n?.(e.sessionId)))),t);function lp(e){let t=e.lastUsedAt!==null&&E(T`Last used ${M(e.lastUsedAt)}`);return _`<div class="subject" part="subject">
    <p class="title" dir="auto">${rp(e)}</p>
    <p class="muted">${ip(e)} ${t||E(`Its conversation is already gone.`)}</p>
  </div>`}function up(e,t){let[n]=e;if(!n)return y;if(e.length===1)return lp(n);let r=e.filter(e=>e.archived&&e.dueAt===null).length,i=e.filter(k).length,a=[...r>0?[E(T`${j(r)} archived`)]:[],...i>0?[E(T`${j(i)} running`)]:[]];return _`<section>
    ${sp(e.map(e=>op(e,ap(e))),t)}
    ${a.length>0?_`<p class="muted">${E(T`Among them: ${dd(a)}`)}</p>`:y}
  </section>`}var dp=new Set([`attachments`,`spill`,`command-output`]),fp=e=>_`<ul class="amounts">
    ${gf(e).map(({text:e,bytes:t})=>_`<li>${e} <span class="muted">${N(t)}</span></li>`)}
  </ul>`;function pp(e){let t=e.filter(({kind:e})=>e!==`worktree`).flatMap(e=>e.kept??[]);return[...Map.groupBy(t,({reason:e})=>e)].map(([e,t])=>{let n=[...new Map(t.map(e=>[e.paths.join(),e])).values()],r=[...new Set(n.flatMap(e=>e.paths))];if(e!==`shared`)return _`<li>
        <div>${_f(e,r.length)} ${r.map(e=>z({path:e}))}</div>
      </li>`;let i=N(R(n,({bytes:e})=>e));return _`<li>
      ${_f(e,R(n,({count:e})=>e))} <span class="muted">${i}</span>
    </li>`})}function mp({copyScan:e}){return e?e.isComplete?void 0:E(`Any copy in a session that could not be checked`):E(`Looking for sessions that hold a copy…`)}function hp(e){let t=e.copyScan?.traces,n=t??A(e).flatMap(e=>e.traces),r=N(R(n,({bytes:e})=>e)),i=!t&&n.some(({kind:e,count:t})=>dp.has(e)&&t>0),a=t!==void 0||e.selectedCopyIds.size===0,o=mp(e);return _`<section ?hidden=${n.every(({count:e})=>e===0)}>
      <h3>
        ${E(`Deleted for good`)}
        <span class="muted" ?hidden=${!a}>
          ${E(i?T`frees up to ${r}`:T`frees ${r}`)}
        </span>
      </h3>
      ${fp(n)}
    </section>
    <section>
      <h3>${E(`Stays`)}</h3>
      <ul class="amounts">
        <li>${E(`Your project files`)}</li>
        ${n.some(({kind:e})=>e===`worktree`)?_`<li>${E(`The git worktree and its branch`)}</li>`:y}
        ${pp(n)}
        ${i?_`<li>${E(`Any file that another session uses`)}</li>`:y}
        ${o?_`<li>${o}</li>`:y}
      </ul>
    </section>`}var gp=({previews:e},t)=>Map.groupBy(e.values(),t);function _p(e){let t=gc(e),n=t.flatMap(gs),{deleted:r,cleared:i,absent:a,notDeleted:o}=Object.fromEntries(gp(e,({sessionId:t})=>ec(e.outcomes.get(t)))),s=N(R(n,({bytes:e})=>e)),c=Map.groupBy(t.flatMap(_s).filter(nc),({reason:e})=>e);return hd(r&&(e.hasSizes?E(T`Deleted ${L(r)} and freed ${s}.`):E(T`Deleted ${L(r)}.`)),o&&E(T`Kept ${L(o)}.`),i&&E(T`Cleared what was left of ${L(i)}.`),a&&md(a),...[...c].map(([e,t])=>ep(e,new Set(t.flatMap(({paths:e})=>e)).size)),t.some(rc)&&E(`Some data is left.`),n.some(({status:e})=>e===`pending`)&&E(`Clean-up continues in the background.`))}function em(e){return e&&e.outcome!==`deleted`?uf(e):ec(e)===`absent`?uf({code:`session-not-found`}):void 0}function tm(e,t=()=>!0){let n=t=>e.outcomes.get(t);return[...gp(e,({sessionId:n})=>t(n)&&em(e.outcomes.get(n)))].map(([e,t])=>e?_`<section>
          <h3 class="danger">${e}</h3>
          ${cp(t,e,n)}
        </section>`:y)}function nm(e){let t=gc(e),{removed:n,unprocessed:r}=Object.fromEntries(gp(e,({sessionId:t})=>{let n=e.outcomes.get(t);return n?tc(n)?`removed`:`exception`:`unprocessed`}));return _`${n?_`<section>
          <h3>${_p(e)}</h3>
          ${e.hasSizes?fp(t.flatMap(gs)):y}
        </section>`:y}
  ${e.failure?_`<section>
          <p role="alert" class="danger">${B(e.failure)}</p>
          ${r?cp(r,E(`Kept sessions`)):y}
        </section>`:y}
  ${tm(e)} ${np(t)}
  ${n&&e.sessionIds.length>1?_`<section>
          <h3>${E(`Deleted sessions`)}</h3>
          ${cp(n,E(`Deleted sessions`))}
        </section>`:y}`}var rm=(e,t,n,r=!0)=>_`<button
    part=${e}
    aria-disabled=${!r}
    @click=${e=>r&&e.detail<2&&n()}
  >
    ${t}
  </button>`;function im(e){let{state:t}=e,{phase:n,trigger:r}=t,i=(t,n,r,i)=>rm(t,n,()=>e.dispatch({type:i}),r),a=n===`reporting`||n===`reconciling`||r===`retry`,o=n===`deleting`&&t.pendingIds.length>1,s=i(`cancel`,a||t.isStalled&&n!==`previewing`||t.elapsedMs>0?E(`Close`):E(`Cancel`),mc(t),`dismiss`),c=A(t).some(k)?E(`Stop and delete`):E(`Delete`),l=e.offersArchive&&!a&&fc(t),u=e.offersTrash&&!a&&pc(t),d=a&&n!==`reconciling`&&t.pendingIds.length>0;return[o?i(`cancel`,E(`Stop`),!t.isStopping,`stop`):s,o&&t.isStalled?s:y,l?i(`archive`,E(`Archive instead`),n===`confirming`,`archive`):y,u?i(`trash`,af(),n===`confirming`,`trash`):y,d?i(`retry`,E(`Retry`),n===`reporting`,`retry`):y,a?y:i(`delete`,c,n===`confirming`,`delete`)]}function am(e){let{done:t=0,spared:n=0,total:r=1}=e.progress??{};if(r===1)return A(e).some(k)?E(`Stopping its work, then deleting…`):E(`Deleting…`);let i=e.isStopping?E(`Stopping…`):E(`Deleting…`);if(e.isStalled)return i;let[a,o,s]=[t-n,r,n].map(j);return`${i} ${E(n>0?T`${a} of ${o} deleted, ${s} kept`:T`${a} of ${o} deleted`)}`}function om(e){if(e.phase===`deleting`)return am(e);if(e.phase===`reconciling`)return E(`Finding out…`);if(e.phase===`previewing`||e.phase===`archiving`)return e.trigger===`archive`?E(`Archiving…`):E(`Checking what would go…`)}function sm({phase:e,isStalled:t,pendingIds:n}){if(e===`reconciling`)return n.length===1?E(`DSH's answer was lost, so the session may have been deleted. You can close this, and will be told once DSH is back.`):E(`DSH's answer was lost, so these sessions may have been deleted. You can close this, and will be told once DSH is back.`);if(t)return e===`deleting`?E(`DSH isn't answering. The delete may still go through. You can close this, and will be told how it ends.`):ff()}var cm=({done:e,spared:t,total:n})=>_`<progress aria-label=${E(`Deleting`)} max=${n} value=${e<n?e-t:y}></progress>`;function lm(e){let{phase:t,progress:n}=e,[r,i]=[om(e),sm(e)];return _`<div class="status" part="status">
    <div role="status">${r?_`<p>${r}</p>`:y}</div>
    ${t===`deleting`&&n&&n.total>1?cm(n):y}
    ${i?_`<p role="alert" class="danger">${i}</p>`:y}
  </div>`}var um={fork:()=>E(`A fork of it`),continued:()=>E(`Continued from it`),source:()=>E(`It was made from this`),relative:()=>E(`Shares its first messages`),quote:()=>E(`Quotes it`)};function dm(e,t){let{state:n}=t,{sessionId:r,how:i,lastUsedAt:a}=e;return _`<li>
    <label>
      <input
        type="checkbox"
        tabindex="0"
        .checked=${nd(n.selectedCopyIds.has(r))}
        aria-disabled=${!lc(n,e)}
        @click=${e=>{let n=e.target;t.dispatch({type:`copy-toggled`,sessionId:r,isSelected:n.checked}),n.checked=t.state.selectedCopyIds.has(r)}}
      />
      <span>
        <bdi class="title">${F(e)}</bdi>
        <span class="muted">
          ${um[i]?.()} ·
          ${ip(e)}${M(a)}${ap(e)}
        </span>
      </span>
    </label>
  </li>`}function fm(e){let t=cc(e.state);return t.length===0?y:_`<section part="copies">
    <h3 id="copies">${E(`Its text is also in these sessions`)}</h3>
    <p class="muted">${E(`They stay, unless you tick them to delete them too.`)}</p>
    <ul class="titles copies" aria-labelledby="copies">
      ${t.map(t=>dm(t,e))}
    </ul>
  </section>`}function pm(e){let{phase:t,pendingIds:n,sessionIds:r,outcomes:i}=e;return t===`reconciling`?E(`The result is not known yet`):t===`reporting`?_c(e)?n.length===0&&r.every(e=>ec(i.get(e))!==`notDeleted`)?E(`Deleted`):E(`Not everything was deleted`):E(`Nothing was deleted`):n.length===1?E(`Delete this session?`):E(T`Delete ${P.sessions(n.length)}?`)}var mm=e=>_`<p role="alert" class="problem danger">
    ${e.code===`session-changed`?E(`This session has changed since you were asked. Check it, then choose again.`):B(e)}
  </p>`;function hm(e){let t=e.filter(e=>e.kept);return t.length===0?y:_`<p class="danger">
    ${E(T`You marked ${L(t)} as kept. Deleting overrides that.`)}
  </p>`}function gm(e){let{state:t}=e,n=A(t),r=new Set(t.pendingIds),i=n.flatMap(e=>e.activity);return _`${up(sc(t),E(`Sessions to delete`))} ${hm(n)}
  ${fm(e)}
  ${i.length>0?_`<p class="danger">${E(T`Still running: ${tp(i)}. Deleting stops it.`)}</p>`:y}
  ${tm(t,e=>!r.has(e))} ${n.length>0?hp(t):y}`}function _m(e){let{state:t}=e,{phase:n,trigger:r,failure:i,previews:a,pendingIds:o,copyScan:s}=t;return n===`reporting`?nm(t):n===`reconciling`||n===`previewing`&&r===`retry`?up(A(t).map(e=>({...e,activity:[]})),E(`Sessions to delete`)):_`${i?mm(i):y}
  ${ou([n,a,o,s,ns()],()=>gm(e))}`}var eh=e=>_`<h2 id="heading" part="heading" aria-live="polite"><slot name="heading">${pm(e.state)}</slot></h2>
    ${lm(e.state)}
    <div id="body" class="body" part="body" tabindex="0" aria-busy=${e.state.phase===`previewing`}>
      ${_m(e)}
      <slot></slot>
    </div>
    <div class="footer" part="footer">${im(e)}</div>`,th=e=>e.notice===`archived`?E(T`Archived ${L(dc(e))}.`):_p(e),nh={trash:`M2 4h12M6 4V2h4v2M3.5 4l.7 10h7.6l.7-10M6.5 7v4.5M9.5 7v4.5`,delete:`M5.3 1.5h5.4l3.8 3.8v5.4l-3.8 3.8H5.3l-3.8-3.8V5.3zM5.7 5.7l4.6 4.6M10.3 5.7l-4.6 4.6`,manager:`M2.5 4h1M6 4h7.5M2.5 8h1M6 8h7.5M2.5 12h1M6 12h7.5`},rh=e=>_`<svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d=${e} /></svg>`,V={trash:rh(nh.trash),delete:rh(nh.delete),manager:rh(nh.manager),close:rh(`M3.5 3.5l9 9M12.5 3.5l-9 9`),refresh:rh(`M13.5 2.5v3h-3M13.2 5.5A5.7 5.7 0 1 0 13.7 8.5`),previous:rh(`M10 3.5L5.5 8l4.5 4.5`),next:rh(`M6 3.5L10.5 8 6 12.5`)},ih=5e3,ah=15e3,oh=({key:e,ctrlKey:t,metaKey:n,shiftKey:r,altKey:i})=>e.toLowerCase()===`z`&&(ti()?n:t)&&!r&&!i,sh=class{#e;#t;#n;#r;#i;constructor(e,{isBackground:t=!1}={}){this.#t=t,this.#e=e,e.addController(this)}get#a(){return this.#e.renderRoot.querySelector(`[part="notice"]`)}get#o(){return this.#t&&hi()}set(e){this.#e.hasUpdated&&this.#a?.matches(`:focus-within`)&&this.#i?.(),this.#s(),this.#n=e,this.#e.requestUpdate()}dismiss(){this.#n?.onDismiss?.(),this.set(void 0)}render(){let{renderText:e,undo:t,actions:n=[],isPersistent:r,isPending:i}=this.#n??{},a=ti()?`⌘Z`:`Ctrl+Z`,o=[_`<div aria-hidden="true">${e?.()}</div>`,n.map(({getLabel:e,run:t})=>_`<button class="action" @click=${t}>${e()}</button>`),t&&_`<button part="undo" @click=${t}>
          ${E(`Undo`)} <kbd class="muted" aria-hidden="true">${a}</kbd>
        </button>`,t||r?_`<button aria-label=${E(`Dismiss`)} @click=${()=>this.dismiss()}>${V.close}</button>`:y],s=[i?y:e?.(),t&&` ${E(T`Press ${a} to undo.`)}`];return _`<div popover="manual" part="notice" class=${i?`pending`:``} @keydown=${this.#u}
        @focusin=${this.#d}>${o}</div>
      <div role="status" class="visually-hidden">${s}</div>`}hostUpdated(){if(!this.#e.isConnected)return;let e=this.#n;if(this.#a?.togglePopover(e!==void 0&&!this.#o),this.#t||gi(this,e!==void 0),!e||this.#r)return;let{signal:t}=this.#r=new AbortController;(e.undo||e.isPersistent)&&(this.#i=fi()),e.undo&&this.#c(e.undo,t),!e.isPersistent&&!e.isPending&&this.#l(e.undo?ah:ih,t)}hostDisconnected(){this.#s(),gi(this,!1),this.#n?.undo&&this.dismiss()}#s(){this.#r?.abort(),this.#r=void 0}#c(e,t){let n=new AbortController,r={capture:!0,signal:AbortSignal.any([t,n.signal])};addEventListener(`keydown`,t=>{!oh(t)||this.#o||(t.preventDefault(),t.stopPropagation(),e())},r),addEventListener(`beforeinput`,()=>n.abort(),r)}#l(e,t){let n=()=>{t.aborted||(this.#a?.matches(`:hover, :focus-within`)?this.#l(ih,t):this.dismiss())};requestAnimationFrame(()=>setTimeout(n,e))}#u=e=>{e.key===`Escape`&&(e.preventDefault(),e.stopPropagation(),this.dismiss())};#d=({relatedTarget:e})=>{this.#t&&e instanceof Element&&!this.#a?.contains(e)&&(this.#i=fi(e))}},ch=({kind:e})=>![`terminal`,`plugin`,`unknown`].includes(e);function lh({failure:e}){return e?e.code===`invalid-field`?E(`A subagent goes only with its session.`):uf(e):E(`It is in the trash already.`)}function uh(e,t){let n=[...Map.groupBy(t,lh)].map(([e,t])=>{let n=L(t.map(({session:e})=>e));return _`<p>${E(T`Did not move ${n}.`)} ${e} ${z(t[0]?.failure)}</p>`});return _`${e.length>0?E(T`Moved ${L(e)} to the trash.`):y} ${n}`}var dh=e=>({renderText:e,isPersistent:!0}),H={moving:{renderText:()=>E(`Moving to the trash…`),isPending:!0},undoing:{renderText:()=>E(`Restoring…`),isPending:!0},stalled:dh(ff),reconciling:dh(()=>E(`DSH's answer was lost. Finding out what was moved to the trash…`)),failed:e=>dh(()=>_`${E(`Nothing was moved.`)} ${B(e)}`),undoFailed:(e,t)=>({...dh(()=>df(e)),undo:t}),result(e,t,n){return e.length+t.length===0?void 0:{renderText:()=>uh(e,t),isPersistent:t.length>0,undo:e.length>0?n:void 0}},undone:(e,{sessionIds:t,untrashed:n})=>({renderText:()=>gd(e,t,n)})};function fh(e){let t=L(e);return e.every(({kept:e})=>e)?E(T`You marked ${t} as kept. Moving to the trash removes that mark.`):E(T`You marked ${t}, or a subagent, as kept. Moving to the trash removes that mark.`)}function ph(e,t,n){let r=e.filter(({endsKeep:e})=>e),{worktree:i,stopped:a,blocking:o}=Object.groupBy(e.flatMap(({activity:e})=>e),e=>e.kind===`worktree`?`worktree`:ch(e)?`stopped`:`blocking`),s=[r.length>0&&fh(r),a&&E(T`This stops ${tp(a)}. Restoring does not start that again.`),i&&E(`DSH may remove the git worktree. Restoring does not bring that back.`),o&&E(T`Until it ends, this holds up the deletion: ${tp(o)}.`)],c=e.map(e=>({...e,activity:e.activity.filter(({kind:e})=>e!==`worktree`)}));return _`<h2 id="heading" part="heading">${e.length===1?E(`Move this session to the trash?`):E(T`Move ${P.sessions(e.length)} to the trash?`)}</h2>
    <div id="body" class="body" part="body" tabindex="0">
      ${up(c,E(`Sessions to move`))}
      ${s.map(e=>e?_`<p class="danger">${e}</p>`:y)}
      ${t>0?_`<p class="muted">${E(T`Already moved: ${P.sessions(t)}.`)}</p>`:y}
    </div>
    <div class="footer" part="footer">
      ${rm(`cancel`,E(t>0?`Skip`:`Cancel`),()=>n(!1))}
      ${rm(`trash`,a?E(`Stop and move to trash`):af(),()=>n(!0))}
    </div>`}function mh(e){return!e.archived&&ac(e)?{...e,activity:[...e.activity,{kind:`worktree`}]}:e}var hh=({activity:e})=>e.length>0;function gh(e){let t=e.some(hh);return e.map(e=>({...e,endsKeep:t&&e.exemptions.includes(`kept`)}))}function _h({endpoint:e,showNotice:t},n,r,i){return t(i),hr(e,e=>t(e?H.stalled:i),C(e,n,r))}async function eg(e,t){let{emit:n,showNotice:r}=t;try{let i=await _h(t,`restore`,{sessionIds:O(e),undo:!0},H.undoing);i.untrashed.length>0&&n(`session-purge-restore`,{sessionIds:i.untrashed}),r(H.undone(e,i))}catch(i){let a=S(i);n(`session-purge-error`,a),r(H.undoFailed(a,()=>eg(e,t)))}}var tg=class{#e;#t=[];#n=[];constructor(e){this.#e=e}async run(e){try{let t=gh(await this.#r(e));for(;t.length>0&&await this.#i(t);)t=await this.#a(t);this.#e.showNotice(H.result(this.#t,this.#n,()=>eg(this.#t,this.#e)))}catch(e){this.#l(S(e))}return O(this.#t)}async#r(e){let{sessions:t}=await _h(this.#e,`preview`,e,H.moving),n=[];for(let e of t)e.exists?e.changed?this.#c(e,{code:`session-changed`,message:`The session changed after it was shown.`}):e.dueAt===null?n.push(mh(e)):this.#n.push({session:e}):this.#c(e,{code:`session-not-found`,message:`There is no such session.`});return n}async#i(e){if(!e.some(e=>e.endsKeep||hh(e)))return!0;let t=this.#e.confirm(e,this.#t.length);if(t)return t;for(let t of e)t.endsKeep?this.#c(t,{code:`session-kept`,message:`The session or a subagent is kept.`}):this.#c(t,{code:`session-active`,message:`The session has running work.`});return!1}async#a(e){let t=new Map((await this.#o(e)).map(e=>[e.sessionId,e])),n=e.filter(({sessionId:e})=>!t.has(e));this.#t.push(...n),n.length>0&&this.#e.emit(`session-purge-trash`,{sessionIds:O(n)});let r=[];for(let n of e){let e=t.get(n.sessionId);e?.activity?.length?r.push({...n,activity:e.activity}):e?.code===`session-kept`&&!n.endsKeep?r.push({...n,endsKeep:!0}):e&&this.#c(n,e)}return r}async#o(e){let t=O(e),n=e.map(({revision:e})=>e),r=O(e.filter(hh)),i=O(e.filter(({endsKeep:e})=>e)),a={sessionIds:t,revisions:n,stop:r,endKeep:i.length>0&&i};try{let{outcomes:e}=await _h(this.#e,`trash`,a,H.moving);return e.filter(e=>e.outcome===`refused`)}catch(e){let n=S(e);return(sr(n)?await this.#s(t):t).map(e=>({...n,sessionId:e}))}}async#s(e){let{endpoint:t,showNotice:n}=this.#e;n(H.reconciling);let{sessions:r}=await gr(async()=>(await C(t,`gone`,{sessionIds:e}),C(t,`preview`,{sessionIds:e})));return O(r.filter(({dueAt:e})=>e===null))}#c(e,t){this.#n.push({session:e,failure:t}),this.#e.emit(`session-purge-error`,{...t,sessionId:e.sessionId})}#l(e){this.#e.emit(`session-purge-error`,e),this.#e.showNotice(H.failed(e))}};function U(e,t,n,r){var i=arguments.length,a=i<3?t:r===null?r=Object.getOwnPropertyDescriptor(t,n):r,o;if(typeof Reflect==`object`&&typeof Reflect.decorate==`function`)a=Reflect.decorate(e,t,n,r);else for(var s=e.length-1;s>=0;s--)(o=e[s])&&(a=(i<3?o(a):i>3?o(t,n,a):o(t,n))||a);return i>3&&a&&Object.defineProperty(t,n,a),a}function ng({sessionIds:e,revisions:t}){if(!Array.isArray(e)||e.length===0)throw TypeError(`Set sessionId, or sessionIds to an array of ids.`);if(t&&t.length!==e.length)throw TypeError(`revisions must have the same length as sessionIds.`)}var rg=class extends b{static{this.styles=hs}#e;#t;#n;constructor(){super(),this.endpoint=nr,this.archivedOnly=!1,this.noTrash=!1,this.#e=new IntersectionObserver(()=>{this.#i()||this.#t.content?.detach()}),this.#t=new ea(this,{emitsToggle:!0,onCancel:e=>e.dismiss(),onDetach:e=>e.detach(),onOpen:()=>this.#r(),onClose:()=>this.#e.disconnect()}),this.#n=new sh(this),this.addController(new os(this))}async show(e){let t=e?.sessionIds??this.sessionIds??(this.sessionId?[this.sessionId]:[]),n=e?.revisions;if(ng({sessionIds:t,revisions:n}),this.isConnected&&this.performUpdate(),!this.#a())throw new DOMException(`The dialog is already open, is hidden, or is not in a document.`,`InvalidStateError`);let{endpoint:r,archivedOnly:i,archive:a}=this,o=!a&&!this.noTrash,s=ei(this),c=new tu({sessionIds:t,revisions:n},{endpoint:r,archivedOnly:i,archive:a,offersTrash:o,emit:s,onChange:()=>this.#l(c.state,l)}),l={render:()=>eh(c),dismiss:()=>c.dispatch({type:`dismiss`}),detach:()=>c.dispatch({type:`detached`})};return this.#c(l),c.result}async moveToTrash({sessionIds:e,revisions:t}){return ng({sessionIds:e,revisions:t}),new tg({endpoint:this.endpoint,emit:ei(this),confirm:(e,t)=>this.#u(e,t),showNotice:e=>this.#n.set(e)}).run({sessionIds:e,revisions:t})}render(){return _`<dialog
        part="dialog"
        role="alertdialog"
        aria-labelledby="heading"
        aria-describedby="body"
        @keydown=${this.#o}
      >
        ${this.#t.content?.render()??y}
      </dialog>
      ${this.#n.render()}`}updated(){let{dialog:e,isOpen:t}=this.#t;t&&e&&(this.#e.observe(e),e.matches(`:focus-within`)||this.#r())}#r(){this.#t.dialog?.querySelector(`button`)?.focus()}#i(){return this.shadowRoot?.querySelector(`.visually-hidden`)?.checkVisibility()??!1}#a(){return!this.#t.isOpen&&this.#i()}#o(e){if(e.key===`Enter`&&e.repeat&&e.preventDefault(),e.key!==`Tab`)return;let t=[...this.#t.dialog?.querySelectorAll(`[tabindex], button`)??[]];e.shiftKey&&t.reverse(),e.target===t.at(-1)&&(e.preventDefault(),t[0]?.focus())}#s(e){this.#t.content===e&&this.#t.close()}#c(e){this.#n.set(void 0),this.#t.open(e)}#l(e,t){e.notice&&this.#n.set({renderText:()=>th(e)}),this.requestUpdate(),e.isOpen||(this.#s(t),e.trigger===`trash`&&this.moveToTrash(hc(e)))}#u(e,t){if(this.#a())return new Promise(n=>{let r=e=>{this.#s(i),n(e)},i={render:()=>ph(e,t,r),dismiss:()=>r(!1),detach:()=>r(!1)};this.#c(i)})}};U([x()],rg.prototype,`endpoint`,void 0),U([x({attribute:`session-id`})],rg.prototype,`sessionId`,void 0),U([x({attribute:!1})],rg.prototype,`sessionIds`,void 0),U([x({attribute:`archived-only`,type:Boolean})],rg.prototype,`archivedOnly`,void 0),U([x({attribute:!1})],rg.prototype,`archive`,void 0),U([x({attribute:`no-trash`,type:Boolean})],rg.prototype,`noTrash`,void 0);var ig=1e3,ag=1e4,og=3650,sg={INITIAL:0,PENDING:1,COMPLETE:2,ERROR:3},cg=Symbol(),lg=class{get taskComplete(){return this.t||=this.i===1?new Promise(((e,t)=>{this.o=e,this.h=t})):this.i===3?Promise.reject(this.l):Promise.resolve(this.u),this.t}constructor(e,t,n){this.p=0,this.i=0,(this._=e).addController(this);let r=typeof t==`object`?t:{task:t,args:n};this.v=r.task,this.j=r.args,this.m=r.argsEqual??ug,this.k=r.onComplete,this.A=r.onError,this.autoRun=r.autoRun??!0,`initialValue`in r&&(this.u=r.initialValue,this.i=2,this.O=this.T?.())}hostUpdate(){!0===this.autoRun&&this.S()}hostUpdated(){this.autoRun===`afterUpdate`&&this.S()}T(){if(this.j===void 0)return;let e=this.j();if(!Array.isArray(e))throw Error(`The args function must return an array`);return e}async S(){let e=this.T(),t=this.O;this.O=e,e===t||e===void 0||t!==void 0&&this.m(t,e)||await this.run(e)}async run(e){let t,n;e??=this.T(),this.O=e,this.i===1?this.q?.abort():(this.t=void 0,this.o=void 0,this.h=void 0),this.i=1,this.autoRun===`afterUpdate`?queueMicrotask((()=>this._.requestUpdate())):this._.requestUpdate();let r=++this.p;this.q=new AbortController;let i=!1;try{t=await this.v(e,{signal:this.q.signal})}catch(e){i=!0,n=e}if(this.p===r){if(t===cg)this.i=0;else{if(!1===i){try{this.k?.(t)}catch{}this.i=2,this.o?.(t)}else{try{this.A?.(n)}catch{}this.i=3,this.h?.(n)}this.u=t,this.l=n}this._.requestUpdate()}}abort(e){this.i===1&&this.q?.abort(e)}get value(){return this.u}get error(){return this.l}get status(){return this.i}render(e){switch(this.i){case 0:return e.initial?.();case 1:return e.pending?.();case 2:return e.complete?.(this.value);case 3:return e.error?.(this.error);default:throw Error(`Unexpected status: `+this.i)}}},ug=(e,t)=>e===t||e.length===t.length&&e.every(((e,n)=>!ce(e,t[n]))),dg=({error:e})=>e===void 0?void 0:S(e),W=(e,t,n)=>new lg(e,{autoRun:!1,task:(e,{signal:n})=>t(n),onComplete:n}),fg=class{#e;#t=0;constructor(e){this.#e=e}get isStalled(){return this.#t>0}call(e,t,n){let{endpoint:r}=this.#e;return hr(r,e=>{this.#t+=e?1:-1,this.#e.requestUpdate()},C(r,e,t,n))}getExportUrl(e){let t=new URLSearchParams({sessionId:e,includeDescendants:`true`});return`${this.#e.endpoint.replace(/[^/]+\/?$/,``)}api/session.export?${t}`}},pg=t`
  /* Controls and headings don't inherit these by default. */
  :where(:not(option)) {
    color: inherit;
    font: inherit;
    letter-spacing: inherit;
    text-align: inherit;
    word-spacing: inherit;
  }
  ${ps}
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
    ${fs}
    ${us}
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
`,G=[pg,t`
    :host {
      display: contents;
    }
  `],K=(e,t,{icon:n,name:r,disabled:i=!1,danger:a,quiet:o,expanded:s,pressed:c,allowsDoubleClick:l}={})=>_`<button
    type="button"
    class="${n?`square`:``} ${n||o?`quiet`:``} ${a?`danger`:``}"
    title=${n?e:y}
    aria-label=${r??e}
    aria-disabled=${i}
    aria-expanded=${s??y}
    aria-pressed=${c??y}
    @click=${e=>i||e.detail>1&&!l||t()}
  >
    ${n??e}
  </button>`,mg=e=>e.target.value,hg=(e,t,{name:n,isMixed:r=!1,disabled:i=!1}={})=>_`<input
    type="checkbox"
    aria-label=${n??y}
    ?disabled=${i}
    .checked=${nd(e)}
    .indeterminate=${nd(r)}
    @click=${e=>t(e.target.checked,e)}
  />`,gg=(e,t,n,r)=>_`<input
    class="days"
    inputmode="numeric"
    autocomplete="off"
    aria-label=${r??y}
    aria-invalid=${!t}
    .value=${nd(e)}
    @input=${e=>n(mg(e))}
  />`,q=(e,t=y)=>_`<div class="note">
    <div>${e}</div>
    ${t}
  </div>`,J=(e,t=y)=>_`<div class="note error">
    <div role="alert">${e}</div>
    ${t}
  </div>`,Y=e=>_`<p class="empty" role="status">${e}</p>`,_g=({sessions:e})=>K(E(`Refresh`),()=>e.reload(),{icon:V.refresh}),e_=({sessions:e})=>K(E(`Retry`),()=>e.reload()),t_=(e,t)=>J(B(e),e_(t));function n_(e,{mutations:t}){let n=t.getFailure(e);return n?J(df(n)):y}var r_=(e,t,n,r)=>_`<dialog class="prompt" role="alertdialog" aria-label=${e}>
    <h3>${e}</h3>
    ${t}
    <div class="buttons">${K(E(`Cancel`),n)} ${r}</div>
  </dialog>`;function i_({api:e,mutations:t}){let{notice:n}=t;return _`<div class="toasts">
    ${e.isStalled?_`<p class="stall-alert toast note error" role="alert">${ff()}</p>`:y}
    <div class="notice ${n?`toast note`:`visually-hidden`} ${n?.isError?`error`:``}">
      <div role="status">${n?.renderText()}</div>
      ${n?.action?K(n.action.getLabel(),n.action.run):y}
      ${n?K(E(`Dismiss`),()=>t.showNotice(void 0),{icon:V.close}):y}
    </div>
  </div>`}var a_=`.bulk, .toast`;function o_(){let e=oi();if(!e?.matches(`:focus-visible`)||e.closest(a_))return;let{top:t,bottom:n,left:r,right:i}=e.getBoundingClientRect(),a=e=>e.bottom>t&&e.top<n&&e.right>r&&e.left<i;for(let t of w(e)){if(t instanceof HTMLDialogElement)return;if((t instanceof ShadowRoot?[...t.querySelectorAll(a_)]:[]).some(e=>a(e.getBoundingClientRect())))return e.scrollIntoView({block:`center`})}}var s_=()=>requestAnimationFrame(o_),c_=class{#e;#t;constructor(e){this.#e=e,e.addController(this)}hostConnected(){this.#e.renderRoot.addEventListener(`focusin`,s_)}hostUpdate(){this.#t=this.#e.shadowRoot?.activeElement?fi():void 0}hostUpdated(){this.#e.shadowRoot?.activeElement||this.#t?.()}},X=class extends b{constructor(){super(),this.isActive=!0,this.addController(new c_(this))}reload(){}connectedCallback(){super.connectedCallback(),this.context.sessions.features.add(this),this.reload()}disconnectedCallback(){super.disconnectedCallback(),this.context.sessions.features.delete(this)}render(){return this.isActive?this.renderContent():y}};U([x({attribute:!1,hasChanged:()=>!0})],X.prototype,`context`,void 0),U([x({attribute:!1})],X.prototype,`isActive`,void 0);var l_=864e5,u_=({exemptions:e})=>e.length>0,d_=({lastUsedAt:e},t,n)=>n-e>t*l_,Z=({dueAt:e})=>e!==null,f_=e=>e.flatMap(({workspace:e,sessions:t})=>t.map(t=>({...t,workspace:e}))),p_=(e,t)=>e.filter(({sessionId:e})=>!t.has(e)),m_=class{#e;#t;#n;constructor(e,t){this.features=new Set,this.byId=new Map,this.#t=e;let n=e=>t.call(`usage`,{},{signal:e}).catch(t=>{throw e.aborted||(this.usage=void 0),t});this.#n={list:W(e,e=>t.call(`list`,{scope:`all`,blanks:`true`},{signal:e}),({groups:e})=>this.rows=f_(e)),status:W(e,e=>t.call(`status`,{},{signal:e})),presets:W(e,e=>t.call(`presets`,{},{signal:e})),rules:W(e,e=>t.call(`rules`,{},{signal:e,isGet:!0}),e=>this.rules=e),usage:W(e,n,e=>{this.usage={...e,byId:new Map(e.sessions.map(e=>[e.sessionId,e]))}})},e.addController(this)}get status(){return this.#n.status.value}get presets(){return this.#n.presets.value?.presets??[]}get isLoading(){return[this.#n.list,this.#n.status].some(({status:e})=>e===sg.PENDING)}getFailure(e){return dg(this.#n[e])}getBytes({sessionId:e}){return this.usage?.byId.get(e)?.bytes}isDamaged({sessionId:e,damaged:t}){return t||this.usage?.byId.get(e)?.damaged===!0}hostConnected(){let{signal:e}=this.#e=new AbortController,t=()=>document.hidden||this.reload();document.addEventListener(`visibilitychange`,t,{signal:e}),addEventListener(`focus`,t,{signal:e}),this.#t.hasUpdated&&this.reload()}hostDisconnected(){this.#e?.abort()}indexRows(){let e=[...this.features].flatMap(e=>e.extraRows??[]);this.byId=new Map([...e,...this.rows??[]].map(e=>[e.sessionId,e]))}async reload(){let{usage:e,...t}=this.#n;await Promise.all([...Object.values(t).map(e=>e.run()),...[...this.features].map(e=>e.reload?.())]),this.#t.isConnected&&e.run()}patchRows(e,t){let n=new Set(e);this.rows=this.rows?.map(e=>n.has(e.sessionId)?{...e,...t}:e)}evict(e){this.rows&&=p_(this.rows,e),this.usage=void 0;for(let t of this.features)t.handleDeleted?.(e)}},h_=e=>u_(e)&&!Z(e),g_={kept:{getBadge:({kept:e})=>E(e?`Kept`:`Subagent kept`),describeCount:e=>E(T`${e} kept`)},pinned:{getBadge:()=>E(`Pinned`),describeCount:e=>E(T`${e} pinned`)},running:{getBadge:()=>E(`Running`),describeCount:e=>E(T`${e} running`)},scheduled:{getBadge:()=>E(`Scheduled`),describeCount:e=>E(T`${e} scheduled`)},restored:{getBadge:()=>E(`Recently restored`),describeCount:e=>E(T`${e} recently restored`)},unreadable:{getBadge:()=>E(`Unreadable`),describeCount:e=>E(T`${e} unreadable`)}},__=Object.keys(g_);function e1(e,t){let n=new Set(h_(e)?e.exemptions:[]);return e.running&&n.add(`running`),t&&n.delete(`unreadable`),__.filter(e=>n.has(e)).map(t=>g_[t].getBadge(e))}function t1(e){let t=Map.groupBy(e,({exemptions:e})=>__.find(t=>e.includes(t)));return dd(__.flatMap(e=>{let n=t.get(e)?.length;return n?g_[e].describeCount(j(n)):[]}))}var n1=(e,t)=>E(T`${e}: ${I(t)}`),r1={person:()=>E(`You`),model:()=>E(`Model`),reasoning:()=>E(`Reasoning`),"tool-input":()=>E(`Tool call`),"tool-output":()=>E(`Tool output`),summary:()=>E(`Summary`),context:()=>E(`Context`),title:()=>E(`Title`),note:()=>E(`Your note`)},i1=(e,t)=>e===`person`&&t?E(`Prompt`):r1[e]?.()??e;function a1(e){return E(e===`log`||e===`subagents`?`Conversations`:e===`attachments`?`Images and uploads`:e===`spill`||e===`command-output`?`Long command output`:`Other data`)}var o1={standard:()=>E(`Standard mode`),code:()=>E(`PTC mode`),ptc:()=>E(`PTC mode`),minimal:()=>E(`Minimal mode`),cordis:()=>E(`Creator mode`)};function s1({id:e,name:t,trust:n}){return(n===void 0?t===e:n===`system`)&&Object.hasOwn(o1,e)&&o1[e]?.()||t}var c1=class{#e;constructor(e){let t=new Map(e.flatMap(e=>e?[[e.id,e]]:[]));this.all=[...t.values()].toSorted((e,t)=>e.title.localeCompare(t.title)||e.path.localeCompare(t.path)),this.#e=Map.groupBy(this.all,({title:e})=>e)}getName(e){return e?(this.#e.get(e.title)??[]).length>1?`${e.title} (${e.path})`:e.title:E(`Ungrouped`)}},l1=({workspace:e,folder:t},n)=>e||!t?n.getName(e):t,u1=36e5;function d1(e){if(e<=0)return E(`due now`);let t=Math.floor((e+u1)/l_);return E(t>0?T`${P.days(t)} left`:`less than a day left`)}var f1=e=>_`<span title=${M(e)}>${E(`In the trash`)} · ${d1(e-Date.now())}</span>`;function p1(e,t){let{archived:n,dueAt:r,blank:i,preset:a}=e,o=[r===null?n&&E(`Archived`):f1(r),...e1(e,t.isDamaged(e)),i&&E(`Blank`)],s=[t.isDamaged(e)&&E(`Log damaged`),a?.state===`missing`&&E(T`Preset missing: ${a.id}`),a?.state===`broken`&&E(T`Preset broken: ${a.id}`)];return[o.filter(Boolean).map(e=>_`<span class="badge">${e}</span>`),s.filter(Boolean).map(e=>_`<span class="badge danger">${e}</span>`)]}var m1=Symbol(`sweep`),h1=Symbol(`files`),g1=1e3,_1=20,e0={"archive-mark":()=>E(`archive entry`),seat:()=>E(`workspace entry`),pin:()=>E(`pin`),marks:()=>E(`trash or keep mark`),"projection-cache":()=>E(`saved title`),feedback:()=>E(`ratings and notes`),schedules:()=>E(`scheduled tasks`),spill:()=>E(`long command output`),"command-output":()=>E(`long command output`),quarantine:()=>E(`unfinished delete`)},t0=t`
  .intro {
    flex-wrap: nowrap;
  }
`,n0=e=>dd([...new Set(e.map(e=>e0[e]?.()??E(`other data`)))]),r0=e=>N(R(e,({bytes:e})=>e));function i0({removed:e,kept:t}){let{failed:n=[],"not-stray":r}=Object.groupBy(t,({reason:e})=>e);return _`${hd(e.length>0?E(T`Deleted ${P.files(e.length)} and freed ${r0(e)}.`):E(`No file was deleted.`),r&&E(T`Kept ${P.files(r.length)} that may be in use after all.`),n.length>0&&E(T`Could not delete ${P.files(n.length)}:`))}${n.slice(0,_1).map(z)}`}var a0=class extends X{constructor(...e){super(...e),this.extraRows=[],this.#t=new Set,this.#n=new ea(this),this.#r=W(this,async e=>this.isConnected?this.context.api.call(`stray-files`,{},{signal:e}):void 0),this.#i=W(this,async e=>this.isConnected?this.context.api.call(`sweep`,{dryRun:!0},{signal:e}):void 0,e=>{this.#e=e?.leftovers.slice(0,ag),this.extraRows=e?.orphanedSubagents.map(e=>({...e,workspace:null}))??[],this.context.requestUpdate()})}static{this.styles=[G,t0]}#e;#t;#n;#r;#i;async reload(){await Promise.all([this.#i.run(),this.#r.run()])}handleDeleted(e){this.extraRows=p_(this.extraRows,e)}closeModal(){return this.#n.close()}disconnectedCallback(){super.disconnectedCallback(),this.reload()}async#a(e){let{api:t,mutations:n,actions:r}=this.context;await n.run([m1],async()=>{let{outcomes:n}=await t.call(`sweep`,{dryRun:!1,sessionIds:e});r.applyOutcomes(n);let i=n.filter(e=>e.outcome===`deleted`&&tc(e)).length;return{renderText:()=>_`${E(i>0?T`Cleared ${P.leftovers(i)}.`:`Nothing was cleared.`)} ${np(n)}`}})}async#o(e){let{api:t,mutations:n}=this.context;this.closeModal(),this.#s(e,!1),await n.run([h1],async()=>{let n=await t.call(`remove-files`,{paths:e.map(({path:e})=>e)});return{renderText:()=>i0(n)}})}#s(e,t){for(let{path:n}of e)this.#t[t?`add`:`delete`](n);this.requestUpdate()}renderContent(){let e=dg(this.#i);if(e)return t_(e,this.context);let t=this.#e;if(!t)return Y(E(`Loading…`));let n=this.#r.value,r=n?.files.length===0&&!n.withheld,i=r&&t.length+this.extraRows.length===0;return _`<div class="line intro">
        <p class="muted">${E(`What is still on the disk, but belongs to no session.`)}</p>
        ${_g(this.context)}
      </div>
      ${i?Y(E(`No leftovers were found.`)):y}
      ${t.length>0?this.#c(t):y}
      ${this.extraRows.length>0?this.#l():y}
      ${r&&!this.context.mutations.getFailure(h1)?y:this.#u(n)}`}#c(e){let{context:t}=this,n=E(T`Clear ${P.leftovers(e.length)}`),r={danger:!0,disabled:t.mutations.isPending(m1)};return _`<section class="stack">
      <div class="line">
        <h3>${E(`Left by sessions that are gone`)} <span class="muted">${r0(e)}</span></h3>
        ${K(n,()=>this.#a(O(e)),r)}
      </div>
      ${n_(m1,t)}
      <ul class="scroller lines" tabindex="0" aria-label=${E(`Leftovers`)}>
        ${e.map(({sessionId:e,title:n,kinds:r,bytes:i})=>_`<li>
        <div class="description">
          <bdi>${n??e}</bdi>
          <p class="muted">${n0(r)}</p>
          ${n_(e,t)}
        </div>
        <span class="size">${N(i)}</span>
      </li>`)}
      </ul>
    </section>`}#l(){return _`<section class="stack">
      <div>
        <h3>${E(`Subagents whose session is gone`)}</h3>
        <p class="muted">${E(`These hold real conversations, so they go only if you choose them.`)}</p>
      </div>
      <session-purge-manager-list .context=${this.context} .orphans=${this.extraRows}></session-purge-manager-list>
    </section>`}#u(e){let t=dg(this.#r),n=E(`None is offered, because a log that cannot be read may name any of them.`);return _`<section class="stack">
      <div>
        <h3>${E(`Files that no session names`)}</h3>
        <p class="muted">
          ${E(`Uploads and command output that this DSH left behind. Only what you tick is deleted.`)}
        </p>
      </div>
      ${n_(h1,this.context)} ${t?J(B(t)):y}
      ${e||t?y:_`<p class="muted" role="status">${E(`Loading…`)}</p>`}
      ${e?.withheld?q(_`${n} ${z(e.withheld)}`):y}
      ${e?.files.length?this.#d(e.files):y} ${this.#f()}
    </section>`}#d(e){let t=e.toSorted((e,t)=>t.bytes-e.bytes).slice(0,g1),n=t.filter(({path:e})=>this.#t.has(e)),r=n.length===t.length,i=n.length>0&&!r,a=n.length===0||this.context.mutations.isPending(h1),o={danger:!0,name:E(`Delete selected files`),disabled:a};return _`<div class="line">
        <label class="checkbox-label">
          ${hg(r,e=>this.#s(t,e),{isMixed:i})}
          ${E(T`Select ${P.files(t.length)}, ${r0(t)}`)}
        </label>
        ${K(E(`Delete`),()=>this.#n.open(n),o)}
      </div>
      <ul class="scroller" aria-label=${E(`Files that no session names`)}>
        ${t.map(e=>_`<li>
        <label class="checkbox-label">
          ${hg(this.#t.has(e.path),t=>this.#s([e],t))}
          <span class="description">
            ${a1(e.kind)} <span class="muted">${fd(e.modifiedAt)}</span>
            <code class="muted">${e.path}</code>
          </span>
          <span class="size">${N(e.bytes)}</span>
        </label>
      </li>`)}
      </ul>
      ${e.length>t.length?_`<p class="muted">${E(T`These are the largest of ${j(e.length)}.`)}</p>`:y}`}#f(){let e=this.#n.content;return e?r_(E(T`Delete ${P.files(e.length)}?`),_`<p>${E(T`This frees ${r0(e)}, and cannot be undone.`)}</p>`,()=>this.closeModal(),K(E(`Delete`),()=>this.#o(e),{danger:!0})):y}},o0={workspace:void 0,unusedDays:``},s0=(e,{isSearching:t})=>t||!Z(e)&&(!e.blank||e.archived),c0={all:s0,"not-archived":(e,t)=>!e.archived&&s0(e,t),archived:(e,t)=>e.archived&&s0(e,t),trash:Z,blank:e=>e.blank&&!Z(e),damaged:(e,{sessions:t})=>t.isDamaged(e)},l0=e=>Object.hasOwn(c0,e),u0=e=>e.normalize(`NFKC`).toLowerCase();function d0(e){let t=u0(e).trim();return/^\d*$/.test(t)?Number(t):void 0}function f0(e){let t=u0(e).split(/\s+/).filter(Boolean);return e=>t.every(t=>u0(F(e)).includes(t)||t===u0(e.sessionId))}function p0(e,t,n){let r=({sessionId:e})=>n?.byId.get(e)?.bytes??0,i={newest:(e,t)=>t.lastUsedAt-e.lastUsedAt,oldest:(e,t)=>e.lastUsedAt-t.lastUsedAt,largest:(e,t)=>r(t)-r(e)||i.newest(e,t)};return e.toSorted(i[t])}var m0=class{#e;#t;#n;constructor(e,t){this.query={view:`archived`,sort:`newest`,showsSelection:!1,...o0},this.searchText=``,this.searchHits=new Map,this.matches=[],this.#e={},this.#t=e,this.#n=t}applyQuery(){this.matches=this.#i();let{workspace:e,unusedDays:t}=this.query,[n,r]=[d0(t),Date.now()];this.#e=Object.groupBy(this.matches,t=>n===void 0||e!==void 0&&t.workspace?.id!==e?.id?`unmatched`:n===0?`listed`:d_(t,n,r)?h_(t)?`skipped`:`listed`:`unmatched`)}updateQuery(e={}){this.query={...this.query,showsSelection:!1,...e},this.#t.requestUpdate()}getRows(e=this.query.view){return this.#r(this.#e.listed??[],e)}getSkippedRows(){return this.#r(this.#e.skipped??[],this.query.view)}#r(e,t){let n={sessions:this.#n,isSearching:this.searchText!==``};return l0(t)?e.filter(e=>c0[t](e,n)):[]}#i(){let{rows:e=[],byId:t}=this.#n;if(!this.searchText)return e;let n=[...this.searchHits.keys()].flatMap(e=>t.get(e)??[]);return[...new Set([...e.filter(f0(this.searchText)),...n])]}};function h0(e,{context:{sessions:t},selection:n}){let{size:r}=n,i=j(r);if(r===0)return``;if(r>e.length)return E(T`${i} selected, ${j(r-e.length)} not in this list`);if(e.some(e=>t.getBytes(e)===void 0))return sf(r);let a=N(R(e,e=>t.getBytes(e)??0));return E(r===1?T`${i} selected, ${a}`:T`${i} selected, at least ${a}`)}var g0=e=>E(T`${e} (selected)`);function _0(e,{context:t,selection:n,orphans:r}){let{sessions:i,filter:a,mutations:o,actions:s}=t;if(e.length<n.size)return _`${K(E(`Clear selection`),()=>n.clear(),{quiet:!0})}
    ${K(E(`Show selection`),()=>a.updateQuery({showsSelection:!0}))}`;let c=e.some(({sessionId:e})=>o.isPending(e)),l=(e,t,n,r,i=!1)=>K(e,()=>r.call(s,n),{name:t,danger:i,disabled:c||n.length===0}),u=e=>i.byId.get(e.sessionId)??e,d=e.filter(e=>u(e).archived),f=e.filter(e=>!u(e).archived),p=e.filter(e=>!Z(u(e))),m=a.query.view===`trash`,ee=!r&&!m,te=af(),ne=E(m?`Delete now`:`Delete`),h=m?g0(ne):E(`Delete selected`);return _`${ee&&s.canArchive?l(E(`Archive`),E(`Archive selected`),f,s.archiveSessions):y}
  ${r?y:l(E(`Restore`),E(`Restore selected`),d,s.restoreSessions)}
  ${ee?l(te,g0(te),p,s.moveToTrash):y}
  ${l(ne,h,e,s.deleteSessions,!0)}`}function ev({selection:e}){let t=e.listedRows.filter(h_);return t.length===0?y:_`<p class="muted hint skipped">${E(T`Select all skips ${P.sessions(t.length)}: ${t1(t)}.`)}</p>`}function tv(e){let{selection:t}=e,{listedRows:n,visibleRows:r}=t,i=n.filter(e=>!h_(e)),a=i.length>0&&i.every(({sessionId:e})=>t.has(e));return _`<label class="checkbox-label">
      ${hg(a,e=>e&&i.length>0?t.select(i):t.deselect(O(n)),{isMixed:r.length>0&&!a,disabled:i.length+r.length===0})}
      ${E(T`Select all ${j(i.length)}`)}
    </label>
    <span class="muted count" role="status">${h0(r,e)}</span>
    <div class="buttons">${_0(r,e)}</div>`}var nv=class{#e;#t;#n;constructor(e){this.#t=new Map,this.listedRows=[],this.#e=e}get size(){return this.#t.size}get visibleRows(){return this.listedRows.flatMap(({sessionId:e})=>this.#t.get(e)??[])}has(e){return this.#t.has(e)}select(e){for(let t of e)this.#t.set(t.sessionId,t);this.#e.requestUpdate()}deselect(e){for(let t of e)this.#t.delete(t);this.#e.requestUpdate()}clear(){this.deselect(this.#t.keys())}prune(e){this.deselect(this.#t.keys().filter(t=>!e.has(t)))}handleClick(e,t,n){let r=e=>this.listedRows.findIndex(t=>t.sessionId===e),i=r(e),a=n&&r(this.#n)>=0?r(this.#n):i,o=this.listedRows.slice(Math.min(i,a),Math.max(i,a)+1);t?this.select(o):this.deselect(O(o)),this.#n=e}},rv=class{#e=new Set;#t=new Map;#n;constructor(e){let t=async(t,n)=>{let{groups:r}=await e.context.api.call(`list`,{scope:`all`,blanks:`true`,parent:t},{signal:n});return[t,f_(r)]};this.#n=W(e,e=>Promise.all([...this.#e].map(n=>t(n,e))),t=>{this.#t=new Map(t),e.context.requestUpdate()})}get rows(){return[...this.#t.values()].flat()}get failure(){return dg(this.#n)}isExpanded(e){return this.#e.has(e)}getChildren(e){return this.#t.get(e)}toggleExpanded(e){this.#e.delete(e)||this.#e.add(e),this.reload()}reload(){return this.#n.run()}evict(e){for(let t of e)this.#e.delete(t);for(let[t,n]of this.#t)this.#t.set(t,p_(n,e))}},iv=t`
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
    ${ls}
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
`,av=(e,t,n)=>{let r=new Map;for(let i=t;i<=n;i++)r.set(e[i],i);return r},ov=ru(class extends iu{constructor(e){if(super(e),e.type!==nu.CHILD)throw Error(`repeat() can only be used in text expressions`)}dt(e,t,n){let r;n===void 0?n=t:t!==void 0&&(r=t);let i=[],a=[],o=0;for(let t of e)i[o]=r?r(t,o):o,a[o]=n(t,o),o++;return{values:a,keys:i}}render(e,t,n){return this.dt(e,t,n).values}update(e,[t,n,r]){let i=_u(e),{values:a,keys:o}=this.dt(t,n,r);if(!Array.isArray(i))return this.ut=o,a;let s=this.ut??=[],c=[],l,u,d=0,f=i.length-1,p=0,m=a.length-1;for(;d<=f&&p<=m;)if(i[d]===null)d++;else if(i[f]===null)f--;else if(s[d]===o[p])c[p]=mu(i[d],a[p]),d++,p++;else if(s[f]===o[m])c[m]=mu(i[f],a[m]),f--,m--;else if(s[d]===o[m])c[m]=mu(i[d],a[m]),pu(e,c[m+1],i[d]),d++,m--;else if(s[f]===o[p])c[p]=mu(i[f],a[p]),pu(e,i[d],i[f]),f--,p++;else if(l===void 0&&(l=av(o,p,m),u=av(s,d,f)),l.has(s[d])){if(l.has(s[f])){let t=u.get(o[p]),n=t===void 0?null:i[t];if(n===null){let t=pu(e,i[d]);mu(t,a[p]),c[p]=t}else c[p]=mu(n,a[p]),pu(e,i[d],n),i[t]=null;p++}else ed(i[f]),f--}else ed(i[d]),d++;for(;p<=m;){let t=pu(e,c[m+1]);mu(t,a[p]),c[p++]=t}for(;d<=f;){let e=i[d++];e!==null&&ed(e)}return this.ut=o,gu(e,c),v}}),sv=40;function cv({sourceId:e,preset:t},n){if(e===null)return;let r=n.byId.get(e);if(!r)return E(`Made from another session`);let i=t?.id!==r.preset?.id&&n.presets.find(({id:e})=>e===t?.id);return E(i?T`Made from “${I(r)}”, in ${s1(i)}`:T`Made from “${I(r)}”`)}function lv(e,{context:t,subagents:n},r){let i=r?void 0:cv(e,t.sessions);return _`<div class="metadata muted">
    <bdi class="location">${r?E(`Subagent`):l1(e,t.workspaceNames)}</bdi>
    <span class="date" title=${M(e.lastUsedAt)}>${fd(e.lastUsedAt)}</span>
    ${i?_`<span class="origin">${i}</span>`:y} ${p1(e,t.sessions)}
    ${e.subagents>0?(t=>K(t,()=>n.toggleExpanded(e.sessionId),{name:n1(t,e),quiet:!0,expanded:n.isExpanded(e.sessionId),allowsDoubleClick:!0}))(P.subagents(e.subagents)):y}
  </div>`}var uv=(e,{orphans:t})=>!t&&!Z(e),dv=(e,{context:t})=>!t.sessions.isDamaged(e),fv=(e,{context:t},n)=>(r,i,a={})=>K(r,i,{name:n1(r,e),disabled:t.mutations.isPending(e.sessionId),quiet:n,...a});function pv(e,t,n){let{actions:r}=t.context,{sessionId:i}=e,a=fv(e,t,!0),o=t.drawer?.sessionId===i,s=()=>t.drawer=o?void 0:{sessionId:i,content:`actions`},c=!n&&uv(e,t),l=!n&&(uv(e,t)||dv(e,t));return _`<div class="actions">
    ${e.archived?a(E(`Restore`),()=>r.restoreSessions([e])):y}
    ${c?a(E(`Keep`),()=>r.setKept(e,!e.kept),{pressed:e.kept}):y}
    ${a(Z(e)?E(`Delete now`):E(`Delete`),()=>r.deleteSessions([e]),{danger:!0})}
    <span class="more">${l?a(E(`More`),s,{expanded:o}):y}</span>
  </div>`}function mv(e,t){let{sessions:n,actions:r}=t.context,i=()=>t.drawer=void 0;return _`<form @submit=${t=>{t.preventDefault(),r.continueSession(e.sessionId,String(new FormData(t.target).get(`preset`))),i()}}>
    <label>
      ${E(`Preset for the new session`)}
      <select name="preset" required>
        ${n.presets.map(t=>_`<option value=${t.id} ?disabled=${t.broken}>
      ${t.id===e.preset?.id?E(T`${s1(t)} (this session's)`):s1(t)}
    </option>`)}
      </select>
    </label>
    <button>${E(`Continue`)}</button>
    ${K(E(`Cancel`),i)}
  </form>`}function hv(e,t){let{api:n,sessions:r,actions:i}=t.context,{sessionId:a}=e,o=fv(e,t,!1),s=uv(e,t)?o(af(),()=>i.moveToTrash([e])):y;if(!dv(e,t))return s;let c=!t.orphans&&r.presets.length>0,l=()=>t.drawer={sessionId:a,content:`presets`},u=E(`Download log`);return _`${s} ${c?o(E(`Continue with a preset`),l):y}
    <a class="button" download href=${n.getExportUrl(a)} aria-label=${n1(u,e)}>${u}</a>`}function gv(e,t){return t.drawer?.sessionId===e.sessionId?_`<div class="drawer detail">
    ${t.drawer.content===`presets`?mv(e,t):hv(e,t)}
  </div>`:y}function _v({sessionId:e,speaker:t},n,r){let i=e!==n.sessionId,a=i1(t,i);if(!i)return a;let o=r.byId.get(e);return o?.title?E(T`${a}, in the subagent “${I(o)}”`):E(T`${a}, in a subagent`)}function ey(e){let t=[...e];return t.length>sv?`…${t.slice(-40).join(``)}`:e}function ty(e,{sessions:t,filter:n,openReader:r}){let i=n.searchHits.get(e.sessionId);return i?_`<div class="snippets detail">${i.map(i=>_`<button
      type="button"
      class="snippet"
      @click=${()=>r({row:e,snippet:i,searchText:n.searchText})}
    >
      <span class="muted">${_v(i,e,t)}</span>
      <bdi>${ey(i.before)}<mark>${i.match}</mark>${i.after}</bdi>
    </button>`)}</div>`:y}function ny({failure:e}){return e?_`<div class="detail">${J(_`${E(T`It could not be deleted on ${M(e.at)}, and is tried again every hour.`)} ${B(e)}`)}</div>`:y}function ry(e,t){let{subagents:n}=t;if(e.subagents===0||!n.isExpanded(e.sessionId))return y;if(n.failure)return J(B(n.failure));let r=n.getChildren(e.sessionId);return r?_`<ul class="subagents">
    ${ay(r,t,!0)}
  </ul>`:_`<p class="subagents muted" role="status">${E(`Loading…`)}</p>`}function iy(e,t,n){let{context:r,selection:i}=t,{sessions:a,filter:o,mutations:s}=r,{sessionId:c}=e,l=F(e),u=a.getBytes(e),d=hg(i.has(c),(e,{shiftKey:t})=>i.handleClick(c,e,t),{name:l});return _`<li>
    <div class="row" aria-busy=${s.isPending(c)}>
      ${n?y:_`<label class="checkbox-label">${d}</label>`}
      <button
        type="button"
        class="name"
        title=${l}
        aria-label=${n1(E(`Read`),e)}
        @click=${()=>{let t=o.searchHits.get(c)?.find(e=>e.sessionId===c&&e.at!==null);r.openReader({row:e,snippet:t,searchText:t&&o.searchText})}}
      >
        <bdi>${l}</bdi>
      </button>
      ${lv(e,t,n)}
      <span class="size">${u===void 0?y:N(u)}</span>
      ${pv(e,t,n)} ${gv(e,t)} ${ty(e,r)}
      ${ny(e)}
      ${s.getFailure(c)?_`<div class="detail">${n_(c,r)}</div>`:y}
    </div>
    ${ry(e,t)}
  </li>`}var ay=(e,t,n=!1)=>ov(e,({sessionId:e})=>e,e=>iy(e,t,n)),oy=100;function sy({filter:e,sessions:t}){let{view:n}=e.query;return n===`archived`?E(`Nothing is archived. Sessions that you archive in the sidebar appear here.`):n===`trash`?E(`The trash is empty.`):n===`blank`?E(`No session is blank.`):n===`damaged`?E(`No session is damaged.`):n===`not-archived`?E(`There are no sessions outside the archive.`):t.rows?.some(Z)?E(`There are no sessions outside the trash.`):E(`There are no sessions yet.`)}function cy(e){let{filter:t}=e,{workspace:n,unusedDays:r}=t.query,i=e=>Y(_`${e} ${K(E(`Clear filters`),()=>t.updateQuery(o0))}`);return d0(r)===void 0?i(E(`Enter a whole number of days, such as 30.`)):t.searchText?y:n!==void 0||r?i(E(`No session matches these filters.`)):Y(sy(e))}function ly({filter:e}){if(e.query.view!==`all`||e.query.showsSelection||e.searchText)return y;let t=e.getRows(`blank`).filter(({archived:e})=>!e).length,n=e.getRows(`trash`).length,r=hd(t>0&&E(T`Not listed here: ${P.sessions(t)} with no messages, under Blank.`),n>0&&E(T`In the trash: ${P.sessions(n)}.`));return r?_`<p class="muted hint">${r}</p>`:y}function uy({filter:e}){let t=e.query.showsSelection?[]:e.getSkippedRows();return t.length===0?y:_`<p class="muted hint skipped">${E(T`“Not used for” skips ${P.sessions(t.length)}: ${t1(t)}.`)}</p>`}var dy=class extends X{constructor(...e){super(...e),this.selection=new nv(this),this.subagents=new rv(this),this.#e=0,this.#t=!1}static{this.styles=[G,iv]}#e;#t;#n;#r;get extraRows(){return this.subagents.rows}get#i(){return Math.ceil(this.selection.listedRows.length/oy)}reload(){return this.subagents.reload()}handleDeleted(e){this.subagents.evict(e)}handleTrashed(e){this.selection.deselect(e),this.drawer=void 0}handleViewSelected(){this.drawer=void 0}deselect(e){this.selection.deselect(e)}stepBack(){let{filter:e}=this.context;if(this.drawer&&this.renderRoot.querySelector(`.drawer`))this.drawer=void 0;else if(e.query.showsSelection&&!this.orphans)e.updateQuery();else return!1;return!0}disconnectedCallback(){super.disconnectedCallback(),this.selection.clear(),this.drawer=void 0}willUpdate(){let{sessions:e,filter:t}=this.context;this.selection.prune(e.byId),t.query.showsSelection&&!this.orphans&&this.selection.size===0&&t.updateQuery(),t.query!==this.#n&&this.#a(t.query),this.#r&&this.renderRoot.querySelector(`.rows:hover`)||(this.#r=e.usage??this.#r),this.selection.listedRows=p0(this.orphans??this.#o(),t.query.sort,this.#r),this.#e=Math.max(0,Math.min(this.#e,this.#i-1))}updated(e){e.has(`drawer`)&&this.renderRoot.querySelector(`select`)?.focus(),this.#t&&this.renderRoot.querySelector(`.list-top`)?.scrollIntoView({block:`nearest`}),this.#t=!1}#a(e){e.view===`leftovers`&&!this.orphans&&this.selection.clear(),this.#e=0,this.#t=e.showsSelection,this.#n=e}#o(){let{sessions:e,filter:t}=this.context;return t.query.showsSelection?[...e.byId.values()].filter(({sessionId:e})=>this.selection.has(e)):t.getRows()}#s(e){this.#e=e,this.#t=!0,this.requestUpdate()}#c(){this.#r!==this.context.sessions.usage&&this.requestUpdate()}renderContent(){let{context:e,selection:t}=this,{view:n,sort:r}=e.filter.query;if(this.orphans)return this.#l();if(!e.sessions.rows)return Y(E(`Loading…`));let i=e.sessions.getFailure(`usage`),a=t=>i?t_(i,e):Y(t);if(r===`largest`&&!this.#r)return a(E(`Measuring…`));let o=t.listedRows.length>0,s=n===`damaged`&&!e.sessions.usage;return _`${o||t.size>0?this.#l():y}
    ${s?a(E(`Checking every log…`)):o?y:cy(e)}
    ${uy(e)} ${ly(e)}`}#l(){let e=this.#e*oy;return _`<div>
      <div class="list-top"></div>
      <div class="bulk">${tv(this)} ${this.#u()}</div>
      ${ev(this)}
      <ul class="rows" @pointerleave=${this.#c}>
        ${ay(this.selection.listedRows.slice(e,e+oy),this)}
      </ul>
    </div>`}#u(){let[e,t]=[this.#e,this.#i];if(t<2)return y;let n=(e,n,r)=>K(e,()=>this.#s(r),{icon:n,disabled:r<0||r>=t,allowsDoubleClick:!0});return _`<div class="pager">
      ${n(E(`Previous page`),V.previous,e-1)}
      <span class="muted" aria-live="polite">${j(e+1)} / ${j(t)}</span>
      ${n(E(`Next page`),V.next,e+1)}
    </div>`}};U([x({attribute:!1})],dy.prototype,`orphans`,void 0),U([mn()],dy.prototype,`drawer`,void 0);var fy=[pg,t`
    :host {
      ${ss}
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
      ${cs}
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
        ${ls}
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
  `],py=20,my=`dialog, heading, status, body, subject, titles, copies, footer, cancel, archive, trash, delete, retry, notice, undo`,hy=e=>({sessionIds:O(e),revisions:e.map(({revision:e})=>e)});function gy(e){return e?.exists?e.archived?`alreadyArchived`:k(e)?`running`:ac(e)?`worktree`:`archived`:`absent`}function _y(e){let{archived:t,alreadyArchived:n,running:r,worktree:i,absent:a}=e;return hd(t&&E(T`Archived ${L(t)}.`),n&&E(T`${L(n)} had been archived already.`),r&&E(T`Did not archive ${L(r)}: that would hide running work.`),i&&E(T`Did not archive ${L(i)}: that can remove a git worktree.`),a&&md(a))}function e2(e,t){let n=[...new Set(t.missingFolders.map(({path:e})=>e))];return _`${hd(gd(e,t.sessionIds,t.restored),n.length>0&&E(`A session cannot work in a project folder that has gone. Put back:`))}${n.map(e=>z({path:e}))}`}var t2=class{#e;#t;#n;constructor(e,t){this.recentlyRestoredIds=[],this.#s=({detail:{sessionIds:e}})=>{let{sessions:t,mutations:n}=this.#n;t.patchRows(e,{archived:!0,kept:!1,dueAt:Date.now()+(t.rules?.trashDays??0)*l_});for(let n of t.features)n.handleTrashed?.(new Set(e));n.showNotice(void 0),t.reload()},this.#c=({detail:e})=>{e.sessionId&&(e.code===`session-changed`&&this.#o([e.sessionId]),this.#n.mutations.setFailure(e.sessionId,e))},this.#t=e,this.#n=t}get canArchive(){return!!this.#t.archive}get canOpenSession(){return!!this.#t.openSession}get#r(){return this.#t.renderRoot.querySelector(`session-purge-confirm`)}renderDialog(){let{sessions:e}=this.#n;return _`<session-purge-confirm
      endpoint=${this.#t.endpoint}
      exportparts=${my}
      @session-purge-done=${({detail:e})=>this.applyOutcomes(e.outcomes)}
      @session-purge-trash=${this.#s}
      @session-purge-restore=${()=>e.reload()}
      @session-purge-error=${this.#c}
      @session-purge-toggle=${({detail:e})=>e.open||this.#a()}
      >${this.#e?.()??y}</session-purge-confirm
    >`}async deleteSessions(e,t={}){let{sessions:n,filter:r}=this.#n,i=this.#r;if(!i)return;let a=new Set(O(n.rows??[])),{view:o}=r.query;i.archivedOnly=(o===`archived`||o===`trash`)&&e.every(({archived:e})=>e),i.noTrash=t.isDeleteOnly||!e.every(({sessionId:e})=>a.has(e)),i.archive=i.noTrash||this.#t.preferTrash?void 0:this.#t.archive,this.#a(t.renderExtra);let s=await i.show(hy(e));return s||await n.reload(),s}applyOutcomes(e){let{sessions:t,mutations:n}=this.#n,r=new Set(O(e.filter(({outcome:e})=>e!==`refused`)));for(let t of e)n.setFailure(t.sessionId,t.outcome===`deleted`?void 0:t);t.evict(r),this.recentlyRestoredIds=this.recentlyRestoredIds.filter(e=>!r.has(e)),n.showNotice(void 0),t.reload()}async moveToTrash(e){await this.#r?.moveToTrash(hy(e))}async restoreSessions(e){let{api:t,sessions:n,mutations:r}=this.#n,i=O(e);this.#o(i),await r.run(i,async r=>{let a=await t.call(`restore`,{sessionIds:i}),{restored:o}=a;return n.patchRows(a.sessionIds,{archived:!1,dueAt:null,failure:void 0}),this.recentlyRestoredIds=[...new Set([...o,...this.recentlyRestoredIds])].slice(0,py),o.length>0&&r(`session-purge-restore`,{sessionIds:o}),{renderText:()=>e2(e,a)}})}async setKept({sessionId:e,exemptions:t},n){let{api:r,sessions:i,mutations:a}=this.#n;n&&this.#o([e]),await a.run([e],async()=>{let{sessionIds:a}=await r.call(`keep`,{sessionIds:[e],keep:n}),o=t.filter(e=>e!==`kept`);i.patchRows(a,{kept:n,exemptions:n?[`kept`,...o]:o})})}async archiveSessions(e){let{api:t,mutations:n}=this.#n,{archive:r}=this.#t,i=O(e);this.#o(i),await n.run(i,async n=>{let{sessions:a}=await t.call(`preview`,{sessionIds:i}),o=new Map(a.map(e=>[e.sessionId,e])),s=Object.groupBy(e,({sessionId:e})=>gy(o.get(e)));try{return s.archived&&await r?.(O(s.archived)),{renderText:()=>_y(s)}}catch(e){let t=or(e);return n(`session-purge-error`,t),{renderText:()=>df(t),isError:!0}}})}async continueSession(e,t){let{api:n,mutations:r}=this.#n;await r.run([e],async()=>{let r=await n.call(`continue`,{sessionId:e,presetId:t});return{renderText:()=>r.workspaceAttached?E(`A new session now has the whole history.`):E(`A new session now has the whole history. It is under Ungrouped, not in a workspace.`),action:this.#i(r.sessionId)}})}async openSession(e){try{await this.#t.openSession?.(e)}catch{this.#n.mutations.showNotice({renderText:()=>E(`DSH could not open the session. Try again.`),isError:!0,action:this.#i(e)})}}#i(e){return this.canOpenSession?{getLabel:()=>E(`Open`),run:()=>this.openSession(e)}:void 0}#a(e){e!==this.#e&&this.#t.requestUpdate(),this.#e=e}#o(e){for(let t of this.#n.sessions.features)t.deselect?.(e)}#s;#c},n2=class{#e=new Map;#t=new Set;#n;#r;constructor(e,t){this.#n=e,this.#r=t,e.addController(this)}hostDisconnected(){this.#e.clear(),this.notice=void 0}isPending(e){return this.#t.has(e)}getFailure(e){return this.#e.get(e)}setFailure(e,t){t&&t.code!==`cancelled`?this.#e.set(e,t):this.#e.delete(e),this.#n.requestUpdate()}showNotice(e){this.notice=e,this.#n.requestUpdate()}async run(e,t){if(e.some(e=>this.isPending(e)))return!1;let n=ei(this.#n);for(let t of e)this.#t.add(t),this.setFailure(t,void 0);this.showNotice(void 0);let r=await t(n).then(e=>this.showNotice(e),S);if(r){for(let t of e)this.setFailure(t,r);let t=e.length===1&&typeof e[0]==`string`?e[0]:void 0;n(`session-purge-error`,{...r,sessionId:t})}await this.#r.reload();for(let t of e)this.#t.delete(t);return this.#n.requestUpdate(),!r}},r2=()=>({all:E(`All`),"not-archived":E(`Not archived`),archived:E(`Archived`),trash:E(`Trash`),blank:E(`Blank`),damaged:E(`Damaged`),leftovers:E(`Leftovers`),rules:E(`Rules`)}),i2={storage:()=>E(`Deleting sessions`),"search-index":()=>E(`Deleting sessions`),release:()=>E(`Deleting an open session`),workspace:()=>E(`Deleting a session in a workspace`),restore:()=>E(`Restoring or deleting an archived session`),continue:()=>E(`Continuing under another preset`),schedules:()=>E(`Deleting a session with scheduled tasks`),"batch-write":()=>E(`Fast bulk deletes`)};function a2(e){let t=e?.capabilities.filter(({available:e})=>!e)??[];return t.length===0?y:q(_`<h3>${E(`Not available on this version of DSH`)}</h3>
      <ul>
        ${t.map(({name:e,reason:t})=>_`<li>${i2[e]?.()??e} <span class="muted" lang="en">${t}</span></li>`)}
      </ul>`)}function o2(e,{sessions:t,filter:n,mutations:r}){let i=l0(e)&&t.rows&&(e!==`damaged`||t.usage)?j(n.getRows(e).length):void 0;return _`<button
    type="button"
    aria-pressed=${e===n.query.view&&!n.query.showsSelection}
    aria-description=${i??y}
    @click=${()=>{n.updateQuery({view:e}),r.showNotice(void 0);for(let e of t.features)e.handleViewSelected?.()}}
  >
    ${r2()[e]}<span class="muted" aria-hidden="true">${i}</span>
  </button>`}function s2({sessions:e,actions:t}){let n=t.recentlyRestoredIds.flatMap(t=>e.byId.get(t)??[]).filter(e=>!e.archived);if(n.length===0)return y;let r=e=>K(E(`Open`),()=>t.openSession(e.sessionId),{name:n1(E(`Open`),e)});return _`<section class="recent">
    ${q(_`<h3>${E(`Recently restored`)}</h3>
        <ul>
          ${n.map(e=>_`<li class="line">
                <bdi>${F(e)}</bdi> ${t.canOpenSession?r(e):y}
              </li>`)}
        </ul>`)}
  </section>`}function c2(e){let{view:t,showsSelection:n}=e.filter.query,r=l0(t)?e.sessions.getFailure(`list`):void 0,i=l0(t)&&!r,a=K(E(`Back to the list`),()=>e.filter.updateQuery()),o=n?q(E(`This is your whole selection, from every search and view.`),a):t===`trash`?_`<session-purge-manager-trash .context=${e}></session-purge-manager-trash>`:_`<session-purge-manager-workspace .context=${e}></session-purge-manager-workspace>`;return _`${r?t_(r,e):y}
    <session-purge-manager-search .context=${e} .isActive=${i}>
      ${i?o:y}
    </session-purge-manager-search>
    <session-purge-manager-list .context=${e} .isActive=${i}></session-purge-manager-list>
    <session-purge-manager-rules .context=${e} .isActive=${t===`rules`}></session-purge-manager-rules>
    ${t===`leftovers`?_`<session-purge-manager-leftovers .context=${e}></session-purge-manager-leftovers>`:y}`}var Q=class extends b{static{this.styles=fy}#e;constructor(){super(),this.endpoint=nr,this.firstView=`archived`,this.preferTrash=!1;let e=new fg(this),t=new m_(this,e),n={api:e,sessions:t,filter:new m0(this,t),mutations:new n2(this,t)};this.#e={...n,actions:new t2(this,n),workspaceNames:new c1([]),openReader:e=>this.reader?.open(e),requestUpdate:()=>this.requestUpdate()},this.addController(new os(this)),this.addController(new c_(this)),this.addEventListener(`keydown`,e=>{e.key===`Escape`&&!e.isComposing&&this.stepBack()&&(e.preventDefault(),e.stopPropagation())})}refresh(){return this.#e.sessions.reload()}showView(e){if(!Object.hasOwn(r2(),e))throw TypeError(`"${e}" is not a view of the manager.`);this.isConnected&&this.performUpdate(),this.search?.clear(),this.#e.filter.updateQuery({...o0,view:e})}showWorkspace(e){this.showView(`all`),this.#e.filter.updateQuery({workspace:e})}stepBack(){let e=[...this.#e.sessions.features].toReversed();return e.some(e=>e.closeModal?.())||e.some(e=>e.stepBack?.())}willUpdate(e){let t=this.#e,{sessions:n,filter:r}=t;e.has(`firstView`)&&Object.hasOwn(r2(),this.firstView)&&r.updateQuery({view:this.firstView}),e.has(`endpoint`)&&this.refresh(),n.indexRows(),r.applyQuery();let i=(n.rows??[]).map(({workspace:e})=>e);t.workspaceNames=new c1([r.query.workspace,...i])}render(){let e=this.#e,t=Object.keys(r2());return _`<div part="container" class="container ${e.api.isStalled||e.mutations.notice?`has-toast`:``}">
      <h2 part="title">${rs[`manager-title`]()}</h2>
      <div class="layout stack">
        <div class="side stack">
          <div class="views" role="group" aria-label=${E(`View`)}>
            ${t.map(t=>o2(t,e))}
          </div>
          <session-purge-manager-usage .context=${e}></session-purge-manager-usage>
        </div>
        <div class="stack">
          ${a2(e.sessions.status)} ${c2(e)}
          ${s2(e)}
        </div>
      </div>
      <session-purge-manager-reader .context=${e}></session-purge-manager-reader>
      ${this.reader?.isOpen?y:i_(e)} ${e.actions.renderDialog()}
    </div>`}};U([x()],Q.prototype,`endpoint`,void 0),U([x({attribute:`first-view`})],Q.prototype,`firstView`,void 0),U([x({attribute:!1})],Q.prototype,`archive`,void 0),U([x({attribute:`prefer-trash`,type:Boolean})],Q.prototype,`preferTrash`,void 0),U([x({attribute:!1})],Q.prototype,`openSession`,void 0),U([gn(`session-purge-manager-search`)],Q.prototype,`search`,void 0),U([gn(`session-purge-manager-reader`)],Q.prototype,`reader`,void 0);var l2=t`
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
    ${ds}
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
`,u2=240,d2=e=>e.replace(/[\\^$.*+?()[\]{}|/]/g,`\\$&`).replace(/\r?\n/g,`\\r?\\n`);function f2(e,{searchText:t,snippet:n}){let r=[t,n?.match].flatMap(e=>e?d2(e):[]);return r.length>0?e.split(RegExp(`(${r.join(`|`)})`,`iu`)):[e]}var p2=(e=0)=>e>0?_`<p class="muted">${E(T`Characters left out here: ${j(e)}`)}</p>`:y;function m2(e,t,n){let{at:r,speaker:i,time:a,text:o,tool:s,omitted:c}=e,l=f2(o,t),u=r===t.snippet?.at,d=i1(i,n),f=l.map((e,t)=>t%2?_`<mark>${e}</mark>`:e),p=_`${p2(c?.before)}
    <div class="text" dir="auto">${f}</div>
    ${p2(c?.after)}`;return i===`person`||i===`model`?_`<li class="entry ${i} ${u?`hit`:``}">
      <p class="speaker muted"><b>${d}</b> ${a===null?y:M(a)}</p>
      ${p}
    </li>`:_`<li class="entry collapsible ${u?`hit`:``}">
    <details ?open=${u||l.length>1}>
      <summary class="muted">
        <b>${d}</b> ${s?_`<bdi class="badge">${s}</bdi>`:y}
        <bdi class="preview" aria-hidden="true">${o.slice(0,u2)}</bdi>
      </summary>
      ${p}
    </details>
  </li>`}function h2({snippet:e}){return e?.at===null?q(_`<p class="muted">${E(T`Found outside these messages: ${i1(e.speaker,!1)}`)}</p>
      <bdi>${e.before}<mark>${e.match}</mark>${e.after}</bdi>`):y}var g2=({snippet:e,row:t})=>(e??t).sessionId,_2=class extends X{static{this.styles=[G,l2]}#e={};#t;#n=!1;#r=new ea(this,{onClose:()=>{this.#a({}),this.context.requestUpdate()}});#i=W(this,async e=>{let t=this.#r.content;if(!t)return;let n={sessionId:g2(t),text:t.searchText,...this.#e};return this.context.api.call(`read`,n,{signal:e})},e=>this.#t=e);get isOpen(){return this.#r.isOpen}open(e){this.context.mutations.showNotice(void 0),this.#r.open(e),this.#a({around:e.snippet?.at??void 0})}reload(){return this.#i.run()}closeModal(){return this.#r.close()}handleDeleted(e){let t=this.#r.content;t&&(e.has(t.row.sessionId)||e.has(g2(t)))&&queueMicrotask(()=>this.closeModal())}handleTrashed(e){this.handleDeleted(e)}#a(e){this.#e=e,this.#t=void 0,this.#n=!0,this.reload()}updated(){let e=this.#t&&this.#n&&this.renderRoot.querySelector(`.transcript`);if(!e)return;this.#n=!1;let t=`around`in this.#e&&(e.querySelector(`.hit mark`)??e.querySelector(`.hit`));t?t.scrollIntoView({block:`center`}):e.scrollTop=`after`in this.#e?0:e.scrollHeight}renderContent(){let{context:e}=this,t=this.#r.content;if(!t)return y;let n=g2(t),r=!e.sessions.rows?.some(e=>e.sessionId===n),i=e.mutations.getFailure(n)?n:t.row.sessionId;return _`<dialog class="reader" aria-label=${E(`Conversation`)}>
      ${this.#o(t,r)}
      <div class="notes">
        ${n_(i,e)} ${h2(t)}
        ${this.#t?.damaged?q(E(`Part of the log cannot be read, so messages may be missing.`)):y}
      </div>
      <div class="transcript" tabindex="0" role="group" aria-label=${E(`Messages`)}>
        ${this.#s(t,r)}
      </div>
      ${i_(e)}
    </dialog>`}#o(e,t){let{sessions:n,mutations:r,actions:i,workspaceNames:a}=this.context,o=n.byId.get(e.row.sessionId)??e.row,s=n.byId.get(g2(e)),c=g2(e)!==o.sessionId,l=c?E(T`Subagent of “${I(o)}”`):l1(o,a),u=r.isPending(o.sessionId),d=E(t?`Delete subagent`:`Delete`);return _`<div class="header">
      ${K(E(`Back to the list`),()=>this.closeModal(),{icon:V.previous})}
      <div class="heading">
        <h3><bdi>${F(s??(c?{title:null}:o))}</bdi></h3>
        <div class="metadata muted"><bdi class="location">${l}</bdi> ${p1(o,n)}</div>
      </div>
      <div class="buttons">
        ${o.archived?K(E(`Restore`),()=>i.restoreSessions([o]),{disabled:u}):y}
        ${K(d,()=>s&&i.deleteSessions([s]),{danger:!0,disabled:u||!s})}
      </div>
    </div>`}#s(e,t){let n=dg(this.#i);if(n)return t_(n,this.context);if(!this.#t)return Y(E(`Loading…`));let{passages:r,hasEarlier:i,hasLater:a}=this.#t,[o,s]=[r[0],r.at(-1)];return!o||!s?Y(E(`There are no messages to show.`)):_`${i?K(E(`Earlier messages`),()=>this.#a({before:o.at})):y}
      <ul>
        ${r.map(n=>m2(n,e,t))}
      </ul>
      ${a?K(E(`Later messages`),()=>this.#a({after:s.at})):y}`}},e4=`session-purge.announced.v1`,t4={moves:[],postponed:null},n4=({moves:e})=>e.flatMap(({sessionIds:e})=>e),r4=({moves:e,postponed:t})=>({moves:e.map(({at:e})=>e),postponed:t?[t.at]:[]}),i4=(e,t)=>e<=t&&e>t-864e5;function a4({moves:e,postponed:t},n){let r=t&&n.postponed.some(e=>i4(t.at,e));return{moves:e.filter(({at:e})=>!n.moves.includes(e)),postponed:r?null:t}}var o4=e=>Array.isArray(e)?e.filter(e=>typeof e==`number`):[];function s4(){try{let{moves:e,postponed:t}=JSON.parse(localStorage.getItem(e4)??`{}`);return{moves:o4(e),postponed:o4(t)}}catch{return r4(t4)}}var c4=class{#e=s4();getPending(e){return a4(e,this.#e)}markShown(e,t){let[n,r]=[s4(),r4(e)],i={moves:r4(t).moves.filter(e=>n.moves.includes(e)||r.moves.includes(e)),postponed:e.postponed?r.postponed:n.postponed};try{localStorage.setItem(e4,JSON.stringify(i))}catch{}}markDismissed(e){let{moves:t,postponed:n}=r4(e);this.#e.moves.push(...t),this.#e.postponed.push(...n)}},l4,u4=()=>l4??=new c4;function d4({rules:e}){return e?.unreadable?J(_`${E(`The saved rules cannot be read. Nothing is moved or deleted until you save them again.`)} ${z(e.unreadable)}`):y}var f4=class extends X{static{this.styles=G}renderContent(){let{sessions:e,actions:t}=this.context,n=e.rows?.filter(Z)??[],r=e.rules?.trashDays,i=R(n,t=>e.getBytes(t)??0),a=_`${E(`Sessions in the trash are still on the disk, with all that they hold.`)}
    ${r?E(T`Each is permanently deleted after ${P.days(r)} here.`):y}
    ${i>0?E(T`Emptying it frees at least ${N(i)}.`):y}`,o={danger:!0,disabled:n.length===0};return _`${q(a,K(E(`Empty trash…`),()=>t.deleteSessions(n),o))} ${d4(e)}`}},p4=90,m4=Symbol(`rules`),h4=Symbol(`undo`),g4=t`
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
`,_4=({unusedDays:e,archivedOnly:t,blanks:n,trashDays:r})=>({movesUnused:e!==null,unusedDays:String(e??p4),archivedOnly:t,blanks:n,trashDays:String(r)});function e3(e){let t=d0(e);return t&&t<=3650?t:void 0}function t3({movesUnused:e,archivedOnly:t,blanks:n,...r}){let i=e3(r.trashDays),a=e?e3(r.unusedDays):null;if(i!==void 0&&a!==void 0)return{trashDays:i,unusedDays:a,archivedOnly:t,blanks:n}}var n3=(e,t)=>!new Set(O(e.sessions)).isSubsetOf(new Set(O(t.sessions)));function r3(e,t,n=``){return t.length===0?y:_`<p class=${n}>${e}</p>
    <ul class="scroller lines" tabindex="0" aria-label=${e}>
      ${t.map(e=>_`<li>
            <bdi class="description">${F(e)}</bdi> <span class="size">${fd(e.lastUsedAt)}</span>
          </li>`)}
    </ul>`}function i3({unusedDays:e,blanks:t,lastRunAt:n,lastMove:r},i){let a=r?.sessionIds.flatMap(e=>i.byId.get(e)??[])??[],o=M(r?.at??0);return _`<section class="stack last-run">
    <p>
      ${e===null&&!t?E(`No rule is on.`):y}
      ${n===null?y:E(T`The rules last ran on ${M(n)}.`)}
      ${n!==null&&a.length===0?E(`Nothing that they moved is in the trash.`):y}
    </p>
    ${r3(E(T`In the trash from their run on ${o}:`),a)}
  </section>`}var a3=class extends X{constructor(...e){super(...e),this.edits={},this.#e=new ea(this)}static{this.styles=[G,g4]}#e;closeModal(){return this.#e.close()}disconnectedCallback(){super.disconnectedCallback(),this.#t({})}#t(e){this.edits=e,this.previewRequest?.abort(),this.previewRequest=this.previewFailure=void 0}async#n(e){let{signal:t}=this.previewRequest=new AbortController;this.previewFailure=void 0;try{let n=await this.context.api.call(`rules`,{...e,dryRun:!0},{signal:t});t.aborted||this.#e.open(n)}catch(e){t.aborted||(this.previewFailure=S(e))}t.aborted||(this.previewRequest=void 0)}async#r(e){let{api:t,sessions:n,mutations:r}=this.context,{trashDays:i,unusedDays:a,archivedOnly:o,blanks:s}=e,c={trashDays:i,unusedDays:a,archivedOnly:o,blanks:s};this.closeModal(),await r.run([m4],async()=>{let r=await t.call(`rules`,{...c,dryRun:!0});if(n3(r,e))this.#e.open({...r,hasGrown:!0});else return n.rules=await t.call(`rules`,{...c,dryRun:!1}),this.#t({}),this.#i(r,n.rules)})}#i(e,t){let n=a4(t,r4(e)),{postponed:r}=n,i=n4(n);return this.isConnected&&(r||i.length>0)&&(u4().markDismissed(n),u4().markShown(n,t)),{renderText:()=>hd(E(`The rules are saved.`),r!==null&&tf(r.sessionIds.length),i.length>0&&ef(i.length)),action:i.length>0?this.#a(i):void 0}}#a(e){return{getLabel:()=>E(`Undo move`),run:()=>this.#o(e)}}async#o(e){let{api:t,mutations:n}=this.context;await n.run([h4],async n=>{try{let{sessionIds:r,untrashed:i}=await t.call(`restore`,{sessionIds:e,undo:!0});return i.length>0&&n(`session-purge-restore`,{sessionIds:i}),{renderText:()=>gd(_d(e),r,i)}}catch(t){let r=S(t);return n(`session-purge-error`,r),{renderText:()=>df(r),isError:!0,action:this.#a(e)}}})}renderContent(){let{context:e}=this,{sessions:t,mutations:n}=e,r=t.getFailure(`rules`)??this.previewFailure;if(!t.rules)return r?t_(r,e):Y(E(`Loading…`));let i=_4(t.rules),a={...i,...this.edits},o=t3(a),s=JSON.stringify(a)!==JSON.stringify(i),c=this.previewRequest!==void 0||n.isPending(m4),l=c||!o||!(s||t.rules.unreadable);return _`${d4(t)}
      <section class="stack rules" aria-busy=${c}>
        ${this.#s(a)}
        ${o?y:J(E(T`Enter a whole number of days from 1 to ${j(og)}.`))}
        ${r?J(B(r)):y} ${n_(m4,e)}
        <div class="buttons">
          ${K(E(`Review and save…`),()=>o&&this.#n(o),{disabled:l})}
          ${s?K(E(`Discard changes`),()=>this.#t({}),{quiet:!0}):y}
          <span class="muted" role="status">${c?E(`Checking what would go…`):y}</span>
        </div>
      </section>
      ${i3(t.rules,t)} ${this.#c()}`}#s(e){let t=e=>t=>this.#t({...this.edits,[e]:t}),n=(n,r)=>hg(e[n],t(n),{name:r}),r=(n,r)=>gg(e[n],e3(e[n])!==void 0,t(n),r),i=r(`unusedDays`,E(`Days without use`)),a=r(`trashDays`,E(`Days in the trash`));return _`<div>
        <h3>${E(`Move to the trash automatically`)}</h3>
        <label
          >${n(`movesUnused`,E(`Unused sessions`))}
          ${E(_`Sessions not used for ${i} days`)}</label
        >
        <label class="nested" ?hidden=${!e.movesUnused}
          >${n(`archivedOnly`)} ${E(`Only archived ones`)}</label
        >
        <label>${n(`blanks`)} ${E(`Blank sessions that are over a day old`)}</label>
        <p class="muted">
          ${E(T`Rules run every hour while DSH does, and opening a session counts as using it. They skip a session that is kept, pinned, running, scheduled, unreadable or restored in the last ${P.days(7)}, or that has such a subagent, and one whose git worktree would go.`)}
        </p>
      </div>
      <div>
        <h3>${E(`Trash`)}</h3>
        <label>${E(_`Permanently delete a session after ${a} days there`)}</label>
      </div>`}#c(){let e=this.#e.content;if(!e)return y;let{sessions:t,due:n,hasGrown:r,trashDays:i}=e,a=i===this.context.sessions.rules?.trashDays?tf(n.length):E(T`This permanently deletes ${P.sessions(n.length)} in the trash 24 hours after you save:`),o=_`${r?J(E(`They would now take more than you were shown, so they are not saved yet.`)):y}
    ${t.length+n.length===0?_`<p>${E(`Nothing would be moved or deleted now.`)}</p>`:y}
    ${r3(E(T`This moves ${P.sessions(t.length)} to the trash now:`),t)}
    ${r3(a,n,`danger`)}`,s=this.context.mutations.isPending(m4),c=K(E(`Save`),()=>this.#r(e),{disabled:s});return r_(E(`Save these rules?`),o,()=>this.closeModal(),c)}};U([mn()],a3.prototype,`edits`,void 0),U([mn()],a3.prototype,`previewRequest`,void 0),U([mn()],a3.prototype,`previewFailure`,void 0);var o3=20;function s3(e,t,n,r){return _`<select aria-label=${e} @change=${e=>r.updateQuery(t.find(({key:t})=>t===mg(e))?.patch)}>
    ${t.map(({key:e,text:t})=>_`<option value=${e} .selected=${nd(e===n)}>${t}</option>`)}
  </select>`}function c3({sessions:e,filter:t,workspaceNames:n}){let{workspace:r,sort:i,unusedDays:a}=t.query,o=r===null||e.rows?.some(e=>!e.workspace),s=e=>e?.id??String(e),c=[void 0,...n.all,...o?[null]:[]].map(e=>({key:s(e),text:e===void 0?E(`All workspaces`):n.getName(e),patch:{workspace:e}})),l=(e,t)=>({key:e,text:t,patch:{sort:e}}),u=[l(`newest`,E(`Newest first`)),l(`oldest`,E(`Oldest first`)),l(`largest`,E(`Largest first`))],d=gg(a,d0(a)!==void 0,e=>t.updateQuery({unusedDays:e}));return _`${s3(E(`Workspace`),c,s(r),t)}
    ${s3(E(`Sort`),u,i,t)} <label>${E(_`Not used for ${d} days`)}</label>`}function l3(e,t,n){let{result:r,progress:i,failure:a,hasDeleted:o}=e;return a?E(`The search did not finish, so there may be more.`):!r||t===0&&n.isLoading?i?i.done===i.total?E(`Searching long command output…`):E(T`Searching conversations: ${j(i.done)} of ${j(i.total)}…`):E(`Searching conversations…`):t>0?E(T`Found in ${P.sessions(t)}.`):r.unread.length>0||n.status?.pending.length?E(`Not found in what could be searched.`):E(o?`No session has this text any more.`:`No session has this text.`)}function u3(e,t){return J(_`<details ?open=${e.length<3}>
      <summary>
        ${E(T`${P.locations(e.length)} could not be searched in full, and may still have it.`)}
      </summary>
      <ul>
        ${e.slice(0,o3).map(({sessionId:e,...n})=>{let r=e===void 0?void 0:t.byId.get(e);return _`<li>
      <bdi>${r?F(r):e}</bdi> <span class="muted" lang="en">${n.message}</span>
      ${z(n)}
    </li>`})}
      </ul>
    </details>`)}function d3(e){let t=P.files(e.length);return J(_`${E(T`The text is also in ${t} of command output, of no session here. Leftovers offers such files an hour after their last change, once the DSH that wrote them has quit.`)}
    ${e.slice(0,o3).map(e=>z({path:e}))}`)}var f3=({strayPaths:e,unread:t},n)=>[e.length>0?d3(e):y,t.length>0?u3(t,n):y,n.status?.pending.length?J(E(`A delete has not finished, and what it left was not searched. Clear it under Leftovers.`)):y];function p3(e,t){let{sessions:n,filter:r}=t,{result:i,failure:a,isLoadingRows:o}=e,s=[...r.searchHits.keys()].filter(e=>!n.byId.has(e)).length,c=r.matches.length+s,l=r.matches.length-r.getRows().length,u=_`<span role="status" aria-busy=${!i&&!a}>
      ${l3(e,c,n)}
      ${l>0?E(T`This view and its filters hide ${P.matches(l)}.`):y}
    </span>
    ${i&&c===0?_`<span class="muted">${E(`Images, uploaded files and leftovers are not searched.`)}</span>`:y}`,d=K(E(`Show all matches`),()=>r.updateQuery({view:`all`,...o0})),f=i&&!o&&s>0;return _`<div class="search-status stack">
    ${q(u,l>0?d:y)}
    ${a?t_(a,t):y}
    ${f?J(E(T`${P.matches(s)} could not be listed.`),e_(t)):y}
    ${i?f3(i,n):y}
  </div>`}var m3=250,h3=`␤`,g3=t`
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
`;function _3(e){let{sessionId:t,title:n,revision:r,archived:i,workspace:a,lastUsedAt:o,subagents:s,dueAt:c,kept:l,exemptions:u}=e;if(r===null||o===null)return;let d={sessionId:t,title:n,revision:r,archived:i,workspace:a,lastUsedAt:o,subagents:s.length},f={blank:!1,damaged:!1,folder:null,sourceId:null,preset:null};return{...d,...f,dueAt:c,kept:l,exemptions:u,running:k(e)}}var e6=class extends X{constructor(...e){super(...e),this.extraRows=[],this.#e=``,this.#t=0,this.#r=!1,this.#i=W(this,e=>this.#d(e)),this.#a=new lg(this,{args:()=>[this.#o,this.context.sessions.rows],argsEqual:([e,t],[n,r])=>e===n&&!t==!r,task:([e,t],{signal:n})=>this.#f(e,t,n),onComplete:e=>{this.extraRows=e,this.context.requestUpdate()}})}static{this.styles=[G,g3]}#e;#t;#n;#r;#i;#a;get#o(){let{status:e,value:t}=this.#i;return e===sg.COMPLETE&&t!==cg?t:void 0}get#s(){return this.context.filter.searchText.length>ig}reload(){this.#i.run()}handleDeleted(e){for(let t of e)this.context.filter.searchHits.delete(t);this.extraRows=p_(this.extraRows,e),this.#r||=e.size>0}stepBack(){return!this.#e||!l0(this.context.filter.query.view)?!1:(this.#c(``),!0)}clear(){this.#l(``)}disconnectedCallback(){super.disconnectedCallback(),this.clear()}#c(e){this.#l(e),this.context.filter.updateQuery()}#l(e){let{filter:t}=this.context,n=e.replaceAll(h3,`
`).trim();this.#e=e,this.context.requestUpdate(),n!==t.searchText&&(t.searchText=n,t.searchHits=new Map,this.#r=!1,this.#t=performance.now(),this.reload())}#u(e){let t=e.target,n=e.clipboardData?.getData(`text/plain`).trim().split(/\r?\n/)??[];n.length<2||(e.preventDefault(),t.setRangeText(n.join(h3),t.selectionStart??0,t.selectionEnd??0,`end`),this.#c(t.value))}async#d(e){let{api:t,filter:n}=this.context,r=n.searchText;if(this.#n=void 0,!r||this.#s)return cg;await pr(this.#t+m3-performance.now());let i=e=>{for(let{sessionId:t,snippets:r}of e)n.searchHits.set(t,r);this.context.requestUpdate()},a=await t.call(`search`,{text:r},{signal:e,onProgress:(t,n=[])=>{e.throwIfAborted(),this.#n=t,i(n)}});return e.throwIfAborted(),n.searchHits=new Map,i(a.sessions),a}async#f(e,t,n){if(!e||!t)return this.context.filter.searchText?this.extraRows:[];let r=[...new Set(e.sessions.flatMap(e=>O([e,...e.snippets]))).difference(new Set(O(t)))].slice(0,ag);if(r.length===0)return[];let{sessions:i}=await this.context.api.call(`preview`,{sessionIds:r},{signal:n});return i.flatMap(e=>_3(e)??[])}renderContent(){return _`<div class="filters" role="search">
        <div class="search-field">
          <input
            type="search"
            autocomplete="off"
            autocapitalize="off"
            spellcheck="false"
            aria-label=${E(`Search titles and conversations`)}
            placeholder=${E(`Search titles and conversations`)}
            .value=${nd(this.#e)}
            @input=${e=>this.#c(mg(e))}
            @paste=${this.#u}
          />
          ${_g(this.context)}
        </div>
        ${c3(this.context)}
      </div>
      <slot></slot>
      ${this.#p()}`}#p(){let{sessions:e,filter:t}=this.context;return!e.rows||!t.searchText||t.query.showsSelection?y:this.#s?J(E(T`Conversations were not searched: the limit is ${j(ig)} characters.`)):p3({result:this.#o,progress:this.#n,failure:this.#i.status===sg.ERROR?dg(this.#i):void 0,hasDeleted:this.#r,isLoadingRows:this.#a.status===sg.PENDING},this.context)}},t6=4,n6=t`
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
`,r6=e=>R(e,({bytes:e})=>e);function i6(e,t){let n=[...Map.groupBy(t,({name:e})=>e)].map(([e,t])=>({name:e,bytes:r6(t)})).filter(({bytes:e})=>e>0).toSorted((e,t)=>t.bytes-e.bytes);return n.length>5&&n.push({name:E(`Others`),bytes:r6(n.splice(t6))}),n.length===0?y:_`<div>
    <h4 class="muted">${e}</h4>
    <div class="bar" aria-hidden="true">
      ${n.map(({bytes:e})=>_`<span .style=${`flex-grow: ${e}`}></span>`)}
    </div>
    <ul class="legend" aria-label=${e}>
      ${n.map(({name:e,bytes:t})=>_`<li class="muted"><bdi>${e}</bdi> <span>${N(t)}</span></li>`)}
    </ul>
  </div>`}function a6({byWorkspace:e,byKind:t,unread:n},r){let i=e=>{let t=r.all.find(({id:t})=>t===e);return t||e===null?r.getName(t):E(`Others`)},a=e.map(({workspaceId:e,bytes:t})=>({name:i(e),bytes:t})),o=Object.entries(t).map(([e,t=0])=>({name:a1(e),bytes:t}));return _`${i6(E(`By workspace`),a)} ${i6(E(`By kind`),o)}
  ${n.length>0?_`<p class="muted">${E(`Some of it could not be measured:`)} ${z(n[0])}</p>`:y}`}function o6({totalBytes:e,unread:t}){return t.length>0?E(T`At least ${N(e)}`):N(e)}var s6=class extends X{constructor(...e){super(...e),this.isExpanded=!1}static{this.styles=[G,n6]}renderContent(){let{sessions:e,workspaceNames:t}=this.context,{usage:n}=e,r=e.getFailure(`usage`),i=e.rows?.filter(({blank:e,archived:t})=>!e||t),a=E(r?`Not measured`:`Measuring…`);return _`<section class="usage" aria-label=${E(`Disk use`)}>
      <div class="headline">
        <h3 class="muted">${E(`Disk use`)}</h3>
        <p class="total">${n?o6(n):a}</p>
        <p class="muted sessions">${i?E(T`${P.sessions(i.length)} in all`):y}</p>
        ${K(E(`Details`),()=>this.isExpanded=!this.isExpanded,{quiet:!0,expanded:this.isExpanded,allowsDoubleClick:!0})}
      </div>
      <div class="breakdown stack ${this.isExpanded?``:`collapsed`}">
        ${n?a6(n,t):y}
        ${r?_`<p class="muted">${B(r)}</p>`:y}
      </div>
    </section>`}};U([mn()],s6.prototype,`isExpanded`,void 0);var c6=({id:e})=>Symbol.for(`workspace ${e}`),l6=class extends X{static{this.styles=G}async#e(e,t){let n=!1,r=e=>n=e.target.checked;await this.context.actions.deleteSessions(t,{isDeleteOnly:!0,renderExtra:()=>_`<label class="dialog-option">
        <input type="checkbox" @change=${r} />
        ${E(T`Also remove the workspace “${I(e)}” from DSH. Its folder stays.`)}
      </label>`})&&n&&await this.#t(e)}async#t(e){let{api:t,filter:n,mutations:r}=this.context;await r.run([c6(e)],async()=>{let{removed:n}=await t.call(`remove-workspace`,{workspaceId:e.id});return{renderText:()=>n?E(T`Removed the workspace “${I(e)}” from DSH. Its folder was not touched.`):md([e])}})&&n.query.workspace?.id===e.id&&n.updateQuery({workspace:void 0})}renderContent(){let{sessions:e,filter:t,mutations:n}=this.context,{workspace:r}=t.query;if(!r||t.searchText)return y;let i=c6(r),a=e.rows?.filter(e=>e.workspace?.id===r.id)??[],o={danger:!0,disabled:n.isPending(i)},s=a.length>0?K(E(`Clear workspace…`),()=>this.#e(r,a),o):K(E(`Remove it from DSH`),()=>this.#t(r),o);return _`${q(_`${a.length>0?y:E(`This workspace has no sessions.`)}
      <code>${r.path}</code>`,s)} ${n_(i,this.context)}`}},u6=[ms,t`
    dialog {
      padding: 0;
      border: 0;
      &::backdrop {
        background: none;
      }
    }
    [popover] {
      ${cs}
      outline-color: var(--_accent);
      inset: auto;
      width: max-content;
      min-width: min(168px, 100vw - 16px);
      max-width: calc(100vw - 16px);
      margin: 0;
      padding: 4px;
      ${us}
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
  `],d6=8,f6=(e,t,n)=>Math.max(d6,Math.min(e,n-t-d6));function p6(e,t){let n={outline:`2px solid ${getComputedStyle(t).outlineColor}`,outlineOffset:`-2px`};return e.animate([n,n],{fill:`forwards`})}var m6=class{#e;#t;constructor(e){this.#e=e,this.#t=new ea(e,{emitsToggle:!0,onOpen:e=>this.#n(e),onClose:e=>this.#r(e)})}get isOpen(){return this.#t.isOpen}render(e,t){return _`<div
        popover="manual"
        role="menu"
        part="menu"
        aria-label=${e}
        @keydown=${this.#a}
        @contextmenu=${e=>e.preventDefault()}
      >
        ${t}
      </div>
      <dialog aria-label=${e}></dialog>`}open(e,t){let n=this.#e.renderRoot.querySelector(`[popover]`);if(!n)return!1;n.showPopover();let r=n.checkVisibility();if(n.hidePopover(),!r)return!1;let i=w(e).some(e=>e instanceof Element&&e.matches(`dialog:modal`));return this.#t.open({popover:n,row:e,point:t,lifetime:new AbortController},{opener:e,isModal:i}),!0}close(){this.#t.close()}#n({popover:e,row:t,point:n,lifetime:{signal:r}}){this.#t.dialog?.open&&this.#t.dialog.append(e),e.showPopover();let i=p6(t,e);r.addEventListener(`abort`,()=>i.cancel()),this.#i(e,r);let{left:a,bottom:o}=t.getBoundingClientRect(),{x:s,y:c}=n??{x:a,y:o};e.style.left=`${f6(s,e.offsetWidth,innerWidth)}px`,e.style.top=`${f6(c,e.offsetHeight,innerHeight)}px`,e.querySelector(`button`)?.focus({focusVisible:!n})}#r({popover:e,lifetime:t}){t.abort(),this.#e.isConnected&&e.hidePopover(),this.#t.dialog?.contains(e)&&this.#t.dialog.before(e)}#i(e,t){let n={signal:t,passive:!0},r=t=>t.composedPath().includes(e)||this.close();for(let e of[`pointerdown`,`wheel`])addEventListener(e,r,{...n,capture:!0});for(let e of[`blur`,`resize`])addEventListener(e,()=>this.close(),n)}#a=e=>{e.stopPropagation(),(e.key===`Escape`||e.key===`Tab`)&&this.close();let t=[...this.#e.renderRoot.querySelectorAll(`button`)],n=t.findIndex(t=>t===e.target),r={ArrowDown:n+1,ArrowUp:n-1,Home:0,End:-1}[e.key];r!==void 0&&t.at(r%t.length)?.focus(),/^(Escape|Arrow.+|Home|End)$/.test(e.key)&&e.preventDefault()}},h6=new Set;function g6(e,t){for(let n of t.filter(e=>e instanceof Element)){let t=e.resolve(n);if(t)return{menu:e,row:n,sessionId:t};let r=e.manager&&e.resolveWorkspace?.(n);if(r)return{menu:e,row:n,workspace:r}}}function _6({menu:e},t){let n=new Set(w(e));return t.findIndex(e=>n.has(e))}var eb=(e,t)=>!!(t.compareDocumentPosition(e)&Node.DOCUMENT_POSITION_FOLLOWING),tb=class{#e;constructor(e){this.#e=e,e.addController(this)}hostConnected(){h6.add(this.#e)}hostDisconnected(){h6.delete(this.#e)}resolveRow(e){let t=[...h6].flatMap(t=>g6(t,e)??[]),n=Math.min(...t.map(t=>_6(t,e))),r=t.filter(t=>_6(t,e)===n).toSorted((e,t)=>eb(e.menu,t.menu)?1:-1),i=r.find(({menu:e,row:t})=>eb(e,t))??r.at(-1);return i?.menu===this.#e?i:void 0}},nb={ids:[]};function rb({ids:e},t,n){let r=new Set(e);return r.delete(n)||r.add(n),{ids:t.filter(e=>r.has(e)),anchor:n}}function ib(e,t,n,r){let i=t.find(t=>t===e.anchor)??n,a=[t.indexOf(i),t.indexOf(n)],o=t.slice(Math.min(...a),Math.max(...a)+1),s=new Set(r?[...e.ids,...o]:o);return{ids:t.filter(e=>s.has(e)),anchor:i}}function ab({ids:e,anchor:t},n){let r=new Set(e);return{ids:n.filter(e=>r.has(e)),anchor:n.find(e=>e===t)}}var ob=`data-session-purge-selected`,sb=`[role="treeitem"], [role="option"]`,cb=t`
  [data-session-purge-selected] {
    ${ss}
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
`;function lb(e,t){let n=new CSSStyleSheet;n.replaceSync(cb.cssText),t.adoptedStyleSheets.push(n);let r=t=>{for(let n of e)n.toggleAttribute(ob,t),n.matches(sb)&&(n.ariaChecked=t?`true`:null)};return r(!0),()=>{r(!1),t.adoptedStyleSheets=t.adoptedStyleSheets.filter(e=>e!==n)}}var ub=class{#e=nb;#t=document;#n=[];#r;#i=new MutationObserver(()=>this.pruneHiddenRows());#a;#o;constructor(e,t){this.#a=e,this.#o=t}get ids(){return this.#e.ids}getVisibleRows(e){return[...e.getRootNode().querySelectorAll(`*`)].flatMap(e=>{let t=this.#a(e);return t&&e.checkVisibility()?{row:e,sessionId:t}:[]})}updateSelection(e,t){let n=this.getVisibleRows(e);this.#t=e.getRootNode(),this.#s(t(this.#e,[...new Set(n.map(({sessionId:e})=>e))]),n)}clear(e=this.#e.anchor){this.#s({ids:[],anchor:e},[])}hasRowWithin(e){return this.#n.some(({row:t})=>e.contains(t))}pruneHiddenRows(){this.#n.every(({row:e,sessionId:t})=>e.checkVisibility()&&this.#a(e)===t)||this.updateSelection(this.#t,ab)}#s({ids:e,anchor:t},n){let r=e.length===this.ids.length&&e.every((e,t)=>e===this.ids[t]);this.#e={ids:r?this.ids:e,anchor:t},this.#i.disconnect(),this.#r?.(),this.#r=void 0;let i=new Set(e);if(this.#n=n.filter(({sessionId:e})=>i.has(e)),e.length>0){let e=this.#n.map(({row:e})=>e);this.#r=lb(e,this.#t),this.#i.observe(this.#t,{subtree:!0,childList:!0,attributes:!0})}r||this.#o()}},db=`dialog, [role="dialog"], [role="menu"]`,fb=`input, textarea, select, [contenteditable]`,pb={ArrowUp:-1,ArrowDown:1},mb=e=>e.ctrlKey&&ti(),hb=e=>e.ctrlKey||e.metaKey||e.shiftKey,gb=e=>e.composedPath().filter(e=>e instanceof Element);function _b(e){e.preventDefault(),e.stopImmediatePropagation()}var e8=class{#e;#t;#n;constructor(e,t){this.#e=e,this.#t=t}hostConnected(){let e={signal:(this.#n=new AbortController).signal,capture:!0};for(let t of[`mousedown`,`dblclick`])addEventListener(t,e=>this.#r(e)&&_b(e),e);addEventListener(`click`,e=>this.#i(e),e),addEventListener(`keydown`,e=>this.#a(e),e)}hostDisconnected(){this.#n?.abort(),this.#e.clear()}#r(e){return e.button===0&&hb(e)&&!mb(e)?this.#t(e.composedPath()):void 0}#i(e){let t=this.#r(e);if(t)return this.#s(e,t);let n=this.#t(e.composedPath());if(hb(e)||!n&&this.#c(e))return;let r=gb(e).find(e=>e.matches(`button`));r&&r!==n?.row&&n?.row.contains(r)&&this.#e.ids.includes(n?.sessionId??``)||this.#e.clear(n?.sessionId)}#a(e){if(e.isComposing||e.altKey)return;if(e.key===`Escape`&&this.#e.ids.length>0&&!this.#c(e))return _b(e),this.#e.clear();let t=pb[e.key];if(!hb(e)||!(t||e.key===` `)||gb(e)[0]?.matches(fb))return;let n=this.#t(e.composedPath());n&&(t?this.#o(e,n,t):this.#s(e,n))}#o(e,t,n){_b(e);let r=this.#e.getVisibleRows(t.row),i=r[r.findIndex(({row:e})=>e===t.row)+n]??t;this.#e.ids.length===0&&this.#e.clear(t.sessionId),e.shiftKey?this.#s(e,i):si(i.row),i.row.scrollIntoView({block:`nearest`})}#s(e,{row:t,sessionId:n}){_b(e);let r=e.ctrlKey||e.metaKey;this.#e.updateSelection(t,(t,i)=>e.shiftKey?ib(t,i,n,r):rb(t,i,n)),si(t)}#c(e){return gb(e).some(e=>e.matches(db)&&!this.#e.hasRowWithin(e))}},t8=500,n8=10,r8=class{#e;#t;#n;constructor(e){this.#e=e}hostConnected(){let{signal:e}=this.#t=new AbortController,t=(t,n)=>document.addEventListener(t,n,{signal:e,passive:!1});t(`contextmenu`,e=>this.#r(e,e.x||e.y?e:void 0)),t(`keydown`,e=>{(e.key===`ContextMenu`||e.key===`F10`&&e.shiftKey)&&this.#r(e)}),t(`pointerdown`,e=>this.#i(e)),t(`pointermove`,({x:e,y:t})=>{let n=this.#n;n&&Math.hypot(e-n.x,t-n.y)>n8&&clearTimeout(n.timer)}),t(`pointerup`,()=>clearTimeout(this.#n?.timer)),t(`pointercancel`,()=>clearTimeout(this.#n?.timer)),t(`touchend`,e=>this.#n?.opened&&e.cancelable&&e.preventDefault())}hostDisconnected(){this.#t?.abort(),clearTimeout(this.#n?.timer)}#r(e,t){!e.defaultPrevented&&this.#e(e.composedPath(),t)&&e.preventDefault()}#i(e){if(clearTimeout(this.#n?.timer),this.#n=void 0,e.pointerType===`mouse`||!e.isPrimary)return;let{x:t,y:n}=e,r=e.composedPath(),i=setTimeout(()=>this.#n={x:t,y:n,timer:i,opened:this.#e(r,{x:t,y:n})},t8);this.#n={x:t,y:n,timer:i}}},$=class extends b{static{this.styles=u6}#e;#t;#n;#r;constructor(){super(),this.trash=!1,this.selectable=!1,this.resolve=e=>e.getAttribute(`data-session-id`),this.hasSelected=!1,this.#t=new m6(this),this.#n=new tb(this),this.#r=new ub(e=>this.resolve(e)?this.#u(w(e))?.sessionId:void 0,()=>this.#d()),this.addController(new os(this)),this.addController(new r8((e,t)=>this.#f(e,t))),this.addController(new e8(this.#r,e=>this.#u(e)))}get selectedIds(){return this.#r.ids}clearSelection(){this.#r.clear()}get#i(){let e=this.#e?.sessionId;return e?this.selectedIds.includes(e)?[...this.selectedIds]:[e]:[]}willUpdate(e){e.has(`selectable`)&&!this.selectable&&this.clearSelection()}render(){let e=!!this.#e?.workspace,t=e?of():rf(this.#i.length),n=e?this.#c(`workspace-item`,t):this.#o(t);return _`${this.#t.render(t,n)} ${this.selectable?this.#a():y}`}#a(){return _`<p class="visually-hidden" aria-live="polite" aria-atomic="true">${this.hasSelected?sf(this.selectedIds.length):y}</p>`}#o(e){let t=this.#l()&&this.#i.length<=1,n=this.trash&&this.for;return _`${n?this.#s():y}
      <button
        role="menuitem"
        part="item"
        class="danger"
        tabindex="-1"
        aria-description=${n?E(`For good`):y}
        @click=${this.#p}
      >
        <slot name="icon">${V.delete}</slot>${t?_`<slot></slot>`:e}
      </button>
      ${this.manager?this.#c(`manager-item`,rs[`manager-title`]()):y}`}#s(){return _`<button
      role="menuitem"
      part="trash-item"
      tabindex="-1"
      aria-description=${E(`Can be undone`)}
      @click=${this.#m}
    >
      ${V.trash}${af(this.#i.length)}
    </button>`}#c(e,t){return _`<button role="menuitem" part=${e} tabindex="-1" @click=${this.#h}>
      ${V.manager}${t}
    </button>`}#l(){return[...this.childNodes].some(e=>e instanceof Element?!e.slot:e instanceof Text&&e.data.trim()!==``)}#u(e){let{row:t,sessionId:n}=this.selectable&&this.#n.resolveRow(e)||{};return t&&n?{row:t,sessionId:n}:void 0}#d(){this.hasSelected=!0,this.requestUpdate(),this.selectedIds.includes(this.#e?.sessionId??``)||this.#t.close(),_r(this,`session-purge-select`,{sessionIds:[...this.selectedIds]})}#f(e,t){let n=this.#n.resolveRow(e);if(!n||!this.hasUpdated||this.hasOwnMenu?.(n.row))return!1;let{sessionId:r=``,row:i}=n;return this.#t.close(),this.#r.pruneHiddenRows(),this.selectedIds.includes(r)||this.clearSelection(),this.#e=n,this.#t.open(i,t)}#p(){if(!this.#t.isOpen)return;let e=this.#i;this.#t.close(),_r(this,`session-purge-request`,{sessionIds:e})&&this.for&&this.#g(this.for).show({sessionIds:e})}#m(){if(!this.#t.isOpen||!this.for)return;let e=this.#i;this.#t.close(),this.#g(this.for).moveToTrash({sessionIds:e})}#h(){let e=this.#e?.workspace;this.#t.close(),this.manager&&this.#g(this.manager).show({workspace:e})}#g(e){let t=this.getRootNode().getElementById(e);if(!t)throw Error(`<session-purge-menu>: no element has the id "${e}".`);return t}};U([x()],$.prototype,`for`,void 0),U([x()],$.prototype,`manager`,void 0),U([x({type:Boolean})],$.prototype,`trash`,void 0),U([x({type:Boolean})],$.prototype,`selectable`,void 0),U([x({attribute:!1})],$.prototype,`resolve`,void 0),U([x({attribute:!1})],$.prototype,`resolveWorkspace`,void 0),U([x({attribute:!1})],$.prototype,`hasOwnMenu`,void 0),U([mn()],$.prototype,`hasSelected`,void 0);var i8=6e4,a8=class extends b{static{this.styles=hs}#e=new sh(this,{isBackground:!0});#t=u4();#n=t4;#r;#i=!1;#a=!1;#o=!1;#s=0;#c;constructor(){super(),this.addController(new os(this))}connectedCallback(){super.connectedCallback();let{signal:e}=this.#c=new AbortController;document.addEventListener(`visibilitychange`,()=>this.refresh(),{signal:e});let t=()=>Math.abs(Date.now()-this.#s)>i8&&this.refresh();for(let n of[`pointermove`,`pointerup`,`keyup`])document.addEventListener(n,t,{capture:!0,signal:e});_i(()=>this.#u(),e),this.refresh()}disconnectedCallback(){super.disconnectedCallback(),this.#c?.abort()}async refresh(){if(this.#s=Date.now(),this.#o=!0,!this.#a){for(this.#a=!0;this.#o&&this.isConnected&&!document.hidden;)this.#o=!1,this.#n=await C(nr,`rules`,{},{isGet:!0}).catch(()=>this.#n),this.requestUpdate();this.#a=!1}}willUpdate(){if(this.#i||document.hidden||hi())return;let e=this.#l(),t=JSON.stringify(e);t!==this.#r&&(this.#r=t,this.#e.set(e&&this.#d(e)),e&&this.#t.markShown(e,this.#n))}render(){return this.#e.render()}#l(){let{moves:e,postponed:t}=this.#t.getPending(this.#n);return t?{moves:[],postponed:t}:e.length>0?{moves:e,postponed:t}:void 0}#u(){this.requestUpdate(),!hi()&&this.#l()&&this.refresh()}#d(e){let{postponed:t}=e,n=n4(e),r=(e,t)=>({getLabel:e,run:()=>{this.#e.dismiss(),t()}}),i=r(()=>E(`Open trash`),()=>this.openTrash?.()),a=r(()=>E(`Undo`),()=>this.#f(n));return{renderText:()=>t?tf(t.sessionIds.length):ef(n.length),actions:t?[i]:[i,a],isPersistent:!0,onDismiss:()=>this.#t.markDismissed(e)}}#f(e){let t=()=>{this.#i=!1,this.#r=void 0};return eg(_d(e),{endpoint:nr,emit:ei(this),showNotice:e=>{this.#i=e!==void 0,this.#e.set(e&&{...e,onDismiss:t})}})}},o8=e=>uu(e)?e._$litType$.h:e.strings,s8=ru(class extends iu{constructor(e){super(e),this.et=new WeakMap}render(e){return[e]}update(e,[t]){let n=lu(this.it)?o8(this.it):null,r=lu(t)?o8(t):null;if(n!==null&&(r===null||n!==r)){let t=_u(e).pop(),r=this.et.get(n);r===void 0&&(r=un(y,document.createDocumentFragment()),r.setConnected(!1),this.et.set(n,r)),gu(r,[t]),pu(r,void 0,t)}if(r!==null){if(n===null||n!==r){let t=this.et.get(r);if(t!==void 0){let n=_u(t).pop();td(e),pu(e,void 0,n),gu(e,[n])}}this.it=t}else this.it=void 0;return this.render(t)}}),c8=[ms,t`
    .window {
      ${cs}
      ${fs}
      ${us}
      padding: 0;
      overflow: hidden;
      width: 1120px;
      max-width: calc(100vw - 32px);
      height: 900px;
      max-height: calc(100dvh - 32px);
      background: var(--_surface);
      --_gutter: 20px;
      ${ds}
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
  `],l8=class extends b{static{this.styles=c8}#e;constructor(){super(),this.endpoint=nr,this.#e=new ea(this,{emitsToggle:!0,onEscape:e=>e.repeat||this.manager?.stepBack()||this.close(),onOpen:({workspace:e,view:t})=>{e?this.manager?.showWorkspace(e):t&&this.manager?.showView(t)},onClose:({resolve:e})=>{ri(this),e()}}),this.#n=async e=>{await this.openSession?.(e),this.#e.content?.resolve(e),this.close()},this.addController(new os(this))}async show({workspace:e,view:t}={}){if(this.#e.isOpen||!this.isConnected)throw new DOMException(`The window is already open, or is not in a document.`,`InvalidStateError`);let{promise:n,resolve:r}=Promise.withResolvers();return this.#e.open({workspace:e,view:t,resolve:r}),this.#t(),n}close(){this.#e.close()}render(){let e=_`<session-purge-manager
      first-view="all"
      prefer-trash
      endpoint=${this.endpoint}
      .archive=${this.archive}
      .openSession=${this.openSession&&this.#n}
    ></session-purge-manager>`;return _`<dialog class="window" part="window" aria-labelledby="title">
      <div class="title-bar">
        <h2 id="title">${rs[`manager-title`]()}</h2>
        <button type="button" aria-label=${E(`Close`)} @click=${this.close}>${V.close}</button>
      </div>
      <div class="content">${s8(this.#e.isOpen?e:y)}</div>
    </dialog>`}async#t(){if(matchMedia(`(pointer: coarse)`).matches)return;await new Promise(requestAnimationFrame);let[e]=ni(this,`[type="search"]`);e?.focus()}#n};U([x()],l8.prototype,`endpoint`,void 0),U([x({attribute:!1})],l8.prototype,`archive`,void 0),U([x({attribute:!1})],l8.prototype,`openSession`,void 0),U([gn(`session-purge-manager`)],l8.prototype,`manager`,void 0);function u8(){let e={"session-purge-menu":$,"session-purge-confirm":rg,"session-purge-manager":Q,"session-purge-window":l8,"session-purge-trash-notice":a8,"session-purge-manager-leftovers":a0,"session-purge-manager-list":dy,"session-purge-manager-reader":_2,"session-purge-manager-rules":a3,"session-purge-manager-search":e6,"session-purge-manager-trash":f4,"session-purge-manager-usage":s6,"session-purge-manager-workspace":l6};for(let[t,n]of Object.entries(e))customElements.get(t)||customElements.define(t,n)}function d8(e,t){let n=e.get(`workspaces`)?.list;if(!n)return()=>{};let r=n.getSnapshot();return n.subscribe(()=>{let e=n.getSnapshot(),[i=[],a=[]]=[e.archivedSessionIds,r.archivedSessionIds],o=i.length!==a.length||i.some((e,t)=>e!==a[t]),s=r.state===`loading`&&e.state!==`loading`;r=e,(o||s)&&t()})}var f8=()=>Object.assign(document.createElement(`span`),{role:`dialog`,ariaModal:`true`,ariaHidden:`true`,slot:`none`});function p8(e){let t=new Map,n=n=>{let[r]=n.composedPath();for(let[e,n]of t)e!==r&&e instanceof Node&&e.isConnected||(n.remove(),t.delete(e));n.detail.open&&n.target instanceof Element&&(t.set(r,n.target.appendChild(f8())),e.get(`contextMenus`)?.close?.())};return document.addEventListener(`session-purge-toggle`,n),()=>{document.removeEventListener(`session-purge-toggle`,n);for(let e of t.values())e.remove()}}async function m8(e,t){let n=e.get(`sessions`);for(let e=0;e<2&&!n?.list.getSnapshot().byId[t];e++)await n?.refresh?.();let r=e.get(`uiWorkspace`);r?.openSession?r.openSession(t):n?.open?.(t)}function h8(e,t){let n=e.get(`sessions`),r=e.get(`uiWorkspace`),{current:i}=n?.list.getSnapshot()??{};t.some(e=>e===i||n?.retainInfo?.(e).getSnapshot().retainedBy?.mainView)&&(n?.clear?n.clear():r?.clearMain?r.clearMain():r?.startSession?.())}async function g8(e,t){let n=e.get(`workspaces`);if(!n)throw Error(`DSH has no "workspaces" service.`);for(let e of t)await n.archiveSession(e)}async function _8(e,t){let n=e.get(`sessions`)?.manager,r=n?.sessions?.get(t);r?.removed&&(r.removed=!1,r.projections&&n?.projectionStores?.set(t,r.projections),await r.resync?.())}var ex=[`dsh.conversation.chat.`,`dsh.user-questions.drafts.v1.`,`dsh.sidebar-right.v1.`,`dsh.sidebar-browser.v1.`,`dsh.schedule.task-tab.v1.`],tx=`dsh.conversation.`,nx=/^dsh\.terminal\.binding\.v1\.\[("(?:[^"\\]|\\["\\bfnrt]|\\u[0-9a-f]{4})*"),/,rx=/^dsh\.(?!terminal\.close\.).+\.(session-[0-9a-f-]{36})$/;function ix(e,t){let n=(t.includes(`"draft"`)?[...ex,tx]:ex).filter(t=>e.startsWith(t)).map(t=>e.slice(t.length)),r=nx.exec(e)?.[1],i=n.length===0&&rx.exec(e)?.[1];return r?n.push(JSON.parse(r)):i&&n.push(i),n.filter(e=>e.length>0&&e.length<=200)}var ax=()=>Object.entries(localStorage).map(([e,t])=>[e,ix(e,t)]).filter(([,e])=>e.length>0);function ox(e,t){for(let[n,r]of ax())r.every(t=>e.has(t))&&r.some(e=>t.has(e))&&localStorage.removeItem(n)}var sx=`session-purge.seen.v1.`;function cx(e){let t=14695981039346656037n;for(let n of new TextEncoder().encode(e))t=BigInt.asUintN(64,(t^BigInt(n))*1099511628211n);return t.toString(36)}var lx=e=>localStorage.getItem(e)?.split(` `)??[];function ux(e,t){let n=new Set(ax().flatMap(([,e])=>e.map(cx))),r=sx+e;for(let e of new Set([...Object.keys(localStorage).filter(e=>e.startsWith(sx)),r])){let i=lx(e).filter(e=>n.has(e)),a=new Set(e===r?[...i,...t.map(cx)]:i);try{a.size>0?localStorage.setItem(e,[...a].join(` `)):localStorage.removeItem(e)}catch{}}}var dx=class{#e=new Set;add(e,t){for(let n of t)this.#e.add(`${e} ${n}`);ux(e,t)}filter(e,t){let n=new Set(lx(sx+e));return new Set(t.filter(t=>this.#e.has(`${e} ${t}`)||n.has(cx(t))))}},fx=5164;function px(e,{byId:t}){let n=Object.keys(t).filter(e=>t[e]?.origin===`subagent`),r=Map.groupBy(n,e=>t[e]?.parentId),i=new Set(e);for(let e of i)for(let t of r.get(e)??[])i.add(t);return i}async function mx(e){let t=[];for(let n=0;n<e.length;n+=fx)t.push(await C(nr,`gone`,{sessionIds:e.slice(n,n+fx)}));let n=t[0]?.homeId??``;if(t.some(e=>e.homeId!==n))throw Error(`The /gone responses have different homeId values.`);return{homeId:n,sessionIds:t.flatMap(({sessionIds:e})=>e),otherRootIds:t.flatMap(({otherRootIds:e})=>e),existingIds:t.flatMap(({existingIds:e})=>e)}}var hx=({ids:e,byId:t})=>[...e,...Object.keys(t)],gx=class{#e;#t=new Set;#n=new dx;#r=new Set;#i=new Set;#a;#o=Promise.resolve();constructor(e){this.#e=e}watch(){let e=[this.#e.get(`sessions`)?.list,this.#e.get(`workspaces`)?.list].map(e=>e?.subscribe(()=>this.#s()));return this.#s(),()=>e.forEach(e=>e?.())}scheduleCheck(e){for(let t of e)this.#t.add(t);this.#o=this.#o.then(()=>this.#l()).catch(()=>{})}#s(){let e=this.#e.get(`sessions`)?.list.getSnapshot();if(e?.phase!==`ready`)return;let t=new Set(e.ids),n=this.#a??ax().flatMap(([,e])=>e.some(e=>t.has(e))?[]:e);this.#a=e.ids;let r=this.#e.get(`workspaces`)?.list.getSnapshot().items??[],[i,a]=[new Set(r.flatMap(({sessionIds:e})=>e)),this.#i];this.#i=i;let o=[...n.filter(e=>!t.has(e)),...[...a].filter(e=>!i.has(e)&&t.has(e)),...[...i].filter(e=>!a.has(e)&&!t.has(e))];(o.length>0||this.#c(e))&&this.scheduleCheck(o)}#c(e){return hx(e).some(e=>!this.#r.has(e))}async#l(){let e=this.#e.get(`sessions`),t=e?.list.getSnapshot();if(!e||!t||this.#t.size===0&&!this.#c(t))return;let n=px(this.#t,t),r=ax().flatMap(([,e])=>e.some(e=>n.has(e))?e:[]);this.#t.clear();let i=new Set([...n,...r,...hx(t)]),{homeId:a,existingIds:o,sessionIds:s,otherRootIds:c}=await mx([...i]).catch(e=>{for(let e of n)this.#t.add(e);throw e});this.#r=i;let[l,u]=[new Set([...s,...c]),new Set(s)],d=e=>l.has(e);h8(this.#e,[...n].filter(d)),await new Promise(e=>setTimeout(e));let f=[...n,...r].filter(e=>u.has(e));ox(new Set(f),this.#n.filter(a,f)),this.#n.add(a,o);let p=[...n].filter(e=>!d(e)),m=()=>{let t=new Set(e.list.getSnapshot().ids);return[...t].some(d)||p.some(e=>!t.has(e))};for(let t=0;t<2&&m();t++)await e.refresh?.();await Promise.all(p.map(e=>_8(this.#e,e)))}};function _x(e,t){let n=Object.keys(e).find(e=>e.startsWith(`__reactFiber$`)),r=n===void 0?void 0:Reflect.get(e,n);for(let e=0;r&&e<=5;e++,r=r.return){let{node:e,result:n,group:i}=r.memoizedProps??{};if(e??n??i)return t===`session`?(e??n)?.id:i?.workspaceId}}function e5(e,t){if(!e.matches(`[role="treeitem"]`))return;let n=e.getAttribute(`data-row-key`);return n===null?_x(e,t):n.startsWith(`${t}:`)?n.slice(t.length+1):void 0}function t5(e,t){let n=e5(t,`session`);if(typeof n!=`string`)return;let{byId:r={}}=e.get(`sessions`)?.list.getSnapshot()??{};return Object.hasOwn(r,n)&&!r[n]?.blank?n:void 0}function n5(e,t){let{items:n=[]}=e.get(`workspaces`)?.list.getSnapshot()??{},r=n.find(({workspaceId:e})=>e===t);return r&&{id:r.workspaceId,title:r.title,path:r.path}}function r5(e,t){let n=e5(t,`workspace`);return n?n5(e,n):void 0}var i5=(e,t)=>t.hasAttribute(`data-row-key`)&&!!e.get(`contextMenus`),a5=()=>require("@deepseek-ai/dsh-client-ui-primitives"),o5={padding:`8px 10px 2px`,fontSize:12,color:`var(--dsw-alias-label-secondary)`},s5={width:14,height:14,viewBox:`0 0 16 16`,fill:`none`,stroke:`currentColor`};function c5(e,t){let n=(0,h.useSyncExternalStore)(t=>(e.addEventListener(`session-purge-select`,t),()=>e.removeEventListener(`session-purge-select`,t)),()=>e.selectedIds);return(0,h.useLayoutEffect)(()=>{e.selectedIds.includes(t)||e.clearSelection()},[e,t]),n.includes(t)?[...n]:[t]}function l5({sessionId:e,useMenuOpenState:t,menu:n,manager:r,service:i}){let[,a]=t(),o=c5(n,e),{MenuItemButton:s}=a5(),c=(e,t,n)=>{let r=()=>{a(!1),setTimeout(n)},i=(0,h.createElement)(`svg`,s5,(0,h.createElement)(`path`,{d:nh[e]}));return s?(0,h.createElement)(s,{icon:i,danger:e===`delete`,onSelect:r},t):(0,h.createElement)(`button`,{role:`menuitem`,onClick:r},t)};return(0,h.createElement)(h.Fragment,null,(0,h.createElement)(`div`,{role:`presentation`,style:o5},nf()),c(`trash`,af(o.length),()=>i.moveToTrash(o)),c(`delete`,rf(o.length),()=>i.confirm(o)),c(`manager`,rs[`manager-title`](),()=>r.show()))}var u5={display:`grid`,justifyItems:`start`,gap:12,fontSize:14,lineHeight:`22px`},d5={height:`auto`,minHeight:36,whiteSpace:`normal`};function f5({elements:e}){let t=(0,h.useRef)(null);return(0,h.useLayoutEffect)(()=>(t.current?.append(...e),()=>e.forEach(e=>e.remove())),[e]),(0,h.createElement)(`div`,{ref:t,style:{display:`contents`}})}function p5(e,{overlay:t,menu:n,manager:r,service:i}){let a=e.get(`slots`);if(!a)return;let o=()=>e.get(`locale`)?.getLocale().active??document.documentElement.lang,s=t=>e.get(`locale`)?.subscribe(t)??(()=>{}),c=()=>(0,h.createElement)(f5,{elements:t}),l=({close:e})=>{let t=(0,h.useSyncExternalStore)(s,o),{Button:n}=a5(),i=async()=>{await r.show()&&e()},a=as(t,`manager-open`);return(0,h.createElement)(`div`,{style:u5},as(t,`manager-about`),n?(0,h.createElement)(n,{variant:`outline`,style:d5,onClick:i},a):(0,h.createElement)(`button`,{type:`button`,onClick:i},a))},u=e=>(0,h.createElement)(l5,{...e,menu:n,manager:r,service:i}),d=(e,t)=>a.inject(e.name,()=>a.register(e,t));e.effect(()=>d({name:`shell.overlay`,id:`session-purge.overlay`},c)),e.effect(()=>d({name:`sidebar.workspaces.session.menu.item`,id:`session-purge.row`,order:700},u)),e.effect(()=>d({name:`settings.section`,id:`session-purge.manager`,order:30,label:()=>as(o(),`manager-title`)},l))}function m5(e,t){let n=e.get(`contextMenus`)?.register?.({id:`session-purge.workspace`,target:`workspace`,order:700,resolve({workspaceId:n}){let r=n5(e,n);return r?[{id:`clean-up`,label:of(),run:()=>void setTimeout(()=>t.show({workspace:r}))}]:[]}});return()=>n?.()}var h5=`session-purge-confirm`,g5=`session-purge-window`,_5=e=>t=>{try{e(t)}catch(e){console.error(`[session-purge]`,e)}};function e7(e){u8();let t=Object.assign(document.createElement(`session-purge-menu`),{for:h5,manager:g5,trash:!0,selectable:!0,resolve:t=>t5(e,t),resolveWorkspace:t=>r5(e,t),hasOwnMenu:t=>i5(e,t)}),n=Object.assign(document.createElement(`session-purge-confirm`),{id:h5}),r=Object.assign(document.createElement(`session-purge-window`),{id:g5,archive:t=>g8(e,t),openSession:t=>m8(e,t)}),i=Object.assign(document.createElement(`session-purge-trash-notice`),{openTrash:()=>void r.show({view:`trash`})}),a={confirm:e=>n.show({sessionIds:e}),moveToTrash:e=>n.moveToTrash({sessionIds:e})};p5(e,{overlay:[t,n,r,i],menu:t,manager:r,service:a}),e.inject([`contextMenus`],_5(e=>e.effect(()=>m5(e,r)))),e.inject([`workspaces`],_5(e=>e.effect(()=>d8(e,()=>void i.refresh())))),e.effect(()=>p8(e)),e.provide(`sessionPurge`,a)}function t7(e){let t=new gx(e);e.effect(()=>t.watch());let n=({detail:e})=>t.scheduleCheck(e.outcomes.map(({sessionId:e})=>e)),r=({detail:e})=>e.code===`session-not-found`&&e.sessionId&&t.scheduleCheck([e.sessionId]);e.effect(()=>{let e=new AbortController;return document.addEventListener(`session-purge-done`,n,{signal:e.signal}),document.addEventListener(`session-purge-error`,r,{signal:e.signal}),()=>e.abort()})}exports.apply=function(e){e.inject([`slots`],_5(e7)),e.inject([`sessions`,`workspaces`],_5(t7))},exports.name=`session-purge`;
return exports}})