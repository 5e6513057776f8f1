unit_tests += [['loaders', ['loaders'], [level_dep, scratch_dep]]]
