unit_tests += [['base', ['json', 'paths'], [base_dep, scratch_dep]]]

# The test stands between saving and these calls, to fail each in turn.
failing_calls = declare_dependency(
  link_args: '-Wl,--wrap=write,--wrap=read,--wrap=fsync,--wrap=fchmod,--wrap=close,--wrap=rename',
)
unit_tests += [['base', ['files'], [base_dep, scratch_dep, failing_calls]]]
