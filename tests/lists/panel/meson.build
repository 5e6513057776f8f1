unit_tests += [['level', ['receivers'], [level_dep, scratch_dep]]]
