level_sources += files(
  'convoys.c',
  'motion.c',
  'pickup_edits.c',
  'sequence_steps.c',
)
