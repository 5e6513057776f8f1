unit_tests += [['render', ['figure', 'raster', 'scenery'], drawn_dep]]
