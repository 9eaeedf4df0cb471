"""The check of the oldest supported browsers catches what they lack."""

import json
import subprocess

import pytest

from tests.support.building import HOME


@pytest.mark.parametrize(
    ("name", "source", "complaints"),
    [
        (
            "a.css",
            "a { --ink: light-dark(#000, #fff); b { text-decoration: underline 2px } }",
            ["light-dark", "Nesting", "longhands"],
        ),
        (
            "a.html",
            "<nav popover></nav><style>:popover-open { --a: light-dark({{ a }}, red) }</style>",
            ["'popover'", "popover-open", "light-dark"],
        ),
        ("a.js", "requestIdleCallback(print);", ["requestIdleCallback"]),
    ],
)
def test_styles_templates_and_scripts_are_held_to_the_floor(name, source, complaints):
    command = ["npx", "eslint", "--stdin", "--stdin-filename", f"docs/{name}"]
    done = subprocess.run(
        command, input=source, cwd=HOME, capture_output=True, text=True, check=False
    )
    assert done.returncode == 1
    assert [word for word in complaints if word not in done.stdout] == []


def test_the_types_know_nothing_newer_than_the_floor(tmp_path):
    (tmp_path / "a.js").write_text("document.body.showPopover(); Promise.withResolvers();")
    roots = {"typeRoots": [str(HOME / "node_modules/@types")]}
    project = {"extends": str(HOME / "tsconfig.json"), "compilerOptions": roots, "include": ["."]}
    (tmp_path / "tsconfig.json").write_text(json.dumps(project))
    command = ["npx", "tsc", "--project", tmp_path]
    done = subprocess.run(command, cwd=HOME, capture_output=True, text=True, check=False)
    assert "showPopover" in done.stdout
    assert "withResolvers" in done.stdout
