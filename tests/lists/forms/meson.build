# Tests that are yet to be sorted into their folders' lists.
unit_tests += [['assets', ['grid_guess'], [assets_dep, pictured_dep]]]
unit_tests += [['level', ['animation_edits'], [drawn_dep, pictured_dep]]]
