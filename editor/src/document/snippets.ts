// The lines that load an effect in each language.

export const LANGUAGES = ["C", "Lua", "JavaScript", "C#"] as const;
export type Language = (typeof LANGUAGES)[number];

/** A string literal. Only control characters are written differently among the four. */
function quote(text: string, language: Language): string {
  const escape = (code: number): string => language === "C" ? `\\${code.toString(8).padStart(3, "0")}`
    : language === "Lua" ? `\\${String(code).padStart(3, "0")}` : `\\u${code.toString(16).padStart(4, "0")}`;
  return `"${Array.from(text, (letter) => (letter < " " ? escape(letter.charCodeAt(0)) : letter.replace(/["\\]/, "\\$&"))).join("")}"`;
}

/** With no prefab, they play the scene's own entities. */
export function snippet(language: Language, fileName: string, prefab: string | null): string {
  const file = quote(fileName, language), name = prefab === null ? null : quote(prefab, language);
  switch (language) {
    case "C": return `wake_scene *scene = wake_scene_create();
wake_scene_load(scene, ${file});
${name ? `wake_prefab prefab = wake_scene_prefab(scene, world, ${name}, NULL);
wake_effect effect = wake_spawn(world, prefab, NULL);` : "wake_player *player = wake_player_create(scene, world, NULL);"}`;
    case "Lua": return `local scene = wakefx.newScene()
scene:load(${file})
${name ? `local effect = world:spawn(scene:getPrefab(world, ${name}))` : "local player = scene:newPlayer(world)"}`;
    case "JavaScript": return `const scene = await wake.createScene().load(${file});
${name ? `const effect = world.spawn(scene.prefab(world, ${name}));` : "const player = scene.createPlayer(world);"}`;
    case "C#": return `using var scene = new Wakefx.Scene();
scene.Load(${file});
${name ? `var effect = world.Spawn(scene.GetPrefab(world, ${name}));` : "var player = scene.CreatePlayer(world);"}`;
  }
}
