"""Runs one file of tests, as `run.py test_api`. It exits with 77 if some were skipped, which ctest shows."""

import sys
import unittest

result = unittest.main(module=None, exit=False, verbosity=2).result
if not result.wasSuccessful():
    sys.exit(1)
sys.exit(77 if result.skipped else 0)
