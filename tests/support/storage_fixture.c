#include "support/storage_fixture.h"

#include "support/suites.h"

struct storage test_storage;
struct save_handle test_save;

struct storage *reset_test_storage(void)
{
    storage_free(&test_storage);
    storage_init(&test_storage, "", false);
    return &test_storage;
}

bool write_test_save(void)
{
    return save_write(&test_storage, &test_save, test_campaign, 0);
}

bool resume_save_at_index(int index)
{
    struct save_list saves = list_saves(reset_test_storage(), 0, INT32_MAX);
    struct campaign *campaign = nullptr;
    if (index < saves.count) {
        test_save = saves.items[index].handle;
        campaign = save_resume(&test_storage, &test_save);
    }
    save_list_free(&saves);
    if (campaign) {
        campaign_free(test_campaign);
        test_campaign = campaign;
    }
    return campaign != nullptr;
}

int count_stored_saves(void)
{
    struct save_list saves = list_saves(reset_test_storage(), 0, INT32_MAX);
    const int count = saves.count;
    save_list_free(&saves);
    return count;
}

void assert_snapshots_equal(const struct campaign *a, const struct campaign *b)
{
    char *texts[] = {snapshot_serialize(a), snapshot_serialize(b)};
    ck_assert_msg(strcmp(texts[0], texts[1]) == 0, "snapshots differ at tick %d", a->world.tick);
    free(texts[0]);
    free(texts[1]);
}
