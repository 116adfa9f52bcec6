import re
import subprocess

from programs import BIN, CLEAN_ENVIRONMENT, ROOT, Program, ProgramTest


def outline(text):
    """The lines that tell the story, less what differs from run to run."""
    return [re.sub(r"\b(ana|ben|[0-9.]+)\b", "_", line).split() for line in text.strip().splitlines()[:-1]]


class Demo(ProgramTest):
    def test_it_tells_what_the_readme_shows_and_ends_with_a_command_that_works(self):
        done = subprocess.run([ROOT / "tools/demo", BIN, self.new_folder()], capture_output=True, text=True,
                              env=CLEAN_ENVIRONMENT, timeout=120)
        self.assertEqual(done.returncode, 0, done.stderr)

        shown = re.search(r"(?s)\n(One bag.*?)```", (ROOT / "README.md").read_text())[1]
        self.assertEqual(outline(done.stdout), outline(shown))

        program, *arguments = done.stdout.splitlines()[-1].split()
        Program(self, program, *arguments, "--port", 0).logged("inspector at http")
