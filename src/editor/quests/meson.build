editor_sources += files(
  'show_me.c',
  'stage_list.c',
)
