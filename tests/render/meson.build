unit_tests += [['render', ['example', 'overlay', 'raster', 'scenery'], [drawn_dep, scratch_dep]]]
unit_tests += [['render', ['reach_overlay'], [drawn_dep]]]
unit_tests += [['render', ['coverage'], [drawn_dep, stage_dep]]]
