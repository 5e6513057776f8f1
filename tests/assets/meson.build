unit_tests += [['assets', ['pictures'], [assets_dep, scratch_dep, zlib]]]
unit_tests += [['assets', ['sheet'], [assets_dep, pictured_dep]]]
