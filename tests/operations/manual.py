"""Reads the examples of the README and the manual, and makes the files that they take for granted."""

import functools
import json
import re
import shutil
import struct
import textwrap
from collections import Counter
from dataclasses import dataclass

from programs import BIN, ROOT

FENCE = re.compile(r"^(<!-- \S+ -->\n)? *```(\w*)\n(.*?)^ *```", re.DOTALL | re.MULTILINE)
# Diagrams, and what a program prints.
NO_EXAMPLES = ("", "text", "mermaid")


@dataclass(frozen=True)
class Example:
    page: str
    language: str
    number: int  # Among those of its language on its page, from 1.
    text: str
    quotes_a_file: bool

    @property
    def name(self):
        return f"{self.page}-{self.language}-{self.number}"


@functools.cache
def examples():
    found = []
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        counts = Counter()
        for mark, language, text in FENCE.findall(path.read_text()):
            counts[language] += 1
            if language not in NO_EXAMPLES:
                found.append(Example(path.stem, language, counts[language], textwrap.dedent(text), bool(mark)))
    return found


def text_of(name):
    return next(example.text for example in examples() if example.name == name)


def level_glb():
    """A floor, a door, a lever and a spawn, as the page on Blender has them. Each mesh is a cube of 1 m."""
    corners = [(x, y, z) for x in (-0.5, 0.5) for y in (-0.5, 0.5) for z in (-0.5, 0.5)]
    faces = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
    data = b"".join(struct.pack("<3f", *corners[face[corner]]) for face in faces for corner in (0, 1, 2, 0, 2, 3))
    nodes = [
        {"name": "Floor", "mesh": 0, "translation": [0, -0.5, 0], "scale": [20, 1, 20]},
        {"name": "Door", "mesh": 0, "translation": [0, 1, -1], "scale": [1.2, 2, 0.1],
         "extras": {"interlock": 'class = "door", swing = 90'}},
        {"name": "Lever", "mesh": 0, "translation": [-1.5, 1, 0], "scale": [0.2, 0.2, 0.2]},
        {"name": "Start", "extras": {"interlock": 'class = "spawn"'}},
    ]
    text = json.dumps({
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": list(range(len(nodes)))}], "nodes": nodes,
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "buffers": [{"byteLength": len(data)}], "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 36,
                       "min": [-0.5] * 3, "max": [0.5] * 3}]}).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(data), b"BIN") + data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def furnish(folder):
    """Makes it a reader's folder: a built checkout, with the files that she has written so far."""
    shutil.copytree(ROOT / "tests/docs/files", folder, dirs_exist_ok=True)
    shutil.copytree(ROOT / "docs/tutorial", folder, dirs_exist_ok=True)
    for part in ("client-sdk", "docs", "server", "tests"):
        (folder / part).symlink_to(ROOT / part)
    (folder / "parts").symlink_to(ROOT / "tests/scenarios/levels/parts")
    (folder / "levels").mkdir()
    shutil.copy(folder / "moon.toml", folder / "levels")
    (folder / "build").symlink_to(BIN.resolve().parent)
    (folder / "level.glb").write_bytes(level_glb())
    written = {"vault.toml": "README-toml-1", "level.toml": "gltf-toml-1", "keypad.lua": "scripting-lua-1",
               "levels/first.toml": "levels-toml-1"}
    for file, name in written.items():
        (folder / file).write_text(text_of(name))
    return folder
