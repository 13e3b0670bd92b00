#include "base/memory.h"

#include <stdarg.h>
#include <stdckdint.h>
#include <stdlib.h>
#include <string.h>

[[noreturn]] static void exit_out_of_memory(void)
{
    fputs("raykeep: error: out of memory\n", stderr);
    exit(EXIT_FAILURE);
}

static void *check_allocation(void *pointer)
{
    if (!pointer)
        exit_out_of_memory();
    return pointer;
}

void *allocate_array(size_t count, size_t element_size)
{
    return check_allocation(calloc(count ? count : 1, element_size));
}

// macOS has no reallocarray().
void *reallocate_array(void *array, size_t count, size_t element_size)
{
    size_t total_size = 0;
    if (ckd_mul(&total_size, count ? count : 1, element_size))
        exit_out_of_memory();
    return check_allocation(realloc(array, total_size));
}

void *grow_array(void *array, int count, size_t element_size)
{
    const bool is_full = (count & (count - 1)) == 0; // every capacity is a power of two
    return is_full ? reallocate_array(array, 2 * (size_t)count, element_size) : array;
}

char *copy_bytes(const char *bytes, size_t size)
{
    return memcpy(allocate_array(size + 1, 1), bytes, size);
}

char *copy_string(const char *string)
{
    return check_allocation(strdup(string));
}

char *format_string(const char *format, ...)
{
    char *string = nullptr;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&string, format, arguments);
    va_end(arguments);
    if (length < 0)
        exit_out_of_memory();
    return string;
}

FILE *open_string_stream(char **text, size_t *size)
{
    return check_allocation(open_memstream(text, size));
}
