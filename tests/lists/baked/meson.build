unit_tests += [['formats', ['baked'], [formats_dep, drawn_dep, scratch_dep]]]
unit_tests += [['loaders', ['loaders'], [level_dep, scratch_dep]]]

test(
  'love-draws-what-render-does', find_program('../../loaders/love.sh'),
  args: [ledgework, files('../../../examples/keep/keep.ldg.json'), '200'],
  suite: 'loaders',
  env: test_env,
  timeout: 300,
)
test(
  'love-neither-tints-nor-shifts-characters', find_program('../../loaders/love.sh'),
  args: [ledgework, files('../../examples/dusk.ldg.json'), '0'],
  suite: 'loaders',
  env: test_env,
  timeout: 300,
)
