# Tests.
unit_tests += [['level', ['footprints', 'footprint_sweep'], [snowfield_dep, scratch_dep, runtime_support_dep]]]
