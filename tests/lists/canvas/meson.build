# Tests.
unit_tests += [['editor', ['cast_prints', 'films'], [editor_model_dep, drawn_dep, pictured_dep, scratch_dep]]]
