unit_tests += [['core', ['chunk_codec'], runtime_support_dep]]
unit_tests += [['core', ['geometry'], stage_dep]]
