cli_sources = files(
  'command.c',
  'main.c',
  'render.c',
)

ledgework = executable(
  'ledgework', cli_sources,
  dependencies: [formats_dep, render_dep],
  c_args: strict_args,
  install: true,
)
