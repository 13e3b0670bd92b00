#include "cli/bindings.h"

#include <string.h>
#include <wchar.h>
#include <wctype.h>

#include "base/memory.h"

const struct action_info action_table[ACTION_COUNT] = {
    [FORWARD] = {"forward", "Walk", {UP_KEY, 'w'}, .is_positional = true},
    [BACKWARD] = {"back", "Back up, or stop", {DOWN_KEY, 's'}, .is_positional = true},
    [TURN_LEFT] =
        {"left", "Turn left", {LEFT_KEY, 'i'}, .is_positional = true, .optional_key = 'i'},
    [TURN_RIGHT] =
        {"right", "Turn right", {RIGHT_KEY, 'o'}, .is_positional = true, .optional_key = 'o'},
    [STRAFE_LEFT] = {"strafe-left", "Step left", {'a'}, .is_positional = true},
    [STRAFE_RIGHT] = {"strafe-right", "Step right", {'d'}, .is_positional = true},
    [FIRE] = {"fire", "Fire", {' '}, .is_positional = true},
    [ACTION_USE] = {"use", "Open, push, use", {'e', ENTER_KEY}, .is_positional = true},
    [ACTION_DASH] = {"dash", "Dash", {'v'}, .is_positional = true},
    [ACTION_LEFT_45] = {"left-45", "Turn 45 left", {'z'}, .is_positional = true},
    [ACTION_RIGHT_45] = {"right-45", "Turn 45 right", {'c'}, .is_positional = true},
    [ACTION_ABOUT_TURN] = {"about-turn", "Turn 180", {'x'}, .is_positional = true},
    [ACTION_KNIFE] = {"knife", "Knife", {'1'}, .is_positional = true},
    [ACTION_PISTOL] = {"pistol", "Pistol", {'2'}, .is_positional = true},
    [ACTION_SCATTERGUN] = {"scattergun", "Scattergun", {'3'}, .is_positional = true},
    [ACTION_REPEATER] = {"repeater", "Repeater", {'4'}, .is_positional = true},
    [ACTION_MORTAR] = {"mortar", "Mortar", {'5'}, .is_positional = true},
    [ACTION_NEXT_WEAPON] = {"next-weapon", "Next weapon", {'r'}, .is_positional = true},
    [ACTION_MAP] = {"map", "Map", {TAB_KEY, 'm'}, .is_positional = false},
    [ACTION_MINIMAP] = {"minimap", "Corner map", {'n'}, .is_positional = false},
    [ACTION_SCORES] = {"scores", "Scoreboard", {'l'}, .is_positional = false},
    [ACTION_CHAT] = {"chat", "Chat", {'t'}, .is_positional = false},
    [ACTION_STYLE] = {"style", "ASCII or blocks", {'b'}, .is_positional = false},
    [ACTION_LINK_STATISTICS] = {"meter", "Link meter", {'f'}, .is_positional = false},
    [ACTION_HELP] = {"help", "Help", {'?'}, .is_positional = false},
    [ACTION_MENU] = {"menu", "Menu", {ESCAPE_KEY}, .is_positional = false},
};

static const struct {
    int key;
    const char *name;
} named_keys[] = {
    {UP_KEY, "Up"},       {DOWN_KEY, "Down"},  {LEFT_KEY, "Left"},
    {RIGHT_KEY, "Right"}, {' ', "Space"},      {ENTER_KEY, "Enter"},
    {TAB_KEY, "Tab"},     {ESCAPE_KEY, "Esc"}, {BACKSPACE_KEY, "Backspace"},
    {',', "Comma"},
};

void bindings_init_defaults(struct bindings *bindings)
{
    *bindings = (struct bindings){.layout = get_keyboard_layout(LAYOUT_QWERTY)};
    for (enum action action = 0; action < ACTION_COUNT; action++)
        memcpy(bindings->keys[action], action_table[action].default_keys,
               sizeof action_table[action].default_keys);
}

// Returns ACTION_NONE if no action has that `name`.
static enum action find_action_by_name(struct span name)
{
    enum action action = 0;
    while (action < ACTION_COUNT && !span_equals_ignore_case(name, action_table[action].name))
        action++;
    return action;
}

// Returns the code of the key `name`, which is a character or is in `named_keys`, or else 0.
static int parse_key_name(struct span name)
{
    for (int i = 0; i < COUNT_OF(named_keys); i++)
        if (span_equals_ignore_case(name, named_keys[i].name))
            return named_keys[i].key;
    if (span_is_empty(name))
        return 0;
    // consume_printable_character() also returns '?' for an unprintable character.
    const bool is_question_mark = *name.start == '?';
    const wchar_t character = consume_printable_character(&name);
    if (!span_is_empty(name) || (character == L'?' && !is_question_mark))
        return 0;
    return (int)towlower((wint_t)character);
}

// The default keys for movement and combat match by physical position. Other default keys, and
// customized keys, match by label. `action` may be ACTION_NONE.
static bool is_bound_by_position(const struct bindings *bindings, enum action action)
{
    return action != ACTION_NONE && action_table[action].is_positional &&
           !bindings->is_customized[action];
}

// Keeps positional bindings, because the position that has the label `key` depends on the layout.
// bindings_find_action() resolves such a conflict.
static void unbind_key(struct bindings *bindings, int key)
{
    for (enum action action = 0; action < ACTION_COUNT; action++) {
        if (is_bound_by_position(bindings, action))
            continue;
        int *keys = bindings->keys[action];
        int kept_count = 0;
        for (int i = 0; i < KEYS_PER_ACTION; i++)
            if (keys[i] != key)
                keys[kept_count++] = keys[i];
        while (kept_count < KEYS_PER_ACTION)
            keys[kept_count++] = 0;
    }
}

