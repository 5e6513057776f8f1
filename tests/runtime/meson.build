unit_tests += [['runtime', ['game', 'loading'], runtime_support_dep]]

# The whole program in the guide, built as a game would build it.
manual_source = custom_target(
  input: meson.project_source_root() / 'docs' / 'runtime.md',
  output: 'manual.c',
  command: ['sed', '-n', '/^#include <ledgework.h>$/,/^```$/{/^```$/q;p;}', '@INPUT@'],
  capture: true,
)
manual = executable('manual', manual_source, dependencies: runtime_dep, c_args: portable_args)
test('manual', manual, args: files('../level/samples/binary-1.ldg'), suite: 'runtime')
test('manual-animated', manual, args: files('../level/samples/binary-1-animated.ldg'), suite: 'runtime')
unit_tests += [['runtime', ['mover', 'moves', 'sight'], stage_dep]]
unit_tests += [['runtime', ['coats', 'paintwork'], [daubs_dep]]]
unit_tests += [['runtime', ['projection'], [drawn_dep, runtime_support_dep]]]
unit_tests += [['runtime', ['casts'], stage_dep]]
