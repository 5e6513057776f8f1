#include "setting_labels.h"

static void test_every_field_has_a_label(void)
{
    g_autoptr(GArray) settings = ldg_settings_list(1);
    for (uint32_t i = 0; i < settings->len; i++) {
        const LdgSetting *setting = &g_array_index(settings, LdgSetting, i);
        if (!ldg_find_setting_label(setting->key))
            g_test_fail_printf("setting_labels.c has no label for \"%s\"", setting->key);
        for (const char *const *choice = setting->field.choices; choice && *choice; choice++)
            if (!ldg_find_choice_label(*choice))
                g_test_fail_printf("setting_labels.c has no label for the choice \"%s\"", *choice);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/editor/setting-labels/every-field-has-a-label", test_every_field_has_a_label);
    return g_test_run();
}
