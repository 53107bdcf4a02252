// Writes the NuGet package's generated C#. Usage: node dotnet.js WASM FOLDER
// Native.g.cs comes from the headers, and Fields.g.cs from the field table.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { readFieldTable } from "./field_table.js";
import { camelCase, capitalize, IDS, readHeaders } from "./headers.js";

const [wasm = "", folder = ""] = process.argv.slice(2);
const include = fileURLToPath(new URL("../../include", import.meta.url));
const api = readHeaders(`${include}/wakefx/scene.h`, [include]);

const ENUMS = ("status kernel curve_by orientation width_unit shape cap profile join texture_mode blend builtin noise taper " +
  "collider_shape jitter_unit particle_source vertex_format draw_type").split(" ");
const PUBLIC = ("box transform capsule sample curve_key gradient_key ramp_key ray hit rope_node tether ghost particle " +
  "path_point view attribute mesh_def vertex vertex_detail vertex_material draw").split(" ");
const INTERNAL = ("value points paths style_def line_def instance_info prefab_info parameter mesh_data material scene_settings " +
  "texture_request loader prefab_entry").split(" ");
/** Members of public structs that only the GPU path needs, or that Values.cs gives in another form. */
const HIDDEN = "size unused gpu gpu_extended type first_strip strip_count strip_points strip_features material_uses".split(" ");

/** Some are named apart from XNA's and System's own types. @type {Record<string, string>} */
const TYPES = {
  void: "void", float: "float", double: "double", int32_t: "int", uint32_t: "uint", uint64_t: "ulong", uint8_t: "byte", int8_t: "sbyte",
  uint16_t: "ushort", size_t: "UIntPtr", wake_bool: "int", wake_space: "Space", wake_kind: "Kind", wake_vec2: "Vector2", wake_vec3: "Vector3",
  wake_rgb: "Vector3", wake_rgba: "Vector4", wake_rect: "Vector4", wake_quat: "Quaternion",
  ...Object.fromEntries([...ENUMS, ...PUBLIC, ...INTERNAL].map((name) => [`wake_${name}`, capitalize(camelCase(name))])),
  ...Object.fromEntries(IDS.map((id) => [id, "ulong"])),
  wake_blend: "BlendMode", wake_attribute: "VertexAttribute", wake_builtin: "BuiltinTexture",
  wake_noise: "BuiltinNoise", wake_mesh_def: "MeshLayout", wake_value: "FieldValue", wake_draw: "DrawCall",
};
const HANDLES = ["wake_world", "wake_mesh", "wake_scene", "wake_snapshot"];

/** @param {string} help */
const summary = (help) => (help ? `/// <summary>${capitalize(help).replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</summary>\n` : "");

/** Undefined for a type that the package does not use. @param {string} type @param {boolean} [isArgument] */
function typeOf(type, isArgument) {
  const bare = type.replace(/const | ?\*$/g, "");
  if (!type.endsWith("*")) return TYPES[bare];
  if (bare === "char" && isArgument) return "[MarshalAs(UnmanagedType.LPUTF8Str)] string?";
  if (HANDLES.includes(bare) && isArgument) return "Handle";
  return TYPES[bare] ? `${TYPES[bare]}*` : /^char$|_fn$|^wake_player$|^wake_world_def$/.test(bare) || HANDLES.includes(bare) ? "IntPtr" : undefined;
}

/** @param {import("./headers.js").Member} member @param {string} access */
function member({ name, type, help, count }, access) {
  const own = capitalize(camelCase(name)), item = typeOf(type);
  if (name === "matrix") return `${summary("View times projection, as System.Numerics and XNA multiply them.")}${access} Matrix4x4 Matrix;`;
  if (type === "wake_bool") return `private int _${name};\n${summary(help)}${access} bool ${own} { readonly get => _${name} != 0; set => _${name} = value ? 1 : 0; }`;
  if (count === 1) return `${summary(help)}${access} ${item} ${own};`;
  if (/^[a-z]+$/.test(item ?? "")) return `${summary(help)}${access} fixed ${item} ${own}[${count}];`;
  return `${access} ${item} ${Array.from({ length: count }, (_, i) => own + i).join(", ")};`;
}

