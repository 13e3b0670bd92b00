// Fuzzes the payloads of saves and score tables. A '~' separates the maps from the snapshot.
#include "campaign/snapshot.h"
#include "fuzz.h"
#include "simulate.h"
#include "storage/save_v1_import.h"
#include "storage/scores.h"

static void simulate_and_free_campaign(struct campaign *campaign)
{
    if (campaign)
        simulate_and_render(campaign);
    campaign_free(campaign);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const struct span text = {(const char *)data, (const char *)data + size};
    for (int version = 1; version <= STORAGE_FORMAT_VERSION; version++) {
        struct score_table scores = score_table_parse(text, version);
        score_table_free(&scores);
    }
    simulate_and_free_campaign(import_v1_save(text));
    const char *separator = span_find_any(text, "~");
    if (separator)
        simulate_and_free_campaign(snapshot_read((struct span){text.start, separator},
                                                 (struct span){separator + 1, text.end}));
    return 0;
}
