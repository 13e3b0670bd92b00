// Builds the lines of a menu page, and associates an action with each selectable line.
#include <stdarg.h>

#include "app/menus/pages.h"

void menu_add_value_item(struct menu *menu, const char *label, const char *value,
                         struct menu_action action)
{
    const int line_index = panel_add_line(&menu->panel, label, value);
    if (line_index != NO_LINE)
        menu->actions[line_index] = action;
}

void menu_add_item(struct menu *menu, const char *label, enum menu_action_type type, int argument)
{
    menu_add_value_item(menu, label, "", (struct menu_action){type, argument});
}

void menu_add_statistic(struct menu *menu, const char *label, const char *format, ...)
{
    char value[sizeof menu->panel.lines->value];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(value, sizeof value, format, arguments);
    va_end(arguments);
    panel_add_line(&menu->panel, label, value);
}

// The selected line is the first selectable one at or after the cursor.
void menu_build(struct menu *menu, struct menu_context context)
{
    const int cursor = context.state->cursor;
    *menu = (struct menu){.panel = {.footer = "Up, Down, Enter",
                                    .selected_line_index = NO_LINE,
                                    .scroll_target_index = cursor}};
    page_table[context.state->page].build(menu, context);
    for (int line_index = menu->panel.line_count - 1; line_index >= cursor; line_index--)
        if (menu->actions[line_index].type != MENU_NO_ACTION)
            menu->panel.selected_line_index = menu->panel.scroll_target_index = line_index;
}
