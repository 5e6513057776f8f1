level_sources += files(
  'guards.c',
  'play_trail.c',
  'player.c',
  'playthrough.c',
  'trail_lap.c',
  'trail_patrol.c',
)
