"""Writes a map of over 50 MB, imports it with the binary given and with Python, and prints the results as JSON.

Then the same for opening and saving a scene of 100,000 walls.
"""
import base64
import io
import json
import os
import subprocess
import sys
import tempfile
import time
import tomllib

import numpy as np
from PIL import Image


def write(path):
    random, picture = np.random.default_rng(1), io.BytesIO()
    Image.fromarray(random.integers(0, 6, (5120, 6144, 3), dtype=np.uint8)).save(picture, "png", compress_level=1)
    walls = random.uniform(2, 38, (1000, 1, 2)) + random.uniform(-0.4, 0.4, (1000, 6, 2)).cumsum(axis=1)
    with open(path, "w") as file:
        json.dump({
            "resolution": {"map_size": {"x": 48, "y": 40}, "pixels_per_grid": 128},
            "line_of_sight": [[{"x": x, "y": y} for x, y in wall] for wall in walls.tolist()],
            "image": base64.b64encode(picture.getvalue()).decode(),
        }, file)


def peer(path):
    """Parses the file, checks the picture and saves it. It does nothing with the walls."""
    with open(path) as file:
        picture = base64.b64decode(json.load(file)["image"])
    Image.open(io.BytesIO(picture)).load()
    with open(path + ".png", "wb") as file:
        file.write(picture)
        os.fsync(file)


def write_walls(path):
    with open(path, "w") as file:
        file.write("size = [1000, 400]\n[[creature]]\nid = 'a'\nat = [1, 1]\nweapon = 'pistol'\n")
        for n in range(100_000):
            x, y = 10 + n % 900, 3 * (n // 900)
            file.write(f'\n[[wall]]\nfrom = [{x}, {y}]\nto = [{x}, {y + 1}]\nmaterial = "stone"\nthickness = "12 in"\n')


def read_walls(path):
    """Only parses the file."""
    with open(path, "rb") as file:
        tomllib.load(file)


def measured(*command):
    start = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    assert status == 0, command
    return {"seconds": time.perf_counter() - start, "megabytes": usage.ru_maxrss / 1024}


def median(*command):
    return sorted((measured(*command) for _ in range(5)), key=lambda run: run["seconds"])[2]


if __name__ == "__main__":
    # Each step is a process of its own, since a child's peak memory counts what its parent held.
    if len(sys.argv) == 3:
        {"write": write, "peer": peer, "read_walls": read_walls}[sys.argv[1]](sys.argv[2])
        sys.exit()
    with tempfile.TemporaryDirectory() as folder:
        path = os.path.join(folder, "big.dd2vtt")
        measured(sys.executable, __file__, "write", path)
        scene = os.path.join(folder, "walls.toml")
        write_walls(scene)
        print(json.dumps({
            "file": {"megabytes": os.path.getsize(path) / 2**20},
            "own": median(sys.argv[1], "import", path, "-o", path + ".toml", "--force"),
            "peer": median(sys.executable, __file__, "peer", path),
            "scene": {"megabytes": os.path.getsize(scene) / 2**20},
            "save": median(sys.argv[1], "fire", scene, "--by", "a", "--at", "4,1", "-o", scene + ".toml", "--force"),
            "parse": median(sys.executable, __file__, "read_walls", scene),
        }))
