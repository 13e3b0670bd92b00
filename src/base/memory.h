// Allocation functions that exit the process on failure. All inputs have size limits, so exhausted
// memory is a fault of the host that no caller can recover from. The caller frees every result.
#pragma once

#include <stddef.h>
#include <stdio.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

// `format_index` is the 1-based index of the format parameter. Its arguments must follow it.
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

// Returns a zero-filled array. A `count` of 0 allocates one element.
[[nodiscard]] void *allocate_array(size_t count, size_t element_size);

// Resizes `array` to `count` elements, or to one if `count` is 0. New elements are uninitialized.
[[nodiscard]] void *reallocate_array(void *array, size_t count, size_t element_size);

// Returns `array` with capacity for an element at index `count`. The capacity is derived from
// `count`, so `array` must be nullptr or the result of an earlier call.
[[nodiscard]] void *grow_array(void *array, int count, size_t element_size);

// Returns a null-terminated copy of `size` bytes, which may include null bytes.
[[nodiscard]] char *copy_bytes(const char *bytes, size_t size);

// These wrap strdup() and asprintf().
[[nodiscard]] char *copy_string(const char *string);
[[nodiscard]] char *format_string(const char *format, ...) PRINTF_LIKE(1);

// Wraps open_memstream(): fflush() and fclose() update `*text` and `*size`.
[[nodiscard]] FILE *open_string_stream(char **text, size_t *size);
