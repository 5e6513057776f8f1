unit_tests += [['cli', ['convert', 'info'], [base_dep, scratch_dep]]]
unit_tests += [['cli', ['render'], [drawn_dep, scratch_dep]]]
unit_tests += [['cli', ['routes'], [base_dep, scratch_dep]]]
unit_tests += [['cli', ['keep'], [base_dep, scratch_dep]]]
