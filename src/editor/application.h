/* The program: its windows, and the commands that belong to none of them. */
#ifndef LDG_APPLICATION_H
#define LDG_APPLICATION_H

#include <adwaita.h>

#define LDG_TYPE_APPLICATION (ldg_application_get_type())
G_DECLARE_FINAL_TYPE(LdgApplication, ldg_application, LDG, APPLICATION, AdwApplication)

LdgApplication *ldg_application_new(void);

#endif
