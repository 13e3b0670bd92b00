// A version 1 save embeds the source text of its maps, and stores the single player's fields on the
// "campaign" and "world" lines. The importer moves those fields to the lines of a current snapshot.
#include "storage/save_v1_import.h"

#include <stdlib.h>
#include <string.h>

#include "base/serializer.h"
#include "campaign/snapshot.h"

struct map_header {
    int name_length, text_length;
};

#define OWNER struct map_header
static const struct field map_header_fields[] = {
    NUMBER_FIELD("name", name_length, 0, UINT16_MAX),
    NUMBER_FIELD("text", text_length, 0, MAX_MAP_BYTES),
    {}};
#undef OWNER

static bool consume_map_source(struct span *input, struct map_header header, struct pack *pack)
{
    if (header.name_length + header.text_length + 2 > span_get_length(*input))
        return false;
    const char *name = input->start;
    const char *text = name + header.name_length + 1;
    input->start = text + header.text_length + 1;
    struct file_buffer source = {copy_bytes(name, (size_t)header.name_length),
                                 copy_bytes(text, (size_t)header.text_length),
                                 (size_t)header.text_length};
    pack->total_bytes = 0;
    const bool is_valid = pack_read(
        pack, &source, (struct parse_options){.disables_inference = true}, &(struct diagnostics){});
    file_buffer_free(&source);
    return is_valid;
}

// Writes `line_prefix` and those fields of `v1_line` whose name is `name_prefix` plus one of the
// space-separated `field_names`. The output omits `name_prefix`.
static void write_selected_fields(FILE *stream, const char *line_prefix, struct span v1_line,
                                  const char *name_prefix, const char *field_names)
{
    fputs(line_prefix, stream);
    for (struct span word; !span_is_empty(word = consume_word(&v1_line));) {
        if (!span_starts_with(word, name_prefix))
            continue;
        word.start += span_get_length(make_span(name_prefix));
        struct span value = word;
        const struct span name = consume_field(&value, "=");
        for (struct span remaining_names = make_span(field_names);
             !span_is_empty(remaining_names);) {
            const struct span selected_name = consume_word(&remaining_names);
            if (spans_are_equal(selected_name, name))
                fprintf(stream, " %.*s", span_get_length(word), word.start);
        }
    }
    fputc('\n', stream);
}

static bool read_campaign_state(struct campaign *campaign, struct span campaign_line,
                                struct span input)
{
    const struct span world_line = consume_line(&input);
    char *text = nullptr;
    size_t size = 0;
    FILE *stream = open_string_stream(&text, &size);
    write_selected_fields(stream, "campaign", campaign_line, "",
                          "course difficulty peaceful seed stage attempts placed");
    write_selected_fields(stream, "member present=1", campaign_line, "",
                          "health ammo score weapons weapon");
    write_selected_fields(stream, "world", world_line, "",
                          "random tick outcome kills secrets treasure keys");
    write_selected_fields(stream, "player", world_line, "",
                          "ammo score weapons weapon reload turned");
    write_selected_fields(stream, "slider", world_line, "slider-", "x y way moved left");
    fwrite(input.start, 1, (size_t)span_get_length(input), stream);
    fclose(stream);
    const bool is_valid = snapshot_read_into(campaign, (struct span){text, text + size});
    free(text);
    return is_valid;
}

struct campaign *import_v1_save(struct span text)
{
    struct campaign *campaign = allocate_array(1, sizeof *campaign);
    const struct span campaign_line = consume_line(&text);
    bool is_valid = !span_is_empty(text);
    for (struct map_header header = {};
         is_valid && deserialize_fields(&text, "map", map_header_fields, &header);
         header = (struct map_header){})
        is_valid = consume_map_source(&text, header, &campaign->pack);
    if (is_valid && read_campaign_state(campaign, campaign_line, text))
        return campaign;
    campaign_free(campaign);
    return nullptr;
}
