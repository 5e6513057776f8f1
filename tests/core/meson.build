unit_tests += [['core', ['chunk_codec'], runtime_support_dep]]
unit_tests += [['core', ['geometry'], stage_dep]]
unit_tests += [['core', ['confined_path'], core_dep]]
