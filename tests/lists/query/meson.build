unit_tests += [['runtime', ['casts'], stage_dep]]
unit_tests += [['level', ['game_items'], [random_document_dep, runtime_support_dep]]]
unit_tests += [['formats', ['outlines'], [formats_dep, runtime_support_dep, stage_dep]]]

box2d = dependency('box2d', version: ['>= 2.4.1', '< 3'], required: false, include_type: 'system')
if box2d.found() and add_languages('cpp', native: false, required: false)
  slide = executable('level-box2d', '../../level/box2d.cpp', dependencies: [ledgework_dep, box2d])
  test('box2d', find_program('../../level/box2d.sh'), args: [ledgework, slide], suite: 'level', env: test_env)
endif
