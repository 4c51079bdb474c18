"""CodeMirror: pinned, fetched and checked like the export's Python, and linked as plain modules with no build step."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

from ..export.runtime import Pin, npm_files

PACKAGES = [
    ("@codemirror/autocomplete", "6.20.4", "40b9657b137284426bcd829cdee7dc78a748337de997a12b10b5c725f67aa0d0"),
    ("@codemirror/commands", "6.11.2", "0855ce82cd6ee087588705c11bded0d63ee205d23c9cd85167d4c3d1c953cc49"),
    ("@codemirror/lang-python", "6.2.1", "022a075ece066c3015dce4fbddd4d8b6f597679e756d50e697ec16cd3e5b59ca"),
    ("@codemirror/language", "6.12.4", "5e49acf55fde65ce9848068f0f06478be9ec71f818e91de6eca00824e9152226"),
    ("@codemirror/state", "6.7.6", "91d75acc955ceeaf86af9396c11cda7694fe6222aac8427fa033d89eff5ac839"),
    ("@codemirror/view", "6.45.0", "a390d0f5ddba24a499f21606cd2cc8e6d38c9cbac2c5a1b9448cbdbb2c5d72bb"),
    ("crelt", "1.0.7", "3542299c0278fdc26aceb2b13d31bffbcb89d7367706bbc457130e3fd103c03e"),
    ("@lezer/common", "1.5.7", "86538f2eddc95599553ee04b6d61eb757a144d35f97a981c945e71ba02befe2f"),
    ("@lezer/highlight", "1.2.5", "e349eec1ff4382439c1e6286ae937e0203a8349c5192e2e133863391775ac7ff"),
    ("@lezer/lr", "1.4.15", "c59eeaa3f4a039e8f4c9eb5eb344fdedad0e8875c9c7e86a4011c227b49f0eb3"),
    ("@lezer/python", "1.1.22", "9af430f8b7eccdb2ecaa7732004dacce8caed2d7a9b7f6e143830f3739237e7d"),
    ("@marijn/find-cluster-break", "1.0.4", "5d12b770b64d46632c84fcd18e1d4c09f195ed0f5dbc71f94a41f0af333eaeae"),
    ("style-mod", "4.1.5", "c4a44844213a141da55c51a2f81d701acdb9944465328b4a2a6b9626c6d9fc39"),
    ("w3c-keyname", "2.2.8", "05d21484026d1f2dd842c843181e391e66d60f1d5dff292d562c3f40302dab36"),
]
_IMPORT = re.compile(r"""^(import .* from )['"](.+)['"]""", re.MULTILINE)


def editor_files() -> dict[str, bytes]:
    pins = {name: Pin(name, version, sha256, on_npm=True) for name, version, sha256 in PACKAGES}

    def module(pin: Pin) -> bytes:
        """Under its licence, and importing the others by file, since a browser knows no names of packages."""
        files = npm_files(pin)
        code = files[json.loads(files["package.json"])["exports"]["import"].removeprefix("./")].decode()
        code = _IMPORT.sub(lambda found: f'{found[1]}"./{pins[found[2]].file_name}.js"', code)
        return f"/*! {pin.name} {pin.version}\n\n{files['LICENSE'].decode()}*/\n{code}".encode()

    with ThreadPoolExecutor(4) as pool:  # the first time, each waits for npm
        modules = pool.map(module, pins.values())
        return {f"editor/{pin.file_name}.js": code for pin, code in zip(pins.values(), modules, strict=True)}
