import json
import re
import shutil
from html import unescape
from itertools import product
from urllib.parse import unquote, urljoin, urlsplit

import pytest

from hooks import pins
from rulebook.api import handle
from rulebook.dice import ScriptedFaces, parse
from rulebook.strings import LANGUAGES, catalogue
from rulebook.view.running.tools import tools
from tests.support.building import HOME, edit
from tests.support.server import CDN_PATH
from tests.support.sitting import text_of

# Game terms and proper names that Russian players write in Latin letters too.
LATIN_IN_RUSSIAN = re.compile(
    r"\b(?:AV|AP|HP|XP|DDJ|CSV|QR|Com|Men|Combat|Mental|JavaScript|Safari|Chrome|iPhone|iPad|QR|EN|A|N"
    r"|[0-9]*d[0-9]*(?:kh3)?|[kd][hl]|k)\b"
    r"|\b(?:[0-9]*d(?:F|[0-9]+(?:ro|cs|min2))|adv|rr1|max3|Fate)\b"
)


def pages(site):
    return {
        path.relative_to(site).as_posix(): path.read_text("utf-8") for path in site.rglob("*.html")
    }


def test_every_link_and_anchor_leads_somewhere(site, server):
    built, broken = pages(site), []
    for name, html in built.items():
        for link in re.findall('(?:href|src)="([^"]*)"', html):
            target = urljoin(server.url + name, unescape(link))
            if not target.startswith(server.origin):
                continue
            path = urlsplit(target).path.removeprefix(urlsplit(server.url).path)
            path += "index.html" if path.endswith("/") or not path else ""
            anchor = unquote(urlsplit(target).fragment)
            if not (site / path).is_file() or (anchor and f'id="{anchor}"' not in built[path]):
                broken.append((name, link))
    assert len(built) > 30
    assert broken == []


def test_ids_are_unique_on_every_page(site):
    for name, html in pages(site).items():
        ids = re.findall(' id="([^"]*)"', html)
        assert len(ids) == len(set(ids)), name


def test_the_tools_page_has_every_tool_under_the_anchor_that_its_links_use(site):
    html = pages(site)["tools/index.html"]
    for tool in tools().values():
        if not tool.at_table:
            assert f'data-name="{tool.id}"' in html
            assert f'id="{tool.id.replace(".", "-")}"' in html


def test_woody_and_vanya_total_14_and_16_in_the_text_and_in_the_engine(site):
    text = text_of(pages(site)["3d6/rolls/index.html"])
    assert "Woody totals 14 and Vanya 16" in text
    assert re.search(r"Woody 3d6\+6 .*? = 14.*?Vanya 3d6\+4 .*? = 16", text)


def test_the_404_page_speaks_both_languages(site):
    assert all(
        catalogue(code, "page")["not_found"] in pages(site)["404.html"] for code in LANGUAGES
    )


def test_no_english_is_left_in_the_russian_pages(site):
    for name, html in pages(site).items():
        if name.startswith("ru/") and "credits" not in name:
            body = re.sub(
                r"<(script|style)\b.*?</\1>|<(\w+)[^>]* lang=\"en\".*?</\2>", "", html, flags=re.S
            )
            spoken = re.findall('(?:aria-label|aria-description|title|placeholder)="([^"]*)"', body)
            words = text_of(body.replace("<", " <")) + " " + unescape(" ".join(spoken))
            assert re.findall("[A-Za-z]+", LATIN_IN_RUSSIAN.sub("", words)) == [], name


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_table_of_outcomes_is_the_engines_own_results(site, language):
    tables = json.loads(next(site.glob(f"assets/*/outcomes.{language}.json")).read_bytes())
    assert (len(tables["d20"]), len(tables["3d6"]), len(tables["d100"])) == (20, 216, 100)
    for formula, table in filter(lambda item: item[1], tables.items()):
        request = json.dumps({"ask": "roll", "language": language, "formula": formula})
        dice = [range(1, g.sides + 1) for g in parse(formula).groups for _ in range(g.count)]
        answers = [json.loads(handle(request, ScriptedFaces(faces))) for faces in product(*dice)]
        assert table == [answer["rolls"][0] for answer in answers]


def test_pyodides_notice_lies_beside_our_copy(site):
    notice = (site / "runtime/NOTICE.txt").read_text("utf-8")
    assert "Mozilla Public License" in notice
    assert json.loads((HOME / "package.json").read_bytes())["dependencies"]["pyodide"] in notice


def test_wrong_or_missing_bytes_on_the_cdn_stop_a_deploy_but_an_outage_does_not(server, capsys):
    cdn = server.origin + CDN_PATH
    pins.compare(cdn)
    assert "warning" not in capsys.readouterr().out
    server.faults["pyodide.mjs"] = "refuse"
    pins.compare(cdn)
    assert capsys.readouterr().out.count("::warning::") == 1
    server.faults["asm.wasm"] = "corrupt"
    with pytest.raises(SystemExit, match="differs"):
        pins.compare(cdn)
    server.release()
    with pytest.raises(SystemExit, match="does not exist"):
        pins.compare(cdn + "wrong/")


@pytest.mark.parametrize("name", ["pyodide.mjs", "pyodide.asm.mjs"])
def test_a_pyodide_without_its_ios_guard_is_refused(tmp_path, name):
    for path in pins.PACKAGE.glob("*.mjs"):
        shutil.copy(path, tmp_path)
    pins.require_ios_guard(tmp_path)
    edit(tmp_path / name, "iPhone", "")
    with pytest.raises(SystemExit, match=f"{name} has no iOS guard"):
        pins.require_ios_guard(tmp_path)


def test_every_glossary_entry_leads_to_its_rule(site):
    glossaries = {name: html for name, html in pages(site).items() if "/glossary/" in name}
    assert len(glossaries) == 4
    for name, html in glossaries.items():
        assert html.count('class="to-rule"') == html.count('class="other-term"') > 10, name


def test_a_page_asks_for_one_script_of_ours(site):
    for name, html in pages(site).items():
        assert re.findall('rel="modulepreload" href="[^"]*/js/([^"]*)"', html) == ["main.js"], name
    (script,) = site.glob("assets/*/js/main.js")
    assert not re.search(r'from ?"\.', script.read_text("utf-8"))
