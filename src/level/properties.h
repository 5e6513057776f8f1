/* Users' typed properties, over the JSON text of a `properties` field. docs/properties.md has the
 * stored form. NULL is a text with no properties. */
#ifndef LDG_PROPERTIES_H
#define LDG_PROPERTIES_H

#include "document.h"

typedef enum {
    LDG_PROPERTY_TEXT,
    LDG_PROPERTY_NUMBER,
    LDG_PROPERTY_SWITCH,
    LDG_PROPERTY_COLOR,
    LDG_PROPERTY_CHOICE,
    LDG_PROPERTY_POINT,
    LDG_PROPERTY_FILE,
    LDG_PROPERTY_LINK,
    LDG_PROPERTY_OTHER, /* JSON that has no type */
} LdgPropertyType;

typedef struct {
    /* Owned: a text, a choice, a path, or other JSON. For a number, the spelling that it was read
     * with if a double may not hold it, which is then written in its place. */
    char *text;
    double numbers[2]; /* a number, or a point */
    bool on;
    LdgColor color;
    LdgId link; /* 0 for none. The item may be gone */
} LdgPropertyValue;

typedef struct {
    char *name;
    LdgPropertyType type;
    bool is_list;
    GArray *values; /* LdgPropertyValue: just one, unless it is a list */
    GStrv choices;  /* what a choice may be */
    bool is_declared, is_stored;
    bool is_mixed[2]; /* among several owners. The second is for a point's y */
} LdgProperty;

/* A list starts empty, and any other with a blank value. `choices` is for a choice, else NULL. */
LdgProperty *ldg_property_new(const char *name, LdgPropertyType type, bool is_list,
                              const char *const *choices);
LdgProperty *ldg_property_copy(const LdgProperty *property);
void ldg_property_free(LdgProperty *property);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgProperty, ldg_property_free)

static inline LdgPropertyValue *ldg_property_value(const LdgProperty *property, uint32_t index)
{
    return &g_array_index(property->values, LdgPropertyValue, index);
}

/* Adds a blank value to a list. */
LdgPropertyValue *ldg_property_append(LdgProperty *property);

/* Whether their types are the same, and whether their values are too. */
bool ldg_property_is_like(const LdgProperty *a, const LdgProperty *b);
bool ldg_property_equal(const LdgProperty *a, const LdgProperty *b);

/* The choices in a text with commas between them, without blanks and repeats. */
GStrv ldg_property_split_choices(const char *text);

/* ---- Texts. `declares` is that of the owner's model or kind, or NULL ---- */

/* LdgProperty: those that are declared, each with its stored value or else its default, and then
 * the rest. */
GPtrArray *ldg_properties_read(const char *text, const char *declares);

/* The text of a list of LdgProperty, which have names of their own. Either may be NULL. */
char *ldg_properties_print(const GPtrArray *properties);

/* In such a list. NULL if there is none. */
LdgProperty *ldg_properties_find(const GPtrArray *properties, const char *name);

/* These change a text in place, and keep the rest of it as it is. Setting a property to its
 * declared default takes it out. Renaming fails only if the new name is taken. */
void ldg_properties_set(char **text, const char *declares, const LdgProperty *property);
void ldg_properties_remove(char **text, const char *name);
bool ldg_properties_rename(char **text, const char *name, const char *new_name);

/* Each of these changes a `properties` or a `declares` text in place, and says whether it did.
 * They are quick on a text that has no link or no file. */

/* `new_id` gives what a link should lead to: the id that it was given, to leave it alone. */
typedef LdgId (*LdgRemapId)(LdgId id, void *data);
bool ldg_properties_remap_links(char **text, LdgRemapId new_id, void *data);

/* Makes its paths lead from the absolute folder `to` to where they led from `from`. */
bool ldg_properties_rebase(char **text, const char *from, const char *to);

/* `rewrite` gives each path anew, or NULL to leave it alone. */
bool ldg_properties_rewrite_files(char **text, char *(*rewrite)(const char *path, const void *data),
                                  const void *data);

#endif
