"""The engine inside Pyodide, on the trimmed and compiled files that readers get."""

import sysconfig

from hooks.pins import PACKAGE
from tests.support.building import in_pyodide

# pytest needs far more of the standard library than ships, so the rest goes behind what does.
RULE_TESTS = r"""
import importlib, importlib.abc, importlib.machinery
FULL = "/stock/python_stdlib.zip"
sys.path += [FULL, "/packages"]

class RestOfPackage(importlib.abc.MetaPathFinder):
    def find_spec(self, name, path, target=None):
        if package := name.rpartition(".")[0].replace(".", "/"):
            return importlib.machinery.PathFinder.find_spec(name, [f"{FULL}/{package}"])

sys.meta_path.append(RestOfPackage())
import os, pytest, rulebook
assert rulebook.__file__ == "/engine.zip/rulebook/__init__.pyc"
os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
os.chdir("/home_")
int(pytest.main(["tests/engine", "-q", "--noconftest", "--capture=sys", "--assert=plain",
                 "-p", "no:cacheprovider", "-p", "no:faulthandler"]))
"""


def test_the_rule_tests_pass(site):
    report = in_pyodide(site, RULE_TESTS, stock=PACKAGE, packages=sysconfig.get_path("purelib"))
    assert " passed" in report
