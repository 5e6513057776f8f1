/* Seeded random levels, for properties that hold of every document. */
#ifndef LDG_TEST_RANDOM_DOCUMENT_H
#define LDG_TEST_RANDOM_DOCUMENT_H

#include "document.h"

/* A sound document whose folder is "/level". Over many seeds, every field has its default, the ends
 * of its range, and values between. Its laps are well formed, but stale. */
LdgDocument *test_random_document(uint32_t seed);

#endif
