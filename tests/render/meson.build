unit_tests += [['render', ['raster'], render_dep]]
