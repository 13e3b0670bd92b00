#include "cli/keyboard_layout.h"

#include <wchar.h>

#include "base/memory.h"

const char *const layout_names[LAYOUT_COUNT] = {"qwerty", "azerty", "dvorak", "colemak", "jcuken"};

static const wchar_t layout_labels[LAYOUT_COUNT][LAYOUT_KEY_COUNT + 1] = {
    [LAYOUT_QWERTY] = L"qwertyuiopasdfghjkl;zxcvbnm,./",
    [LAYOUT_AZERTY] = L"azertyuiopqsdfghjklmwxcvbn,;:!",
    [LAYOUT_DVORAK] = L"',.pyfgcrlaoeuidhtns;qjkxbmwvz",
    [LAYOUT_COLEMAK] = L"qwfpgjluy;arstdhneiozxcvbkm,./",
    [LAYOUT_JCUKEN] = L"йцукенгшщзфывапролджячсмитьбю.",
};

// The unshifted labels of keys 1 to 5 on the French, Czech and Slovak layouts, where digits need
// Shift.
static const wchar_t *const unshifted_digit_rows[] = {L"&é\"'(", L"+ěščř", L"+ľščť"};

// Returns the index in `labels` of `position`, or -1 if it is outside the letter rows.
static int get_key_index(int position)
{
    const wchar_t *occurrence =
        wmemchr(layout_labels[LAYOUT_QWERTY], (wchar_t)position, LAYOUT_KEY_COUNT);
    return occurrence ? (int)(occurrence - layout_labels[LAYOUT_QWERTY]) : -1;
}

struct keyboard_layout get_keyboard_layout(enum keyboard_layout_id layout_id)
{
    struct keyboard_layout layout;
    for (int i = 0; i < LAYOUT_KEY_COUNT; i++)
        layout.labels[i] = (int)layout_labels[layout_id][i];
    return layout;
}

int layout_get_label(const struct keyboard_layout *layout, int position)
{
    const int index = get_key_index(position);
    return index < 0 ? position : layout->labels[index];
}

int layout_find_position(const struct keyboard_layout *layout, int label)
{
    for (int i = 0; i < LAYOUT_KEY_COUNT; i++)
        if (layout->labels[i] == label)
            return (int)layout_labels[LAYOUT_QWERTY][i];
    for (int option = 0; label && option < COUNT_OF(unshifted_digit_rows); option++) {
        const wchar_t *occurrence = wcschr(unshifted_digit_rows[option], (wchar_t)label);
        if (occurrence)
            return '1' + (int)(occurrence - unshifted_digit_rows[option]);
    }
    return 0;
}

enum keyboard_layout_id layout_record_key(struct keyboard_layout *layout, int position, int label)
{
    const int index = get_key_index(position);
    if (index < 0 || layout->labels[index] == label)
        return LAYOUT_COUNT;
    enum keyboard_layout_id layout_id = 0;
    while (layout_id < LAYOUT_COUNT && (int)layout_labels[layout_id][index] != label)
        layout_id++;
    if (layout_id < LAYOUT_COUNT)
        *layout = get_keyboard_layout(layout_id);
    for (int i = 0; i < LAYOUT_KEY_COUNT; i++) // swap, so that `label` stays unique
        if (layout->labels[i] == label)
            layout->labels[i] = layout->labels[index];
    layout->labels[index] = label;
    return layout_id;
}
