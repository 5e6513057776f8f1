unit_tests += [['render', ['example', 'figure', 'overlay', 'raster', 'scenery'], [drawn_dep, scratch_dep]]]
