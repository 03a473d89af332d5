"""A test that runs the built program, which CREDENCE names, in a folder of its own."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path


class CommandLineTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def credence(self, *words: str, status: int = 0) -> subprocess.CompletedProcess[str]:
        reply = subprocess.run(
            [os.environ["CREDENCE"], *words], cwd=self.folder, capture_output=True, text=True, check=False
        )
        self.assertEqual(reply.returncode, status, reply.stderr)
        return reply

    def write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def read(self, name: str) -> str:
        return (self.folder / name).read_text(encoding="utf-8")
