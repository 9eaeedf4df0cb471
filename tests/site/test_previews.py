"""How a link looks in a chat."""

import html
import re


def test_every_page_has_open_graph_tags_and_a_picture_in_its_language(site, server):
    def tags_of(page):
        found = re.findall('<meta property="og:(.*?)" content="(.*?)">', page.read_text("utf-8"))
        return {name: html.unescape(content) for name, content in found}

    for page in site.rglob("index.html"):
        path, tags = page.relative_to(site).as_posix().removesuffix("index.html"), tags_of(page)
        picture = f"icons/preview-{'ru' if path.startswith('ru/') else 'en'}.png"
        assert (tags["url"], tags["image"]) == (server.url + path, server.url + picture)
        assert (site / picture).is_file()
        assert tags["title"]
        assert "<" not in tags["description"]
    combat = tags_of(site / "ddj/combat/index.html")
    assert combat["title"] == "DDJ · Combat"
    assert combat["description"].startswith("Roll for the order")
