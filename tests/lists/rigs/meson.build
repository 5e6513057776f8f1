# Tests that are yet to be sorted into their folders' lists.
unit_tests += [['assets', ['flipbook', 'rig_file', 'rig_text'], [assets_dep, pictured_dep]]]
