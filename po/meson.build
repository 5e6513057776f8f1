# `ninja -C build ledgework-pot` writes the template; LINGUAS lists the translations.
i18n.gettext(meson.project_name(), preset: 'glib', args: ['--keyword=LDG_TEXT'])
