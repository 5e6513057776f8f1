editor_model_sources += files(
  'controller.c',
  'gaze.c',
  'playtest.c',
  'trail_keeper.c',
)
