// Table-driven serialization of a structure as one line of "name=value" tokens. Numbers are decimal
// and enumerations are written by name, so a file does not depend on member layout or enum order.
#pragma once

#include <stdint.h>

#include "base/memory.h"
#include "base/span.h"

enum field_type : uint8_t {
    FIELD_TYPE_INT,
    FIELD_TYPE_BOOL,
    FIELD_TYPE_DOUBLE,
    FIELD_TYPE_UINT64,
    FIELD_TYPE_STRING,
    FIELD_TYPE_ENUM,
    FIELD_TYPE_OPTIONAL_ENUM, // the value 0 is omitted, and is not accepted by name
    FIELD_TYPE_BIT_SET,
};

struct field {
    const char *name; // nullptr terminates a table
    enum field_type type;
    size_t offset;
    int min, max; // the range of a number, of a name's index, or of a string's length
    const char *const *first_value_name;
    size_t value_name_stride; // in bytes, so that the names can be a column of a table
};

// Rows of a table of fields, for the structure that the macro OWNER names. Each derives the type
// from the member, and fails to compile for a member of any other type.
// clang-format off
#define OWNER_MEMBER(member) (((OWNER *)nullptr)->member)

// A bool, a uint64_t or a char array.
#define FIELD(name, member) \
    {name, _Generic(&OWNER_MEMBER(member), bool *: FIELD_TYPE_BOOL, uint64_t *: FIELD_TYPE_UINT64, \
                    char (*)[]: FIELD_TYPE_STRING), \
     offsetof(OWNER, member), 0, sizeof OWNER_MEMBER(member) - 1, nullptr, 0}

// An int or a double from `min` to `max`.
#define NUMBER_FIELD(name, member, min, max) \
    {name, _Generic(OWNER_MEMBER(member), int: FIELD_TYPE_INT, double: FIELD_TYPE_DOUBLE), \
     offsetof(OWNER, member), min, max, nullptr, 0}

// An unsigned whose bits have no names.
#define BIT_MASK_FIELD(name, member, max) \
    {name, _Generic(OWNER_MEMBER(member), unsigned: FIELD_TYPE_INT), offsetof(OWNER, member), 0, max, nullptr, 0}

// An enum or an unsigned, with `count` names that start at `first_name`, `stride` bytes apart.
#define NAMED_FIELD(name, member, type, first_name, count, stride) \
    {name, _Generic(OWNER_MEMBER(member), unsigned: (type)), \
     offsetof(OWNER, member), 0, (count) - 1, first_name, stride}

// `names` is an array of strings. `table` is an array of structures that have a `name` member.
#define ENUM_FIELD(name, member, names) \
    NAMED_FIELD(name, member, FIELD_TYPE_ENUM, names, COUNT_OF(names), sizeof *(names))
#define BIT_SET_FIELD(name, member, names) \
    NAMED_FIELD(name, member, FIELD_TYPE_BIT_SET, names, COUNT_OF(names), sizeof *(names))
#define TABLE_FIELD(key, member, table) \
    NAMED_FIELD(key, member, FIELD_TYPE_ENUM, &(table)[0].name, COUNT_OF(table), sizeof *(table))
#define OPTIONAL_TABLE_FIELD(key, member, table) \
    NAMED_FIELD(key, member, FIELD_TYPE_OPTIONAL_ENUM, &(table)[0].name, COUNT_OF(table), sizeof *(table))
// clang-format on

// Writes one line that starts with `tag`. Omits int and double zeros, false and empty strings.
void serialize_fields(FILE *stream, const char *tag, const struct field *fields,
                      const void *structure);

// Consumes the next line of `input` if it starts with `tag` and every field is known and in range.
// Otherwise returns false and leaves `input` unchanged; `structure` may be partly written. Members
// that the line omits keep their values.
bool deserialize_fields(struct span *input, const char *tag, const struct field *fields,
                        void *structure);

// Returns `hash` combined with the value of every field.
uint64_t hash_fields(uint64_t hash, const struct field *fields, const void *structure);
