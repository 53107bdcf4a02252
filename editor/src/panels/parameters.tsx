// The selected prefab's parameters, with their defaults.

import { Trash2 } from "lucide-preact";

import { groupOf, groupPath } from "../document/json.js";
import { freshName } from "../document/layers.js";
import { Control } from "../inspector/control.js";
import { parameterSpec } from "../inspector/rows.js";
import { edit, json, selection } from "../state.js";
import { Button } from "../widgets/button.js";
import { Choice, TextInput } from "../widgets/inputs.js";

const STARTS: Record<string, unknown> = { number: 1, color: [1, 1, 1], switch: true };

export function Parameters() {
  const { prefab } = selection.value;
  if (prefab === null) return null;
  const parameters = groupOf(json.value, prefab).parameters ?? {}, pathTo = (name: string) => [...groupPath(prefab), "parameters", name];
  return (
    <section class="parameters" aria-label="Parameters">
      <div class="toolbar">
        <h3>Parameters</h3>
        <span class="spacer" />
        <Choice label="Add a parameter" value="" none="Add" words={["", ...Object.keys(STARTS)]}
          onChange={(type) => edit([{ set: pathTo(freshName(type, Object.keys(parameters))), to: STARTS[type] }])} />
      </div>
      <div class="scroll">
        {Object.entries(parameters).map(([name, value]) => (
          <div key={name} class="line">
            <TextInput label={`Name of ${name}`} value={name} onChange={(to) => edit([{ rename: pathTo(name), to: to.trim() }])} />
            <span class="control">
              <Control row={{ spec: parameterSpec(name, value), label: name, group: "", path: pathTo(name), own: value, value }}
                onChange={(to) => edit([{ set: pathTo(name), to }], JSON.stringify(pathTo(name)))} />
            </span>
            <Button icon={Trash2} title={`Delete the parameter ${name}`} onClick={() => edit([{ remove: pathTo(name) }])} />
          </div>
        ))}
        {!Object.keys(parameters).length && <p class="hint">Values that a game sets for each instance. The link beside a field makes it one.</p>}
      </div>
    </section>
  );
}
