// Decompresses GAMEMAPS levels. MAPHEAD holds the RLEW tag and the file offset of each level. Each
// plane is run-length encoded with that tag (RLEW), and then compressed with back-references
// (Carmack compression).
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "map/wolf/wolf.h"

constexpr int LEVEL_HEADER_SIZE = 38;
constexpr int NEAR_COPY_TAG = 0xa7;
constexpr int FAR_COPY_TAG = 0xa8;
constexpr int MAX_PLANE_WORDS = 0x8000;

// A read past the end returns 0 and sets `has_overrun`.
struct byte_reader {
    const uint8_t *cursor;
    size_t remaining_bytes;
    bool has_overrun;
};

static struct byte_reader make_byte_reader(struct span file, uint32_t offset, size_t max_bytes)
{
    const size_t size = (size_t)span_get_length(file);
    const size_t start = offset < size ? offset : size;
    return (struct byte_reader){(const uint8_t *)file.start + start,
                                size - start < max_bytes ? size - start : max_bytes, false};
}

static uint32_t read_little_endian(struct byte_reader *reader, size_t byte_count)
{
    uint32_t value = 0;
    reader->has_overrun |= reader->remaining_bytes < byte_count;
    for (size_t i = 0; i < byte_count && !reader->has_overrun; i++, reader->remaining_bytes--)
        value |= (uint32_t)*reader->cursor++ << 8 * i;
    return value;
}

static uint32_t get_level_offset(const struct wolf_data *data, int slot)
{
    struct byte_reader maphead_reader = make_byte_reader(data->maphead, 2 + 4 * (uint32_t)slot, 4);
    return read_little_endian(&maphead_reader, 4);
}

bool wolf_has_level(const struct wolf_data *data, int slot)
{
    return get_level_offset(data, slot) != 0 && get_level_offset(data, slot) != UINT32_MAX;
}

// Decompresses into `words`. Returns the word count, or -1 if the data is corrupt or truncated.
static int decompress_carmack(struct byte_reader reader, uint16_t words[MAX_PLANE_WORDS])
{
    const int expected_word_count = (int)read_little_endian(&reader, 2) / 2;
    int word_count = 0;
    while (word_count < expected_word_count && !reader.has_overrun) {
        const uint32_t word = read_little_endian(&reader, 2);
        const uint32_t tag = word >> 8;
        int copy_length = (int)(word & 0xff);
        if (tag != NEAR_COPY_TAG && tag != FAR_COPY_TAG) {
            words[word_count++] = (uint16_t)word;
        } else if (copy_length == 0) { // an escaped literal whose high byte equals a copy tag
            words[word_count++] = (uint16_t)(word | read_little_endian(&reader, 1));
        } else {
            int source_index = tag == NEAR_COPY_TAG
                                   ? word_count - (int)read_little_endian(&reader, 1)
                                   : (int)read_little_endian(&reader, 2);
            if (source_index < 0 || source_index >= word_count)
                return -1;
            for (; copy_length > 0 && word_count < expected_word_count;
                 copy_length--) // the ranges may overlap
                words[word_count++] = words[source_index++];
        }
    }
    return reader.has_overrun ? -1 : word_count;
}

static int read_raw_words(struct byte_reader reader, uint16_t words[MAX_PLANE_WORDS])
{
    int word_count = 0;
    while (reader.remaining_bytes >= 2)
        words[word_count++] = (uint16_t)read_little_endian(&reader, 2);
    return word_count;
}

// Expands `words` into `plane`. Returns false if they encode fewer than `area` tiles. `words[0]` is
// the decompressed size, and is skipped.
static bool decompress_rlew(const uint16_t *words, int word_count, uint32_t rlew_tag,
                            uint16_t *plane, int area)
{
    int output_count = 0;
    for (int i = 1; i < word_count && output_count < area; i++) {
        int run_length = 1;
        if (words[i] == rlew_tag) {
            if (i + 2 >= word_count)
                return false;
            run_length = words[i + 1];
            i += 2;
        }
        for (; run_length > 0 && output_count < area; run_length--)
            plane[output_count++] = words[i];
    }
    return output_count == area;
}

static bool decompress_plane(const struct wolf_data *data, struct byte_reader reader,
                             uint16_t *plane, int area)
{
    struct byte_reader maphead_reader = make_byte_reader(data->maphead, 0, 2);
    uint16_t *words = allocate_array(MAX_PLANE_WORDS, sizeof *words);
    const int word_count =
        data->is_maptemp ? read_raw_words(reader, words) : decompress_carmack(reader, words);
    const bool is_complete =
        decompress_rlew(words, word_count, read_little_endian(&maphead_reader, 2), plane, area);
    free(words);
    return is_complete;
}

bool wolf_decompress_level(const struct wolf_data *data, int slot, struct wolf_level *level,
                           struct diagnostics *diagnostics)
{
    const uint32_t header_offset = get_level_offset(data, slot);
    struct byte_reader header = make_byte_reader(data->gamemaps, header_offset, LEVEL_HEADER_SIZE);
    if (header.remaining_bytes < LEVEL_HEADER_SIZE) {
        report_error(
            diagnostics, nullptr,
            "level %d cannot be read: its header extends past the end of the file (offset %" PRIu32
            "); the file is truncated or does not match MAPHEAD",
            slot + 1, header_offset);
        return false;
    }
    uint32_t plane_offsets[3];
    uint32_t plane_sizes[3];
    for (int i = 0; i < 3; i++)
        plane_offsets[i] = read_little_endian(&header, 4);
    for (int i = 0; i < 3; i++)
        plane_sizes[i] = read_little_endian(&header, 2);
    level->width = (int)read_little_endian(&header, 2);
    level->height = (int)read_little_endian(&header, 2);
    memcpy(level->name, header.cursor, WOLF_NAME_SIZE);
    level->name[WOLF_NAME_SIZE] = '\0';
    if (min_int(level->width, level->height) < 1 ||
        max_int(level->width, level->height) > WOLF_MAX_SIDE) {
        report_error(diagnostics, nullptr,
                     "level %d cannot be read: its size %dx%d is outside the range 1x1 to %dx%d; "
                     "the file is corrupt or does not match MAPHEAD",
                     slot + 1, level->width, level->height, WOLF_MAX_SIDE, WOLF_MAX_SIDE);
        return false;
    }
    uint16_t *const planes[] = {level->wall_plane, level->object_plane};
    for (int i = 0; i < COUNT_OF(planes); i++) {
        const struct byte_reader reader =
            make_byte_reader(data->gamemaps, plane_offsets[i], plane_sizes[i]);
        if (!decompress_plane(data, reader, planes[i], level->width * level->height)) {
            report_error(diagnostics, nullptr,
                         "level %d cannot be read: its %s plane is corrupt or truncated", slot + 1,
                         i == 0 ? "wall" : "object");
            return false;
        }
    }
    return true;
}
