level_sources += files(
)
