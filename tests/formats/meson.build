unit_tests += [['formats', ['soldat'], [formats_dep, scratch_dep]]]
