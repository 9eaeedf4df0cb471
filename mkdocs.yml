# One configuration builds every language: see hooks/languages.py.
site_name: Rulebook
site_url: !ENV [SITE_URL, "http://127.0.0.1:8000/"]
docs_dir: docs/en

theme:
  name: material
  custom_dir: docs/theme
  font: false
  palette: null
  features:
    - navigation.instant

# A section's title is the key of a string; a page's title is its first heading.
nav:
  - index.md
  - 3d6.name:
      - 3d6/index.md
      - 3d6/rolls.md
      - 3d6/time.md
      - 3d6/sheet.md
      - 3d6/table.md
      - 3d6/reference.md
      - 3d6/glossary.md
  - ddj.name:
      - ddj/index.md
      - ddj/play.md
      - ddj/checks.md
      - ddj/combat.md
      - ddj/characters.md
      - ddj/sheet.md
      - ddj/first-game.md
      - ddj/table.md
      - ddj/screen.md
      - ddj/reference.md
      - ddj/glossary.md
  - page.more:
      - together.md
      - tools.md
      - rulings.md
      - credits.md

plugins: [] # Pagefind stands in for the theme's search
hooks:
  - hooks/book.py
watch:
  - docs
  - hooks

markdown_extensions:
  - attr_list
  - pymdownx.blocks.admonition
  - pymdownx.blocks.details
  - pymdownx.blocks.html

validation:
  nav:
    omitted_files: warn
  links:
    anchors: warn
    unrecognized_links: warn
