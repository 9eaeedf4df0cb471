"""An author's mistake is named with its file and cause. These need no whole build."""

import shutil

import pytest
from mkdocs.config import load_config
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

from hooks import contents, directives, parity, project, search
from rulebook.strings import catalogue
from tests.support.building import HOME, edit


@pytest.fixture(scope="module")
def config():
    return load_config(str(HOME / "mkdocs.yml"))


def render(config, text):
    file = File("ddj/new.md", config.docs_dir, config.site_dir, use_directory_urls=True)
    file.content_string = text
    page = Page(None, file, config)
    page.read_source(config)
    page.markdown = directives.on_page_markdown(page.markdown, page, config)
    page.render(config, Files([file]))
    for hook in (directives, search):
        hook.on_page_content(page.content, page, config)
    return page.content


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{{ tol ddj.check }}", "{{ tol ddj.check }}: there is no directive"),
        ("{{ roll 2d0 }}", "{{ roll 2d0 }}: A die needs sides"),
        ("{{ tool ddj.check modifier=x }}", "is not a number"),
        ("{{ fact ddj.nope }}", "nothing is named 'nope'"),
        ("{{ rule combat.md#nope }}", "nothing is named 'nope'"),
        ("Try {{ tool ddj.check }} now.", "needs a line of its own"),
        ("{{ roll\nd6 }}", "is not closed on its line"),
        ("/// gmm\n///", "there is no block “gmm”"),
        ("No heading.", "needs a heading"),
        ("---\nkeywords:\n  nope: a\n---\n# Title {#top}", "under this page's anchors: top"),
    ],
)
def test_a_mistake_on_a_page(config, text, message):
    with pytest.raises(PluginError, match=r"^docs/en/ddj/new\.md: ") as raised:
        render(config, text)
    assert message in raised.value.message


def test_directives_nest_in_markdown_and_stay_text_in_code(config):
    text = "# T\n\n- **{{ roll 2d6*2*3 }}** `{{ roll d6 }}`\n\nA\n{{ tool ddj.check }}\nB"
    html = render(config, text)
    assert 'data-roll="2d6*2*3"' in html
    assert "</button></strong> <code>{{ roll d6 }}</code>" in html
    assert "<p>A</p>\n<rule-tool " in html
    assert html.endswith("</rule-tool>\n<p>B</p>")


def test_what_one_language_lacks(config, tmp_path, monkeypatch):
    for language in ("en", "ru"):
        shutil.copytree(HOME / "docs" / language, tmp_path / language)
    edit(tmp_path / "ru/ddj/play.md", "{{ tool ddj.check preset=covert_action }}", "")
    edit(tmp_path / "ru/ddj/play.md", "{#peace}", "{#mir}")
    (tmp_path / "ru/credits.md").unlink()
    (tmp_path / "en/tools.md").unlink()
    monkeypatch.setattr(project, "DOCS", tmp_path)
    monkeypatch.delitem(catalogue("ru", "ui"), "roll")
    with pytest.raises(PluginError) as raised:
        parity.check(contents.listed(config.nav))
    for problem in (
        "docs/ru/ddj/play.md lacks the directive tool ddj.check",
        "docs/ru/ddj/play.md lacks the anchor #peace",
        "docs/ru/credits.md is missing",
        "docs/en/tools.md is missing",
        "ru/ui.json lacks the string roll",
    ):
        assert problem in raised.value.message
