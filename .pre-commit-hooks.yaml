# It runs the installed `kakiwake`, whose set-up has prepared the model.
- id: kakiwake
  name: Kakiwake
  description: Finds Japanese homophone mistakes and slips.
  entry: kakiwake check
  language: system
  files: (?i)\.(txt|text|md|markdown|mdx|qmd|rmd|tex|ltx|html|htm|xhtml|typ|re|docx)$
  # Each process would load the model.
  require_serial: true
