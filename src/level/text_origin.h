/* An imported level's origin as JSON, which both forms hold. */
#ifndef LDG_TEXT_ORIGIN_H
#define LDG_TEXT_ORIGIN_H

#include "document.h"
#include "json_reader.h"

/* The text form's "origin", if the document has one. */
void ldg_out_origin(GString *out, const LdgDocument *document);

/* For a document that is sound and otherwise finished, but not shared. */
bool ldg_read_origin(const LdgJson *json, const cJSON *object, LdgDocument *document);

/* The same two for the binary form, whose ledger has only the exceptions. NULL for no origin. */
char *ldg_origin_print(const LdgDocument *document);
bool ldg_origin_parse(const char *text, LdgDocument *document, GError **error);

#endif
