level_sources += files(
  'door_states.c',
  'passes.c',
  'stretches.c',
)
