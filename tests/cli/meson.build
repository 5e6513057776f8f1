unit_tests += [['cli', ['convert', 'info'], [base_dep, scratch_dep]]]
