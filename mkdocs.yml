site_name: interval-minimax
exclude_docs: "*.py"
theme:
  font: false
markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [.]
          options:
            docstring_style: numpy
            docstring_section_style: list
            docstring_options:
              warn_missing_types: false
            filters: ["!^_"]
            members_order: source
            separate_signature: true
            show_root_heading: true
            show_root_full_path: false
            show_source: false
            heading_level: 3
nav:
  - index.md
  - tutorial.md
  - words.md
  - How to:
      - how-to/any-game.md
      - how-to/define-a-variant.md
      - how-to/cycles.md
      - how-to/mixed-play.md
      - how-to/find-a-fault.md
      - how-to/cookbook.md
      - how-to/cost-tables.md
      - how-to/draw-and-export.md
      - how-to/views.md
      - how-to/follow-a-plan.md
      - how-to/play.md
      - how-to/run-a-bisection.md
      - how-to/prove.md
      - how-to/large-games.md
  - which-question.md
  - gallery.md
  - Reference:
      - reference/command-line.md
      - reference/games.md
      - reference/python.md
      - reference/methods.md
      - reference/compiled-rules.md
      - reference/answer-tables.md
      - reference/formats.md
  - theory.md
  - benchmarks.md
  - architecture.md
