unit_tests += [['runtime', ['game', 'loading'], runtime_support_dep]]
