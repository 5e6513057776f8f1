unit_tests += [['render', ['decals'], [drawn_dep, scratch_dep]]]
unit_tests += [['runtime', ['projection'], [drawn_dep, runtime_support_dep]]]
