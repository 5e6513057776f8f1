examples_env = {
  'LEDGEWORK': ledgework.full_path(),
  'LC_ALL': 'C.UTF-8',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.project_source_root() / 'tests/leaks.supp',
  'PRINT_PATROL': print_patrol.full_path(),
  'PYTHONDONTWRITEBYTECODE': '1',
}
if library_kind != 'static'
  examples_env += {'LEDGEWORK_LIBRARY': libledgework.full_path()}
endif
if get_option('b_sanitize').contains('address')
  examples_env += {'SANITIZER': run_command(cc.cmd_array(), '-print-file-name=libasan.so', check: true).stdout().strip()}
endif
test(
  'print-patrol', find_program('python3'), args: files('print_patrol.py'),
  suite: 'examples', env: examples_env, depends: [ledgework, print_patrol], timeout: 300,
)
if has_sdl
  scripted_game = executable('scripted-game', 'scripted_game.c', dependencies: game_parts_dep)
  test(
    'sample-game', find_program('python3'), args: files('sample_game.py'),
    suite: 'examples',
    env: examples_env + {'SAMPLE_GAME': sample_game.full_path(), 'SCRIPTED_GAME': scripted_game.full_path()},
    depends: [ledgework, sample_game, scripted_game], timeout: 300,
  )
endif
