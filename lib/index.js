import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { setImmediate, setTimeout as setTimeout$1 } from "node:timers/promises";
import { createHash, hash, randomUUID } from "node:crypto";
import { chmodSync, closeSync, copyFileSync, createReadStream, existsSync, lchownSync, lstatSync, mkdirSync, openSync, readFileSync, readSync, readdirSync, readlinkSync, realpathSync, renameSync, rmdirSync, statSync, statfsSync, unlinkSync, writeFileSync } from "node:fs";
import { open, readFile, rename, rm, rmdir, writeFile } from "node:fs/promises";
import { StringDecoder } from "node:string_decoder";
import { pipeline } from "node:stream";
import { constants, createZstdDecompress, zstdDecompressSync } from "node:zlib";
import "node:child_process";
import { hostname, tmpdir } from "node:os";
import { isIPv4 } from "node:net";
import { fileURLToPath } from "node:url";
import { once } from "node:events";
import { Worker } from "node:worker_threads";
// src/protocol/paths.ts
var ROUTE_PREFIX = "/session-purge";
var NDJSON = "application/x-ndjson";
var getRoutePath = (name, prefix = ROUTE_PREFIX) => name === "purge" ? prefix : `${prefix}/${name}`;
// node_modules/zod/v4/core/util.js
function getEnumValues(entries) {
	const all = Object.values(entries);
	const numericValues = all.filter((v) => typeof v === "number");
	if (!numericValues.length) return all;
	return Object.entries(entries).filter(([k, _]) => numericValues.indexOf(+k) === -1).map(([_, v]) => v);
}
function jsonStringifyReplacer(_, value) {
	if (typeof value === "bigint") return value.toString();
	return value;
}
function stringifyIssues(issues) {
	try {
		return JSON.stringify(issues, null, 2);
	} catch {
		const path = [];
		return JSON.stringify(issues, function(key, value) {
			path.length = path.indexOf(this) + 1;
			if (path.includes(value)) return "[Circular]";
			path.push(value);
			return jsonStringifyReplacer(key, value);
		}, 2);
	}
}
function nullish(input) {
	return input === null || input === void 0;
}
function cleanRegex(source) {
	const start = source.startsWith("^") ? 1 : 0;
	const end = source.endsWith("$") ? source.length - 1 : source.length;
	return source.slice(start, end);
}
var captureStackTrace = "captureStackTrace" in Error ? Error.captureStackTrace : (..._args) => {};
function isObject$1(data) {
	return typeof data === "object" && data !== null && !Array.isArray(data);
}
function shadowsMember(key, optin) {
	return optin !== void 0 && key in Object.prototype;
}
function keySource(input, key) {
	if (Object.prototype.hasOwnProperty.call(input, key)) return input;
	const value = input[key];
	const root = typeof value === "function" && Object.getPrototypeOf(Object.getPrototypeOf(value) ?? {});
	return root && root[key] === value ? Object.create(null) : input;
}
function isPlainObject$1(o) {
	if (isObject$1(o) === false) return false;
	const ctor = o.constructor;
	if (ctor === void 0) return true;
	if (typeof ctor !== "function") return true;
	const prot = ctor.prototype;
	if (isObject$1(prot) === false) return false;
	if (Object.prototype.hasOwnProperty.call(prot, "isPrototypeOf") === false) return false;
	return true;
}
function shallowClone(o) {
	if (isPlainObject$1(o)) return { ...o };
	if (Array.isArray(o)) return [...o];
	if (o instanceof Map) return new Map(o);
	if (o instanceof Set) return new Set(o);
	return o;
}
var propertyKeyTypes = new Set([
	"string",
	"number",
	"symbol"
]);
function escapeRegex(str) {
	return str.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
}
function clone(inst, def, params) {
	const cl = new inst._zod.constr(def ?? inst._zod.def);
	if (!def || params?.parent) cl._zod.parent = inst;
	return cl;
}
function normalizeParams(_params) {
	const params = _params;
	if (!params) return {};
	if (typeof params === "string") return { error: (_a, _b, _c) => params };
	if (params?.message !== void 0) {
		if (params?.error !== void 0) throw new Error("Cannot specify both `message` and `error` params");
		params.error = params.message;
	}
	delete params.message;
	if (typeof params.error === "string") return {
		...params,
		error: (_a, _b, _c) => params.error
	};
	return params;
}
function optionalKeys(shape) {
	return Object.keys(shape).filter((k) => {
		return shape[k]._zod.optin !== void 0 && shape[k]._zod.optout === "optional";
	});
}
var NUMBER_FORMAT_RANGES = (() => ({
	safeint: [Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER],
	int32: [-0x80000000, 0x7fffffff],
	uint32: [0, 0xffffffff],
	float32: [-34028234663852886e22, 34028234663852886e22],
	float64: [-Number.MAX_VALUE, Number.MAX_VALUE]
}))();
function aborted(x, startIndex = 0) {
	if (x.aborted === true) return true;
	for (let i = startIndex; i < x.issues.length; i++) if (x.issues[i]?.continue !== true) return true;
	return false;
}
function explicitlyAborted(x, startIndex = 0) {
	if (x.aborted === true) return true;
	for (let i = startIndex; i < x.issues.length; i++) if (x.issues[i]?.continue === false) return true;
	return false;
}
function pushPrefixed(target, path, issues) {
	var _d;
	for (const iss of issues) {
		(_d = iss).path ?? (_d.path = []);
		iss.path.unshift(path);
		target.push(iss);
	}
}
function unwrapMessage(message) {
	return typeof message === "string" ? message : message?.message;
}
function sizeCaps(defChecks) {
	const caps = [];
	for (const ch of defChecks ?? []) {
		const d = ch._zod.def;
		if (d.check === "overwrite" || d.check === "custom" && !d.fn) break;
		if (!/_(length|size)$|_equals$/.test(d.check)) continue;
		const max = d.maximum ?? d.length ?? d.size;
		if (max >= 0) caps.push([max, ch]);
	}
	return caps;
}
function attachSchema(issues, start, inst) {
	for (let i = start; i < issues.length; i++) {
		const iss = issues[i];
		iss.schema ?? (iss.schema = inst);
		if (iss.path) iss.path = iss.path.slice();
	}
}
function finalizeIssue(iss, ctx, config) {
	var _d;
	const traits = iss.inst?._zod?.traits;
	if (traits?.has("$ZodType")) {
		if (traits.has("$ZodCheck")) (_d = iss).schema ?? (_d.schema = iss.inst);
		else iss.schema = iss.inst;
	}
	const schemaError = iss.schema !== iss.inst ? iss.schema?._zod.def?.error : void 0;
	const message = iss.message ? iss.message : unwrapMessage(iss.inst?._zod.def?.error?.(iss)) ?? unwrapMessage(schemaError?.(iss)) ?? unwrapMessage(ctx?.error?.(iss)) ?? unwrapMessage(config.customError?.(iss)) ?? unwrapMessage(config.localeError?.(iss)) ?? "Invalid input";
	const full = {};
	for (const k of Object.keys(iss)) {
		if (k === "inst" || k === "schema" || k === "continue" || k === "input" || k === "__proto__") continue;
		full[k] = iss[k];
	}
	full.path ?? (full.path = []);
	full.message = message;
	if (ctx?.reportInput) full.input = iss.input;
	return full;
}
var highSurrogate = /[\uD800-\uDBFF]/;
function codePointLength(str) {
	const units = str.length;
	if (!highSurrogate.test(str)) return units;
	let count = units;
	for (let i = 0; i < units - 1; i++) if ((str.charCodeAt(i) & 64512) === 55296 && (str.charCodeAt(i + 1) & 64512) === 56320) {
		count--;
		i++;
	}
	return count;
}
function getLengthableOrigin(input) {
	if (Array.isArray(input)) return "array";
	if (typeof input === "string") return "string";
	return "unknown";
}
function issue(...args) {
	const [iss, input, inst] = args;
	if (typeof iss === "string") return {
		message: iss,
		code: "custom",
		input,
		inst
	};
	return iss.path ? {
		...iss,
		path: [...iss.path]
	} : { ...iss };
}
function members(proto, table) {
	for (const key in table) {
		const desc = Object.getOwnPropertyDescriptor(table, key);
		if (desc.get) Object.defineProperty(proto, key, {
			...desc,
			enumerable: false
		});
		else defineBound(proto, key, desc.value);
	}
}
function own(inst, key, value, enumerable = true) {
	Object.defineProperty(inst, key, {
		configurable: true,
		writable: true,
		enumerable,
		value
	});
	return value;
}
function hide(inst, key, value) {
	return own(inst, key, value, false);
}
function defineBound(proto, key, fn) {
	Object.defineProperty(proto, key, {
		configurable: true,
		get() {
			return this == null ? fn : own(this, key, fn.bind(this));
		},
		set(value) {
			own(this, key, value);
		}
	});
}
function claim(inst, sentinel) {
	const proto = Object.getPrototypeOf(inst);
	return sentinel in proto ? void 0 : proto;
}
var installing;
var broke = false;
var breaker = {
	configurable: true,
	get() {
		broke = true;
	}
};
function defineLazyInternal(inst, key, compute) {
	const proto = Object.getPrototypeOf(inst._zod);
	if (key in proto && installing !== inst._zod) {
		installing = void 0;
		return;
	}
	installing = inst._zod;
	Object.defineProperty(proto, key, {
		configurable: true,
		get() {
			Object.defineProperty(this, key, breaker);
			const outer = broke;
			broke = false;
			try {
				const value = compute(this);
				if (broke) delete this[key];
				else Object.defineProperty(this, key, {
					configurable: true,
					writable: true,
					value
				});
				broke = broke || outer;
				return value;
			} catch (err) {
				delete this[key];
				broke = broke || outer;
				throw err;
			}
		},
		set(value) {
			Object.defineProperty(this, key, {
				configurable: true,
				writable: true,
				value
			});
		}
	});
}
function installLazyProp(inst, key, make, enumerable) {
	const proto = claim(inst, key);
	if (!proto) return;
	Object.defineProperty(proto, key, {
		configurable: true,
		get() {
			const desc = {
				configurable: true,
				writable: true,
				enumerable,
				value: void 0
			};
			Object.defineProperty(this, key, desc);
			desc.value = make(this);
			Object.defineProperty(this, key, desc);
			return desc.value;
		},
		set(value) {
			Object.defineProperty(this, key, {
				configurable: true,
				writable: true,
				enumerable,
				value
			});
		}
	});
}
var CONSTANT_DEFAULT = "~constantDefault";
var DEFAULT_FN = "~defaultFn";
function defaultDef(type, innerType, value) {
	const get = typeof value === "function" ? () => value() : () => shallowClone(value);
	if (Object(value) !== value) get[CONSTANT_DEFAULT] = true;
	else if (typeof value === "function") get[DEFAULT_FN] = value;
	return Object.defineProperty({
		type,
		innerType
	}, "defaultValue", {
		get,
		enumerable: true,
		configurable: true
	});
}
// node_modules/zod/v4/core/core.js
var _a;
var _zodDesc = {
	value: void 0,
	enumerable: false
};
var _E = "captureStackTrace" in Error ? Error : null;
function newError(Definition) {
	const E = _E;
	if (E) {
		const saved = E.stackTraceLimit;
		if (typeof saved === "number") {
			try {
				E.stackTraceLimit = 0;
			} catch {
				_E = null;
				return new Definition();
			}
			try {
				return new Definition();
			} finally {
				E.stackTraceLimit = saved;
			}
		}
	}
	return new Definition();
}
function $constructor(name, initializer, proto, params) {
	function Internals(def) {
		this.def = def;
		this.constr = _;
		this.traits = new Set();
	}
	Internals.prototype = {};
	const protoMembers = proto;
	const initialized = protoMembers && new WeakSet();
	function init(inst, def) {
		if (!inst._zod) {
			_zodDesc.value = new Internals(def);
			try {
				Object.defineProperty(inst, "_zod", _zodDesc);
			} finally {
				_zodDesc.value = void 0;
			}
		} else if (inst._zod.traits.has(name)) return;
		inst._zod.traits.add(name);
		initializer(inst, def);
		if (initialized) {
			const own = Object.getPrototypeOf(inst);
			const ctorProto = inst._zod.constr.prototype;
			let up = own;
			while (up && up !== ctorProto) up = Object.getPrototypeOf(up);
			const target = up ?? own;
			if (!initialized.has(target)) {
				initialized.add(target);
				members(target, protoMembers);
			}
		}
		const proto = _.prototype;
		for (const k in proto) {
			if (!Object.prototype.hasOwnProperty.call(proto, k)) continue;
			if (!(k in inst)) inst[k] = proto[k].bind(inst);
		}
	}
	let Definition;
	if (params?.Parent) {
		Definition = class extends params.Parent {};
		Object.defineProperty(Definition, "name", { value: name });
	}
	function _(def) {
		const inst = params?.Parent ? newError(Definition) : this;
		init(inst, def);
		const zod = inst._zod;
		if (zod.run === void 0 && zod.parse !== void 0) zod.run = zod.parse;
		const deferred = zod.deferred;
		if (deferred) {
			for (const fn of deferred) fn();
			zod.deferred = void 0;
		}
		const pp = globalThis.__zod_globalConfig?.postProcessor;
		if (pp) pp(inst);
		return inst;
	}
	Object.defineProperty(_, "init", { value: init });
	Object.defineProperty(_, Symbol.hasInstance, { value: (inst) => {
		if (params?.Parent && inst instanceof params.Parent) return true;
		return inst?._zod?.traits?.has(name);
	} });
	Object.defineProperty(_, "name", { value: name });
	return _;
}
var $ZodAsyncError = class extends Error {
	constructor(dropped) {
		super(`Encountered Promise during synchronous parse. Use .parseAsync() instead.`);
		dropped?.catch(() => {});
	}
};
(_a = globalThis).__zod_globalConfig ?? (_a.__zod_globalConfig = {});
var globalConfig = globalThis.__zod_globalConfig;
function config(newConfig) {
	if (newConfig) Object.assign(globalConfig, newConfig);
	return globalConfig;
}
// node_modules/zod/v4/core/errors.js
function _getMessage() {
	const internals = this._zod;
	internals.message ?? (internals.message = stringifyIssues(internals.def));
	return internals.message;
}
function _setMessage(value) {
	this._zod.message = value;
}
var _messageDesc = {
	get: _getMessage,
	set: _setMessage,
	enumerable: true,
	configurable: true
};
var _issuesDesc = {
	value: void 0,
	enumerable: false
};
var _installedToString = new WeakSet([Object.prototype, Error.prototype]);
var initializer = (inst, def) => {
	inst.name = "$ZodError";
	_issuesDesc.value = def;
	Object.defineProperty(inst, "issues", _issuesDesc);
	_issuesDesc.value = void 0;
	Object.defineProperty(inst, "message", _messageDesc);
	const proto = Object.getPrototypeOf(inst);
	if (!_installedToString.has(proto)) {
		_installedToString.add(proto);
		Object.defineProperty(proto, "toString", {
			configurable: true,
			enumerable: false,
			get() {
				const value = () => this.message;
				Object.defineProperty(this, "toString", {
					value,
					configurable: true,
					writable: true
				});
				return value;
			},
			set(value) {
				Object.defineProperty(this, "toString", {
					value,
					configurable: true,
					writable: true
				});
			}
		});
	}
};
var $ZodRealError = $constructor("$ZodError", initializer, void 0, { Parent: Error });
// node_modules/zod/v4/core/parse.js
var _parse = (_Err) => {
	const fn = (schema, value, _ctx, _params) => {
		const ctx = _ctx ? {
			..._ctx,
			async: false
		} : { async: false };
		const result = schema._zod.run({
			value,
			issues: []
		}, ctx);
		if (result instanceof Promise) throw new $ZodAsyncError(result);
		if (result.issues.length) {
			const e = new ((_params?.Err) ?? _Err)(result.issues.map((iss) => finalizeIssue(iss, ctx, config())));
			captureStackTrace(e, _params?.callee ?? fn);
			throw e;
		}
		return result.value;
	};
	return fn;
};
var parse = _parse($ZodRealError);
var _parseAsync = (_Err) => {
	const fn = async (schema, value, _ctx, params) => {
		const ctx = _ctx ? {
			..._ctx,
			async: true
		} : { async: true };
		let result = schema._zod.run({
			value,
			issues: []
		}, ctx);
		if (result instanceof Promise) result = await result;
		if (result.issues.length) {
			const e = new ((params?.Err) ?? _Err)(result.issues.map((iss) => finalizeIssue(iss, ctx, config())));
			captureStackTrace(e, params?.callee ?? fn);
			throw e;
		}
		return result.value;
	};
	return fn;
};
var parseAsync = _parseAsync($ZodRealError);
var _safeParse = (_Err) => (schema, value, _ctx) => {
	const ctx = _ctx ? {
		..._ctx,
		async: false
	} : { async: false };
	const result = schema._zod.run({
		value,
		issues: []
	}, ctx);
	if (result instanceof Promise) throw new $ZodAsyncError(result);
	return result.issues.length ? failure(_Err, result.issues, ctx) : {
		success: true,
		data: result.value
	};
};
var safeParse = _safeParse($ZodRealError);
function failure(Err, issues, ctx) {
	let error;
	return {
		success: false,
		get error() {
			if (!error) {
				error = new Err(issues.map((iss) => finalizeIssue(iss, ctx, config())));
				issues = void 0;
				ctx = void 0;
			}
			return error;
		},
		set error(e) {
			error = e;
			issues = void 0;
			ctx = void 0;
		}
	};
}
var _safeParseAsync = (_Err) => async (schema, value, _ctx) => {
	const ctx = _ctx ? {
		..._ctx,
		async: true
	} : { async: true };
	let result = schema._zod.run({
		value,
		issues: []
	}, ctx);
	if (result instanceof Promise) result = await result;
	return result.issues.length ? failure(_Err, result.issues, ctx) : {
		success: true,
		data: result.value
	};
};
var safeParseAsync = _safeParseAsync($ZodRealError);
// node_modules/zod/v4/core/regexes.js
var anyString = /^[\s\S]{0,}$/;
var number$1 = /^-?\d+(?:\.\d+)?$/;
var boolean$1 = /^(?:true|false)$/i;
// node_modules/zod/v4/core/checks.js
var $ZodCheck = $constructor("$ZodCheck", (inst, def) => {
	var _a;
	inst._zod ?? (inst._zod = {});
	inst._zod.def = def;
	(_a = inst._zod).onattach ?? (_a.onattach = []);
});
var _whenHasLength = (payload) => {
	const val = payload.value;
	return !nullish(val) && typeof val.length === "number";
};
var numericOriginMap = {
	number: "number",
	bigint: "bigint",
	object: "date"
};
var $ZodCheckLessThan = $constructor("$ZodCheckLessThan", (inst, def) => {
	$ZodCheck.init(inst, def);
	const origin = numericOriginMap[typeof def.value];
	inst._zod.check = (payload) => {
		if (def.inclusive ? payload.value <= def.value : payload.value < def.value) return;
		payload.issues.push({
			origin: numericOriginMap[typeof payload.value] ?? origin,
			code: "too_big",
			maximum: typeof def.value === "object" ? def.value.getTime() : def.value,
			input: payload.value,
			inclusive: def.inclusive,
			inst,
			continue: !def.abort
		});
	};
});
var $ZodCheckGreaterThan = $constructor("$ZodCheckGreaterThan", (inst, def) => {
	$ZodCheck.init(inst, def);
	const origin = numericOriginMap[typeof def.value];
	inst._zod.check = (payload) => {
		if (def.inclusive ? payload.value >= def.value : payload.value > def.value) return;
		payload.issues.push({
			origin: numericOriginMap[typeof payload.value] ?? origin,
			code: "too_small",
			minimum: typeof def.value === "object" ? def.value.getTime() : def.value,
			input: payload.value,
			inclusive: def.inclusive,
			inst,
			continue: !def.abort
		});
	};
});
var $ZodCheckNumberFormat = $constructor("$ZodCheckNumberFormat", (inst, def) => {
	$ZodCheck.init(inst, def);
	def.format = def.format || "float64";
	const isInt = def.format?.includes("int");
	const origin = isInt ? "int" : "number";
	const [minimum, maximum] = NUMBER_FORMAT_RANGES[def.format];
	inst._zod.check = (payload) => {
		const input = payload.value;
		if (isInt) {
			if (!Number.isInteger(input)) {
				payload.issues.push({
					expected: origin,
					format: def.format,
					code: "invalid_type",
					continue: false,
					input,
					inst
				});
				return;
			}
			if (!Number.isSafeInteger(input)) {
				if (input > 0) payload.issues.push({
					input,
					code: "too_big",
					maximum: Number.MAX_SAFE_INTEGER,
					note: "Integers must be within the safe integer range.",
					inst,
					origin,
					inclusive: true,
					continue: !def.abort
				});
				else payload.issues.push({
					input,
					code: "too_small",
					minimum: Number.MIN_SAFE_INTEGER,
					note: "Integers must be within the safe integer range.",
					inst,
					origin,
					inclusive: true,
					continue: !def.abort
				});
				return;
			}
		}
		if (input < minimum) payload.issues.push({
			origin: "number",
			input,
			code: "too_small",
			minimum,
			inclusive: true,
			inst,
			continue: !def.abort
		});
		if (input > maximum) payload.issues.push({
			origin: "number",
			input,
			code: "too_big",
			maximum,
			inclusive: true,
			inst,
			continue: !def.abort
		});
	};
});
var $ZodCheckMaxLength = $constructor("$ZodCheckMaxLength", (inst, def) => {
	var _a;
	$ZodCheck.init(inst, def);
	(_a = inst._zod.def).when ?? (_a.when = _whenHasLength);
	inst._zod.check = (payload) => {
		const input = payload.value;
		const units = input.length;
		if ((typeof input === "string" && units > def.maximum ? codePointLength(input) : units) <= def.maximum) return;
		const origin = getLengthableOrigin(input);
		payload.issues.push({
			origin,
			code: "too_big",
			maximum: def.maximum,
			inclusive: true,
			input,
			inst,
			continue: !def.abort
		});
	};
});
var $ZodCheckMinLength = $constructor("$ZodCheckMinLength", (inst, def) => {
	var _a;
	$ZodCheck.init(inst, def);
	(_a = inst._zod.def).when ?? (_a.when = _whenHasLength);
	inst._zod.check = (payload) => {
		const input = payload.value;
		const units = input.length;
		if ((typeof input === "string" && units >= def.minimum && units < def.minimum * 2 ? codePointLength(input) : units) >= def.minimum) return;
		const origin = getLengthableOrigin(input);
		payload.issues.push({
			origin,
			code: "too_small",
			minimum: def.minimum,
			inclusive: true,
			input,
			inst,
			continue: !def.abort
		});
	};
});
var $ZodCheckStringFormat = $constructor("$ZodCheckStringFormat", (inst, def) => {
	var _a, _b;
	$ZodCheck.init(inst, def);
	if (def.pattern) (_a = inst._zod).check ?? (_a.check = (payload) => {
		def.pattern.lastIndex = 0;
		if (def.pattern.test(payload.value)) return;
		payload.issues.push({
			origin: "string",
			code: "invalid_format",
			format: def.format,
			input: payload.value,
			...def.pattern ? { pattern: def.pattern.toString() } : {},
			inst,
			continue: !def.abort
		});
	});
	else (_b = inst._zod).check ?? (_b.check = () => {});
});
var $ZodCheckRegex = $constructor("$ZodCheckRegex", (inst, def) => {
	$ZodCheckStringFormat.init(inst, def);
	inst._zod.check = (payload) => {
		def.pattern.lastIndex = 0;
		if (def.pattern.test(payload.value)) return;
		payload.issues.push({
			origin: "string",
			code: "invalid_format",
			format: "regex",
			input: payload.value,
			pattern: def.pattern.toString(),
			inst,
			continue: !def.abort
		});
	};
});
// node_modules/zod/v4/core/versions.js
var version$1 = {
	major: 4,
	minor: 7,
	patch: 4
};
// node_modules/zod/v4/core/schemas.js
var $ZodType = $constructor("$ZodType", (inst, def) => {
	inst ?? (inst = {});
	inst._zod.def = def;
	inst._zod.bag = inst._zod.bag || {};
	inst._zod.version = version$1;
	const defChecks = inst._zod.def.checks;
	const checks = inst._zod.traits.has("$ZodCheck") ? [inst, ...defChecks ?? []] : defChecks?.length ? [...defChecks] : [];
	for (const ch of checks) for (const fn of ch._zod.onattach) fn(inst);
	if (checks.length) {
		const runChecks = (payload, checks, ctx) => {
			if (payload.memo) return payload;
			let isAborted = aborted(payload);
			let asyncResult;
			for (const ch of checks) {
				if (ch._zod.def.when) {
					if (explicitlyAborted(payload) || payload.stopped && ctx?.abortEarly) continue;
					if (!ch._zod.def.when(payload)) continue;
				} else if (isAborted) {
					payload.stopped = true;
					continue;
				}
				const currLen = payload.issues.length;
				const _ = ch._zod.check(payload);
				if (_ instanceof Promise) {
					if (ctx?.async === false) throw new $ZodAsyncError(_);
					_.catch(() => {});
				}
				if (asyncResult || _ instanceof Promise) {
					asyncResult = (asyncResult ?? Promise.resolve()).then(async () => {
						await _;
						if (payload.issues.length === currLen) return;
						attachSchema(payload.issues, currLen, inst);
						if (!isAborted) isAborted = aborted(payload, currLen);
					});
					asyncResult.catch(() => {});
				} else {
					if (payload.issues.length === currLen) continue;
					attachSchema(payload.issues, currLen, inst);
					if (!isAborted) isAborted = aborted(payload, currLen);
				}
			}
			if (asyncResult) return asyncResult.then(() => {
				return payload;
			});
			return payload;
		};
		const handleCanaryResult = (canary, payload, ctx) => {
			if (aborted(canary)) return canary;
			const checkResult = runChecks(payload, checks, ctx);
			if (checkResult instanceof Promise) {
				if (ctx.async === false) throw new $ZodAsyncError(checkResult);
				return checkResult.then((checkResult) => inst._zod.parse(checkResult, ctx));
			}
			return inst._zod.parse(checkResult, ctx);
		};
		inst._zod.run = (payload, ctx) => {
			if (ctx.skipChecks) return inst._zod.parse(payload, ctx);
			if (ctx.direction === "backward") {
				const canary = inst._zod.parse({
					value: payload.value,
					issues: []
				}, {
					...ctx,
					skipChecks: true
				});
				if (canary instanceof Promise) return canary.then((canary) => {
					return handleCanaryResult(canary, payload, ctx);
				});
				return handleCanaryResult(canary, payload, ctx);
			}
			const result = inst._zod.parse(payload, ctx);
			if (result instanceof Promise) {
				if (ctx.async === false) throw new $ZodAsyncError(result);
				return result.then((result) => runChecks(result, checks, ctx));
			}
			return runChecks(result, checks, ctx);
		};
	}
}, {
	get "~standard"() {
		return hide(this, "~standard", standardProps(this));
	},
	set "~standard"(value) {
		own(this, "~standard", value);
	}
});
var toStandardResult = (r, ctx) => r.issues.length ? { issues: r.issues.map((iss) => finalizeIssue(iss, ctx, config())) } : { value: r.value };
async function validateAsync(inst, value) {
	const ctx = { async: true };
	return toStandardResult(await inst._zod.run({
		value,
		issues: []
	}, ctx), ctx);
}
function standardProps(inst) {
	return {
		validate: (value) => {
			const ctx = { async: false };
			try {
				const r = inst._zod.run({
					value,
					issues: []
				}, ctx);
				if (!(r instanceof Promise)) return toStandardResult(r, ctx);
				r.catch(() => {});
			} catch (_) {}
			return validateAsync(inst, value);
		},
		vendor: "zod",
		version: 1
	};
}
var $ZodString = $constructor("$ZodString", (inst, def) => {
	$ZodType.init(inst, def);
	inst._zod.pattern = def.pattern ?? anyString;
	inst._zod.parse = (payload, _) => {
		if (def.coerce) try {
			payload.value = String(payload.value);
		} catch (_) {}
		if (typeof payload.value === "string") return payload;
		payload.issues.push({
			expected: "string",
			code: "invalid_type",
			input: payload.value,
			inst
		});
		return payload;
	};
});
var $ZodNumber = $constructor("$ZodNumber", (inst, def) => {
	$ZodType.init(inst, def);
	inst._zod.pattern = number$1;
	inst._zod.parse = (payload, _ctx) => {
		if (def.coerce) try {
			payload.value = Number(payload.value);
		} catch (_) {}
		const input = payload.value;
		if (typeof input === "number" && !Number.isNaN(input) && Number.isFinite(input)) return payload;
		const received = typeof input === "number" ? Number.isNaN(input) ? "NaN" : !Number.isFinite(input) ? String(input) : void 0 : void 0;
		payload.issues.push({
			expected: "number",
			code: "invalid_type",
			input,
			inst,
			...received ? { received } : {}
		});
		return payload;
	};
});
var $ZodNumberFormat = $constructor("$ZodNumberFormat", (inst, def) => {
	$ZodCheckNumberFormat.init(inst, def);
	$ZodNumber.init(inst, def);
});
var $ZodBoolean = $constructor("$ZodBoolean", (inst, def) => {
	$ZodType.init(inst, def);
	inst._zod.pattern = boolean$1;
	inst._zod.parse = (payload, _ctx) => {
		if (def.coerce) try {
			payload.value = Boolean(payload.value);
		} catch (_) {}
		const input = payload.value;
		if (typeof input === "boolean") return payload;
		payload.issues.push({
			expected: "boolean",
			code: "invalid_type",
			input,
			inst
		});
		return payload;
	};
});
var $ZodUnknown = $constructor("$ZodUnknown", (inst, def) => {
	$ZodType.init(inst, def);
	inst._zod.parse = (payload) => payload;
});
var $ZodNever = $constructor("$ZodNever", (inst, def) => {
	$ZodType.init(inst, def);
	inst._zod.parse = (payload, _ctx) => {
		payload.issues.push({
			expected: "never",
			code: "invalid_type",
			input: payload.value,
			inst
		});
		return payload;
	};
});
function capSize(inst, size) {
	const caps = sizeCaps(inst._zod.def.checks);
	if (!caps.length) return;
	const cap = Math.min(...caps.map((c) => c[0]));
	const parse = inst._zod.parse;
	inst._zod.parse = (payload, ctx) => {
		const n = size(payload.value);
		if (n > cap && ctx?.direction === "backward" === !!ctx?.skipChecks) {
			for (const [max, ch] of sizeCaps(inst._zod.def.checks)) if (n > max && ch._zod.def.when(payload)) {
				const start = payload.issues.length;
				ch._zod.check(payload);
				payload.issues[start].continue = false;
				attachSchema(payload.issues, start, inst);
				return payload;
			}
		}
		return parse(payload, ctx);
	};
}
var arraySize = (input) => Array.isArray(input) ? input.length : -1;
function handleArrayResult(result, final, index) {
	if (result.issues.length) pushPrefixed(final.issues, index, result.issues);
	final.value[index] = result.value;
}
var $ZodArray = $constructor("$ZodArray", (inst, def) => {
	$ZodType.init(inst, def);
	const memo = globalConfig.memoizer;
	memo?.attach(inst);
	inst._zod.parse = (payload, ctx) => {
		const input = payload.value;
		if (!Array.isArray(input)) {
			payload.issues.push({
				expected: "array",
				code: "invalid_type",
				input,
				inst
			});
			return payload;
		}
		payload.value = memo ? memo.alloc(inst, payload, Array(input.length), ctx) : Array(input.length);
		const proms = [];
		const abortEarly = ctx?.abortEarly;
		for (let i = 0; i < input.length; i++) {
			const item = input[i];
			const result = def.element._zod.run({
				value: item,
				issues: []
			}, ctx);
			if (result instanceof Promise) proms.push(result.then((result) => handleArrayResult(result, payload, i)));
			else {
				handleArrayResult(result, payload, i);
				if (abortEarly && result.issues.length !== 0 && aborted(result)) {
					payload.stopped = true;
					break;
				}
			}
		}
		if (proms.length) return Promise.all(proms).then(() => payload);
		return payload;
	};
	capSize(inst, arraySize);
});
function handlePropertyResult(result, final, key, input, optin, optout) {
	const isPresent = key in input;
	const isOptionalOut = optout === "optional";
	if (!isPresent && isOptionalOut && optin === "optional") return;
	if (result.issues.length) {
		if (optin !== void 0 && isOptionalOut && !isPresent) return;
		pushPrefixed(final.issues, key, result.issues);
	}
	if (!isPresent && optin === void 0) {
		if (!result.issues.length) final.issues.push({
			code: "invalid_type",
			expected: "nonoptional",
			input: void 0,
			path: [key]
		});
		return;
	}
	if (result.value === void 0) {
		if (isPresent || optin === "defaulted" && !isOptionalOut) final.value[key] = void 0;
	} else final.value[key] = result.value;
}
var NO_SYMBOL_KEYS = [];
function normalizeDef(def) {
	const keys = Object.keys(def.shape);
	const ownSymbols = Object.getOwnPropertySymbols(def.shape);
	const symbolKeys = ownSymbols.length ? ownSymbols : NO_SYMBOL_KEYS;
	const allKeys = symbolKeys.length ? [...keys, ...symbolKeys] : keys;
	for (const k of allKeys) if (!def.shape?.[k]?._zod?.traits?.has("$ZodType")) throw new Error(`Invalid element at key "${String(k)}": expected a Zod schema`);
	const okeys = optionalKeys(def.shape);
	return {
		...def,
		allKeys,
		symbolKeys,
		keySet: new Set(keys),
		numKeys: keys.length,
		optionalKeys: new Set(okeys),
		inherited: allKeys.some((k) => k in Object.prototype)
	};
}
var normalizedDefs = new WeakMap();
function normalized(def) {
	let value = normalizedDefs.get(def);
	if (!value) {
		value = normalizeDef(def);
		normalizedDefs.set(def, value);
	}
	return value;
}
function handleCatchall(proms, input, payload, ctx, def, inst, abortEarly) {
	const unrecognized = [];
	const keySet = def.keySet;
	const _catchall = def.catchall._zod;
	const t = _catchall.def.type;
	const optin = _catchall.optin;
	const optout = _catchall.optout;
	let seen = 0;
	for (const key in input) {
		if (abortEarly && payload.issues.length !== seen) {
			if (aborted(payload, seen)) {
				payload.stopped = true;
				break;
			}
			seen = payload.issues.length;
		}
		if (keySet.has(key)) continue;
		if (key === "__proto__") {
			if (t === "never") unrecognized.push(key);
			continue;
		}
		if (t === "never") {
			unrecognized.push(key);
			continue;
		}
		const r = _catchall.run({
			value: input[key],
			issues: []
		}, ctx);
		if (r instanceof Promise) proms.push(r.then((r) => handlePropertyResult(r, payload, key, input, optin, optout)));
		else handlePropertyResult(r, payload, key, input, optin, optout);
	}
	if (unrecognized.length) payload.issues.push({
		code: "unrecognized_keys",
		keys: unrecognized,
		input,
		inst,
		continue: true
	});
	if (!proms.length) return payload;
	return Promise.all(proms).then(() => {
		return payload;
	});
}
var $ZodObject = $constructor("$ZodObject", (inst, def) => {
	$ZodType.init(inst, def);
	const desc = Object.getOwnPropertyDescriptor(def, "shape");
	const sh = desc?.get ? desc.get.raw : def.shape ?? {};
	if (sh) {
		const get = () => {
			const newSh = { ...sh };
			Object.defineProperty(def, "shape", { value: newSh });
			get.raw = newSh;
			return newSh;
		};
		get.raw = sh;
		Object.defineProperty(def, "shape", { get });
	}
	defineLazyInternal(inst, "propValues", (zod) => {
		const shape = zod.def.shape;
		const propValues = Object.create(null);
		for (const key in shape) {
			const field = shape[key]._zod;
			if (field.values) {
				propValues[key] = new Set(field.values);
				if (field.optin !== void 0) propValues[key].add(void 0);
			}
		}
		return propValues;
	});
	const isObject = isObject$1;
	const catchall = def.catchall;
	let value;
	const memo = globalConfig.memoizer;
	memo?.attach(inst);
	inst._zod.parse = (payload, ctx) => {
		value ?? (value = normalized(def));
		const input = payload.value;
		if (!isObject(input)) {
			payload.issues.push({
				expected: "object",
				code: "invalid_type",
				input,
				inst
			});
			return payload;
		}
		payload.value = memo ? memo.alloc(inst, payload, {}, ctx) : {};
		const proms = [];
		const { shape, inherited } = value;
		const abortEarly = ctx?.abortEarly;
		let seen = payload.issues.length;
		for (const key of value.allKeys) {
			if (abortEarly && payload.issues.length !== seen) {
				if (aborted(payload, seen)) {
					payload.stopped = true;
					break;
				}
				seen = payload.issues.length;
			}
			if (key === "__proto__") continue;
			const el = shape[key];
			const optin = el._zod.optin;
			const optout = el._zod.optout;
			const source = inherited && shadowsMember(key, optin) ? keySource(input, key) : input;
			const r = el._zod.run({
				value: source[key],
				issues: []
			}, ctx);
			if (r instanceof Promise) proms.push(r.then((r) => handlePropertyResult(r, payload, key, source, optin, optout)));
			else handlePropertyResult(r, payload, key, source, optin, optout);
		}
		if (!catchall) return proms.length ? Promise.all(proms).then(() => payload) : payload;
		return handleCatchall(proms, input, payload, ctx, value, inst, abortEarly === true);
	};
});
function handleUnionResults(results, final, inst, ctx) {
	for (const result of results) if (result.issues.length === 0) {
		final.value = result.value;
		return final;
	}
	let matched = results.filter((r) => !aborted(r));
	if (!matched.length) matched = results.filter((r) => !r.aborted && r.issues.every((iss) => iss.continue !== void 0));
	if (matched.length === 1) {
		final.value = matched[0].value;
		if (final.issues.length) matched[0].issues = [...final.issues, ...matched[0].issues];
		return matched[0];
	}
	final.issues.push({
		code: "invalid_union",
		input: final.value,
		inst,
		errors: results.map((result) => result.issues.map((iss) => finalizeIssue(iss, ctx, config())))
	});
	return final;
}
var $ZodUnion = $constructor("$ZodUnion", (inst, def) => {
	$ZodType.init(inst, def);
	defineLazyInternal(inst, "optin", (zod) => zod.def.options.some((o) => o._zod.optin === "defaulted") ? "defaulted" : zod.def.options.some((o) => o._zod.optin !== void 0) ? "optional" : void 0);
	defineLazyInternal(inst, "optout", (zod) => zod.def.options.some((o) => o._zod.optout === "optional") ? "optional" : void 0);
	defineLazyInternal(inst, "values", (zod) => {
		if (zod.def.options.every((o) => o._zod.values)) return new Set(zod.def.options.flatMap((option) => Array.from(option._zod.values)));
	});
	defineLazyInternal(inst, "pattern", (zod) => {
		if (zod.def.options.every((o) => o._zod.pattern)) {
			const patterns = zod.def.options.map((o) => o._zod.pattern);
			return new RegExp(`^(${patterns.map((p) => cleanRegex(p.source)).join("|")})$`);
		}
	});
	const first = def.options.length === 1 ? def.options[0]._zod.run : null;
	inst._zod.parse = (payload, ctx) => {
		if (first) return first(payload, ctx);
		let async = false;
		const results = [];
		for (const option of def.options) {
			const result = option._zod.run({
				value: payload.value,
				issues: []
			}, ctx);
			if (result instanceof Promise) async = true;
			else if (result.issues.length === 0) {
				if (!async || !ctx.async) {
					if (async) Promise.allSettled(results);
					if (payload.issues.length) result.issues = payload.issues;
					return result;
				}
				results.push(result);
				break;
			}
			results.push(result);
		}
		if (!async) return handleUnionResults(results, payload, inst, ctx);
		return Promise.all(results).then((results) => {
			return handleUnionResults(results, payload, inst, ctx);
		});
	};
});
var $ZodEnum = $constructor("$ZodEnum", (inst, def) => {
	$ZodType.init(inst, def);
	const values = getEnumValues(def.entries);
	const valuesSet = new Set(values);
	inst._zod.values = valuesSet;
	defineLazyInternal(inst, "pattern", (zod) => {
		const patternValues = getEnumValues(zod.def.entries).filter((k) => propertyKeyTypes.has(typeof k));
		return new RegExp(patternValues.length ? `^(${patternValues.map((o) => escapeRegex(o.toString())).join("|")})$` : "^[^\\s\\S]$");
	});
	inst._zod.parse = (payload, _ctx) => {
		const input = payload.value;
		if (valuesSet.has(input)) return payload;
		payload.issues.push({
			code: "invalid_value",
			values,
			input,
			inst
		});
		return payload;
	};
});
function handleOptionalResult(payload, result) {
	payload.value = result.issues.length ? void 0 : result.value;
	return payload;
}
var $ZodOptional = $constructor("$ZodOptional", (inst, def) => {
	$ZodType.init(inst, def);
	defineLazyInternal(inst, "optin", (zod) => zod.def.innerType._zod.optin === "defaulted" ? "defaulted" : "optional");
	inst._zod.optout = "optional";
	defineLazyInternal(inst, "values", (zod) => {
		const values = zod.def.innerType._zod.values;
		return values ? new Set([...values, void 0]) : void 0;
	});
	defineLazyInternal(inst, "pattern", (zod) => {
		const pattern = zod.def.innerType._zod.pattern;
		return pattern ? new RegExp(`^(${cleanRegex(pattern.source)})?$`) : void 0;
	});
	inst._zod.parse = (payload, ctx) => {
		if (payload.value === void 0) {
			if (def.innerType._zod.optin !== "defaulted") return payload;
			const result = def.innerType._zod.run({
				value: payload.value,
				issues: []
			}, ctx);
			if (result instanceof Promise) return result.then((result) => handleOptionalResult(payload, result));
			return handleOptionalResult(payload, result);
		}
		return def.innerType._zod.run(payload, ctx);
	};
});
var $ZodNullable = $constructor("$ZodNullable", (inst, def) => {
	$ZodType.init(inst, def);
	defineLazyInternal(inst, "optin", (zod) => zod.def.innerType._zod.optin);
	defineLazyInternal(inst, "optout", (zod) => zod.def.innerType._zod.optout);
	defineLazyInternal(inst, "pattern", (zod) => {
		const pattern = zod.def.innerType._zod.pattern;
		return pattern ? new RegExp(`^(${cleanRegex(pattern.source)}|null)$`) : void 0;
	});
	defineLazyInternal(inst, "values", (zod) => {
		return zod.def.innerType._zod.values ? new Set([...zod.def.innerType._zod.values, null]) : void 0;
	});
	inst._zod.parse = (payload, ctx) => {
		if (payload.value === null) return payload;
		return def.innerType._zod.run(payload, ctx);
	};
});
var $ZodDefault = $constructor("$ZodDefault", (inst, def) => {
	$ZodType.init(inst, def);
	inst._zod.optin = "defaulted";
	defineLazyInternal(inst, "values", (zod) => zod.def.innerType._zod.values);
	inst._zod.parse = (payload, ctx) => {
		if (ctx.direction === "backward") return def.innerType._zod.run(payload, ctx);
		if (payload.value === void 0) {
			payload.value = def.defaultValue;
			return payload;
		}
		const result = def.innerType._zod.run(payload, ctx);
		if (result instanceof Promise) return result.then((result) => handleDefaultResult(result, def));
		return handleDefaultResult(result, def);
	};
});
function handleDefaultResult(payload, def) {
	if (payload.value === void 0) payload.value = def.defaultValue;
	return payload;
}
var $ZodCustom = $constructor("$ZodCustom", (inst, def) => {
	$ZodCheck.init(inst, def);
	$ZodType.init(inst, def);
	inst._zod.parse = (payload, _) => {
		return payload;
	};
	inst._zod.check = (payload) => {
		const input = payload.value;
		const r = def.fn(input);
		if (r instanceof Promise) return r.then((r) => handleRefineResult(r, payload, input, inst));
		handleRefineResult(r, payload, input, inst);
	};
});
function handleRefineResult(result, payload, input, inst) {
	if (!result) {
		const _iss = {
			code: "custom",
			input,
			inst,
			path: [...inst._zod.def.path ?? []],
			continue: !inst._zod.def.abort
		};
		if (inst._zod.def.params) _iss.params = inst._zod.def.params;
		payload.issues.push(issue(_iss));
	}
}
// node_modules/zod/v4/core/api.js
function snapshotChecks(def) {
	if (def.checks) def.checks = [...def.checks];
	return def;
}
function _string(Class, params) {
	return new Class(snapshotChecks({
		type: "string",
		...normalizeParams(params)
	}));
}
function _number(Class, params) {
	return new Class(snapshotChecks({
		type: "number",
		checks: [],
		...normalizeParams(params)
	}));
}
function _int(Class, params) {
	return new Class({
		type: "number",
		check: "number_format",
		abort: false,
		format: "safeint",
		...normalizeParams(params)
	});
}
function _boolean(Class, params) {
	return new Class({
		type: "boolean",
		...normalizeParams(params)
	});
}
function _unknown(Class) {
	return new Class({ type: "unknown" });
}
function _never(Class, params) {
	return new Class({
		type: "never",
		...normalizeParams(params)
	});
}
function _lte(value, params) {
	return new $ZodCheckLessThan({
		check: "less_than",
		...normalizeParams(params),
		value,
		inclusive: true
	});
}
function _gte(value, params) {
	return new $ZodCheckGreaterThan({
		check: "greater_than",
		...normalizeParams(params),
		value,
		inclusive: true
	});
}
function _maxLength(maximum, params) {
	return new $ZodCheckMaxLength({
		check: "max_length",
		...normalizeParams(params),
		maximum
	});
}
function _minLength(minimum, params) {
	return new $ZodCheckMinLength({
		check: "min_length",
		...normalizeParams(params),
		minimum
	});
}
function _regex(pattern, params) {
	return new $ZodCheckRegex({
		check: "string_format",
		format: "regex",
		...normalizeParams(params),
		pattern
	});
}
function _custom(Class, fn, _params) {
	const norm = normalizeParams(_params);
	norm.abort ?? (norm.abort = true);
	return new Class({
		type: "custom",
		check: "custom",
		fn,
		...norm
	});
}
function _refine(Class, fn, _params) {
	return new Class({
		type: "custom",
		check: "custom",
		fn,
		...normalizeParams(_params)
	});
}
// node_modules/zod/v4/mini/schemas.js
var ZodMiniType = $constructor("ZodMiniType", (inst, def) => {
	if (!inst._zod) throw new Error("Uninitialized schema in ZodMiniType.");
	$ZodType.init(inst, def);
	inst.def = def;
	inst.type = def.type;
}, {
	get with() {
		return this.check;
	},
	set with(value) {
		own(this, "with", value);
	},
	parse(data, params) {
		return parse(this, data, params, { callee: this.parse });
	},
	parseAsync(data, params) {
		return parseAsync(this, data, params, { callee: this.parseAsync });
	},
	safeParse(data, params) {
		return safeParse(this, data, params);
	},
	safeParseAsync(data, params) {
		return safeParseAsync(this, data, params);
	},
	check(...checks) {
		const def = this.def;
		return this.clone({
			...def,
			checks: [...def.checks ?? [], ...checks.map((ch) => typeof ch === "function" ? { _zod: {
				check: ch,
				def: { check: "custom" },
				onattach: []
			} } : ch)]
		}, { parent: true });
	},
	clone(_def, params) {
		return clone(this, _def, params);
	},
	brand() {
		return this;
	},
	register(reg, meta) {
		reg.add(this, meta);
		return this;
	},
	apply(fn, ...args) {
		return args.length === 0 ? fn(this) : fn(this, ...args);
	}
});
var ZodMiniString = $constructor("ZodMiniString", (inst, def) => {
	$ZodString.init(inst, def);
	ZodMiniType.init(inst, def);
});
function string(params) {
	return _string(ZodMiniString, params);
}
var ZodMiniNumber = $constructor("ZodMiniNumber", (inst, def) => {
	$ZodNumber.init(inst, def);
	ZodMiniType.init(inst, def);
});
function number(params) {
	return _number(ZodMiniNumber, params);
}
var ZodMiniNumberFormat = $constructor("ZodMiniNumberFormat", (inst, def) => {
	$ZodNumberFormat.init(inst, def);
	ZodMiniNumber.init(inst, def);
});
function int(params) {
	return _int(ZodMiniNumberFormat, params);
}
var ZodMiniBoolean = $constructor("ZodMiniBoolean", (inst, def) => {
	$ZodBoolean.init(inst, def);
	ZodMiniType.init(inst, def);
});
function boolean(params) {
	return _boolean(ZodMiniBoolean, params);
}
var ZodMiniUnknown = $constructor("ZodMiniUnknown", (inst, def) => {
	$ZodUnknown.init(inst, def);
	ZodMiniType.init(inst, def);
});
function unknown() {
	return _unknown(ZodMiniUnknown);
}
var ZodMiniNever = $constructor("ZodMiniNever", (inst, def) => {
	$ZodNever.init(inst, def);
	ZodMiniType.init(inst, def);
});
function never(params) {
	return _never(ZodMiniNever, params);
}
var ZodMiniArray = $constructor("ZodMiniArray", (inst, def) => {
	$ZodArray.init(inst, def);
	ZodMiniType.init(inst, def);
});
function array(element, params) {
	return new ZodMiniArray({
		type: "array",
		element,
		...normalizeParams(params)
	});
}
var ZodMiniObject = $constructor("ZodMiniObject", (inst, def) => {
	$ZodObject.init(inst, def);
	ZodMiniType.init(inst, def);
	installLazyProp(inst, "shape", (self) => self._zod.def.shape, false);
});
function object(shape, params) {
	return new ZodMiniObject({
		type: "object",
		shape: shape ?? {},
		...normalizeParams(params)
	});
}
function strictObject(shape, params) {
	return new ZodMiniObject({
		type: "object",
		shape,
		catchall: never(),
		...normalizeParams(params)
	});
}
function looseObject(shape, params) {
	return new ZodMiniObject({
		type: "object",
		shape,
		catchall: unknown(),
		...normalizeParams(params)
	});
}
var ZodMiniUnion = $constructor("ZodMiniUnion", (inst, def) => {
	$ZodUnion.init(inst, def);
	ZodMiniType.init(inst, def);
});
function union(options, params) {
	return new ZodMiniUnion({
		type: "union",
		options,
		...normalizeParams(params)
	});
}
var ZodMiniEnum = $constructor("ZodMiniEnum", (inst, def) => {
	$ZodEnum.init(inst, def);
	ZodMiniType.init(inst, def);
	inst.options = getEnumValues(def.entries);
});
function _enum(values, params) {
	return new ZodMiniEnum({
		type: "enum",
		entries: Array.isArray(values) ? Object.fromEntries(values.map((v) => [v, v])) : values,
		...normalizeParams(params)
	});
}
var ZodMiniOptional = $constructor("ZodMiniOptional", (inst, def) => {
	$ZodOptional.init(inst, def);
	ZodMiniType.init(inst, def);
});
function optional(innerType) {
	return new ZodMiniOptional({
		type: "optional",
		innerType
	});
}
var ZodMiniNullable = $constructor("ZodMiniNullable", (inst, def) => {
	$ZodNullable.init(inst, def);
	ZodMiniType.init(inst, def);
});
function nullable(innerType) {
	return new ZodMiniNullable({
		type: "nullable",
		innerType
	});
}
var ZodMiniDefault = $constructor("ZodMiniDefault", (inst, def) => {
	$ZodDefault.init(inst, def);
	ZodMiniType.init(inst, def);
});
function _default(innerType, defaultValue) {
	return new ZodMiniDefault(defaultDef("default", innerType, defaultValue));
}
var ZodMiniCustom = $constructor("ZodMiniCustom", (inst, def) => {
	$ZodCustom.init(inst, def);
	ZodMiniType.init(inst, def);
});
function custom(fn, _params) {
	return _custom(ZodMiniCustom, fn ?? (() => true), _params);
}
function refine(fn, _params = {}) {
	return _refine(ZodMiniCustom, fn, _params);
}
// src/host/config.ts
var createDurationSchema = (minimum, defaultValue) => {
	const error = `must be a whole number of milliseconds from ${minimum} to 600000`;
	return _default(int({ error }).check(_gte(minimum, { error }), _lte(6e5, { error })), defaultValue);
};
var pathError = { error: "must be a path" };
var schema = strictObject({
	settleMs: createDurationSchema(1, 4e3),
	searchBudgetMs: createDurationSchema(0, 800),
	storageRoot: optional(string(pathError).check(_minLength(1, pathError)))
}, { error: "may have only settleMs, searchBudgetMs and storageRoot" });
function parseConfig(input) {
	const { data, error } = schema.safeParse(input ?? {});
	const messages = error?.issues.map(({ path, message }) => `${path.join(".") || "it"} ${message}`);
	return data ?? new Error(`The session-purge config is invalid: ${messages?.join("; ")}.`);
}
// src/protocol/errors.ts
var ERROR_STATUS = {
	"invalid-json": 400,
	"invalid-field": 400,
	unauthorized: 401,
	forbidden: 403,
	"not-found": 404,
	"session-not-found": 404,
	"method-not-allowed": 405,
	"session-active": 409,
	"session-changed": 409,
	"session-kept": 409,
	"session-locked": 409,
	"restart-required": 409,
	"unsupported-backend": 409,
	"unsupported-host": 409,
	"invalid-config": 409,
	"storage-unreadable": 409,
	"linked-folder": 409,
	"commit-failed": 409,
	"not-archived": 409,
	"stale-registry": 409,
	"workspace-in-use": 409,
	"unknown-preset": 409,
	"broken-preset": 409,
	cancelled: 409,
	"payload-too-large": 413,
	"unsupported-media-type": 415,
	partial: 500,
	internal: 500
};
var ProblemError = class extends Error {
	constructor(problem) {
		super(problem.message);
		this.problem = problem;
	}
};
// src/host/util/errors.ts
var UNEXPECTED_ERROR_MESSAGE = "Something unexpected went wrong. The detail is on DSH's standard error.";
var RequestError = class extends ProblemError {
	constructor(code, message, details) {
		super({
			code,
			message,
			...details
		});
	}
};
var StepError = class extends Error {
	constructor(message, path) {
		super(message);
		this.details = {
			message,
			path
		};
	}
};
function getErrno(error) {
	const code = error instanceof Error && "code" in error ? error.code : void 0;
	return typeof code === "string" && /^E[A-Z]+$/.test(code) ? code : void 0;
}
var isMissing = (error) => [
	"ENOENT",
	"ENOTDIR",
	"ENAMETOOLONG"
].includes(getErrno(error) ?? "");
function tryRead(read) {
	try {
		return read();
	} catch {
		return;
	}
}
function reportUnexpected(error) {
	console.error("[session-purge]", error);
}
function reportUnlessRequestError(error) {
	if (!(error instanceof RequestError)) reportUnexpected(error);
}
function describeError(error) {
	if (error instanceof StepError) return error.details;
	if (error instanceof RequestError) {
		const { message, path, errno } = error.problem;
		return {
			message,
			path,
			errno
		};
	}
	const errno = getErrno(error);
	if (errno) return {
		message: error.message,
		path: error.path,
		errno
	};
	reportUnexpected(error);
	return { message: UNEXPECTED_ERROR_MESSAGE };
}
function toRequestError(code, error) {
	if (error instanceof RequestError) return error;
	const { message, ...details } = describeError(error);
	return new RequestError(code, message, details);
}
function throwUnreadable(error) {
	throw toRequestError("storage-unreadable", error);
}
function toProblem(error) {
	if (error instanceof RequestError) return error.problem;
	if (error instanceof StepError) return {
		code: "storage-unreadable",
		...error.details
	};
	reportUnexpected(error);
	return {
		code: "internal",
		message: UNEXPECTED_ERROR_MESSAGE
	};
}
// src/host/util/files.ts
var RETRY_DELAYS_MS = [
	10,
	40,
	150,
	300
];
var ABANDONED_WRITE_MS = 6e4;
function readIfExists(read) {
	try {
		return read();
	} catch (error) {
		return ignoreMissing(error);
	}
}
function ignoreMissing(error) {
	if (!isMissing(error)) throw error;
}
var statPath = (path) => readIfExists(() => lstatSync(path, { throwIfNoEntry: false }));
var listEntries = (directory) => readIfExists(() => readdirSync(directory, { withFileTypes: true })) ?? [];
var listNames = (directory) => readIfExists(() => readdirSync(directory)) ?? [];
var listEntriesIfExists = (directory) => statPath(directory) ? listEntries(directory) : [];
var listNamesIfExists = (directory) => listEntriesIfExists(directory).map(({ name }) => name);
var getFileRevision = (stats) => `${stats.ino}:${stats.size}:${stats.mtimeMs}`;
function getPathSize(path) {
	const stats = statPath(path);
	if (!stats?.isDirectory()) return stats?.size ?? 0;
	return listNames(path).reduce((bytes, name) => bytes + getPathSize(join(path, name)), 0);
}
async function retryWhileBusy(operation) {
	for (const delay of RETRY_DELAYS_MS) try {
		return await operation();
	} catch (error) {
		if (!["EBUSY", "EPERM"].includes(getErrno(error) ?? "")) throw error;
		await setTimeout$1(delay);
	}
	return operation();
}
var removePath = (path) => retryWhileBusy(() => rm(path, {
	recursive: true,
	force: true
}));
function removePathSync(path) {
	const stats = statPath(path);
	if (!stats) return;
	if (stats.isDirectory()) {
		for (const name of listNames(path)) removePathSync(join(path, name));
		return readIfExists(() => rmdirSync(path));
	}
	if (process.platform === "win32" && stats.isFile()) chmodSync(path, 384);
	readIfExists(() => unlinkSync(path));
}
var isFileManagerArtifact = (name) => [
	".DS_Store",
	"Thumbs.db",
	"desktop.ini"
].includes(name);
function removeIfEmpty(directory) {
	try {
		rmdirSync(directory);
	} catch (error) {
		if (!["ENOTEMPTY", "EEXIST"].includes(getErrno(error) ?? "")) return ignoreMissing(error);
		const names = listNames(directory);
		if (names.length === 0 || !names.every(isFileManagerArtifact)) return;
		for (const name of names) removePathSync(join(directory, name));
		removeIfEmpty(directory);
	}
}
async function syncDirectory(directory) {
	if (process.platform === "win32") return;
	const handle = await open(directory, "r");
	await handle.sync().finally(() => handle.close());
}
var isRoot = () => process.geteuid?.() === 0;
function setOwner(path, { uid, gid }) {
	const current = isRoot() ? lstatSync(path) : void 0;
	if (current && (current.uid !== uid || current.gid !== gid)) lchownSync(path, uid, gid);
}
function trySetOwner(path, owner) {
	try {
		if (isRoot()) setOwner(path, owner ?? statSync(dirname(path)));
	} catch (error) {
		if (![
			"EPERM",
			"EINVAL",
			"ENOTSUP"
		].includes(getErrno(error) ?? "")) throw error;
	}
}
function makeDirectory(path, owner) {
	if (statPath(path)) return;
	if (dirname(path) !== path) makeDirectory(dirname(path), owner);
	mkdirSync(path, {
		recursive: true,
		mode: 448
	});
	trySetOwner(path, owner);
}
function prepareFile(path, owner) {
	const expected = isRoot() ? owner ?? statSync(dirname(path)) : void 0;
	if (!expected || expected.uid === 0 && expected.gid === process.getegid?.()) return;
	writeFileSync(path, "", { mode: 384 });
	if (owner) setOwner(path, owner);
	else trySetOwner(path);
}
async function replaceFile(path, text) {
	const tempPath = join(dirname(path), `.${randomUUID()}.tmp`);
	try {
		const stats = statPath(path);
		const replaced = stats?.isFile() ? stats : void 0;
		prepareFile(tempPath, replaced);
		await writeFile(tempPath, text, {
			mode: 384,
			flush: true
		});
		if (replaced && replaced.mode !== statPath(tempPath)?.mode) chmodSync(tempPath, replaced.mode & 511);
		await retryWhileBusy(() => rename(tempPath, path));
	} catch (error) {
		await removePath(tempPath);
		throw error;
	}
	await syncDirectory(dirname(path));
}
function removeAbandonedTempFiles(directory) {
	for (const name of listNamesIfExists(directory).filter((name) => name.endsWith(".tmp"))) {
		const path = join(directory, name);
		if (Date.now() - (statPath(path)?.mtimeMs ?? 0) > ABANDONED_WRITE_MS) removePathSync(path);
	}
}
function resolveRealPath(path) {
	return readIfExists(() => realpathSync(path)) ?? (dirname(path) === path ? path : join(resolveRealPath(dirname(path)), basename(path)));
}
function getFileIdentity(path) {
	const stats = readIfExists(() => statSync(path, { bigint: true }));
	return stats && `${stats.dev}:${stats.ino}`;
}
function isInside(path, directory) {
	const relativePath = relative(directory, path);
	return relativePath.split(sep)[0] !== ".." && !isAbsolute(relativePath);
}
// src/host/util/scheduling.ts
var TIME_SLICE_MS = 8;
var MAX_CONCURRENT_TASKS = 8;
var sliceStartTime = 0;
var pendingYield;
function yieldIfDue() {
	if (performance.now() - sliceStartTime < TIME_SLICE_MS) return void 0;
	return pendingYield ??= setImmediate().then(() => {
		sliceStartTime = performance.now();
		pendingYield = void 0;
	});
}
async function forEachConcurrently(items, task) {
	const remaining = [...items].values();
	const errors = [];
	const runWorker = async () => {
		for (const item of remaining) await task(item).catch((error) => errors.push(error));
	};
	await Promise.all(Array.from({ length: MAX_CONCURRENT_TASKS }, runWorker));
	if (errors.length > 0) throw errors[0];
}
async function mapConcurrently(items, task) {
	const results = [];
	await forEachConcurrently(items.entries(), async ([index, item]) => {
		await yieldIfDue();
		results[index] = await task(item);
	});
	return results;
}
async function waitWithTimeout(timeoutMs, work) {
	const timeout = Promise.withResolvers();
	const timer = setTimeout(timeout.resolve, Math.max(0, timeoutMs), false);
	return Promise.race([work.then(() => true), timeout.promise]).finally(() => clearTimeout(timer));
}
var Queue = class {
	#tail = Promise.resolve();
	run(job) {
		const result = this.#tail.then(job);
		this.#tail = result.catch(() => {});
		return result;
	}
};
var BackgroundQueue = class {
	#queue = new Queue();
	#disposal = new AbortController();
	get signal() {
		return this.#disposal.signal;
	}
	run(job) {
		return this.#queue.run(job);
	}
	dispose() {
		this.#disposal.abort(new StepError("The plugin was stopped."));
	}
};
// src/host/util/reading.ts
var CHUNK_BYTES$1 = 65536;
function readAt(path, buffer, position) {
	const descriptor = openSync(path, "r");
	try {
		return buffer.subarray(0, readSync(descriptor, buffer, { position }));
	} finally {
		closeSync(descriptor);
	}
}
async function* readChunks(path, start, end) {
	for (let position = start; position < end;) {
		const chunk = readAt(path, Buffer.allocUnsafe(Math.min(CHUNK_BYTES$1, end - position)), position);
		if (chunk.length === 0) return;
		position += chunk.length;
		yield chunk;
		await yieldIfDue();
	}
}
var BufferPool = class {
	#bufferSize;
	#idleBuffer;
	constructor(bufferSize) {
		this.#bufferSize = bufferSize;
	}
	acquire() {
		const buffer = this.#idleBuffer?.deref() ?? Buffer.allocUnsafeSlow(this.#bufferSize);
		this.#idleBuffer = void 0;
		return buffer;
	}
	release(buffer) {
		if (this.#idleBuffer?.deref()) buffer.buffer.transfer(0);
		else this.#idleBuffer = new WeakRef(buffer);
	}
};
// src/host/util/json.ts
function parseJsonObject(text) {
	try {
		const value = JSON.parse(text);
		return typeof value === "object" && value !== null ? value : void 0;
	} catch {
		return;
	}
}
var toFields = (value) => typeof value === "object" && value !== null ? value : {};
var toList = (value) => Array.isArray(value) ? [...value] : value ? [value] : [];
var toOptionalString = (value) => typeof value === "string" || typeof value === "number" ? String(value) : void 0;
// src/host/util/stat-cache.ts
var TIMESTAMP_RESOLUTION_MS = 100;
var RELIABLE_FILE_SYSTEMS = new Set([
	61267,
	0x58465342,
	0x9123683e,
	801189825,
	0xf2f52010,
	16914836,
	0x794c7630
]);
var isSameVersion = (cached, current) => current !== void 0 && cached?.dev === current.dev && cached.ino === current.ino && cached.ctimeMs === current.ctimeMs;
var tryStat = (path) => tryRead(() => lstatSync(path, { throwIfNoEntry: false }));
var hasReliableTimestamps = (path) => tryRead(() => RELIABLE_FILE_SYSTEMS.has(statfsSync(path).type)) ?? false;
function isChangeDetectable(stats) {
	const hasWholeSeconds = stats.ctimeMs % 1e3 === 0;
	return !stats.isSymbolicLink() && !hasWholeSeconds && Date.now() - stats.ctimeMs >= TIMESTAMP_RESOLUTION_MS;
}
var StatCache = class {
	#path;
	#read;
	#cached;
	#isCacheable = process.platform === "linux";
	constructor(path, read) {
		this.#path = path;
		this.#read = read;
	}
	isCurrent(value) {
		return this.#cached?.value === value && isSameVersion(this.#cached, tryStat(this.#path));
	}
	get() {
		const stats = this.#isCacheable ? tryStat(this.#path) : void 0;
		if (this.#cached && isSameVersion(this.#cached, stats)) return this.#cached.value;
		this.#cached = void 0;
		if (!stats || !isChangeDetectable(stats)) return this.#read(this.#path);
		this.#isCacheable = hasReliableTimestamps(this.#path);
		const value = this.#read(this.#path);
		if (this.#isCacheable) this.#cached = {
			dev: stats.dev,
			ino: stats.ino,
			ctimeMs: stats.ctimeMs,
			value
		};
		return value;
	}
};
// src/host/home/layout.ts
var QUARANTINE_DIRECTORY = ".session-purge";
var PLUGIN_DIRECTORY = "session-purge";
var MANIFEST_NAME = "purge-manifest.json";
var MOVE_MARKER_NAME = "purge-moving-from";
var OWN_FILE_NAMES = [MANIFEST_NAME, MOVE_MARKER_NAME];
var DATABASE_DIRECTORY = ".segments";
var hashSha256 = (text) => createHash("sha256").update(text).digest("hex");
var escapeCodeUnit = (unit) => `~${unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}`;
var encodeId = (id) => id.replace(id === "." || id === ".." ? /\./g : /[^\w.-]/g, escapeCodeUnit);
function decodeId(name) {
	const id = name.replace(/~([0-9A-F]{4})/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
	return encodeId(id) === name ? id : void 0;
}
var isInDatabase = (sessionsRoot, id) => statPath(join(sessionsRoot, DATABASE_DIRECTORY, `${hashSha256(id)}.json`)) !== void 0;
// src/host/home/instances/records.ts
var FORMAT_VERSION$2 = 1;
var MAX_RECORD_BYTES = 65536;
var MAX_READ_ATTEMPTS = 5;
var absolutePathSchema = string().check(refine((value) => isAbsolute(value) && !value.includes("\0")));
var recordSchema = object({
	sequence: int(),
	homeId: string(),
	home: absolutePathSchema,
	profile: optional(string()),
	sessions: optional(absolutePathSchema),
	isRootUnused: optional(boolean()),
	storages: absolutePathSchema,
	attachments: optional(absolutePathSchema),
	searchIndex: optional(absolutePathSchema),
	temp: absolutePathSchema,
	spill: optional(absolutePathSchema),
	process: object({
		pid: int().check(_gte(1)),
		startedAt: number(),
		startToken: string()
	}),
	url: optional(string())
});
var getRecordDirectory = (home) => join(home, PLUGIN_DIRECTORY, "instances");
function parseRecordFile(path) {
	const stats = statPath(path);
	const stored = !stats || stats.isFile() && stats.size <= MAX_RECORD_BYTES ? parseJsonObject(readFileSync(path, "utf8")) : void 0;
	const record = stored?.format === FORMAT_VERSION$2 ? recordSchema.safeParse(stored).data : void 0;
	if (record) return {
		...record,
		path
	};
	throw new RequestError("storage-unreadable", Number(stored?.format) > FORMAT_VERSION$2 ? "A newer release of the plugin wrote an instance record, which may name other sessions. Update the plugin." : "An instance record is damaged, and may name other sessions. Remove it, then start each profile once.", { path });
}
var cachedFiles = new Map();
function readListedRecords(directory) {
	const paths = listNamesIfExists(directory).flatMap((name) => /^[^.].*\.json$/.test(name) ? join(directory, name) : []);
	cachedFiles = new Map(paths.map((path) => [path, cachedFiles.get(path) ?? new StatCache(path, parseRecordFile)]));
	const result = {
		records: [],
		errors: []
	};
	for (const file of cachedFiles.values()) try {
		result.records.push(file.get());
	} catch (error) {
		if (isMissing(error)) throw error;
		result.errors.push(toRequestError("storage-unreadable", error));
	}
	result.records.sort((a, b) => b.sequence - a.sequence || (a.path < b.path ? 1 : -1));
	return result;
}
function readInstanceRecords(home) {
	for (let attempt = 1;; attempt++) try {
		return readListedRecords(getRecordDirectory(home));
	} catch (error) {
		if (getErrno(error) === "ENOENT" && attempt < MAX_READ_ATTEMPTS) continue;
		return {
			records: [],
			errors: [toRequestError("storage-unreadable", error)]
		};
	}
}
async function writeInstanceRecord(name, record) {
	const directory = getRecordDirectory(record.home);
	makeDirectory(directory);
	await replaceFile(join(directory, `${name}.json`), `${JSON.stringify({
		format: FORMAT_VERSION$2,
		...record
	})}\n`);
}
function rebaseRecord(record, home) {
	if (record.home === home) return record;
	const rebased = { ...record };
	for (const key of [
		"sessions",
		"storages",
		"attachments",
		"searchIndex",
		"spill"
	]) {
		const path = record[key];
		if (path && isInside(path, record.home)) rebased[key] = join(home, relative(record.home, path));
	}
	return rebased;
}
function isFromOriginalHome(record, home) {
	if (record.home === home) return false;
	try {
		const identity = getFileIdentity(record.home);
		return identity !== void 0 && identity !== getFileIdentity(home);
	} catch {
		return true;
	}
}
// src/host/home/temp-directory.ts
var SPILL_ROOT = /^dsh-spill-\w{6}$/;
var SPILL_DIRECTORY = /^session-([0-9a-f]{12})$/;
var SPILL_FILE = /^([0-9a-f]{12})-/;
var OUTPUT_DIRECTORY = /^dsh-subprocess-\w{6}$/;
var OUTPUT_FILE = /^dsh-subprocess-\d+-\d+-([0-9a-f]{12})-\w+\.log$/;
var SCRATCH_DIRECTORY = /^dsh-(?:workspace-changes-)?\w{6}$/;
var CLOCK_TOLERANCE_MS = 20;
var MKDTEMP_MODE = 448;
var isLocal = (path) => isAbsolute(path) && !/^[\\/]{2}|\0/.test(path);
var getBirthTime = (stats) => stats.birthtimeMs || stats.mtimeMs;
function readBirthTime(path) {
	const stats = isLocal(path) ? statPath(path) : void 0;
	return stats?.isFile() ? getBirthTime(stats) : void 0;
}
var isWithin = (time, { from, to }) => time !== void 0 && time >= from - CLOCK_TOLERANCE_MS && time <= to + CLOCK_TOLERANCE_MS;
function mayBeCreatedWithin(path, span) {
	try {
		return isWithin(readBirthTime(path), span);
	} catch {
		return true;
	}
}
var getOutputToken = (path) => OUTPUT_FILE.exec(basename(path))?.[1];
var isCurrentRunOutput = (path) => basename(path).startsWith(`dsh-subprocess-${process.pid}-`) && mayBeCreatedWithin(path, {
	from: performance.timeOrigin,
	to: 1e400
});
var getWriterPid = (path) => Number(getOutputToken(path) && basename(path).split("-")[2]);
function isCreatedByRun(path, { spill, temp, process: { pid, startedAt } }) {
	if (getWriterPid(path) !== pid) return dirname(dirname(path)) === spill;
	return dirname(dirname(path)) === temp && mayBeCreatedWithin(path, {
		from: startedAt,
		to: 1e400
	});
}
function mayStillBeWritten(path) {
	const pid = getWriterPid(path);
	if (!pid) return false;
	try {
		return process.kill(pid, 0);
	} catch (error) {
		return getErrno(error) !== "ESRCH";
	}
}
var getSpillToken = (path) => (SPILL_FILE.exec(basename(path)) ?? SPILL_DIRECTORY.exec(basename(dirname(path))))?.[1];
var getSpillDirectoryName = (id) => `session-${hashSha256(id).slice(0, 12)}`;
function listOwnerIds(home) {
	const uid = process.getuid?.();
	if (uid === void 0) return void 0;
	return uid === 0 ? [uid, readIfExists(() => statSync(home))?.uid ?? uid] : [uid];
}
var resolveIfExists = (path) => readIfExists(() => realpathSync(path)) ?? path;
var listFiles = (directory) => listNames(directory).flatMap((name) => isFileManagerArtifact(name) ? [] : join(directory, name));
var TempDirectory = class {
	#listings = new Map();
	#spillRootsInUse;
	#ownerIds;
	constructor({ home, temp, spill }) {
		this.#ownerIds = listOwnerIds(home);
		const realHome = resolveIfExists(home);
		const records = readInstanceRecords(realHome).records.map((record) => rebaseRecord(record, realHome));
		const ownTemp = resolveIfExists(temp);
		const listings = [ownTemp, ...new Set(records.map((record) => record.temp)).difference(new Set([ownTemp]))].map((directory) => {
			return {
				directory,
				names: directory === ownTemp ? listNames(directory) : tryRead(() => listNames(directory)) ?? []
			};
		});
		const findMatching = (pattern) => listings.flatMap(({ directory, names }) => names.filter((name) => pattern.test(name)).map((name) => join(directory, name))).filter((path) => this.#isOwnDirectory(path));
		const listedRoots = new Set(findMatching(SPILL_ROOT));
		const unlistedRoots = [...new Set([spill && resolveIfExists(spill), ...records.map((record) => record.spill)].flatMap((path) => path ?? [])).difference(listedRoots)].filter((path) => tryRead(() => this.#isOwnDirectory(path)) ?? true);
		this.spillRoots = new Set([...listedRoots, ...unlistedRoots]);
		this.outputDirectories = new Set(findMatching(OUTPUT_DIRECTORY));
		this.scratchDirectories = new Set(findMatching(SCRATCH_DIRECTORY));
	}
	listSpillDirectories(id) {
		this.#spillRootsInUse ??= [...this.spillRoots].filter((root) => this.#getListing(root)?.size !== 0);
		if (this.#spillRootsInUse.length === 0) return [];
		const name = getSpillDirectoryName(id);
		return this.#spillRootsInUse.flatMap((root) => {
			const directory = join(root, name);
			return this.#getListing(root)?.has(directory) ?? true ? directory : [];
		});
	}
	listSpills() {
		return [...this.spillRoots].flatMap(listFiles).flatMap((directory) => this.resolveSpillDirectory(directory) ?? []).flatMap(listFiles).filter((path) => readBirthTime(path) !== void 0);
	}
	listOutputs() {
		return [...this.outputDirectories].flatMap(listFiles).filter((path) => getOutputToken(path) && readBirthTime(path) !== void 0);
	}
	listOutputsDuring(span) {
		return [...this.outputDirectories].flatMap((directory) => {
			const birthTime = statPath(directory)?.birthtimeMs;
			if (birthTime && !isWithin(birthTime, {
				from: 0,
				to: span.startedBy
			})) return [];
			const files = this.#getListing(directory);
			return files ? [...files].filter((path) => getOutputToken(path) && mayBeCreatedWithin(path, span)) : directory;
		});
	}
	resolveSpillDirectory(directory) {
		if (!isLocal(directory) || !SPILL_DIRECTORY.test(basename(directory))) return void 0;
		const root = resolveIfExists(dirname(directory));
		const canonicalDirectory = join(root, basename(directory));
		return (this.spillRoots.has(root) || this.#isUnrecordedDshDirectory(root, SPILL_ROOT)) && this.#isOwnDirectory(canonicalDirectory) ? canonicalDirectory : void 0;
	}
	resolveSpill(path) {
		const directory = basename(path).startsWith(".") ? void 0 : this.resolveSpillDirectory(dirname(path));
		return directory && join(directory, basename(path));
	}
	resolveOutput(path) {
		if (!getOutputToken(path) || readBirthTime(path) === void 0) return void 0;
		const directory = resolveIfExists(dirname(path));
		return this.outputDirectories.has(directory) || this.#isUnrecordedDshDirectory(directory, OUTPUT_DIRECTORY) ? join(directory, basename(path)) : void 0;
	}
	#isOwnDirectory(path) {
		const stats = statPath(path);
		return stats !== void 0 && stats.isDirectory() && (this.#ownerIds?.includes(stats.uid) ?? true);
	}
	#isUnrecordedDshDirectory(directory, namePattern) {
		if (!namePattern.test(basename(directory)) || !this.#isOwnDirectory(directory)) return false;
		return ((statPath(directory)?.mode ?? 0) & 511) === MKDTEMP_MODE;
	}
	#getListing(directory) {
		if (!this.#listings.has(directory)) {
			const files = tryRead(() => listFiles(directory));
			this.#listings.set(directory, files && new Set(files));
		}
		return this.#listings.get(directory);
	}
};
// src/host/home/attachments.ts
var SHA256_HEX = /^[0-9a-f]{64}$/;
var UPLOAD_GRACE_MS = 3e4;
var UPLOAD_POLL_MS = 250;
var COMPARED_BYTES = 65536;
var isAbandoned = (path) => (statPath(path)?.mtimeMs ?? 1e400) < Math.max(performance.timeOrigin, Date.now() - UPLOAD_GRACE_MS);
var readPrefix = (path, bytes) => readAt(path, Buffer.alloc(Math.min(bytes, COMPARED_BYTES)), 0);
var listRegularFiles = (directory) => listEntriesIfExists(directory).flatMap((entry) => entry.isFile() && !isFileManagerArtifact(entry.name) ? join(directory, entry.name) : []);
var Attachments = class {
	#paths;
	constructor(paths) {
		this.#paths = paths;
	}
	get #root() {
		return this.#paths.attachments;
	}
	listFiles(hash) {
		if (!SHA256_HEX.test(hash)) return [];
		const getBucketPaths = (store) => {
			const bucket = join(this.#root, store, hash.slice(0, 2));
			return statPath(bucket)?.isDirectory() ? [join(bucket, hash)] : [];
		};
		const stored = [
			...getBucketPaths("files").flatMap((directory) => statPath(directory)?.isDirectory() ? listRegularFiles(directory) : []),
			...getBucketPaths("file-objects"),
			...getBucketPaths("objects")
		].filter(statPath);
		const [completeFile] = stored;
		const partialUploads = this.listAbandonedUploads().filter(({ path, bytes }) => completeFile && readPrefix(path, bytes).equals(readPrefix(completeFile, bytes)));
		return [...stored, ...partialUploads.map(({ path }) => path)];
	}
	listHashes() {
		return ["objects", "file-objects"].flatMap((store) => listEntriesIfExists(join(this.#root, store))).flatMap((bucket) => bucket.isDirectory() ? listRegularFiles(join(bucket.parentPath, bucket.name)) : []).map((path) => basename(path)).filter((name) => SHA256_HEX.test(name));
	}
	listAbandonedUploads() {
		return listRegularFiles(join(this.#root, "tmp")).filter(isAbandoned).flatMap((path) => {
			const stats = statPath(path);
			return stats?.size ? {
				path,
				bytes: stats.size,
				birthTime: getBirthTime(stats),
				isPublished: stats.nlink > 1
			} : [];
		});
	}
	isImage(path) {
		return path.startsWith(join(this.#root, "objects"));
	}
	listDerivedImages() {
		return [this.#paths.attachmentCache, this.#root].flatMap((root) => listEntriesIfExists(join(root, "request-images"))).filter((bucket) => bucket.isDirectory()).flatMap((bucket) => listRegularFiles(join(bucket.parentPath, bucket.name))).filter((path) => !path.endsWith(".tmp") || isAbandoned(path));
	}
	get wasUsed() {
		return this.getLastUploadTime() > 0;
	}
	hasRecentUpload() {
		return Date.now() - this.getLastUploadTime() < UPLOAD_GRACE_MS;
	}
	async waitForUploads() {
		const deadline = performance.now() + UPLOAD_GRACE_MS + UPLOAD_POLL_MS;
		while (this.hasRecentUpload() && performance.now() < deadline) await setTimeout$1(UPLOAD_POLL_MS);
	}
	getLastUploadTime() {
		return statPath(join(this.#root, "tmp"))?.mtimeMs ?? 0;
	}
};
// src/host/util/collections.ts
function append(lists, key, value) {
	const list = lists.get(key);
	if (list) list.push(value);
	else lists.set(key, [value]);
}
function memoize(computeValue) {
	const values = new Map();
	return (key) => {
		let value = values.get(key);
		if (!value) values.set(key, value = computeValue(key));
		return value;
	};
}
var excludeAll = (items, excluded) => new Set([...items].filter((item) => !excluded.has(item)));
var sumBy = (items, getValue) => items.reduce((sum, item) => sum + getValue(item), 0);
function distinctBy(items, getKey) {
	const seen = new Set();
	return items.filter((item) => {
		const key = getKey(item);
		const isFirst = !seen.has(key);
		seen.add(key);
		return isFirst;
	});
}
// src/host/log/format.ts
var LOG_NAME = /^session(?:\.v(\d+))?\.jsonl(?:\.zstd)?$/;
var getGeneration = (name) => Number(LOG_NAME.exec(name)?.[1] ?? 0);
var filterLogNames = (names) => names.filter((name) => LOG_NAME.test(name)).sort((a, b) => getGeneration(b) - getGeneration(a));
var listLogs = (directory) => filterLogNames(listNames(directory)).map((name) => directory + sep + name);
function parseHeader(line) {
	const header = parseJsonObject(line);
	return typeof header?.id === "string" && typeof header.createdAt === "number" ? header : void 0;
}
var isFork = (header) => header.isSeeded === true || header.seedLength !== void 0;
var isObject = (value) => typeof value === "object" && value !== null;
function collectObjects(value) {
	const blocks = [value].filter(isObject);
	for (const block of blocks) for (const child of Object.values(block)) if (isObject(child)) blocks.push(child);
	return blocks;
}
function collectAttachmentHashes(events) {
	return collectObjects(events).flatMap(({ type, attachment }) => {
		const id = type === "image" || type === "file" ? attachment?.attachmentId : void 0;
		return typeof id === "string" && /^sha256:[0-9a-f]{64}$/.test(id) ? [id.slice(7)] : [];
	});
}
// src/host/log/json-tokenizer.ts
var STRING_PART = /(?:[^"\\]+|\\u[\da-fA-F]{4}|\\[^u]){1,1000}/y;
var SCALAR = /[\w.+-]{1,400}/y;
var MAX_ESCAPE_LENGTH = 6;
var NEEDS_PARSING = /\\/;
var JsonTokenizer = class {
	#listener;
	#stringState = "none";
	#pendingInput = "";
	constructor(listener) {
		this.#listener = listener;
	}
	add(chunk) {
		const text = this.#pendingInput + chunk;
		this.#pendingInput = "";
		for (let index = 0; index < text.length;) index = this.#stringState === "open" ? this.#readString(text, index) : this.#readToken(text, index);
	}
	end() {
		if (this.#stringState !== "none") this.#listener.onStringEnd();
	}
	#readString(text, index) {
		if (text[index] === "\"") {
			this.#stringState = "closed";
			return index + 1;
		}
		STRING_PART.lastIndex = index;
		if (STRING_PART.test(text)) {
			const end = STRING_PART.lastIndex;
			const part = text.slice(index, end);
			this.#listener.onStringPart(NEEDS_PARSING.test(part) ? String(this.#parseLiteral(`"${part}"`) ?? part) : part);
			return end;
		}
		if (text.length - index < MAX_ESCAPE_LENGTH) return this.#deferInput(text, index);
		this.#listener.onInvalid();
		return index + 1;
	}
	#readToken(text, index) {
		const char = text[index];
		if (char === " " || char === "	" || char === "\r") return index + 1;
		if (this.#stringState === "closed") {
			this.#stringState = "none";
			if (char === ":") this.#listener.onKeyEnd();
			else this.#listener.onStringEnd();
		}
		if (char === "\"") this.#stringState = "open";
		else if (char === "{" || char === "[") this.#listener.onOpen(char === "[");
		else if (char === "}" || char === "]") this.#listener.onClose();
		else if (char !== "," && char !== ":") return this.#readScalar(text, index);
		return index + 1;
	}
	#readScalar(text, index) {
		SCALAR.lastIndex = index;
		const end = SCALAR.test(text) ? SCALAR.lastIndex : index + 1;
		if (end === text.length) return this.#deferInput(text, index);
		const literal = text.slice(index, end);
		if (/^(?:-?\d[\d.eE+-]*|true|false|null)$/.test(literal)) this.#listener.onScalar(this.#parseLiteral(literal));
		else this.#listener.onInvalid();
		return end;
	}
	#deferInput(text, index) {
		this.#pendingInput = text.slice(index);
		return text.length;
	}
	#parseLiteral(json) {
		try {
			return JSON.parse(json);
		} catch {
			this.#listener.onInvalid();
			return null;
		}
	}
};
// src/host/log/text.ts
var MAX_TRACKED_FIELDS = 1e4;
var SYNTAX_KEYS = new Set([
	"type",
	"kind",
	"role",
	"surfaceOp",
	"op",
	"mediaType",
	"blockType",
	"shape",
	"lang",
	"status",
	"id",
	"callId",
	"toolCallId",
	"rootCallId",
	"parentCallId",
	"subCallId",
	"rpcId",
	"attachmentId"
]);
var isSyntaxKey = (key) => SYNTAX_KEYS.has(key);
var JsonNode = class JsonNode {
	#seq;
	#path;
	constructor(value, seq, path) {
		this.value = value;
		this.#seq = seq;
		this.#path = path;
	}
	get(key) {
		return new JsonNode(toFields(this.value)[key], this.#seq, {
			key,
			parent: this.#path
		});
	}
	getString(key) {
		return toOptionalString(toFields(this.value)[key]);
	}
	or(fallback) {
		return this.value === void 0 || this.value === null ? fallback : this;
	}
	listItems() {
		if (!Array.isArray(this.value)) return this.value ? [this] : [];
		return this.value.map((_, index) => this.get(index));
	}
	appendTo(target, text) {
		target.segments.push({
			seq: this.#seq,
			path: this.#path,
			offset: target.text.length,
			length: text.length
		});
		target.text += text;
	}
};
function collectText(...roots) {
	const result = {
		text: "",
		segments: []
	};
	const stack = roots.toReversed();
	for (let node = stack.pop(); node; node = stack.pop()) {
		const { value } = node;
		if (typeof value === "string") {
			if (result.segments.length > 0) result.text += "\n";
			node.appendTo(result, value);
		} else if (Array.isArray(value)) for (let index = value.length - 1; index >= 0; index--) stack.push(node.get(index));
		else if (typeof value === "object" && value !== null) {
			for (const key of Object.keys(value).reverse()) if (!isSyntaxKey(key)) stack.push(node.get(key));
		}
	}
	return result;
}
var Deduplicator = class {
	#hashes = new Set();
	isDuplicate({ scope, speaker, text }) {
		if (scope === void 0) return false;
		const key = hash("sha1", `${scope}\n${speaker}\n${text}`, "base64");
		if (this.#hashes.has(key)) return true;
		this.#hashes.add(key);
		if (this.#hashes.size > 2 * MAX_TRACKED_FIELDS) for (const oldest of this.#hashes.values().take(MAX_TRACKED_FIELDS)) this.#hashes.delete(oldest);
		return false;
	}
};
// src/host/log/truncator.ts
var MATCH_OVERLAP = 16384;
var WINDOW_LENGTH$1 = 8 * MATCH_OVERLAP;
var MAX_EXCERPTS_LENGTH = 262144;
var EXCERPT_SEPARATOR = "\n…\n";
var NOTICE_PHRASE = /(?:; full output: | result stored at: |background job ).{0,4200}/g;
var NOTICE_CONTEXT = {
	before: 100,
	after: 8400
};
var NOTICE_FILTER = {
	needsAll: true,
	findExcerpts: (text) => [...text.matchAll(NOTICE_PHRASE)].map(({ index }) => {
		const before = text.slice(Math.max(0, index - NOTICE_CONTEXT.before), index);
		const [after] = text.slice(index, index + NOTICE_CONTEXT.after).split("\n", 1);
		return before.slice(before.lastIndexOf("\n") + 1) + after;
	})
};
var copyString = (text) => structuredClone(text);
var Truncator = class {
	#matchFilter;
	#excerpts;
	#head;
	#window;
	constructor(matchFilter) {
		this.#excerpts = new Set();
		this.#window = "";
		this.excerptsLength = 0;
		this.hasLostData = false;
		this.#matchFilter = matchFilter;
	}
	add(chunk) {
		this.#window += chunk;
		if (this.#window.length > WINDOW_LENGTH$1) this.#slideWindow();
	}
	end() {
		if (this.#head === void 0 && this.#window.length <= 32768) return copyString(this.#window);
		this.#slideWindow();
		return [
			this.#head,
			...this.#excerpts,
			this.#window
		].join(EXCERPT_SEPARATOR);
	}
	#slideWindow() {
		const needsExcerpts = this.#matchFilter.needsAll ? !this.hasLostData : this.#excerpts.size === 0;
		for (const excerpt of needsExcerpts ? this.#matchFilter.findExcerpts(this.#window) : []) {
			if (this.#excerpts.has(excerpt)) continue;
			this.hasLostData = this.excerptsLength + excerpt.length > MAX_EXCERPTS_LENGTH;
			if (this.hasLostData) break;
			this.#excerpts.add(copyString(excerpt));
			this.excerptsLength += excerpt.length;
		}
		this.#head ??= copyString(this.#window.slice(0, MATCH_OVERLAP));
		this.#window = this.#window.slice(-16384);
	}
};
// src/host/log/record-truncator.ts
var MAX_CONTAINER_SIZE = 131072;
var MAX_RECORD_SIZE = 786432;
var MAX_DEPTH = 64;
var MAX_ATTACHMENTS = 2e3;
var MIN_OBJECT_MEMBERS = 24;
var VALUE_OVERHEAD = 8;
var RecordTruncator = class {
	#matchFilter;
	#tokenizer;
	#openContainers;
	#overflow;
	#key;
	#string;
	#stringTruncator;
	#size;
	#excerptsLength;
	#record;
	constructor(matchFilter) {
		this.#tokenizer = new JsonTokenizer(this);
		this.#openContainers = [];
		this.#key = "";
		this.#string = "";
		this.#size = 0;
		this.#excerptsLength = 0;
		this.hasLostData = false;
		this.#matchFilter = matchFilter;
	}
	add(chunk) {
		this.#tokenizer.add(chunk);
	}
	end() {
		this.#tokenizer.end();
		if (this.#openContainers.length > 0 || this.#record === void 0) this.onInvalid();
		if (this.#overflow) this.#overflow.depth = 0;
		while (this.#openContainers.length > 0) this.onClose();
		return JSON.stringify(this.#record ?? {});
	}
	onInvalid() {
		this.hasLostData = true;
	}
	onOpen(isList) {
		if (this.#overflow) return void this.#overflow.depth++;
		const isPackedRow = this.#openContainers.at(-1)?.members.some(([key]) => key === "dt");
		this.#openContainers.push({
			isList,
			members: [],
			key: this.#key,
			sizeAtStart: this.#size
		});
		if (isPackedRow && isList) this.#startOverflow("");
		else if (this.#openContainers.length > MAX_DEPTH) this.#startOverflow("\n");
		this.#key = "";
	}
	onClose() {
		const overflow = this.#overflow;
		this.#key = "";
		if (overflow && overflow.depth > 0) return void overflow.depth--;
		const container = this.#openContainers.pop();
		if (!container) return this.onInvalid();
		const { isList, members, key } = container;
		this.#overflow = void 0;
		if (overflow) members.push(...this.#buildOverflowMembers(overflow));
		this.#key = key;
		this.#addValue(isList ? members.map(([, value]) => value) : Object.fromEntries(members));
	}
	onStringPart(part) {
		if (this.#stringTruncator) return this.#stringTruncator.add(part);
		this.#string += part;
		if (this.#string.length <= 16384) return;
		this.#stringTruncator = this.#overflow?.text ?? new Truncator(this.#matchFilter);
		this.#stringTruncator.add(this.#string);
		this.#string = "";
	}
	onKeyEnd() {
		this.#key = this.#takeString();
	}
	onStringEnd() {
		const string = this.#takeString();
		const overflow = this.#overflow;
		if (!overflow) return this.#addValue(string);
		if (this.#key === "attachmentId") {
			if (overflow.attachmentIds.size < MAX_ATTACHMENTS) overflow.attachmentIds.add(copyString(string.slice(0, 100)));
			else if (this.#matchFilter.needsAll && !overflow.attachmentIds.has(string)) this.onInvalid();
		}
		const isToolName = this.#key === "name" && overflow.separator === "";
		if (!isSyntaxKey(this.#key) && !isToolName) overflow.text.add(string + overflow.separator);
		this.#key = "";
	}
	onScalar(value) {
		if (!this.#overflow) this.#addValue(value);
	}
	#takeString() {
		const [shortString, truncator] = [this.#string, this.#stringTruncator];
		this.#string = "";
		this.#stringTruncator = void 0;
		if (this.#overflow) return shortString;
		const string = truncator ? this.#finishTruncation(truncator) : copyString(shortString);
		this.#size += string.length - (truncator?.excerptsLength ?? 0);
		return string;
	}
	#finishTruncation(truncator) {
		const text = truncator.end();
		this.#excerptsLength += truncator.excerptsLength;
		if (truncator.hasLostData) this.onInvalid();
		if (this.#excerptsLength <= MAX_RECORD_SIZE) return text;
		this.onInvalid();
		return copyString(text.slice(0, MATCH_OVERLAP));
	}
	#addValue(value) {
		const container = this.#openContainers.at(-1);
		if (!container) {
			if (this.#record !== void 0) this.onInvalid();
			this.#record ??= value;
			return;
		}
		container.members.push([this.#key, value]);
		this.#key = "";
		this.#size += VALUE_OVERHEAD;
		const isFull = this.#size - container.sizeAtStart > MAX_CONTAINER_SIZE && (container.isList || container.members.length >= MIN_OBJECT_MEMBERS);
		if (this.#size > MAX_RECORD_SIZE) this.onInvalid();
		if (isFull || this.#size > MAX_RECORD_SIZE) this.#startOverflow(container.key === "stream" ? "" : "\n");
	}
	#startOverflow(separator) {
		this.#overflow = {
			text: new Truncator(this.#matchFilter),
			separator,
			attachmentIds: new Set(),
			depth: 0
		};
	}
	#buildOverflowMembers({ text: truncator, separator, attachmentIds }) {
		const text = this.#finishTruncation(truncator);
		this.#size += text.length - truncator.excerptsLength + attachmentIds.size * 100;
		const files = [...attachmentIds].map((attachmentId) => ({
			type: "file",
			attachment: { attachmentId }
		}));
		return [separator === "" ? text : {
			type: "text",
			text
		}, ...files].map((value, index) => [`…${index}`, value]);
	}
};
// src/host/log/zstd.ts
var MAGIC_NUMBER = 0xfd2fb528;
var MAGIC_BYTES = Buffer.from("28b52ffd", "hex");
var DESCRIPTOR_FLAGS = {
	singleSegment: 32,
	reserved: 24,
	checksum: 4
};
var DICTIONARY_ID_LENGTHS = [
	0,
	1,
	2,
	4
];
var CONTENT_SIZE_LENGTHS = [
	0,
	2,
	4,
	8
];
var BLOCK_HEADER_LENGTH = 3;
var BLOCK_TYPES = {
	runLength: 1,
	reserved: 3
};
var CHECKSUM_LENGTH = 4;
var WINDOW_LENGTH = 262144;
var FIRST_FRAME_WINDOW_LENGTH = 8192;
var CHUNK_LENGTH = 65536;
var UNBATCHED_FRAME_COUNT = 3;
var ALLOW_TRUNCATION = { finishFlush: constants.ZSTD_e_flush };
var bufferPool = new BufferPool(1310720);
var isCompressed = (path) => path.endsWith(".zstd");
var FileWindow = class {
	#path;
	#buffer;
	#bytes;
	#start;
	constructor(path, buffer, start) {
		this.#path = path;
		this.#buffer = buffer;
		this.#start = start;
		this.#bytes = readAt(path, buffer, start);
		this.size = this.#bytes.length < buffer.length ? start + this.#bytes.length : statSync(path).size;
	}
	readRange(start, end) {
		this.#load(start, Math.min(end, start + this.#buffer.length));
		return this.#bytes.subarray(start - this.#start, Math.min(end, this.size) - this.#start);
	}
	readInteger(position, byteCount) {
		this.#load(position, position + byteCount);
		return position + byteCount > this.size ? void 0 : this.#bytes.readUIntLE(position - this.#start, byteCount);
	}
	#load(start, end) {
		if (start >= this.#start && Math.min(end, this.size) <= this.#start + this.#bytes.length) return;
		this.#start = start;
		this.#bytes = readAt(this.#path, this.#buffer, start);
		if (this.#bytes.length < this.#buffer.length) this.size = Math.min(this.size, start + this.#bytes.length);
	}
};
function measureFrame(file, start) {
	const magicNumber = file.readInteger(start, MAGIC_BYTES.length);
	if (magicNumber !== void 0 && magicNumber !== MAGIC_NUMBER) return "corrupt";
	const descriptor = file.readInteger(start + MAGIC_BYTES.length, 1);
	if (descriptor === void 0) return "truncated";
	if (descriptor & DESCRIPTOR_FLAGS.reserved) return "corrupt";
	const contentSizeLength = CONTENT_SIZE_LENGTHS[descriptor >> 6] ?? 0;
	const sizesLength = descriptor & DESCRIPTOR_FLAGS.singleSegment ? contentSizeLength || 1 : contentSizeLength + 1;
	let end = start + MAGIC_BYTES.length + 1 + sizesLength + (DICTIONARY_ID_LENGTHS[descriptor & 3] ?? 0);
	for (let isLastBlock = false; !isLastBlock;) {
		const blockHeader = file.readInteger(end, BLOCK_HEADER_LENGTH);
		if (!blockHeader) return "truncated";
		const blockType = blockHeader >> 1 & 3;
		if (blockType === BLOCK_TYPES.reserved) return "corrupt";
		end += BLOCK_HEADER_LENGTH + (blockType === BLOCK_TYPES.runLength ? 1 : blockHeader >> 3);
		isLastBlock = (blockHeader & 1) === 1;
	}
	const hasChecksum = (descriptor & DESCRIPTOR_FLAGS.checksum) !== 0;
	if (hasChecksum) end += CHECKSUM_LENGTH;
	return end > file.size ? "truncated" : {
		end,
		hasChecksum
	};
}
async function findNextFrame(file, position) {
	for (let start = position + 1; start + MAGIC_BYTES.length <= file.size; await yieldIfDue()) {
		const bytes = file.readRange(start, start + CHUNK_LENGTH);
		const index = bytes.indexOf(MAGIC_BYTES);
		if (index >= 0) return start + index;
		start += bytes.length - MAGIC_BYTES.length + 1;
	}
	return file.size;
}
async function hasLaterFrame(file, position) {
	for (let start = position; (start = await findNextFrame(file, start)) < file.size; await yieldIfDue()) if (typeof measureFrame(file, start) === "object") return true;
	return false;
}
function findZeroTail(file, start) {
	const lastWordPosition = file.size - CHECKSUM_LENGTH;
	if (lastWordPosition < start || file.readInteger(lastWordPosition, CHECKSUM_LENGTH) !== 0) return file.size;
	for (let end = file.size; end > start; end -= WINDOW_LENGTH) {
		const rangeStart = Math.max(start, end - WINDOW_LENGTH);
		const index = file.readRange(rangeStart, end).findLastIndex(Boolean);
		if (index >= 0) return rangeStart + index + 1;
	}
	return start;
}
var nativeDecoder;
function createNativeDecoder() {
	const stream = createZstdDecompress({ chunkSize: constants.Z_MIN_CHUNK });
	stream.on("error", () => {});
	if (typeof stream._handle?.writeSync === "function" && stream._writeState instanceof Uint32Array) return stream;
	stream.close();
}
function decodeFrame(input, output, isTruncated) {
	const decoder = nativeDecoder ??= createNativeDecoder();
	if (!decoder) return decodeWithPublicApi(input, output);
	decoder._handle.writeSync(constants.ZSTD_e_flush, input, 0, input.length, output, 0, output.length);
	if (decoder.errored) {
		nativeDecoder = void 0;
		return "corrupt";
	}
	const unusedLength = decoder._writeState[0] ?? 0;
	if (isTruncated || unusedLength === 0) decoder.reset();
	return unusedLength === 0 ? "too-large" : output.length - unusedLength;
}
function decodeWithPublicApi(input, output) {
	try {
		return zstdDecompressSync(input, {
			...ALLOW_TRUNCATION,
			maxOutputLength: output.length
		}).copy(output);
	} catch (error) {
		return error instanceof RangeError ? "too-large" : "corrupt";
	}
}
async function* streamFrame(path, start, end) {
	const decoder = createZstdDecompress({
		...ALLOW_TRUNCATION,
		chunkSize: WINDOW_LENGTH
	});
	try {
		yield* pipeline(readChunks(path, start, end), decoder, () => {});
		return true;
	} catch (error) {
		if (getErrno(error)) throw error;
		return false;
	}
}
async function* readFrames(path, onDamage, start = 0) {
	const buffer = bufferPool.acquire();
	const output = buffer.subarray(WINDOW_LENGTH);
	let [position, outputLength] = [start, 0];
	const takeOutput = () => {
		const chunk = output.subarray(0, outputLength);
		outputLength = 0;
		return chunk;
	};
	try {
		const file = new FileWindow(path, buffer.subarray(0, WINDOW_LENGTH), start);
		const zeroTailStart = findZeroTail(file, start);
		for (let frameCount = 1; position + MAGIC_BYTES.length <= Math.min(zeroTailStart, file.size); frameCount++) {
			const pendingYield = yieldIfDue();
			if (pendingYield) await pendingYield;
			let extent = measureFrame(file, position);
			if (typeof extent === "object" && extent.hasChecksum && extent.end > zeroTailStart) extent = "truncated";
			if (extent === "truncated" && await hasLaterFrame(file, position)) extent = "corrupt";
			const end = typeof extent === "object" ? extent.end : zeroTailStart;
			let result = extent === "corrupt" ? extent : "too-large";
			if (extent !== "corrupt" && end - position <= WINDOW_LENGTH) result = decodeFrame(file.readRange(position, end), output.subarray(outputLength), extent === "truncated");
			if (typeof result === "number") outputLength += result;
			if (outputLength > 0 && (typeof result !== "number" || outputLength >= CHUNK_LENGTH || frameCount <= UNBATCHED_FRAME_COUNT)) yield takeOutput();
			const isIntact = result === "too-large" ? yield* streamFrame(path, position, end) : result !== "corrupt";
			if (!isIntact) onDamage(path);
			position = isIntact ? end : await findNextFrame(file, position);
		}
		if (outputLength > 0) yield takeOutput();
		if (zeroTailStart < file.size && position < file.size) onDamage(path, true);
	} finally {
		bufferPool.release(buffer);
	}
}
function readFirstFrame(path) {
	const buffer = bufferPool.acquire();
	try {
		const file = new FileWindow(path, buffer.subarray(0, FIRST_FRAME_WINDOW_LENGTH), 0);
		const extent = measureFrame(file, 0);
		if (typeof extent !== "object") return extent;
		const { end } = extent;
		if (end > WINDOW_LENGTH) return "too-large";
		const input = end <= FIRST_FRAME_WINDOW_LENGTH ? file.readRange(0, end) : readAt(path, buffer.subarray(0, end), 0);
		const output = buffer.subarray(WINDOW_LENGTH);
		const result = decodeFrame(input, output, false);
		return typeof result === "number" ? { text: output.toString("utf8", 0, result) } : result;
	} finally {
		bufferPool.release(buffer);
	}
}
// src/host/log/lines.ts
var NEWLINE = 10;
var LINE_BREAK = Buffer.of(NEWLINE);
var BLOCK_BYTES = 65536;
var MAX_LINE_BYTES = 262144;
function failOnDamage(path) {
	throw new StepError("A session's log is damaged.", path);
}
function readLog(path, onDamage = failOnDamage, start = 0) {
	return isCompressed(path) ? readFrames(path, onDamage, start) : readChunks(path, start, statSync(path).size);
}
var getCompleteLinesLength = (bytes) => bytes.subarray(0, BLOCK_BYTES).lastIndexOf(NEWLINE) + 1 || bytes.subarray(0, MAX_LINE_BYTES).indexOf(NEWLINE) + 1;
async function* readLineBlocks(path, onDamage = failOnDamage, start = 0, matchFilter = NOTICE_FILTER) {
	const line = new LineBuffer(path, matchFilter, () => onDamage(path));
	let followsDamage = false;
	const handleDamage = (_path, isZeroTail) => {
		followsDamage = true;
		onDamage(path, isZeroTail);
	};
	for await (const chunk of readLog(path, handleDamage, start)) {
		if (followsDamage && !line.isEmpty) yield line.end(LINE_BREAK);
		followsDamage = false;
		for (let rest = chunk; rest.length > 0;) {
			if (rest !== chunk || !line.isEmpty) await yieldIfDue();
			const length = line.isEmpty ? getCompleteLinesLength(rest) : rest.subarray(0, BLOCK_BYTES).indexOf(NEWLINE) + 1;
			const consumed = rest.subarray(0, length || BLOCK_BYTES);
			if (length > 0) yield line.end(consumed);
			else line.add(consumed);
			rest = rest.subarray(consumed.length);
		}
	}
	if (!line.isEmpty) yield line.end(Buffer.alloc(0));
}
function readLogStart(path) {
	return isCompressed(path) ? readFirstFrame(path) : { text: String(readAt(path, Buffer.allocUnsafe(BLOCK_BYTES), 0)) };
}
var LineBuffer = class {
	#path;
	#matchFilter;
	#onDataLoss;
	#chunks = [];
	#byteCount = 0;
	#longLine;
	constructor(path, matchFilter, onDataLoss) {
		this.#path = path;
		this.#matchFilter = matchFilter;
		this.#onDataLoss = onDataLoss;
	}
	get isEmpty() {
		return this.#byteCount === 0;
	}
	add(chunk) {
		this.#byteCount += chunk.length;
		this.#chunks.push(Buffer.from(chunk));
		if (this.#byteCount <= MAX_LINE_BYTES) return;
		this.#longLine ??= {
			decoder: new StringDecoder(),
			truncator: this.#createTruncator()
		};
		for (const buffered of this.#chunks.splice(0)) this.#longLine.truncator.add(this.#longLine.decoder.write(buffered));
	}
	end(lines) {
		if (this.isEmpty) return lines;
		const [chunks, longLine] = [this.#chunks, this.#longLine];
		this.#chunks = [];
		this.#byteCount = 0;
		this.#longLine = void 0;
		if (!longLine) return Buffer.concat([...chunks, lines]);
		const end = Math.max(0, lines.indexOf("\n"));
		longLine.truncator.add(longLine.decoder.end(lines.subarray(0, end)));
		this.#matchFilter.onLongLine?.();
		const truncated = longLine.truncator.end();
		if (longLine.truncator.hasLostData) this.#onDataLoss();
		return Buffer.concat([Buffer.from(truncated), lines.subarray(end)]);
	}
	#createTruncator() {
		return filterLogNames([basename(this.#path)]).length > 0 ? new RecordTruncator(this.#matchFilter) : new Truncator(this.#matchFilter);
	}
};
// src/host/home/session-files.ts
var listings = new WeakMap();
var listDshEntries = (directory) => listEntries(directory).filter(({ name }) => !OWN_FILE_NAMES.includes(name));
function readListing(directory) {
	const entries = listDshEntries(directory);
	const names = entries.map(({ name }) => name);
	const logNames = filterLogNames(names);
	const paths = [...new Set([...logNames, ...names])].map((name) => directory + sep + name);
	return {
		paths,
		logs: paths.slice(0, logNames.length),
		hasOnlyFiles: entries.every((entry) => entry.isFile())
	};
}
function getListing(directory) {
	let listing = listings.get(directory);
	if (!listing) listings.set(directory, listing = new StatCache(directory.path, readListing));
	return listing.get();
}
var listSessionLogs = (directory) => getListing(directory).logs;
var resolveLinkTarget = (link) => resolve(dirname(link), readlinkSync(link));
function readDirectoryContents(directory) {
	const contents = {
		paths: [],
		bytes: 0,
		linkTargets: []
	};
	const entries = listDshEntries(directory);
	const [logName] = filterLogNames(entries.map(({ name }) => name));
	for (const entry of entries) {
		const path = entry.parentPath + sep + entry.name;
		if (entry.parentPath === directory) contents.paths.push(path);
		if (entry.isDirectory()) for (const child of listEntries(path)) entries.push(child);
		else if (entry.isSymbolicLink()) contents.linkTargets.push(resolveLinkTarget(path));
		else {
			const stats = statPath(path);
			contents.bytes += stats?.size ?? 0;
			if (stats && entry.name === logName && entry.parentPath === directory) contents.log = {
				path,
				stats
			};
		}
	}
	return contents;
}
function statSessionFiles(directory) {
	const { paths, logs, hasOnlyFiles } = getListing(directory);
	if (!hasOnlyFiles) return {
		...readDirectoryContents(directory.path),
		generations: logs.flatMap((log) => statPath(log) ?? [])
	};
	const files = {
		paths,
		bytes: 0,
		log: void 0,
		generations: [],
		linkTargets: []
	};
	for (const path of paths) {
		const stats = statPath(path);
		if (!stats) continue;
		files.bytes += stats.size;
		if (path === logs[0]) files.log = {
			path,
			stats
		};
		if (logs.includes(path)) files.generations.push(stats);
	}
	return files;
}
var findNewestLog = (directory) => (typeof directory === "string" ? listLogs(directory) : listSessionLogs(directory))[0];
function readHeader(directory) {
	try {
		const log = findNewestLog(directory);
		const start = log && readLogStart(log);
		return typeof start === "object" ? parseHeader(start.text.split("\n", 1).join()) : void 0;
	} catch {
		return;
	}
}
// src/host/home/catalog.ts
var CatalogSnapshot = class {
	constructor() {
		this.directories = [];
		this.projects = [];
		this.looseFiles = [];
		this.listingErrors = [];
		this.isEmpty = false;
		this.hasDatabase = false;
		this.#byId = new Map();
		this.#byParent = new Map();
	}
	#byId;
	#byParent;
	add(directory) {
		this.directories.push(directory);
		const { id, header } = directory;
		if (id === void 0) return;
		append(this.#byId, id, directory);
		if (header?.id === id && header.parentSession) append(this.#byParent, header.parentSession, header);
	}
	get ids() {
		return this.#byId.keys();
	}
	get parentIds() {
		return this.#byParent.keys();
	}
	getDirectories(id) {
		return this.#byId.get(id) ?? [];
	}
	getChildren(id) {
		return this.#byParent.get(id) ?? [];
	}
	getHeader(id) {
		return this.getDirectories(id).find(({ header }) => header?.id === id)?.header;
	}
	assertComplete() {
		if (this.listingErrors[0]) throw this.listingErrors[0];
	}
};
var mayBeDirectory = (entry) => entry.isDirectory() || entry.isSymbolicLink();
var readEntries = (directory) => readdirSync(directory, { withFileTypes: true });
var isScanCurrent = ({ isReusable, listings }) => isReusable && [...listings].every(([listing, entries]) => listing.isCurrent(entries));
var Catalog = class {
	#paths;
	#listings = new Map();
	#directoriesByProject = new Map();
	#lastScan;
	constructor(paths) {
		this.#paths = paths;
	}
	async takeSnapshot(knownHeaders) {
		const root = this.#paths.sessions;
		if (this.#lastScan?.root === root && isScanCurrent(this.#lastScan)) return this.#lastScan.snapshot;
		const snapshot = new CatalogSnapshot();
		const scan = {
			root,
			snapshot,
			listings: new Map(),
			isReusable: false
		};
		this.#lastScan = scan;
		const rootEntries = this.#listDirectory(scan, root);
		const projects = rootEntries.filter(mayBeDirectory);
		for (const entry of rootEntries) if (entry.isFile()) snapshot.looseFiles.push(join(root, entry.name));
		if (projects.length === 0) {
			snapshot.isEmpty = snapshot.listingErrors.every(({ problem }) => problem.errno === "ENOENT");
			snapshot.listingErrors.push(new RequestError("storage-unreadable", "DSH's sessions directory is empty.", { path: root }));
		}
		for (const entry of projects) {
			if (entry.name === ".session-purge") continue;
			snapshot.hasDatabase ||= entry.name === DATABASE_DIRECTORY;
			await this.#addProject(scan, entry, knownHeaders);
			await yieldIfDue();
		}
		scan.isReusable = projects.every((entry) => entry.isDirectory()) && snapshot.listingErrors.length === 0 && snapshot.directories.every(({ header }) => header);
		return snapshot;
	}
	rereadHeader(directory) {
		directory.header = readHeader(directory.path) ?? directory.header;
		this.#lastScan = void 0;
	}
	evict(directory) {
		this.#directoriesByProject.get(directory.project)?.delete(directory.path.slice(directory.project.length + 1));
		this.#lastScan = void 0;
	}
	evictListings() {
		this.#listings.clear();
		this.#lastScan = void 0;
	}
	#listDirectory({ snapshot, listings }, directory) {
		const listing = this.#listings.get(directory) ?? new StatCache(directory, readEntries);
		this.#listings.set(directory, listing);
		try {
			const entries = listing.get();
			listings.set(listing, entries);
			return entries;
		} catch (error) {
			if (getErrno(error) !== "ENOTDIR") snapshot.listingErrors.push(toRequestError("storage-unreadable", error));
			return [];
		}
	}
	async #addProject(scan, projectEntry, knownHeaders) {
		const { root, snapshot } = scan;
		const project = join(root, projectEntry.name);
		const previous = this.#directoriesByProject.get(project);
		const current = new Map();
		if (projectEntry.isDirectory()) snapshot.projects.push(project);
		for (const entry of this.#listDirectory(scan, project)) {
			if (entry.isFile()) snapshot.looseFiles.push(join(project, entry.name));
			if (!mayBeDirectory(entry)) continue;
			const link = projectEntry.isSymbolicLink() ? "project" : entry.isSymbolicLink() ? "session" : void 0;
			let directory = previous?.get(entry.name);
			if (!directory?.header || directory.link !== link) {
				const path = project + sep + entry.name;
				const id = decodeId(entry.name);
				directory = {
					path,
					project,
					id,
					link,
					header: knownHeaders?.get(id ?? "")
				};
				directory.header ??= readHeader(directory);
				await yieldIfDue();
			}
			current.set(entry.name, directory);
			snapshot.add(directory);
		}
		this.#directoriesByProject.set(project, current);
	}
};
// src/host/log/activity.ts
var USER_SOURCES = [
	"user",
	"user-question-reply",
	"im"
];
var SOURCED_TYPES = [
	"user/message",
	"steering/message",
	"agent/inbox/spliced",
	"session/title"
];
var USER_ONLY_TYPES = [
	"command/run",
	"feedback/record",
	"feedback/message-put"
];
var QUESTION_TOOLS = ["ask_user_question", "exit_plan_mode"];
var QUESTION_TOOL_NAMES = QUESTION_TOOLS.map((name) => `"name":"${name}"`);
var TRACKED_TYPES = new Set([
	...SOURCED_TYPES,
	...USER_ONLY_TYPES,
	"approval/decided",
	"turn/start"
]);
function isUserAction({ type = "", data }) {
	if (!SOURCED_TYPES.includes(type)) return USER_ONLY_TYPES.includes(type);
	return collectObjects(data).some(({ source }) => USER_SOURCES.includes(source?.kind) || USER_SOURCES.includes(source?.plugin));
}
var ActivityTracker = class {
	constructor() {
		this.times = {
			lastUserActionAt: null,
			lastActivityAt: 0
		};
		this.#openQuestionIds = new Set();
	}
	#openQuestionIds;
	needsRecord(type, line) {
		if (type === "tool/call") return QUESTION_TOOL_NAMES.some((name) => line.includes(name));
		return TRACKED_TYPES.has(type) || type === "tool/result" && this.#openQuestionIds.size > 0;
	}
	read(event) {
		const { type, time } = event;
		const isAction = isUserAction(event);
		if (isAction || type === "turn/start") this.times.lastActivityAt = time;
		if (isAction || this.#readAnswer(event)) this.times.lastUserActionAt = Math.max(this.times.lastUserActionAt ?? 0, time);
	}
	#readAnswer({ type, data }) {
		const { name, callId, message, outcome } = toFields(data);
		if (type === "tool/call" && QUESTION_TOOLS.includes(name)) this.#openQuestionIds.add(callId);
		if (type === "approval/decided") return outcome !== "cancelled" && outcome !== "unavailable";
		return type === "tool/result" && this.#openQuestionIds.delete(toFields(toFields(message).source).callId ?? callId);
	}
};
function getActivityTimes(events) {
	const tracker = new ActivityTracker();
	for (const event of events) tracker.read(event);
	return tracker.times;
}
// src/host/log/calls.ts
var MAX_START_DELAY_MS = 6e5;
var OUTPUT_NOTICE = /^\[(?:output truncated|some output was dropped from memory); full output: (.{1,4096})\]$/gm;
var SPILL_NOTICE = /Full \w+ result stored at: (.{1,4096}?[\\/]session-[0-9a-f]{12}[\\/][\w.~-]+?)\.\s/g;
var JOB_STARTED = /^(?:started|\[still running after \d+ms; moved to) background job ([\w-]+)/m;
var JOB_FINISHED = /^background job ([\w-]+)(?:\s|$)/;
var JOB_ARGUMENT = /job_id\\?":\s?\\?"([\w-]+)/;
var SHELL_TOOLS = [
	"bash",
	"pwsh",
	"run_code"
];
function findOutputPaths(text) {
	return [...text.matchAll(OUTPUT_NOTICE)].flatMap(([, paths = ""]) => paths.split(/(?<=\.log), /));
}
var collectTexts = (data) => collectObjects(data).flatMap(({ text }) => typeof text === "string" ? text : []);
var CallTracker = class {
	constructor() {
		this.#calls = new Map();
		this.#jobs = new Map();
		this.#unreported = new Set();
		this.#spans = [];
		this.notices = [];
	}
	#calls;
	#jobs;
	#unreported;
	#spans;
	get unreported() {
		return [...this.#unreported].map(({ from, to, startedBy }) => ({
			from,
			to,
			startedBy
		}));
	}
	get busy() {
		return this.#spans.map(({ from, to }) => ({
			from,
			to
		}));
	}
	read({ type = "", time = 0, data }, line) {
		const fields = data ?? {};
		if (type === "tool/call") this.#readCall(fields, time, line);
		else if (type.startsWith("tool/")) this.#readResult(fields, time, line, type === "tool/result");
		else if (type === "job/registered" && SHELL_TOOLS.includes(fields.kind ?? "")) this.#startJob(fields.jobId, time, time);
		else if (type === "job/settled") this.#endJob(fields.jobId, time);
		else if (type === "agent/inbox/spliced") for (const text of collectTexts(data)) this.#endJob(JOB_FINISHED.exec(text)?.[1], time);
	}
	#readCall({ callId, name = "" }, time, line) {
		const call = {
			from: time,
			to: 1e400,
			startedBy: time + MAX_START_DELAY_MS,
			jobId: JOB_ARGUMENT.exec(line)?.[1]
		};
		this.#calls.set(callId, call);
		this.#spans.push(call);
		if (SHELL_TOOLS.includes(name)) this.#unreported.add(call);
	}
	#readResult(data, time, line, isFinal) {
		const call = this.#calls.get(data.message?.source?.callId ?? data.rootCallId ?? data.callId);
		if (!call || call.hasResult) return;
		const text = collectTexts(data).join("\n");
		const jobId = JOB_STARTED.exec(text)?.[1];
		if (jobId) this.#startJob(jobId, call.from, time);
		const outputs = findOutputPaths(text);
		const spills = [...text.matchAll(SPILL_NOTICE)].map(([, path = ""]) => path);
		if (outputs.length + spills.length > 0) {
			const { from } = this.#jobs.get(call.jobId ?? JOB_ARGUMENT.exec(line)?.[1]) ?? call;
			this.notices.push({
				from,
				to: time,
				outputs,
				spills
			});
		}
		if (!isFinal) return;
		call.hasResult = true;
		if (data.error?.code !== "TOOL_OUTCOME_UNKNOWN") call.to = call.startedBy = time;
		if (!collectObjects(data).some((block) => block.isError === true)) this.#unreported.delete(call);
	}
	#startJob(id, from, startedBy) {
		const existing = this.#jobs.get(id);
		if (existing && existing.from >= from) return;
		const job = {
			from,
			to: 1e400,
			startedBy
		};
		this.#jobs.set(id, job);
		this.#spans.push(job);
		this.#unreported.add(job);
	}
	#endJob(id, time) {
		const job = id === void 0 ? void 0 : this.#jobs.get(id);
		if (job) job.to = Math.min(job.to, time);
	}
};
// src/host/log/records.ts
var RECORD_PREFIX = /\{"type":"([^"\\\n]+)",(?:"seq(0)?":(\d+),)?/y;
var OBJECT_START = /^\{\s*["}]/;
function splitRecords(bytes) {
	const text = bytes.toString("latin1");
	const records = [];
	for (let start = 0; start < text.length;) {
		const lineBreak = text.indexOf("\n", start);
		const end = lineBreak < 0 ? text.length : lineBreak;
		RECORD_PREFIX.lastIndex = start;
		const prefix = RECORD_PREFIX.exec(text);
		records.push({
			line: text.slice(start, end),
			type: prefix?.[1],
			seq: prefix?.[3] === void 0 ? void 0 : Number(prefix[3]),
			isPacked: prefix?.[2] !== void 0,
			prefixLength: prefix?.[0].length ?? 0,
			isTerminated: lineBreak >= 0
		});
		start = end + 1;
	}
	return records;
}
async function* readRecords(path, options = {}) {
	for await (const bytes of readLineBlocks(path, options.onDamage, options.start, options.matchFilter)) yield {
		records: splitRecords(bytes),
		bytes
	};
}
var decodeLine = ({ line }) => Buffer.from(line, "latin1").toString().trim();
function parseRawRecord(record) {
	const line = decodeLine(record);
	return OBJECT_START.test(line) ? parseJsonObject(line) : void 0;
}
// src/host/log/digest-builder.ts
var DELAY_LIST = /[^[]{0,200}"dt":\[([^\]]*)/y;
var PARSED_TYPES = new Set([
	"user/message",
	"session/title",
	"session/end-seed",
	"subagent/descriptor",
	"agent-preset/selected"
]);
var NEVER_IGNORABLE_TYPE = "request/header";
var SHELL_TOOL_NAMES = SHELL_TOOLS.map((name) => `"name":"${name}"`);
var BACKGROUND_WORK_TYPE = /^(?:job\/|plugin:worktree\/)/;
function countItems(commaSeparated) {
	let count = commaSeparated === "" ? 0 : 1;
	for (let index = -1; (index = commaSeparated.indexOf(",", index + 1)) >= 0;) count++;
	return count;
}
var mentionsJob = (line) => line.includes("job ") && line.includes("background job ");
var UnnamedFileDetector = class {
	#isDetected = false;
	#openCallCount = 0;
	#hasShellCall = false;
	get isDetected() {
		return this.#isDetected || this.#openCallCount > 0;
	}
	read(type, line) {
		if (type === "tool/call") {
			const hadShellCall = this.#openCallCount > 0 && this.#hasShellCall;
			this.#hasShellCall = hadShellCall || SHELL_TOOL_NAMES.some((name) => line.includes(name));
			this.#openCallCount++;
		} else if (type.startsWith("tool/")) {
			this.#isDetected ||= mentionsJob(line) || this.#hasShellCall && line.includes("\"isError\":true");
			if (type === "tool/result" && this.#openCallCount > 0) this.#openCallCount--;
		} else this.#isDetected ||= BACKGROUND_WORK_TYPE.test(type);
	}
};
var DigestBuilder = class {
	constructor() {
		this.fields = {
			header: void 0,
			title: null,
			presetId: void 0,
			firstMessageId: void 0,
			isContinued: false
		};
		this.activity = new ActivityTracker();
		this.quotedIds = new Set();
		this.types = new Set();
		this.isBroken = false;
		this.#unnamedFiles = new UnnamedFileDetector();
		this.#endsMidLine = false;
	}
	#unnamedFiles;
	#endsMidLine;
	#nextSeq;
	#seedEndSeq;
	get mayHaveUnnamedFiles() {
		return this.#unnamedFiles.isDetected || this.#endsMidLine || this.isBroken;
	}
	read(record) {
		this.#endsMidLine = !record.isTerminated;
		if (this.#endsMidLine) return;
		if (this.#nextSeq === void 0) this.#readHeader(record);
		else if (!this.#readPrefix(record)) this.#parseRecord(record);
	}
	#readHeader(record) {
		this.fields.header = parseHeader(decodeLine(record));
		this.#seedEndSeq = this.fields.header?.seedLength;
		this.#nextSeq = 0;
	}
	#readPrefix({ line, type, seq, isPacked, prefixLength }) {
		if (type === void 0 || PARSED_TYPES.has(type) || !line.endsWith("}")) return false;
		if (seq === void 0) {
			if (this.isBroken) this.types.add(type);
			return this.isBroken;
		}
		if (isPacked) {
			DELAY_LIST.lastIndex = prefixLength;
			const delays = DELAY_LIST.exec(line)?.[1];
			if (delays !== void 0) this.#advanceSeq(seq, 1 + countItems(delays));
			return delays !== void 0;
		}
		if (this.activity.needsRecord(type, line)) return false;
		if (!this.types.has(type) && type !== NEVER_IGNORABLE_TYPE && line.includes("ignorable\"")) return false;
		this.types.add(type);
		this.#advanceSeq(seq, 1);
		this.#unnamedFiles.read(type, line);
		return true;
	}
	#parseRecord(record) {
		const { type, seq, seq0, time = 0, data, ignorable } = parseRawRecord(record) ?? {};
		if (typeof seq0 === "number") return this.#advanceSeq(seq0, 1 + toList(toFields(data).dt).length);
		if (typeof type !== "string" || typeof seq !== "number") {
			this.isBroken = true;
			return;
		}
		this.#advanceSeq(seq, 1);
		this.#unnamedFiles.read(type, record.line);
		if (!ignorable) this.types.add(type);
		this.activity.read({
			type,
			seq,
			time,
			data
		});
		this.#updateFields({
			type,
			seq,
			time,
			data
		});
	}
	#updateFields({ type, seq, data }) {
		const { id, title, label, inherited, source, agentPreset } = data ?? {};
		if (type === "session/title" && typeof title === "string") this.fields.title = title;
		if (type === "subagent/descriptor" && typeof label === "string") this.fields.title = label;
		if (type === "session/end-seed" && inherited) this.#seedEndSeq = seq + 1;
		if (type === "agent-preset/selected") {
			this.fields.isContinued = seq === this.#seedEndSeq;
			this.fields.presetId = agentPreset;
		}
		if (type !== "user/message") return;
		if (typeof id === "string") this.fields.firstMessageId ??= id;
		for (const { sessionId } of source?.kind === "session-reference" ? source.references ?? [] : []) if (typeof sessionId === "string") this.quotedIds.add(sessionId);
	}
	#advanceSeq(seq, eventCount) {
		if (seq !== this.#nextSeq) this.isBroken = true;
		this.#nextSeq = seq + eventCount;
	}
};
var HASH_LENGTH = 64;
var DIRECTORY_PREFIX = "session-";
var HYPHEN = 45;
var MAX_NAME_LENGTH = 72;
var HEX_DIGITS = Buffer.from("0123456789abcdef");
var WORD_BYTES = 4;
var [IS_HEX, IS_HEX_PAIR] = [new Uint8Array(256), new Uint8Array(2 ** 16)];
for (const first of HEX_DIGITS) {
	IS_HEX[first] = 1;
	for (const second of HEX_DIGITS) IS_HEX_PAIR[first << 8 | second] = 1;
}
var isHexAt = (bytes, index) => IS_HEX[bytes[index] ?? 0] === 1;
var isHexWord = (word) => ((IS_HEX_PAIR[word & 65535] ?? 0) & (IS_HEX_PAIR[word >>> 16] ?? 0)) === 1;
function findNextCandidate(words, from) {
	for (let index = from, last = words.byteLength - WORD_BYTES; index <= last; index += 9) if (isHexWord(words.getInt32(index, true))) return index;
}
var followsPrefix = (bytes, index) => bytes[index - 1] === HYPHEN && bytes.toString("latin1", Math.max(0, index - 8), index) === DIRECTORY_PREFIX;
var parseToken = (token) => Number.parseInt(token, 16);
var TokenCollector = class {
	constructor() {
		this.tokens = new Set();
		this.#tail = Buffer.alloc(0);
	}
	#tail;
	read(chunk) {
		const boundary = Buffer.concat([this.#tail, chunk.subarray(0, MAX_NAME_LENGTH)]);
		if (this.#tail.length > 0) this.#scan(boundary);
		this.#scan(chunk);
		this.#tail = Buffer.from((chunk.length > MAX_NAME_LENGTH ? chunk : boundary).subarray(-72));
	}
	#scan(bytes) {
		const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
		for (let index = findNextCandidate(words, 0); index !== void 0; index = findNextCandidate(words, index)) {
			let start = index;
			while (start > 0 && isHexAt(bytes, start - 1)) start--;
			while (index < bytes.length && isHexAt(bytes, index)) index++;
			if (index - start >= 12) this.#readRun(bytes, start, index);
		}
	}
	#readRun(bytes, start, end) {
		if (end - start >= HASH_LENGTH) this.#add(bytes, end - HASH_LENGTH);
		if (end - start >= HASH_LENGTH || followsPrefix(bytes, start)) this.#add(bytes, start);
		if (bytes[end] === HYPHEN) this.#add(bytes, end - 12);
	}
	#add(bytes, start) {
		this.tokens.add(parseToken(bytes.toString("latin1", start, start + 12)));
	}
};
// src/host/log/digest.ts
var MAX_RETAINED_BYTES = 1048576;
var MAX_TYPE_LISTS = 1e3;
var internedTypeLists = new Map();
function internTypeList(types) {
	const key = JSON.stringify([...types].sort());
	const list = internedTypeLists.get(key) ?? JSON.parse(key);
	if (internedTypeLists.size < MAX_TYPE_LISTS) internedTypeLists.set(key, list);
	return list;
}
async function scanLog(log, collector, signal) {
	const builder = new DigestBuilder();
	let hasUndecodableData = false;
	let records = [];
	let byteCount = 0;
	const onDamage = (_path, isZeroTail) => {
		builder.isBroken = true;
		hasUndecodableData ||= !isZeroTail;
		records = void 0;
	};
	const matchFilter = {
		needsAll: true,
		findExcerpts(text) {
			collector.read(Buffer.from(text));
			return [];
		},
		onLongLine: () => records = void 0
	};
	for await (const batch of readRecords(log, {
		onDamage,
		matchFilter
	})) {
		signal?.throwIfAborted();
		collector.read(batch.bytes);
		byteCount += batch.bytes.length;
		if (byteCount > MAX_RETAINED_BYTES) records = void 0;
		for (const record of batch.records) {
			builder.read(record);
			records?.push(record);
		}
	}
	return {
		log,
		builder,
		hasUndecodableData,
		records
	};
}
async function readDigest(logs, signal) {
	const collector = new TokenCollector();
	const generations = [];
	for (const log of logs) generations.push(await scanLog(log, collector, signal));
	const { fields, activity, quotedIds, types, isBroken } = generations[0]?.builder ?? new DigestBuilder();
	return {
		digest: {
			...fields,
			...activity.times,
			log: logs[0],
			quotedIds: [...quotedIds],
			tokens: [...collector.tokens],
			mayHaveFiles: collector.tokens.size > 0 || generations.some(({ builder }) => builder.mayHaveUnnamedFiles),
			types: internTypeList(types),
			isBroken: isBroken || !fields.header,
			undecodableLog: generations.find(({ hasUndecodableData }) => hasUndecodableData)?.log
		},
		records: logs.length === 1 ? generations[0]?.records : void 0
	};
}
// src/host/log/evidence.ts
var RELEVANT_TEXT = /"type":"(?:tool\/|job\/|plugin:worktree\/created)|"attachmentId"|"tool-jobs"/;
var createEmptyEvidence = () => ({
	header: void 0,
	attachments: new Set(),
	notices: [],
	unreported: [],
	busy: [],
	worktrees: new Set(),
	damaged: false,
	writtenAt: 0
});
async function* readAvailableRecords(log, onDamage) {
	try {
		for await (const { records } of readRecords(log, { onDamage })) yield records;
	} catch (error) {
		if (!["EACCES", "EIO"].includes(getErrno(error) ?? "")) throw error;
		onDamage();
	}
}
function addEvidence(evidence, calls, record) {
	const event = parseRawRecord(record);
	if (!event) {
		evidence.damaged = true;
		return;
	}
	calls.read(event, record.line);
	if (record.line.includes("\"attachmentId\"")) for (const hash of collectAttachmentHashes(event)) evidence.attachments.add(hash);
	const worktree = event.type === "plugin:worktree/created" && toFields(event.data).path;
	if (typeof worktree === "string") evidence.worktrees.add(worktree);
}
var readEvidence = async (directory) => collectEvidence(listLogs(directory));
async function collectEvidence(logs, decodedRecords) {
	const evidence = createEmptyEvidence();
	for (const log of logs) {
		const stats = statPath(log);
		if (!stats?.isFile()) continue;
		evidence.writtenAt = Math.max(evidence.writtenAt, stats.mtimeMs);
		const calls = new CallTracker();
		let isFirstBatch = true;
		const batches = log === logs[0] && decodedRecords ? [decodedRecords] : readAvailableRecords(log, () => evidence.damaged = true);
		for await (const records of batches) {
			await yieldIfDue();
			if (isFirstBatch && records[0]) evidence.header ??= parseHeader(decodeLine(records[0]));
			isFirstBatch = false;
			for (const record of records) if (!record.isPacked && RELEVANT_TEXT.test(record.line)) addEvidence(evidence, calls, record);
		}
		evidence.notices = evidence.notices.concat(calls.notices);
		evidence.unreported = evidence.unreported.concat(calls.unreported);
		evidence.busy = evidence.busy.concat(calls.busy);
	}
	return evidence;
}
// src/host/home/digest-cache.ts
var isSameRevision = (cached, current) => cached?.ino === current.ino && cached.size === current.size && cached.mtimeMs === current.mtimeMs;
var dropBusySpans = (evidence) => ({
	...evidence,
	busy: []
});
async function readEntry(logs, needsEvidence, signal) {
	const { digest, records } = await readDigest(logs, signal);
	if (!needsEvidence || !digest.mayHaveFiles || !records) return { digest };
	return {
		digest,
		evidence: await collectEvidence(logs, records).then(dropBusySpans, () => void 0)
	};
}
var DigestCache = class {
	#entries = new WeakMap();
	getCached(directory, generations) {
		const entry = this.#entries.get(directory);
		if (entry?.revisions.length !== generations.length) return void 0;
		return generations.every((current, index) => isSameRevision(entry.revisions[index], current)) ? entry.digest : void 0;
	}
	async read(directory, signal, { needsEvidence = false } = {}) {
		if (directory.link) statSync(directory.path);
		const logs = listSessionLogs(directory);
		try {
			const generations = logs.map((log) => statSync(log));
			const cached = this.getCached(directory, generations);
			if (cached) return cached;
			const { digest, evidence } = await readEntry(logs, needsEvidence, signal);
			const revisions = generations.map(({ ino, size, mtimeMs }) => ({
				ino,
				size,
				mtimeMs
			}));
			this.#entries.set(directory, {
				revisions,
				digest,
				evidence
			});
			return digest;
		} catch (error) {
			if (isMissing(error) && !logs.some(statPath)) return void 0;
			throw error;
		}
	}
	async readEvidence(directory) {
		const entry = this.#entries.get(directory);
		if (!entry) return readEvidence(directory.path);
		if (!entry.digest.mayHaveFiles) return {
			...createEmptyEvidence(),
			header: entry.digest.header
		};
		return entry.evidence ??= dropBusySpans(await readEvidence(directory.path));
	}
};
// node_modules/js-yaml/dist/js-yaml.mjs
var NOT_RESOLVED = Symbol("NOT_RESOLVED");
function defineScalarTag(tagName, options) {
	return {
		tagName,
		nodeKind: "scalar",
		implicit: options.implicit ?? false,
		matchByTagPrefix: options.matchByTagPrefix ?? false,
		implicitFirstChars: options.implicitFirstChars ?? null,
		resolve: options.resolve,
		checkPattern: options.checkPattern ?? ((source) => options.resolve(source, false, tagName) !== NOT_RESOLVED),
		identify: options.identify,
		represent: options.represent ?? ((data) => String(data)),
		representTagName: options.representTagName ?? (() => tagName)
	};
}
function defineSequenceTag(tagName, options) {
	const carrierIsResult = options.finalize === void 0;
	return {
		tagName,
		nodeKind: "sequence",
		implicit: false,
		matchByTagPrefix: options.matchByTagPrefix ?? false,
		create: options.create,
		addItem: options.addItem,
		finalize: options.finalize ?? ((carrier) => carrier),
		carrierIsResult,
		identify: options.identify,
		represent: options.represent ?? ((data) => data),
		representTagName: options.representTagName ?? (() => tagName)
	};
}
function defineMappingTag(tagName, options) {
	const carrierIsResult = options.finalize === void 0;
	return {
		tagName,
		nodeKind: "mapping",
		implicit: false,
		matchByTagPrefix: options.matchByTagPrefix ?? false,
		create: options.create,
		addPair: options.addPair,
		has: options.has,
		keys: options.keys,
		get: options.get,
		finalize: options.finalize ?? ((carrier) => carrier),
		carrierIsResult,
		identify: options.identify,
		represent: options.represent ?? ((data) => data),
		representTagName: options.representTagName ?? (() => tagName)
	};
}
var strTag = defineScalarTag("tag:yaml.org,2002:str", {
	resolve: (source) => source,
	identify: (data) => typeof data === "string"
});
var NULL_VALUES$1 = [
	"",
	"~",
	"null",
	"Null",
	"NULL"
];
var nullCoreTag = defineScalarTag("tag:yaml.org,2002:null", {
	implicit: true,
	implicitFirstChars: [
		"",
		"~",
		"n",
		"N"
	],
	resolve: (source) => {
		if (NULL_VALUES$1.indexOf(source) !== -1) return null;
		return NOT_RESOLVED;
	},
	identify: (object) => object === null,
	represent: () => "null"
});
var nullJsonTag = defineScalarTag("tag:yaml.org,2002:null", {
	implicit: true,
	implicitFirstChars: ["n"],
	resolve: (source, isExplicit) => {
		if (source === "null" || isExplicit && source === "") return null;
		return NOT_RESOLVED;
	},
	identify: (object) => object === null,
	represent: () => "null"
});
var NULL_VALUES = [
	"",
	"~",
	"null",
	"Null",
	"NULL"
];
var nullYaml11Tag = defineScalarTag("tag:yaml.org,2002:null", {
	implicit: true,
	implicitFirstChars: [
		"",
		"~",
		"n",
		"N"
	],
	resolve: (source) => {
		if (NULL_VALUES.indexOf(source) !== -1) return null;
		return NOT_RESOLVED;
	},
	identify: (object) => object === null,
	represent: () => "null"
});
var TRUE_VALUES$2 = [
	"true",
	"True",
	"TRUE"
];
var FALSE_VALUES$2 = [
	"false",
	"False",
	"FALSE"
];
var boolCoreTag = defineScalarTag("tag:yaml.org,2002:bool", {
	implicit: true,
	implicitFirstChars: [
		"t",
		"T",
		"f",
		"F"
	],
	resolve: (source) => {
		if (TRUE_VALUES$2.indexOf(source) !== -1) return true;
		if (FALSE_VALUES$2.indexOf(source) !== -1) return false;
		return NOT_RESOLVED;
	},
	identify: (object) => Object.prototype.toString.call(object) === "[object Boolean]",
	represent: (object) => object ? "true" : "false"
});
var TRUE_VALUES$1 = ["true"];
var FALSE_VALUES$1 = ["false"];
var boolJsonTag = defineScalarTag("tag:yaml.org,2002:bool", {
	implicit: true,
	implicitFirstChars: ["t", "f"],
	resolve: (source) => {
		if (TRUE_VALUES$1.indexOf(source) !== -1) return true;
		if (FALSE_VALUES$1.indexOf(source) !== -1) return false;
		return NOT_RESOLVED;
	},
	identify: (object) => Object.prototype.toString.call(object) === "[object Boolean]",
	represent: (object) => object ? "true" : "false"
});
var TRUE_VALUES = [
	"true",
	"True",
	"TRUE",
	"y",
	"Y",
	"yes",
	"Yes",
	"YES",
	"on",
	"On",
	"ON"
];
var FALSE_VALUES = [
	"false",
	"False",
	"FALSE",
	"n",
	"N",
	"no",
	"No",
	"NO",
	"off",
	"Off",
	"OFF"
];
var boolYaml11Tag = defineScalarTag("tag:yaml.org,2002:bool", {
	implicit: true,
	implicitFirstChars: [
		"y",
		"Y",
		"n",
		"N",
		"t",
		"T",
		"f",
		"F",
		"o",
		"O"
	],
	resolve: (source) => {
		if (TRUE_VALUES.indexOf(source) !== -1) return true;
		if (FALSE_VALUES.indexOf(source) !== -1) return false;
		return NOT_RESOLVED;
	},
	identify: (object) => Object.prototype.toString.call(object) === "[object Boolean]",
	represent: (object) => object ? "true" : "false"
});
var YAML_INTEGER_IMPLICIT_PATTERN$1 = new RegExp("^(?:0o[0-7]+|0x[0-9a-fA-F]+|[-+]?[0-9]+)$");
var YAML_INTEGER_EXPLICIT_PATTERN$1 = new RegExp("^(?:[-+]?0b[0-1]+|[-+]?0o[0-7]+|[-+]?0x[0-9a-fA-F]+|[-+]?[0-9]+)$");
function parseYamlInteger$2(source) {
	let value = source;
	let sign = 1;
	if (value[0] === "-" || value[0] === "+") {
		if (value[0] === "-") sign = -1;
		value = value.slice(1);
	}
	if (value.startsWith("0b")) return sign * parseInt(value.slice(2), 2);
	if (value.startsWith("0o")) return sign * parseInt(value.slice(2), 8);
	if (value.startsWith("0x")) return sign * parseInt(value.slice(2), 16);
	return sign * parseInt(value, 10);
}
function checkYamlInteger$2(source) {
	return YAML_INTEGER_IMPLICIT_PATTERN$1.test(source);
}
function resolveYamlInteger$2(source, isExplicit) {
	if (isExplicit) {
		if (!YAML_INTEGER_EXPLICIT_PATTERN$1.test(source)) return NOT_RESOLVED;
	} else if (!checkYamlInteger$2(source)) return NOT_RESOLVED;
	const result = parseYamlInteger$2(source);
	return Number.isFinite(result) ? result : NOT_RESOLVED;
}
var intCoreTag = defineScalarTag("tag:yaml.org,2002:int", {
	implicit: true,
	implicitFirstChars: [
		"-",
		"+",
		..."0123456789"
	],
	resolve: resolveYamlInteger$2,
	checkPattern: checkYamlInteger$2,
	identify: (object) => Number.isInteger(object) && !Object.is(object, -0) && object.toString(10).indexOf("e") < 0,
	represent: (object) => object.toString(10)
});
var YAML_INTEGER_IMPLICIT_PATTERN = new RegExp("^-?(?:0|[1-9][0-9]*)$");
var YAML_INTEGER_EXPLICIT_PATTERN = new RegExp("^(?:[-+]?0b[0-1]+|[-+]?0o[0-7]+|[-+]?0x[0-9a-fA-F]+|[-+]?[0-9]+)$");
function parseYamlInteger$1(source) {
	let value = source;
	let sign = 1;
	if (value[0] === "-" || value[0] === "+") {
		if (value[0] === "-") sign = -1;
		value = value.slice(1);
	}
	if (value.startsWith("0b")) return sign * parseInt(value.slice(2), 2);
	if (value.startsWith("0o")) return sign * parseInt(value.slice(2), 8);
	if (value.startsWith("0x")) return sign * parseInt(value.slice(2), 16);
	return sign * parseInt(value, 10);
}
function checkYamlInteger$1(source) {
	return YAML_INTEGER_IMPLICIT_PATTERN.test(source);
}
function resolveYamlInteger$1(source, isExplicit) {
	if (isExplicit) {
		if (!YAML_INTEGER_EXPLICIT_PATTERN.test(source)) return NOT_RESOLVED;
	} else if (!checkYamlInteger$1(source)) return NOT_RESOLVED;
	const result = parseYamlInteger$1(source);
	return Number.isFinite(result) ? result : NOT_RESOLVED;
}
var intJsonTag = defineScalarTag("tag:yaml.org,2002:int", {
	implicit: true,
	implicitFirstChars: ["-", ..."0123456789"],
	resolve: resolveYamlInteger$1,
	checkPattern: checkYamlInteger$1,
	identify: (object) => Number.isInteger(object) && !Object.is(object, -0) && object.toString(10).indexOf("e") < 0,
	represent: (object) => object.toString(10)
});
var YAML_INTEGER_PATTERN = new RegExp("^(?:[-+]?0b[0-1_]+|[-+]?0[0-7_]+|[-+]?0x[0-9a-fA-F_]+|[-+]?[0-9][0-9_]*(?::[0-5]?[0-9])+|[-+]?(?:0|[1-9][0-9_]*))$");
function parseYamlInteger(source) {
	let value = source.replace(/_/g, "");
	let sign = 1;
	if (value[0] === "-" || value[0] === "+") {
		if (value[0] === "-") sign = -1;
		value = value.slice(1);
	}
	if (value.startsWith("0b")) return sign * parseInt(value.slice(2), 2);
	if (value.startsWith("0x")) return sign * parseInt(value.slice(2), 16);
	if (value.includes(":")) {
		let result = 0;
		for (const part of value.split(":")) result = result * 60 + Number(part);
		return sign * result;
	}
	if (value !== "0" && value[0] === "0") return sign * parseInt(value, 8);
	return sign * parseInt(value, 10);
}
function checkYamlInteger(source) {
	return YAML_INTEGER_PATTERN.test(source);
}
function resolveYamlInteger(source) {
	if (!checkYamlInteger(source)) return NOT_RESOLVED;
	const result = parseYamlInteger(source);
	return Number.isFinite(result) ? result : NOT_RESOLVED;
}
var intYaml11Tag = defineScalarTag("tag:yaml.org,2002:int", {
	implicit: true,
	implicitFirstChars: [
		"-",
		"+",
		..."0123456789"
	],
	resolve: resolveYamlInteger,
	checkPattern: checkYamlInteger,
	identify: (object) => Number.isInteger(object) && !Object.is(object, -0) && object.toString(10).indexOf("e") < 0,
	represent: (object) => object.toString(10)
});
var YAML_FLOAT_PATTERN$1 = new RegExp("^(?:[-+]?[0-9]+(?:\\.[0-9]*)?(?:[eE][-+]?[0-9]+)?|[-+]?\\.[0-9]+(?:[eE][-+]?[0-9]+)?|[-+]?\\.(?:inf|Inf|INF)|\\.(?:nan|NaN|NAN))$");
var YAML_FLOAT_SPECIAL_PATTERN$1 = new RegExp("^(?:[-+]?\\.(?:inf|Inf|INF)|\\.(?:nan|NaN|NAN))$");
function checkYamlFloat$2(source) {
	return YAML_FLOAT_PATTERN$1.test(source);
}
function resolveYamlFloat$2(source) {
	if (!checkYamlFloat$2(source)) return NOT_RESOLVED;
	let value = source.toLowerCase();
	const sign = value[0] === "-" ? -1 : 1;
	if ("+-".includes(value[0])) value = value.slice(1);
	if (value === ".inf") return sign === 1 ? Number.POSITIVE_INFINITY : Number.NEGATIVE_INFINITY;
	if (value === ".nan") return NaN;
	const result = sign * parseFloat(value);
	if (Number.isFinite(result) || YAML_FLOAT_SPECIAL_PATTERN$1.test(source)) return result;
	return NOT_RESOLVED;
}
function representYamlFloat$2(object) {
	if (isNaN(object)) return ".nan";
	if (object === Number.POSITIVE_INFINITY) return ".inf";
	if (object === Number.NEGATIVE_INFINITY) return "-.inf";
	if (Object.is(object, -0)) return "-0.0";
	const result = object.toString(10);
	return /^[-+]?[0-9]+e/.test(result) ? result.replace("e", ".e") : result;
}
var floatCoreTag = defineScalarTag("tag:yaml.org,2002:float", {
	implicit: true,
	implicitFirstChars: [
		"-",
		"+",
		".",
		..."0123456789"
	],
	resolve: resolveYamlFloat$2,
	checkPattern: checkYamlFloat$2,
	identify: (object) => typeof object === "number" && (!Number.isInteger(object) || Object.is(object, -0) || object.toString(10).indexOf("e") >= 0),
	represent: representYamlFloat$2
});
var YAML_FLOAT_IMPLICIT_PATTERN = new RegExp("^-?(?:0|[1-9][0-9]*)(?:\\.[0-9]*)?(?:[eE][-+]?[0-9]+)?$");
var YAML_FLOAT_EXPLICIT_PATTERN = new RegExp("^(?:[-+]?[0-9]+(?:\\.[0-9]*)?(?:[eE][-+]?[0-9]+)?|[-+]?\\.[0-9]+(?:[eE][-+]?[0-9]+)?|[-+]?\\.(?:inf|Inf|INF)|\\.(?:nan|NaN|NAN))$");
function checkYamlFloat$1(source) {
	return YAML_FLOAT_IMPLICIT_PATTERN.test(source);
}
function resolveYamlFloat$1(source, isExplicit) {
	if (isExplicit) {
		if (!YAML_FLOAT_EXPLICIT_PATTERN.test(source)) return NOT_RESOLVED;
		let value = source.toLowerCase();
		const sign = value[0] === "-" ? -1 : 1;
		if ("+-".includes(value[0])) value = value.slice(1);
		if (value === ".inf") return sign === 1 ? Number.POSITIVE_INFINITY : Number.NEGATIVE_INFINITY;
		if (value === ".nan") return NaN;
		const result = sign * parseFloat(value);
		return Number.isFinite(result) ? result : NOT_RESOLVED;
	}
	if (!checkYamlFloat$1(source)) return NOT_RESOLVED;
	const result = Number(source);
	if (Number.isFinite(result)) return result;
	return NOT_RESOLVED;
}
function representYamlFloat$1(object) {
	if (isNaN(object)) return ".nan";
	if (object === Number.POSITIVE_INFINITY) return ".inf";
	if (object === Number.NEGATIVE_INFINITY) return "-.inf";
	if (Object.is(object, -0)) return "-0.0";
	const result = object.toString(10);
	return /^[-+]?[0-9]+e/.test(result) ? result.replace("e", ".e") : result;
}
var floatJsonTag = defineScalarTag("tag:yaml.org,2002:float", {
	implicit: true,
	implicitFirstChars: ["-", ..."0123456789"],
	resolve: resolveYamlFloat$1,
	checkPattern: checkYamlFloat$1,
	identify: (object) => typeof object === "number" && (!Number.isInteger(object) || Object.is(object, -0) || object.toString(10).indexOf("e") >= 0),
	represent: representYamlFloat$1
});
var YAML_FLOAT_PATTERN = new RegExp("^(?:[-+]?(?:(?:[0-9][0-9_]*)?\\.[0-9_]*)(?:[eE][-+][0-9]+)?|[-+]?[0-9][0-9_]*(?::[0-5]?[0-9])+\\.[0-9_]*|[-+]?\\.(?:inf|Inf|INF)|\\.(?:nan|NaN|NAN))$");
var YAML_FLOAT_SPECIAL_PATTERN = new RegExp("^(?:[-+]?\\.(?:inf|Inf|INF)|\\.(?:nan|NaN|NAN))$");
function checkYamlFloat(source) {
	return YAML_FLOAT_PATTERN.test(source);
}
function resolveYamlFloat(source) {
	if (!checkYamlFloat(source)) return NOT_RESOLVED;
	let value = source.toLowerCase().replace(/_/g, "");
	const sign = value[0] === "-" ? -1 : 1;
	if ("+-".includes(value[0])) value = value.slice(1);
	if (value === ".inf") return sign === 1 ? Number.POSITIVE_INFINITY : Number.NEGATIVE_INFINITY;
	if (value === ".nan") return NaN;
	let result = 0;
	if (value.includes(":")) {
		for (const part of value.split(":")) result = result * 60 + Number(part);
		result *= sign;
	} else result = sign * parseFloat(value);
	if (Number.isFinite(result) || YAML_FLOAT_SPECIAL_PATTERN.test(source)) return result;
	return NOT_RESOLVED;
}
function representYamlFloat(object) {
	if (isNaN(object)) return ".nan";
	if (object === Number.POSITIVE_INFINITY) return ".inf";
	if (object === Number.NEGATIVE_INFINITY) return "-.inf";
	if (Object.is(object, -0)) return "-0.0";
	const result = object.toString(10);
	return /^[-+]?[0-9]+e/.test(result) ? result.replace("e", ".e") : result;
}
var floatYaml11Tag = defineScalarTag("tag:yaml.org,2002:float", {
	implicit: true,
	implicitFirstChars: [
		"-",
		"+",
		".",
		..."0123456789"
	],
	resolve: resolveYamlFloat,
	checkPattern: checkYamlFloat,
	identify: (object) => typeof object === "number" && (!Number.isInteger(object) || Object.is(object, -0) || object.toString(10).indexOf("e") >= 0),
	represent: representYamlFloat
});
var mergeTag = defineScalarTag("tag:yaml.org,2002:merge", {
	implicit: true,
	implicitFirstChars: ["<"],
	resolve: (source, isExplicit) => {
		if (source === "<<" || isExplicit && source === "") return "<<";
		return NOT_RESOLVED;
	},
	identify: () => false
});
var BASE64_PATTERN = /^[A-Za-z0-9+/]*={0,2}$/;
function resolveYamlBinary(source) {
	const input = source.replace(/\s/g, "");
	if (input.length % 4 !== 0 || !BASE64_PATTERN.test(input)) return NOT_RESOLVED;
	const binary = atob(input);
	const result = new Uint8Array(binary.length);
	for (let index = 0; index < binary.length; index++) result[index] = binary.charCodeAt(index);
	return result;
}
function representYamlBinary(object) {
	let binary = "";
	for (let index = 0; index < object.length; index++) binary += String.fromCharCode(object[index]);
	return btoa(binary);
}
var binaryTag = defineScalarTag("tag:yaml.org,2002:binary", {
	resolve: resolveYamlBinary,
	identify: (object) => Object.prototype.toString.call(object) === "[object Uint8Array]",
	represent: representYamlBinary
});
var YAML_DATE_REGEXP = new RegExp("^([0-9][0-9][0-9][0-9])-([0-9][0-9])-([0-9][0-9])$");
var YAML_TIMESTAMP_REGEXP = new RegExp("^([0-9][0-9][0-9][0-9])-([0-9][0-9]?)-([0-9][0-9]?)(?:[Tt]|[ \\t]+)([0-9][0-9]?):([0-9][0-9]):([0-9][0-9])(?:\\.([0-9]*))?(?:[ \\t]*(Z|([-+])([0-9][0-9]?)(?::([0-9][0-9]))?))?$");
function makeUtcDate(year, month, day, hour = 0, minute = 0, second = 0, fraction = 0) {
	const date = new Date(Date.UTC(year, month, day, hour, minute, second, fraction));
	date.setUTCFullYear(year, month, day);
	return date;
}
function checkYamlTimestamp(source) {
	return YAML_DATE_REGEXP.test(source) || YAML_TIMESTAMP_REGEXP.test(source);
}
function resolveYamlTimestamp(source) {
	let match = YAML_DATE_REGEXP.exec(source);
	if (match === null) match = YAML_TIMESTAMP_REGEXP.exec(source);
	if (match === null) return NOT_RESOLVED;
	const year = +match[1];
	const month = +match[2] - 1;
	const day = +match[3];
	if (!match[4]) {
		const date = makeUtcDate(year, month, day);
		if (date.getUTCFullYear() !== year || date.getUTCMonth() !== month || date.getUTCDate() !== day) return NOT_RESOLVED;
		return date;
	}
	const hour = +match[4];
	const minute = +match[5];
	const second = +match[6];
	let fraction = 0;
	if (hour > 23 || minute > 59 || second > 59) return NOT_RESOLVED;
	if (match[7]) {
		let value = match[7].slice(0, 3);
		while (value.length < 3) value += "0";
		fraction = +value;
	}
	const date = makeUtcDate(year, month, day, hour, minute, second, fraction);
	if (date.getUTCFullYear() !== year || date.getUTCMonth() !== month || date.getUTCDate() !== day) return NOT_RESOLVED;
	if (match[9]) {
		const offsetHour = +match[10];
		const offsetMinute = +(match[11] || 0);
		if (offsetHour > 23 || offsetMinute > 59) return NOT_RESOLVED;
		const offset = (offsetHour * 60 + offsetMinute) * 6e4;
		date.setTime(date.getTime() - (match[9] === "-" ? -offset : offset));
	}
	return date;
}
var timestampTag = defineScalarTag("tag:yaml.org,2002:timestamp", {
	implicit: true,
	implicitFirstChars: [..."0123456789"],
	resolve: resolveYamlTimestamp,
	checkPattern: checkYamlTimestamp,
	identify: (object) => {
		if (!(object instanceof Date)) return false;
		const year = object.getUTCFullYear();
		return year >= 0 && year <= 9999;
	},
	represent: (object) => object.toISOString()
});
var seqTag = defineSequenceTag("tag:yaml.org,2002:seq", {
	create: () => [],
	addItem: (container, item) => {
		container.push(item);
	},
	identify: Array.isArray
});
function isPlainObject(data) {
	if (data === null || typeof data !== "object" || Array.isArray(data)) return false;
	const prototype = Object.getPrototypeOf(data);
	return prototype === null || prototype === Object.prototype;
}
function pick(object, keys) {
	const result = {};
	for (const key of keys) if (object[key] !== void 0) result[key] = object[key];
	return result;
}
var omapTag = defineSequenceTag("tag:yaml.org,2002:omap", {
	create: () => ({
		list: [],
		seen: new Set()
	}),
	addItem: (carrier, item) => {
		let key;
		if (item instanceof Map) {
			if (item.size !== 1) return "cannot resolve an ordered map item";
			key = item.keys().next().value;
		} else if (isPlainObject(item)) {
			const itemKeys = Object.keys(item);
			if (itemKeys.length !== 1) return "cannot resolve an ordered map item";
			key = itemKeys[0];
		} else return "cannot resolve an ordered map item";
		if (carrier.seen.has(key)) return "duplicate key in ordered map";
		carrier.seen.add(key);
		carrier.list.push(item);
		return "";
	},
	finalize: (carrier) => carrier.list,
	identify: () => false
});
var pairsTag = defineSequenceTag("tag:yaml.org,2002:pairs", {
	create: () => [],
	addItem: (container, item) => {
		if (item instanceof Map) {
			if (item.size !== 1) return "cannot resolve a pairs item";
			container.push(item.entries().next().value);
			return "";
		}
		if (Object.prototype.toString.call(item) !== "[object Object]") return "cannot resolve a pairs item";
		const object = item;
		const keys = Object.keys(object);
		if (keys.length !== 1) return "cannot resolve a pairs item";
		container.push([keys[0], object[keys[0]]]);
		return "";
	},
	identify: () => false
});
var indexedMappings = new WeakSet();
var mapTag = defineMappingTag("tag:yaml.org,2002:map", {
	create: () => ({}),
	identify: isPlainObject,
	represent: (o) => {
		const map = new Map();
		for (const key of Object.keys(o)) map.set(key, o[key]);
		return map;
	},
	addPair: (container, key, value) => {
		if (key !== null && typeof key === "object") return "object-based map does not support complex keys";
		const normalizedKey = String(key);
		if (normalizedKey === "__proto__") Object.defineProperty(container, normalizedKey, {
			value,
			enumerable: true,
			configurable: true,
			writable: true
		});
		else {
			if (/^(?:0|[1-9][0-9]{0,9})$/.test(normalizedKey) && Number(normalizedKey) < 0xffffffff && !indexedMappings.has(container)) {
				Object.defineProperty(container, normalizedKey, { configurable: true });
				delete container[normalizedKey];
				indexedMappings.add(container);
			}
			container[normalizedKey] = value;
		}
		return "";
	},
	has: (container, key) => {
		if (key !== null && typeof key === "object") return false;
		return Object.prototype.hasOwnProperty.call(container, String(key));
	},
	keys: (container) => Object.keys(container),
	get: (container, key) => {
		const normalizedKey = String(key);
		if (!Object.prototype.hasOwnProperty.call(container, normalizedKey)) return null;
		return container[normalizedKey];
	}
});
var setTag = defineMappingTag("tag:yaml.org,2002:set", {
	create: () => new Set(),
	identify: (data) => data instanceof Set,
	represent: (data) => {
		const map = new Map();
		for (const key of data) map.set(key, null);
		return map;
	},
	addPair: (container, key, value) => {
		if (value !== null) return "cannot resolve a set item";
		container.add(key);
		return "";
	},
	has: (container, key) => container.has(key),
	keys: (container) => container.keys(),
	get: () => null
});
function createTagDefinitionMap() {
	return {
		scalar: Object.create(null),
		sequence: Object.create(null),
		mapping: Object.create(null)
	};
}
function createTagDefinitionListMap() {
	return {
		scalar: [],
		sequence: [],
		mapping: []
	};
}
function compileTags(tags) {
	const result = [];
	for (const tag of tags) {
		let index = result.length;
		for (let previousIndex = 0; previousIndex < result.length; previousIndex++) {
			const previous = result[previousIndex];
			if (previous.nodeKind === tag.nodeKind && previous.tagName === tag.tagName && previous.matchByTagPrefix === tag.matchByTagPrefix) {
				index = previousIndex;
				break;
			}
		}
		result[index] = tag;
	}
	return result;
}
var Schema = class Schema {
	tags;
	implicitScalarTags;
	implicitScalarByFirstChar;
	implicitScalarAnyFirstChar;
	defaultScalarTag;
	defaultSequenceTag;
	defaultMappingTag;
	exact;
	prefix;
	constructor(tags) {
		const compiledTags = compileTags(tags);
		const implicitScalarTags = [];
		const exact = createTagDefinitionMap();
		const prefix = createTagDefinitionListMap();
		for (const tag of compiledTags) {
			if (tag.nodeKind === "scalar" && tag.implicit) {
				if (tag.matchByTagPrefix) throw new Error("Implicit scalar tags cannot match by tag prefix");
				implicitScalarTags.push(tag);
			}
			switch (tag.nodeKind) {
				case "scalar":
					if (tag.matchByTagPrefix) prefix.scalar.push(tag);
					else exact.scalar[tag.tagName] = tag;
					break;
				case "sequence":
					if (tag.matchByTagPrefix) prefix.sequence.push(tag);
					else exact.sequence[tag.tagName] = tag;
					break;
				case "mapping": if (tag.matchByTagPrefix) prefix.mapping.push(tag);
				else exact.mapping[tag.tagName] = tag;
			}
		}
		const implicitScalarAnyFirstChar = implicitScalarTags.filter((tag) => tag.implicitFirstChars === null);
		const keys = new Set();
		for (const tag of implicitScalarTags) if (tag.implicitFirstChars !== null) for (const key of tag.implicitFirstChars) keys.add(key);
		const implicitScalarByFirstChar = new Map();
		for (const key of keys) implicitScalarByFirstChar.set(key, implicitScalarTags.filter((tag) => tag.implicitFirstChars === null || tag.implicitFirstChars.indexOf(key) !== -1));
		const defaultScalarTag = exact.scalar["tag:yaml.org,2002:str"];
		if (!defaultScalarTag) throw new Error("schema does not define the default scalar tag (tag:yaml.org,2002:str)");
		this.tags = compiledTags;
		this.implicitScalarTags = implicitScalarTags;
		this.implicitScalarByFirstChar = implicitScalarByFirstChar;
		this.implicitScalarAnyFirstChar = implicitScalarAnyFirstChar;
		this.defaultScalarTag = defaultScalarTag;
		this.defaultSequenceTag = exact.sequence["tag:yaml.org,2002:seq"];
		this.defaultMappingTag = exact.mapping["tag:yaml.org,2002:map"];
		this.exact = exact;
		this.prefix = prefix;
	}
	lookupScalarTag(tagName) {
		const exactTag = this.exact.scalar[tagName];
		if (exactTag) return exactTag;
		for (const tag of this.prefix.scalar) if (tagName.startsWith(tag.tagName)) return tag;
	}
	lookupSequenceTag(tagName) {
		const exactTag = this.exact.sequence[tagName];
		if (exactTag) return exactTag;
		for (const tag of this.prefix.sequence) if (tagName.startsWith(tag.tagName)) return tag;
	}
	lookupMappingTag(tagName) {
		const exactTag = this.exact.mapping[tagName];
		if (exactTag) return exactTag;
		for (const tag of this.prefix.mapping) if (tagName.startsWith(tag.tagName)) return tag;
	}
	resolveImplicitScalarTag(source) {
		const candidates = this.implicitScalarByFirstChar.get(source.charAt(0)) ?? this.implicitScalarAnyFirstChar;
		for (const tag of candidates) {
			const value = tag.resolve(source, false, tag.tagName);
			if (value !== NOT_RESOLVED) return {
				value,
				tag
			};
		}
		const tag = this.defaultScalarTag;
		return {
			value: tag.resolve(source, false, tag.tagName),
			tag
		};
	}
	checkImplicitScalarTag(source) {
		const candidates = this.implicitScalarByFirstChar.get(source.charAt(0)) ?? this.implicitScalarAnyFirstChar;
		for (const tag of candidates) if (tag.checkPattern(source)) return tag;
		return this.defaultScalarTag;
	}
	withTags(...tags) {
		let flatTags = [];
		for (const tag of tags) flatTags = flatTags.concat(tag);
		return new Schema([...this.tags, ...flatTags]);
	}
};
var FAILSAFE_SCHEMA = new Schema([
	strTag,
	seqTag,
	mapTag
]);
new Schema([
	...FAILSAFE_SCHEMA.tags,
	nullJsonTag,
	boolJsonTag,
	intJsonTag,
	floatJsonTag
]);
var CORE_SCHEMA = new Schema([
	...FAILSAFE_SCHEMA.tags,
	nullCoreTag,
	boolCoreTag,
	intCoreTag,
	floatCoreTag
]);
new Schema([
	...FAILSAFE_SCHEMA.tags,
	nullYaml11Tag,
	boolYaml11Tag,
	intYaml11Tag,
	floatYaml11Tag,
	timestampTag,
	mergeTag,
	binaryTag,
	omapTag,
	pairsTag,
	setTag
]).withTags({
	...intYaml11Tag,
	checkPattern: (source) => intYaml11Tag.checkPattern(source) || intCoreTag.checkPattern(source)
}, {
	...floatYaml11Tag,
	checkPattern: (source) => floatYaml11Tag.checkPattern(source) || floatCoreTag.checkPattern(source)
});
defineMappingTag("tag:yaml.org,2002:map", {
	create: () => new Map(),
	addPair: (container, key, value) => {
		container.set(key, value);
		return "";
	},
	has: (container, key) => container.has(key),
	keys: (container) => container.keys(),
	get: (container, key) => container.get(key),
	identify: (data) => data instanceof Map || isPlainObject(data),
	represent: (data) => {
		if (data instanceof Map) return data;
		const map = new Map();
		const obj = data;
		for (const key of Object.keys(obj)) map.set(key, obj[key]);
		return map;
	}
});
var MAX_SEQ_KEY_ITEMS = 20;
var MAX_SEQ_KEY_LENGTH = 256;
function normalizeKey(key) {
	if (Array.isArray(key)) {
		let result = "";
		for (let index = 0; index < key.length; index++) {
			if (index === MAX_SEQ_KEY_ITEMS || result.length === MAX_SEQ_KEY_LENGTH) return result + "...";
			let item = key[index];
			if (Array.isArray(item)) return null;
			if (index > 0) result += ",";
			const remaining = MAX_SEQ_KEY_LENGTH - result.length;
			if (item === null || item === void 0) item = "";
			else if (typeof item === "object") {
				const cls = Object.prototype.toString.call(item);
				if (cls === "[object Object]") item = "[object Object]";
				else if (cls === "[object Uint8Array]") item = "[Binary]";
			}
			const part = String(item);
			if (part.length > remaining) return result + part.slice(0, remaining) + "...";
			result += part;
		}
		return result;
	}
	if (typeof key === "object" && key !== null) {
		const cls = Object.prototype.toString.call(key);
		if (cls === "[object Object]") return "[object Object]";
		if (cls === "[object Uint8Array]") return null;
	}
	return String(key);
}
defineMappingTag("tag:yaml.org,2002:map", {
	create: () => {
		const container = {};
		Object.defineProperty(container, 0, { configurable: true });
		delete container[0];
		return container;
	},
	identify: isPlainObject,
	represent: (o) => {
		const map = new Map();
		for (const key of Object.keys(o)) map.set(key, o[key]);
		return map;
	},
	addPair: (container, key, value) => {
		const normalizedKey = normalizeKey(key);
		if (normalizedKey === null) return Array.isArray(key) ? "nested arrays are not supported inside keys" : "binary keys are not supported";
		if (normalizedKey === "__proto__") Object.defineProperty(container, normalizedKey, {
			value,
			enumerable: true,
			configurable: true,
			writable: true
		});
		else container[normalizedKey] = value;
		return "";
	},
	has: (container, key) => {
		const normalizedKey = normalizeKey(key);
		return normalizedKey !== null && Object.prototype.hasOwnProperty.call(container, normalizedKey);
	},
	keys: (container) => Object.keys(container),
	get: (container, key) => {
		const normalizedKey = String(key);
		if (!Object.prototype.hasOwnProperty.call(container, normalizedKey)) return null;
		return container[normalizedKey];
	}
});
var DEFAULT_SNIPPET_OPTIONS = {
	maxLength: 79,
	indent: 1,
	linesBefore: 3,
	linesAfter: 2
};
function getLine(buffer, lineStart, lineEnd, position, maxLineLength) {
	let head = "";
	let tail = "";
	const maxHalfLength = Math.floor(maxLineLength / 2) - 1;
	if (position - lineStart > maxHalfLength) {
		head = " ... ";
		lineStart = position - maxHalfLength + head.length;
	}
	if (lineEnd - position > maxHalfLength) {
		tail = " ...";
		lineEnd = position + maxHalfLength - tail.length;
	}
	return {
		str: head + buffer.slice(lineStart, lineEnd).replace(/\t/g, "→") + tail,
		pos: position - lineStart + head.length
	};
}
function padStart(string, max) {
	return " ".repeat(Math.max(max - string.length, 0)) + string;
}
function makeSnippet(mark, options) {
	if (!mark.buffer) return null;
	const opts = {
		...DEFAULT_SNIPPET_OPTIONS,
		...options
	};
	const re = /\r?\n|\r|\0/g;
	const lineStarts = [0];
	const lineEnds = [];
	let match;
	let foundLineNo = -1;
	while (match = re.exec(mark.buffer)) {
		lineEnds.push(match.index);
		lineStarts.push(match.index + match[0].length);
		if (mark.position <= match.index && foundLineNo < 0) foundLineNo = lineStarts.length - 2;
	}
	if (foundLineNo < 0) foundLineNo = lineStarts.length - 1;
	let result = "";
	const lineNoLength = Math.min(mark.line + opts.linesAfter, lineEnds.length).toString().length;
	const maxLineLength = opts.maxLength - (opts.indent + lineNoLength + 3);
	for (let i = 1; i <= opts.linesBefore; i++) {
		if (foundLineNo - i < 0) break;
		const line = getLine(mark.buffer, lineStarts[foundLineNo - i], lineEnds[foundLineNo - i], mark.position - (lineStarts[foundLineNo] - lineStarts[foundLineNo - i]), maxLineLength);
		result = `${" ".repeat(opts.indent)}${padStart((mark.line - i + 1).toString(), lineNoLength)} | ${line.str}\n${result}`;
	}
	const line = getLine(mark.buffer, lineStarts[foundLineNo], lineEnds[foundLineNo], mark.position, maxLineLength);
	result += `${" ".repeat(opts.indent)}${padStart((mark.line + 1).toString(), lineNoLength)} | ${line.str}\n`;
	result += `${"-".repeat(opts.indent + lineNoLength + 3 + line.pos)}^\n`;
	for (let i = 1; i <= opts.linesAfter; i++) {
		if (foundLineNo + i >= lineEnds.length) break;
		const line = getLine(mark.buffer, lineStarts[foundLineNo + i], lineEnds[foundLineNo + i], mark.position - (lineStarts[foundLineNo] - lineStarts[foundLineNo + i]), maxLineLength);
		result += `${" ".repeat(opts.indent)}${padStart((mark.line + i + 1).toString(), lineNoLength)} | ${line.str}\n`;
	}
	return result.replace(/\n$/, "");
}
function formatError(exception, compact) {
	let where = "";
	if (!exception.mark) return exception.reason;
	if (exception.mark.name) where += `in "${exception.mark.name}" `;
	where += `(${exception.mark.line + 1}:${exception.mark.column + 1})`;
	if (!compact && exception.mark.snippet) where += `\n\n${exception.mark.snippet}`;
	return `${exception.reason} ${where}`;
}
var YAMLException = class YAMLException extends Error {
	reason;
	mark;
	constructor(reason, mark) {
		super();
		this.name = "YAMLException";
		this.reason = reason;
		this.mark = mark;
		this.message = formatError(this, false);
		if (Error.captureStackTrace) Error.captureStackTrace(this, this.constructor);
	}
	toString(compact) {
		return `${this.name}: ${formatError(this, compact)}`;
	}
	static throwAt(source, position, message, filename = "") {
		let line = 0;
		let lineStart = 0;
		for (let index = 0; index < position; index++) {
			const ch = source.charCodeAt(index);
			if (ch === 10) {
				line++;
				lineStart = index + 1;
			} else if (ch === 13) {
				line++;
				if (source.charCodeAt(index + 1) === 10) index++;
				lineStart = index + 1;
			}
		}
		const mark = {
			name: filename,
			buffer: source,
			position,
			line,
			column: position - lineStart
		};
		mark.snippet = makeSnippet(mark);
		throw new YAMLException(message, mark);
	}
};
var EVENT_ID = {
	DOCUMENT: 1,
	SEQUENCE: 2,
	MAPPING: 3,
	SCALAR: 4,
	ALIAS: 5,
	POP: 6
};
var SCALAR_STYLE = {
	PLAIN: 1,
	SINGLE_QUOTED: 2,
	DOUBLE_QUOTED: 3,
	LITERAL_BLOCK: 4,
	FOLDED_BLOCK: 5
};
var COLLECTION_STYLE = {
	BLOCK: 1,
	FLOW: 2
};
var CHOMPING_MODE = {
	CLIP: 1,
	STRIP: 2,
	KEEP: 3
};
var NO_RANGE$3 = -1;
function simpleEscapeSequence(c) {
	switch (c) {
		case 48: return "\0";
		case 97: return "\x07";
		case 98: return "\b";
		case 116: return "	";
		case 9: return "	";
		case 110: return "\n";
		case 118: return "\v";
		case 102: return "\f";
		case 114: return "\r";
		case 101: return "\x1B";
		case 32: return " ";
		case 34: return "\"";
		case 47: return "/";
		case 92: return "\\";
		case 78: return "";
		case 95: return "\xA0";
		case 76: return "\u2028";
		case 80: return "\u2029";
		default: return "";
	}
}
var simpleEscapeCheck = new Array(256);
var simpleEscapeMap = new Array(256);
for (let i = 0; i < 256; i++) {
	simpleEscapeCheck[i] = simpleEscapeSequence(i) ? 1 : 0;
	simpleEscapeMap[i] = simpleEscapeSequence(i);
}
function charFromCodepoint(c) {
	if (c <= 65535) return String.fromCharCode(c);
	return String.fromCharCode((c - 65536 >> 10) + 55296, (c - 65536 & 1023) + 56320);
}
function fromHexCode$1(c) {
	if (c >= 48 && c <= 57) return c - 48;
	return (c | 32) - 87;
}
function escapedHexLen$1(c) {
	if (c === 120) return 2;
	if (c === 117) return 4;
	return 8;
}
function skipFoldedBreaks(input, position, end) {
	let breaks = 0;
	while (position < end) {
		const ch = input.charCodeAt(position);
		if (ch === 10) {
			breaks++;
			position++;
		} else if (ch === 13) {
			breaks++;
			position++;
			if (input.charCodeAt(position) === 10) position++;
		} else if (ch === 32 || ch === 9) position++;
		else break;
	}
	return {
		position,
		breaks
	};
}
function foldedBreaks(count) {
	if (count === 1) return " ";
	return "\n".repeat(count - 1);
}
function getPlainValue(input, start, end) {
	let result = "";
	let position = start;
	let captureStart = start;
	let captureEnd = start;
	while (position < end) {
		const ch = input.charCodeAt(position);
		if (ch === 10 || ch === 13) {
			result += input.slice(captureStart, captureEnd);
			const fold = skipFoldedBreaks(input, position, end);
			result += foldedBreaks(fold.breaks);
			position = captureStart = captureEnd = fold.position;
		} else {
			position++;
			if (ch !== 32 && ch !== 9) captureEnd = position;
		}
	}
	return result + input.slice(captureStart, captureEnd);
}
function getSingleQuotedValue(input, start, end) {
	let result = "";
	let position = start;
	let captureStart = start;
	let captureEnd = start;
	while (position < end) {
		const ch = input.charCodeAt(position);
		if (ch === 39) {
			result += input.slice(captureStart, position) + "'";
			position += 2;
			captureStart = captureEnd = position;
		} else if (ch === 10 || ch === 13) {
			result += input.slice(captureStart, captureEnd);
			const fold = skipFoldedBreaks(input, position, end);
			result += foldedBreaks(fold.breaks);
			position = captureStart = captureEnd = fold.position;
		} else {
			position++;
			if (ch !== 32 && ch !== 9) captureEnd = position;
		}
	}
	return result + input.slice(captureStart, end);
}
function getDoubleQuotedValue(input, start, end) {
	let result = "";
	let position = start;
	let captureStart = start;
	let captureEnd = start;
	while (position < end) {
		const ch = input.charCodeAt(position);
		if (ch === 92) {
			result += input.slice(captureStart, position);
			position++;
			const escaped = input.charCodeAt(position);
			if (escaped === 10 || escaped === 13) {
				const fold = skipFoldedBreaks(input, position, end);
				result += "\n".repeat(fold.breaks - 1);
				position = fold.position;
			} else if (escaped < 256 && simpleEscapeCheck[escaped]) {
				result += simpleEscapeMap[escaped];
				position++;
			} else {
				let hexLength = escapedHexLen$1(escaped);
				let hexResult = 0;
				for (; hexLength > 0; hexLength--) {
					position++;
					const digit = fromHexCode$1(input.charCodeAt(position));
					hexResult = (hexResult << 4) + digit;
				}
				result += charFromCodepoint(hexResult);
				position++;
			}
			captureStart = captureEnd = position;
		} else if (ch === 10 || ch === 13) {
			result += input.slice(captureStart, captureEnd);
			const fold = skipFoldedBreaks(input, position, end);
			result += foldedBreaks(fold.breaks);
			position = captureStart = captureEnd = fold.position;
		} else {
			position++;
			if (ch !== 32 && ch !== 9) captureEnd = position;
		}
	}
	return result + input.slice(captureStart, end);
}
function getBlockValue(input, start, end, indent, chomping, folded) {
	const textIndent = indent < 0 ? 0 : indent;
	const region = input.slice(start, end).replace(/\r\n?/g, "\n");
	const lines = region === "" ? [] : (region.endsWith("\n") ? region.slice(0, -1) : region).split("\n");
	let result = "";
	let didReadContent = false;
	let emptyLines = 0;
	let atMoreIndented = false;
	for (const line of lines) {
		let column = 0;
		while (column < textIndent && line.charCodeAt(column) === 32) column++;
		if (indent < 0 || column >= line.length) {
			emptyLines++;
			continue;
		}
		const content = line.slice(textIndent);
		const first = content.charCodeAt(0);
		if (folded) {
			if (first === 32 || first === 9) {
				atMoreIndented = true;
				result += "\n".repeat(didReadContent ? 1 + emptyLines : emptyLines);
			} else if (atMoreIndented) {
				atMoreIndented = false;
				result += "\n".repeat(emptyLines + 1);
			} else if (emptyLines === 0) {
				if (didReadContent) result += " ";
			} else result += "\n".repeat(emptyLines);
		} else result += "\n".repeat(didReadContent ? 1 + emptyLines : emptyLines);
		result += content;
		didReadContent = true;
		emptyLines = 0;
	}
	if (chomping === CHOMPING_MODE.KEEP) result += "\n".repeat(didReadContent ? 1 + emptyLines : emptyLines);
	else if (chomping !== CHOMPING_MODE.STRIP) {
		if (didReadContent) result += "\n";
	}
	return result;
}
function getScalarValue(input, scalar) {
	if (scalar.valueStart === NO_RANGE$3) return "";
	const { valueStart, valueEnd } = scalar;
	if (scalar.fast) return input.slice(valueStart, valueEnd);
	switch (scalar.style) {
		case SCALAR_STYLE.SINGLE_QUOTED: return getSingleQuotedValue(input, valueStart, valueEnd);
		case SCALAR_STYLE.DOUBLE_QUOTED: return getDoubleQuotedValue(input, valueStart, valueEnd);
		case SCALAR_STYLE.LITERAL_BLOCK: return getBlockValue(input, valueStart, valueEnd, scalar.indent, scalar.chomping, false);
		case SCALAR_STYLE.FOLDED_BLOCK: return getBlockValue(input, valueStart, valueEnd, scalar.indent, scalar.chomping, true);
		default: return getPlainValue(input, valueStart, valueEnd);
	}
}
var DEFAULT_TAG_HANDLERS = Object.assign(Object.create(null), {
	"!": "!",
	"!!": "tag:yaml.org,2002:"
});
function tagPercentDecode(source) {
	let result = "";
	let index = 0;
	while (index < source.length) {
		if (source.charCodeAt(index) !== 37) {
			result += source[index++];
			continue;
		}
		let ch = parseInt(source.slice(index + 1, index + 3), 16);
		index += 3;
		if (ch >= 192) {
			let remaining = ch < 224 ? 1 : ch < 240 ? 2 : 3;
			ch &= (1 << 6 - remaining) - 1;
			while (remaining-- > 0) {
				ch = ch << 6 | parseInt(source.slice(index + 1, index + 3), 16) & 63;
				index += 3;
			}
		}
		if (ch < 65536) result += String.fromCharCode(ch);
		else {
			ch -= 65536;
			result += String.fromCharCode(55296 | ch >> 10, 56320 | ch & 1023);
		}
	}
	return result;
}
function tagNameFull(rawTag, tagHandlers) {
	if (rawTag.startsWith("!<") && rawTag.endsWith(">")) return tagPercentDecode(rawTag.slice(2, -1));
	const handleEnd = rawTag.indexOf("!", 1);
	const handle = handleEnd === -1 ? "!" : rawTag.slice(0, handleEnd + 1);
	return tagPercentDecode(tagHandlers?.[handle] ?? DEFAULT_TAG_HANDLERS[handle] ?? handle) + tagPercentDecode(rawTag.slice(handle.length));
}
var NO_RANGE$2 = -1;
var MERGE_TAG_NAME = "tag:yaml.org,2002:merge";
var DEFAULT_CONSTRUCTOR_OPTIONS = {
	filename: "",
	schema: CORE_SCHEMA,
	json: false,
	maxTotalMergeKeys: 1e4,
	maxAliases: -1
};
function eventPosition$1(event) {
	if ("tagStart" in event && event.tagStart !== NO_RANGE$2) return event.tagStart;
	if ("anchorStart" in event && event.anchorStart !== NO_RANGE$2) return event.anchorStart;
	if ("valueStart" in event && event.valueStart !== NO_RANGE$2) return event.valueStart;
	if ("start" in event) return event.start;
	return 0;
}
function throwError$1(state, message) {
	YAMLException.throwAt(state.source, state.position, message, state.filename);
}
function finalizeCollection(state, position, tag, carrier) {
	try {
		return tag.finalize(carrier);
	} catch (error) {
		if (error instanceof YAMLException) throw error;
		YAMLException.throwAt(state.source, position, error instanceof Error ? error.message : String(error), state.filename);
	}
}
function constructScalar(state, event) {
	const source = getScalarValue(state.source, event);
	const rawTag = event.tagStart === NO_RANGE$2 ? "" : state.source.slice(event.tagStart, event.tagEnd);
	const strTag = state.schema.defaultScalarTag;
	if (rawTag !== "") {
		if (rawTag === "!") return {
			value: source,
			tag: strTag
		};
		const tagName = tagNameFull(rawTag, state.tagHandlers);
		const scalarTag = state.schema.lookupScalarTag(tagName);
		if (scalarTag) {
			const result = scalarTag.resolve(source, true, tagName);
			if (result === NOT_RESOLVED) throwError$1(state, `cannot resolve a node with !<${tagName}> explicit tag`);
			return {
				value: result,
				tag: scalarTag
			};
		}
		const collectionTagDef = state.schema.lookupMappingTag(tagName) ?? state.schema.lookupSequenceTag(tagName);
		if (collectionTagDef) {
			if (source !== "") throwError$1(state, `cannot resolve a node with !<${tagName}> explicit tag`);
			const carrier = collectionTagDef.create(tagName);
			return {
				value: collectionTagDef.carrierIsResult ? carrier : finalizeCollection(state, state.position, collectionTagDef, carrier),
				tag: collectionTagDef
			};
		}
		throwError$1(state, `unknown scalar tag !<${tagName}>`);
	}
	if (event.style === SCALAR_STYLE.PLAIN) return state.schema.resolveImplicitScalarTag(source);
	return {
		value: strTag.resolve(source, false, strTag.tagName),
		tag: strTag
	};
}
function collectionTagName(state, event, defaultTagName) {
	const rawTag = event.tagStart === NO_RANGE$2 ? "" : state.source.slice(event.tagStart, event.tagEnd);
	return rawTag === "" || rawTag === "!" ? defaultTagName : tagNameFull(rawTag, state.tagHandlers);
}
function isMappingTag(tag) {
	return tag.nodeKind === "mapping";
}
function chargeMergeWork(state) {
	state.totalMergeKeys++;
	if (state.maxTotalMergeKeys !== -1 && state.totalMergeKeys > state.maxTotalMergeKeys) throwError$1(state, `merge keys exceeded maxTotalMergeKeys (${state.maxTotalMergeKeys})`);
}
function mergeKeys(state, frame, source, sourceTag) {
	chargeMergeWork(state);
	for (const sourceKey of sourceTag.keys(source)) {
		chargeMergeWork(state);
		if (frame.tag.has(frame.value, sourceKey)) continue;
		const err = frame.tag.addPair(frame.value, sourceKey, sourceTag.get(source, sourceKey));
		if (err) throwError$1(state, err);
		frame.overridable ??= new Set();
		frame.overridable.add(sourceKey);
	}
}
function mergeSource(state, frame, source, sourceTag) {
	state.position = frame.keyPosition;
	if (isMappingTag(sourceTag)) mergeKeys(state, frame, source, sourceTag);
	else if (sourceTag.nodeKind === "sequence" && Array.isArray(source)) {
		if (source.length > 100) throwError$1(state, "abnormal merge sequence size");
		for (const element of source) {
			const elementTag = state.nodeTags.get(element);
			if (!elementTag) throwError$1(state, "cannot merge mappings; the provided source object is unacceptable");
			mergeKeys(state, frame, element, elementTag);
		}
	} else throwError$1(state, "cannot merge mappings; the provided source object is unacceptable");
}
function addMappingValue(state, frame, key, value, tag) {
	state.position = frame.keyPosition;
	if (frame.keyIsMerge) {
		mergeSource(state, frame, value, tag);
		return;
	}
	if (!state.json && frame.tag.has(frame.value, key) && !frame.overridable?.has(key)) throwError$1(state, "duplicated mapping key");
	const err = frame.tag.addPair(frame.value, key, value);
	if (err) throwError$1(state, err);
	frame.overridable?.delete(key);
}
function addValue(state, value, tag) {
	const frame = state.frames[state.frames.length - 1];
	if (frame.kind === "document") {
		frame.value = value;
		frame.hasValue = true;
	} else if (frame.kind === "sequence") {
		if (isMappingTag(tag)) state.nodeTags.set(value, tag);
		const err = frame.tag.addItem(frame.value, value, frame.index++);
		if (err) throwError$1(state, err);
	} else if (frame.hasKey) {
		const key = frame.key;
		frame.key = void 0;
		frame.hasKey = false;
		addMappingValue(state, frame, key, value, tag);
	} else {
		frame.key = value;
		frame.keyPosition = state.position;
		frame.hasKey = true;
		frame.keyIsMerge = tag.tagName === MERGE_TAG_NAME;
	}
}
function storeAnchor(state, event, value, tag, isValueFinal) {
	if (event.anchorStart !== NO_RANGE$2) {
		const anchor = {
			value,
			tag,
			isValueFinal
		};
		state.anchors.set(state.source.slice(event.anchorStart, event.anchorEnd), anchor);
		return anchor;
	}
	return null;
}
function constructFromEvents(events, options) {
	const state = {
		...DEFAULT_CONSTRUCTOR_OPTIONS,
		...options,
		events,
		documents: [],
		eventIndex: 0,
		position: 0,
		frames: [],
		anchors: new Map(),
		nodeTags: new Map(),
		tagHandlers: Object.create(null),
		totalMergeKeys: 0,
		aliasCount: 0
	};
	while (state.eventIndex < state.events.length) {
		const event = state.events[state.eventIndex++];
		state.position = eventPosition$1(event);
		switch (event.type) {
			case EVENT_ID.DOCUMENT:
				state.anchors = new Map();
				state.nodeTags = new Map();
				state.aliasCount = 0;
				state.tagHandlers = Object.create(null);
				for (const directive of event.directives) if (directive.kind === "tag") state.tagHandlers[directive.handle] = directive.prefix;
				state.frames.push({
					kind: "document",
					position: state.position,
					value: void 0,
					hasValue: false
				});
				break;
			case EVENT_ID.SCALAR: {
				const { value, tag } = constructScalar(state, event);
				storeAnchor(state, event, value, tag, true);
				addValue(state, value, tag);
				break;
			}
			case EVENT_ID.SEQUENCE: {
				const tagName = collectionTagName(state, event, "tag:yaml.org,2002:seq");
				const tag = state.schema.lookupSequenceTag(tagName);
				if (!tag) throwError$1(state, `unknown sequence tag !<${tagName}>`);
				const value = tag.create(tagName);
				const anchor = storeAnchor(state, event, value, tag, tag.carrierIsResult);
				state.frames.push({
					kind: "sequence",
					position: state.position,
					value,
					tag,
					anchor,
					index: 0
				});
				break;
			}
			case EVENT_ID.MAPPING: {
				const tagName = collectionTagName(state, event, "tag:yaml.org,2002:map");
				const tag = state.schema.lookupMappingTag(tagName);
				if (!tag) throwError$1(state, `unknown mapping tag !<${tagName}>`);
				const value = tag.create(tagName);
				const anchor = storeAnchor(state, event, value, tag, tag.carrierIsResult);
				state.frames.push({
					kind: "mapping",
					position: state.position,
					value,
					tag,
					anchor,
					key: void 0,
					keyPosition: state.position,
					hasKey: false,
					keyIsMerge: false,
					overridable: null
				});
				break;
			}
			case EVENT_ID.ALIAS: {
				if (state.maxAliases !== -1 && ++state.aliasCount > state.maxAliases) throwError$1(state, `aliases exceeded maxAliases (${state.maxAliases})`);
				const name = state.source.slice(event.anchorStart, event.anchorEnd);
				const anchor = state.anchors.get(name);
				if (!anchor) throwError$1(state, `unidentified alias "${name}"`);
				if (!anchor.isValueFinal) throwError$1(state, `recursive alias "${name}" is not supported for tag ${anchor.tag.tagName} because it uses finalize()`);
				addValue(state, anchor.value, anchor.tag);
				break;
			}
			case EVENT_ID.POP: {
				const frame = state.frames.pop();
				if (frame.kind === "mapping" && frame.hasKey) {
					state.position = frame.keyPosition;
					throwError$1(state, "incomplete mapping pair in event stream");
				}
				if (frame.kind === "document") state.documents.push(frame.value);
				else {
					const value = frame.tag.carrierIsResult ? frame.value : finalizeCollection(state, frame.position, frame.tag, frame.value);
					if (frame.anchor) {
						frame.anchor.value = value;
						frame.anchor.isValueFinal = true;
					}
					addValue(state, value, frame.tag);
				}
				break;
			}
		}
	}
	return state.documents;
}
var NO_RANGE$1 = -1;
var HAS_OWN = Object.prototype.hasOwnProperty;
var CONTEXT_FLOW_IN = 1;
var CONTEXT_FLOW_OUT = 2;
var CONTEXT_BLOCK_IN = 3;
var CONTEXT_BLOCK_OUT = 4;
var PATTERN_NON_PRINTABLE = /[\x00-\x08\x0B\x0C\x0E-\x1F\x7F-\x84\x86-\x9F\uFFFE\uFFFF]|[\uD800-\uDBFF](?![\uDC00-\uDFFF])|(?:[^\uD800-\uDBFF]|^)[\uDC00-\uDFFF]/;
var PATTERN_FLOW_INDICATORS = /[,\[\]{}]/;
var PATTERN_TAG_HANDLE = /^(?:!|!!|![0-9A-Za-z-]+!)$/;
var NS_URI_CHAR = String.raw`(?:%[0-9A-Fa-f]{2}|[0-9A-Za-z\-#;/?:@&=+$,_.!~*'()\[\]])`;
var NS_TAG_CHAR = String.raw`(?:%[0-9A-Fa-f]{2}|[0-9A-Za-z\-#;/?:@&=+$.~*'()_])`;
var PATTERN_TAG_URI = new RegExp(`^(?:${NS_URI_CHAR})*$`);
var PATTERN_TAG_SUFFIX = new RegExp(`^(?:${NS_TAG_CHAR})+$`);
var PATTERN_TAG_PREFIX = new RegExp(`^(?:!(?:${NS_URI_CHAR})*|${NS_TAG_CHAR}(?:${NS_URI_CHAR})*)$`);
var DEFAULT_PARSER_OPTIONS = {
	filename: "",
	maxDepth: 100
};
function addDocumentEvent(state, explicitStart, explicitEnd) {
	state.events.push({
		type: EVENT_ID.DOCUMENT,
		explicitStart,
		explicitEnd,
		directives: state.directives
	});
}
function addSequenceEvent(state, start, anchorStart, anchorEnd, tagStart, tagEnd, style) {
	state.events.push({
		type: EVENT_ID.SEQUENCE,
		start,
		anchorStart,
		anchorEnd,
		tagStart,
		tagEnd,
		style
	});
}
function addMappingEvent(state, start, anchorStart, anchorEnd, tagStart, tagEnd, style) {
	state.events.push({
		type: EVENT_ID.MAPPING,
		start,
		anchorStart,
		anchorEnd,
		tagStart,
		tagEnd,
		style
	});
}
function insertFlowPairMappingEvent(state, snapshot) {
	state.events.splice(snapshot.eventsLength, 0, {
		type: EVENT_ID.MAPPING,
		start: snapshot.position,
		anchorStart: NO_RANGE$1,
		anchorEnd: NO_RANGE$1,
		tagStart: NO_RANGE$1,
		tagEnd: NO_RANGE$1,
		style: COLLECTION_STYLE.FLOW
	});
}
function addScalarEvent(state, valueStart, valueEnd, anchorStart, anchorEnd, tagStart, tagEnd, style, chomping = CHOMPING_MODE.CLIP, indent = -1, fast = false) {
	state.events.push({
		type: EVENT_ID.SCALAR,
		valueStart,
		valueEnd,
		anchorStart,
		anchorEnd,
		tagStart,
		tagEnd,
		style,
		chomping,
		indent,
		fast
	});
}
function addAliasEvent(state, anchorStart, anchorEnd) {
	state.events.push({
		type: EVENT_ID.ALIAS,
		anchorStart,
		anchorEnd
	});
}
function addPopEvent(state) {
	state.events.push({ type: EVENT_ID.POP });
}
function addEmptyScalarEvent(state) {
	addScalarEvent(state, NO_RANGE$1, NO_RANGE$1, NO_RANGE$1, NO_RANGE$1, NO_RANGE$1, NO_RANGE$1, SCALAR_STYLE.PLAIN);
}
function emptyProperties() {
	return {
		anchorStart: NO_RANGE$1,
		anchorEnd: NO_RANGE$1,
		tagStart: NO_RANGE$1,
		tagEnd: NO_RANGE$1
	};
}
function snapshotState(state) {
	return {
		position: state.position,
		line: state.line,
		lineStart: state.lineStart,
		lineIndent: state.lineIndent,
		firstTabInLine: state.firstTabInLine,
		eventsLength: state.events.length
	};
}
function restoreState(state, snapshot) {
	state.position = snapshot.position;
	state.line = snapshot.line;
	state.lineStart = snapshot.lineStart;
	state.lineIndent = snapshot.lineIndent;
	state.firstTabInLine = snapshot.firstTabInLine;
	state.events.length = snapshot.eventsLength;
}
function throwError(state, message) {
	YAMLException.throwAt(state.input.slice(0, state.length), state.position, message, state.filename);
}
function isEol(c) {
	return c === 10 || c === 13;
}
function isWhiteSpace(c) {
	return c === 9 || c === 32;
}
function isWsOrEol(c) {
	return isWhiteSpace(c) || isEol(c);
}
function isWsOrEolOrEnd(c) {
	return c === 0 || isWsOrEol(c);
}
function isFlowIndicator(c) {
	return c === 44 || c === 91 || c === 93 || c === 123 || c === 125;
}
function fromDecimalCode(c) {
	return c >= 48 && c <= 57 ? c - 48 : -1;
}
function fromHexCode(c) {
	if (c >= 48 && c <= 57) return c - 48;
	const lc = c | 32;
	if (lc >= 97 && lc <= 102) return lc - 97 + 10;
	return -1;
}
function escapedHexLen(c) {
	if (c === 120) return 2;
	if (c === 117) return 4;
	if (c === 85) return 8;
	return 0;
}
function isSimpleEscape(c) {
	return c === 48 || c === 97 || c === 98 || c === 116 || c === 9 || c === 110 || c === 118 || c === 102 || c === 114 || c === 101 || c === 32 || c === 34 || c === 47 || c === 92 || c === 78 || c === 95 || c === 76 || c === 80;
}
function consumeLineBreak(state) {
	if (state.input.charCodeAt(state.position) === 10) state.position++;
	else {
		state.position++;
		if (state.input.charCodeAt(state.position) === 10) state.position++;
	}
	state.line++;
	state.lineStart = state.position;
	state.lineIndent = 0;
	state.firstTabInLine = -1;
}
function skipSeparationSpace(state, allowComments) {
	let lineBreaks = 0;
	let ch = state.input.charCodeAt(state.position);
	let hasSeparation = state.position === state.lineStart || isWsOrEol(state.input.charCodeAt(state.position - 1));
	while (ch !== 0) {
		while (isWhiteSpace(ch)) {
			hasSeparation = true;
			if (ch === 9 && state.firstTabInLine === -1) state.firstTabInLine = state.position;
			ch = state.input.charCodeAt(++state.position);
		}
		if (allowComments && hasSeparation && ch === 35) do
			ch = state.input.charCodeAt(++state.position);
		while (!isEol(ch) && ch !== 0);
		if (!isEol(ch)) break;
		consumeLineBreak(state);
		lineBreaks++;
		hasSeparation = true;
		ch = state.input.charCodeAt(state.position);
		while (ch === 32) {
			state.lineIndent++;
			ch = state.input.charCodeAt(++state.position);
		}
	}
	return lineBreaks;
}
function testDocumentSeparator(state, position = state.position) {
	const ch = state.input.charCodeAt(position);
	if ((ch === 45 || ch === 46) && ch === state.input.charCodeAt(position + 1) && ch === state.input.charCodeAt(position + 2)) {
		const following = state.input.charCodeAt(position + 3);
		return following === 0 || isWsOrEol(following);
	}
	return false;
}
function skipByteOrderMark(state) {
	if (state.position === state.lineStart && state.input.charCodeAt(state.position) === 65279) {
		state.position++;
		state.lineStart = state.position;
	}
}
function testDocumentBoundary(state) {
	if (state.position !== state.lineStart) return false;
	if (testDocumentSeparator(state)) return true;
	if (state.input.charCodeAt(state.position) !== 65279) return false;
	const snapshot = snapshotState(state);
	skipByteOrderMark(state);
	skipSeparationSpace(state, true);
	const ch = state.input.charCodeAt(state.position);
	const result = state.position === state.lineStart && (ch === 37 || ch === 45 && testDocumentSeparator(state));
	restoreState(state, snapshot);
	return result;
}
function skipUntilLineEnd(state) {
	let ch = state.input.charCodeAt(state.position);
	while (ch !== 0 && !isEol(ch)) ch = state.input.charCodeAt(++state.position);
}
function checkPrintable(state, start, end) {
	const match = PATTERN_NON_PRINTABLE.exec(state.input.slice(start, end));
	if (match !== null) {
		state.position = start + match.index + match[0].length - 1;
		throwError(state, "the stream contains non-printable characters");
	}
}
function readTagProperty(state, props, inFlow) {
	if (state.input.charCodeAt(state.position) !== 33) return false;
	if (props.tagStart !== NO_RANGE$1) throwError(state, "duplication of a tag property");
	const start = state.position;
	let isVerbatim = false;
	let isNamed = false;
	let tagHandle = "!";
	let ch = state.input.charCodeAt(++state.position);
	if (ch === 60) {
		isVerbatim = true;
		ch = state.input.charCodeAt(++state.position);
	} else if (ch === 33) {
		isNamed = true;
		tagHandle = "!!";
		ch = state.input.charCodeAt(++state.position);
	}
	let suffixStart = state.position;
	let tagName;
	if (isVerbatim) {
		while (ch !== 0 && ch !== 62) ch = state.input.charCodeAt(++state.position);
		if (ch !== 62) throwError(state, "unexpected end of the stream within a verbatim tag");
		tagName = state.input.slice(suffixStart, state.position);
		state.position++;
	} else {
		while (ch !== 0 && !isWsOrEol(ch) && !(inFlow && isFlowIndicator(ch))) {
			if (ch === 33) {
				if (!isNamed) {
					tagHandle = state.input.slice(suffixStart - 1, state.position + 1);
					if (!PATTERN_TAG_HANDLE.test(tagHandle)) throwError(state, "named tag handle cannot contain such characters");
					isNamed = true;
					suffixStart = state.position + 1;
				} else throwError(state, "tag suffix cannot contain exclamation marks");
			}
			ch = state.input.charCodeAt(++state.position);
		}
		tagName = state.input.slice(suffixStart, state.position);
		if (PATTERN_FLOW_INDICATORS.test(tagName)) throwError(state, "tag suffix cannot contain flow indicator characters");
	}
	if (tagName && !(isVerbatim ? PATTERN_TAG_URI.test(tagName) : PATTERN_TAG_SUFFIX.test(tagName))) throwError(state, `tag name cannot contain such characters: ${tagName}`);
	if (!isVerbatim && tagHandle !== "!" && tagHandle !== "!!" && !HAS_OWN.call(state.tagHandlers, tagHandle)) throwError(state, `undeclared tag handle "${tagHandle}"`);
	props.tagStart = start;
	props.tagEnd = state.position;
	return true;
}
function readAnchorProperty(state, props) {
	if (state.input.charCodeAt(state.position) !== 38) return false;
	if (props.anchorStart !== NO_RANGE$1) throwError(state, "duplication of an anchor property");
	state.position++;
	const start = state.position;
	while (state.input.charCodeAt(state.position) !== 0 && !isWsOrEol(state.input.charCodeAt(state.position)) && !isFlowIndicator(state.input.charCodeAt(state.position))) state.position++;
	if (state.position === start) throwError(state, "name of an anchor node must contain at least one character");
	props.anchorStart = start;
	props.anchorEnd = state.position;
	return true;
}
function readAlias(state, props) {
	if (state.input.charCodeAt(state.position) !== 42) return false;
	if (props.anchorStart !== NO_RANGE$1 || props.tagStart !== NO_RANGE$1) throwError(state, "alias node should not have any properties");
	state.position++;
	const start = state.position;
	while (state.input.charCodeAt(state.position) !== 0 && !isWsOrEol(state.input.charCodeAt(state.position)) && !isFlowIndicator(state.input.charCodeAt(state.position))) state.position++;
	if (state.position === start) throwError(state, "name of an alias node must contain at least one character");
	addAliasEvent(state, start, state.position);
	return true;
}
function readFlowScalarBreak(state, nodeIndent) {
	skipSeparationSpace(state, false);
	if (state.lineIndent < nodeIndent) throwError(state, "deficient indentation");
}
function readSingleQuotedScalar(state, nodeIndent, props) {
	if (state.input.charCodeAt(state.position) !== 39) return false;
	state.position++;
	const start = state.position;
	let simple = true;
	while (state.input.charCodeAt(state.position) !== 0) {
		const ch = state.input.charCodeAt(state.position);
		if (ch === 39) {
			if (state.input.charCodeAt(state.position + 1) === 39) {
				simple = false;
				state.position += 2;
				continue;
			}
			const end = state.position;
			state.position++;
			addScalarEvent(state, start, end, props.anchorStart, props.anchorEnd, props.tagStart, props.tagEnd, SCALAR_STYLE.SINGLE_QUOTED, CHOMPING_MODE.CLIP, -1, simple);
			return true;
		}
		if (isEol(ch)) {
			simple = false;
			readFlowScalarBreak(state, nodeIndent);
		} else if (state.position === state.lineStart && testDocumentSeparator(state)) throwError(state, "unexpected end of the document within a single quoted scalar");
		else if (ch !== 9 && ch < 32) throwError(state, "expected valid JSON character");
		else state.position++;
	}
	throwError(state, "unexpected end of the stream within a single quoted scalar");
}
function readDoubleQuotedScalar(state, nodeIndent, props) {
	if (state.input.charCodeAt(state.position) !== 34) return false;
	state.position++;
	const start = state.position;
	let simple = true;
	while (state.input.charCodeAt(state.position) !== 0) {
		const ch = state.input.charCodeAt(state.position);
		if (ch === 34) {
			const end = state.position;
			state.position++;
			addScalarEvent(state, start, end, props.anchorStart, props.anchorEnd, props.tagStart, props.tagEnd, SCALAR_STYLE.DOUBLE_QUOTED, CHOMPING_MODE.CLIP, -1, simple);
			return true;
		}
		if (ch === 92) {
			simple = false;
			const escapeStart = state.position;
			const escaped = state.input.charCodeAt(++state.position);
			if (isEol(escaped)) readFlowScalarBreak(state, nodeIndent);
			else if (isSimpleEscape(escaped)) state.position++;
			else {
				let hexLength = escapedHexLen(escaped);
				let codePoint = 0;
				if (hexLength === 0) throwError(state, "unknown escape sequence");
				while (hexLength-- > 0) {
					state.position++;
					const digit = fromHexCode(state.input.charCodeAt(state.position));
					if (digit < 0) throwError(state, "expected hexadecimal character");
					codePoint = codePoint * 16 + digit;
				}
				if (codePoint > 1114111) {
					state.position = escapeStart;
					throwError(state, "expected a valid Unicode code point");
				}
				state.position++;
			}
		} else if (isEol(ch)) {
			simple = false;
			readFlowScalarBreak(state, nodeIndent);
		} else if (state.position === state.lineStart && testDocumentSeparator(state)) throwError(state, "unexpected end of the document within a double quoted scalar");
		else if (ch !== 9 && ch < 32) throwError(state, "expected valid JSON character");
		else state.position++;
	}
	throwError(state, "unexpected end of the stream within a double quoted scalar");
}
function readBlockScalar(state, parentIndent, props) {
	const ch = state.input.charCodeAt(state.position);
	let chomping = CHOMPING_MODE.CLIP;
	let indent = -1;
	let detectedIndent = false;
	if (ch !== 124 && ch !== 62) return false;
	const style = ch === 124 ? SCALAR_STYLE.LITERAL_BLOCK : SCALAR_STYLE.FOLDED_BLOCK;
	state.position++;
	while (state.input.charCodeAt(state.position) !== 0) {
		const current = state.input.charCodeAt(state.position);
		const digit = fromDecimalCode(current);
		if (current === 43 || current === 45) {
			if (chomping !== CHOMPING_MODE.CLIP) throwError(state, "repeat of a chomping mode identifier");
			chomping = current === 43 ? CHOMPING_MODE.KEEP : CHOMPING_MODE.STRIP;
			state.position++;
		} else if (digit >= 0) {
			if (digit === 0) throwError(state, "bad explicit indentation width of a block scalar; it cannot be less than one");
			if (detectedIndent) throwError(state, "repeat of an indentation width identifier");
			indent = parentIndent + digit - 1;
			detectedIndent = true;
			state.position++;
		} else break;
	}
	let hadWhitespace = false;
	while (isWhiteSpace(state.input.charCodeAt(state.position))) {
		hadWhitespace = true;
		state.position++;
	}
	if (hadWhitespace && state.input.charCodeAt(state.position) === 35) skipUntilLineEnd(state);
	if (isEol(state.input.charCodeAt(state.position))) consumeLineBreak(state);
	else if (state.input.charCodeAt(state.position) !== 0) throwError(state, "a line break is expected");
	let contentIndent = detectedIndent ? indent : -1;
	let maxLeadingIndent = 0;
	const valueStart = state.position;
	let valueEnd = state.position;
	while (state.input.charCodeAt(state.position) !== 0) {
		const linePosition = state.position;
		let column = 0;
		while (state.input.charCodeAt(linePosition + column) === 32) column++;
		const first = state.input.charCodeAt(linePosition + column);
		if (first === 0) {
			if (contentIndent >= 0) {
				if (column > contentIndent) valueEnd = linePosition + column;
			} else if (column > 0) valueEnd = linePosition + column;
			break;
		}
		if (testDocumentBoundary(state)) break;
		if (!detectedIndent && contentIndent === -1 && isEol(first)) maxLeadingIndent = Math.max(maxLeadingIndent, column);
		if (!detectedIndent && contentIndent === -1 && !isEol(first)) {
			if (first === 9 && column < parentIndent) {
				state.position = linePosition + column;
				throwError(state, "tab characters must not be used in indentation");
			}
			if (column >= parentIndent && column < maxLeadingIndent) {
				state.position = linePosition + column;
				throwError(state, "bad indentation of a mapping entry");
			}
		}
		if (contentIndent === -1 && first !== 0 && !isEol(first) && column < parentIndent) {
			state.lineIndent = column;
			state.position = linePosition + column;
			break;
		}
		if (!detectedIndent && first !== 0 && !isEol(first) && contentIndent === -1) contentIndent = column;
		const requiredIndent = contentIndent === -1 ? parentIndent + 1 : contentIndent;
		if (first !== 0 && !isEol(first) && column < requiredIndent) {
			state.lineIndent = column;
			state.position = linePosition + column;
			break;
		}
		skipUntilLineEnd(state);
		valueEnd = state.position;
		if (isEol(state.input.charCodeAt(state.position))) {
			consumeLineBreak(state);
			valueEnd = state.position;
		}
	}
	checkPrintable(state, valueStart, valueEnd);
	addScalarEvent(state, valueStart, valueEnd, props.anchorStart, props.anchorEnd, props.tagStart, props.tagEnd, style, chomping, contentIndent);
	return true;
}
function canStartPlainScalar(state, nodeContext) {
	const ch = state.input.charCodeAt(state.position);
	const inFlow = nodeContext === CONTEXT_FLOW_IN;
	if (ch === 0 || isWsOrEol(ch) || ch === 35 || ch === 38 || ch === 42 || ch === 33 || ch === 124 || ch === 62 || ch === 39 || ch === 34 || ch === 37 || ch === 64 || ch === 96 || isFlowIndicator(ch)) return false;
	if (ch === 63 || ch === 45) {
		const following = state.input.charCodeAt(state.position + 1);
		if (isWsOrEolOrEnd(following) || inFlow && isFlowIndicator(following)) return false;
	}
	return true;
}
function readPlainScalar(state, nodeIndent, nodeContext, props) {
	if (!canStartPlainScalar(state, nodeContext)) return false;
	const start = state.position;
	let end = state.position;
	let ch = state.input.charCodeAt(state.position);
	const inFlow = nodeContext === CONTEXT_FLOW_IN;
	let multiline = false;
	while (ch !== 0) {
		if (testDocumentBoundary(state)) break;
		if (ch === 58) {
			const following = state.input.charCodeAt(state.position + 1);
			if (isWsOrEolOrEnd(following) || inFlow && isFlowIndicator(following)) break;
		} else if (ch === 35) {
			if (isWsOrEol(state.input.charCodeAt(state.position - 1))) break;
		} else if (inFlow && isFlowIndicator(ch)) break;
		else if (isEol(ch)) {
			const savedPosition = state.position;
			const savedLine = state.line;
			const savedLineStart = state.lineStart;
			const savedLineIndent = state.lineIndent;
			skipSeparationSpace(state, false);
			if (state.lineIndent >= nodeIndent) {
				multiline = true;
				ch = state.input.charCodeAt(state.position);
				continue;
			}
			state.position = savedPosition;
			state.line = savedLine;
			state.lineStart = savedLineStart;
			state.lineIndent = savedLineIndent;
			break;
		}
		if (!isWhiteSpace(ch)) end = state.position + 1;
		ch = state.input.charCodeAt(++state.position);
	}
	if (end === start) return false;
	checkPrintable(state, start, end);
	addScalarEvent(state, start, end, props.anchorStart, props.anchorEnd, props.tagStart, props.tagEnd, SCALAR_STYLE.PLAIN, CHOMPING_MODE.CLIP, -1, !multiline);
	return true;
}
function skipFlowSeparationSpace(state, nodeIndent) {
	const startLine = state.line;
	skipSeparationSpace(state, true);
	if (state.line > startLine && state.lineIndent < nodeIndent || state.firstTabInLine !== -1 && state.lineIndent < nodeIndent) throwError(state, "deficient indentation");
}
function readFlowCollection(state, nodeIndent, props) {
	const ch = state.input.charCodeAt(state.position);
	const isMapping = ch === 123;
	const start = state.position;
	let readNext = true;
	if (ch !== 91 && ch !== 123) return false;
	const terminator = isMapping ? 125 : 93;
	if (isMapping) addMappingEvent(state, start, props.anchorStart, props.anchorEnd, props.tagStart, props.tagEnd, COLLECTION_STYLE.FLOW);
	else addSequenceEvent(state, start, props.anchorStart, props.anchorEnd, props.tagStart, props.tagEnd, COLLECTION_STYLE.FLOW);
	state.position++;
	while (state.input.charCodeAt(state.position) !== 0) {
		skipFlowSeparationSpace(state, nodeIndent);
		let ch = state.input.charCodeAt(state.position);
		if (ch === terminator) {
			state.position++;
			addPopEvent(state);
			return true;
		} else if (!readNext) throwError(state, "missed comma between flow collection entries");
		else if (ch === 44) throwError(state, "expected the node content, but found ','");
		let isPair = false;
		let isExplicitPair = false;
		if (ch === 63 && isWsOrEol(state.input.charCodeAt(state.position + 1))) {
			isPair = isExplicitPair = true;
			state.position += 1;
			skipFlowSeparationSpace(state, nodeIndent);
		}
		const entryLine = state.line;
		const entryStart = snapshotState(state);
		const keyWasRead = parseNode(state, nodeIndent, CONTEXT_FLOW_IN, false, true);
		skipFlowSeparationSpace(state, nodeIndent);
		ch = state.input.charCodeAt(state.position);
		if ((isMapping || isExplicitPair || state.line === entryLine) && ch === 58) {
			isPair = true;
			state.position++;
			skipFlowSeparationSpace(state, nodeIndent);
			if (!isMapping) {
				insertFlowPairMappingEvent(state, entryStart);
				if (!keyWasRead) addEmptyScalarEvent(state);
			} else if (!keyWasRead) addEmptyScalarEvent(state);
			if (!parseNode(state, nodeIndent, CONTEXT_FLOW_IN, false, true)) addEmptyScalarEvent(state);
			skipFlowSeparationSpace(state, nodeIndent);
			if (!isMapping) addPopEvent(state);
		} else if (isMapping && isPair) {
			if (!keyWasRead) addEmptyScalarEvent(state);
			addEmptyScalarEvent(state);
		} else if (isMapping) addEmptyScalarEvent(state);
		else if (isPair) {
			insertFlowPairMappingEvent(state, entryStart);
			if (!keyWasRead) addEmptyScalarEvent(state);
			addEmptyScalarEvent(state);
			addPopEvent(state);
		}
		ch = state.input.charCodeAt(state.position);
		if (ch === 44) {
			readNext = true;
			state.position++;
		} else readNext = false;
	}
	throwError(state, "unexpected end of the stream within a flow collection");
}
function readBlockSequence(state, nodeIndent, props) {
	if (state.firstTabInLine !== -1 || state.input.charCodeAt(state.position) !== 45 || !isWsOrEolOrEnd(state.input.charCodeAt(state.position + 1))) return false;
	addSequenceEvent(state, state.position, props.anchorStart, props.anchorEnd, props.tagStart, props.tagEnd, COLLECTION_STYLE.BLOCK);
	while (state.input.charCodeAt(state.position) === 45 && isWsOrEolOrEnd(state.input.charCodeAt(state.position + 1))) {
		if (state.firstTabInLine !== -1) {
			state.position = state.firstTabInLine;
			throwError(state, "tab characters must not be used in indentation");
		}
		const entryLine = state.line;
		state.position++;
		const hadBreak = skipSeparationSpace(state, true) > 0;
		if (state.firstTabInLine !== -1 && state.input.charCodeAt(state.position) === 45 && isWsOrEolOrEnd(state.input.charCodeAt(state.position + 1))) throwError(state, "bad indentation of a sequence entry");
		if (hadBreak && state.lineIndent <= nodeIndent) addEmptyScalarEvent(state);
		else parseNode(state, nodeIndent, CONTEXT_BLOCK_IN, false, true);
		skipSeparationSpace(state, true);
		if (state.lineIndent < nodeIndent || state.position >= state.length) break;
		if (state.lineIndent > nodeIndent) throwError(state, "bad indentation of a sequence entry");
		if (state.line === entryLine && state.input.charCodeAt(state.position) === 45 && isWsOrEolOrEnd(state.input.charCodeAt(state.position + 1))) throwError(state, "bad indentation of a sequence entry");
	}
	addPopEvent(state);
	return true;
}
function readBlockMapping(state, nodeIndent, flowIndent, props) {
	let atExplicitKey = false;
	let detected = false;
	let mappingOpened = false;
	let pendingExplicitKey = false;
	if (state.firstTabInLine !== -1) return false;
	let ch = state.input.charCodeAt(state.position);
	while (ch !== 0) {
		if (!atExplicitKey && state.firstTabInLine !== -1) {
			state.position = state.firstTabInLine;
			throwError(state, "tab characters must not be used in indentation");
		}
		const following = state.input.charCodeAt(state.position + 1);
		const entryLine = state.line;
		if ((ch === 63 || ch === 58) && isWsOrEolOrEnd(following)) {
			if (!mappingOpened) {
				addMappingEvent(state, state.position, props.anchorStart, props.anchorEnd, props.tagStart, props.tagEnd, COLLECTION_STYLE.BLOCK);
				mappingOpened = true;
			}
			if (ch === 63) {
				if (atExplicitKey) addEmptyScalarEvent(state);
				detected = true;
				atExplicitKey = true;
			} else if (atExplicitKey) atExplicitKey = false;
			else {
				addEmptyScalarEvent(state);
				detected = true;
				atExplicitKey = false;
			}
			state.position += 1;
			pendingExplicitKey = true;
		} else {
			if (atExplicitKey) {
				addEmptyScalarEvent(state);
				atExplicitKey = false;
			}
			const beforeKey = snapshotState(state);
			if (!parseNode(state, flowIndent, CONTEXT_FLOW_OUT, false, true)) break;
			if (state.line === entryLine) {
				ch = state.input.charCodeAt(state.position);
				while (isWhiteSpace(ch)) ch = state.input.charCodeAt(++state.position);
				if (ch === 58) {
					ch = state.input.charCodeAt(++state.position);
					if (!isWsOrEolOrEnd(ch)) throwError(state, "a whitespace character is expected after the key-value separator within a block mapping");
					if (!mappingOpened) {
						state.events.splice(beforeKey.eventsLength, 0, {
							type: EVENT_ID.MAPPING,
							start: beforeKey.position,
							anchorStart: props.anchorStart,
							anchorEnd: props.anchorEnd,
							tagStart: props.tagStart,
							tagEnd: props.tagEnd,
							style: COLLECTION_STYLE.BLOCK
						});
						mappingOpened = true;
					}
					detected = true;
					atExplicitKey = false;
					pendingExplicitKey = false;
				} else if (detected) throwError(state, "expected ':' after a mapping key");
				else {
					if (props.anchorStart !== NO_RANGE$1 || props.tagStart !== NO_RANGE$1) {
						restoreState(state, beforeKey);
						return false;
					}
					return true;
				}
			} else if (detected) throwError(state, "can not read a block mapping entry; a multiline key may not be an implicit key");
			else {
				if (props.anchorStart !== NO_RANGE$1 || props.tagStart !== NO_RANGE$1) {
					restoreState(state, beforeKey);
					return false;
				}
				return true;
			}
		}
		if (parseNode(state, nodeIndent, CONTEXT_BLOCK_OUT, true, pendingExplicitKey)) pendingExplicitKey = false;
		if (!atExplicitKey) {
			if (pendingExplicitKey) {
				addEmptyScalarEvent(state);
				pendingExplicitKey = false;
			}
		}
		skipSeparationSpace(state, true);
		ch = state.input.charCodeAt(state.position);
		if ((state.line === entryLine || state.lineIndent > nodeIndent) && ch !== 0) throwError(state, "bad indentation of a mapping entry");
		else if (state.lineIndent < nodeIndent) break;
	}
	if (!detected) return false;
	if (atExplicitKey) addEmptyScalarEvent(state);
	if (mappingOpened) addPopEvent(state);
	return true;
}
function parseNode(state, parentIndent, nodeContext, allowToSeek, allowCompact) {
	if (state.depth >= state.maxDepth) throwError(state, `nesting exceeded maxDepth (${state.maxDepth})`);
	state.depth++;
	let indentStatus = 1;
	let atNewLine = false;
	let hasContent = false;
	let propertyStart = null;
	const props = emptyProperties();
	let allowBlockScalars = nodeContext === CONTEXT_BLOCK_OUT || nodeContext === CONTEXT_BLOCK_IN;
	let allowBlockCollections = allowBlockScalars;
	const allowBlockStyles = allowBlockScalars;
	if (allowToSeek && skipSeparationSpace(state, true)) {
		atNewLine = true;
		if (state.lineIndent > parentIndent) indentStatus = 1;
		else if (state.lineIndent === parentIndent) indentStatus = 0;
		else indentStatus = -1;
	}
	if (indentStatus === 1) while (true) {
		const ch = state.input.charCodeAt(state.position);
		if (ch !== 33 && ch !== 38) break;
		if (atNewLine && indentStatus !== 1) break;
		if (propertyStart !== null && propertyStart.line !== state.line && allowBlockStyles) {
			const fallbackState = snapshotState(state);
			const flowIndent = parentIndent + 1;
			if (readBlockMapping(state, state.position - state.lineStart, flowIndent, props) && state.events[fallbackState.eventsLength]?.type === EVENT_ID.MAPPING) {
				state.depth--;
				return true;
			}
			restoreState(state, fallbackState);
		}
		if (atNewLine && (ch === 33 && props.tagStart !== NO_RANGE$1 || ch === 38 && props.anchorStart !== NO_RANGE$1)) break;
		const propertyState = snapshotState(state);
		if (!readTagProperty(state, props, nodeContext === CONTEXT_FLOW_IN) && !readAnchorProperty(state, props)) break;
		if (propertyStart === null) propertyStart = propertyState;
		if (skipSeparationSpace(state, true)) {
			atNewLine = true;
			allowBlockCollections = allowBlockStyles;
			if (state.lineIndent > parentIndent) indentStatus = 1;
			else if (state.lineIndent === parentIndent) indentStatus = 0;
			else indentStatus = -1;
		} else allowBlockCollections = false;
	}
	if (allowBlockCollections) allowBlockCollections = atNewLine || allowCompact;
	if (indentStatus === 1 || nodeContext === CONTEXT_BLOCK_OUT) {
		const flowIndent = nodeContext === CONTEXT_FLOW_IN || nodeContext === CONTEXT_FLOW_OUT ? parentIndent : parentIndent + 1;
		const blockIndent = state.position - state.lineStart;
		if (indentStatus === 1) {
			const ch = state.input.charCodeAt(state.position);
			if (propertyStart !== null && propertyStart.line === state.line && allowBlockStyles && (atNewLine || allowCompact) && ch !== 124 && ch !== 62) {
				const fallbackState = snapshotState(state);
				const propertyIndent = propertyStart.position - propertyStart.lineStart;
				restoreState(state, propertyStart);
				hasContent = readBlockMapping(state, propertyIndent, flowIndent, emptyProperties());
				if (!hasContent) restoreState(state, fallbackState);
			}
			if (!hasContent) hasContent = allowBlockCollections && (readBlockSequence(state, blockIndent, props) || readBlockMapping(state, blockIndent, flowIndent, props)) || readFlowCollection(state, flowIndent, props) || allowBlockScalars && readBlockScalar(state, flowIndent, props) || readSingleQuotedScalar(state, flowIndent, props) || readDoubleQuotedScalar(state, flowIndent, props) || readAlias(state, props) || readPlainScalar(state, flowIndent, nodeContext, props);
		} else if (indentStatus === 0) hasContent = allowBlockCollections && readBlockSequence(state, blockIndent, props);
	}
	allowBlockScalars = allowBlockScalars && !hasContent;
	if (!hasContent && (props.anchorStart !== NO_RANGE$1 || props.tagStart !== NO_RANGE$1 || allowBlockScalars)) {
		addScalarEvent(state, NO_RANGE$1, NO_RANGE$1, props.anchorStart, props.anchorEnd, props.tagStart, props.tagEnd, SCALAR_STYLE.PLAIN);
		hasContent = true;
	}
	state.depth--;
	return hasContent || props.anchorStart !== NO_RANGE$1 || props.tagStart !== NO_RANGE$1;
}
function readDirective(state) {
	if (state.lineIndent > 0 || state.input.charCodeAt(state.position) !== 37) return false;
	state.position++;
	const nameStart = state.position;
	while (state.input.charCodeAt(state.position) !== 0 && !isWsOrEol(state.input.charCodeAt(state.position))) state.position++;
	const name = state.input.slice(nameStart, state.position);
	const args = [];
	if (name.length === 0) throwError(state, "directive name must not be less than one character in length");
	while (state.input.charCodeAt(state.position) !== 0 && !isEol(state.input.charCodeAt(state.position))) {
		while (isWhiteSpace(state.input.charCodeAt(state.position))) state.position++;
		if (state.input.charCodeAt(state.position) === 35 || isEol(state.input.charCodeAt(state.position)) || state.input.charCodeAt(state.position) === 0) break;
		const start = state.position;
		while (state.input.charCodeAt(state.position) !== 0 && !isWsOrEol(state.input.charCodeAt(state.position))) state.position++;
		args.push(state.input.slice(start, state.position));
	}
	if (isEol(state.input.charCodeAt(state.position))) consumeLineBreak(state);
	if (name === "YAML") {
		if (state.directives.some((directive) => directive.kind === "yaml")) throwError(state, "duplication of %YAML directive");
		if (args.length !== 1) throwError(state, "YAML directive accepts exactly one argument");
		const match = /^([0-9]+)\.([0-9]+)$/.exec(args[0]);
		if (match === null) throwError(state, "ill-formed argument of the YAML directive");
		if (parseInt(match[1], 10) !== 1) throwError(state, "unacceptable YAML version of the document");
		state.directives.push({
			kind: "yaml",
			version: args[0]
		});
	} else if (name === "TAG") {
		if (args.length !== 2) throwError(state, "TAG directive accepts exactly two arguments");
		const [handle, prefix] = args;
		if (!PATTERN_TAG_HANDLE.test(handle)) throwError(state, "ill-formed tag handle (first argument) of the TAG directive");
		if (HAS_OWN.call(state.tagHandlers, handle)) throwError(state, `there is a previously declared suffix for "${handle}" tag handle`);
		if (!PATTERN_TAG_PREFIX.test(prefix)) throwError(state, "ill-formed tag prefix (second argument) of the TAG directive");
		state.tagHandlers[handle] = prefix;
		state.directives.push({
			kind: "tag",
			handle,
			prefix
		});
	}
	return true;
}
function readDocument(state) {
	state.directives = [];
	state.tagHandlers = Object.create(null);
	let hasDirectives = false;
	skipSeparationSpace(state, true);
	while (readDirective(state)) {
		hasDirectives = true;
		skipSeparationSpace(state, true);
	}
	let explicitStart = false;
	let explicitEnd = false;
	let allowCompact = true;
	if (state.lineIndent === 0 && state.input.charCodeAt(state.position) === 45 && state.input.charCodeAt(state.position + 1) === 45 && state.input.charCodeAt(state.position + 2) === 45 && isWsOrEolOrEnd(state.input.charCodeAt(state.position + 3))) {
		explicitStart = true;
		const markerLine = state.line;
		state.position += 3;
		skipSeparationSpace(state, true);
		allowCompact = state.line > markerLine;
	} else if (hasDirectives) throwError(state, "directives end mark is expected");
	const documentEventIndex = state.events.length;
	if (!explicitStart && state.position === state.lineStart && state.input.charCodeAt(state.position) === 46 && testDocumentSeparator(state)) {
		const markerLine = state.line;
		state.position += 3;
		skipSeparationSpace(state, true);
		if (state.line === markerLine && state.position < state.length) throwError(state, "end of the stream or a document separator is expected");
		return;
	}
	addDocumentEvent(state, explicitStart, false);
	if (!parseNode(state, state.lineIndent - 1, CONTEXT_BLOCK_OUT, false, allowCompact)) addEmptyScalarEvent(state);
	skipSeparationSpace(state, true);
	if (state.position === state.lineStart && testDocumentSeparator(state)) {
		explicitEnd = state.input.charCodeAt(state.position) === 46;
		if (explicitEnd) {
			const markerLine = state.line;
			state.position += 3;
			skipSeparationSpace(state, true);
			if (state.line === markerLine && state.position < state.length) throwError(state, "end of the stream or a document separator is expected");
		}
	}
	const documentEvent = state.events[documentEventIndex];
	if (documentEvent?.type === EVENT_ID.DOCUMENT) documentEvent.explicitEnd = explicitEnd;
	addPopEvent(state);
	if (!explicitEnd && state.position < state.length && !testDocumentBoundary(state)) throwError(state, "end of the stream or a document separator is expected");
}
function parseEvents(input, options) {
	const nullpos = input.indexOf("\0");
	if (nullpos !== -1) YAMLException.throwAt(input, nullpos, "null byte is not allowed in input", options?.filename);
	const state = {
		...DEFAULT_PARSER_OPTIONS,
		...options,
		input: [input, "\0"].join(""),
		length: input.length,
		position: 0,
		line: 0,
		lineStart: 0,
		lineIndent: 0,
		firstTabInLine: -1,
		depth: 0,
		directives: [],
		tagHandlers: Object.create(null),
		events: []
	};
	while (state.position < state.length) {
		skipByteOrderMark(state);
		skipSeparationSpace(state, true);
		if (state.position >= state.length) break;
		const documentStart = state.position;
		readDocument(state);
		if (state.position === documentStart) throwError(state, "can not read a document");
	}
	return state.events;
}
var DEFAULT_LOAD_OPTIONS = {
	...DEFAULT_PARSER_OPTIONS,
	...DEFAULT_CONSTRUCTOR_OPTIONS
};
function loadDocuments(input, options = {}) {
	const opts = {
		...DEFAULT_LOAD_OPTIONS,
		...options
	};
	const source = String(input);
	const PARSER_OPT_KEYS = Object.keys(DEFAULT_PARSER_OPTIONS);
	const CONSTRUCTOR_OPT_KEYS = Object.keys(DEFAULT_CONSTRUCTOR_OPTIONS);
	return constructFromEvents(parseEvents(source, pick(opts, PARSER_OPT_KEYS)), {
		...pick(opts, CONSTRUCTOR_OPT_KEYS),
		source
	});
}
function loadAll(input, iteratorOrOptions, options) {
	let iterator = null;
	if (typeof iteratorOrOptions === "function") iterator = iteratorOrOptions;
	else if (iteratorOrOptions !== null && typeof iteratorOrOptions === "object") options = iteratorOrOptions;
	const documents = loadDocuments(input, options);
	if (iterator === null) return documents;
	for (const document of documents) iterator(document);
}
function toCodePoint(value) {
	if (typeof value === "number") return value;
	if ([...value].length !== 1) throw new RangeError("Expected a single Unicode character");
	return value.codePointAt(0);
}
var ReGen = class ReGen {
	ranges = [];
	constructor(...parts) {
		const ranges = [];
		for (const part of parts) if (typeof part === "number") ranges.push([part, part]);
		else if (typeof part === "string") for (const char of part) {
			const code = char.codePointAt(0);
			ranges.push([code, code]);
		}
		else if (part instanceof ReGen) for (const range of part.ranges) ranges.push(range);
		else ranges.push([toCodePoint(part[0]), toCodePoint(part[1])]);
		ranges.sort((a, b) => a[0] - b[0]);
		for (const [begin, end] of ranges) {
			if (!Number.isInteger(begin) || !Number.isInteger(end) || begin < 0 || begin > end || end > 1114111) throw new RangeError("Invalid Unicode range");
			const last = this.ranges[this.ranges.length - 1];
			if (last && begin <= last[1] + 1) last[1] = Math.max(last[1], end);
			else this.ranges.push([begin, end]);
		}
	}
	add(...parts) {
		return new ReGen(this, ...parts);
	}
	sub(...parts) {
		const excluded = new ReGen(...parts).ranges;
		const result = new ReGen();
		let i = 0;
		for (const [begin, end] of this.ranges) {
			let start = begin;
			while (i < excluded.length && excluded[i][0] <= end) {
				const [from, to] = excluded[i];
				if (start < from) result.ranges.push([start, from - 1]);
				start = Math.max(start, to + 1);
				if (to > end) break;
				i++;
			}
			if (start <= end) result.ranges.push([start, end]);
		}
		return result;
	}
	rangeSource() {
		const code = (n) => `\\u{${n.toString(16)}}`;
		return this.ranges.map(([begin, end]) => begin === end ? code(begin) : `${code(begin)}-${code(end)}`).join("");
	}
	anyOf(extraFlags = "") {
		return new RegExp(`[${this.rangeSource()}]`, "u" + extraFlags);
	}
	anyExcept(extraFlags = "") {
		return new RegExp(`[^${this.rangeSource()}]`, "u" + extraFlags);
	}
};
function hasBit(mask, bit) {
	return (mask & 1 << bit) !== 0;
}
var DEFAULT_SCALAR_STYLE_RULES = {
	applyQuoteFlowKeysOption,
	doubleQuoteForInvisibles,
	doubleQuoteWhitespaceOnly,
	applyForceQuotesOption,
	tryLongOrMultilineAsBlock,
	forbidRootBlockScalarWithIndentIndicator,
	quoteInvalidPlain,
	fallbackToDoubleQuoted
};
function _preferredQuotedStyle(layout) {
	if (layout.presenterOptions.quoteStyle === "single" && hasBit(layout.allowedStylesMask, SCALAR_STYLE.SINGLE_QUOTED)) return SCALAR_STYLE.SINGLE_QUOTED;
	return SCALAR_STYLE.DOUBLE_QUOTED;
}
function applyQuoteFlowKeysOption(layout) {
	if (!layout.presenterOptions.quoteFlowKeys) return;
	if (!layout.isKey || !layout.flowOnly || layout.style !== SCALAR_STYLE.PLAIN) return;
	layout.style = SCALAR_STYLE.DOUBLE_QUOTED;
}
function doubleQuoteForInvisibles(layout) {
	if (layout.style === SCALAR_STYLE.PLAIN && /[\t\x7F-\xA0\u2028\u2029\uFEFF\uFFFE\uFFFF]/.test(layout.node.value)) layout.style = SCALAR_STYLE.DOUBLE_QUOTED;
}
function doubleQuoteWhitespaceOnly(layout) {
	if (layout.style === SCALAR_STYLE.PLAIN && /^\s+$/.test(layout.node.value)) layout.style = SCALAR_STYLE.DOUBLE_QUOTED;
}
function applyForceQuotesOption(layout) {
	if (!layout.presenterOptions.forceQuotes) return;
	if (layout.isKey || layout.style !== SCALAR_STYLE.PLAIN) return;
	if (layout.node.tag !== layout.presenterOptions.schema.defaultScalarTag.tagName) return;
	layout.style = layout.node.value.includes("\n") ? SCALAR_STYLE.DOUBLE_QUOTED : _preferredQuotedStyle(layout);
}
function tryLongOrMultilineAsBlock(layout) {
	if (layout.style !== SCALAR_STYLE.PLAIN || layout.isKey) return;
	const value = layout.node.value;
	const multiline = value.indexOf("\n") !== -1;
	if (!hasBit(layout.allowedStylesMask, SCALAR_STYLE.LITERAL_BLOCK)) {
		if (multiline) layout.style = SCALAR_STYLE.DOUBLE_QUOTED;
		return;
	}
	const w = layout.presenterOptions.lineWidth;
	if (w === -1) {
		if (multiline) layout.style = SCALAR_STYLE.LITERAL_BLOCK;
		return;
	}
	const availableWidth = Math.max(Math.min(w, 40), w - layout.shiftOfContent);
	let position = 0;
	while (position <= value.length) {
		let lineEnd = value.length;
		const nextLineBreak = value.indexOf("\n", position);
		if (nextLineBreak !== -1) lineEnd = nextLineBreak;
		const line = value.slice(position, lineEnd);
		if (line.length > availableWidth && line[0] !== " " && / [^ \t]/.test(line)) {
			layout.style = SCALAR_STYLE.FOLDED_BLOCK;
			return;
		}
		if (nextLineBreak === -1) break;
		position = nextLineBreak + 1;
	}
	if (multiline) layout.style = SCALAR_STYLE.LITERAL_BLOCK;
}
function forbidRootBlockScalarWithIndentIndicator(layout) {
	if (layout.parent !== null) return;
	if (layout.style !== SCALAR_STYLE.LITERAL_BLOCK && layout.style !== SCALAR_STYLE.FOLDED_BLOCK) return;
	if (/^\n* /.test(layout.node.value)) layout.style = SCALAR_STYLE.DOUBLE_QUOTED;
}
function quoteInvalidPlain(layout) {
	if (layout.style === SCALAR_STYLE.PLAIN && !hasBit(layout.allowedStylesMask, SCALAR_STYLE.PLAIN)) layout.style = _preferredQuotedStyle(layout);
}
function fallbackToDoubleQuoted(layout) {
	if (!hasBit(layout.allowedStylesMask, layout.style)) layout.style = SCALAR_STYLE.DOUBLE_QUOTED;
}
var C_PRINTABLE = new ReGen(9, 10, 13, [32, 126], 133, [160, 55295], [57344, 65533], [65536, 1114111]);
var NB_JSON = new ReGen(9, [32, 55295], [57344, 1114111]);
var B_CHAR = new ReGen("\n\r");
var C_BYTE_ORDER_MARK = 65279;
var S_WHITE = new ReGen(" 	");
var NB_CHAR = C_PRINTABLE.sub(B_CHAR, C_BYTE_ORDER_MARK);
var NS_CHAR = NB_CHAR.sub(S_WHITE);
var C_FLOW_INDICATOR = new ReGen(",[]{}");
var C_INDICATOR = C_FLOW_INDICATOR.add("-?:#&*!|>'\"%@`");
var NS_PLAIN_SAFE_FLOW_OUT = NS_CHAR;
var NS_PLAIN_SAFE_FLOW_IN = NS_CHAR.sub(C_FLOW_INDICATOR);
var SRC_S_WHITE = S_WHITE.anyOf().source;
var SRC_INVALID_FLOW_FOLD = `${SRC_S_WHITE}\\n|\\n${SRC_S_WHITE}`;
function invalidPlainPattern(safe) {
	const safeChar = safe.anyOf().source;
	const first = `${NS_CHAR.sub(C_INDICATOR).anyOf().source}|[?:-]${safeChar}`;
	const whiteOrLF = S_WHITE.add("\n").anyOf().source;
	return new RegExp([
		`^(?!${first})`,
		safe.add(S_WHITE, "\n").anyExcept().source,
		`:(?!${safeChar})`,
		`${whiteOrLF}#`,
		`${whiteOrLF}$`,
		SRC_INVALID_FLOW_FOLD
	].join("|"), "u");
}
invalidPlainPattern(NS_PLAIN_SAFE_FLOW_OUT);
invalidPlainPattern(NS_PLAIN_SAFE_FLOW_IN);
NB_JSON.anyExcept();
new RegExp(`${NB_JSON.add("\n").anyExcept().source}|${SRC_INVALID_FLOW_FOLD}`, "u");
NB_CHAR.add("\n").anyExcept();
NB_CHAR.sub("	\xA0\u2028\u2029", "\"\\").anyExcept("g");
Object.keys(DEFAULT_SCALAR_STYLE_RULES).map((name) => Reflect.get(DEFAULT_SCALAR_STYLE_RULES, name));
EVENT_ID.DOCUMENT;
EVENT_ID.SEQUENCE;
EVENT_ID.MAPPING;
EVENT_ID.SCALAR;
EVENT_ID.ALIAS;
EVENT_ID.POP;
SCALAR_STYLE.PLAIN;
SCALAR_STYLE.SINGLE_QUOTED;
SCALAR_STYLE.DOUBLE_QUOTED;
SCALAR_STYLE.LITERAL_BLOCK;
SCALAR_STYLE.FOLDED_BLOCK;
COLLECTION_STYLE.BLOCK;
COLLECTION_STYLE.FLOW;
CHOMPING_MODE.CLIP;
CHOMPING_MODE.STRIP;
CHOMPING_MODE.KEEP;
// src/host/home/setup/patches.ts
var HOME_PATH_CALL = /^\s*dshHomePath\(\s*((?:(?:'[^'\\]*'|"[^"\\]*")\s*,?\s*)*)\)\s*$/;
var UNKNOWN = Symbol("unknown without running DSH");
var Expression = class {
	constructor(source) {
		this.source = source;
	}
};
var yamlSchema = CORE_SCHEMA.withTags(defineScalarTag("tag:yaml.org,2002:js", {
	resolve: (source) => new Expression(source),
	identify: () => false
}));
var patchListSchema = array(looseObject({}));
function readYaml(path) {
	const text = readFileSync(path, "utf8");
	try {
		return loadAll(text, { schema: yamlSchema })[0];
	} catch (error) {
		throw new StepError(`The file is not valid YAML${error instanceof YAMLException && error.mark ? `, at line ${error.mark.line + 1}` : ""}.`, path);
	}
}
function parsePatches(path) {
	const { data } = patchListSchema.safeParse(readYaml(path));
	if (!data) throw new StepError("The file is not a list of patch entries.", path);
	return data;
}
var getPatchFile = memoize((path) => new StatCache(path, parsePatches));
var readPatches = (path) => getPatchFile(path).get();
var flattenGroup = (row) => [row, ...row.group ? toList(row.config).map(toFields).flatMap(flattenGroup) : []];
function applyPatches(patches) {
	const rows = new Map();
	for (const patch of patches) {
		const changes = patch.insert ? toList(patch.insert).map(toFields) : [patch];
		for (const row of changes.flatMap(flattenGroup)) {
			const key = row.id ?? row;
			rows.set(key, {
				...rows.get(key),
				...row
			});
		}
	}
	return [...rows.values()];
}
function getSetting(row, key, home) {
	if (row?.config instanceof Expression) return UNKNOWN;
	const value = toFields(row?.config)[key];
	if (!(value instanceof Expression)) return value;
	const segments = HOME_PATH_CALL.exec(value.source)?.[1];
	if (segments === void 0) return UNKNOWN;
	return join(home, ...(segments.match(/'[^']*'|"[^"]*"/g) ?? []).map((quoted) => quoted.slice(1, -1)));
}
// src/host/home/setup/locations.ts
var toLocation = (value) => typeof value === "string" && isAbsolute(value) ? resolveRealPath(resolve(value)) : UNKNOWN;
var findRow = ({ rows }, id) => rows.findLast((row) => (row.id === id || row.name === `@deepseek-ai/dsh-${id}`) && row.disabled !== true) ?? rows.find((row) => row.id === id);
function getSessionsRoot(profile, home) {
	const row = findRow(profile, "session-persistence-jsonl");
	return {
		sessions: toLocation(getSetting(row, "root", home) ?? join(home, "sessions")),
		keepsDirectories: row?.disabled !== true
	};
}
// package.json
var version = "0.1.0";
// src/host/home/setup/profiles.ts
var PATCH_FILE = "cordis.patch.yml";
var STANDARD_BUNDLES = new Set(["@deepseek-ai/dsh-base", "@deepseek-ai/dsh-web-app"]);
function parsePackage(path) {
	const manifest = parseJsonObject(readFileSync(path, "utf8"));
	if (!manifest) throw new StepError("The file is not valid JSON.", path);
	return manifest;
}
var getPackageFile = memoize((path) => new StatCache(path, parsePackage));
var readPackage = (directory) => getPackageFile(join(directory, "package.json")).get();
var findPackageDirectory = (profileDirectory, name) => [profileDirectory, join(profileDirectory, "..")].map((directory) => join(directory, "node_modules", name)).find((directory) => existsSync(join(directory, "package.json")));
var isPartOfDsh = (packageName) => /^(@deepseek-ai\/|cordis:)/.test(packageName);
function readBundlePatches(directory) {
	const files = readPackage(directory).dsh?.bundle?.patch;
	if (!files) throw new StepError("A profile lists the package as a bundle, but it declares no patch file.", directory);
	return [files].flat().flatMap((file) => readPatches(join(directory, file)));
}
function readProfile(home, name, overlay) {
	const directory = join(home, "profiles", name);
	const errors = [];
	const readOrRecordError = (read) => {
		try {
			return read();
		} catch (error) {
			errors.push(describeError(error));
			return [];
		}
	};
	const bundles = (existsSync(directory) ? readOrRecordError(() => toList(readPackage(directory).dsh?.profile?.bundles)) : []).map(String).filter((bundle) => !STANDARD_BUNDLES.has(bundle));
	const patches = [
		...bundles.flatMap((bundle) => findPackageDirectory(directory, bundle) ?? []).flatMap((bundleDirectory) => readOrRecordError(() => readBundlePatches(bundleDirectory))),
		...[join(directory, PATCH_FILE), join(home, PATCH_FILE)].filter((path) => existsSync(path)).flatMap((path) => readOrRecordError(() => readPatches(path))),
		...overlay
	];
	const missingBundles = bundles.filter((bundle) => !isPartOfDsh(bundle) && !findPackageDirectory(directory, bundle));
	return {
		name,
		directory,
		rows: applyPatches(patches),
		errors,
		missingBundles
	};
}
var listProfileNames = (home) => listNames(join(home, "profiles")).filter((name) => existsSync(join(home, "profiles", name, "package.json")));
function readProfiles(home, patchFiles) {
	const overlay = patchFiles.flatMap(readPatches);
	const names = listProfileNames(home);
	return (names.length > 0 ? names : ["web"]).map((name) => readProfile(home, name, overlay));
}
// src/host/home/instances/other-sessions.ts
var findNewestRecord = (records, name, profiles) => records.find(({ profile }) => profile === name || profile === void 0 && profiles.length === 1);
function createUnknownRootError({ name, directory, errors: [configError] }, keepsDirectories) {
	return new RequestError("invalid-config", `The sessions of the profile "${name}" can't be found, and may share data with these. ${configError ? `Its configuration can't be read. ${configError.message}` : keepsDirectories ? "It sets its sessions root by a relative path or an expression. Start it once with this plugin installed." : "It does not keep each session in a directory."}`, { path: configError?.path ?? directory });
}
function findHomeRoots(home, ownProfile) {
	const stored = readInstanceRecords(home);
	const records = stored.records.map((record) => rebaseRecord(record, home));
	const result = {
		roots: new Set(),
		records,
		errors: [...stored.errors]
	};
	try {
		for (const root of new Set(records.flatMap(({ sessions }) => sessions ?? []))) result.roots.add(resolveRealPath(root));
		const profiles = readProfiles(home, []);
		for (const profile of profiles) {
			const { sessions, keepsDirectories } = getSessionsRoot(profile, home);
			if (sessions !== UNKNOWN) result.roots.add(sessions);
			if (profile.name === ownProfile) continue;
			const record = findNewestRecord(records, profile.name, profiles);
			const usesDirectories = record ? record.sessions !== void 0 : keepsDirectories;
			if (!(usesDirectories && (record || sessions !== UNKNOWN && profile.errors.length === 0))) result.errors.push(createUnknownRootError(profile, usesDirectories));
		}
	} catch (error) {
		result.errors.push(toRequestError("storage-unreadable", error));
	}
	return result;
}
var OtherSessions = class {
	constructor() {
		this.roots = [];
		this.snapshots = [];
		this.errors = [];
	}
	#byId;
	get directories() {
		return this.snapshots.flatMap(({ directories }) => directories);
	}
	findDirectory(id, createdAt) {
		this.#byId ??= Map.groupBy(this.directories, (directory) => directory.id ?? directory.header?.id);
		return this.#byId.get(id)?.find(({ header }) => createdAt === void 0 || !header || header.createdAt === createdAt);
	}
	mayHaveSession(id) {
		return this.errors.length > 0 || this.findDirectory(id) !== void 0;
	}
};
function mayBeUnmounted(root, home, { records }) {
	if (isInside(root, home)) return statPath(root)?.isSymbolicLink() === true;
	return !records.find(({ sessions }) => sessions === root)?.isRootUnused;
}
function createUnmountedError(root, { records }) {
	const recordPaths = records.filter(({ sessions }) => sessions === root).map(({ path }) => path);
	return new RequestError("storage-unreadable", `Another sessions root is absent or empty. Mount its drive or, if it is no longer used, ${recordPaths.length > 0 ? `remove ${recordPaths.join(", ")}` : "remove it from the patch file"}.`, { path: root });
}
var OtherRoots = class {
	#paths;
	#getCatalog = memoize((root) => new Catalog({ sessions: root }));
	constructor(paths) {
		this.#paths = paths;
	}
	async read() {
		const result = {
			home: new OtherSessions(),
			originals: new OtherSessions()
		};
		try {
			const home = resolveRealPath(this.#paths.home);
			const visited = new Set([resolveRealPath(this.#paths.sessions)]);
			const homeRoots = findHomeRoots(home, this.#paths.profile);
			await this.#addRoots(result.home, home, homeRoots, visited);
			const copiedRecords = homeRoots.records.some((record) => record.home !== home) ? readInstanceRecords(home).records : [];
			for (const original of distinctBy(copiedRecords, (record) => record.home)) {
				if (!isFromOriginalHome(original, home)) continue;
				const target = original.storages === resolveRealPath(this.#paths.storages) || original.attachments === resolveRealPath(this.#paths.attachments) ? result.home : result.originals;
				await this.#addRoots(target, original.home, findHomeRoots(original.home), visited);
			}
		} catch (error) {
			result.home.errors.push(toRequestError("storage-unreadable", error));
		}
		return result;
	}
	async #addRoots(target, home, homeRoots, visited) {
		target.errors.push(...homeRoots.errors);
		for (const root of homeRoots.roots.difference(visited)) {
			visited.add(root);
			const snapshot = await this.#getCatalog(root).takeSnapshot();
			if (snapshot.isEmpty) {
				if (mayBeUnmounted(root, home, homeRoots)) target.errors.push(createUnmountedError(root, homeRoots));
				continue;
			}
			target.roots.push(root);
			target.snapshots.push(snapshot);
			target.errors.push(...snapshot.listingErrors);
			if (!snapshot.hasDatabase) continue;
			target.errors.push(new RequestError("unsupported-backend", "Another sessions root has sessions in DSH's SQLite store, which can't be read.", { path: root }));
		}
	}
};
async function readOtherRootFilter(home) {
	const { home: sessions } = await home.otherRoots.read();
	return (id) => sessions.mayHaveSession(id);
}
// src/host/util/processes.ts
function readStartToken(pid) {
	return tryRead(() => {
		const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
		const startTick = stat.slice(stat.lastIndexOf(")") + 2).split(" ")[19];
		return `${readFileSync("/proc/sys/kernel/random/boot_id", "utf8").trim()}:${startTick}`;
	});
}
var getOwnIdentity = () => ({
	pid: process.pid,
	startedAt: Math.round(performance.timeOrigin),
	startToken: readStartToken("self") ?? hostname()
});
function mayBeRunning({ pid, startToken }) {
	const current = readStartToken(pid);
	if (current) return current === startToken;
	try {
		return process.kill(pid, 0);
	} catch (error) {
		return getErrno(error) === "EPERM";
	}
}
// src/host/home/instances/registration.ts
var MAX_TEMP_RECORDS = 100;
function resolveIfKnown(getPath) {
	try {
		const path = getPath();
		return path && resolveRealPath(path);
	} catch {
		return;
	}
}
function mayExist(path) {
	try {
		return statPath(path) !== void 0;
	} catch {
		return true;
	}
}
function sampleTempFiles(paths) {
	try {
		const temp = new TempDirectory(paths);
		return [...distinctBy(temp.listSpills(), (path) => dirname(dirname(path))), ...distinctBy(temp.listOutputs(), dirname)];
	} catch {
		return;
	}
}
function selectRetained(records, paths, home) {
	const getOrigin = (record) => isFromOriginalHome(record, home) ? record.home : home;
	const selectNewest = (candidates, getKey) => distinctBy(candidates, (record) => JSON.stringify([
		getOrigin(record),
		record.profile,
		getKey(record)
	]));
	const getRoot = (record) => rebaseRecord(record, home).sessions;
	const mayHaveSessions = (record) => {
		const root = getRoot(record);
		return root !== void 0 && (mayExist(root) || !(record.isRootUnused || isInside(root, home)));
	};
	const tempFiles = sampleTempFiles(paths);
	const newestPerTemp = new Set(distinctBy(records, (record) => record.temp));
	const mayHaveTempFiles = (record) => newestPerTemp.has(record) && mayExist(record.temp) || (tempFiles?.some((path) => isCreatedByRun(path, record)) ?? true);
	return new Set([
		...selectNewest(records, () => void 0),
		...selectNewest(records.filter(mayHaveSessions), getRoot),
		...records.filter(mayHaveTempFiles).slice(0, MAX_TEMP_RECORDS)
	]);
}
var Registration = class {
	#paths;
	#writes = new Queue();
	#homeId;
	constructor(paths) {
		this.#paths = paths;
	}
	getHomeId() {
		if (this.#homeId) return this.#homeId;
		const home = resolveRealPath(this.#paths.home);
		const previous = readInstanceRecords(home).records.find((record) => !isFromOriginalHome(record, home));
		return this.#homeId = previous?.homeId ?? randomUUID();
	}
	write(url, hasSessions = false) {
		return this.#writes.run(async () => {
			const paths = this.#paths;
			const home = resolveRealPath(paths.home);
			const sessions = resolveIfKnown(() => paths.sessions);
			const { records } = readInstanceRecords(home);
			const isRootUnused = !hasSessions && sessions !== void 0 && !isInside(sessions, home) && listEntries(sessions).every((entry) => entry.isFile()) && records.every((record) => record.sessions !== sessions || record.isRootUnused);
			const identity = getOwnIdentity();
			await writeInstanceRecord(`${identity.startedAt}-${identity.pid}-${hashSha256(sessions ?? "").slice(0, 8)}`, {
				sequence: (records[0]?.sequence ?? 0) + 1,
				homeId: this.getHomeId(),
				home,
				profile: paths.profile,
				sessions,
				isRootUnused: isRootUnused || void 0,
				storages: resolveRealPath(paths.storages),
				attachments: resolveIfKnown(() => paths.attachments),
				searchIndex: resolveIfKnown(() => paths.searchIndex),
				temp: resolveRealPath(paths.temp),
				spill: resolveIfKnown(() => paths.spill),
				process: identity,
				url
			});
			return isRootUnused;
		});
	}
	hasRunningPeer() {
		const home = resolveRealPath(this.#paths.home);
		const { records } = readInstanceRecords(home);
		return records.some((record) => record.process.pid !== process.pid && mayBeRunning(record.process) && !isFromOriginalHome(record, home));
	}
	waitForWrites() {
		return this.#writes.run(() => {});
	}
	pruneRecords() {
		const home = resolveRealPath(this.#paths.home);
		const { records } = readInstanceRecords(home);
		const endedRecords = records.filter((record) => !mayBeRunning(record.process));
		const retained = endedRecords.length > 0 ? selectRetained(records, this.#paths, home) : new Set();
		for (const record of endedRecords) if (!retained.has(record)) removePathSync(record.path);
		removeAbandonedTempFiles(getRecordDirectory(home));
	}
};
// src/host/home/stores/tables.ts
var rowSizes = new WeakMap();
function getRowSize(row) {
	const key = Object(row);
	let bytes = rowSizes.get(key);
	if (bytes === void 0) rowSizes.set(key, bytes = Buffer.byteLength(JSON.stringify(row)));
	return bytes;
}
function summarizeRow({ getOwner, getCreatedAt }, key, row) {
	const bytes = getRowSize(row);
	return {
		sessionId: getOwner ? getOwner(row) ?? "" : key,
		createdAt: getCreatedAt?.(row),
		key,
		bytes
	};
}
var PROJECTION_CACHE = {
	domain: "session_projcache",
	table: "sessions",
	getCreatedAt: (row) => row.identity?.createdAt
};
var FEEDBACK = {
	domain: "message_feedback",
	table: "sessions",
	getCreatedAt: (row) => row.session?.createdAt
};
var SCHEDULES = {
	domain: "schedule",
	table: "tasks",
	getOwner: (row) => row.sessionId ?? row.target?.sessionId
};
var WORKSPACES = {
	domain: "workspace",
	table: "workspaces"
};
// src/host/home/stores/store-file.ts
var TEMP_FILE = /^\.[0-9a-f-]{36}\.tmp$/;
var NAME_PATTERN = /^ *"createdAt": (\d+)|(?:^( *)|: )("(?:[^"\\\n]|\\.){1,1200}")/gm;
var SESSION_LIST_KEY = /^"(?:sessions|sessionIds|archivedSessionIds|pinnedSessionIds)"$/;
function parseStoreFile(path, text) {
	if (text === void 0) return void 0;
	const document = parseJsonObject(text);
	if (!document) throw new StepError("One of DSH's storage files is not valid JSON.", path);
	return document;
}
var readStoreFile = async (path) => parseStoreFile(path, await readFile(path, "utf8").catch(ignoreMissing));
function readSmallStoreFile(path) {
	return parseStoreFile(path, readIfExists(() => readFileSync(path, "utf8")));
}
async function editStoreFile(path, edit) {
	const document = await readStoreFile(path);
	if (!document) return;
	const before = JSON.stringify(document, null, 2);
	edit(document);
	const after = JSON.stringify(document, null, 2);
	if (after !== before) await replaceFile(path, `${after}\n`);
}
var deleteFromStoreFile = (path, table, keys) => editStoreFile(path, ({ tables }) => {
	for (const key of keys) delete tables?.[table]?.[key];
});
function listTempCopies({ storages }) {
	return [storages, join(storages, PROJECTION_CACHE.domain, PROJECTION_CACHE.table)].flatMap(listEntriesIfExists).filter((entry) => entry.isFile() && TEMP_FILE.test(entry.name)).map(({ parentPath, name }) => join(parentPath, name));
}
async function readTempCopy(path) {
	const contents = await readFile(path).catch(ignoreMissing);
	const copy = {
		path,
		bytes: contents?.length ?? 0,
		names: new Set(),
		sessionNames: new Set()
	};
	const lastKeyByIndent = new Map();
	for (const [, createdAt, indent, quoted] of contents?.toString().matchAll(NAME_PATTERN) ?? []) {
		copy.names.add(quoted ?? createdAt ?? "");
		if (indent !== void 0 && quoted) {
			if (SESSION_LIST_KEY.test(lastKeyByIndent.get(indent.length - 2) ?? "")) copy.sessionNames.add(quoted);
			lastKeyByIndent.set(indent.length, quoted);
		}
		await yieldIfDue();
	}
	return copy;
}
// src/host/home/stores/row-files.ts
var RECORD_FILE = /^(.+)\.json(\.deleting|\.bak\.[\w-]+)?$/;
var RowFiles = class {
	#paths;
	#cache = new Map();
	constructor(paths) {
		this.#paths = paths;
	}
	getStoreFile({ domain }) {
		return join(this.#paths.storages, `${domain}.json`);
	}
	getRecordDirectory({ domain, table }) {
		return join(this.#paths.storages, domain, table);
	}
	getRevision(spec) {
		const stats = statPath(this.getStoreFile(spec));
		return stats && getFileRevision(stats);
	}
	async readStoreRows(spec) {
		const path = this.getStoreFile(spec);
		const revision = this.getRevision(spec);
		if (!revision) return [];
		const cached = this.#cache.get(path);
		if (cached?.revision === revision) return cached.rows;
		const stored = (await readStoreFile(path))?.tables?.[spec.table] ?? {};
		const rows = Object.entries(stored).map(([key, row]) => summarizeRow(spec, key, row));
		this.#cache.set(path, {
			revision,
			rows
		});
		return rows;
	}
	listRecordFiles(spec) {
		const directory = this.getRecordDirectory(spec);
		return listNamesIfExists(directory).flatMap((name) => {
			const [, key, suffix] = RECORD_FILE.exec(name) ?? [];
			return key === void 0 ? [] : {
				key,
				path: join(directory, name),
				isCopy: suffix !== void 0
			};
		});
	}
};
// src/host/home/home.ts
function openHome(paths) {
	return {
		paths,
		catalog: new Catalog(paths),
		otherRoots: new OtherRoots(paths),
		registration: new Registration(paths),
		digests: new DigestCache(),
		rowFiles: new RowFiles(paths),
		attachments: new Attachments(paths)
	};
}
// src/protocol/limits.ts
var MAX_SEARCH_LENGTH = 1e3;
var MAX_BATCH_IDS = 1e4;
var MAX_BODY_BYTES = 8192;
var MAX_BATCH_BODY_BYTES = 1048576;
var MAX_DAYS = 3650;
// src/protocol/requests.ts
var createStringSchema = (maxLength) => {
	const error = `must be a string of 1 to ${maxLength} characters`;
	return string({ error }).check(_minLength(1, { error }), _maxLength(maxLength, { error }));
};
var createFlagSchema = (fallback) => _default(boolean({ error: "must be true or false" }), fallback);
var createBodySchema = (shape) => strictObject(shape, { error: (issue) => issue.code === "unrecognized_keys" ? "is not a known field" : "must be a JSON object" });
var sessionId = createStringSchema(200);
var sessionIds = array(sessionId, { error: "must be an array of session ids" });
var batchId = createStringSchema(200);
var REVISION_PATTERN = /^(\w{1,11}\.){5}\w{1,11}$/;
var revisionError = { error: "must be a revision from /list or /preview, or null" };
var revision = nullable(string(revisionError).check(_regex(REVISION_PATTERN, revisionError)));
var revisions = optional(array(revision, { error: "must be an array of revisions" }));
var revisionCountCheck = refine((input) => !input.revisions || input.revisions.length === input.sessionIds.length, {
	path: ["revisions"],
	error: "must have one entry for each of \"sessionIds\""
});
var createConsentSchema = (fallback) => _default(union([boolean(), sessionIds], { error: "must be true, false or an array of ids" }), fallback);
var daysError = { error: `must be a whole number of days from 1 to ${MAX_DAYS}` };
var dayCountSchema = int(daysError).check(_gte(1, daysError), _lte(MAX_DAYS, daysError));
var searchText = createStringSchema(MAX_SEARCH_LENGTH).check(_regex(/\S/, { error: "must not be blank" }));
var positionError = { error: "must be the `at` of a snippet or a passage" };
var positionSchema = optional(int(positionError).check(_gte(0, positionError)));
var requestSchemas = {
	purge: createBodySchema({
		sessionId,
		revision: optional(revision),
		stop: createFlagSchema(true)
	}),
	preview: createBodySchema({
		sessionIds,
		revisions,
		copies: createFlagSchema(false)
	}).check(revisionCountCheck),
	delete: createBodySchema({
		sessionIds,
		revisions,
		stop: createConsentSchema(true),
		archivedOnly: createFlagSchema(false),
		batchId: optional(batchId)
	}).check(revisionCountCheck),
	trash: createBodySchema({
		sessionIds,
		revisions,
		stop: createConsentSchema(false),
		endKeep: createConsentSchema(true)
	}).check(revisionCountCheck),
	keep: createBodySchema({
		sessionIds,
		keep: boolean({ error: "must be true or false" })
	}),
	rules: createBodySchema({
		trashDays: optional(dayCountSchema),
		unusedDays: _default(nullable(dayCountSchema), null),
		archivedOnly: optional(boolean({ error: "must be true or false" })),
		blanks: createFlagSchema(false),
		dryRun: createFlagSchema(true)
	}),
	cancel: createBodySchema({ batchId }),
	gone: createBodySchema({ sessionIds }),
	list: object({
		scope: _default(_enum([
			"archived",
			"all",
			"trash"
		], { error: "must be \"archived\", \"all\" or \"trash\"" }), "archived"),
		blanks: _default(_enum(["true", "false"], { error: "must be \"true\" or \"false\"" }), "false"),
		parent: optional(sessionId)
	}),
	presets: object({}),
	restore: createBodySchema({
		sessionId: optional(sessionId),
		sessionIds: optional(sessionIds),
		undo: createFlagSchema(false)
	}).check(refine((input) => input.sessionId === void 0 !== (input.sessionIds === void 0), {
		path: ["sessionId"],
		error: "or \"sessionIds\" must be given, but not both"
	})),
	continue: createBodySchema({
		sessionId,
		presetId: createStringSchema(128)
	}),
	sweep: createBodySchema({
		dryRun: createFlagSchema(true),
		sessionIds: optional(sessionIds)
	}),
	usage: object({}),
	"stray-files": object({}),
	"remove-files": createBodySchema({ paths: array(createStringSchema(4096), { error: "must be an array of paths" }) }),
	"remove-workspace": createBodySchema({ workspaceId: createStringSchema(200) }),
	search: createBodySchema({ text: searchText }),
	read: createBodySchema({
		sessionId,
		around: positionSchema,
		before: positionSchema,
		after: positionSchema,
		text: optional(searchText)
	}).check(refine(({ around, before, after }) => [
		around,
		before,
		after
	].filter((at) => at !== void 0).length < 2, {
		path: ["around"],
		error: "or \"before\" or \"after\" may be given, but only one of them"
	})),
	status: object({})
};
// src/host/http/admission.ts
var createForbiddenError = (message) => new RequestError("forbidden", message);
var isLoopback = (hostname) => hostname === "localhost" || hostname === "[::1]" || isIPv4(hostname) && hostname.startsWith("127.");
function matchesTrustedHost(entry, host) {
	const trustedUrl = URL.parse(`http://${entry}`);
	return /:\d+$/.test(entry) ? trustedUrl?.host === host.host : trustedUrl?.hostname === host.hostname;
}
function assertAdmitted(admission, headers) {
	if (admission === "owner") return;
	if (admission === "signed-out") throw new RequestError("unauthorized", "Sign in to DSH first.");
	if (admission === "rejected") throw createForbiddenError("DSH does not admit this request as its owner.");
	if (admission === "unsupported") throw createForbiddenError("There is no known way to query this DSH's login, so every request is rejected.");
	const host = URL.parse(`http://${headers.host ?? ""}`);
	if (!host || !(isLoopback(host.hostname) || admission.trustedHosts.some((entry) => matchesTrustedHost(entry, host)))) throw createForbiddenError("The Host header is neither loopback nor one of DSH's trusted hosts.");
	if (headers.origin !== void 0 && URL.parse(headers.origin)?.host !== host.host) throw createForbiddenError("The Origin header does not match the Host header.");
	if (!["same-origin", "none"].includes(headers["sec-fetch-site"] ?? "none")) throw createForbiddenError("The request comes from another site.");
}
// src/host/http/responses.ts
var HEARTBEAT_INTERVAL_MS = 500;
var COMMON_HEADERS = {
	"cache-control": "no-store",
	vary: "Origin",
	"x-content-type-options": "nosniff"
};
var JSON_HEADERS = {
	...COMMON_HEADERS,
	"content-type": "application/json; charset=utf-8"
};
var STREAM_HEADERS = {
	...COMMON_HEADERS,
	"content-type": NDJSON,
	"cache-control": "no-store, no-transform",
	"x-accel-buffering": "no"
};
var serializeLine = (value) => `${JSON.stringify(value)}\n`;
function sendReply(response, status, value) {
	if (!response.headersSent) response.writeHead(status, JSON_HEADERS);
	response.end(serializeLine(value));
}
var ProgressStream = class {
	#response;
	#heartbeatTimer;
	constructor(request, response) {
		this.#response = request.headers.accept?.includes("application/x-ndjson") ? response : void 0;
	}
	[Symbol.dispose]() {
		clearInterval(this.#heartbeatTimer);
	}
	report(progress, hits) {
		const response = this.#response;
		if (!response) return;
		const sendProgress = (newHits) => {
			if (!response.headersSent) response.writeHead(200, STREAM_HEADERS);
			response.write(serializeLine({
				progress,
				found: newHits
			}));
		};
		clearInterval(this.#heartbeatTimer);
		this.#heartbeatTimer = setInterval(sendProgress, HEARTBEAT_INTERVAL_MS);
		if (progress.done > 0 || hits) sendProgress(hits);
	}
};
// src/host/http/handler.ts
var ROUTE_NAME_BY_PATH = new Map(Object.keys(requestSchemas).map((name) => [getRoutePath(name), name]));
var createTooLargeError = (limit) => new RequestError("payload-too-large", `The request is over the limit of ${limit}.`);
async function readJsonBody(request, maxBytes) {
	if (!/^application\/json\s*(;|$)/i.test(request.headers["content-type"] ?? "")) throw new RequestError("unsupported-media-type", "The Content-Type must be application/json.");
	if (Number(request.headers["content-length"]) > maxBytes) throw createTooLargeError(`${maxBytes} bytes`);
	const chunks = [];
	let byteCount = 0;
	try {
		for await (const chunk of request.iterator({ destroyOnReturn: false })) {
			byteCount += chunk.length;
			if (byteCount > maxBytes) throw createTooLargeError(`${maxBytes} bytes`);
			chunks.push(chunk);
		}
		return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(Buffer.concat(chunks)));
	} catch (error) {
		throw error instanceof RequestError ? error : new RequestError("invalid-json", "The body is not valid JSON in UTF-8.");
	}
}
function parseInput(name, input) {
	const sessionIds = input?.sessionIds;
	if (Array.isArray(sessionIds) && sessionIds.length > 1e4) throw createTooLargeError(`${MAX_BATCH_IDS} ids`);
	const { data, error } = requestSchemas[name].safeParse(input);
	const [issue] = error?.issues ?? [];
	if (!issue) return data;
	const field = (issue.code === "unrecognized_keys" ? issue.keys[0] : issue.path.join(".")) || "body";
	throw new RequestError("invalid-field", `${JSON.stringify(field)} ${issue.message}.`, { field });
}
async function dispatchRequest(routes, name, url, request, response) {
	const route = routes[name];
	const startedAt = performance.now();
	const allowedMethods = !route.maxBodyBytes ? ["GET"] : route.get ? ["GET", "POST"] : ["POST"];
	if (!allowedMethods.includes(request.method ?? "")) {
		response.setHeader("allow", allowedMethods.join(", "));
		throw new RequestError("method-not-allowed", `This route takes ${allowedMethods.join(" or ")}.`);
	}
	if (route.get && request.method === "GET") return route.get();
	const input = route.maxBodyBytes ? await readJsonBody(request, route.maxBodyBytes) : Object.fromEntries(url.searchParams);
	const disconnectController = new AbortController();
	response.on("close", () => {
		if (!response.writableEnded) disconnectController.abort(new RequestError("cancelled", "The client closed the connection."));
	});
	using progressStream = new ProgressStream(request, response);
	return await route.handle(parseInput(name, input), {
		signal: disconnectController.signal,
		getElapsedMs: () => Math.round(performance.now() - startedAt),
		onProgress: (progress, hits) => progressStream.report(progress, hits)
	});
}
function sendProblem(response, problem) {
	sendReply(response, ERROR_STATUS[problem.code], {
		ok: false,
		...problem
	});
}
function createHandler(routes) {
	return async (request, response, getAdmission) => {
		try {
			assertAdmitted(getAdmission(), request.headers);
			if (routes instanceof RequestError) throw routes;
			const url = new URL(request.url ?? "", "http://dsh");
			const name = ROUTE_NAME_BY_PATH.get(url.pathname);
			if (!name) throw new RequestError("not-found", "There is no such route.");
			const result = await dispatchRequest(routes, name, url, request, response);
			if ("problem" in result) sendProblem(response, result.problem);
			else sendReply(response, 200, {
				ok: true,
				result
			});
		} catch (error) {
			request.resume();
			sendProblem(response, toProblem(error));
		}
	};
}
// src/host/http/routes.ts
var BatchRegistry = class {
	#runningBatches = new Set();
	async run(id, operation) {
		const batch = {
			id,
			controller: new AbortController()
		};
		this.#runningBatches.add(batch);
		try {
			return await operation(batch.controller.signal);
		} finally {
			this.#runningBatches.delete(batch);
		}
	}
	cancel(id) {
		const matches = [...this.#runningBatches].filter((batch) => batch.id === id);
		for (const { controller } of matches) controller.abort();
		return matches.length > 0;
	}
};
function createRoutes(service) {
	const batches = new BatchRegistry();
	return {
		purge: {
			maxBodyBytes: MAX_BODY_BYTES,
			async handle(input, { getElapsedMs }) {
				const { outcome, details } = await service.deleteOne(input);
				if (outcome.outcome !== "deleted") return { problem: outcome };
				return {
					sessionId: input.sessionId,
					...details,
					elapsedMs: getElapsedMs(),
					receipt: outcome.receipt
				};
			}
		},
		preview: {
			maxBodyBytes: MAX_BATCH_BODY_BYTES,
			handle: (input, { signal }) => service.preview(input, signal)
		},
		delete: {
			maxBodyBytes: MAX_BATCH_BODY_BYTES,
			async handle({ batchId, ...deletion }, { signal: disconnectSignal, onProgress, getElapsedMs }) {
				return {
					outcomes: await batches.run(batchId, (cancelSignal) => service.delete(deletion, {
						signal: AbortSignal.any([disconnectSignal, cancelSignal]),
						onProgress
					})),
					elapsedMs: getElapsedMs()
				};
			}
		},
		cancel: {
			maxBodyBytes: MAX_BODY_BYTES,
			handle: async ({ batchId }) => ({ cancelled: batches.cancel(batchId) })
		},
		gone: {
			maxBodyBytes: MAX_BATCH_BODY_BYTES,
			handle: ({ sessionIds }) => service.findGone(sessionIds)
		},
		list: { handle: async (input) => ({ groups: await service.list(input) }) },
		usage: { handle: (_input, { signal }) => service.getUsage(signal) },
		"stray-files": { handle: (_input, { signal }) => service.listStrayFiles(signal) },
		"remove-files": {
			maxBodyBytes: MAX_BATCH_BODY_BYTES,
			handle: ({ paths }, { signal }) => service.removeStrayFiles(paths, signal)
		},
		"remove-workspace": {
			maxBodyBytes: MAX_BODY_BYTES,
			handle: async ({ workspaceId }) => ({ removed: await service.removeWorkspace(workspaceId) })
		},
		presets: { handle: async () => ({ presets: await service.listPresets() }) },
		restore: {
			maxBodyBytes: MAX_BATCH_BODY_BYTES,
			async handle({ sessionId, sessionIds = [], undo }) {
				const result = await service.restore(sessionId ? [sessionId] : sessionIds, undo);
				if (sessionId && result.sessionIds.length === 0) throw new RequestError("session-not-found", "No session has this id.");
				return result;
			}
		},
		trash: {
			maxBodyBytes: MAX_BATCH_BODY_BYTES,
			handle: async (input) => ({ outcomes: await service.moveToTrash(input) })
		},
		keep: {
			maxBodyBytes: MAX_BATCH_BODY_BYTES,
			handle: async (input) => ({ sessionIds: await service.setKept(input) })
		},
		rules: {
			maxBodyBytes: MAX_BODY_BYTES,
			get: () => service.getRules(),
			handle: (input) => service.setRules(input)
		},
		continue: {
			maxBodyBytes: MAX_BODY_BYTES,
			handle: ({ sessionId, presetId }) => service.continue(sessionId, presetId)
		},
		sweep: {
			maxBodyBytes: MAX_BATCH_BODY_BYTES,
			handle: (input) => service.sweep(input)
		},
		search: {
			maxBodyBytes: MAX_BODY_BYTES,
			handle: ({ text }, context) => service.search(text, context)
		},
		read: {
			maxBodyBytes: MAX_BODY_BYTES,
			handle: (input, { signal }) => service.read(input, signal)
		},
		status: { handle: () => service.getStatus() }
	};
}
// src/host/runtime/cordis/probes.ts
var UNPROXIED_SERVICE = Symbol.for("cordis.original");
var createUnsupportedError = (action) => new RequestError("unsupported-host", `There is no known way to ${action} on this DSH.`);
function withMembers(object, ...members) {
	return object && members.every((member) => object[member] !== void 0) ? object : void 0;
}
function peekService(ctx, name) {
	const service = ctx.get(name);
	return service && (Reflect.get(service, UNPROXIED_SERVICE) ?? service);
}
function cacheContextMethods(context) {
	const { get, emit, waterfall } = context;
	const cachedMethods = {
		get,
		emit,
		waterfall
	};
	return new Proxy(context, { get: (_, name) => cachedMethods[name] ?? context[name] });
}
function getSessionStore(ctx) {
	const sessions = peekService(ctx, "sessions");
	if (!sessions) throw new RequestError("unsupported-host", "This DSH has no \"sessions\" service.");
	return sessions;
}
function getJsonBackendRoot(ctx) {
	try {
		return ctx.get("storage")?.backend?.get?.("json")?.root;
	} catch {
		return;
	}
}
var relaysDisposalsToTabs = (ctx) => ctx.get("apiProxy") !== void 0;
var predatesLogin = (ctx) => ctx.get("apiProxy") !== void 0 && !ctx.get("connection")?.browserAuth && !ctx.get("authentication");
var closesLogOnRelease = (ctx) => peekService(ctx, "sessionPersistence")?.open !== void 0;
function exposesLastWrite(ctx) {
	return withMembers(withMembers(peekService(ctx, "sessionPersistence")?.coordinator, "retirements", "states", "preparations")?.preparations, "entries", "invalidate") !== void 0;
}
function exposesEffects(ctx) {
	const [runtime] = ctx.registry?.values() ?? [];
	const [fiber] = runtime?.fibers ?? [];
	return runtime?.fibers !== void 0 && (!fiber || fiber._disposables !== void 0);
}
var getEarlyHistoryReader = (ctx) => withMembers(ctx.get("sessionPersistence"), "inspect");
var getLaterHistoryReader = (ctx) => withMembers(ctx.get("sessionQuery"), "observeSession");
var getRegistryQueue = (ctx) => withMembers(ctx.get("workspaceRegistry"), "enqueueOperation", "requireState", "setState");
var getPublicUnarchive = (ctx) => withMembers(ctx.get("workspaceRegistry"), "unarchiveSession");
var getEvents = (session) => session.events ?? session.snapshotEvents?.();
var getJobOwner = (job) => job.ownerSession ?? job.owner;
function getScheduleDeleter(ctx) {
	const editService = withMembers(ctx.get("schedule"), "edit");
	if (editService) return (id, sessionId) => editService.edit({
		id,
		action: "delete"
	}, sessionId);
	const deleteService = withMembers(ctx.get("schedule"), "delete");
	return deleteService && ((id, sessionId) => deleteService.delete({
		id,
		sessionId
	}));
}
function isSingleFile({ host }) {
	if (host?.unit?.dir) return false;
	return host?.unit?.state ? true : void 0;
}
function getSingleFileInternals(table) {
	const tableInternals = withMembers(table, "tableName", "records", "host");
	const host = withMembers(tableInternals?.host, "domainName", "enqueue", "emitChanged", "unit");
	const unit = withMembers(host?.unit, "state", "putRecord", "deleteRecord");
	const storedRows = tableInternals && unit?.state.tables?.get(tableInternals.tableName);
	return tableInternals && host && unit && storedRows && {
		name: tableInternals.tableName,
		records: tableInternals.records,
		host,
		unit,
		storedRows
	};
}
function findLoaderEntry(ctx, id) {
	for (const entry of peekService(ctx, "loader")?.entries?.() ?? []) if (entry.options.id === id) return entry;
}
var isPluginDisabled = (ctx, id) => findLoaderEntry(ctx, id)?.disabled === true;
function getConfigString(ctx, id, field) {
	const entry = findLoaderEntry(ctx, id);
	const rawValue = entry?.options.config?.[field];
	const value = typeof rawValue === "object" && rawValue?.__jsExpr ? entry?.evaluate?.(rawValue.__jsExpr) : rawValue;
	return typeof value === "string" ? value : void 0;
}
function subscribe(ctx, name, listener) {
	try {
		return ctx.on(name, listener);
	} catch {
		throw new StepError("The plugin was stopped.");
	}
}
var createSignals = (ctx) => ({
	onEvent: (listener) => subscribe(ctx, "session/event", (_session, event) => listener(event)),
	onOpened: (listener) => subscribe(ctx, "session/created", listener),
	onRowWritten: (listener) => subscribe(ctx, "domain/changed", ({ table, key, operation }) => {
		if (table === "sessions" && operation === "put") listener(key);
	}),
	onArchiveChanged: (listener) => subscribe(ctx, "domain/changed", ({ domain, table, value }) => {
		const state = domain === WORKSPACES.domain && table === "" ? value : void 0;
		if (state?.archivedSessionIds) listener(new Set(state.archivedSessionIds));
	})
});
// src/host/runtime/cordis/stores.ts
var PLUGIN_START_TIMEOUT_MS = 4e3;
function getDomainTable(ctx, { domain, table }) {
	const domains = ctx.get("storageDomain");
	if (domains && !domains.get) throw new RequestError("unsupported-host", "DSH's storage domains can't be looked up.");
	return domains?.get?.(domain)?.table(table);
}
async function editTable(table, edits) {
	const internals = edits.size > 1 && getSingleFileInternals(table);
	if (!internals) {
		if (table.deleteMany && edits.values().every((edit) => !edit)) await table.deleteMany([...edits.keys()]);
		else for (const [key, edit] of edits) await (edit ? table.update(key, edit) : table.delete(key));
		return;
	}
	const { name, records, host, unit, storedRows } = internals;
	const setRow = (rows, key, row) => row ? rows.set(key, row) : rows.delete(key);
	await host.enqueue(async () => {
		const changes = [...edits].flatMap(([key, edit]) => {
			const row = records.get(key);
			return row ? [{
				key,
				before: storedRows.get(key),
				after: edit?.(row)
			}] : [];
		});
		const [lastChange, ...otherChanges] = changes;
		if (!lastChange) return;
		for (const { key, after } of otherChanges) setRow(storedRows, key, after);
		try {
			await (lastChange.after ? unit.putRecord(name, lastChange.key, lastChange.after) : unit.deleteRecord(name, lastChange.key));
		} catch (error) {
			for (const { key, before } of otherChanges) setRow(storedRows, key, before);
			throw error;
		}
		for (const { key, after } of changes) setRow(records, key, after);
		for (const { key, after: value } of changes) host.emitChanged({
			domain: host.domainName,
			table: name,
			key,
			operation: value ? "put" : "deleted",
			value
		});
	});
}
var runInWriteQueue = (table, operation) => table?.host?.enqueue ? table.host.enqueue(operation) : operation();
function rethrowTableError(error) {
	throw error instanceof Error && "code" in error && error.code === "closed" ? new RequestError("storage-unreadable", "DSH has closed its storage.") : error;
}
function readTable(read) {
	try {
		return read();
	} catch (error) {
		return rethrowTableError(error);
	}
}
function openTable(ctx, spec) {
	const table = getDomainTable(ctx, spec);
	return table && {
		get: (key) => readTable(() => table.get(key)),
		entries: () => readTable(() => table.entries()),
		async waitForWrites() {
			await table.delete("").catch(rethrowTableError);
		},
		delete: (keys) => editTable(table, new Map(keys.map((key) => [key, null]))).catch(rethrowTableError),
		runExclusively: (operation) => runInWriteQueue(table, operation),
		isSingleFile: isSingleFile(table)
	};
}
async function deleteSchedules(ctx, tasks) {
	const deleteTask = getScheduleDeleter(ctx);
	for (const { key, sessionId } of tasks) await deleteTask?.(key, sessionId);
}
function openSearchIndex(ctx) {
	const engine = ctx.get("sessionQuery");
	return {
		get database() {
			return engine?._db;
		},
		runExclusively: (operation) => engine?._serialized ? engine._serialized(void 0, operation) : operation()
	};
}
function listDynamicPlugins(ctx) {
	const runner = peekService(ctx, "dynamicCordisRunner");
	return (runner?.inventory?.() ?? []).map(({ pluginId, agentId, activeRun }) => ({
		id: pluginId,
		sessionId: agentId,
		isRunning: activeRun !== void 0 || runner?.starting?.has(pluginId) === true,
		async remove() {
			if (!await waitWithTimeout(PLUGIN_START_TIMEOUT_MS, Promise.allSettled([runner?.starting?.get(pluginId)]))) throw new StepError("The session's plugin is still starting.");
			await ctx.get("dynamicCordisRunner")?.undefine?.({ id: agentId }, pluginId);
		}
	}));
}
function listSandboxDirectories(ctx) {
	const capabilities = peekService(ctx, "sandbox")?.tempCapabilities;
	return [...capabilities ?? []].map(([key, { dir, grant }]) => ({
		sessionId: parseJsonObject(key)?.[0] ?? "",
		path: dir,
		revoke() {
			grant?.dispose();
			capabilities?.delete(key);
		}
	}));
}
// src/host/runtime/cordis/capabilities.ts
var createRestartError = (cause) => new RequestError("restart-required", `${cause} Restart DSH, and delete an open session without opening it.`);
var CAPABILITY_CHECKS = {
	storage: (ctx, paths) => [
		paths.sessions,
		getSessionStore(ctx),
		getDomainTable(ctx, PROJECTION_CACHE)
	],
	release(ctx) {
		if (!closesLogOnRelease(ctx) && !exposesLastWrite(ctx)) throw createRestartError("There is no known way to wait for DSH's last write to a log.");
		if (!exposesEffects(ctx)) throw createRestartError("DSH's agent teardown can't be reached.");
	},
	workspace(ctx) {
		const entities = ctx.get("workspaceRegistry")?.list();
		if (!getDomainTable(ctx, WORKSPACES) || !entities?.every(({ record }) => record)) throw createUnsupportedError("detach a session from its workspace");
	},
	restore(ctx) {
		if (!getRegistryQueue(ctx) && !getPublicUnarchive(ctx)) throw createUnsupportedError("un-archive a session");
	},
	continue(ctx) {
		if (!(getEarlyHistoryReader(ctx) ?? getLaterHistoryReader(ctx)) || !ctx.get("agentPresets") || !ctx.get("agents")) throw createUnsupportedError("copy a history under a preset");
	},
	async "search-index"(ctx) {
		const engine = ctx.get("sessionQuery");
		if (!engine?.searchSessions || engine.config?.path) return;
		if (!await engine.searchSessions({
			query: "x",
			limit: 1
		}).then(() => false, (error) => error.code === "SESSION_QUERY_SEARCH_DISABLED")) throw new RequestError("unsupported-host", "DSH's search index is of an unknown kind.");
	},
	schedules(ctx) {
		if (getDomainTable(ctx, SCHEDULES) && !getScheduleDeleter(ctx)) throw createUnsupportedError("delete scheduled tasks");
	},
	"batch-write"(ctx) {
		const table = getDomainTable(ctx, PROJECTION_CACHE);
		if (!table || table.deleteMany || isSingleFile(table) === false || getSingleFileInternals(table)) return;
		throw new RequestError("unsupported-host", "DSH's stores are rewritten once for each session, so large batches are slow.");
	}
};
async function findCapabilityErrors(ctx, paths) {
	const entries = Object.entries(CAPABILITY_CHECKS).map(async ([name, check]) => {
		try {
			await check(ctx, paths);
			return [name, void 0];
		} catch (error) {
			return [name, toRequestError("unsupported-host", error)];
		}
	});
	return Object.fromEntries(await Promise.all(entries));
}
// src/host/runtime/cordis/shapes.ts
var EFFECT = Symbol.for("cordis.effect");
var FILTER = Symbol.for("cordis.filter");
// src/host/runtime/cordis/control.ts
var LIFECYCLE_LABEL = /^agentLoop\.lifecycle\((.*)\)$/s;
var CACHE_FIBER_NAME = "SessionProjectionCache";
var UNREADABLE_LOG_ERROR = /^Session(PersistenceNotFound|PersistenceCorruption|FormatUnsupported)Error$/;
var noopUnlock = async () => {};
async function lockSession(ctx, id, directory) {
	const unproxied = peekService(ctx, "sessionPersistence");
	if (!unproxied?.acquireLease && !unproxied?.open) return noopUnlock;
	const persistence = ctx.get("sessionPersistence");
	try {
		const lease = await persistence?.acquireLease?.(id, void 0, directory);
		if (lease) return () => lease.release();
		const handle = await persistence?.open?.(id, "write");
		return handle ? () => handle.close() : noopUnlock;
	} catch (error) {
		const name = error instanceof Error ? error.name : "";
		if (UNREADABLE_LOG_ERROR.test(name)) return noopUnlock;
		if (name !== "SessionAlreadyOwnedError") throw error;
		throw new RequestError("session-locked", "Another DSH process has the session open.", { path: directory });
	}
}
var CordisControl = class {
	#ctx;
	#teardowns = new WeakMap();
	constructor(ctx) {
		this.#ctx = ctx;
	}
	lock(id, directory) {
		return lockSession(this.#ctx, id, directory);
	}
	canRelease(session) {
		return this.#findTeardown(session) !== void 0;
	}
	release(session) {
		const undo = this.#suppressCacheWrite(session);
		return {
			released: this.#tearDown(session),
			undo
		};
	}
	listPendingOperations(id) {
		const coordinator = peekService(this.#ctx, "sessionPersistence")?.coordinator;
		const preparation = coordinator?.preparations?.entries?.get(id);
		const { resumes, creations, claims } = this.#ctx.get("sessionController")?.agents ?? {};
		return [
			coordinator?.retirements?.get(id),
			preparation?.phase === "loading" ? preparation.result : preparation?.reservationSettled,
			...[
				resumes,
				creations,
				claims
			].map((operationsById) => operationsById?.get(id))
		].filter((operation) => operation !== void 0);
	}
	evictSession(id, releasedSession) {
		const persistence = peekService(this.#ctx, "sessionPersistence");
		persistence?.coordinator?.preparations?.invalidate?.(id);
		if (releasedSession) persistence?.coordinator?.live?.delete(releasedSession);
		for (const cache of [
			persistence?.coordinator?.states,
			persistence?.coldLogMemo,
			peekService(this.#ctx, "sessionQuery")?._observations?.cache,
			peekService(this.#ctx, "workspaceRegistry")?.headers
		]) cache?.delete(id);
	}
	announceRemoval(id) {
		if (!relaysDisposalsToTabs(this.#ctx)) return this.#ctx.emit("api-session/removed", id);
		const stubSession = getSessionStore(this.#ctx).prepare?.(id, { meta: { createdAt: 0 } });
		const carrierExcludingCache = { [FILTER]: (listener) => listener.fiber.name !== CACHE_FIBER_NAME };
		if (stubSession) this.#ctx.emit(carrierExcludingCache, "session/disposed", stubSession);
	}
	blockModelSteps(isBlocked) {
		return subscribe(this.#ctx, "agent/pre-step", ({ agent }, next) => isBlocked(agent.session.header) ? { kind: "reject" } : next());
	}
	async #tearDown(session) {
		const disposal = Promise.withResolvers();
		const unsubscribe = this.#ctx.on("session/disposed", ({ id }) => id === session.id && disposal.resolve());
		await this.#findTeardown(session)?.()?.catch(reportUnexpected);
		if (getSessionStore(this.#ctx).get(session.id) === session) await disposal.promise;
		unsubscribe();
	}
	#suppressCacheWrite(session) {
		const cache = withMembers(this.#ctx.get("sessionProjectionCache"), "write", "markClean", "dirty");
		const carrier = withMembers(getSessionStore(this.#ctx).store?.get(session.id)?.carrier, FILTER);
		if (!cache || !carrier) return () => {};
		const filter = carrier[FILTER];
		carrier[FILTER] = (listener) => listener.fiber.name !== CACHE_FIBER_NAME && filter.call(carrier, listener);
		cache.markClean(session);
		cache.dirty.delete(session);
		return () => {
			carrier[FILTER] = filter;
			cache.write(session).catch(reportUnexpected);
		};
	}
	#findTeardown(session) {
		if (this.#teardowns.has(session)) return this.#teardowns.get(session);
		const effects = [...this.#ctx.registry?.values() ?? []].flatMap(({ fibers = [] }) => [...fibers]).flatMap(({ _disposables = [] }) => [..._disposables]);
		const effectsBySessionId = Map.groupBy(effects, (effect) => LIFECYCLE_LABEL.exec(effect[EFFECT]?.label ?? "")?.[1]);
		for (const openSession of getSessionStore(this.#ctx).list()) {
			const [teardown, duplicate] = effectsBySessionId.get(openSession.id) ?? [];
			if (teardown && !duplicate) this.#teardowns.set(openSession, teardown);
		}
		return this.#teardowns.get(session);
	}
};
// src/host/runtime/cordis/jobs.ts
var isUnfinished = ({ job }) => job.status === "running" || job.status === "stopping";
function listJobs(ctx, id) {
	const agent = peekService(ctx, "agents")?.get(id);
	const jobs = agent && ctx.get("jobs");
	if (!jobs) return [];
	return [agent, id].flatMap((caller) => jobs.list(caller).filter((job) => getJobOwner(job) === id).map((job) => ({
		job,
		caller
	})));
}
var isInTurn = (ctx, id) => peekService(ctx, "agents")?.get(id)?.status === "running";
var listRecordedOutputs = (ctx, familyIds) => familyIds.flatMap((id) => listJobs(ctx, id)).flatMap(({ job }) => job.output?.spillPaths ?? []);
var drainOutputs = (ctx, familyIds) => familyIds.flatMap((id) => listJobs(ctx, id)).filter(({ job }) => !job.output).flatMap(({ job, caller }) => findOutputPaths(ctx.get("jobs")?.read(job.id, caller).text ?? "").filter((path) => mayBeCreatedWithin(path, {
	from: job.startedAt,
	to: Date.now()
})));
function watchProcesses(ctx, familyIds) {
	const exitedProcesses = [];
	for (const child of ctx.get("subprocess")?.live ?? []) {
		const recordExit = () => exitedProcesses.push(child);
		child.done.then(recordExit, recordExit);
	}
	const keysBefore = listOtherCommandKeys(ctx, familyIds);
	return () => {
		const keysAfter = new Set(listOtherCommandKeys(ctx, familyIds));
		if (!keysBefore.every((key) => keysAfter.has(key))) return [];
		return exitedProcesses.flatMap(({ collected = {} }) => Object.values(collected)).flatMap((stream) => stream.readFrom?.(Number.MAX_SAFE_INTEGER).spillPath ?? []);
	};
}
function listOtherCommandKeys(ctx, familyIds) {
	return (ctx.get("sessions")?.list() ?? []).filter(({ id }) => !familyIds.includes(id)).flatMap((session) => {
		const { id } = session;
		const keys = listJobs(ctx, id).filter(isUnfinished).map(({ job }) => `${job.id} ${job.status}`);
		if (!isInTurn(ctx, id)) return keys;
		const events = getEvents(session);
		const lastToolEventIndex = events ? events.findLastIndex(({ type }) => type.startsWith("tool/")) : crypto.randomUUID();
		return [...keys, `${id} ${lastToolEventIndex}`];
	});
}
// src/host/runtime/cordis/open-sessions.ts
var EVENT_TYPES_MIGRATED_ON_READ = new Set(["steering/message"]);
var CordisOpenSessions = class {
	#ctx;
	#supportedTypeLists = new WeakSet();
	constructor(ctx) {
		this.#ctx = ctx;
	}
	get(id) {
		return getSessionStore(this.#ctx).get(id);
	}
	list() {
		return getSessionStore(this.#ctx).list();
	}
	getEvents(session) {
		return getEvents(session);
	}
	getProjections(session) {
		return this.#ctx.get("sessionProjections")?.checkpoint?.(session);
	}
	async flush(sessions) {
		await Promise.all(sessions.map((session) => this.#ctx.get("sessions")?.flush(session)));
	}
	getLogPath(header) {
		return peekService(this.#ctx, "sessionPersistence")?.locate?.(header)?.path;
	}
	canOpen(header, eventTypes) {
		const coordinator = withMembers(peekService(this.#ctx, "sessionPersistence")?.coordinator, "assertEventsSupported");
		if (!coordinator || !header) return true;
		if (header.version !== 0 || header.delegationDepth === void 0 || header.cwd === void 0) return false;
		if (this.#supportedTypeLists.has(eventTypes)) return true;
		try {
			const events = eventTypes.filter((type) => !EVENT_TYPES_MIGRATED_ON_READ.has(type)).map((type) => ({ type }));
			coordinator.assertEventsSupported(header, events);
			this.#supportedTypeLists.add(eventTypes);
			return true;
		} catch {
			return false;
		}
	}
	getKnownHeaders() {
		return peekService(this.#ctx, "workspaceRegistry")?.headers;
	}
	listUnsentUploads(sessions) {
		const stagedFiles = peekService(this.#ctx, "fileUploads")?.stagedFiles;
		const receipts = sessions.flatMap((session) => [...stagedFiles?.get(session)?.values() ?? []]);
		return JSON.stringify(receipts).match(/(?<="sha256:)[0-9a-f]{64}/g) ?? [];
	}
	listRecordedOutputs({ id }) {
		return listRecordedOutputs(this.#ctx, [id]);
	}
	mayHoldOutputs({ id }) {
		return isInTurn(this.#ctx, id) || listJobs(this.#ctx, id).length > 0;
	}
};
// src/host/runtime/cordis/paths.ts
var CordisPaths = class {
	#ctx;
	#storageRoot;
	constructor(ctx, storageRoot) {
		this.#ctx = ctx;
		this.#storageRoot = storageRoot;
	}
	get home() {
		return this.#ctx.get("dshHomePath")?.() ?? dirname(this.sessions);
	}
	get profile() {
		const url = this.#ctx.baseUrl;
		const directory = url?.startsWith("file:") ? fileURLToPath(url) : "";
		return basename(dirname(directory)) === "profiles" ? basename(directory) : void 0;
	}
	get sessions() {
		const persistence = peekService(this.#ctx, "sessionPersistence");
		const root = persistence?.root ?? persistence?.config?.root;
		if (typeof root !== "string" || persistence?.sqlite) throw new RequestError("unsupported-backend", "This DSH does not keep each session in a directory of its own.");
		return resolve(root);
	}
	get storages() {
		return resolve(this.#storageRoot ?? getJsonBackendRoot(this.#ctx) ?? join(this.home, "storages"));
	}
	get attachments() {
		const store = peekService(this.#ctx, "attachments");
		if (store?.root) return store.root;
		const defaultRoot = join(this.home, "attachments", "v1");
		if (store && !statPath(defaultRoot)) throw new RequestError("unsupported-host", "DSH's attachment store is of an unknown kind.");
		return defaultRoot;
	}
	get attachmentCache() {
		return peekService(this.#ctx, "attachments")?.cacheRoot ?? join(this.home, "cache", "attachments");
	}
	get temp() {
		return tmpdir();
	}
	get spill() {
		return peekService(this.#ctx, "spillStore")?.root;
	}
	get searchIndex() {
		const path = peekService(this.#ctx, "sessionQuery")?.config?.path ?? getConfigString(this.#ctx, "session-query-sqlite", "path");
		return path && path !== ":memory:" ? resolve(path) : void 0;
	}
};
// src/host/runtime/cordis/presets.ts
var PRESET_SELECTED_EVENT = "agent-preset/selected";
var createServiceUnavailableError = () => new RequestError("unsupported-host", "A DSH service became unavailable while a history was being copied.");
var CordisPresets = class {
	#ctx;
	constructor(ctx) {
		this.#ctx = ctx;
	}
	async list() {
		return (await this.#ctx.get("agentPresets")?.list())?.map(({ id, name = id, trust, broken }) => ({
			id,
			name,
			trust,
			broken: broken !== void 0
		}));
	}
	async readHistory(id) {
		const inspected = await getEarlyHistoryReader(this.#ctx)?.inspect(id);
		if (inspected) return {
			header: inspected.meta,
			events: inspected.events
		};
		using observed = await getLaterHistoryReader(this.#ctx)?.observeSession(id);
		if (!observed) throw createServiceUnavailableError();
		return {
			header: observed.header,
			events: observed.events
		};
	}
	async createSessionFromHistory({ header, events }, sessionId, agentPreset, whileOpen) {
		const presets = this.#ctx.get("agentPresets");
		const defaultModel = this.#ctx.get("agentDefaultModel")?.currentSelection();
		const meta = {
			...header.cwd && { cwd: header.cwd },
			parentSession: header.id,
			agentPreset
		};
		const mountPreset = async (agentContext) => {
			await presets?.mount(agentContext, agentPreset);
		};
		const creationOptions = getEarlyHistoryReader(this.#ctx) ? {
			seed: [...events, {
				type: PRESET_SELECTED_EVENT,
				seq: events.length,
				time: Date.now(),
				data: { agentPreset }
			}],
			meta: {
				...meta,
				seedLength: events.length
			},
			setup: mountPreset
		} : {
			seed: events,
			inheritedEventCount: events.length,
			meta: {
				...meta,
				isSeeded: true
			},
			setup: async (agentContext, agent) => {
				await mountPreset(agentContext);
				agent?.session.append(PRESET_SELECTED_EVENT, { agentPreset });
			}
		};
		const agentOptions = defaultModel && {
			provider: defaultModel.provider,
			model: defaultModel.model
		};
		const handle = await this.#ctx.get("agents")?.create({
			sessionId,
			agentOptions,
			...creationOptions
		});
		if (!handle) throw createServiceUnavailableError();
		try {
			await this.#ctx.get("sessions")?.flush(handle.agent.session);
			await whileOpen();
		} finally {
			await handle.dispose();
		}
	}
};
// src/host/runtime/cordis/running-work.ts
var CordisWork = class {
	#ctx;
	constructor(ctx) {
		this.#ctx = ctx;
	}
	getCurrentActivity(familyIds) {
		const [rootId, ...subagentIds] = familyIds;
		const itemizedActivity = [
			{
				kind: "job",
				items: this.#listUnfinishedJobs(familyIds).map(({ job: { id, label } }) => ({
					id,
					label
				}))
			},
			{
				kind: "subagent",
				items: subagentIds.filter((id) => isInTurn(this.#ctx, id)).map((id) => ({ id }))
			},
			{
				kind: "terminal",
				items: this.#listRunningTerminals(familyIds)
			},
			{
				kind: "plugin",
				items: this.#listRunningPlugins(familyIds)
			}
		].filter(({ items }) => items.length > 0);
		return [
			...rootId !== void 0 && isInTurn(this.#ctx, rootId) ? [{ kind: "turn" }] : [],
			...itemizedActivity,
			...this.#isActivityUnknown(familyIds) ? [{ kind: "unknown" }] : []
		];
	}
	async getAllActivity(familyIds) {
		const reports = await Promise.all(familyIds.map((sessionId) => this.#ctx.waterfall("workspace/session-activity", { sessionId }, async () => [])));
		const activity = this.getCurrentActivity(familyIds);
		for (const { kind, items } of reports.flat()) if (!activity.some((existing) => existing.kind === kind)) activity.push({
			kind,
			items
		});
		return activity;
	}
	async interrupt(familyIds, timeoutMs) {
		const recordedOutputs = listRecordedOutputs(this.#ctx, familyIds);
		const listExitedProcessOutputs = watchProcesses(this.#ctx, familyIds);
		const jobs = this.#ctx.get("jobs");
		const agents = familyIds.flatMap((id) => peekService(this.#ctx, "agents")?.get(id) ?? []);
		const unfinishedJobs = this.#listUnfinishedJobs(familyIds);
		for (const { job, caller } of unfinishedJobs) jobs?.kill(job.id, caller);
		for (const agent of agents) agent.cancel({ kind: "user" });
		await Promise.allSettled([...agents.map((agent) => agent.whenIdle()), ...unfinishedJobs.map(({ job, caller }) => jobs?.wait(job.id, timeoutMs, caller))]);
		return [...recordedOutputs, ...listExitedProcessOutputs()];
	}
	async stopRemaining(familyIds) {
		for (const sessionId of familyIds) await this.#ctx.parallel("workspace/session-stop", { sessionId }).catch(reportUnexpected);
	}
	drainOutputs(familyIds) {
		return drainOutputs(this.#ctx, familyIds);
	}
	#isActivityUnknown(familyIds) {
		if (!familyIds.some((id) => getSessionStore(this.#ctx).get(id))) return false;
		const runner = peekService(this.#ctx, "dynamicCordisRunner");
		if (runner && !runner.inventory) return true;
		return !peekService(this.#ctx, "agents") || !peekService(this.#ctx, "jobs") && !isPluginDisabled(this.#ctx, "jobs");
	}
	#listRunningTerminals(familyIds) {
		const controller = peekService(this.#ctx, "terminalController");
		return familyIds.flatMap((id) => controller?.list?.(id) ?? []).filter(({ state }) => state === "running").map(({ id, title }) => ({
			id,
			label: title
		}));
	}
	#listRunningPlugins(familyIds) {
		return listDynamicPlugins(this.#ctx).filter(({ sessionId, isRunning }) => isRunning && familyIds.includes(sessionId)).map(({ id }) => ({ id }));
	}
	#listUnfinishedJobs(familyIds) {
		return familyIds.flatMap((id) => listJobs(this.#ctx, id)).filter(isUnfinished);
	}
};
// src/host/home/stores/membership.ts
var getWorkspaceFile = ({ storages }) => join(storages, "workspace.json");
function removeFromWorkspaceFile(paths, ids) {
	const excludeIds = (list) => list.filter((id) => !ids.has(id));
	return editStoreFile(getWorkspaceFile(paths), ({ tables, global: state }) => {
		for (const record of Object.values(tables?.workspaces ?? {})) record.sessionIds = excludeIds(record.sessionIds);
		if (state?.archivedSessionIds) state.archivedSessionIds = excludeIds(state.archivedSessionIds);
		if (state?.pinnedSessionIds) state.pinnedSessionIds = excludeIds(state.pinnedSessionIds);
	});
}
var getWorkspaceCache = memoize((path) => new StatCache(path, readSmallStoreFile));
async function readWorkspaceFile(paths) {
	const file = getWorkspaceCache(getWorkspaceFile(paths)).get();
	return {
		records: Object.entries(file?.tables?.workspaces ?? {}),
		state: file?.global
	};
}
function buildMembership({ records, state }, includedIds) {
	const filterIds = (ids = []) => includedIds ? ids.filter((id) => includedIds.has(id)) : ids;
	const workspaceBySessionId = new Map();
	for (const [id, { title, path, sessionIds }] of records) {
		const workspace = {
			id,
			title,
			path
		};
		for (const sessionId of filterIds(sessionIds)) workspaceBySessionId.set(sessionId, workspace);
	}
	return {
		workspaceBySessionId,
		archived: new Set(filterIds(state?.archivedSessionIds)),
		pinned: new Set(filterIds(state?.pinnedSessionIds))
	};
}
// src/host/runtime/cordis/workspaces.ts
function translateArchiveError(error) {
	if (!(error instanceof Error) || error.name !== "WorkspaceActiveSessionError") return error;
	const { activity } = error;
	return new RequestError("session-active", "The session has running work.", { activity });
}
var CordisWorkspaces = class {
	#ctx;
	#paths;
	constructor(ctx, paths) {
		this.#ctx = ctx;
		this.#paths = paths;
	}
	get #registry() {
		return this.#ctx.get("workspaceRegistry");
	}
	get #table() {
		return getDomainTable(this.#ctx, WORKSPACES);
	}
	async getMembership(sessionIds) {
		const [table, state] = [this.#table, this.#registry];
		return buildMembership(table && state ? {
			records: table.entries(),
			state
		} : await readWorkspaceFile(this.#paths), sessionIds);
	}
	isArchived(id) {
		return peekService(this.#ctx, "workspaceRegistry")?.archivedSessionIds.includes(id) ?? false;
	}
	async detachSessions(ids) {
		const table = this.#table;
		const affectedEntities = (this.#registry?.list() ?? []).filter(({ id }) => table?.get(id)?.sessionIds.some((sessionId) => ids.has(sessionId)));
		if (!table || affectedEntities.length === 0) return;
		const removeSessionIds = (record) => ({
			...record,
			sessionIds: record.sessionIds.filter((id) => !ids.has(id)),
			updatedAt: new Date().toISOString()
		});
		try {
			await editTable(table, new Map(affectedEntities.map(({ id }) => [id, removeSessionIds])));
		} finally {
			for (const entity of affectedEntities) entity.record = table.get(entity.id);
		}
		for (const id of ids) this.#registry?.sessionPaths?.delete(id);
	}
	async clearArchiveAndPins(ids) {
		const queue = getRegistryQueue(this.#ctx);
		if (!queue) {
			for (const id of ids) {
				await this.#registry?.unarchiveSession?.(id);
				await this.#registry?.unpinSession?.(id);
			}
			return;
		}
		await queue.enqueueOperation(async () => {
			const state = { ...queue.requireState() };
			for (const key of ["archivedSessionIds", "pinnedSessionIds"]) if (state[key]) state[key] = state[key].filter((id) => !ids.has(id));
			await queue.setState(state);
		});
	}
	async archive(ids) {
		const addedIds = [...excludeAll(ids, new Set(this.#registry?.archivedSessionIds))];
		if (addedIds.length === 0) return;
		const queue = getRegistryQueue(this.#ctx);
		if (queue && !getPublicUnarchive(this.#ctx)) return queue.enqueueOperation(() => {
			const state = queue.requireState();
			return queue.setState({
				...state,
				archivedSessionIds: [...new Set([...state.archivedSessionIds, ...addedIds])]
			});
		});
		const registry = withMembers(this.#registry, "archiveSession");
		if (!registry) throw createUnsupportedError("archive a session");
		const errors = [];
		for (const id of addedIds) await registry.archiveSession(id).catch((error) => errors.push(error));
		if (errors.length > 0) throw translateArchiveError(errors[0]);
	}
	removesWorktrees() {
		return this.#ctx.get("worktrees") !== void 0;
	}
	async pin(ids) {
		for (const id of ids) await this.#registry?.pinSession?.(id);
	}
	async unarchive(ids) {
		const registry = getPublicUnarchive(this.#ctx);
		if (!registry) return this.clearArchiveAndPins(ids);
		for (const id of ids) await registry.unarchiveSession(id);
	}
	async remove(workspaceId) {
		const registry = withMembers(this.#registry, "delete");
		if (!registry) throw createUnsupportedError("remove a workspace");
		return registry.delete(workspaceId);
	}
	runExclusively(operation) {
		return runInWriteQueue(this.#table, operation);
	}
	async assertArchiveCurrent() {
		const compareWithDisk = async () => {
			const idsOnDisk = (await readWorkspaceFile(this.#paths)).state?.archivedSessionIds;
			const idsInMemory = new Set(this.#registry?.archivedSessionIds);
			if (!idsOnDisk || idsOnDisk.length === idsInMemory.size && idsOnDisk.every((id) => idsInMemory.has(id))) return;
			throw new RequestError("stale-registry", "DSH's memory and its disk disagree on what is archived. Restart DSH.");
		};
		const queue = getRegistryQueue(this.#ctx);
		await (queue ? queue.enqueueOperation(compareWithDisk) : compareWithDisk());
	}
	async attachSession(id, workspace) {
		const entity = this.#registry?.list().find((candidate) => candidate.id === workspace.id);
		if (!entity) throw new RequestError("unsupported-host", "DSH's workspace registry doesn't have the workspace.");
		await entity.attachSession(id);
	}
};
// src/host/runtime/cordis/index.ts
var INVALID_NAME = { error: "must be 1 to 64 lower-case letters, digits and hyphens" };
var functionSchema = custom((value) => typeof value === "function", { error: "must be a function" });
var pluginTraceSchema = object({
	name: string(INVALID_NAME).check(_regex(/^[a-z0-9-]{1,64}$/, INVALID_NAME)),
	find: functionSchema,
	erase: functionSchema,
	owners: optional(functionSchema),
	paths: optional(array(string(), { error: "must be an array of paths" }))
});
function provideService(ctx) {
	const traces = new Set();
	const service = { addTrace(trace) {
		const [issue] = pluginTraceSchema.safeParse(trace).error?.issues ?? [];
		if (issue) throw new TypeError(`sessionPurge.addTrace: "${issue.path.join(".")}" ${issue.message}.`);
		traces.add(trace);
		return () => void traces.delete(trace);
	} };
	try {
		ctx.provide("sessionPurge", service);
	} catch (error) {
		reportUnexpected(error);
	}
	return traces;
}
function createCordisRuntime(context, storageRoot) {
	const ctx = cacheContextMethods(context);
	const paths = new CordisPaths(ctx, storageRoot);
	let bootPromise;
	return {
		paths,
		runtime: {
			stores: {
				sessions: new CordisOpenSessions(ctx),
				signals: createSignals(ctx),
				workspaces: new CordisWorkspaces(ctx, paths),
				getTable: (spec) => openTable(ctx, spec),
				deleteSchedules: (tasks) => deleteSchedules(ctx, tasks),
				getSearchIndex: () => openSearchIndex(ctx),
				listDynamicPlugins: () => listDynamicPlugins(ctx),
				listSandboxDirectories: () => listSandboxDirectories(ctx),
				pluginTraces: provideService(context)
			},
			control: new CordisControl(ctx),
			work: new CordisWork(ctx),
			presets: new CordisPresets(ctx),
			async waitForBoot() {
				bootPromise ??= ctx.get("loader")?.await?.();
				await bootPromise?.catch(() => {});
			},
			getCapabilityErrors: () => findCapabilityErrors(ctx, paths),
			writeAuditLine: (line) => ctx.logger.info("%s", line)
		}
	};
}
function getServerUrl(ctx) {
	const { host = "127.0.0.1", port } = ctx.get("webServer") ?? {};
	const address = {
		"0.0.0.0": "127.0.0.1",
		"::": "::1"
	}[host] ?? host;
	return port ? `http://${address.includes(":") ? `[${address}]` : address}:${port}` : void 0;
}
function registerInstance(ctx, runtime, registration) {
	let isDisposed = false;
	let unsubscribe;
	ctx.effect(() => () => {
		isDisposed = true;
		unsubscribe?.();
		return registration.waitForWrites();
	});
	const recordRootAsUsed = () => {
		unsubscribe?.();
		registration.write(getServerUrl(ctx), true).catch(reportUnexpected);
	};
	const writeRecord = async () => {
		await runtime.waitForBoot();
		if (isDisposed || !ctx.get("dshHomePath")) return;
		const isRootUnused = await registration.write(getServerUrl(ctx));
		if (isDisposed) return;
		if (isRootUnused && runtime.stores.sessions.list().length > 0) recordRootAsUsed();
		else if (isRootUnused) unsubscribe = runtime.stores.signals.onOpened(recordRootAsUsed);
		registration.pruneRecords();
	};
	writeRecord().catch(reportUnexpected);
}
// src/host/runtime/cordis/tolerant-walks.ts
var ENOENT_FALLBACKS = {
	listSessionDirs: [],
	readFirstZstdLine: void 0,
	readFirstLine: void 0
};
function patchWalkMethod(persistence, name) {
	const originalMethod = persistence[name];
	if (!originalMethod) return () => {};
	persistence[name] = async function(...args) {
		try {
			return await originalMethod.apply(this, args);
		} catch (error) {
			if (getErrno(error) !== "ENOENT") throw error;
			return ENOENT_FALLBACKS[name];
		}
	};
	return () => {
		persistence[name] = originalMethod;
	};
}
function patchDirectoryWalks(ctx) {
	ctx.inject(["sessionPersistence"], (scope) => {
		const persistence = peekService(scope, "sessionPersistence");
		if (!persistence) return;
		for (const name of Object.keys(ENOENT_FALLBACKS)) scope.effect(() => patchWalkMethod(persistence, name));
	});
}
// src/host/runtime/cordis/web.ts
var statusToAdmission = (status) => status === 401 ? "signed-out" : "rejected";
function getAdmission(ctx, request, routePeer) {
	const connection = ctx.get("connection");
	const getPeerAdmission = (peer) => {
		return (peer?.principal ? peer.principal.kind === "owner" : peer?.id && peer.id === connection?.operator?.id) ? "owner" : "rejected";
	};
	if (routePeer) return getPeerAdmission(routePeer);
	if (connection?.admit) {
		const { peer, rejection } = connection.admit(request);
		return rejection === void 0 ? getPeerAdmission(peer) : statusToAdmission(rejection);
	}
	if (connection?.requestRejection) {
		const rejection = connection.requestRejection(request);
		return rejection === void 0 ? "owner" : statusToAdmission(rejection);
	}
	if (!predatesLogin(ctx)) return "unsupported";
	return { trustedHosts: connection?.trustedHosts ?? ctx.get("webRuntime")?.trustedHosts ?? [] };
}
function registerRoutes(ctx, path, handleRoute) {
	const handler = (request, response, peer) => handleRoute(request, response, () => getAdmission(ctx, request, peer));
	ctx.inject(["webServer"], (scope) => {
		try {
			const unregister = scope.get("webServer")?.register({
				kind: "prefix",
				path,
				handler
			});
			if (unregister) scope.effect(() => unregister);
		} catch (error) {
			reportUnexpected(error);
		}
	});
}
// src/host/sessions/families.ts
var EVENT_TIME_PATTERN = /^\{"type":"[^"]*","seq":\d+,"time":(\d+)/;
var RALPH_CALL_PATTERN = /^\{"type":"tool\/call".*"name":"ralph"/;
var sessionExists = ({ directories, session }) => directories.length > 0 || session !== void 0;
var isSubagent = (header) => header?.origin === "subagent" || header?.origin === "side" && header.parentSession !== void 0;
var createNotFoundError = () => new RequestError("session-not-found", "No session has this id.");
var getIds = (members) => members.map(({ id }) => id);
var FamilyIndex = class FamilyIndex {
	#openSessions;
	#staleSubagentIds = new Set();
	#movedIds = new Set();
	constructor(snapshot, openSessions) {
		this.snapshot = snapshot;
		this.#openSessions = openSessions;
	}
	static async read({ home, stores: { sessions } }) {
		const families = new FamilyIndex(await home.catalog.takeSnapshot(sessions.getKnownHeaders()), sessions);
		for (const id of families.snapshot.parentIds) {
			const { header, directories, session } = families.getMember(id);
			for (const child of families.snapshot.getChildren(id)) {
				if (!header || !predatesParent(child, header)) continue;
				if (await isOfEarlierSession(child, {
					...header,
					directories: directories.map(({ path }) => path),
					events: session && sessions.getEvents(session)
				})) families.#staleSubagentIds.add(child.id);
			}
		}
		return families;
	}
	static async readVerified(dsh, rootIds) {
		const families = await FamilyIndex.read(dsh);
		for (const rootId of rootIds) {
			const family = families.getFamily(rootId);
			const directories = family.length > 1 ? family.flatMap((member) => member.directories) : [];
			for (const directory of directories) dsh.home.catalog.rereadHeader(directory);
			await yieldIfDue();
		}
		return families;
	}
	getMember(id) {
		return this.#buildMember(id, this.#openSessions.get(id));
	}
	getExistingMembers(ids) {
		return [...ids].map((id) => this.getMember(id)).filter(sessionExists);
	}
	listMembers() {
		const openSessions = new Map(this.#openSessions.list().map((session) => [session.id, session]));
		const unwrittenIds = [...openSessions.keys()].filter((id) => this.snapshot.getDirectories(id).length === 0);
		return [...this.snapshot.ids, ...unwrittenIds].map((id) => this.#buildMember(id, openSessions.get(id))).filter(sessionExists);
	}
	getChildren(id) {
		const openSessions = this.#openSessions.list().filter(({ header }) => header.parentSession === id);
		const children = [...this.snapshot.getChildren(id), ...openSessions];
		if (children.length === 0) return [];
		return [...new Set(getIds(children))].map((childId) => this.getMember(childId)).filter(({ header }) => header?.parentSession === id);
	}
	getLineage(id) {
		const lineage = [id];
		for (const childId of lineage) {
			const { header } = this.getMember(childId);
			const parentId = isSubagent(header) && !this.#staleSubagentIds.has(childId) ? header?.parentSession : void 0;
			if (parentId && !lineage.includes(parentId) && sessionExists(this.getMember(parentId))) lineage.push(parentId);
		}
		return lineage;
	}
	getFamily(rootId) {
		const family = [this.getMember(rootId)];
		const visitedIds = new Set([rootId]);
		for (const parent of family) for (const child of this.getChildren(parent.id)) {
			if (!isSubagent(child.header) || this.#staleSubagentIds.has(child.id) || visitedIds.has(child.id)) continue;
			visitedIds.add(child.id);
			family.push({
				...child,
				parentId: parent.id
			});
		}
		return family;
	}
	markMoved(id) {
		this.#movedIds.add(id);
	}
	#buildMember(id, session) {
		if (this.#movedIds.has(id)) return {
			id,
			session,
			directories: [],
			header: session?.header
		};
		return {
			id,
			session,
			directories: this.snapshot.getDirectories(id),
			header: session?.header ?? this.snapshot.getHeader(id)
		};
	}
};
function createOwnerResolver(sessions, requestedIds) {
	const ownerIds = new Map();
	for (const { id, parentId } of sessions) if (parentId !== void 0 && !requestedIds.has(id)) ownerIds.set(id, ownerIds.get(parentId) ?? parentId);
	return (id) => ownerIds.get(id) ?? id;
}
var predatesParent = (child, { createdAt = 0 }) => child.origin === "subagent" && child.createdAt < createdAt;
async function isOfEarlierSession(child, parent) {
	if (!predatesParent(child, parent)) return false;
	const isBeforeCreation = (time) => time < (parent.createdAt ?? 0);
	if (parent.events?.some(({ time }) => isBeforeCreation(time))) return false;
	try {
		for (const log of parent.directories.flatMap((directory) => listLogs(directory))) for await (const { records, bytes } of readRecords(log)) {
			if (bytes.includes(child.id)) return false;
			for (const { line } of records) if (RALPH_CALL_PATTERN.test(line) || isBeforeCreation(Number(EVENT_TIME_PATTERN.exec(line)?.[1]))) return false;
		}
		return true;
	} catch {
		return false;
	}
}
// src/host/commands/continue.ts
var endsMidTurn = ({ events }) => events.findLast(({ type }) => type === "turn/start" || type === "turn/end")?.type === "turn/start";
async function continueSession(dsh, { sourceId, presetId, sessionId }) {
	const { presets, stores } = dsh;
	const { continue: capabilityError } = await dsh.getCapabilityErrors();
	if (capabilityError) throw capabilityError;
	const source = (await FamilyIndex.read(dsh)).getMember(sourceId);
	if (!sessionExists(source) || isSubagent(source.header)) throw createNotFoundError();
	const preset = (await presets.list())?.find(({ id }) => id === presetId);
	if (!preset) throw new RequestError("unknown-preset", "No preset has this id.");
	if (preset.broken) throw new RequestError("broken-preset", "That preset fails to load.");
	const history = await presets.readHistory(sourceId).catch(throwUnreadable);
	if (endsMidTurn(history)) throw new RequestError("session-active", "The session is in the middle of a turn.", { activity: [{ kind: "turn" }] });
	const workspace = (await stores.workspaces.getMembership(new Set([sourceId]))).workspaceBySessionId.get(sourceId);
	let workspaceAttached = false;
	await presets.createSessionFromHistory(history, sessionId, presetId, async () => {
		if (!workspace) return;
		await stores.workspaces.attachSession(sessionId, workspace).then(() => workspaceAttached = true, reportUnexpected);
	});
	return {
		sessionId,
		workspaceAttached
	};
}
// src/host/traces/results.ts
function buildResults(kind, finding, fault) {
	const { sessionId, key, part, bytes, paths, kept, coOwnerIds = [] } = finding;
	const sharedFields = {
		kind,
		key,
		part,
		bytes,
		paths
	};
	if (!kept && !fault) return [{
		...sharedFields,
		sessionId,
		status: "removed"
	}];
	const statusFields = kept ? {
		status: "kept",
		...kept
	} : {
		status: "failed",
		fault
	};
	return [sessionId, ...coOwnerIds].map((id) => ({
		...sharedFields,
		...statusFields,
		sessionId: id
	}));
}
function buildFailureResults(kind, ids, error) {
	const fault = describeError(error);
	return [...ids].map((sessionId) => ({
		sessionId,
		kind,
		status: "failed",
		fault
	}));
}
var buildPendingResults = (kind, ids) => [...ids].map((sessionId) => ({
	sessionId,
	kind,
	status: "pending"
}));
var sumResults = (results) => ({
	count: results.length,
	bytes: sumBy(results, ({ bytes = 0 }) => bytes)
});
function groupKeptFiles(results) {
	return [...Map.groupBy(results, ({ reason = "unchecked" }) => reason)].map(([reason, group]) => {
		const distinctResults = distinctBy(group, ({ paths }) => paths?.[0]);
		return {
			reason,
			...sumResults(distinctResults),
			paths: distinctResults.flatMap(({ paths = [] }) => paths),
			cause: group[0]?.fault
		};
	});
}
function buildReceiptLine(kind, results) {
	const { removed = [], kept } = Object.groupBy(results, ({ status }) => status);
	return {
		kind,
		...sumResults(removed),
		kept: kept && groupKeptFiles(kept)
	};
}
// src/host/purge/erase.ts
var MAX_ATTEMPTS = 3;
var NOT_ERASED_ERROR = { message: "It still exists after it was erased." };
var getFindingId = ({ sessionId, key }) => `${sessionId}\0${key}`;
var filterErasable = (findings) => findings.filter(({ kept }) => !kept);
async function eraseTrace(trace, scope) {
	try {
		let findings = await trace.find(scope);
		const allFindings = new Map(findings.map((finding) => [getFindingId(finding), finding]));
		let errorsById = new Map();
		for (let attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
			if (!(filterErasable(findings).length > 0 || attempt === 1 && trace.alwaysErases) || errorsById.size > 0) break;
			errorsById = await tryErase(trace, filterErasable(findings), scope);
			findings = await trace.find(scope);
			for (const finding of findings) allFindings.set(getFindingId(finding), finding);
		}
		const remainingIds = new Set(filterErasable(findings).map(getFindingId));
		return [...allFindings].flatMap(([findingId, finding]) => {
			const error = errorsById.get(findingId) ?? (remainingIds.has(findingId) ? NOT_ERASED_ERROR : void 0);
			return buildResults(trace.kind, finding, error);
		});
	} catch (error) {
		return buildFailureResults(trace.kind, trace.listAffectedIds?.(scope) ?? scope.ids, error);
	}
}
async function tryErase(trace, findings, scope) {
	try {
		const errors = await retryWhileBusy(() => trace.erase?.(findings, scope));
		return new Map([...errors ?? []].map(([finding, error]) => [getFindingId(finding), describeError(error)]));
	} catch (error) {
		if (trace.alwaysErases) throw error;
		const description = describeError(error);
		return new Map(findings.map((finding) => [getFindingId(finding), description]));
	}
}
// src/host/sessions/references.ts
var MAX_SCAN_AGE_MS = 200;
var describeDamagedLog = (path) => ({
	message: "A session's log is damaged.",
	path
});
async function readAllDigests(home, snapshot, signal, getFiles) {
	const byDirectory = new Map();
	const readErrors = [];
	for (const directory of snapshot.directories) {
		try {
			const digest = (getFiles && !directory.link ? home.digests.getCached(directory, getFiles(directory).generations) : void 0) ?? await home.digests.read(directory, signal, { needsEvidence: getFiles !== void 0 });
			if (digest) byDirectory.set(directory, digest);
			if (digest?.undecodableLog) readErrors.push(describeDamagedLog(digest.undecodableLog));
		} catch (error) {
			signal?.throwIfAborted();
			readErrors.push(describeError(error));
		}
		signal?.throwIfAborted();
		await yieldIfDue();
	}
	return {
		byDirectory,
		readErrors: [...readErrors, ...snapshot.listingErrors.map(describeError)]
	};
}
var ReferenceIndex = class {
	#dsh;
	#signal;
	#excludedIds;
	#referencedTokens = new Set();
	#otherRootReferences = new Map();
	#originalHomeReferences = new Map();
	#subscriptions;
	#pendingScan;
	#scanStartedAt = -1e400;
	#isStale = true;
	constructor(dsh, signal, excludedIds = new Set()) {
		this.#excludedIds = excludedIds;
		this.#dsh = dsh;
		this.#signal = signal;
	}
	[Symbol.dispose]() {
		for (const unsubscribe of this.#subscriptions ?? []) unsubscribe();
	}
	get isCurrent() {
		return !this.#isStale && !this.#pendingScan;
	}
	has(token) {
		const { sessions } = this.#dsh.stores;
		const unsentHashes = sessions.listUnsentUploads(sessions.list().filter(({ id }) => !this.#excludedIds.has(id)));
		return this.#referencedTokens.has(parseToken(token)) || unsentHashes.some((hash) => hash.slice(0, 12) === token);
	}
	findInOtherRoots(token, isTempFile) {
		const parsedToken = parseToken(token);
		return this.#otherRootReferences.get(parsedToken) ?? (isTempFile ? this.#originalHomeReferences.get(parsedToken) : void 0);
	}
	async scanIfStale() {
		if (this.isCurrent) return;
		this.#pendingScan ??= this.#scanLogs().finally(() => this.#pendingScan = void 0);
		await this.#pendingScan;
	}
	async refresh() {
		if (performance.now() - this.#scanStartedAt > MAX_SCAN_AGE_MS) this.#isStale = true;
		await this.scanIfStale();
	}
	async #scanLogs() {
		const { home, stores } = this.#dsh;
		this.#isStale = false;
		this.#scanStartedAt = performance.now();
		try {
			this.#subscriptions ??= this.#subscribe();
			const flushError = await stores.sessions.flush(stores.sessions.list()).then(() => void 0, describeError);
			const { snapshot } = await FamilyIndex.read(this.#dsh);
			const survivingDirectories = snapshot.directories.filter(({ id }) => id === void 0 || !this.#excludedIds.has(id));
			const { byDirectory, readErrors } = await readAllDigests(home, {
				...snapshot,
				directories: survivingDirectories
			}, this.#signal);
			for (const { tokens } of byDirectory.values()) for (const token of tokens) this.#referencedTokens.add(token);
			const otherRoots = await home.otherRoots.read();
			const otherRootsError = await this.#scanOtherSessions(otherRoots.home, this.#otherRootReferences);
			this.originalsError = await this.#scanOtherSessions(otherRoots.originals, this.#originalHomeReferences);
			this.error = flushError ?? readErrors[0] ?? otherRootsError;
		} catch (error) {
			this.error = describeError(error);
		}
	}
	async #scanOtherSessions({ directories, errors }, references) {
		const listing = {
			directories,
			listingErrors: errors
		};
		const { byDirectory, readErrors } = await readAllDigests(this.#dsh.home, listing, this.#signal);
		for (const [{ path }, { tokens }] of byDirectory) for (const token of tokens) references.set(token, path);
		return readErrors[0];
	}
	#subscribe() {
		const { signals } = this.#dsh.stores;
		return [signals.onOpened(() => this.#isStale = true), signals.onEvent((event) => {
			const collector = new TokenCollector();
			collector.read(Buffer.from(JSON.stringify(event)));
			for (const token of collector.tokens) this.#referencedTokens.add(token);
		})];
	}
};
// src/host/traces/late-uploads.ts
var MAX_BUFFERED_BYTES = 67108864;
var bufferedByteCounts = new WeakMap();
async function bufferForLateUploads(stores, files) {
	const bufferedFiles = new Map();
	const { sessions, signals } = stores;
	const addToByteCount = (byteCount) => bufferedByteCounts.set(stores, (bufferedByteCounts.get(stores) ?? 0) + byteCount);
	for (const { token, paths } of files) {
		const [path = ""] = paths;
		const bytes = (bufferedByteCounts.get(stores) ?? 0) + getPathSize(path) <= MAX_BUFFERED_BYTES && await readFile(path).catch(ignoreMissing);
		if (!bytes) continue;
		bufferedFiles.set(token, {
			paths: paths.filter((candidate) => candidate.includes(token)),
			bytes
		});
		addToByteCount(bytes.length);
		setTimeout(() => addToByteCount(-bytes.length), UPLOAD_GRACE_MS).unref();
	}
	const restoreReferencedFiles = (events) => {
		try {
			for (const hash of collectAttachmentHashes(events)) {
				const file = bufferedFiles.get(hash.slice(0, 12));
				if (!file) continue;
				for (const path of file.paths.filter((candidate) => !statPath(candidate))) {
					makeDirectory(dirname(path));
					prepareFile(path);
					writeFileSync(path, file.bytes, {
						mode: 384,
						flush: true
					});
				}
			}
		} catch (error) {
			reportUnexpected(error);
		}
	};
	const disposers = [signals.onEvent(restoreReferencedFiles), signals.onOpened((session) => restoreReferencedFiles(sessions.getEvents(session)))];
	setTimeout(() => disposers.forEach((dispose) => dispose()), UPLOAD_GRACE_MS).unref();
	return files.filter(({ token }) => !bufferedFiles.has(token));
}
// src/host/traces/trace.ts
var listOwnedIds = ({ ids, ownsId }) => [...ids].filter((id) => ownsId(id));
async function eraseEach(findings, erase) {
	const errors = new Map();
	await forEachConcurrently(findings, async (finding) => {
		await yieldIfDue();
		await retryWhileBusy(() => erase(finding)).catch((error) => errors.set(finding, error));
	});
	return errors;
}
// src/host/traces/shared-files.ts
var MAX_RESCANS = 20;
function resolveClaim(spec, claim) {
	try {
		return spec.resolveClaim(claim).flatMap((file) => {
			const [key] = file.paths;
			if (!key || claim.during && !isWithin(readBirthTime(key), claim.during)) return [];
			return {
				...file,
				key,
				bytes: getPathSize(key)
			};
		});
	} catch (error) {
		return [{
			token: "",
			paths: [claim.ref],
			key: claim.ref,
			bytes: 0,
			error: describeError(error)
		}];
	}
}
async function collectClaimedFiles(spec, subjects) {
	const files = new Map();
	for (const { id, claims } of subjects) for (const claim of claims.filter(({ kind }) => kind === spec.kind)) {
		await yieldIfDue();
		for (const resolvedFile of resolveClaim(spec, claim)) {
			const unclaimedFile = {
				...resolvedFile,
				owners: new Set(),
				possibleOwners: new Set()
			};
			const file = files.get(resolvedFile.key) ?? {
				...unclaimedFile,
				tokens: new Set([resolvedFile.token])
			};
			files.set(file.key, file);
			if (claim.uncertain) file.possibleOwners.add(id);
			else file.owners.add(id);
			if (claim.via) file.tokens.add(claim.via);
		}
	}
	return [...files.values()];
}
var describeExternalReference = (path) => ({
	message: "A session in another sessions root, or in the home that this one was copied from, uses it.",
	path
});
function createSharedFileTrace(spec) {
	const { kind, findClaimsInLog, findClaimsInMemory, claimAllFiles, listCoveredPaths } = spec;
	const isOwnedByKey = new Map();
	const postponeReasons = new Map();
	const isTemporary = spec.tempFiles !== void 0;
	let otherSessions = [];
	function findOtherReference({ tokens, owners }, references) {
		if ([...tokens].some((token) => references?.has(token))) return { reason: "shared" };
		const [path] = [...otherSessions.flatMap((others) => [...owners].flatMap((id) => others.findDirectory(id)?.path ?? [])), ...[...tokens].flatMap((token) => references?.findInOtherRoots(token, isTemporary) ?? [])];
		return path ? {
			reason: "shared",
			fault: describeExternalReference(path)
		} : void 0;
	}
	async function resolveOwners(files, liveIds) {
		const uncertainFiles = files.filter(({ key, owners, error }) => owners.size === 0 && !error && !isOwnedByKey.has(key));
		if (uncertainFiles.length === 0) return;
		const ownedFiles = new Set(await spec.resolveOwners?.(uncertainFiles, liveIds).catch(() => []));
		for (const file of uncertainFiles) isOwnedByKey.set(file.key, ownedFiles.has(file));
	}
	function getReasonToKeep(file, isCertain, references) {
		if (file.error) return {
			reason: "unchecked",
			fault: file.error
		};
		const otherReference = findOtherReference(file, references);
		if (otherReference) return otherReference;
		if (!isCertain) return { reason: "owner-unknown" };
		if (file.isOutsideDsh) return { reason: "outside-dsh" };
		const indexError = references?.error ?? (isTemporary ? references?.originalsError : void 0);
		if (indexError) return {
			reason: "unchecked",
			fault: indexError
		};
		const message = postponeReasons.get(file.key);
		return message ? {
			reason: "unchecked",
			fault: { message }
		} : void 0;
	}
	async function removeIfUnreferenced(file, references) {
		for (let scanCount = 0; !references.isCurrent && scanCount < MAX_RESCANS; scanCount++) await references.scanIfStale();
		if (!references.isCurrent) postponeReasons.set(file.key, "Other sessions kept changing.");
		if (getReasonToKeep(file, true, references)) return;
		for (const path of file.paths.toReversed()) {
			removePathSync(path);
			spec.cleanUpPath?.(path);
		}
	}
	return {
		kind,
		stage: "slow",
		findClaimsInLog,
		findClaimsInMemory,
		claimAllFiles,
		listCoveredPaths,
		listAffectedIds: ({ subjects }) => getIds(subjects.filter(({ claims }) => claims.some((claim) => claim.kind === kind))),
		async find({ subjects, liveIds, references }) {
			const files = await collectClaimedFiles(spec, subjects);
			await resolveOwners(files, liveIds);
			if (files.length === 0) return [];
			const others = await spec.tempFiles?.readOtherSessions();
			otherSessions = others ? [others.home, others.originals] : [];
			await references?.scanIfStale();
			return files.flatMap((file) => {
				const { key, bytes, paths, owners, possibleOwners } = file;
				const isCertain = owners.size > 0 || isOwnedByKey.get(key) === true;
				const kept = getReasonToKeep(file, isCertain, references);
				if (!isCertain && kept?.reason === "shared") return [];
				const [sessionId = "", ...coOwnerIds] = owners.size > 0 ? owners : possibleOwners;
				return {
					file,
					sessionId,
					coOwnerIds,
					key,
					bytes,
					paths,
					kept,
					tokens: [...file.tokens]
				};
			});
		},
		async erase(findings, { references }) {
			if (!references) throw new Error("Erasing a shared file requires scope.references.");
			const files = findings.map(({ file }) => file);
			const unsafeFiles = new Set(await spec.prepareRemoval?.(files));
			for (const { key } of files.filter((file) => unsafeFiles.has(file))) postponeReasons.set(key, "Another session may be uploading the same file.");
			await references.refresh();
			return eraseEach(findings, ({ file }) => removeIfUnreferenced(file, references));
		}
	};
}
// src/host/traces/attachments.ts
var kind$2 = "attachments";
var PROVIDER_INDEX_PATTERN = /^files-v\d+\.json$/;
var ATTACHMENT_HASH_PATTERN = /(?<="sha256:)[0-9a-f]{64}/g;
var createAttachmentsTrace = ({ home: { attachments: store, paths, registration }, stores }) => createSharedFileTrace({
	kind: kind$2,
	findClaimsInLog: async ({ evidence }) => [...evidence.attachments].map((ref) => ({
		kind: kind$2,
		ref
	})),
	findClaimsInMemory: (session) => stores.sessions.listUnsentUploads([session]).map((ref) => ({
		kind: kind$2,
		ref
	})),
	listCoveredPaths: () => [paths.attachments, paths.attachmentCache],
	claimAllFiles: () => [...store.listHashes(), ...store.listAbandonedUploads().flatMap(({ path, isPublished }) => isPublished ? [] : path)].map((ref) => ({
		kind: kind$2,
		ref
	})),
	resolveClaim({ ref }) {
		const files = store.listFiles(ref);
		if (files.length > 0) return [{
			token: ref.slice(0, 12),
			paths: files
		}];
		return store.listAbandonedUploads().some(({ path }) => path === ref) ? [{
			token: "",
			paths: [ref]
		}] : [];
	},
	async prepareRemoval(files) {
		const hasPeer = registration.hasRunningPeer();
		if (hasPeer) await store.waitForUploads();
		if (files.some((file) => file.paths.some((path) => store.isImage(path)))) await forEachConcurrently(store.listDerivedImages(), removePath);
		const unbufferedFiles = await bufferForLateUploads(stores, files);
		if (!store.hasRecentUpload()) return [];
		return hasPeer ? files : unbufferedFiles;
	},
	cleanUpPath(path) {
		if (/^[0-9a-f]{64}$/.test(basename(dirname(path)))) removeIfEmpty(dirname(path));
	}
});
function createLostUploadsTrace({ home: { attachments: store } }) {
	function findUnreadLogUploads({ id, evidence, wasLogRead }) {
		return evidence.damaged || !evidence.header && !wasLogRead && store.wasUsed ? [{
			sessionId: id,
			key: "unknown",
			bytes: 0,
			kept: { reason: "log-damaged" }
		}] : [];
	}
	function findAbandonedUploads(subjects) {
		const abandonedUploads = store.listAbandonedUploads();
		if (abandonedUploads.length === 0) return [];
		const attachmentClaims = subjects.flatMap(({ claims }) => claims.filter(({ kind }) => kind === "attachments"));
		const ownedPaths = new Set(attachmentClaims.flatMap(({ ref }) => store.listFiles(ref)));
		const unownedUploads = abandonedUploads.filter(({ path, isPublished }) => !ownedPaths.has(path) && !isPublished);
		return subjects.flatMap(({ id: sessionId, createdAt = 1e400, isDeletedWithParent }) => unownedUploads.filter(({ birthTime: born }) => !isDeletedWithParent && born >= createdAt).map(({ path, bytes }) => ({
			sessionId,
			key: path,
			paths: [path],
			bytes,
			kept: { reason: "owner-unknown" }
		})));
	}
	return {
		kind: "attachments",
		stage: "log",
		find: async ({ subjects }) => [...subjects.flatMap(findUnreadLogUploads), ...findAbandonedUploads(subjects)]
	};
}
var createProviderUploadsTrace = ({ home }) => ({
	kind: "provider-uploads",
	stage: "stores",
	async find({ subjects }) {
		const subjectsWithUploads = subjects.filter(({ evidence }) => evidence.attachments.size > 0);
		const directory = join(home.paths.home, "llm-deepseek");
		const findings = [];
		for (const name of subjectsWithUploads.length > 0 ? listNames(directory) : []) {
			if (!PROVIDER_INDEX_PATTERN.test(name)) continue;
			const path = join(directory, name);
			const uploadedHashes = new Set((await readFile(path, "utf8").catch(ignoreMissing))?.match(ATTACHMENT_HASH_PATTERN));
			for (const { id, evidence } of subjectsWithUploads) {
				if (![...evidence.attachments].some((hash) => uploadedHashes.has(hash))) continue;
				findings.push({
					sessionId: id,
					key: path,
					paths: [path],
					bytes: 0,
					kept: { reason: "at-provider" }
				});
			}
		}
		return findings;
	}
});
// src/host/traces/spill.ts
var kind$1 = "spill";
function listSpillDirectories(id, { notices }, tempDirectory) {
	const earlierDirectories = notices.flatMap((call) => call.spills.filter((path) => mayBeCreatedWithin(path, call))).map((path) => dirname(path)).filter((directory) => basename(directory) === getSpillDirectoryName(id));
	return [...new Set([...tempDirectory.listSpillDirectories(id), ...earlierDirectories])];
}
function resolveSpillFile(ref, tempDirectory) {
	const token = getSpillToken(ref);
	if (!token) return [];
	const path = tempDirectory.resolveSpill(ref);
	if (path) return statPath(path) ? [{
		token,
		paths: [path]
	}] : [];
	return readBirthTime(ref) === void 0 ? [] : [{
		token,
		paths: [ref],
		isOutsideDsh: true
	}];
}
var createSpillTrace = ({ getTempDirectory, readOtherSessions }) => createSharedFileTrace({
	kind: kind$1,
	tempFiles: { readOtherSessions },
	async findClaimsInLog({ id, evidence }) {
		const ownClaims = listSpillDirectories(id, evidence, getTempDirectory()).map((ref) => ({
			kind: kind$1,
			ref
		}));
		const inheritedClaims = (evidence.header && isFork(evidence.header) ? evidence.notices : []).flatMap(({ spills, from, to }) => spills.filter((ref) => mayBeCreatedWithin(ref, {
			from,
			to
		})).map((ref) => ({
			kind: kind$1,
			ref,
			during: {
				from,
				to
			}
		})));
		return [...ownClaims, ...inheritedClaims];
	},
	claimAllFiles: () => getTempDirectory().listSpills().map((ref) => ({
		kind: kind$1,
		ref
	})),
	resolveClaim({ ref }) {
		return (/^session-[0-9a-f]{12}$/.test(basename(ref)) && statPath(ref)?.isDirectory() ? listFiles(ref) : [ref]).flatMap((path) => resolveSpillFile(path, getTempDirectory()));
	},
	cleanUpPath: (path) => removeIfEmpty(dirname(path))
});
// src/host/traces/command-output.ts
var kind = "command-output";
var SPILL_DELAY_MS = 2e3;
async function findClaimsInSpill(spillPath) {
	const claims = [];
	for await (const block of readLineBlocks(spillPath)) for (const ref of findOutputPaths(block.toString())) claims.push({
		kind,
		ref,
		via: getSpillToken(spillPath)
	});
	return claims;
}
async function readClaimsIfReadable(readClaims) {
	try {
		return (await readClaims()).flat();
	} catch (error) {
		if (!getErrno(error)) throw error;
		return [];
	}
}
async function findClaimsInCall({ outputs, spills, ...during }, tempDirectory) {
	const spillClaims = await readClaimsIfReadable(() => Promise.all(spills.filter((spillPath) => tempDirectory.resolveSpill(spillPath) && mayBeCreatedWithin(spillPath, during)).map(findClaimsInSpill)));
	return [...outputs.map((ref) => ({
		kind,
		ref
	})), ...spillClaims].filter(({ ref }) => getOutputToken(ref) && mayBeCreatedWithin(ref, during)).map((claim) => ({
		...claim,
		during
	}));
}
async function findClaimsBySpillTime(spillPath) {
	const to = readBirthTime(spillPath);
	if (to === void 0) return [];
	const claims = (await findClaimsInSpill(spillPath)).filter(({ ref }) => readBirthTime(ref) !== void 0);
	const isOwned = ({ ref }) => isWithin(statPath(ref)?.mtimeMs, {
		from: to - SPILL_DELAY_MS,
		to
	});
	return claims.map((claim) => isOwned(claim) ? claim : {
		...claim,
		uncertain: true
	});
}
async function listOtherSessionsBusySpans(dsh, liveIds) {
	const allTime = [{
		from: 0,
		to: 1e400
	}];
	if (liveIds.size === 0) await dsh.stores.sessions.flush(dsh.stores.sessions.list());
	const { directories, listingErrors } = (await FamilyIndex.read(dsh)).snapshot;
	const spans = listingErrors.length > 0 ? [allTime] : [];
	for (const directory of directories.filter(({ id }) => id === void 0 || !liveIds.has(id))) {
		await yieldIfDue();
		if (listSessionLogs(directory).map(statPath).every((stats) => stats?.isFile() && stats.mtimeMs < performance.timeOrigin)) continue;
		const { header, damaged, busy } = await readEvidence(directory.path);
		spans.push(header && !damaged ? busy.filter(({ from }) => from > performance.timeOrigin) : allTime);
	}
	return spans.flat();
}
function resolveOutputFile(ref, tempDirectory) {
	const token = getOutputToken(ref);
	if (!token || readBirthTime(ref) === void 0) return [];
	const path = tempDirectory.resolveOutput(ref);
	return [{
		token,
		paths: [path ?? ref],
		isOutsideDsh: !path
	}];
}
var createCommandOutputTrace = ({ home, stores, getTempDirectory, readOtherSessions }) => createSharedFileTrace({
	kind,
	tempFiles: { readOtherSessions },
	async findClaimsInLog({ id, session, evidence }) {
		const isResolvedOnRelease = session !== void 0 && stores.sessions.mayHoldOutputs(session);
		const claims = evidence.unreported.map((span) => getTempDirectory().listOutputsDuring(span).map((ref) => {
			return {
				kind,
				ref,
				during: {
					from: span.from,
					to: Math.min(span.to, Number.MAX_SAFE_INTEGER)
				},
				uncertain: !(isResolvedOnRelease && isCurrentRunOutput(ref))
			};
		}));
		for (const call of evidence.notices) claims.push(await findClaimsInCall(call, getTempDirectory()));
		const isLogUnreadable = !evidence.header || evidence.damaged;
		for (const directory of isLogUnreadable ? listSpillDirectories(id, evidence, getTempDirectory()) : []) {
			const listSpills = () => getTempDirectory().resolveSpillDirectory(directory) ? listFiles(directory) : [];
			claims.push(await readClaimsIfReadable(() => Promise.all(listSpills().map(findClaimsBySpillTime))));
		}
		return claims.flat();
	},
	findClaimsInMemory: (session) => stores.sessions.listRecordedOutputs(session).map((ref) => ({
		kind,
		ref
	})),
	claimAllFiles: () => getTempDirectory().listOutputs().map((ref) => ({
		kind,
		ref
	})),
	async resolveOwners(files, liveIds) {
		const currentRunFiles = files.filter(({ paths }) => paths.every(isCurrentRunOutput));
		const busySpans = currentRunFiles.length > 0 ? await listOtherSessionsBusySpans({
			home,
			stores
		}, liveIds) : [];
		return currentRunFiles.filter(({ paths }) => paths.map(readBirthTime).every((birthTime) => !busySpans.some((span) => isWithin(birthTime, span))));
	},
	resolveClaim: ({ ref }) => (getTempDirectory().outputDirectories.has(ref) ? listFiles(ref) : [ref]).flatMap((path) => resolveOutputFile(path, getTempDirectory()))
});
// src/host/traces/logs.ts
function findLogFiles({ id: sessionId, directory, getContents, moved }) {
	if (!directory) return [];
	const { paths: files, bytes, linkTargets } = getContents?.() ?? readDirectoryContents(directory);
	const findings = linkTargets.map((path) => {
		return {
			sessionId,
			key: path,
			bytes: 0,
			paths: [path],
			files: [],
			kept: { reason: "outside-dsh" }
		};
	});
	if (files.length > 0) findings.push({
		sessionId,
		key: directory,
		bytes,
		paths: [moved?.from?.path ?? directory],
		files
	});
	return findings;
}
var createDirectoryTrace = (kind, isSelected) => ({
	kind,
	stage: "log",
	async find({ subjects }) {
		const findings = [];
		for (const subject of subjects.filter(isSelected)) {
			findings.push(...findLogFiles(subject));
			await yieldIfDue();
		}
		return findings;
	},
	erase: (findings) => eraseEach(findings, ({ files }) => Promise.all(files.map(removePath)))
});
var createLogTrace = ({ home }) => ({
	...createDirectoryTrace("log", ({ isDeletedWithParent }) => !isDeletedWithParent),
	listCoveredPaths: () => [home.paths.sessions]
});
var createSubagentsTrace = () => createDirectoryTrace("subagents", ({ isDeletedWithParent }) => isDeletedWithParent === true);
var createRecreatedLogsTrace = () => ({
	kind: "log",
	stage: "after-stores",
	find: async ({ subjects, families }) => subjects.flatMap((subject) => {
		if (!subject.moved) return [];
		const candidatePaths = [subject.moved.from ?? [], families.getMember(subject.id).directories].flat().map(({ path }) => path);
		return [...new Set(candidatePaths)].filter((path) => statPath(path) && mayBeSameSession(subject, readHeader(path))).map((path) => ({
			sessionId: subject.id,
			key: path,
			bytes: 0,
			paths: [path]
		}));
	}),
	erase: (findings) => eraseEach(findings, ({ key }) => {
		throw new StepError("The session is still there, or DSH has brought it back.", key);
	})
});
var mayBeSameSession = ({ createdAt }, header) => createdAt === void 0 || header === void 0 || header.createdAt === createdAt;
var createLiveTrace = ({ stores }) => ({
	kind: "live",
	stage: "after-stores",
	find: async ({ subjects }) => subjects.flatMap((subject) => {
		const session = subject.moved ? stores.sessions.get(subject.id) : subject.session;
		return session && mayBeSameSession(subject, session.header) ? {
			sessionId: subject.id,
			key: "session",
			bytes: 0
		} : [];
	}),
	erase: () => Promise.reject(new StepError("DSH has opened the session again."))
});
// src/host/home/id-search.ts
var MAX_ENTRIES = 5e3;
var MAX_BYTES = 33554432;
var SMALL_FILE_BYTES = 262144;
var PACKAGE_DIRECTORIES = new Set([
	"node_modules",
	".plugin-manager",
	".plugin-market",
	"dsh-runtimes",
	"speech-to-text"
]);
var UUID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/g;
var HASH_PREFIX = /(?<![0-9a-f])[0-9a-f]{12}/g;
var MIN_DISTINCTIVE_LENGTH = 12;
var IdMatcher = class {
	#ids;
	#byUuid = new Map();
	#nonUuidIds = [];
	#byHash;
	constructor(ids) {
		this.#ids = ids;
		for (const id of ids) {
			const uuid = id.match(UUID)?.at(-1);
			const json = JSON.stringify(id);
			const quoted = Buffer.from(id.length < MIN_DISTINCTIVE_LENGTH ? json : json.slice(1, -1));
			if (uuid && [uuid, `session-${uuid}`].includes(id)) append(this.#byUuid, uuid, id);
			else this.#nonUuidIds.push({
				id,
				quoted,
				name: encodeId(id)
			});
		}
	}
	findInBytes(bytes) {
		const nonUuidMatches = this.#nonUuidIds.filter(({ quoted }) => bytes.includes(quoted)).map(({ id }) => id);
		return [...this.#findByUuid(bytes.toString("latin1")), ...nonUuidMatches];
	}
	findInName(fileName) {
		const stem = fileName.replace(/\.\w+$/, "");
		const nonUuidMatches = this.#nonUuidIds.filter(({ name }) => name.length < MIN_DISTINCTIVE_LENGTH ? name === stem || name === fileName : fileName.includes(name));
		const hashMatches = (fileName.match(HASH_PREFIX) ?? []).flatMap((prefix) => {
			this.#byHash ??= new Map(this.#ids.map((id) => [hashSha256(id).slice(0, prefix.length), id]));
			return this.#byHash.get(prefix) ?? [];
		});
		return [
			...this.#findByUuid(fileName),
			...nonUuidMatches.map(({ id }) => id),
			...hashMatches
		];
	}
	#findByUuid(text) {
		return (text.match(UUID) ?? []).flatMap((uuid) => this.#byUuid.get(uuid) ?? []);
	}
};
async function searchForIds(ids, roots, skippedPaths) {
	const matcher = new IdMatcher(ids);
	const { idsByPath: naming, unsearchedPaths: unsearched, files } = await searchNames(matcher, roots, skippedPaths);
	let remainingBytes = MAX_BYTES;
	for (const { path, size } of files.toSorted((a, b) => a.size - b.size)) {
		const result = size <= remainingBytes ? await searchBytes(matcher, path, size, remainingBytes) : void 0;
		if (result?.ids.size) naming.set(path, result.ids);
		else if (!result?.isComplete) unsearched.push(path);
		remainingBytes -= result?.byteCount ?? 0;
		await yieldIfDue();
	}
	return {
		idsByPath: naming,
		unsearchedPaths: unsearched
	};
}
async function searchNames(matcher, roots, skippedPaths) {
	const result = {
		idsByPath: new Map(),
		unsearchedPaths: []
	};
	const files = [];
	const paths = [...roots];
	for (const path of paths) {
		const name = basename(path);
		if (skippedPaths.has(path) || PACKAGE_DIRECTORIES.has(name)) continue;
		try {
			const matchedIds = matcher.findInName(name);
			const stats = statPath(path);
			if (stats && matchedIds.length > 0) result.idsByPath.set(path, new Set(matchedIds));
			else if (stats?.isFile()) files.push({
				path,
				size: stats.size
			});
			else if (stats?.isDirectory()) {
				const entries = listEntries(path);
				if (paths.length + entries.length > MAX_ENTRIES) result.unsearchedPaths.push(path);
				else paths.push(...entries.map((entry) => join(path, entry.name)));
			}
		} catch {
			result.unsearchedPaths.push(path);
		}
		await yieldIfDue();
	}
	return {
		...result,
		files
	};
}
async function searchBytes(matcher, path, size, remainingBytes) {
	const result = {
		ids: new Set(),
		byteCount: 0,
		isComplete: true
	};
	let tail = Buffer.alloc(0);
	try {
		const isSmall = size <= SMALL_FILE_BYTES && !isCompressed(path);
		for await (const chunk of isSmall ? [readFileSync(path)] : readLog(path, () => result.isComplete = false)) {
			const bytes = Buffer.concat([tail, chunk]);
			for (const id of matcher.findInBytes(bytes)) result.ids.add(id);
			tail = bytes.subarray(-2048);
			result.byteCount += chunk.length;
			if (result.byteCount > remainingBytes) return {
				...result,
				isComplete: false
			};
		}
		return result;
	} catch {
		return {
			...result,
			isComplete: statPath(path) === void 0
		};
	}
}
// src/host/traces/other-files.ts
var MAX_UNSEARCHED_PATHS = 20;
function listNonSessionPaths({ families: { snapshot }, ids }) {
	const directories = snapshot.directories.filter(({ id, header }) => id === void 0 || header?.id !== id && !ids.has(id));
	return [...snapshot.looseFiles, ...directories.map(({ path }) => path)];
}
var createOtherFilesTrace = ({ home: { paths }, listCoveredPaths, readOtherSessions }) => ({
	kind: "other-files",
	stage: "after-stores",
	async find(scope) {
		const ids = listOwnedIds(scope);
		const [sessionId, ...coOwnerIds] = ids;
		if (sessionId === void 0) return [];
		const searchRoots = [...[paths.home, ...paths.storages.startsWith(paths.home + sep) ? [] : [paths.storages]].flatMap((directory) => listNames(directory).map((name) => join(directory, name))), ...listNonSessionPaths(scope)];
		const { home: otherSessions } = await readOtherSessions();
		const otherRoots = otherSessions.roots.map((root) => join(paths.home, relative(resolveRealPath(paths.home), root)));
		const { idsByPath: naming, unsearchedPaths: unsearched } = await searchForIds(ids, searchRoots, new Set([...listCoveredPaths(), ...otherRoots]));
		for (const id of ids) {
			const directory = otherSessions.findDirectory(id);
			if (directory) naming.set(directory.path, new Set([id]));
		}
		const buildPathFields = (path) => ({
			key: path,
			paths: [path],
			bytes: 0
		});
		const matchFindings = [...naming].flatMap(([path, matchedIds]) => [...matchedIds].map((id) => ({
			...buildPathFields(path),
			sessionId: id,
			kept: { reason: "unrecognised" }
		})));
		const unsearchedFindings = (unsearched.length > MAX_UNSEARCHED_PATHS ? [paths.home] : unsearched).map((path) => ({
			...buildPathFields(path),
			sessionId,
			coOwnerIds,
			kept: { reason: "unsearched" }
		}));
		return [...matchFindings, ...unsearchedFindings];
	}
});
// src/host/traces/owned-resources.ts
var TEMP_DIRECTORIES_KIND = "temp-folders";
var createMadePluginsTrace = ({ stores }) => ({
	kind: "made-plugins",
	stage: "stores",
	listOwners: async () => stores.listDynamicPlugins().map(({ sessionId }) => sessionId),
	find: async ({ ids, ownsId }) => stores.listDynamicPlugins().filter(({ sessionId }) => ids.has(sessionId) && ownsId(sessionId)).map((plugin) => ({
		plugin,
		sessionId: plugin.sessionId,
		key: plugin.id,
		bytes: 0
	})),
	erase: (findings) => eraseEach(findings, ({ plugin }) => plugin.remove())
});
function createDocumentsTrace({ home }) {
	const getOutputDirectory = () => join(home.paths.home, "office-kit", "outputs");
	return {
		kind: "documents",
		stage: "stores",
		isKeyedById: true,
		listCoveredPaths: () => [getOutputDirectory()],
		async find({ ids, ownsId }) {
			const names = new Set(listNamesIfExists(getOutputDirectory()));
			return (names.size > 0 ? [...ids] : []).flatMap((sessionId) => {
				const name = `session-${hashSha256(sessionId).slice(0, 24)}`;
				const path = join(getOutputDirectory(), name);
				return names.has(name) && ownsId(sessionId) ? {
					sessionId,
					key: path,
					paths: [path],
					bytes: getPathSize(path)
				} : [];
			});
		},
		erase: (findings) => eraseEach(findings, ({ key }) => removePath(key))
	};
}
var buildPathFinding = (sessionId, path) => ({
	sessionId,
	key: path,
	paths: [path],
	bytes: getPathSize(path)
});
function createTempDirectoriesTrace({ stores, getTempDirectory }) {
	const listSandboxes = (id) => stores.listSandboxDirectories().filter(({ sessionId }) => sessionId === id);
	function listOwnedDirectories({ id, claims }) {
		const realPaths = [...claims.filter((claim) => claim.kind === TEMP_DIRECTORIES_KIND).map(({ ref }) => ref), ...listSandboxes(id).map(({ path }) => path)].flatMap((path) => readIfExists(() => realpathSync(path)) ?? []);
		return [...new Set(realPaths)].filter((path) => getTempDirectory().scratchDirectories.has(path));
	}
	function listAbandonedDirectories() {
		return [...getTempDirectory().scratchDirectories].flatMap((path) => {
			const stats = statPath(path);
			const birthTime = stats ? getBirthTime(stats) : 1e400;
			return birthTime < performance.timeOrigin && listNames(path).length > 0 ? {
				path,
				birthTime
			} : [];
		});
	}
	return {
		kind: TEMP_DIRECTORIES_KIND,
		stage: "stores",
		findClaimsInMemory: ({ id }) => listSandboxes(id).map(({ path }) => ({
			kind: TEMP_DIRECTORIES_KIND,
			ref: path
		})),
		async find({ subjects, ownsId }) {
			if (getTempDirectory().scratchDirectories.size === 0) return [];
			const abandonedDirectories = listAbandonedDirectories();
			return subjects.flatMap((subject) => {
				const { id, createdAt = 1e400, evidence } = subject;
				const ownedPaths = ownsId(id) ? listOwnedDirectories(subject) : [];
				const possiblyOwned = abandonedDirectories.filter(({ path, birthTime }) => !ownedPaths.includes(path) && isWithin(birthTime, {
					from: createdAt,
					to: evidence.writtenAt
				}));
				return [...ownedPaths.map((path) => buildPathFinding(id, path)), ...possiblyOwned.map(({ path }) => ({
					...buildPathFinding(id, path),
					kept: { reason: "owner-unknown" }
				}))];
			});
		},
		erase: (findings) => eraseEach(findings, ({ sessionId, key }) => {
			for (const sandbox of listSandboxes(sessionId)) sandbox.revoke();
			return removePath(key);
		})
	};
}
var createWorktreeTrace = () => ({
	kind: "worktree",
	stage: "log",
	find: async ({ subjects }) => subjects.flatMap(({ id: sessionId, evidence }) => [...evidence.worktrees].map((path) => {
		return {
			sessionId,
			key: path,
			bytes: 0,
			paths: [path],
			kept: { reason: "outside-dsh" }
		};
	}))
});
// src/host/traces/plugin-copies.ts
var CALL_TIMEOUT_MS = 5e3;
var copiesSchema = array(looseObject({
	sessionId: string(),
	key: optional(string()),
	bytes: optional(number()),
	path: optional(string())
}));
function createPluginTrace(plugin) {
	const { name, paths = [] } = plugin;
	async function callPlugin(callback, schema) {
		try {
			const result = Promise.resolve().then(callback);
			if (!await waitWithTimeout(CALL_TIMEOUT_MS, result)) throw new Error("It did not answer in time.");
			const { data, success } = schema.safeParse(await result);
			if (!success) throw new Error("Its answer is not of the documented shape.");
			return data;
		} catch (error) {
			throw new StepError(`The plugin "${name}" failed. ${error instanceof Error ? error.message : String(error)}`);
		}
	}
	return {
		kind: `plugin:${name}`,
		stage: "stores",
		isKeyedById: true,
		isOptional: true,
		listCoveredPaths: () => paths.map((path) => resolve(path)),
		listOwners: plugin.owners && (() => callPlugin(() => plugin.owners?.(), array(string()))),
		async find(scope) {
			const ownedIds = new Set(listOwnedIds(scope));
			return (ownedIds.size > 0 ? await callPlugin(() => plugin.find([...ownedIds]), copiesSchema) : []).filter(({ sessionId }) => ownedIds.has(sessionId)).map((copy) => {
				const { sessionId, key, bytes = 0, path } = copy;
				return {
					copy,
					sessionId,
					key: key ?? path ?? "",
					bytes,
					paths: path ? [path] : []
				};
			});
		},
		async erase(findings) {
			await callPlugin(() => plugin.erase(findings.map(({ copy }) => copy)), unknown());
		}
	};
}
// src/host/home/stores/search-index.ts
var IN_IDS = "IN (SELECT value FROM json_each(?))";
var buildDeleteStatements = (part) => [`DELETE FROM ${part}_docs WHERE session_id ${IN_IDS}`, `DELETE FROM ${part}_sessions WHERE id ${IN_IDS}`];
var SCRUB_SQL = "INSERT INTO persisted_docs (persisted_docs) VALUES ('optimize'); VACUUM";
var SCRUB_WORKER = `
  const { workerData: { path, ids, deletions, scrub } } = process.getBuiltinModule('node:worker_threads')
  const db = new (process.getBuiltinModule('node:sqlite').DatabaseSync)(path, { timeout: 5000 })
  try {
    for (const statement of deletions) db.prepare(statement).run(ids)
    db.exec(scrub)
    if (db.prepare('PRAGMA wal_checkpoint(TRUNCATE)').get().busy) throw new Error('The search index is in use.')
  } finally {
    db.close()
  }`;
function findIndexed(database, part) {
	return database.prepare(`SELECT id FROM ${part}_sessions`).all().map(({ id }) => String(id));
}
function findIndexedInFile(path) {
	const database = new (process.getBuiltinModule("node:sqlite")).DatabaseSync(path);
	try {
		return findIndexed(database, "persisted");
	} finally {
		database.close();
	}
}
function deleteFromIndex(database, part, ids) {
	for (const statement of buildDeleteStatements(part)) database.prepare(statement).run(JSON.stringify(ids));
}
async function scrubIndexFile(path, ids) {
	const workerData = {
		path,
		ids: JSON.stringify(ids),
		deletions: buildDeleteStatements("persisted"),
		scrub: SCRUB_SQL
	};
	await once(new Worker(SCRUB_WORKER, {
		eval: true,
		workerData,
		execArgv: ["--no-warnings"]
	}), "exit");
}
// src/host/traces/search-index.ts
function findIndexFile({ home }) {
	const path = home.paths.searchIndex;
	return path && statPath(path)?.size ? path : void 0;
}
var hasSearchIndex = (dsh) => findIndexFile(dsh) !== void 0 || dsh.stores.getSearchIndex().database !== void 0;
function listIndexedIds(dsh) {
	const { database } = dsh.stores.getSearchIndex();
	if (database) return new Set([...findIndexed(database, "persisted"), ...findIndexed(database, "temp.live")]);
	const file = findIndexFile(dsh);
	return new Set(file ? findIndexedInFile(file) : []);
}
var createSearchIndexTrace = (dsh) => ({
	kind: "search-index",
	stage: "slow",
	isKeyedById: true,
	alwaysErases: true,
	isOptional: true,
	listCoveredPaths() {
		const file = findIndexFile(dsh);
		return file ? [
			"",
			"-wal",
			"-shm",
			"-journal"
		].map((suffix) => file + suffix) : [];
	},
	listAffectedIds: ({ ids }) => hasSearchIndex(dsh) ? [...ids] : [],
	listOwners: async () => listIndexedIds(dsh),
	async find(scope) {
		const indexedIds = listIndexedIds(dsh);
		return listOwnedIds(scope).flatMap((sessionId) => indexedIds.has(sessionId) ? {
			sessionId,
			key: "rows",
			bytes: 0
		} : []);
	},
	erase(_findings, scope) {
		const index = dsh.stores.getSearchIndex();
		return index.runExclusively(async () => {
			const { database } = index;
			const file = findIndexFile(dsh);
			const ids = listOwnedIds(scope);
			if (database) deleteFromIndex(database, "temp.live", ids);
			if (file) await scrubIndexFile(file, ids);
			else if (database) deleteFromIndex(database, "persisted", ids);
		});
	}
});
// src/host/traces/stale-copies.ts
var ABANDONED_AFTER_MS = 2e3;
var POLL_INTERVAL_MS$2 = 25;
async function removeAbandonedCopy(path) {
	const initialStats = statPath(path);
	if (!initialStats) return;
	const ageMs = Math.max(0, Date.now() - initialStats.mtimeMs);
	const deadline = performance.now() + ABANDONED_AFTER_MS - ageMs;
	while (performance.now() < deadline && statPath(path)) await setTimeout$1(POLL_INTERVAL_MS$2);
	const finalStats = statPath(path);
	if (finalStats && getFileRevision(finalStats) !== getFileRevision(initialStats)) throw new StepError("A process is still writing the copy.", path);
	await removePath(path);
}
var createStaleCopiesTrace = ({ home }) => ({
	kind: "stale-copies",
	stage: "after-stores",
	listCoveredPaths: () => listTempCopies(home.paths),
	async listOwners() {
		const ids = [];
		for (const path of listTempCopies(home.paths)) for (const name of (await readTempCopy(path)).sessionNames) ids.push(parseJsonObject(`[${name}]`)?.[0] ?? "");
		return ids.filter(Boolean);
	},
	async find({ subjects }) {
		const findings = [];
		for (const path of listTempCopies(home.paths)) {
			const { names, bytes } = await readTempCopy(path);
			const matchingSubjects = subjects.filter(({ id, createdAt }) => names.has(JSON.stringify(id)) || names.has(`${createdAt}`));
			for (const [index, sessionId] of [...new Set(matchingSubjects.map(({ id }) => id))].entries()) findings.push({
				sessionId,
				key: path,
				paths: [path],
				bytes: index === 0 ? bytes : 0
			});
		}
		return findings;
	},
	erase: (findings) => forEachConcurrently(new Set(findings.map(({ key }) => key)), removeAbandonedCopy)
});
// src/host/traces/tables.ts
async function readRows$1(dsh, spec, ids, ownRevision) {
	const { rowFiles } = dsh.home;
	const table = dsh.stores.getTable(spec);
	await table?.waitForWrites();
	const isSelected = (id) => id !== void 0 && id !== "" && (!ids || ids.has(id));
	const rows = [];
	const loadedEntries = ids && !spec.getOwner ? [...ids].map((id) => [id, table?.get(id)]) : table?.entries() ?? [];
	for (const [key, row] of loadedEntries) {
		if (!row || !isSelected(spec.getOwner ? spec.getOwner(row) : key)) continue;
		rows.push({
			location: "open",
			...summarizeRow(spec, key, row)
		});
	}
	for (const { key, path, isCopy } of spec.getOwner ? [] : rowFiles.listRecordFiles(spec)) {
		if (!isSelected(key) || !isCopy && table?.get(key)) continue;
		rows.push({
			sessionId: key,
			key,
			bytes: getPathSize(path),
			location: "record-file",
			path
		});
	}
	const writesStoreFile = table && (table.isSingleFile ?? !statPath(rowFiles.getRecordDirectory(spec)));
	const hasAllRows = ids && !spec.getOwner && [...ids].every((id) => table?.get(id));
	if (writesStoreFile && (hasAllRows || rowFiles.getRevision(spec) === ownRevision)) return rows;
	for (const row of await rowFiles.readStoreRows(spec)) if (isSelected(row.sessionId) && !(writesStoreFile && table.get(row.key))) rows.push({
		...row,
		location: "store-file"
	});
	return rows;
}
function createRowTrace(kind, dsh, spec, { requiredCapability, deleteOpenRows } = {}) {
	const getKeys = (rows) => rows.map(({ key }) => key);
	const { rowFiles } = dsh.home;
	let ownRevision;
	return {
		kind,
		stage: "stores",
		isKeyedById: true,
		listCoveredPaths: () => [rowFiles.getStoreFile(spec), rowFiles.getRecordDirectory(spec)],
		listOwners: async () => (await readRows$1(dsh, spec)).map(({ sessionId }) => sessionId),
		find: async ({ ids, ownsId }) => (await readRows$1(dsh, spec, ids, ownRevision)).filter(({ sessionId, createdAt }) => ownsId(sessionId, createdAt)).map((row) => {
			const { sessionId, createdAt, location, key, bytes, path } = row;
			return {
				row,
				sessionId,
				createdAt,
				key: path ?? `${location}#${key}`,
				bytes,
				paths: path ? [path] : [],
				requiredCapability
			};
		}),
		async erase(findings) {
			const rows = findings.map(({ row }) => row);
			const { open: openRows, "store-file": storeFileRows, "record-file": recordFileRows = [] } = Object.groupBy(rows, ({ location }) => location);
			const table = dsh.stores.getTable(spec);
			if (openRows) {
				await (deleteOpenRows ? deleteOpenRows(openRows) : table?.delete(getKeys(openRows)));
				ownRevision = rowFiles.getRevision(spec);
			}
			if (storeFileRows) {
				const editStoreFile = () => deleteFromStoreFile(rowFiles.getStoreFile(spec), spec.table, getKeys(storeFileRows));
				await (table ? table.runExclusively(editStoreFile) : editStoreFile());
			}
			await forEachConcurrently(recordFileRows.flatMap(({ path }) => path ?? []), removePath);
		}
	};
}
var createProjectionCacheTrace = (dsh) => createRowTrace("projection-cache", dsh, PROJECTION_CACHE);
var createFeedbackTrace = (dsh) => createRowTrace("feedback", dsh, FEEDBACK);
var createSchedulesTrace = (dsh) => createRowTrace("schedules", dsh, SCHEDULES, {
	requiredCapability: "schedules",
	deleteOpenRows: dsh.stores.deleteSchedules
});
// src/host/home/marks.ts
var FORMAT_VERSION$1 = 1;
var EXTENSION = ".json";
var timestampSchema = int().check(_gte(0));
var commonFields = {
	createdAt: optional(number()),
	at: timestampSchema
};
var SCHEMAS = {
	trash: object({
		...commonFields,
		revision: string().check(_regex(REVISION_PATTERN)),
		place: int(),
		wasArchived: boolean(),
		wasPinned: boolean(),
		wasKept: optional(boolean()),
		activityTimes: optional(array(number())),
		ruleRunAt: optional(timestampSchema)
	}),
	kept: object(commonFields),
	restored: object(commonFields),
	opened: object(commonFields),
	due: object({
		...commonFields,
		periodEndsAt: timestampSchema,
		trashFileId: string()
	})
};
var MARK_KINDS = Object.keys(SCHEMAS);
var getPluginDirectory = ({ home }) => join(home, PLUGIN_DIRECTORY);
var getMarkPath = (paths, kind, id) => join(getPluginDirectory(paths), kind, encodeId(id) + EXTENSION);
function readPluginFile(path, schema) {
	try {
		const stats = statPath(path);
		if (!stats) return void 0;
		const stored = stats.isFile() ? JSON.parse(readFileSync(path, "utf8")) : {};
		return stored.format === FORMAT_VERSION$1 ? schema.parse(stored) : "unreadable";
	} catch {
		return "unreadable";
	}
}
async function writePluginFile(path, value) {
	makeDirectory(dirname(path));
	await replaceFile(path, `${JSON.stringify({
		format: FORMAT_VERSION$1,
		...value
	})}\n`);
}
var readMark = (paths, kind, id) => readPluginFile(getMarkPath(paths, kind, id), SCHEMAS[kind]);
function readSessionMark(paths, kind, { id, header }) {
	const mark = readMark(paths, kind, id);
	if (typeof mark !== "object" || !header || mark.createdAt === void 0) return mark;
	return mark.createdAt === header.createdAt ? mark : void 0;
}
var writeMark = (paths, kind, id, mark) => writePluginFile(getMarkPath(paths, kind, id), mark);
var removeMark = (paths, kind, id) => removePathSync(getMarkPath(paths, kind, id));
var listMarkedIds = (paths, kind) => listNamesIfExists(join(getPluginDirectory(paths), kind)).filter((name) => name.endsWith(EXTENSION)).flatMap((name) => decodeId(name.slice(0, -5)) ?? []);
function createMarkFilter(paths, kind) {
	try {
		const ids = new Set(listMarkedIds(paths, kind));
		return (id) => ids.has(id);
	} catch {
		return () => true;
	}
}
function removeAbandonedWrites(paths) {
	const pluginDirectory = getPluginDirectory(paths);
	for (const directory of [pluginDirectory, ...MARK_KINDS.map((kind) => join(pluginDirectory, kind))]) removeAbandonedTempFiles(directory);
}
// src/host/traces/workspace.ts
function buildFindings({ archived, workspaceBySessionId, pinned }, isOnlyOnDisk) {
	const buildMarkFinding = (part, sessionId) => {
		return {
			sessionId,
			key: part,
			part,
			bytes: 0,
			requiredCapability: "restore",
			isOnlyOnDisk
		};
	};
	return [
		...[...archived].map((sessionId) => buildMarkFinding("archive-mark", sessionId)),
		...[...workspaceBySessionId].map(([sessionId, { id }]) => ({
			sessionId,
			key: id,
			part: "seat",
			bytes: 0,
			requiredCapability: "workspace",
			isOnlyOnDisk
		})),
		...[...pinned].map((sessionId) => buildMarkFinding("pin", sessionId))
	];
}
var subtractMembership = ({ archived, workspaceBySessionId, pinned }, other) => ({
	archived: excludeAll(archived, other.archived),
	workspaceBySessionId: new Map([...workspaceBySessionId].filter(([sessionId, { id }]) => other.workspaceBySessionId.get(sessionId)?.id !== id)),
	pinned: excludeAll(pinned, other.pinned)
});
var getSessionIds = (findings) => new Set(findings.map(({ sessionId }) => sessionId));
function createWorkspaceTrace({ home: { paths }, stores: { workspaces } }) {
	async function findMemberships(ids) {
		const onDisk = buildMembership(await readWorkspaceFile(paths), ids);
		const inMemory = await workspaces.getMembership(ids);
		return [...buildFindings(inMemory, false), ...buildFindings(subtractMembership(onDisk, inMemory), true)];
	}
	return {
		kind: "workspace",
		stage: "stores",
		isKeyedById: true,
		parts: [
			"archive-mark",
			"seat",
			"pin"
		],
		listCoveredPaths: () => [getWorkspaceFile(paths)],
		listOwners: async () => getSessionIds(await findMemberships()),
		find: async ({ ids, ownsId }) => (await findMemberships(ids)).filter(({ sessionId }) => ownsId(sessionId)),
		async erase(findings) {
			const { memberships, marks, onDisk } = Object.groupBy(findings, ({ part, isOnlyOnDisk }) => isOnlyOnDisk ? "onDisk" : part === "seat" ? "memberships" : "marks");
			if (memberships) await workspaces.detachSessions(getSessionIds(memberships));
			if (marks) await workspaces.clearArchiveAndPins(getSessionIds(marks));
			if (onDisk) await workspaces.runExclusively(() => removeFromWorkspaceFile(paths, getSessionIds(onDisk)));
		}
	};
}
var createMarksTrace = ({ home: { paths } }) => ({
	kind: "marks",
	stage: "stores",
	isKeyedById: true,
	listCoveredPaths: () => [getPluginDirectory(paths)],
	listOwners: async () => MARK_KINDS.flatMap((kind) => listMarkedIds(paths, kind)),
	find: async ({ ids, ownsId }) => MARK_KINDS.flatMap((kind) => listMarkedIds(paths, kind).flatMap((sessionId) => {
		const mark = ids.has(sessionId) ? readMark(paths, kind, sessionId) : void 0;
		const createdAt = typeof mark === "object" ? mark.createdAt : void 0;
		if (!mark || !ownsId(sessionId, createdAt)) return [];
		const path = getMarkPath(paths, kind, sessionId);
		return {
			sessionId,
			createdAt,
			key: path,
			paths: [path],
			bytes: getPathSize(path)
		};
	})),
	erase: (findings) => eraseEach(findings, ({ key }) => removePath(key))
});
// src/host/traces/registry.ts
var REGISTRY = [
	createLogTrace,
	createRecreatedLogsTrace,
	createSubagentsTrace,
	createLiveTrace,
	createWorkspaceTrace,
	createMarksTrace,
	createProjectionCacheTrace,
	createFeedbackTrace,
	createSchedulesTrace,
	createStaleCopiesTrace,
	createSearchIndexTrace,
	createSpillTrace,
	createCommandOutputTrace,
	createAttachmentsTrace,
	createLostUploadsTrace,
	createProviderUploadsTrace,
	createDocumentsTrace,
	createTempDirectoriesTrace,
	createMadePluginsTrace,
	createWorktreeTrace,
	createOtherFilesTrace
];
function createTraces({ home, stores }) {
	let tempDirectory;
	let otherSessions;
	const context = {
		home,
		stores,
		getTempDirectory: () => tempDirectory ??= new TempDirectory(home.paths),
		readOtherSessions: () => otherSessions ??= home.otherRoots.read(),
		listCoveredPaths: () => traces.flatMap((trace) => trace.listCoveredPaths?.() ?? [])
	};
	const traces = [...REGISTRY.map((createTrace) => createTrace(context)), ...[...stores.pluginTraces].map(createPluginTrace)];
	return traces.map((trace) => trace.isKeyedById ? guardSharedIds(trace, context) : trace);
}
function getReasonToKeep(otherSessions, id, createdAt) {
	const path = otherSessions.findDirectory(id, createdAt)?.path;
	if (path) return {
		reason: "shared",
		fault: {
			message: "Another sessions root has a session with this id.",
			path
		}
	};
	return otherSessions.errors[0] && {
		reason: "unchecked",
		fault: describeError(otherSessions.errors[0])
	};
}
function guardSharedIds(trace, { readOtherSessions }) {
	const { erase } = trace;
	return {
		...trace,
		async find(scope) {
			const findings = await trace.find(scope);
			if (findings.length === 0) return findings;
			const { home } = await readOtherSessions();
			return findings.map((finding) => {
				const kept = finding.kept ?? getReasonToKeep(home, finding.sessionId, finding.createdAt);
				return kept ? {
					...finding,
					kept
				} : finding;
			});
		},
		erase: erase && (async (findings, scope) => {
			const { home } = await readOtherSessions();
			const ownsId = (id, createdAt) => scope.ownsId(id, createdAt) && !getReasonToKeep(home, id, createdAt);
			return erase(findings, {
				...scope,
				ownsId
			});
		})
	};
}
// src/host/traces/scan.ts
var DISK_READER = {
	statFiles: statSessionFiles,
	readEvidence: ({ path }) => readEvidence(path)
};
var buildIdOnlySubject = ({ id, header }) => ({
	id,
	createdAt: header?.createdAt,
	evidence: createEmptyEvidence(),
	claims: []
});
function buildLiveSubjects(traces, members, isDeletedWithParent, reader = DISK_READER) {
	return mapConcurrently(members.flatMap((member) => {
		const directories = member.directories.map((directory) => directory.link ? void 0 : directory);
		return (directories.length > 0 ? directories : [void 0]).map((directory) => ({
			member,
			directory
		}));
	}), async ({ member, directory }) => {
		const { id, header, session } = member;
		const evidence = directory ? await reader.readEvidence(directory).catch(createEmptyEvidence) : createEmptyEvidence();
		const subject = {
			id,
			createdAt: header?.createdAt,
			isDeletedWithParent: isDeletedWithParent(id),
			directory: directory?.path,
			getContents: directory && (() => reader.statFiles(directory)),
			session,
			evidence,
			claims: []
		};
		const memoryClaims = session ? traces.flatMap((trace) => trace.findClaimsInMemory?.(session) ?? []) : [];
		subject.claims = [...await findClaimsInLog(traces, subject), ...memoryClaims];
		return subject;
	});
}
async function findClaimsInLog(traces, subject) {
	let claims = [];
	for (const trace of traces) if (trace.findClaimsInLog) claims = claims.concat(await trace.findClaimsInLog(subject));
	return claims;
}
function buildLiveScope(subjects, families) {
	const ids = new Set(getIds(subjects));
	return {
		subjects,
		ids,
		liveIds: ids,
		families,
		ownsId: () => true
	};
}
async function scanTraces(traces, scope) {
	return (await Promise.all(traces.map(async (trace) => (await trace.find(scope)).map((finding) => ({
		kind: trace.kind,
		...finding
	}))))).flat();
}
async function findBySessionIds(traces, members, families) {
	const scope = buildLiveScope(members.map(buildIdOnlySubject), families);
	const findInTrace = (trace) => scanTraces([trace], scope).catch((error) => {
		if (!trace.isOptional) throw error;
		return members.map(({ id }) => ({
			kind: trace.kind,
			sessionId: id,
			key: "unknown",
			bytes: 0
		}));
	});
	return (await Promise.all(traces.filter(({ listOwners, isOptional }) => listOwners ?? isOptional).map(findInTrace))).flat().filter(({ kept }) => kept?.reason !== "shared");
}
// src/host/queries/inventory.ts
async function readTraceInventory(dsh, signal) {
	const families = await FamilyIndex.read(dsh);
	const reader = {
		statFiles: memoize(statSessionFiles),
		readEvidence: (directory) => dsh.home.digests.readEvidence(directory)
	};
	const digests = await readAllDigests(dsh.home, families.snapshot, signal, reader.statFiles);
	const traces = createTraces(dsh).filter(({ erase }) => erase);
	const members = families.listMembers();
	const subagentIds = new Set(members.filter(({ header }) => isSubagent(header)).map(({ id }) => id));
	const scope = buildLiveScope(await buildLiveSubjects(traces, members, (id) => subagentIds.has(id), reader), families);
	const errors = [];
	return {
		families,
		digests,
		findings: (await Promise.all(traces.map((trace) => scanTraces([trace], scope).catch((error) => {
			errors.push(describeError(error));
			return [];
		})))).flat(),
		errors
	};
}
// src/host/queries/stray-files.ts
var MIN_STRAY_AGE_MS = 36e5;
var getModifiedAt = ({ key }) => statPath(key)?.mtimeMs ?? 1e400;
async function findOwnedByOtherRoots(dsh, traces) {
	const { home, originals } = await dsh.home.otherRoots.read();
	const findings = [];
	for (const snapshot of [...home.snapshots, ...originals.snapshots]) {
		const families = new FamilyIndex(snapshot, {
			get: () => void 0,
			list: () => []
		});
		const subjects = await buildLiveSubjects(traces, families.listMembers(), () => false);
		findings.push(await scanTraces(traces, buildLiveScope(subjects, families)));
	}
	return findings.flat();
}
function createHomeFilter({ home: { paths } }) {
	const home = resolveRealPath(paths.home);
	const instanceRecords = readInstanceRecords(home).records.filter((record) => !isFromOriginalHome(record, home)).map((record) => rebaseRecord(record, home));
	return (path) => isInside(path, home) || isInside(path, paths.attachments) || instanceRecords.some((record) => isCreatedByRun(path, record));
}
async function prepareStrayScan(dsh, references, signal, isSelected = () => true) {
	const { families, digests, findings, errors } = await readTraceInventory(dsh, signal);
	const fileTraces = createTraces(dsh).filter(({ claimAllFiles }) => claimAllFiles);
	const claimedFiles = [...findings, ...await findOwnedByOtherRoots(dsh, fileTraces)];
	const belongsToHome = createHomeFilter(dsh);
	const ownedPaths = new Set(claimedFiles.filter(({ kept }) => kept?.reason !== "owner-unknown").map(({ key }) => key));
	const isStray = (finding) => isSelected(finding.key) && !finding.kept && !ownedPaths.has(finding.key) && belongsToHome(finding.key) && getModifiedAt(finding) < Date.now() - MIN_STRAY_AGE_MS && !mayStillBeWritten(finding.key);
	const claims = fileTraces.flatMap((trace) => trace.claimAllFiles?.() ?? []);
	const placeholderSubject = {
		id: "",
		createdAt: void 0,
		evidence: createEmptyEvidence(),
		claims
	};
	const [firstError] = [...digests.readErrors, ...errors];
	return {
		traces: fileTraces.map((trace) => ({
			...trace,
			find: async (scope) => (await trace.find(scope)).filter(isStray)
		})),
		scope: {
			...buildLiveScope([placeholderSubject], families),
			references
		},
		error: claims.length > 0 ? firstError : void 0
	};
}
async function findStrayFiles({ traces, scope }) {
	return (await scanTraces(traces, scope)).map((file) => ({
		kind: file.kind,
		path: file.key,
		bytes: file.bytes,
		modifiedAt: getModifiedAt(file)
	})).sort((a, b) => b.bytes - a.bytes);
}
async function listStrayFiles(dsh, signal) {
	using references = new ReferenceIndex(dsh, signal);
	try {
		const scan = await prepareStrayScan(dsh, references, signal);
		return {
			files: scan.error ? [] : await findStrayFiles(scan),
			withheld: scan.error ?? references.error ?? references.originalsError
		};
	} catch (error) {
		signal.throwIfAborted();
		return {
			files: [],
			withheld: describeError(error)
		};
	}
}
// src/host/commands/remove-files.ts
async function removeStrayFiles(dsh, paths, signal) {
	using references = new ReferenceIndex(dsh, signal);
	const remainingPaths = new Set(paths);
	const scan = await prepareStrayScan(dsh, references, signal, (path) => remainingPaths.has(path));
	const strayFiles = scan.error ? [] : await findStrayFiles(scan);
	const results = strayFiles.length > 0 ? await Promise.all(scan.traces.map((trace) => eraseTrace(trace, scan.scope))) : [];
	const errorsByPath = new Map(results.flat().map((result) => [result.key, result.fault]));
	const removed = strayFiles.filter(({ path }) => !statPath(path));
	for (const { path } of removed) remainingPaths.delete(path);
	return {
		removed,
		kept: [...remainingPaths].map((path) => {
			const error = errorsByPath.get(path) ?? errorsByPath.get(void 0) ?? scan.error ?? references.error;
			if (error) return {
				...error,
				path,
				reason: "failed"
			};
			return {
				path,
				reason: "not-stray",
				message: "The path is not, or is no longer, an unreferenced file."
			};
		})
	};
}
// src/host/commands/remove-workspace.ts
async function removeWorkspace(dsh, rowReader, workspaceId) {
	const { workspaceBySessionId } = await dsh.stores.workspaces.getMembership();
	const families = await FamilyIndex.read(dsh);
	const members = [...workspaceBySessionId].filter(([, { id }]) => id === workspaceId).map(([id]) => families.getMember(id));
	if (!members.every(sessionExists)) families.snapshot.assertComplete();
	if (!(await rowReader.readRows(members.filter(sessionExists), families)).every(({ blank }) => blank)) throw new RequestError("workspace-in-use", "The workspace still has sessions.");
	return dsh.stores.workspaces.remove(workspaceId);
}
// src/host/commands/restore.ts
async function restoreSessions(dsh, trash, sessionIds, undo) {
	const { workspaces } = dsh.stores;
	const { restore: capabilityError } = await dsh.getCapabilityErrors();
	if (capabilityError) throw capabilityError;
	await workspaces.assertArchiveCurrent().catch(throwUnreadable);
	const families = await FamilyIndex.read(dsh);
	const members = families.getExistingMembers(new Set(sessionIds));
	const { archived } = await workspaces.getMembership(new Set(getIds(members)));
	const archiveIndexes = await trash.getArchiveIndexes();
	const sessions = await mapConcurrently([...archived], async (id) => {
		const family = families.getFamily(id);
		return {
			id,
			member: family[0],
			mark: await trash.readValidMark(family, archiveIndexes)
		};
	});
	const untrashed = sessions.filter(({ mark }) => mark);
	const restored = undo ? untrashed.filter(({ mark }) => !mark?.wasArchived) : sessions;
	if (undo) await trash.markKept(untrashed.filter(({ mark }) => mark?.wasKept).map(({ member }) => member));
	await trash.markRestored((undo ? untrashed : sessions).map(({ member }) => member));
	if (restored.length > 0) await workspaces.unarchive(new Set(getIds(restored)));
	await workspaces.pin(new Set(getIds(restored.filter(({ mark }) => mark?.wasPinned))));
	const missingDirectories = restored.flatMap(({ id: sessionId, member }) => {
		const path = member.header?.cwd;
		return path === void 0 || existsSync(path) ? [] : {
			sessionId,
			path
		};
	});
	return {
		sessionIds: getIds(members),
		restored: getIds(restored),
		untrashed: getIds(untrashed),
		missingFolders: missingDirectories
	};
}
// src/host/sessions/revision.ts
var RADIX = 36;
var TRASH_FLAG = "2";
function statSession({ directories }) {
	const directoryStats = directories.map(statSessionFiles);
	return {
		bytes: directoryStats.reduce((sum, files, index) => sum + (directories[index]?.link ? 0 : files.bytes), 0),
		log: directoryStats[0]?.log,
		generations: directoryStats[0]?.generations ?? []
	};
}
var getCreatedAt$1 = ({ header }) => header && Math.max(0, Math.floor(header.createdAt));
var sumLogBytes = (stats) => sumBy(stats, ({ log }) => log?.stats.size ?? 0);
function buildRevision(stores, root, { archived, running, stats }) {
	const eventCount = (root.session && stores.sessions.getEvents(root.session)?.length) ?? 0;
	const logBytes = sumLogBytes(stats.slice(0, 1));
	const subagentBytes = sumLogBytes(stats.slice(1));
	return [
		getCreatedAt$1(root) ?? 0,
		Number(archived),
		Number(running),
		logBytes,
		eventCount,
		subagentBytes
	].map((field) => field.toString(RADIX)).join(".");
}
var withTrashFlag = (revision, { dueAt }) => dueAt === null ? revision : revision.split(".").with(1, TRASH_FLAG).join(".");
var getIdsSeenInTrash = (ids, revisions = []) => new Set(ids.filter((_, index) => revisions[index]?.split(".")[1] === TRASH_FLAG));
function parseRevision(revision) {
	const [createdAt = 0, archived, running, logBytes = 0, eventCount = 0, subagentBytes = 0] = revision.split(".").map((field) => Number.parseInt(field, RADIX));
	return {
		createdAt,
		archived: archived !== 0,
		running: running === 1,
		logBytes,
		eventCount,
		subagentBytes
	};
}
var isUseEvent = (event, { running }) => event.type === "turn/start" ? !running : isUserAction(event);
var createChangedError = () => new RequestError("session-changed", "The session was used, renamed, restored or replaced meanwhile.");
var RevisionGuard = class {
	#stores;
	#expected;
	constructor(stores, revision) {
		this.#stores = stores;
		this.#expected = revision === null ? void 0 : parseRevision(revision);
	}
	assertUnchanged([root, ...subagents]) {
		const expected = this.#expected;
		if (!sessionExists(root)) return void 0;
		if (!expected || (getCreatedAt$1(root) ?? expected.createdAt) !== expected.createdAt) throw createChangedError();
		if (expected.archived && !this.#stores.workspaces.isArchived(root.id)) throw createChangedError();
		if (!expected.running && sumLogBytes(subagents.map(statSession)) > expected.subagentBytes) throw createChangedError();
		const events = root.session && this.#stores.sessions.getEvents(root.session);
		if (events?.length && expected.eventCount === 0) return this.#assertNoAppendedUse(root, expected, events.length);
		if (events?.slice(expected.eventCount).some((event) => isUseEvent(event, expected))) throw createChangedError();
		if (root.session && expected.running) return void 0;
		return sumLogBytes([statSession(root)]) === expected.logBytes ? void 0 : this.#assertNoAppendedUse(root, expected, expected.eventCount);
	}
	async hasChanged(family) {
		try {
			await this.assertUnchanged(family);
			return false;
		} catch {
			return true;
		}
	}
	async #assertNoAppendedUse(root, expected, currentEventCount) {
		try {
			if (root.session && currentEventCount > expected.eventCount) await this.#stores.sessions.flush([root.session]);
			const { path = "", stats } = statSession(root).log ?? {};
			const size = stats?.size ?? 0;
			if (size < expected.logBytes) throw createChangedError();
			for await (const { records } of size > expected.logBytes ? readRecords(path, { start: expected.logBytes }) : []) for (const record of records) {
				const event = parseRawRecord(record);
				if (event && (event.seq ?? 1e400) >= expected.eventCount && isUseEvent(event, expected)) throw createChangedError();
			}
			expected.logBytes = size;
			expected.eventCount = currentEventCount;
		} catch {
			throw createChangedError();
		}
	}
};
function createRevisionGuards(stores, ids, revisions = []) {
	return new Map(revisions.map((revision, index) => [ids[index] ?? "", new RevisionGuard(stores, revision)]));
}
// src/protocol/activity.ts
var needsStopping = ({ kind }) => ![
	"terminal",
	"plugin",
	"unknown"
].includes(kind);
// src/host/purge/manifest.ts
var FORMAT_VERSION = 1;
var NEWER_FORMAT_MESSAGE = "A newer release of the plugin began this purge, and has to finish it.";
var manifestSchema = object({
	createdAt: optional(number()),
	parentId: optional(string()),
	claims: array(object({
		kind: string(),
		ref: string(),
		via: optional(string()),
		uncertain: optional(boolean()),
		during: optional(object({
			from: number(),
			to: number()
		}))
	}))
});
var getManifestPath = (directory) => join(directory, MANIFEST_NAME);
function readRawManifest(directory) {
	const path = getManifestPath(directory);
	return statPath(path)?.isFile() ? parseJsonObject(readFileSync(path, "utf8")) : void 0;
}
var hasNewerFormat = (directory) => (readRawManifest(directory)?.format ?? FORMAT_VERSION) !== FORMAT_VERSION;
function readManifest(directory) {
	const rawManifest = readRawManifest(directory);
	if (rawManifest && rawManifest.format !== FORMAT_VERSION) throw new StepError(NEWER_FORMAT_MESSAGE, getManifestPath(directory));
	return manifestSchema.safeParse(rawManifest).data;
}
async function writeManifest(directory, { createdAt, parentId, claims }) {
	const path = getManifestPath(directory);
	const text = JSON.stringify({
		format: FORMAT_VERSION,
		createdAt,
		parentId,
		claims
	});
	if (statPath(path)) return replaceFile(path, text);
	try {
		prepareFile(path);
		if (claims.length > 0) await writeFile(path, text, {
			mode: 384,
			flush: true
		});
		else writeFileSync(path, text, { mode: 384 });
	} catch (error) {
		ignoreMissing(error);
	}
}
async function addClaims(directory, claims) {
	if (claims.length === 0 || !directory || directory.link) return;
	try {
		await writeManifest(directory.path, { claims: [...readManifest(directory.path)?.claims ?? [], ...claims] });
	} catch (error) {
		reportUnexpected(error);
	}
}
// src/host/purge/plan.ts
async function planPurge(request, dsh) {
	const capabilityErrors = await dsh.getCapabilityErrors();
	const blockingError = capabilityErrors.storage ?? capabilityErrors["search-index"];
	if (blockingError) throw blockingError;
	const families = await FamilyIndex.readVerified(dsh, request.ids);
	const members = [...request.ids].flatMap((id) => families.getFamily(id));
	const traces = createTraces(dsh);
	const findings = await findBySessionIds(members.every(sessionExists) ? traces.filter(({ isOptional }) => !isOptional) : traces, members, families).catch(throwUnreadable);
	return {
		request,
		families,
		kinds: traces.map(({ kind }) => kind),
		capabilityErrors,
		findingsById: Map.groupBy(findings, ({ sessionId }) => sessionId)
	};
}
function isKnownId(root, { families, findingsById }, dsh) {
	if (sessionExists(root)) return true;
	if (!families.snapshot.isEmpty || findingsById.has(root.id)) families.snapshot.assertComplete();
	assertNotInDatabase(root, families, dsh);
	return findingsById.has(root.id);
}
function assertErasable(member, { families, findingsById, capabilityErrors }, dsh) {
	const { id, directories, session } = member;
	assertNotInDatabase(member, families, dsh);
	const linkedDirectory = directories.find(({ link }) => link === "project");
	if (linkedDirectory) throw new RequestError("linked-folder", "The session's project directory is a link to a path outside DSH's directories.", { path: linkedDirectory.project });
	for (const { requiredCapability } of findingsById.get(id) ?? []) if (requiredCapability && capabilityErrors[requiredCapability]) throw capabilityErrors[requiredCapability];
	if (session && capabilityErrors.release) throw capabilityErrors.release;
	if (session && !dsh.control.canRelease(session)) throw new RequestError("restart-required", "The open session's teardown was not found. Restart DSH, and delete it without opening it.");
}
function assertNotInDatabase({ id }, { snapshot }, { home }) {
	if (!snapshot.hasDatabase || !isInDatabase(home.paths.sessions, id)) return;
	throw new RequestError("unsupported-backend", "DSH's SQLite store has a copy of the session, which can't be deleted.");
}
// src/host/purge/work-stopper.ts
var POLL_INTERVAL_MS$1 = 20;
var createStopTimeoutError = (activity) => new RequestError("session-active", "The session has running work that did not stop in time.", { activity });
function createConsentFilter(stop) {
	const allowedIds = new Set(Array.isArray(stop) ? stop : []);
	return (id) => stop === true || allowedIds.has(id);
}
var WorkStopper = class {
	#work;
	#deadline;
	#outputPaths;
	#wasStopRequested;
	constructor(work, timeoutMs) {
		this.#outputPaths = [];
		this.#wasStopRequested = false;
		this.stoppedActivity = [];
		this.#work = work;
		this.#deadline = performance.now() + timeoutMs;
	}
	drainOutputs() {
		return this.#outputPaths.splice(0);
	}
	recordActivity(activity) {
		this.stoppedActivity.push(...activity.filter(({ kind }) => !this.stoppedActivity.some((recorded) => recorded.kind === kind)));
	}
	async stop(familyIds, activity) {
		const remainingMs = Math.ceil(this.#deadline - performance.now());
		if (remainingMs <= 0) throw createStopTimeoutError(activity);
		if (this.#work.getCurrentActivity(familyIds).some(needsStopping)) {
			const interruption = this.#work.interrupt(familyIds, remainingMs);
			if (!await waitWithTimeout(remainingMs, interruption)) throw createStopTimeoutError(activity);
			this.#outputPaths.push(...await interruption);
		} else if (this.#wasStopRequested) await setTimeout$1(POLL_INTERVAL_MS$1);
		else {
			this.#wasStopRequested = true;
			if (!await waitWithTimeout(remainingMs, this.#work.stopRemaining(familyIds))) throw createStopTimeoutError(activity);
		}
	}
};
// src/host/purge/family-commit.ts
var RELEASE_TIMEOUT_MS = 4e3;
var FamilyCommit = class {
	#rootId;
	#options;
	#context;
	#stopper;
	#deadline;
	#unlockById = new Map();
	#releasedSessions = new Map();
	#claims = [];
	#isReportedIdle = false;
	constructor(rootId, options, context) {
		const { stopTimeoutMs } = context.plan.request;
		this.#rootId = rootId;
		this.#options = options;
		this.#context = context;
		this.#stopper = new WorkStopper(context.dsh.work, stopTimeoutMs);
		this.#deadline = performance.now() + stopTimeoutMs + RELEASE_TIMEOUT_MS;
	}
	async run() {
		try {
			return await retryWhileBusy(async () => {
				for (;;) {
					const family = this.#getValidatedFamily();
					const step = this.#startNextStep(family);
					if (!step) return this.#moveFamily(family);
					await step;
					await yieldIfDue();
				}
			});
		} catch (error) {
			for (const { undo } of this.#releasedSessions.values()) undo();
			throw toRequestError("commit-failed", error);
		} finally {
			for (const unlock of this.#unlockById.values()) await unlock().catch(reportUnexpected);
		}
	}
	#getValidatedFamily() {
		const { dsh, plan, getFamilies } = this.#context;
		const family = this.#options.includesSubagents ? getFamilies().getFamily(this.#rootId) : [getFamilies().getMember(this.#rootId)];
		this.#options.assertStillSelected?.(family[0]);
		for (const member of family) assertErasable(member, plan, dsh);
		return family;
	}
	#startNextStep(family) {
		const { control, work } = this.#context.dsh;
		const closedMembers = family.filter(({ session }) => !session);
		const pendingOperations = closedMembers.flatMap(({ id }) => control.listPendingOperations(id));
		if (pendingOperations.length > 0) return this.#waitWithinDeadline(Promise.allSettled(pendingOperations));
		const revisionCheck = this.#options.revisionGuard?.assertUnchanged(family);
		if (revisionCheck) return this.#waitWithinDeadline(revisionCheck);
		const unlockedMembers = closedMembers.filter(({ id, directories }) => directories[0] && !directories[0].link && !this.#unlockById.has(id));
		if (unlockedMembers.length > 0) return this.#lockSessions(unlockedMembers);
		const blocksCommit = (activity) => !this.#options.mayStop || needsStopping(activity);
		if (!this.#isReportedIdle || work.getCurrentActivity(getIds(family)).some(blocksCommit)) return this.#stopWork(getIds(family));
		return closedMembers.length < family.length ? this.#waitWithinDeadline(this.#releaseSessions(family)) : void 0;
	}
	async #waitWithinDeadline(operation) {
		const remainingMs = this.#deadline - performance.now();
		if (await waitWithTimeout(remainingMs, operation) && remainingMs > 0) return;
		throw new RequestError("session-active", "DSH is still opening or closing the session.", { activity: [] });
	}
	async #lockSessions(members) {
		const { control, stores } = this.#context.dsh;
		for (const { id, directories } of members) try {
			this.#unlockById.set(id, await control.lock(id, directories[0]?.path ?? ""));
		} catch (error) {
			if (!(stores.sessions.get(id) ?? control.listPendingOperations(id)[0])) throw error;
		}
	}
	async #stopWork(ids) {
		const activity = await this.#context.dsh.work.getAllActivity(ids);
		if (activity.length > 0 && !this.#options.mayStop) throw new RequestError("session-active", "The session has running work.", { activity });
		this.#stopper.recordActivity(activity);
		this.#isReportedIdle = !activity.some(needsStopping);
		if (this.#isReportedIdle) return;
		await this.#stopper.stop(ids, activity);
		await this.#context.refreshFamilies();
	}
	async #releaseSessions(family) {
		const { dsh, refreshFamilies } = this.#context;
		const sessions = family.flatMap(({ session }) => session ?? []).toReversed();
		const claims = [...[...this.#stopper.drainOutputs(), ...dsh.work.drainOutputs(getIds(family))].map((ref) => ({
			kind: "command-output",
			ref
		})), ...createTraces(dsh).flatMap(({ findClaimsInMemory }) => sessions.flatMap((session) => findClaimsInMemory?.(session) ?? []))];
		const releases = sessions.map((session) => {
			const { released, undo } = dsh.control.release(session);
			this.#releasedSessions.set(session.id, {
				session,
				undo
			});
			return released;
		});
		this.#claims.push(...claims);
		await Promise.all([...releases, addClaims(family[0].directories[0], claims)]);
		if (family.every(({ directories }) => directories.length > 0)) return;
		await Promise.allSettled(family.flatMap(({ id }) => dsh.control.listPendingOperations(id)));
		await refreshFamilies();
	}
	#moveFamily(family) {
		const committed = {
			entries: [],
			stoppedActivity: this.#stopper.stoppedActivity,
			results: []
		};
		try {
			for (const member of family) for (const { entry, results } of this.#moveDirectories(member)) {
				committed.entries.push(entry);
				committed.results.push(...results);
			}
		} catch (error) {
			if (committed.entries.length === 0) throw error;
		}
		return committed;
	}
	*#moveDirectories({ id, header, directories, parentId = this.#options.parentId }) {
		const { dsh, quarantine, getFamilies } = this.#context;
		const released = this.#releasedSessions.get(id)?.session;
		const session = {
			id,
			parentId,
			includesSubagents: this.#options.includesSubagents,
			createdAt: (released?.header ?? header)?.createdAt,
			claims: id === this.#rootId ? this.#claims : []
		};
		for (const [index, from] of (directories.length > 0 ? directories : [void 0]).entries()) {
			const results = [];
			if (released && index === 0) results.push({
				sessionId: id,
				kind: "live",
				status: "removed"
			});
			if (from?.link) results.push({
				sessionId: id,
				kind: "log",
				status: "kept",
				reason: "outside-dsh",
				paths: [resolveLinkTarget(from.path)]
			});
			const entry = quarantine.commitSession({
				...session,
				moved: {
					from,
					wasOpen: released !== void 0
				}
			});
			if (from) dsh.home.catalog.evict(from);
			yield {
				entry,
				results
			};
		}
		getFamilies().markMoved(id);
		dsh.control.evictSession(id, released);
	}
};
// src/host/purge/commit.ts
var PROGRESS_STEP = 32;
var MAX_ANNOUNCED_FAMILIES = 2;
async function commitSessions(plan, dsh, quarantine) {
	const { ids, signal, onProgress } = plan.request;
	const batch = new BatchCommit(plan, dsh, quarantine);
	let done = 0;
	for (const id of ids) {
		if (signal.aborted) batch.skipSession(id);
		else await batch.commitSession(id);
		done++;
		if (done % PROGRESS_STEP === 0 || done === ids.size) onProgress?.({
			done,
			spared: batch.skippedCount,
			total: ids.size
		});
		await yieldIfDue();
	}
	const orphanFailures = await batch.commitOrphanedSubagents();
	return batch.buildResult(orphanFailures);
}
var BatchCommit = class {
	#plan;
	#dsh;
	#quarantine;
	#entries;
	#newerFormatIds;
	#quarantinedIds;
	#committedFamilies = new Map();
	#rejections = new Map();
	#families;
	#remainingFamilies;
	constructor(plan, dsh, quarantine) {
		this.#plan = plan;
		this.#dsh = dsh;
		this.#quarantine = quarantine;
		this.#families = plan.families;
		const { entries, newerFormatIds } = quarantine.resumeEntries(plan.request.ids);
		this.#entries = entries;
		this.#newerFormatIds = newerFormatIds;
		this.#quarantinedIds = new Set(this.#entries.map(({ id }) => id));
	}
	get skippedCount() {
		return this.#rejections.size;
	}
	skipSession(id) {
		if (!this.#quarantinedIds.has(id)) this.#rejections.set(id, {
			code: "cancelled",
			message: "The batch was stopped first."
		});
	}
	async commitSession(id) {
		const { mode, mayStop, assertStillSelected, revisionGuards } = this.#plan.request;
		try {
			const root = this.#families.getMember(id);
			if (this.#newerFormatIds.has(id) && !sessionExists(root)) throw new RequestError("unsupported-host", NEWER_FORMAT_MESSAGE);
			if (!(this.#quarantinedIds.has(id) ? mode === "sessions" && sessionExists(root) : isKnownId(root, this.#plan, this.#dsh))) return;
			await this.#commitFamily(id, {
				includesSubagents: mode === "sessions",
				mayStop: mayStop(id),
				assertStillSelected,
				revisionGuard: revisionGuards?.get(id)
			});
		} catch (error) {
			this.#rejections.set(id, toProblem(error));
		}
	}
	async commitOrphanedSubagents() {
		const failures = [];
		if (this.#entries.length === 0) return failures;
		try {
			await this.#refreshFamilies();
			this.#remainingFamilies = this.#families;
		} catch (error) {
			return buildFailureResults("subagents", this.#quarantinedIds, error);
		}
		for (const entry of this.#entries) {
			for (const childId of entry.includesSubagents ? await this.#findOrphanIds(entry) : []) await this.#commitFamily(childId, {
				includesSubagents: true,
				mayStop: true,
				parentId: entry.id
			}).catch((error) => failures.push(...buildFailureResults("subagents", [entry.id], error)));
			await yieldIfDue();
		}
		return failures;
	}
	buildResult(failures) {
		const getOwnerId = createOwnerResolver(this.#entries, this.#plan.request.ids);
		const idsWithOrphans = new Set(failures.map(({ sessionId }) => sessionId));
		return {
			entries: this.#entries.map((entry) => {
				return {
					...entry,
					ownerId: getOwnerId(entry.id),
					hasUncommittedSubagents: idsWithOrphans.has(entry.id)
				};
			}),
			families: this.#committedFamilies,
			remainingFamilies: this.#remainingFamilies,
			rejections: this.#rejections,
			results: [...[...this.#committedFamilies.values()].flatMap(({ results }) => results), ...failures]
		};
	}
	async #findOrphanIds({ id, createdAt, directory }) {
		const children = this.#families.getChildren(id);
		if (children.length === 0) return [];
		const successorFamily = this.#families.getFamily(id);
		const successorIds = new Set(sessionExists(successorFamily[0]) ? getIds(successorFamily) : []);
		const orphanIds = [];
		for (const { id: childId, header } of children) {
			if (!header || !isSubagent(header) || successorIds.has(childId)) continue;
			if (!await isOfEarlierSession(header, {
				createdAt,
				directories: [directory]
			})) orphanIds.push(childId);
		}
		return orphanIds;
	}
	async #commitFamily(id, options) {
		this.#remainingFamilies = void 0;
		const committed = await new FamilyCommit(id, options, {
			dsh: this.#dsh,
			quarantine: this.#quarantine,
			plan: this.#plan,
			getFamilies: () => this.#families,
			refreshFamilies: () => this.#refreshFamilies()
		}).run();
		this.#committedFamilies.set(id, committed);
		for (const entry of committed.entries) {
			this.#entries.push(entry);
			this.#quarantinedIds.add(entry.id);
			this.#rejections.delete(entry.id);
			this.#plan.request.onCommit(entry);
		}
		if (this.#committedFamilies.size > MAX_ANNOUNCED_FAMILIES) return;
		for (const entry of committed.entries) if (!entry.moved?.wasOpen) this.#dsh.control.announceRemoval(entry.id);
	}
	async #refreshFamilies() {
		this.#families = await FamilyIndex.read(this.#dsh);
	}
};
// src/host/purge/move.ts
function moveDirectory(from, to) {
	try {
		return renameSync(from, to);
	} catch (error) {
		if (getErrno(error) !== "EXDEV") throw error;
	}
	mkdirSync(to, { mode: 448 });
	try {
		trySetOwner(to);
		prepareFile(join(to, MOVE_MARKER_NAME));
		writeFileSync(join(to, MOVE_MARKER_NAME), relative(to, from), {
			mode: 384,
			flush: true
		});
		const [logPath] = listLogs(from);
		if (logPath) moveFile(logPath, to);
	} catch (error) {
		if (listLogs(to).length === 0) {
			removePathSync(to);
			throw error;
		}
	}
	moveRemainingFiles(from, to);
}
function recoverMove(entryDirectory, sessionsRoot) {
	const markerPath = join(entryDirectory, MOVE_MARKER_NAME);
	if (!statPath(markerPath)?.isFile()) return;
	const manifest = readManifest(entryDirectory);
	if (listLogs(entryDirectory).length === 0 && !manifest) return removePathSync(entryDirectory);
	const from = join(entryDirectory, readFileSync(markerPath, "utf8"));
	const { createdAt } = readHeader(from) ?? {};
	const isSameSession = createdAt === void 0 || createdAt === (readHeader(entryDirectory) ?? manifest)?.createdAt;
	if (dirname(dirname(from)) === sessionsRoot && basename(from) === basename(entryDirectory) && isSameSession) moveRemainingFiles(from, entryDirectory);
}
function moveFile(path, directory) {
	const targetPath = join(directory, basename(path));
	try {
		renameSync(path, targetPath);
	} catch (error) {
		if (getErrno(error) !== "EXDEV" || !statPath(path)?.isFile()) throw error;
		const tempPath = join(directory, "arriving");
		prepareFile(tempPath, statPath(path));
		copyFileSync(path, tempPath);
		renameSync(tempPath, targetPath);
		unlinkSync(path);
	}
}
function moveRemainingFiles(from, to) {
	try {
		for (const name of listNames(from)) try {
			moveFile(join(from, name), to);
		} catch {}
		removePathSync(from);
		unlinkSync(join(to, MOVE_MARKER_NAME));
	} catch {}
}
// src/host/purge/quarantine.ts
var BATCH_NAME_PATTERN = /^(purge|sweep)-\d+$/;
var LOG_NAME_INITIAL = /^s(?=ession.*\.jsonl)/;
var Quarantine = class {
	#paths;
	#referenceCounts = new Map();
	constructor(paths) {
		this.#paths = paths;
	}
	get #root() {
		return join(this.#paths.sessions, QUARANTINE_DIRECTORY);
	}
	prepare() {
		try {
			if (!listEntries(this.#paths.sessions).some((entry) => !entry.isFile())) return false;
			this.#ensureBatchDirectory("purge-0");
		} catch {}
		return true;
	}
	recoverMoves() {
		for (const entry of this.listEntries()) if (!this.#referenceCounts.has(entry.directory) && !isNewerFormatEntry(entry)) recoverMove(entry.directory, this.#paths.sessions);
	}
	listEntries() {
		return listEntries(this.#root).filter((entry) => entry.isDirectory() && BATCH_NAME_PATTERN.test(entry.name)).flatMap(({ name: batchName }) => listEntries(join(this.#root, batchName)).flatMap((entry) => {
			const id = entry.isDirectory() && decodeId(entry.name.replace(/^~0073/, "s"));
			const directory = join(entry.parentPath, entry.name);
			return id ? {
				id,
				directory,
				includesSubagents: batchName.startsWith("purge"),
				claims: []
			} : [];
		}));
	}
	resumeEntries(ids) {
		const unfinishedEntries = this.listEntries();
		const newerFormatIds = new Set();
		const supportedEntries = [];
		for (const entry of unfinishedEntries.some(({ id }) => ids.has(id)) ? unfinishedEntries : []) if (isNewerFormatEntry(entry)) newerFormatIds.add(entry.id);
		else supportedEntries.push({
			...entry,
			...readLineage(entry)
		});
		const entriesByParentId = Map.groupBy(supportedEntries, ({ parentId }) => parentId);
		const resumedEntries = new Set(supportedEntries.filter(({ id }) => ids.has(id)));
		for (const { id } of resumedEntries) for (const child of entriesByParentId.get(id) ?? []) resumedEntries.add(child);
		for (const { directory } of resumedEntries) this.#retainDirectory(directory);
		return {
			entries: [...resumedEntries],
			newerFormatIds
		};
	}
	commitSession(session) {
		const name = encodeId(session.id).replace(LOG_NAME_INITIAL, "~0073");
		const prefix = session.includesSubagents ? "purge" : "sweep";
		const prepareEntryPath = (batchIndex) => join(this.#ensureBatchDirectory(`${prefix}-${batchIndex}`), name);
		let directory = prepareEntryPath(0);
		for (let batchIndex = 1; this.#referenceCounts.has(directory) || statPath(directory); batchIndex++) directory = prepareEntryPath(batchIndex);
		const from = session.moved?.from;
		if (from && !from.link) moveDirectory(from.path, directory);
		else createPlaceholder(directory, from?.path);
		this.#retainDirectory(directory);
		return {
			...session,
			directory
		};
	}
	releaseEntries(entries) {
		for (const { directory } of entries) {
			const remainingCount = (this.#referenceCounts.get(directory) ?? 1) - 1;
			if (remainingCount > 0) this.#referenceCounts.set(directory, remainingCount);
			else this.#referenceCounts.delete(directory);
		}
	}
	#retainDirectory(directory) {
		this.#referenceCounts.set(directory, (this.#referenceCounts.get(directory) ?? 0) + 1);
	}
	#ensureBatchDirectory(name) {
		const batchDirectory = join(this.#root, name);
		makeDirectory(batchDirectory);
		return batchDirectory;
	}
};
function createPlaceholder(directory, linkPath) {
	try {
		mkdirSync(directory, { mode: 448 });
		trySetOwner(directory);
		if (linkPath) unlinkSync(linkPath);
	} catch (error) {
		if (getErrno(error) === "ENAMETOOLONG") return;
		removeIfEmpty(directory);
		throw error;
	}
}
function isNewerFormatEntry({ directory }) {
	try {
		return hasNewerFormat(directory);
	} catch {
		return false;
	}
}
function readLineage({ directory }) {
	const header = readHeader(directory);
	if (header) return {
		parentId: isSubagent(header) ? header.parentSession : void 0,
		createdAt: header.createdAt
	};
	try {
		const { parentId, createdAt } = readManifest(directory) ?? {};
		return {
			parentId,
			createdAt
		};
	} catch {
		return {};
	}
}
async function syncEntries(entries) {
	const batchDirectories = new Set(entries.map(({ directory }) => dirname(directory)));
	await Promise.all([...batchDirectories].map((batchDirectory) => syncDirectory(batchDirectory).catch(reportUnexpected)));
}
function closeEntry({ directory }) {
	return retryWhileBusy(async () => {
		for (const name of OWN_FILE_NAMES) removePathSync(join(directory, name));
		await rmdir(directory).catch(() => removeIfEmpty(directory));
	});
}
// src/host/purge/finish.ts
async function finishPurge(commits, dsh, backgroundQueue) {
	const { entries } = commits;
	if (entries.length === 0) return {
		getResults: () => [],
		done: Promise.resolve()
	};
	try {
		const traces = createTraces(dsh);
		const { scope, results } = await eraseFastTraces(commits, traces, dsh);
		const slowTraces = startSlowTraces(traces, scope, dsh, backgroundQueue);
		let closeFailures = [];
		const unreachedResults = (dsh.home.paths.unreachedKinds ?? []).flatMap((kind) => buildPendingResults(kind, scope.ids));
		const getResults = () => [
			...results,
			...unreachedResults,
			...slowTraces.getResults(),
			...closeFailures
		];
		const done = slowTraces.done.then(async () => {
			closeFailures = await closeFinishedEntries(entries, getResults());
		});
		if (slowTraces.getResults().length === 0) await done;
		return {
			getResults,
			done
		};
	} catch (error) {
		const failures = buildFailureResults("quarantine", getIds(entries), error);
		return {
			getResults: () => failures,
			done: Promise.resolve()
		};
	}
}
async function eraseFastTraces({ entries, remainingFamilies }, traces, dsh) {
	const [, inspectedEntries, families] = await Promise.all([
		syncEntries(entries),
		mapConcurrently(entries, (entry) => inspectEntry(entry, traces)),
		remainingFamilies ?? FamilyIndex.read(dsh)
	]);
	const scope = buildCommittedScope(inspectedEntries.map(({ subject }) => subject), families);
	const eraseStage = async (stage) => {
		const stageTraces = traces.filter((trace) => trace.stage === stage);
		return (await Promise.all(stageTraces.map((trace) => eraseTrace(trace, scope)))).flat();
	};
	const logResults = await eraseStage("log");
	for (const { retrySaveManifest } of inspectedEntries) await retrySaveManifest?.();
	const storeResults = await eraseStage("stores");
	const afterStoreResults = await eraseStage("after-stores");
	const projectResults = await removeEmptyProjects(entries, families, dsh);
	return {
		scope,
		results: [
			inspectedEntries.flatMap(({ failures }) => failures),
			logResults,
			storeResults,
			afterStoreResults,
			projectResults
		].flat()
	};
}
function buildCommittedScope(subjects, families) {
	return {
		subjects,
		ids: new Set(getIds(subjects)),
		liveIds: new Set(),
		families,
		ownsId(id, createdAt) {
			const successor = families.getMember(id);
			if (!sessionExists(successor)) return true;
			return createdAt !== void 0 && successor.header !== void 0 && createdAt !== successor.header.createdAt;
		}
	};
}
function startSlowTraces(traces, scope, dsh, backgroundQueue) {
	const resultsByTrace = new Map();
	for (const trace of traces.filter(({ stage }) => stage === "slow")) {
		const pending = buildPendingResults(trace.kind, trace.listAffectedIds?.(scope) ?? scope.ids);
		if (pending.length > 0) resultsByTrace.set(trace, pending);
	}
	const eraseSlowTraces = async () => {
		using references = new ReferenceIndex(dsh, backgroundQueue.signal);
		const erasures = [...resultsByTrace.keys()].map(async (trace) => {
			resultsByTrace.set(trace, await eraseTrace(trace, {
				...scope,
				references
			}));
		});
		await Promise.all(erasures);
	};
	return {
		getResults: () => [...resultsByTrace.values()].flat(),
		done: resultsByTrace.size > 0 ? backgroundQueue.run(eraseSlowTraces) : Promise.resolve()
	};
}
var isFinalResult = ({ status, reason }) => status === "removed" || status === "kept" && reason !== "unchecked";
async function closeFinishedEntries(entries, results) {
	const ownerIdById = new Map(entries.map(({ id, ownerId }) => [id, ownerId]));
	const unfinishedOwnerIds = new Set(results.filter((result) => !isFinalResult(result)).map(({ sessionId }) => ownerIdById.get(sessionId)));
	for (const { ownerId, hasUncommittedSubagents } of entries) if (hasUncommittedSubagents) unfinishedOwnerIds.add(ownerId);
	const finishedEntries = entries.filter(({ ownerId }) => !unfinishedOwnerIds.has(ownerId));
	return (await mapConcurrently([...Map.groupBy(finishedEntries, ({ ownerId }) => ownerId).values()], closeFamily)).flat();
}
async function closeFamily(entries) {
	for (const entry of entries.toReversed()) try {
		await closeEntry(entry);
	} catch (error) {
		return buildFailureResults("quarantine", [entry.id], error);
	}
	return [];
}
async function inspectEntry(entry, traces) {
	const { id, directory, moved, parentId } = entry;
	const isDeletedWithParent = entry.ownerId !== id;
	const baseSubject = {
		id,
		moved,
		isDeletedWithParent,
		createdAt: entry.createdAt,
		claims: entry.claims,
		evidence: createEmptyEvidence()
	};
	let currentKind = isDeletedWithParent ? "subagents" : "log";
	try {
		const manifest = readManifest(directory);
		const evidence = await readEvidence(directory);
		const createdAt = entry.createdAt ?? manifest?.createdAt ?? evidence.header?.createdAt;
		const subjectWithEvidence = {
			...baseSubject,
			createdAt,
			evidence,
			wasLogRead: manifest !== void 0
		};
		const claimLists = [entry.claims, manifest?.claims ?? []];
		for (const trace of traces) {
			currentKind = trace.kind;
			if (trace.findClaimsInLog) claimLists.push(await trace.findClaimsInLog(subjectWithEvidence));
		}
		const claims = distinctBy(claimLists.flat(), (claim) => JSON.stringify(claim));
		const subject = {
			...subjectWithEvidence,
			directory,
			claims
		};
		if (manifest && listLogs(directory).length === 0) return {
			subject,
			failures: []
		};
		const saveManifest = () => writeManifest(directory, {
			createdAt,
			parentId,
			claims
		});
		try {
			await saveManifest();
			return {
				subject,
				failures: []
			};
		} catch {
			return {
				subject,
				failures: [],
				retrySaveManifest: () => saveManifest().catch(() => {})
			};
		}
	} catch (error) {
		const failures = buildFailureResults(currentKind, [id], error).map((result) => ({
			...result,
			paths: [directory]
		}));
		return {
			subject: {
				...baseSubject,
				wasLogRead: true
			},
			failures
		};
	}
}
async function removeEmptyProjects(entries, { snapshot }, { stores: { sessions } }) {
	const sourceProjects = new Set(entries.map(({ moved }) => moved?.from?.project));
	const occupiedProjects = new Set(snapshot.directories.map(({ project }) => project));
	const emptyProjects = snapshot.projects.filter((path) => !occupiedProjects.has(path) && (sourceProjects.has(path) || sourceProjects.has(void 0)));
	try {
		for (const project of emptyProjects) await retryWhileBusy(() => {
			if (!sessions.list().some(({ header }) => sessions.getLogPath(header)?.startsWith(project + sep))) removeIfEmpty(project);
		});
		return [];
	} catch (error) {
		return buildFailureResults("log", getIds(entries), error);
	}
}
// src/host/purge/late-work.ts
var MAX_RECORDED_PURGES = 1e4;
var LateWorkGuard = class {
	#dsh;
	#handlers;
	#createdAtById = new Map();
	#isInstalled = false;
	constructor(dsh, handlers) {
		this.#dsh = dsh;
		this.#handlers = handlers;
	}
	recordPurge(id, createdAt) {
		const knownCreatedAt = createdAt ?? this.#createdAtById.get(id);
		this.#createdAtById.delete(id);
		this.#createdAtById.set(id, knownCreatedAt);
		for (const oldestId of this.#createdAtById.keys()) {
			if (this.#createdAtById.size <= MAX_RECORDED_PURGES) break;
			this.#createdAtById.delete(oldestId);
		}
		try {
			if (!this.#isInstalled) this.#installListeners();
		} catch {}
	}
	#installListeners() {
		this.#isInstalled = true;
		const { control, stores } = this.#dsh;
		const wasPurged = ({ id, createdAt }) => this.#createdAtById.get(id) === createdAt;
		control.blockModelSteps(wasPurged);
		stores.signals.onOpened(({ header }) => {
			if (wasPurged(header) && !this.#hasLog(header)) this.#handlers.onReopened(header);
			else this.#createdAtById.delete(header.id);
		});
		stores.signals.onRowWritten((id) => {
			if (this.#createdAtById.has(id)) this.#handlers.onRowWritten(id);
		});
	}
	#hasLog(header) {
		const logPath = this.#dsh.stores.sessions.getLogPath(header);
		return logPath === void 0 || listLogs(dirname(logPath)).length > 0;
	}
};
// src/host/purge/receipt.ts
var STATUSES_BY_SEVERITY = [
	"failed",
	"pending",
	"kept",
	"removed"
];
function buildReceipt(kinds, results) {
	const resultsByKind = Map.groupBy(results, ({ kind }) => kind);
	return [...new Set([...kinds, ...resultsByKind.keys()])].map((kind) => {
		const kindResults = resultsByKind.get(kind);
		if (!kindResults) return {
			kind,
			status: "none",
			count: 0,
			bytes: 0
		};
		const { count, bytes, kept } = buildReceiptLine(kind, kindResults);
		return {
			kind,
			status: STATUSES_BY_SEVERITY.find((candidate) => kindResults.some((result) => result.status === candidate)) ?? "none",
			count,
			bytes,
			kept,
			fault: kindResults.find((result) => result.status === "failed")?.fault
		};
	});
}
function buildOutcome(sessionId, receipt, existed, rejection) {
	if (rejection) return {
		sessionId,
		outcome: "refused",
		...rejection
	};
	const failedLine = receipt.find(({ status }) => status === "failed");
	if (!failedLine) return {
		sessionId,
		outcome: "deleted",
		existed,
		receipt
	};
	return {
		sessionId,
		outcome: "partial",
		...failedLine.fault,
		code: "partial",
		message: `The session is deleted, but erasing its "${failedLine.kind}" failed. Repeat the call to finish.`,
		committed: true,
		stage: failedLine.kind,
		receipt
	};
}
async function buildReports({ request, kinds }, commits, results) {
	const ownerIdById = new Map(commits.entries.map(({ id, ownerId }) => [id, ownerId]));
	const resultsByOwnerId = Map.groupBy([...commits.results, ...results], ({ sessionId }) => ownerIdById.get(sessionId) ?? sessionId);
	const existingIds = new Set(commits.entries.filter(({ moved }) => moved?.from ?? moved?.wasOpen).map(({ id }) => id));
	const reports = [];
	for (const id of request.ids) {
		const ownResults = resultsByOwnerId.get(id) ?? [];
		const outcome = buildOutcome(id, buildReceipt(kinds, ownResults), existingIds.has(id), commits.rejections.get(id));
		reports.push({
			outcome,
			results: ownResults,
			stoppedActivity: commits.families.get(id)?.stoppedActivity ?? []
		});
		await yieldIfDue();
	}
	return reports;
}
var getPaths = (results) => results.flatMap(({ paths = [] }) => paths);
function buildPurgeDetails({ results, stoppedActivity }, hasSearchIndex) {
	const { removed = [], remaining = [] } = Object.groupBy(results, ({ status }) => status === "removed" ? status : "remaining");
	const wasRemoved = (kind) => removed.some((result) => result.kind === kind);
	const isIndexPending = remaining.some(({ kind, status }) => kind === "search-index" && status === "pending");
	return {
		removedPaths: getPaths(removed),
		residualPaths: [...new Set(getPaths(remaining))],
		projectionCache: wasRemoved("projection-cache"),
		detachedWorkspaces: removed.flatMap(({ part, key = "" }) => part === "seat" ? key : []),
		detachedLive: wasRemoved("live"),
		liveAgent: wasRemoved("live"),
		searchReconciled: isIndexPending ? "background" : hasSearchIndex ? "done" : "unavailable",
		activityStopped: stoppedActivity
	};
}
function formatAuditLine(outcomes) {
	const sessions = outcomes.map((result) => {
		const lines = result.outcome === "refused" ? [] : result.receipt.filter(({ count }) => count > 0);
		const removed = Object.fromEntries(lines.map(({ kind, count }) => [kind, count]));
		return {
			id: result.sessionId,
			outcome: result.outcome,
			removed
		};
	});
	return `session-purge ${JSON.stringify(sessions)}`;
}
// src/host/purge/purger.ts
function createIdReusedError() {
	return new RequestError("cancelled", "A session has this id now.");
}
var hadDamagedLog = ({ results }) => results.some(({ reason }) => reason === "log-damaged");
var Purger = class {
	#dsh;
	#changeQueue;
	#timeouts;
	#backgroundQueue = new BackgroundQueue();
	#quarantine;
	#lateWorkGuard;
	#lateRowIds = new Set();
	constructor(dsh, changeQueue, timeouts) {
		this.#dsh = dsh;
		this.#changeQueue = changeQueue;
		this.#timeouts = timeouts;
		this.#quarantine = new Quarantine(dsh.home.paths);
		this.#lateWorkGuard = new LateWorkGuard(dsh, {
			onReopened: ({ id, createdAt }) => this.#purgeReopenedSession(id, createdAt),
			onRowWritten: (id) => this.#clearLateRow(id)
		});
	}
	dispose() {
		this.#backgroundQueue.dispose();
	}
	listUnfinished() {
		return this.#quarantine.listEntries();
	}
	async delete(request, progressOptions = {}) {
		const { sessionIds, revisions, stop, archivedOnly } = request;
		const { stores } = this.#dsh;
		progressOptions.onProgress?.({
			done: 0,
			spared: 0,
			total: new Set(sessionIds).size
		});
		if (archivedOnly) await stores.workspaces.assertArchiveCurrent();
		const options = {
			mode: "sessions",
			mayStop: createConsentFilter(stop),
			revisionGuards: createRevisionGuards(stores, sessionIds, revisions),
			assertStillSelected(root) {
				request.assertStillSelected?.(root);
				if (!archivedOnly || stores.workspaces.isArchived(root.id)) return;
				throw new RequestError("not-archived", "The session is no longer archived.");
			}
		};
		const reports = await this.#purge(sessionIds, options, progressOptions);
		if (reports.some(hadDamagedLog)) this.#resumeUnfinished(new Set(sessionIds));
		return reports;
	}
	async #purge(ids, options, { signal, onProgress } = {}) {
		const request = {
			...options,
			ids: new Set(ids),
			stopTimeoutMs: this.#timeouts.settleMs,
			signal: signal ? AbortSignal.any([signal, this.#backgroundQueue.signal]) : this.#backgroundQueue.signal,
			onCommit: ({ id, createdAt }) => this.#lateWorkGuard.recordPurge(id, createdAt),
			onProgress
		};
		const handle = await this.#changeQueue.run(async () => {
			await this.#dsh.waitForBoot();
			return purgeSessions(request, this.#dsh, this.#quarantine, this.#backgroundQueue);
		});
		await waitWithTimeout(this.#timeouts.searchBudgetMs, handle.done);
		const reports = await handle.buildReports();
		this.#dsh.writeAuditLine(formatAuditLine(reports.map(({ outcome }) => outcome)));
		return reports;
	}
	clearLeftovers(ids) {
		const assertStillSelected = (root) => {
			if (sessionExists(root)) throw createIdReusedError();
		};
		return this.#purge(ids, {
			mode: "leftovers",
			mayStop: () => true,
			assertStillSelected
		});
	}
	async recover() {
		await this.#dsh.waitForBoot();
		await this.#resumeUnfinished(new Set());
		this.#prepareQuarantine();
	}
	async #resumeUnfinished(excludedIds) {
		try {
			await this.#changeQueue.run(() => this.#quarantine.recoverMoves());
			const ids = getIds(this.listUnfinished()).filter((id) => !excludedIds.has(id));
			if (ids.length > 0) await this.clearLeftovers(ids);
		} catch (error) {
			reportUnlessRequestError(error);
		}
	}
	#prepareQuarantine() {
		if (this.#quarantine.prepare() || this.#backgroundQueue.signal.aborted) return;
		const stopListening = this.#dsh.stores.signals.onEvent(() => {
			if (this.#quarantine.prepare()) stopListening();
		});
	}
	#purgeReopenedSession(id, createdAt) {
		const assertStillSelected = ({ header }) => {
			if (header && header.createdAt !== createdAt) throw createIdReusedError();
		};
		this.#purge([id], {
			mode: "sessions",
			mayStop: () => true,
			assertStillSelected
		}).catch(reportUnlessRequestError);
	}
	#clearLateRow(id) {
		const isScheduled = this.#lateRowIds.size > 0;
		this.#lateRowIds.add(id);
		if (isScheduled) return;
		this.#changeQueue.run(() => {
			this.clearLeftovers([...this.#lateRowIds]).catch(reportUnlessRequestError);
			this.#lateRowIds.clear();
		});
	}
};
async function purgeSessions(request, dsh, quarantine, backgroundQueue) {
	const plan = await planPurge(request, dsh);
	const commits = await commitSessions(plan, dsh, quarantine);
	const { getResults, done } = await finishPurge(commits, dsh, backgroundQueue);
	return {
		done: done.finally(() => quarantine.releaseEntries(commits.entries)),
		buildReports: () => buildReports(plan, commits, getResults())
	};
}
// src/protocol/selection.ts
var DAY_MS = 864e5;
var isExempt = ({ exemptions }) => exemptions.length > 0;
var isUnusedFor = ({ lastUsedAt }, dayCount, now) => now - lastUsedAt > dayCount * DAY_MS;
// src/host/sessions/summary.ts
function createListedSummaryReader(stores) {
	const cache = stores.getTable(PROJECTION_CACHE);
	const getCachedProjections = ({ id, header }) => {
		const row = cache?.get(id);
		return !header || row?.identity?.createdAt === header.createdAt ? row?.rows : void 0;
	};
	return (member) => {
		const { title, sessionListMetadata } = (member.session && stores.sessions.getProjections(member.session)) ?? getCachedProjections(member) ?? {};
		return {
			title: typeof title?.val === "string" ? title.val : null,
			lastPromptAt: sessionListMetadata?.val?.lastPromptAt ?? null
		};
	};
}
var resolveTitle = (listed, digest) => listed.title ?? digest?.title ?? null;
function createTitleReader(stores) {
	const getListedSummary = createListedSummaryReader(stores);
	return (member) => resolveTitle(getListedSummary(member));
}
async function readMemberState({ home, stores }, member, stats = statSession(member)) {
	const digests = [];
	for (const [index, directory] of member.directories.entries()) {
		const cachedDigest = index === 0 && !directory.link ? home.digests.getCached(directory, stats.generations) : void 0;
		digests.push(cachedDigest ?? await home.digests.read(directory).catch(() => void 0));
	}
	const events = member.session && stores.sessions.getEvents(member.session);
	return {
		member,
		stats,
		digest: digests[0],
		activity: [...digests.filter((digest) => digest !== void 0), ...events ? [getActivityTimes(events)] : []],
		hasReminder: digests.some((digest) => digest?.types.includes("schedule/change")),
		isUnreadable: digests.some((digest) => !digest || digest.undecodableLog !== void 0)
	};
}
async function listScheduledIds({ home, stores }) {
	const loadedIds = [...stores.getTable(SCHEDULES)?.entries() ?? []].map(([, row]) => SCHEDULES.getOwner?.(row));
	const storedRows = await home.rowFiles.readStoreRows(SCHEDULES);
	return new Set([...loadedIds, ...storedRows.map(({ sessionId }) => sessionId)]);
}
function getLastUseInLog({ member, stats, digest, activity }) {
	const actionTimes = activity.flatMap(({ lastUserActionAt }) => lastUserActionAt ?? []);
	const isUndated = actionTimes.length === 0 || digest?.isBroken;
	return Math.max(member.header?.createdAt ?? 0, ...actionTimes, isUndated && stats.log?.stats.mtimeMs || 0);
}
var findMax = (values) => Math.floor(values.reduce((max, value) => Math.max(max, value), 0));
async function createSummarizer(dsh) {
	const { home, stores, work } = dsh;
	const { archived, pinned } = await stores.workspaces.getMembership();
	const scheduledIds = await listScheduledIds(dsh).catch(() => void 0);
	const getListedSummary = createListedSummaryReader(stores);
	const createMarkReader = (kind) => {
		const mayHaveMark = createMarkFilter(home.paths, kind);
		return (member) => mayHaveMark(member.id) ? readSessionMark(home.paths, kind, member) : void 0;
	};
	const readKeptMark = createMarkReader("kept");
	const readRestoredMark = createMarkReader("restored");
	const readOpenedMark = createMarkReader("opened");
	const getMarkTime = (mark) => mark === "unreadable" ? Date.now() : mark?.at ?? 0;
	return async (family) => {
		const [root] = family;
		const stats = family.map(statSession);
		const isOpen = family.some(({ session }) => session);
		const running = isOpen && work.getCurrentActivity(getIds(family)).length > 0;
		const revision = buildRevision(stores, root, {
			archived: archived.has(root.id),
			running,
			stats
		});
		const members = [];
		for (const [index, member] of family.entries()) members.push(await readMemberState(dsh, member, stats[index]));
		const digest = members[0]?.digest;
		const listed = getListedSummary(root);
		const restoredAt = findMax(family.map(readRestoredMark).map(getMarkTime));
		const exemptions = {
			kept: family.some(readKeptMark),
			pinned: family.some(({ id }) => pinned.has(id)),
			running,
			scheduled: members.some(({ member, hasReminder }) => hasReminder || scheduledIds?.has(member.id)),
			restored: restoredAt > 0 && Date.now() - restoredAt < 6048e5,
			unreadable: !scheduledIds || members.some(({ isUnreadable }) => isUnreadable)
		};
		const damaged = root.directories.length > 0 && !digest || isDamaged(root, stats[0]?.log?.path, digest, stores.sessions);
		const hasTurn = digest?.types.includes("turn/start") || listed.lastPromptAt !== null;
		return {
			title: resolveTitle(listed, digest),
			revision,
			lastUsedAt: findMax([
				...members.map(getLastUseInLog),
				listed.lastPromptAt ?? 0,
				restoredAt
			]),
			lastOpenedAt: isOpen ? Date.now() : findMax(family.map(readOpenedMark).map(getMarkTime)),
			exemptions: Object.keys(exemptions).filter((name) => exemptions[name]),
			kept: exemptions.kept && readKeptMark(root) !== void 0,
			archived: archived.has(root.id),
			running,
			blank: !damaged && !running && !hasTurn && !(root.header && isFork(root.header)),
			damaged,
			presetId: digest?.presetId ?? root.header?.agentPreset,
			members
		};
	};
}
var logPathChecks = new WeakMap();
function hasInvalidLocation({ id, directories }, log, sessions) {
	const [directory, duplicate] = directories;
	const header = directory?.header;
	if (!directory || !log || duplicate || header?.id !== id) return true;
	const cachedCheck = logPathChecks.get(directory);
	if (cachedCheck?.log === log) return !cachedCheck.isExpected;
	const expectedPath = sessions.getLogPath(header) ?? log;
	const isExpected = expectedPath.startsWith(directory.path + sep) && isCompressed(expectedPath) === isCompressed(log);
	logPathChecks.set(directory, {
		log,
		isExpected
	});
	return !isExpected;
}
function isDamaged(member, log, digest, sessions) {
	if (member.directories.length === 0) return false;
	if (hasInvalidLocation(member, log, sessions)) return true;
	return digest !== void 0 && (digest.isBroken || !sessions.canOpen(digest.header, digest.types));
}
// src/host/queries/leftovers.ts
var QUARANTINE_KIND = "quarantine";
function planSweep({ existingIds, referencedIds, unfinished, subagents }) {
	const missingIds = [...new Set(referencedIds)].filter((id) => !existingIds.has(id));
	const purgingIds = new Set(unfinished.filter(({ includesSubagents }) => includesSubagents).map(({ id }) => id));
	const orphans = [...subagents].filter(([, parentId]) => !existingIds.has(parentId) && !purgingIds.has(parentId));
	return {
		missingIds,
		leftoverIds: [...new Set([...missingIds, ...unfinished.map(({ id }) => id)])],
		orphanIds: orphans.map(([id]) => id)
	};
}
async function readSweepPlan(dsh, traces, unfinished) {
	const referencedIds = (await Promise.all(traces.map(async ({ listOwners }) => [...await listOwners?.() ?? []]))).flat();
	dsh.home.catalog.evictListings();
	const families = await FamilyIndex.read(dsh);
	const { snapshot } = families;
	const members = families.listMembers();
	const { home: otherSessions } = await dsh.home.otherRoots.read();
	const existingIds = new Set([
		...getIds(members),
		...otherSessions.directories.flatMap(({ id }) => id ?? []),
		...[...snapshot.directories, ...otherSessions.directories].flatMap(({ header }) => header?.id ?? [])
	]);
	if (otherSessions.errors[0] && referencedIds.some((id) => !existingIds.has(id))) throw otherSessions.errors[0];
	if (!(snapshot.isEmpty && [...referencedIds, ...getIds(unfinished)].every((id) => existingIds.has(id)))) snapshot.assertComplete();
	return {
		families,
		...planSweep({
			existingIds,
			referencedIds,
			unfinished,
			subagents: members.flatMap(({ id, header }) => isSubagent(header) && header?.parentSession ? [[id, header.parentSession]] : [])
		})
	};
}
async function findLeftovers(dsh, rowReader, unfinished, selectedIds) {
	const traces = createTraces(dsh).filter(({ erase }) => erase);
	const { families, missingIds, leftoverIds, orphanIds } = await readSweepPlan(dsh, traces, unfinished);
	const getSelectedMembers = (ids) => ids.filter((id) => selectedIds?.has(id) ?? true).map((id) => families.getMember(id));
	const findings = await scanTraces(traces, buildLiveScope(await buildLiveSubjects(traces, getSelectedMembers(missingIds), () => false), families));
	const findingsById = Map.groupBy(findings.filter(({ kept }) => !kept), ({ sessionId }) => sessionId);
	const entriesById = Map.groupBy(unfinished, ({ id }) => id);
	const getTitle = createTitleReader(dsh.stores);
	const leftovers = getSelectedMembers(leftoverIds).map((member) => {
		const kinds = new Set(findingsById.get(member.id)?.map(({ part, kind }) => part ?? kind));
		if (entriesById.has(member.id)) kinds.add(QUARANTINE_KIND);
		const bytes = sumBy(findingsById.get(member.id) ?? [], (finding) => finding.bytes);
		const quarantinedBytes = sumBy(entriesById.get(member.id) ?? [], ({ directory }) => readDirectoryContents(directory).bytes);
		return {
			sessionId: member.id,
			title: getTitle(member),
			kinds: [...kinds],
			bytes: bytes + quarantinedBytes
		};
	});
	const byKind = { [QUARANTINE_KIND]: 0 };
	for (const kind of traces.flatMap((trace) => trace.listOwners ? trace.parts ?? trace.kind : [])) byKind[kind] = 0;
	for (const kind of leftovers.flatMap(({ kinds }) => kinds)) byKind[kind] = (byKind[kind] ?? 0) + 1;
	const orphanMembers = orphanIds.map((id) => families.getMember(id));
	return {
		leftovers,
		byKind,
		orphanedSubagents: await rowReader.readRows(orphanMembers, families)
	};
}
// src/host/queries/list.ts
function getPresetState(id, presets) {
	if (id === void 0 || !presets) return null;
	const preset = presets.find((candidate) => candidate.id === id);
	return {
		id,
		state: !preset ? "missing" : preset.broken ? "broken" : "ok"
	};
}
async function createRowBuilder(dsh, trash, presets) {
	const summarizeFamily = await createSummarizer(dsh);
	const getTrashState = await trash.createStateReader();
	return async (family) => {
		const [{ id, header }] = family;
		const { members, presetId, lastOpenedAt: _, ...summary } = await summarizeFamily(family);
		const trashState = await getTrashState(family);
		return {
			sessionId: id,
			...summary,
			...trashState,
			revision: withTrashFlag(summary.revision, trashState),
			createdAt: header?.createdAt ?? summary.lastUsedAt,
			bytes: sumBy(members, ({ stats }) => stats.bytes),
			subagents: family.length - 1,
			folder: header?.cwd ?? null,
			sourceId: isSubagent(header) ? null : header?.parentSession ?? null,
			preset: getPresetState(presetId, presets)
		};
	};
}
function pickSharedFields(row) {
	const { sessionId, title, revision, archived, lastUsedAt, exemptions, kept, dueAt, failure } = row;
	return {
		sessionId,
		title,
		revision,
		archived,
		lastUsedAt,
		exemptions,
		kept,
		dueAt,
		failure
	};
}
var RowReader = class {
	#dsh;
	#trash;
	constructor(dsh, trash) {
		this.#dsh = dsh;
		this.#trash = trash;
	}
	async readRows(members, families) {
		if (members.length === 0) return [];
		const buildRow = await createRowBuilder(this.#dsh, this.#trash, await this.#dsh.presets.list());
		return (await mapConcurrently(members, ({ id }) => buildRow(families.getFamily(id)))).sort((a, b) => b.lastUsedAt - a.lastUsedAt);
	}
};
async function listSessions(dsh, rowReader, { scope, blanks, parent }) {
	const families = await FamilyIndex.read(dsh);
	const { workspaceBySessionId, archived } = await dsh.stores.workspaces.getMembership();
	if (parent !== void 0) {
		const subagents = families.getFamily(parent).filter(({ parentId }) => parentId === parent);
		return [{
			workspace: workspaceBySessionId.get(parent) ?? null,
			sessions: await rowReader.readRows(subagents, families)
		}];
	}
	const mayBeInScope = scope === "trash" ? createMarkFilter(dsh.home.paths, "trash") : () => true;
	const members = families.listMembers().filter(({ id, header }) => !isSubagent(header) && (scope === "all" || archived.has(id)) && mayBeInScope(id));
	const listedRows = (await rowReader.readRows(members, families)).filter((row) => scope === "trash" ? row.dueAt !== null : blanks === "true" || row.archived || !row.blank);
	return [...Map.groupBy(listedRows, ({ sessionId }) => workspaceBySessionId.get(sessionId) ?? null)].map(([workspace, sessions]) => ({
		workspace,
		sessions
	}));
}
async function classifySessionIds(dsh, ids) {
	const isInOtherRoot = await readOtherRootFilter(dsh.home);
	const families = await FamilyIndex.read(dsh);
	const classifyId = (id) => {
		if (sessionExists(families.getMember(id))) return "existingIds";
		if (families.snapshot.listingErrors.length > 0 || dsh.control.listPendingOperations(id).length > 0) return "unknown";
		return isInOtherRoot(id) ? "otherRootIds" : "sessionIds";
	};
	const { sessionIds = [], existingIds = [], otherRootIds = [] } = Object.groupBy(ids, classifyId);
	return {
		sessionIds,
		existingIds,
		otherRootIds,
		homeId: dsh.home.registration.getHomeId()
	};
}
// src/host/sessions/copies.ts
var CopyIndex = class {
	#families;
	#digests = new Map();
	#idsByFirstMessage = new Map();
	#quotingIdsById = new Map();
	constructor(families, { byDirectory }) {
		this.#families = families;
		for (const [{ id }, digest] of byDirectory) {
			if (id === void 0) continue;
			this.#digests.set(id, digest);
			if (digest.firstMessageId) append(this.#idsByFirstMessage, digest.firstMessageId, id);
			for (const quotedId of digest.quotedIds) append(this.#quotingIdsById, quotedId, id);
		}
	}
	findCopies(id) {
		const root = this.#families.getMember(id);
		const familyIds = new Set(getIds(this.#families.getFamily(id)));
		const copies = new Map();
		const addCopy = (copyId, how) => {
			const copyRootId = this.#families.getLineage(copyId).at(-1) ?? copyId;
			if (!familyIds.has(copyId) && !familyIds.has(copyRootId) && !copies.has(copyRootId)) copies.set(copyRootId, how);
		};
		const descendantIds = this.#findDescendantIds(id);
		const relativeIds = this.#idsByFirstMessage.get(this.#digests.get(id)?.firstMessageId ?? "") ?? [];
		const sourceIds = this.#findSourceIds(root);
		for (const descendantId of descendantIds) addCopy(descendantId, this.#getCopyKind(descendantId));
		for (const relativeId of relativeIds) {
			const { header } = this.#families.getMember(relativeId);
			if (isSubagent(header)) continue;
			if (root.header && !isFork(root.header)) addCopy(relativeId, this.#getCopyKind(relativeId));
			else addCopy(relativeId, sourceIds.has(relativeId) || header && !isFork(header) ? "source" : "relative");
		}
		for (const quotedId of [
			...familyIds,
			...descendantIds,
			...relativeIds
		]) for (const quotingId of this.#quotingIdsById.get(quotedId) ?? []) addCopy(quotingId, "quote");
		return copies;
	}
	#getCopyKind(id) {
		return this.#digests.get(id)?.isContinued ? "continued" : "fork";
	}
	#findDescendantIds(id) {
		const ids = new Set([id]);
		for (const parentId of ids) for (const child of this.#families.getChildren(parentId)) if (!isSubagent(child.header)) ids.add(child.id);
		ids.delete(id);
		return ids;
	}
	#findSourceIds({ header }) {
		const ids = new Set();
		for (let id = header?.parentSession; id && !ids.has(id); id = this.#families.getMember(id).header?.parentSession) ids.add(id);
		return ids;
	}
};
// src/host/queries/preview.ts
async function buildTraceLines(dsh, families, targets, references) {
	const traces = createTraces(dsh);
	const getOwnerId = createOwnerResolver(targets.flat(), new Set(targets.map(([root]) => root.id)));
	const scope = {
		...buildLiveScope(await buildLiveSubjects(traces, distinctBy(targets.flat(), ({ id }) => id), (id) => getOwnerId(id) !== id), families),
		references
	};
	const results = (await Promise.all(traces.map((trace) => scanTraces([trace], scope).catch(trace.isOptional ? () => [] : throwUnreadable)))).flat().flatMap((finding) => buildResults(finding.kind, finding));
	const lines = new Map();
	for (const [ownerId, ownerResults] of Map.groupBy(results, ({ sessionId }) => getOwnerId(sessionId))) {
		const byKind = Map.groupBy(ownerResults, ({ kind }) => kind);
		lines.set(ownerId, [...byKind].map(([kind, kindResults]) => buildReceiptLine(kind, kindResults)));
	}
	return lines;
}
async function findTargetFamilies(dsh, families, ids) {
	const requestedFamilies = [...ids].map((id) => families.getFamily(id));
	const missingRoots = requestedFamilies.map(([root]) => root).filter((root) => !sessionExists(root));
	const leftovers = missingRoots.length > 0 ? await findBySessionIds(createTraces(dsh), missingRoots, families).catch(throwUnreadable) : [];
	const idsWithLeftovers = new Set(leftovers.map(({ sessionId }) => sessionId));
	return requestedFamilies.filter(([root]) => sessionExists(root) || idsWithLeftovers.has(root.id));
}
async function previewDeletion(dsh, trash, { sessionIds, revisions, copies: includeCopies }, signal) {
	const { stores, work } = dsh;
	const ids = new Set(sessionIds);
	const families = await FamilyIndex.readVerified(dsh, ids);
	const { workspaceBySessionId } = await stores.workspaces.getMembership(ids);
	const targets = await findTargetFamilies(dsh, families, ids);
	const targetIds = new Set(targets.map(([root]) => root.id));
	const revisionGuards = createRevisionGuards(stores, sessionIds, revisions);
	const idsSeenInTrash = getIdsSeenInTrash(sessionIds, revisions);
	const getTitle = createTitleReader(stores);
	const buildRow = await createRowBuilder(dsh, trash);
	const buildSessionLabel = (member) => ({
		sessionId: member.id,
		title: getTitle(member)
	});
	const previews = await mapConcurrently([...ids], async (id) => {
		const family = targetIds.has(id) ? families.getFamily(id) : [families.getMember(id)];
		const [root, ...subagents] = family;
		const row = await buildRow(family);
		const forks = families.getChildren(id).filter(({ header }) => !isSubagent(header));
		const hasLeftTrash = idsSeenInTrash.has(id) && sessionExists(root) && row.dueAt === null;
		return {
			...pickSharedFields(row),
			...sessionExists(root) ? { exists: true } : {
				exists: false,
				revision: null,
				lastUsedAt: null
			},
			workspace: workspaceBySessionId.get(id) ?? null,
			subagents: subagents.map(buildSessionLabel),
			forks: forks.map(buildSessionLabel),
			changed: hasLeftTrash || await revisionGuards.get(id)?.hasChanged(family),
			activity: targetIds.has(id) ? await work.getAllActivity(getIds(family)) : []
		};
	});
	using references = includeCopies ? new ReferenceIndex(dsh, signal, new Set(getIds(targets.flat()))) : void 0;
	const linesById = await buildTraceLines(dsh, families, targets, references);
	const copies = includeCopies ? await describeCopies(dsh, trash, families, ids, signal) : void 0;
	return {
		sessions: previews.map((session) => {
			return {
				...session,
				traces: linesById.get(session.sessionId) ?? [],
				copies: copies?.byId.get(session.sessionId)
			};
		}),
		unread: copies?.unread
	};
}
async function describeCopies(dsh, trash, families, ids, signal) {
	const { sessions, workspaces } = dsh.stores;
	await sessions.flush(sessions.list()).catch(() => {});
	const digests = await readAllDigests(dsh.home, families.snapshot, signal);
	const copyIndex = new CopyIndex(families, digests);
	const { workspaceBySessionId } = await workspaces.getMembership();
	const buildRow = await createRowBuilder(dsh, trash);
	const describeSession = memoize(async (sessionId) => {
		const family = families.getFamily(sessionId);
		return {
			...pickSharedFields(await buildRow(family)),
			workspace: workspaceBySessionId.get(sessionId) ?? null,
			activity: await dsh.work.getAllActivity(getIds(family))
		};
	});
	const byId = new Map();
	for (const id of ids) {
		const copies = [];
		for (const [sessionId, how] of copyIndex.findCopies(id)) {
			if (!ids.has(sessionId)) copies.push({
				...await describeSession(sessionId),
				how
			});
			await yieldIfDue();
		}
		byId.set(id, copies);
		await yieldIfDue();
	}
	return {
		byId,
		unread: digests.readErrors
	};
}
// src/host/queries/search/matcher.ts
var MAX_ESCAPE_DEPTH = 3;
var EXCERPT_CONTEXT_LENGTH = 4e3;
var ESCAPE_PATTERN = /\\(?:u[\da-fA-F]{4}|["\\/bfnrt])/g;
var UNESCAPED_CHARS = {
	b: "\b",
	f: "\f",
	n: "\n",
	r: "\r",
	t: "	"
};
var MAX_ANCHOR_LENGTH = 16;
var ESCAPABLE_CHAR_PATTERN = /["\\/\p{Cc}\p{Cs}\uFFFD]/u;
var IRREGULAR_CASES_END = 8704;
var unescapeJson = (text) => text.replace(ESCAPE_PATTERN, (escape) => {
	const char = escape.charAt(1);
	return char === "u" ? String.fromCharCode(Number.parseInt(escape.slice(2), 16)) : UNESCAPED_CHARS[char] ?? char;
});
var foldCase = (text) => text.replace(/[İı]/g, "i").toLowerCase().replaceAll("ς", "σ");
var normalizeLineBreaks = (text) => text.replaceAll("\r\n", "\n");
var TextMatcher = class {
	constructor(text) {
		this.needsAll = false;
		this.foldedText = foldCase(normalizeLineBreaks(text.trim()));
	}
	findMatch(storedText) {
		let candidate = storedText;
		for (let depth = 0;; depth++) {
			const text = normalizeLineBreaks(candidate);
			const start = foldCase(text).indexOf(this.foldedText);
			if (start >= 0) return {
				text,
				start,
				end: start + this.foldedText.length
			};
			const unescaped = depth < MAX_ESCAPE_DEPTH ? unescapeJson(candidate) : candidate;
			if (unescaped.length === candidate.length) return void 0;
			candidate = unescaped;
		}
	}
	findExcerpts(text) {
		const match = this.findMatch(text);
		return match ? [match.text.slice(Math.max(0, match.start - EXCERPT_CONTEXT_LENGTH), match.end + EXCERPT_CONTEXT_LENGTH)] : [];
	}
};
var lettersByFold;
function listCaseVariants(foldedText) {
	lettersByFold ??= Map.groupBy(Array.from({ length: IRREGULAR_CASES_END }, (_, code) => String.fromCharCode(code)).filter((char) => foldCase(char) !== char), foldCase);
	return [...new Set([
		foldedText,
		foldedText.toUpperCase(),
		...lettersByFold.get(foldedText) ?? []
	])].filter((variant) => foldCase(variant) === foldedText);
}
var buildBytePattern = (text) => Buffer.from(text).toString("hex").replace(/../g, "\\x$&");
function buildCharPattern(char) {
	const { single = [], multiple = [] } = Object.groupBy(listCaseVariants(char), (variant) => Buffer.byteLength(variant) === 1 ? "single" : "multiple");
	return `(?:${[...single.length > 0 ? [`[${single.map(buildBytePattern).join("")}]`] : [], ...multiple.map(buildBytePattern)].join("|")})`;
}
function buildEscapePattern(letters) {
	const codes = letters.flatMap(listCaseVariants).flatMap((variant) => variant.split("")).map((unit) => unit.charCodeAt(0).toString(16).padStart(4, "0"));
	return new RegExp(String.raw`\\u(?:${["00[2-7]", ...codes].join("|")})`, "i");
}
function createByteFilter({ foldedText }) {
	const letters = [...foldedText.split(ESCAPABLE_CHAR_PATTERN).reduce((a, b) => b.length > a.length ? b : a)].slice(0, MAX_ANCHOR_LENGTH);
	const anchor = new RegExp(letters.map(buildCharPattern).join(""));
	const escapes = buildEscapePattern(letters);
	return (line) => anchor.test(line) || escapes.test(line);
}
// src/host/log/streams.ts
var MAX_BUFFERED_LENGTH = 524288;
var BLOCK_OVERHEAD = 1024;
var DELTA_SPEAKERS = new Map([
	["text-delta", "model"],
	["text-chunks", "model"],
	["reasoning-delta", "reasoning"],
	["reasoning-chunks", "reasoning"],
	["tool-call-delta", "tool-input"],
	["tool-call-chunks", "tool-input"]
]);
var isDeltaType = (type) => DELTA_SPEAKERS.has(type);
var getBlockKey = (step, index) => `${step}:${toOptionalString(index)}`;
function listDeltas(node) {
	if (typeof node.value === "string") return [node];
	return node.get("texts").or(node.get("args")).or(node.get("text")).or(node.get("argumentsDelta")).listItems();
}
function takeTail({ text, segments }) {
	const start = Math.max(0, text.length - MATCH_OVERLAP);
	const tailSegments = segments.filter(({ offset, length }) => offset + length > start);
	return {
		text: text.slice(start),
		segments: tailSegments.map((segment) => ({
			...segment,
			offset: segment.offset - start
		}))
	};
}
var StreamAssembler = class {
	#openBlocks = new Map();
	#flushedTails = new Map();
	#bufferedLength = 0;
	read(step, { type, index, node }, createBlock) {
		const key = getBlockKey(step, index);
		if (type === "block-end") this.discard(key);
		const speaker = DELTA_SPEAKERS.get(type);
		if (!speaker) return;
		let block = this.#openBlocks.get(key);
		if (!block) {
			const { text = "", segments = [] } = this.#flushedTails.get(key) ?? {};
			const [tool, scope] = [node.getString("name"), node.getString("id") ?? step];
			this.#openBlocks.set(key, block = createBlock({
				speaker,
				text,
				segments: [...segments],
				tool,
				scope
			}));
			this.#bufferedLength += BLOCK_OVERHEAD;
		}
		for (const delta of listDeltas(node)) {
			const text = toOptionalString(delta.value) ?? "";
			delta.appendTo(block, text);
			this.#bufferedLength += text.length;
		}
	}
	discard(key) {
		this.#openBlocks.delete(key);
	}
	flush() {
		const blocks = [...this.#openBlocks.values()];
		this.#openBlocks.clear();
		this.#flushedTails.clear();
		this.#bufferedLength = 0;
		return blocks;
	}
	flushIfFull() {
		if (this.#bufferedLength <= MAX_BUFFERED_LENGTH) return [];
		const tails = new Map([...this.#openBlocks].map(([key, block]) => [key, takeTail(block)]));
		const blocks = this.flush();
		this.#flushedTails = tails;
		return blocks;
	}
};
// src/host/log/text-fields.ts
var TEXTLESS_TYPES = new Set([
	"session",
	"session/end-seed",
	"turn/start",
	"step/start",
	"step/end",
	"request/header",
	"request/header-delta",
	"request/context",
	"system/message",
	"developer/message",
	"compaction/start",
	"compaction/end",
	"compaction/prune",
	"approval/policy",
	"approval/decided",
	"sandbox/mode",
	"permission/preset",
	"plan/mode",
	"mode/set",
	"agent-preset/selected",
	"model/selection",
	"hook/invoked",
	"llm/retry-started",
	"image/offload",
	"workspace/changes",
	"working-directory/change",
	"tool-workflow/run-start",
	"tool-workflow/run-end",
	"tool-workflow/agent-end",
	"feedback/message-delete",
	"session-log-deepseek/delivery-accepted"
]);
var SOURCE_SPEAKERS = new Map([
	...USER_SOURCES.map((name) => [name, "person"]),
	...[
		"coordinator",
		"subagent-report",
		"subagent-settled",
		"agent-message"
	].map((name) => [name, "model"]),
	...[
		"tool-jobs",
		"tools-code-mode",
		"tools-ptc",
		"ptc-mode"
	].map((name) => [name, "tool-output"]),
	...["compact", "compact-checkpoint"].map((name) => [name, "summary"])
]);
var createField = (speaker, ...nodes) => ({
	speaker,
	...collectText(...nodes)
});
var createDerivedField = (speaker, ...nodes) => ({
	...createField(speaker, ...nodes),
	isDerived: true
});
var getMessage = (data) => data.get("message").or(data);
var getStepKey = (data) => `${data.getString("turn")}:${data.getString("step")}`;
function readUserMessage(message) {
	const [source, content] = [message.get("source"), message.get("content")];
	const speaker = SOURCE_SPEAKERS.get(source.get("plugin").or(source.get("kind")).value) ?? "context";
	return [{
		...speaker === "summary" ? createDerivedField(speaker, content) : createField(speaker, content.or(message)),
		scope: message.getString("id")
	}, createDerivedField("context", source.get("summary"), source.get("sections"))];
}
function readToolInput(call, idKey) {
	const [tool, scope] = [call.getString("name"), call.getString(idKey)];
	const field = {
		speaker: "tool-input",
		text: "",
		segments: [],
		tool,
		scope
	};
	const input = call.get("arguments");
	input.appendTo(field, typeof input.value === "string" ? input.value : JSON.stringify(input.value) ?? "");
	return field;
}
function readBlock(block, step) {
	const type = block.getString("type");
	if (type === "tool-call") return readToolInput(block, "id");
	return {
		...createField(type === "reasoning" ? "reasoning" : "model", block.get("text").or(block)),
		scope: step
	};
}
var toStreamChunk = (node, type = node.get("type").value) => ({
	type,
	index: node.get("index").value,
	node
});
function getChunkFields({ type, node }, step) {
	if (type === "block-end") return [readBlock(node.get("block"), step)];
	return type === "finish" ? [createDerivedField("context", node.get("reason").get("failure").get("message"))] : [];
}
function readReply(data) {
	const step = getStepKey(data);
	const messageFields = getMessage(data).get("content").listItems().map((block) => readBlock(block, step));
	const assembler = new StreamAssembler();
	const streamFields = [];
	let lastDelta = {
		type: "text-delta",
		index: void 0
	};
	for (const item of data.get("stream").listItems()) {
		const chunk = typeof item.value === "string" ? {
			...lastDelta,
			node: item
		} : toStreamChunk(item.get("chunk").or(item));
		if (isDeltaType(chunk.type)) lastDelta = chunk;
		streamFields.push(...getChunkFields(chunk, step));
		assembler.read(step, chunk, (field) => field);
	}
	const messageKeys = new Set(messageFields.flatMap(({ speaker, scope }) => [speaker + scope, speaker + step]));
	const markDerived = (field) => ({
		...field,
		isDerived: field.isDerived || messageKeys.has(field.speaker + field.scope)
	});
	return [...messageFields, ...[...streamFields, ...assembler.flush()].map(markDerived)];
}
function hasEveryLine(text, lines) {
	let position = 0;
	return lines.split("\n").every((line) => (position = text.indexOf(line, position)) >= 0);
}
function readToolResult(data, record) {
	const message = getMessage(data);
	const scope = message.get("source").getString("callId") ?? message.getString("toolCallId") ?? data.getString("callId");
	const error = data.get("error").or(message.get("error"));
	const result = createField("tool-output", message.get("content"), error.get("reason"));
	const meta = createField("tool-output", data.get("meta"));
	const isRewrite = record.get("surfaceOp").getString("op") === "replace";
	return [{
		...result,
		scope,
		isDerived: isRewrite
	}, {
		...meta,
		scope,
		isDerived: isRewrite || hasEveryLine(result.text, meta.text)
	}];
}
function readNestedCall(data) {
	const input = readToolInput(data, "subCallId");
	return [input, {
		...input,
		...createField("tool-output", data.get("content"))
	}];
}
var FIELD_READERS = new Map(Object.entries({
	"user/message": (data) => readUserMessage(getMessage(data)),
	"steering/message": (data) => readUserMessage(getMessage(data)),
	"agent/inbox/spliced": (data) => data.get("inserted").listItems().flatMap(readUserMessage),
	"command/run": (data) => [createField("person", data.get("args"))],
	"command/done": (data) => [createField("context", data.get("text"))],
	"assistant/message": readReply,
	"assistant/attempt": readReply,
	"tool/call": (data) => [readToolInput(data, "callId")],
	"tool/result": readToolResult,
	"tool/code-dispatch-start": readNestedCall,
	"tool/code-dispatch": readNestedCall,
	"tool/ptc-dispatch-start": readNestedCall,
	"tool/ptc-dispatch": readNestedCall,
	"session/title": (data) => [createField("title", data.get("title"))],
	"session/title-llm-request": (data) => data.get("messages").listItems().map((message) => createDerivedField("context", message.get("content"))),
	"feedback/record": (data) => [createField("note", data.get("text"))],
	"feedback/message-put": (data) => [createField("note", data.get("item").get("note"))],
	"compaction/summary": (data) => [createField("summary", data.get("summary")), createDerivedField("summary", data.get("rawOutput"))],
	"todo/write": (data) => [createDerivedField("tool-input", data.get("todos"))],
	"goal/change": (data) => [createDerivedField("context", data.get("goal").get("objective"))],
	"approval/asked": (data) => [createField("context", data.get("reason"))],
	"hook/result": (data) => [createDerivedField("context", data.get("stderrSummary"))],
	"subagent/descriptor": (data) => [createDerivedField("title", data.get("label"))],
	"tool-workflow/agent-start": (data) => [createDerivedField("tool-input", data.get("label"))],
	"web/deepseek-search-llm-request": (data) => [createDerivedField("tool-input", data.get("body").get("messages"))],
	"turn/end": (data) => [createField("context", data.get("reason").get("error").get("message"))],
	"llm/retry": (data) => [createField("context", data.get("failure").get("message"))]
}));
function getTextFields(record) {
	const type = record.getString("type") ?? "";
	if (TEXTLESS_TYPES.has(type)) return [];
	return FIELD_READERS.get(type)?.(record.get("data"), record) ?? [createField("context", record)];
}
// src/host/log/transcript.ts
var CHUNK_PREFIX = /"time0?":\d+,"data":\{"turn":(\d+),"step":(\d+),(?:"chunk":\{"type":"([\w-]+)",)?"index":(\d+),/y;
var STREAM_END_TYPES = new Set([
	"finish",
	"assistant/message",
	"llm/retry",
	"step/end",
	"turn/end"
]);
var MAX_DEFERRED_BYTES = 262144;
var ENTRIES_PER_SLICE = 500;
var MAX_TEXT_LENGTH$1 = 2097152;
var TRUNCATION_CHUNK_LENGTH = 65536;
var FIELDS_PER_EVENT = 2 ** 16;
var EVENTS_PER_LOG = 2 ** 30;
var POSITIONS_PER_LOG = EVENTS_PER_LOG * FIELDS_PER_EVENT;
function getPosition(seq, fieldIndex) {
	return Number.isInteger(seq) && seq >= 0 && seq < EVENTS_PER_LOG ? seq * FIELDS_PER_EVENT + Math.min(fieldIndex, FIELDS_PER_EVENT - 1) : null;
}
var getFirstPosition = (logIndex) => logIndex * POSITIONS_PER_LOG;
var getLogIndex = (position) => Math.floor(position / POSITIONS_PER_LOG);
var isSameEvent = (a, b) => Math.floor(a / FIELDS_PER_EVENT) === Math.floor(b / FIELDS_PER_EVENT);
async function readTranscript({ log, events }, options) {
	const { matchFilter, byteFilter, signal, onDamage, onEntry } = options;
	const builder = new TranscriptBuilder(byteFilter);
	const emitEntries = async (entries) => {
		for (const [index, entry] of entries.entries()) {
			if (index % ENTRIES_PER_SLICE === 0) await yieldIfDue();
			if (!onEntry(entry.text.length > MAX_TEXT_LENGTH$1 ? await truncateEntry(entry, matchFilter) : entry)) return false;
		}
		return true;
	};
	try {
		for await (const { records, bytes } of log === void 0 ? [] : readRecords(log, {
			onDamage,
			matchFilter
		})) {
			signal.throwIfAborted();
			const entries = builder.readBatch(records, bytes.length);
			if (entries.length > 0 && !await emitEntries(entries)) return;
		}
		const inMemoryEvents = events?.() ?? [];
		const lastSeq = inMemoryEvents.length > 0 ? builder.lastSeq ?? -1 : -1;
		for (const event of inMemoryEvents.slice(inMemoryEvents.findLastIndex(({ seq }) => seq <= lastSeq) + 1)) {
			signal.throwIfAborted();
			await yieldIfDue();
			if (!await emitEntries(builder.readEvent(event))) return;
		}
		await emitEntries(builder.end());
	} finally {
		if (builder.hasInvalidLine) onDamage();
	}
}
async function truncateEntry(entry, matchFilter) {
	const truncator = new Truncator(matchFilter);
	for (let start = 0; start < entry.text.length; start += TRUNCATION_CHUNK_LENGTH) {
		truncator.add(entry.text.slice(start, start + TRUNCATION_CHUNK_LENGTH));
		await yieldIfDue();
	}
	return {
		...entry,
		text: truncator.end(),
		segments: []
	};
}
var toNumber = (value) => typeof value === "number" ? value : null;
var getSeq = ({ seq, seq0 }) => Number(toOptionalString(seq ?? seq0));
function toEntry(record, field, fieldIndex) {
	const position = field.isDerived || field.speaker === "title" || field.speaker === "note" ? null : getPosition(getSeq(record), fieldIndex);
	return {
		...field,
		position,
		time: toNumber(record.time ?? record.time0)
	};
}
var TranscriptBuilder = class {
	#byteFilter;
	#assembler;
	#deferredDeltas;
	#deferredBytes;
	#lastRecord;
	#entries;
	constructor(byteFilter = () => true) {
		this.#assembler = new StreamAssembler();
		this.#deferredDeltas = new Map();
		this.#deferredBytes = 0;
		this.#entries = [];
		this.hasInvalidLine = false;
		this.#byteFilter = byteFilter;
	}
	get lastSeq() {
		const { seq, seq0, data } = (this.#lastRecord && parseRawRecord(this.#lastRecord)) ?? {};
		return typeof seq0 === "number" ? seq0 + toList(toFields(data).dt).length : toNumber(seq) ?? void 0;
	}
	readBatch(records, byteCount) {
		for (const record of records) this.#readRecord(record);
		this.#deferredBytes = this.#deferredDeltas.size > 0 ? this.#deferredBytes + byteCount : 0;
		if (this.#deferredBytes > MAX_DEFERRED_BYTES) this.#parseDeferred();
		return this.#takeEntries();
	}
	readEvent(event) {
		this.#parseDeferred();
		this.#readParsed(toFields(event));
		return this.#takeEntries();
	}
	end() {
		this.#endStreams();
		return this.#takeEntries();
	}
	#takeEntries() {
		const entries = this.#entries.concat(this.#assembler.flushIfFull());
		this.#entries = [];
		return entries;
	}
	#readRecord(record) {
		const { line, type, isTerminated } = record;
		if (isTerminated) this.#lastRecord = record;
		if (type === void 0 || !isTerminated) return this.#parseRecord(record);
		if (type === "assistant/chunk" || isDeltaType(type)) return this.#readChunkRecord(record);
		if (STREAM_END_TYPES.has(type)) this.#endStreams();
		if (TEXTLESS_TYPES.has(type)) return;
		if (this.#byteFilter(line) || type.startsWith("assistant/") && line.includes("\"stream\":")) this.#parseRecord(record);
	}
	#readChunkRecord(record) {
		CHUNK_PREFIX.lastIndex = record.prefixLength;
		const [, turn, step, type = record.type, index] = CHUNK_PREFIX.exec(record.line) ?? [];
		const key = getBlockKey(`${turn}:${step}`, index);
		if (isDeltaType(type) && index !== void 0) return this.#deferDelta(key, record);
		if (type === "block-start") return;
		if (type !== "block-end" || !record.line.endsWith("}}}}")) return this.#parseRecord(record);
		this.#deferredDeltas.delete(key);
		this.#assembler.discard(key);
		if (this.#byteFilter(record.line)) this.#parseRecord(record);
	}
	#deferDelta(key, record) {
		const records = this.#deferredDeltas.get(key) ?? [];
		records.push(record);
		this.#deferredDeltas.set(key, records);
	}
	#parseDeferred() {
		if (this.#deferredDeltas.size === 0) return;
		const records = [...this.#deferredDeltas.values()].flat();
		this.#deferredDeltas.clear();
		this.#deferredBytes = 0;
		for (const record of records) this.#parseRecord(record);
	}
	#endStreams() {
		this.#parseDeferred();
		for (const entry of this.#assembler.flush()) this.#entries.push(entry);
	}
	#parseRecord(record) {
		const parsed = parseRawRecord(record);
		if (parsed) return this.#readParsed(parsed);
		const { type = "", seq, isTerminated } = record;
		const line = decodeLine(record);
		if (line === "") return;
		this.hasInvalidLine ||= isTerminated;
		if (TEXTLESS_TYPES.has(type)) return;
		const text = isDeltaType(type) ? line.replaceAll("\",\"", "") : line;
		this.#addFields({ seq }, [{
			speaker: "context",
			...collectText(new JsonNode(text, seq))
		}]);
	}
	#readParsed(record) {
		const node = new JsonNode(record, toNumber(record.seq ?? record.seq0) ?? void 0);
		if (record.type !== "assistant/chunk" && !isDeltaType(record.type)) {
			if (STREAM_END_TYPES.has(record.type)) this.#endStreams();
			return this.#addFields(record, getTextFields(node));
		}
		const data = node.get("data");
		const step = getStepKey(data);
		const chunk = data.get("chunk").value ? toStreamChunk(data.get("chunk")) : toStreamChunk(data, record.type);
		if (STREAM_END_TYPES.has(chunk.type)) this.#endStreams();
		if (isDeltaType(chunk.type)) this.#parseDeferred();
		this.#assembler.read(step, chunk, (field) => toEntry(record, field, 0));
		this.#addFields(record, getChunkFields(chunk, step));
	}
	#addFields(record, fields) {
		for (const [index, field] of fields.entries()) if (field.text !== "") this.#entries.push(toEntry(record, field, index));
	}
};
// src/host/queries/search/snippets.ts
var MAX_SNIPPETS = 3;
var CONTEXT_LENGTH = {
	before: 60,
	after: 100
};
var sliceText = (text, start, end) => copyString(text.slice(Math.max(0, start), end).replace(/^\p{Cs}|\p{Cs}$/gu, ""));
var SnippetCollector = class {
	#snippets = [];
	#derivedSnippet;
	get isFull() {
		return this.#snippets.length >= MAX_SNIPPETS;
	}
	getSnippets() {
		return this.#snippets.length === 0 && this.#derivedSnippet ? [this.#derivedSnippet] : [...this.#snippets];
	}
	add(sessionId, entry, { text, start, end }) {
		const snippet = {
			sessionId,
			speaker: entry.speaker,
			before: sliceText(text, start - CONTEXT_LENGTH.before, start),
			match: sliceText(text, start, end),
			after: sliceText(text, end, end + CONTEXT_LENGTH.after),
			at: entry.position
		};
		if (entry.isDerived) this.#derivedSnippet ??= snippet;
		else if (!this.isFull && !this.#snippets.some((other) => isSameSnippet(snippet, other))) this.#snippets.push(snippet);
	}
};
function isSameSnippet(a, b) {
	if (a.sessionId !== b.sessionId || a.speaker !== b.speaker) return false;
	if (a.at !== null && b.at !== null && isSameEvent(a.at, b.at)) return true;
	return a.before === b.before && a.match === b.match && a.after === b.after;
}
// src/host/queries/search/sources.ts
var CHUNK_BYTES = 131072;
async function searchLogs(id, sources, query, snippets) {
	const { matcher, byteFilter, signal } = query;
	const errors = new Map();
	for (const [logIndex, source] of sources.entries()) {
		if (snippets.isFull) break;
		const deduplicator = new Deduplicator();
		const onEntry = (entry) => {
			const match = matcher.findMatch(entry.text);
			if (!match || deduplicator.isDuplicate(entry)) return true;
			const position = entry.position === null ? null : getFirstPosition(logIndex) + entry.position;
			snippets.add(id, {
				...entry,
				position
			}, match);
			return !snippets.isFull;
		};
		const onDamage = () => errors.set(source, describeDamagedLog(source.log));
		try {
			await readTranscript(source, {
				matchFilter: matcher,
				byteFilter,
				signal,
				onDamage,
				onEntry
			});
		} catch (error) {
			signal.throwIfAborted();
			if (!(isMissing(error) && source.log !== void 0 && !statPath(source.log))) errors.set(source, describeError(error));
		}
	}
	return [...errors.values()];
}
function listTranscriptSources(stores, { directories, session }) {
	for (const { path, link } of directories) if (link) statSync(path);
	const [log, ...olderLogs] = directories.flatMap(({ path }) => listLogs(path));
	return [{
		log,
		events: session && (() => stores.sessions.getEvents(session))
	}, ...olderLogs.map((log) => ({ log }))];
}
async function readRows({ home, stores }, spec) {
	const table = stores.getTable(spec);
	if (table) return [...table.entries()];
	const storeFile = await readStoreFile(home.rowFiles.getStoreFile(spec));
	const rows = Object.entries(storeFile?.tables?.[spec.table] ?? {});
	for (const { key, path } of home.rowFiles.listRecordFiles(spec)) {
		const file = parseJsonObject(await readFile(path, "utf8").catch(ignoreMissing) ?? "{}");
		if (!file) throw new StepError("One of DSH's storage files is not valid JSON.", path);
		rows.push([key, file.record ?? file]);
	}
	return rows;
}
var getCachedTitles = (row) => [toFields(row).rows?.title?.val];
var getFeedbackNotes = (row) => toList(toFields(row).items).map((item) => toFields(item).note);
async function readRowTextFields(dsh, onError) {
	const fieldsById = new Map();
	const collectFields = async (spec, speaker, getTexts) => {
		for (const [id, row] of await readRows(dsh, spec)) {
			for (const text of getTexts(row)) append(fieldsById, id, {
				speaker,
				...collectText(new JsonNode(text))
			});
			await yieldIfDue();
		}
	};
	await collectFields(PROJECTION_CACHE, "title", getCachedTitles).catch(onError);
	await collectFields(FEEDBACK, "note", getFeedbackNotes).catch(onError);
	return fieldsById;
}
async function searchFile(path, { matcher, signal }) {
	let window = "";
	try {
		for await (const chunk of createReadStream(path, {
			encoding: "utf8",
			highWaterMark: CHUNK_BYTES,
			signal
		})) {
			window = window.slice(-MATCH_OVERLAP) + chunk;
			const [excerpt] = matcher.findExcerpts(window);
			const match = excerpt === void 0 ? void 0 : matcher.findMatch(copyString(excerpt));
			if (match) return { match };
		}
		return;
	} catch (error) {
		signal.throwIfAborted();
		return isMissing(error) ? void 0 : { error: describeError(error) };
	}
}
async function searchOutputFiles(dsh, query) {
	const tempDirectory = new TempDirectory(dsh.home.paths);
	const outcomes = new Map();
	for (const path of [...tempDirectory.listOutputs(), ...tempDirectory.listSpills()]) {
		const outcome = await searchFile(path, query);
		if (outcome) outcomes.set(path, outcome);
	}
	if (outcomes.size === 0) return [];
	const { findings } = await readTraceInventory(dsh, query.signal);
	const ownerIdsByPath = new Map(findings.map(({ key, sessionId, coOwnerIds = [] }) => [key, [sessionId, ...coOwnerIds]]));
	return [...outcomes].flatMap(([path, outcome]) => (ownerIdsByPath.get(path) ?? [void 0]).map((sessionId) => ({
		sessionId,
		path,
		...outcome
	})));
}
// src/host/queries/search/search.ts
var PROGRESS_INTERVAL_MS = 25;
function buildHit({ family: [root], snippets: collector }) {
	const snippets = collector.getSnippets();
	return snippets.length > 0 ? {
		sessionId: root.id,
		snippets
	} : void 0;
}
async function searchSessions(dsh, text, { signal, onProgress }) {
	const matcher = new TextMatcher(text);
	try {
		return await new SessionSearch(dsh, {
			matcher,
			byteFilter: createByteFilter(matcher),
			signal
		}).run(onProgress);
	} catch (error) {
		throw signal.aborted ? new RequestError("cancelled", "The search was stopped.") : error;
	}
}
var SessionSearch = class {
	#dsh;
	#query;
	#unread = [];
	#strayPaths = [];
	constructor(dsh, query) {
		this.#dsh = dsh;
		this.#query = query;
	}
	async run(onProgress) {
		const { home, stores } = this.#dsh;
		const families = await FamilyIndex.read(this.#dsh);
		const targets = (await listFamiliesNewestFirst(stores, families)).map((family) => ({
			family,
			snippets: new SnippetCollector()
		}));
		using progressBatcher = new ProgressBatcher(onProgress, targets.length);
		const fieldsById = await readRowTextFields(this.#dsh, (error) => this.#recordError(error));
		for (const target of targets) {
			for (const member of target.family) {
				for (const field of fieldsById.get(member.id) ?? []) {
					const match = this.#query.matcher.findMatch(field.text);
					if (match) target.snippets.add(member.id, {
						...field,
						position: null
					}, match);
				}
				await this.#searchLogs(member, target.snippets).catch((error) => this.#recordError(error, member.id));
				this.#query.signal.throwIfAborted();
				await yieldIfDue();
			}
			progressBatcher.add(1, buildHit(target));
		}
		await this.#searchOutputFiles(targets, progressBatcher).catch((error) => this.#recordError(error));
		progressBatcher.flush();
		return {
			sessions: targets.flatMap((target) => buildHit(target) ?? []),
			unread: [...listUnsearchablePaths(families.snapshot, home.paths.sessions), ...this.#unread],
			strayPaths: this.#strayPaths
		};
	}
	async #searchLogs(member, snippets) {
		if (snippets.isFull) return;
		const { stores, work } = this.#dsh;
		const { id: sessionId, session } = member;
		const errors = await searchLogs(sessionId, listTranscriptSources(stores, member), this.#query, snippets);
		if (session && !stores.sessions.getEvents(session) && work.getCurrentActivity([sessionId]).length > 0) errors.push({ message: "The session is running, and this DSH doesn't show what it hasn't written yet." });
		for (const error of errors) this.#unread.push({
			sessionId,
			...error
		});
	}
	async #searchOutputFiles(targets, progressBatcher) {
		if (targets.length > 0 && targets.every(({ snippets }) => snippets.isFull)) return;
		const targetsByMemberId = new Map(targets.flatMap((target) => target.family.map(({ id }) => [id, target])));
		for (const finding of await searchOutputFiles(this.#dsh, this.#query)) {
			const { sessionId, path } = finding;
			if ("error" in finding) {
				this.#unread.push({
					sessionId,
					...finding.error
				});
				continue;
			}
			const target = sessionId === void 0 ? void 0 : targetsByMemberId.get(sessionId);
			if (!sessionId || !target) {
				this.#strayPaths.push(path);
				continue;
			}
			const isFirstMatch = !buildHit(target);
			target.snippets.add(sessionId, {
				speaker: "tool-output",
				position: null
			}, finding.match);
			if (isFirstMatch) progressBatcher.add(0, buildHit(target));
		}
	}
	#recordError(error, sessionId) {
		this.#query.signal.throwIfAborted();
		this.#unread.push({
			sessionId,
			...describeError(error)
		});
	}
};
var ProgressBatcher = class {
	#listener;
	#progress;
	#pendingHits = [];
	#timer;
	constructor(listener, total) {
		this.#listener = listener;
		this.#progress = {
			done: 0,
			spared: 0,
			total
		};
		this.flush();
	}
	[Symbol.dispose]() {
		clearTimeout(this.#timer);
	}
	add(doneCount, hit) {
		this.#progress.done += doneCount;
		if (hit) this.#pendingHits.push(hit);
		this.#timer ??= setTimeout(() => this.flush(), PROGRESS_INTERVAL_MS);
	}
	flush() {
		clearTimeout(this.#timer);
		this.#timer = void 0;
		this.#listener({ ...this.#progress }, this.#pendingHits.length > 0 ? this.#pendingHits.splice(0) : void 0);
	}
};
var getCreatedAt = ({ header }) => header?.createdAt ?? 0;
async function listFamiliesNewestFirst(stores, families) {
	const getListedSummary = createListedSummaryReader(stores);
	const { subagents = [], roots = [] } = Object.groupBy(families.listMembers(), ({ header }) => isSubagent(header) ? "subagents" : "roots");
	const visitedIds = new Set();
	const datedFamilies = [];
	for (const root of [...roots, ...subagents.sort((a, b) => getCreatedAt(a) - getCreatedAt(b))]) {
		if (visitedIds.has(root.id)) continue;
		const family = families.getFamily(root.id);
		for (const { id } of family) visitedIds.add(id);
		datedFamilies.push({
			family,
			usedAt: Math.max(getCreatedAt(root), getListedSummary(root).lastPromptAt ?? 0)
		});
		await yieldIfDue();
	}
	return datedFamilies.sort((a, b) => b.usedAt - a.usedAt).map(({ family }) => family);
}
function listUnsearchablePaths({ isEmpty, listingErrors, directories, hasDatabase }, root) {
	const misnamedDirectories = directories.filter(({ id, header }) => id === void 0 && header);
	return [
		...isEmpty ? [] : listingErrors.map(describeError),
		...misnamedDirectories.map(({ path }) => ({
			message: "This directory has a log, but its name is not a session id.",
			path
		})),
		...hasDatabase ? [{
			message: "Sessions in DSH's SQLite backend can't be searched.",
			path: root
		}] : []
	];
}
var listQuarantinedLogs = (unfinished) => unfinished.filter(({ directory }) => listLogs(directory).length > 0).map(({ id, directory }) => ({
	sessionId: id,
	path: directory,
	message: "A delete has not removed this log yet."
}));
// src/host/queries/transcript.ts
var MAX_TRACKED_CALLS = 1e3;
var MATCH_NOTHING = {
	needsAll: false,
	findExcerpts: () => []
};
var PAGE_LENGTH = 50;
var MAX_TEXT_LENGTH = 8e3;
var MAX_TOOL_NAME_LENGTH = 200;
async function readConversation(dsh, { sessionId, ...request }, signal) {
	const families = await FamilyIndex.read(dsh);
	const member = families.getMember(sessionId);
	if (!sessionExists(member)) {
		if (!families.snapshot.isEmpty) families.snapshot.assertComplete();
		throw createNotFoundError();
	}
	try {
		return await readPage(listTranscriptSources(dsh.stores, member), request, signal);
	} catch (error) {
		if (signal.aborted) throw new RequestError("cancelled", "The read was cancelled.");
		return throwUnreadable(error);
	}
}
async function readPage(sources, { text, ...pageRequest }, signal) {
	const requestedLogIndex = getLogIndex(pageRequest.around ?? pageRequest.before ?? pageRequest.after ?? 0);
	const logIndex = requestedLogIndex < sources.length ? requestedLogIndex : 0;
	const source = sources[logIndex] ?? { log: void 0 };
	const matcher = text === void 0 ? void 0 : new TextMatcher(text);
	const page = new PageBuilder(pageRequest);
	const deduplicator = new Deduplicator();
	const toolsByCallId = new Map();
	let damaged = source.log === void 0 && !source.events;
	const onEntry = (entry) => {
		const { position, speaker, scope, isDerived } = entry;
		if (position === null || isDerived || deduplicator.isDuplicate(entry)) return true;
		if (toolsByCallId.size > MAX_TRACKED_CALLS) toolsByCallId.clear();
		if (entry.tool && scope) toolsByCallId.set(scope, entry.tool);
		const tool = speaker === "tool-output" ? toolsByCallId.get(scope) : entry.tool;
		page.add(buildPassage({
			...entry,
			tool
		}, getFirstPosition(logIndex) + position, matcher));
		return true;
	};
	await readTranscript(source, {
		matchFilter: matcher ?? MATCH_NOTHING,
		signal,
		onDamage: () => damaged = true,
		onEntry
	});
	return {
		...page.getContents(),
		damaged
	};
}
var PageBuilder = class {
	#splitPosition;
	#capacity;
	#earlier = [];
	#later = [];
	#hasEarlier = false;
	#hasLater = false;
	constructor({ around, before, after, length = PAGE_LENGTH }) {
		this.#splitPosition = around ?? before ?? (after ?? 1e400) + 1;
		const later = around !== void 0 ? length / 2 : after !== void 0 ? length : 0;
		this.#capacity = {
			earlier: length - later,
			later
		};
	}
	add(passage) {
		const passages = passage.at < this.#splitPosition ? this.#earlier : this.#later;
		passages.splice(passages.findLastIndex(({ at }) => at <= passage.at) + 1, 0, passage);
		if (this.#earlier.length > this.#capacity.earlier) {
			this.#earlier.shift();
			this.#hasEarlier = true;
		}
		if (this.#later.length > this.#capacity.later) {
			this.#later.pop();
			this.#hasLater = true;
		}
	}
	getContents() {
		return {
			passages: [...this.#earlier, ...this.#later],
			hasEarlier: this.#hasEarlier,
			hasLater: this.#hasLater
		};
	}
};
function buildPassage({ speaker, time, tool, text: storedText }, position, matcher) {
	const displayText = speaker === "tool-input" ? unescapeJson(storedText) : storedText;
	const match = matcher && (matcher.findMatch(displayText) ?? (displayText === storedText ? void 0 : matcher.findMatch(storedText)));
	const text = match?.text ?? displayText;
	const centredStart = match ? Math.floor((match.start + match.end - MAX_TEXT_LENGTH) / 2) : 0;
	const start = Math.max(0, Math.min(centredStart, text.length - MAX_TEXT_LENGTH));
	const end = Math.min(text.length, start + MAX_TEXT_LENGTH);
	const omitted = text.length > MAX_TEXT_LENGTH ? {
		before: start,
		after: text.length - end
	} : void 0;
	return {
		at: position,
		speaker,
		time,
		text: sliceText(text, start, end),
		tool: tool?.slice(0, MAX_TOOL_NAME_LENGTH),
		omitted
	};
}
// src/host/queries/usage.ts
var addBytes = (totals, key, bytes) => totals.set(key, (totals.get(key) ?? 0) + bytes);
function indexReferences({ byDirectory }) {
	const referrersByToken = new Map();
	for (const [{ id = "" }, { tokens }] of byDirectory) for (const token of tokens) append(referrersByToken, token, id);
	return referrersByToken;
}
function findFreeingSessionIds({ sessionId, coOwnerIds = [], tokens = [] }, referrersByToken, getLineage) {
	if (coOwnerIds.length === 0 && tokens.length === 0) return getLineage(sessionId);
	let candidateIds = [...new Set([sessionId, ...coOwnerIds].flatMap(getLineage))];
	for (const referrerId of tokens.flatMap((token) => referrersByToken.get(parseToken(token)) ?? [])) {
		const lineage = getLineage(referrerId);
		candidateIds = candidateIds.filter((id) => lineage.includes(id));
		if (candidateIds.length === 0) break;
	}
	return candidateIds;
}
async function measureUsage(dsh, signal) {
	const { families, digests, findings, errors } = await readTraceInventory(dsh, signal);
	const { workspaceBySessionId } = await dsh.stores.workspaces.getMembership();
	const referrersByToken = indexReferences(digests);
	const { home: otherSessions } = await dsh.home.otherRoots.read();
	const otherDigests = await readAllDigests(dsh.home, {
		directories: otherSessions.directories,
		listingErrors: []
	}, signal);
	for (const { tokens } of otherDigests.byDirectory.values()) for (const token of tokens) append(referrersByToken, token, "");
	const getLineage = memoize((id) => families.getLineage(id));
	const countedFindings = findings.filter(({ kept, bytes }) => (!kept || kept.reason === "shared") && bytes > 0);
	const bySession = new Map();
	const byKind = new Map();
	const byWorkspace = new Map();
	for (const finding of countedFindings) {
		const rootId = getLineage(finding.sessionId).at(-1) ?? "";
		addBytes(byKind, finding.kind, finding.bytes);
		addBytes(byWorkspace, workspaceBySessionId.get(rootId)?.id ?? null, finding.bytes);
		for (const id of finding.kept ? [] : findFreeingSessionIds(finding, referrersByToken, getLineage)) addBytes(bySession, id, finding.bytes);
		await yieldIfDue();
	}
	const sessions = [];
	for (const member of families.listMembers()) {
		const digest = member.directories[0] && digests.byDirectory.get(member.directories[0]);
		const damaged = isDamaged(member, digest?.log, digest, dsh.stores.sessions);
		sessions.push({
			sessionId: member.id,
			bytes: bySession.get(member.id) ?? 0,
			damaged
		});
		await yieldIfDue();
	}
	const uncheckedErrors = findings.flatMap(({ kept }) => kept?.reason === "unchecked" && kept.fault || []);
	return {
		totalBytes: sumBy(countedFindings, ({ bytes }) => bytes),
		byKind: Object.fromEntries(byKind),
		byWorkspace: [...byWorkspace].map(([workspaceId, bytes]) => ({
			workspaceId,
			bytes
		})),
		sessions,
		unread: [
			...families.snapshot.isEmpty ? [] : digests.readErrors,
			...errors,
			...distinctBy(uncheckedErrors, (error) => JSON.stringify(error))
		]
	};
}
// src/host/home/rules.ts
var DEFAULT_RULES = {
	trashDays: 30,
	unusedDays: null,
	archivedOnly: false,
	blanks: false
};
var rulesSchema = object({
	trashDays: dayCountSchema,
	unusedDays: nullable(dayCountSchema),
	archivedOnly: boolean(),
	blanks: boolean()
});
var lastRunSchema = object({ at: timestampSchema });
var getRulesPath = (paths) => join(getPluginDirectory(paths), "rules.json");
var getLastRunPath = (paths) => join(getPluginDirectory(paths), "last-run.json");
var hasActiveRule = ({ unusedDays, blanks }) => unusedDays !== null || blanks;
function readRules(paths) {
	const path = getRulesPath(paths);
	const saved = readPluginFile(path, rulesSchema);
	if (saved !== "unreadable") return saved ?? DEFAULT_RULES;
	const message = "The saved rules can't be read, so the trash's period is unknown. Save them again.";
	return {
		...DEFAULT_RULES,
		unreadable: {
			code: "storage-unreadable",
			message,
			path
		}
	};
}
function mergeRules(saved, request) {
	const { trashDays, archivedOnly, unusedDays, blanks } = request;
	const field = trashDays === void 0 ? "trashDays" : archivedOnly === void 0 && unusedDays !== null ? "archivedOnly" : void 0;
	if (saved.unreadable && field) throw new RequestError("invalid-field", `"${field}" must be given, since its saved value can't be read.`, { field });
	return {
		trashDays: trashDays ?? saved.trashDays,
		unusedDays,
		archivedOnly: archivedOnly ?? saved.archivedOnly,
		blanks
	};
}
var saveRules = (paths, rules) => writePluginFile(getRulesPath(paths), rules);
function readLastRun(paths) {
	const run = readPluginFile(getLastRunPath(paths), lastRunSchema);
	return typeof run === "object" ? run.at : null;
}
var saveLastRun = (paths, time) => writePluginFile(getLastRunPath(paths), { at: time });
// src/host/sessions/due-dates.ts
var MIN_POSTPONEMENT_MS = 36e5;
function getTrashFileId(paths, id) {
	const stats = statPath(getMarkPath(paths, "trash", id));
	return `${stats?.ino}:${stats?.birthtimeMs}`;
}
function getDueDate(paths, id, { at }, { trashDays }) {
	const now = Date.now();
	const periodEndsAt = at + trashDays * DAY_MS;
	const mark = periodEndsAt - 864e5 <= now ? readMark(paths, "due", id) : void 0;
	const recordedAt = typeof mark === "object" && mark.at <= now && mark.periodEndsAt === periodEndsAt && mark.trashFileId === getTrashFileId(paths, id) ? mark.at : void 0;
	return {
		dueAt: Math.max(periodEndsAt, (recordedAt ?? now) + DAY_MS),
		periodEndsAt,
		recordedAt
	};
}
var isPostponed = ({ dueAt, periodEndsAt }) => dueAt - periodEndsAt >= MIN_POSTPONEMENT_MS;
var getNextCycleTime = ({ dueAt, periodEndsAt, recordedAt }) => recordedAt === void 0 ? periodEndsAt - DAY_MS : dueAt;
async function updateDueMark(paths, id, trashMark, rules) {
	const { periodEndsAt, recordedAt } = getDueDate(paths, id, trashMark, rules);
	const at = Date.now();
	if (recordedAt !== void 0) return;
	if (at < periodEndsAt - 864e5) return removeMark(paths, "due", id);
	const { createdAt } = trashMark;
	await writeMark(paths, "due", id, {
		createdAt,
		at,
		periodEndsAt,
		trashFileId: getTrashFileId(paths, id)
	});
}
// src/host/sessions/trash-store.ts
var RESTORE_DEDUPLICATION_MS = 6e4;
function writeTimestampMarks(paths, kind, members) {
	return forEachConcurrently(members, ({ id, header }) => writeMark(paths, kind, id, {
		createdAt: header?.createdAt,
		at: Date.now()
	}));
}
var TrashStore = class {
	#dsh;
	#invalidatedIds;
	#markCaches;
	constructor(dsh) {
		this.#invalidatedIds = new Set();
		this.#markCaches = new Map();
		this.failures = new Map();
		this.#dsh = dsh;
	}
	listMarks() {
		const { paths } = this.#dsh.home;
		const marks = new Map();
		const caches = new Map();
		for (const id of listMarkedIds(paths, "trash")) {
			const cache = this.#markCaches.get(id) ?? new StatCache(getMarkPath(paths, "trash", id), () => readMark(paths, "trash", id));
			const mark = cache.get();
			if (typeof mark !== "object") continue;
			marks.set(id, mark);
			caches.set(id, cache);
		}
		this.#markCaches = caches;
		return marks;
	}
	readMark(kind, member) {
		return readSessionMark(this.#dsh.home.paths, kind, member);
	}
	getDueDates(rules = readRules(this.#dsh.home.paths)) {
		return [...this.listMarks()].map(([id, mark]) => ({
			id,
			...getDueDate(this.#dsh.home.paths, id, mark, rules)
		}));
	}
	readActiveMark(root) {
		const mark = this.readMark("trash", root);
		return typeof mark !== "object" || this.#invalidatedIds.has(root.id) || this.readMark("restored", root) ? void 0 : mark;
	}
	async getArchiveIndexes() {
		const { archived } = await this.#dsh.stores.workspaces.getMembership();
		return new Map([...archived].map((id, index) => [id, index]));
	}
	async readValidMark(family, archiveIndexes) {
		const [root] = family;
		const index = archiveIndexes.get(root.id);
		if (index === void 0 || !sessionExists(root)) return void 0;
		const mark = this.readActiveMark(root);
		if (!mark || index > mark.place) return void 0;
		if (family.some((member) => this.readMark("kept", member))) return void 0;
		return await this.#wasUsedSince(mark, family) ? void 0 : mark;
	}
	async #wasUsedSince({ at, revision, activityTimes }, family) {
		const members = await mapConcurrently(family, (member) => readMemberState(this.#dsh, member));
		const times = members.flatMap(({ activity }) => activity.map(({ lastActivityAt }) => lastActivityAt));
		const isReadable = members.every(({ isUnreadable, digest }) => !isUnreadable && !digest?.isBroken);
		if (isReadable && activityTimes) return !new Set(times).isSubsetOf(new Set(activityTimes));
		if (isReadable && members.some(({ stats }) => stats.generations.length > 1)) return times.some((time) => time > at);
		return new RevisionGuard(this.#dsh.stores, revision).hasChanged(family);
	}
	async createStateReader() {
		const { paths } = this.#dsh.home;
		const rules = readRules(paths);
		const archiveIndexes = await this.getArchiveIndexes();
		return async (family) => {
			const [{ id }] = family;
			const mark = await this.readValidMark(family, archiveIndexes);
			return mark ? {
				dueAt: getDueDate(paths, id, mark, rules).dueAt,
				failure: this.failures.get(id)
			} : { dueAt: null };
		};
	}
	markKept(members) {
		return writeTimestampMarks(this.#dsh.home.paths, "kept", members);
	}
	createGuard(ids, revisions) {
		const idsSeenInTrash = getIdsSeenInTrash(ids, revisions);
		return (root) => {
			if (idsSeenInTrash.has(root.id) && sessionExists(root) && !this.readActiveMark(root)) throw createChangedError();
		};
	}
	removeMarks(id) {
		removeMark(this.#dsh.home.paths, "trash", id);
		removeMark(this.#dsh.home.paths, "due", id);
		this.#invalidatedIds.delete(id);
	}
	async writeMark(id, mark) {
		const { paths } = this.#dsh.home;
		removeMark(paths, "restored", id);
		await writeMark(paths, "trash", id, mark);
		this.failures.delete(id);
	}
	invalidateMarks(ids) {
		for (const id of ids) this.#invalidatedIds.add(id);
		for (const id of ids) this.removeMarks(id);
	}
	async markRestored(members) {
		const { paths } = this.#dsh.home;
		const needsRestoredMark = (member) => {
			const mark = this.readMark("restored", member);
			return sessionExists(member) && (typeof mark !== "object" || Math.abs(Date.now() - mark.at) > RESTORE_DEDUPLICATION_MS);
		};
		try {
			this.invalidateMarks(getIds(members));
		} finally {
			await writeTimestampMarks(paths, "restored", members.filter(needsRestoredMark)).catch(reportUnexpected);
		}
	}
};
// src/host/trash/due.ts
var SKIP_CODES = [
	"session-changed",
	"not-archived",
	"cancelled"
];
var DueSessionPurger = class {
	#dsh;
	#trash;
	#changeQueue;
	#purger;
	#partiallyPurgedIds = new Set();
	constructor(dsh, trash, changeQueue, purger) {
		this.#dsh = dsh;
		this.#trash = trash;
		this.#changeQueue = changeQueue;
		this.#purger = purger;
	}
	listUnfinishedIds() {
		return this.#partiallyPurgedIds.size > 0 ? getIds(this.#purger.listUnfinished()).filter((id) => this.#partiallyPurgedIds.has(id)) : [];
	}
	async deleteDue() {
		const problems = new Map();
		const unfinishedIds = this.listUnfinishedIds();
		try {
			await this.#purgeSessions(await this.#changeQueue.run(() => this.#updateMarks(problems)), problems);
			if (unfinishedIds.length > 0) await this.#purger.clearLeftovers(unfinishedIds);
		} catch (error) {
			const { problem } = toRequestError("storage-unreadable", error);
			for (const { id, periodEndsAt } of this.#trash.getDueDates()) if (periodEndsAt <= Date.now()) problems.set(id, problem);
		}
		this.#trash.failures = new Map([...problems].map(([id, problem]) => [id, {
			...problem,
			at: Date.now()
		}]));
	}
	#readRules() {
		const rules = readRules(this.#dsh.home.paths);
		if (rules.unreadable) throw new RequestError("storage-unreadable", rules.unreadable.message, rules.unreadable);
		return rules;
	}
	#isDue(id, mark, rules = this.#readRules()) {
		return getDueDate(this.#dsh.home.paths, id, mark, rules).dueAt <= Date.now();
	}
	async #updateMarks(problems) {
		const { home, stores } = this.#dsh;
		const ids = [...this.#trash.listMarks().keys()];
		const revisions = new Map();
		if (ids.length === 0) return revisions;
		await stores.workspaces.assertArchiveCurrent();
		const families = await FamilyIndex.read(this.#dsh);
		const archiveIndexes = await this.#trash.getArchiveIndexes();
		const rules = this.#readRules();
		const isInOtherRoot = await readOtherRootFilter(home);
		const updateSessionMarks = async (id) => {
			const family = families.getFamily(id);
			if (isInOtherRoot(id) && !(sessionExists(family[0]) && this.#trash.readMark("trash", family[0]))) return;
			if (!sessionExists(family[0])) families.snapshot.assertComplete();
			const revision = buildRevision(stores, family[0], {
				archived: true,
				running: false,
				stats: family.map(statSession)
			});
			const mark = await this.#trash.readValidMark(family, archiveIndexes);
			if (!mark) return this.#trash.markRestored([family[0]]);
			await updateDueMark(home.paths, id, mark, rules);
			if (this.#isDue(id, mark, rules)) revisions.set(id, revision);
		};
		await mapConcurrently(ids, (id) => updateSessionMarks(id).catch((error) => problems.set(id, toRequestError("storage-unreadable", error).problem)));
		return revisions;
	}
	async #purgeSessions(revisions, problems) {
		if (revisions.size === 0) return;
		const reports = await this.#purger.delete({
			sessionIds: [...revisions.keys()],
			revisions: [...revisions.values()],
			stop: false,
			archivedOnly: true,
			assertStillSelected: (root) => {
				const mark = sessionExists(root) && this.#trash.readActiveMark(root);
				if (!mark || !this.#isDue(root.id, mark)) throw new RequestError("cancelled", "The session is no longer due.");
			}
		});
		this.#partiallyPurgedIds = new Set(this.listUnfinishedIds());
		for (const { outcome } of reports) {
			if (outcome.outcome === "partial") this.#partiallyPurgedIds.add(outcome.sessionId);
			if (outcome.outcome !== "refused" || SKIP_CODES.includes(outcome.code)) continue;
			const { code, message, path, errno, activity } = outcome;
			problems.set(outcome.sessionId, {
				code,
				message,
				path,
				errno,
				activity
			});
		}
	}
};
// src/host/trash/move.ts
var POLL_INTERVAL_MS = 10;
var SUBAGENT_CLOSE_TIMEOUT_MS = 1e3;
async function moveToTrash(dsh, trash, request, settleMs) {
	const { workspaces } = dsh.stores;
	const capabilityErrors = await dsh.getCapabilityErrors();
	const capabilityError = capabilityErrors.storage ?? capabilityErrors.restore;
	if (capabilityError) throw capabilityError;
	await workspaces.assertArchiveCurrent().catch(throwUnreadable);
	const rules = readRules(dsh.home.paths);
	const outcomes = new Map();
	const recordTrashed = (sessionId, mark) => outcomes.set(sessionId, {
		sessionId,
		outcome: "trashed",
		dueAt: getDueDate(dsh.home.paths, sessionId, mark, rules).dueAt
	});
	const recordError = (sessionId, error) => outcomes.set(sessionId, {
		sessionId,
		outcome: "refused",
		...toRequestError("commit-failed", error).problem
	});
	const ids = [...new Set(request.sessionIds)];
	const prepareMark = await createMarkPreparer(dsh, trash, request, settleMs);
	const drafts = new Map();
	for (const id of ids) {
		try {
			const draft = await prepareMark(id);
			if ("place" in draft) recordTrashed(id, draft);
			else drafts.set(id, draft);
		} catch (error) {
			recordError(id, error);
		}
		await yieldIfDue();
	}
	const archiveError = await workspaces.archive(new Set(drafts.keys())).catch((error) => error);
	const archiveIndexes = await trash.getArchiveIndexes();
	await forEachConcurrently(drafts, async ([id, { keptIds, ...draft }]) => {
		const archiveIndex = archiveIndexes.get(id);
		if (archiveIndex === void 0) return recordError(id, archiveError ?? new RequestError("not-archived", "The session was unarchived during the move."));
		try {
			await trash.writeMark(id, {
				...draft,
				place: archiveIndex
			});
			for (const keptId of keptIds) removeMark(dsh.home.paths, "kept", keptId);
			recordTrashed(id, {
				...draft,
				place: archiveIndex
			});
		} catch (error) {
			recordError(id, error);
		}
	});
	await rollBackArchiving(dsh, trash, [...drafts].filter(([id]) => archiveIndexes.has(id) && outcomes.get(id)?.outcome === "refused")).catch(reportUnexpected);
	return ids.flatMap((id) => outcomes.get(id) ?? []);
}
async function createMarkPreparer(dsh, trash, { sessionIds, revisions, stop, endKeep, ruleRunAt }, settleMs) {
	const { stores, home } = dsh;
	const revisionGuards = createRevisionGuards(stores, sessionIds, revisions);
	const mayStop = createConsentFilter(stop);
	const mayEndKeep = createConsentFilter(endKeep);
	const { archived, pinned } = await stores.workspaces.getMembership();
	const archiveIndexes = await trash.getArchiveIndexes();
	const workspaceFileModifiedAt = statPath(getWorkspaceFile(home.paths))?.mtimeMs ?? 0;
	let families = await FamilyIndex.readVerified(dsh, sessionIds);
	return async (id) => {
		let family = families.getFamily(id);
		if (!sessionExists(family[0])) throw createNotFoundError();
		if (isSubagent(family[0].header)) throw new RequestError("invalid-field", "A subagent goes to the trash only with its parent.", { field: "sessionIds" });
		await revisionGuards.get(id)?.assertUnchanged(family);
		const existingMark = await trash.readValidMark(family, archiveIndexes);
		if (existingMark) return existingMark;
		const keptIds = getIds(family.filter((member) => trash.readMark("kept", member)));
		if (keptIds.length > 0 && !mayEndKeep(id)) throw new RequestError("session-kept", "The session or a subagent is kept.");
		const activity = await getIrreversibleEffects(dsh, family);
		if (activity.length > 0 && !mayStop(id)) throw new RequestError("session-active", "The session has running work, or a worktree that would go.", { activity });
		if (activity.length > 0) families = await stopWork(dsh, id, settleMs);
		await stores.sessions.flush(families.getFamily(id).flatMap(({ session }) => session ?? []));
		if (families.getFamily(id).some(({ directories }) => directories.length === 0)) families = await FamilyIndex.read(dsh);
		family = families.getFamily(id);
		const stats = family.map(statSession);
		const revision = buildRevision(stores, family[0], {
			archived: true,
			running: false,
			stats
		});
		const members = await mapConcurrently(family, (member) => readMemberState(dsh, member));
		const activityTimes = [...new Set(members.flatMap(({ activity }) => activity.map((times) => times.lastActivityAt)))];
		assertIdle(dsh, family);
		if (ruleRunAt !== void 0 && family.some((member) => stores.sessions.get(member.id))) throw createChangedError();
		await revisionGuards.get(id)?.assertUnchanged(family);
		trash.removeMarks(id);
		const at = Math.floor(Math.max(Date.now(), workspaceFileModifiedAt, ...stats.map(({ log }) => log?.stats.mtimeMs ?? 0)));
		return {
			createdAt: family[0].header?.createdAt,
			at,
			revision,
			activityTimes,
			wasArchived: archived.has(id),
			wasPinned: pinned.has(id),
			wasKept: keptIds.length > 0,
			ruleRunAt,
			keptIds
		};
	};
}
function assertIdle({ work }, family) {
	const activity = work.getCurrentActivity(getIds(family)).filter(needsStopping);
	if (activity.length > 0) throw new RequestError("session-active", "The session started new work during the move.", { activity });
}
async function rollBackArchiving({ stores: { workspaces } }, trash, drafts) {
	const selectIds = (predicate) => new Set(drafts.filter(([, draft]) => predicate(draft)).map(([id]) => id));
	trash.invalidateMarks(drafts.map(([id]) => id));
	const newlyArchivedIds = selectIds(({ wasArchived }) => !wasArchived);
	if (newlyArchivedIds.size > 0) await workspaces.unarchive(newlyArchivedIds);
	await workspaces.pin(selectIds(({ wasPinned }) => wasPinned));
}
async function getIrreversibleEffects({ work, stores }, family) {
	const activity = await work.getAllActivity(getIds(family));
	const [{ id, directories, session }] = family;
	if (!stores.workspaces.removesWorktrees() || stores.workspaces.isArchived(id) || !directories[0]) return activity;
	if (session) await stores.sessions.flush([session]);
	const { worktrees } = await readEvidence(directories[0].path);
	const items = [...worktrees].filter(existsSync).map((path) => ({ id: path }));
	return items.length > 0 ? [...activity, {
		kind: "worktree",
		items
	}] : activity;
}
async function stopWork(dsh, id, settleMs) {
	const stopper = new WorkStopper(dsh.work, settleMs);
	for (;;) {
		const families = await FamilyIndex.read(dsh);
		const family = families.getFamily(id);
		const claims = stopper.drainOutputs().map((ref) => ({
			kind: "command-output",
			ref
		}));
		await addClaims(family[0].directories[0], claims);
		const activity = await dsh.work.getAllActivity(getIds(family));
		if (!activity.some(needsStopping)) return families;
		await stopper.stop(getIds(family), activity);
		await waitForSubagentsToClose(dsh, getIds(family), activity);
	}
}
async function waitForSubagentsToClose({ stores, control, work }, familyIds, stoppedActivity) {
	const subagents = stoppedActivity.flatMap(({ kind, items = [] }) => kind === "subagent" ? items : []);
	const isClosing = ({ id }) => stores.sessions.get(id) ?? control.listPendingOperations(id)[0];
	const deadline = performance.now() + SUBAGENT_CLOSE_TIMEOUT_MS;
	while (subagents.some(isClosing) && !work.getCurrentActivity(familyIds).some(needsStopping) && performance.now() < deadline) await setTimeout$1(POLL_INTERVAL_MS);
	await setImmediate();
}
// src/host/trash/rules.ts
var BLANK_RETENTION_DAYS = 1;
var OPENED_MARK_INTERVAL_MS = 36e5;
function getRetentionDays({ archived, blank }, { unusedDays, archivedOnly, blanks }) {
	if (blanks && blank) return BLANK_RETENTION_DAYS;
	return unusedDays !== null && (archived || !archivedOnly) ? unusedDays : 1e400;
}
async function selectByRules(dsh, trash, families, rules) {
	if (!hasActiveRule(rules)) return [];
	const summarizeFamily = await createSummarizer(dsh);
	const now = Date.now();
	async function selectFamily(root) {
		if (trash.readMark("trash", root)) return [];
		const family = families.getFamily(root.id);
		const summary = await summarizeFamily(family);
		const lastUsedAt = Math.max(summary.lastUsedAt, summary.lastOpenedAt);
		if (isExempt(summary) || !isUnusedFor({ lastUsedAt }, getRetentionDays(summary, rules), now)) return [];
		return (await getIrreversibleEffects(dsh, family)).length > 0 ? [] : [{
			...root,
			revision: summary.revision
		}];
	}
	return (await mapConcurrently(families.listMembers().filter(({ header }) => !isSubagent(header)), (root) => selectFamily(root).catch(() => []))).flat();
}
function needsOpenedMark({ home }, session) {
	const isRecent = (time) => Math.abs(Date.now() - time) < OPENED_MARK_INTERVAL_MS;
	if (isRecent(session.header.createdAt)) return false;
	const mark = readSessionMark(home.paths, "opened", session);
	return typeof mark !== "object" || mark.at + OPENED_MARK_INTERVAL_MS <= Date.now();
}
async function markOpened(dsh, sessions) {
	const unmarked = sessions.filter((session) => needsOpenedMark(dsh, session));
	if (unmarked.length === 0) return;
	const families = await FamilyIndex.read(dsh);
	await writeTimestampMarks(dsh.home.paths, "opened", families.getExistingMembers(getIds(unmarked)));
}
// src/host/trash/scheduler.ts
var CYCLE_INTERVAL_MS = 36e5;
var CLOCK_CHECK_INTERVAL_MS = 6e4;
var TrashScheduler = class {
	#dependencies;
	#cycleQueue = new Queue();
	#timer = new CycleTimer(() => this.runCycle());
	#unsubscribe;
	#lastCycleAt = 0;
	#archivedIds;
	constructor(dependencies) {
		this.#dependencies = dependencies;
	}
	get #isRunning() {
		return this.#unsubscribe !== void 0;
	}
	async start(ready) {
		const { dsh } = this.#dependencies;
		const { signals } = dsh.stores;
		const subscriptions = [signals.onArchiveChanged((archived) => this.#handleArchiveChange(archived)), signals.onOpened((session) => void (needsOpenedMark(dsh, session) && this.#markOpened([session])))];
		this.#unsubscribe = () => subscriptions.forEach((unsubscribe) => unsubscribe());
		const initializeState = async () => {
			await dsh.waitForBoot();
			const { archived } = await dsh.stores.workspaces.getMembership();
			this.#archivedIds ??= archived;
			removeAbandonedWrites(dsh.home.paths);
		};
		this.#cycleQueue.run(initializeState).catch(() => {});
		this.#cycleQueue.run(() => ready).catch(reportUnlessRequestError);
		await this.runCycle();
	}
	stop() {
		this.#unsubscribe?.();
		this.#unsubscribe = void 0;
		this.#timer.clear();
	}
	runCycle() {
		return this.#cycleQueue.run(async () => {
			const { duePurger, runRules } = this.#dependencies;
			this.#lastCycleAt = Date.now();
			if (this.#isRunning) await duePurger.deleteDue().catch(reportUnlessRequestError);
			if (this.#isRunning) await this.#markOpenSessions().catch(reportUnlessRequestError);
			if (this.#isRunning) await runRules().catch(reportUnlessRequestError);
			this.resetTimer();
		});
	}
	async waitForCycle() {
		await this.#timer.checkDeadline();
		await this.#cycleQueue.run(() => {});
	}
	async #markOpenSessions() {
		const { home, stores } = this.#dependencies.dsh;
		if (hasActiveRule(readRules(home.paths))) await this.#markOpened(stores.sessions.list());
	}
	#markOpened(sessions) {
		const { dsh, changeQueue } = this.#dependencies;
		return changeQueue.run(() => this.#isRunning ? markOpened(dsh, sessions) : void 0).catch(reportUnlessRequestError);
	}
	resetTimer() {
		if (!this.#isRunning) return;
		const { dsh, trash, duePurger } = this.#dependencies;
		const now = Date.now();
		try {
			const rules = readRules(dsh.home.paths);
			const cycleTimes = trash.getDueDates(rules).map(getNextCycleTime);
			if (cycleTimes.length === 0 && !hasActiveRule(rules) && duePurger.listUnfinishedIds().length === 0) return this.#timer.clear();
			const upcomingTimes = cycleTimes.filter((time) => time > Math.min(now, this.#lastCycleAt));
			this.#timer.schedule(upcomingTimes.reduce((earliest, time) => Math.min(earliest, time), now + CYCLE_INTERVAL_MS));
		} catch (error) {
			reportUnlessRequestError(error);
			if (!(error instanceof RequestError)) this.#timer.schedule(now + CYCLE_INTERVAL_MS);
		}
	}
	#handleArchiveChange(archived) {
		const { dsh, trash, changeQueue } = this.#dependencies;
		const previousIds = this.#archivedIds ?? archived;
		const unarchivedIds = excludeAll(previousIds, archived);
		this.#archivedIds = archived;
		try {
			for (const id of listMarkedIds(dsh.home.paths, "trash")) if (!archived.has(id) || !previousIds.has(id)) unarchivedIds.add(id);
			trash.invalidateMarks([...unarchivedIds]);
		} catch (error) {
			reportUnlessRequestError(error);
		}
		if (unarchivedIds.size === 0) return;
		const recordRestores = async () => {
			if (!this.#isRunning) return;
			const members = (await FamilyIndex.read(dsh)).getExistingMembers(unarchivedIds);
			await trash.markRestored(members.filter((member) => !trash.readActiveMark(member)));
			this.resetTimer();
		};
		changeQueue.run(recordRestores).catch(reportUnlessRequestError);
	}
};
var CycleTimer = class {
	#onDeadline;
	#interval;
	#scheduledAt = 0;
	#deadline = 1e400;
	constructor(onDeadline) {
		this.#onDeadline = onDeadline;
	}
	schedule(time) {
		this.#scheduledAt = Date.now();
		this.#deadline = Math.min(this.#deadline, time);
		this.#interval ??= setInterval(() => this.checkDeadline(), CLOCK_CHECK_INTERVAL_MS).unref();
	}
	clear() {
		clearInterval(this.#interval);
		this.#interval = void 0;
		this.#deadline = 1e400;
	}
	async checkDeadline() {
		const now = Date.now();
		const clockWasSetBack = now < this.#scheduledAt;
		if (!this.#interval || now < this.#deadline && !clockWasSetBack) return;
		this.clear();
		await this.#onDeadline();
	}
};
// src/host/trash/trash-service.ts
function throwCommitFailed(error) {
	throw toRequestError("commit-failed", error);
}
var TrashService = class {
	#dependencies;
	constructor(dependencies) {
		const { dsh, trash, changeQueue, purger } = dependencies;
		const duePurger = new DueSessionPurger(dsh, trash, changeQueue, purger);
		this.#dependencies = dependencies;
		this.scheduler = new TrashScheduler({
			dsh,
			trash,
			duePurger,
			changeQueue,
			runRules: () => this.#runRules()
		});
	}
	async runChange(job) {
		const { dsh, changeQueue } = this.#dependencies;
		try {
			return await changeQueue.run(() => dsh.waitForBoot().then(job));
		} finally {
			this.scheduler.resetTimer();
		}
	}
	moveToTrash(request) {
		const { dsh, trash, settleMs } = this.#dependencies;
		return this.runChange(() => moveToTrash(dsh, trash, request, settleMs)).catch(throwCommitFailed);
	}
	setKept(request) {
		const { dsh, trash } = this.#dependencies;
		return this.runChange(() => setKept(dsh, trash, request)).catch(throwCommitFailed);
	}
	async getRules() {
		await this.scheduler.waitForCycle();
		return this.#getRulesState();
	}
	#getRulesState() {
		const { dsh, trash } = this.#dependencies;
		const rules = readRules(dsh.home.paths);
		const moves = [...Map.groupBy(trash.listMarks(), ([, { ruleRunAt }]) => ruleRunAt)].flatMap(([at, marks]) => at === void 0 ? [] : {
			at,
			sessionIds: marks.map(([id]) => id)
		}).sort((a, b) => a.at - b.at);
		const postponedDates = trash.getDueDates(rules).filter((date) => date.recordedAt !== void 0 && isPostponed(date));
		const postponedAt = postponedDates.reduce((latest, { recordedAt = 0 }) => Math.max(latest, recordedAt), 0);
		const postponed = postponedDates.length > 0 ? {
			at: postponedAt,
			sessionIds: getIds(postponedDates)
		} : null;
		return {
			...rules,
			lastRunAt: readLastRun(dsh.home.paths),
			lastMove: moves.at(-1) ?? null,
			moves,
			postponed
		};
	}
	async setRules({ dryRun, ...request }) {
		const { dsh, trash, readRows } = this.#dependencies;
		const rules = mergeRules(readRules(dsh.home.paths), request);
		const families = await FamilyIndex.read(dsh);
		const sessions = await readRows(await selectByRules(dsh, trash, families, rules), families);
		const overdue = trash.getDueDates(rules).filter(({ periodEndsAt }) => periodEndsAt <= Date.now());
		const overdueRows = await readRows(families.getExistingMembers(getIds(overdue)), families);
		if (!dryRun) {
			await this.runChange(() => saveRules(dsh.home.paths, rules)).catch(throwCommitFailed);
			await this.scheduler.runCycle();
		}
		const due = overdueRows.filter(({ dueAt }) => dueAt !== null);
		return {
			...this.#getRulesState(),
			...rules,
			dryRun,
			sessions,
			due
		};
	}
	async #runRules() {
		const { dsh, trash, settleMs } = this.#dependencies;
		const { paths } = dsh.home;
		if (!hasActiveRule(readRules(paths))) return;
		const ruleRunAt = Date.now();
		const selectSessions = async () => selectByRules(dsh, trash, await FamilyIndex.read(dsh), readRules(paths));
		if ((await selectSessions()).length > 0) await this.runChange(async () => {
			const selected = await selectSessions();
			const request = {
				sessionIds: getIds(selected),
				revisions: selected.map(({ revision }) => revision)
			};
			await moveToTrash(dsh, trash, {
				...request,
				stop: false,
				endKeep: false,
				ruleRunAt
			}, settleMs);
		});
		await saveLastRun(paths, ruleRunAt);
	}
};
async function setKept(dsh, trash, { sessionIds, keep }) {
	const { paths } = dsh.home;
	const families = await FamilyIndex.read(dsh);
	const members = families.getExistingMembers(new Set(sessionIds));
	if (keep) {
		const lineageMembers = [...new Set(members.flatMap(({ id }) => families.getLineage(id)))].map((id) => families.getMember(id));
		await trash.markRestored(lineageMembers.filter((member) => trash.readMark("trash", member)));
		await trash.markKept(members);
	} else for (const { id } of members) removeMark(paths, "kept", id);
	return getIds(members);
}
// src/host/service.ts
var getOutcomes = (reports) => reports.map(({ outcome }) => outcome);
var Service = class {
	#dsh;
	#changeQueue = new Queue();
	#purger;
	#trashStore;
	#rows;
	#trashService;
	#continuations = new Map();
	constructor(dsh, config) {
		this.#dsh = dsh;
		this.#purger = new Purger(dsh, this.#changeQueue, config);
		this.#trashStore = new TrashStore(dsh);
		this.#rows = new RowReader(dsh, this.#trashStore);
		this.#trashService = new TrashService({
			dsh,
			trash: this.#trashStore,
			changeQueue: this.#changeQueue,
			purger: this.#purger,
			readRows: (...args) => this.#rows.readRows(...args),
			settleMs: config.settleMs
		});
	}
	start() {
		return this.#trashService.scheduler.start(this.recover());
	}
	recover() {
		return this.#purger.recover();
	}
	async finishPurges(sessionIds) {
		const unfinishedIds = (await this.getStatus()).pending.filter((id) => sessionIds.includes(id));
		if (unfinishedIds.length === 0) return [];
		await this.recover();
		const { pending } = await this.getStatus();
		return unfinishedIds.filter((id) => !pending.includes(id));
	}
	dispose() {
		this.#trashService.scheduler.stop();
		this.#purger.dispose();
	}
	async delete(request, options) {
		return getOutcomes(await this.#delete(request, options));
	}
	async deleteOne({ sessionId, revision, stop }) {
		const revisions = revision === void 0 ? void 0 : [revision];
		const [report] = await this.#delete({
			sessionIds: [sessionId],
			revisions,
			stop
		});
		if (!report) throw new Error("A purge gave no report.");
		return {
			outcome: report.outcome,
			details: buildPurgeDetails(report, hasSearchIndex(this.#dsh))
		};
	}
	preview(request, signal) {
		return previewDeletion(this.#dsh, this.#trashStore, request, signal);
	}
	list(request) {
		return listSessions(this.#dsh, this.#rows, request);
	}
	async listSessionIds() {
		return [...(await this.#dsh.home.catalog.takeSnapshot()).ids];
	}
	async listUnreadDirectories() {
		const { isEmpty, listingErrors } = await this.#dsh.home.catalog.takeSnapshot();
		return isEmpty ? [] : listingErrors.filter(({ problem }) => problem.errno).map(describeError);
	}
	async getSessionRow(sessionId) {
		const families = await FamilyIndex.read(this.#dsh);
		const [row] = await this.#rows.readRows([families.getMember(sessionId)].filter(sessionExists), families);
		if (!row) throw new RequestError("session-not-found", `No session has the id "${sessionId}".`);
		return row;
	}
	async getSessionRows(sessionIds) {
		if (sessionIds.length === 0) return [];
		const families = await FamilyIndex.read(this.#dsh);
		const members = sessionIds.map((id) => families.getMember(id));
		return this.#rows.readRows(members, families);
	}
	getUsage(signal) {
		return measureUsage(this.#dsh, signal);
	}
	listStrayFiles(signal) {
		return listStrayFiles(this.#dsh, signal);
	}
	removeStrayFiles(paths, signal) {
		return removeStrayFiles(this.#dsh, paths, signal);
	}
	removeWorkspace(workspaceId) {
		return this.#changeQueue.run(() => removeWorkspace(this.#dsh, this.#rows, workspaceId));
	}
	async search(text, options) {
		const result = await searchSessions(this.#dsh, text, options);
		return {
			...result,
			unread: [...result.unread, ...listQuarantinedLogs(this.#purger.listUnfinished())]
		};
	}
	read(request, signal) {
		return readConversation(this.#dsh, request, signal);
	}
	findGone(sessionIds) {
		return this.#changeQueue.run(() => classifySessionIds(this.#dsh, sessionIds));
	}
	restore(sessionIds, undo = false) {
		return this.#trashService.runChange(() => restoreSessions(this.#dsh, this.#trashStore, sessionIds, undo));
	}
	moveToTrash(request) {
		return this.#trashService.moveToTrash(request);
	}
	setKept(request) {
		return this.#trashService.setKept(request);
	}
	getRules() {
		return this.#trashService.getRules();
	}
	setRules(request) {
		return this.#trashService.setRules(request);
	}
	async listPresets() {
		return await this.#dsh.presets.list() ?? [];
	}
	continue(sourceId, presetId) {
		const key = JSON.stringify([sourceId, presetId]);
		const continuation = this.#continuations.get(key) ?? this.#continueOrRollBack(sourceId, presetId).finally(() => this.#continuations.delete(key));
		this.#continuations.set(key, continuation);
		return continuation;
	}
	async sweep({ dryRun, sessionIds }) {
		const idFilter = sessionIds && new Set(sessionIds);
		const found = await this.#changeQueue.run(() => findLeftovers(this.#dsh, this.#rows, this.#purger.listUnfinished(), idFilter)).catch(throwUnreadable);
		const ids = dryRun ? [] : found.leftovers.map(({ sessionId }) => sessionId);
		return {
			dryRun,
			...found,
			outcomes: ids.length > 0 ? getOutcomes(await this.#purger.clearLeftovers(ids)) : []
		};
	}
	async getStatus() {
		const errors = await this.#dsh.getCapabilityErrors();
		const capabilities = Object.entries(errors).map(([name, error]) => {
			return {
				name,
				available: !error,
				reason: error?.message
			};
		});
		const pending = errors.storage ? [] : getIds(this.#purger.listUnfinished());
		return {
			version,
			capabilities,
			pending: [...new Set(pending)]
		};
	}
	#delete(request, options) {
		const assertStillSelected = this.#trashStore.createGuard(request.sessionIds, request.revisions);
		return this.#purger.delete({
			...request,
			assertStillSelected
		}, options).finally(() => this.#trashService.scheduler.resetTimer());
	}
	async #continueOrRollBack(sourceId, presetId) {
		const sessionId = `session-${randomUUID()}`;
		try {
			return await this.#changeQueue.run(() => continueSession(this.#dsh, {
				sourceId,
				presetId,
				sessionId
			}));
		} catch (error) {
			if (!(error instanceof RequestError)) await this.delete({
				sessionIds: [sessionId],
				stop: true
			}).catch(reportUnexpected);
			throw error;
		}
	}
};
// src/host/index.ts
var name = "session-purge";
function apply(ctx, input) {
	const config = parseConfig(input);
	if (config instanceof Error) {
		reportUnexpected(config.message);
		return registerRoutes(ctx, ROUTE_PREFIX, createHandler(new RequestError("invalid-config", config.message)));
	}
	patchDirectoryWalks(ctx);
	const { paths, runtime } = createCordisRuntime(ctx, config.storageRoot);
	const home = openHome(paths);
	registerInstance(ctx, runtime, home.registration);
	const service = new Service({
		...runtime,
		home
	}, config);
	registerRoutes(ctx, ROUTE_PREFIX, createHandler(createRoutes(service)));
	ctx.effect(() => () => service.dispose());
	service.start().catch(reportUnexpected);
}
export { apply, name };
