// Points of the selected layer that can be dragged in the picture.

import type { Camera, Change, Path, Player, Vector3 } from "wakefx";

import { ancestorsOf, at, entitiesOf, entityAt, pathOf, type Entity, type Place, type SceneJson } from "../document/json.js";
import type { Track } from "../document/tracks.js";
import { rounded } from "../numbers.js";
import { edit, endGesture, is3d, selection } from "../state.js";
import { drag } from "../widgets/drag.js";
import { along, fromFrame, offsetInFrame, project, toVector, WORLD, worldOffset, type Frame } from "./geometry.js";
import { lonePrefab, playedSpawner } from "./options.js";
import { cellSize, shown } from "./painter.js";
import { isPlaying, pauseAt, time } from "./playback.js";

interface Handle {
  label: string;
  /** For a key, this is the path of the whole key, time included. */
  path: Path;
  value: readonly number[];
  position: Vector3;
  frame: Frame;
  keyTime?: number;
}

const MAX_POINTS = 64;

/** The frame of each entity in a group, and for -1 that of the group. */
function framesOf(player: Player, prefab: string | null): ((entity: number) => Frame) | undefined {
  const played = player.entities(), inScene = (entity: number): Frame => played[entity]?.transform ?? WORLD;
  if (prefab === null) return lonePrefab.value === null ? inScene : undefined;
  const spawner = playedSpawner(prefab), instance = spawner < 0 ? null : player.find(spawner, "instance");
  return instance ? (entity) => (entity < 0 ? inScene(spawner) : instance.transformOf(entity)) : undefined;
}

function handlesOf(scene: SceneJson, place: Place, entity: Entity, frameOf: (entity: number) => Frame): Handle[] {
  const index = place.entity ?? 0, own = frameOf(index), path = pathOf(place), { position = [0, 0] } = entity;
  const parent = frameOf(ancestorsOf(entitiesOf(scene, place.prefab), index)[0] ?? -1);
  const point = (label: string, steps: Path, frame: Frame): Handle[] => {
    const value = at(entity, steps);
    return Array.isArray(value) ? [{ label, path: [...path, ...steps], value, frame, position: fromFrame(frame, toVector(value)) }] : [];
  };
  const keys = (entity["motion"] as Track | undefined)?.keys ?? [], corners = (entity.line?.["points"] ?? []) as unknown[];
  return [
    ...(keys.length > MAX_POINTS ? [] : keys as number[][]).map(([keyTime, ...value], i) => ({
      label: `key ${i + 1}`, path: [...path, "motion", "keys", i], value, keyTime, frame: parent,
      position: fromFrame(parent, along(toVector(position), toVector(value), 1)),
    })),
    { label: "position", path: [...path, "position"], value: position, frame: parent, position: fromFrame(own, [0, 0, 0]) },
    ...["base", "tip"].flatMap((end) => point(end, ["blade", end], own)),
    ...corners.slice(0, MAX_POINTS).flatMap((_, i) => point(`point ${i + 1}`, ["line", "points", i], own)),
    ...["blade", "beam", "lightning", "rope"].flatMap((kind) => ["from", "to"].flatMap((end) => point(end, [kind, end], frameOf(-1)))),
  ];
}

/** `dx` and `dy` are in heights of the picture. */
function moved({ path, value, position, frame, keyTime }: Handle, camera: Camera, dx: number, dy: number): Change[] {
  const offset = offsetInFrame(frame, worldOffset(camera, position, dx, dy));
  const point = along(toVector(value), offset, 1).slice(0, is3d.value ? 3 : value.length).map((each) => rounded(each, is3d.value ? 3 : 1));
  return [{ set: path, to: keyTime === undefined ? point : [keyTime, ...point] }];
}

const ARROWS: Record<string, [number, number]> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function Handles() {
  // The picture may be a frame behind the document, and the handles must match the picture.
  const frame = shown.value, entity = frame && entityAt(frame.json, selection.value), scale = devicePixelRatio;
  const width = cellSize.value.width / scale, height = cellSize.value.height / scale;
  const frameOf = frame && entity && framesOf(frame.player, selection.value.prefab);
  if (!frameOf) return null;
  const { camera } = frame;
  const projected = handlesOf(frame.json, selection.value, entity, frameOf).flatMap((handle) => {
    const screenPoint = project(camera, handle.position);
    return screenPoint ? [{ handle, x: width / 2 + screenPoint[0] * height, y: height / 2 + screenPoint[1] * height }] : [];
  });

  function press(event: PointerEvent, handle: Handle): void {
    event.stopPropagation();
    const wasPlaying = isPlaying.value;
    pauseAt(time.value);
    drag(event, (_, dx, dy) => edit(moved(handle, camera, dx / height, dy / height), "handle"), () => {
      endGesture();
      isPlaying.value = wasPlaying;
    });
  }

  function nudge(event: KeyboardEvent, handle: Handle): void {
    const direction = ARROWS[event.key], step = (event.shiftKey ? 10 : 1) / height;
    if (!direction) return;
    event.preventDefault();
    edit(moved(handle, camera, direction[0] * step, direction[1] * step), "handle");
  }

  return (
    <svg class="handles" width={width} height={height}>
      <polyline points={projected.filter(({ handle }) => handle.keyTime !== undefined).map(({ x, y }) => `${x},${y}`).join(" ")} />
      {projected.map(({ handle, x, y }) => (
        <g key={handle.path.join()} transform={`translate(${x} ${y})`} tabindex={0} role="button" aria-label={`Move ${handle.label}`}
          onPointerDown={(event) => press(event, handle)} onKeyDown={(event) => nudge(event, handle)} onBlur={endGesture}>
          <circle class="reach" r="10" />
          <circle r={handle.keyTime === undefined ? 5 : 3} />
          <text x="10" y="-8">{handle.label}</text>
        </g>
      ))}
    </svg>
  );
}
