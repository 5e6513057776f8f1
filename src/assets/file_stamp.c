#define _XOPEN_SOURCE 700

#include "file_stamp.h"

#include <sys/stat.h>

static LdgFileStamp stamp_of(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return (LdgFileStamp){0};
    return (LdgFileStamp){status.st_ctim.tv_sec * G_GINT64_CONSTANT(1000000000) +
                              status.st_ctim.tv_nsec,
                          status.st_size, status.st_ino};
}

LdgFileStamp ldg_file_stamp_take(const char *path, gint64 since)
{
    LdgFileStamp stamp = stamp_of(path);
    if (stamp.changed / 1000 > since && stamp.changed / 1000 <= g_get_real_time())
        stamp.size = -1;
    return stamp;
}

bool ldg_file_stamp_holds(LdgFileStamp stamp, const char *path)
{
    LdgFileStamp now = stamp_of(path);
    return now.changed == stamp.changed && now.size == stamp.size && now.inode == stamp.inode;
}
