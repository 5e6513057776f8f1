unit_tests += [['formats', ['export'], [formats_dep, drawn_dep, pictured_dep, scratch_dep]]]
unit_tests += [['cli', ['export'], [drawn_dep, scratch_dep]]]
unit_tests += [['editor', ['exporter'], [editor_model_dep, scratch_dep]]]

window_tests += {'exporting.sh': [
  'exports-what-the-command-does',
  'exports-on-every-save-and-before-closing',
  'offers-to-repair-a-stale-patrol',
  'exports-an-untitled-level-and-reports-a-failure',
]}
