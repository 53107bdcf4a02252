// OpenGL ES 3 on WebGL 2, as far as wakefx_gl calls it. Objects are named by numbers, and data by pointers.

import type { GlFunction, Runtime } from "../runtime.js";

type Gl = WebGL2RenderingContext;

/** Their arguments are plain numbers. */
const AS_THEY_ARE = [
  "activeTexture", "blendEquationSeparate", "blendFuncSeparate", "blitFramebuffer", "checkFramebufferStatus",
  "colorMask", "copyTexSubImage2D", "depthFunc", "depthMask", "disable", "disableVertexAttribArray", "drawArrays",
  "drawArraysInstanced", "drawElements", "enable", "enableVertexAttribArray", "generateMipmap", "getError", "isEnabled",
  "pixelStorei", "readBuffer", "scissor", "texParameteri", "vertexAttribDivisor", "vertexAttribIPointer", "vertexAttribPointer", "viewport",
] as const;

/** The first argument is an object, and the rest are plain. */
const ON_AN_OBJECT = [
  "bindVertexArray", "compileShader", "linkProgram", "useProgram", "samplerParameteri",
  "uniform1f", "uniform1i", "uniform2f", "uniform3f", "uniform4f", "uniform4i",
] as const;

const BINDERS = ["bindBuffer", "bindFramebuffer", "bindSampler", "bindTexture"] as const;
const KINDS = ["Buffer", "Framebuffer", "Sampler", "Texture", "VertexArray"] as const;
const NUM_EXTENSIONS = 0x821d;

const capitalize = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);

export class GlFunctions {
  readonly table: Record<string, GlFunction> = {};
  /** If not 0, the name of the next texture. A style's texture is named before any renderer makes it. */
  nextTexture = 0;

  readonly #objects = new Map<number, object>();
  readonly #names = new WeakMap<object, number>();
  readonly #uniforms = new Map<number, Map<string, number>>();

  constructor(private readonly runtime: Runtime, private readonly gl: Gl) {
    const call = (name: keyof Gl): ((...values: unknown[]) => unknown) => (gl[name] as (...values: unknown[]) => unknown).bind(gl);
    for (const name of AS_THEY_ARE) this.table[`gl${capitalize(name)}`] = call(name);
    for (const name of ON_AN_OBJECT) {
      const bound = call(name);
      this.table[`gl${capitalize(name)}`] = (object: number, ...rest: number[]) => bound(this.#get(object), ...rest);
    }
    for (const name of BINDERS) {
      const bound = call(name);
      this.table[`gl${capitalize(name)}`] = (target: number, object: number) => bound(target, this.#get(object));
    }
    for (const kind of KINDS) this.#addLifetime(kind, call(`create${kind}`), call(`delete${kind}`));
    Object.assign(this.table, this.#programs(), this.#data(), this.#queries());
  }

  #get<T extends object>(name: number): T {
    return (this.#objects.get(name) ?? null) as T;
  }

  #name(object: unknown, name = this.runtime.newHandle()): number {
    if (!object) return 0;
    this.#objects.set(name, object);
    this.#names.set(object, name);
    return name;
  }

  #take<T extends object>(name: number): T {
    const object = this.#get<T>(name);
    this.#objects.delete(name);
    return object;
  }

  #addLifetime(kind: string, create: () => unknown, remove: (object: unknown) => unknown): void {
    const { runtime } = this;
    this.table[`glGen${kind}s`] = (count: number, names: number) => {
      for (let i = 0; i < count; i++) {
        runtime.words[(names >> 2) + i] = this.#name(create(), (kind === "Texture" && this.nextTexture) || undefined);
        if (kind === "Texture") this.nextTexture = 0;
      }
    };
    this.table[`glDelete${kind}s`] = (count: number, names: number) => {
      for (const name of runtime.words.subarray(names >> 2, (names >> 2) + count)) remove(this.#take(name));
    };
  }

  #putLog(log: string | null, room: number, pointer: number): void {
    const { bytes } = this.runtime, { written } = new TextEncoder().encodeInto(log ?? "", bytes.subarray(pointer, pointer + room - 1));
    bytes[pointer + written] = 0;
  }

