editor_model_sources += files(
  'loose.c',
  'loose_marks.c',
  'loose_run.c',
)
editor_sources += files(
)
