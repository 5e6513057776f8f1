unit_tests += [['loaders', ['loaders'], [level_dep, scratch_dep]]]

test(
  'love-draws-what-render-does', find_program('love.sh'),
  args: [ledgework, files('../../examples/keep/keep.ldg.json'), '200'],
  suite: 'loaders',
  env: test_env,
  timeout: 300,
)
test(
  'love-neither-tints-nor-shifts-characters', find_program('love.sh'),
  args: [ledgework, files('../examples/dusk.ldg.json'), '0'],
  suite: 'loaders',
  env: test_env,
  timeout: 300,
)
test(
  'love-draws-things-where-they-have-moved', find_program('love.sh'),
  args: [ledgework, files('../formats/yard/works.ldg.json'), '95'],
  suite: 'loaders',
  env: test_env,
  timeout: 300,
)
