unit_tests += [['level', ['arrange', 'clipboard', 'edit', 'item_list', 'prefabs', 'wishes'], [mockup_dep, scratch_dep]]]
unit_tests += [['level', ['document', 'storage', 'text_form'], [level_dep, scratch_dep]]]
unit_tests += [['level', ['characters', 'library', 'meshes'], [drawn_dep, level_dep, scratch_dep, stage_dep]]]
unit_tests += [['level', ['binary_form', 'compile'], [random_document_dep, runtime_support_dep]]]
unit_tests += [['level', ['selectable', 'snap_geometry', 'stamps'], [level_dep]]]
unit_tests += [['level', ['properties', 'settings'], [level_dep, scratch_dep, pixbuf]]]
unit_tests += [['level', ['ascent', 'polygons', 'region', 'vertices'], terrain_dep]]
unit_tests += [['level', ['model_edits'], [drawn_dep, pictured_dep]]]
unit_tests += [['level', ['leap'], [level_dep, stage_dep]]]
unit_tests += [['level', ['survey'], [mockup_dep, random_document_dep, stage_dep]]]
unit_tests += [['level', ['animation_files', 'definition_art', 'score_work'], [level_dep, runtime_support_dep, scratch_dep]]]
unit_tests += [['level', ['audit'], [drawn_dep, scratch_dep]]]
unit_tests += [['level', ['crowd', 'patrol_edits', 'patrol_properties'], garrison_dep]]
unit_tests += [['level', ['animation_edits'], [drawn_dep, pictured_dep]]]
unit_tests += [['level', ['footstep_edits', 'paint_files'], [drawn_dep, pictured_dep]]]
unit_tests += [['level', ['strokes'], [level_dep]]]
unit_tests += [['level', ['paint', 'paint_carry'], [painted_dep, scratch_dep]]]
unit_tests += [['level', ['face'], [painted_dep, pictured_dep]]]
unit_tests += [['level', ['receivers'], [level_dep, scratch_dep]]]
unit_tests += [['level', ['footprints', 'footprint_sweep'], [snowfield_dep, scratch_dep, runtime_support_dep]]]
unit_tests += [['level', ['decals', 'following'], [mockup_dep, libm]]]
unit_tests += [['level', ['chase', 'chase_properties'], [pursuit_dep]]]
unit_tests += [['level', ['chase_faults'], [pursuit_dep, runtime_support_dep]]]
unit_tests += [['level', ['steps'], follower_dep]]
unit_tests += [['level', ['avatar'], [level_dep, libm]]]
unit_tests += [['level', ['moving', 'pickups', 'rides'], [drawn_dep, stage_dep]]]
unit_tests += [['level', ['load_options'], [drawn_dep, everything_dep, tour_dep]]]
unit_tests += [['level', ['costly'], [drawn_dep, stage_dep]]]
unit_tests += [['level', ['game_items'], [random_document_dep, runtime_support_dep]]]

box2d = dependency('box2d', version: ['>= 2.4.1', '< 3'], required: false, include_type: 'system')
if box2d.found() and add_languages('cpp', native: false, required: false)
  slide = executable('level-box2d', 'box2d.cpp', dependencies: [ledgework_dep, box2d])
  test('box2d', find_program('box2d.sh'), args: [ledgework, slide], suite: 'level', env: test_env)
endif

subdir('chases')
subdir('play')
subdir('quests')
subdir('sequences')