/** @param {string} name */
function struct(name) {
  const { help = "", members = [] } = api.structs.get(`wake_${name}`) ?? {}, access = PUBLIC.includes(name) ? "public" : "internal";
  const own = TYPES[`wake_${name}`], blank = members[0]?.name === "size" ? `internal static ${own} Blank => new() { Size = (uint)sizeof(${own}) };` : "";
  return `${summary(help)}[StructLayout(LayoutKind.Sequential)]
${access} unsafe partial struct ${own}\n{\n${members.map((each) => member(each, HIDDEN.includes(each.name) ? "internal" : access)).join("\n")}\n${blank}\n}`;
}

const enums = ENUMS.map((name) => `${name === "draw_type" ? "internal" : "public"} enum ${TYPES[`wake_${name}`]} { ${api.enums.get(`wake_${name}`)?.map(capitalize).join(", ")} }`);
const calls = api.functions.flatMap(({ name, result, parameters }) => {
  // A handle that is being released can no longer be passed as one.
  const types = parameters.map(({ type }) => (/^wake_[a-z]+_destroy$/.test(name) ? "IntPtr" : typeOf(type, true)));
  return !typeOf(result) || types.includes(undefined) ? [] : [`[DllImport("wakefx_net", CallingConvention = CallingConvention.Cdecl)]
internal static extern ${typeOf(result)} ${name}(${parameters.map((each, i) => `${types[i]} @${each.name}`).join(", ")});`];
});

/** Its C# type, getter and setter. @param {import("./field_table.js").Field} field */
function accessors({ name, type, words, max, maxCount, keySize }) {
  const key = `"${name}"`, mayBeAuto = words.includes("auto");
  const choice = ENUMS.find((each) => api.enums.get(`wake_${each}`)?.join() === words.join());
  if (type === "bool") return ["bool", `GetNumber(${key}) != 0`, `Set(${key}, value ? 1 : 0)`];
  if (type === "choice") return [TYPES[`wake_${choice}`], `(${TYPES[`wake_${choice}`]})GetNumber(${key})`, `Set(${key}, (int)value)`];
  if (type === "texture") return ["object?", `GetTexture(${key})`, `SetTexture(${key}, value)`];
  if (type === "keys" || maxCount > 4) {
    const item = { 1: "float", 2: "CurveKey", 5: "GradientKey", 6: "RampKey" }[keySize];
    return [`${item}[]`, `GetList<${item}>(${key})`, `SetList<${item}>(${key}, value)`];
  }
  const isNumber = maxCount === 1, whole = max > 2 ** 32 ? "long" : max >= 2 ** 31 ? "uint" : "int";
  const own = !isNumber ? `Vector${maxCount}` : type === "integer" ? whole : "float";
  const get = isNumber ? `(${own})GetNumber(${key})` : `GetFloats<${own}>(${key})`, set = isNumber ? "Set" : "SetFloats";
  return mayBeAuto ? [`${own}?`, `GetWord(${key}) == "auto" ? null : ${get}`, `{ if (value is { } given) ${set}(${key}, given); else Set(${key}, "auto"); }`]
    : [own, get, `${set}(${key}, value)`];
}

/** @param {import("./field_table.js").Field} field */
function property(field) {
  const [type, get, set = ""] = accessors(field), name = capitalize(field.name), builtin = TYPES[`wake_${field.name === "noise" ? "noise" : "builtin"}`];
  const help = field.type === "texture" ? `The host's own ${field.name}, such as a Texture2D, or a ${builtin}.`
    : `${field.help}${field.unit && ` Unit: ${field.unit}.`}${field.words.includes("auto") ? " Null is automatic." : ""}`;
  return `${summary(help)}public ${type} ${name} { ${field.shorthand ? "" : `get => ${get}; `}set ${set.startsWith("{") ? set : `=> ${set};`} }`;
}

const { fields } = await readFieldTable(api, readFileSync(wasm));
const classes = [...fields].flatMap(([kind, all]) => (kind === "style" ? ["Style", "StyledEffect"] : [capitalize(kind)]).map((name) =>
  `public partial class ${name}\n{\n${all.filter((field) => kind === "style" || !field.ofStyle).map(property).join("\n")}\n}`));

mkdirSync(folder, { recursive: true });
for (const [name, parts] of Object.entries({
  Native: [...enums, ...[...PUBLIC, ...INTERNAL].map(struct), `internal static unsafe class Native\n{\n${calls.join("\n")}\n}`],
  Fields: classes,
})) {
  writeFileSync(`${folder}/${name}.g.cs`, `// <auto-generated by bindings/generate/dotnet.js />
#nullable enable
#pragma warning disable CS0649, CS1591
using System;
using System.Numerics;
using System.Runtime.InteropServices;
namespace Wakefx;
${parts.join("\n")}
`);
}
