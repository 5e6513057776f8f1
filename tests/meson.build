# Each folder adds to `unit_tests`: its suite, then a program's name for each NAME.c in it, then
# what they link with.
unit_tests = []
test_env = environment({
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'G_DEBUG': 'fatal-warnings',
  'LC_ALL': 'C.UTF-8',
  # A fatal warning then shows its stack.
  'ASAN_OPTIONS': 'handle_abort=1:handle_sigtrap=1',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.supp',
  # Other people's files, which are not part of the project. Tests skip what needs them.
  'LDG_CORPUS': meson.project_source_root() / '..' / 'shared' / 'corpus',
})

subdir('support')
subdir('core')
subdir('runtime')
subdir('base')
subdir('nav')
subdir('assets')
subdir('level')
subdir('formats')
subdir('render')
subdir('cli')
subdir('editor')
subdir('library')
subdir('loaders')
subdir('examples')
subdir('docs')
subdir('fuzz')
subdir('bench')

foreach entry : unit_tests
  foreach name : entry[1]
    program = executable(
      entry[0] + '-' + name.replace('/', '-'), entry[0] / name + '.c',
      dependencies: [gio, entry[2]],
    )
    test(name, program, suite: entry[0], env: test_env, protocol: 'tap', depends: [ledgework], timeout: 300)
  endforeach
endforeach
