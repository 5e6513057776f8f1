# Tests.
unit_tests += [['level', ['footprints', 'footprint_sweep'], [snowfield_dep, scratch_dep, runtime_support_dep]]]
unit_tests += [['render', ['imprints'], [snowfield_dep, pictured_dep]]]
unit_tests += [['cli', ['prints'], [snowfield_dep, scratch_dep]]]
