executable('bench-search', 'search.c', 'platforms.c', dependencies: [gio, search_dep])
executable('bench-survey', 'survey.c', 'platforms.c', dependencies: [gio, level_dep, stage_dep])
executable('bench-quest', 'quest.c', dependencies: [gio, level_dep])
executable('bench-editing', 'editing.c', 'frames.c', 'viewer.c', dependencies: [gio, editor_model_dep])
executable('bench-recall', 'recall.c', dependencies: search_dep)
executable(
  'bench-pose', 'pose.c',
  dependencies: [gio, rigging_dep, troupe_dep, shipped_dep],
  link_args: '-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc',
)
executable('bench-canvas', 'canvas.c', 'frames.c', dependencies: [gio, editor_model_dep])
executable('bench-prints', 'prints.c', dependencies: [gio, snowfield_dep, runtime_support_dep, shipped_dep])
executable('bench-decals', 'decals.c', 'frames.c', 'viewer.c', dependencies: [gio, editor_model_dep])
executable('bench-paint', 'paint.c', 'frames.c', 'viewer.c', dependencies: [gio, editor_model_dep])
executable('bench-following', 'following.c', 'frames.c', dependencies: [gio, editor_model_dep])
executable('bench-chase', 'chase.c', 'platforms.c', dependencies: [gio, pursuit_dep, formats_dep, shipped_dep])
executable('bench-load', 'load.c', dependencies: [gio, snowfield_dep, runtime_support_dep, shipped_dep])
executable('bench-outlines', 'outlines.c', dependencies: [gio, level_dep])
executable('bench-import', 'import.c', 'frames.c', 'viewer.c', c_args: '-D_DEFAULT_SOURCE', dependencies: [gio, editor_model_dep])
executable('bench-rides', 'rides.c', dependencies: [gio, drawn_dep, stage_dep])
