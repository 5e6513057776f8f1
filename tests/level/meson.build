unit_tests += [['level', ['document', 'storage', 'text_form'], [level_dep, scratch_dep]]]
