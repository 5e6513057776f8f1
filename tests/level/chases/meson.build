unit_tests += [['level', ['chases/doors', 'chases/lifts'], [pursuit_dep]]]
