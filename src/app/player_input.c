#include "app/player_input.h"
#include "map/tile_types.h"

constexpr double DEGREES_PER_WINDOW_WIDTH = 240.0;

// The player keeps turning for this long after the pointer stops at the edge of the window.
constexpr double EDGE_TURN_SECONDS = 1.5;

void player_input_reset(struct player_input *player_input)
{
    key_state_release_all(&player_input->keys);
    player_input->pending_command = (struct command){};
    player_input->pointer_column = -1;
}

// Returns CONTROL_COUNT if `action` is not a held control.
static enum control get_control(enum action action)
{
    return (enum control)min_int((int)action, CONTROL_COUNT);
}

// Returns an ID that distinguishes a keypad key from the main key with the same code.
static int get_key_id(const struct input_event *input)
{
    return input->is_keypad ? -input->key : input->key;
}

// Adds `action` to the next command. Returns false if it does not control the player.
static bool queue_one_shot_action(struct player_input *player_input, enum action action)
{
    const bool selects_weapon = action >= ACTION_KNIFE && action - ACTION_KNIFE < WEAPON_COUNT;
    if (action == ACTION_ABOUT_TURN && player_input->keys.pending_fast_degrees == 0)
        key_state_add_fast_turn(&player_input->keys, 180);
    player_input->pending_command.should_dash |= action == ACTION_DASH;
    player_input->pending_command.should_use |= action == ACTION_USE;
    player_input->pending_command.should_cycle_weapon |= action == ACTION_NEXT_WEAPON;
    if (selects_weapon) {
        player_input->pending_command.should_select_weapon = true;
        player_input->pending_command.weapon = (uint8_t)(action - ACTION_KNIFE);
    }
    return selects_weapon || action == ACTION_USE || action == ACTION_ABOUT_TURN ||
           action == ACTION_NEXT_WEAPON || action == ACTION_DASH;
}

bool player_input_handle_key(struct player_input *player_input, const struct input_event *input,
                             enum action action, double now)
{
    const enum control control = get_control(action);
    if (control < CONTROL_COUNT && input->key_event == KEY_EVENT_TYPED) {
        key_state_handle_typed_key(&player_input->keys, control, now);
    } else if (control < CONTROL_COUNT) {
        key_state_handle_press(&player_input->keys, control, get_key_id(input), now);
    } else if (input->key_event != KEY_EVENT_REPEAT) {
        key_state_handle_other_key(&player_input->keys, now);
        if (action != ACTION_LEFT_45 && action != ACTION_RIGHT_45)
            return queue_one_shot_action(player_input, action);
        key_state_handle_step_turn(&player_input->keys,
                                   action == ACTION_LEFT_45 ? TURN_LEFT : TURN_RIGHT,
                                   input->key_event == KEY_EVENT_TYPED, now);
    }
    return true;
}

void player_input_handle_release(struct player_input *player_input, const struct input_event *input,
                                 enum action action)
{
    key_state_handle_release(&player_input->keys, get_key_id(input), get_control(action));
}

void player_input_handle_mouse(struct player_input *player_input, const struct input_event *input,
                               int column_count, double now)
{
    const int column = clamp_int(input->column, 0, column_count - 1);
    if (player_input->pointer_column >= 0)
        key_state_add_fast_turn(&player_input->keys, (column - player_input->pointer_column) *
                                                         DEGREES_PER_WINDOW_WIDTH / column_count);
    if (input->key_event == KEY_EVENT_PRESS)
        key_state_handle_press(&player_input->keys, FIRE, MOUSE_BUTTON, now);
    else if (input->key_event == KEY_EVENT_RELEASE)
        key_state_handle_release(&player_input->keys, MOUSE_BUTTON, FIRE);
    player_input->pointer_column = column;
    player_input->last_input_time = player_input->last_pointer_time = now;
}

void player_input_reset_mouse(struct player_input *player_input)
{
    if (player_input->pointer_column >= 0)
        key_state_handle_release(&player_input->keys, MOUSE_BUTTON, FIRE);
    player_input->pointer_column = -1;
}

struct command player_input_build_command(struct player_input *player_input, int column_count,
                                          double tick_time)
{
    const int edge_direction =
        (player_input->pointer_column == column_count - 1) - (player_input->pointer_column == 0);
    if (player_input->pointer_column >= 0 &&
        tick_time < player_input->last_pointer_time + EDGE_TURN_SECONDS)
        key_state_add_fast_turn(&player_input->keys,
                                (double)edge_direction * TURN_PER_TICK / TURN_UNITS_PER_DEGREE);
    struct command command = player_input->pending_command;
    player_input->pending_command = (struct command){};
    key_state_fill_command(&player_input->keys, tick_time, &command);
    return command;
}

double player_input_get_idle_seconds(const struct player_input *player_input, double now)
{
    return key_state_has_pressed_key(&player_input->keys) ? 0 : now - player_input->last_input_time;
}
