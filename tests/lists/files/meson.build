unit_tests += [['level', ['paint_files'], [drawn_dep, level_dep, scratch_dep, stage_dep, pixbuf]]]