static void assign_keys(struct bindings *bindings, enum action action,
                        const int keys[KEYS_PER_ACTION], bool is_customized)
{
    for (int i = 0; i < KEYS_PER_ACTION && keys[i]; i++)
        if (is_customized || keys[i] != action_table[action].optional_key)
            unbind_key(bindings, keys[i]);
    memcpy(bindings->keys[action], keys, sizeof bindings->keys[action]);
    bindings->is_customized[action] = is_customized;
}

const char *bindings_parse(struct bindings *bindings, struct span text)
{
    const enum action action = find_action_by_name(consume_field(&text, "="));
    if (action == ACTION_NONE)
        return "ACTION=KEY with an action that raykeep(6) lists, such as forward=z";
    if (span_equals_ignore_case(span_trim(text), "standard")) {
        assign_keys(bindings, action, action_table[action].default_keys, false);
        return nullptr;
    }
    int keys[KEYS_PER_ACTION] = {};
    int key_count = 0;
    do {
        const int key = parse_key_name(consume_field(&text, ","));
        if (!key || key_count == KEYS_PER_ACTION)
            return "one to three keys, each a character or one of up, down, left, right, space, "
                   "enter, tab, esc, backspace and comma";
        keys[key_count++] = key;
    } while (!span_is_empty(text));
    assign_keys(bindings, action, keys, true);
    return nullptr;
}

static bool has_key(const struct bindings *bindings, enum action action, int key)
{
    for (int i = 0; key && i < KEYS_PER_ACTION; i++)
        if (bindings->keys[action][i] == key)
            return true;
    return false;
}

// Prefers a customized action to one that has `key` by default.
static enum action find_action_by_key(const struct bindings *bindings, int key)
{
    enum action result = ACTION_NONE;
    for (enum action action = 0; action < ACTION_COUNT; action++)
        if (has_key(bindings, action, key) &&
            (result == ACTION_NONE || bindings->is_customized[action]))
            result = action;
    return result;
}

static enum action find_action_by_position(const struct bindings *bindings, int position)
{
    enum action action = 0;
    while (action < ACTION_COUNT &&
           !(is_bound_by_position(bindings, action) && has_key(bindings, action, position)))
        action++;
    return action;
}

enum action bindings_find_action(const struct bindings *bindings, const struct input_event *event)
{
    const int position = event->base_layout_key
                             ? event->base_layout_key
                             : layout_find_position(&bindings->layout, event->key);
    const enum action shifted_action = find_action_by_key(bindings, event->shifted_character);
    const enum action label_action = find_action_by_key(bindings, event->key);
    if (shifted_action != ACTION_NONE)
        return shifted_action;
    if (!position || (label_action != ACTION_NONE && bindings->is_customized[label_action]))
        return label_action;
    // A non-Latin layout has no key labelled 'm', for example, so the position is the fallback.
    if (label_action == ACTION_NONE && event->key > '~')
        return find_action_by_key(bindings, position);
    const enum action position_action = find_action_by_position(bindings, position);
    if (position_action != ACTION_NONE)
        return position_action;
    return is_bound_by_position(bindings, label_action) ? ACTION_NONE : label_action;
}

// Returns the length of `name`, as snprintf() does.
static int format_key_name(int key, char *name, size_t size)
{
    for (int i = 0; i < COUNT_OF(named_keys); i++)
        if (named_keys[i].key == key)
            return snprintf(name, size, "%s", named_keys[i].name);
    return snprintf(name, size, "%lc", iswprint((wint_t)key) ? towupper((wint_t)key) : (wint_t)'?');
}

void format_binding(enum action action, int key, char text[KEY_NAMES_SIZE])
{
    const int length =
        snprintf(text, KEY_NAMES_SIZE, "%s=%s", action_table[action].name, key ? "" : "standard");
    if (key)
        format_key_name(key, text + length, KEY_NAMES_SIZE - (size_t)length);
}

void bindings_format_key_names(const struct bindings *bindings, enum action action,
                               int max_key_count, char names[KEY_NAMES_SIZE])
{
    snprintf(names, KEY_NAMES_SIZE, "(no key)");
    int length = 0;
    for (int i = 0, name_count = 0; i < KEYS_PER_ACTION && name_count < max_key_count; i++) {
        const int key = bindings->keys[action][i];
        const int label =
            is_bound_by_position(bindings, action) ? layout_get_label(&bindings->layout, key) : key;
        if (!key || bindings_find_action(bindings, &(struct input_event){.key = label}) != action)
            continue; // unused entry, or `label` triggers another action on this layout
        if (name_count++ > 0)
            names[length++] = '/';
        length += format_key_name(label, names + length, KEY_NAMES_SIZE - (size_t)length);
    }
}

void bindings_expand_placeholders(const struct bindings *bindings, const char *text, char *expanded,
                                  size_t size)
{
    size_t length = 0;
    while (*text && length + KEY_NAMES_SIZE < size) {
        const char *closing_brace = *text == '{' ? strchr(text, '}') : nullptr;
        const enum action action = closing_brace
                                       ? find_action_by_name((struct span){text + 1, closing_brace})
                                       : ACTION_NONE;
        if (action == ACTION_NONE) {
            do // copy one complete UTF-8 sequence
                expanded[length++] = *text++;
            while ((*text & 0xc0) == 0x80 && length + 1 < size);
        } else {
            bindings_format_key_names(bindings, action, 1, expanded + length);
            length += strlen(expanded + length);
            text = closing_brace + 1;
        }
    }
    expanded[length] = '\0';
}
