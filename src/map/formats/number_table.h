// The distinct numbers in a grid: where each occurs, and its definition in the legend.
#pragma once

#include "map/tile_types.h"

constexpr int NUMBER_SLOT_COUNT = 256;
constexpr int MAX_DISTINCT_NUMBERS = 128;
constexpr int MAX_RECORDED_POSITIONS = 8;

struct number_entry {
    int value, count;
    bool is_used, is_defined;
    struct tile_definition definition;
    int first_offset; // in the map text
    struct tile_position positions[MAX_RECORDED_POSITIONS];
};

// A hash table with linear probing. Zero-initialize it.
struct number_table {
    struct number_entry slots[NUMBER_SLOT_COUNT];
    int used_count;
};

// Returns the index of the slot that holds `value`, or of the unused slot where it belongs.
static inline unsigned find_number_slot(const struct number_table *table, int value)
{
    unsigned index = (unsigned)value % NUMBER_SLOT_COUNT;
    while (table->slots[index].is_used && table->slots[index].value != value)
        index = (index + 1) % NUMBER_SLOT_COUNT;
    return index;
}

// Returns the legend's definition of `value`, or nullptr.
static inline const struct tile_definition *find_number_definition(const struct number_table *table,
                                                                   int value)
{
    const struct number_entry *entry = &table->slots[find_number_slot(table, value)];
    return entry->is_defined ? &entry->definition : nullptr;
}

// Returns the entry for `value`, adding it if needed, or nullptr if the table is full.
static inline struct number_entry *find_or_add_number(struct number_table *table, int value)
{
    struct number_entry *entry = &table->slots[find_number_slot(table, value)];
    if (entry->is_used)
        return entry;
    if (table->used_count == MAX_DISTINCT_NUMBERS)
        return nullptr;
    table->used_count++;
    entry->is_used = true;
    entry->value = value;
    return entry;
}
