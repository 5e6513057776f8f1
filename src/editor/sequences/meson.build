editor_model_sources += files(
  'loose.c',
  'loose_marks.c',
  'loose_run.c',
  'sequencer.c',
  'step_chart.c',
  'step_words.c',
)
editor_sources += files(
  'door_row.c',
  'ghost_drag.c',
  'key_lines.c',
  'pickup_form.c',
  'sequence_form.c',
  'sequence_tool.c',
  'step_bars.c',
  'step_buttons.c',
  'step_ghosts.c',
  'step_list.c',
)
editor_resources += gnome.compile_resources(
  'sequence-resources', '../../../ui/sequences.gresource.xml',
  source_dir: '../../../data',
  c_name: 'ldg_sequences',
)
