editor_model_sources += files(
  'controller.c',
  'gaze.c',
  'play_cast.c',
  'play_words.c',
  'playtest.c',
  'trail_adoption.c',
  'trail_drawing.c',
  'trail_keeper.c',
)
editor_sources += files(
  'gamepads.c',
  'play_canvas.c',
  'play_commands.c',
  'play_view.c',
  'trail_bar.c',
)

manette = dependency('manette-0.2', required: false, include_type: 'system')
if manette.found()
  toolkit = declare_dependency(dependencies: [toolkit, manette], compile_args: '-DLDG_HAS_MANETTE')
endif
