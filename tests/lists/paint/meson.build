painted_dep = declare_dependency(
  link_with: static_library('ldg-test-painted', '../../support/painted.c', dependencies: mockup_dep),
  dependencies: [mockup_dep, libm],
)

unit_tests += [
  ['level', ['strokes'], [level_dep]],
  ['level', ['paint', 'paint_carry'], [painted_dep, scratch_dep]],
  ['level', ['face'], [painted_dep, pictured_dep]],
]

window_tests += {'painting.sh': [
  'brushes-across-items-in-one-step',
  'erases-what-it-painted',
  'fills-the-ground-under-the-pointer',
  'leaves-a-locked-layer-alone',
]}
