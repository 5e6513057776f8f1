/* Memory for millions of rows. The system takes longer to hand it over in small pages than we take
 * to fill it. */
#ifndef LDG_LARGE_MEMORY_H
#define LDG_LARGE_MEMORY_H

#include <stddef.h>

#define LDG_LARGE_PAGE ((size_t)2 << 20)

/* Asks for large pages under a block that is about to be filled. It is only a hint. */
void ldg_advise_large(void *block, size_t size);

#endif
