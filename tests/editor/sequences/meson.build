unit_tests += [['editor', ['sequences/loose'], [editor_model_dep, drawn_dep, scratch_dep]]]
