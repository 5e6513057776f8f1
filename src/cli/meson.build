cli_sources = files(
  'check.c',
  'choice.c',
  'command.c',
  'convert.c',
  'explaining.c',
  'export.c',
  'exporting.c',
  'info.c',
  'main.c',
  'meter.c',
  'patrol.c',
  'pose.c',
  'pose_report.c',
  'prints.c',
  'reach.c',
  'render.c',
  'render_gif.c',
  'trace.c',
)

ledgework = executable(
  'ledgework', cli_sources,
  dependencies: [formats_dep, render_dep],
  c_args: strict_args,
  install: true,
)
