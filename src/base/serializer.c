#include "base/serializer.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"

static const char *get_value_name(const struct field *field, unsigned index)
{
    const void *name = (const char *)field->first_value_name + index * field->value_name_stride;
    return *(const char *const *)name;
}

// Returns -1 if no value of `field` has that name.
static int find_value_by_name(const struct field *field, struct span name)
{
    for (int index = 0; index <= field->max; index++)
        if (span_equals_ignore_case(name, get_value_name(field, (unsigned)index)))
            return index;
    return -1;
}

static void write_bit_set(FILE *stream, const struct field *field, unsigned bit_set)
{
    fprintf(stream, " %s=", field->name);
    for (int i = 0; i <= field->max; i++)
        if (bit_set >> i & 1)
            fprintf(stream, "%s%s", get_value_name(field, (unsigned)i),
                    bit_set >> i >> 1 ? "," : "");
}

// Percent-encodes spaces, control characters and '%', so that `text` is a single token.
static void write_escaped_string(FILE *stream, const struct field *field, const char *text)
{
    if (*text)
        fprintf(stream, " %s=", field->name);
    for (; *text; text++)
        fprintf(stream, (uint8_t)*text <= ' ' || *text == '%' ? "%%%02x" : "%c", (uint8_t)*text);
}

static void write_field(FILE *stream, const struct field *field, const void *value)
{
    switch (field->type) {
    case FIELD_TYPE_INT:
        if (*(const int *)value)
            fprintf(stream, " %s=%d", field->name, *(const int *)value);
        break;
    case FIELD_TYPE_BOOL:
        if (*(const bool *)value)
            fprintf(stream, " %s=1", field->name);
        break;
    case FIELD_TYPE_DOUBLE: // 17 significant digits round-trip every double
        if (*(const double *)value != 0)
            fprintf(stream, " %s=%.17g", field->name, *(const double *)value);
        break;
    case FIELD_TYPE_UINT64:
        fprintf(stream, " %s=%016" PRIx64, field->name, *(const uint64_t *)value);
        break;
    case FIELD_TYPE_ENUM:
    case FIELD_TYPE_OPTIONAL_ENUM:
        if (field->type == FIELD_TYPE_ENUM || *(const unsigned *)value)
            fprintf(stream, " %s=%s", field->name, get_value_name(field, *(const unsigned *)value));
        break;
    case FIELD_TYPE_BIT_SET:
        write_bit_set(stream, field, *(const unsigned *)value);
        break;
    case FIELD_TYPE_STRING:
        write_escaped_string(stream, field, value);
        break;
    }
}

void serialize_fields(FILE *stream, const char *tag, const struct field *fields,
                      const void *structure)
{
    fputs(tag, stream);
    for (; fields->name; fields++)
        write_field(stream, fields, (const char *)structure + fields->offset);
    fputc('\n', stream);
}

static bool consume_hexadecimal(struct span *text, int digit_count, uint64_t *value)
{
    char digits[17] = "";
    if (span_get_length(*text) < digit_count)
        return false;
    char *end = nullptr;
    *value = strtoull(memcpy(digits, text->start, (size_t)digit_count), &end, 16);
    text->start += digit_count;
    return end == digits + digit_count;
}

static bool parse_escaped_string(struct span escaped_text, const struct field *field, char *text)
{
    int length = 0;
    while (!span_is_empty(escaped_text) && length < field->max) {
        uint64_t byte = (uint8_t)*escaped_text.start++;
        if (byte == '%' && !consume_hexadecimal(&escaped_text, 2, &byte))
            return false;
        text[length++] = (char)byte;
    }
    text[length] = '\0';
    return span_is_empty(escaped_text);
}

static bool parse_bit_set(struct span text, const struct field *field, unsigned *bit_set)
{
    for (*bit_set = 0; !span_is_empty(text);) {
        const int bit_index = find_value_by_name(field, consume_field(&text, ","));
        if (bit_index < 0)
            return false;
        *bit_set |= 1U << bit_index;
    }
    return true;
}

static bool parse_field(struct span text, const struct field *field, void *value)
{
    switch (field->type) {
    case FIELD_TYPE_INT:
        return span_parse_int(text, field->min, field->max, value);
    case FIELD_TYPE_BOOL:
        return *(bool *)value = span_equals_ignore_case(text, "1");
    case FIELD_TYPE_DOUBLE:
        return span_parse_double(text, field->min, field->max, value);
    case FIELD_TYPE_UINT64:
        return consume_hexadecimal(&text, 16, value) && span_is_empty(text);
    case FIELD_TYPE_ENUM:
        return (*(int *)value = find_value_by_name(field, text)) >= 0;
    case FIELD_TYPE_BIT_SET:
        return parse_bit_set(text, field, value);
    case FIELD_TYPE_OPTIONAL_ENUM:
        return (*(int *)value = find_value_by_name(field, text)) > 0;
    case FIELD_TYPE_STRING:
        return parse_escaped_string(text, field, value);
    }
    return false;
}

bool deserialize_fields(struct span *input, const char *tag, const struct field *fields,
                        void *structure)
{
    struct span remaining_input = *input;
    struct span words = consume_line(&remaining_input);
    if (!span_equals_ignore_case(consume_word(&words), tag))
        return false;
    for (struct span word; !span_is_empty(word = consume_word(&words));) {
        const struct span name = consume_field(&word, "=");
        const struct field *field = fields;
        while (field->name && !span_equals_ignore_case(name, field->name))
            field++;
        if (!field->name || !parse_field(word, field, (char *)structure + field->offset))
            return false;
    }
    *input = remaining_input;
    return true;
}

uint64_t hash_fields(uint64_t hash, const struct field *fields, const void *structure)
{
    for (; fields->name; fields++) {
        const char *value = (const char *)structure + fields->offset;
        uint64_t bits = 0;
        if (fields->type == FIELD_TYPE_STRING)
            bits = hash_bytes(value, strlen(value));
        else if (fields->type ==
                 FIELD_TYPE_DOUBLE) // adding 0.0 maps -0.0 to 0.0, as a round trip does
            memcpy(&bits, &(double){*(const double *)(const void *)value + 0.0}, sizeof bits);
        else
            memcpy(&bits, value,
                   fields->type == FIELD_TYPE_BOOL     ? sizeof(bool)
                   : fields->type == FIELD_TYPE_UINT64 ? sizeof bits
                                                       : sizeof(int));
        hash = hash_mix(hash, bits);
    }
    return hash;
}
