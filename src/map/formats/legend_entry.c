// Parses a "legend:" line, which assigns an entity kind and traits to a character or a number.
#include "base/memory.h"
#include "map/formats/formats.h"

static bool accepts_trigger_id(enum entity_kind kind)
{
    return make_tile_definition(kind).trigger_id || has_role(kind, ROLE_ENEMY) ||
           has_role(kind, ROLE_PICKUP);
}

static bool parse_enemy_trait(struct tile_definition *definition, struct span word)
{
    const enum entity_kind item_kind = find_kind_by_name(word);
    if (has_role(item_kind, ROLE_PICKUP))
        definition->dropped_item = item_kind;
    definition->is_patrolling |= span_equals_ignore_case(word, "patrol");
    definition->is_ambusher |= span_equals_ignore_case(word, "ambush");
    return has_role(item_kind, ROLE_PICKUP) || span_equals_ignore_case(word, "patrol") ||
           span_equals_ignore_case(word, "ambush") || span_equals_ignore_case(word, "with");
}

// Applies the trait `word` to `definition`. Returns false if its kind does not accept that trait.
static bool parse_trait(struct tile_definition *definition, struct span word)
{
    const enum entity_role role = entity_kinds[definition->kind].role;
    const int material = span_find_name_index(word, material_names, MATERIAL_COUNT);
    const int facing = span_find_name_index(word, direction_names, DIRECTION_COUNT);
    const int min_difficulty = span_find_name_index(word, difficulty_names, DIFFICULTY_COUNT);
    if (material >= 0 &&
        (shape_is_wall(get_shape_for_kind(definition->kind)) || role == ROLE_PUSHWALL)) {
        definition->material = (enum material)material;
        definition->has_material = true;
    } else if (facing >= 0 &&
               (role == ROLE_ENEMY || role == ROLE_PLAYER || role == ROLE_PATROL_TURN)) {
        definition->facing = (enum direction)facing;
        definition->has_facing = true;
    } else if (min_difficulty >= 0 && (role == ROLE_ENEMY || role == ROLE_PICKUP) &&
               !entity_kinds[definition->kind].key) {
        definition->min_difficulty = (enum difficulty)min_difficulty;
    } else {
        return span_equals_ignore_case(word, "facing") ||
               (role == ROLE_ENEMY && parse_enemy_trait(definition, word)) ||
               (role == ROLE_LINK && span_parse_int(word, 1, MAX_LINK_ID, &definition->link_id)) ||
               (accepts_trigger_id(definition->kind) &&
                span_parse_int(word, 1, MAX_TRIGGER_ID, &definition->trigger_id));
    }
    return true;
}

static void read_traits(struct diagnostics *diagnostics, struct tile_definition *definition,
                        struct span remaining_text)
{
    const char *start = span_trim(remaining_text).start;
    for (struct span word; !span_is_empty(word = consume_word(&remaining_text));)
        if (!parse_trait(definition, word))
            report_error(diagnostics, word.start,
                         "invalid trait \"%.*s\" for kind %s; see raykeep-map(5)",
                         SPAN_QUOTED(word), entity_kinds[definition->kind].name);
    if (definition->min_difficulty > EASY && get_granted_unlocks(definition) &&
        !(has_flag(definition->kind, FLAG_BOSS) && !definition->dropped_item))
        report_error(diagnostics, start,
                     "an entity that drops a key or activates a trigger must be in every game, at "
                     "any difficulty; remove the trait \"%s\"",
                     difficulty_names[definition->min_difficulty]);
}

// Appends `text` to the notes of the level, and returns its index.
static int add_note(struct level_builder *builder, struct span text)
{
    struct level *level = builder->level;
    level->notes = grow_array(level->notes, level->note_count, sizeof *level->notes);
    level->notes[level->note_count] = nullptr;
    append_header_text(builder, &level->notes[level->note_count], text);
    return level->note_count++;
}

static struct tile_definition parse_definition(struct level_builder *builder,
                                               struct span remaining_text)
{
    const struct span name = consume_word(&remaining_text);
    struct tile_definition definition = make_tile_definition(find_kind_by_name(name));
    if (definition.kind == KIND_UNKNOWN || has_role(definition.kind, ROLE_PROJECTILE)) {
        report_error(builder->diagnostics, name.start,
                     "unknown kind \"%.*s\"; expected a kind from raykeep-map(5), such as wall, "
                     "door, guard or ammo",
                     SPAN_QUOTED(name));
        definition.kind = KIND_FLOOR;
    } else if (has_role(definition.kind, ROLE_NOTE)) {
        definition.note_index = add_note(builder, span_trim(remaining_text));
    } else {
        read_traits(builder->diagnostics, &definition, remaining_text);
    }
    return definition;
}

bool parse_number_key(struct span *entry, int *number)
{
    return span_find_any(*entry, "=") &&
           span_parse_int(consume_field(entry, "="), -INT32_MAX, INT32_MAX, number);
}

static void define_number(struct level_builder *builder, int number, struct span value)
{
    struct number_entry *entry = find_or_add_number(&builder->numbers, number);
    if (!entry) {
        report_error(builder->diagnostics, value.start,
                     "the legend exceeds the limit of %d numbers", MAX_DISTINCT_NUMBERS);
        return;
    }
    entry->definition = parse_definition(builder, value);
    entry->is_defined = true;
    if (number >= 0 && number <= 9)
        builder->legend.definitions['0' + number] = entry->definition;
}

void read_legend(struct level_builder *builder, struct span value)
{
    struct span definition = value;
    int number = 0;
    if (parse_number_key(&definition, &number)) {
        define_number(builder, number, definition);
        return;
    }
    const char *glyph = value.start;
    struct span remaining_text = span_trim((struct span){glyph + !span_is_empty(value), value.end});
    if (!span_starts_with(remaining_text, "=") || *glyph <= ' ' || *glyph > '~') {
        report_error(builder->diagnostics, glyph,
                     "invalid legend entry \"%.*s\"; expected one ASCII character or an integer, "
                     "'=' and a kind, as in \"g = guard north\"",
                     SPAN_QUOTED(value));
        return;
    }
    if (is_fixed_glyph(*glyph) || is_one_of(*glyph, RESERVED_GLYPHS)) {
        report_error(builder->diagnostics, glyph,
                     "the legend cannot redefine '%c'; use another character", *glyph);
        return;
    }
    remaining_text.start++;
    builder->legend.definitions[(uint8_t)*glyph] = parse_definition(builder, remaining_text);
}