  #programs(): Record<string, GlFunction> {
    const { gl, runtime } = this;
    return {
      glCreateProgram: () => this.#name(gl.createProgram()),
      glCreateShader: (stage: number) => this.#name(gl.createShader(stage)),
      glDeleteShader: (shader: number) => gl.deleteShader(this.#take(shader)),
      glDeleteProgram: (program: number) => {
        for (const uniform of this.#uniforms.get(program)?.values() ?? []) this.#objects.delete(uniform);
        this.#uniforms.delete(program);
        gl.deleteProgram(this.#take(program));
      },
      glAttachShader: (program: number, shader: number) => program && shader && gl.attachShader(this.#get(program), this.#get(shader)),
      glShaderSource: (shader: number, count: number, texts: number) => shader && gl.shaderSource(this.#get(shader),
        Array.from(runtime.words.subarray(texts >> 2, (texts >> 2) + count), (text) => runtime.text(text)).join("")),
      glGetShaderiv: (shader: number, name: number, out: number) => this.#put(gl.getShaderParameter(this.#get(shader), name), out),
      glGetProgramiv: (program: number, name: number, out: number) => this.#put(gl.getProgramParameter(this.#get(program), name), out),
      glGetShaderInfoLog: (shader: number, room: number, _: number, log: number) =>
        this.#putLog(gl.getShaderInfoLog(this.#get(shader)), room, log),
      glGetProgramInfoLog: (program: number, room: number, _: number, log: number) =>
        this.#putLog(gl.getProgramInfoLog(this.#get(program)), room, log),
      glGetUniformLocation: (program: number, text: number) => {
        const known = this.#uniforms.get(program) ?? new Map<string, number>(), name = runtime.text(text);
        if (!known.has(name)) known.set(name, this.#name(gl.getUniformLocation(this.#get(program), name)) || -1);
        this.#uniforms.set(program, known);
        return known.get(name);
      },
      glUniform4fv: (at: number, count: number, values: number) => gl.uniform4fv(this.#get<WebGLUniformLocation>(at), runtime.floats, values >> 2, 4 * count),
      glUniformMatrix4fv: (at: number, count: number, transpose: boolean, values: number) =>
        gl.uniformMatrix4fv(this.#get<WebGLUniformLocation>(at), transpose, runtime.floats, values >> 2, 16 * count),
    };
  }

  /** WebGL wants pixels in an array of their own type. */
  #memoryFor(type: number): Float32Array | Uint32Array | Uint8Array {
    const { gl, runtime } = this;
    return type === gl.FLOAT ? runtime.floats : type === gl.UNSIGNED_INT ? runtime.words : runtime.bytes;
  }

  #data(): Record<string, GlFunction> {
    const { gl, runtime } = this;
    type Image = [target: number, level: number, internal: number, width: number, height: number, border: number];
    type Box = [x: number, y: number, width: number, height: number];
    const shift = (type: number): number => (type === gl.UNSIGNED_BYTE ? 0 : 2);
    return {
      glBufferData: (target: number, bytes: number, data: number, usage: number) =>
        data && bytes ? gl.bufferData(target, runtime.bytes, usage, data, bytes) : gl.bufferData(target, bytes, usage),
      glTexImage2D: (...[target, level, internal, width, height, border, format, type, data]: [...Image, number, number, number]) =>
        data ? gl.texImage2D(target, level, internal, width, height, border, format, type, this.#memoryFor(type), data >> shift(type))
          : gl.texImage2D(target, level, internal, width, height, border, format, type, null),
      glTexSubImage2D: (...[target, level, x, y, width, height, format, type, data]: [number, number, ...Box, number, number, number]) =>
        gl.texSubImage2D(target, level, x, y, width, height, format, type, this.#memoryFor(type), data >> shift(type)),
      glReadPixels: (...[x, y, width, height, format, type, data]: [...Box, number, number, number]) =>
        gl.readPixels(x, y, width, height, format, type, this.#memoryFor(type), data >> shift(type)),
      glClearBufferfv: (buffer: number, index: number, values: number) => gl.clearBufferfv(buffer, index, runtime.floats, values >> 2),
      glDrawBuffers: (count: number, buffers: number) => gl.drawBuffers(runtime.words.subarray(buffers >> 2, (buffers >> 2) + count)),
      glFramebufferTexture2D: (target: number, attachment: number, kind: number, texture: number, level: number) =>
        gl.framebufferTexture2D(target, attachment, kind, this.#get(texture), level),
    };
  }

  /** Writes the answer to a query: a number, a list of them, or an object's name. */
  #put(value: unknown, pointer: number): void {
    const { words } = this.runtime;
    if (typeof value !== "object" || value === null) words[pointer >> 2] = Number(value);
    else if ("length" in value) words.set(value as ArrayLike<number>, pointer >> 2);
    else words[pointer >> 2] = this.#names.get(value) ?? this.#name(value);
  }

  #queries(): Record<string, GlFunction> {
    const { gl, runtime } = this;
    return {
      glGetString: () => runtime.putText("OpenGL ES 3.0", "version"),
      glGetIntegerv: (name: number, out: number) => this.#put(name === NUM_EXTENSIONS ? 0 : gl.getParameter(name), out),
      glGetTexParameteriv: (target: number, name: number, out: number) => this.#put(gl.getTexParameter(target, name), out),
      glGetFramebufferAttachmentParameteriv: (target: number, attachment: number, name: number, out: number) =>
        this.#put(gl.getFramebufferAttachmentParameter(target, attachment, name), out),
      glIsTexture: (texture: number) => this.#get(texture) instanceof WebGLTexture,
    };
  }
}
