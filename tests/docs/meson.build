snippet_args = ['-std=c99', '-Wall', '-Wextra', portable_args, '-Wno-missing-prototypes']
foreach layer : ['core', 'runtime']
  snippet_args += '-I' + meson.project_source_root() / 'src' / layer / 'include'
endforeach
test(
  'snippets', find_program('snippets.py'),
  args: [meson.project_source_root() / 'docs', cc.cmd_array(), snippet_args],
  suite: 'docs',
)
