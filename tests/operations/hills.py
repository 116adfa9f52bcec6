"""Writes a level of rolling ground, all of small triangles, with wired switches on it."""

import json
import math
from array import array


def height_at(x, z):
    return 3 * max(math.sin(x / 7) * math.sin(z / 9), 0) ** 2


def write_mesh(folder, squares, side):
    places = [side * step / squares for step in range(squares + 1)]
    corners = array("f", [part for z in places for x in places for part in (x, height_at(x, z), z)])
    firsts = [row * (squares + 1) + column for row in range(squares) for column in range(squares)]
    below = squares + 1
    indices = array("I", [first + step for first in firsts for step in (0, below, 1, 1, below, below + 1)])
    (folder / "hills.bin").write_bytes(corners.tobytes() + indices.tobytes())

    sizes = [4 * len(corners), 4 * len(indices)]
    (folder / "hills.gltf").write_text(json.dumps({
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "buffers": [{"uri": "hills.bin", "byteLength": sum(sizes)}],
        "bufferViews": [{"buffer": 0, "byteLength": sizes[0]},
                        {"buffer": 0, "byteOffset": sizes[0], "byteLength": sizes[1]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": len(corners) // 3,
                       "min": [0, 0, 0], "max": [side, 3, side]},
                      {"bufferView": 1, "componentType": 5125, "type": "SCALAR", "count": len(indices)}]}))


def write_hills(folder, triangles, entities):
    """Gives the world's file."""
    squares = math.ceil(math.sqrt(triangles / 2))
    side = squares / 2
    write_mesh(folder, squares, side)
    across = math.ceil(math.sqrt(entities))
    lines = ['map = "hills.gltf"', "entity = ["]
    for number in range(entities):
        x, z = (side * (step + 0.5) / across for step in divmod(number, across))
        wire = f'{{ on = "OnTurnedOn", target = "switch_{(number + 1) % entities}", input = "TurnOff" }}'
        lines.append(f'{{ name = "switch_{number}", class = "switch", at = [{x}, {height_at(x, z) + 1}, {z}], '
                     f"outputs = [{wire}] }},")
    (folder / "hills.toml").write_text("\n".join([*lines, "]"]))
    return folder / "hills.toml"
