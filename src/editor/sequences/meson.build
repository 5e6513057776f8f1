editor_model_sources += files(
)
editor_sources += files(
)
