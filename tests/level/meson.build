unit_tests += [['level', ['document', 'storage', 'text_form'], [level_dep, scratch_dep]]]
unit_tests += [['level', ['binary_form', 'compile'], [random_document_dep, runtime_support_dep]]]
unit_tests += [['level', ['region'], [level_dep, stage_dep]]]
unit_tests += [['level', ['selectable', 'snap_geometry'], [level_dep]]]
